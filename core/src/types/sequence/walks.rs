//! Iterating over a list, a tuple or a deque.

use super::{items_in, items_of};
use crate::prelude::*;
use crate::types::sequence_iterator::{Cursor, Item};

pub fn take_forward<'v>(cursor: &Cursor, sequence: Value<'v>) -> Option<Value<'v>> {
    cursor.passing(items_in(sequence).get(cursor.position.get()).map(Field::get))
}

pub fn end<'s>(_: Handle<Cursor>, _: Handle, _: &mut Vm<'s>) -> Item<'s> {
    Ok(None)
}

pub fn count_ahead<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    vm.new_int(items_of(sequence, vm).len().saturating_sub(cursor.view(vm).position.get()) as i64)
}

/// The cursor is just past the next item.
pub fn take_backward<'v>(cursor: &Cursor, sequence: Value<'v>) -> Option<Value<'v>> {
    let position = cursor.position.get().wrapping_sub(1);
    let item = items_in(sequence).get(position)?;
    cursor.position.set(position);
    Some(item.get())
}

pub fn count_behind<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let position = cursor.view(vm).position.get();
    vm.new_int(if position > items_of(sequence, vm).len() { 0 } else { position as i64 })
}
