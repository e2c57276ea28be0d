//! `binascii`. The two encodings for mail are in Python.

use crate::error::classes::native;
use crate::prelude::*;
use crate::text::Sink;
use crate::types::buffer::Buffer;
use crate::types::exception::Exception as ExceptionObject;

macro_rules! in_python {
    ($name:literal) => {
        ($name, Constant::Made(|vm| vm.import_member("_mail_codecs", $name)))
    };
}

pub static BINASCII: NativeModule = NativeModule::new("binascii")
    .functions(&[&BINASCII_FUNCTIONS])
    .types(&[&[&ERROR, &INCOMPLETE]])
    .constants(&[in_python!("a2b_qp"), in_python!("a2b_uu"), in_python!("b2a_qp"), in_python!("b2a_uu")]);

static ERROR: NativeType =
    NativeType::new::<ExceptionObject>(&ERROR, "binascii.Error").base(&native::ValueError).with_dict().subclassable();
static INCOMPLETE: NativeType = NativeType::new::<ExceptionObject>(&INCOMPLETE, "binascii.Incomplete")
    .base(&native::Exception)
    .with_dict()
    .subclassable();

const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What CRC-32 adds for each value of its low four bits.
const CRC_STEPS: [u32; 16] = {
    let (mut steps, mut round) = ([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0);
    while round < 4 * 16 {
        steps[round / 4] = steps[round / 4] >> 1 ^ (0xEDB8_8320 * (steps[round / 4] & 1));
        round += 1;
    }
    steps
};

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
type Flaw = (&'static str, usize);

fn decode<'s>(
    given: Handle,
    read: &dyn Fn(&[u8], &mut Sink) -> Option<Flaw>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Bytes>> {
    let (text, mut flaw) = (encoded(given, vm)?, None);
    let decoded = vm.build(&mut |vm, out| flaw = read(text.bytes(vm), out))?;
    flaw.map_or(Ok(decoded), |(message, number)| raise!(vm, ERROR.handle(), message, number))
}

fn read_hex(text: &[u8], out: &mut Sink) -> Option<Flaw> {
    let (pairs, []) = text.as_chunks() else { return Some(("Odd-length string", 0)) };
    for &[high, low] in pairs {
        let (Some(high), Some(low)) = (char::from(high).to_digit(16), char::from(low).to_digit(16)) else {
            return Some(("Non-hexadecimal digit found", 0));
        };
        out.push((high << 4 | low) as u8);
    }
    None
}

fn read_base_64(text: &[u8], is_strict: bool, out: &mut Sink) -> Option<Flaw> {
    let (mut bits, mut digits, mut padding) = (0u32, 0, 0);
    for (index, &byte) in text.iter().enumerate() {
        let digit = match byte {
            b'A'..=b'Z' => byte - b'A',
            b'a'..=b'z' => byte - b'a' + 26,
            b'0'..=b'9' => byte - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            b'=' if is_strict && digits % 4 == 0 => {
                return Some((
                    if index == 0 { "Leading padding not allowed" } else { "Excess padding not allowed" },
                    0,
                ));
            }
            b'=' => {
                padding += 1;
                if digits % 4 >= 2 && digits % 4 + padding >= 4 {
                    return (is_strict && index + 1 < text.len()).then_some(("Excess data after padding", 0));
                }
                continue;
            }
            _ if is_strict => return Some(("Only base64 data is allowed", 0)),
            _ => continue,
        };
        if is_strict && padding > 0 {
            return Some(("Discontinuous padding not allowed", 0));
        }
        (bits, padding) = (bits << 6 | u32::from(digit), 0);
        if digits % 4 != 0 {
            out.push((bits >> (6 - digits % 4 * 2)) as u8);
        }
        digits += 1;
    }
    const ONE_OVER: &str =
        "Invalid base64-encoded string: number of data characters ({}) cannot be 1 more than a multiple of 4";
    (digits % 4 != 0).then_some((if digits % 4 == 1 { ONE_OVER } else { "Incorrect padding" }, digits))
}

struct Functions;

#[functions(BINASCII)]
impl Functions {
    #[name("hexlify b2a_hex")]
    fn to_hex<'s>(
        #[keyword] data: Buffer,
        #[keyword] sep: Option<Handle>,
        #[keyword] bytes_per_sep: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        let options = [sep.unwrap_or(Handle::NONE), bytes_per_sep.unwrap_or(vm.new_int(1)?)];
        let text = Buffer(data.to_bytes(vm)?.call_named("hex", if sep.is_some() { &options } else { &[] }, vm)?);
        text.copy_part(0..text.len(vm), vm)
    }

    #[name("unhexlify a2b_hex")]
    fn from_hex<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        decode(text, &read_hex, vm)
    }

    fn a2b_base64<'s>(
        text: Handle,
        #[keyword_only]
        #[default(false)]
        strict_mode: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        decode(text, &|text, out| read_base_64(text, strict_mode, out), vm)
    }

    fn b2a_base64<'s>(
        data: Buffer,
        #[keyword_only]
        #[default(true)]
        newline: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        vm.build(&mut |vm, out| {
            for group in data.bytes(vm).chunks(3) {
                let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*group.get(at).unwrap_or(&0)));
                for at in 0..4 {
                    out.push(if at <= group.len() { BASE_64[bits >> (18 - 6 * at) & 63] } else { b'=' });
                }
            }
            out.put(&b"\n"[..newline.into()]);
        })
    }

    fn crc32(data: Buffer, start: Option<Handle>, vm: &mut Vm) -> Result<i64> {
        let start = start.map_or(Ok(0), |start| start.to_wrapped_u64(vm))? as u32;
        let step = |crc: u32| crc >> 4 ^ CRC_STEPS[crc as usize & 15];
        Ok((!data.bytes(vm).iter().fold(!start, |crc, &byte| step(step(crc ^ u32::from(byte))))).into())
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
