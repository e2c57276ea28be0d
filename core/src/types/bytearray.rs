//! `bytearray`

use crate::prelude::*;

/// The dispatch loop reads and writes the first `length` bytes of `storage` itself.
#[object(BYTEARRAY)]
pub struct ByteArray {
    pub length: Raw<usize>,
    pub storage: Field<Bytes>,
}

pub static BYTEARRAY: NativeType =
    NativeType::new::<ByteArray>(&BYTEARRAY, "bytearray").subclassable().unhashable().sequence_operators();

impl ByteArray {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        match self.storage.view() {
            Some(storage) => storage.filled(self.length.get()),
            None => &[],
        }
    }
}

/// The content of an exact bytes or bytearray.
#[inline(always)]
pub fn exact_byte_items(value: Value<'_>) -> Option<&[u8]> {
    match value.view_exact::<ByteArray>() {
        Some(array) => Some(array.bytes()),
        None => Some(value.view_exact::<Bytes>()?.bytes()),
    }
}
