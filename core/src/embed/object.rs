//! Python objects that Rust code holds: for a scope, or until it lets go.

use core::fmt;

use super::class::{self, Class};
use super::convert::{next, text};
use super::python::{check_intact, guarded};
use super::{Arguments, FromPython, IntoPython, Python, Result, Ticket};
use crate::error::Result as Outcome;
use crate::prelude::{Dict, Handle, Root, Vm, raise};

/// A Python object, which is kept alive until the scope `'s` ends. It stays valid when the collector moves it.
///
/// Using it with another interpreter than its own is a `RuntimeError`.
#[derive(Clone, Copy)]
pub struct Object<'s>(Handle<'s>);

fn foreign<T>(vm: &mut Vm) -> Outcome<T> {
    raise!(vm, RuntimeError, "the object belongs to another interpreter")
}

impl<'s> Object<'s> {
    /// It gets a slot of its own, since the handle's may be in ROM or be written again.
    pub(super) fn new(object: Handle, vm: &Vm<'s>) -> Self {
        Object(vm.root(object.get(vm)))
    }

    /// The only way to the handle.
    #[inline]
    pub(super) fn checked(self, vm: &mut Vm) -> Outcome<Handle<'s>> {
        if vm.owns(self.0) { Ok(self.0) } else { foreign(vm) }
    }

    /// Converts it to a Rust value.
    pub fn to<'p, T: FromPython<'p>>(self, py: &mut Python<'p>) -> Result<T> {
        py.attempt(|vm| T::from_python(self.checked(vm)?, vm))
    }

    /// Borrows the text of a `str`.
    pub fn as_str<'v>(self, py: &'v mut Python) -> Result<&'v str> {
        py.attempt(|vm| text(self.checked(vm)?, vm).map(drop))?;
        Ok(text(self.0, &mut py.vm).unwrap_or_default())
    }

    /// Borrows the contents of a `bytes`, `bytearray`, `array` or `memoryview`.
    pub fn as_bytes<'v>(self, py: &'v mut Python) -> Result<&'v [u8]> {
        py.attempt(|vm| self.checked(vm)?.buffer(vm).map(drop))?;
        Ok(self.0.get(&py.vm).contents().unwrap_or_default())
    }

    /// Calls `body` with the Rust value inside an instance of a [`module`](macro@crate::module)'s class.
    pub fn with<T: Class, R>(self, py: &mut Python, body: impl FnOnce(&mut T) -> R) -> Result<R> {
        guarded(&mut py.vm, |vm| {
            let result = self.checked(vm).and_then(|object| class::lend_mut(object, vm, |value, _| body(value)));
            result.map_err(|_| super::Error::take(vm))
        })
    }

    /// `self is other`
    pub fn is(self, other: Object, py: &Python) -> bool {
        check_intact(&py.vm);
        py.vm.owns(self.0) && py.vm.owns(other.0) && self.0 == other.0
    }

    /// `self.name`
    pub fn get<'p, T: FromPython<'p>>(self, name: &str, py: &mut Python<'p>) -> Result<T> {
        py.convert(|vm| self.checked(vm)?.get_attribute(vm.intern_text(name.as_bytes())?, vm))
    }

    /// `self.name = value`
    pub fn set(self, name: &str, value: impl IntoPython, py: &mut Python) -> Result<()> {
        py.attempt(|vm| self.checked(vm)?.set_named(name, value.into_python(vm)?, vm))
    }

    /// `self[key]`
    pub fn get_item<'p, T: FromPython<'p>>(self, key: impl IntoPython, py: &mut Python<'p>) -> Result<T> {
        py.convert(|vm| self.checked(vm)?.get_item(key.into_python(vm)?, vm))
    }

    /// `self[key] = value`
    pub fn set_item(self, key: impl IntoPython, value: impl IntoPython, py: &mut Python) -> Result<()> {
        py.attempt(|vm| self.checked(vm)?.set_item(key.into_python(vm)?, value.into_python(vm)?, vm))
    }

    /// `self(*arguments)`
    pub fn call<'p, T: FromPython<'p>>(self, arguments: impl Arguments, py: &mut Python<'p>) -> Result<T> {
        py.convert(|vm| arguments.pass(self.checked(vm)?, vm))
    }

    /// `self.name(*arguments)`
    pub fn call_method<'p, T: FromPython<'p>>(
        self,
        name: &str,
        arguments: impl Arguments,
        py: &mut Python<'p>,
    ) -> Result<T> {
        py.convert(|vm| arguments.pass(self.checked(vm)?.get_attribute(vm.intern_text(name.as_bytes())?, vm)?, vm))
    }

    /// `for item in self: visit(item)`, with a scope for each turn.
    pub fn for_each(
        self,
        py: &mut Python,
        mut visit: impl for<'i> FnMut(Object<'i>, &mut Python<'i>) -> Result<()>,
    ) -> Result<()> {
        py.scope(|py| {
            let iterator: Object = py.convert(|vm| self.checked(vm)?.iter(vm))?;
            let mut turn =
                |py: &mut Python| py.attempt(|vm| next(iterator.0, vm))?.map(|item| visit(item, py)).transpose();
            while py.scope(&mut turn)?.is_some() {}
            Ok(())
        })
    }
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Object")
    }
}

/// A Python object that outlives every scope, such as a callback that Rust stores.
///
/// Any object converts to one. [`Python::object`] gives the object back, and [`Python::release`] lets go of it.
/// Otherwise it lives as long as its interpreter.
///
/// ```
/// # use anthill_core::{Interpreter, Kept, Printer};
/// # let (mut memory, mut console) = ([core::mem::MaybeUninit::uninit(); 200_000], Printer::new(|_| ()));
/// # let mut python = Interpreter::builder(&mut memory, &mut console).build()?;
/// let handler: Kept = python.eval("lambda level: level + 1")?;
/// assert_eq!(python.scope(|py| py.object(&handler)?.call::<i32>((41,), py))?, 42);
/// # Ok::<(), anthill_core::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the object stays alive until this is released"]
pub struct Kept(Ticket);

fn kept_objects<'s>(vm: &mut Vm<'s>) -> Outcome<Handle<'s, Dict>> {
    let dict = vm.load(&vm[Root::Kept]).cast().map_or_else(|| vm.new_dict(), Ok)?;
    vm[Root::Kept].set(dict);
    Ok(dict)
}

impl Kept {
    fn key<'s>(&self, vm: &mut Vm<'s>) -> Outcome<Handle<'s>> {
        if self.0.issuer == vm.notes.embedding.issuer { self.0.number.get().into_python(vm) } else { foreign(vm) }
    }

    pub(super) fn release(self, vm: &mut Vm) -> Outcome<()> {
        kept_objects(vm)?.remove(self.key(vm)?, vm).map(drop)
    }
}

impl FromPython<'_> for Kept {
    fn from_python(object: Handle, vm: &mut Vm) -> Outcome<Kept> {
        let objects = kept_objects(vm)?;
        // Numbers come round again, and an object may have been kept since the last time.
        loop {
            let kept = Kept(vm.notes.embedding.issue_ticket());
            if vm.scope(|vm| objects.find(kept.key(vm)?, vm).map(|found| found.is_none()))? {
                return objects.insert(kept.key(vm)?, object, vm).map(|()| kept);
            }
        }
    }
}

impl IntoPython for &Kept {
    fn into_python<'s>(self, vm: &mut Vm<'s>) -> Outcome<Handle<'s>> {
        kept_objects(vm)?.find(self.key(vm)?, vm)?.map_or_else(|| foreign(vm), Ok)
    }
}
