//! Writing text as a Python literal.

use anthill_unicode::property::PRINTABLE;

use super::{Alphabet, Sink, search};

/// Writes `text` in quotes, as `repr` does. A bytearray escapes `'` even between double quotes.
pub fn quote(alphabet: Alphabet, mut text: &[u8], always_escape_apostrophe: bool, out: &mut Sink) {
    let has = |quote| search::find_byte(text, quote).is_some();
    let quote = if has(b'\'') && !has(b'"') { b'"' } else { b'\'' };
    out.push(quote);
    while let Some(code) = alphabet.take(&mut text) {
        match code {
            0x09 => out.put(b"\\t"),
            0x0A => out.put(b"\\n"),
            0x0D => out.put(b"\\r"),
            0x27 if quote == b'\'' || always_escape_apostrophe => out.put(b"\\'"),
            0x5C => out.put(b"\\\\"),
            _ if alphabet.has(code, PRINTABLE) => out.put_char(code),
            _ => by_number(code, out),
        }
    }
    out.push(quote);
}

/// Writes a str with everything outside ASCII escaped, as `ascii` does.
pub fn non_ascii(mut text: &[u8], out: &mut Sink) {
    while let Some(code) = Alphabet::Unicode.take(&mut text) {
        if code < 0x80 { out.push(code as u8) } else { by_number(code, out) }
    }
}

/// Encodes a str as `unicode_escape` or `raw_unicode_escape`.
pub fn for_codec(mut text: &[u8], is_raw: bool, out: &mut Sink) {
    while let Some(code) = Alphabet::Unicode.take(&mut text) {
        match code {
            0..0x100 if is_raw => out.push(code as u8),
            0x09 => out.put(b"\\t"),
            0x0A => out.put(b"\\n"),
            0x0D => out.put(b"\\r"),
            0x5C => out.put(b"\\\\"),
            0x20..0x7F => out.push(code as u8),
            _ => by_number(code, out),
        }
    }
}

/// Writes the shortest of `\xhh`, `\uhhhh` and `\Uhhhhhhhh`.
pub fn by_number(code: u32, out: &mut Sink) {
    let (letter, digits) = match code {
        0..0x100 => (b'x', 2),
        0x100..0x1_0000 => (b'u', 4),
        _ => (b'U', 8),
    };
    out.put(&[b'\\', letter]);
    out.put_hex(code, digits);
}
