//! `bytes`

use crate::heap::RomBytes;
use crate::prelude::*;

#[object(BYTES, bytes)]
pub struct Bytes {
    /// Gives it the layout of a str, so that a builder can end as either.
    _facts: Raw<usize>,
}

pub static BYTES: NativeType = NativeType::new::<Bytes>(&BYTES, "bytes").subclassable().sequence_operators();

/// A bytes for a static, such as a code image.
pub const fn rom_bytes<const N: usize>(bytes: [u8; N]) -> RomBytes<N, Bytes> {
    RomBytes::new(&BYTES, 0, bytes)
}

#[inline(always)]
pub fn empty_bytes() -> Value<'static, Bytes> {
    static EMPTY: RomBytes<0, Bytes> = rom_bytes([]);
    EMPTY.value()
}

impl<'s> Vm<'s> {
    pub fn new_bytes(&mut self, bytes: &[u8]) -> Result<Handle<'s, Bytes>> {
        let made = self.allocate_with_tail::<Bytes>(bytes.len())?;
        made.bytes_mut(self).copy_from_slice(bytes);
        Ok(made)
    }
}

impl Bytes {
    /// The first `length` bytes, or all if there are fewer.
    #[inline(always)]
    pub fn filled(&self, length: usize) -> &[u8] {
        let bytes = self.bytes();
        if length <= bytes.len() { &bytes[..length] } else { bytes }
    }
}
