//! `for` loops, generators and `finally`.

use anthill_compiler::isa::{self, Op, REGISTER_SCALE};

use super::machine::Operand::{A, B};
use super::machine::{Done, Machine, Tried};
use crate::heap::WORD;
use crate::prelude::*;
use crate::types::generator::Generator;
use crate::types::sequence_iterator::Cursor;
use crate::vm::frame::Exit;
use crate::vm::instructions::{Advance, advance_loop};
use crate::vm::step::Flow;

/// Does the `ForNext` at `pc`, and for a pair the `Unpack` that its body starts with. Gives the instruction after that.
#[inline(never)]
#[hot]
fn take_from_cursor<'c>(cursor: &Cursor, pc: *const u8, registers: *mut usize) -> Option<&'c u8> {
    // SAFETY: a distance follows the word of a `ForNext`, and an `Unpack` has its registers and is never last.
    unsafe {
        let register = |operand: u8| registers.byte_add(usize::from(operand) * (WORD / REGISTER_SCALE));
        let body = pc.offset(*pc.cast::<i32>().add(1) as isize);
        if let Some(item) = cursor.take_one() {
            *register(*pc.add(A as usize)) = item.word();
            return Some(&*body);
        }
        let ([_, item, state, _], [op, first, unpacked, count]) = (*pc.cast::<[u8; 4]>(), *body.cast::<[u8; 4]>());
        // Above the loop's state there are only temporaries, so no variable wants the tuple.
        if op != Op::Unpack as u8 || count != 2 || unpacked != item || item < state {
            return None;
        }
        cursor.take_pair(&*register(first).cast())?;
        Some(&*body.add(isa::WORD))
    }
}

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
        self.note_place();
        if let Some(next) = take_from_cursor(cursor.view(vm), self.pc, self.registers) {
            return Ok(self.go_to(Some(next)));
        }
        self.switch_to(self.registers);
        vm.claim_frame(self.frame());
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
        if vm.absorbs(self.frame(), || self.register(B)) {
            return self.finish(Value::NONE);
        }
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
