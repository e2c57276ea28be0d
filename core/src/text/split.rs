//! Cutting text into pieces, and trimming it.
//!
//! Pieces are ranges rather than slices, because the text may move whenever a piece is allocated.

use core::ops::Range;

use super::{Alphabet, Side, part, search};

/// Removes from `side` of `text[range]` the characters for which `unwanted` holds, given their code and their bytes.
#[inline(always)]
fn trim_while(
    alphabet: Alphabet,
    side: Side,
    text: &[u8],
    range: &mut Range<usize>,
    unwanted: impl Fn(u32, &[u8]) -> bool,
) {
    let mut rest = part(text, range.clone());
    if side == Side::Left {
        while let Some((code, len)) = alphabet.first(rest)
            && let Some((bytes, after)) = rest.split_at_checked(len)
            && unwanted(code, bytes)
        {
            rest = after;
        }
        range.start = range.end - rest.len();
    } else {
        while let Some((code, len)) = alphabet.last(rest)
            && let Some((before, bytes)) = rest.split_at_checked(rest.len() - len)
            && unwanted(code, bytes)
        {
            rest = before;
        }
        range.end = range.start + rest.len();
    }
}

/// The characters to trim.
#[derive(Clone, Copy)]
pub enum Unwanted<'a> {
    Space,
    AllButSpace,
    AnyOf(&'a [u8]),
}

/// Shrinks `range` from `side` until it reaches a character that is wanted.
pub fn trim(alphabet: Alphabet, side: Side, text: &[u8], range: &mut Range<usize>, unwanted: Unwanted) {
    trim_while(alphabet, side, text, range, |code, bytes| match unwanted {
        Unwanted::Space => alphabet.is_space(code),
        Unwanted::AllButSpace => !alphabet.is_space(code),
        Unwanted::AnyOf(set) => search::find(set, bytes).is_some(),
    });
}

/// The state of a `split` or `rsplit`.
#[derive(Clone)]
pub struct Splitter {
    alphabet: Alphabet,
    side: Side,
    /// Empty and reversed once the last piece has been given.
    rest: Range<usize>,
    cuts_left: usize,
}

impl Splitter {
    pub fn new(alphabet: Alphabet, side: Side, len: usize, max_cuts: usize) -> Self {
        Self { alphabet, side, rest: 0..len, cuts_left: max_cuts }
    }

    /// The next piece. An empty `separator` stands for runs of white space.
    pub fn next(&mut self, text: &[u8], separator: &[u8]) -> Option<Range<usize>> {
        if separator.is_empty() {
            return self.next_word(text);
        }
        let Range { start, end } = self.rest;
        let rest = text.get(start..end)?;
        if self.cuts_left > 0
            && let Some(at) = search::find_from(self.side, rest, separator)
        {
            self.cuts_left -= 1;
            let (before, after) = (start..start + at, start + at + separator.len()..end);
            let (piece, rest) = if self.side == Side::Left { (before, after) } else { (after, before) };
            self.rest = rest;
            return Some(piece);
        }
        self.rest.start = end + 1;
        Some(start..end)
    }

    fn next_word(&mut self, text: &[u8]) -> Option<Range<usize>> {
        trim(self.alphabet, self.side, text, &mut self.rest, Unwanted::Space);
        let Range { start, end } = self.rest;
        if start >= end {
            return None;
        }
        if self.cuts_left == 0 {
            return Some(core::mem::take(&mut self.rest));
        }
        self.cuts_left -= 1;
        trim(self.alphabet, self.side, text, &mut self.rest, Unwanted::AllButSpace);
        Some(if self.side == Side::Left { start..self.rest.start } else { self.rest.end..end })
    }
}

/// The length of the first line of `text`, without and with its line break.
pub fn first_line(alphabet: Alphabet, text: &[u8]) -> (usize, usize) {
    let mut rest = text;
    loop {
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
