//! `math`

mod integers;
mod rare;
mod sums;

use core::f64::consts::{E, PI, TAU};

use anthill_number::binary::{is_finite, is_zero, magnitude_bits, modulo, scale, to_f64};
use anthill_number::elementary::{self, Base};
use anthill_number::pow;

use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::float::{self, FAR_OUT, exact_float, floor_or_ceiling};
use crate::types::int::BoxedInt;

pub static MATH: NativeModule = NativeModule::new("math")
    .functions(&[
        &MATH_FUNCTIONS,
        &integers::MATH_FUNCTIONS,
        &integers::rare::MATH_FUNCTIONS,
        &rare::MATH_FUNCTIONS,
        when(WHOLE_LANGUAGE, &sums::MATH_FUNCTIONS),
    ])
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

/// Converts each argument that is given. The other numbers keep their defaults.
#[inline(never)]
fn read_floats(given: &[Option<Handle>], numbers: &mut [f64], vm: &mut Vm) -> Result<()> {
    for (given, number) in given.iter().zip(numbers) {
        if let Some(given) = given {
            *number = given.to_f64(vm)?;
        }
    }
    Ok(())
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
    let result = checked(function(x, y), &[x, y], is_zero(x), vm)?;
    vm.new_float(result)
}

/// An int with no more bits than this is well within the range of a float.
const SAFE_BITS: usize = 1000;

/// The logarithm of any number, also of an int too large for a float.
#[inline(never)]
fn logarithm(x: Handle, base: Base, vm: &mut Vm) -> Result<f64> {
    let twos = if x.is::<BoxedInt>() { x.int_bit_length(vm).saturating_sub(SAFE_BITS) } else { 0 };
    let number = match twos {
        0 => x.to_f64(vm)?,
        _ if x.is_negative_int(vm) => -1.0,
        _ => to_f64(x.integer(vm).signed().limbs, -(twos as isize), false),
    };
    checked(elementary::log(number, twos as i32, base), &[number], true, vm)
}

/// Whether two numbers that are `distance` apart, and of which the larger has the magnitude `size`, are close.
pub(super) fn is_close(distance: f64, size: f64, relative: f64, absolute: f64, vm: &mut Vm) -> Result<bool> {
    if relative < 0.0 || absolute < 0.0 {
        return raise!(vm, ValueError, "tolerances must be non-negative");
    }
    Ok(is_zero(distance) || is_finite(size) && (distance <= relative * size || distance <= absolute))
}

struct Math;

#[functions(MATH)]
impl Math {
    #[name("sin cos tan asin acos atan exp fabs radians")]
    fn of_one<'s>(#[which] which: usize, x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        static FUNCTIONS: [fn(f64) -> f64; 9] = [
            elementary::sin,
            elementary::cos,
            elementary::tan,
            elementary::asin,
            elementary::acos,
            |x| elementary::atan2(x, 1.0),
            elementary::exp,
            f64::abs,
            |x| x * (PI / 180.0),
        ];
        apply(FUNCTIONS[which], x, vm)
    }

    fn sqrt<'s>(x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(anthill_number::sqrt, x, vm)
    }

    #[name("atan2 copysign pow fmod")]
    fn of_two<'s>(#[which] which: usize, x: Handle, y: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        static FUNCTIONS: [fn(f64, f64) -> f64; 4] = [elementary::atan2, f64::copysign, pow, |x, y| modulo(x, y).0];
        apply_to_two(FUNCTIONS[which], x, y, vm)
    }

    fn degrees(x: f64) -> f64 {
        x * (180.0 / PI)
    }

    fn log<'s>(x: Handle, base: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let natural = logarithm(x, Base::E, vm)?;
        let Some(base) = base else { return vm.new_float(natural) };
        float::binary(BinaryOp::Divide, natural, logarithm(base, Base::E, vm)?, vm)
    }

    #[name("log2 log10")]
    fn fixed_log(#[which] which: usize, x: Handle, vm: &mut Vm) -> Result<f64> {
        logarithm(x, if which == 0 { Base::Two } else { Base::Ten }, vm)
    }

    #[name("isfinite isinf isnan")]
    fn classify(#[which] which: usize, x: f64) -> bool {
        which == usize::from(!is_finite(x)) + usize::from(x.is_nan())
    }

    fn isclose(
        #[keyword] a: Handle,
        #[keyword] b: Handle,
        #[keyword_only] rel_tol: Option<Handle>,
        #[keyword_only] abs_tol: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<bool> {
        let mut numbers = [0.0, 0.0, 1e-9, 0.0];
        read_floats(&[Some(a), Some(b), rel_tol, abs_tol], &mut numbers, vm)?;
        let [a, b, relative, absolute] = numbers;
        let size = f64::from_bits(a.abs().to_bits().max(b.abs().to_bits()));
        is_close(if a == b { 0.0 } else { (a - b).abs() }, size, relative, absolute, vm)
    }

    #[name("floor ceil")]
    fn to_whole<'s>(#[which] which: usize, x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if exact_float(x.get(vm)).is_none()
            && let Some(whole) = x.call_special(if which == 0 { names::__floor__ } else { names::__ceil__ }, &[], vm)?
        {
            return Ok(whole);
        }
        let number = x.to_f64(vm)?;
        vm.new_int_from_f64(floor_or_ceiling(number, which == 1))
    }

    fn trunc<'s>(x: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match x.call_special(names::__trunc__, &[], vm)? {
            Some(whole) => Ok(whole),
            None => raise!(vm, TypeError, "type {t} doesn't define __trunc__ method", x),
        }
    }

    fn modf<'s>(x: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let whole = floor_or_ceiling(x, x.is_sign_negative());
        let pair = [vm.new_float((if x == whole { 0.0 } else { x - whole }).copysign(x))?, vm.new_float(whole)?];
        vm.new_tuple(&pair)
    }

    fn frexp<'s>(x: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let exponent = if is_finite(x) && !is_zero(x) { magnitude_bits(x) } else { 0 };
        let pair = [vm.new_float(scale(x, -exponent))?, vm.new_int(exponent.into())?];
        vm.new_tuple(&pair)
    }

    fn ldexp(x: f64, exponent: Handle, vm: &mut Vm) -> Result<f64> {
        if !exponent.get(vm).is_int() {
            return raise!(vm, TypeError, "Expected an int as second argument to ldexp.");
        }
        let exponent = exponent.to_isize_saturating(vm)?.clamp(-FAR_OUT, FAR_OUT);
        checked(scale(x, exponent as i32), &[x], false, vm)
    }
}
