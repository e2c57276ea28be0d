//! Calling any object.

use super::construct::{belongs_to, construction, plan_construction};
use super::frame::{Exit, Frame};
use crate::features::SPEED_OVER_SIZE;
use crate::object::cache::{Answer, Question, topic};
use crate::object::{Class, Native, NativeKind, Returned};
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::getter::Getter;
use crate::types::memo::{self, Redirection};
use crate::types::method::Method;
use crate::types::type_object::TYPE;

/// The result of a call, or `None` if it has only pushed a frame whose exit will deliver that.
pub(super) type Begun<'s> = Result<Option<Handle<'s>>>;

#[inline(always)]
fn callable_native(callee: Value) -> Option<&'static Native> {
    callee.as_native_function().filter(|native| native.kind() != NativeKind::Accessor)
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
                match self.cache.find(Question::OnClass, value.word(), topic::construction(self)) {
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
            if action == construction::NEW_THEN_INITIALISE {
                self.check_stack(" while calling a Python object")?;
                return self.begin_construction(all, exit);
            }
        } else if value.as_native_function().is_none()
            && !memo::redirects(value)
            && let Some(method) = self.special(value, names::__call__).filter(|method| method.takes_self())
        {
            return self.begin_call(self.root_inline(method), all, exit);
        }
        self.begin_call(callee, &all.skip(1), exit)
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
