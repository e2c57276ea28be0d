//! `math`

mod integers;
mod sums;

use core::f64::consts::{E, PI, TAU};

use anthill_number::binary::{decompose, is_finite, modulo, to_f64};
use anthill_number::elementary::{self, Base};
use anthill_number::special;

use crate::prelude::*;
use crate::types::float::{exact_float, pow};

pub static MATH: NativeModule = NativeModule::new("math")
    .functions(&[&plain::MATH_FUNCTIONS, &MATH_FUNCTIONS, &integers::MATH_FUNCTIONS, &sums::MATH_FUNCTIONS])
    .constants(&[
        ("e", Constant::Float(&E)),
        ("inf", Constant::Float(&f64::INFINITY)),
        ("nan", Constant::Float(&f64::NAN)),
        ("pi", Constant::Float(&PI)),
        ("tau", Constant::Float(&TAU)),
    ]);

pub(super) fn domain_error<T>(vm: &mut Vm) -> Result<T> {
    raise!(vm, ValueError, "math domain error")
}

pub(super) fn range_error<T>(vm: &mut Vm) -> Result<T> {
    raise!(vm, OverflowError, "math range error")
}

/// Raises for a NaN that came from numbers, and for an infinity that came from finite ones: at a pole, or by overflow.
fn checked(result: f64, inputs: &[f64], is_pole: bool, vm: &mut Vm) -> Result<f64> {
    if is_finite(result) || inputs.iter().any(|input| if result.is_nan() { input.is_nan() } else { !is_finite(*input) })
    {
        Ok(result)
    } else if result.is_nan() || is_pole {
        domain_error(vm)
    } else {
        range_error(vm)
    }
}

/// Applies a function that gives NaN at its poles.
#[inline(never)]
fn apply<'s>(function: fn(f64) -> f64, x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let x = x.to_f64(vm)?;
    let mut result = function(x);
    if !is_finite(result) {
        result = checked(result, &[x], false, vm)?;
    }
    vm.new_float(result)
}

/// Applies a function whose only pole is where `x` is zero.
#[inline(never)]
fn apply_to_two<'s>(function: fn(f64, f64) -> f64, x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (x, y) = (x.to_f64(vm)?, y.to_f64(vm)?);
    let result = checked(function(x, y), &[x, y], x == 0.0, vm)?;
    vm.new_float(result)
}

/// What is left of `x` after the nearest multiple of `y`, or the even one of two as near.
fn nearest_remainder(x: f64, y: f64) -> f64 {
    let (rest, is_odd) = modulo(x, y);
    let beyond = rest - y.copysign(x);
    if beyond.abs() < rest.abs() || is_odd && beyond == -rest { beyond } else { rest }
}

/// The logarithm of any number, also of an int too large for a float.
#[inline(never)]
fn logarithm(x: Handle, base: Base, vm: &mut Vm) -> Result<f64> {
    let integer = x.integer(vm);
    let twos = integer.bit_length().saturating_sub(1000);
    let number = match twos {
        0 => x.to_f64(vm)?,
        _ if integer.negative => -1.0,
        _ => to_f64(integer.signed().limbs, -(twos as isize), false),
    };
    checked(elementary::log(number, twos as i32, base), &[number], true, vm)
}

/// `floor` or `ceil`, where `method` is the special method that does it.
fn to_whole<'s>(x: Handle, method: Handle<Str>, round: fn(f64) -> f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if exact_float(x.get(vm)).is_none()
        && let Some(whole) = x.call_special(method, &[], vm)?
    {
        return Ok(whole);
    }
    let number = x.to_f64(vm)?;
    vm.new_int_from_f64(round(number))
}

/// Whether two numbers that are `distance` apart, and of which the larger has the magnitude `size`, are close.
pub(super) fn is_close(distance: f64, size: f64, relative: f64, absolute: f64, vm: &mut Vm) -> Result<bool> {
    if relative < 0.0 || absolute < 0.0 {
        return raise!(vm, ValueError, "tolerances must be non-negative");
    }
    Ok(distance == 0.0 || is_finite(size) && (distance <= relative * size || distance <= absolute))
}

/// Numbers the doubles in order, with both zeros at zero.
fn ordinal(x: f64) -> i64 {
    let magnitude = x.abs().to_bits() as i64;
    if x.is_sign_negative() { -magnitude } else { magnitude }
}

/// The functions of one float that need no more than [`apply`].
macro_rules! plain_functions {
    ($($name:ident = $function:expr;)*) => {
        mod plain {
            use super::*;

            #[functions(MATH)]
            impl Math {$(
                fn $name<'s>(x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
                    apply($function, x, vm)
                }
            )*}
        }
    };
}

plain_functions! {
    acos = elementary::acos;
    acosh = special::acosh;
    asin = elementary::asin;
    asinh = special::asinh;
    atan = |x| elementary::atan2(x, 1.0);
    atanh = special::atanh;
    cbrt = special::cbrt;
    cos = elementary::cos;
    cosh = special::cosh;
    erf = special::erf;
    erfc = special::erfc;
    exp = elementary::exp;
    exp2 = |x| pow(2.0, x);
    expm1 = special::expm1;
    fabs = f64::abs;
    gamma = special::gamma;
    lgamma = special::lgamma;
    log1p = special::log1p;
    radians = |x| x * (PI / 180.0);
    sin = elementary::sin;
    sinh = special::sinh;
    sqrt = libm::sqrt;
    tan = elementary::tan;
    tanh = special::tanh;
    ulp = |x| if is_finite(x) { to_f64(&[1], decompose(x).1 as isize, false) } else { x.abs() };
}

struct Math;

#[functions(MATH)]
impl Math {
    fn atan2<'s>(x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply_to_two(elementary::atan2, x, y, vm)
    }

    fn copysign<'s>(x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply_to_two(f64::copysign, x, y, vm)
    }

    fn pow<'s>(x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply_to_two(pow, x, y, vm)
    }

    fn fmod<'s>(x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply_to_two(|x, y| modulo(x, y).0, x, y, vm)
    }

    fn remainder<'s>(x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply_to_two(nearest_remainder, x, y, vm)
    }

    fn degrees(x: f64) -> f64 {
        x * (180.0 / PI)
    }

    fn log<'s>(x: Handle, base: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let natural = logarithm(x, Base::E, vm)?;
        let divisor = base.map_or(Ok(1.0), |base| logarithm(base, Base::E, vm))?;
        crate::types::float::binary(BinaryOp::Divide, natural, divisor, vm)
    }

    fn log2(x: Handle, vm: &mut Vm) -> Result<f64> {
        logarithm(x, Base::Two, vm)
    }

    fn log10(x: Handle, vm: &mut Vm) -> Result<f64> {
        logarithm(x, Base::Ten, vm)
    }

    fn fma(x: f64, y: f64, z: f64, vm: &mut Vm) -> Result<f64> {
        let result = sums::fused_multiply_add(x, y, z);
        match checked(result, &[x, y, z], false, vm) {
            Err(_) if result.is_nan() => raise!(vm, ValueError, "invalid operation in fma"),
            Err(_) => raise!(vm, OverflowError, "overflow in fma"),
            fine => fine,
        }
    }

    fn isfinite(x: f64) -> bool {
        is_finite(x)
    }

    fn isinf(x: f64) -> bool {
        x.is_infinite()
    }

    fn isnan(x: f64) -> bool {
        x.is_nan()
    }

    fn isclose(
        #[keyword] a: f64,
        #[keyword] b: f64,
        #[keyword_only]
        #[default(1e-9)]
        rel_tol: f64,
        #[keyword_only]
        #[default(0.0)]
        abs_tol: f64,
        vm: &mut Vm,
    ) -> Result<bool> {
        is_close(if a == b { 0.0 } else { (a - b).abs() }, a.abs().max(b.abs()), rel_tol, abs_tol, vm)
    }

    fn floor<'s>(x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        to_whole(x, names::__floor__, libm::floor, vm)
    }

    fn ceil<'s>(x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        to_whole(x, names::__ceil__, libm::ceil, vm)
    }

    fn trunc<'s>(x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match x.call_special(names::__trunc__, &[], vm)? {
            Some(whole) => Ok(whole),
            None => raise!(vm, TypeError, "type {t} doesn't define __trunc__ method", x),
        }
    }

    fn modf<'s>(x: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let (fraction, whole) = libm::modf(x);
        let pair = [vm.new_float(if x.is_nan() { x } else { fraction })?, vm.new_float(whole)?];
        vm.new_tuple(&pair)
    }

    fn frexp<'s>(x: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let (mantissa, exponent) = libm::frexp(x);
        let pair = [vm.new_float(mantissa)?, vm.new_int(exponent.into())?];
        vm.new_tuple(&pair)
    }

    fn ldexp(x: f64, exponent: Handle, vm: &mut Vm) -> Result<f64> {
        if !exponent.get(vm).is_int() {
            return raise!(vm, TypeError, "Expected an int as second argument to ldexp.");
        }
        let exponent = exponent.to_isize_saturating(vm)?.clamp(-9999, 9999);
        checked(libm::scalbn(x, exponent as i32), &[x], false, vm)
    }

    fn nextafter(x: f64, y: f64, #[keyword_only] steps: Option<Handle>, vm: &mut Vm) -> Result<f64> {
        let steps = steps.and_then(Handle::unless_none).unwrap_or(Handle::TRUE).index(vm)?.integer(vm);
        if steps.negative {
            return raise!(vm, ValueError, "steps must be a non-negative integer");
        }
        let (from, to, steps) = (ordinal(x), ordinal(y), steps.to_u64().unwrap_or(u64::MAX));
        let reached = if from < to { from.wrapping_add_unsigned(steps) } else { from.wrapping_sub_unsigned(steps) };
        Ok(match reached {
            _ if steps == 0 || x.is_nan() => x,
            _ if steps >= from.abs_diff(to) && (to != 0 || from == 0 || steps > from.unsigned_abs()) || y.is_nan() => y,
            0 => 0f64.copysign(x),
            _ => f64::from_bits(reached.unsigned_abs() | reached as u64 & 1 << 63),
        })
    }
}
