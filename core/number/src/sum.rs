//! Sums of doubles and of their products with no rounding until the end.

use core::ops::Range;

use crate::word::{IS_WIDE, mul_high, split};
use crate::{binary, limbs, signed};

/// The exponent of the lowest bit: that of the smallest product.
const LOWEST: i32 = 2 * binary::MIN_EXPONENT;
const BLOCK: usize = 8;
const LIMBS: usize = 17 * BLOCK;

/// A fixed-point number in two's complement, wide enough for any product of doubles with 64 bits of headroom.
pub struct ExactSum([u32; LIMBS]);

impl Default for ExactSum {
    #[inline(always)]
    fn default() -> Self {
        Self([0; LIMBS])
    }
}

impl ExactSum {
    /// Adds `x * y`, where both are finite.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn add_product(&mut self, x: f64, y: f64) {
        let ((a, a_exponent), (b, b_exponent)) = (binary::decompose(x), binary::decompose(y));
        let position = (a_exponent + b_exponent - LOWEST) as usize;
        let ([first, second], [third, fourth]) = (split(a.wrapping_mul(b)), split(mul_high(a, b)));
        let mut product = [first, second, third, fourth, 0];
        limbs::shift_left(&mut product, position % 32);
        let place = &mut self.0[position / 32..];
        if x.is_sign_negative() == y.is_sign_negative() {
            limbs::add(place, &product);
        } else {
            limbs::subtract(place, &product);
        }
    }

    /// Returns the double nearest to the sum, or an infinity.
    pub fn to_f64(&mut self) -> f64 {
        let negative = signed::from_twos_complement(&mut self.0);
        let used = self.used();
        let magnitude = binary::to_f64(&self.0[used.clone()], LOWEST as isize + 32 * used.start as isize, false);
        if negative {
            limbs::negate(&mut self.0);
        }
        if negative { -magnitude } else { magnitude }
    }

    /// A range of limbs outside which all are zero. A large machine passes over those in blocks.
    fn used(&self) -> Range<usize> {
        let is_used = |block: &[u32]| block.iter().fold(0, |any, limb| any | limb) != 0;
        let blocks = self.0.as_chunks::<BLOCK>().0;
        let find = || {
            Some(blocks.iter().position(|block| is_used(block))?..blocks.iter().rposition(|block| is_used(block))? + 1)
        };
        if IS_WIDE { find().map_or(0..0, |used| used.start * BLOCK..used.end * BLOCK) } else { 0..LIMBS }
    }
}
