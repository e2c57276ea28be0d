//! Python's integer operations on a sign and a magnitude.
//!
//! Each writes a magnitude to `out` and returns whether the result is negative, which for zero means nothing.

use core::cmp::Ordering;

use crate::limbs::{self, assign, limb};
use crate::word::{IS_WIDE, split};

/// An integer. Its limbs are trimmed, and zero is not negative.
#[derive(Clone, Copy)]
pub struct Signed<'a> {
    pub negative: bool,
    pub limbs: &'a [u32],
}

/// An operation on two's complement bits.
#[derive(Clone, Copy)]
pub enum Bitwise {
    And,
    Or,
    Xor,
}

impl Bitwise {
    /// Applies the operation to one limb.
    #[inline(always)]
    pub fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }
}

impl<'a> Signed<'a> {
    /// Makes an integer of any sign and limbs.
    pub fn new(negative: bool, limbs: &'a [u32]) -> Self {
        let limbs = limbs::trimmed(limbs);
        Self { negative: negative && !limbs.is_empty(), limbs }
    }

    /// Returns the integer with the opposite sign.
    pub fn negated(self) -> Self {
        Self::new(!self.negative, self.limbs)
    }

    /// Compares two integers.
    pub fn compare(self, other: Signed) -> Ordering {
        match (self.negative, other.negative) {
            (false, false) => limbs::compare(self.limbs, other.limbs),
            (true, true) => limbs::compare(other.limbs, self.limbs),
            (left, right) => right.cmp(&left),
        }
    }

    /// Adds. `out` is longer than either operand.
    pub fn add(self, other: Signed, out: &mut [u32]) -> bool {
        let is_smaller = match IS_WIDE && self.negative == other.negative {
            true => self.limbs.len() < other.limbs.len(),
            false => limbs::compare(self.limbs, other.limbs).is_lt(),
        };
        let (large, small) = if is_smaller { (other, self) } else { (self, other) };
        assign(out, large.limbs);
        if large.negative == small.negative {
            limbs::add(out, small.limbs);
        } else {
            limbs::subtract(out, small.limbs);
        }
        large.negative
    }

    /// Combines bits as if both were in two's complement. `out` is longer than the result.
    pub fn bitwise(self, operation: Bitwise, other: Signed, out: &mut [u32]) -> bool {
        if IS_WIDE && !self.negative && !other.negative {
            let (long, short) = if self.limbs.len() < other.limbs.len() { (other, self) } else { (self, other) };
            assign(out, if let Bitwise::And = operation { &long.limbs[..short.limbs.len()] } else { long.limbs });
            out.iter_mut().zip(short.limbs).for_each(|(slot, &bits)| *slot = operation.apply(*slot, bits));
            return false;
        }
        self.to_twos_complement(out);
        let fill = if other.negative { u32::MAX } else { 0 };
        let mut carry = fill & 1;
        for (index, slot) in out.iter_mut().enumerate() {
            let bits;
            [bits, carry] = split(u64::from(limb(other.limbs, index) ^ fill) + u64::from(carry));
            *slot = operation.apply(*slot, bits);
        }
        from_twos_complement(out)
    }

    /// Writes the lowest limbs of the two's complement form.
    pub fn to_twos_complement(self, out: &mut [u32]) {
        assign(out, self.limbs);
        if self.negative {
            limbs::negate(out);
        }
    }

    /// Shifts right, rounding down. `out` has at least one limb more than survive the shift.
    pub fn shift_right(self, count: usize, out: &mut [u32]) -> bool {
        assign(out, self.limbs.get(count / 32..).unwrap_or(&[]));
        limbs::shift_right(out, count % 32);
        if self.negative && limbs::any_below(self.limbs, count) {
            limbs::add(out, &[1]);
        }
        self.negative
    }

    /// Returns how many limbs [`Self::div_mod`] needs for operands of these lengths.
    pub fn div_mod_len(dividend: usize, divisor: usize) -> usize {
        dividend.max(divisor) + 2 + divisor
    }

    /// Divides by anything but zero, rounding down, and returns the quotient and the remainder, which lie in `work`.
    pub fn div_mod<'w>(self, divisor: Signed, work: &'w mut [u32]) -> (Signed<'w>, Signed<'w>) {
        let (copy, x) = work.split_at_mut(divisor.limbs.len());
        assign(copy, divisor.limbs);
        assign(x, self.limbs);
        limbs::div_rem(x, copy);
        let (remainder, quotient) = x.split_at_mut(copy.len());
        let negative = self.negative != divisor.negative;
        if negative && !limbs::trimmed(remainder).is_empty() {
            limbs::add(quotient, &[1]);
            limbs::negate(remainder);
            limbs::add(remainder, copy);
        }
        (Signed::new(negative, quotient), Signed::new(divisor.negative, remainder))
    }
}

/// Turns two's complement limbs into a magnitude, and tells whether they were negative.
pub fn from_twos_complement(x: &mut [u32]) -> bool {
    let negative = x.last().is_some_and(|top| top >> 31 != 0);
    if negative {
        limbs::negate(x);
    }
    negative
}
