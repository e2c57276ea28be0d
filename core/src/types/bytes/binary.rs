//! What `bytes` and `bytearray` share, and `str` does not.

use super::BYTES;
use crate::prelude::*;
use crate::text::{hex, run_of};
use crate::types::buffer::Buffer;
use crate::types::bytearray::BYTEARRAY;
use crate::types::memoryview::MEMORYVIEW;
use crate::types::text::Text;
use crate::types::text::encoding::Encoding;

/// The text of `buffer.hex(separator, group)`. Groups count from the right, or the left if their size is negative.
pub fn hex<'s>(buffer: Buffer, separator: Option<Handle>, group: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    let separator = match separator {
        None => None,
        Some(given) if given.len(vm)? != 1 => return raise!(vm, ValueError, "sep must be length 1."),
        Some(given) if !given.is_str() && !given.is::<Bytes>() => {
            return raise!(vm, TypeError, "sep must be str or bytes.");
        }
        Some(given) => match *Buffer(given).bytes(vm) {
            [byte @ 0..0x80] => Some(byte),
            _ => return raise!(vm, ValueError, "sep must be ASCII."),
        },
    };
    vm.build(&mut move |vm, out| {
        let (bytes, size) = (buffer.bytes(vm), group.unsigned_abs());
        let first = match separator {
            Some(_) if group < 0 => size,
            Some(_) if size > 0 => bytes.len().wrapping_sub(1) % size + 1,
            _ => usize::MAX,
        };
        hex::write(bytes, separator.unwrap_or(0), first, size, out);
    })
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

    #[class_method]
    fn fromhex<'s>(class: Handle<Type>, text: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let mut parsed = Ok(());
        let bytes = vm.build::<Bytes>(&mut |vm, out| parsed = hex::read(text.bytes(vm), true, out))?;
        match parsed {
            Ok(()) if class == BYTES.value() => Ok(bytes.any()),
            Ok(()) => class.call(&[bytes.any()], vm),
            Err(at) => {
                let at = if text.view(vm).is_ascii() { at } else { run_of(text.bytes(vm), |byte| byte.is_ascii()) };
                raise!(vm, ValueError, "non-hexadecimal number found in fromhex() arg at position {}", at)
            }
        }
    }
}

/// What a memoryview has too.
pub mod viewed {
    use super::*;
    struct Methods;

    #[methods(BYTES, BYTEARRAY, MEMORYVIEW)]
    impl Methods {
        fn hex<'s>(
            this: Handle,
            #[keyword] sep: Option<Handle>,
            #[keyword]
            #[default(1)]
            bytes_per_sep: isize,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s, Str>> {
            let bytes = this.find_flattened(vm)?.unwrap_or(Buffer(this));
            Ok(hex(bytes, sep, bytes_per_sep, vm)?.into_known_str(true, vm))
        }
    }
}
