//! The decimal digits of a double: the fewest that identify it, or a given number, rounded exactly.

use crate::binary::{MIN_EXPONENT, decompose, is_zero, magnitude_bits, nearest_whole};
use crate::scaled::Scaled;
use crate::{limbs, radix};

/// No double has more than 767 significant digits.
pub const MAX_DIGITS: usize = 768;

/// How many digits are wanted.
#[derive(Clone, Copy)]
pub enum Precision {
    /// The fewest that read back as the same double, and of those the nearest.
    Shortest,
    /// So many in all, at least one.
    Significant(i32),
    /// So many after the point. A negative number rounds to tens, hundreds and so on.
    Places(i32),
}

/// The number `0.DIGITS * 10**point`. The digits are ASCII with no zeros at the end, so zero has none, and point 1.
#[derive(Clone, Copy)]
pub struct Decimal<'a> {
    pub digits: &'a [u8],
    pub point: i32,
}

/// Converts the magnitude of a finite `x`. Ties round to even.
pub fn to_decimal(x: f64, precision: Precision, buffer: &mut [u8; MAX_DIGITS]) -> Decimal<'_> {
    let mut work = Scaled::zero();
    let mut places = match precision {
        _ if is_zero(x) => 0,
        Precision::Shortest => shortest(x, &mut work),
        Precision::Places(places) => round_scaled(x, places, &mut work),
        Precision::Significant(count) => round_scaled(x, count.saturating_sub(estimate_point(x)), &mut work),
    };
    let mut start = radix::format(work.limbs(), 10, buffer);
    if let Precision::Significant(count) = precision
        && buffer.len() - start > count as usize
    {
        places = round_scaled(x, places - 1, &mut work);
        start = radix::format(work.limbs(), 10, buffer);
    }
    let mut digits = &buffer[start..];
    let point = digits.len() as i32 - places;
    while let [rest @ .., b'0'] = digits {
        digits = rest;
    }
    Decimal { digits, point: if digits.is_empty() { 1 } else { point } }
}

/// Returns the double nearest to a finite `x` rounded to `places` decimals, or infinity: Python's `round`.
pub fn round(x: f64, places: i32) -> f64 {
    if let (0..=9, ..=22) = (places, magnitude_bits(x)) {
        // Rounding the product cannot take it past a half, only onto one. The division then rounds once.
        let unit = f64::from(10u32.pow(places as u32));
        let (scaled, whole) = (x * unit, nearest_whole(x * unit));
        if (scaled - whole).abs().to_bits() != 0.5f64.to_bits() {
            return whole / unit;
        }
    }
    round_exactly(x, places)
}

#[inline(never)]
fn round_exactly(x: f64, places: i32) -> f64 {
    let mut work = Scaled::zero();
    let places = round_scaled(x, places, &mut work);
    work.nearest_f64(-places, false).copysign(x)
}

/// Two logarithms in fixed point, exact enough for any exponent that a double has.
const LOG10_OF_2: i32 = 315_653;
const LOG10_OF_FOUR_THIRDS: i32 = 131_008;
const LOG_PLACES: i32 = 20;

/// Returns where the point of `x` falls, or one less.
fn estimate_point(x: f64) -> i32 {
    (((magnitude_bits(x) - 1) * LOG10_OF_2) >> LOG_PLACES) + 1
}

/// Sets `work` to `x * 10**places`, rounded. Returns the places used: fewer, when the rest could only be zeros.
fn round_scaled(x: f64, places: i32, work: &mut Scaled) -> i32 {
    let (mantissa, exponent) = decompose(x);
    let places = places.clamp(-310, (-exponent).max(0));
    work.set(mantissa);
    let inexact = work.scale(exponent + places + 1, places);
    let last_bits = limbs::limb(work.limbs(), 0);
    work.scale(-1, 0);
    work.mul_add(1, u32::from(last_bits & 1 != 0 && (inexact || last_bits & 2 != 0)));
    places
}

/// Sets `work` to the shortest digits of `x`, perhaps with zeros after them, and returns how many are decimals.
///
/// The reals that round to `x` form an interval. Scaled so that it is between 1 and 10 wide, it holds at least one
/// integer and at most one multiple of ten. That multiple is the answer, or else the integer nearest to `x`. The idea
/// is from Giulietti's Schubfach.
fn shortest(x: f64, work: &mut Scaled) -> i32 {
    let (mantissa, exponent) = decompose(x);
    // Below a power of two the doubles are twice as dense, so the interval is 3/4 as wide.
    let lopsided = mantissa == 1 << 52 && exponent > MIN_EXPONENT;
    let places = -((exponent * LOG10_OF_2 - if lopsided { LOG10_OF_FOUR_THIRDS } else { 0 }) >> LOG_PLACES);
    // In quarters, with the last bit set if anything was lost, which keeps comparisons with halves exact. The three
    // values are close together, so their lowest limbs are enough to compare them.
    let mut scale = |offset: i32| {
        work.set((4 * mantissa).wrapping_add_signed(offset.into()));
        let inexact = work.scale(exponent + places, places);
        limbs::limb(work.limbs(), 0) | u32::from(inexact)
    };
    let (low, high, middle) = (scale(i32::from(lopsided) - 2), scale(2), scale(0));

    // From here on, all are counted from the multiple of ten at or below `x`, whose digits stay in `work`.
    let origin = limbs::limb(work.limbs(), 0).wrapping_sub(limbs::div_limb(work.limbs(), 40));
    let counted = |quarters: u32| quarters.wrapping_sub(origin) as i32;
    // The ends belong to the interval when the mantissa is even.
    let is_odd = mantissa as i32 & 1;
    let (low, high, middle) = (counted(low) + is_odd, counted(high) - is_odd, counted(middle));

    let tens = if high >= 40 { 40 } else { 0 };
    let below = middle & !3;
    let nearer_below = middle & 3 < 2 || middle & 7 == 2;
    let chosen = if tens >= low {
        tens
    } else if below >= low && (nearer_below || below + 4 > high) {
        below
    } else {
        below + 4
    };
    work.mul_add(10, chosen as u32 / 4);
    places
}
