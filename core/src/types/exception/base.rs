//! The methods and attributes that every exception has.

use super::{BASE_EXCEPTION, Detail, Exception};
use crate::prelude::*;
use crate::types::traceback::Traceback;

/// Its place in "__context__ __cause__".
const CAUSE: usize = 1;

/// The details that are marked `OR_ARGUMENT`.
const FROM_ARGUMENT: &[(Handle<Type>, Detail)] = &[
    (StopIteration, Detail::VALUE),
    (SystemExit, Detail::VALUE),
    (SyntaxError, super::syntax::MESSAGE),
    (ImportError, super::simple::IMPORT_MESSAGE),
];

#[methods(BASE_EXCEPTION)]
impl Exception {
    /// All exceptions have one layout, so `instantiate` is the only check that the class needs.
    #[static_method]
    fn __new__<'s>(class: Handle, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Exception>> {
        let Some(class) = class.cast() else {
            return raise!(vm, TypeError, "BaseException.__new__(X): X is not a type object ({t})", class);
        };
        Exception::create(class, args.positional(), vm)
    }

    fn __init__(this: Handle<Exception>, args: Args, vm: &mut Vm) -> Result<()> {
        this.initialise(&args, vm)
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.plain_text(vm)
    }

    fn __repr__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let name = this.class(vm).name(vm)?;
        message!(vm, if this.view(vm).arguments().len() == 1 { "{}({r})" } else { "{}{r}" }, name, this.payload(vm))
    }

    fn with_traceback<'h>(
        this: Handle<'h, Exception>,
        traceback: Handle,
        vm: &mut Vm,
    ) -> Result<Handle<'h, Exception>> {
        Exception::set___traceback__(this, Some(traceback), vm).map(|()| this)
    }

    #[getter]
    #[name("args")]
    fn get_args<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).args.get())
    }

    #[setter]
    fn set_args(this: Handle<Exception>, args: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let args = required(args, b"args", vm)?.to_tuple(vm)?;
        // A detail that stands for the argument must not follow the new one.
        if let Some(&(_, detail)) = FROM_ARGUMENT.iter().find(|(class, _)| this.is_instance_of(*class, vm)) {
            this.set_detail(detail, vm.root(this.view(vm).detail_or_argument(detail)), vm)?;
        }
        this.view(vm).args.set(args);
        Ok(())
    }

    #[getter]
    fn __traceback__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).traceback.get())
    }

    #[setter]
    fn set___traceback__(this: Handle<Exception>, traceback: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let traceback = required(traceback, b"__traceback__", vm)?;
        match traceback.cast::<Traceback>() {
            None if !traceback.is_none() => return raise!(vm, TypeError, "__traceback__ must be a traceback or None"),
            traceback => this.view(vm).traceback.set_or_clear(traceback),
        }
        Ok(())
    }

    fn add_note(this: Handle, note: Handle, vm: &mut Vm) -> Result<()> {
        if !note.is::<Str>() {
            return raise!(vm, TypeError, "note must be a str, not '{t}'", note);
        }
        match this.find_attribute(names::__notes__, vm)?.map(Handle::cast::<List>) {
            Some(Some(notes)) => notes.push(note, vm),
            Some(None) => raise!(vm, TypeError, "Cannot add note: __notes__ is not a list"),
            None => this.set_attribute(names::__notes__, vm.new_list(&[note])?.any(), vm),
        }
    }

    #[getter]
    #[name("__context__ __cause__")]
    fn link<'s>(this: Handle<Exception>, #[which] which: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(if which == CAUSE { &this.view(vm).cause } else { &this.view(vm).context }.get())
    }

    #[setter]
    #[name("__context__ __cause__")]
    fn set_link(
        this: Handle<Exception>,
        #[which] which: usize,
        #[own_name] name: &[u8],
        link: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let link = required(link, name, vm)?;
        let (this, exception) = (this.view(vm), link.cast::<Exception>());
        if exception.is_none() && !link.is_none() {
            let noun = if which == CAUSE { "cause" } else { "context" };
            return raise!(vm, TypeError, "exception {} must be None or derive from BaseException", noun);
        }
        if which == CAUSE {
            this.cause.set_or_clear(exception);
            this.suppresses_context.set(true);
        } else {
            this.context.set_or_clear(exception);
        }
        Ok(())
    }

    #[getter]
    fn __suppress_context__(this: Handle<Exception>, vm: &mut Vm) -> bool {
        this.view(vm).suppresses_context.get()
    }

    #[setter]
    fn set___suppress_context__(this: Handle<Exception>, flag: Handle, vm: &mut Vm) -> Result<()> {
        let Some(flag) = flag.get(vm).as_bool() else {
            return raise!(vm, TypeError, "attribute value type must be bool");
        };
        this.view(vm).suppresses_context.set(flag);
        Ok(())
    }
}

fn required<'h>(value: Option<Handle<'h>>, name: &[u8], vm: &mut Vm) -> Result<Handle<'h>> {
    value.map_or_else(|| raise!(vm, TypeError, "{} may not be deleted", name), Ok)
}

impl Handle<'_, Exception> {
    /// `BaseException.__init__`
    pub(super) fn initialise(self, args: &Args, vm: &mut Vm) -> Result<()> {
        if args.has_keywords() {
            return raise!(vm, TypeError, "{t}() takes no keyword arguments", self);
        }
        self.set_arguments(args.positional(), vm)
    }

    pub(super) fn set_arguments(self, given: Handles, vm: &mut Vm) -> Result<()> {
        // `__new__` has usually stored these very arguments.
        let (old, new) = (self.view(vm).arguments(), given.fields(vm));
        if old.len() != new.len() || old.iter().zip(new).any(|(old, new)| old.word() != new.word()) {
            let args = vm.tuple_of(given)?;
            self.view(vm).args.set(args);
        }
        Ok(())
    }

    /// `BaseException.__str__`
    pub(super) fn plain_text<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if self.view(vm).arguments().is_empty() { Ok(names::EMPTY) } else { self.payload(vm).str(vm) }
    }

    /// The only argument, or else the tuple of them.
    #[inline(never)]
    pub(super) fn payload<'s>(self, vm: &Vm<'s>) -> Handle<'s> {
        vm.root(match self.view(vm).arguments() {
            [only] => only.get(),
            _ => self.view(vm).args.get(),
        })
    }
}
