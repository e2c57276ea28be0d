//! Functions written in Rust. A row of a method table is itself the Python object.

use super::{FromPython, Returned};
use crate::heap::{Header, Tail};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::native_function::{ACCESSOR, BUILTIN_FUNCTION, CLASS_METHOD_DESCRIPTOR, METHOD_DESCRIPTOR, is_slot};

// These match the writer in the macros' `signature.rs`.
pub(crate) const ANY_KEYWORDS: u8 = 254;
pub(crate) const NO_MORE_KEYWORDS: u8 = 253;
pub(crate) const ANY_NUMBER: u8 = 255;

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

/// There are nearly two thousand of these in a firmware, so each is four words, and equal signatures are stored once.
#[repr(C)]
pub struct Native {
    header: Header,
    adapter: Adapter,
    /// The `Counts` and the name, then the position, length and name of each keyword, an end mark, and any `which`.
    signature: *const u8,
    /// A `NativeType` or a `NativeModule`, which are both objects, plus the `NativeKind`.
    owner: *const u8,
}

/// How a signature starts.
#[repr(C)]
struct Counts {
    required: u8,
    most: u8,
    name_length: u8,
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

/// A call in progress, which adapters take their arguments from.
pub struct NativeCall<'a> {
    pub native: &'static Native,
    pub args: Args<'a>,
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

    /// The signature of an attribute, for a table whose rows share an adapter. `N` is three more than the name's length.
    pub const fn accessor_signature<const N: usize>(name: &str, can_be_set_and_deleted: bool) -> [u8; N] {
        let mut signature = [0; N];
        let (counts, text) = signature.split_at_mut(size_of::<Counts>());
        counts.copy_from_slice(&[1, if can_be_set_and_deleted { 3 } else { 1 }, name.len() as u8]);
        text.copy_from_slice(name.as_bytes());
        signature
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

    pub const fn name(&self) -> &'static [u8] {
        self.text(0, self.counts().name_length as usize)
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
        object.class() == self.owner()
    }

    /// Whether an accessor has a setter.
    pub fn is_writable(&self) -> bool {
        self.counts().most > 1
    }

    /// Whether an accessor is what CPython calls a member, which refuses to be set in other words.
    pub fn is_member(&self) -> bool {
        self.counts().required == 0
    }

    /// Whether an accessor's setter takes an `Option`, which is `None` for a deletion.
    pub fn is_deletable(&self) -> bool {
        self.counts().most > 2
    }

    /// The position and name of each parameter that has a keyword. A keyword-only one is at 255.
    fn keywords(&self) -> impl Iterator<Item = (usize, &'static [u8])> {
        let mut at = usize::from(self.counts().name_length);
        core::iter::from_fn(move || {
            let position = self.text(at, 1)[0];
            if matches!(position, ANY_KEYWORDS | NO_MORE_KEYWORDS) || self.kind() == NativeKind::Accessor {
                return None;
            }
            let name = self.text(at + 2, self.text(at + 1, 1)[0].into());
            at += 2 + name.len();
            Some((position.into(), name))
        })
    }

    fn end_mark_at(&self) -> usize {
        self.keywords().fold(self.counts().name_length.into(), |at, (_, name)| at + 2 + name.len())
    }

    fn takes_any_keywords(&self) -> bool {
        self.text(self.end_mark_at(), 1)[0] == ANY_KEYWORDS
    }

    /// The position of this row's name among the several that its function has.
    #[doc(hidden)]
    #[inline(never)]
    pub fn which(&self) -> usize {
        self.text(self.end_mark_at() + 1, 1)[0].into()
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

impl<'v> Value<'v> {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn as_native_function(self) -> Option<&'static Native> {
        // SAFETY: rows are statics.
        self.view_as::<Native>().map(|native| unsafe { &*(native as *const Native) })
    }
}

impl<'a> NativeCall<'a> {
    /// How many of the arguments are `self` or `cls`, which messages do not count.
    fn hidden(&self) -> usize {
        usize::from(self.native.kind() != NativeKind::Function || self.native.is_new())
    }

    /// The function's name as its errors give it: a constructor goes by its type's.
    pub fn title(&self) -> &'static [u8] {
        match self.native.owner_type() {
            Some(owner) if self.is_constructor() => owner.short_name(),
            _ => self.native.name(),
        }
    }

    #[inline(never)]
    fn is_constructor(&self) -> bool {
        is_among(self.native.name(), "__new__ __init__")
    }

    fn qualified_title<'s>(&self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let owner = match (self.native.owner_type(), self.native.owner_module()) {
            (Some(owner), _) if !self.is_constructor() => owner.short_name(),
            (_, Some(module)) if !core::ptr::eq(module, vm.outer.builtins) => module.name.as_bytes(),
            _ => return vm.new_str_from_utf8(self.title()),
        };
        message!(vm, "{}.{}", owner, self.title())
    }

    #[inline(never)]
    fn check_signature(&self, vm: &mut Vm) -> Result<()> {
        let (native, given) = (self.native, self.args.positional().len());
        if given > native.counts().most.into() && native.counts().most != ANY_NUMBER || given < self.hidden() {
            return self.wrong_count(vm);
        }
        for index in 0..self.args.keyword_values().len() {
            let name = self.args.keyword_names(vm)[index].get();
            let text = name.view_as::<Str>().map_or(&[][..], Str::bytes);
            match native.keywords().find(|(_, keyword)| *keyword == text) {
                Some((position, keyword)) if position < given && position != usize::from(ANY_NUMBER) => {
                    let template = packed!("argument for {}() given by name ('{}') and position ({})");
                    return raise!(vm, TypeError, template, self.title(), keyword, position + 1 - self.hidden());
                }
                None if native.takes_any_keywords() => {}
                None if native.keywords().next().is_none() => {
                    return raise!(vm, TypeError, "{}() takes no keyword arguments", self.qualified_title(vm)?);
                }
                None => {
                    return raise!(
                        vm,
                        TypeError,
                        "{}() got an unexpected keyword argument '{}'",
                        self.title(),
                        vm.root(name)
                    );
                }
                Some(_) => {}
            }
        }
        for missing in given..native.counts().required.into() {
            match native.keywords().find(|&(position, _)| position == missing) {
                Some((_, name)) if self.args.find(missing, name, vm).is_some() => {}
                Some((_, name)) => {
                    let template = packed!("{}() missing required argument '{}' (pos {})");
                    return raise!(vm, TypeError, template, self.title(), name, missing + 1 - self.hidden());
                }
                None => return self.wrong_count(vm),
            }
        }
        Ok(())
    }

    #[cold]
    fn wrong_count(&self, vm: &mut Vm) -> Result<()> {
        let (native, hidden) = (self.native, self.hidden());
        let Some(given) = self.args.positional().len().checked_sub(hidden) else { return self.missing_receiver(vm) };
        let (required, most) =
            (usize::from(native.counts().required) - hidden, usize::from(native.counts().most) - hidden);
        let (bound, limit) = match () {
            _ if required == most => ("", most),
            _ if given < required => ("at least ", required),
            _ => ("at most ", most),
        };
        let mut arguments = [self.title().into(), bound.into(), limit.into(), given.into()];
        let template = packed!(if given > most && native.keywords().next().is_some() {
            arguments[1] = "at most ".into();
            "{}() takes {}{} argument{s} ({} given)"
        } else if matches!(self.title(), [b'_', b'_', ..]) {
            arguments[0] = "".into();
            "{}expected {}{} argument{s}, got {}"
        } else if most == 0 || required == 1 && most == 1 && !self.is_constructor() {
            let wanted = if most == 0 { "no arguments" } else { "exactly one argument" };
            arguments[..3].copy_from_slice(&[self.qualified_title(vm)?.into(), wanted.into(), given.into()]);
            "{}() takes {} ({} given)"
        } else {
            "{} expected {}{} argument{s}, got {}"
        });
        Err(vm.raise_message(TypeError, template, &arguments))
    }

    #[inline(never)]
    fn missing_receiver(&self, vm: &mut Vm) -> Result<()> {
        let owner = self.native.owner_name();
        match self.native.name() {
            _ if self.native.is_new() => raise!(vm, TypeError, "{}.__new__(): not enough arguments", owner),
            name @ [b'_', ..] => raise!(vm, TypeError, "descriptor '{}' of '{}' object needs an argument", name, owner),
            _ => raise!(vm, TypeError, "unbound method {}() needs an argument", self.qualified_title(vm)?),
        }
    }

    /// # Safety
    /// The signature must require the argument, and have been checked.
    #[doc(hidden)]
    #[inline(always)]
    #[allow(unsafe_code)]
    pub unsafe fn checked(&self, position: usize) -> Handle<'a> {
        // SAFETY: the caller's promise.
        unsafe { self.args.positional().get_unchecked(position) }
    }

    /// The arguments from `position` on.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub fn rest(&self, position: usize) -> Args<'a> {
        self.args.skip(position)
    }

    #[inline(never)]
    pub fn optional(&self, position: usize) -> Option<Handle<'a>> {
        self.args.positional().get(position)
    }

    /// The argument for the parameter at `position`, whose name is `entry` bytes into the list of keywords.
    #[doc(hidden)]
    #[inline(never)]
    pub fn named(&self, position: u8, entry: usize, vm: &Vm) -> Option<Handle<'a>> {
        let position = if position == ANY_NUMBER { usize::MAX } else { position.into() };
        if !self.args.has_keywords() {
            return self.args.positional().get(position);
        }
        let at = usize::from(self.native.counts().name_length) + entry + 1;
        self.args.find(position, self.native.text(at + 1, self.native.text(at, 1)[0].into()), vm)
    }

    /// The first argument, or `None` if there is none.
    #[inline(always)]
    pub fn first(&self) -> Handle<'a> {
        self.optional(0).unwrap_or(Handle::NONE)
    }

    #[inline(always)]
    pub fn convert<T: FromPython<'a>>(&self, given: Handle<'a>, vm: &mut Vm) -> Result<T> {
        T::from_python(given, self, vm)
    }

    /// The `self` of a method or an accessor, which is known to be an instance of its type.
    #[doc(hidden)]
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn receiver<T: FromPython<'a>>(&self, vm: &mut Vm) -> Result<T> {
        debug_assert!(!self.args.positional().is_empty());
        // SAFETY: only a method's adapter is told to ask, and a method requires it.
        self.convert(unsafe { self.checked(0) }, vm)
    }

    /// # Safety
    /// The function must be a method, and `is_sure` only if every instance of its type is a `T`.
    #[doc(hidden)]
    #[inline(always)]
    #[allow(unsafe_code)]
    pub unsafe fn receiver_of<T: Kind>(&self, is_sure: bool, vm: &mut Vm) -> Result<Handle<'a, T>> {
        // SAFETY: the caller's promise.
        if is_sure { Ok(unsafe { self.checked(0).cast_unchecked() }) } else { self.receiver(vm) }
    }

    /// `cls`, checked to derive from the method's type.
    pub fn receiver_class(&self, vm: &mut Vm) -> Result<Handle<'a, Type>> {
        let (given, name) = (self.first(), self.native.name());
        let owner = self.native.owner_type().map_or(TypeError, NativeType::handle);
        let class = given.cast::<Type>();
        if let Some(class) = class.filter(|class| class.is_subtype_of(owner, vm)) {
            return Ok(class);
        }
        let arguments = [name.into(), owner.into(), given.into(), given.into(), owner.into()];
        let template = packed!(match (self.native.is_new(), class) {
            (true, Some(_)) => "{n}.__new__({n}): {n} is not a subtype of {n}",
            (true, None) => "{n}.__new__(X): X is not a type object ({t})",
            (false, Some(_)) => "descriptor '{}' requires a subtype of '{n}' but received '{n}'",
            (false, None) => "descriptor '{}' for type '{n}' needs a type, not a '{t}' as arg 2",
        });
        Err(vm.raise_message(TypeError, template, &arguments[usize::from(self.native.is_new())..]))
    }

    /// The class given to `__new__`, checked to be one that this `__new__` can make.
    pub fn class_to_make(&self, vm: &mut Vm) -> Result<Handle<'a, Type>> {
        let class = self.first();
        if let Some(class) = class.cast().filter(|&class| class == self.native.owner()) {
            return Ok(class);
        }
        let class = self.receiver_class(vm)?;
        // The nearest base whose `__new__` is built in must have this one.
        let nearest = core::iter::successors(Some(class.get(vm)), |class| class.base())
            .find_map(|base| Some((base, vm.class_attribute(base, names::__new__)?.value.as_native_function()?)));
        if let Some((built_in, _)) = nearest.filter(|(_, maker)| !core::ptr::eq(*maker, self.native)) {
            let (built_in, owner) = (vm.root(built_in), self.native.owner_name());
            return raise!(vm, TypeError, "{}.__new__({n}) is not safe, use {n}.__new__()", owner, class, built_in);
        }
        Ok(class)
    }

    #[cold]
    #[inline(never)]
    pub fn wrong_type(&self, given: Handle, expected: &str, vm: &mut Vm) -> Raised {
        // By slot, since the same object may have been passed twice.
        let slot = |argument: Handle| Handles::from(argument).fields(vm).as_ptr();
        let is_given = |argument: Handle| slot(argument) == slot(given);
        let is_given_as = |&(at, name): &(usize, &[u8])| self.args.find(at, name, vm).is_some_and(is_given);
        let (template, parameter) = match self.native.keywords().find(is_given_as) {
            Some((_, name)) => (packed!("{}() argument '{}' must be {}, not {t}"), name.into()),
            None if usize::from(self.native.counts().most) == self.hidden() + 1 => {
                (packed!("{}() argument{} must be {}, not {t}"), "".into())
            }
            None => {
                let position = self.args.positional().iter().position(is_given).unwrap_or(0);
                (packed!("{}() argument {} must be {}, not {t}"), (position + 1).saturating_sub(self.hidden()).into())
            }
        };
        let shown = if given.is_none() { "None".into() } else { given.into() };
        vm.raise_message(TypeError, template, &[self.title().into(), parameter, expected.into(), shown])
    }
}

impl Native {
    /// Checks that `object` is an instance of the type that this method or accessor belongs to.
    #[inline(never)]
    pub fn check_applies_to(&self, object: Handle, is_called: bool, vm: &mut Vm) -> Result<()> {
        let layout = object.get(vm).shape().layout();
        match self.owner_type() {
            Some(owner) if core::ptr::eq(owner, layout) && owner.flags.has(TypeFlags::STANDS_FOR_LAYOUT) => Ok(()),
            Some(owner) if !object.is_instance_of(owner.handle(), vm) => {
                let template = packed!(match is_called && is_slot(self, vm) {
                    true => "descriptor '{}' requires a '{}' object but received a '{t}'",
                    false => "descriptor '{}' for '{}' objects doesn't apply to a '{t}' object",
                });
                raise!(vm, TypeError, template, self.name(), owner.name(), object)
            }
            _ => Ok(()),
        }
    }
}
