//! Writing text as a Python literal.

use anthill_macros::outlined;
use anthill_unicode::property::PRINTABLE;

use super::{Alphabet, Sink, hex, search};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Style {
    /// Between two apostrophes.
    Literal,
    /// Between double quotes.
    DoubleQuoted,
    /// `unicode_escape`
    Codec,
    /// Only what is outside ASCII is escaped, as `ascii` does.
    Ascii,
    /// Only what is outside Latin-1 is escaped, as `raw_unicode_escape` does.
    Latin1,
}

/// Writes `text` in quotes, as `repr` does. A bytearray escapes `'` even between double quotes.
pub fn quote(alphabet: Alphabet, text: &[u8], always_escape_apostrophe: bool, out: &mut Sink) {
    let has = |quote| search::find_byte(text, quote).is_some();
    let quote = if has(b'\'') && !has(b'"') { b'"' } else { b'\'' };
    let style = if quote == b'\'' || always_escape_apostrophe { Style::Literal } else { Style::DoubleQuoted };
    out.push(quote);
    escape(alphabet, text, style, out);
    out.push(quote);
}

pub fn escape(alphabet: Alphabet, mut text: &[u8], style: Style, out: &mut Sink) {
    let is_plain = |byte| matches!(byte, b' '..=b'~') & (byte != b'\\') & (byte != b'\'');
    loop {
        if text.first().is_some_and(|&byte| is_plain(byte)) {
            text = out.put_run(text, is_plain);
        }
        let Some(code) = alphabet.take(&mut text) else { return };
        match code.min(0x80) as u8 {
            0x80 if code >= 0x100 => by_appearance(alphabet, code, style, out),
            _ if style == Style::Latin1 => out.push(code as u8),
            ..0x80 if style == Style::Ascii => out.push(code as u8),
            b'\'' if style != Style::Literal => out.push(code as u8),
            b'\t' => by_letter(b't', out),
            b'\n' => by_letter(b'n', out),
            b'\r' => by_letter(b'r', out),
            byte @ (b'\'' | b'\\') => by_letter(byte, out),
            _ => by_appearance(alphabet, code, style, out),
        }
    }
}

#[outlined]
pub fn by_letter(letter: u8, out: &mut Sink) {
    out.put(&[b'\\', letter]);
}

/// Writes a character as it is, if it is printable and the style allows that.
#[inline(always)]
fn by_appearance(alphabet: Alphabet, code: u32, style: Style, out: &mut Sink) {
    if style < Style::Codec && alphabet.has(code, PRINTABLE) { out.put_char(code) } else { by_number(code, out) }
}

/// Writes the shortest of `\xhh`, `\uhhhh` and `\Uhhhhhhhh`.
#[outlined]
pub fn by_number(code: u32, out: &mut Sink) {
    match code {
        0..0x100 => in_hexadecimal(*b"\\x", code, 2, out),
        0x100..0x1_0000 => in_hexadecimal(*b"\\u", code, 4, out),
        _ => in_hexadecimal(*b"\\U", code, 8, out),
    }
}

/// Writes `prefix` and the low `digits` digits of `code`.
#[outlined]
pub fn in_hexadecimal(prefix: [u8; 2], mut code: u32, digits: usize, out: &mut Sink) {
    let Some([first, second, places @ ..]) = out.reserve(2 + digits) else { return };
    [*first, *second] = prefix;
    for place in places.iter_mut().rev() {
        (*place, code) = (hex::DIGITS[code as usize & 15], code >> 4);
    }
}
