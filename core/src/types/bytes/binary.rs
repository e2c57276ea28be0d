//! What `bytes` and `bytearray` share, and `str` does not.

use super::BYTES;
use crate::prelude::*;
use crate::text::Sink;
use crate::types::buffer::Buffer;
use crate::types::bytearray::BYTEARRAY;
use crate::types::text::Text;
use crate::types::text::encoding::Encoding;

/// `buffer.hex(separator, group)`. Groups are counted from the right, or from the left if their size is negative.
pub fn hex<'s>(buffer: Buffer, separator: Option<Handle>, group: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let separator = match separator {
        None => None,
        Some(given) if given.len(vm)? != 1 => return raise!(vm, ValueError, "sep must be length 1."),
        Some(given) if !given.is::<Str>() && !given.is::<Bytes>() => {
            return raise!(vm, TypeError, "sep must be str or bytes.");
        }
        Some(given) => match *Buffer(given).bytes(vm) {
            [byte @ 0..0x80] => Some(byte).filter(|_| group != 0),
            _ => return raise!(vm, ValueError, "sep must be ASCII."),
        },
    };
    vm.build_str(true, &mut move |vm, out| {
        let (bytes, size) = (buffer.bytes(vm), group.unsigned_abs().max(1));
        let mut left = if group < 0 { size } else { bytes.len().wrapping_sub(1) % size + 1 };
        for &byte in bytes {
            if left == 0 {
                out.put(separator.as_slice());
                left = size;
            }
            out.put_hex(byte.into(), 2);
            left -= 1;
        }
    })
}

/// Fails with the position of what is not a digit.
fn parse_hex(text: &[u8], out: &mut Sink) -> core::result::Result<(), usize> {
    if let Some(at) = text.iter().position(|byte| !byte.is_ascii()) {
        return Err(at);
    }
    // The digits of the byte so far, after a one.
    let mut digits = 1;
    for (at, &byte) in text.iter().enumerate() {
        if digits != 1 || !matches!(byte, b'\t'..=b'\r' | b' ') {
            digits = digits << 4 | char::from(byte).to_digit(16).ok_or(at)?;
        }
        if digits >= 0x100 {
            out.push(core::mem::replace(&mut digits, 1) as u8);
        }
    }
    if digits == 1 { Ok(()) } else { Err(text.len()) }
}

struct Binary;

#[methods(BYTES, BYTEARRAY)]
impl Binary {
    fn decode<'s>(
        this: Text,
        #[keyword] encoding: Option<Handle<Str>>,
        #[keyword] errors: Option<Handle<Str>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        Encoding { name: encoding, errors }.decode(this.buffer(), vm)
    }

    fn hex<'s>(
        this: Text,
        #[keyword] sep: Option<Handle>,
        #[keyword]
        #[default(1)]
        bytes_per_sep: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        hex(this.buffer(), sep, bytes_per_sep, vm)
    }

    #[class_method]
    fn fromhex<'s>(class: Handle<Type>, text: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let mut parsed = Ok(());
        let bytes = vm.build::<Bytes>(&mut |vm, out| parsed = parse_hex(text.bytes(vm), out))?;
        match parsed {
            Ok(()) => class.call(&[bytes.any()], vm),
            Err(at) => raise!(vm, ValueError, "non-hexadecimal number found in fromhex() arg at position {}", at),
        }
    }
}
