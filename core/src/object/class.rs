//! Types of both sorts, built in or written in Python, and the search along their MRO.

use super::native_type::NATIVE_TYPE;
use super::{Native, TypeFlags};
use crate::features::SPEED_OVER_SIZE;
use crate::heap::{ClassShape, Storage};
use crate::prelude::*;
use crate::types::object::dict_descriptor;
use crate::types::type_object::TYPE;

/// Any type: a `NativeType` or a `Class`.
pub enum Type {}

// SAFETY: it is not a layout.
#[allow(unsafe_code)]
unsafe impl Kind for Type {
    const NATIVE: *const NativeType = &raw const TYPE;

    #[inline]
    fn matches(value: Value<'_>) -> bool {
        value.is_native_type() || value.is::<Class>()
    }
}

impl Value<'_> {
    #[inline(always)]
    pub(crate) fn is_native_type(self) -> bool {
        self.is_exactly(&NATIVE_TYPE)
    }
}

/// A type written in Python. After any change to it but `set_class_attribute`, call `vm.cache.clear()`.
#[object(TYPE)]
pub struct Class {
    pub flags: Raw<u16>,
    /// How many shapes it has got from the deleting of attributes.
    pub(super) reordered: Raw<u8>,
    /// The collector's link to the class that was made before this one.
    pub(crate) older: Raw<usize>,
    /// The shape of a new instance, and that of one whose attributes are in a dict. The second is made when needed.
    pub shape: Field<ClassShape>,
    pub dict_shape: Field<ClassShape>,
    pub mro: Field<Tuple>,
    pub namespace: Field<Dict>,
    pub name: Field<Str>,
    pub qualified_name: Field<Str>,
    /// The base whose layout the class extends.
    pub base: Field<Type>,
    pub bases: Field<Tuple>,
}

/// An attribute in a type's own namespace.
#[derive(Clone, Copy)]
pub struct Found<'v> {
    pub value: Value<'v>,
    /// Where a class written in Python holds it.
    pub slot: Option<&'v Field>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kinship {
    Same,
    Derived,
    Other,
}

/// A type and its ancestors, in the order in which they are searched.
#[derive(Clone)]
pub struct Mro<'v> {
    listed: &'v [Field],
    chain: Option<Value<'v, Type>>,
}

impl<'v> Iterator for Mro<'v> {
    type Item = Value<'v, Type>;

    #[inline]
    fn next(&mut self) -> Option<Value<'v, Type>> {
        if let Some(next) = self.listed.split_off_first() {
            return next.get().cast();
        }
        let next = self.chain?;
        self.chain = next.base();
        Some(next)
    }
}

impl<'v> Value<'v, Type> {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn as_native(self) -> Option<&'static NativeType> {
        // SAFETY: only a `NativeType` has this header, and those are statics.
        if self.is_exactly(&NATIVE_TYPE) { Some(unsafe { &*(self.word() as *const NativeType) }) } else { None }
    }

    #[inline(always)]
    pub fn as_class(self) -> Option<&'v Class> {
        self.view_as()
    }

    #[inline]
    pub fn base(self) -> Option<Value<'v, Type>> {
        match self.as_native() {
            Some(native) => native.base.map(NativeType::value),
            None => self.as_class()?.base.find(),
        }
    }

    /// A class that has no MRO yet follows its bases, as a built-in type does.
    #[inline]
    pub fn mro(self) -> Mro<'v> {
        match self.as_class().and_then(|class| class.mro.view()) {
            Some(mro) => Mro { listed: mro.items(), chain: None },
            None => Mro { listed: &[], chain: Some(self) },
        }
    }

    #[inline(never)]
    #[hot]
    pub fn is_subtype_of(self, ancestor: Value<Type>) -> bool {
        let Mro { listed, mut chain } = self.mro();
        while let Some(class) = chain.filter(|&class| class != ancestor) {
            chain = class.base();
        }
        chain.is_some() || self == ancestor || listed.iter().any(|class| class.word() == ancestor.word())
    }

    pub fn flags(self) -> TypeFlags {
        match self.as_native() {
            Some(native) => native.flags,
            None => TypeFlags(self.as_class().map_or(0, |class| class.flags.get())),
        }
    }

    /// The shape of a new instance. A class that is still being made has one that allows none.
    #[inline(always)]
    pub fn instance_shape(self) -> Value<'v> {
        match self.as_class() {
            Some(class) if class.shape.is_set() => class.shape.get(),
            Some(_) => NATIVE_TYPE.value().any(),
            None => self.any(),
        }
    }

    /// The built-in type whose struct its instances start with, and what it adds to that.
    pub fn extension(self) -> crate::heap::Extension {
        self.instance_shape().as_shape().extension()
    }

    /// Looks only in the type's own namespace.
    pub fn find_own(self, name: Value<Str>, vm: &'v Vm) -> Option<Found<'v>> {
        let Some(native) = self.as_native() else {
            let slot = self.as_class()?.namespace.view()?.find_name(name, vm)?;
            return Some(Found { value: slot.get(), slot: Some(slot) });
        };
        let search = || {
            Some(match Native::search(native.tables(), name.view().bytes()) {
                Some(row) => row.value().any(),
                None if native.flags.has(TypeFlags::UNHASHABLE) && name == names::__hash__ => Value::NONE,
                None if name == names::__doc__ => Value::NONE,
                None if name == names::__dict__ && native.shape().storage == Storage::Dict => dict_descriptor(),
                None => native.all_constants().iter().find(|(own, _)| own.as_bytes() == name.view().bytes())?.1.value(),
            })
        };
        let value = if SPEED_OVER_SIZE { vm.lookup_in_tables(self, name, search) } else { search() }?;
        Some(Found { value, slot: None })
    }
}

impl<'v> Mro<'v> {
    /// The first of these types that has `name`, and what it has.
    pub fn search(mut self, name: Value<Str>, vm: &'v Vm) -> Option<(Value<'v, Type>, Found<'v>)> {
        self.find_map(|class| Some((class, class.find_own(name, vm)?)))
    }
}

impl Handle<'_, Type> {
    /// The name that messages use. A built-in type's includes its module.
    pub fn full_name<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match self.get(vm).as_native() {
            Some(native) => vm.new_str(native.name()),
            None => Ok(self.get(vm).as_class().and_then(|class| vm.root_field(&class.name)).unwrap_or(names::EMPTY)),
        }
    }

    /// What the class's own namespace has under `name`, unbound.
    pub fn own_entry<'s>(self, name: Handle<Str>, vm: &Vm<'s>) -> Option<Handle<'s>> {
        Some(vm.root(self.get(vm).find_own(name.get(vm), vm)?.value))
    }

    pub fn is_subtype_of(self, ancestor: Handle<Type>, vm: &Vm) -> bool {
        self.get(vm).is_subtype_of(ancestor.get(vm))
    }
}

impl Handle<'_> {
    /// `type(self)`
    #[inline(never)]
    pub fn class<'s>(self, vm: &Vm<'s>) -> Handle<'s, Type> {
        vm.root(self.get(vm).class())
    }

    /// How the type of this object stands to that of `other`.
    #[inline(never)]
    pub(super) fn kinship(self, other: Handle, vm: &Vm) -> Kinship {
        match (self.get(vm).class(), other.get(vm).class()) {
            (ours, theirs) if ours == theirs => Kinship::Same,
            (ours, theirs) if ours.is_subtype_of(theirs) => Kinship::Derived,
            _ => Kinship::Other,
        }
    }

    /// Whether `class` is in the MRO of this object's type. It does not ask `__instancecheck__`.
    pub fn is_instance_of(self, class: Handle<Type>, vm: &Vm) -> bool {
        self.get(vm).class().is_subtype_of(class.get(vm))
    }
}
