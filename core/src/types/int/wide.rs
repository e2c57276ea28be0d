//! Arithmetic on ints of up to 64 bits, where hashes and hardware registers live. It neither raises nor collects.

use core::num::NonZeroUsize;

use anthill_number::limbs::div_limb;
use anthill_number::word::{join, mul_wide, split};

use super::BoxedInt;
use crate::prelude::*;

/// The sign and magnitude of an exact int or a bool.
#[inline(always)]
fn unpack(value: Value) -> Option<(bool, u64)> {
    if let Some(number) = value.as_small() {
        return Some((number < 0, number.unsigned_abs() as u64));
    }
    let Some(boxed) = value.view_exact::<BoxedInt>() else { return Some((false, value.as_bool()?.into())) };
    match *boxed.limbs() {
        [low] => Some((boxed.is_negative.get(), low.into())),
        [low, high] => Some((boxed.is_negative.get(), join(high, low))),
        _ => None,
    }
}

/// `left op right`, if both are exact ints or bools, all three fit 64 bits and the heap has room. The word is the result.
#[inline(always)]
pub fn wide_binary(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    if usize::BITS == 32 { one_limb(op, left, right, vm) } else { two_limbs(op, left, right, vm) }
}

/// The lowest limb of an exact int that is not negative, unless it has more and `whole` is asked for.
#[inline(always)]
fn low_limb(value: Value, whole: bool) -> Option<u32> {
    if let Some(number) = value.as_small() {
        return if number >= 0 { Some(number as u32) } else { None };
    }
    // Zero is small, so an exact int has a limb.
    let boxed = value.view_exact::<BoxedInt>()?;
    if boxed.is_negative.get() || boxed.bytes().len() != 4 && whole { None } else { boxed.limbs().first().copied() }
}

/// Operations on unsigned words, which unlike pairs of them fit the chip's eight registers.
#[inline(never)]
#[hot]
fn one_limb(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    let Some(a) = low_limb(left, op != BinaryOp::And) else {
        let may_be_int = !left.is_object() || left.is_exactly(BoxedInt::native());
        return if may_be_int { two_limbs(op, left, right, vm) } else { None };
    };
    let Some(b) = low_limb(right, true) else { return two_limbs(op, left, right, vm) };
    let [low, high] = match op {
        BinaryOp::And => [a & b, 0],
        BinaryOp::Xor => [a ^ b, 0],
        BinaryOp::Or => [a | b, 0],
        BinaryOp::ShiftRight if b < 32 => [a >> b, 0],
        BinaryOp::ShiftLeft if b < 32 => [a << b, a >> 1 >> (31 - b)],
        BinaryOp::Multiply => split(mul_wide(a, b)),
        _ => return two_limbs(op, left, right, vm),
    };
    if high | low >> 30 == 0 {
        return Some(Value::wrapping_small(low as isize).bits());
    }
    Some(vm.try_new_wide_int(false, join(high, low))?.bits())
}

#[inline(never)]
fn two_limbs(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    let (mut negative, a) = unpack(left)?;
    let (b_negative, b) = unpack(right)?;
    let magnitude = match op {
        BinaryOp::Add | BinaryOp::Subtract if negative == (b_negative != (op == BinaryOp::Subtract)) => {
            let sum = a.wrapping_add(b);
            if sum < a {
                return None;
            }
            sum
        }
        BinaryOp::Add | BinaryOp::Subtract => {
            negative ^= a < b;
            a.abs_diff(b)
        }
        BinaryOp::Multiply if (a | b) >> 32 == 0 => {
            negative ^= b_negative;
            mul_wide(a as u32, b as u32)
        }
        _ if b_negative => return None,
        // Masking is how a program brings a negative number back into range.
        BinaryOp::And => (if core::mem::take(&mut negative) { a.wrapping_neg() } else { a }) & b,
        BinaryOp::ShiftLeft if b < 64 && (a >> 32 == 0 && b <= 32 || a << b >> b == a) => a << b,
        _ if negative => return None,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::ShiftRight if b < 64 => a >> b,
        BinaryOp::FloorDivide | BinaryOp::Remainder if b != 0 && b >> 32 == 0 => {
            let mut quotient = split(a);
            let rest = div_limb(&mut quotient, b as u32);
            if op == BinaryOp::Remainder { rest.into() } else { join(quotient[1], quotient[0]) }
        }
        _ => return None,
    };
    if matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) && left.as_bool().and(right.as_bool()).is_some() {
        return Some(Value::bool(magnitude != 0).bits());
    } else if magnitude <= Value::SMALL_MAX as u64 + u64::from(negative) {
        return Some(Value::wrapping_small(if negative { -(magnitude as isize) } else { magnitude as isize }).bits());
    }
    Some(vm.try_new_wide_int(negative, magnitude)?.bits())
}

/// The limbs of `left op right`, if both are exact ints and all three are unsigned 128-bit numbers, as the steps of a
/// 64-bit hash are.
#[inline(always)]
pub fn four_limbs(op: BinaryOp, left: Value, right: Value) -> Option<[u32; 4]> {
    let unsigned = |value: Value| {
        if let Some(small) = value.as_small() {
            return u128::try_from(small).ok();
        }
        let boxed =
            value.view_exact::<BoxedInt>().filter(|boxed| !boxed.is_negative.get() && boxed.limbs().len() <= 4)?;
        Some(boxed.limbs().iter().rev().fold(0, |above, &limb| above << 32 | u128::from(limb)))
    };
    let (a, b) = (unsigned(left)?, unsigned(right)?);
    let result = match op {
        BinaryOp::Add => a.checked_add(b)?,
        BinaryOp::Multiply => a.checked_mul(b)?,
        BinaryOp::Remainder => a.checked_rem(b)?,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::ShiftLeft if b < a.leading_zeros().into() => a << b,
        BinaryOp::ShiftRight if b < 128 => a >> b,
        _ => return None,
    };
    Some(core::array::from_fn(|index| (result >> (32 * index)) as u32))
}
