//! Magnitudes to and from doubles, rounded correctly. Signs are the caller's business.

use core::cmp::Ordering;

use anthill_macros::outlined;

use crate::extended::Extended;
use crate::limbs::{any_below, assign, bit_length, bits_at, div_rem, shift_left, trimmed};
use crate::word::{IS_WIDE, join, split};

/// The exponent of a subnormal's last bit.
pub const MIN_EXPONENT: i32 = -1074;

/// Tells whether `x` is finite, from its bits: a float comparison is a call on a chip with no floating-point unit.
#[outlined]
pub fn is_finite(x: f64) -> bool {
    (x.to_bits() >> 52) as u32 & 0x7ff != 0x7ff
}

/// Tells whether `x` is a zero of either sign.
#[outlined]
pub fn is_zero(x: f64) -> bool {
    x.to_bits() << 1 == 0
}

/// Compares two doubles. A NaN has no order.
#[outlined]
pub fn order(x: f64, y: f64) -> Option<Ordering> {
    x.partial_cmp(&y)
}

/// Returns `(mantissa, exponent)` such that a finite `x` has the magnitude `mantissa * 2**exponent`.
#[outlined]
pub fn decompose(x: f64) -> (u64, i32) {
    let fraction = x.to_bits() & ((1 << 52) - 1);
    match (x.to_bits() >> 52) as i32 & 0x7ff {
        0 => (fraction, MIN_EXPONENT),
        biased => (fraction | 1 << 52, biased - 1 + MIN_EXPONENT),
    }
}

/// Returns the double nearest to `x * 2**exponent`, ties to even, or infinity.
///
/// `inexact` says that the true value is a little more than `x`, which must then have more than 53 bits.
pub fn to_f64(x: &[u32], exponent: isize, inexact: bool) -> f64 {
    let length = bit_length(x) as isize;
    let last_bit = (length - 53).saturating_add(exponent).max(MIN_EXPONENT as isize);
    if length == 0 {
        return 0.0;
    } else if last_bit > 1023 - 52 {
        return f64::INFINITY;
    }
    let from = |start| join(bits_at(x, start + 32), bits_at(x, start));
    let dropped = last_bit.saturating_sub(exponent);
    let mantissa = if dropped <= 0 {
        from(0) << -dropped
    } else {
        let half = dropped as usize - 1;
        let bits = from(half);
        (bits >> 1) + u64::from(bits & 1 != 0 && (bits & 2 != 0 || inexact || any_below(x, half)))
    };
    // The leading bit adds one to the exponent field, and so does a carry from rounding, up to infinity.
    f64::from_bits((((last_bit - MIN_EXPONENT as isize) as u64) << 52) + mantissa)
}

/// Returns how many limbs [`divide_to_f64`] needs for operands of these lengths.
pub fn divide_len(dividend: usize, divisor: usize) -> usize {
    dividend.max(divisor + 2) + 1 + divisor
}

/// Returns the double nearest to `dividend / divisor * 2**twos`, or infinity. The divisor is trimmed and not zero.
pub fn divide_to_f64(dividend: &[u32], divisor: &[u32], twos: isize, work: &mut [u32]) -> f64 {
    let (copy, x) = work.split_at_mut(divisor.len());
    let shift = (bit_length(divisor) + 55).saturating_sub(bit_length(dividend));
    assign(copy, divisor);
    assign(x, dividend);
    shift_left(x, shift);
    div_rem(x, copy);
    let (remainder, quotient) = x.split_at(copy.len());
    to_f64(quotient, twos - shift as isize, !trimmed(remainder).is_empty())
}

/// Returns the value of a 16-bit float.
pub fn from_half(bits: u16) -> f64 {
    let (biased, fraction) = (isize::from(bits as i16 >> 10 & 31), u32::from(bits & 0x3ff));
    let magnitude = match biased {
        0 => to_f64(&[fraction], -24, false),
        31 if fraction == 0 => f64::INFINITY,
        31 => f64::NAN,
        _ => to_f64(&[fraction | 0x400], biased - 25, false),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

/// Returns the nearest 16-bit float, ties to even, or infinity.
pub fn to_half(x: f64) -> u16 {
    let (mantissa, exponent) = decompose(x);
    let last_bit = (exponent + 42).max(-24);
    // Scaled so that the last bit is a subnormal's, the double's bits are the rounded mantissa.
    let rounded = to_f64(&split(mantissa), (exponent - last_bit + MIN_EXPONENT) as isize, false).to_bits() as i32;
    let magnitude = if x.is_nan() { 0x7e00 } else { (((last_bit + 24) << 10) + rounded).min(0x7c00) as u16 };
    magnitude | u16::from(x.is_sign_negative()) << 15
}

/// Returns C's `fmod(x, y)`, which is exact and has the sign of `x`, and whether the quotient is odd.
pub fn modulo(x: f64, y: f64) -> (f64, bool) {
    if !is_finite(x) || y.is_nan() || is_zero(y) {
        return (f64::NAN, false);
    } else if x.to_bits() << 1 < y.to_bits() << 1 {
        return (x, false);
    }
    let ((mut rest, x_exponent), (mut divisor, mut y_exponent)) = (decompose(x), decompose(y));
    while divisor >> 52 == 0 {
        (divisor, y_exponent) = (divisor << 1, y_exponent - 1);
    }
    // What twice the divisor leaves tells whether the quotient is odd.
    let (modulus, mut shift) = (2 * divisor, x_exponent - y_exponent);
    while shift > 0 {
        let bits = if IS_WIDE { shift.min(64) } else { 1 };
        rest = match rest << 1 {
            _ if IS_WIDE => ((u128::from(rest) << bits) % u128::from(modulus)) as u64,
            doubled => doubled.checked_sub(modulus).unwrap_or(doubled),
        };
        shift -= bits;
    }
    let is_odd = rest >= divisor;
    (Extended::new(x.is_sign_negative(), if is_odd { rest - divisor } else { rest }, y_exponent).to_f64(), is_odd)
}

/// Returns the nearest whole number. Ties go to the even one, since that is how a sum with no room for a fraction rounds.
pub fn nearest_whole(x: f64) -> f64 {
    const ALL_WHOLE: f64 = (1u64 << 52) as f64;
    if x.abs().to_bits() < ALL_WHOLE.to_bits() { (x.abs() + ALL_WHOLE - ALL_WHOLE).copysign(x) } else { x }
}

/// Returns `x * 2**twos`, rounded to the nearest double.
pub fn scale(x: f64, twos: i32) -> f64 {
    if is_finite(x) { Extended::from_f64(x).scaled(twos).to_f64() } else { x }
}

/// Returns the `n` for which the magnitude of a finite `x`, which is not zero, is at least `2**(n - 1)` and below `2**n`.
pub fn magnitude_bits(x: f64) -> i32 {
    Extended::from_f64(x).bit_length()
}
