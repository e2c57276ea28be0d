//! Functions written in Rust. A row of a method table is itself the Python object.
//!
//! `#[methods]` gives each function a row and an *adapter*, which fetches the arguments and calls it. All that rows
//! have in common happens here, once: `invoke` checks a call against the row's signature, so an adapter can take its
//! arguments on trust.

mod call;
mod mismatch;
#[doc(hidden)]
pub mod signature;

pub use call::NativeCall;
use signature::Counts;

use super::Returned;
use crate::heap::{Header, Tail};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::native_function::{ACCESSOR, BUILTIN_FUNCTION, CLASS_METHOD_DESCRIPTOR, METHOD_DESCRIPTOR};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
#[repr(u8)]
pub enum NativeKind {
    /// Never bound: a module's function, a static method or a `__new__`.
    Function,
    ClassMethod,
    /// From here on, the first argument must be an instance of the owner.
    Method,
    /// A computed attribute. It is called with the object to get, and with the value too to set or delete.
    Accessor,
}

type Adapter = fn(&NativeCall<'_>, &mut Vm<'_>) -> Result<Returned>;

/// There are nearly two thousand of these in a firmware, so each is four words.
#[repr(C)]
pub struct Native {
    header: Header,
    adapter: Adapter,
    signature: *const u8,
    /// A `NativeType` or a `NativeModule`, which are both objects, plus the `NativeKind`.
    owner: *const u8,
}

#[allow(unsafe_code)]
mod rom {
    use super::*;

    // SAFETY: it is never written, and points only at statics.
    unsafe impl Sync for Native {}

    // SAFETY: the default test admits only objects whose shape names this layout.
    unsafe impl Kind for Native {
        const NATIVE: *const NativeType = &raw const BUILTIN_FUNCTION;
    }

    // SAFETY: it is only ever in ROM, and nothing allocates one.
    unsafe impl Layout for Native {
        const VALUES: u16 = 0;
        const TAIL: Tail = Tail::None;
    }

    impl Native {
        #[inline(always)]
        pub(super) const fn counts(&self) -> &'static Counts {
            // SAFETY: `new` checked that the signature starts with them.
            unsafe { &*self.signature.cast() }
        }

        /// Part of what follows the counts.
        pub(super) const fn text(&self, start: usize, length: usize) -> &'static [u8] {
            // SAFETY: callers follow the lengths that the macro wrote into the signature.
            unsafe { core::slice::from_raw_parts(self.signature.add(size_of::<Counts>() + start), length) }
        }

        #[inline(always)]
        pub fn kind(&self) -> NativeKind {
            // SAFETY: there are four kinds.
            unsafe { core::mem::transmute(self.owner.addr() as u8 & 3) }
        }

        #[inline(always)]
        pub(super) fn owner(&self) -> Value<'static> {
            // SAFETY: without the kind, it is the address of an object in ROM.
            unsafe { Value::from_word(self.owner as usize & !3) }
        }
    }
}

impl Native {
    #[doc(hidden)]
    pub const fn of_type(
        owner: &'static NativeType,
        kind: NativeKind,
        signature: &'static [u8],
        adapter: Adapter,
    ) -> Native {
        Native::new(core::ptr::from_ref(owner).cast(), kind, signature, adapter)
    }

    #[doc(hidden)]
    pub const fn of_module(
        owner: &'static NativeModule,
        kind: NativeKind,
        signature: &'static [u8],
        adapter: Adapter,
    ) -> Native {
        Native::new(core::ptr::from_ref(owner).cast(), kind, signature, adapter)
    }

    const fn new(owner: *const u8, kind: NativeKind, signature: &'static [u8], adapter: Adapter) -> Native {
        assert!(signature.len() >= size_of::<Counts>());
        let class = match kind {
            NativeKind::Function => &BUILTIN_FUNCTION,
            NativeKind::Method => &METHOD_DESCRIPTOR,
            NativeKind::ClassMethod => &CLASS_METHOD_DESCRIPTOR,
            NativeKind::Accessor => &ACCESSOR,
        };
        Native {
            header: Header::of(class),
            adapter,
            signature: signature.as_ptr(),
            owner: owner.wrapping_add(kind as usize),
        }
    }

    /// The row called `name`, in tables that are each sorted by length and then by text.
    pub fn search(tables: &[&'static [Native]], name: &[u8]) -> Option<&'static Native> {
        let order = |row: &Native| {
            let own = row.name();
            own.len().cmp(&name.len()).then_with(|| own.first().cmp(&name.first())).then_with(|| own.cmp(name))
        };
        tables.iter().find_map(|table| table.get(table.binary_search_by(order).ok()?))
    }

    /// For a constant. It does not compile unless the table has such a row.
    pub const fn named(table: &'static [Native], name: &str) -> &'static Native {
        let [row, rest @ ..] = table else { panic!("no such row") };
        if row.name().eq_ignore_ascii_case(name.as_bytes()) { row } else { Native::named(rest, name) }
    }

    /// Calls `visit` with the name of each row.
    #[inline(never)]
    pub fn each_name(tables: &[&'static [Native]], visit: &mut dyn FnMut(&'static [u8]) -> Result<()>) -> Result<()> {
        for table in tables {
            for row in *table {
                visit(row.name())?;
            }
        }
        Ok(())
    }

    pub fn owner_type(&self) -> Option<&'static NativeType> {
        self.owner().cast::<Type>()?.as_native()
    }

    /// The name of the type that the row belongs to, as messages give it.
    #[inline(never)]
    pub fn owner_name(&self) -> &'static str {
        self.owner_type().map_or("", |owner| owner.name())
    }

    #[inline(never)]
    pub fn is_new(&self) -> bool {
        is_among(self.name(), "__new__")
    }

    pub fn owner_module(&self) -> Option<&'static NativeModule> {
        NativeModule::from_value(self.owner())
    }

    /// True only if both run the same code. It may be false even so.
    #[inline(always)]
    pub fn shares_code_with(&self, other: &Native) -> bool {
        core::ptr::fn_addr_eq(self.adapter, other.adapter)
    }

    /// Whether `object` is of exactly the type that this method belongs to.
    #[inline(always)]
    pub fn is_owned_by_type_of(&self, object: Value) -> bool {
        object.class_inline() == self.owner()
    }

    /// Checks the arguments against the signature and runs the function. Its handles are left to the caller's scope.
    #[inline(always)]
    pub(crate) fn invoke(&'static self, args: Args, vm: &mut Vm) -> Result<Returned> {
        // SAFETY: it claims nothing.
        #[allow(unsafe_code)]
        unsafe {
            self.invoke_knowing(false, args, vm)
        }
    }

    /// # Safety
    /// If `applies`, a method must be given an instance of its type first.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) unsafe fn invoke_knowing(&'static self, applies: bool, args: Args, vm: &mut Vm) -> Result<Returned> {
        let call = NativeCall { native: self, args };
        let count = args.positional().len();
        if args.has_keywords() || count < self.counts().required.into() || count > self.counts().most.into() {
            call.check_signature(vm)?;
        }
        if !applies && self.kind() >= NativeKind::Method {
            // SAFETY: a method requires `self`.
            let this = unsafe { call.checked(0) };
            if !self.is_owned_by_type_of(this.get(vm)) {
                self.check_applies_to(this, true, vm)?;
            }
        }
        (self.adapter)(&call, vm.again())
    }

    /// Whether a method needs no argument but `self`.
    pub(crate) fn can_go_alone(&self) -> bool {
        self.counts().required == 1
    }

    /// # Safety
    /// It must be a method that can go alone, and `this` an instance of its type.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) unsafe fn invoke_alone(&'static self, this: Handle, vm: &mut Vm) -> Result<Returned> {
        (self.adapter)(&NativeCall { native: self, args: Handles::from(this).into() }, vm.again())
    }

    /// As `invoke` without keywords, and out of line.
    #[inline(never)]
    #[hot]
    pub(crate) fn invoke_with(&'static self, arguments: Handles, vm: &mut Vm) -> Result<Returned> {
        self.invoke(arguments.into(), vm)
    }
}

impl Value<'_> {
    /// Whether this is a method or an accessor of that very built-in type.
    #[outlined]
    pub fn is_native_of(self, owner: &'static NativeType) -> bool {
        self.view_as::<Native>().is_some_and(|native| native.owner() == owner.value())
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn as_native_function(self) -> Option<&'static Native> {
        // SAFETY: rows are statics.
        self.view_as::<Native>().map(|native| unsafe { &*(native as *const Native) })
    }
}
