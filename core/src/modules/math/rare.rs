//! The special functions of `math`, and those that work on the last bits of floats.

use anthill_number::binary::{decompose, is_finite, is_zero, modulo, to_f64};
use anthill_number::special;
use anthill_number::sum::ExactSum;

use super::{MATH, Math, apply, apply_to_two, checked, read_floats};
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::int::ONE;

/// What is left of `x` after the nearest multiple of `y`, or the even one of two as near.
fn nearest_remainder(x: f64, y: f64) -> f64 {
    let (rest, is_odd) = modulo(x, y);
    let beyond = rest - y.copysign(x);
    if beyond.abs() < rest.abs() || is_odd && beyond == -rest { beyond } else { rest }
}

/// Numbers the doubles in order, with both zeros at zero.
fn ordinal(x: f64) -> i64 {
    let magnitude = x.abs().to_bits() as i64;
    if x.is_sign_negative() { -magnitude } else { magnitude }
}

/// `x * y + z`, rounded once.
fn fused_multiply_add(x: f64, y: f64, z: f64) -> f64 {
    if !is_finite(x) || !is_finite(y) || is_zero(x) || is_zero(y) {
        return x * y + z;
    } else if !is_finite(z) {
        return z;
    }
    let mut sum = ExactSum::default();
    sum.add_product(x, y);
    sum.add_product(z, 1.0);
    sum.to_f64()
}

#[functions(MATH)]
impl Math {
    #[name("sinh cosh tanh asinh acosh atanh expm1 log1p cbrt erf erfc gamma lgamma exp2 ulp")]
    fn special<'s>(#[which] which: usize, x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        static FUNCTIONS: [fn(f64) -> f64; 15] = [
            special::sinh,
            special::cosh,
            special::tanh,
            special::asinh,
            special::acosh,
            special::atanh,
            special::expm1,
            special::log1p,
            special::cbrt,
            // With hardware floats, the rational approximations of `libm` take a fifth of the time of the series.
            if SPEED_OVER_SIZE { libm::erf } else { special::erf },
            if SPEED_OVER_SIZE { libm::erfc } else { special::erfc },
            special::gamma,
            special::lgamma,
            special::exp2,
            |x| if is_finite(x) { to_f64(&[1], decompose(x).1 as isize, false) } else { x.abs() },
        ];
        apply(FUNCTIONS[which], x, vm)
    }

    fn remainder<'s>(x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply_to_two(nearest_remainder, x, y, vm)
    }

    fn fma(x: Handle, y: Handle, z: Handle, vm: &mut Vm) -> Result<f64> {
        let mut numbers = [0.0; 3];
        read_floats(&[Some(x), Some(y), Some(z)], &mut numbers, vm)?;
        let result = fused_multiply_add(numbers[0], numbers[1], numbers[2]);
        match checked(result, &numbers, false, vm) {
            Err(_) if result.is_nan() => raise!(vm, ValueError, "invalid operation in fma"),
            Err(_) => raise!(vm, OverflowError, "overflow in fma"),
            fine => fine,
        }
    }

    fn nextafter(x: f64, y: f64, #[keyword_only] steps: Option<Handle>, vm: &mut Vm) -> Result<f64> {
        let given = steps.and_then(Handle::unless_none);
        let steps = given.unwrap_or(ONE).index(vm)?.integer(vm);
        if steps.negative {
            return raise!(vm, ValueError, "steps must be a non-negative integer");
        }
        let (from, to) = (ordinal(x), ordinal(y));
        let steps = if steps.bit_length() > 64 { u64::MAX } else { steps.wrapped() };
        let reached = if from < to { from.wrapping_add_unsigned(steps) } else { from.wrapping_sub_unsigned(steps) };
        Ok(match reached {
            _ if steps == 0 || x.is_nan() => x,
            // As in CPython, a step onto zero keeps the sign of `x`, unless it ends a given count of them.
            _ if steps >= from.abs_diff(to) && (to != 0 || from == 0 || given.is_some()) || y.is_nan() => y,
            0 => 0f64.copysign(x),
            _ => f64::from_bits(reached.unsigned_abs() | reached as u64 & 1 << 63),
        })
    }
}
