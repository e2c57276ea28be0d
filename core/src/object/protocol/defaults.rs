//! Whether a class leaves truth and equality to `object`, which most do. The cache keeps both answers for each shape.

use crate::object::attribute::is_inherited_from_object;
use crate::object::cache::{Answer, Question, topic};
use crate::prelude::*;

/// What follows for an object from the methods that its class does not define.
#[derive(Clone, Copy)]
pub enum Default {
    /// It has neither `__bool__` nor `__len__`.
    AlwaysTrue = 1,
    /// It has the `__eq__` and `__ne__` of `object`, and so has the built-in type that it derives from.
    EqualOnlyToItself = 2,
}

impl Default {
    #[outlined]
    #[hot]
    pub fn holds_for(self, value: Value, vm: &Vm) -> bool {
        let Some(shape) = value.header() else { return false };
        let defaults = match vm.cache.find(Question::Load, shape.address(), topic::defaults(vm)) {
            Some(known) => known.action,
            None => find_defaults(value, vm),
        };
        defaults & self as usize != 0
    }
}

#[cold]
#[inline(never)]
fn find_defaults(value: Value, vm: &Vm) -> usize {
    let lacks = |name| vm.special(value, name).is_none();
    let inherits = |class, name| is_inherited_from_object(class, name, vm);
    let (class, layout) = (value.class(), value.shape().layout().value());
    let mut action = 0;
    if lacks(names::__bool__) && lacks(names::__len__) {
        action |= Default::AlwaysTrue as usize;
    }
    if inherits(class, names::__eq__) && inherits(class, names::__ne__) && inherits(layout, names::__eq__) {
        action |= Default::EqualOnlyToItself as usize;
    }
    vm.cache.remember(Question::Load, value.shape().address(), topic::defaults(vm), Answer { action, target: 0 });
    action
}
