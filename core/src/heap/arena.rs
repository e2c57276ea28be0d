//! The one block of memory, and how the heap and the stack share it.
//!
//! ```text
//!   start    base          top    limit                             stack_limit   stack_pointer   end
//!    | pinned | objects ->  |      | collector's tables, reserve, slack |        <- | frames, handles |
//! ```
//!
//! Allocating and pushing a frame each test one limit. When either is reached the free space is
//! divided again, and only when there is none left does the collector run.

use core::cell::Cell;
use core::mem::MaybeUninit;

use super::WORD;
use super::bitmap::{BITS, WORDS_PER_DESTINATION};
use crate::features::SPEED_OVER_SIZE;
use crate::object::cache::Cache;

/// Room below `stack_limit` for handles, so that making one cannot fail.
const SLACK: usize = 256 * WORD;
/// Held back until memory runs out, so that `MemoryError` can be caught and printed.
const RESERVE: usize = 384 * WORD;
/// The tables of the last, partial block, and the least that is worth calling a mark stack.
const COLLECTOR_MINIMUM: usize = 16 * WORD;
/// A large arena grows by at least this between collections.
const LEAST_GROWTH: usize = 1 << 20;
/// A collection costs in proportion to what is live, so a PC lets the heap grow by a multiple of that, as long as the
/// garbage fits a processor's last cache. Beyond that size the heap doubles.
const GROWTH_FACTOR: usize = 8;
const MOST_CACHED_GROWTH: usize = 8 << 20;
/// The stress mode slides the heap between its two places, this far apart.
const STRESS_SHIFT: usize = 7 * WORD;

#[repr(C)]
pub(crate) struct Arena {
    pub top: usize,
    pub limit: usize,
    pub stack_pointer: Cell<usize>,
    pub stack_limit: usize,
    pub base: usize,
    pub end: usize,
    pub(super) start: usize,
    pub(super) pinned_end: usize,
    /// How much the next collection must add to the pinned region.
    pub(super) pinned_growth: usize,
    soft_limit: usize,
    reserve: usize,
    pub stress: bool,
    #[cfg(debug_assertions)]
    pub scope_start: Cell<usize>,
}

impl Arena {
    pub const HELD_BACK: usize = SLACK + RESERVE;
    pub const SMALLEST: usize = 2 * Arena::HELD_BACK;

    pub(super) fn new(memory: &mut [MaybeUninit<usize>], stress: bool) -> Arena {
        let base = memory.as_mut_ptr() as usize;
        let end = base + size_of_val(memory);
        Arena {
            top: base,
            limit: base,
            stack_pointer: Cell::new(end),
            stack_limit: end,
            base,
            end,
            start: base,
            pinned_end: base,
            pinned_growth: 0,
            soft_limit: base.saturating_add(LEAST_GROWTH),
            reserve: RESERVE,
            stress,
            #[cfg(debug_assertions)]
            scope_start: Cell::new(end),
        }
    }

    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        (self.start..self.top).contains(&address)
    }

    /// Takes `bytes` if that needs no more than a bump.
    #[inline(always)]
    pub fn bump(&mut self, bytes: usize) -> Option<usize> {
        let address = self.top;
        if self.limit - address < bytes {
            return None;
        }
        self.top = address + bytes;
        Some(address)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn push(&self, word: usize) -> *const usize {
        assert!(self.stack_pointer.get() > self.top, "handles ran out: a loop needs a scope");
        self.push_unchecked(word)
    }

    /// For callers that make only a few handles, which the slack has room for.
    #[inline(always)]
    pub(super) fn push_unchecked(&self, word: usize) -> *const usize {
        let slot = self.stack_pointer.get() - WORD;
        #[cfg(debug_assertions)]
        assert!(self.scope_start.get().saturating_sub(slot) < SLACK / 2, "too many handles: a loop needs a scope");
        self.stack_pointer.set(slot);
        // SAFETY: the slot lies in the gap above the heap.
        unsafe { (slot as *mut usize).write(word) };
        slot as *const usize
    }

    /// The most that one object could take, if no more were collected.
    pub fn free(&self) -> usize {
        self.free_with_stack_of(0).unwrap_or(0)
    }

    pub fn used(&self) -> usize {
        self.top - self.start
    }

    pub fn size(&self) -> usize {
        self.end - self.start
    }

    fn free_with_stack_of(&self, more: usize) -> Option<usize> {
        let held_back = (SLACK + COLLECTOR_MINIMUM + STRESS_SHIFT + self.reserve).checked_add(more)?;
        let shared = (self.stack_pointer.get() - self.start).checked_sub(held_back)?;
        let tables = WORDS_PER_DESTINATION / BITS + usize::from(!self.plans_in_cache());
        (shared / ((WORDS_PER_DESTINATION + tables) * WORD) * WORDS_PER_DESTINATION * WORD).checked_sub(self.used())
    }

    /// Whether the collector's table of destinations fits in the attribute cache, which a collection empties anyway.
    pub(super) fn plans_in_cache(&self) -> bool {
        self.size() / WORD / WORDS_PER_DESTINATION < Cache::SCRATCH_WORDS
    }

    pub(super) fn is_due_for_collection(&self, heap_bytes: usize) -> bool {
        self.stress || heap_bytes > self.soft_limit.saturating_sub(self.top)
    }

    /// Sets both limits so that the heap and the stack can grow by this much. False if they cannot.
    pub(super) fn divide(&mut self, heap_bytes: usize, stack_bytes: usize) -> bool {
        self.renew_reserve();
        let Some(spare) = self.free_with_stack_of(stack_bytes).and_then(|free| free.checked_sub(heap_bytes)) else {
            return false;
        };
        let for_stack = (spare / 16) & !(WORD - 1);
        let needed = self.top + heap_bytes;
        self.stack_limit = self.stack_pointer.get() - stack_bytes - for_stack;
        self.limit = if self.stress { needed } else { (needed + spare - for_stack).min(self.soft_limit.max(needed)) };
        true
    }

    /// Where the next collection will slide the objects to.
    pub(super) fn next_base(&self, pinned_end: usize) -> usize {
        if self.stress && self.base == self.pinned_end { pinned_end + STRESS_SHIFT } else { pinned_end }
    }

    pub(super) fn finish_collection(&mut self, base: usize, top: usize) {
        (self.base, self.top) = (base, top);
        let live = self.used() + (self.end - self.stack_pointer.get());
        let roomy = if SPEED_OVER_SIZE { live.saturating_mul(GROWTH_FACTOR).min(MOST_CACHED_GROWTH) } else { 0 };
        self.soft_limit = top.saturating_add(live.max(roomy).max(LEAST_GROWTH));
        self.renew_reserve();
        self.close_limits();
    }

    /// Room comes back when objects are collected, and also when the stack unwinds.
    fn renew_reserve(&mut self) {
        if self.reserve == 0 && self.free() > 2 * RESERVE {
            self.reserve = RESERVE;
        }
    }

    /// Sends the next allocation and the next frame through `divide`.
    pub(super) fn close_limits(&mut self) {
        self.limit = self.top;
        self.stack_limit = self.end;
    }

    pub fn release_reserve(&mut self) {
        self.reserve = 0;
    }

    /// The end of the memory that can be lent out between collections. The borrower makes next to no handles.
    pub(super) fn gap_end(&self) -> usize {
        self.stack_pointer.get().saturating_sub(SLACK / 8).max(self.top)
    }
}
