//! Double-width multiplication and division.
//!
//! The Cortex-M0+ multiplies 32 bits to 32, and the RP2040 divides 32 bits by 32. The compiler's 64-bit routines do
//! far more than a limb needs, so small machines work in half words here.

use anthill_macros::outlined;

/// Whether the machine multiplies and divides 64-bit words, and has room for code that makes use of that.
pub(crate) const IS_WIDE: bool = cfg!(target_pointer_width = "64");

/// Returns the full product.
#[inline(always)]
pub fn mul_wide(a: u32, b: u32) -> u64 {
    if IS_WIDE { u64::from(a) * u64::from(b) } else { mul_by_halves(a, b) }
}

/// Divides `high:low` by `divisor`, giving quotient and remainder. The divisor exceeds `high`, and on a small
/// machine it has its top bit set.
#[inline(always)]
pub fn div_wide(high: u32, low: u32, divisor: u32) -> (u32, u32) {
    if IS_WIDE {
        let dividend = join(high, low);
        ((dividend / u64::from(divisor)) as u32, (dividend % u64::from(divisor)) as u32)
    } else {
        div_by_halves(high, low, divisor)
    }
}

/// Returns the top half of the product.
#[outlined]
pub fn mul_high(a: u64, b: u64) -> u64 {
    if IS_WIDE { ((u128::from(a) * u128::from(b)) >> 64) as u64 } else { mul_high_by_limbs(a, b) }
}

/// Returns `a * 2**63 / b`, where `b` has its top bit set.
pub fn div_u64_scaled(a: u64, b: u64) -> u64 {
    if IS_WIDE { ((u128::from(a) << 63) / u128::from(b)) as u64 } else { div_by_limbs(a, b) }
}

/// Joins two limbs.
#[inline(always)]
pub fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// Splits a value into two limbs, the low one first.
#[inline(always)]
pub fn split(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

#[inline(always)]
fn mul_by_halves(a: u32, b: u32) -> u64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    // The usual ladder of carries would be recognised, and turned back into a call of the general routine.
    join(a_high * b_high, a_low * b_low) + (u64::from(a_high * b_low) << 16) + (u64::from(a_low * b_high) << 16)
}

#[inline(always)]
fn mul_high_by_limbs(a: u64, b: u64) -> u64 {
    let ([a_low, a_high], [b_low, b_high]) = (split(a), split(b));
    let first = mul_wide(a_high, b_low) + (mul_wide(a_low, b_low) >> 32);
    let second = mul_wide(a_low, b_high) + (first & 0xffff_ffff);
    mul_wide(a_high, b_high) + (first >> 32) + (second >> 32)
}

fn div_by_limbs(a: u64, b: u64) -> u64 {
    let mut x = [0, (a as u32) << 31, (a >> 1) as u32, (a >> 33) as u32, 0];
    crate::limbs::div_rem(&mut x, &mut split(b));
    join(x[3], x[2])
}

fn div_by_halves(high: u32, low: u32, divisor: u32) -> (u32, u32) {
    let (mut quotient, mut rest) = (0, high);
    let (divisor_high, divisor_low) = (divisor >> 16 | 0x8000, divisor & 0xffff);
    for half in [low >> 16, low & 0xffff] {
        // Dividing by the top half alone overshoots by two at most.
        let mut guess = rest / divisor_high;
        let mut left = rest - guess * divisor_high;
        while left >> 16 == 0 && (guess >> 16 != 0 || guess * divisor_low > (left << 16 | half)) {
            guess -= 1;
            left += divisor_high;
        }
        rest = (rest << 16 | half).wrapping_sub(guess.wrapping_mul(divisor));
        quotient = quotient << 16 | guess;
    }
    (quotient, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_agree_with_native_arithmetic() {
        let halves = [0, 1, 2, 0x1234, 0x7fff, 0x8000, 0x8001, 0xfffe, 0xffff];
        let words = || halves.into_iter().flat_map(|high| halves.map(|low: u32| high << 16 | low));
        for (a, b) in words().flat_map(|a| words().map(move |b| (a, b))) {
            assert_eq!(mul_by_halves(a, b), u64::from(a) * u64::from(b));
            for divisor in words().filter(|&divisor| divisor >> 31 == 1 && divisor > a) {
                let (dividend, wide) = (join(a, b), u64::from(divisor));
                let (x, y) = (join(b, a), join(divisor, b));
                assert_eq!(mul_high_by_limbs(x, y), ((u128::from(x) * u128::from(y)) >> 64) as u64);
                assert_eq!(div_by_limbs(x, y), ((u128::from(x) << 63) / u128::from(y)) as u64);
                assert_eq!(div_by_halves(a, b, divisor), ((dividend / wide) as u32, (dividend % wide) as u32));
            }
        }
    }
}
