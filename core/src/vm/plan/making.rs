//! Turning what `attribute::resolve` decided into a plan.

use super::action;
use crate::features::SPEED_OVER_SIZE;
use crate::heap::{Storage, Tail, WORD};
use crate::object::Native;
use crate::object::attribute::{Rule, Viewpoint, default_viewpoint, is_inherited_from_object, resolve};
use crate::object::cache::{Answer, Question};
use crate::object::class::Found;
use crate::object::descriptor::Role;
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::module::Module;
use crate::types::native_function::{ACCESSOR, CLASS_METHOD_DESCRIPTOR};
use crate::types::property::{
    CLASS_METHOD, FieldGetter, MEMBER, Member, PROPERTY, Property, STATIC_METHOD, WrappedFunction,
};

const GENERAL: Answer = Answer { action: action::GENERAL, target: 0 };

fn answer(action: usize, target: Value) -> Answer {
    Answer { action, target: target.word() }
}

/// The offset of a slot that is in the same place in all objects of this one's shape.
fn fixed_offset(object: Value, slot: &Field) -> Option<usize> {
    (object.shape().tail == Tail::None).then(|| slot.address() - object.word())
}

/// What to add to an action that looks in the object's dict.
fn dict_offset(object: Value) -> Option<usize> {
    Some(fixed_offset(object, object.slot(object.shape().attributes_at.into())?)? << action::BITS)
}

fn plan_for_descriptor(object: Value, descriptor: Value, stores: bool, vm: &Vm) -> Option<Answer> {
    if descriptor.is_exactly(&PROPERTY) {
        let property = descriptor.view_as::<Property>()?;
        let function = if stores { &property.setter } else { &property.getter }.get();
        return function.is::<Function>().then(|| answer(action::ACCESSOR, function));
    }
    if descriptor.is_exactly(&MEMBER) {
        let member = descriptor
            .view_as::<Member>()
            .filter(|member| member.owner.find().is_some_and(|owner| object.class_inline().is_subtype_of(owner)))?;
        let target = fixed_offset(object, object.slot(member.word.get())?)?;
        return Some(Answer { action: if stores { action::SLOT } else { action::MEMBER }, target });
    }
    if cfg!(feature = "collections")
        && !stores
        && let Some(field) = descriptor.view_exact::<FieldGetter>()
    {
        return Some(Answer { action: action::ITEM, target: field.position.get() });
    }
    if descriptor.is_exactly(&ACCESSOR) {
        return descriptor.view_as::<Native>().filter(|_| !stores).map(|_| answer(action::ACCESSOR, descriptor));
    }
    let method = vm.special(descriptor, if stores { names::__set__ } else { names::__get__ })?;
    method.is::<Function>().then(|| answer(action::DESCRIPTOR, descriptor))
}

/// The plan for what a class has, where that is the same through an instance and through the class.
fn plan_for_class_value(Found { value, slot }: Found, vm: &Vm) -> Option<Answer> {
    if Role::of(value, vm) == Role::PLAIN {
        return Some(slot.map_or(answer(action::VALUE, value), |slot| Answer {
            action: action::CLASS_SLOT,
            target: slot.address(),
        }));
    }
    if value.is_exactly(&CLASS_METHOD_DESCRIPTOR) {
        return Some(answer(action::CLASS_METHOD, value));
    }
    let function = value.view_as::<WrappedFunction>()?.function.find()?;
    if value.is_exactly(&STATIC_METHOD) {
        return Some(answer(action::VALUE, function));
    }
    (value.is_exactly(&CLASS_METHOD) && function.is::<Function>()).then(|| answer(action::CLASS_METHOD, function))
}

fn plan_for_own(object: Value, name: Handle<Str>, slot: &Field, vm: &Vm) -> Option<Answer> {
    match object.existing_dict() {
        Some(dict) => Some(Answer {
            action: action::GENERAL + action::IN_DICT + dict_offset(object)?,
            target: dict.position_of(dict.entry_named(name.get(vm), vm)?),
        }),
        None => Some(Answer { action: action::SLOT, target: fixed_offset(object, slot)? }),
    }
}

/// Whether a function of a built-in type can be given `object` without being bound to it first.
pub fn applies_to(function: Value, object: Value) -> bool {
    let is_for = |owner: &'static NativeType| object.class().is_subtype_of(owner.value());
    function.is_exactly(Function::native())
        || function.takes_self() && function.as_native_function().and_then(Native::owner_type).is_none_or(is_for)
}

fn plan_load(object: Value, name: Handle<Str>, vm: &Vm) -> Option<Answer> {
    if default_viewpoint(object, names::__getattribute__, vm)? == Viewpoint::Class {
        return Some(Answer { action: action::ASK_CLASS, target: 0 });
    }
    // These can turn an `AttributeError` from a descriptor into a value, or have members to fetch.
    let has_fallback = vm.special(object, names::__getattr__).is_some() || object.is::<Module>();
    let Some((rule, found)) = resolve(object, name, Viewpoint::Instance, vm).filter(|_| !object.is::<Type>()) else {
        // Without a dict, an object that gains the attribute has another shape.
        return (SPEED_OVER_SIZE && has_fallback && object.shape().storage != Storage::Dict).then_some(GENERAL);
    };
    let mut plan = match rule {
        Rule::Own => return plan_for_own(object, name, found.slot?, vm),
        _ if object.is::<Module>() => return None,
        Rule::DataDescriptor if name == names::__class__ && is_inherited_from_object(object.class(), name, vm) => {
            answer(action::VALUE, object.class().any())
        }
        Rule::NonDataDescriptor if applies_to(found.value, object) => {
            let is_lone = found.value.as_native_function().is_some_and(Native::can_go_alone);
            answer(if is_lone { action::LONE_METHOD } else { action::METHOD }, found.value)
        }
        _ => plan_for_class_value(found, vm)
            .or_else(|| plan_for_descriptor(object, found.value, false, vm).filter(|_| !has_fallback))?,
    };
    if rule != Rule::DataDescriptor && object.shape().storage == Storage::Dict {
        plan.action += action::IN_DICT + dict_offset(object)?;
    }
    Some(plan)
}

fn plan_load_from_class(class: Value, name: Handle<Str>, vm: &Vm) -> Option<Answer> {
    match resolve(class, name, Viewpoint::Class, vm)? {
        (Rule::Own, found) if found.value.takes_self() => Some(answer(action::VALUE, found.value)),
        (Rule::Own, found) => plan_for_class_value(found, vm),
        (Rule::DataDescriptor, found) if vm.special(class, names::__getattr__).is_none() => {
            plan_for_descriptor(class, found.value, false, vm)
        }
        _ => None,
    }
}

fn plan_store(object: Value, name: Handle<Str>, vm: &Vm) -> Option<Answer> {
    let viewpoint = default_viewpoint(object, names::__setattr__, vm);
    let descriptor = vm.special(object, name).filter(|&found| Role::of(found, vm).sets);
    if object.is::<Type>() {
        let is_plain = viewpoint == Some(Viewpoint::Class) && descriptor.is_none();
        return Some(if is_plain { Answer { action: action::SET_IN_CLASS, target: 0 } } else { GENERAL });
    }
    viewpoint?;
    if let Some(descriptor) = descriptor {
        return plan_for_descriptor(object, descriptor, true, vm);
    }
    if SPEED_OVER_SIZE && object.shape().storage == Storage::Dict {
        // A name that the dict lacks is about to go at its end.
        let place =
            |dict: &Dict| dict.entry_named(name.get(vm), vm).map_or(dict.entries().len(), |own| dict.position_of(own));
        let action = action::SET_OWN + dict_offset(object).map_or(0, |offset| offset + action::IN_DICT);
        return Some(Answer { action, target: object.existing_dict().map_or(0, place) });
    }
    if let Some(slot) = object.own_attribute(name.get(vm), vm) {
        return plan_for_own(object, name, slot, vm);
    }
    let next = object.class_shape()?.child_with(name.get(vm))?;
    Some(answer(action::ADD_SLOT | (next.last_word() * WORD) << action::BITS, next.value().any()))
}

#[cold]
#[inline(never)]
pub(super) fn make_plan(question: Question, owner: usize, object: Value, name: Handle<Str>, vm: &Vm) -> Answer {
    let plan = match question {
        _ if vm.cache.is_off.get() => None,
        Question::Load => plan_load(object, name, vm),
        Question::Store => plan_store(object, name, vm),
        _ => plan_load_from_class(object, name, vm),
    };
    // Having no plan is not remembered: the attribute or the next shape may be about to exist.
    plan.inspect(|&plan| vm.cache.remember(question, owner, name.get(vm).word(), plan)).unwrap_or(GENERAL)
}

#[cold]
#[inline(never)]
pub(super) fn plan_super_method<'v>(
    start: Value,
    object: Value<'v>,
    name: Value<Str>,
    [owner, key]: [usize; 2],
    vm: &'v Vm,
) -> Option<Value<'v>> {
    let function = crate::types::super_object::find_after(start.cast()?, object.class(), name, vm)?.value;
    (applies_to(function, object) && !object.is::<Type>() && name != names::__class__).then(|| {
        vm.cache.remember(Question::Load, owner, key, answer(start.word(), function));
        function
    })
}
