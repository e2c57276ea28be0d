//! The operators, order and hash of floats.

use core::cmp::Ordering;

use anthill_number::binary::{decompose, is_finite, modulo};
use anthill_number::signed::Signed;
use anthill_number::{elementary, limbs, word};

use super::float_binary;
use crate::prelude::*;
use crate::types::complex::{self, Complex};
use crate::types::int::{HASH_OF_INFINITY, hash_scaled};
use crate::types::object::OBJECT;

const ERANGE: i64 = 34;

/// `a op b`
pub fn binary<'s>(op: BinaryOp, a: f64, b: f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = match (float_binary(op, a, b), op) {
        (Some(result), _) => result,
        (_, BinaryOp::Power) => return power(a, b, vm),
        (_, BinaryOp::FloorDivide) if b != 0.0 => floor_divide(a, b).0,
        (_, BinaryOp::FloorDivide) => return raise!(vm, ZeroDivisionError, "float floor division by zero"),
        (_, BinaryOp::Remainder) if b != 0.0 => remainder(a, b).0,
        (_, BinaryOp::Remainder) => return raise!(vm, ZeroDivisionError, "float modulo by zero"),
        _ => return raise!(vm, ZeroDivisionError, "float division by zero"),
    };
    vm.new_float(result)
}

/// `divmod(a, b)`
pub fn div_mod<'s>(a: f64, b: f64, vm: &mut Vm<'s>) -> Result<[Handle<'s>; 2]> {
    if b == 0.0 {
        return raise!(vm, ZeroDivisionError, "float divmod()");
    }
    let (quotient, rest) = floor_divide(a, b);
    Ok([vm.new_float(quotient)?, vm.new_float(rest)?])
}

/// The remainder with the sign of `b`, and the exact one with the sign of `a`.
fn remainder(a: f64, b: f64) -> (f64, f64) {
    let exact = modulo(a, b).0;
    let wraps = exact != 0.0 && exact.is_sign_negative() != b.is_sign_negative();
    (if wraps { exact + b } else { exact.copysign(b) }, exact)
}

fn floor_divide(a: f64, b: f64) -> (f64, f64) {
    let (rest, exact) = remainder(a, b);
    let quotient = (a - exact) / b - if rest == exact { 0.0 } else { 1.0 };
    // That is within rounding of a whole number.
    let floor = libm::floor(quotient);
    let whole = if quotient - floor > 0.5 { floor + 1.0 } else { floor };
    (if quotient == 0.0 { 0f64.copysign(a / b) } else { whole }, rest)
}

/// `pow` as IEEE 754 has it.
pub fn pow(x: f64, y: f64) -> f64 {
    if y.to_bits() == 2f64.to_bits() {
        return x * x;
    }
    let magnitude = if is_finite(x) && is_finite(y) && x != 0.0 { elementary::pow(x.abs(), y) } else { None };
    match magnitude {
        Some(magnitude) if x.is_sign_positive() => magnitude,
        Some(magnitude) => magnitude * libm::pow(-1.0, y),
        None => libm::pow(x, y),
    }
}

fn power<'s>(x: f64, y: f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = pow(x, y);
    if is_finite(result) || !is_finite(x) || !is_finite(y) {
        vm.new_float(result)
    } else if result.is_nan() {
        complex::binary(BinaryOp::Power, Complex::real(x), Complex::real(y), vm)
    } else if x == 0.0 {
        raise!(vm, ZeroDivisionError, "0.0 cannot be raised to a negative power")
    } else {
        let arguments = [vm.new_int(ERANGE)?, vm.new_str("Numerical result out of range")?.any()];
        let error = OverflowError.call(&arguments, vm)?;
        Err(error.cast().map_or(vm.raise_class(OverflowError), |error| vm.raise_object(error)))
    }
}

/// Compares exactly, however large the int. A NaN has no order.
pub fn compare_with_int(number: f64, int: Value) -> Option<Ordering> {
    match int.as_small().and_then(|small| i32::try_from(small).ok()) {
        Some(small) => return number.partial_cmp(&small.into()),
        None if !is_finite(number) => return number.partial_cmp(&0.0),
        None => {}
    }
    let (mantissa, exponent) = decompose(number);
    let mut whole = [0; 32];
    limbs::assign(&mut whole, &word::split(mantissa));
    limbs::shift_left(&mut whole, exponent.max(0) as usize);
    let has_fraction = limbs::shift_right(&mut whole, (-exponent).max(0) as usize);
    let order = Signed::new(number.is_sign_negative(), &whole).compare(int.integer().signed());
    if order.is_eq() && has_fraction { number.partial_cmp(&0.0) } else { Some(order) }
}

/// The hash of `number`, which is `owner` or a part of it. A NaN has its owner's identity hash.
pub fn hash_float(number: f64, owner: Handle, vm: &mut Vm) -> Result<isize> {
    const INFINITY: isize = HASH_OF_INFINITY as isize;
    if is_finite(number) {
        let (mantissa, exponent) = decompose(number);
        Ok(hash_scaled(Signed::new(number.is_sign_negative(), &word::split(mantissa)), exponent))
    } else if number.is_nan() {
        OBJECT.handle().call_method(names::__hash__, &[owner], vm)?.to_isize(vm)
    } else {
        Ok(if number.is_sign_negative() { -INFINITY } else { INFINITY })
    }
}
