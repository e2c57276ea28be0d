//! The built-in encodings: their names, and how each spells one character.

mod conversion;
mod runs;
mod unescape;

pub use conversion::{Conversion, Failure, Handler};

use anthill_macros::outlined;
use anthill_packed::{Packed, packed};

use super::utf8::is_surrogate;
use super::{IS_LARGE, Sink, part, search, utf16, words};
use crate::features::WHOLE_LANGUAGE;

/// A form and two flags, as bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Codec(u8);

const UTF8: u8 = 0;
const ASCII: u8 = 1;
const LATIN1: u8 = 2;
const UTF16: u8 = 4;
const UTF32: u8 = 8;
const BIG_ENDIAN: u8 = 16;
/// Writes a byte-order mark, and heeds one when reading.
const MARKED: u8 = 32;
/// The backslash escapes of a literal, over Latin-1.
const ESCAPES: u8 = 64;
/// The same, but only `\u` and `\U`.
const RAW_ESCAPES: u8 = 128;

/// A list of names, in which each is followed by a space.
macro_rules! names {
    ($($name:literal)*) => { concat!($($name, " "),*) };
}

macro_rules! codecs {
    ($($name:literal $bits:expr),*; $($rare_name:literal $rare_bits:expr),*) => {
        const CODEC_NAMES: &str = if WHOLE_LANGUAGE { names!($($name)* $($rare_name)*) } else { names!($($name)*) };
        const CODECS: &[u8] = if WHOLE_LANGUAGE { &[$($bits,)* $($rare_bits),*] } else { &[$($bits),*] };
    };
}

// A codec's first name is the one that errors show.
codecs! {
    "utf-8" UTF8, "u8" UTF8, "utf" UTF8, "ascii" ASCII, "us-ascii" ASCII, "646" ASCII,
    "latin-1" LATIN1, "iso-8859-1" LATIN1, "latin" LATIN1, "l1" LATIN1;
    "utf-8-sig" MARKED, "utf-16" UTF16 | MARKED, "utf-16-le" UTF16, "utf-16-be" UTF16 | BIG_ENDIAN,
    "utf-32" UTF32 | MARKED, "utf-32-le" UTF32, "utf-32-be" UTF32 | BIG_ENDIAN,
    "unicodeescape" ESCAPES, "rawunicodeescape" RAW_ESCAPES
}

/// The next letter of a name in lower case, passing over spaces, hyphens and underscores.
#[inline(never)]
fn next_letter(name: &mut &[u8]) -> Option<u8> {
    loop {
        match *name.split_off_first()? {
            b'-' | b'_' | b' ' => {}
            letter => return Some(letter.to_ascii_lowercase()),
        }
    }
}

impl Codec {
    pub const UTF8: Self = Codec(UTF8);

    pub fn named(name: &[u8]) -> Option<Self> {
        // The commonest spellings need no search.
        match name {
            [b'u', b't', b'f', b'-', b'8'] => return Some(Codec(UTF8)),
            b"ascii" if IS_LARGE => return Some(Codec(ASCII)),
            b"latin-1" | b"latin1" | b"iso-8859-1" if IS_LARGE => return Some(Codec(LATIN1)),
            b"utf-16" if IS_LARGE && WHOLE_LANGUAGE => return Some(Codec(UTF16 | MARKED)),
            b"utf-16-le" if IS_LARGE && WHOLE_LANGUAGE => return Some(Codec(UTF16)),
            b"unicode_escape" if IS_LARGE && WHOLE_LANGUAGE => return Some(Codec(ESCAPES)),
            _ => {}
        }
        let mut names = words(CODEC_NAMES);
        for &bits in CODECS {
            let (mut ours, mut theirs) = (names.next()?, name);
            while let letter = next_letter(&mut ours)
                && letter == next_letter(&mut theirs)
            {
                if letter.is_none() {
                    return Some(Codec(bits));
                }
            }
        }
        None
    }

    pub fn name(self) -> &'static [u8] {
        let bits = if self.form() == UTF8 { UTF8 } else { self.0 };
        words(CODEC_NAMES).nth(search::find_byte(CODECS, bits).unwrap_or(0)).unwrap_or(&[])
    }

    /// Whether ASCII text and its encoded form are the same bytes.
    pub fn keeps_ascii(self) -> bool {
        !self.has(UTF16 | UTF32 | MARKED | ESCAPES | RAW_ESCAPES)
    }

    /// Whether it has any of these bits, which only the whole language's codecs do.
    #[inline(always)]
    fn has(self, bits: u8) -> bool {
        WHOLE_LANGUAGE && self.0 & bits != 0
    }

    fn form(self) -> u8 {
        self.0 & !(BIG_ENDIAN | MARKED)
    }

    fn unit_size(self) -> usize {
        if self.has(UTF16 | UTF32) { usize::from(self.form()) / 2 } else { 1 }
    }

    #[outlined]
    fn refuses(self, code: u32) -> Option<Packed> {
        match self.form() {
            ASCII => (code >= 0x80).then_some(packed!("ordinal not in range(128)")),
            LATIN1 => (code >= 0x100).then_some(packed!("ordinal not in range(256)")),
            _ => is_surrogate(code).then_some(packed!("surrogates not allowed")),
        }
    }

    fn write(self, code: u32, out: &mut Sink) {
        if self.form() == UTF8 {
            return out.put_char(code);
        }
        if self.has(UTF16)
            && let Some([high, low]) = utf16::split(code)
        {
            self.write(high, out);
            return self.write(low, out);
        }
        out.put(part(&self.reordered(code).to_le_bytes(), 0..self.unit_size()));
    }

    /// Turns a unit into the number whose bytes, from the lowest, are in this codec's order. It also turns it back.
    #[outlined]
    fn reordered(self, unit: u32) -> u32 {
        if self.has(BIG_ENDIAN) { unit.swap_bytes() >> (32 - 8 * self.unit_size()) } else { unit }
    }

    fn read_unit(self, bytes: &[u8]) -> Option<u32> {
        let unit = bytes.get(..self.unit_size())?.iter().rev().fold(0, |unit, &byte| unit << 8 | u32::from(byte));
        Some(self.reordered(unit))
    }
}
