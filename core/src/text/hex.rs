//! Bytes as hexadecimal digits, and back.

use anthill_macros::outlined;

use super::wide::tabulated;
use super::{IS_LARGE, Sink, part, tail};

pub const DIGITS: &[u8; 16] = b"0123456789abcdef";

/// The digit for the low four bits. A PC works many of these out at once, which it could not look up.
#[inline(always)]
fn digit(bits: u8) -> u8 {
    (bits & 15) + if bits & 15 < 10 { b'0' } else { b'a' - 10 }
}

/// The value of a digit, or 16 for any other byte.
#[outlined]
pub fn value(byte: u8) -> u8 {
    tabulated!(compute_value(byte))
}

#[inline(always)]
const fn compute_value(byte: u8) -> u8 {
    let (digit, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
    if digit < 10 {
        digit
    } else if letter < 6 {
        letter + 10
    } else {
        16
    }
}

/// How many digits of this radix `text` starts with, and their value, which saturates.
pub fn number(text: &[u8], radix: u8) -> (usize, u32) {
    let (mut count, mut number) = (0, 0u32);
    while let Some(digit) = text.get(count).map(|&byte| value(byte)).filter(|&digit| digit < radix) {
        // Splitting the number keeps both products within a word.
        let (high, low) = ((number >> 16) * u32::from(radix), (number & 0xFFFF) * u32::from(radix) + u32::from(digit));
        number = if high > 0xFFFF { u32::MAX } else { (high << 16).saturating_add(low) };
        count += 1;
    }
    (count, number)
}

/// Writes two digits for each byte, and `separator` after the `first` bytes and then after each `size`.
pub fn write(mut bytes: &[u8], separator: u8, mut first: usize, size: usize, out: &mut Sink) {
    loop {
        let group = part(bytes, 0..first);
        for (pair, &byte) in out.reserve(2 * group.len()).unwrap_or(&mut []).as_chunks_mut().0.iter_mut().zip(group) {
            *pair = [digit(byte >> 4), digit(byte)];
        }
        (bytes, first) = (tail(bytes, first), size);
        if bytes.is_empty() {
            return;
        }
        if IS_LARGE && size == 1 {
            let places = out.reserve(3 * bytes.len()).unwrap_or(&mut []).as_chunks_mut().0.iter_mut();
            return places.zip(bytes).for_each(|(place, &byte)| *place = [separator, digit(byte >> 4), digit(byte)]);
        }
        out.push(separator);
    }
}

/// Reads pairs of digits, which may have white space between them. Fails with the position of what is not a digit.
pub fn read(text: &[u8], allows_space: bool, out: &mut Sink) -> Result<(), usize> {
    let mut at = 0;
    while IS_LARGE
        && let Some(digits) = tail(text, at).first_chunk::<32>()
        && let values = digits.map(compute_value)
        && values.iter().fold(0, |all, value| all | value) < 16
    {
        let pair = |index: usize| u16::from_le_bytes([values[2 * index], values[2 * index + 1]]);
        out.put(&core::array::from_fn::<u8, 16, _>(|index| (pair(index) << 4 | pair(index) >> 8) as u8));
        at += digits.len();
    }
    while let Some(&byte) = text.get(at) {
        if allows_space && matches!(byte, b'\t'..=b'\r' | b' ') {
            at += 1;
            continue;
        }
        match (value(byte), text.get(at + 1).map_or(16, |&next| value(next))) {
            (high @ ..16, low @ ..16) => {
                out.push(high << 4 | low);
                at += 2;
            }
            (high, _) => return Err(at + usize::from(high < 16)),
        }
    }
    Ok(())
}
