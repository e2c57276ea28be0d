//! `cmath`
//!
//! The inverse functions use the formulas in Kahan's "Branch Cuts for Complex Elementary Functions", in which the sign
//! of a zero picks the side of a cut. Infinities and NaNs follow Annex G of the C standard.

use core::f64::consts::{E, FRAC_PI_2, LN_2, LN_10, PI, TAU};

use anthill_number::binary::is_finite;
use anthill_number::elementary::{self, Base, atan2, cos, hypot, sin};
use anthill_number::special;

use super::math::{domain_error, is_close, range_error};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::types::complex::Complex;

pub static CMATH: NativeModule = NativeModule::new("cmath").functions(&[&CMATH_FUNCTIONS]).constants(&[
    ("e", Constant::Float(&E)),
    ("inf", Constant::Float(&f64::INFINITY)),
    ("infj", Constant::Made(|vm| vm.new_imaginary(f64::INFINITY))),
    ("nan", Constant::Float(&f64::NAN)),
    ("nanj", Constant::Made(|vm| vm.new_imaginary(f64::NAN))),
    ("pi", Constant::Float(&PI)),
    ("tau", Constant::Float(&TAU)),
]);

/// Beyond these, sums of two parts and exponentials of one may overflow.
const LARGE: f64 = f64::MAX / 4.0;
const LOG_LARGE: f64 = 708.0;

impl FromPython<'_> for Complex {
    fn from_python(given: Handle, _: &NativeCall, vm: &mut Vm) -> Result<Self> {
        given.to_complex(vm)
    }
}

fn complex(re: f64, im: f64) -> Complex {
    Complex { re, im }
}

fn has_nan(z: Complex) -> bool {
    z.re.is_nan() || z.im.is_nan()
}

fn is_large(z: Complex) -> bool {
    !(z.re.abs() <= LARGE && z.im.abs() <= LARGE)
}

fn ln(x: f64) -> f64 {
    elementary::log(x, 0, Base::E)
}

/// `ln(abs(z) * 2**twos)`, for parts of any size.
fn log_length(z: Complex, twos: i32) -> f64 {
    let scale = if is_large(z) { -2 } else { 54 * i32::from(z.abs() < f64::MIN_POSITIVE) };
    elementary::log(hypot(libm::scalbn(z.re, scale), libm::scalbn(z.im, scale)), twos - scale, Base::E)
}

/// A product in which a zero outweighs an infinity or a NaN.
fn times(a: f64, b: f64) -> f64 {
    match (a, b) {
        (0.0, other) if other.is_nan() => a,
        (other, 0.0) if other.is_nan() => b,
        (0.0, _) | (_, 0.0) => 0f64.copysign(a) * 1f64.copysign(b),
        _ => a * b,
    }
}

/// `(real(x) * cos(y), imaginary(x) * sin(y))`, for functions that grow as `e**x`.
fn grow(z: Complex, real: fn(f64) -> f64, imaginary: fn(f64) -> f64) -> Complex {
    let (x, rest) = if z.re.abs() > LOG_LARGE { (z.re - 1f64.copysign(z.re), E) } else { (z.re, 1.0) };
    let rest = if real(x) < 1.0 && real(x) > 0.0 { 1.0 / rest } else { rest };
    let re = if real(x).is_infinite() && !is_finite(z.im) { f64::INFINITY } else { times(real(x), cos(z.im)) * rest };
    complex(re, times(imaginary(x), sin(z.im)) * rest)
}

/// `function(i * z) / i`
fn turned(function: fn(Complex) -> Complex, z: Complex) -> Complex {
    let result = function(complex(-z.im, z.re));
    complex(result.im, -result.re)
}

fn sqrt(z: Complex) -> Complex {
    if z.im.is_infinite() || z.is_zero() {
        return complex(z.im.abs(), z.im);
    }
    let half_scale = if z.abs() < 1.0 { 27 } else { -1 };
    let (x, y) = (libm::scalbn(z.re.abs(), 2 * half_scale), libm::scalbn(z.im, 2 * half_scale));
    let larger = libm::scalbn(anthill_number::sqrt((x + hypot(x, y)) / 2.0), -half_scale);
    let smaller = z.im.abs() / (2.0 * larger);
    if z.re >= 0.0 { complex(larger, smaller.copysign(z.im)) } else { complex(smaller, larger.copysign(z.im)) }
}

fn log(z: Complex) -> Complex {
    let (larger, smaller) = (z.re.abs().max(z.im.abs()), z.re.abs().min(z.im.abs()));
    let is_near_one = (0.71..=1.73).contains(&z.abs());
    let re = if is_near_one {
        special::log1p((larger - 1.0) * (larger + 1.0) + smaller * smaller) / 2.0
    } else {
        log_length(z, 0)
    };
    complex(re, z.phase())
}

fn cosh(z: Complex) -> Complex {
    grow(z, special::cosh, special::sinh)
}

fn sinh(z: Complex) -> Complex {
    grow(z, special::sinh, special::cosh)
}

fn tanh(z: Complex) -> Complex {
    if z.re.is_infinite() || z.re.abs() > LOG_LARGE && is_finite(z.im) {
        return complex(1f64.copysign(z.re), times(4.0 * sin(z.im) * cos(z.im), elementary::exp(-2.0 * z.re.abs())));
    } else if z.im == 0.0 {
        return complex(special::tanh(z.re), z.im);
    }
    let (x, y, secant) = (special::tanh(z.re), elementary::tan(z.im), 1.0 / special::cosh(z.re));
    let divisor = 1.0 + (x * y) * (x * y);
    complex(x * (1.0 + y * y) / divisor, y / divisor * secant * secant)
}

fn acos(z: Complex) -> Complex {
    if is_large(z) {
        let re = if z.re == 0.0 { FRAC_PI_2 } else { atan2(z.im.abs(), z.re) };
        return complex(re, -log_length(z, 1).copysign(z.im));
    }
    let (a, b) = (sqrt(complex(1.0 - z.re, -z.im)), sqrt(complex(1.0 + z.re, z.im)));
    complex(2.0 * atan2(a.re, b.re), special::asinh(b.re * a.im - b.im * a.re))
}

fn acosh(z: Complex) -> Complex {
    if is_large(z) {
        return complex(log_length(z, 1), z.phase());
    }
    let (a, b) = (sqrt(complex(z.re - 1.0, z.im)), sqrt(complex(z.re + 1.0, z.im)));
    complex(special::asinh(a.re * b.re + a.im * b.im), 2.0 * atan2(a.im, b.re))
}

fn asinh(z: Complex) -> Complex {
    if is_large(z) {
        return complex(log_length(z, 1).copysign(z.re), if z.im == 0.0 { z.im } else { atan2(z.im, z.re.abs()) });
    }
    let (a, b) = (sqrt(complex(1.0 + z.im, -z.re)), sqrt(complex(1.0 - z.im, z.re)));
    complex(special::asinh(a.re * b.im - b.re * a.im), atan2(z.im, a.re * b.re - a.im * b.im))
}

fn atanh(z: Complex) -> Complex {
    let y = z.im.abs();
    if z.re < 0.0 {
        -atanh(-z)
    } else if z.re > 1e153 || y > 1e153 || z.re == 0.0 && y.is_nan() {
        let half = hypot(z.re / 2.0, y / 2.0);
        let re = if z.is_infinite() || z.re == 0.0 { 0f64.copysign(z.re) } else { z.re / 4.0 / half / half };
        complex(re, if y.is_nan() || z.re.is_nan() && is_finite(y) { f64::NAN } else { FRAC_PI_2.copysign(z.im) })
    } else if z.re == 1.0 && y < 1e-153 {
        complex((LN_2 - ln(y)) / 2.0, (atan2(2.0, -y) / 2.0).copysign(z.im))
    } else {
        let gap = 1.0 - z.re;
        complex(
            special::log1p(4.0 * z.re / (gap * gap + y * y)) / 4.0,
            -atan2(-2.0 * z.im, gap * (1.0 + z.re) - y * y) / 2.0,
        )
    }
}

/// Raises for a NaN that came from numbers, and for an infinity that came from finite ones: at a pole, or by overflow.
fn checked(result: Complex, z: Complex, has_poles: bool, vm: &mut Vm) -> Result<Complex> {
    let is_new_infinity = result.is_infinite() && z.is_finite();
    if has_nan(result) && !has_nan(z) || is_new_infinity && has_poles {
        domain_error(vm)
    } else if is_new_infinity {
        range_error(vm)
    } else {
        Ok(result)
    }
}

fn finish<'s>(result: Complex, z: Complex, has_poles: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = checked(result, z, has_poles, vm)?;
    vm.new_complex(result)
}

#[inline(never)]
fn apply<'s>(function: fn(Complex) -> Complex, has_poles: bool, z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let z = z.to_complex(vm)?;
    finish(function(z), z, has_poles, vm)
}

struct Cmath;

#[functions(CMATH)]
impl Cmath {
    fn acos<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(acos, false, z, vm)
    }

    fn acosh<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(acosh, false, z, vm)
    }

    fn asin<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| turned(asinh, z), false, z, vm)
    }

    fn asinh<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(asinh, false, z, vm)
    }

    fn atan<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| turned(atanh, z), true, z, vm)
    }

    fn atanh<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(atanh, true, z, vm)
    }

    fn cos<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| cosh(complex(-z.im, z.re)), false, z, vm)
    }

    fn cosh<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(cosh, false, z, vm)
    }

    fn exp<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| grow(z, elementary::exp, elementary::exp), false, z, vm)
    }

    fn log10<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| complex(log(z).re / LN_10, z.phase() / LN_10), true, z, vm)
    }

    fn sin<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| turned(sinh, z), false, z, vm)
    }

    fn sinh<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(sinh, false, z, vm)
    }

    fn sqrt<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(sqrt, false, z, vm)
    }

    fn tan<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(|z| turned(tanh, z), false, z, vm)
    }

    fn tanh<'s>(z: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        apply(tanh, false, z, vm)
    }

    fn log<'s>(z: Complex, base: Option<Complex>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(base) = base else { return finish(log(z), z, true, vm) };
        let divisor = checked(log(base), base, true, vm)?;
        match log(z).divide(divisor) {
            Some(quotient) => vm.new_complex(quotient),
            None => domain_error(vm),
        }
    }

    fn phase(z: Complex) -> f64 {
        z.phase()
    }

    fn polar<'s>(z: Complex, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let polar = checked(complex(z.abs(), z.phase()), z, false, vm)?;
        let pair = [vm.new_float(polar.re)?, vm.new_float(polar.im)?];
        vm.new_tuple(&pair)
    }

    fn rect<'s>(length: f64, angle: f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let re = if length.is_infinite() && !is_finite(angle) { f64::INFINITY } else { times(length, cos(angle)) };
        finish(complex(re, times(length, sin(angle))), complex(length, angle), false, vm)
    }

    fn isfinite(z: Complex) -> bool {
        z.is_finite()
    }

    fn isinf(z: Complex) -> bool {
        z.is_infinite()
    }

    fn isnan(z: Complex) -> bool {
        has_nan(z)
    }

    fn isclose(
        #[keyword] a: Complex,
        #[keyword] b: Complex,
        #[keyword_only]
        #[default(1e-9)]
        rel_tol: f64,
        #[keyword_only]
        #[default(0.0)]
        abs_tol: f64,
        vm: &mut Vm,
    ) -> Result<bool> {
        let distance = if a.re == b.re && a.im == b.im { 0.0 } else { hypot(a.re - b.re, a.im - b.im) };
        is_close(distance, a.abs().max(b.abs()), rel_tol, abs_tol, vm)
    }
}
