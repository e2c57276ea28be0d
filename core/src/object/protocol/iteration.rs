//! Iteration.

use crate::features::WHOLE_LANGUAGE;
use crate::modules::builtins::{Adapter, ENUMERATE, ZIP};
use crate::object::TypeFlags;
use crate::prelude::*;
use crate::types::bytearray::exact_byte_items;
use crate::types::generator::{GENERATOR, Generator};
use crate::types::sequence_iterator::{BY_SUBSCRIPT, Cursor};
use crate::vm::Resumption;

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
        vm.escape(|vm| match self.find_special(names::__iter__, vm) {
            Some(method) if !method.is_none() => {
                let iterator = method.call_on(self, &[], vm)?;
                if vm.special(iterator.get(vm), names::__next__).is_none() {
                    return raise!(vm, TypeError, "iter() returned non-iterator of type '{t}'", iterator);
                }
                Ok(iterator)
            }
            None if self.is_iterable(vm) => BY_SUBSCRIPT.start(self, 0, vm).map(Handle::any),
            _ => raise!(vm, TypeError, "'{t}' object is not iterable", self),
        })
    }

    /// `next(self)`, which raises `StopIteration` at the end.
    #[inline]
    pub fn next_or_raise<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let method = vm.special(self.get(vm), names::__next__);
        if let Some(native) = method.filter(|method| method.takes_self()).and_then(Value::as_native_function) {
            vm.check_stack("")?;
            return native.call(Handles::from(self).into(), vm);
        }
        match self.call_special(names::__next__, &[], vm)? {
            Some(item) => Ok(item),
            None => raise!(vm, TypeError, "'{t}' object is not an iterator", self),
        }
    }

    /// The iterator's next item, or `None` at the end. It lets Ctrl-C in.
    #[inline(never)]
    #[hot]
    pub fn next<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        vm.poll()?;
        if let Some(cursor) = self.cast::<Cursor>() {
            return cursor.advance(vm);
        }
        if self.is_exactly(&GENERATOR)
            && let Some(generator) = self.cast::<Generator>()
        {
            let item = generator.resume(Resumption::Send(Handle::NONE), vm)?;
            return Ok(if generator.view(vm).is_finished() { None } else { Some(item) });
        }
        let item = match self.cast::<Adapter>() {
            Some(adapter) if self.is_exactly(&ENUMERATE) => adapter.next_numbered(vm).map(Handle::any),
            Some(adapter) if self.is_exactly(&ZIP) => adapter.next_zipped(vm).map(Handle::any),
            _ => self.next_or_raise(vm),
        };
        match item {
            Ok(item) => Ok(Some(item)),
            Err(_) => vm.catch(StopIteration).map(|()| None),
        }
    }

    /// Calls `test` with each item of this iterable, each in a scope of its own, until it gives true.
    #[inline(never)]
    #[hot]
    pub fn any_item(self, test: &mut dyn FnMut(Handle, &mut Vm) -> Result<bool>, vm: &mut Vm) -> Result<bool> {
        vm.scope(|vm| {
            let iterator = if next_by_index(self.get(vm), 0).is_some() { None } else { Some(self.iter(vm)?) };
            for index in 0.. {
                let outcome = vm.scope(|vm| {
                    let item = match iterator {
                        Some(iterator) => iterator.next(vm)?,
                        None => {
                            vm.poll()?;
                            next_by_index(self.get(vm), index).flatten().map(|item| vm.root(item))
                        }
                    };
                    item.map(|item| test(item, vm)).transpose()
                })?;
                if outcome != Some(false) {
                    return Ok(outcome.is_some());
                }
            }
            Ok(false)
        })
    }

    /// Calls `visit` with each item of this iterable, each in a scope of its own.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Handle, &mut Vm) -> Result<()>, vm: &mut Vm) -> Result<()> {
        self.any_item(&mut |item, vm| visit(item, vm).map(|()| false), vm).map(drop)
    }
}
