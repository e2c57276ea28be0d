//! Attributes and methods.

use anthill_compiler::isa::Op;

use crate::features::SPEED_OVER_SIZE;
use crate::object::attribute::{is_inherited_from_object, set_class_attribute};
use crate::object::cache::Question;
use crate::prelude::*;
use crate::types::method::Method;
use crate::types::super_object::{SUPER, get_directly};
use crate::vm::frame::Exit;
use crate::vm::plan::{Access, access, class_for_method, hook, super_method};
use crate::vm::step::{Flow, NEXT, Step};

#[inline(always)]
fn wants_method(step: &Step) -> bool {
    matches!(step.op, Op::LoadMethod | Op::LoadSuperMethod)
}

fn finish_with_value(step: &Step, value: Value, vm: &Vm) -> Result<Flow> {
    if !wants_method(step) {
        return step.finish(value);
    }
    step.slot(step.a + NEXT, vm).set(value);
    step.slot(step.a, vm).clear();
    step.next()
}

fn finish_with_method(step: &Step, function: Handle, receiver: Handle, vm: &mut Vm) -> Result<Flow> {
    if !wants_method(step) {
        return step.finish(Method::create(function, receiver, vm)?);
    }
    step.slot(step.a + NEXT, vm).set(receiver);
    step.finish(function)
}

/// The function that `access` calls, if it calls one, and its arguments.
fn root_hook<'s>(
    access: &Access,
    object: Handle,
    value: Option<Handle>,
    vm: &Vm<'s>,
) -> Option<(Handle<'s>, Handles<'s>)> {
    let (Access::Accessor(target) | Access::Descriptor(target)) = *access else { return None };
    let is_descriptor = matches!(access, Access::Descriptor(_));
    let (function, arguments, count) =
        hook([target, object.get(vm)], is_descriptor, value.map(|value| value.get(vm)), vm)?;
    Some((vm.root(function), vm.root_few(arguments).take(count)))
}

pub fn load(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let object = step.handle(step.b);
    match access(Question::Load, object.get(vm), step.name_value(vm), vm) {
        Access::Place(place) if place.is_set() => return finish_with_value(step, place.get(), vm),
        Access::Value(value) => return finish_with_value(step, value, vm),
        Access::Method(function) => return finish_with_method(step, vm.root(function), object, vm),
        Access::ClassMethod(function) => {
            return finish_with_method(step, vm.root(function), vm.root(class_for_method(object.get(vm))), vm);
        }
        access
            if step.op == Op::LoadAttribute
                && let Some((getter, arguments)) = root_hook(&access, object, None, vm) =>
        {
            return step.call_method(getter, arguments, Exit::Assign, vm);
        }
        _ => {}
    }
    let value = object.get_attribute(step.name(vm), vm)?;
    finish_with_value(step, value.get(vm), vm)
}

pub fn store(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (object, value) = (step.handle(step.b), step.handle(step.a));
    match access(Question::Store, object.get(vm), step.name_value(vm), vm) {
        Access::Place(place) => place.set(value),
        Access::SetOwn if SPEED_OVER_SIZE => _ = object.set_own_attribute(step.name(vm), value, vm)?,
        Access::SetInClass if let Some(class) = object.cast().filter(|_| !object.get(vm).is_native_type()) => {
            set_class_attribute(class, step.name(vm), Some(value), vm)?;
        }
        access if let Some((setter, arguments)) = root_hook(&access, object, Some(value), vm) => {
            return step.call_method(setter, arguments, Exit::Discard, vm);
        }
        _ => object.set_attribute(step.name(vm), value, vm)?,
    }
    step.next()
}

pub fn delete(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (object, name) = (step.handle(step.b), step.name(vm));
    let is_own = SPEED_OVER_SIZE
        && is_inherited_from_object(object.get(vm).class(), names::__delattr__, vm)
        && vm.special(object.get(vm), name).is_none();
    if !(is_own && object.delete_own_attribute(name, vm)?) {
        object.assign_attribute(name, None, vm)?;
    }
    step.next()
}

pub fn load_from_super(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (maker, start, object, name) =
        (step.handle(step.a), step.handle(step.a + NEXT), step.handle(step.b), step.name(vm));
    let is_built_in = maker == SUPER.value();
    if is_built_in && let Some(function) = super_method(start.get(vm), object.get(vm), name.get(vm), vm) {
        return finish_with_method(step, vm.root(function), object, vm);
    }
    if is_built_in && let Some(value) = get_directly(start, object, name, vm)? {
        return finish_with_value(step, value.get(vm), vm);
    }
    let arguments = [start, object];
    let value = maker.call(if is_built_in { &arguments } else { &[] }, vm)?.get_attribute(name, vm)?;
    finish_with_value(step, value.get(vm), vm)
}
