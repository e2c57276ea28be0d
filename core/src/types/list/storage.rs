//! How a list holds its items and grows.

use super::LIST;
use crate::prelude::*;
use crate::types::sequence::{is_exact, items_of};

/// The slots of `storage` past `length` are unset.
#[object(LIST)]
pub struct List {
    length: Raw<usize>,
    storage: Field<Array>,
}

impl List {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    fn slots(&self) -> &[Field] {
        match self.storage.view() {
            Some(storage) => storage.items(),
            None => &[],
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn items(&self) -> &[Field] {
        // Without storage the length is zero, so the address is never read.
        let first = self.storage.word() + size_of::<Array>();
        // SAFETY: only this file sets the two fields, and keeps the length within the storage.
        unsafe { core::slice::from_raw_parts(first as *const Field, self.len()) }
    }

    #[inline(always)]
    fn last_items(&self, count: usize) -> &[Field] {
        self.items().split_at_checked(self.len().wrapping_sub(count)).map_or(&[], |(_, last)| last)
    }

    /// Appends if there is room already.
    #[inline(always)]
    pub fn try_push(&self, item: impl AsValue) -> bool {
        let Some(slot) = self.slots().get(self.len()) else { return false };
        slot.set(item);
        self.length.set(self.len() + 1);
        true
    }

    #[inline]
    pub fn truncate(&self, length: usize) {
        if let Some(dropped) = self.items().get(length..) {
            dropped.iter().for_each(Field::clear);
            self.length.set(length);
        }
    }

    /// Drops the items and the room for them.
    pub fn clear(&self) {
        self.length.set(0);
        self.storage.clear();
    }

    /// False from `clear` until something is added.
    pub fn has_storage(&self) -> bool {
        self.storage.is_set()
    }

    /// Exchanges the items of two lists.
    #[inline(never)]
    pub fn swap(&self, other: &List) {
        let length = self.len();
        self.length.set(other.len());
        other.length.set(length);
        self.storage.swap(&other.storage);
    }
}

impl Handle<'_, List> {
    #[inline]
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
        if needed > self.view(vm).slots().len() { self.move_to(needed, vm) } else { Ok(()) }
    }

    /// Makes room for `more` items, and enough besides that doing so again and again stays cheap.
    #[inline(always)]
    fn prepare_for(self, more: usize, vm: &mut Vm) -> Result<()> {
        let length = self.view(vm).len();
        if more > self.view(vm).slots().len() - length { self.reserve(more.max(length / 2), vm) } else { Ok(()) }
    }

    /// Adds `more` slots at the end, and returns them to be set.
    #[hot]
    pub fn lengthen<'v>(self, more: usize, vm: &'v mut Vm) -> Result<&'v [Field]> {
        let length = self.view(vm).len();
        self.prepare_for(more, vm)?;
        self.view(vm).length.set(length + more);
        Ok(self.view(vm).last_items(more))
    }

    /// Replaces the `removed` items from `start` with `added` slots, which the caller sets.
    #[hot]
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
    #[hot]
    pub fn shorten(self, length: usize, vm: &mut Vm) {
        self.view(vm).truncate(length);
        if self.view(vm).slots().len() / 4 > length + 4 && self.move_to(length * 2, vm).is_err() {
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
            self.view(vm).storage.set(storage);
            Ok(())
        })
    }

    #[hot]
    pub fn push_all(self, items: Handles, vm: &mut Vm) -> Result<()> {
        self.lengthen(items.len(), vm)?;
        Field::copy(self.view(vm).last_items(items.len()), items.fields(vm));
        Ok(())
    }

    /// `self.extend(iterable)`
    pub fn extend_from(self, iterable: Handle, vm: &mut Vm) -> Result<()> {
        if iterable != self && !is_exact(iterable, vm) {
            if iterable.get(vm).header().is_some_and(|shape| shape.class().as_native().is_some()) {
                self.prepare_for(iterable.find_len(vm)?.unwrap_or(0), vm)?;
            }
            return iterable.for_each(|item, vm| self.push(item, vm), vm);
        }
        let count = items_of(iterable, vm).len();
        let length = self.view(vm).len();
        self.lengthen(count, vm)?;
        Field::copy(&self.view(vm).items()[length..], items_of(iterable, vm));
        Ok(())
    }
}

impl<'s> Vm<'s> {
    /// A list whose items the caller sets before Python sees it.
    #[hot]
    pub fn new_unfilled_list(&mut self, length: usize) -> Result<Handle<'s, List>> {
        let list = self.allocate::<List>()?;
        if length > 0 {
            let storage = self.allocate_with_tail::<Array>(length)?;
            list.view(self).storage.set(storage);
            list.view(self).length.set(length);
        }
        Ok(list)
    }

    #[hot]
    pub fn list_of(&mut self, items: Handles) -> Result<Handle<'s, List>> {
        let list = self.allocate::<List>()?;
        if items.is_empty() {
            return Ok(list);
        }
        match self.try_copy_of::<Array>(items) {
            Some(storage) => {
                list.view(self).storage.set(storage);
                list.view(self).length.set(items.len());
            }
            None => list.push_all(items, self)?,
        }
        Ok(list)
    }

    pub fn new_list(&mut self, items: &[Handle]) -> Result<Handle<'s, List>> {
        let list = self.new_unfilled_list(items.len())?;
        list.view(self).items().iter().zip(items).for_each(|(slot, &item)| slot.set(item));
        Ok(list)
    }
}

impl Handle<'_> {
    /// `list(self)`
    pub fn to_list<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let list = vm.allocate::<List>()?;
        list.extend_from(self, vm)?;
        Ok(list)
    }
}
