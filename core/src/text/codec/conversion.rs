//! Running a codec over a text, and what is done about the parts that it cannot convert.

use anthill_macros::outlined;
use anthill_packed::{Packed, packed};

use super::{ASCII, BIG_ENDIAN, Codec, ESCAPES, LATIN1, MARKED, RAW_ESCAPES, UTF8, UTF16, UTF32, runs, unescape};
use crate::features::WHOLE_LANGUAGE;
use crate::text::escape::{self, Style};
use crate::text::{Alphabet, IS_LARGE, Sink, decimal, part, tail, utf8, utf16, words};

const BYTE_ORDER_MARK: u32 = 0xFEFF;
/// `surrogateescape` turns a byte into this plus its value.
pub(super) const ESCAPED_BYTES: u32 = 0xDC00;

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
        let (whole, mut next_run) = (text, text.len());
        loop {
            if IS_LARGE && text.len() <= next_run && self.failure.reason.is_none() {
                text = runs::encode(codec, handler, text, out);
                next_run = text.len().saturating_sub(runs::BLOCK);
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
                _ if handler.is(Handler::SurrogateEscape) && is_escaped_byte(code) && is_narrow => {
                    out.push(code as u8);
                }
                _ if handler.is(Handler::BackslashReplace) || handler.is(Handler::XmlCharRefReplace) => {
                    write_escaped(codec, code, handler == Handler::XmlCharRefReplace, out);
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
                    (code, len) = (utf16::join(code, low), 4);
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
        let mut next_run = 0;
        while self.failure.end < bytes.len() {
            if IS_LARGE && self.failure.end >= next_run {
                let rest = runs::decode(self.codec, self.handler, tail(bytes, self.failure.end), out);
                self.failure.end = bytes.len() - rest.len();
                next_run = self.failure.end + runs::BLOCK;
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

/// Whether `surrogateescape` made this of a byte. It never takes one that is ASCII.
fn is_escaped_byte(code: u32) -> bool {
    (ESCAPED_BYTES + 0x80..ESCAPED_BYTES + 0x100).contains(&code)
}

/// Writes a reference to a character, in place of the character.
fn write_escaped(codec: Codec, code: u32, as_xml: bool, out: &mut Sink) {
    if IS_LARGE && !as_xml && codec.unit_size() == 1 {
        return escape::by_number(code, out);
    }
    let mut buffer = [0; 10];
    let mut escaped = Sink::new(&mut buffer);
    if as_xml {
        escaped.put(b"&#");
        escaped.put(decimal(code as usize, &mut Default::default()));
        escaped.push(b';');
    } else {
        escape::by_number(code, &mut escaped);
    }
    let len = escaped.total();
    part(&buffer, 0..len).iter().for_each(|&byte| codec.write(byte.into(), out));
}
