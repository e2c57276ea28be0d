//! The built-in encodings and error handlers.

use anthill_macros::outlined;
use anthill_packed::{Packed, packed};

use super::escape::Style;
use super::utf8::{self, is_surrogate};
use super::{Alphabet, IS_LARGE, Sink, escape, part, tail, unescape, words};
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

const BYTE_ORDER_MARK: u32 = 0xFEFF;
/// `surrogateescape` turns a byte into this plus its value.
const ESCAPED_BYTES: u32 = 0xDC00;

/// What to do with text that a codec cannot convert.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handler {
    Strict,
    Ignore,
    Replace,
    BackslashReplace,
    XmlCharRefReplace,
    SurrogateEscape,
    SurrogatePass,
}

impl Handler {
    pub fn named(name: &[u8]) -> Option<Self> {
        use Handler::*;
        const ALL: [Handler; 7] =
            [Strict, Ignore, Replace, BackslashReplace, XmlCharRefReplace, SurrogateEscape, SurrogatePass];
        const NAMES: &str = match WHOLE_LANGUAGE {
            true => "strict ignore replace backslashreplace xmlcharrefreplace surrogateescape surrogatepass",
            false => "strict ignore replace",
        };
        ALL.get(words(NAMES).position(|known| known == name)?).copied()
    }

    /// Whether this is `rare`, which only the whole language has.
    #[inline(always)]
    fn is(self, rare: Handler) -> bool {
        WHOLE_LANGUAGE && self == rare
    }
}

/// The makings of a `UnicodeEncodeError`, which counts characters, or a `UnicodeDecodeError`, which counts bytes.
#[derive(Default)]
pub struct Failure {
    pub start: usize,
    pub end: usize,
    /// Unset while nothing has failed.
    pub reason: Option<Packed>,
}

/// One run of a codec over a text.
pub struct Conversion {
    /// A byte-order mark may change it.
    pub codec: Codec,
    pub handler: Handler,
    pub failure: Failure,
}

impl Codec {
    pub const UTF8: Self = Codec(UTF8);

    pub fn named(name: &[u8]) -> Option<Self> {
        match name {
            b"utf-8" if IS_LARGE => return Some(Codec(UTF8)),
            b"ascii" if IS_LARGE => return Some(Codec(ASCII)),
            b"latin-1" if IS_LARGE => return Some(Codec(LATIN1)),
            _ => {}
        }
        for (mut ours, &bits) in words(CODEC_NAMES).zip(CODECS) {
            let mut theirs = name;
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
        let found = words(CODEC_NAMES).zip(CODECS).find(|&(_, &bits)| bits == self.0 || self.form() == UTF8);
        found.map_or(&[], |(name, _)| name)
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
        if self.has(UTF16) && code > 0xFFFF {
            self.write(0xD800 + ((code - 0x1_0000) >> 10), out);
            return self.write(0xDC00 + (code & 0x3FF), out);
        }
        for index in 0..self.unit_size() {
            out.push((code >> self.shift_of(index)) as u8);
        }
    }

    fn shift_of(self, index: usize) -> usize {
        8 * if self.has(BIG_ENDIAN) { self.unit_size() - 1 - index } else { index }
    }

    fn write_escaped(self, code: u32, as_xml: bool, out: &mut Sink) {
        let mut buffer = [0; 10];
        let mut escaped = Sink::new(&mut buffer);
        if as_xml {
            escaped.put(b"&#");
            escaped.put(super::decimal(code as usize, &mut Default::default()));
            escaped.push(b';');
        } else {
            escape::by_number(code, &mut escaped);
        }
        let len = escaped.total();
        part(&buffer, 0..len).iter().for_each(|&byte| self.write(byte.into(), out));
    }

    /// Encodes the start of `text` as far as each character is one unit that cannot fail, and returns the rest.
    #[inline(always)]
    fn encode_plain<'t>(self, mut text: &'t [u8], out: &mut Sink) -> &'t [u8] {
        let limit = self.plain_limit();
        if self.unit_size() == 1 {
            text = out.put_run(text, |byte| byte.is_ascii());
        }
        while let Some((code, len)) = utf8::first(text).filter(|&(code, _)| code < limit) {
            match self.0 & !MARKED {
                UTF16 => out.put(&(code as u16).to_le_bytes()),
                ASCII | LATIN1 => out.push(code as u8),
                _ => self.write(code, out),
            }
            text = tail(text, len);
        }
        text
    }

    /// The same for decoding. Returns how many bytes that took.
    #[inline(always)]
    fn decode_plain(self, bytes: &[u8], out: &mut Sink) -> usize {
        match self.0 {
            UTF16 => {
                let units = bytes.as_chunks().0.iter().map(|&pair| u32::from(u16::from_le_bytes(pair)));
                units.take_while(|&code| code < self.plain_limit()).fold(0, |taken, code| {
                    out.put_char(code);
                    taken + 2
                })
            }
            LATIN1 => {
                out.put_run(bytes, |byte| byte.is_ascii()).iter().for_each(|&byte| out.put_char(byte.into()));
                bytes.len()
            }
            UTF8 | ASCII => bytes.len() - out.put_run(bytes, |byte| byte.is_ascii()).len(),
            _ => 0,
        }
    }

    fn plain_limit(self) -> u32 {
        match self.form() {
            ASCII => 0x80,
            LATIN1 => 0x100,
            _ => 0xD800,
        }
    }

    fn read_unit(self, bytes: &[u8]) -> Option<u32> {
        let unit = bytes.get(..self.unit_size())?.iter().enumerate();
        Some(unit.fold(0, |code, (index, &byte)| code | u32::from(byte) << self.shift_of(index)))
    }
}

impl Conversion {
    pub fn encode(&mut self, mut text: &[u8], out: &mut Sink) {
        let (codec, handler) = (self.codec, self.handler);
        if codec.has(ESCAPES | RAW_ESCAPES) {
            let style = if codec.has(RAW_ESCAPES) { Style::Latin1 } else { Style::Codec };
            return escape::escape(Alphabet::Unicode, text, style, out);
        }
        let is_narrow = codec.unit_size() == 1;
        if codec.has(MARKED) {
            codec.write(BYTE_ORDER_MARK, out);
        }
        let whole = text;
        loop {
            if IS_LARGE && self.failure.reason.is_none() {
                text = codec.encode_plain(text, out);
            }
            let offset = whole.len() - text.len();
            let Some(code) = Alphabet::Unicode.take(&mut text) else { return };
            match codec.refuses(code) {
                // A failure covers the whole run of characters that are refused.
                refusal if self.failure.reason.is_some() => match refusal {
                    Some(_) if is_narrow => self.failure.end += 1,
                    _ => return,
                },
                None => codec.write(code, out),
                _ if handler == Handler::Ignore => {}
                _ if handler == Handler::Replace => codec.write(b'?'.into(), out),
                _ if handler.is(Handler::SurrogatePass) && codec.0 & (ASCII | LATIN1) == 0 => codec.write(code, out),
                _ if handler.is(Handler::SurrogateEscape) && code >> 7 == (ESCAPED_BYTES >> 7) + 1 && is_narrow => {
                    out.push(code as u8);
                }
                _ if handler.is(Handler::BackslashReplace) || handler.is(Handler::XmlCharRefReplace) => {
                    codec.write_escaped(code, handler == Handler::XmlCharRefReplace, out);
                }
                reason => {
                    let start = utf8::count(part(whole, 0..offset));
                    self.failure = Failure { start, end: start + 1, reason };
                }
            }
        }
    }

    /// Reads the character that follows the last one, and leaves in `failure` what it covers and any flaw.
    #[outlined]
    fn read(&mut self, bytes: &[u8]) -> u32 {
        let (codec, start, passes) = (self.codec, self.failure.end, self.handler.is(Handler::SurrogatePass));
        let bytes = tail(bytes, start);
        let unit = codec.read_unit(bytes);
        let (mut code, mut len) = (unit.unwrap_or(0), codec.unit_size());
        let reason = match code {
            _ if unit.is_none() => {
                len = bytes.len();
                Some(packed!("truncated data"))
            }
            _ if codec.form() == UTF8 => {
                (code, len) = utf8::first(bytes).unwrap_or((0, 1));
                let is_passed = passes && matches!(bytes, [0xED, 0xA0..0xC0, 0x80..0xC0, ..]);
                let bad = utf8::validate(part(bytes, 0..4)).err().filter(|bad| bad.start == 0 && !is_passed);
                bad.inspect(|bad| len = bad.end).map(|bad| bad.flaw.reason())
            }
            0xD800..0xDC00 if codec.has(UTF16) => match codec.read_unit(tail(bytes, 2)) {
                Some(low @ 0xDC00..0xE000) => {
                    (code, len) = (0x1_0000 + ((code & 0x3FF) << 10 | low & 0x3FF), 4);
                    None
                }
                _ if passes => None,
                Some(_) => Some(packed!("illegal UTF-16 surrogate")),
                None => {
                    len = bytes.len();
                    Some(packed!("unexpected end of data"))
                }
            },
            0xD800..0xE000 if passes => None,
            0xDC00..0xE000 if codec.has(UTF16) => Some(packed!("illegal encoding")),
            0xD800..0xE000 if codec.has(UTF32) => {
                Some(packed!("code point in surrogate code point range(0xd800, 0xe000)"))
            }
            0x11_0000.. if codec.has(UTF32) => Some(packed!("code point not in range(0x110000)")),
            _ => codec.refuses(code),
        };
        self.failure = Failure { start, end: start + len, reason };
        code
    }

    pub fn decode(&mut self, bytes: &[u8], out: &mut Sink) {
        if self.codec.has(MARKED) {
            for order in [BIG_ENDIAN, 0] {
                self.codec = Codec(self.codec.form() | order);
                if self.read(bytes) == BYTE_ORDER_MARK && self.failure.reason.is_none() {
                    break;
                }
                self.failure = Failure::default();
            }
        }
        while self.failure.end < bytes.len() {
            let plain = if IS_LARGE { self.codec.decode_plain(tail(bytes, self.failure.end), out) } else { 0 };
            if plain > 0 {
                self.failure.end += plain;
            } else if self.codec.has(ESCAPES | RAW_ESCAPES) {
                let start = self.failure.end;
                let (len, reason) = unescape::first(tail(bytes, start), self.codec.has(RAW_ESCAPES), out);
                self.failure = Failure { start, end: start + len, reason };
            } else if let code = self.read(bytes)
                && self.failure.reason.is_none()
            {
                out.put_char(code);
            }
            if self.failure.reason.is_none() {
                continue;
            }
            let handler = self.handler;
            let covered = part(bytes, self.failure.start..self.failure.end);
            if handler == Handler::Replace {
                out.put_char(char::REPLACEMENT_CHARACTER.into());
            } else if handler.is(Handler::BackslashReplace) {
                covered.iter().for_each(|&byte| escape::by_number(byte.into(), out));
            } else if handler.is(Handler::SurrogateEscape) && matches!(covered, [0x80..=0xFF, ..]) {
                // Reading goes on from the first byte that cannot be escaped.
                self.failure.end = self.failure.start;
                for &byte in covered.iter().take_while(|byte| !byte.is_ascii()) {
                    out.put_char(ESCAPED_BYTES + u32::from(byte));
                    self.failure.end += 1;
                }
            } else if handler != Handler::Ignore {
                return;
            }
            self.failure.reason = None;
        }
    }
}
