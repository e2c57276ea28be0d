//! A big integer on the stack that scales itself by powers of two and five: the one tool of float conversion.

use crate::word::split;
use crate::{binary, limbs};

/// Room for 768 decimal digits or for 5**1092, with a mantissa more and a limb to spare.
const CAPACITY: usize = 85;

pub struct Scaled {
    len: usize,
    /// Zero from `len` up.
    limbs: [u32; CAPACITY],
}

impl Scaled {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { len: 0, limbs: [0; CAPACITY] }
    }

    pub fn set(&mut self, value: u64) {
        self.len = self.len.max(2);
        limbs::assign(self.limbs(), &split(value));
        self.trim();
    }

    pub fn limbs(&mut self) -> &mut [u32] {
        &mut self.limbs[..self.len]
    }

    pub fn mul_add(&mut self, factor: u32, addend: u32) {
        let carry = limbs::mul_add_limb(self.limbs(), factor, addend);
        self.limbs[self.len] = carry;
        self.len += usize::from(carry != 0);
    }

    /// Multiplies by `2**twos * 5**fives`, rounding down, and tells whether anything was lost.
    pub fn scale(&mut self, twos: i32, fives: i32) -> bool {
        self.multiply_by_fives(fives);
        let mut inexact = false;
        if twos > 0 {
            self.len += (twos as usize).div_ceil(32);
            limbs::shift_left(self.limbs(), twos as usize);
        } else {
            inexact = limbs::shift_right(self.limbs(), twos.unsigned_abs() as usize);
        }
        self.trim();
        // Rounding down at each step gives the same as rounding down once.
        let mut left = -fives;
        while left > 0 {
            inexact |= limbs::div_limb(self.limbs(), power_of_five(left)) != 0;
            self.trim();
            left -= FIVES_IN_A_LIMB;
        }
        inexact
    }

    /// Returns the double nearest to `self * 10**exponent`, or to a little more if `inexact`. The value is used up.
    pub fn nearest_f64(&mut self, exponent: i32, inexact: bool) -> f64 {
        // More than 53 bits must survive a division by fives. 2378 / 1024 is just over log2(5).
        let shift = (56 + ((-exponent * 2378) >> 10) - limbs::bit_length(self.limbs()) as i32).max(0);
        let lost = self.scale(shift, exponent);
        binary::to_f64(self.limbs(), (exponent - shift) as isize, inexact || lost)
    }

    fn multiply_by_fives(&mut self, mut count: i32) {
        while count > 0 {
            self.mul_add(power_of_five(count), 0);
            count -= FIVES_IN_A_LIMB;
        }
    }

    fn trim(&mut self) {
        self.len = limbs::trimmed(self.limbs()).len();
    }
}

const FIVES_IN_A_LIMB: i32 = 13;

/// Returns `5**count`, or as much of it as fits a limb.
fn power_of_five(count: i32) -> u32 {
    5u32.pow(count.min(FIVES_IN_A_LIMB) as u32)
}
