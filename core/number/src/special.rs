//! The hyperbolic, gamma and error functions and their like, built on the series in [`crate::elementary`].
//!
//! With bits to spare and no overflow, each is its textbook formula, in a fifth of the flash that `libm`'s take.
//! A domain error or a pole gives NaN, and an overflow gives an infinity.

use crate::binary::{self, is_finite, is_zero};
use crate::elementary::{
    FAR_BITS, HALF_PI, binary_logarithm, exp_minus_one, exponential, fraction, log_one_plus, logarithm, power_of_two,
    series, sine, square,
};
use crate::extended::Extended;
use crate::word::mul_high;

const ONE: Extended = Extended::ONE;
const HALF: Extended = Extended::constant(1 << 63, -64);
const TWO: Extended = Extended::constant(1 << 63, -62);
const INVERSE_ROOT_OF_PI: Extended = Extended::constant(0x906e_ba82_14db_688d, -64);
/// `ln(2 * pi) / 2 - 1 / 2`
const STIRLING_CONSTANT: Extended = Extended::constant(0xd67f_1c86_4beb_4a69, -65);

/// Applies `function` to anything but a NaN or a zero, which are returned. An infinity is passed as a huge number.
#[inline(never)]
fn keeping_zero(x: f64, function: fn(Extended) -> Option<Extended>) -> f64 {
    if x.abs() > 0.0 { function(Extended::from_f64(x)).map_or(f64::NAN, Extended::to_f64) } else { x }
}

/// The same for an odd function, given for positive numbers.
#[inline(never)]
fn odd(x: f64, function: fn(Extended) -> Option<Extended>) -> f64 {
    keeping_zero(x.abs(), function).copysign(x)
}

fn positive(x: Extended) -> Option<Extended> {
    (!x.negative && !x.is_zero()).then_some(x)
}

pub fn exp2(x: f64) -> f64 {
    let power = |x: Extended| {
        if x.bit_length() > FAR_BITS {
            return Some(exponential(x));
        }
        let (whole, fraction) = x.floor_and_rest();
        Some(power_of_two(whole, fraction))
    };
    if is_zero(x) { 1.0 } else { keeping_zero(x, power) }
}

pub fn expm1(x: f64) -> f64 {
    keeping_zero(x, |x| Some(exp_minus_one(x)))
}

pub fn log1p(x: f64) -> f64 {
    if x == f64::INFINITY { x } else { keeping_zero(x, |x| positive(ONE + x).map(|_| log_one_plus(x))) }
}

pub fn sinh(x: f64) -> f64 {
    odd(x, |x| Some((exp_minus_one(x) - exp_minus_one(-x)).scaled(-1)))
}

pub fn cosh(x: f64) -> f64 {
    if is_zero(x) { 1.0 } else { keeping_zero(x, |x| Some((exponential(x) + exponential(-x)).scaled(-1))) }
}

pub fn tanh(x: f64) -> f64 {
    odd(x, |x| {
        let grown = exp_minus_one(x.scaled(1));
        Some(grown / (grown + TWO))
    })
}

pub fn asinh(x: f64) -> f64 {
    if is_finite(x) { odd(x, |x| Some(log_one_plus(x + x * x / (ONE + (ONE + x * x).sqrt())))) } else { x }
}

pub fn acosh(x: f64) -> f64 {
    let of_excess = |x: Extended| {
        let excess = x - ONE;
        (!excess.negative || excess.is_zero()).then(|| log_one_plus(excess + (excess * (x + ONE)).sqrt()))
    };
    match x {
        f64::INFINITY => x,
        _ if is_zero(x) => f64::NAN,
        _ => keeping_zero(x, of_excess).abs(),
    }
}

pub fn atanh(x: f64) -> f64 {
    odd(x, |x| Some(log_one_plus(x.scaled(1) / positive(ONE - x)?).scaled(-1)))
}

pub fn cbrt(x: f64) -> f64 {
    const THIRD: u64 = fraction(1, 3);
    let root = |x| {
        let (twos, rest) = binary_logarithm(x);
        Some(power_of_two(twos.div_euclid(3), twos.rem_euclid(3) as u64 * THIRD + mul_high(rest, THIRD)))
    };
    if is_finite(x) { odd(x, root) } else { x }
}

/// Returns `erf(x)` for a positive `x`, or `erfc(x)` if `complement`.
fn error_function(x: Extended, complement: bool) -> Extended {
    // The sums are kept as fractions, which spares a division for each term.
    let (square, mut sum, mut divisor) = (x * x, x, ONE);
    let bell = exponential(-square) * INVERSE_ROOT_OF_PI;
    let is_small = square.bit_length() <= 1;
    let direct = if is_small {
        for odd in (1..32).rev() {
            divisor = divisor * Extended::from_i32(2 * odd + 1);
            sum = x * divisor + sum * square.scaled(1);
        }
        bell * sum.scaled(1) / divisor
    } else {
        // Laplace's continued fraction converges faster the further out `x` is.
        for term in (1..12 + (640 >> square.bit_length().min(16))).rev() {
            (sum, divisor) = (x * sum + Extended::from_i32(term).scaled(-1) * divisor, sum);
        }
        bell * divisor / sum
    };
    if is_small == complement { ONE - direct } else { direct }
}

pub fn erf(x: f64) -> f64 {
    // From six on, the difference from one is too small to show.
    if x.abs() >= 6.0 { 1f64.copysign(x) } else { odd(x, |x| Some(error_function(x, false))) }
}

pub fn erfc(x: f64) -> f64 {
    let complement =
        |x: Extended| Some(if x.negative { ONE + error_function(-x, false) } else { error_function(x, true) });
    if is_zero(x) { 1.0 } else { keeping_zero(x, complement) }
}

/// Returns `(exponent, divisor)` such that `gamma(x)` is `e**exponent / divisor`, unless the finite `x` is a pole.
fn gamma_parts(x: f64) -> Option<(Extended, Extended)> {
    /// The coefficients of Stirling's series after the first. Their signs alternate.
    static STIRLING: [u64; 6] = [
        fraction(1, 360),
        fraction(1, 1260),
        fraction(1, 1680),
        fraction(1, 1188),
        fraction(691, 360_360),
        fraction(1, 156),
    ];
    let magnitude = positive(Extended::from_f64(x.abs()))?;
    let (mut shifted, mut divisor) = (magnitude, ONE);
    // The series needs an argument of 16 or more.
    while shifted.bit_length() <= 4 {
        (divisor, shifted) = (divisor * shifted, shifted + ONE);
    }
    let inverse = ONE / shifted;
    let correction = Extended::new(false, const { fraction(1, 12) } - series(square(inverse), &STIRLING, 1, true), -64);
    let exponent = (shifted - HALF) * (logarithm(shifted) - ONE) + (STIRLING_CONSTANT + correction * inverse);
    if x.is_sign_positive() {
        return Some((exponent, divisor));
    }
    // Euler's reflection formula.
    let right_angles = Extended::from_f64(binary::modulo(-x, 2.0).0).scaled(1);
    let quadrant = right_angles.round();
    let sine = sine(quadrant as u32, (right_angles - Extended::from_i32(quadrant)) * HALF_PI);
    (!sine.is_zero()).then(|| (-exponent, -sine * magnitude / (HALF_PI.scaled(1) * divisor)))
}

pub fn gamma(x: f64) -> f64 {
    if !is_finite(x) {
        return if x > 0.0 { x } else { f64::NAN };
    }
    gamma_parts(x).map_or(f64::NAN, |(exponent, divisor)| (exponential(exponent) / divisor).to_f64())
}

pub fn lgamma(x: f64) -> f64 {
    match x {
        1.0 | 2.0 => 0.0,
        _ if !is_finite(x) => x.abs(),
        _ => gamma_parts(x)
            .map_or(f64::NAN, |(exponent, divisor)| (exponent - logarithm(divisor.with_sign(false))).to_f64()),
    }
}
