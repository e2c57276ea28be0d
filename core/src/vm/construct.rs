//! Calling a class.

use super::call::Begun;
use super::frame::{Exit, Frame};
use crate::features::SPEED_OVER_SIZE;
use crate::object::cache::{Answer, Question, topic};
use crate::prelude::*;
use crate::types::exact;
use crate::types::function::Function;
use crate::types::native_function::BUILTIN_FUNCTION;
use crate::types::object::{OBJECT, Object};
use crate::types::type_object::TYPE;

/// What calling a class comes down to.
pub(super) mod construction {
    /// Call the `__call__` of its metaclass. The target is zero.
    pub const GENERAL: usize = 0;
    /// Allocate a plain object, and call the target, which is `__init__` in Python.
    pub const INITIALISE: usize = 1;
    /// Call the target, which is built in: a `__new__` that leaves nothing to initialise, or `type.__call__`.
    pub const NEW_ONLY: usize = 2;
    /// The same, if there are no keywords for `__init__` to refuse.
    pub const NEW_EXCEPTION: usize = 3;
    /// What `type.__call__` does for any other class. The target is zero.
    pub const NEW_THEN_INITIALISE: usize = 4;
}

pub(super) fn belongs_to(method: Option<Value>, owner: &'static NativeType) -> bool {
    method.is_some_and(|method| method.is_native_of(owner))
}

#[cold]
#[inline(never)]
pub(super) fn plan_construction(class: Value<Type>, vm: &Vm) -> Answer {
    let [new, init] =
        [names::__new__, names::__init__].map(|name| vm.class_attribute(class, name).map(|found| found.value));
    let is_plain = belongs_to(new, &OBJECT)
        && core::ptr::eq(class.instance_shape().as_shape().layout(), &OBJECT)
        && !class.flags().has(TypeFlags::ABSTRACT)
        && vm.class_attribute(class, names::__del__).is_none();
    let call = vm.special(class.any(), names::__call__);
    let (action, target) = match (new, init) {
        _ if !belongs_to(call, &TYPE) => (construction::GENERAL, 0),
        (_, Some(init)) if is_plain && init.is::<Function>() => (construction::INITIALISE, init.word()),
        (Some(new), _)
            if (is_plain || class.as_native().is_some_and(|own| belongs_to(Some(new), own)))
                && belongs_to(init, &OBJECT) =>
        {
            (construction::NEW_ONLY, new.word())
        }
        (Some(new), _)
            if [&native::BaseException, &native::OSError]
                .iter()
                .any(|owner| belongs_to(Some(new), owner) && belongs_to(init, owner)) =>
        {
            (construction::NEW_EXCEPTION, new.word())
        }
        _ if class.as_native().is_some()
            && let Some(call) = call =>
        {
            (construction::NEW_ONLY, call.word())
        }
        _ => (construction::NEW_THEN_INITIALISE, 0),
    };
    let answer = Answer { action, target };
    vm.cache.remember(Question::OnClass, class.word(), topic::construction(vm), answer);
    answer
}

impl<'s> Vm<'s> {
    /// Makes a plain instance of the class in the first of `count` slots, and pushes the frame of `init` for it, if that
    /// neither collects nor raises.
    ///
    /// # Safety
    /// The plan for calling the class must be to initialise with `init`, and nothing below `floor` may be needed.
    #[inline(never)]
    #[hot]
    #[allow(unsafe_code)]
    pub(super) unsafe fn try_construct<'f>(
        &mut self,
        init: *const Function,
        slots: *mut usize,
        count: usize,
        floor: usize,
    ) -> Option<Frame<'f>> {
        // SAFETY: the caller's promise.
        unsafe {
            let class = *slots;
            let instance = self.try_new_plain_instance(Value::from_word(class))?.word();
            *slots = instance;
            let Some(frame) = self.try_enter(init, slots, count, floor) else {
                *slots = class;
                return None;
            };
            frame.header().exit.set(Exit::Construct);
            frame.header().held.set_word(instance);
            Some(frame)
        }
    }

    #[inline(always)]
    pub(super) fn begin_initialising(&mut self, init: Handle<Function>, instance: Handle, args: &Args) -> Begun<'s> {
        self.enter(init, args, Exit::Construct)?;
        self.running().header().held.set(instance);
        Ok(None)
    }

    /// `type.__call__`. The class is the first of `args`, in a slot that may be overwritten.
    pub(super) fn begin_construction(&mut self, args: &Args, exit: Exit) -> Begun<'s> {
        let Some(class) = args.positional().get(0).and_then(Handle::cast::<Type>) else { return Ok(None) };
        let class = self.root(class.get(self));
        let new = self.class_attribute(class.get(self), names::__new__).map(|found| found.value);
        let is_plain = core::ptr::eq(class.get(self).instance_shape().as_shape().layout(), Object::native());
        let Some(new) = new.filter(|&new| is_plain || !belongs_to(Some(new), &OBJECT)) else {
            return raise!(self, TypeError, "cannot create '{n}' instances", class);
        };
        let new = self.root(new);
        let is_native = SPEED_OVER_SIZE && new.is_exactly(&BUILTIN_FUNCTION);
        let instance = if is_native { new } else { new.bind(None, class.any(), self)? }.call_constructor(args, self)?;
        let init = self.special(instance.get(self), names::__init__);
        let Some(init) = init.filter(|_| !belongs_to(init, &OBJECT) && instance.is_instance_of(class, self)) else {
            return Ok(Some(instance));
        };
        let init = self.root(init);
        args.positional().fields(self)[0].set(instance);
        let result = match init.cast::<Function>() {
            Some(init) if exit == Exit::Assign => return self.begin_initialising(init, instance, args),
            _ if init.get(self).takes_self() => init.call_constructor(args, self)?,
            _ => init.bind(Some(instance), instance.class(self).any(), self)?.call_with(args.skip(1), self)?,
        };
        self.check_init_result(result).map(|()| Some(instance))
    }

    #[inline(always)]
    pub(super) fn check_init_result(&mut self, result: Handle) -> Result<()> {
        if result.is_none() {
            Ok(())
        } else {
            raise!(self, TypeError, "__init__() should return None, not '{t}'", result)
        }
    }
}

impl Handle<'_, Type> {
    /// What `type.__call__` does, whatever the metaclass is.
    pub fn construct<'s>(self, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let count = args.positional().len();
        match args.positional().get(0).filter(|_| count == 1 && !args.has_keywords()) {
            Some(object) if self == TYPE.value() => return Ok(object.class(vm).any()),
            _ if let Some(made) = exact::construct(self, &args, vm)? => return Ok(made),
            _ if self != TYPE.value() || count == 3 => {}
            _ if count == 1 => return raise!(vm, TypeError, "type() takes no keyword arguments"),
            _ => return raise!(vm, TypeError, "type() takes 1 or 3 arguments"),
        }
        vm.escape(|vm| {
            let with_class = args.prepend(self.any(), vm)?;
            let begun = vm.begin_construction(&with_class, Exit::Leave)?;
            vm.finish_call(begun)
        })
    }
}

impl Handle<'_> {
    /// `call_with`, for a `__new__` or an `__init__`.
    #[inline(always)]
    fn call_constructor<'s>(self, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE && !args.has_keywords() {
            self.call_positional(args.positional(), vm)
        } else {
            self.call_with(*args, vm)
        }
    }
}
