//! `__reduce__` and its kin, by which `copy` takes objects apart. Most of the work is in `lib/copyreg.py`, so only the
//! full library lists these tables.

use crate::prelude::*;
use crate::types::deque::{DEQUE, DEQUE_ITERATOR, DEQUE_REVERSE_ITERATOR};
use crate::types::dict::views::{
    ITEM_ITERATOR, KEY_ITERATOR, REVERSE_ITEM_ITERATOR, REVERSE_KEY_ITERATOR, REVERSE_VALUE_ITERATOR, VALUE_ITERATOR,
};
use crate::types::exception::BASE_EXCEPTION;
use crate::types::list::{LIST_ITERATOR, LIST_REVERSE_ITERATOR};
use crate::types::object::OBJECT;
use crate::types::range::{RANGE, RANGE_ITERATOR, Range};
use crate::types::sequence::items_of;
use crate::types::sequence_iterator::{Cursor, SEQUENCE_ITERATOR};
use crate::types::set::{FROZENSET, SET, SET_ITERATOR, Set};
use crate::types::slice::SLICE;
use crate::types::tuple::TUPLE_ITERATOR;

/// Calls a function of `copyreg`.
pub fn delegate<'s>(function: &str, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    vm.import_member("copyreg", function)?.call(arguments, vm)
}

struct AnyObject;

#[methods(OBJECT)]
impl AnyObject {
    fn __getstate__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        delegate("_state", &[this], vm)
    }

    fn __reduce__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let has_hidden_state = !core::ptr::eq(this.get(vm).shape().layout(), &OBJECT);
        delegate("_take_apart", &[this, Handle::bool(has_hidden_state)], vm)
    }

    fn __reduce_ex__<'s>(this: Handle, _protocol: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.call_method(vm.intern_text(b"__reduce__")?, &[], vm)
    }
}

struct Container;

#[methods(SET, FROZENSET, DEQUE)]
impl Container {
    fn __reduce__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        delegate(if this.is::<Set>() { "_reduce_set" } else { "_reduce_deque" }, &[this], vm)
    }
}

struct Progression;

#[methods(RANGE, SLICE)]
impl Progression {
    fn __reduce__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        delegate("_reduce_progression", &[this], vm)
    }
}

struct AnyException;

#[methods(BASE_EXCEPTION)]
impl AnyException {
    fn __reduce__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        delegate("_reduce_exception", &[this], vm)
    }

    fn __setstate__<'s>(this: Handle, state: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        delegate("_restore_exception", &[this, state], vm)
    }
}

/// `(builtin, (source,), position)`.
fn recipe<'s>(builtin: Handle, source: Handle, position: Option<isize>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let parts = [builtin, vm.new_tuple(&[source])?.any(), vm.new_int(position.unwrap_or(0) as i64)?];
    vm.new_tuple(&parts[..2 + usize::from(position.is_some())])
}

struct ByPosition;

#[methods(SEQUENCE_ITERATOR, LIST_ITERATOR, LIST_REVERSE_ITERATOR, TUPLE_ITERATOR)]
impl ByPosition {
    fn __reduce__<'s>(this: Handle<Cursor>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let is_backward = this.is_exactly(&LIST_REVERSE_ITERATOR);
        let builtin = vm.import_member("builtins", if is_backward { "reversed" } else { "iter" })?;
        let position = this.view(vm).position.get() as isize - isize::from(is_backward);
        match vm.root_field(&this.view(vm).source) {
            Some(source) => recipe(builtin, source, Some(position), vm),
            None if is_backward || this.is_exactly(&LIST_ITERATOR) => {
                recipe(builtin, vm.new_list(&[])?.any(), None, vm)
            }
            None => recipe(builtin, vm.new_tuple(&[])?.any(), None, vm),
        }
    }

    fn __setstate__(this: Handle<Cursor>, position: isize, vm: &mut Vm) {
        let position = position.saturating_add(this.is_exactly(&LIST_REVERSE_ITERATOR).into()).max(0) as usize;
        let length = items_of(vm.root(this.view(vm).source.get()), vm).len();
        this.view(vm).position.set(if this.is_exactly(&SEQUENCE_ITERATOR) { position } else { position.min(length) });
    }
}

struct ByRemainder;

#[methods(
    RANGE_ITERATOR,
    SET_ITERATOR,
    KEY_ITERATOR,
    VALUE_ITERATOR,
    ITEM_ITERATOR,
    REVERSE_KEY_ITERATOR,
    REVERSE_VALUE_ITERATOR,
    REVERSE_ITEM_ITERATOR,
    DEQUE_ITERATOR,
    DEQUE_REVERSE_ITERATOR
)]
impl ByRemainder {
    fn __reduce__<'s>(this: Handle<Cursor>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let builtin = vm.import_member("builtins", "iter")?;
        let rest = match vm.root_field(&this.view(vm).source).and_then(Handle::cast::<Range>) {
            Some(range) => range.copy(vm)?.any(),
            None => this.duplicate(vm)?.to_list(vm)?.any(),
        };
        recipe(builtin, rest, None, vm)
    }
}

pub mod counting {
    use super::*;

    #[methods(RANGE_ITERATOR)]
    impl ByRemainder {
        /// Skips some numbers.
        fn __setstate__(this: Handle<Cursor>, count: Handle, vm: &mut Vm) -> Result<()> {
            let Some(range) = vm.root_field(&this.view(vm).source) else { return Ok(()) };
            let rest = range.get_item(SLICE.handle().call(&[count, Handle::NONE], vm)?, vm)?;
            this.view(vm).source.set(rest);
            Ok(())
        }
    }
}
