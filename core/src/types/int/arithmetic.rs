//! The operators, for ints of any size.

use anthill_number::signed::{Bitwise, Signed};
use anthill_number::{binary as doubles, limbs};

use super::long::{self, LONG_DIVISION, LONG_FACTOR};
use super::{BoxedInt, ZERO, as_immediate, power, small_binary};
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;

/// Work on this many limbs is done on the native stack. A PC makes a longer result in place sooner than it copies one.
const SHORT: usize = if SPEED_OVER_SIZE { 6 } else { 12 };

/// Makes a result from two operands, somewhere in the zeroed limbs that it is lent.
pub type Work<'a> = dyn for<'w> FnMut(Value, Value, &'w mut [u32]) -> Signed<'w> + 'a;

/// The int that `work` makes from `a` and `b`, given `length` limbs.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn compute<'s>(a: Handle, b: Handle, length: usize, work: &mut Work, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let mut short = [0; SHORT];
    if let Some(space) = short.get_mut(..length) {
        let result = work(a.get(vm), b.get(vm), space);
        return vm.new_big_int(result);
    }
    let made = vm.allocate_with_tail::<BoxedInt>(length.saturating_mul(4))?;
    let (space, [a, b]) = made.limbs_mut_with([a, b], vm);
    let first = space.as_ptr().addr();
    let result = work(a, b, space);
    let (immediate, negative, length) = (as_immediate(result), result.negative, result.limbs.len());
    if let Some(immediate) = immediate {
        vm.shrink_tail(made, 0);
        return Ok(vm.root(immediate));
    }
    let start = (result.limbs.as_ptr().addr() - first) / 4;
    if start > 0 {
        space.copy_within(start..start + length, 0);
    }
    made.view(vm).is_negative.set(negative);
    vm.shrink_tail(made, length * 4);
    Ok(made.any())
}

/// `a op b`, where both are ints. The result is exactly an int, or a float for `/` and a negative power.
pub fn binary<'s>(op: BinaryOp, a: Handle, b: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if let Some(result) = immediate_binary(op, a.get(vm), b.get(vm)) {
        return Ok(vm.root(result));
    } else if op == BinaryOp::Power {
        return power::power(a, b, vm);
    }
    if let (Some(a), Some(b @ ..0), BinaryOp::FloorDivide | BinaryOp::Remainder) = (a.as_small(), b.as_small(), op) {
        let (quotient, rest) = ((-a).div_euclid(-b), -(-a).rem_euclid(-b));
        return vm.new_int(if op == BinaryOp::Remainder { rest } else { quotient } as i64);
    }
    let (a_len, b_len) = (limb_count(a, vm), limb_count(b, vm));
    let mut count = 0;
    let length = match op {
        BinaryOp::Divide | BinaryOp::FloorDivide | BinaryOp::Remainder if b_len == 0 => {
            let problem = packed!(match op {
                BinaryOp::Divide => "division by zero",
                BinaryOp::FloorDivide => "integer division or modulo by zero",
                _ => "integer modulo by zero",
            });
            return raise!(vm, ZeroDivisionError, problem);
        }
        // Both are floats exactly, so the quotient is rounded only once.
        BinaryOp::Divide if a_len.max(b_len) == 1 => {
            let quotient = a.int_to_f64(vm)? / b.int_to_f64(vm)?;
            return vm.new_float(quotient);
        }
        // The quotient has over a thousand bits.
        BinaryOp::Divide if a_len > b_len + 34 => return too_large_quotient(vm),
        BinaryOp::Divide => return true_divide(a, b, doubles::divide_len(a_len, b_len), vm),
        BinaryOp::FloorDivide if is_long_division(a_len, b_len) => return long::divide(a, b, vm),
        BinaryOp::Remainder if is_long_division(a_len, b_len) => return div_mod(a, b, vm).map(|[_, rest]| rest),
        BinaryOp::FloorDivide | BinaryOp::Remainder => Signed::div_mod_len(a_len, b_len),
        BinaryOp::Multiply if a_len.min(b_len) >= LONG_FACTOR => return long::multiply(a, b, vm),
        BinaryOp::Multiply => a_len + b_len,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
            if b.is_negative_int(vm) {
                return raise!(vm, ValueError, "negative shift count");
            }
            count = b.to_isize_saturating(vm)? as usize;
            match op {
                _ if a_len == 0 => return Ok(ZERO),
                BinaryOp::ShiftRight => a_len.saturating_sub(count / 32) + 1,
                _ if b_len > 2 => return raise!(vm, OverflowError, "too many digits in integer"),
                // Beyond this, the number of bits would not fit a word.
                _ if count >= isize::MAX as usize => return vm.out_of_memory(),
                _ => a_len + count / 32 + 1,
            }
        }
        BinaryOp::And if SPEED_OVER_SIZE && !a.is_negative_int(vm) && !b.is_negative_int(vm) => a_len.min(b_len) + 1,
        _ => a_len.max(b_len) + 1,
    };
    compute(a, b, length, &mut |a, b, out| apply(op, a.integer().signed(), b.integer().signed(), count, out), vm)
}

#[outlined]
pub fn immediate_binary(op: BinaryOp, a: Value, b: Value) -> Option<Value<'static>> {
    small_binary(op, a.with_bool_as_int(), b.with_bool_as_int())
}

fn is_long_division(dividend: usize, divisor: usize) -> bool {
    divisor >= LONG_DIVISION && dividend >= divisor + LONG_DIVISION
}

#[outlined]
pub(super) fn limb_count(number: Handle, vm: &Vm) -> usize {
    number.integer(vm).signed().limbs.len()
}

#[inline(always)]
fn apply<'w>(op: BinaryOp, a: Signed, b: Signed, count: usize, out: &'w mut [u32]) -> Signed<'w> {
    let negative = match op {
        BinaryOp::Add => a.add(b, out),
        BinaryOp::Subtract => a.add(b.negated(), out),
        BinaryOp::FloorDivide => return a.div_mod(b, out).0,
        BinaryOp::Remainder => return a.div_mod(b, out).1,
        BinaryOp::Multiply => {
            limbs::multiply(out, a.limbs, b.limbs);
            a.negative != b.negative
        }
        BinaryOp::ShiftLeft => {
            let above = out.get_mut(count / 32..).unwrap_or_default();
            limbs::assign(above, a.limbs);
            limbs::shift_left(above, count % 32);
            a.negative
        }
        BinaryOp::ShiftRight => a.shift_right(count, out),
        BinaryOp::And => a.bitwise(Bitwise::And, b, out),
        BinaryOp::Or => a.bitwise(Bitwise::Or, b, out),
        _ => a.bitwise(Bitwise::Xor, b, out),
    };
    Signed::new(negative, out)
}

fn true_divide<'s>(a: Handle, b: Handle, length: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let mut quotient = 0.0;
    let divide: &mut Work = &mut |a, b, work| {
        let (a, b) = (a.integer(), b.integer());
        let magnitude = doubles::divide_to_f64(a.signed().limbs, b.signed().limbs, 0, work);
        quotient = if a.negative == b.negative { magnitude } else { -magnitude };
        Signed::new(false, &[])
    };
    compute(a, b, length, divide, vm)?;
    if doubles::is_finite(quotient) { vm.new_float(quotient) } else { too_large_quotient(vm) }
}

fn too_large_quotient<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    raise!(vm, OverflowError, "integer division result too large for a float")
}

/// `divmod(a, b)`, where both are ints.
pub fn div_mod<'s>(a: Handle, b: Handle, vm: &mut Vm<'s>) -> Result<[Handle<'s>; 2]> {
    let (a_len, b_len) = (limb_count(a, vm), limb_count(b, vm));
    if SPEED_OVER_SIZE && a_len > 2 && b_len > 0 && !is_long_division(a_len, b_len) {
        // One division leaves the remainder with the quotient above it.
        let divide: &mut Work = &mut |a, b, work| {
            a.integer().signed().div_mod(b.integer().signed(), work);
            Signed::new(false, &work[b_len..])
        };
        let (both, negative) = (compute(a, b, Signed::div_mod_len(a_len, b_len), divide, vm)?, b.is_negative_int(vm));
        let quotient = long::part(both, b_len, usize::MAX, a.is_negative_int(vm) != negative, vm)?;
        return Ok([quotient, long::part(both, 0, b_len, negative, vm)?]);
    }
    let quotient = binary(BinaryOp::FloorDivide, a, b, vm)?;
    Ok([quotient, binary(BinaryOp::Subtract, a, binary(BinaryOp::Multiply, quotient, b, vm)?, vm)?])
}
