//! `weakref.ref`, and running the callbacks and finalizers that a collection has made due.

use crate::heap::Weak;
use crate::object::TypeFlags;
use crate::prelude::*;

pub static WEAK_REFERENCE: NativeType = NativeType::new::<Weak>(&WEAK_REFERENCE, "weakref.ReferenceType")
    .subclassable()
    .methods(&[&WEAK_REFERENCE_METHODS]);

/// How many of the newest references are searched for one to reuse. A target does not know its own.
const REUSED_AMONG: usize = 64;

impl Vm<'_> {
    /// Runs as many as are due now. Each may make another due, so more than that wait for the next poll.
    /// What they raise is printed. Only Ctrl-C gets out, and the rest then wait for the next collection.
    pub fn run_due_watchers(&mut self) -> Result<()> {
        // One that collects must not let the next in before it has finished.
        // With no stack they would only fail, so they wait for the next time.
        if self.is_native_stack_low() || core::mem::replace(&mut self.notes.is_running_watchers, true) {
            return Ok(());
        }
        let result = (0..self.due_watchers().count())
            .try_for_each(|_| self.scope(|vm| vm.take_due_watcher().map_or(Ok(()), |weak| run_watcher(weak, vm))));
        self.notes.is_running_watchers = false;
        result.map(|()| self.attend_to_due_watchers())
    }
}

fn run_watcher(weak: Handle<Weak>, vm: &mut Vm) -> Result<()> {
    let mut function = vm.load(&weak.view(vm).callback);
    weak.view(vm).callback.clear();
    let result = if weak.view(vm).is_finalizer() {
        let object = function;
        let Some(method) = object.find_special(names::__del__, vm) else { return Ok(()) };
        // A class's finalizer is reported by its function, and a generator's by the generator.
        function = if method.get(vm).as_native_function().is_some() { object } else { method };
        method.call_on(object, &[], vm)
    } else {
        function.call(&[weak.any()], vm)
    };
    match result {
        Err(raised) if vm.notes.events.was_interrupted && vm.pending_is(KeyboardInterrupt) => return Err(raised),
        Err(_) => vm.report_unraisable(function),
        Ok(_) => {}
    }
    Ok(())
}

fn target<'s>(this: Handle<Weak>, vm: &Vm<'s>) -> Option<Handle<'s>> {
    this.view(vm).target().map(|target| vm.root(target))
}

#[methods(WEAK_REFERENCE)]
impl Weak {
    fn __new__<'s>(class: Handle<Type>, object: Handle, rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Weak>> {
        if !object.get(vm).class().flags().has(TypeFlags::WEAKLY_REFERABLE) {
            return raise!(vm, TypeError, "cannot create weak reference to '{t}' object", object);
        }
        let callback = rest.positional().get(0).and_then(Handle::unless_none);
        let is_same = |weak: &&Weak| {
            weak.value().is_exactly(&WEAK_REFERENCE) && !weak.callback.is_set() && weak.refers_to(object)
        };
        if callback.is_none()
            && class == WEAK_REFERENCE.value()
            && let Some(same) = vm.watchers().take(REUSED_AMONG).find(is_same)
        {
            return Ok(vm.root(same.value()));
        }
        let weak = vm.instantiate::<Weak>(class, 0)?;
        weak.view(vm).callback.set_or_clear(callback);
        vm.watch(weak, object);
        Ok(weak)
    }

    fn __init__(_this: Handle, _object: Handle, _callback: Option<Handle>) {}

    fn __call__<'s>(this: Handle<Weak>, vm: &mut Vm<'s>) -> Option<Handle<'s>> {
        target(this, vm)
    }

    fn __hash__<'s>(this: Handle<Weak>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !this.view(vm).hash.is_set() {
            let Some(object) = target(this, vm) else { return raise!(vm, TypeError, "weak object has gone away") };
            let hash = object.hash(vm)?;
            let hash = vm.new_int(hash as i64)?;
            this.view(vm).hash.set(hash);
        }
        Ok(vm.load(&this.view(vm).hash))
    }

    #[name("__eq__ __ne__")]
    fn compare<'s>(this: Handle<Weak>, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(other) = other.cast::<Weak>() else { return Ok(Handle::NOT_IMPLEMENTED) };
        let op = if which == 0 { CompareOp::Equal } else { CompareOp::NotEqual };
        match (target(this, vm), target(other, vm)) {
            (Some(left), Some(right)) => left.compare(op, right, vm),
            _ => Ok(Handle::bool((this == other) == (op == CompareOp::Equal))),
        }
    }

    fn __repr__<'s>(this: Handle<Weak>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let Some(object) = target(this, vm) else { return message!(vm, "<weakref at {p}; dead>", this) };
        let name = object.bound_special(names::__name__, vm)?.filter(|name| name.is::<Str>());
        let template = packed!(if name.is_some() {
            "<weakref at {p}; to '{}' at {p} ({})>"
        } else {
            "<weakref at {p}; to '{}' at {p}>"
        });
        message!(vm, template, this, object.class(vm).dotted_name(vm)?, object, name.unwrap_or(Handle::NONE))
    }

    #[class_method]
    fn __class_getitem__<'s>(class: Handle<Type>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        super::generic_alias::GenericAlias::create(class.any(), key, vm)
    }

    #[getter]
    fn __callback__<'s>(this: Handle<Weak>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).callback)
    }
}
