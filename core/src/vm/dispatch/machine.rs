//! What the loop keeps in the processor's registers, and how an instruction reads its operands and ends.

use core::marker::PhantomData;

use anthill_compiler::isa::{self, Op, REGISTER_SCALE};

use crate::heap::WORD;
use crate::heap::words::opaque;
use crate::prelude::*;
use crate::vm::frame::{Exit, Frame};
use crate::vm::step::{Flow, Step};

/// The instruction has been finished.
pub(super) struct Done;

/// `None` if an instruction has been left, untouched, to its general handler.
pub(super) type Tried = Option<Done>;

/// Which byte of the instruction an operand is.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    A = 1,
    B,
    C,
}

/// What an operand stands for.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Register,
    Constant,
    /// The count of a shift.
    Count,
}

/// A running frame. Every method is inlined, so this is never in memory.
///
/// Each method is for certain instructions, and trusts the compiler as `Step` does: operands are in range, and
/// the registers that an instruction reads are bound. No value is held across a call that can collect.
pub(super) struct Machine<'v> {
    pub pc: *const u8,
    pub registers: *mut usize,
    pub constants: *const usize,
    values: PhantomData<Value<'v>>,
}

impl<'v> Machine<'v> {
    /// # Safety
    /// There must be a running frame, with nothing on the stack below it that is still needed.
    #[inline(always)]
    pub unsafe fn start(vm: &Vm) -> Self {
        let frame = vm.running();
        Machine { pc: frame.header().pc.get(), registers: vm.frame, constants: frame.constants(), values: PhantomData }
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame<'v> {
        // SAFETY: they are the running frame's.
        unsafe { Frame::at(self.registers) }
    }

    #[inline(always)]
    pub fn op(&self) -> Op {
        // SAFETY: an instruction starts with its opcode.
        unsafe { *self.pc.cast() }
    }

    /// The whole of the next instruction's first word.
    #[inline(always)]
    pub fn following(&self) -> &'v [u8; isa::WORD] {
        // SAFETY: only an instruction that control can pass asks, and that is never the last.
        unsafe { &*self.pc.add(isa::WORD).cast() }
    }

    #[inline(always)]
    pub fn number(&self, operand: Operand) -> usize {
        // SAFETY: the byte is in the instruction.
        usize::from(unsafe { *self.pc.add(operand as usize) })
    }

    /// The operand that takes both `b` and `c`.
    #[inline(always)]
    pub fn long(&self) -> u16 {
        // SAFETY: instructions are aligned.
        unsafe { *self.pc.cast::<u16>().add(1) }
    }

    #[inline(always)]
    pub fn address(&self, register: Operand) -> *mut usize {
        // SAFETY: the frame has the register.
        unsafe { self.registers.byte_add(self.number(register) * (WORD / REGISTER_SCALE)) }
    }

    #[inline(always)]
    pub fn slot(&self, register: Operand) -> &'v Field {
        &self.slots::<1>(register)[0]
    }

    /// The registers from this one on.
    #[inline(always)]
    pub fn slots<const N: usize>(&self, first: Operand) -> &'v [Field; N] {
        // SAFETY: the instruction uses that many.
        unsafe { &*self.address(first).cast() }
    }

    #[inline(always)]
    pub fn register(&self, register: Operand) -> Value<'v> {
        // SAFETY: it is bound.
        unsafe { Value::from_word(self.slot(register).word()) }
    }

    /// A register whose kind the compiler knows.
    #[inline(always)]
    pub fn view<T: Layout>(&self, register: Operand) -> &'v T {
        // SAFETY: the compiler's promise.
        unsafe { &*(self.slot(register).word() as *const T) }
    }

    #[inline(always)]
    pub fn handle(&self, register: Operand) -> Handle<'v> {
        // SAFETY: it is bound, and the frame outlives the instruction.
        unsafe { Handle::from_slot(self.address(register)) }
    }

    /// The `c` registers from `b` on.
    #[inline(always)]
    pub fn run(&self) -> Handles<'v> {
        // SAFETY: as for `handle`.
        unsafe {
            Handles::from_slots(core::slice::from_raw_parts(self.address(Operand::B).cast(), self.number(Operand::C)))
        }
    }

    #[inline(always)]
    pub fn constant<T>(&self, index: usize) -> Value<'v, T> {
        // SAFETY: running code is linked, and the compiler knows the kind.
        unsafe { Value::from_word(*self.constants.add(index)) }
    }

    #[inline(always)]
    pub fn read(&self, operand: Operand, source: Source) -> Value<'v> {
        match source {
            Source::Register => self.register(operand),
            Source::Constant => self.constant(self.number(operand)),
            Source::Count => {
                // SAFETY: the compiler's promise.
                unsafe { core::hint::assert_unchecked(self.number(operand) <= isa::LONGEST_SHIFT) };
                Value::wrapping_small(self.number(operand) as isize)
            }
        }
    }

    /// Has the operands read again from here on, which leaves the chip's registers to the common case before it.
    #[inline(always)]
    pub fn forget_operands(&mut self) {
        self.pc = opaque(self.pc as usize) as *const u8;
    }

    /// Hiding the new address keeps the ends of the arms apart: merged, each would cost another jump. It also keeps
    /// the sum from being made early, so every arm must move on through here or by reading the frame.
    #[inline(always)]
    pub fn advance(&mut self, distance: isize) -> Tried {
        // SAFETY: another instruction is there.
        self.pc = opaque(unsafe { self.pc.offset(distance) } as usize) as *const u8;
        Some(Done)
    }

    /// Moves to the next instruction, to finish that along with this one.
    #[inline(always)]
    pub fn fuse(&mut self) {
        self.pc = self.following().as_ptr();
    }

    #[inline(always)]
    pub fn next(&mut self) -> Tried {
        self.advance(isa::WORD as isize)
    }

    /// Puts the result in `a`, and goes on.
    #[inline(always)]
    pub fn finish<T>(&mut self, result: Value<T>) -> Tried {
        self.finish_with_word(result.word())
    }

    /// The word must be that of a value, or zero to unbind `a`.
    #[inline(always)]
    pub fn finish_with_word(&mut self, word: usize) -> Tried {
        // SAFETY: the frame has the register.
        unsafe { *self.address(Operand::A) = word };
        self.next()
    }

    #[inline(always)]
    pub fn jump(&mut self) -> Tried {
        // SAFETY: a distance follows the word of a jump.
        self.advance(unsafe { *self.pc.cast::<i32>().add(1) } as isize)
    }

    #[inline(always)]
    pub fn jump_if(&mut self, condition: bool) -> Tried {
        if condition { self.jump() } else { self.advance(2 * isa::WORD as isize) }
    }

    /// Tells the frame where it is, before another is pushed.
    #[inline(always)]
    pub fn note_place(&self) {
        self.frame().header().pc.set(self.pc);
    }

    /// Readies the frame for code that may collect or raise. `switch_to` must follow.
    #[inline(always)]
    pub fn step_out(&self, vm: &Vm) {
        self.note_place();
        vm.claim_frame(self.frame());
    }

    /// Goes on where the frame with these registers is.
    #[inline(always)]
    pub fn switch_to(&mut self, registers: *mut usize) {
        self.registers = registers;
        (self.pc, self.constants) = (self.frame().header().pc.get(), self.frame().constants());
    }

    /// Goes on at an instruction that has been found since `note_place`, if one has.
    #[inline(always)]
    pub fn go_to(&mut self, found: Option<&u8>) -> Tried {
        // With the old and the new address in registers at once, the loop would copy one to the other on every turn.
        self.pc = match found {
            Some(pc) => pc,
            // SAFETY: it is a field.
            None => unsafe { self.frame().header().pc.as_ptr().read_volatile() },
        };
        found.map(|_| Done)
    }

    /// Goes on in a frame that has been pushed since `note_place`, if one has. It starts with `Exit::Assign`.
    #[inline(always)]
    pub fn enter(&mut self, pushed: Option<Frame>, exit: Exit, vm: &Vm) -> Tried {
        let Some(frame) = pushed else {
            // Reading these again frees their registers meanwhile.
            // SAFETY: it is a field.
            self.registers = unsafe { (&raw const vm.frame).read_volatile() };
            self.pc = self.frame().header().pc.get();
            return None;
        };
        if exit != Exit::Assign {
            frame.header().exit.set(exit);
        }
        self.switch_to(frame.address());
        Some(Done)
    }

    /// Runs the instruction's general handler. `None` if the frame that Rust called has gone.
    #[inline(always)]
    pub fn run_in_full(&mut self, vm: &mut Vm) -> Result<Tried> {
        let flow = execute(self.pc, self.frame(), vm)?;
        if flow == Flow::LEAVE {
            return Ok(None);
        }
        self.switch_to(vm.frame);
        Ok(match (flow.result(), flow) {
            (Some(result), _) => self.finish_with_word(result),
            (_, Flow::NEXT) => self.next(),
            (_, Flow::JUMP) => self.jump(),
            (_, Flow::STAY) => self.jump_if(false),
            _ => Some(Done),
        })
    }
}

/// Being cold, it tells the optimiser that every way out of an arm is unlikely.
#[cold]
#[inline(never)]
#[hot]
fn execute(pc: *const u8, frame: Frame, vm: &mut Vm) -> Result<Flow> {
    frame.header().pc.set(pc);
    vm.claim_frame(frame);
    // SAFETY: `pc` is on an instruction.
    unsafe { Step::at(pc, frame) }.execute(vm)
}
