//! The methods that list, tuple and deque share.

use super::{
    check_version, clamp_index, compare, concatenate, find, has_index, item_at, items_of, kind_of, layout_of,
    position_of, push_items, repeated, repetitions, slice_of, version_of,
};
use crate::prelude::*;
use crate::types::deque::{DEQUE, Deque};
use crate::types::list::LIST;
use crate::types::operators::nth_comparison;
use crate::types::slice::{SLICE, Slice};
use crate::types::tuple::TUPLE;

fn same_kind(left: Handle, right: Handle, vm: &Vm) -> bool {
    layout_of(left, vm).map(core::ptr::from_ref) == layout_of(right, vm).map(core::ptr::from_ref)
}

#[inline(never)]
fn search_bound(given: Option<Handle>, default: isize, vm: &mut Vm) -> Result<isize> {
    match given {
        None => Ok(default),
        Some(given) if has_index(given, vm) => given.to_isize_saturating(vm),
        Some(_) => raise!(vm, TypeError, "slice indices must be integers or have an __index__ method"),
    }
}

pub(super) struct Sequence;

#[methods(LIST, TUPLE, DEQUE)]
impl Sequence {
    fn __len__(this: Handle, vm: &mut Vm) -> usize {
        items_of(this, vm).len()
    }

    fn __getitem__<'s>(this: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(slice) = key.cast::<Slice>().filter(|_| !this.is::<Deque>()) {
            return slice_of(this, slice, vm);
        }
        let position = position_of(this, key, "", vm)?;
        Ok(item_at(this, position, vm).unwrap_or(Handle::NONE))
    }

    fn __contains__(this: Handle, item: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(find(this, item, 0..usize::MAX, RuntimeError, vm)?.is_some())
    }

    fn count(this: Handle, item: Handle, vm: &mut Vm) -> Result<usize> {
        let (mut count, mut start, version) = (0, 0, version_of(this, vm));
        while let Some(position) = find(this, item, start..usize::MAX, RuntimeError, vm)? {
            check_version(this, version, RuntimeError, vm)?;
            (count, start) = (count + 1, position + 1);
        }
        Ok(count)
    }

    fn index(this: Handle, item: Handle, start: Option<Handle>, stop: Option<Handle>, vm: &mut Vm) -> Result<usize> {
        let (start, stop) = (search_bound(start, 0, vm)?, search_bound(stop, isize::MAX, vm)?);
        let length = items_of(this, vm).len();
        match find(this, item, clamp_index(start, length)..clamp_index(stop, length), RuntimeError, vm)? {
            Some(position) => Ok(position),
            None if this.is::<Tuple>() => raise!(vm, ValueError, "tuple.index(x): x not in tuple"),
            None => raise!(vm, ValueError, "{r} is not in {}", item, kind_of(this, vm)),
        }
    }
}

/// What only list and tuple share.
pub mod plain {
    use super::*;

    #[methods(LIST, TUPLE)]
    impl Sequence {
        fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
            let is_list = this.is::<List>();
            let cycle = packed!(if is_list { "[...]" } else { "(...)" });
            let is_single = !is_list && items_of(this, vm).len() == 1;
            let (opening, closing) = if is_list { (b"[", "]") } else { (b"(", if is_single { ",)" } else { ")" }) };
            let mut write = |out: &Builder, vm: &mut Vm| {
                out.push(opening, vm)?;
                push_items(out, this, vm)?;
                out.push(closing.as_bytes(), vm)
            };
            this.guarded_repr(cycle, &mut write, vm)
        }

        fn __add__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if same_kind(this, other, vm) { concatenate(this, other, vm) } else { Ok(Handle::NOT_IMPLEMENTED) }
        }

        #[name("__mul__ __rmul__")]
        fn repeat<'s>(this: Handle, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let Some(count) = repetitions(count, vm)? else { return Ok(Handle::NOT_IMPLEMENTED) };
            if count == 1 && this.is_exactly(&TUPLE) {
                return Ok(vm.root(this.get(vm)));
            }
            repeated(this, count, vm)
        }
    }
}

pub mod comparisons {
    use super::*;

    #[methods(LIST, TUPLE, DEQUE, SLICE)]
    impl Sequence {
        #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
        fn compare<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if !same_kind(this, other, vm) {
                return Ok(Handle::NOT_IMPLEMENTED);
            }
            let items = |sequence: Handle, vm: &mut Vm<'s>| match sequence.cast::<Slice>() {
                Some(slice) => slice.to_triple(vm),
                None => Ok(vm.root(sequence.get(vm))),
            };
            compare(items(this, vm)?, nth_comparison(which), items(other, vm)?, vm)
        }
    }
}
