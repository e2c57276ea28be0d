//! Raising and catching exceptions from Rust.
//!
//! An error is the empty `Raised`, so a `Result` fits a register; the exception itself waits in the
//! VM. One raised from Rust is at first only a class and an argument, because many are caught again
//! before anybody needs an instance.

#![forbid(unsafe_code)]

pub mod classes;
pub(crate) mod errno;
mod message;

pub use anthill_packed::{Packed, Template, packed};
pub use message::{Argument, IntoArgument};

use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;

/// Proof that an exception is pending in the VM.
#[derive(Debug)]
pub struct Raised(());

pub type Result<T> = core::result::Result<T, Raised>;

/// `raise!(vm, TypeError, "'{t}' object is not callable", object)` is an `Err`. See `Builder::push_message`.
///
/// A template that is written in place is compressed. One that is chosen earlier should be `packed!` there.
#[doc(hidden)]
#[macro_export]
macro_rules! raise {
    (@ $vm:expr, $class:expr, $text:expr $(,)?) => {
        Err($vm.raise_with_none($class, $crate::error::packed!($text)))
    };
    // The two commonest forms pass their arguments in registers, which makes each use shorter.
    (@ $vm:expr, $class:expr, $template:expr, $only:expr $(,)?) => {{
        let only = $crate::error::IntoArgument::plain($only);
        Err($vm.raise_with_one($class, $crate::error::packed!($template), only))
    }};
    (@ $vm:expr, $class:expr, $template:expr, $first:expr, $second:expr $(,)?) => {{
        let (first, second) = ($crate::error::IntoArgument::plain($first), $crate::error::IntoArgument::plain($second));
        Err($vm.raise_with_two($class, $crate::error::packed!($template), first, second))
    }};
    (@ $vm:expr, $class:expr, $template:expr, $($argument:expr),+ $(,)?) => {{
        let arguments = [$($crate::error::Argument::from($argument)),+];
        Err($vm.raise_with_several($class, $crate::error::packed!($template), &arguments))
    }};
    ($vm:expr, TypeError, $($rest:tt)*) => { $crate::raise!(@ $vm, $crate::error::Common::Type, $($rest)*) };
    ($vm:expr, ValueError, $($rest:tt)*) => { $crate::raise!(@ $vm, $crate::error::Common::Value, $($rest)*) };
    ($vm:expr, OverflowError, $($rest:tt)*) => { $crate::raise!(@ $vm, $crate::error::Common::Overflow, $($rest)*) };
    ($vm:expr, RuntimeError, $($rest:tt)*) => { $crate::raise!(@ $vm, $crate::error::Common::Runtime, $($rest)*) };
    ($vm:expr, IndexError, $($rest:tt)*) => { $crate::raise!(@ $vm, $crate::error::Common::Index, $($rest)*) };
    ($vm:expr, AttributeError, $($rest:tt)*) => { $crate::raise!(@ $vm, $crate::error::Common::Attribute, $($rest)*) };
    ($vm:expr, $class:expr, $($rest:tt)*) => { $crate::raise!(@ $vm, $class, $($rest)*) };
}

/// The classes that `raise!` names most often. A small number is shorter to pass than an address.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Common {
    Type,
    Value,
    Overflow,
    Runtime,
    Index,
    Attribute,
}

impl From<Common> for Handle<'_, Type> {
    #[inline(never)]
    fn from(class: Common) -> Self {
        [TypeError, ValueError, OverflowError, RuntimeError, IndexError, AttributeError][class as usize]
    }
}

impl<'s> Vm<'s> {
    /// Raises a built-in class with no arguments. It allocates nothing.
    #[inline(never)]
    pub fn raise_class(&mut self, class: Handle<Type>) -> Raised {
        self[Root::PendingArgument].clear();
        self.set_pending(class.any(), true)
    }

    /// Raises a built-in class with one argument, as in `KeyError(key)`. Its `__init__` is not run.
    #[inline(never)]
    pub fn raise_with(&mut self, class: Handle<Type>, argument: Handle) -> Raised {
        self[Root::PendingArgument].set(argument);
        self.set_pending(class.any(), true)
    }

    #[cold]
    #[inline(never)]
    pub fn raise_text(&mut self, class: Handle<Type>, text: impl Template) -> Raised {
        self.scope(|vm| match text.read(|text| vm.new_str(text)) {
            Ok(message) => vm.raise_with(class, message.any()),
            Err(raised) => raised,
        })
    }

    #[cold]
    #[inline(never)]
    pub fn raise_message(&mut self, class: Handle<Type>, template: impl Template, arguments: &[Argument]) -> Raised {
        self.scope(|vm| match vm.new_message(template, arguments) {
            Ok(message) => vm.raise_with(class, message.any()),
            Err(raised) => raised,
        })
    }

    /// This and the next three are for `raise!`.
    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn raise_with_none<'c>(&mut self, class: impl Into<Handle<'c, Type>>, text: impl Template) -> Raised {
        self.raise_text(class.into(), text)
    }

    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn raise_with_several<'c>(
        &mut self,
        class: impl Into<Handle<'c, Type>>,
        template: impl Template,
        arguments: &[Argument],
    ) -> Raised {
        self.raise_message(class.into(), template, arguments)
    }

    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn raise_with_one<'a, 'c>(
        &mut self,
        class: impl Into<Handle<'c, Type>>,
        template: impl Template,
        only: impl Into<Argument<'a>>,
    ) -> Raised {
        self.raise_with_several(class, template, &[only.into()])
    }

    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn raise_with_two<'a, 'c>(
        &mut self,
        class: impl Into<Handle<'c, Type>>,
        template: impl Template,
        first: impl Into<Argument<'a>>,
        second: impl Into<Argument<'a>>,
    ) -> Raised {
        self.raise_with_several(class, template, &[first.into(), second.into()])
    }

    /// Refuses something that only a build with `whole-language` has.
    #[cold]
    pub fn left_out<T>(&mut self, what: &str) -> Result<T> {
        raise!(self, NotImplementedError, "{} needs a build with the feature whole-language", what)
    }

    /// `raise class(*arguments)`
    pub fn raise_new<T>(&mut self, class: Handle<Type>, arguments: &[Handle]) -> Result<T> {
        let exception = class.call(arguments, self)?;
        self.raise_instance(exception)
    }

    /// `raise exception`, for any object.
    pub fn raise_instance<T>(&mut self, exception: Handle) -> Result<T> {
        match exception.cast() {
            Some(exception) => Err(self.raise_object(exception)),
            None => raise!(self, TypeError, "exceptions must derive from BaseException"),
        }
    }

    /// `raise exception`
    pub fn raise_object(&mut self, exception: Handle<ExceptionObject>) -> Raised {
        self.set_pending(exception.any(), true)
    }

    /// Lets an exception that was taken go on its way, with the context that it has.
    pub fn reraise(&mut self, exception: Handle<ExceptionObject>) -> Raised {
        self.set_pending(exception.any(), false)
    }

    fn set_pending(&mut self, pending: Handle, is_new: bool) -> Raised {
        self[Root::Pending].set(pending);
        self.pending_is_new = is_new;
        Raised(())
    }

    /// Lets the pending exception go on, where its `Raised` has not been kept.
    pub(crate) fn pass_on(&self) -> Raised {
        Raised(())
    }

    pub fn pending_is(&self, class: Handle<Type>) -> bool {
        let pending = self[Root::Pending].get();
        pending.cast::<Type>().unwrap_or(pending.class()).is_subtype_of(class.get(self))
    }

    pub fn clear_pending(&mut self) {
        self[Root::Pending].clear();
        self[Root::PendingArgument].clear();
    }

    /// Drops the pending exception if it is a `class`, and otherwise lets it go on.
    pub fn catch(&mut self, class: Handle<Type>) -> Result<()> {
        if !self.pending_is(class) {
            return Err(Raised(()));
        }
        self.clear_pending();
        Ok(())
    }

    /// `None` in place of an exception of `class`.
    #[inline]
    pub fn catching<T>(&mut self, class: Handle<Type>, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(_) => self.catch(class).map(|()| None),
        }
    }

    /// The pending exception as an object, with its context. It is then no longer pending.
    pub fn take_exception(&mut self) -> Handle<'s, ExceptionObject> {
        let is_new = self.pending_is_new;
        let exception = self.escape(instantiate_pending).or_else(|_| self.escape(instantiate_pending));
        let exception = exception.unwrap_or_else(|_| self.spare_memory_error());
        self.clear_pending();
        if is_new && let Some(handled) = self.handled_exception() {
            exception.view(self).chain_to(handled);
        }
        exception
    }

    fn spare_memory_error(&self) -> Handle<'s, ExceptionObject> {
        let spare = self[Root::SpareMemoryError].get().cast::<ExceptionObject>().expect("made at the start");
        spare.view().forget_origin();
        self.root(spare)
    }
}

fn instantiate_pending<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, ExceptionObject>> {
    let pending = vm.root(vm[Root::Pending].get());
    if let Some(exception) = pending.cast() {
        return Ok(exception);
    }
    let argument = vm.root_field(&vm[Root::PendingArgument]);
    ExceptionObject::create(pending.cast().unwrap_or(SystemError), argument.map_or(Handles::EMPTY, Handles::from), vm)
}
