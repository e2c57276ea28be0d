//! Copying and clearing runs of words that are usually short.
//!
//! Volatile writes keep the loops from becoming calls. They test at the bottom because a build for
//! size does not rotate loops itself.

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
    if first == end {
        return;
    }
    let zero = opaque(0);
    loop {
        // SAFETY: the caller's promise.
        unsafe { first.write_volatile(zero) };
        first = opaque(first.wrapping_add(1) as usize) as *mut usize;
        if first == end {
            return;
        }
    }
}

/// Copies `count` words to `first`, and clears the rest up to `end`.
///
/// # Safety
/// Both runs must be valid, and apart. The three words below `first` must be the caller's to spoil.
#[inline(always)]
pub(crate) unsafe fn copy_and_zero(mut first: *mut usize, mut end: *mut usize, mut from: *const usize, count: usize) {
    let (copied_end, zero) = (first.wrapping_add(count), opaque(0));
    // SAFETY: the caller's promise. Clearing comes first, from the top down and three words at a time.
    unsafe {
        loop {
            end = opaque(end.wrapping_sub(3) as usize) as *mut usize;
            end.write_volatile(zero);
            end.add(1).write_volatile(zero);
            end.add(2).write_volatile(zero);
            if end <= copied_end {
                break;
            }
        }
        if count != 0 {
            loop {
                first.write_volatile(*from);
                (first, from) = (opaque(first.add(1) as usize) as *mut usize, from.add(1));
                if first == copied_end {
                    break;
                }
            }
        }
    }
}

/// Fills the words from `to` up to `end`, whose count must be a multiple of three and not zero.
///
/// # Safety
/// Both runs must be valid, and apart.
#[inline(always)]
pub(crate) unsafe fn copy_triples(to: *mut usize, from: *const usize, end: *mut usize) {
    // SAFETY: the caller's promise.
    unsafe {
        cfg_select! {
            // The compiler does not use the addresses that these instructions leave.
            target_arch = "arm" => core::arch::asm!(
                "2: ldm {from}!, {{r3, r4, r5}}",
                "stm {to}!, {{r3, r4, r5}}",
                "cmp {to}, {end}",
                "bne 2b",
                from = inout(reg) from => _,
                to = inout(reg) to => _,
                end = in(reg) end,
                out("r3") _,
                out("r4") _,
                out("r5") _,
                options(nostack),
            ),
            _ => {
                let (mut to, mut from) = (to, from);
                while to != end {
                    to.cast::<[usize; 3]>().copy_from_nonoverlapping(from.cast(), 1);
                    (to, from) = (to.add(3), from.add(3));
                }
            }
        }
    }
}

/// # Safety
/// Both runs must be valid, and apart.
#[inline(always)]
pub(crate) unsafe fn copy_words(to: *mut usize, from: *const usize, count: usize) {
    let mut offset = count * WORD;
    if offset == 0 {
        return;
    }
    loop {
        offset = opaque(offset - WORD);
        // SAFETY: the caller's promise.
        unsafe { to.byte_add(offset).write_volatile(*from.byte_add(offset)) };
        if offset == 0 {
            return;
        }
    }
}

/// Hides where a number came from. Otherwise the optimiser rewrites what follows in terms of its
/// origin, with negative offsets, which Thumb-1 has no loads or stores for.
#[inline(always)]
pub(crate) fn opaque(#[allow(unused_mut)] mut number: usize) -> usize {
    #[cfg(target_arch = "arm")]
    // SAFETY: it is no instruction at all.
    unsafe {
        core::arch::asm!("@ {}", inout(reg) number, options(pure, nomem, nostack, preserves_flags));
    }
    number
}

/// Marks a branch as seldom taken. The function in `core::hint` has no effect in a build for size.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
