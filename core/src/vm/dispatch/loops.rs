//! `for` loops, generators and `finally`.

use anthill_compiler::isa;

use super::machine::Operand::{A, B};
use super::machine::{Done, Machine, Tried};
use crate::prelude::*;
use crate::types::generator::Generator;
use crate::vm::frame::Exit;
use crate::vm::instructions::{Advance, advance_loop};
use crate::vm::step::Flow;

impl Machine<'_> {
    #[inline(always)]
    pub fn prepare_loop(&mut self) -> Tried {
        self.register(B).exact_sequence_items()?;
        // SAFETY: the instruction has three registers.
        unsafe { *self.address(A).cast() = [self.register(B), Value::wrapping_small(0), Value::NONE] };
        self.jump()
    }

    #[inline(always)]
    pub fn next_item(&mut self, vm: &mut Vm) -> Result<Tried> {
        if vm.needs_attention() {
            return Ok(None);
        }
        let advance = advance_loop(self.slots(B), || self.slot(A));
        if advance == Advance::Item {
            return Ok(self.jump());
        } else if advance == Advance::End {
            return Ok(self.jump_if(false));
        } else if let Some(generator) = self.register(B).view_exact::<Generator>() {
            return Ok(self.resume(generator, Value::NONE, Exit::NextItem, vm));
        }
        let Some(cursor) = self.handle(B).as_built_in_cursor(vm) else { return Ok(None) };
        self.step_out(vm);
        let item = cursor.next_item(vm)?;
        self.switch_to(self.registers);
        let Some(item) = item else { return Ok(self.jump_if(false)) };
        self.slot(A).set(item);
        Ok(self.jump())
    }

    #[inline(always)]
    pub fn resume(&mut self, generator: &Generator, sent: Value, exit: Exit, vm: &mut Vm) -> Tried {
        self.note_place();
        // SAFETY: nothing below the running frame is needed.
        let pushed = unsafe { vm.try_resume(generator, sent, self.frame().floor()) };
        self.enter(pushed, exit, vm)
    }

    #[inline(always)]
    pub fn yield_from(&mut self, vm: &mut Vm) -> Tried {
        let generator = self.register(B).view_as::<Generator>()?;
        // SAFETY: the register after the delegate holds what is sent.
        let sent = unsafe { Value::from_word(self.slots::<2>(B)[1].word()) };
        self.resume(generator, sent, Exit::Delegate, vm)
    }

    /// `None` if the value has gone back to Rust.
    #[inline(always)]
    pub fn yield_value(&mut self, vm: &mut Vm) -> Option<Done> {
        self.note_place();
        let flow = vm.suspend(self.register(B), isa::WORD, self.number(A));
        if flow == Flow::LEAVE {
            return None;
        }
        self.switch_to(vm.frame);
        if flow == Flow::JUMP { self.jump() } else { self.finish_with_word(flow.word()) }
    }

    #[inline(always)]
    pub fn call_finally(&mut self) -> Tried {
        let after = self.pc as usize - self.frame().code().first_instruction() as usize + 2 * isa::WORD;
        self.slot(A).set(Value::wrapping_small(after as isize));
        self.jump()
    }

    #[inline(always)]
    pub fn end_finally(&mut self) -> Tried {
        let offset = self.register(A).as_small()?;
        self.pc = self.frame().code().first_instruction();
        self.advance(offset)
    }
}
