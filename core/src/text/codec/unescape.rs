//! Reading the backslash escapes of the codecs `unicode_escape` and `raw_unicode_escape`.

use anthill_packed::{Packed, packed};

use crate::text::{IS_LARGE, Sink, hex, part, search, tail};

/// Writes what the start of `bytes` stands for. Returns how many bytes that covers, and their flaw if they have one.
pub fn first(bytes: &[u8], is_raw: bool, out: &mut Sink) -> (usize, Option<Packed>) {
    let is_plain = |byte: u8| byte.is_ascii() & (byte != b'\\');
    let (len, code) = match *bytes {
        [b'\\', b'u', ..] => hexadecimal(bytes, 4, packed!("truncated \\uXXXX escape")),
        [b'\\', b'U', ..] => match hexadecimal(bytes, 8, packed!("truncated \\UXXXXXXXX escape")) {
            (len, Ok(0x11_0000..)) => {
                (len, Err(packed!(if is_raw { "\\Uxxxxxxxx out of range" } else { "illegal Unicode character" })))
            }
            other => other,
        },
        [b'\\', b'x', ..] if !is_raw => hexadecimal(bytes, 2, packed!("truncated \\xXX escape")),
        [b'\\', b'0'..=b'7', ..] if !is_raw => {
            let (count, code) = hex::number(part(bytes, 1..4), 8);
            (1 + count, Ok(code))
        }
        [b'\\', b'N', ..] if !is_raw => named(bytes),
        [b'\\', b'\n', ..] if !is_raw => return (2, None),
        [b'\\'] if !is_raw => (1, Err(packed!("\\ at end of string"))),
        [b'\\', letter, ..] => match search::find_byte(b"\\'\"abfnrtv", letter) {
            Some(index) if !is_raw => (2, Ok(b"\\'\"\x07\x08\x0C\n\r\t\x0B"[index].into())),
            _ => {
                out.push(b'\\');
                (2, Ok(letter.into()))
            }
        },
        [byte, ..] if IS_LARGE && is_plain(byte) => return (bytes.len() - out.put_run(bytes, is_plain).len(), None),
        [byte, ..] => (1, Ok(byte.into())),
        [] => return (0, None),
    };
    (len, code.map(|code| out.put_char(code)).err())
}

fn hexadecimal(escape: &[u8], wanted: usize, complaint: Packed) -> (usize, Result<u32, Packed>) {
    let (count, code) = hex::number(part(escape, 2..2 + wanted), 16);
    (2 + count, if count == wanted { Ok(code) } else { Err(complaint) })
}

fn named(escape: &[u8]) -> (usize, Result<u32, Packed>) {
    let len = match (escape.get(2), tail(escape, 3)) {
        (Some(b'{'), rest) => match search::find_byte(rest, b'}') {
            Some(0) => 3,
            Some(end) => {
                let code = anthill_compiler::character_named(part(rest, 0..end));
                return (end + 4, code.ok_or(packed!("unknown Unicode character name")));
            }
            None => escape.len(),
        },
        _ => 2,
    };
    (len, Err(packed!("malformed \\N character escape")))
}
