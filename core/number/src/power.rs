//! `x**y`: repeated squaring for the whole part of `y`, and the logarithm for its fraction.

use crate::binary::{decompose, is_finite, is_zero};
use crate::elementary::{LN_2, exponential, split_logarithm};
use crate::extended::Extended;
use crate::limbs;
use crate::word::split;

/// Each squaring doubles the error, so from this power on an [`Extended`] has too few bits to spare.
const LONG_POWER: u64 = 256;

/// Returns `x**y`, with the special values of IEEE 754.
pub fn pow(x: f64, y: f64) -> f64 {
    if y.to_bits() == 2f64.to_bits() {
        return x * x;
    } else if is_zero(y) || x.to_bits() == 1f64.to_bits() {
        return 1.0;
    } else if x.is_nan() || y.is_nan() {
        return f64::NAN;
    }
    let exponent = Extended::from_f64(y);
    // An even power this large takes all but one out of range.
    let exponent = if exponent.bit_length() > 63 { Extended::new(exponent.negative, 1, 63) } else { exponent };
    let count = exponent.fixed(0);
    let fraction = exponent - Extended::new(exponent.negative, count, 0);
    let magnitude = if is_zero(x) || !is_finite(x) {
        if is_zero(x) == exponent.negative { f64::INFINITY } else { 0.0 }
    } else if x.is_sign_negative() && !fraction.is_zero() {
        return f64::NAN;
    } else {
        let base = Extended::from_f64(x.abs());
        let whole = if count < LONG_POWER { short_power(base, count as u32) } else { long_power(x, count) };
        let scale = fractional_power(base, fraction);
        (if exponent.negative && count != 0 { scale / whole } else { scale * whole }).to_f64()
    };
    if count & 1 != 0 && fraction.is_zero() { magnitude.copysign(x) } else { magnitude }
}

fn fractional_power(base: Extended, fraction: Extended) -> Extended {
    if fraction.is_zero() {
        return Extended::ONE;
    }
    let (twos, rest) = split_logarithm(base);
    let twos = twos * fraction;
    let whole = twos.round();
    exponential((twos - Extended::from_i32(whole)) * LN_2 + rest * fraction).scaled(whole)
}

fn short_power(base: Extended, count: u32) -> Extended {
    if count <= 1 {
        return if count == 0 { Extended::ONE } else { base };
    }
    let rest = short_power(base * base, count / 2);
    if count & 1 == 0 { rest } else { rest * base }
}

/// Returns the magnitude of `x**count`, or something as far out of a double's range, from products of 128 bits.
fn long_power(x: f64, count: u64) -> Extended {
    let (mantissa, exponent) = decompose(x);
    let (mut result, mut twos, count) = ([1, 0, 0, 0], 0i32, split(count));
    for bit in (0..limbs::bit_length(&count)).rev() {
        let (mut square, mut product) = ([0; 8], [0; 10]);
        limbs::multiply_by_rows(&mut square, &result, &result);
        let is_set = limbs::bits_at(&count, bit) & 1 != 0;
        limbs::multiply_by_rows(&mut product, &square, &split(if is_set { mantissa } else { 1 }));
        let excess = limbs::bit_length(&product).saturating_sub(128);
        limbs::shift_right(&mut product, excess);
        limbs::assign(&mut result, &product);
        twos = (2 * twos + if is_set { exponent } else { 0 } + excess as i32).clamp(-8192, 8192);
    }
    Extended::from_limbs(false, &result, twos)
}
