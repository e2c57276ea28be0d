//! `x**y`: repeated squaring for the whole part of `y`, and the logarithm for its fraction.

use crate::binary::{decompose, is_finite, is_zero};
use crate::elementary::{binary_logarithm, power_of_two};
use crate::extended::Extended;
use crate::limbs;
use crate::word::{join, mul_high, split};

/// Each squaring doubles the error, so from this power on an [`Extended`] has too few bits to spare.
const LONG_POWER: u64 = 64;
/// The most that a short power is off by for each of its factors, in units of its last bit.
const ERROR_PER_FACTOR: u32 = 4;

/// Returns `x**y`, with the special values of IEEE 754.
pub fn pow(x: f64, y: f64) -> f64 {
    if y.to_bits() == 2f64.to_bits() {
        return x * x;
    } else if y.to_bits() == 0.5f64.to_bits() && x > 0.0 {
        return crate::root::sqrt(x);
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
        let mut is_short = count < LONG_POWER;
        loop {
            let mut power = if is_short { short_power(base, count as u32) } else { long_power(x, count) };
            if exponent.negative && count != 0 {
                power = Extended::ONE / power;
            }
            if !fraction.is_zero() {
                power = power * fractional_power(base, fraction);
            } else if is_short && power.is_near_a_tie(ERROR_PER_FACTOR * count as u32) {
                is_short = false;
                continue;
            }
            break power.to_f64();
        }
    };
    if count & 1 != 0 && fraction.is_zero() { magnitude.copysign(x) } else { magnitude }
}

fn fractional_power(base: Extended, exponent: Extended) -> Extended {
    let (twos, rest) = binary_logarithm(base);
    // The first product is exact, since its factors have at most 11 and 53 bits.
    let (whole, fraction) = (Extended::from_i32(twos) * exponent.with_sign(false)).floor_and_rest();
    let (fraction, carry) = fraction.overflowing_add(mul_high(rest, exponent.fixed(64)));
    let whole = whole + i32::from(carry);
    if exponent.negative { power_of_two(!whole, !fraction) } else { power_of_two(whole, fraction) }
}

fn short_power(mut base: Extended, mut count: u32) -> Extended {
    let mut power = if count & 1 == 0 { Extended::ONE } else { base };
    while count > 1 {
        (base, count) = (base * base, count / 2);
        if count & 1 != 0 {
            power = power * base;
        }
    }
    power
}

/// Returns the magnitude of `x**count`, or something as far out of a double's range.
fn long_power(x: f64, count: u64) -> Extended {
    let ((mantissa, exponent), count) = (decompose(x), split(count));
    // The top limb may have one bit, so three more than the count has leave 64 good bits.
    let mut power = Truncated { limbs: [1, 0, 0, 0, 0], len: limbs::trimmed(&count).len() + 3, twos: 0 };
    for bit in (0..limbs::bit_length(&count)).rev() {
        power.multiply(&{ power.limbs }, power.twos);
        if limbs::bits_at(&count, bit) & 1 != 0 {
            power.multiply(&split(mantissa), exponent);
        }
    }
    // The last bit stands for all that is dropped, so that only a true tie looks like one.
    let excess = limbs::bit_length(&power.limbs).saturating_sub(64);
    let is_inexact = limbs::shift_right(&mut power.limbs, excess);
    Extended::new(false, join(power.limbs[1], power.limbs[0] | u32::from(is_inexact)), power.twos + excess as i32)
}

/// The number `limbs * 2**twos`, which keeps only its top `len` limbs.
struct Truncated {
    limbs: [u32; 5],
    len: usize,
    twos: i32,
}

impl Truncated {
    #[inline(never)]
    fn multiply(&mut self, factor: &[u32], twos: i32) {
        let mut product = [0; 10];
        limbs::multiply(&mut product, limbs::trimmed(&self.limbs), limbs::trimmed(factor));
        let dropped = limbs::trimmed(&product).len().saturating_sub(self.len);
        limbs::assign(&mut self.limbs, &product[dropped..]);
        self.twos = (self.twos + twos + 32 * dropped as i32).clamp(-8192, 8192);
    }
}
