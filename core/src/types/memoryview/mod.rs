//! `memoryview`, in one dimension.

mod rare;
mod view;

pub use view::MemoryView;

use crate::features::{WHOLE_LANGUAGE, when};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::bytearray::exact_byte_items;
use crate::types::bytes::binary::viewed;
use crate::types::scalar::ScalarKind;
use crate::types::sequence::has_index;
use crate::types::sequence_iterator::{Cursor, ITERATING, Walk};
use crate::types::slice::{Slice, Span, resolve_index};

pub static MEMORYVIEW: NativeType = NativeType::new::<MemoryView>(&MEMORYVIEW, "memoryview")
    .matches_sequence()
    .weakly_referable()
    .methods(&[&MEMORYVIEW_METHODS, &viewed::MEMORYVIEW_METHODS, when(WHOLE_LANGUAGE, &rare::MEMORYVIEW_METHODS)]);

/// The content of an exact bytes or bytearray, or of a memoryview of plain bytes.
#[inline(always)]
pub fn byte_items(value: Value<'_>) -> Option<&[u8]> {
    match exact_byte_items(value) {
        None => value.view_exact::<MemoryView>()?.byte_items(),
        found => found,
    }
}

/// A view whose items could all be reached when the method was called.
#[derive(Clone, Copy)]
struct Open<'a>(Handle<'a, MemoryView>);

impl<'a> FromPython<'a> for Open<'a> {
    #[outlined]
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        let view = Handle::<MemoryView>::from_python(given, call, vm)?;
        view.check(vm).map(|()| Open(view))
    }
}

/// The position that a subscript other than a slice means.
#[outlined]
fn position(this: Handle<MemoryView>, key: Handle, vm: &mut Vm) -> Result<usize> {
    this.check(vm)?;
    let key = match key.get(vm).view_as::<Tuple>().map(Tuple::items) {
        Some([only]) if WHOLE_LANGUAGE => vm.root(only.get()),
        _ => key,
    };
    if !has_index(key, vm) {
        return raise!(vm, TypeError, "memoryview: invalid slice key");
    }
    let position = resolve_index(key.to_subscript(vm)?, this.view(vm).count.get());
    position.map_or_else(|| raise!(vm, IndexError, "index out of bounds on dimension 1"), Ok)
}

#[outlined]
fn check_writable(this: Handle<MemoryView>, vm: &mut Vm) -> Result<()> {
    this.check(vm)?;
    if this.view(vm).writable.get() { Ok(()) } else { raise!(vm, TypeError, "cannot modify read-only memory") }
}

#[inline(always)]
fn plain_span(this: Handle<MemoryView>, key: Handle, vm: &Vm) -> Option<Span> {
    let view = this.view(vm);
    if view.base.is_set() { key.get(vm).view_exact::<Slice>()?.plain_span(view.count.get()) } else { None }
}

/// A view of the items that a slice picks.
#[outlined]
fn sliced<'s>(this: Handle<MemoryView>, slice: Handle<Slice>, vm: &mut Vm<'s>) -> Result<Handle<'s, MemoryView>> {
    let Span { start, step, count } = slice.bounds(vm)?.within(this.view(vm).count.get());
    if WHOLE_LANGUAGE || step == 1 {
        this.narrowed(start, step, count, vm)
    } else {
        vm.left_out("a stepped memoryview")
    }
}

#[outlined]
fn look_up<'s>(this: Handle<MemoryView>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match key.cast::<Slice>() {
        Some(slice) if this.view(vm).base.is_set() => sliced(this, slice, vm).map(Handle::any),
        _ => this.load(position(this, key, vm)?, vm),
    }
}

#[outlined]
fn assign(this: Handle<MemoryView>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
    check_writable(this, vm)?;
    let Some(slice) = key.cast::<Slice>() else { return this.store(position(this, key, vm)?, value, vm) };
    let target = sliced(this, slice, vm)?;
    // Its bounds may have run Python.
    this.check(vm)?;
    let source = value.find_flattened(vm)?.map_or_else(|| value.buffer(vm), Ok)?;
    if value.get(vm).scalar() != this.view(vm).scalar() || source.len(vm) != target.view(vm).byte_count() {
        return raise!(vm, ValueError, "memoryview assignment: lvalue and rvalue have different structures");
    }
    target.store_all(source, vm)
}

impl Handle<'_, MemoryView> {
    /// `self[key]`
    #[inline(never)]
    #[hot]
    pub fn get_item<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match plain_span(self, key, vm) {
            Some(span) => self.narrowed(span.start, 1, span.count, vm).map(Handle::any),
            None => look_up(self, key, vm),
        }
    }

    /// `self[key] = value`. Plain bytes in order are stored here, and what needs converting or refusing is passed on.
    #[inline(never)]
    #[hot]
    pub fn set_item(self, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if self.view(vm).scalar().code() == b'B' {
            if let (Some(index), Some(byte @ 0..256)) = (key.as_small(), value.as_small())
                && let Some(place) = BufferMut(Buffer(self.any())).bytes_mut(vm).get_mut(index as usize)
            {
                *place = byte as u8;
                return Ok(());
            }
            let mut is_done = false;
            vm.copy_to_place(|vm| {
                if let Some(span) = plain_span(self, key, vm)
                    && let Some(bytes) = byte_items(value.get(vm))
                    && bytes.len() == span.count
                    && let Some((storage, whole)) = self.get(vm).any().place()
                {
                    is_done = true;
                    return (Some((storage, whole.start + span.start..whole.end)), bytes);
                }
                (None, &[])
            });
            if is_done {
                return Ok(());
            }
        }
        assign(self, key, value, vm)
    }
}

fn equal(this: Handle<MemoryView>, other: Handle<MemoryView>, vm: &mut Vm) -> Result<bool> {
    let (left, right) = (this.view(vm), other.view(vm));
    // Equal ints have equal bytes, which floats and bools need not.
    if left.scalar() == right.scalar()
        && matches!(left.scalar().kind(), ScalarKind::Signed | ScalarKind::Unsigned)
        && let (Some(left), Some(right)) = (this.get(vm).any().contents(), other.get(vm).any().contents())
    {
        return Ok(left == right);
    }
    let count = left.count.get();
    let (mut same, mut index) = (count == right.count.get(), 0);
    while same && index < count {
        same = vm.scope(|vm| this.load(index, vm)?.test(CompareOp::Equal, other.load(index, vm)?, vm))?;
        index += 1;
        vm.poll()?;
    }
    Ok(same)
}

struct Methods;

#[methods(MEMORYVIEW)]
impl Methods {
    fn __new__<'s>(_class: Handle<Type>, #[keyword] object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, MemoryView>> {
        if let Some(view) = vm.new_memoryview(object)? {
            return Ok(view);
        }
        if WHOLE_LANGUAGE && let Some(view) = rare::ask_for_view(object, vm)? {
            return Ok(view);
        }
        raise!(vm, TypeError, "memoryview: a bytes-like object is required, not '{t}'", object)
    }

    fn __len__(this: Open, vm: &Vm) -> usize {
        this.0.view(vm).count.get()
    }

    fn __getitem__<'s>(this: Handle<MemoryView>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.get_item(key, vm)
    }

    fn __setitem__(this: Handle<MemoryView>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        this.set_item(key, value, vm)
    }

    fn __delitem__(this: Handle<MemoryView>, _key: Handle, vm: &mut Vm) -> Result<()> {
        check_writable(this, vm).and_then(|()| raise!(vm, TypeError, "cannot delete memory"))
    }

    fn __iter__<'s>(this: Open, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        FORWARD.start(this.0.any(), 0, vm)
    }

    fn __eq__(this: Handle<MemoryView>, other: Handle, vm: &mut Vm) -> Result<Handle<'static>> {
        let is_released = |view: Handle| view.get(vm).view_as::<MemoryView>().is_some_and(|view| !view.base.is_set());
        if is_released(this.any()) || is_released(other) {
            return Ok(Handle::bool(this == other));
        }
        match vm.new_memoryview(other)? {
            Some(other) => equal(this, other, vm).map(Handle::bool),
            None => Ok(Handle::NOT_IMPLEMENTED),
        }
    }

    fn __hash__(this: Open, vm: &mut Vm) -> Result<usize> {
        if WHOLE_LANGUAGE { rare::hash(this.0, vm) } else { vm.left_out("hashing a memoryview") }
    }

    fn __repr__<'s>(this: Handle<MemoryView>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "<{}memory at {p}>", if this.view(vm).base.is_set() { "" } else { "released " }, this)
    }

    fn __enter__(this: Open) -> Handle<MemoryView> {
        this.0
    }

    fn __exit__(this: Handle<MemoryView>, _error: Handles, vm: &Vm) {
        Methods::release(this, vm);
    }

    fn release(this: Handle<MemoryView>, vm: &Vm) {
        this.view(vm).base.clear();
    }

    /// In one dimension, every order is the same.
    fn tobytes<'s>(this: Open, #[keyword] order: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        if order
            .and_then(Handle::unless_none)
            .is_some_and(|order| !matches!(Buffer(order).bytes(vm), [b'C' | b'F' | b'A']))
        {
            return raise!(vm, ValueError, "order must be 'C', 'F' or 'A'");
        }
        this.0.to_bytes(vm)
    }

    fn tolist<'s>(this: Open, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let items = this.0.find_flattened(vm)?.unwrap_or(Buffer(this.0.any()));
        this.0.view(vm).scalar().read_all(items, vm)
    }

    #[getter]
    #[name("obj nbytes itemsize format ndim readonly contiguous c_contiguous f_contiguous")]
    fn detail<'s>(Open(this): Open, #[which] which: usize, vm: &Vm<'s>) -> Handle<'s> {
        let (view, number) = (this.view(vm), |number: usize| Value::wrapping_small(number as isize));
        let (size, code) = (number(view.scalar().size()), Str::ascii(view.scalar().code()).any());
        let details =
            [view.base.get(), number(view.byte_count()), size, code, number(1), Value::bool(!view.writable.get())];
        // In one dimension, all kinds of being contiguous are the same.
        vm.root(*details.get(which).unwrap_or(&Value::bool(!view.has_gaps())))
    }

    /// A number for the one dimension, or none.
    #[getter]
    #[name("shape strides suboffsets")]
    fn dimensions<'s>(Open(this): Open, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        match [this.view(vm).count.get() as isize, this.view(vm).stride.get()].get(which) {
            Some(&number) => vm.new_tuple(&[vm.root(Value::wrapping_small(number))]),
            None => vm.new_tuple(&[]),
        }
    }
}

static MEMORY_ITERATOR: NativeType =
    NativeType::new::<Cursor>(&MEMORY_ITERATOR, "memory_iterator").methods(&[ITERATING]);

static FORWARD: Walk = Walk::without_hint(&MEMORY_ITERATOR, next).taking(take_byte);

fn take_byte<'v>(cursor: &Cursor, view: Value<'v>) -> Option<Value<'v>> {
    let byte = view.view_exact::<MemoryView>()?.byte_items()?.get(cursor.position.get());
    cursor.passing(byte.map(|&byte| Value::wrapping_small(byte.into())))
}

fn next<'s>(cursor: Handle<Cursor>, view: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let index = cursor.view(vm).position.get();
    cursor.view(vm).position.set(index + 1);
    match view.cast::<MemoryView>() {
        Some(view) if index < view.view(vm).count.get() => view.load(index, vm).map(Some),
        _ => Ok(None),
    }
}
