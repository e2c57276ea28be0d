//! `bytearray`

mod storage;

pub use storage::ByteArray;

use crate::prelude::*;

pub static BYTEARRAY: NativeType =
    NativeType::new::<ByteArray>(&BYTEARRAY, "bytearray").subclassable().unhashable().sequence_operators();

/// The content of an exact bytes or bytearray.
#[inline(always)]
pub fn exact_byte_items(value: Value<'_>) -> Option<&[u8]> {
    match value.view_exact::<ByteArray>() {
        Some(array) => Some(array.bytes()),
        None => Some(value.view_exact::<Bytes>()?.bytes()),
    }
}
