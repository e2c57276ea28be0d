//! Runs the instructions of viper functions, which `anthill_compiler::viper` defines.
//!
//! There are two ways to `run` them: `portable` interprets them, and `thumb` turns them into machine code. Like the
//! dispatch loop, both finish the usual cases and leave any other untouched for `finish`. They also take jumps, so a
//! loop that works only on words stays there. Access through a buffer is checked. An address is used as it is on a
//! chip, and under an operating system it must be one that `uctypes.addressof` gave out.

#![allow(unsafe_code)]

mod portable;
mod thumb;

use anthill_compiler::isa::{self, Op};
use anthill_compiler::viper::{LENGTH, WordOp};

use super::frame::Frame;
use super::step::{Flow, NEXT, Step};
use crate::features::HAS_OS;
use crate::heap::words::copy_words;
use crate::heap::{WORD, raw};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::int::BoxedInt;

const MAKES_MACHINE_CODE: bool = cfg!(all(feature = "viper-to-thumb", target_arch = "arm"));
const JUMP_LENGTH: usize = 2 * isa::WORD;

#[repr(C, align(4))]
#[derive(Clone, Copy)]
struct Instruction {
    op: Op,
    operation: WordOp,
    a: u8,
    b: u8,
    second_op: Op,
    home: u8,
    c: u16,
}

impl Instruction {
    /// For a load or a store: items have `1 << scale` bytes. And whether it is a store.
    #[inline(always)]
    fn access(&self) -> (u8, bool) {
        let writes = self.operation as u8 >= WordOp::Store8 as u8;
        (self.operation as u8 - if writes { WordOp::Store8 } else { WordOp::Load8 } as u8, writes)
    }
}

/// Returns the first instruction that it cannot finish, unless that is the one at `start`.
///
/// # Safety
/// `start` must be on an `Op::Viper` of the frame `fp`.
#[inline(never)]
pub(super) unsafe fn run<'c>(start: *const u8, fp: *mut usize, vm: &mut Vm) -> Option<&'c u8> {
    let mut pc = start;
    // SAFETY: the compiler names only registers and constants that there are, and puts `Start` first.
    unsafe {
        let (first, code) = (&*pc.cast::<Instruction>(), Frame::at(fp).code());
        let home = fp.add(first.home.into());
        if first.operation == WordOp::Start {
            let constants = code.items().as_ptr().add(first.c.into());
            let (template, translation) = ((*constants).word(), (*constants.add(1)).get());
            // Code that may not run is never translated.
            let is_ready =
                if MAKES_MACHINE_CODE { !translation.is_none() } else { !vm.notes.embedding.forbids_raw_memory };
            if !is_ready {
                return None;
            }
            let words = (size_of::<Bytes>() + (*(template as *const Bytes)).bytes().len()).div_ceil(WORD);
            let copy = vm.arena.bump(words * WORD)?;
            copy_words(copy as *mut usize, template as *const usize, words);
            home.cast::<[usize; 2]>().write([copy, translation.word()]);
            pc = pc.add(LENGTH);
            if *pc != Op::Viper as u8 {
                return Some(&*pc);
            }
        }
        let slots = (*home + size_of::<Bytes>()) as *mut u32;
        let stop = if MAKES_MACHINE_CODE {
            thumb::run(pc, code.first_instruction(), *home.add(1) + size_of::<Bytes>(), slots, fp, vm)
        } else {
            portable::run(pc, slots, fp, vm)
        };
        (stop != start).then_some(&*stop)
    }
}

/// Divides, boxes or unboxes, if that needs no collection and raises nothing.
///
/// # Safety
/// The slots and the frame must be those of the instruction.
#[inline(always)]
unsafe fn convert(next: &Instruction, slots: *mut u32, fp: *mut usize, vm: &mut Vm) -> Option<()> {
    // SAFETY: the compiler names only slots and registers that there are.
    unsafe {
        let (a, register) = (slots.add(next.a.into()), fp.wrapping_add(next.c.into()));
        match next.operation {
            WordOp::Unbox => *a = low_bits(Value::from_word(*register))?,
            WordOp::Box | WordOp::BoxUnsigned => {
                let is_negative = next.operation == WordOp::Box && (*a as i32) < 0;
                let magnitude = if is_negative { (*a).wrapping_neg() } else { *a };
                *register = if magnitude as usize <= Value::SMALL_MAX as usize + usize::from(is_negative) {
                    Value::wrapping_small(if is_negative { *a as i32 as isize } else { magnitude as isize }).word()
                } else {
                    vm.try_new_wide_int(is_negative, magnitude.into())?.word()
                };
            }
            _ => {
                let (left, right) = (*slots.add(next.b.into()) as i32, *slots.add(next.c.into()) as i32);
                let mut quotient = if right == 0 { return None } else { left.wrapping_div(right) };
                if left ^ right < 0 && quotient.wrapping_mul(right) != left {
                    quotient -= 1;
                }
                let remainder = left.wrapping_sub(quotient.wrapping_mul(right));
                *a = if next.operation == WordOp::Remainder { remainder } else { quotient } as u32;
            }
        }
    }
    Some(())
}

/// The low 32 bits of an exact int or a bool.
#[cfg_attr(target_os = "none", inline(never))]
fn low_bits(value: Value) -> Option<u32> {
    if let Some(small) = value.as_small() {
        return Some(small as u32);
    }
    let Some(boxed) = value.view_exact::<BoxedInt>() else { return value.as_bool().map(u32::from) };
    let low = *boxed.limbs().first()?;
    Some(if boxed.is_negative.get() { low.wrapping_neg() } else { low })
}

/// The memory that a pointer gives access to, which may be none.
#[cfg_attr(target_os = "none", inline(never))]
fn reach(pointer: Value, writes: bool) -> (*mut u8, usize) {
    if !HAS_OS && let Some(address) = low_bits(pointer) {
        return (address as usize as *mut u8, usize::MAX);
    }
    let bytes = match writes {
        true => pointer.place().and_then(|(storage, range)| storage.view().bytes().get(range)),
        false => pointer.contents(),
    };
    let bytes = bytes.unwrap_or_default();
    (bytes.as_ptr().cast_mut(), bytes.len())
}

/// Finishes an instruction that `run` could not, or raises what it must. It is as long as a jump.
pub(super) fn finish(step: &Step, vm: &mut Vm) -> Result<Flow> {
    // SAFETY: the running frame is at this instruction.
    let next: Instruction = unsafe { *vm.running().header().pc.get().cast() };
    let (home, register) = (usize::from(next.home) * NEXT, usize::from(next.c) * NEXT);
    if next.operation == WordOp::Start {
        if vm.notes.embedding.forbids_raw_memory {
            return raise!(vm, RuntimeError, "viper needs raw memory");
        }
        let (template, index) = (vm.root(step.constant(next.c.into(), vm)), usize::from(next.c) + 1);
        if MAKES_MACHINE_CODE && step.constant(index, vm).is_none() {
            let translation = thumb::translate(vm.root(vm.running().code().value()), Buffer(template), vm)?;
            vm.running().code().items()[index].set(translation.any());
        }
        let slots = Buffer(template).copy(vm)?;
        step.slot(home, vm).set(slots.any());
        step.slot(home + NEXT, vm).set(step.constant(index, vm));
        return Ok(Flow::STAY);
    }
    let slots = step.typed::<Bytes>(home);
    let mut word = slot(slots.bytes(vm), next.a);
    match next.operation {
        WordOp::FloorDivide | WordOp::Remainder => {
            return raise!(vm, ZeroDivisionError, "integer division or modulo by zero");
        }
        WordOp::Box | WordOp::BoxUnsigned => {
            let boxed = vm.new_int(if next.operation == WordOp::Box { (word as i32).into() } else { word.into() })?;
            step.slot(register, vm).set(boxed);
        }
        WordOp::Unbox => {
            let mut object = step.handle(register);
            if next.b == 1 && !object.get(vm).is_int() {
                object = vm.import_member("uctypes", "addressof")?.call(&[object], vm)?;
            }
            word = object.to_wrapped_u64(vm)? as u32;
        }
        _ => word = transfer(&next, step.handle(register), slot(slots.bytes(vm), next.b), word, vm)?,
    }
    if let Some(bytes) = slots.bytes_mut(vm).as_chunks_mut().0.get_mut(usize::from(next.a)) {
        *bytes = word.to_ne_bytes();
    }
    Ok(Flow::STAY)
}

#[inline(never)]
fn slot(slots: &[u8], number: u8) -> u32 {
    slots.as_chunks().0.get(usize::from(number)).map_or(0, |&bytes| u32::from_ne_bytes(bytes))
}

/// Does any load or store. Returns what was loaded, or else `word`.
fn transfer(next: &Instruction, pointer: Handle, mut index: u32, word: u32, vm: &mut Vm) -> Result<u32> {
    let ((scale, writes), mut pointer) = (next.access(), vm.root(pointer.get(vm)));
    if pointer.get(vm).contents().is_none() {
        let address = (pointer.to_wrapped_u64(vm)? as u32).wrapping_add(index << scale);
        (pointer, index) = (vm.new_int(address.into())?, 0);
        if HAS_OS {
            let size = vm.new_int(1 << scale)?;
            pointer = vm.import_member("uctypes", "bytearray_at")?.call(&[pointer, size], vm)?;
        }
    }
    if HAS_OS && pointer.get(vm).contents().is_none() {
        return raise!(vm, ValueError, "the address is not in a buffer that addressof() has been given");
    } else if writes && !pointer.get(vm).is_int() {
        pointer.buffer_mut(vm)?;
    }
    let (start, length) = reach(pointer.get(vm), writes);
    if index as usize >= length >> scale {
        return raise!(vm, IndexError, "pointer index out of range");
    }
    // SAFETY: the item is in a buffer of which no view is held, or at an address that the program asks for.
    Ok(unsafe { raw::transfer(start.wrapping_add((index as usize) << scale), 1 << scale, word, writes) })
}
