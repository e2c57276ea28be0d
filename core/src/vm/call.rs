//! Calling any object.

use super::frame::{Exit, Frame};
use crate::features::SPEED_OVER_SIZE;
use crate::object::cache::{Answer, Question};
use crate::object::{Class, Native, NativeKind, Returned};
use crate::prelude::*;
use crate::types::exact;
use crate::types::function::Function;
use crate::types::getter::Getter;
use crate::types::memo::{self, Redirection};
use crate::types::method::Method;
use crate::types::native_function::BUILTIN_FUNCTION;
use crate::types::object::{OBJECT, Object};
use crate::types::type_object::TYPE;

/// The result of a call, or `None` if it has only pushed a frame whose exit will deliver that.
pub(super) type Begun<'s> = Result<Option<Handle<'s>>>;

/// What calling a class comes down to.
pub(super) mod construction {
    use crate::prelude::*;

    /// Anything else. The target is zero.
    pub const GENERAL: usize = 0;
    /// Allocate a plain object, and call the target, which is `__init__` in Python.
    pub const INITIALISE: usize = 1;
    /// Call the target, which is built in: a `__new__` that leaves nothing to initialise, or `type.__call__`.
    pub const NEW_ONLY: usize = 2;
    /// The same, if there are no keywords for `__init__` to refuse.
    pub const NEW_EXCEPTION: usize = 3;

    /// The cache has the plan under this. It is odd, so it is not any name, not even the empty one.
    #[inline(always)]
    pub fn key(vm: &Vm) -> usize {
        names::EMPTY.get(vm).word() + 1
    }
}

fn belongs_to(method: Option<Value>, owner: &'static NativeType) -> bool {
    method.is_some_and(|method| method.is_native_of(owner))
}

#[inline(always)]
fn callable_native(callee: Value) -> Option<&'static Native> {
    callee.as_native_function().filter(|native| native.kind() != NativeKind::Accessor)
}

#[cold]
#[inline(never)]
fn plan_construction(class: Value<Type>, vm: &Vm) -> Answer {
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
        _ => (construction::GENERAL, 0),
    };
    let answer = Answer { action, target };
    vm.cache.remember(Question::OnClass, class.word(), construction::key(vm), answer);
    answer
}

impl<'s> Vm<'s> {
    /// Starts a call. `exit` is `Assign`, `Discard` or `Leave`.
    #[inline(never)]
    #[hot]
    pub(super) fn begin_call(&mut self, callee: Handle, args: &Args, exit: Exit) -> Begun<'s> {
        let value = callee.get(self);
        if let Some(function) = callee.cast::<Function>() {
            self.enter(function, args, exit)?;
            return Ok(None);
        }
        if let Some(native) = value.as_native_function()
            && native.kind() != NativeKind::Accessor
        {
            let is_plain = SPEED_OVER_SIZE && !args.has_keywords();
            let result =
                if is_plain { native.invoke_with(args.positional(), self) } else { native.invoke(*args, self) }?;
            return Ok(Some(self.root(result.value(self))));
        }
        self.begin_indirect_call(callee, args, exit)
    }

    #[inline(never)]
    fn begin_indirect_call(&mut self, callee: Handle, args: &Args, exit: Exit) -> Begun<'s> {
        self.check_stack(" while calling a Python object")?;
        if cfg!(feature = "functools")
            && let Some(redirection) = memo::redirect(callee, args, self)?
        {
            return match redirection {
                Redirection::Answer(result) => Ok(Some(self.root(result.get(self)))),
                Redirection::Call(function, args) => self.begin_call(function, &args, exit),
            };
        }
        let value = callee.get(self);
        let (function, first) = match value.view_as::<Method>() {
            Some(method) => (self.root(method.function.get()), self.root(method.receiver.get())),
            None => match self.special(value, names::__call__).filter(|_| value.as_native_function().is_none()) {
                Some(method) if belongs_to(Some(method), &TYPE) && callee.is::<Type>() && callee != TYPE.value() => {
                    let with_class = args.prepend(callee, self)?;
                    // A built-in type always has a plan for this, which does not come back here.
                    if SPEED_OVER_SIZE && callee.get(self).is_native_type() && !args.has_keywords() {
                        return self.begin_call_in_place(&with_class, exit);
                    }
                    return self.begin_construction(&with_class, exit);
                }
                Some(method) if method.takes_self() => (self.root(method), self.root(value)),
                Some(method) => {
                    let bound = self.root(method).bind(Some(callee), callee.class(self).any(), self)?;
                    // Only a function is sure to end the chain, which could otherwise fill this scope.
                    return if bound.is::<Function>() {
                        self.begin_call(bound, args, exit)
                    } else {
                        bound.call_with(*args, self).map(Some)
                    };
                }
                None => return raise!(self, TypeError, "'{t}' object is not callable", callee),
            },
        };
        if SPEED_OVER_SIZE
            && let Some(native) =
                function.get(self).as_native_function().filter(|native| native.kind() == NativeKind::Method)
            && args.positional().len() <= 1
            && !args.has_keywords()
        {
            let values = self.root_few([first.get(self), args.positional().get(0).unwrap_or(first).get(self)]);
            let result = native.invoke(values.take(1 + args.positional().len()).into(), self)?;
            return Ok(Some(self.root(result.value(self))));
        }
        let args = args.prepend(first, self)?;
        if function.is::<Method>() {
            function.call_with(args, self).map(Some)
        } else {
            self.begin_call(function, &args, exit)
        }
    }

    /// Starts a call whose callee is the first of `all`, and whose slot may be overwritten with `self`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn begin_call_in_place(&mut self, all: &Args, exit: Exit) -> Begun<'s> {
        let (Some(callee), [slot, ..]) = (all.positional().get(0), all.positional().fields(self)) else {
            return Ok(None);
        };
        let value = callee.get(self);
        if let Some(function) = callee.cast::<Function>() {
            self.enter(function, &all.skip(1), exit)?;
            return Ok(None);
        }
        if let Some(method) = value.view_as::<Method>() {
            let function = self.root_inline(method.function.get());
            slot.copy_from(&method.receiver);
            return self.begin_call(function, all, exit);
        }
        if value.is::<Class>() || value.is_native_type() {
            // SAFETY: those are the two sorts of type.
            let class = unsafe { callee.cast_unchecked::<Type>() };
            let Answer { action, target } =
                match self.cache.find(Question::OnClass, value.word(), construction::key(self)) {
                    Some(known) => known,
                    None => plan_construction(class.get(self), self),
                };
            // SAFETY: these actions have a function as their target, and nothing has moved since it was found.
            unsafe {
                if action == construction::NEW_ONLY || action == construction::NEW_EXCEPTION && !all.has_keywords() {
                    let result = (*(target as *const Native)).invoke(*all, self)?;
                    return Ok(Some(self.root_inline(result.value(self))));
                }
                if action == construction::INITIALISE && exit == Exit::Assign {
                    let init = self.root_inline(Value::<Function>::from_word(target));
                    let instance = self.allocate_plain_instance(class)?;
                    all.positional().fields(self).get_unchecked(0).set(instance);
                    return self.begin_initialising(init, instance, all);
                }
            }
        } else if value.as_native_function().is_none()
            && !memo::redirects(value)
            && let Some(method) = self.special(value, names::__call__).filter(|method| method.takes_self())
        {
            return self.begin_call(self.root_inline(method), all, exit);
        }
        self.begin_call(callee, &all.skip(1), exit)
    }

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

    /// Pushes the frame of a method in Python that is bound, and is in the first of `count` slots, on the same terms.
    ///
    /// # Safety
    /// The rest of the slots must be its arguments, and nothing below `floor` may be needed.
    #[inline(never)]
    #[hot]
    #[allow(unsafe_code)]
    pub(super) unsafe fn try_enter_bound<'f>(
        &mut self,
        method: &Method,
        slots: *mut usize,
        count: usize,
        floor: usize,
    ) -> Option<Frame<'f>> {
        let function = method.function.get().view_exact::<Function>()?;
        // SAFETY: the caller's promise.
        unsafe {
            *slots = method.receiver.word();
            let frame = self.try_enter(function, slots, count, floor);
            *slots = method.value().word();
            frame
        }
    }

    #[inline(always)]
    fn begin_initialising(&mut self, init: Handle<Function>, instance: Handle, args: &Args) -> Begun<'s> {
        self.enter(init, args, Exit::Construct)?;
        self.running().header().held.set(instance);
        Ok(None)
    }

    /// `type.__call__`. The class is the first of `args`, in a slot that may be overwritten.
    fn begin_construction(&mut self, args: &Args, exit: Exit) -> Begun<'s> {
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

    /// The result of a call that was begun with `Exit::Leave`.
    #[inline(always)]
    pub(super) fn finish_call(&mut self, begun: Option<Handle<'s>>) -> Result<Handle<'s>> {
        match begun {
            Some(result) => Ok(result),
            None => self.run(false),
        }
    }
}

impl Handle<'_> {
    /// `self(*arguments)`
    #[inline(never)]
    pub fn call<'s>(self, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match *arguments {
            [only] => self.call_positional(only.into(), vm),
            [first, second] if SPEED_OVER_SIZE => {
                vm.escape(|vm| self.call_positional(vm.root_few([first.get(vm), second.get(vm)]), vm))
            }
            _ => vm.escape(|vm| self.call_with(vm.gather(arguments)?.into(), vm)),
        }
    }

    /// `call_with`, for a loop. On a PC it goes straight to a callee that can push no frame.
    #[inline(always)]
    pub fn call_positional<'s>(self, arguments: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE && let Some(native) = callable_native(self.get(vm)) {
            vm.check_stack(" while calling a Python object")?;
            let result = vm.scope(|vm| native.invoke(arguments.into(), vm))?;
            return Ok(vm.root_inline(result.value(vm)));
        }
        if SPEED_OVER_SIZE
            && let (Some(getter), Some(only), 1) = (self.cast::<Getter>(), arguments.get(0), arguments.len())
        {
            vm.check_stack(" while calling a Python object")?;
            return vm.escape(|vm| getter.apply_to(only, vm));
        }
        if SPEED_OVER_SIZE
            && self.get(vm).is_native_type()
            && let (Some(only), 1) = (arguments.get(0), arguments.len())
        {
            return self.convert(only, vm);
        }
        self.call_with(arguments.into(), vm)
    }

    /// `self(only)`, for a built-in type.
    #[inline(never)]
    fn convert<'s>(self, only: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.check_stack(" while calling a Python object")?;
        vm.escape(|vm| {
            let begun = vm.begin_call_in_place(&vm.root_few([self.get(vm), only.get(vm)]).into(), Exit::Leave)?;
            vm.finish_call(begun)
        })
    }

    /// `call_with`, for a `__new__` or an `__init__`.
    #[inline(always)]
    fn call_constructor<'s>(self, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE && !args.has_keywords() {
            self.call_positional(args.positional(), vm)
        } else {
            self.call_with(*args, vm)
        }
    }

    #[inline(never)]
    #[hot]
    pub fn call_with<'s>(self, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.check_stack(" while calling a Python object")?;
        let result = vm.scope(|vm| {
            let begun = vm.begin_call(self, &args, Exit::Leave)?;
            vm.finish_call(begun).map(Returned::of)
        })?;
        Ok(vm.root(result.value(vm)))
    }

    /// `callable(self)`
    pub fn is_callable(self, vm: &Vm) -> bool {
        let value = self.get(vm);
        match value.as_native_function() {
            Some(native) => native.kind() != NativeKind::Accessor,
            None => value.is::<Function>() || value.is::<Method>() || vm.special(value, names::__call__).is_some(),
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
