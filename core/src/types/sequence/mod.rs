//! What list, tuple and deque have in common: each is one run of values.

mod equality;
pub mod generic;
mod methods;
mod walks;

pub use equality::{compare, find};
pub use methods::{DEQUE_METHODS, LIST_METHODS, TUPLE_METHODS, comparisons, plain};
pub use walks::{count_ahead, count_behind, end, take_backward, take_forward};

use crate::error::packed;
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::arguments::{expect_count, refuse_keywords};
use crate::types::deque::Deque;
use crate::types::list::LIST;
use crate::types::slice::{Slice, Span, resolve_index};
use crate::types::tuple::TUPLE;

/// The items of a list, a tuple or a deque.
#[inline(always)]
pub fn items_of<'v>(sequence: Handle, vm: &'v Vm) -> &'v [Field] {
    items_in(sequence.get(vm))
}

#[outlined]
#[hot]
fn items_in(value: Value<'_>) -> &[Field] {
    if let Some(list) = value.view_as::<List>() {
        return list.items();
    }
    match value.view_as::<Tuple>() {
        Some(tuple) => tuple.items(),
        None => value.view_as().map_or(&[], Deque::items),
    }
}

#[inline]
pub fn item_at<'s>(sequence: Handle, position: usize, vm: &Vm<'s>) -> Option<Handle<'s>> {
    items_of(sequence, vm).get(position).map(|item| vm.root(item.get()))
}

/// Whether this is exactly a list or a tuple, so that its items are what iterating over it would give.
#[outlined]
pub fn is_exact(object: Handle, vm: &Vm) -> bool {
    object.get(vm).exact_sequence_items().is_some()
}

/// The built-in type whose layout an object has. An immediate has none.
#[inline(never)]
fn layout_of(object: Handle, vm: &Vm) -> Option<&'static NativeType> {
    object.get(vm).header().map(|shape| shape.layout())
}

/// "list", "tuple" or "deque", also for an instance of a subclass.
fn kind_of(sequence: Handle, vm: &Vm) -> &'static [u8] {
    layout_of(sequence, vm).unwrap_or(&LIST).short_name()
}

pub fn reverse(items: &[Field]) {
    let (front, back) = items.split_at(items.len() / 2);
    front.iter().zip(back.iter().rev()).for_each(|(first, last)| first.swap(last));
}

/// Only a deque has one: a list may change while it is searched.
#[inline]
fn version_of(sequence: Handle, vm: &Vm) -> usize {
    sequence.get(vm).view_as::<Deque>().map_or(0, Deque::version)
}

pub fn check_version(sequence: Handle, expected: usize, class: Handle<Type>, vm: &mut Vm) -> Result<()> {
    if version_of(sequence, vm) == expected { Ok(()) } else { raise!(vm, class, "deque mutated during iteration") }
}

/// The position that `index` means to `insert` or `index`, which take any number.
#[inline(never)]
pub fn clamp_index(index: isize, length: usize) -> usize {
    if index < 0 { length.saturating_add_signed(index) } else { index as usize }
}

pub fn has_index(object: Handle, vm: &Vm) -> bool {
    object.as_small().is_some() || vm.special(object.get(vm), names::__index__).is_some()
}

/// The position that a subscript means. `action` is "" or " assignment", for the error.
#[inline(never)]
pub fn position_of(sequence: Handle, index: Handle, action: &str, vm: &mut Vm) -> Result<usize> {
    let number = match index.as_small() {
        Some(number) => number,
        None if has_index(index, vm) => index.to_index(vm)?,
        None if sequence.is::<Deque>() => {
            return raise!(vm, TypeError, "sequence index must be integer, not '{t}'", index);
        }
        None => {
            let template = packed!("{} indices must be integers or slices, not {t}");
            return raise!(vm, TypeError, template, kind_of(sequence, vm), index);
        }
    };
    match resolve_index(number, items_of(sequence, vm).len()) {
        Some(position) => Ok(position),
        None => raise!(vm, IndexError, "{}{} index out of range", kind_of(sequence, vm), action),
    }
}

/// The count in `sequence * count`. `None` if it is not a number.
pub fn repetitions(count: Handle, vm: &mut Vm) -> Result<Option<usize>> {
    if has_index(count, vm) { count.to_isize(vm).map(|count| Some(count.max(0) as usize)) } else { Ok(None) }
}

/// Fills `items` with copies of its first `period`.
pub fn repeat_within(items: &[Field], period: usize) {
    if let ([only, rest @ ..], 1) = (items, period) {
        let only = only.get();
        return rest.iter().for_each(|slot| slot.set(only));
    }
    let mut filled = period;
    while let Some((done @ [_, ..], rest @ [_, ..])) = items.split_at_checked(filled) {
        Field::copy(rest, done);
        filled *= 2;
    }
}

/// A list if `model` is one and otherwise a tuple, with items for the caller to set.
#[inline]
fn blank_like<'s>(model: Handle, length: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if model.is::<List>() {
        vm.new_unfilled_list(length).map(Handle::any)
    } else {
        vm.new_unfilled_tuple(length).map(Handle::any)
    }
}

/// A new list or tuple that starts with the items of one, as far as they fit. The caller sets the rest.
#[inline(never)]
pub fn lengthened<'s>(sequence: Handle, length: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let made = blank_like(sequence, length, vm)?;
    Field::copy(items_of(made, vm), items_of(sequence, vm));
    Ok(made)
}

/// `sequence * count`, for a list or a tuple.
pub fn repeated<'s>(sequence: Handle, count: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let period = items_of(sequence, vm).len();
    let made = lengthened(sequence, period.saturating_mul(count), vm)?;
    repeat_within(items_of(made, vm), period);
    Ok(made)
}

/// A new list or tuple of some of the items of one.
pub fn pick<'s>(sequence: Handle, span: Span, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if sequence.is_exactly(&TUPLE) && span.step == 1 && span.count == items_of(sequence, vm).len() {
        return Ok(vm.root(sequence.get(vm)));
    }
    let made = blank_like(sequence, span.count, vm)?;
    let (from, mut position) = (items_of(sequence, vm), span.start);
    if SPEED_OVER_SIZE && span.step == 1 {
        Field::copy(items_of(made, vm), &from[position..]);
        return Ok(made);
    }
    for slot in items_of(made, vm) {
        slot.copy_from(&from[position]);
        position = position.wrapping_add_signed(span.step);
    }
    Ok(made)
}

/// `sequence[slice]`, for a list or a tuple.
#[outlined]
pub fn slice_of<'s>(sequence: Handle, slice: Handle<Slice>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let span = match slice.view(vm).plain_span(items_of(sequence, vm).len()) {
        Some(span) => span,
        None => slice.bounds(vm)?.within(items_of(sequence, vm).len()),
    };
    pick(sequence, span, vm)
}

/// `left + right`, for two lists or two tuples.
pub fn concatenate<'s>(left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let first = items_of(left, vm).len();
    let made = lengthened(left, first + items_of(right, vm).len(), vm)?;
    Field::copy(&items_of(made, vm)[first..], items_of(right, vm));
    Ok(made)
}

/// Adds the `repr` of each item of a list, a tuple or a deque, with commas between.
pub fn push_items(out: &Builder, sequence: Handle, vm: &mut Vm) -> Result<()> {
    let mut position = 0;
    while vm.scope(|vm| {
        let Some(item) = item_at(sequence, position, vm) else { return Ok(false) };
        if position > 0 {
            out.push(b", ", vm)?;
        }
        out.push_repr(item, vm)?;
        vm.poll().map(|()| true)
    })? {
        position += 1;
    }
    Ok(())
}

/// The argument of `list`, `tuple` or `frozenset`. Keywords are left to a subclass that has its own `partner` method.
pub fn optional_iterable<'a>(
    class: Handle<Type>,
    base: &'static NativeType,
    partner: Handle<Str>,
    args: &Args<'a>,
    vm: &mut Vm,
) -> Result<Option<Handle<'a>>> {
    if args.has_keywords() {
        refuse_keywords(class, base, partner, args, vm)?;
    }
    at_most_one(base.name(), args, vm)
}

pub fn at_most_one<'a>(function: &str, args: &Args<'a>, vm: &mut Vm) -> Result<Option<Handle<'a>>> {
    match args.positional().len() {
        0 | 1 => Ok(args.positional().get(0)),
        count => expect_count(function.as_bytes(), count, [0, 1], vm).map(|()| None),
    }
}
