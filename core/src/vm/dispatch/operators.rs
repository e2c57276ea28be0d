//! Arithmetic, comparison and truth, on values that need no method.

use anthill_compiler::isa::{self, Op};

use super::machine::Operand::{A, B, C};
use super::machine::{Done, Machine, Source, Tried};
use crate::heap::WORD;
use crate::heap::words::cold_path;
use crate::object::protocol::{quick_comparison, quick_truth};
use crate::prelude::*;
use crate::types::int::small_binary;
use crate::vm::instructions::{comparison_of, quick_arithmetic, quick_power};

#[inline(always)]
fn truth(value: Value, vm: &Vm) -> Option<bool> {
    if value.as_small().is_some() {
        Some(value != Value::wrapping_small(0))
    } else if value == Value::FALSE {
        Some(false)
    } else if value == Value::TRUE {
        Some(true)
    } else {
        quick_truth(value, vm)
    }
}

#[inline(always)]
fn holds<T: PartialOrd>(op: CompareOp, left: T, right: T) -> bool {
    match op {
        CompareOp::Less => left < right,
        CompareOp::LessEqual => left <= right,
        CompareOp::Equal => left == right,
        CompareOp::NotEqual => left != right,
        CompareOp::Greater => left > right,
        CompareOp::GreaterEqual => left >= right,
    }
}

/// Where the jump at `pc` leads.
#[inline(never)]
#[hot]
fn quick_jump<'c>(left: Value, right: Value, pc: *const u8, vm: &Vm) -> Option<&'c u8> {
    // SAFETY: the instruction is an opcode, operands and a distance, and others are at both places.
    unsafe {
        let (op, wanted) = comparison_of(*pc.cast());
        let jumps = quick_comparison(op, left, right, vm)? == wanted;
        let distance = if jumps { *pc.cast::<i32>().add(1) } else { 2 * isa::WORD as i32 };
        Some(&*pc.offset(distance as isize))
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub fn arithmetic(&mut self, op: BinaryOp, right: Source, vm: &mut Vm) -> Tried {
        if let Some(result) = small_binary(op, self.register(B), self.read(C, right)) {
            return self.finish(result);
        }
        if WORD == 4 {
            cold_path();
        }
        if matches!(op, BinaryOp::Multiply | BinaryOp::ShiftLeft | BinaryOp::FloorDivide | BinaryOp::Remainder) {
            self.forget_operands();
        }
        let result = quick_arithmetic(op, self.register(B), self.read(C, right), vm)?;
        // Unlike `finish`, this lets the arms share their end.
        // SAFETY: the frame has the register, and the word is a value's.
        unsafe { *self.address(A) = result.get() };
        self.fuse();
        Some(Done)
    }

    #[inline(always)]
    pub fn power(&mut self, exponent: Source, vm: &mut Vm) -> Tried {
        self.finish_with_word(quick_power(self.register(B), self.read(C, exponent), vm)?.get())
    }

    #[inline(always)]
    pub fn run_viper(&mut self, vm: &mut Vm) -> Tried {
        self.note_place();
        // SAFETY: the frame is at such an instruction.
        self.go_to(unsafe { crate::vm::viper::run(self.pc, self.registers, vm) })
    }

    /// `-b` or `~b`
    #[inline(always)]
    pub fn negate_or_invert(&mut self) -> Tried {
        let from = Value::wrapping_small(-isize::from(self.op() == Op::Invert));
        self.finish(small_binary(BinaryOp::Subtract, from, self.register(B))?)
    }

    #[inline(always)]
    pub fn not(&mut self, vm: &Vm) -> Tried {
        self.finish(Value::bool(!truth(self.register(B), vm)?))
    }

    #[inline(always)]
    pub fn jump_on_truth(&mut self, wanted: bool, vm: &Vm) -> Tried {
        self.jump_if(truth(self.register(A), vm)? == wanted)
    }

    #[inline(always)]
    pub fn compare(&mut self, vm: &Vm) -> Tried {
        let (left, right) = (self.register(B), self.register(C));
        // SAFETY: these opcodes are in the order of the operators.
        let op: CompareOp = unsafe { core::mem::transmute(self.op() as u8 - Op::Less as u8) };
        if left.word() & right.word() & 1 != 0 {
            return self.finish(Value::bool(op.holds((left.word() as isize).cmp(&(right.word() as isize)))));
        }
        self.finish(Value::bool(quick_comparison(op, left, right, vm)?))
    }

    /// `op` is the condition for the jump if the operands are in some order, as all but a NaN are.
    #[inline(always)]
    pub fn jump_on(&mut self, op: CompareOp, right: Source, vm: &Vm) -> Tried {
        let (left, right) = (self.register(A), self.read(B, right));
        if left.word() & right.word() & 1 != 0 {
            return self.jump_if(holds(op, left.word() as isize, right.word() as isize));
        }
        cold_path();
        if let (Some(left), Some(right)) = (left.as_immediate_float(), right.as_immediate_float()) {
            return self.jump_if(holds(op, left, right));
        }
        self.note_place();
        self.go_to(quick_jump(left, right, self.pc, vm))
    }
}
