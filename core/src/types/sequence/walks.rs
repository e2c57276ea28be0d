//! Iterating over a list, a tuple or a deque.

use super::{item_at, items_of};
use crate::prelude::*;
use crate::types::sequence_iterator::Cursor;

#[hot]
pub fn next_forward<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let position = cursor.view(vm).position.get();
    cursor.view(vm).position.set(position + 1);
    Ok(items_of(sequence, vm).get(position).map(|item| vm.root(item.get())))
}

pub fn count_ahead<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    vm.new_int(items_of(sequence, vm).len().saturating_sub(cursor.view(vm).position.get()) as i64)
}

/// The cursor is just past the next item.
pub fn next_backward<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let position = cursor.view(vm).position.get().wrapping_sub(1);
    cursor.view(vm).position.set(position);
    Ok(item_at(sequence, position, vm))
}

pub fn count_behind<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let position = cursor.view(vm).position.get();
    vm.new_int(if position > items_of(sequence, vm).len() { 0 } else { position as i64 })
}
