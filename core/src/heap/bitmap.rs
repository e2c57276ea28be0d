//! The collector's one bit for each word of the heap, which is set for every word of a live object.
//!
//! The live words before an address say where it will slide to. A table has the answer for the middle of
//! each pair of blocks of bits, so forwarding an address counts the bits of one word, up or down from there.

use anthill_macros::hot;

use super::WORD;

pub(super) const BITS: usize = usize::BITS as usize;
/// How many words of the heap share an entry in the table of destinations.
pub(super) const WORDS_PER_DESTINATION: usize = 2 * BITS;

#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    base: usize,
    top: usize,
    bits: *mut usize,
    blocks: usize,
}

impl Bitmap {
    /// # Safety
    /// There must be room at `top` for a word for each block, until the bitmap is done with.
    /// Every address given to a method must be in `base..=top`.
    pub unsafe fn new(base: usize, top: usize) -> Bitmap {
        // One pair more than is full, so that the bit for `top` exists and is clear.
        let blocks = ((top - base) / WORD / WORDS_PER_DESTINATION + 1) * 2;
        let bits = top as *mut usize;
        // SAFETY: the caller's promise.
        unsafe { bits.write_bytes(0, blocks) };
        Bitmap { base, top, bits, blocks }
    }

    /// Where the free space starts.
    #[inline(always)]
    pub fn end(&self) -> *mut usize {
        self.bits.wrapping_add(self.blocks)
    }

    /// The length of the table that `plan` fills.
    #[inline(always)]
    pub fn destinations_needed(&self) -> usize {
        self.blocks / 2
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

    /// Marks the first word of an object, and says whether that is news.
    #[inline(always)]
    pub fn reach(&self, address: usize) -> bool {
        let (block, bit) = self.locate(address);
        // SAFETY: the block is in the bitmap.
        unsafe {
            let is_new = *block & 1 << bit == 0;
            if is_new {
                *block |= 1 << bit;
            }
            is_new
        }
    }

    /// Clears the marks of all the words below `address`.
    pub fn unmark_below(&self, address: usize) {
        let (block, bit) = self.locate(address);
        // SAFETY: the blocks are in the bitmap.
        unsafe {
            self.bits.write_bytes(0, block.offset_from_unsigned(self.bits));
            *block &= usize::MAX << bit;
        }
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
    ///
    /// # Safety
    /// `table` must have room for a word for each pair of blocks.
    pub unsafe fn plan(&self, table: *mut usize, new_base: usize) -> usize {
        let mut destination = new_base;
        for block in 0..self.blocks {
            // SAFETY: the caller's promise.
            unsafe {
                *table.add(block / 2) = destination;
                let bits = *self.bits.add(block);
                if bits != 0 {
                    destination += bits.count_ones() as usize * WORD;
                }
            }
        }
        destination
    }

    /// Where a live address will be.
    ///
    /// # Safety
    /// `plan` must have filled `table`.
    #[inline(always)]
    pub unsafe fn forward(&self, table: *const usize, address: usize) -> usize {
        let index = (address - self.base) / WORD;
        let from_here = usize::MAX << (index % BITS);
        // SAFETY: the block is in the bitmap, and its pair in the table.
        let (bits, middle) = unsafe { (*self.bits.add(index / BITS), *table.add(index / WORDS_PER_DESTINATION)) };
        let is_second = index & BITS != 0;
        let between = (bits & if is_second { !from_here } else { from_here }).count_ones() as usize * WORD;
        if is_second { middle + between } else { middle - between }
    }
}
