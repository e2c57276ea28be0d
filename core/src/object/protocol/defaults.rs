//! What the class of a value says of its truth and its equality, without any method being called.
//!
//! Most classes leave both to `object`. The cache remembers that for each shape.

use crate::object::attribute::is_inherited_from_object;
use crate::object::cache::{Answer, Question, topic};
use crate::prelude::*;
use crate::types::float::BoxedFloat;

/// What follows for an object from the methods that its class does not define.
#[derive(Clone, Copy)]
enum Habit {
    /// It has neither `__bool__` nor `__len__`.
    AlwaysTrue = 1,
    /// It has the `__eq__` and `__ne__` of `object`, and so has the built-in type that it derives from.
    EqualOnlyToItself = 2,
}

impl Habit {
    #[outlined]
    #[hot]
    fn holds_for(self, value: Value, vm: &Vm) -> bool {
        let Some(shape) = value.header() else { return false };
        let habits = match vm.cache.find(Question::Load, shape.address(), topic::defaults(vm)) {
            Some(known) => known.action,
            None => find_habits(value, vm),
        };
        habits & self as usize != 0
    }
}

#[cold]
#[inline(never)]
fn find_habits(value: Value, vm: &Vm) -> usize {
    let lacks = |name| vm.special(value, name).is_none();
    let inherits = |class, name| is_inherited_from_object(class, name, vm);
    let (class, layout) = (value.class(), value.shape().layout().value());
    let mut action = 0;
    if lacks(names::__bool__) && lacks(names::__len__) {
        action |= Habit::AlwaysTrue as usize;
    }
    if inherits(class, names::__eq__) && inherits(class, names::__ne__) && inherits(layout, names::__eq__) {
        action |= Habit::EqualOnlyToItself as usize;
    }
    vm.cache.remember(Question::Load, value.shape().address(), topic::defaults(vm), Answer { action, target: 0 });
    action
}

#[inline(always)]
pub fn is_always_true(value: Value, vm: &Vm) -> bool {
    Habit::AlwaysTrue.holds_for(value, vm)
}

/// Values that can be equal only within their own family.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Number,
    Str,
    Bytes,
    Tuple,
    List,
    /// Each of these is equal only to itself.
    Loner,
}

#[outlined]
fn family_of(value: Value, vm: &Vm) -> Option<Family> {
    Some(match () {
        _ if value.is_none() => Family::Loner,
        _ if !value.is_object() || value.is_exactly(BoxedFloat::native()) => Family::Number,
        _ if value.is_exactly(Str::native()) => Family::Str,
        _ if value.is_exactly(Tuple::native()) => Family::Tuple,
        _ if value.is_exactly(List::native()) => Family::List,
        _ if value.is_exactly(Bytes::native()) => Family::Bytes,
        _ if Habit::EqualOnlyToItself.holds_for(value, vm) => Family::Loner,
        _ => return None,
    })
}

/// Whether `==` and `!=` come down to `is` for these.
#[inline(always)]
pub fn compare_by_identity(left: Value, right: Value, vm: &Vm) -> bool {
    family_of(left, vm)
        .is_some_and(|ours| family_of(right, vm).is_some_and(|theirs| ours != theirs || ours == Family::Loner))
}
