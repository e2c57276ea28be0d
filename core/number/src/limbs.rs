//! Arithmetic on magnitudes, in place.

use core::cmp::Ordering;

pub use crate::multiply::{multiply, multiply_by_rows, multiply_scratch_len};
use crate::word::{div_wide, join, mul_wide, split};

/// Drops the zero limbs on top. Zero becomes the empty slice.
pub fn trimmed(mut x: &[u32]) -> &[u32] {
    while let [rest @ .., 0] = x {
        x = rest;
    }
    x
}

/// Returns a limb, or zero beyond the end.
#[inline(always)]
pub fn limb(x: &[u32], index: usize) -> u32 {
    x.get(index).copied().unwrap_or(0)
}

/// Returns the lowest 64 bits.
pub fn low_u64(x: &[u32]) -> u64 {
    join(limb(x, 1), limb(x, 0))
}

/// Returns the 32 bits from bit `start` up.
pub fn bits_at(x: &[u32], start: usize) -> u32 {
    let (index, offset) = (start / 32, start % 32);
    limb(x, index) >> offset | limb(x, index + 1) << 1 << (31 - offset)
}

/// Tells whether any of the lowest `count` bits is set.
pub fn any_below(x: &[u32], count: usize) -> bool {
    x.iter().take(count / 32).any(|&limb| limb != 0) || limb(x, count / 32) & ((1 << (count % 32)) - 1) != 0
}

/// Counts the bits up to the highest that is set.
pub fn bit_length(x: &[u32]) -> usize {
    let x = trimmed(x);
    x.last().map_or(0, |top| x.len() * 32 - top.leading_zeros() as usize)
}

/// Compares two magnitudes.
pub fn compare(a: &[u32], b: &[u32]) -> Ordering {
    let (a, b) = (trimmed(a), trimmed(b));
    let mut index = a.len();
    if index != b.len() {
        return index.cmp(&b.len());
    }
    while index > 0 {
        index -= 1;
        if a[index] != b[index] {
            return a[index].cmp(&b[index]);
        }
    }
    Ordering::Equal
}

/// Sets `x` to `value`, filling the limbs above it with zeros.
pub fn assign(x: &mut [u32], value: &[u32]) {
    for (index, slot) in x.iter_mut().enumerate() {
        *slot = limb(value, index);
    }
}

/// Adds `addend`, which is no longer than `x`, and returns the carry.
pub fn add(x: &mut [u32], addend: &[u32]) -> bool {
    let mut carry = 0;
    for (index, slot) in x.iter_mut().enumerate() {
        if index >= addend.len() && carry == 0 {
            break;
        }
        [*slot, carry] = split(u64::from(*slot) + u64::from(limb(addend, index)) + u64::from(carry));
    }
    carry != 0
}

/// Subtracts `subtrahend`, which is no longer than `x`, and returns the borrow.
pub fn subtract(x: &mut [u32], subtrahend: &[u32]) -> bool {
    let mut borrow = 0;
    for (index, slot) in x.iter_mut().enumerate() {
        if index >= subtrahend.len() && borrow == 0 {
            break;
        }
        let difference = u64::from(*slot).wrapping_sub(u64::from(limb(subtrahend, index)) + borrow);
        (*slot, borrow) = (difference as u32, difference >> 63);
    }
    borrow != 0
}

/// Takes the two's complement.
pub fn negate(x: &mut [u32]) {
    for slot in x.iter_mut() {
        *slot = !*slot;
    }
    add(x, &[1]);
}

/// Sets `x` to `x * factor + addend`, and returns the limb that overflows.
pub fn mul_add_limb(x: &mut [u32], factor: u32, addend: u32) -> u32 {
    let mut carry = addend;
    for slot in x {
        [*slot, carry] = split(mul_wide(*slot, factor) + u64::from(carry));
    }
    carry
}

/// Divides by a limb other than zero, and returns the remainder.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn div_limb(x: &mut [u32], divisor: u32) -> u32 {
    let shift = divisor.leading_zeros();
    let mut rest = 0;
    for slot in x.iter_mut().rev() {
        (*slot, rest) = div_wide(rest | *slot >> 1 >> (31 - shift), *slot << shift, divisor << shift);
    }
    rest >> shift
}

/// Shifts left. Bits that pass the top are lost.
pub fn shift_left(x: &mut [u32], count: usize) {
    let (whole, offset) = (count / 32, count % 32);
    for index in (0..x.len()).rev() {
        // An index below zero wraps to one beyond the end, which reads as zero.
        let from = index.wrapping_sub(whole);
        x[index] = limb(x, from) << offset | limb(x, from.wrapping_sub(1)) >> 1 >> (31 - offset);
    }
}

/// Shifts right, and tells whether a set bit was lost.
pub fn shift_right(x: &mut [u32], count: usize) -> bool {
    let inexact = any_below(x, count);
    for index in 0..x.len() {
        x[index] = bits_at(x, count.saturating_add(index * 32));
    }
    inexact
}

/// Divides in place, leaving the remainder in `x[..divisor.len()]` and the quotient above it.
///
/// The top limb of `x` must be zero, that of `divisor` must not, and `x` must be the longer. The divisor is changed
/// and then restored. This is Knuth's algorithm D.
pub fn div_rem(x: &mut [u32], divisor: &mut [u32]) {
    let len = divisor.len();
    let shift = divisor[len - 1].leading_zeros() as usize;
    if shift != 0 {
        shift_left(divisor, shift);
        shift_left(x, shift);
    }
    for start in (0..x.len() - len).rev() {
        let window = &mut x[start..=start + len];
        let mut guess = guess_quotient(window, divisor);
        let mut borrow = 0;
        for (slot, &limb) in window.iter_mut().zip(divisor.iter()) {
            let [low, high] = split(mul_wide(limb, guess) + u64::from(borrow));
            borrow = high + u32::from(*slot < low);
            *slot = slot.wrapping_sub(low);
        }
        let mut top = window[len].wrapping_sub(borrow);
        while top != 0 {
            guess -= 1;
            top = top.wrapping_add(u32::from(add(&mut window[..len], divisor)));
        }
        window[len] = guess;
    }
    if shift != 0 {
        shift_right(&mut x[..len], shift);
        shift_right(divisor, shift);
    }
}

/// Estimates the next limb of a quotient from the top limbs. It is never too small, and seldom too large.
fn guess_quotient(window: &[u32], divisor: &[u32]) -> u32 {
    let len = divisor.len();
    if window[len] >= divisor[len - 1] {
        return u32::MAX;
    }
    let (guess, rest) = div_wide(window[len], window[len - 1], divisor[len - 1]);
    let third = len.wrapping_sub(2);
    guess - u32::from(mul_wide(guess, limb(divisor, third)) > join(rest, limb(window, third)))
}
