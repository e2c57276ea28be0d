//! The circular, exponential and logarithmic functions, on integer arithmetic with 11 bits to spare.
//!
//! The classic `libm` routines are off by one in the last place in up to a tenth of all cases (their `exp(1)` is not
//! `e`), which shows in every `print`, whereas the C libraries under CPython nearly always round correctly. These do
//! too. They are also smaller, and several times as fast on a chip with no floating-point unit.
//!
//! Special values follow IEEE 754: a domain error gives NaN, and a pole or an overflow gives an infinity.

mod circular;
mod exponential;

use anthill_macros::outlined;
pub(crate) use circular::{HALF_PI, sine};
pub use circular::{acos, asin, atan2, cos, sin, tan};
pub use exponential::{Base, exp, log};
pub(crate) use exponential::{
    FAR_BITS, binary_logarithm, exp_minus_one, exponential, log_one_plus, logarithm, power_of_two,
};

use crate::binary;
use crate::extended::Extended;
use crate::word::{mul_high, mul_wide};

/// `2**64 / n!` for `n` from 2.
static FACTORIAL_TERMS: [u64; 18] = {
    let (mut table, mut index, mut factorial) = ([0; 18], 0, 1);
    while index < table.len() {
        factorial *= index as u128 + 2;
        table[index] = fraction(1, factorial);
        index += 1;
    }
    table
};
/// `2**64 / n` for odd `n` from 3.
static ODD_TERMS: [u64; 11] = reciprocals(3, 2);

/// Returns the fraction of 2**64 that is nearest to a ratio below one.
pub(crate) const fn fraction(numerator: u128, denominator: u128) -> u64 {
    (((numerator << 64) + denominator / 2) / denominator) as u64
}

const fn reciprocals<const N: usize>(first: u128, step: u128) -> [u64; N] {
    let (mut table, mut index) = ([0; N], 0);
    while index < N {
        table[index] = fraction(1, first + step * index as u128);
        index += 1;
    }
    table
}

/// Returns `x * (c0 + x * (c1 + ...))` over every `step`th term, or with alternating signs. All are fractions of 2**64.
#[outlined]
pub(crate) fn series(x: u64, terms: &[u64], step: usize, alternate: bool) -> u64 {
    let (mut sum, mut index) = (0, terms.len() - 1);
    while let Some(&term) = terms.get(index) {
        let factor = if alternate { term - sum } else { term + sum };
        // The last terms fit one limb, which takes a quarter of the work.
        sum = if factor >> 32 == 0 { mul_wide((x >> 32) as u32, factor as u32) >> 32 } else { mul_high(x, factor) };
        index = index.wrapping_sub(step);
    }
    sum
}

/// Returns the square of a value below one, as a fraction of 2**64.
pub(crate) fn square(x: Extended) -> u64 {
    let fraction = x.fixed(64);
    mul_high(fraction, fraction)
}

/// The length of a vector, from one coordinate at a time. An infinity outweighs a NaN.
pub struct Norm {
    squares: Extended,
    special: Option<f64>,
}

impl Default for Norm {
    fn default() -> Self {
        Self { squares: Extended::ZERO, special: None }
    }
}

impl Norm {
    pub fn add(&mut self, coordinate: f64) {
        let extended = Extended::from_f64(coordinate);
        self.squares = self.squares + extended * extended;
        if !binary::is_finite(coordinate) && self.special != Some(f64::INFINITY) {
            self.special = Some(coordinate.abs());
        }
    }

    pub fn length(&self) -> f64 {
        self.special.unwrap_or_else(|| self.squares.sqrt().to_f64())
    }
}

pub fn hypot(x: f64, y: f64) -> f64 {
    let mut norm = Norm::default();
    norm.add(x);
    norm.add(y);
    norm.length()
}
