//! The built-in encodings and error handlers.

use super::utf8::{self, is_surrogate};
use super::{Alphabet, Sink, escape, part, tail};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Utf8,
    Ascii,
    Latin1,
    Utf16,
    Utf32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Codec {
    form: Form,
    big_endian: bool,
    /// Writes a byte-order mark, and heeds one when reading.
    marked: bool,
}

/// Each codec's names, separated by spaces. The first is the one that errors show.
const CODECS: [(&str, Codec); 10] = [
    ("utf-8 u8 utf", Codec::UTF8),
    ("ascii us-ascii 646", Codec::new(Form::Ascii, false, false)),
    ("latin-1 iso-8859-1 latin l1", Codec::new(Form::Latin1, false, false)),
    ("utf-8 utf-8-sig", Codec::new(Form::Utf8, false, true)),
    ("utf-16", Codec::new(Form::Utf16, false, true)),
    ("utf-16-le", Codec::new(Form::Utf16, false, false)),
    ("utf-16-be", Codec::new(Form::Utf16, true, false)),
    ("utf-32", Codec::new(Form::Utf32, false, true)),
    ("utf-32-le", Codec::new(Form::Utf32, false, false)),
    ("utf-32-be", Codec::new(Form::Utf32, true, false)),
];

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
        const HANDLERS: [(&str, Handler); 7] = [
            ("strict", Handler::Strict),
            ("ignore", Handler::Ignore),
            ("replace", Handler::Replace),
            ("backslashreplace", Handler::BackslashReplace),
            ("xmlcharrefreplace", Handler::XmlCharRefReplace),
            ("surrogateescape", Handler::SurrogateEscape),
            ("surrogatepass", Handler::SurrogatePass),
        ];
        HANDLERS.iter().find(|(known, _)| known.as_bytes() == name).map(|entry| entry.1)
    }
}

/// The makings of a `UnicodeEncodeError`, which counts characters, or a `UnicodeDecodeError`, which counts bytes.
pub struct Failure {
    pub codec: Codec,
    pub start: usize,
    pub end: usize,
    pub reason: &'static str,
}

impl Codec {
    pub const UTF8: Self = Self::new(Form::Utf8, false, false);

    const fn new(form: Form, big_endian: bool, marked: bool) -> Self {
        Self { form, big_endian, marked }
    }

    /// Finds a codec, taking no notice of case, spaces, hyphens or underscores.
    pub fn named(name: &[u8]) -> Option<Self> {
        fn letters(name: &[u8]) -> impl Iterator<Item = u8> {
            name.iter().filter(|byte| !matches!(byte, b'-' | b'_' | b' ')).map(u8::to_ascii_lowercase)
        }
        let is_among =
            |names: &str| names.as_bytes().split(|&byte| byte == b' ').any(|it| letters(it).eq(letters(name)));
        CODECS.iter().find(|(names, _)| is_among(names)).map(|entry| entry.1)
    }

    pub fn name(self) -> &'static [u8] {
        let names = CODECS.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0).as_bytes();
        part(names, 0..super::search::find_byte(names, b' ').unwrap_or(names.len()))
    }

    /// Whether ASCII text and its encoded form are the same bytes.
    pub fn keeps_ascii(self) -> bool {
        self.unit_size() == 1 && !self.marked
    }

    fn unit_size(self) -> usize {
        match self.form {
            Form::Utf16 => 2,
            Form::Utf32 => 4,
            _ => 1,
        }
    }

    fn is_unicode(self) -> bool {
        !matches!(self.form, Form::Ascii | Form::Latin1)
    }

    fn refuses(self, code: u32) -> Option<&'static str> {
        match self.form {
            Form::Ascii => (code >= 0x80).then_some("ordinal not in range(128)"),
            Form::Latin1 => (code >= 0x100).then_some("ordinal not in range(256)"),
            _ => is_surrogate(code).then_some("surrogates not allowed"),
        }
    }

    fn write(self, code: u32, out: &mut Sink) {
        if self.form == Form::Utf8 {
            return out.put_char(code);
        }
        if self.form == Form::Utf16 && code > 0xFFFF {
            self.write(0xD800 + ((code - 0x1_0000) >> 10), out);
            return self.write(0xDC00 + (code & 0x3FF), out);
        }
        for index in 0..self.unit_size() {
            out.push((code >> self.shift_of(index)) as u8);
        }
    }

    fn shift_of(self, index: usize) -> usize {
        8 * if self.big_endian { self.unit_size() - 1 - index } else { index }
    }

    pub fn encode(self, mut text: &[u8], handler: Handler, out: &mut Sink) -> Result<(), Failure> {
        if self.marked {
            self.write(BYTE_ORDER_MARK, out);
        }
        let mut start = 0;
        while let Some(code) = Alphabet::Unicode.take(&mut text) {
            match (self.refuses(code), handler) {
                (None, _) => self.write(code, out),
                (_, Handler::Ignore) => {}
                (_, Handler::Replace) => self.write(b'?'.into(), out),
                (_, Handler::SurrogatePass) if self.is_unicode() => self.write(code, out),
                (_, Handler::SurrogateEscape) if code >> 7 == (ESCAPED_BYTES >> 7) + 1 && self.unit_size() == 1 => {
                    out.push(code as u8);
                }
                (_, Handler::BackslashReplace | Handler::XmlCharRefReplace) => {
                    let mut buffer = [0; 10];
                    let mut escaped = Sink::new(&mut buffer);
                    if handler == Handler::BackslashReplace {
                        escape::by_number(code, &mut escaped);
                    } else {
                        escaped.put(b"&#");
                        put_decimal(code, &mut escaped);
                        escaped.push(b';');
                    }
                    buffer.iter().take_while(|&&byte| byte != 0).for_each(|&byte| self.write(byte.into(), out));
                }
                (Some(reason), _) => {
                    let more =
                        utf8::Chars(text).take_while(|&code| self.unit_size() == 1 && self.refuses(code).is_some());
                    return Err(Failure { codec: self, start, end: start + 1 + more.count(), reason });
                }
            }
            start += 1;
        }
        Ok(())
    }

    fn read_unit(self, bytes: &[u8]) -> Option<u32> {
        let unit = bytes.get(..self.unit_size())?.iter().enumerate();
        Some(unit.fold(0, |code, (index, &byte)| code | u32::from(byte) << self.shift_of(index)))
    }

    /// Reads one character from `bytes`, which are not empty. Either way the number is how many bytes it covers.
    fn read(self, bytes: &[u8], pass_surrogates: bool) -> (usize, Result<u32, &'static str>) {
        let Some(code) = self.read_unit(bytes) else { return (bytes.len(), Err("truncated data")) };
        let refusal = match (self.form, code) {
            (Form::Utf8, _) => {
                let passed = pass_surrogates && matches!(bytes, [0xED, 0xA0..0xC0, 0x80..0xC0, ..]);
                return match (utf8::validate(bytes.get(..4).unwrap_or(bytes)), utf8::first(bytes)) {
                    (Err(bad), _) if bad.start == 0 && !passed => (bad.end, Err(bad.flaw.reason())),
                    (_, found) => found.map_or((1, Ok(code)), |(code, len)| (len, Ok(code))),
                };
            }
            (Form::Utf16, 0xD800..0xDC00) => match self.read_unit(tail(bytes, 2)) {
                Some(low @ 0xDC00..0xE000) => return (4, Ok(0x1_0000 + ((code & 0x3FF) << 10 | low & 0x3FF))),
                None if !pass_surrogates => return (bytes.len(), Err("unexpected end of data")),
                _ => Some("illegal UTF-16 surrogate"),
            },
            (Form::Utf16, 0xDC00..0xE000) => Some("illegal encoding"),
            (_, 0xD800..0xE000) => Some("code point in surrogate code point range(0xd800, 0xe000)"),
            (_, 0x11_0000..) => Some("code point not in range(0x110000)"),
            _ => self.refuses(code),
        };
        (self.unit_size(), refusal.filter(|_| !(pass_surrogates && is_surrogate(code))).map_or(Ok(code), Err))
    }

    pub fn decode(mut self, bytes: &[u8], handler: Handler, out: &mut Sink) -> Result<(), Failure> {
        let mut start = 0;
        if core::mem::take(&mut self.marked) {
            for big_endian in [false, true] {
                let order = Self { big_endian, ..self };
                if let (len, Ok(BYTE_ORDER_MARK)) = order.read(bytes, false) {
                    (self, start) = (order, len);
                    break;
                }
            }
        }
        while start < bytes.len() {
            let (len, read) = self.read(tail(bytes, start), handler == Handler::SurrogatePass);
            let covered = part(bytes, start..start + len);
            match (read, handler) {
                (Ok(code), _) => out.put_char(code),
                (_, Handler::Ignore) => {}
                (_, Handler::Replace) => out.put_char(char::REPLACEMENT_CHARACTER.into()),
                (_, Handler::BackslashReplace) => covered.iter().for_each(|&byte| escape::by_number(byte.into(), out)),
                (_, Handler::SurrogateEscape) if covered.iter().all(|&byte| byte >= 0x80) => {
                    covered.iter().for_each(|&byte| out.put_char(ESCAPED_BYTES + u32::from(byte)));
                }
                (Err(reason), _) => return Err(Failure { codec: self, start, end: start + len, reason }),
            }
            start += len;
        }
        Ok(())
    }
}

fn put_decimal(value: u32, out: &mut Sink) {
    if value >= 10 {
        put_decimal(value / 10, out);
    }
    out.push(b'0' + (value % 10) as u8);
}
