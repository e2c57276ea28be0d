//! The pairs of surrogates with which UTF-16 and JSON spell the characters beyond the first plane.

use core::ops::Range;

pub const HIGH: Range<u32> = 0xD800..0xDC00;
pub const LOW: Range<u32> = 0xDC00..0xE000;
const FIRST_PAIRED: u32 = 0x1_0000;

/// The high and the low surrogate for a character that needs them.
#[inline(always)]
pub fn split(code: u32) -> Option<[u32; 2]> {
    let bits = code.checked_sub(FIRST_PAIRED)?;
    Some([HIGH.start | bits >> 10, LOW.start | bits & 0x3FF])
}

#[inline(always)]
pub fn join(high: u32, low: u32) -> u32 {
    FIRST_PAIRED + ((high & 0x3FF) << 10 | low & 0x3FF)
}
