//! Multiplication: the school method for short factors and Karatsuba's for long ones.

use crate::limbs::{add, assign, subtract, trimmed};
use crate::word::{mul_wide, split};

/// The length from which three half-size products beat four.
const KARATSUBA_LIMBS: usize = 40;

/// Returns how many limbs of scratch [`multiply`] needs for factors of these lengths.
pub fn multiply_scratch_len(a: usize, b: usize) -> usize {
    // A level takes twice the longer length and a few limbs, and the next level is half as long.
    if a.min(b) < KARATSUBA_LIMBS { 0 } else { 5 * a.max(b).min(2 * a.min(b)) }
}

/// Sets `out`, which is at least as long as both factors together, to their product.
pub fn multiply(out: &mut [u32], a: &[u32], b: &[u32], scratch: &mut [u32]) {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    if short.len() < KARATSUBA_LIMBS {
        multiply_by_rows(out, long, short);
    } else if long.len() >= 2 * short.len() {
        let (product, scratch) = scratch.split_at_mut(2 * short.len());
        assign(out, &[]);
        let mut start = 0;
        for piece in long.chunks(short.len()) {
            multiply(product, piece, short, scratch);
            add(&mut out[start..], trimmed(product));
            start += piece.len();
        }
    } else {
        karatsuba(out, long, short, scratch);
    }
}

/// The same by the school method, which needs no scratch.
#[inline(never)]
pub fn multiply_by_rows(out: &mut [u32], long: &[u32], short: &[u32]) {
    assign(out, &[]);
    for (start, &factor) in short.iter().enumerate() {
        out[start + long.len()] = add_multiple(&mut out[start..], long, factor);
    }
}

/// Adds `x * factor` to the first `x.len()` limbs of `out`, and returns the limb that overflows.
fn add_multiple(out: &mut [u32], x: &[u32], factor: u32) -> u32 {
    let mut carry = 0;
    for (slot, &limb) in out.iter_mut().zip(x) {
        [*slot, carry] = split(mul_wide(limb, factor) + u64::from(*slot) + u64::from(carry));
    }
    carry
}

fn karatsuba(out: &mut [u32], long: &[u32], short: &[u32], scratch: &mut [u32]) {
    let half = long.len().div_ceil(2);
    let ((long_low, long_high), (short_low, short_high)) = (long.split_at(half), short.split_at(half));
    let (middle, scratch) = scratch.split_at_mut(2 * half + 2);

    // The sums of the halves borrow `out` until their product is known.
    let (long_sum, short_sum) = out[..2 * half + 2].split_at_mut(half + 1);
    assign(long_sum, long_low);
    add(long_sum, long_high);
    assign(short_sum, short_low);
    add(short_sum, short_high);
    multiply(middle, long_sum, short_sum, scratch);

    let (low, high) = out.split_at_mut(2 * half);
    multiply(low, long_low, short_low, scratch);
    multiply(high, long_high, short_high, scratch);
    subtract(middle, low);
    subtract(middle, trimmed(high));
    add(&mut out[half..], trimmed(middle));
}
