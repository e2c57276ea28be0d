//! Text algorithms on plain byte slices, shared by `str`, `bytes` and `bytearray`. Nothing here knows the heap.
//!
//! Positions are byte offsets. UTF-8 never holds one character inside another, so searching needs no idea of
//! characters; whatever does is told the [`Alphabet`] at run time, which keeps it to one copy in flash.

#![forbid(unsafe_code)]

pub mod case;
pub mod codec;
pub mod edit;
pub mod escape;
pub mod hash;
pub mod hex;
pub mod search;
mod sink;
pub mod spec;
pub mod split;
pub mod template;
pub mod utf16;
pub mod utf8;
pub mod wide;

use anthill_macros::outlined;
use anthill_unicode::property::SPACE;

pub use sink::{Sink, Writer};

/// Whether this is a PC, which reads many bytes from any address at once and has room for faster code.
pub const IS_LARGE: bool = usize::BITS == 64;

/// What the bytes of a text mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// A `str` in which every character is one byte.
    Ascii,
    /// Any `str`.
    Unicode,
    /// Binary data, in which only ASCII has letters, digits and spaces.
    Bytes,
}

impl Alphabet {
    /// The first character of `text` and its length in bytes.
    #[inline(always)]
    pub fn first(self, text: &[u8]) -> Option<(u32, usize)> {
        let byte = *text.first()?;
        if byte < 0x80 || self != Self::Unicode { Some((byte.into(), 1)) } else { utf8::first(text) }
    }

    /// Removes the first character from `text` and returns it.
    #[outlined]
    pub fn take(self, text: &mut &[u8]) -> Option<u32> {
        let (code, len) = self.first(text)?;
        *text = text.get(len..)?;
        Some(code)
    }

    /// Removes the character at `side` from `text` and returns it.
    #[outlined]
    pub fn take_from(self, side: Side, text: &mut &[u8]) -> Option<u32> {
        if side == Side::Left {
            return self.take(text);
        }
        let start =
            if self == Self::Unicode { utf8::retreat(text, text.len(), 1) } else { text.len().checked_sub(1)? };
        let mut last;
        (*text, last) = text.split_at_checked(start)?;
        self.take(&mut last)
    }

    /// How many characters `text` has.
    pub fn count(self, text: &[u8]) -> usize {
        if self == Self::Unicode { utf8::count(text) } else { text.len() }
    }

    /// The offset `chars` characters after offset `at`, or the end.
    pub fn advance(self, text: &[u8], at: usize, chars: usize) -> usize {
        if self == Self::Unicode { utf8::advance(text, at, chars) } else { at.saturating_add(chars).min(text.len()) }
    }

    /// The Unicode properties of a character.
    #[outlined]
    pub fn properties(self, code: u32) -> u16 {
        // Only a str counts the four ASCII separators as white space.
        if self == Self::Bytes && matches!(code, 0x1C..0x20 | 0x80..) { 0 } else { anthill_unicode::properties(code) }
    }

    /// Whether a character has any of the properties in `wanted`.
    #[inline(always)]
    pub fn has(self, code: u32, wanted: u16) -> bool {
        self.properties(code) & wanted != 0
    }

    #[inline(always)]
    pub fn is_space(self, code: u32) -> bool {
        !matches!(code, 0x21..0x80) && self.has(code, SPACE)
    }
}

/// The end of a text from which to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// `text[range]`, as far as it is in bounds.
#[outlined]
pub fn part(text: &[u8], range: core::ops::Range<usize>) -> &[u8] {
    part_inline(text, range)
}

/// The same without a call, for code that runs from a chip's RAM.
#[inline(always)]
pub fn part_inline(text: &[u8], range: core::ops::Range<usize>) -> &[u8] {
    let end = if range.end < text.len() { range.end } else { text.len() };
    &text[if range.start < end { range.start } else { end }..end]
}

/// `text[start..]`, or nothing if that is out of bounds.
#[outlined]
pub fn tail(text: &[u8], start: usize) -> &[u8] {
    part_inline(text, start..text.len())
}

/// Copies as many bytes as both have, and says how many.
#[inline]
pub fn copy(to: &mut [u8], from: &[u8]) -> usize {
    let from = from.get(..to.len()).unwrap_or(from);
    if let Some(to) = to.get_mut(..from.len())
        && !wide::copy_short(to, from)
    {
        to.copy_from_slice(from);
    }
    from.len()
}

/// How many bytes at the start of `text` are `wanted`.
#[inline(always)]
pub fn run_of(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let mut at = wide::skip_blocks(text, &wanted);
    while at < text.len() && wanted(text[at]) {
        at += 1;
    }
    at
}

/// The words of a list that has one space between them.
pub fn words(list: &str) -> impl Iterator<Item = &[u8]> {
    let mut rest = list.as_bytes();
    core::iter::from_fn(move || next_word(&mut rest))
}

#[inline(never)]
fn next_word<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let word = part(rest, 0..search::find_byte(rest, b' ').unwrap_or(usize::MAX));
    rest.first()?;
    *rest = tail(rest, word.len() + 1);
    Some(word)
}

#[inline(never)]
pub fn is_among(word: &[u8], list: &str) -> bool {
    words(list).any(|listed| listed == word)
}

/// The decimal digits of a number.
#[inline(never)]
pub fn decimal(mut number: usize, buffer: &mut [u8; 20]) -> &[u8] {
    let mut unused = buffer.len();
    for digit in buffer.iter_mut().rev() {
        (*digit, number, unused) = (b'0' + (number % 10) as u8, number / 10, unused - 1);
        if number == 0 {
            break;
        }
    }
    tail(buffer, unused)
}
