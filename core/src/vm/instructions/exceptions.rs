//! `raise`, `try` and `with`.

use anthill_compiler::isa::{self, Op};

use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;
use crate::vm::plan::applies_to;
use crate::vm::step::{Flow, NEXT, Step};

fn is_exception_class(value: Value) -> bool {
    value
        .cast::<Type>()
        .is_some_and(|class| core::ptr::eq(class.instance_shape().as_shape().layout(), ExceptionObject::native()))
}

impl Handle<'_> {
    /// What `raise self` raises: an exception, or a new instance of a class. `None` for anything else.
    pub fn to_exception<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, ExceptionObject>>> {
        if !is_exception_class(self.get(vm)) {
            return Ok(self.get(vm).cast().map(|exception| vm.root(exception)));
        }
        let made = self.call(&[], vm)?;
        match made.cast() {
            Some(exception) => Ok(Some(exception)),
            None => raise!(
                vm,
                TypeError,
                "calling {r} should have returned an instance of BaseException, not {r}",
                self,
                made.class(vm)
            ),
        }
    }

    /// Whether `except self` catches `exception`.
    #[inline(never)]
    #[hot]
    pub fn catches(self, exception: Handle, vm: &mut Vm) -> Result<bool> {
        let classes = self.get(vm).view_as::<Tuple>().map_or(Handles::from(self).fields(vm), Tuple::items);
        if !classes.iter().all(|class| is_exception_class(class.get())) {
            return raise!(vm, TypeError, "catching classes that do not inherit from BaseException is not allowed");
        }
        let raised = exception.get(vm).class_inline();
        Ok(classes.iter().filter_map(|class| class.get().cast()).any(|class| raised.is_subtype_of(class)))
    }
}

pub fn raise(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let Some(exception) = step.handle(step.a).to_exception(vm)? else {
        return raise!(vm, TypeError, "exceptions must derive from BaseException");
    };
    if step.op == Op::RaiseFrom {
        let cause = step.handle(step.b).to_exception(vm)?;
        if cause.is_none() && !step.handle(step.b).is_none() {
            return raise!(vm, TypeError, "exception causes must derive from BaseException");
        }
        exception.view(vm).cause.set_or_clear(cause);
        exception.view(vm).suppresses_context.set(true);
    }
    Err(vm.raise_object(exception))
}

pub fn reraise(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let exception =
        if step.op == Op::RaiseHandled { vm.handled_exception() } else { step.handle(step.a).get(vm).cast() };
    let Some(exception) = exception else { return raise!(vm, RuntimeError, "No active exception to reraise") };
    let raised = vm.reraise(vm.root(exception));
    vm.pending_is_noted = true;
    Err(raised)
}

pub fn jump_unless_caught(step: &Step, vm: &mut Vm) -> Result<Flow> {
    step.jump_if(!step.handle(step.b).catches(step.handle(step.a), vm)?)
}

pub fn call_finally(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let next = vm.running().offset() as usize + step.length() + isa::WORD;
    step.slot(step.a, vm).set(Value::wrapping_small(next as isize));
    step.jump_if(true)
}

pub fn end_finally(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let Some(offset) = step.handle(step.a).as_small() else { return reraise(step, vm) };
    vm.running().set_offset(offset as u32);
    Ok(Flow::CONTINUE)
}

pub fn prepare_enter(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let manager = vm.root(step.handle(step.a).get(vm));
    let is_async = step.b == 1;
    let (enter, exit) =
        if is_async { (names::__aenter__, names::__aexit__) } else { (names::__enter__, names::__exit__) };
    for (name, register) in [(enter, step.a + 2 * NEXT), (exit, step.a)] {
        match vm.special(manager.get(vm), name) {
            Some(method) if applies_to(method, manager.get(vm)) => {
                step.slot(register, vm).set(method);
                step.slot(register + NEXT, vm).set(manager);
            }
            Some(method) => {
                let bound = vm.root(method).bind(Some(manager), manager.class(vm).any(), vm)?;
                step.slot(register, vm).clear();
                step.slot(register + NEXT, vm).set(bound);
            }
            None => return not_a_manager(manager, is_async, (name == exit).then_some(exit), vm),
        }
    }
    step.next()
}

#[cold]
fn not_a_manager(object: Handle, is_async: bool, missed: Option<Handle<Str>>, vm: &mut Vm) -> Result<Flow> {
    let sort = if is_async { "asynchronous " } else { "" };
    match missed {
        Some(exit) => raise!(
            vm,
            TypeError,
            "'{t}' object does not support the {}context manager protocol (missed {} method)",
            object,
            sort,
            exit
        ),
        None => raise!(vm, TypeError, "'{t}' object does not support the {}context manager protocol", object, sort),
    }
}

pub fn prepare_exit(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let error = (step.op == Op::PrepareExitWithError)
        .then(|| step.handle(step.c).get(vm).view_as::<ExceptionObject>())
        .flatten();
    let arguments = error
        .map_or([Value::NONE; 3], |error| [error.value().class().any(), error.value().any(), error.traceback.get()]);
    let registers = step.run(step.a, 5).fields(vm);
    registers[0].copy_from(step.slot(step.b, vm));
    registers[1].copy_from(step.slot(step.b + NEXT, vm));
    registers[2..].iter().zip(arguments).for_each(|(register, argument)| register.set(argument));
    step.next()
}
