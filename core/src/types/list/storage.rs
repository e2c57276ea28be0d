//! How a list grows and shrinks.

use crate::features::SPEED_OVER_SIZE;
use crate::object::protocol::next_by_index;
use crate::prelude::*;
use crate::types::deque::Deque;
use crate::types::dict::views::keys_or_values;
use crate::types::generator::GENERATOR;
use crate::types::range::Range;
use crate::types::sequence::items_of;
use crate::types::set::Set;
use crate::vm::Absorber;

impl Handle<'_, List> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[hot]
    pub fn push<T>(self, item: Handle<T>, vm: &mut Vm) -> Result<()> {
        while !self.view(vm).try_push(item) {
            self.reserve(self.view(vm).len() / 2 + 4, vm)?;
        }
        Ok(())
    }

    /// Makes room for exactly `more` items, unless there is room.
    #[inline]
    #[hot]
    pub fn reserve(self, more: usize, vm: &mut Vm) -> Result<()> {
        let needed = self.view(vm).len().saturating_add(more);
        if needed > self.view(vm).capacity() { self.move_to(needed, vm) } else { Ok(()) }
    }

    /// Makes room for `more` items, and enough besides that doing so again and again stays cheap.
    #[inline(always)]
    fn prepare_for(self, more: usize, vm: &mut Vm) -> Result<()> {
        let length = self.view(vm).len();
        if more > self.view(vm).capacity() - length {
            self.reserve(more.max(length / 2 + length.min(4)), vm)
        } else {
            Ok(())
        }
    }

    /// The same, with one copy for the callers that are not in a chip's RAM.
    #[outlined]
    fn make_room(self, more: usize, vm: &mut Vm) -> Result<()> {
        self.prepare_for(more, vm)
    }

    /// Adds `more` slots at the end, and returns them to be set.
    #[outlined]
    pub fn lengthen<'v>(self, more: usize, vm: &'v mut Vm) -> Result<&'v [Field]> {
        self.make_room(more, vm)?;
        Ok(self.view(vm).claim(more))
    }

    /// Replaces the `removed` items from `start` with `added` slots, which the caller sets.
    pub fn splice(self, start: usize, removed: usize, added: usize, vm: &mut Vm) -> Result<()> {
        let length = self.view(vm).len();
        if added > removed {
            self.lengthen(added - removed, vm)?;
        }
        let items = self.view(vm).items();
        Field::copy(&items[start + added..], &items[start + removed..length]);
        if added < removed {
            self.shorten(length - (removed - added), vm);
        }
        Ok(())
    }

    /// Truncates, and gives back the room when most of it is unused.
    #[inline]
    pub fn shorten(self, length: usize, vm: &mut Vm) {
        self.view(vm).truncate(length);
        if self.view(vm).capacity() / 4 > length + 4 && self.move_to(length * 2, vm).is_err() {
            // The larger storage serves as well.
            vm.clear_pending();
        }
    }

    #[inline(never)]
    #[hot]
    fn move_to(self, capacity: usize, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let storage = vm.allocate_with_tail::<Array>(capacity)?;
            Field::copy(storage.view(vm).items(), self.view(vm).items());
            self.view(vm).adopt(storage.view(vm), self.view(vm).len());
            Ok(())
        })
    }

    #[hot]
    pub fn push_all(self, items: Handles, vm: &mut Vm) -> Result<()> {
        self.prepare_for(items.len(), vm)?;
        Field::copy(self.view(vm).claim(items.len()), items.fields(vm));
        Ok(())
    }

    /// `self.extend(iterable)`
    #[hot]
    pub fn extend_from(self, iterable: Handle, vm: &mut Vm) -> Result<()> {
        if iterable != self && iterable.get(vm).exact_sequence_items().is_none() {
            return self.extend_by_iterating(iterable, vm);
        }
        let count = items_of(iterable, vm).len();
        self.prepare_for(count, vm)?;
        Field::copy(self.view(vm).claim(count), items_of(iterable, vm));
        Ok(())
    }

    #[inline(never)]
    fn extend_by_iterating(self, iterable: Handle, vm: &mut Vm) -> Result<()> {
        const FEW: usize = 4;
        if let Some(mut numbers) = iterable.get(vm).view_exact().and_then(Range::small_numbers) {
            self.lengthen(numbers.len(), vm)?.iter().for_each(|slot| slot.set_or_clear(numbers.next()));
            return Ok(());
        }
        let is_built_in = iterable.get(vm).class().as_native().is_some();
        if SPEED_OVER_SIZE && is_built_in && is_table(iterable.get(vm)) {
            self.make_room(iterable.len(vm)?, vm)?;
            self.view(vm).take_from_table(iterable.get(vm), vm);
            return Ok(());
        }
        vm.scope(|vm| {
            let iterator = iterable.iter(vm)?;
            // With room from the start, a short generator is never suspended.
            let expected = if iterable.is_exactly(&GENERATOR) { Some(FEW) } else { iterable.expected_len(vm)? };
            self.make_room(expected.unwrap_or(0), vm)?;
            // No handler or finalizer gets in between the items of a built-in container. Programs rely on
            // `list(table.items())` being safe from those.
            let is_snapshot = is_built_in && iterator != iterable;
            let append = |list: Local, item: Value, vm: &Vm| {
                list.get(vm).view_as().is_some_and(|list: &List| list.try_push(item))
            };
            let absorber = Absorber { take: append, state: vm.local(self.get(vm).any()) };
            let cursor = if SPEED_OVER_SIZE { iterator.as_built_in_cursor(vm) } else { None };
            let take = |vm: &mut Vm| {
                if !is_snapshot {
                    vm.poll()?;
                }
                let item = match cursor {
                    Some(cursor) => cursor.next_item(vm)?,
                    None => iterator.next_unabsorbed(absorber, vm)?,
                };
                item.map(|item| self.push(item, vm)).transpose()
            };
            while vm.scope(take)?.is_some() {}
            self.shorten(self.view(vm).len(), vm);
            Ok(())
        })
    }
}

/// Whether `take_from_table` can read this built-in object.
fn is_table(object: Value) -> bool {
    object.is::<Set>() || object.is::<Deque>() || keys_or_values(object).is_some() || next_by_index(object, 0).is_some()
}

impl List {
    /// Adds the keys of a set or a dict, its values, or the items of a deque or a text, for which there is room.
    fn take_from_table(&self, table: Value, vm: &Vm) {
        if let Some(set) = table.view_as::<Set>() {
            let mut next = 0;
            self.claim(set.len())
                .iter()
                .for_each(|slot| slot.set_or_clear(set.next_key(&mut next, vm).map(|(key, _)| key)));
        } else if let Some(deque) = table.view_as::<Deque>() {
            Field::copy(self.claim(deque.items().len()), deque.items());
        } else if let Some((dict, are_values)) = keys_or_values(table) {
            let parts = dict.iter().map(|(key, value)| if are_values { value } else { key });
            self.claim(dict.len()).iter().zip(parts).for_each(|(slot, part)| slot.set(part));
        } else if let Some(bytes) = table.contents() {
            let item =
                |byte| if table.is::<Str>() { Str::ascii(byte).any() } else { Value::wrapping_small(byte.into()) };
            self.claim(bytes.len()).iter().zip(bytes).for_each(|(slot, &byte)| slot.set(item(byte)));
        }
    }
}

impl<'s> Vm<'s> {
    /// A list whose items the caller sets before Python sees it.
    #[hot]
    pub fn new_unfilled_list(&mut self, length: usize) -> Result<Handle<'s, List>> {
        let list = self.allocate::<List>()?;
        if length > 0 {
            let storage = self.allocate_with_tail::<Array>(length)?;
            list.view(self).adopt(storage.view(self), length);
        }
        Ok(list)
    }

    pub fn list_of(&mut self, items: Handles) -> Result<Handle<'s, List>> {
        let list = self.new_unfilled_list(items.len())?;
        Field::copy(list.view(self).items(), items.fields(self));
        Ok(list)
    }

    pub fn new_list(&mut self, items: &[Handle]) -> Result<Handle<'s, List>> {
        let list = self.new_unfilled_list(items.len())?;
        list.view(self).items().iter().zip(items).for_each(|(slot, &item)| slot.set(item));
        Ok(list)
    }
}

impl Handle<'_> {
    /// `list(self)`, for callers that in CPython ask an object's iterator how long it is, and not the object.
    #[inline(never)]
    pub fn to_list_by_iterator<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        if self.get(vm).class().as_class().is_some() { self.iter(vm)? } else { self }.to_list(vm)
    }

    /// `list(self)`
    pub fn to_list<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let list = vm.allocate::<List>()?;
        list.extend_from(self, vm)?;
        Ok(list)
    }
}
