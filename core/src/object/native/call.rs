//! How an adapter takes its arguments from a call.

use super::Native;
use super::signature::KEYWORD_ONLY;
use crate::object::FromPython;
use crate::prelude::*;

/// A call in progress, which adapters take their arguments from.
pub struct NativeCall<'a> {
    pub native: &'static Native,
    pub args: Args<'a>,
}

impl<'a> NativeCall<'a> {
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
    #[outlined]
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
        self.find_named(position, entry, vm)
    }

    /// The same, for a parameter that is required or whose default is `None`.
    #[doc(hidden)]
    #[inline(never)]
    pub fn named_or_none(&self, position: u8, entry: usize, vm: &Vm) -> Handle<'a> {
        self.find_named(position, entry, vm).unwrap_or(Handle::NONE)
    }

    #[inline(always)]
    fn find_named(&self, position: u8, entry: usize, vm: &Vm) -> Option<Handle<'a>> {
        if self.args.has_keywords() { self.find_among_keywords(position, entry, vm) } else { self.positional(position) }
    }

    #[inline(always)]
    fn positional(&self, position: u8) -> Option<Handle<'a>> {
        self.args.positional().get(position.into()).filter(|_| position != KEYWORD_ONLY)
    }

    #[outlined]
    fn find_among_keywords(&self, position: u8, entry: usize, vm: &Vm) -> Option<Handle<'a>> {
        let position = if position == KEYWORD_ONLY { usize::MAX } else { position.into() };
        self.args.find(position, self.native.keyword_at(entry).1, vm)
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
    #[outlined]
    pub fn class_to_make(&self, vm: &mut Vm) -> Result<Handle<'a, Type>> {
        match self.args.positional().get(0) {
            Some(class)
                if class == self.native.owner()
                    && let Some(class) = class.cast() =>
            {
                Ok(class)
            }
            _ => self.subclass_to_make(vm),
        }
    }

    #[inline(never)]
    fn subclass_to_make(&self, vm: &mut Vm) -> Result<Handle<'a, Type>> {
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
}
