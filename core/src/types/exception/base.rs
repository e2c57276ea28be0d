//! The methods and attributes that every exception has.

use super::{BASE_EXCEPTION, Detail, Exception};
use crate::prelude::*;
use crate::types::traceback::Traceback;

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
        this.initialise(args, vm)
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.plain_text(vm)
    }

    fn __repr__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match this.view(vm).arguments() {
            [only] => message!(vm, "{t}({r})", this, vm.root(only.get())),
            _ => message!(vm, "{t}{r}", this, vm.root(this.view(vm).args.get())),
        }
    }

    fn __reduce__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        this.reduce(vm.root(this.view(vm).args.get()), &[], vm)
    }

    fn __setstate__(this: Handle, state: Handle, vm: &mut Vm) -> Result<()> {
        let restore = &mut |name: Handle, value: Handle, vm: &mut Vm| match name.cast() {
            Some(name) => this.set_attribute(name, value, vm),
            None => raise!(vm, TypeError, "attribute name must be string, not '{t}'", name),
        };
        match state.cast::<Dict>() {
            Some(state) => state.for_each_entry(restore, vm),
            None if state.is_none() => Ok(()),
            None => raise!(vm, TypeError, "state is not a dictionary"),
        }
    }

    fn with_traceback<'h>(
        this: Handle<'h, Exception>,
        traceback: Handle,
        vm: &mut Vm,
    ) -> Result<Handle<'h, Exception>> {
        Exception::set___traceback__(this, Some(traceback), vm).map(|()| this)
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
    #[name("args")]
    fn get_args<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).args.get())
    }

    #[setter]
    fn set_args(this: Handle<Exception>, args: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let args = required(args, "args", vm)?.to_tuple(vm)?;
        if this.is_instance_of(StopIteration, vm) {
            this.set_detail(Detail::VALUE, vm.root(this.view(vm).stop_value()), vm)?;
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
        let traceback = required(traceback, "__traceback__", vm)?;
        if !traceback.is_none() && !traceback.is::<Traceback>() {
            return raise!(vm, TypeError, "__traceback__ must be a traceback or None");
        }
        this.view(vm).traceback.set_or_clear(traceback.cast::<Traceback>());
        Ok(())
    }

    #[getter]
    fn __context__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).context.get())
    }

    #[setter]
    fn set___context__(this: Handle<Exception>, context: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let context = link(required(context, "__context__", vm)?, "context", vm)?;
        this.view(vm).context.set_or_clear(context);
        Ok(())
    }

    #[getter]
    fn __cause__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).cause.get())
    }

    #[setter]
    fn set___cause__(this: Handle<Exception>, cause: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let cause = link(required(cause, "__cause__", vm)?, "cause", vm)?;
        this.view(vm).cause.set_or_clear(cause);
        this.view(vm).suppresses_context.set(true);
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

    #[getter]
    fn __dict__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Dict>>> {
        this.attribute_dict(vm)
    }

    #[setter]
    fn set___dict__(this: Handle, dict: Handle, vm: &mut Vm) -> Result<()> {
        if !dict.is::<Dict>() {
            return raise!(vm, TypeError, "__dict__ must be set to a dictionary, not a '{t}'", dict);
        }
        this.replace_attribute_dict(dict.cast(), vm);
        Ok(())
    }
}

fn required<'h>(value: Option<Handle<'h>>, name: &str, vm: &mut Vm) -> Result<Handle<'h>> {
    value.map_or_else(|| raise!(vm, TypeError, "{} may not be deleted", name), Ok)
}

fn link<'h>(value: Handle<'h>, name: &str, vm: &mut Vm) -> Result<Option<Handle<'h, Exception>>> {
    if !value.is_none() && !value.is::<Exception>() {
        return raise!(vm, TypeError, "exception {} must be None or derive from BaseException", name);
    }
    Ok(value.cast())
}

impl Handle<'_, Exception> {
    /// `BaseException.__init__`
    pub(super) fn initialise(self, args: Args, vm: &mut Vm) -> Result<()> {
        if args.has_keywords() {
            return raise!(vm, TypeError, "{t}() takes no keyword arguments", self);
        }
        self.set_arguments(args.positional(), vm)
    }

    pub(super) fn set_arguments(self, given: Handles, vm: &mut Vm) -> Result<()> {
        // `__new__` has usually stored these very arguments.
        let (old, new) = (self.view(vm).arguments(), given.fields(vm));
        if old.len() != new.len() || old.iter().zip(new).any(|(old, new)| old.get() != new.get()) {
            let args = vm.tuple_of(given)?;
            self.view(vm).args.set(args);
        }
        Ok(())
    }

    /// `BaseException.__str__`
    pub(super) fn plain_text<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match self.view(vm).arguments() {
            [] => Ok(names::EMPTY),
            [only] => vm.root(only.get()).str(vm),
            _ => vm.root(self.view(vm).args.get()).str(vm),
        }
    }

    /// The result of a `__reduce__`. The state is the instance's dict, with those of the `named` details that are set.
    pub(super) fn reduce<'s>(
        self,
        args: Handle,
        named: &[(&str, Detail)],
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        let state = vm.new_dict()?;
        if let Some(own) = vm.root_field(&self.view(vm).dict) {
            own.for_each_entry(&mut |name, value, vm| state.insert(name, value, vm), vm)?;
        }
        for &(name, detail) in named {
            if let Some(value) = self.find_detail(detail, vm) {
                state.insert(vm.intern_text(name.as_bytes())?.any(), value, vm)?;
            }
        }
        let parts = [self.class(vm).any(), args, state.any()];
        vm.new_tuple(&parts[..3 - usize::from(state.view(vm).is_empty())])
    }
}
