//! Arithmetic on magnitudes, in place.

use core::cmp::Ordering;

use crate::word::{IS_WIDE, div_wide, join, mul_wide, split};

/// Drops the zero limbs on top. Zero becomes the empty slice.
#[inline]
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
    // The library's routines for copying and clearing are quick on long runs, and slow to start.
    if let Some((copy, above)) = x.split_at_mut_checked(value.len()).filter(|_| IS_WIDE && value.len() > 16) {
        copy.copy_from_slice(value);
        return above.fill(0);
    }
    for (index, slot) in x.iter_mut().enumerate() {
        *slot = limb(value, index);
    }
}

/// Adds `addend`, which is no longer than `x`, and returns the carry.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn add(x: &mut [u32], addend: &[u32]) -> bool {
    add_signed(x, addend, 1)
}

/// Subtracts `subtrahend`, which is no longer than `x`, and returns the borrow.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn subtract(x: &mut [u32], subtrahend: &[u32]) -> bool {
    add_signed(x, subtrahend, -1)
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn add_signed(x: &mut [u32], other: &[u32], sign: i32) -> bool {
    let (low, high) = x.split_at_mut(other.len().min(x.len()));
    let (mut carry, mut low, mut other) = (0, low, other);
    // Reading two limbs at once stalls if they were just written singly, so it pays only on long runs.
    if IS_WIDE && other.len() > 16 {
        let (pairs, odd) = low.as_chunks_mut::<2>();
        for (slots, pair) in pairs.iter_mut().zip(other.as_chunks::<2>().0) {
            let (old, change) = (i128::from(low_u64(slots)), i128::from(low_u64(pair)));
            let sum = old + if sign < 0 { -change } else { change } + i128::from(carry);
            (*slots, carry) = (split(sum as u64), (sum >> 64) as i64);
        }
        (low, other) = (odd, &other[2 * pairs.len()..]);
    }
    for (slot, &limb) in low.iter_mut().zip(other) {
        let sum = i64::from(*slot) + if sign < 0 { -i64::from(limb) } else { i64::from(limb) } + carry;
        (*slot, carry) = (sum as u32, sum >> 32);
    }
    let mut carries = carry != 0;
    for slot in high {
        if !carries {
            break;
        }
        (*slot, carries) = slot.overflowing_add_signed(sign);
    }
    carries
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

/// Sets `out`, which is at least as long as both factors together, to their product, by the school method.
#[inline(never)]
pub fn multiply(out: &mut [u32], a: &[u32], b: &[u32]) {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    assign(out, &[]);
    if IS_WIDE {
        return multiply_by_pairs(out, long, short);
    }
    for (start, &factor) in short.iter().enumerate() {
        let mut carry = 0;
        for (slot, &limb) in out[start..].iter_mut().zip(long) {
            [*slot, carry] = split(mul_wide(limb, factor) + u64::from(*slot) + u64::from(carry));
        }
        out[start + long.len()] = carry;
    }
}

/// The same two limbs at a time, which takes a quarter of the multiplications. `out` starts as zero.
#[inline(always)]
fn multiply_by_pairs(out: &mut [u32], long: &[u32], short: &[u32]) {
    let wide = |limbs: &[u32]| u128::from(low_u64(limbs));
    let (pairs, odd) = long.as_chunks::<2>();
    for (row, factor) in short.chunks(2).map(wide).enumerate() {
        let ((low, high), mut carry) = (out[2 * row..].split_at_mut(2 * pairs.len()), 0);
        for (slots, pair) in low.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
            let sum = factor * wide(pair) + wide(slots) + carry;
            (*slots, carry) = (split(sum as u64), sum >> 64);
        }
        // Earlier rows have reached only the first limb of what is left.
        carry += factor * wide(odd) + u128::from(limb(high, 0));
        for slot in high.iter_mut().take(3) {
            (*slot, carry) = (carry as u32, carry >> 32);
        }
    }
}

/// Divides by a limb other than zero, and returns the remainder.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn div_limb(x: &mut [u32], divisor: u32) -> u32 {
    // Only division by halves needs the divisor's top bit set.
    let shift = if IS_WIDE { 0 } else { divisor.leading_zeros() };
    let mut rest = 0;
    for slot in x.iter_mut().rev() {
        (*slot, rest) = div_wide(rest | *slot >> 1 >> (31 - shift), *slot << shift, divisor << shift);
    }
    rest >> shift
}

/// Shifts left. Bits that pass the top are lost.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn shift_left(x: &mut [u32], count: usize) {
    let (whole, offset) = ((count / 32).min(x.len()), count % 32);
    if whole > 0 {
        x.copy_within(..x.len() - whole, whole);
        assign(&mut x[..whole], &[]);
    }
    let mut below = 0;
    for slot in &mut x[whole..] {
        (*slot, below) = (*slot << offset | below >> 1 >> (31 - offset), *slot);
    }
}

/// Shifts right, and tells whether a set bit was lost.
pub fn shift_right(x: &mut [u32], count: usize) -> bool {
    let inexact = any_below(x, count);
    let (whole, offset) = ((count / 32).min(x.len()), count % 32);
    let kept = x.len() - whole;
    if whole > 0 {
        x.copy_within(whole.., 0);
        assign(&mut x[kept..], &[]);
    }
    let mut above = 0;
    for slot in x[..kept].iter_mut().rev() {
        (*slot, above) = (*slot >> offset | above << 1 << (31 - offset), *slot);
    }
    inexact
}

/// Divides in place, leaving the remainder in `x[..divisor.len()]` and the quotient above it.
///
/// The top limb of `x` must be zero, that of `divisor` must not, and `x` must be the longer. The divisor is changed
/// and then restored. This is Knuth's algorithm D.
pub fn div_rem(x: &mut [u32], divisor: &mut [u32]) {
    if IS_WIDE && let [only] = *divisor {
        let mut rest = 0;
        for index in (0..trimmed(x).len()).rev() {
            (x[index + 1], rest) = div_wide(rest, x[index], only);
        }
        x[0] = rest;
        return;
    }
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
