//! How the bytes of a text are cut into lines and into characters, which a reader must know before it decodes them.

use core::ops::Range;

use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::text::search::find_byte;
use crate::text::{part, utf8};

/// The first of two units of UTF-16.
const HIGH_SURROGATES: Range<u32> = 0xd800..0xdc00;

/// The argument `newline`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Newline(pub u8);

impl Newline {
    /// `None`: any line end is read as LF.
    pub const UNIVERSAL: Newline = Newline(0);
    /// The empty string: any line end is read as it is.
    pub const ANY: Newline = Newline(1);
    pub const FEED: Newline = Newline(2);
    pub const RETURN: Newline = Newline(3);
    pub const BOTH: Newline = Newline(4);

    pub fn parse(given: Option<Handle<Str>>, quoted: bool, vm: &mut Vm) -> Result<Newline> {
        let Some(given) = given else { return Ok(Newline::UNIVERSAL) };
        Ok(match given.bytes(vm) {
            b"" => Newline::ANY,
            b"\n" => Newline::FEED,
            b"\r" => Newline::RETURN,
            b"\r\n" => Newline::BOTH,
            _ if quoted => return raise!(vm, ValueError, "illegal newline value: {r}", given),
            _ => return raise!(vm, ValueError, "illegal newline value: {}", given),
        })
    }

    pub fn is_universal(self) -> bool {
        self.0 <= Newline::ANY.0
    }

    /// Whether CR LF is one line end.
    pub fn pairs_return(self) -> bool {
        self.is_universal() || self == Newline::BOTH
    }

    /// How many bytes come before the first that might end a line.
    #[inline]
    pub fn first_candidate(self, text: &[u8]) -> usize {
        #[cfg(target_pointer_width = "64")]
        if self != Newline::FEED {
            return memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        }
        if self == Newline::FEED {
            return find_byte(text, b'\n').unwrap_or(text.len());
        }
        let mut at = 0;
        while text.get(at).is_some_and(|&byte| byte > b'\r') {
            at += 1;
        }
        at
    }

    pub fn ends_at(self, byte: u8) -> bool {
        byte == b'\n' && self.0 <= Newline::FEED.0 || byte == b'\r' && (self.is_universal() || self == Newline::RETURN)
    }
}

/// How an encoding is cut into characters: the size of its unit, and two flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Units(pub u8);

impl Units {
    pub const UTF8: Units = Units(0);
    pub const BYTES: Units = Units(1);
    /// These bits are the size, or zero for UTF-8.
    const SIZE: u8 = 7;
    pub const BIG_ENDIAN: u8 = 8;
    /// A text starts with a byte-order mark.
    pub const MARKED: u8 = 16;

    #[inline(always)]
    pub fn is_utf8(self) -> bool {
        self.0 & Units::SIZE == 0
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        if WHOLE_LANGUAGE { usize::from(self.0 & Units::SIZE).max(1) } else { 1 }
    }

    fn unit_at(self, text: &[u8], at: usize) -> u32 {
        let (bytes, add) =
            (part(text, at..at + self.size()).iter(), |unit: u32, &byte: &u8| unit << 8 | u32::from(byte));
        if self.0 & Units::BIG_ENDIAN != 0 { bytes.fold(0, add) } else { bytes.rfold(0, add) }
    }

    /// The unit at an offset if that is ASCII, and otherwise something that is no line end.
    #[inline(always)]
    pub fn ascii_at(self, text: &[u8], at: usize) -> u8 {
        if self.size() == 1 { text.get(at).copied().unwrap_or(0) } else { self.unit_at(text, at).min(0x80) as u8 }
    }

    /// How many bytes the first character needs, and whether it counts (1) or will be skipped (0).
    #[inline(always)]
    pub fn character(self, text: &[u8], skips_errors: bool) -> (usize, usize) {
        match text {
            [first @ 0x80..=0xff, ..] if self.is_utf8() => match utf8::validate(part(text, 0..4)) {
                Err(bad) if bad.start == 0 => {
                    (bad.end + usize::from(bad.flaw == utf8::Flaw::Truncated), usize::from(!skips_errors))
                }
                _ => (utf8::length_from(*first), 1),
            },
            _ if self.size() == 2 && HIGH_SURROGATES.contains(&self.unit_at(text, 0)) => (4, 1),
            _ => (self.size(), 1),
        }
    }
}
