//! Attributes for which the cache has a plan.

use anthill_compiler::isa::Op;

use super::machine::Operand::{A, B, C};
use super::machine::{Machine, Tried};
use crate::heap::words::{cold_path, opaque};
use crate::object::Native;
use crate::object::cache::{Answer, Question};
use crate::prelude::*;
use crate::types::super_object::SUPER;
use crate::vm::frame::Exit;
use crate::vm::plan::{Access, action, class_for_method, follow, super_method};

/// # Safety
/// The address must come from a plan that is still in the cache.
#[inline(always)]
unsafe fn field_at<'v>(address: usize) -> &'v Field {
    // SAFETY: the caller's promise.
    unsafe { &*(address as *const Field) }
}

impl<'v> Machine<'v> {
    #[inline(always)]
    fn name(&self) -> Value<'v, Str> {
        self.constant(self.number(C))
    }

    #[inline(always)]
    fn plan(&self, question: Question, object: Value, vm: &Vm) -> Option<Answer> {
        vm.cache.find(question, object.header()?.address(), self.name().word())
    }

    /// Carries out one of the rarer plans.
    #[inline(always)]
    fn follow<'a>(&mut self, plan: Answer, vm: &'a Vm) -> Access<'a>
    where
        'v: 'a,
    {
        self.forget_operands();
        follow(plan, self.register(B), self.name(), vm)
    }

    /// Calls a getter or a setter that is written in Python.
    #[inline(always)]
    fn enter_hook(&mut self, plan: Answer, value: Option<Value>, vm: &mut Vm) -> Tried {
        self.note_place();
        // SAFETY: the plan is for this object, and nothing below the frame is needed.
        let pushed = unsafe { vm.try_enter_hook(plan, self.register(B), value) };
        self.enter(pushed, if value.is_some() { Exit::Discard } else { Exit::Assign }, vm)
    }

    #[inline(always)]
    pub fn load_attribute(&mut self, vm: &mut Vm) -> Tried {
        let object = self.register(B);
        let plan = self.plan(Question::Load, object, vm)?;
        // SAFETY: each action says what its target is.
        unsafe {
            if plan.action == action::SLOT {
                return self.finish_with_word(field_at(object.word() + plan.target).word());
            }
            cold_path();
            if opaque(plan.action) == action::CLASS_SLOT {
                return self.finish_with_word(field_at(plan.target).word());
            } else if opaque(plan.action) == action::MEMBER {
                return self.finish(field_at(object.word() + plan.target).find()?);
            }
        }
        if action::calls_hook(opaque(plan.action)) {
            return self.enter_hook(plan, None, vm);
        }
        match self.follow(plan, vm) {
            Access::Place(place) => self.finish(place.find()?),
            Access::Value(value) => self.finish(value),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn store_attribute(&mut self, vm: &mut Vm) -> Tried {
        let object = self.register(B);
        let plan = self.plan(Question::Store, object, vm)?;
        // SAFETY: each action says what its target is. A new shape has the same layout.
        unsafe {
            if plan.action == action::SLOT {
                field_at(object.word() + plan.target).copy_from(self.slot(A));
                return self.next();
            } else if plan.action as u8 == action::ADD_SLOT as u8 {
                *(object.word() as *mut usize) = plan.target;
                field_at(object.word() + (plan.action >> action::BITS)).copy_from(self.slot(A));
                return self.next();
            }
        }
        if action::calls_hook(opaque(plan.action)) {
            return self.enter_hook(plan, Some(self.register(A)), vm);
        }
        let Access::Place(place) = self.follow(plan, vm) else { return None };
        place.set(self.register(A));
        self.next()
    }

    #[inline(always)]
    pub fn load_method(&mut self, vm: &mut Vm) -> Result<Tried> {
        let object = self.register(B);
        let Some(plan) = self.plan(Question::Load, object, vm) else { return Ok(None) };
        if plan.action != action::METHOD {
            if opaque(plan.action) != action::LONE_METHOD {
                return Ok(self.load_other_callable(plan, vm));
            }
            if self.following()[0] == Op::CallMethod as u8 {
                let this = self.handle(B);
                self.fuse();
                self.step_out(vm);
                // SAFETY: the action says what its target is.
                let result = unsafe { (*(plan.target as *const Native)).invoke_alone(this, vm) }?;
                return Ok(self.finish_native_call(result, vm));
            }
        }
        self.slots::<2>(A)[1].set(object);
        Ok(self.finish_with_word(plan.target))
    }

    #[inline(always)]
    fn load_other_callable(&mut self, plan: Answer, vm: &Vm) -> Tried {
        let pair = match self.follow(plan, vm) {
            Access::Place(place) => [0, place.word()],
            Access::Value(value) => [0, value.word()],
            Access::Method(function) => [function.word(), self.slot(B).word()],
            Access::ClassMethod(function) => [function.word(), class_for_method(self.register(B)).word()],
            _ => [0, 0],
        };
        if pair[1] == 0 {
            return None;
        }
        // SAFETY: the instruction has both registers.
        unsafe { *self.address(A).cast() = pair };
        self.next()
    }

    #[inline(always)]
    pub fn load_super_method(&mut self, vm: &Vm) -> Tried {
        if self.register(A) != SUPER.value() {
            return None;
        }
        let [_, class] = self.slots(A);
        let function = super_method(class.find()?, self.register(B), self.name(), vm)?;
        class.copy_from(self.slot(B));
        self.finish(function)
    }
}
