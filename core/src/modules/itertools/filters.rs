//! The tools that pass on, drop or transform the items of one iterable.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::adapter::adapter_type;
use crate::types::arguments::nth;
use crate::types::iterators::{apply_to_one, passes};
use crate::types::sequence_iterator::{Cursor, Item, Walk};

adapter_type!(ACCUMULATE, "itertools.accumulate", ACCUMULATING, next_total, &ACCUMULATE_METHODS);
adapter_type!(COMPRESS, "itertools.compress", COMPRESSING, next_selected, &COMPRESS_METHODS);
adapter_type!(DROPWHILE, "itertools.dropwhile", DROPPING, next_undropped, &DROPWHILE_METHODS);
adapter_type!(FILTERFALSE, "itertools.filterfalse", REJECTING, next_rejected, &FILTERFALSE_METHODS);
adapter_type!(ISLICE, "itertools.islice", SLICING, next_in_slice, &ISLICE_METHODS);
adapter_type!(STARMAP, "itertools.starmap", SPREADING, next_spread, &STARMAP_METHODS);
adapter_type!(TAKEWHILE, "itertools.takewhile", TAKING, next_taken, &TAKEWHILE_METHODS);

/// `memo` is set once the dropping is over.
fn next_undropped<'s>(cursor: Handle<Cursor>, test: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let is_over = |cursor: Handle<Cursor>, test: Handle, item: Handle, vm: &mut Vm| {
        let is_over = cursor.view(vm).memo.is_set() || !test.call(&[item], vm)?.is_true(vm)?;
        cursor.view(vm).memo.set_or_clear(is_over.then_some(Value::TRUE));
        Ok(Some(is_over))
    };
    cursor.first_passing(test, is_over, vm)
}

fn next_taken<'s>(cursor: Handle<Cursor>, test: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    cursor.first_passing(test, |_, test, item, vm| Ok(test.call(&[item], vm)?.is_true(vm)?.then_some(true)), vm)
}

fn next_rejected<'s>(cursor: Handle<Cursor>, test: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    cursor.first_passing(test, |_, test, item, vm| Ok(Some(!passes(test, item, vm)?)), vm)
}

fn next_spread<'s>(cursor: Handle<Cursor>, function: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let Some(arguments) = cursor.pull(0, vm)? else { return Ok(None) };
    if SPEED_OVER_SIZE && let Some([first, second]) = arguments.get(vm).exact_sequence_items() {
        return function.call_positional(vm.root_few([first.get(), second.get()]), vm).map(Some);
    }
    let arguments = arguments.to_tuple(vm)?;
    function.call_with(Args::from(Handles::EMPTY).prepend_all(arguments, vm)?, vm).map(Some)
}

struct ByFunction;

#[methods(DROPWHILE, FILTERFALSE, STARMAP, TAKEWHILE)]
impl ByFunction {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        static WALKS: [&Walk; 4] = [&DROPPING, &REJECTING, &SPREADING, &TAKING];
        apply_to_one(Walk::of_class(class, &WALKS, vm), class, &args, vm)
    }
}

/// `memo` is the total, and `left` is one while an initial total has yet to be given out.
fn next_total<'s>(cursor: Handle<Cursor>, function: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    if cursor.view(vm).left.get() > 0 {
        cursor.view(vm).left.set(0);
        return Ok(vm.root_field(&cursor.view(vm).memo));
    }
    let Some(item) = cursor.pull(0, vm)? else { return Ok(None) };
    let total = match vm.root_field(&cursor.view(vm).memo) {
        None => item,
        Some(total) if function.is_none() => total.binary(BinaryOp::Add, item, vm)?,
        Some(total) => function.call(&[total, item], vm)?,
    };
    cursor.view(vm).memo.set(total);
    Ok(Some(total))
}

struct Accumulate;

#[methods(ACCUMULATE)]
impl Accumulate {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] func: Option<Handle>,
        #[keyword_only] initial: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        let made = ACCUMULATING.adapt(class, func.unwrap_or(Handle::NONE), iterable.into(), vm)?;
        if let Some(initial) = initial.and_then(Handle::unless_none) {
            made.view(vm).memo.set(initial);
            made.view(vm).left.set(1);
        }
        Ok(made)
    }
}

fn next_selected<'s>(cursor: Handle<Cursor>, rule: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    cursor.first_passing(rule, |cursor, _, _, vm| cursor.pull(1, vm)?.map(|flag| flag.is_true(vm)).transpose(), vm)
}

struct Compress;

#[methods(COMPRESS)]
impl Compress {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] data: Handle,
        #[keyword] selectors: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        COMPRESSING.adapt(class, Handle::NONE, vm.gather(&[data, selectors])?, vm)
    }
}

/// The stop of an `islice` that has none.
const ENDLESS: usize = usize::MAX;

/// `position` counts the items to skip, `left` those between them and the stop, and `expected` is the step.
fn next_in_slice<'s>(cursor: Handle<Cursor>, _: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    while let Some(to_skip) = cursor.view(vm).position.get().checked_sub(1) {
        cursor.view(vm).position.set(to_skip);
        if vm.scope(|vm| cursor.take_or_close(0, vm).map(|item| item.is_none()))? {
            return Ok(None);
        }
    }
    let Cursor { position, left, expected: step, .. } = cursor.view(vm);
    let stride = step.get().min(left.get());
    let Some(to_skip) = stride.checked_sub(1) else { return Ok(None) };
    position.set(to_skip);
    if left.get() != ENDLESS {
        left.set(left.get() - stride);
    }
    cursor.take_or_close(0, vm)
}

/// A bound of `islice`, which is `None` or an int from `least` up.
#[inline(never)]
fn bound(given: Handle, least: usize, problem: &str, vm: &mut Vm) -> Result<usize> {
    let number = if given.is_none() { Ok(least as isize) } else { given.to_isize(vm) };
    match vm.catching(Exception, number)? {
        Some(number) if number >= least as isize => Ok(number as usize),
        _ if least > 0 => raise!(vm, ValueError, "{} for islice() must be a positive integer or None.", problem),
        _ => raise!(vm, ValueError, "{} for islice() must be None or an integer: 0 <= x <= sys.maxsize.", problem),
    }
}

struct Islice;

#[methods(ISLICE)]
impl Islice {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let given = SLICING.arguments(class, &args, [2, 4], vm)?;
        let (start, stop) =
            if given.len() == 2 { (Handle::NONE, nth(given, 1)) } else { (nth(given, 1), nth(given, 2)) };
        let is_negative = stop.as_small().is_some_and(|stop| stop < -1);
        let end = bound(stop, 0, if is_negative { "Indices" } else { "Stop argument" }, vm)?;
        let (start, step) = (bound(start, 0, "Indices", vm)?, bound(nth(given, 3), 1, "Step", vm)?);
        let made = SLICING.adapt(class, Handle::NONE, given.take(1), vm)?;
        made.view(vm).position.set(start);
        made.view(vm).left.set(if stop.is_none() { ENDLESS } else { end.saturating_sub(start) });
        made.view(vm).expected.set(step);
        Ok(made)
    }
}
