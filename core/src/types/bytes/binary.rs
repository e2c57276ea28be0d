//! What `bytes` and `bytearray` share, and `str` does not.

use super::BYTES;
use crate::prelude::*;
use crate::text::{Sink, search};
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
    vm.build_str(true, &mut |vm, out| {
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
    let digit = |at: usize| text.get(at).and_then(|&byte| char::from(byte).to_digit(16)).ok_or(at);
    if let Some(at) = text.iter().position(|byte| !byte.is_ascii()) {
        return Err(at);
    }
    let mut at = 0;
    while let Some(byte) = text.get(at) {
        if !matches!(byte, b'\t'..=b'\r' | b' ') {
            out.push((digit(at)? << 4 | digit(at + 1)?) as u8);
            at += 1;
        }
        at += 1;
    }
    Ok(())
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

    fn translate<'s>(
        this: Text,
        table: Handle,
        #[keyword] delete: Option<Buffer>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        if !table.is_none() && table.buffer(vm)?.len(vm) != 256 {
            return raise!(vm, ValueError, "translation table must be 256 characters long");
        }
        this.build(
            table,
            &mut |vm, out| {
                let (table, deleted) = (Buffer(table).bytes(vm), delete.map_or(&[][..], |delete| delete.bytes(vm)));
                for &byte in this.bytes(vm) {
                    if search::find_byte(deleted, byte).is_none() {
                        out.push(*table.get(usize::from(byte)).unwrap_or(&byte));
                    }
                }
            },
            vm,
        )
    }

    #[static_method]
    fn maketrans<'s>(from: Buffer, to: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        if from.len(vm) != to.len(vm) {
            return raise!(vm, ValueError, "maketrans arguments must have same length");
        }
        vm.build(&mut |vm, out| {
            for byte in 0..=u8::MAX {
                let listed = search::find_from(crate::text::Side::Right, from.bytes(vm), &[byte]);
                out.push(*listed.and_then(|at| to.bytes(vm).get(at)).unwrap_or(&byte));
            }
        })
    }
}
