//! Suspending and resuming generators and coroutines.
//!
//! A generator's registers are copied onto the stack while it runs and back when it yields, so that
//! handles into a frame never move. When Python resumes one, with `for`, `yield from` or `send`, its frame
//! is pushed like any other and its exit says where the next value goes.

#![allow(unsafe_code)]

use anthill_compiler::image::CodeFlags;

use super::frame::{Exit, Frame};
use super::instructions::conclude_operator;
use super::step::{Flow, NEXT, Step};
use crate::features::WHOLE_LANGUAGE;
use crate::heap::words::copy_triples;
use crate::object::Returned;
use crate::prelude::*;
use crate::types::code::Code;
use crate::types::exception::Exception as ExceptionObject;
use crate::types::generator::{ASYNC_GENERATOR, COROUTINE, GENERATOR, Generator, state, stop_with};

/// It is negative as an `i16`, which no register is.
const NO_RECEIVER: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub enum Resumption<'h> {
    Send(Handle<'h>),
    /// Raises this where the generator is suspended. What it delegates to is not told.
    Throw(Handle<'h, ExceptionObject>),
    /// Ends its `yield from` or `await` with this result.
    EndDelegation(Handle<'h>),
}

impl Generator {
    #[inline(always)]
    fn save(&self, length: usize, receiver: u16, vm: &Vm) {
        let stopped_at = vm.running().offset();
        self.stopped_at.set(stopped_at);
        self.resumes_at.set(stopped_at + length as u32);
        self.receiver.set(receiver);
        // SAFETY: the running frame is this generator's, so the two are equally long.
        unsafe {
            let items = self.items().as_ptr_range();
            copy_triples(items.start as *mut usize, vm.running().address(), items.end as *mut usize);
        }
    }

    #[inline(always)]
    fn can_take(&self, sent: Value) -> bool {
        self.state.get() == state::SUSPENDED || self.state.get() == state::CREATED && sent.is_none()
    }

    /// Marks it as finished, and lets go of its variables.
    pub fn finish(&self) {
        self.state.set(state::FINISHED);
        self.items().iter().for_each(Field::clear);
    }

    /// What messages call it.
    pub fn noun(&self) -> &'static str {
        match self.value().shape().class().as_native() {
            Some(class) if WHOLE_LANGUAGE && core::ptr::eq(class, &ASYNC_GENERATOR) => "async generator",
            class => class.map_or("", |class| class.name()),
        }
    }
}

impl Handle<'_, Generator> {
    /// Runs it until it yields or returns, and gives that value. `is_finished` tells which it was.
    #[inline(never)]
    #[hot]
    pub fn resume<'s>(self, how: Resumption, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.check_stack("")?;
        let result = vm.scope(|vm| {
            let sent = if let Resumption::Send(sent) = how { sent } else { Handle::NONE };
            match (vm.enter_generator(self, sent, Exit::LeaveGenerator)?, how) {
                (false, Resumption::Throw(exception)) => return Err(vm.reraise(exception)),
                (false, _) => return Ok(Returned::of(Handle::NONE)),
                (true, Resumption::Send(_)) => {}
                (true, _) => redirect(self, how, vm),
            }
            vm.run(matches!(how, Resumption::Throw(_))).map(Returned::of)
        })?;
        Ok(vm.root(result.value(vm)))
    }
}

#[cold]
fn redirect(generator: Handle<Generator>, how: Resumption, vm: &mut Vm) {
    vm.running().set_offset(generator.view(vm).stopped_at.get());
    match how {
        Resumption::Throw(exception) => {
            // Nothing was sent, and the receiver may be a variable, as in `x = yield`.
            let receiver = usize::from(generator.view(vm).receiver.get());
            if let Some(saved) = generator.view(vm).items().get(receiver) {
                vm.running().registers()[receiver].swap(saved);
            }
            // Its context is what the generator is handling, whatever the thrower is.
            vm.running().handled_exception().inspect(|&handled| exception.view(vm).chain_to(handled));
            vm.reraise(exception);
        }
        Resumption::EndDelegation(result) | Resumption::Send(result) => {
            let step = Step::whole(vm.running());
            let _ = step.finish(result).map(|flow| step.settle(flow));
        }
    }
}

#[cold]
fn refuse(generator: Handle<Generator>, vm: &mut Vm) -> Result<bool> {
    let noun = generator.view(vm).noun();
    match generator.view(vm).state.get() {
        state::RUNNING => raise!(vm, ValueError, "{} already executing", noun),
        state::CREATED => raise!(vm, TypeError, "can't send non-None value to a just-started {}", noun),
        _ if generator.is_exactly(&COROUTINE) => {
            raise!(vm, RuntimeError, "cannot reuse already awaited coroutine")
        }
        _ => Ok(false),
    }
}

impl Vm<'_> {
    /// Pushes the generator's frame below `floor`, with `sent` as the value of its `yield`, if nothing is in the way.
    ///
    /// # Safety
    /// Nothing below `floor` may be needed.
    #[inline(never)]
    #[hot]
    pub(super) unsafe fn try_resume<'f>(
        &mut self,
        generator: *const Generator,
        sent: Value,
        floor: usize,
    ) -> Option<Frame<'f>> {
        // SAFETY: a generator has its code and function, and as many items as the code has registers.
        unsafe {
            let generator = &*generator;
            if !generator.can_take(sent) {
                return None;
            }
            let code = &*(generator.code.word() as *const Code);
            let registers = self.place_for_frame(floor, code)?;
            generator.state.set(state::RUNNING);
            if code.flags().contains(CodeFlags::HAS_HANDLERS) {
                self.note_possible_handler(registers);
            }
            // The frame is filled before its header, when fewer addresses have to be kept.
            copy_triples(registers, generator.items().as_ptr().cast(), floor as *mut usize);
            let receiver = generator.receiver.get() as i16;
            if receiver >= 0 {
                (*registers.add(receiver as usize).cast::<Field>()).set(sent);
            }
            let words = [generator.function.word(), generator.value().word()];
            let frame = self.push_frame(registers, words, &generator.code, generator.resumes_at.get() as usize);
            Some(frame)
        }
    }

    /// The same, whatever is in the way. False if it has finished.
    #[inline(always)]
    pub(super) fn enter_generator(&mut self, generator: Handle<Generator>, sent: Handle, exit: Exit) -> Result<bool> {
        // SAFETY: all that is needed is above the stack pointer, and nothing moves during the call.
        let pushed = unsafe {
            let sent = Value::from_word(sent.get(self).word());
            self.try_resume(generator.view(self), sent, self.arena.stack_pointer.get())
        };
        let Some(frame) = pushed else { return self.prepare_and_enter_generator(generator, sent, exit) };
        frame.header().exit.set(exit);
        self.claim_frame(frame);
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn prepare_and_enter_generator(&mut self, generator: Handle<Generator>, sent: Handle, exit: Exit) -> Result<bool> {
        if !generator.view(self).can_take(sent.get(self)) {
            return refuse(generator, self);
        }
        self.clear_way_for_frame(generator.view(self).items().len())?;
        self.unattended(|vm| vm.enter_generator(generator, sent, exit))
    }

    /// Suspends the running generator, and any that delegate to it, with `value` as what they yield.
    /// `length` is that of the instruction, or zero to run it again. It neither allocates nor raises.
    #[inline(never)]
    #[hot]
    pub(super) fn suspend(&mut self, value: Value, mut length: usize, mut receiver: usize) -> Flow {
        loop {
            // SAFETY: only a generator's frame yields, and it holds its generator.
            let generator = unsafe { &*(self.running().header().held.word() as *const Generator) };
            generator.state.set(state::SUSPENDED);
            generator.save(length, (receiver / NEXT) as u16, self);
            match self.pop_frame() {
                Exit::NextItem => {
                    let step = Step::current(self);
                    step.slot(step.a, self).set(value);
                    return Flow::JUMP;
                }
                Exit::Send => return Flow::assign(value),
                Exit::Delegate => (length, receiver) = (0, Step::current(self).b + NEXT),
                _ => {
                    self[Root::Result].set(value);
                    return Flow::LEAVE;
                }
            }
        }
    }

    /// The same for a value in a handle.
    #[inline(always)]
    pub(super) fn suspend_with(&mut self, value: Handle, length: usize, receiver: usize) -> Result<Flow> {
        // SAFETY: nothing moves during the call.
        Ok(self.suspend(unsafe { Value::from_word(value.get(self).word()) }, length, receiver))
    }

    /// Ends the running frame, and gives `value` to whoever called or resumed it.
    #[inline(never)]
    #[hot]
    pub(super) fn leave_frame(&mut self, value: Handle) -> Result<Flow> {
        let held = self.root(self.running().header().held.get());
        let exit = self.pop_frame();
        if matches!(exit, Exit::LeaveGenerator | Exit::NextItem | Exit::Delegate | Exit::Send) {
            held.get(self).view_as().inspect(|generator: &&Generator| generator.finish());
        }
        if matches!(exit, Exit::Leave | Exit::LeaveGenerator) {
            self[Root::Result].set(value);
            return Ok(Flow::LEAVE);
        }
        let step = Step::current(self);
        match exit {
            Exit::Discard => step.next(),
            Exit::NextItem => step.jump_if(false),
            Exit::Send => Err(stop_with(value, self)),
            Exit::Iterate => {
                step.slot(step.a, self).set(value);
                step.jump_if(true)
            }
            Exit::Operator | Exit::Condition => conclude_operator(&step, value, self),
            Exit::Construct => self.check_init_result(value).and_then(|()| step.finish(held)),
            _ => step.finish(value),
        }
    }
}

/// The instruction `MakeGenerator`.
pub(super) fn make_generator(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let made = vm.allocate_with_tail::<Generator>(vm.running().registers().len())?;
    let (frame, generator) = (vm.running(), made.view(vm));
    if !frame.code().flags().contains(CodeFlags::GENERATOR) {
        let class = if frame.code().flags().contains(CodeFlags::COROUTINE) { &COROUTINE } else { &ASYNC_GENERATOR };
        made.get(vm).reshape(class.value().any(), vm);
    }
    debug_assert!(core::ptr::eq(Generator::native(), &GENERATOR));
    generator.function.set(frame.function().value());
    generator.code.set(frame.code().value());
    generator.save(step.length(), NO_RECEIVER, vm);
    if frame.code().flags().contains(CodeFlags::HAS_HANDLERS) {
        vm.finalize_later(made.any())?;
    }
    vm.leave_frame(made.any())
}
