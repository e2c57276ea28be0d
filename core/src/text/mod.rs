//! Text algorithms on plain byte slices, shared by `str`, `bytes` and `bytearray`. Nothing here knows the heap.

pub mod spec;
pub mod utf8;
