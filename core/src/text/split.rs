//! Cutting text into pieces, and trimming it.
//!
//! Pieces are ranges rather than slices, because the text may move whenever a piece is allocated.

use core::ops::Range;

use anthill_macros::outlined;

use super::wide::without_blocks_of;
use super::{Alphabet, IS_LARGE, Side, part, run_of, search, tail, utf8};

/// The characters to trim.
#[derive(Clone, Copy)]
pub enum Unwanted<'a> {
    Space,
    AllButSpace,
    AnyOf(&'a [u8]),
}

/// A long list of characters is slow to trim, so that stops after this many bytes for the caller to let Ctrl-C in.
pub const TRIMMED_AT_ONCE: usize = 256;

/// How many bytes at `side` of `text` come before the nearest character that is wanted.
#[outlined]
pub fn margin(alphabet: Alphabet, side: Side, mut text: &[u8], unwanted: &Unwanted) -> usize {
    let whole = text.len();
    if let Unwanted::Space = unwanted {
        text = without_blocks_of(b' ', side, text);
    }
    loop {
        let margin = whole - text.len();
        let code = match (side, text) {
            (Side::Left, [byte @ 0..0x80, rest @ ..]) | (Side::Right, [rest @ .., byte @ 0..0x80]) => {
                text = rest;
                u32::from(*byte)
            }
            (_, []) => return margin,
            _ => alphabet.take_from(side, &mut text).unwrap_or(0),
        };
        let is_unwanted = match *unwanted {
            Unwanted::Space => alphabet.is_space(code),
            Unwanted::AllButSpace => !alphabet.is_space(code),
            Unwanted::AnyOf(_) if margin >= TRIMMED_AT_ONCE => false,
            Unwanted::AnyOf(set) if code < 0x80 || alphabet == Alphabet::Bytes => {
                search::find_byte(set, code as u8).is_some()
            }
            Unwanted::AnyOf(set) => search::find(set, &utf8::encode(code)).is_some(),
        };
        if !is_unwanted {
            return margin;
        }
    }
}

/// The state of a `split` or `rsplit`.
#[derive(Clone)]
pub struct Splitter {
    alphabet: Alphabet,
    side: Side,
    rest: Range<usize>,
    cuts_left: usize,
    is_done: bool,
}

impl Splitter {
    pub fn new(alphabet: Alphabet, side: Side, len: usize, max_cuts: usize) -> Self {
        Self { alphabet, side, rest: 0..len, cuts_left: max_cuts, is_done: false }
    }

    /// The next piece. An empty `separator` stands for runs of white space.
    #[inline]
    pub fn next(&mut self, text: &[u8], separator: &[u8]) -> Option<Range<usize>> {
        if IS_LARGE
            && separator.is_empty()
            && self.cuts_left > 0
            && let Some(word) = self.plain_word(text)
        {
            return Some(word);
        } else if separator.is_empty() {
            self.cut(margin(self.alphabet, self.side, part(text, self.rest.clone()), &Unwanted::Space));
            self.is_done = self.rest.is_empty();
        }
        if self.is_done {
            return None;
        }
        let rest = part(text, self.rest.clone());
        let len = match separator {
            _ if self.cuts_left == 0 => None,
            [] => Some(margin(self.alphabet, self.side, rest, &Unwanted::AllButSpace)),
            _ => search::find_from(self.side, rest, separator)
                .map(|at| if self.side == Side::Left { at } else { rest.len() - separator.len() - at }),
        };
        self.is_done = len.is_none();
        self.cuts_left = self.cuts_left.wrapping_sub(1);
        let piece = self.cut(len.unwrap_or(rest.len()));
        self.cut(len.map_or(0, |_| separator.len()));
        Some(piece)
    }

    /// The next piece, if it is a word of visible ASCII with a space beyond it.
    #[inline(always)]
    fn plain_word(&mut self, text: &[u8]) -> Option<Range<usize>> {
        fn measure<'t>(mut bytes: impl Iterator<Item = &'t u8>) -> Option<(usize, usize)> {
            let is_space = |byte| byte == b' ' || byte == b'\n';
            let (mut spaces, mut len, mut byte) = (0, 0, *bytes.next()?);
            while is_space(byte) {
                (spaces, byte) = (spaces + 1, *bytes.next()?);
            }
            while byte.is_ascii_graphic() {
                (len, byte) = (len + 1, *bytes.next()?);
            }
            is_space(byte).then_some((spaces, len))
        }
        let rest = text.get(self.rest.clone())?.iter();
        let (spaces, len) = if self.side == Side::Left { measure(rest) } else { measure(rest.rev()) }?;
        self.cuts_left -= 1;
        self.cut(spaces);
        let word = self.cut(len);
        self.cut(1);
        Some(word)
    }

    /// Takes `len` bytes off the side that the work is done from.
    #[outlined]
    fn cut(&mut self, len: usize) -> Range<usize> {
        let Range { start, end } = self.rest;
        if self.side == Side::Left {
            self.rest.start += len;
            start..start + len
        } else {
            self.rest.end -= len;
            end - len..end
        }
    }
}

/// The length of the first line of `text`, without and with its line break.
pub fn first_line(alphabet: Alphabet, text: &[u8]) -> (usize, usize) {
    let mut rest = text;
    loop {
        // Each line break beyond ASCII starts with one of these two bytes.
        rest = tail(rest, run_of(rest, |byte| (byte > 0x1E) & (byte | 0x20 != 0xE2)));
        let at = text.len() - rest.len();
        let ends_line = match alphabet.take(&mut rest) {
            Some(0x0D) if rest.first() == Some(&b'\n') => return (at, at + 2),
            None | Some(0x0A | 0x0D) => true,
            Some(0x0B | 0x0C | 0x1C..=0x1E | 0x85 | 0x2028 | 0x2029) => alphabet != Alphabet::Bytes,
            Some(_) => false,
        };
        if ends_line {
            return (at, text.len() - rest.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_splits(side: Side, text: &str, separator: &str, max_cuts: usize, pieces: &[&str]) {
        let mut splitter = Splitter::new(Alphabet::Unicode, side, text.len(), max_cuts);
        let found = core::iter::from_fn(|| splitter.next(text.as_bytes(), separator.as_bytes()));
        assert!(found.map(|range| &text[range]).eq(pieces.iter().copied()));
    }

    #[test]
    fn pieces_come_from_either_side() {
        assert_splits(Side::Left, "a,,b,", ",", 9, &["a", "", "b", ""]);
        assert_splits(Side::Left, "", ",", 9, &[""]);
        assert_splits(Side::Right, "a--b---c", "--", 1, &["c", "a--b-"]);
        assert_splits(Side::Left, " é\u{a0}b  c ", "", 2, &["é", "b", "c "]);
        assert_splits(Side::Right, " a é ", "", 9, &["é", "a"]);
    }
}
