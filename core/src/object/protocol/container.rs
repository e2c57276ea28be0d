//! Length, items and membership.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::bytearray::{BYTEARRAY, ByteArray};
use crate::types::deque::Deque;
use crate::types::dict::views::{View, is_set_like_view};
use crate::types::exact::inherited_len;
use crate::types::generic_alias::class_get_item;
use crate::types::memoryview::byte_items;
use crate::types::range::Range;
use crate::types::sequence;
use crate::types::set::Set;
use crate::types::slice::resolve_index;

/// The length of an exact built-in container that keeps count.
#[outlined]
#[hot]
pub fn quick_len(value: Value) -> Option<usize> {
    if let Some(items) = value.exact_sequence_items() {
        return Some(items.len());
    } else if let Some(text) = value.view_exact::<Str>() {
        return text.is_ascii().then(|| text.bytes().len());
    } else if let Some(dict) = value.view_exact::<Dict>() {
        return Some(dict.len());
    } else if let Some(set) = value.view_exact::<Set>() {
        return Some(set.len());
    } else if let Some(deque) = value.view_exact::<Deque>() {
        return Some(deque.len());
    }
    byte_items(value).map(<[u8]>::len)
}

impl Handle<'_> {
    /// `len(self)`
    pub fn len(self, vm: &mut Vm) -> Result<usize> {
        match self.find_len(vm)? {
            Some(length) => Ok(length),
            None => raise!(vm, TypeError, "object of type '{t}' has no len()", self),
        }
    }

    /// `None` if the object has no `__len__`.
    pub fn find_len(self, vm: &mut Vm) -> Result<Option<usize>> {
        if let Some(length) = quick_len(self.get(vm)).or_else(|| inherited_len(self.get(vm), vm)) {
            return Ok(Some(length));
        }
        if SPEED_OVER_SIZE && let Some(text) = self.as_built_in_text(vm) {
            return Ok(Some(text.len(vm)));
        }
        if let Some(length) = self.get(vm).view_exact().and_then(Range::quick_len) {
            return Ok(Some(length));
        }
        vm.scope(|vm| {
            let Some(length) = self.call_special(names::__len__, &[], vm)? else { return Ok(None) };
            let length = length.index(vm)?;
            if length.to_isize_saturating(vm)? < 0 {
                return raise!(vm, ValueError, "__len__() should return >= 0");
            }
            Ok(Some(length.to_isize(vm)? as usize))
        })
    }

    /// How many items the object says it will give, by `__len__` or else by `__length_hint__`.
    /// It leaves handles in the scope.
    #[inline(never)]
    pub fn expected_len(self, vm: &mut Vm) -> Result<Option<usize>> {
        match self.find_len(vm) {
            Ok(None) => {}
            Err(_) => vm.catch(TypeError)?,
            length => return length,
        }
        let hint = match self.call_special(names::__length_hint__, &[], vm) {
            Ok(Some(hint)) if hint != Handle::NOT_IMPLEMENTED => hint,
            Ok(_) => return Ok(None),
            Err(_) => return vm.catch(TypeError).map(|()| None),
        };
        if !hint.get(vm).is_int() {
            return raise!(vm, TypeError, "__length_hint__ must be an integer, not {t}", hint);
        }
        match hint.to_isize(vm)? {
            ..0 => raise!(vm, ValueError, "__length_hint__() should return >= 0"),
            hint => Ok(Some(hint as usize)),
        }
    }

    /// `self[key]`
    pub fn get_item<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match (self.call_special(names::__getitem__, &[key], vm)?, self.cast::<Type>()) {
            (Some(item), _) => Ok(item),
            (None, Some(class)) => vm.escape(|vm| class_get_item(class, key, vm)),
            (None, None) => raise!(vm, TypeError, "'{t}' object is not subscriptable", self),
        }
    }

    /// `self[key]` of any mapping, with `None` in place of a `KeyError`.
    pub fn find_item<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if let Some(dict) = self.cast::<Dict>().filter(|dict| dict.is_exactly(Dict::native())) {
            return dict.find(key, vm);
        }
        let item = self.get_item(key, vm);
        vm.catching(KeyError, item)
    }

    /// `self[key] = value`
    pub fn set_item(self, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(dict) = self.cast::<Dict>().filter(|dict| dict.is_exactly(Dict::native())) {
            return dict.insert(key, value, vm);
        }
        self.assign_item(key, Some(value), vm)
    }

    /// `del self[key]`
    pub fn delete_item(self, key: Handle, vm: &mut Vm) -> Result<()> {
        if SPEED_OVER_SIZE && let Some(array) = self.cast::<ByteArray>().filter(|_| self.is_exactly(&BYTEARRAY)) {
            return vm.scope(|vm| array.delete(key, vm));
        }
        if let Some(dict) = self.cast::<Dict>().filter(|dict| dict.is_exactly(Dict::native())) {
            return dict.delete(key, vm);
        }
        if let Some(list) = self.cast::<List>().filter(|_| self.is_exactly(List::native()))
            && let Some(position) = key.as_small().and_then(|index| resolve_index(index, list.view(vm).len()))
        {
            return list.splice(position, 1, 0, vm);
        }
        self.assign_item(key, None, vm)
    }

    #[inline(never)]
    fn assign_item(self, key: Handle, value: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let name = if value.is_some() { names::__setitem__ } else { names::__delitem__ };
        if vm.scope(|vm| self.call_assigner(name, key, value, vm).map(|result| result.is_some()))? {
            return Ok(());
        }
        // CPython keeps the two methods in one slot, and words a deletion from a sequence in its own way.
        let has = |name| vm.special(self.get(vm), name).is_some();
        let is_class = self.get(vm).class().as_class().is_some();
        let template = packed!(match value {
            _ if is_class && (has(names::__setitem__) || has(names::__delitem__)) => {
                return Err(vm.raise_with(AttributeError, name.any()));
            }
            Some(_) => "'{t}' object does not support item assignment",
            None if key.get(vm).is_int() && (is_class || has(names::__len__)) =>
                "'{t}' object doesn't support item deletion",
            None => "'{t}' object does not support item deletion",
        });
        raise!(vm, TypeError, template, self)
    }

    /// `item in self`
    pub fn contains(self, item: Handle, vm: &mut Vm) -> Result<bool> {
        if let Some(set) = self.cast::<Set>().filter(|set| set.get(vm).class().as_native().is_some()) {
            return set.has(item, vm);
        }
        if self.get(vm).exact_sequence_items().is_some() {
            return Ok(sequence::find(self, item, 0..usize::MAX, RuntimeError, vm)?.is_some());
        }
        if SPEED_OVER_SIZE && let Some(view) = self.cast::<View>().filter(|_| is_set_like_view(self, vm)) {
            return vm.scope(|vm| view.has(item, vm));
        }
        if let Some(text) = self.as_built_in_text(vm) {
            return vm.scope(|vm| text.contains(item, vm));
        }
        vm.scope(|vm| {
            match self.find_special(names::__contains__, vm) {
                Some(method) if method.is_none() => {
                    return raise!(vm, TypeError, "'{t}' object is not a container", self);
                }
                Some(method) => return method.call_on(self, &[item], vm)?.is_true(vm),
                None if !self.is_iterable(vm) => {
                    return raise!(vm, TypeError, "argument of type '{t}' is not iterable", self);
                }
                None => {}
            }
            self.any_item(&mut |other, vm| other.equals(item, vm), vm)
        })
    }
}
