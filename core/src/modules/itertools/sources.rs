//! `count`, `repeat`, `cycle` and `chain`.

use crate::prelude::*;
use crate::types::adapter::adapter_type;
use crate::types::arguments::ANY_NUMBER;
use crate::types::int::{ONE, ZERO, small_binary};
use crate::types::sequence_iterator::{Cursor, ITERATING, Item, Walk};

adapter_type!(COUNT, "itertools.count", COUNTING, next_number => taking(take_small_number), &COUNT_METHODS);
adapter_type!(CYCLE, "itertools.cycle", CYCLING, next_in_cycle => taking(take_again), &CYCLE_METHODS);
adapter_type!(CHAIN, "itertools.chain", CHAINING, next_in_chain, &CHAIN_METHODS);

/// The `repr` of a tool that was made from its `memo`, and perhaps from one thing more.
fn describe<'s>(tool: Handle<Cursor>, more: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let (name, first) = (tool.class(vm).get_attribute(names::__name__, vm)?, vm.load(&tool.view(vm).memo));
    message!(vm, if more.is_some() { "{}({r}, {r})" } else { "{}({r})" }, name, first, more.unwrap_or(first))
}

fn take_small_number<'v>(cursor: &Cursor, step: Value<'v>) -> Option<Value<'v>> {
    let number = Value::wrapping_small(cursor.memo.get().as_small()?);
    cursor.memo.set(small_binary(BinaryOp::Add, number, step)?);
    Some(number)
}

fn next_number<'s>(cursor: Handle<Cursor>, step: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let number = vm.root(cursor.view(vm).memo.get());
    let following = number.binary(BinaryOp::Add, step, vm)?;
    cursor.view(vm).memo.set(following);
    Ok(Some(number))
}

struct Count;

#[methods(COUNT)]
impl Count {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword]
        #[default(ZERO)]
        start: Handle,
        #[keyword]
        #[default(ONE)]
        step: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        if !is_number(start, vm) || !is_number(step, vm) {
            return raise!(vm, TypeError, "a number is required");
        }
        let start = if step == ONE && start.get(vm).is_int() { start.index(vm)? } else { start };
        COUNTING.create(class, step, 0, vm).inspect(|count| count.view(vm).memo.set(start))
    }

    fn __repr__<'s>(this: Handle<Cursor>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        describe(this, Some(vm.load(&this.view(vm).source)).filter(|&step| step != ONE && step != Handle::TRUE), vm)
    }
}

#[inline(never)]
fn is_number(object: Handle, vm: &Vm) -> bool {
    const CONVERSIONS: &[Handle<Str>] = &[names::__index__, names::__int__, names::__float__, names::__complex__];
    CONVERSIONS.iter().any(|&name| vm.special(object.get(vm), name).is_some())
}

pub static REPEAT: NativeType =
    NativeType::new::<Cursor>(&REPEAT, "itertools.repeat").subclassable().methods(&[&REPEAT_METHODS, ITERATING]);
static REPEATING: Walk = Walk::new(&REPEAT, next_repeated, |cursor, _, vm| match cursor.view(vm).left.get() {
    ENDLESS => Ok(Handle::NOT_IMPLEMENTED),
    left => vm.new_int(left as i64),
});

/// What is `left` of a `repeat` that has no end.
const ENDLESS: usize = usize::MAX;

fn next_repeated<'s>(cursor: Handle<Cursor>, item: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let left = &cursor.view(vm).left;
    if left.get() == 0 {
        return Ok(None);
    }
    left.set(left.get() - usize::from(left.get() != ENDLESS));
    Ok(Some(vm.root(item.get(vm))))
}

struct Repeat;

#[methods(REPEAT)]
impl Repeat {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] object: Handle,
        #[keyword] times: Option<isize>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        let repeat = REPEATING.create(class, object, 0, vm)?;
        repeat.view(vm).left.set(times.map_or(ENDLESS, |times| times.max(0) as usize));
        repeat.view(vm).memo.set(object);
        Ok(repeat)
    }

    fn __length_hint__(this: Handle<Cursor>, vm: &mut Vm) -> Result<usize> {
        match this.view(vm).left.get() {
            ENDLESS => raise!(vm, TypeError, "len() of unsized object"),
            left => Ok(left),
        }
    }

    fn __repr__<'s>(this: Handle<Cursor>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let left = this.view(vm).left.get();
        describe(this, if left == ENDLESS { None } else { Some(vm.new_int(left as i64)?) }, vm)
    }
}

/// `position` is zero in the first round, and afterwards it is past the item of `seen` that came last.
fn take_again<'v>(cursor: &Cursor, seen: Value<'v>) -> Option<Value<'v>> {
    let position = Some(cursor.position.get()).filter(|&position| position > 0)?;
    cursor.passing(seen.view_as::<List>()?.items().get(position).map(Field::get))
}

/// An item of the first round, or else the first of another.
fn next_in_cycle<'s>(cursor: Handle<Cursor>, seen: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let Some(list) = seen.cast::<List>() else { return Ok(None) };
    if cursor.view(vm).position.get() == 0
        && let Some(item) = cursor.take(0, vm)?
    {
        return list.push(item, vm).map(|()| Some(item));
    }
    cursor.view(vm).position.set(1);
    Ok(list.view(vm).items().first().map(|item| vm.root(item.get())))
}

struct Cycle;

#[methods(CYCLE)]
impl Cycle {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let input = CYCLING.arguments(class, &args, [1, 1], vm)?;
        CYCLING.adapt(class, vm.new_list(&[])?.any(), input, vm)
    }
}

/// The inputs of a `chain`.
const CURRENT: usize = 0;
const ITERABLES: usize = 1;

fn next_in_chain<'s>(cursor: Handle<Cursor>, _: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let mut item = cursor.take(CURRENT, vm)?;
    while item.is_none() && cursor.view(vm).source.is_set() {
        item = vm.escape_option(|vm| {
            let linked = match cursor.take_or_close(ITERABLES, vm)? {
                Some(iterable) => cursor.connect(CURRENT, iterable, vm).map(|()| true),
                None => Ok(false),
            };
            if !matches!(linked, Ok(true)) {
                cursor.view(vm).source.clear();
                return linked.map(|_| None);
            }
            cursor.take(CURRENT, vm)
        })?;
    }
    Ok(item)
}

struct Chain;

#[methods(CHAIN)]
impl Chain {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let iterables = CHAINING.arguments(class, &args, ANY_NUMBER, vm)?;
        Chain::from_iterable(class, vm.tuple_of(iterables)?.any(), vm)
    }

    #[class_method]
    fn from_iterable<'s>(class: Handle<Type>, iterables: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let chain = CHAINING.create(class, Handle::NONE, 2 * (ITERABLES + 1), vm)?;
        chain.connect(ITERABLES, iterables, vm).map(|()| chain)
    }
}
