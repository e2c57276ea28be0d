//! A stack of large records, one for each open scope. A record is used again by the next scope at its depth.

use anthill_macros::together;

use crate::memory::{Scratch, Stack};

pub struct Nest<'a, T> {
    pub current: &'a mut T,
    /// The records around the current one, outermost first, and then the spare ones.
    levels: Stack<'a, &'a mut T>,
    depth: usize,
    make: fn(&'a Scratch<'a>) -> Option<&'a mut T>,
}

impl<'a, T> Nest<'a, T> {
    pub fn new(scratch: &'a Scratch<'a>, make: fn(&'a Scratch<'a>) -> Option<&'a mut T>) -> Option<Self> {
        Some(Nest { current: make(scratch)?, levels: Stack::new(scratch), depth: 0, make })
    }

    /// How many records are around the current one.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Makes a spare record current, as its last user left it. Returns whether there was memory.
    #[must_use]
    #[together(both_passes)]
    pub fn enter(&mut self) -> bool {
        if self.depth == self.levels.len()
            && let Some(record) = (self.make)(self.levels.scratch())
        {
            self.levels.push_inline(record);
        }
        let Some(spare) = self.levels.get_mut(self.depth) else { return false };
        core::mem::swap(spare, &mut self.current);
        self.depth += 1;
        true
    }

    #[together(both_passes)]
    pub fn leave(&mut self) {
        self.depth -= 1;
        core::mem::swap(&mut self.levels[self.depth], &mut self.current);
    }

    /// The record at a depth, where the module's is at zero.
    #[together(both_passes)]
    pub fn at(&mut self, level: usize) -> &mut T {
        if level < self.depth { self.levels[level] } else { self.current }
    }

    /// The record that was last left, and the current one.
    pub fn left_and_current(&mut self) -> (&mut T, &mut T) {
        (self.levels[self.depth], self.current)
    }

    /// The record around the current one, and the reference to the current one.
    pub fn outer_and_current(&mut self) -> (&mut T, &mut &'a mut T) {
        (self.levels[self.depth - 1], &mut self.current)
    }
}
