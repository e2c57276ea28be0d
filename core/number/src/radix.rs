//! Magnitudes to and from digits in bases 2 to 36.

use crate::limbs::{assign, bit_length, bits_at, div_limb, mul_add_limb, trimmed};
use crate::word::IS_WIDE;

/// Returns the value of a digit or a letter of either case, and 36 or more for any other byte.
#[inline]
pub fn digit_value(byte: u8) -> u32 {
    let (digit, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
    core::hint::select_unpredictable(digit < 10, digit.into(), u32::from(letter) + 10)
}

/// Returns how many limbs always hold a number of so many digits.
pub fn parsed_len(digits: usize, base: u32) -> usize {
    // Half bits keep the estimate close for decimals.
    let half_bits = if base == 10 { 7 } else { 2 * digit_bits(base) };
    (digits / 64) * half_bits + (digits % 64) * half_bits / 64 + 1
}

/// Sets `out` to the number in `text`, passing over any byte that is not a digit, such as an underscore.
pub fn parse(text: &[u8], base: u32, out: &mut [u32]) {
    assign(out, &[]);
    if base.is_power_of_two() {
        return parse_bits(text, base, out);
    }
    let (mut len, mut group, mut scale) = (0, 0, 1);
    for (index, &byte) in text.iter().enumerate() {
        let digit = digit_value(byte);
        if digit < base {
            (group, scale) = (group * base + digit, scale * base);
        }
        if scale > u32::MAX / 36 || index + 1 == text.len() {
            let carry = mul_add_limb(&mut out[..len], scale, group);
            if carry != 0 {
                out[len] = carry;
                len += 1;
            }
            (group, scale) = (0, 1);
        }
    }
}

fn parse_bits(text: &[u8], base: u32, out: &mut [u32]) {
    if IS_WIDE && base == 16 && text.iter().fold(true, |all, byte| all & byte.is_ascii_hexdigit()) {
        // A letter has bit 6, and its low bits count from one.
        let limb =
            |digits: &[u8]| digits.iter().fold(0, |above, byte| above << 4 | u32::from(byte % 16 + byte / 64 * 9));
        let (top, whole) = text.as_rchunks::<8>();
        let limbs = whole.iter().rev().map(|digits| limb(digits)).chain([limb(top)]);
        return out.iter_mut().zip(limbs).for_each(|(slot, limb)| *slot = limb);
    }
    let (mut slots, width) = (out.iter_mut(), digit_bits(base));
    let (mut limb, mut filled) = (0, 0);
    for digit in text.iter().rev().map(|&byte| digit_value(byte)).filter(|&digit| digit < base) {
        limb |= digit << filled;
        filled += width;
        if filled >= 32 {
            slots.next().into_iter().for_each(|slot| *slot = limb);
            filled -= 32;
            limb = digit >> (width - filled);
        }
    }
    slots.next().into_iter().for_each(|slot| *slot = limb);
}

/// Returns how many bits the largest digit has.
#[inline(never)]
fn digit_bits(base: u32) -> usize {
    bit_length(&[base - 1])
}

/// Returns how many digits in base 2, 8, 10 or 16 always suffice for a number of so many bits.
pub fn formatted_len(bits: usize, base: u32) -> usize {
    if base == 10 { bits / 13 * 4 + 5 } else { bits / digit_bits(base) + 1 }
}

/// Writes `x` in base 2, 8, 10 or 16 at the end of `out`, in lower case, and returns where it starts. `x` is used up.
pub fn format(x: &mut [u32], base: u32, out: &mut [u8]) -> usize {
    let mut end = out.len();
    if base != 10 {
        let (width, bits) = (digit_bits(base), bit_length(x).max(1));
        let mut position = 0;
        while IS_WIDE && base != 8 && position + 32 < bits {
            end -= 32 / width;
            match base {
                16 => write_limb::<8>(x[position / 32], &mut out[end..]),
                _ => write_limb::<32>(x[position / 32], &mut out[end..]),
            }
            position += 32;
        }
        while position < bits {
            end -= 1;
            out[end] = digit_char(bits_at(x, position) & (base - 1));
            position += width;
        }
        return end;
    }
    loop {
        let len = trimmed(x).len();
        if len <= 1 {
            return format_word(x.first().copied().unwrap_or(0), 10, &mut out[..end]);
        }
        let mut group = div_limb(&mut x[..len], 1_000_000_000);
        end -= 9;
        for slot in out[end..end + 9].iter_mut().rev() {
            (*slot, group) = (b'0' + (group % 10) as u8, group / 10);
        }
    }
}

/// Writes all `N` digits of a limb at the start of `out`.
#[inline(always)]
fn write_limb<const N: usize>(limb: u32, out: &mut [u8]) {
    let digit = |place| digit_char(limb << (32 / N * place) >> (32 - 32 / N));
    out[..N].copy_from_slice(&core::array::from_fn::<_, N, _>(digit));
}

/// Writes one limb in base 2, 8, 10 or 16 at the end of `out`, in lower case, and returns where it starts.
pub fn format_word(mut value: u32, base: u32, out: &mut [u8]) -> usize {
    let mut start = out.len();
    loop {
        let rest = match base {
            // A multiplication divides the small values, which are the common ones.
            10 if value < 0x1_0000 => (value * 0xcccd) >> 19,
            10 => value / 10,
            16 => value >> 4,
            8 => value >> 3,
            _ => value >> 1,
        };
        start -= 1;
        out[start] = digit_char(value - rest * base);
        value = rest;
        if value == 0 {
            return start;
        }
    }
}

#[inline(always)]
fn digit_char(digit: u32) -> u8 {
    digit as u8 + if digit < 10 { b'0' } else { b'a' - 10 }
}
