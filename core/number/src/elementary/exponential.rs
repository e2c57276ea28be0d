//! The exponential and the logarithm.
//!
//! Both cut a doubling into 32 equal steps and look up the whole ones, which leaves so little that a short series in
//! fixed point does the rest.

use anthill_macros::outlined;

use super::{FACTORIAL_TERMS, ODD_TERMS, reciprocals, series, square};
use crate::binary;
use crate::extended::Extended;
use crate::word::{mul_high, mul_wide};

const LN_2: Extended = Extended::constant(0xb172_17f7_d1cf_79ac, -64);
const LOG2_E: Extended = Extended::constant(0xb8aa_3b29_5c17_f0bc, -63);
const LOG10_E: Extended = Extended::constant(0xde5b_d8a9_3728_7195, -65);

/// An exponent with more bits than this takes any result out of range.
pub(crate) const FAR_BITS: i32 = 12;

const STEP_BITS: i32 = 5;
const STEPS: usize = 1 << STEP_BITS;
/// The logarithm of a step as a fraction of 2**64, and its next 32 bits.
const STEP: (u64, u32) = (0x058b_90bf_be8e_7bcd, 0x5e4f_1d9c);
/// `2**(n / 32) * 2**63`. Read from the end as fractions of 2**64, they are the reciprocals of the same numbers.
static ROOTS_OF_TWO: [u64; STEPS + 1] = [
    0x8000_0000_0000_0000,
    0x82cd_8698_ac2b_a1d7,
    0x85aa_c367_cc48_7b15,
    0x8898_0e80_92da_8527,
    0x8b95_c1e3_ea8b_d6e7,
    0x8ea4_398b_45cd_53c0,
    0x91c3_d373_ab11_c336,
    0x94f4_efa8_fef7_0961,
    0x9837_f051_8db8_a96f,
    0x9b8d_39b9_d54e_5539,
    0x9ef5_3260_91a1_11ae,
    0xa270_4303_0c49_6819,
    0xa5fe_d6a9_b151_38ea,
    0xa9a1_5ab4_ea7c_0ef8,
    0xad58_3eea_42a1_4ac6,
    0xb123_f581_d2ac_2590,
    0xb504_f333_f9de_6484,
    0xb8fb_af47_62fb_9ee9,
    0xbd08_a39f_580c_36bf,
    0xc12c_4cca_6670_9456,
    0xc567_2a11_5506_dadd,
    0xc9b9_bd86_6e2f_27a3,
    0xce24_8c15_1f84_80e4,
    0xd2a8_1d91_f12a_e45a,
    0xd744_fcca_d69d_6af4,
    0xdbfb_b797_daf2_3755,
    0xe0cc_deec_2a94_e111,
    0xe5b9_06e7_7c83_48a8,
    0xeac0_c6e7_dd24_392f,
    0xefe4_b99b_dcda_f5cb,
    0xf525_7d15_2486_cc2c,
    0xfa83_b2db_722a_033a,
    u64::MAX,
];
/// `2**64 / n` for `n` from 2.
static HARMONIC_TERMS: [u64; 10] = reciprocals(2, 1);

/// Returns `e**x - 1`.
pub(crate) fn exp_minus_one(x: Extended) -> Extended {
    if x.bit_length() >= 0 {
        return exponential(x) - Extended::ONE;
    }
    x.adjusted(series(x.fixed(64), &FACTORIAL_TERMS[..16], 1, x.negative), x.negative)
}

/// Returns `e**x`, or something as far out of a double's range.
#[outlined]
pub(crate) fn exponential(x: Extended) -> Extended {
    if x.bit_length() > FAR_BITS {
        return Extended::ONE.scaled(if x.negative { -8192 } else { 8192 });
    }
    let steps = (x * LOG2_E).fixed(STEP_BITS) as u32 + u32::from(x.negative);
    // What is left is below one, so what overflows on the way cancels.
    let passed = STEP.0.wrapping_mul(steps.into()).wrapping_add(mul_wide(STEP.1, steps) >> 32);
    let rest = x.fraction().wrapping_sub(passed) as i64;
    let (steps, rest) = if x.negative { (-(steps as i32), -rest) } else { (steps as i32, rest) };
    if rest < 0 { after_steps(steps - 1, (rest + STEP.0 as i64) as u64) } else { after_steps(steps, rest as u64) }
}

/// Returns `2**(whole + fraction / 2**64)`.
#[outlined]
pub(crate) fn power_of_two(whole: i32, fraction: u64) -> Extended {
    let rest = mul_high(fraction & u64::MAX >> STEP_BITS, LN_2.fixed(64));
    after_steps(whole << STEP_BITS | (fraction >> (64 - STEP_BITS)) as i32, rest)
}

/// Returns `2**(steps / 32) * e**rest`, where the rest is a fraction of 2**64 that comes to about a step at most.
#[outlined]
fn after_steps(steps: i32, rest: u64) -> Extended {
    let growth = rest + mul_high(rest, series(rest, &FACTORIAL_TERMS[..7], 1, false));
    Extended::constant(ROOTS_OF_TWO[steps as usize % STEPS], (steps >> STEP_BITS) - 63).adjusted(growth, false)
}

pub fn exp(x: f64) -> f64 {
    if x.is_nan() { x } else { exponential(Extended::from_f64(x)).to_f64() }
}

/// Returns the logarithm to base two of a positive `x`: its floor, and the rest as a fraction of 2**64.
#[outlined]
pub(crate) fn binary_logarithm(x: Extended) -> (i32, u64) {
    let mantissa = x.fixed(64 - x.bit_length());
    // A parabola through the top bits lies below the logarithm by less than a step.
    let top = (mantissa >> 55) as usize & 0xff;
    let least = (top * (82_000 - top * 64)) >> 19;
    let steps = (least + usize::from(least + 1 < STEPS && ROOTS_OF_TWO[least + 1] <= mantissa)) % STEPS;
    let excess = mul_high((mantissa - ROOTS_OF_TWO[steps]) << 1, ROOTS_OF_TWO[STEPS - steps]);
    let natural = excess - mul_high(excess, series(excess, &HARMONIC_TERMS, 1, true));
    let rest = mul_high(natural << 1, LOG2_E.fixed(63));
    (x.bit_length() - 1, ((steps as u64) << (64 - STEP_BITS)).saturating_add(rest))
}

/// Returns `ln(1 + x)`, where that is within 0.38 of zero.
fn log_near_one(x: Extended) -> Extended {
    let ratio = x / (x + Extended::ONE.scaled(1));
    ratio.adjusted(series(square(ratio), &ODD_TERMS, 1, false), false).scaled(1)
}

/// Returns the natural logarithm of a positive `x`.
pub(crate) fn logarithm(x: Extended) -> Extended {
    // From 11/16 to 23/16 the result is so small that a fixed number of places would not do.
    if x.bit_length() <= 1 && (11..23).contains(&x.fixed(4)) {
        return log_near_one(x - Extended::ONE);
    }
    let (whole, fraction) = binary_logarithm(x);
    (Extended::from_i32(whole) + Extended::new(false, fraction, -64)) * LN_2
}

/// Returns `ln(1 + x)`, for `x` above -1.
pub(crate) fn log_one_plus(x: Extended) -> Extended {
    if x.bit_length() < -1 { log_near_one(x) } else { logarithm(Extended::ONE + x) }
}

/// The base of a logarithm.
#[derive(Clone, Copy)]
pub enum Base {
    E,
    Two,
    Ten,
}

/// Returns the logarithm of `x * 2**twos`. The extra exponent serves integers too large for a double.
pub fn log(x: f64, twos: i32, base: Base) -> f64 {
    if binary::is_zero(x) {
        return f64::NEG_INFINITY;
    } else if x.is_sign_negative() || !binary::is_finite(x) {
        return if x > 0.0 { x } else { f64::NAN };
    }
    let natural = logarithm(Extended::from_f64(x).scaled(twos));
    let result = match base {
        Base::E => natural,
        Base::Two => natural * LOG2_E,
        Base::Ten => natural * LOG10_E,
    };
    if result.is_zero() { 0.0 } else { result.to_f64() }
}
