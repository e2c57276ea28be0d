//! Making room in the arena, and the errors for when there is none.

use super::Vm;
use crate::error::Result;
use crate::error::classes::{MemoryError, RecursionError};

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn make_room_for(&mut self, size: usize) -> Result<()> {
        if self.arena.limit - self.arena.top < size { self.make_room(size, 0) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn reserve_stack(&mut self, bytes: usize) -> Result<()> {
        if self.arena.stack_pointer.get().saturating_sub(bytes) < self.arena.stack_limit {
            self.make_room(0, bytes)?;
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, heap_bytes: usize, stack_bytes: usize) -> Result<()> {
        if self.try_make_room(heap_bytes, stack_bytes) { Ok(()) } else { self.out_of_room() }
    }

    pub(crate) fn try_make_room(&mut self, heap_bytes: usize, stack_bytes: usize) -> bool {
        if heap_bytes.max(stack_bytes) > self.arena.size() {
            return false;
        }
        #[cfg(debug_assertions)]
        if self.notes.allocation_gate.is_some() {
            return self.make_room_through_gate(heap_bytes, stack_bytes);
        }
        if !self.arena.is_due_for_collection(heap_bytes) && self.arena.divide(heap_bytes, stack_bytes) {
            return true;
        }
        self.collect();
        self.arena.divide(heap_bytes, stack_bytes)
    }

    /// Whether it is for recursion, and not for the objects, that the heap and the stack have met.
    pub(crate) fn is_recursion_to_blame(&self) -> bool {
        const DEEP: usize = 64;
        let (stack, size) = (self.arena.end - self.arena.stack_pointer.get(), self.arena.size());
        self.recursion_depth() >= DEEP && stack >= size / 8 && self.arena.free() <= size / 16
    }

    /// The error has no message, since making one could fail and come back here.
    fn out_of_room(&mut self) -> Result<()> {
        if !self.is_recursion_to_blame() {
            return self.out_of_memory();
        }
        self.arena.release_reserve();
        Err(self.raise_class(RecursionError))
    }

    /// Raises `MemoryError`, and frees the reserve for whoever handles it.
    #[cold]
    pub fn out_of_memory<T>(&mut self) -> Result<T> {
        self.arena.release_reserve();
        Err(self.raise_class(MemoryError))
    }

    /// The most that one object could take, if no more were collected.
    pub fn free_bytes(&self) -> usize {
        self.arena.free()
    }

    pub fn used_bytes(&self) -> usize {
        self.arena.used()
    }
}
