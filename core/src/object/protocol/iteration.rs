//! Iteration.

use crate::features::{SPEED_OVER_SIZE, WHOLE_LANGUAGE};
use crate::object::TypeFlags;
use crate::prelude::*;
use crate::types::adapter::item_by_index;
use crate::types::bytearray::exact_byte_items;
use crate::types::exact;
use crate::types::generator::{GENERATOR, Generator};
use crate::types::sequence_iterator::{BY_SUBSCRIPT, Cursor, Item};
use crate::vm::Resumption;

/// A closure that is given items. As a `dyn FnMut`, each would carry a spare entry point in flash.
pub trait Visitor<R> {
    fn visit(&mut self, item: Handle, vm: &mut Vm) -> Result<R>;
}

impl<R, F: FnMut(Handle, &mut Vm) -> Result<R>> Visitor<R> for F {
    #[inline]
    fn visit(&mut self, item: Handle, vm: &mut Vm) -> Result<R> {
        self(item, vm)
    }
}

/// Steps through an exact list, tuple, bytes, bytearray or ASCII str, which needs no iterator object.
/// The outer `None` is for any other value, and the inner one for the end.
#[inline(always)]
pub fn next_by_index(sequence: Value<'_>, index: usize) -> Option<Option<Value<'_>>> {
    if let Some(items) = sequence.exact_sequence_items() {
        return Some(items.get(index).map(Field::get));
    }
    if let Some(text) = sequence.view_exact::<Str>()
        && text.is_ascii()
    {
        return Some(text.bytes().get(index).map(|&byte| Str::ascii(byte).any()));
    }
    Some(exact_byte_items(sequence)?.get(index).map(|&byte| Value::wrapping_small(byte.into())))
}

impl Handle<'_> {
    pub fn is_iterable(self, vm: &Vm) -> bool {
        match vm.special(self.get(vm), names::__iter__) {
            Some(method) => !method.is_none(),
            None => self.has_positions(vm),
        }
    }

    /// Whether the object may be subscripted with 0, 1, 2 and so on to get its items.
    pub fn has_positions(self, vm: &Vm) -> bool {
        // Only the whole language has a type that is keyed and has no `__iter__`.
        let is_keyed = WHOLE_LANGUAGE && self.get(vm).class().flags().has(TypeFlags::KEYED);
        !is_keyed && vm.special(self.get(vm), names::__getitem__).is_some()
    }

    /// `iter(self)`
    pub fn iter<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if self.is_exactly(&GENERATOR) || self.as_built_in_cursor(vm).is_some() {
            return Ok(vm.root(self.get(vm)));
        } else if let Some(cursor) = exact::iterate(self, vm) {
            return cursor.map(Handle::any);
        }
        vm.escape(|vm| match self.find_special(names::__iter__, vm) {
            Some(method) if !method.is_none() => {
                let iterator = method.call_on(self, &[], vm)?;
                if !iterator.is::<Cursor>() && vm.special(iterator.get(vm), names::__next__).is_none() {
                    return raise!(vm, TypeError, "iter() returned non-iterator of type '{t}'", iterator);
                }
                Ok(iterator)
            }
            None if self.is_iterable(vm) => BY_SUBSCRIPT.start(self, 0, vm).map(Handle::any),
            _ => raise!(vm, TypeError, "'{t}' object is not iterable", self),
        })
    }

    /// `next(self)`, which raises `StopIteration` at the end.
    pub fn next_or_raise<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.check_stack("")?;
        self.step(vm)?.ok_or_else(|| vm.raise_class(StopIteration))
    }

    /// The iterator's next item. The end is `None`, unless it has a `StopIteration` of its own to pass on.
    #[inline(always)]
    pub fn step<'s>(self, vm: &mut Vm<'s>) -> Item<'s> {
        match self.as_built_in_cursor(vm) {
            Some(cursor) => cursor.advance(vm),
            None => self.step_in_python(vm),
        }
    }

    #[inline(never)]
    #[hot]
    fn step_in_python<'s>(self, vm: &mut Vm<'s>) -> Item<'s> {
        let Some(generator) = self.cast::<Generator>().filter(|_| self.is_exactly(&GENERATOR)) else {
            return self.call_next(vm).map(Some);
        };
        let item = generator.resume(Resumption::Send(Handle::NONE), vm)?;
        match generator.view(vm).is_finished() {
            false => Ok(Some(item)),
            true if item.is_none() => Ok(None),
            true => Err(vm.raise_with(StopIteration, item)),
        }
    }

    #[inline(never)]
    fn call_next<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match self.call_special(names::__next__, &[], vm)? {
            Some(item) => Ok(item),
            None => raise!(vm, TypeError, "'{t}' object is not an iterator", self),
        }
    }

    /// The iterator's next item, or `None` at the end. It lets Ctrl-C in.
    #[outlined]
    #[hot]
    pub fn next<'s>(self, vm: &mut Vm<'s>) -> Item<'s> {
        vm.poll()?;
        self.next_uninterrupted(vm)
    }

    #[inline(always)]
    pub fn next_uninterrupted<'s>(self, vm: &mut Vm<'s>) -> Item<'s> {
        match self.step(vm) {
            Err(_) => vm.catch(StopIteration).map(|()| None),
            item => item,
        }
    }

    /// Calls `test` with each item of this iterable, each in a scope of its own, until it gives true.
    #[inline(always)]
    pub fn any_item(self, test: &mut impl FnMut(Handle, &mut Vm) -> Result<bool>, vm: &mut Vm) -> Result<bool> {
        self.visit_items(test, vm)
    }

    /// The same for a `test` so short that calling it would cost more. A PC has a copy of the loop for each.
    #[inline(always)]
    pub fn any_item_inline(self, test: &mut impl FnMut(Handle, &mut Vm) -> Result<bool>, vm: &mut Vm) -> Result<bool> {
        if SPEED_OVER_SIZE { self.search_items(test, vm) } else { self.any_item(test, vm) }
    }

    #[inline(never)]
    #[hot]
    fn visit_items(self, test: &mut dyn Visitor<bool>, vm: &mut Vm) -> Result<bool> {
        self.search_items(test, vm)
    }

    #[inline(always)]
    fn search_items(self, test: &mut dyn Visitor<bool>, vm: &mut Vm) -> Result<bool> {
        vm.scope(|vm| {
            let iterator = if item_by_index(self.get(vm), 0).is_some() { None } else { Some(self.iter(vm)?) };
            let mut index = 0;
            loop {
                let outcome = vm.scope(|vm| {
                    let item = match iterator {
                        Some(iterator) => iterator.next(vm)?,
                        None => {
                            vm.poll()?;
                            item_by_index(self.get(vm), index).flatten().map(|item| vm.root(item))
                        }
                    };
                    item.map(|item| test.visit(item, vm)).transpose()
                })?;
                if outcome != Some(false) {
                    return Ok(outcome.is_some());
                }
                index += 1;
            }
        })
    }

    /// Calls `visit` with each item of this iterable, each in a scope of its own.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Handle, &mut Vm) -> Result<()>, vm: &mut Vm) -> Result<()> {
        self.any_item_inline(&mut |item, vm| visit(item, vm).map(|()| false), vm).map(drop)
    }
}
