//! The Unicode properties and case mappings that Python needs, in a few kilobytes.
//!
//! Characters are `u32`, because Python has lone surrogates and `char` does not.
//!
//! The usual two-level tables would fill a tenth of a microcontroller's flash, so these trade time for space, and only
//! ASCII is a direct lookup. All characters fall in about thirty classes of equal properties, and the code space is
//! stored as runs of one class. Most runs take one byte:
//!
//! ```text
//! ccc lllll [class] [length]     ccc = 7: the class follows.  lllll = 0: the length follows, 7 bits a byte.
//! ```
//!
//! A class that is both upper and lower case stands for letters that take turns, upper first. Every sixteenth run has
//! a checkpoint, `first character << 12 | offset`, so a lookup is a binary search and a short walk.
//!
//! The data comes from the Unicode Character Database; see `tables.rs`.

#![no_std]
#![forbid(unsafe_code)]

#[rustfmt::skip]
mod tables;

pub use tables::property;

use property::{DECIMAL, IDENTIFIER_CONTINUE, IDENTIFIER_START, LOWER, SPACE, UPPER};

/// The [`property`] bits of a character.
#[inline]
pub fn properties(code: u32) -> u16 {
    match tables::ASCII.get(code as usize) {
        Some(&bits) => bits,
        None => find_run(code).map_or(0, |(bits, _)| bits),
    }
}

/// Whether a character has any of the [`property`] bits in `wanted`.
pub fn has(code: u32, wanted: u16) -> bool {
    properties(code) & wanted != 0
}

/// Whether an identifier may begin with this character. `_` is one.
pub fn is_identifier_start(code: u32) -> bool {
    has(code, IDENTIFIER_START)
}

pub fn is_identifier_continue(code: u32) -> bool {
    has(code, IDENTIFIER_CONTINUE)
}

pub fn is_space(code: u32) -> bool {
    has(code, SPACE)
}

/// The value of a decimal digit of any script.
#[inline]
pub fn decimal(code: u32) -> Option<u8> {
    match code {
        0x30..0x3A => Some(code as u8 - b'0'),
        0..0x80 => None,
        // Digits come in tens that start from zero.
        _ => find_run(code).and_then(|(bits, offset)| (bits & DECIMAL != 0).then_some((offset % 10) as u8)),
    }
}

/// The index of the last entry that is at most `key`.
#[inline(never)]
fn last_at_most(sorted: &[u32], key: u32) -> Option<usize> {
    sorted.partition_point(|&entry| entry <= key).checked_sub(1)
}

/// The properties of a character, and how far into its run it is.
#[inline(never)]
fn find_run(code: u32) -> Option<(u16, u32)> {
    let checkpoint = *tables::CHECKPOINTS.get(last_at_most(&tables::CHECKPOINTS, code.min(0xF_FFFF) << 12 | 0xFFF)?)?;
    let mut offset = code - (checkpoint >> 12);
    let mut stream = tables::RUNS.get(checkpoint as usize & 0xFFF..)?.iter();
    loop {
        let head = *stream.next()?;
        let class = if head >> 5 == 7 { *stream.next()? } else { head >> 5 };
        let mut len = u32::from(head & 31);
        if len == 0 {
            for shift in [0, 7, 14] {
                let byte = *stream.next()?;
                len |= u32::from(byte & 0x7F) << shift;
                if byte < 0x80 {
                    break;
                }
            }
        }
        if offset < len {
            let mut bits = *tables::CLASSES.get(usize::from(class))?;
            if bits & (UPPER | LOWER) == UPPER | LOWER {
                bits ^= if offset & 1 == 0 { LOWER } else { UPPER };
            }
            return Some((bits, offset));
        }
        offset -= len;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
    Title,
    Folded,
}

/// Passes `emit` the one to three characters that `code` becomes, whatever surrounds it.
pub fn convert(code: u32, case: Case, emit: &mut dyn FnMut(u32)) {
    let table = match case {
        Case::Lower => &tables::TO_LOWER,
        Case::Upper => &tables::TO_UPPER,
        Case::Title => &tables::TO_TITLE,
        Case::Folded => &tables::TO_FOLDED,
    };
    if let Some(mapped) = table.single(code) {
        return emit(mapped);
    }
    if let Some([_, parts @ ..]) = table.expansions.iter().find(|entry| u32::from(entry[0]) == code) {
        return parts.iter().filter(|&&part| part != 0).for_each(|&part| emit(part.into()));
    }
    // Two of the tables list only the exceptions to these rules.
    match case {
        Case::Lower | Case::Upper => emit(code),
        Case::Title => convert(code, Case::Upper, emit),
        Case::Folded => convert(code, Case::Upper, &mut |part| convert(part, Case::Lower, emit)),
    }
}

struct Mapping {
    /// `first << 8 | (last - first) << 1 | alternate`. In an alternate range only every other character is mapped.
    ranges: &'static [u32],
    /// What each range adds to the low 16 bits: no character's case is in another plane.
    deltas: &'static [u16],
    /// A character and the two or three that it becomes.
    expansions: &'static [[u16; 4]],
}

impl Mapping {
    fn single(&self, code: u32) -> Option<u32> {
        let index = last_at_most(self.ranges, code << 8 | 0xFF)?;
        let (range, delta) = (*self.ranges.get(index)?, *self.deltas.get(index)?);
        let offset = code - (range >> 8);
        (offset <= (range & 0xFF) >> 1 && offset & range & 1 == 0)
            .then(|| code & !0xFFFF | u32::from((code as u16).wrapping_add(delta)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generator takes the same Adler-32 sum of CPython's answers.
    #[test]
    fn every_character_agrees_with_cpython() {
        let (mut low, mut high) = (1, 0);
        let mut add = |word: u32| {
            for byte in word.to_le_bytes() {
                low = (low + u32::from(byte)) % 65521;
                high = (high + low) % 65521;
            }
        };
        for code in 0..0x11_0000 {
            add(properties(code).into());
            add(decimal(code).unwrap_or(10).into());
            for case in [Case::Lower, Case::Upper, Case::Title, Case::Folded] {
                convert(code, case, &mut add);
            }
        }
        assert_eq!(high << 16 | low, tables::CHECKSUM);
    }
}
