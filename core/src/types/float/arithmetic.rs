//! The operators, order and hash of floats.

use core::cmp::Ordering;

use anthill_number::binary::{decompose, is_finite, is_zero, modulo, order};
use anthill_number::signed::Signed;
use anthill_number::{limbs, pow, word};

use super::float_binary;
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::types::complex::{self, Complex};
use crate::types::int::{HASH_OF_INFINITY, hash_scaled};

const ERANGE: i64 = 34;

/// `a op b`
pub fn binary<'s>(op: BinaryOp, a: f64, b: f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = match (float_binary(op, a, b), op) {
        (Some(result), _) => result,
        (_, BinaryOp::Power) => return power(a, b, vm),
        _ if is_zero(b) => {
            let problem = packed!(match op {
                BinaryOp::FloorDivide => "float floor division by zero",
                BinaryOp::Remainder => "float modulo by zero",
                _ => "float division by zero",
            });
            return raise!(vm, ZeroDivisionError, problem);
        }
        (_, BinaryOp::FloorDivide) => floor_divide(a, b).0,
        _ => remainder(a, b).0,
    };
    vm.new_float(result)
}

/// `divmod(a, b)`
pub fn div_mod<'s>(a: f64, b: f64, vm: &mut Vm<'s>) -> Result<[Handle<'s>; 2]> {
    if is_zero(b) {
        return raise!(vm, ZeroDivisionError, "float divmod()");
    }
    let (quotient, rest) = floor_divide(a, b);
    Ok([vm.new_float(quotient)?, vm.new_float(rest)?])
}

/// The remainder with the sign of `b`, and the exact one with the sign of `a`.
fn remainder(a: f64, b: f64) -> (f64, f64) {
    let exact = modulo(a, b).0;
    let wraps = !is_zero(exact) && exact.is_sign_negative() != b.is_sign_negative();
    (if wraps { exact + b } else { exact.copysign(b) }, exact)
}

fn floor_divide(a: f64, b: f64) -> (f64, f64) {
    let (rest, exact) = remainder(a, b);
    let quotient = (a - exact) / b - if rest == exact { 0.0 } else { 1.0 };
    // That is within rounding of a whole number.
    let floor = libm::floor(quotient);
    let whole = if quotient - floor > 0.5 { floor + 1.0 } else { floor };
    (if is_zero(quotient) { 0f64.copysign(a / b) } else { whole }, rest)
}

/// The nearest whole number below `x`, or above it.
#[inline(never)]
pub fn floor_or_ceiling(x: f64, is_ceiling: bool) -> f64 {
    if is_ceiling { -libm::floor(-x) } else { libm::floor(x) }
}

fn power<'s>(x: f64, y: f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = pow(x, y);
    if is_finite(result) || !is_finite(x) || !is_finite(y) {
        vm.new_float(result)
    } else if result.is_nan() {
        let (x, y) = (Complex::real(x), Complex::real(y));
        if WHOLE_LANGUAGE { complex::binary(BinaryOp::Power, x, y, vm) } else { vm.left_out("a complex result") }
    } else if is_zero(x) {
        raise!(vm, ZeroDivisionError, "0.0 cannot be raised to a negative power")
    } else {
        let arguments = [vm.new_int(ERANGE)?, vm.new_str("Numerical result out of range")?.any()];
        let error = OverflowError.call(&arguments, vm)?;
        Err(error.cast().map_or(vm.raise_class(OverflowError), |error| vm.raise_object(error)))
    }
}

/// Compares exactly, however large the int. A NaN has no order.
pub fn compare_with_int(number: f64, int: Handle, vm: &Vm) -> Option<Ordering> {
    match int.as_small().and_then(|small| i32::try_from(small).ok()) {
        Some(small) => return order(number, small.into()),
        None if !is_finite(number) => return order(number, 0.0),
        None => {}
    }
    let (mantissa, exponent) = decompose(number);
    let mut whole = [0; 32];
    limbs::assign(&mut whole, &word::split(mantissa));
    limbs::shift_left(&mut whole, exponent.max(0) as usize);
    let has_fraction = limbs::shift_right(&mut whole, (-exponent).max(0) as usize);
    let of_wholes = Signed::new(number.is_sign_negative(), &whole).compare(int.integer(vm).signed());
    if of_wholes.is_eq() && has_fraction { order(number, 0.0) } else { Some(of_wholes) }
}

/// The hash of `number`, which is `owner` or a part of it. A NaN has its owner's identity hash.
pub fn hash_float(number: f64, owner: Handle, vm: &mut Vm) -> Result<isize> {
    hash_unless_nan(number).map_or_else(|| owner.identity_hash(vm), Ok)
}

#[inline(always)]
pub fn hash_unless_nan(number: f64) -> Option<isize> {
    const INFINITY: isize = HASH_OF_INFINITY as isize;
    if is_finite(number) {
        let (mantissa, exponent) = decompose(number);
        Some(hash_scaled(Signed::new(number.is_sign_negative(), &word::split(mantissa)), exponent))
    } else if number.is_nan() {
        None
    } else {
        Some(if number.is_sign_negative() { -INFINITY } else { INFINITY })
    }
}
