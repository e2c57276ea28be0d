//! The scratch memory: the image grows up from the bottom, and all else is allocated down from the top.
//!
//! Running out is not reported where it happens. A push that finds no room does nothing but mark the
//! scratch as exhausted, and the compiler gives up at the next statement. That spares thousands of
//! checks, and in return nobody may assume that what was pushed is there.

mod nodes;
mod stack;

pub use nodes::{Node, Tree};
pub use stack::Stack;

use core::alloc::Layout;
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

use allocator_api2::alloc::{AllocError, Allocator};
use anthill_macros::together;

/// Every block's size and alignment is a multiple of this, which suits hashbrown's widest groups.
const GRAIN: usize = 16;

/// Blocks are few and long-lived, so a short list of holes will do. If it fills, the smallest is forgotten.
const HOLES: usize = 8;

pub struct Scratch<'a> {
    base: NonNull<u8>,
    /// Offsets from `base`. The gap between them is free.
    image_end: Cell<usize>,
    blocks_start: Cell<usize>,
    exhausted: Cell<bool>,
    /// Start and size.
    holes: [Cell<(usize, usize)>; HOLES],
    memory: PhantomData<&'a mut [MaybeUninit<u8>]>,
}

impl<'a> Scratch<'a> {
    pub fn new(memory: &'a mut [MaybeUninit<u8>]) -> Self {
        let misalignment = memory.as_ptr_range().end.addr() % GRAIN;
        Scratch {
            image_end: Cell::new(0),
            blocks_start: Cell::new(memory.len().saturating_sub(misalignment)),
            base: NonNull::from(memory).cast(),
            exhausted: Cell::new(false),
            holes: Default::default(),
            memory: PhantomData,
        }
    }

    /// Gives out the allocator together with the image's only writer.
    pub fn split(&'a mut self) -> (&'a Scratch<'a>, Output<'a>) {
        (self, Output(self))
    }

    pub fn gap(&self) -> usize {
        self.blocks_start.get() - self.image_end.get()
    }

    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.exhausted.get()
    }

    pub fn exhaust(&self) {
        self.exhausted.set(true);
    }

    fn at(&self, offset: usize) -> NonNull<u8> {
        // SAFETY: every offset that this module makes is within the memory.
        unsafe { self.base.add(offset) }
    }

    #[together(both_passes)]
    fn take(&self, size: usize) -> Option<NonNull<u8>> {
        let size = size.next_multiple_of(GRAIN);
        for hole in &self.holes {
            let (start, room) = hole.get();
            if room >= size {
                hole.set((start, room - size));
                return Some(self.at(start + room - size));
            }
        }
        if size > self.gap() {
            self.exhaust();
            return None;
        }
        self.blocks_start.set(self.blocks_start.get() - size);
        Some(self.at(self.blocks_start.get()))
    }

    /// Leaves the block's bytes as they are.
    #[together(both_passes)]
    fn release(&self, block: NonNull<u8>, size: usize) {
        let (mut start, mut size) = (block.addr().get() - self.base.addr().get(), size.next_multiple_of(GRAIN));
        let mut smallest = &self.holes[0];
        for hole in &self.holes {
            let (other, room) = hole.get();
            if room != 0 && (other + room == start || start + size == other) {
                (start, size) = (start.min(other), size + room);
                hole.set((0, 0));
            }
            if hole.get().1 < smallest.get().1 {
                smallest = hole;
            }
        }
        if start == self.blocks_start.get() {
            self.blocks_start.set(start + size);
        } else if size > smallest.get().1 {
            smallest.set((start, size));
        }
    }

    /// Moves a value into the scratch for good.
    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "each call returns a block of its own")]
    pub fn keep<T>(&self, make: impl FnOnce() -> T) -> Option<&mut T> {
        const { assert!(align_of::<T>() <= GRAIN && size_of::<T>() != 0) };
        let mut block = self.take(size_of::<T>())?.cast();
        // SAFETY: the block is large enough, aligned, and never released.
        unsafe {
            block.write(make());
            Some(block.as_mut())
        }
    }
}

// SAFETY: blocks are disjoint from each other and from the image, and last as long as the reference.
unsafe impl Allocator for &Scratch<'_> {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        if layout.align() > GRAIN || layout.size() == 0 {
            return Err(AllocError);
        }
        Ok(NonNull::slice_from_raw_parts(self.take(layout.size()).ok_or(AllocError)?, layout.size()))
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        self.release(block, layout.size());
    }
}

/// The image, as far as it has been written.
pub struct Output<'a>(&'a Scratch<'a>);

impl Output<'_> {
    /// Offsets must fit in a `Word`.
    const LIMIT: usize = 1 << 30;

    #[together(both_passes)]
    pub fn extend(&mut self, bytes: &[u8]) {
        let end = self.0.image_end.get();
        if bytes.len() > self.0.gap().min(Self::LIMIT - end) {
            return self.0.exhaust();
        }
        // SAFETY: the gap has room, and nothing refers to it.
        unsafe { self.0.at(end).copy_from_nonoverlapping(NonNull::from(bytes).cast(), bytes.len()) };
        self.0.image_end.set(end + bytes.len());
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        let end = self.0.image_end.get();
        if end == self.0.blocks_start.get() || end == Self::LIMIT {
            return self.0.exhaust();
        }
        // SAFETY: as in `extend`.
        unsafe { self.0.at(end).write(byte) };
        self.0.image_end.set(end + 1);
    }

    /// Appends each word with its low byte first.
    pub fn extend_words(&mut self, words: &mut [u32]) {
        words.iter_mut().for_each(|word| *word = word.to_le());
        // SAFETY: words have no padding, and bytes need no alignment.
        self.extend(unsafe { core::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) });
    }
}

impl Deref for Output<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: these bytes were written by `extend`, and only this `Output` reaches them.
        unsafe { core::slice::from_raw_parts(self.0.base.as_ptr(), self.0.image_end.get()) }
    }
}

impl DerefMut for Output<'_> {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `deref`.
        unsafe { core::slice::from_raw_parts_mut(self.0.base.as_ptr(), self.0.image_end.get()) }
    }
}
