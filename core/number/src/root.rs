//! The square root, rounded correctly.

use crate::binary::{decompose, is_finite, is_zero};
use crate::word::IS_WIDE;

/// Returns the square root, with the special values of IEEE 754.
#[inline]
pub fn sqrt(x: f64) -> f64 {
    // A large machine has an instruction for it. For a small one, `libm`'s routine takes three times the flash.
    if IS_WIDE { libm::sqrt(x) } else { sqrt_by_division(x) }
}

#[inline(never)]
fn sqrt_by_division(x: f64) -> f64 {
    if is_zero(x) || x.is_sign_negative() || !is_finite(x) {
        return if x < 0.0 { f64::NAN } else { x };
    }
    let (mut mantissa, mut exponent) = decompose(x);
    while mantissa >> 52 == 0 || exponent & 1 != 0 {
        (mantissa, exponent) = (mantissa << 1, exponent - 1);
    }
    // Newton's method finds the root of the top 32 bits. It stays above it, and ends at most one too high.
    let top = (mantissa >> 22) as u32;
    let mut root = (top >> 17) + 0x8000;
    for _ in 0..3 {
        root = (root + top / root) / 2;
    }
    root = root.min(0xffff);
    root -= u32::from(root * root > top);
    // Each step brings down bits as long division does, and guesses one too many at most: Zimmermann's method.
    let (mut root, mut rest, mut unread) = (u64::from(root), u64::from(top - root * root), (mantissa as u32) << 10);
    for bits in [16, 22] {
        let dividend = rest << bits | u64::from(unread >> 16);
        let digit = dividend / (2 * root);
        rest = ((dividend % (2 * root)) << bits | u64::from(unread & 0xffff)).wrapping_sub(digit * digit);
        (root, unread) = ((root << bits) + digit, 0);
        if (rest as i64) < 0 {
            root -= 1;
            rest = rest.wrapping_add(2 * root + 1);
        }
    }
    // The root has 54 bits, and is never a tie. Its leading bit adds one to the exponent field.
    f64::from_bits((((exponent / 2 + 1048) as u64) << 52) + root.div_ceil(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_agrees_with_libm() {
        let random =
            core::iter::successors(Some(1u64), |state| Some(state.wrapping_mul(6_364_136_223_846_793_005) ^ 2));
        let squares = (0..70_000).map(|n| f64::from(n) * f64::from(n)).flat_map(|x| [x.next_down(), x, x.next_up()]);
        let edges = [-0.0, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1e-310];
        for x in random.take(200_000).map(f64::from_bits).chain(squares).chain(edges) {
            let (ours, theirs) = (sqrt_by_division(x), libm::sqrt(x));
            assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{x:e}");
        }
    }
}
