//! What the matcher asks of its text. Nothing here keeps any state.

use anthill_macros::outlined;

use super::code::*;
use crate::text::{Alphabet, IS_LARGE, Side, part, search, tail};

/// What stays the same while the machine runs.
pub struct Input<'a> {
    pub code: &'a [u32],
    pub text: &'a [u8],
    pub alphabet: Alphabet,
    /// The bytes that every match starts with.
    pub prefix: &'a [u8],
    /// A bitmap of the ASCII characters that a match may start with.
    pub first_characters: [u32; 4],
    /// The register of the group that closed last.
    pub last_group: usize,
    pub registers: usize,
}

impl Input<'_> {
    /// Passes up to `most` characters that the instruction at `pc` admits. Returns the position and their number.
    #[outlined]
    pub fn pass(&self, pc: usize, mut at: usize, most: u32) -> (usize, u32) {
        let (code, mut count) = (self.code.get(pc..).unwrap_or(&[]), 0);
        if let [head, mode, bitmap @ ..] = code
            && let Some(bitmap) = bitmap.first_chunk::<4>()
            && *head as u8 == SET
        {
            // A run that cannot reach `most` need not be counted exactly.
            if IS_LARGE && mode & ALL_BUT != 0 && self.text.len().saturating_sub(at) < most as usize {
                let refused = bitmap.iter().rev().fold(0, |all, &bits| all << 32 | u128::from(bits)).trailing_ones();
                let rest = tail(self.text, at);
                let size = (refused < 0x80).then(|| search::find_byte(rest, refused as u8)).flatten();
                return (at + size.unwrap_or(rest.len()), 0);
            }
            while count < most
                && let Some(&byte @ ..0x80) = self.text.get(at)
            {
                if bitmap[usize::from(byte >> 5)] >> (byte & 31) & 1 == 0 {
                    return (at, count);
                }
                (at, count) = (at + 1, count + 1);
            }
        }
        while count < most
            && let Some((character, size)) = self.alphabet.first(tail(self.text, at))
            && admits(code, character)
        {
            (at, count) = (at + size, count + 1);
        }
        (at, count)
    }

    #[outlined]
    pub fn after(&self, at: usize) -> Option<(u32, usize)> {
        self.alphabet.first(tail(self.text, at))
    }

    #[outlined]
    pub fn before(&self, at: usize) -> Option<(u32, usize)> {
        let mut text = part(self.text, 0..at);
        let whole = text.len();
        self.alphabet.take_from(Side::Right, &mut text).map(|character| (character, whole - text.len()))
    }

    /// The position `count` characters before `at`.
    pub fn behind(&self, at: usize, count: usize) -> Option<usize> {
        let nearest = at.checked_sub(count)?;
        if self.alphabet != Alphabet::Unicode {
            return Some(nearest);
        }
        (0..count).try_fold(at, |at, _| Some(at - self.before(at)?.1))
    }

    /// The first instruction from `pc` on that is not a `SAVE`.
    fn next_test(&self, mut pc: usize) -> usize {
        while word_inline(self.code, pc) as u8 == SAVE {
            pc += 1;
        }
        pc
    }

    /// The first place from `at` on where a match could start.
    pub fn candidate(&self, mut at: usize) -> Option<usize> {
        if !self.prefix.is_empty() {
            return Some(at + search::find(tail(self.text, at), self.prefix)?);
        }
        let first = word(self.code, self.next_test(0));
        if first as u8 == AT && first >> 10 == b'A'.into() {
            return (at == 0).then_some(0);
        }
        while let Some(&byte @ ..0x80) = self.text.get(at)
            && self.first_characters[usize::from(byte >> 5)] >> (byte & 31) & 1 == 0
        {
            at += 1;
        }
        if IS_LARGE
            && self.text.get(at).is_some_and(|byte| !byte.is_ascii())
            && let Some(code) = self.first_item()
        {
            // The bitmap says nothing of other characters.
            while let Some((character, size)) = self.after(at)
                && !admits(code, character)
            {
                at += size;
            }
        }
        Some(at)
    }

    /// The instruction that must admit the first character of any match, if there is one such.
    fn first_item(&self) -> Option<&[u32]> {
        let pc = self.next_test(0);
        match word(self.code, pc) as u8 {
            CHAR | FOLDED | SET => self.code.get(pc..),
            RUN if word(self.code, pc + 1) > 0 => self.code.get(pc + RUN_HEAD..),
            _ => None,
        }
    }

    /// The register of a loop's count. The next is where its last turn began.
    #[inline(always)]
    pub fn loop_register(&self, number: u32) -> usize {
        self.last_group + 1 + number as usize
    }

    #[outlined]
    pub fn is_at(&self, operand: u32, at: usize) -> bool {
        let is_word = |side: Option<(u32, usize)>| side.is_some_and(|(next, _)| in_class(b'w', next, operand));
        match ((operand >> 2) as u8, tail(self.text, at)) {
            (b'A', _) => at == 0,
            (b'^', _) => matches!(part(self.text, 0..at), [] | [.., b'\n']),
            (b'Z' | b'z' | b'$', []) | (b'z', [b'\n']) | (b'$', [b'\n', ..]) => true,
            (letter @ (b'b' | b'B'), _) => {
                !self.text.is_empty() && (is_word(self.before(at)) != is_word(self.after(at))) == (letter == b'b')
            }
            _ => false,
        }
    }

    /// The position after a repetition, at `at`, of the text from `from` to `to`.
    #[outlined]
    pub fn repetition(&self, mut from: usize, to: usize, mut at: usize, mode: u32) -> Option<usize> {
        while from < to {
            let (wanted, found) = (self.after(from)?, self.after(at)?);
            if fold(wanted.0, mode) != fold(found.0, mode) {
                return None;
            }
            (from, at) = (from + wanted.1, at + found.1);
        }
        Some(at)
    }

    /// Whether the instruction at `pc` is an ASCII character, and if so which.
    fn next_byte(&self, pc: usize) -> Option<u8> {
        let next = word(self.code, self.next_test(pc));
        (next as u8 == CHAR && next >> 8 < 0x80).then_some((next >> 8) as u8)
    }

    /// The last place from `least` to `at` where the instruction at `pc` has a chance.
    pub fn give_back(&self, pc: usize, least: usize, at: usize) -> usize {
        let Some(byte) = self.next_byte(pc) else { return at };
        least + part(self.text, least..at + 1).iter().rposition(|&found| found == byte).unwrap_or(0)
    }

    /// Passes one more character of a lazy run, and on a PC all up to where the instruction at `next` has a chance.
    /// Returns how far it got, and unless it failed how many more it may pass.
    pub fn give_more(&self, item: usize, next: usize, mut at: usize, mut most: usize) -> (usize, Option<usize>) {
        let wanted = if IS_LARGE { self.next_byte(next) } else { None };
        loop {
            let (further, 1) = self.pass(item, at, 1) else { return (at, None) };
            (at, most) = (further, most - 1);
            if most == 0 || wanted.is_none() || self.text.get(at).copied() == wanted {
                return (at, Some(most));
            }
        }
    }
}
