//! Plans: what `attribute::resolve` decided, in a form that the cache can remember, and how each is followed.
//!
//! A plan is valid for every object of one shape until the cache is cleared. Whatever has no plan,
//! and whatever a plan cannot finish, goes the general way and gets the same result.

#![allow(unsafe_code)]

mod making;

pub use making::applies_to;
use making::{make_plan, plan_super_method};

use super::frame::Frame;
use crate::features::SPEED_OVER_SIZE;
use crate::object::cache::{Answer, Question, topic};
use crate::prelude::*;

/// The low byte of an `Answer`'s action. Each says what the target is.
pub(super) mod action {
    pub const BITS: u32 = 8;
    /// The offset of a slot in the object, which is set if the plan is for a load.
    pub const SLOT: usize = 0;
    /// The address of a plain value in a class's namespace.
    pub const CLASS_SLOT: usize = 1;
    /// A function that takes the object as its first argument.
    pub const METHOD: usize = 2;
    /// The object's next shape. The offset of the new slot is above the low byte.
    pub const ADD_SLOT: usize = 3;
    /// The value itself.
    pub const VALUE: usize = 4;
    /// A function that takes the object's class, or the class itself, as its first argument.
    pub const CLASS_METHOD: usize = 5;
    /// A property's getter or setter, or a built-in accessor.
    pub const ACCESSOR: usize = 6;
    /// A descriptor whose `__get__` or `__set__` is in Python.
    pub const DESCRIPTOR: usize = 7;
    /// Nothing: the object is a class, so ask about that.
    pub const ASK_CLASS: usize = 8;
    /// Go the general way. With `IN_DICT`, the target is the position at which the name was last seen.
    pub const GENERAL: usize = 9;
    /// The position of an item of the object, which is a named tuple.
    pub const ITEM: usize = 10;
    /// The same as `SLOT` for one of `__slots__`, which may be unset.
    pub const MEMBER: usize = 11;
    /// The same as `METHOD` for a built-in one that needs no other argument.
    pub const LONE_METHOD: usize = 12;
    /// Nothing: no descriptor is in the way, so set the attribute in the object's dict.
    pub const SET_OWN: usize = 13;
    /// Nothing: the object is a class, and its metaclass leaves the attribute to its namespace.
    pub const SET_IN_CLASS: usize = 14;
    /// Added to an action that holds only if the object's dict lacks the name. The dict's offset is above the low byte.
    pub const IN_DICT: usize = 16;

    #[inline(always)]
    pub fn calls_hook(action: usize) -> bool {
        action == ACCESSOR || action == DESCRIPTOR
    }
}

/// What is left to do for a load or a store.
pub(super) enum Access<'v> {
    /// Read or write this.
    Place(&'v Field),
    Value(Value<'v>),
    /// The attribute is this function, bound to the object.
    Method(Value<'v>),
    /// The same, bound to the object if it is a class and otherwise to its class.
    ClassMethod(Value<'v>),
    /// Call the `hook` for this getter or setter, or this descriptor.
    Accessor(Value<'v>),
    Descriptor(Value<'v>),
    SetOwn,
    SetInClass,
    General,
}

/// The dict of an object, for an action that has its offset.
#[inline(always)]
fn dict_of(object: Value<'_>, action: usize) -> Option<&Dict> {
    // SAFETY: the offset came from an object of the same shape, and the slot is unset or holds a dict.
    unsafe { (*((object.word() + (action >> action::BITS)) as *const *const Dict)).as_ref() }
}

/// What is left to do to load or store `object.name`.
#[inline(never)]
pub(super) fn access<'v>(question: Question, object: Value<'v>, name: Value<Str>, vm: &'v Vm) -> Access<'v> {
    let find = |question, owner| {
        vm.cache
            .find(question, owner, name.word())
            .unwrap_or_else(|| make_plan(question, owner, object, vm.root(name), vm))
    };
    let plan = find(question, object.shape_inline().address());
    follow(
        if plan.action == action::ASK_CLASS { find(Question::OnClass, object.word()) } else { plan },
        object,
        name,
        vm,
    )
}

impl Vm<'_> {
    /// What the plan for loading an interned `name` gives without running anything, and whether that is a function
    /// that has yet to be bound to `object`. It may leave a handle in the scope.
    #[inline(always)]
    pub(crate) fn planned_attribute<'v>(&'v self, object: Value<'v>, name: Value<Str>) -> Option<(Value<'v>, bool)> {
        match access(Question::Load, object, name, self) {
            Access::Place(place) => Some((place.find()?, false)),
            Access::Value(value) => Some((value, false)),
            Access::Method(function) => Some((function, true)),
            _ => None,
        }
    }

    /// `object.name`, if code has loaded it before and that took only a read. It makes no plan, since the name may
    /// well be missing.
    #[outlined]
    pub(crate) fn remembered_attribute<'v>(&'v self, object: Value<'v>, name: Value<Str>) -> Option<Value<'v>> {
        match follow(self.cache.find(Question::Load, object.header()?.address(), name.word())?, object, name, self) {
            Access::Place(place) => place.find(),
            _ => None,
        }
    }
}

/// What is left to do once `plan` has been followed. It makes no handle.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
#[hot]
pub(super) fn follow<'v>(mut plan: Answer, object: Value<'v>, name: Value<Str>, vm: &'v Vm) -> Access<'v> {
    if plan.action == action::ASK_CLASS {
        let Some(of_class) = vm.cache.find(Question::OnClass, object.word(), name.word()) else {
            return Access::General;
        };
        plan = of_class;
    }
    let Answer { action: kind, target } = plan;
    // A name that is expected just beyond the dict's end is likely to be new, and setting it searches anyway.
    if kind & action::IN_DICT != 0
        && let Some(dict) = dict_of(object, kind)
        && !(SPEED_OVER_SIZE && kind & (action::IN_DICT - 1) == action::SET_OWN && target == dict.entries().len())
        && let Some(own) = dict.find_name_at(target, name, vm)
    {
        return Access::Place(own);
    }
    // SAFETY: the action says what the target is, and the cache is cleared before it could go stale.
    unsafe {
        match kind & (action::IN_DICT - 1) {
            action::SLOT | action::MEMBER => Access::Place(&*((object.word() + target) as *const Field)),
            action::CLASS_SLOT => Access::Place(&*(target as *const Field)),
            action::ADD_SLOT => {
                *(object.word() as *mut usize) = target;
                Access::Place(&*((object.word() + (kind >> action::BITS)) as *const Field))
            }
            action::ITEM => object
                .view_as::<Tuple>()
                .and_then(|tuple| tuple.items().get(target))
                .map_or(Access::General, Access::Place),
            action::METHOD | action::LONE_METHOD => Access::Method(Value::from_word(target)),
            action::VALUE => Access::Value(Value::from_word(target)),
            action::CLASS_METHOD => Access::ClassMethod(Value::from_word(target)),
            action::ACCESSOR => Access::Accessor(Value::from_word(target)),
            action::DESCRIPTOR => Access::Descriptor(Value::from_word(target)),
            action::SET_OWN if SPEED_OVER_SIZE => Access::SetOwn,
            action::SET_IN_CLASS => Access::SetInClass,
            _ => Access::General,
        }
    }
}

/// The function that an `Accessor` or a `Descriptor` comes down to, and its arguments: a load has no `value`.
#[inline(always)]
pub(super) fn hook<'v>(
    [target, object]: [Value<'v>; 2],
    is_descriptor: bool,
    value: Option<Value<'v>>,
    vm: &'v Vm,
) -> Option<(Value<'v>, [Value<'v>; 3], usize)> {
    if !is_descriptor {
        return Some((target, [object, value.unwrap_or(object), object], 1 + usize::from(value.is_some())));
    }
    let (name, last) = match value {
        Some(value) => (names::__set__, value),
        None => (names::__get__, object.class_inline().any()),
    };
    Some((vm.lookup(target.header()?.class(), name.get(vm))?.value, [target, object, last], 3))
}

impl Vm<'_> {
    /// Pushes the frame of the Python function that `plan` calls, if that neither allocates nor raises.
    ///
    /// # Safety
    /// The plan must call a hook, and nothing below the running frame may be needed.
    #[inline(never)]
    #[hot]
    pub(super) unsafe fn try_enter_hook<'f>(
        &mut self,
        plan: Answer,
        object: Value,
        value: Option<Value>,
    ) -> Option<Frame<'f>> {
        // SAFETY: the caller's promise. Nothing moves.
        unsafe {
            let target = Value::from_word(plan.target);
            let (function, arguments, count) = hook([target, object], plan.action == action::DESCRIPTOR, value, self)?;
            let (function, arguments) = (
                core::ptr::from_ref(function.view_exact()?),
                [arguments[0].word(), arguments[1].word(), arguments[2].word()],
            );
            self.try_enter(function, arguments.as_ptr(), count, self.running().floor())
        }
    }
}

/// The function that `super(start, object).name` binds to `object`, if that is all that it does.
#[inline(always)]
pub(super) fn super_method<'v>(start: Value, object: Value<'v>, name: Value<Str>, vm: &'v Vm) -> Option<Value<'v>> {
    let (owner, key) = (object.class_inline().as_class()?.value().word(), topic::after_class(start, name));
    match vm.cache.find(Question::Load, owner, key) {
        // SAFETY: the target is a function, and the cache is cleared before it could go stale.
        Some(Answer { action, target }) if action == start.word() => Some(unsafe { Value::from_word(target) }),
        _ => plan_super_method(start, object, name, [owner, key], vm),
    }
}

/// What a class method that was found through `object` is bound to.
#[inline(never)]
pub(super) fn class_for_method(object: Value<'_>) -> Value<'_> {
    if object.is::<Type>() { object } else { object.class().any() }
}
