//! The collector's one bit for each word of the heap, which is set for every word of a live object.
//!
//! The live words before an address say where it will slide to. A table holds that count for each
//! block of bits, so forwarding an address counts the bits of one word.

use anthill_macros::hot;

use super::WORD;

const BITS: usize = usize::BITS as usize;

#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    base: usize,
    top: usize,
    bits: *mut usize,
    blocks: usize,
}

impl Bitmap {
    /// # Safety
    /// There must be room at `top` for two words for each block, until the bitmap is done with.
    /// Every address given to a method must be in `base..=top`.
    pub unsafe fn new(base: usize, top: usize) -> Bitmap {
        // One block more than is full, so that the bit for `top` exists and is clear.
        let blocks = (top - base) / WORD / BITS + 1;
        let bits = top as *mut usize;
        // SAFETY: the caller's promise.
        unsafe { bits.write_bytes(0, blocks) };
        Bitmap { base, top, bits, blocks }
    }

    /// Where the table of destinations will go. Until then the space is free.
    #[inline(always)]
    pub fn end(&self) -> *mut usize {
        self.bits.wrapping_add(self.blocks)
    }

    /// Whether `word` is the address of an object in the heap.
    #[inline(always)]
    pub fn covers(&self, word: usize) -> bool {
        word.is_multiple_of(WORD) && word.wrapping_sub(self.base) < self.top - self.base
    }

    #[inline(always)]
    fn locate(&self, address: usize) -> (*mut usize, usize) {
        let index = (address - self.base) / WORD;
        (self.bits.wrapping_add(index / BITS), index % BITS)
    }

    #[inline(always)]
    pub fn is_marked(&self, address: usize) -> bool {
        let (block, bit) = self.locate(address);
        // SAFETY: the block is in the bitmap.
        unsafe { *block >> bit & 1 != 0 }
    }

    /// Whether `word` is an object in the heap that has not been marked.
    #[inline(always)]
    pub fn is_unreached(&self, word: usize) -> bool {
        self.covers(word) && !self.is_marked(word)
    }

    #[inline(always)]
    pub fn mark(&self, address: usize, words: usize) {
        let (mut block, bit) = self.locate(address);
        let (mut mask, mut end) = (usize::MAX << bit, bit + words);
        // SAFETY: the object's words are in the heap, so their blocks are in the bitmap.
        unsafe {
            while end >= BITS {
                *block |= mask;
                (block, mask, end) = (block.add(1), usize::MAX, end - BITS);
            }
            *block |= mask & !(usize::MAX << end);
        }
    }

    /// The first address from `from` on whose bit is `marked`, or `top`.
    #[inline(never)]
    #[hot]
    pub fn next(&self, from: usize, marked: bool) -> usize {
        let flip = if marked { 0 } else { usize::MAX };
        let (mut block, bit) = self.locate(from);
        // SAFETY: the loop stops at the end of the bitmap.
        unsafe {
            let mut bits = (*block ^ flip) & usize::MAX << bit;
            while bits == 0 {
                block = block.add(1);
                if block == self.end() {
                    return self.top;
                }
                bits = *block ^ flip;
            }
            let below = (!bits & (bits - 1)).count_ones() as usize;
            self.base + (block.offset_from_unsigned(self.bits) * BITS + below) * WORD
        }
    }

    /// Fills the table of destinations for a heap that will start at `new_base`, and returns its new top.
    #[hot]
    pub fn plan(&self, new_base: usize) -> usize {
        let mut destination = new_base;
        for block in 0..self.blocks {
            // SAFETY: the table has a word for each block.
            unsafe {
                *self.end().add(block) = destination;
                let bits = *self.bits.add(block);
                if bits != 0 {
                    destination += bits.count_ones() as usize * WORD;
                }
            }
        }
        destination
    }

    /// Where a live address will be, once `plan` has run.
    #[inline(always)]
    pub fn forward(&self, address: usize) -> usize {
        let (block, bit) = self.locate(address);
        // SAFETY: the block is in the bitmap, and its destination in the table.
        unsafe { *block.add(self.blocks) + (*block & !(usize::MAX << bit)).count_ones() as usize * WORD }
    }
}
