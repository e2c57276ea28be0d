//! A float with a 64-bit mantissa, made of integer arithmetic, for results that must round well to 53 bits.

use core::ops::{Add, Div, Mul, Neg, Sub};

use anthill_macros::outlined;

use crate::word::{div_u64_scaled, join, mul_high, split};
use crate::{binary, limbs};

/// The number `mantissa * 2**exponent`. The mantissa has its top bit set, or is zero. Operations truncate.
#[derive(Clone, Copy)]
pub struct Extended {
    mantissa: u64,
    exponent: i32,
    pub negative: bool,
}

/// Lower than the exponent of any other value, so that zero needs no special case in addition.
const ZERO_EXPONENT: i32 = -(1 << 28);

impl Extended {
    pub const ZERO: Self = Self::constant(0, ZERO_EXPONENT);
    pub const ONE: Self = Self::constant(1 << 63, -63);

    pub const fn constant(mantissa: u64, exponent: i32) -> Self {
        Self { mantissa, exponent, negative: false }
    }

    #[outlined]
    pub fn new(negative: bool, mantissa: u64, exponent: i32) -> Self {
        // Most results are at most a bit short, and the Cortex-M0+ counts zeros in software.
        let (mantissa, exponent) = match mantissa >> 62 {
            2.. => (mantissa, exponent),
            1 => (mantissa << 1, exponent - 1),
            _ if mantissa == 0 => (0, ZERO_EXPONENT),
            _ => (mantissa << mantissa.leading_zeros(), exponent - mantissa.leading_zeros() as i32),
        };
        Self { mantissa, exponent, negative }
    }

    /// Converts a finite double.
    #[outlined]
    pub fn from_f64(x: f64) -> Self {
        let (mantissa, exponent) = binary::decompose(x);
        Self::new(x.is_sign_negative(), mantissa << 11, exponent - 11)
    }

    #[outlined]
    pub fn from_i32(n: i32) -> Self {
        Self::new(n < 0, n.unsigned_abs().into(), 0)
    }

    /// Takes the top bits of `x * 2**exponent`, where `x` has at least 64.
    pub fn from_limbs(negative: bool, x: &[u32], exponent: i32) -> Self {
        let start = limbs::bit_length(x).saturating_sub(64);
        Self::new(negative, join(limbs::bits_at(x, start + 32), limbs::bits_at(x, start)), exponent + start as i32)
    }

    /// Rounds to the nearest double.
    #[outlined]
    pub fn to_f64(self) -> f64 {
        let biased = self.exponent + 11 - binary::MIN_EXPONENT;
        let magnitude = if (0..2046).contains(&biased) {
            let round_up = (self.mantissa as u32 & 0x7ff) + (self.mantissa as u32 >> 11 & 1) > 0x400;
            ((biased as u64) << 52) + (self.mantissa >> 11) + u64::from(round_up)
        } else {
            binary::to_f64(&split(self.mantissa), self.exponent as isize, false).to_bits()
        };
        f64::from_bits(magnitude | u64::from(self.negative) << 63)
    }

    /// Whether an error below `margin`, in units of the last bit, could change the normal double that this rounds to.
    pub fn is_near_a_tie(self, margin: u32) -> bool {
        (self.mantissa as u32 & 0x7ff).abs_diff(0x400) < margin
    }

    /// Returns the `n` for which the magnitude is at least `2**(n - 1)` and below `2**n`.
    pub fn bit_length(self) -> i32 {
        self.exponent + 64
    }

    /// Returns the magnitude in units of `2**-places`, rounded down. It must fit 64 bits.
    pub fn fixed(self, places: i32) -> u64 {
        self.mantissa.checked_shr(-(self.exponent + places) as u32).unwrap_or(0)
    }

    /// Returns the magnitude without its whole part, as a fraction of 2**64. It must be below `2**63`.
    pub fn fraction(self) -> u64 {
        if self.bit_length() > 0 { self.mantissa << self.bit_length() } else { self.fixed(64) }
    }

    /// Returns the floor, which must be below `2**31`, and the rest as a fraction of 2**64, perhaps one unit short.
    #[outlined]
    pub fn floor_and_rest(self) -> (i32, u64) {
        let (whole, rest) = (self.fixed(0) as i32, self.fraction());
        if self.negative { (!whole, !rest) } else { (whole, rest) }
    }

    /// Returns the nearest integer, which must be below `2**30`.
    pub fn round(self) -> i32 {
        let magnitude = (self.fixed(1) as i32 + 1) / 2;
        if self.negative { -magnitude } else { magnitude }
    }

    /// Multiplies by `2**count`.
    #[outlined]
    pub fn scaled(self, count: i32) -> Self {
        Self { exponent: self.exponent + count, ..self }
    }

    /// Multiplies by `1 + fraction / 2**64`, or by one minus that, in one step.
    #[outlined]
    pub fn adjusted(self, fraction: u64, subtract: bool) -> Self {
        let change = mul_high(self.mantissa, fraction);
        match (subtract, self.mantissa.overflowing_add(change)) {
            (true, _) => Self::new(self.negative, self.mantissa - change, self.exponent),
            (false, (sum, false)) => Self { mantissa: sum, ..self },
            (false, (sum, true)) => Self { mantissa: 1 << 63 | sum >> 1, ..self.scaled(1) },
        }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    #[outlined]
    pub fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    /// Returns the square root of the magnitude, by one step of Newton's method from that of a double.
    #[outlined]
    pub fn sqrt(self) -> Self {
        if self.is_zero() {
            return self;
        }
        let (square, half) = (self.with_sign(false), self.exponent >> 1);
        let root = Self::from_f64(crate::sqrt(square.scaled(-2 * half).to_f64())).scaled(half);
        (root + square / root).scaled(-1)
    }
}

impl Neg for Extended {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_sign(!self.negative)
    }
}

impl Add for Extended {
    type Output = Self;

    #[outlined]
    fn add(self, other: Self) -> Self {
        let ordered = (self.exponent, self.mantissa) >= (other.exponent, other.mantissa);
        let (large, small) = if ordered { (self, other) } else { (other, self) };
        let aligned = small.fixed(-large.exponent);
        match large.mantissa.overflowing_add(aligned) {
            _ if large.negative != small.negative => {
                Self::new(large.negative, large.mantissa - aligned, large.exponent)
            }
            (sum, false) => Self { mantissa: sum, ..large },
            (sum, true) => Self { mantissa: 1 << 63 | sum >> 1, ..large.scaled(1) },
        }
    }
}

impl Sub for Extended {
    type Output = Self;

    #[outlined]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Extended {
    type Output = Self;

    #[outlined]
    fn mul(self, other: Self) -> Self {
        let exponent = self.exponent + other.exponent + 64;
        Self::new(self.negative != other.negative, mul_high(self.mantissa, other.mantissa), exponent)
    }
}

impl Div for Extended {
    type Output = Self;

    /// Divides by anything but zero.
    #[outlined]
    fn div(self, other: Self) -> Self {
        let exponent = self.exponent - other.exponent - 63;
        Self::new(self.negative != other.negative, div_u64_scaled(self.mantissa, other.mantissa), exponent)
    }
}
