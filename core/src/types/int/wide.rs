//! Arithmetic on ints of up to 64 bits, where hashes and hardware registers live. It neither raises nor collects.

use core::num::NonZeroUsize;

use anthill_number::word::{join, mul_wide};

use super::BoxedInt;
use crate::prelude::*;

/// The sign and magnitude of an exact int.
#[inline(always)]
fn unpack(value: Value) -> Option<(bool, u64)> {
    if let Some(number) = value.as_small() {
        return Some((number < 0, number.unsigned_abs() as u64));
    }
    let boxed = value.view_exact::<BoxedInt>()?;
    match *boxed.limbs() {
        [low] => Some((boxed.is_negative.get(), low.into())),
        [low, high] => Some((boxed.is_negative.get(), join(high, low))),
        _ => None,
    }
}

/// `left op right`, if both are exact ints, all three fit 64 bits and the heap has room. The word is the result.
#[inline(never)]
#[hot]
pub fn wide_binary(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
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
        _ => return None,
    };
    if magnitude <= Value::SMALL_MAX as u64 + u64::from(negative) {
        return Some(Value::wrapping_small(if negative { -(magnitude as isize) } else { magnitude as isize }).bits());
    }
    Some(vm.try_new_wide_int(negative, magnitude)?.bits())
}
