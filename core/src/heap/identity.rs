//! `id()` for objects that move.
//!
//! An object gets a number when it is first asked for one, kept in a weak table that is hashed by
//! address. A collection that moves or frees one of them scrambles it, so the next request rebuilds
//! the table. Objects that are never asked pay nothing.

use core::ops::Range;

use super::bitmap::Bitmap;
use super::{Array, Field, Handle, Root, Value, Vm, WORD, WithValues};
use crate::error::Result;
use crate::features::SPEED_OVER_SIZE;

#[derive(Default)]
pub(super) struct Identities {
    count: usize,
    /// Numbers that no object has.
    free: Range<usize>,
    is_scrambled: bool,
}

/// The pair of object and number that is `object`'s, or the free one where it belongs.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn find<'v>(pairs: &'v [[Field; 2]], object: Value<'_>) -> &'v [Field; 2] {
    let mixed = (object.word() / WORD).wrapping_mul(0x9e37_79b9);
    let mut at = mixed ^ mixed >> 15;
    if SPEED_OVER_SIZE {
        // The top bits of this product keep evenly spaced objects apart, which spares mispredicted branches.
        let spread = ((object.word() / WORD) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        at = (spread >> (u64::BITS - pairs.len().trailing_zeros())) as usize;
    }
    loop {
        let pair = &pairs[at & (pairs.len() - 1)];
        if pair[0].find().is_none_or(|occupant| occupant == object) {
            return pair;
        }
        at = at.wrapping_add(1);
    }
}

/// Numbers are kept as small ints. A busy board gets through them in weeks, and then starts again.
const NUMBERS: usize = Value::SMALL_MAX as usize;

/// The first run of numbers from `start` on that are not `taken`.
#[cold]
fn next_free_run(mut start: usize, taken: impl Iterator<Item = usize> + Clone) -> Range<usize> {
    loop {
        if start == NUMBERS {
            start = 0;
        }
        let end = taken.clone().filter(|&number| number >= start).fold(NUMBERS, usize::min);
        if end > start {
            return start..end;
        }
        start += 1;
    }
}

impl Vm<'_> {
    fn identity_pairs(&self) -> &[[Field; 2]] {
        self[Root::Identities].get().view_as::<Array>().map_or(&[], |table| table.items().as_chunks().0)
    }

    /// `id(object)`
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn identity(&mut self, object: Handle) -> Result<u64> {
        let value = object.get(self);
        if !value.is_object() || !self.arena.contains(value.word()) {
            return Ok(value.word() as u64);
        }
        if self.identities.is_scrambled || self.identities.count * 4 >= self.identity_pairs().len() * 3 {
            self.rebuild_identities()?;
        }
        if self.identities.free.is_empty() {
            let living = self.identity_pairs().iter().filter(|[object, _]| object.is_set());
            self.identities.free =
                next_free_run(self.identities.free.end, living.map(|[_, number]| number.word() >> 1));
        }
        let [occupant, number] = find(self.identity_pairs(), object.get(self));
        let is_new = !occupant.is_set();
        if is_new {
            occupant.set(object);
            number.set(Value::wrapping_small(self.identities.free.start as isize));
        }
        let number = number.word() >> 1;
        self.identities.count += usize::from(is_new);
        self.identities.free.start += usize::from(is_new);
        Ok(self.identity_numbered(number))
    }

    /// The same, if the object has been asked before and the table is in order.
    #[inline(always)]
    pub fn known_identity(&self, object: Value) -> Option<u64> {
        if !object.is_object() || !self.arena.contains(object.word()) {
            return Some(object.word() as u64);
        } else if self.identities.is_scrambled || self.identities.count == 0 {
            return None;
        }
        let [occupant, number] = find(self.identity_pairs(), object);
        occupant.is_set().then(|| self.identity_numbered(number.word() >> 1))
    }

    /// Counting up from the address of the VM's state keeps clear of the objects in ROM.
    #[inline(always)]
    fn identity_numbered(&self, number: usize) -> u64 {
        &raw const **self as usize as u64 + number as u64 * WORD as u64
    }

    #[cfg_attr(target_pointer_width = "64", cold, inline(never))]
    fn rebuild_identities(&mut self) -> Result<()> {
        self.scope(|vm| {
            let table = vm.allocate_with_tail::<Array>(2 * (vm.identities.count * 3 / 2 + 4).next_power_of_two())?;
            for [object, number] in vm.identity_pairs() {
                if let Some(object) = object.find() {
                    let pair = find(table.view(vm).items().as_chunks().0, object);
                    pair[0].set(object);
                    pair[1].copy_from(number);
                }
            }
            vm[Root::Identities].set(table);
            vm.identities.is_scrambled = false;
            Ok(())
        })
    }

    pub(super) fn sweep_identities(&mut self, bitmap: &Bitmap) {
        let dead = self.identity_pairs().iter().filter(|[object, _]| bitmap.is_unreached(object.word()));
        let freed = dead.map(|[object, _]| object.clear()).count();
        self.identities.count -= freed;
        self.identities.is_scrambled |= !SPEED_OVER_SIZE || freed > 0;
    }

    /// Objects that have lived a while have slid as far as they can, and leave the table in order.
    pub(super) fn note_moving_identities(&mut self, moving: &Range<usize>) {
        if SPEED_OVER_SIZE && !self.identities.is_scrambled {
            self.identities.is_scrambled = self.identity_pairs().iter().any(|pair| moving.contains(&pair[0].word()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_start_again_around_those_in_use() {
        let taken = [5, 0, 1, NUMBERS - 1].into_iter();
        assert_eq!(next_free_run(NUMBERS - 1, taken.clone()), 2..5);
        assert_eq!(next_free_run(5, taken), 6..NUMBERS - 1);
    }
}
