//! Built-in types, which are constant data.

use super::{Native, Type};
use crate::heap::{Handle, Header, Layout, Shape, Static, Storage, Value};
use crate::types::object::OBJECT;
use crate::types::type_object::TYPE;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TypeFlags(pub u16);

impl TypeFlags {
    pub const SUBCLASSABLE: TypeFlags = TypeFlags(1);
    /// `__hash__` is `None`.
    pub const UNHASHABLE: TypeFlags = TypeFlags(1 << 1);
    /// `+` and `*` concatenate and repeat, which gives way to the other operand and changes the errors.
    pub const SEQUENCE_OPERATORS: TypeFlags = TypeFlags(1 << 2);
    /// The class has abstract methods, so `object.__new__` refuses it.
    pub const ABSTRACT: TypeFlags = TypeFlags(1 << 3);
    /// Its `__getitem__` takes keys and not positions, so it gives no way to iterate.
    pub const KEYED: TypeFlags = TypeFlags(1 << 4);
    /// The type's methods apply to any object that has its layout, so that many types can list one table.
    pub const STANDS_FOR_LAYOUT: TypeFlags = TypeFlags(1 << 5);
    /// Instances are bytes-like by way of the object in the last field of their struct.
    pub const LENDS_BUFFER: TypeFlags = TypeFlags(1 << 6);
    /// Instances can be the targets of weak references.
    pub const WEAKLY_REFERABLE: TypeFlags = TypeFlags(1 << 8);
    /// Sequence patterns, or mapping patterns, match instances of the type and of its subclasses.
    pub const MATCHES_SEQUENCE: TypeFlags = TypeFlags(1 << 10);
    pub const MATCHES_MAPPING: TypeFlags = TypeFlags(1 << 9);
    /// Some instances do not have the type's own layout: they are immediates, variants or of derived built-in types.
    pub const VARIED: TypeFlags = TypeFlags(1 << 15);

    #[inline(always)]
    pub const fn has(self, flag: TypeFlags) -> bool {
        self.0 & flag.0 != 0
    }
}

/// The plain values in a built-in type's namespace, such as `Pin.OUT`.
pub type ClassConstants = &'static [(&'static str, Static)];

/// A type in ROM. It is a Python object, and the shape of its own instances.
#[repr(C)]
pub struct NativeType {
    shape: Shape,
    name: *const u8,
    pub base: Option<&'static NativeType>,
    methods: *const &'static [Native],
    constants: Option<&'static ClassConstants>,
    pub flags: TypeFlags,
    // Lengths apart from their pointers save two words in each of some hundreds of types.
    name_length: u8,
    table_count: u8,
}

// SAFETY: it is never written, and points only at statics.
#[allow(unsafe_code)]
unsafe impl Sync for NativeType {}

/// The shape of the built-in types themselves. Their class is `type`, but their layout is not a class's.
pub(super) static NATIVE_TYPE: NativeType =
    NativeType::new::<crate::types::object::Object>(&NATIVE_TYPE, "type").opaque().variant_of(&TYPE);

impl NativeType {
    /// The type `this`, whose instances have the layout `T`. It derives from `object`.
    pub const fn new<T: Layout>(this: &'static NativeType, name: &'static str) -> NativeType {
        let shape = Shape::of_layout::<T>(Header::of(&NATIVE_TYPE), this.as_static());
        assert!(name.len() <= u8::MAX as usize, "the name is too long");
        let (name, name_length, methods) = (name.as_ptr(), name.len() as u8, core::ptr::dangling());
        let (base, flags) = (Some(&OBJECT), TypeFlags(0));
        NativeType { shape, name, base, methods, constants: None, flags, name_length, table_count: 0 }
    }

    /// With its module, unless that is `builtins`: "collections.deque".
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn name(&self) -> &'static str {
        // SAFETY: these are the parts of what `new` was given.
        unsafe { str::from_utf8_unchecked(core::slice::from_raw_parts(self.name, self.name_length as usize)) }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn tables(&self) -> &'static [&'static [Native]] {
        // SAFETY: these are the parts of what `methods` was given.
        unsafe { core::slice::from_raw_parts(self.methods, self.table_count.into()) }
    }

    pub const fn base(self, base: &'static NativeType) -> NativeType {
        NativeType { base: Some(base), ..self }
    }

    pub(crate) const fn without_base(self) -> NativeType {
        NativeType { base: None, ..self }
    }

    pub const fn methods(self, methods: &'static [&'static [Native]]) -> NativeType {
        assert!(methods.len() <= u8::MAX as usize);
        NativeType { methods: methods.as_ptr(), table_count: methods.len() as u8, ..self }
    }

    pub const fn constants(self, constants: &'static ClassConstants) -> NativeType {
        NativeType { constants: Some(constants), ..self }
    }

    pub(crate) fn all_constants(&self) -> ClassConstants {
        self.constants.map_or(&[], |constants| constants)
    }

    pub const fn flag(self, flag: TypeFlags) -> NativeType {
        NativeType { flags: TypeFlags(self.flags.0 | flag.0), ..self }
    }

    pub const fn subclassable(self) -> NativeType {
        self.flag(TypeFlags::SUBCLASSABLE)
    }

    pub const fn weakly_referable(self) -> NativeType {
        self.flag(TypeFlags::WEAKLY_REFERABLE)
    }

    pub const fn unhashable(self) -> NativeType {
        self.flag(TypeFlags::UNHASHABLE)
    }

    pub const fn sequence_operators(self) -> NativeType {
        self.flag(TypeFlags::SEQUENCE_OPERATORS)
    }

    pub const fn keyed(self) -> NativeType {
        self.flag(TypeFlags::KEYED)
    }

    pub const fn matches_sequence(self) -> NativeType {
        self.flag(TypeFlags::MATCHES_SEQUENCE)
    }

    pub const fn matches_mapping(self) -> NativeType {
        self.flag(TypeFlags::MATCHES_MAPPING)
    }

    /// Instances have attributes of their own, in the struct's last field, which is a `Field<Dict>`.
    pub const fn with_dict(mut self) -> NativeType {
        self.shape.storage = Storage::Dict;
        self.shape.attributes_at = self.shape.words - 1;
        self
    }

    /// Instances have one value after the struct, as those of a class with one name in `__slots__` have.
    pub const fn with_slot(mut self) -> NativeType {
        self.shape.words += 1;
        self.shape.values += 1;
        self
    }

    /// Makes this a second layout for instances of `class`, which is all that Python sees.
    pub const fn variant_of(mut self, class: &'static NativeType) -> NativeType {
        self.shape.class = class.as_static();
        self
    }

    /// Makes this a variant of `class` that is viewed through the same struct, which its own must start with.
    pub(crate) const fn extension_of(mut self, class: &'static NativeType) -> NativeType {
        self.shape.layout = class;
        self.variant_of(class)
    }

    /// Instances are immediates or ROM data: no struct views them, and none can be allocated.
    pub const fn opaque(mut self) -> NativeType {
        self.shape.layout = &raw const NATIVE_TYPE;
        self
    }

    #[allow(unsafe_code)]
    pub const fn as_static(&'static self) -> Static<Type> {
        // SAFETY: a `NativeType` starts with a header that makes it a type.
        unsafe { Static::from_object(self) }
    }

    #[inline(always)]
    pub const fn handle(&'static self) -> Handle<'static, Type> {
        self.shape.class.handle()
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn value(&'static self) -> Value<'static, Type> {
        // SAFETY: as in `as_static`.
        unsafe { Value::from_word(self as *const Self as usize) }
    }

    #[inline(always)]
    pub const fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Whether every instance of each of these types is a `T`.
    #[doc(hidden)]
    #[allow(unsafe_code)]
    pub const fn all_hold<T: crate::heap::Kind>(types: &[&NativeType]) -> bool {
        let [first, rest @ ..] = types else { return true };
        // SAFETY: both point at statics. Their addresses cannot be compared at compile time, but their names can.
        let is_same = unsafe { (*first.shape.layout).name().eq_ignore_ascii_case((*T::NATIVE).name()) };
        is_same && !first.flags.has(TypeFlags::VARIED) && NativeType::all_hold::<T>(rest)
    }

    /// The type's name without its module's.
    #[inline(never)]
    pub fn short_name(&self) -> &'static [u8] {
        self.name().as_bytes().rsplit(|&byte| byte == b'.').next().unwrap_or_default()
    }

    pub fn module_name(&self) -> &'static [u8] {
        let length = (self.name().len() - self.short_name().len()).wrapping_sub(1);
        self.name().as_bytes().get(..length).unwrap_or(b"builtins")
    }
}
