//! A stable merge sort.
//!
//! The list is cut into runs that are in order already, and a short run is lengthened by binary
//! insertion, which is all that a short list needs. Runs are then merged in pairs, pairs of pairs and
//! so on, so input that has `r` runs takes `n log r` comparisons.
//!
//! The work is done on a copy in the VM's stack. Those slots never move and the collector keeps them
//! current, so one routine serves whether or not a comparison runs Python, and leaves no garbage.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::order::{quick_less, small_order};
use crate::types::sequence::{self, item_at};

const SHORTEST_RUN: usize = 32;

/// Each record is a key, and then its item unless the two are the same. Positions count slots.
struct Records<'a> {
    slots: Handles<'a>,
    width: usize,
}

/// Compares two keys, each given as a run of slots and a position. The commonest need no handles.
#[inline(always)]
fn is_less(left: (Handles, usize), right: (Handles, usize), vm: &mut Vm) -> Result<bool> {
    let (left_key, right_key) = (&left.0.fields(vm)[left.1], &right.0.fields(vm)[right.1]);
    if let Some(order) = small_order(left_key.word(), right_key.word()) {
        return Ok(order.is_lt());
    } else if SPEED_OVER_SIZE && let Some(is_less) = quick_less(left_key.get(), right_key.get()) {
        return Ok(is_less);
    }
    match (left.0.get(left.1), right.0.get(right.1)) {
        (Some(left), Some(right)) => left.is_less_as_object(right, vm),
        _ => Ok(false),
    }
}

impl Records<'_> {
    /// Where the record at `newcomer` belongs in an ordered range: after those that equal it.
    #[inline(never)]
    #[hot]
    fn place_for(&self, newcomer: usize, mut low: usize, mut high: usize, vm: &mut Vm) -> Result<usize> {
        while low < high {
            let middle = ((low + high) / 2) & self.width.wrapping_neg();
            if is_less((self.slots, newcomer), (self.slots, middle), vm)? {
                high = middle;
            } else {
                low = middle + self.width;
            }
        }
        Ok(low)
    }

    /// Puts a run from `start` in order, and returns its end.
    #[inline(never)]
    fn make_run(&self, start: usize, vm: &mut Vm) -> Result<usize> {
        let (width, length) = (self.width, self.slots.len());
        let (mut end, mut is_descending) = (start + width, false);
        while end < length {
            let falls = is_less((self.slots, end), (self.slots, end - width), vm)?;
            if falls != is_descending && end > start + width {
                break;
            }
            (end, is_descending) = (end + width, falls);
        }
        if is_descending {
            self.reverse(start, end, vm);
        }
        while end < length.min(start + SHORTEST_RUN * width) {
            let place = self.place_for(end, start, end, vm)?;
            self.insert(end, place, vm);
            end += width;
        }
        Ok(end)
    }

    /// Moves a record down to `place`. Swapping it with each one on the way up moves those along.
    #[inline(never)]
    #[hot]
    fn insert(&self, newcomer: usize, place: usize, vm: &Vm) {
        let Some((passed, carried)) = self.slots.fields(vm).split_at_checked(newcomer) else { return };
        for part in 0..self.width {
            let Some(carried) = carried.get(part) else { return };
            let mut position = place + part;
            while let Some(slot) = passed.get(position) {
                slot.swap(carried);
                position += self.width;
            }
        }
    }

    #[inline(never)]
    fn reverse(&self, start: usize, end: usize, vm: &Vm) {
        let run = &self.slots.fields(vm)[start..end];
        sequence::reverse(run);
        if self.width == 2 {
            run.as_chunks().0.iter().for_each(|[item, key]| item.swap(key));
        }
    }

    /// Sorts up to `2 ** level` runs from `start`, and returns their end.
    fn sort(&self, start: usize, level: u32, vm: &mut Vm) -> Result<usize> {
        let mut end = self.make_run(start, vm)?;
        let mut done = 0;
        while done < level && end < self.slots.len() {
            let middle = end;
            end = self.sort(middle, done, vm)?;
            vm.poll()?;
            vm.scope(|vm| self.merge(start, middle, end, vm))?;
            done += 1;
        }
        Ok(end)
    }

    /// Sets the second run aside, and merges from the top down.
    #[inline(never)]
    fn merge(&self, start: usize, middle: usize, end: usize, vm: &mut Vm) -> Result<()> {
        let (slots, width) = (self.slots, self.width);
        let start = self.place_for(middle, start, middle, vm)?;
        if start == middle {
            return Ok(());
        }
        let aside = vm.root_many(end - middle, |aside, vm| Field::copy(aside, &slots.fields(vm)[middle..]))?;
        let (mut first, mut second) = (middle, aside.len());
        while first > start && second > 0 {
            let (source, position) = if is_less((aside, second - width), (slots, first - width), vm)? {
                first -= width;
                (slots, first)
            } else {
                second -= width;
                (aside, second)
            };
            let (to, from) = (slots.fields(vm), source.fields(vm));
            to[first + second].copy_from(&from[position]);
            if width == 2 {
                to[first + second + 1].copy_from(&from[position + 1]);
            }
        }
        Field::copy(&slots.fields(vm)[first..], aside.take(second).fields(vm));
        Ok(())
    }
}

impl Handle<'_, List> {
    /// `self.sort(key=key, reverse=reverse)`. If that raises, the order is as it was.
    pub fn sort(self, key: Option<Handle>, reverse: bool, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            // Python code sees an empty list meanwhile, and whatever it puts there is dropped.
            let items = vm.allocate::<List>()?;
            items.view(vm).swap(self.view(vm));
            let outcome = items.sort_unseen(key.and_then(Handle::unless_none), reverse, vm);
            items.view(vm).swap(self.view(vm));
            outcome?;
            if items.view(vm).has_storage() { raise!(vm, ValueError, "list modified during sort") } else { Ok(()) }
        })
    }

    /// Sorts a list that no Python code can reach.
    pub fn sort_unseen(self, key: Option<Handle>, reverse: bool, vm: &mut Vm) -> Result<()> {
        let (length, width) = (self.view(vm).len(), 1 + usize::from(key.is_some()));
        if length == 0 {
            return Ok(());
        }
        vm.scope(|vm| {
            let slots = vm.root_many(length * width, |slots, vm| Field::copy(slots, self.view(vm).items()))?;
            if let Some(key) = key {
                for position in 0..length {
                    vm.scope(|vm| {
                        let item = item_at(self.any(), position, vm).unwrap_or(Handle::NONE);
                        let key = key.call(&[item], vm)?;
                        let [key_slot, item_slot] = &slots.fields(vm).as_chunks().0[position];
                        key_slot.set(key);
                        item_slot.set(item);
                        Ok(())
                    })?;
                }
            }
            let records = Records { slots, width };
            // Reversing before and after keeps equal items in their order.
            if reverse {
                records.reverse(0, slots.len(), vm);
            }
            records.sort(0, u32::MAX, vm)?;
            if reverse {
                records.reverse(0, slots.len(), vm);
            }
            let mut position = width - 1;
            for item in self.view(vm).items() {
                item.copy_from(&slots.fields(vm)[position]);
                position += width;
            }
            Ok(())
        })
    }
}
