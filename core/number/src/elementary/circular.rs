//! The sine, cosine and tangent, and their inverses.

use anthill_macros::outlined;

use super::{FACTORIAL_TERMS, ODD_TERMS, series, square};
use crate::extended::Extended;
use crate::word::{mul_wide, split};
use crate::{binary, limbs, signed};

/// `2 / pi * 2**1184`: enough bits to reduce the largest double.
const TWO_OVER_PI: [u32; 37] = [
    0x5603_3046,
    0x1f8d_5d08,
    0x6bfb_5fb1,
    0x8a52_92ea,
    0x3d07_39f7,
    0xebe5_f17b,
    0x7527_bac7,
    0x9e5f_ea2d,
    0x4f46_3f66,
    0x27cb_09b7,
    0x6d36_7ecf,
    0x5a0a_6d1f,
    0xef2f_118b,
    0xde05_980f,
    0x1ff8_97ff,
    0xbdf9_283b,
    0x9c84_5f8b,
    0x8353_39f4,
    0x3991_d639,
    0xb45f_7e41,
    0xe99c_7026,
    0x2ebb_4484,
    0xe882_35f5,
    0xb129_a73e,
    0xfe1d_eb1c,
    0x09d1_921c,
    0x0649_2eea,
    0x424d_d2e0,
    0xb724_6e3a,
    0xdebb_c561,
    0xfe51_63ab,
    0x3c43_9041,
    0xdb62_9599,
    0xf534_ddc0,
    0xfc27_57d1,
    0x4e44_1529,
    0xa2f9_836e,
];
pub(crate) const HALF_PI: Extended = Extended::constant(0xc90f_daa2_2168_c235, -63);
/// The first 64 bits of `pi / 2`, rounded down, and the next 48.
const HALF_PI_PARTS: [u64; 2] = [0xc90f_daa2_2168_c234, 0xc4c6_628b_80dc];
/// The arctangents of 1/4, 2/4, 3/4 and 1.
const ARCTANGENTS: [Extended; 4] = [
    Extended::constant(0xfadb_afc9_6406_eb15, -66),
    Extended::constant(0xed63_382b_0dda_7b45, -65),
    Extended::constant(0xa4bc_7d19_34f7_0924, -64),
    Extended::constant(0xc90f_daa2_2168_c235, -64),
];

/// Splits the magnitude of a finite angle into a count of right angles and a rest of at most half of one.
fn reduce_angle(x: f64) -> (u32, Extended) {
    let (mantissa, exponent) = binary::decompose(x);
    if exponent < -53 {
        return (0, Extended::from_f64(x.abs()));
    } else if exponent <= 16 - 53 {
        // In units of 2**-63, the angle less the right angles fits 64 bits, so what overflows on the way cancels.
        let top = (mantissa >> 21) as u32 >> (16 - 53 - exponent);
        let quadrant = ((mul_wide(top, TWO_OVER_PI[36]) >> 32) as u32 + (1 << 15)) >> 16;
        let [high, low] = HALF_PI_PARTS;
        let rest = (mantissa << (exponent + 63)).wrapping_sub(high.wrapping_mul(quadrant.into())) as i64;
        // Very near a right angle, too few of the bits of pi would be left.
        if rest.unsigned_abs() >> 32 != 0 {
            let correction = Extended::new(true, low * u64::from(quadrant), -63 - 48);
            return (quadrant, Extended::new(rest < 0, rest.unsigned_abs(), -63) + correction);
        }
    }
    // Higher bits of 2/pi add whole turns and lower ones too little to matter. The product has 190 bits of fraction.
    let (mut window, mut product) = ([0; 6], [0; 8]);
    for (index, slot) in window.iter_mut().enumerate() {
        *slot = limbs::bits_at(&TWO_OVER_PI, (1184 - 190 - exponent) as usize + 32 * index);
    }
    limbs::multiply(&mut product, &window, &split(mantissa));
    let quadrant = product[5].wrapping_add(1 << 29) >> 30;
    product[5] = product[5].wrapping_sub(quadrant << 30);
    let negative = signed::from_twos_complement(&mut product[..6]);
    (quadrant, Extended::from_limbs(negative, &product[..6], -190) * HALF_PI)
}

pub(crate) fn sine(quadrant: u32, rest: Extended) -> Extended {
    let (base, terms) = match quadrant & 1 {
        0 => (rest, &FACTORIAL_TERMS[1..]),
        _ => (Extended::ONE, &FACTORIAL_TERMS[..17]),
    };
    let value = base.adjusted(series(square(rest), terms, 2, true), true);
    if quadrant & 2 == 0 { value } else { -value }
}

fn circular(x: f64, function: fn(u32, Extended) -> Extended) -> f64 {
    if !binary::is_finite(x) {
        return f64::NAN;
    }
    let (quadrant, rest) = reduce_angle(x);
    let (quadrant, rest) = if x.is_sign_negative() { (quadrant.wrapping_neg(), -rest) } else { (quadrant, rest) };
    function(quadrant, rest).to_f64()
}

pub fn sin(x: f64) -> f64 {
    circular(x, sine)
}

pub fn cos(x: f64) -> f64 {
    circular(x, |quadrant, rest| sine(quadrant.wrapping_add(1), rest))
}

pub fn tan(x: f64) -> f64 {
    circular(x, |quadrant, rest| sine(quadrant, rest) / sine(quadrant.wrapping_add(1), rest))
}

/// Returns the angle of the point `(x, y)`.
fn angle(y: Extended, x: Extended) -> Extended {
    let (rise, run) = (y.with_sign(false), x.with_sign(false));
    let acute = if (run - rise).negative { HALF_PI - shallow_angle(run, rise) } else { shallow_angle(rise, run) };
    if x.negative { HALF_PI.scaled(1) - acute } else { acute }.with_sign(y.negative)
}

/// The same, for up to half a right angle.
fn shallow_angle(rise: Extended, run: Extended) -> Extended {
    if rise.is_zero() {
        return rise;
    }
    // The top bits are enough to find the nearest slope whose angle is known.
    let places = 16 - run.bit_length();
    let quarters = (rise.fixed(places + 3) as u32 / (run.fixed(places) as u32).max(1)).div_ceil(2) as i32;
    let Some(&nearest) = ARCTANGENTS.get((quarters - 1) as usize) else {
        return arctangent_near_zero(rise / run);
    };
    let known = Extended::from_i32(quarters).scaled(-2);
    let slope = (rise - run * known) / (run + rise * known);
    arctangent_near_zero(slope) + nearest
}

#[outlined]
fn arctangent_near_zero(x: Extended) -> Extended {
    x.adjusted(series(square(x), &ODD_TERMS, 1, true), true)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    if x.is_nan() || y.is_nan() {
        return f64::NAN;
    }
    let convert = |value: f64| Extended::from_f64(value).scaled(if binary::is_finite(value) { 0 } else { 4096 });
    angle(convert(y), convert(x)).to_f64()
}

/// Applies `function` to `x` and the other leg of a right triangle whose hypotenuse is one.
fn on_unit_circle(x: f64, function: fn(Extended, Extended) -> Extended) -> f64 {
    if x.abs().to_bits() > 1f64.to_bits() {
        return f64::NAN;
    }
    let leg = Extended::from_f64(x);
    function(leg, ((Extended::ONE - leg) * (Extended::ONE + leg)).sqrt().with_sign(false)).to_f64()
}

pub fn asin(x: f64) -> f64 {
    on_unit_circle(x, angle)
}

pub fn acos(x: f64) -> f64 {
    on_unit_circle(x, |leg, other| angle(other, leg))
}
