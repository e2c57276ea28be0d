//! `binascii`. The two encodings for mail are in Python.

use crate::error::classes::native;
use crate::features::when;
use crate::prelude::*;
use crate::text::wide::tabulated;
use crate::text::{IS_LARGE, Sink, hex, tail};
use crate::types::buffer::Buffer;
use crate::types::bytes::binary;
use crate::types::exception::Exception as ExceptionObject;

pub static BINASCII: NativeModule = NativeModule::new("binascii")
    .functions(&[&BINASCII_FUNCTIONS])
    .types(&[&[&ERROR, &INCOMPLETE]])
    .constants(when(cfg!(feature = "full-library"), &FOR_MAIL));

static FOR_MAIL: [(&str, Constant); 4] = [
    ("a2b_qp", Constant::Borrowed(&"_mail_codecs")),
    ("a2b_uu", Constant::Borrowed(&"_mail_codecs")),
    ("b2a_qp", Constant::Borrowed(&"_mail_codecs")),
    ("b2a_uu", Constant::Borrowed(&"_mail_codecs")),
];

static ERROR: NativeType =
    NativeType::new::<ExceptionObject>(&ERROR, "binascii.Error").base(&native::ValueError).with_dict().subclassable();
static INCOMPLETE: NativeType = NativeType::new::<ExceptionObject>(&INCOMPLETE, "binascii.Incomplete")
    .base(&native::Exception)
    .with_dict()
    .subclassable();

const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Something bytes-like, or a str of ASCII.
fn encoded<'a>(given: Handle<'a>, vm: &mut Vm) -> Result<Buffer<'a>> {
    match given.cast::<Str>() {
        Some(text) if text.view(vm).is_ascii() => Ok(text.into()),
        Some(_) => raise!(vm, ValueError, "string argument should contain only ASCII characters"),
        None => given.find_buffer(vm).map_or_else(
            || raise!(vm, TypeError, "argument should be bytes, buffer or ASCII string, not '{t}'", given),
            Ok,
        ),
    }
}

/// An error's message, and the number for its field.
type Flaw = (Packed, usize);

#[derive(Clone, Copy)]
enum Digits {
    Hexadecimal,
    Base64 { is_strict: bool },
}

fn decode<'s>(given: Handle, digits: Digits, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    let (text, mut flaw) = (encoded(given, vm)?, None);
    let decoded = vm.build(&mut |vm, out| {
        flaw = match (text.bytes(vm), digits) {
            (text, Digits::Base64 { is_strict }) => read_base_64(text, is_strict, out),
            (text, _) if text.len() % 2 != 0 => Some((packed!("Odd-length string"), 0)),
            (text, _) => hex::read(text, false, out).err().map(|at| (packed!("Non-hexadecimal digit found"), at)),
        };
    })?;
    flaw.map_or(Ok(decoded), |(message, number)| raise!(vm, ERROR.handle(), message, number))
}

/// The value of a digit of base 64, or 64 for any other byte.
#[inline(always)]
fn value_of(byte: u8) -> u32 {
    const fn compute(byte: u8) -> u8 {
        match byte {
            b'A'..=b'Z' => byte - b'A',
            b'a'..=b'z' => byte - b'a' + 26,
            b'0'..=b'9' => byte - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            _ => 64,
        }
    }
    tabulated!(compute(byte)).into()
}

fn read_base_64(text: &[u8], is_strict: bool, out: &mut Sink) -> Option<Flaw> {
    let (mut bits, mut digits, mut padding, mut at) = (0u32, 0, 0, 0);
    let problem = loop {
        while IS_LARGE
            && (digits % 4, padding) == (0, 0)
            && let Some([a, b, c, d]) = tail(text, at).first_chunk().map(|group| group.map(value_of))
            && a | b | c | d < 64
        {
            out.put(&(a << 18 | b << 12 | c << 6 | d).to_be_bytes()[1..]);
            (at, digits) = (at + 4, digits + 4);
        }
        let Some(&byte) = text.get(at) else {
            break packed!(match digits % 4 {
                0 => return None,
                1 =>
                    "Invalid base64-encoded string: number of data characters ({}) cannot be 1 more than a multiple of 4",
                _ => "Incorrect padding",
            });
        };
        at += 1;
        match value_of(byte) {
            ..64 if is_strict && padding > 0 => break packed!("Discontinuous padding not allowed"),
            digit @ ..64 => {
                (bits, padding) = (bits << 6 | digit, 0);
                if digits % 4 != 0 {
                    out.push((bits >> (6 - digits % 4 * 2)) as u8);
                }
                digits += 1;
            }
            _ if byte != b'=' && is_strict => break packed!("Only base64 data is allowed"),
            _ if byte != b'=' => {}
            _ if is_strict && digits % 4 == 0 => {
                break packed!(if at == 1 { "Leading padding not allowed" } else { "Excess padding not allowed" });
            }
            _ if digits % 4 < 2 || digits % 4 + padding < 3 => padding += 1,
            _ if is_strict && at < text.len() => break packed!("Excess data after padding"),
            _ => return None,
        }
    };
    Some((problem, digits))
}

fn write_base_64(mut bytes: &[u8], out: &mut Sink) {
    let Some(place) = out.reserve(bytes.len().div_ceil(3) * 4) else { return };
    for digits in place.as_chunks_mut::<4>().0 {
        let bits = match *bytes {
            [a, b, c, ..] if IS_LARGE => u32::from_be_bytes([0, a, b, c]) as usize,
            _ => (0..3).fold(0, |bits, at| bits << 8 | usize::from(*bytes.get(at).unwrap_or(&0))),
        };
        for (at, digit) in digits.iter_mut().enumerate() {
            *digit = if at <= bytes.len() { BASE_64[bits >> (18 - 6 * at) & 63] } else { b'=' };
        }
        bytes = tail(bytes, 3);
    }
}

#[cfg(target_pointer_width = "64")]
fn crc32(start: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(start);
    hasher.update(bytes);
    hasher.finalize()
}

#[cfg(not(target_pointer_width = "64"))]
fn crc32(start: u32, bytes: &[u8]) -> u32 {
    /// What CRC-32 adds for each value of its low four bits.
    const STEPS: [u32; 16] = {
        let (mut steps, mut round) = ([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0);
        while round < 4 * 16 {
            steps[round / 4] = steps[round / 4] >> 1 ^ (0xEDB8_8320 * (steps[round / 4] & 1));
            round += 1;
        }
        steps
    };
    let step = |crc: u32| crc >> 4 ^ STEPS[crc as usize & 15];
    !bytes.iter().fold(!start, |crc, &byte| step(step(crc ^ u32::from(byte))))
}

struct Functions;

#[functions(BINASCII)]
impl Functions {
    #[name("hexlify b2a_hex")]
    fn to_hex<'s>(
        #[keyword] data: Buffer,
        #[keyword] sep: Option<Handle>,
        #[keyword]
        #[default(1)]
        bytes_per_sep: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        binary::hex(data, sep, bytes_per_sep, vm)
    }

    #[name("unhexlify a2b_hex")]
    fn from_hex<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        decode(text, Digits::Hexadecimal, vm)
    }

    fn a2b_base64<'s>(
        text: Handle,
        #[keyword_only]
        #[default(false)]
        strict_mode: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        decode(text, Digits::Base64 { is_strict: strict_mode }, vm)
    }

    fn b2a_base64<'s>(
        data: Buffer,
        #[keyword_only]
        #[default(true)]
        newline: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        vm.build(&mut |vm, out| {
            write_base_64(data.bytes(vm), out);
            if newline {
                out.push(b'\n');
            }
        })
    }

    fn crc32(data: Buffer, start: Option<Handle>, vm: &mut Vm) -> Result<i64> {
        let start = start.map_or(Ok(0), |start| start.to_wrapped_u64(vm))? as u32;
        Ok(crc32(start, data.bytes(vm)).into())
    }

    /// The polynomial 0x1021, a byte at a time.
    fn crc_hqx(data: Buffer, start: Handle, vm: &mut Vm) -> Result<usize> {
        let start = start.to_wrapped_u64(vm)? as u16;
        let step = |crc: u16, &byte: &u8| {
            let top = crc >> 8 ^ u16::from(byte);
            let top = top ^ top >> 4;
            crc << 8 ^ top << 12 ^ top << 5 ^ top
        };
        Ok(data.bytes(vm).iter().fold(start, step).into())
    }
}
