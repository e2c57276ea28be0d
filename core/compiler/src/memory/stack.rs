//! Vectors in the scratch memory.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Range};
use core::ptr::NonNull;

use anthill_macros::together;

use super::{GRAIN, Scratch};

/// The part of a `Stack` that does not depend on its type, so that there is one copy of `grow`.
struct Buffer<'a> {
    items: NonNull<u8>,
    length: usize,
    capacity: usize,
    scratch: &'a Scratch<'a>,
}

impl Buffer<'_> {
    #[cold]
    #[inline(never)]
    fn grow(&mut self, extra: usize, item_size: usize) -> bool {
        let old_size = self.capacity * item_size;
        let step = if old_size < 2048 { self.capacity.max(32) } else { self.capacity / 8 };
        let capacity = (self.length + extra).max(self.capacity + step);
        let size = capacity * item_size;
        // If the gap will then surely have room, the old block can be released first, and become part of the new one.
        let borders_gap = self.items == self.scratch.at(self.scratch.blocks_start.get());
        let release_first = old_size != 0 && size + GRAIN <= self.scratch.gap() + usize::from(borders_gap) * old_size;
        if release_first {
            self.scratch.release(self.items, old_size);
        }
        let Some(items) = self.scratch.take(size) else { return false };
        // SAFETY: both blocks hold `length` items, and nothing has written to the old one since its release.
        unsafe { items.copy_from(self.items, self.length * item_size) };
        if old_size != 0 && !release_first {
            self.scratch.release(self.items, old_size);
        }
        (self.items, self.capacity) = (items, capacity);
        true
    }
}

/// A vector in the scratch. It drops neither its items nor its block, since the scratch is given back whole.
pub struct Stack<'a, T> {
    buffer: Buffer<'a>,
    items: PhantomData<T>,
}

impl<'a, T> Stack<'a, T> {
    #[inline(always)]
    pub fn new(scratch: &'a Scratch<'a>) -> Self {
        const { assert!(align_of::<T>() <= GRAIN && size_of::<T>() != 0) };
        let buffer = Buffer { items: NonNull::<T>::dangling().cast(), length: 0, capacity: 0, scratch };
        Stack { buffer, items: PhantomData }
    }

    #[inline(always)]
    pub fn scratch(&self) -> &'a Scratch<'a> {
        self.buffer.scratch
    }

    #[together(both_passes)]
    pub fn reserve(&mut self, extra: usize) -> bool {
        self.buffer.capacity - self.buffer.length >= extra || self.buffer.grow(extra, size_of::<T>())
    }

    /// Returns whether there was room.
    #[inline(always)]
    pub fn push_inline(&mut self, item: T) -> bool {
        if self.buffer.length == self.buffer.capacity && !self.buffer.grow(1, size_of::<T>()) {
            return false;
        }
        // SAFETY: the block has room for one more.
        unsafe { self.buffer.items.cast::<T>().add(self.buffer.length).write(item) };
        self.buffer.length += 1;
        true
    }

    #[together(both_passes)]
    pub fn push(&mut self, item: T) -> bool {
        self.push_inline(item)
    }

    pub fn pop(&mut self) -> Option<T> {
        self.buffer.length = self.buffer.length.checked_sub(1)?;
        // SAFETY: the item was initialised, and is no longer counted.
        Some(unsafe { self.buffer.items.cast::<T>().add(self.buffer.length).read() })
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        if length < self.buffer.length {
            self.buffer.length = length;
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.buffer.length = 0;
    }
}

impl Stack<'_, u32> {
    /// Puts the low byte of each word first, and returns the offsets of the bytes in the scratch.
    pub fn hand_over(&mut self) -> Range<usize> {
        self.iter_mut().for_each(|word| *word = word.to_le());
        let start = self.buffer.items.addr().get().wrapping_sub(self.buffer.scratch.base.addr().get());
        if self.is_empty() { 0..0 } else { start..start + size_of_val(&**self) }
    }
}

impl Stack<'_, u8> {
    #[together(both_passes)]
    pub fn extend(&mut self, bytes: &[u8]) {
        if self.reserve(bytes.len()) {
            let source = NonNull::from(bytes).cast();
            // SAFETY: the block has room, and `bytes` cannot borrow from it.
            unsafe { self.buffer.items.add(self.buffer.length).copy_from_nonoverlapping(source, bytes.len()) };
            self.buffer.length += bytes.len();
        }
    }

    /// The bytes from `start` on, of which there are none if memory ran out before it.
    #[together(both_passes)]
    pub fn since(&self, start: usize) -> &[u8] {
        self.get(start..).unwrap_or_default()
    }

    /// Grows with zeros, or shrinks.
    pub fn resize(&mut self, length: usize) {
        let extra = length.saturating_sub(self.buffer.length);
        if self.reserve(extra) {
            // SAFETY: the block has room for `extra` more.
            unsafe { self.buffer.items.add(self.buffer.length).write_bytes(0, extra) };
            self.buffer.length = length;
        }
    }

    #[together(second_pass)]
    pub fn push_varint(&mut self, mut value: u32) {
        const LONGEST: usize = 5;
        if self.buffer.capacity - self.buffer.length < LONGEST && !self.buffer.grow(LONGEST, 1) {
            return;
        }
        let (items, mut length) = (self.buffer.items, self.buffer.length);
        // SAFETY: the block has room for the longest.
        unsafe {
            while value >= 0x80 {
                items.add(length).write(value as u8 | 0x80);
                (length, value) = (length + 1, value >> 7);
            }
            items.add(length).write(value as u8);
        }
        self.buffer.length = length + 1;
    }
}

impl<T> Deref for Stack<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `length` items are initialised, and the block is this stack's alone.
        unsafe { core::slice::from_raw_parts(self.buffer.items.cast().as_ptr(), self.buffer.length) }
    }
}

impl<T> DerefMut for Stack<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { core::slice::from_raw_parts_mut(self.buffer.items.cast().as_ptr(), self.buffer.length) }
    }
}
