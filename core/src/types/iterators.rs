//! `enumerate`, `zip`, `map`, `filter` and `reversed`.

use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::adapter::{adapter_type, item_by_index, pass, peek};
use crate::types::arguments::{ANY_NUMBER, nth};
use crate::types::int::{ONE, ZERO, small_binary};
use crate::types::sequence::generic;
use crate::types::sequence_iterator::{Cursor, HINTING, ITERATING, Item, Walk};

adapter_type!(
    ENUMERATE,
    "enumerate",
    NUMBERING,
    next_numbered => with_pairs(take_numbered),
    &ENUMERATE_METHODS,
    when(WHOLE_LANGUAGE, &generic::ENUMERATE_METHODS)
);
adapter_type!(ZIP, "zip", ZIPPING, next_zipped => with_pairs(take_zipped), &ZIP_METHODS);
adapter_type!(MAP, "map", MAPPING, next_mapped, &MAP_METHODS);
adapter_type!(FILTER, "filter", FILTERING, next_filtered, &FILTER_METHODS);

fn next_numbered<'s>(cursor: Handle<Cursor>, count: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let Some(item) = cursor.pull(0, vm)? else { return Ok(None) };
    // The input may have drawn on this very iterator.
    let count = cursor.view(vm).source.find().unwrap_or(count.get(vm));
    let pair = vm.root_few([count, item.get(vm)]);
    match count.as_small().and_then(|count| Value::small(count + 1)) {
        Some(following) => cursor.view(vm).source.set(following),
        None => nth(pair, 0).binary(BinaryOp::Add, ONE, vm).map(|following| cursor.view(vm).source.set(following))?,
    }
    Ok(Some(vm.tuple_of(pair)?.any()))
}

fn take_numbered(cursor: &Cursor, [number, item]: &[Field; 2]) -> Option<()> {
    let input = cursor.inputs().first()?;
    let next = peek(input)?;
    let following = small_binary(BinaryOp::Add, cursor.source.find()?, Value::wrapping_small(1))?;
    item.set(next);
    number.copy_from(&cursor.source);
    cursor.source.set(following);
    pass(input);
    Some(())
}

struct Enumerate;

#[methods(ENUMERATE)]
impl Enumerate {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] start: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        NUMBERING.adapt(class, start.map_or(Ok(ZERO), |start| start.index(vm))?, iterable.into(), vm)
    }
}

fn next_zipped<'s>(cursor: Handle<Cursor>, is_strict: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    match cursor.pull_all(vm) {
        Ok(Some(items)) => Ok(Some(vm.tuple_of(items)?.any())),
        ended if is_strict == Handle::TRUE => check_lengths(cursor, ended.map(drop), vm),
        ended => ended.map(|_| None),
    }
}

fn take_zipped(cursor: &Cursor, pair: &[Field; 2]) -> Option<()> {
    let [left, right] = cursor.inputs() else { return None };
    cursor.source.find()?;
    let items = [peek(left)?, peek(right)?];
    pair[0].set(items[0]);
    pair[1].set(items[1]);
    pass(left);
    pass(right);
    Some(())
}

/// An input of a strict `zip` has ended or raised. Unless that is an error, all of them must end here.
#[cold]
#[inline(never)]
fn check_lengths<'s>(zip: Handle<Cursor>, ended: Result<()>, vm: &mut Vm<'s>) -> Item<'s> {
    vm.catching(StopIteration, ended)?;
    let mut odd_one = zip.view(vm).position.get();
    let comparison = if odd_one == 0 { "longer" } else { "shorter" };
    if odd_one == 0 {
        odd_one = 1;
        while vm.scope(|vm| zip.take(odd_one, vm).map(|item| item.is_none()))? {
            odd_one += 1;
            if odd_one >= zip.view(vm).inputs().len() {
                return Ok(None);
            }
        }
    }
    let others = if odd_one == 1 { " " } else { "s 1-" };
    raise!(vm, ValueError, "zip() argument {} is {} than argument{}{}", odd_one + 1, comparison, others, odd_one)
}

struct Zip;

#[methods(ZIP)]
impl Zip {
    fn __new__<'s>(
        class: Handle<Type>,
        iterables: Handles,
        #[keyword_only]
        #[default(false)]
        strict: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        ZIPPING.adapt(class, Handle::bool(strict), iterables, vm)
    }
}

fn next_mapped<'s>(cursor: Handle<Cursor>, function: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    cursor.pull_all(vm)?.map(|arguments| function.call_positional(arguments, vm)).transpose()
}

struct Map;

#[methods(MAP)]
impl Map {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let given = MAPPING.arguments(class, &args, ANY_NUMBER, vm)?;
        if given.len() < 2 {
            return raise!(vm, TypeError, "map() must have at least two arguments.");
        }
        MAPPING.adapt(class, nth(given, 0), given.skip(1), vm)
    }
}

/// Whether an item passes the test of a `filter`, for which `None` stands for the item's own truth.
pub fn passes(test: Handle, item: Handle, vm: &mut Vm) -> Result<bool> {
    if test.is_none() { item } else { test.call(&[item], vm)? }.is_true(vm)
}

fn next_filtered<'s>(cursor: Handle<Cursor>, test: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    cursor.first_passing(test, |_, test, item, vm| passes(test, item, vm).map(Some), vm)
}

/// Makes an iterator whose arguments are a function and an iterable.
#[inline(never)]
pub fn apply_to_one<'s>(
    walk: &'static Walk,
    class: Handle<Type>,
    args: &Args,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Cursor>> {
    let given = walk.arguments(class, args, [2, 2], vm)?;
    walk.adapt(class, nth(given, 0), given.skip(1), vm)
}

struct Filter;

#[methods(FILTER)]
impl Filter {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        apply_to_one(&FILTERING, class, &args, vm)
    }
}

pub static REVERSED: NativeType =
    NativeType::new::<Cursor>(&REVERSED, "reversed").subclassable().methods(&[&REVERSED_METHODS, ITERATING, HINTING]);

/// The cursor is just past the next item.
static REVERSING: Walk = Walk::new(&REVERSED, next_reversed, |cursor, sequence, vm| {
    let position = cursor.view(vm).position.get();
    let is_cut_off = sequence.len(vm)? < position;
    vm.new_int(if is_cut_off { 0 } else { position as i64 })
});

fn next_reversed<'s>(cursor: Handle<Cursor>, sequence: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let Some(index) = cursor.view(vm).position.get().checked_sub(1) else { return Ok(None) };
    cursor.view(vm).position.set(index);
    match item_by_index(sequence.get(vm), index) {
        Some(item) => Ok(item.map(|item| vm.root(item))),
        None => sequence.item_or_end(index, vm).inspect_err(|_| cursor.view(vm).source.clear()),
    }
}

struct Reversed;

#[methods(REVERSED)]
impl Reversed {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let sequence = nth(REVERSING.arguments(class, &args, [1, 1], vm)?, 0);
        match sequence.find_special(names::__reversed__, vm) {
            Some(method) if !method.is_none() => return method.call_on(sequence, &[], vm),
            None if sequence.has_positions(vm) => {}
            _ => return raise!(vm, TypeError, "'{t}' object is not reversible", sequence),
        }
        let (length, reversed) = (sequence.len(vm)?, REVERSING.create(class, sequence, 0, vm)?);
        reversed.view(vm).position.set(length);
        Ok(reversed.any())
    }
}
