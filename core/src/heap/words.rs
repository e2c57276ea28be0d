//! Copying and clearing runs of words that are usually short. Volatile writes keep the loops from becoming calls.

use super::WORD;

/// From this many bytes on, the library's routine makes up for the cost of calling it.
const WORTH_A_CALL: usize = 16 * WORD;

/// # Safety
/// The words from `first` up to `end` must be the caller's to write.
#[inline(always)]
pub(crate) unsafe fn zero_words(first: *mut usize, end: *mut usize) {
    let bytes = end as usize - first as usize;
    // SAFETY: the caller's promise.
    unsafe { if bytes >= WORTH_A_CALL { first.write_bytes(0, bytes / WORD) } else { zero_few_words(first, end) } }
}

/// # Safety
/// As for `zero_words`.
#[inline(always)]
pub(crate) unsafe fn zero_few_words(mut first: *mut usize, end: *mut usize) {
    while first != end {
        // SAFETY: the caller's promise.
        unsafe {
            first.write_volatile(0);
            first = first.add(1);
        }
    }
}

/// # Safety
/// Both runs must be valid, and apart.
#[inline(always)]
pub(crate) unsafe fn copy_words(to: *mut usize, from: *const usize, count: usize) {
    let mut offset = count * WORD;
    while offset != 0 {
        offset -= WORD;
        // SAFETY: the caller's promise.
        unsafe { to.byte_add(offset).write_volatile(*from.byte_add(offset)) };
    }
}
