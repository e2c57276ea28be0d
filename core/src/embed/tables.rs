//! An embedder's modules and classes as constant data, in the same form as the built-in ones.
//!
//! Each type here wraps an internal one and hides it. The constructors are safe whatever they are given.

#![allow(missing_docs, unsafe_code)]

use core::mem::offset_of;

use super::IntoPython;
use super::call::{Call, Done, Failed, adapt};
use super::class::{self, Class};
use crate::heap::Foreign;
use crate::object::signature::{ANY_KEYWORDS, ANY_NUMBER, Counts, HAS_KEYWORDS, LONGEST_NAME, NO_MORE_KEYWORDS};
use crate::object::{self, Native, NativeCall, NativeKind, Returned};
use crate::prelude::{Handle, NativeModule, NativeType, Vm};

const COUNTS: usize = size_of::<Counts>();
/// Where each of the counts is in a signature.
const REQUIRED: usize = offset_of!(Counts, required);
const MOST: usize = offset_of!(Counts, most);
const NAME_LENGTH: usize = COUNTS - 1;
const MOST_PARAMETERS: usize = 32;

/// One function.
pub trait Body {
    const NAME: &str;
    /// A parameter that has no keyword, such as `self`, has the empty name.
    const PARAMETERS: &[&str];
    const REQUIRED: u8;
    /// Whether an argument of the wrong type gives `NotImplemented`.
    const IS_OPERATOR: bool;

    fn run<'s>(call: Call<'_, 's>) -> core::result::Result<Done<'s>, Failed<'s>>;
}

/// One constant.
pub trait Constant {
    const NAME: &str;

    fn value() -> impl IntoPython;
}

/// A function's counts, name and keywords, as a row has them. `N` is at least what they take.
pub struct Signature<const N: usize> {
    text: [u8; N],
}

impl<const N: usize> Signature<N> {
    pub const fn of<B: Body>() -> Self {
        assert!(B::PARAMETERS.len() <= MOST_PARAMETERS && B::REQUIRED as usize <= B::PARAMETERS.len());
        let mut this = Signature { text: [NO_MORE_KEYWORDS; N] };
        (this.text[REQUIRED], this.text[MOST]) = (B::REQUIRED, B::PARAMETERS.len() as u8);
        this.text[NAME_LENGTH] = B::NAME.len() as u8 | HAS_KEYWORDS;
        let (mut end, mut position) = (this.put(COUNTS, B::NAME), 0);
        while position < B::PARAMETERS.len() {
            let name = B::PARAMETERS[position];
            if !name.is_empty() {
                (this.text[end], this.text[end + 1]) = (position as u8, name.len() as u8);
                end = this.put(end + 2, name);
            }
            position += 1;
        }
        assert!(end < N);
        this
    }

    /// Makes a getter's signature that of an attribute which can be set too.
    pub const fn with_setter(mut self) -> Self {
        self.text[MOST] += 1;
        self
    }

    const fn has_counts(&self, required: u8, most: u8) -> bool {
        self.text[REQUIRED] == required && self.text[MOST] == most
    }

    /// Whether the first parameter is required and has no keyword.
    const fn takes_self(&self) -> bool {
        let first_with_keyword = self.text[COUNTS + (self.text[NAME_LENGTH] & LONGEST_NAME) as usize];
        self.text[REQUIRED] > 0 && first_with_keyword != 0
    }

    const fn put(&mut self, start: usize, name: &str) -> usize {
        assert!(name.len() <= LONGEST_NAME as usize, "a name has at most 63 bytes");
        self.text.split_at_mut(start).1.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        start + name.len()
    }
}

/// A function in a table, which is sorted by length of name and then by name.
#[repr(transparent)]
pub struct Row(Native);

impl Row {
    pub const fn function<B: Body, const N: usize>(owner: &'static Module, signature: &'static Signature<N>) -> Row {
        Row(Native::of_module(&owner.0, NativeKind::Function, &signature.text, adapt::<B>))
    }

    pub const fn static_method<B: Body, const N: usize>(
        owner: &'static ClassTable,
        signature: &'static Signature<N>,
    ) -> Row {
        Row(Native::of_type(&owner.0, NativeKind::Function, &signature.text, adapt::<B>))
    }

    pub const fn method<B: Body, const N: usize>(owner: &'static ClassTable, signature: &'static Signature<N>) -> Row {
        assert!(signature.takes_self(), "a method takes `self`");
        Row(Native::of_type(&owner.0, NativeKind::Method, &signature.text, adapt::<B>))
    }

    pub const fn getter<Get: Body, const N: usize>(
        owner: &'static ClassTable,
        signature: &'static Signature<N>,
    ) -> Row {
        assert!(signature.has_counts(1, 1), "a getter takes only `self`");
        Row(Native::of_type(&owner.0, NativeKind::Accessor, &signature.text, adapt::<Get>))
    }

    pub const fn property<Get: Body, Set: Body, const N: usize>(
        owner: &'static ClassTable,
        signature: &'static Signature<N>,
    ) -> Row {
        let adapter = |call: &NativeCall, vm: &mut Vm| match call.args.positional().len() {
            1 => adapt::<Get>(call, vm),
            _ => adapt::<Set>(call, vm),
        };
        assert!(signature.has_counts(1, 2), "a getter takes only `self`");
        Row(Native::of_type(&owner.0, NativeKind::Accessor, &signature.text, adapter))
    }

    /// `__new__`, which leaves the arguments to `__init__`.
    pub const fn allocator<T: Class>(owner: &'static ClassTable) -> Row {
        const TEXT: &[u8] = &[1, ANY_NUMBER, 7 | HAS_KEYWORDS, b'_', b'_', b'n', b'e', b'w', b'_', b'_', ANY_KEYWORDS];
        let adapter =
            |call: &NativeCall, vm: &mut Vm| class::allocate::<T>(call.class_to_make(vm)?, vm).map(Returned::of);
        Row(Native::of_type(&owner.0, NativeKind::Function, TEXT, adapter))
    }

    /// `__del__`, which drops the value.
    pub const fn finalizer(owner: &'static ClassTable) -> Row {
        const TEXT: &[u8] = &[1, 1, 7, b'_', b'_', b'd', b'e', b'l', b'_', b'_'];
        let adapter = |call: &NativeCall, vm: &mut Vm| {
            call.first().get(vm).view_as::<Foreign>().inspect(|object| object.clear());
            Ok(Returned::of(Handle::NONE))
        };
        Row(Native::of_type(&owner.0, NativeKind::Method, TEXT, adapter))
    }

    const fn unwrap(tables: &'static [&'static [Row]]) -> &'static [&'static [Native]] {
        // SAFETY: a `Row` is a `Native`.
        unsafe { &*(tables as *const [&[Row]] as *const [&[Native]]) }
    }
}

#[repr(transparent)]
pub struct ClassTable(NativeType);

impl ClassTable {
    /// `name` has its module's before it.
    pub const fn new(
        this: &'static ClassTable,
        name: &'static str,
        methods: &'static [&'static [Row]],
        is_subclassable: bool,
        is_hashable: bool,
    ) -> ClassTable {
        let class = NativeType::new::<Foreign>(&this.0, name).methods(Row::unwrap(methods)).weakly_referable();
        let class = if is_subclassable { class.subclassable() } else { class };
        ClassTable(if is_hashable { class } else { class.unhashable() })
    }

    pub(super) fn native(&'static self) -> &'static NativeType {
        &self.0
    }
}

#[repr(transparent)]
pub struct ConstantRow((&'static str, object::Constant));

impl ConstantRow {
    pub const fn of<C: Constant>() -> ConstantRow {
        ConstantRow((C::NAME, object::Constant::Made(|vm| C::value().into_python(vm))))
    }
}

/// A Python module that is written in Rust. [`module`](macro@crate::module) makes one, and it takes no RAM until a
/// script uses it.
#[repr(transparent)]
pub struct Module(NativeModule);

impl Module {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        functions: &'static [&'static [Row]],
        classes: &'static [&'static [&'static ClassTable]],
        constants: &'static [ConstantRow],
    ) -> Module {
        // SAFETY: each of these types is what it wraps.
        let (classes, constants) = unsafe {
            (
                &*(classes as *const [&[&ClassTable]] as *const [&[&NativeType]]),
                &*(constants as *const [ConstantRow] as *const [(&str, object::Constant)]),
            )
        };
        Module(NativeModule::new(name).functions(Row::unwrap(functions)).types(classes).constants(constants))
    }

    pub(super) fn native(&'static self) -> &'static NativeModule {
        &self.0
    }
}

impl core::fmt::Debug for Module {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.debug_tuple("Module").field(&self.0.name).finish()
    }
}
