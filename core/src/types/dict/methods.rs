//! The methods of `dict`.

use super::views::{ASPECTS, KEYS, View};
use super::{DICT, has_plain_order};
use crate::error::packed;
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::operators::nth_operation;
use crate::types::range::refuse_absurd_range;
use crate::types::sequence::{at_most_one, is_exact, items_of};
use crate::types::sequence_iterator::Cursor;
use crate::types::set::for_each_hashed;

impl Handle<'_, Dict> {
    /// `self.update(*args, **kwargs)`, for which errors blame `function`.
    pub fn update_with(self, function: &str, args: &Args, vm: &mut Vm) -> Result<()> {
        at_most_one(function, args, vm)?.map_or(Ok(()), |source| self.update_from(source, vm))?;
        args.add_keywords_to(self, vm)
    }

    /// `self.update(source)`
    pub fn update_from(self, source: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(source) = source.cast::<Dict>().filter(|_| has_plain_order(source, vm)) {
            return self.merge(source, vm);
        }
        if source.for_each_pair(&mut |key, value, vm| self.insert(key, value, vm), vm)? {
            return Ok(());
        }
        let mut number = 0usize;
        let add_pair = |pair: Handle, vm: &mut Vm| {
            let is_ready = is_exact(pair, vm);
            if !is_ready && !pair.is_iterable(vm) {
                let template = packed!("cannot convert dictionary update sequence element #{} to a sequence");
                return raise!(vm, TypeError, template, number);
            }
            let pair = if is_ready { pair } else { pair.to_list_by_iterator(vm)?.any() };
            let [key, value] = items_of(pair, vm) else {
                let template = packed!("dictionary update sequence element #{} has length {}; 2 is required");
                return raise!(vm, ValueError, template, number, items_of(pair, vm).len());
            };
            number += 1;
            self.insert(vm.root(key.get()), vm.root(value.get()), vm)
        };
        source.for_each(add_pair, vm)
    }

    /// `del self[key]`
    #[inline(never)]
    pub fn delete(self, key: Handle, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| self.remove(key, vm)?.map(drop).ok_or_else(|| vm.raise_with(KeyError, key)))
    }

    /// Adds the entries of another dict, whose keys need not be hashed again.
    fn merge(self, source: Handle<Dict>, vm: &mut Vm) -> Result<()> {
        let (length, version) = (source.view(vm).len(), source.view(vm).version());
        if length == 0 || source == self {
            return Ok(());
        }
        if self.view(vm).is_empty() {
            return self.copy_entries(source, vm);
        }
        let mut start = 0;
        while vm.scope(|vm| {
            let Some((key, value)) = source.next_entry(&mut start, vm) else { return Ok(false) };
            self.insert_hashed(key, source.view(vm).hash_before(start), value, true, vm).map(|_| true)
        })? {
            vm.poll()?;
            if source.view(vm).version() != version {
                return raise!(vm, RuntimeError, "dict mutated during update");
            }
        }
        Ok(())
    }

    /// `dict.copy(self)`
    pub fn copy<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        let copy = vm.new_dict()?;
        if self.view(vm).is_empty() { Ok(copy) } else { copy.update_from(self.any(), vm).map(|()| copy) }
    }

    /// Removes the entry at or after `position`, and returns it as a pair.
    pub fn take_entry<'s>(self, mut position: usize, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let Some((key, value)) = self.next_entry(&mut position, vm) else { return Ok(None) };
        let pair = vm.new_tuple(&[key, value])?;
        self.view(vm).remove_at(position - 1, vm);
        Ok(Some(pair))
    }

    fn has_same_entries(self, other: Handle<Dict>, vm: &mut Vm) -> Result<bool> {
        if self.view(vm).len() != other.view(vm).len() {
            return Ok(false);
        }
        let mut start = 0;
        loop {
            vm.poll()?;
            if SPEED_OVER_SIZE {
                start = self.view(vm).skip_shared(other.view(vm), start, vm);
            }
            let verdict = vm.scope(|vm| {
                let Some((key, value)) = self.next_entry(&mut start, vm) else { return Ok(None) };
                let found = other.find_hashed(key, self.view(vm).hash_before(start), vm)?;
                found.map_or(Ok(false), |found| value.equals(found, vm)).map(Some)
            })?;
            if verdict != Some(true) {
                return Ok(verdict.is_none());
            }
        }
    }
}

#[methods(DICT)]
impl Dict {
    fn __new__<'s>(class: Handle<Type>, _rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        vm.instantiate(class, 0)
    }

    #[name("update __init__")]
    fn update(this: Handle<Dict>, #[which] which: usize, args: Args, vm: &mut Vm) -> Result<()> {
        this.update_with(if which == 0 { "update" } else { "dict" }, &args, vm)
    }

    #[class_method]
    fn fromkeys<'s>(class: Handle<Type>, keys: Handle, value: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (made, value) = (class.call(&[], vm)?, value.unwrap_or(Handle::NONE));
        match made.cast::<Dict>().filter(|_| made.is_exactly(&DICT)) {
            Some(dict) => {
                refuse_absurd_range(keys, vm)?;
                for_each_hashed(keys, |key, hash, vm| dict.insert_hashed(key, hash, value, true, vm).map(drop), vm)?;
            }
            None => keys.for_each(|key, vm| made.set_item(key, value, vm), vm)?,
        }
        Ok(made)
    }

    fn __repr__<'s>(this: Handle<Dict>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let mut write = |out: &Builder, vm: &mut Vm| {
            out.push(b"{", vm)?;
            let mut position = 0;
            while vm.scope(|vm| {
                let separator: &[u8] = if position == 0 { b"" } else { b", " };
                let Some((key, value)) = this.next_entry(&mut position, vm) else { return Ok(false) };
                out.push(separator, vm)?;
                out.push_repr(key, vm)?;
                out.push(b": ", vm)?;
                out.push_repr(value, vm)?;
                vm.poll().map(|()| true)
            })? {}
            out.push(b"}", vm)
        };
        this.guarded_repr(packed!("{...}"), &mut write, vm)
    }

    fn __len__(this: Handle<Dict>, vm: &mut Vm) -> usize {
        this.view(vm).len()
    }

    fn __getitem__<'s>(this: Handle<Dict>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(value) = this.find(key, vm)? {
            return Ok(value);
        }
        this.call_special(names::__missing__, &[key], vm)?.ok_or_else(|| vm.raise_with(KeyError, key))
    }

    fn __setitem__(this: Handle<Dict>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        this.insert(key, value, vm)
    }

    fn __delitem__(this: Handle<Dict>, key: Handle, vm: &mut Vm) -> Result<()> {
        this.delete(key, vm)
    }

    fn __contains__(this: Handle<Dict>, key: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(this.find(key, vm)?.is_some())
    }

    fn __iter__<'s>(this: Handle<Dict>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        KEYS.iterate(this, false, vm)
    }

    fn __reversed__<'s>(this: Handle<Dict>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        KEYS.iterate(this, true, vm)
    }

    #[name("__eq__ __ne__")]
    fn compare<'s>(this: Handle<Dict>, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(other) = other.cast() else { return Ok(Handle::NOT_IMPLEMENTED) };
        Ok(Handle::bool(this.has_same_entries(other, vm)? == (which == 0)))
    }

    #[name("__or__ __ror__")]
    fn union<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (left, _, right) = nth_operation(which, this, other);
        let Some(left) = left.cast::<Dict>().filter(|_| right.is::<Dict>()) else { return Ok(Handle::NOT_IMPLEMENTED) };
        let union = left.copy(vm)?;
        union.update_from(right, vm).map(|()| union.any())
    }

    fn __ior__<'a>(this: Handle<'a, Dict>, other: Handle, vm: &mut Vm) -> Result<Handle<'a, Dict>> {
        this.update_from(other, vm).map(|()| this)
    }

    fn get<'a, 's: 'a>(
        this: Handle<Dict>,
        key: Handle,
        default: Option<Handle<'a>>,
        vm: &mut Vm<'s>,
    ) -> Result<Option<Handle<'a>>> {
        Ok(this.find(key, vm)?.or(default))
    }

    fn setdefault<'s>(this: Handle<Dict>, key: Handle, default: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let position = this.insert_or_keep(key, default.unwrap_or(Handle::NONE), false, vm)?;
        Ok(this.value_at(position, vm).unwrap_or(Handle::NONE))
    }

    fn pop<'a, 's: 'a>(
        this: Handle<Dict>,
        key: Handle,
        default: Option<Handle<'a>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'a>> {
        let value = if this.view(vm).is_empty() { None } else { this.remove(key, vm)? };
        value.or(default).ok_or_else(|| vm.raise_with(KeyError, key))
    }

    fn popitem<'s>(this: Handle<Dict>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let last = this.view(vm).trim().saturating_sub(1);
        this.take_entry(last, vm)?.ok_or_else(|| vm.raise_text(KeyError, packed!("popitem(): dictionary is empty")))
    }

    #[name("clear")]
    fn remove_all(this: Handle<Dict>, vm: &mut Vm) {
        this.view(vm).clear(vm);
    }

    fn copy<'s>(this: Handle<Dict>, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        this.copy(vm)
    }

    #[name("keys values items")]
    fn make_view<'s>(this: Handle<Dict>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, View>> {
        let aspect = &ASPECTS[which];
        aspect.view_of_class(aspect.view, this, vm)
    }
}
