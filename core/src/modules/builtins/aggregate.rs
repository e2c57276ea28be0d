//! The built-in functions that consume an iterable.

use core::cmp::Ordering;

use anthill_number::binary::{is_finite, is_zero};

use super::BUILTINS;
use crate::object::protocol::quick_truth;
use crate::prelude::*;
use crate::types::arguments::{expect_count, nth, two_keywords};
use crate::types::array::TypedArray;
use crate::types::bytearray::ByteArray;
use crate::types::float::exact_float;
use crate::types::int::{BoxedInt, small_binary};
use crate::types::memoryview::byte_items;
use crate::types::order::{plain_order, small_order};
use crate::vm::Absorber;

struct Aggregates;

#[functions(BUILTINS)]
impl Aggregates {
    #[name("any all")]
    fn any(#[which] which: usize, iterable: Handle, vm: &mut Vm) -> Result<bool> {
        // `any` ends at a true item, and `all` at a false one.
        let decisive = which == 0;
        let take = |passed: Local, item: Value, vm: &Vm| quick_truth(item, vm).map(Value::bool) == Some(passed.get(vm));
        let absorber = Absorber { take, state: vm.local(Value::bool(!decisive)) };
        Ok(iterable.any_unabsorbed(absorber, &mut |item, vm| Ok(item.is_true(vm)? == decisive), vm)? == decisive)
    }

    /// The first of the items that are furthest in one direction.
    #[name("min max")]
    fn extreme<'a, 's: 'a>(#[own_name] name: &[u8], args: Args<'a>, vm: &mut Vm<'s>) -> Result<Handle<'a>> {
        // The last letter is quicker to come by than `#[which]`.
        let is_min = name.get(2) == Some(&b'n');
        if let [first, second] = args.positional().fields(vm)
            && !args.has_keywords()
            && let Some(order) = small_order(first.word(), second.word())
            && let Some(best) = args.positional().get(usize::from(order.is_lt() != is_min))
        {
            return Ok(best);
        }
        extreme_of(if is_min { Ordering::Less } else { Ordering::Greater }, &args, vm)
    }

    fn sum<'s>(iterable: Handle, #[keyword] start: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let start = start.map_or(Value::wrapping_small(0), |start| start.get(vm));
        if let Some(total) = sum_of_small_ints(iterable.get(vm), start) {
            return Ok(vm.root(total));
        }
        let start = vm.root(start);
        Sum::of(iterable, start, vm)
    }

    fn sorted<'s>(args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        expect_count(b"sorted", args.positional().len(), [1, 1], vm)?;
        let list = nth(args.positional(), 0).to_list(vm)?;
        let [key, reverse] = two_keywords(b"sort", &[b"key", b"reverse"], &args, vm)?;
        let reverse = reverse.map_or(Ok(false), |reverse| reverse.is_true(vm))?;
        list.sort_unseen(key.and_then(Handle::unless_none), reverse, vm)?;
        Ok(list)
    }
}

#[outlined]
fn extreme_of<'s>(wanted: Ordering, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let candidates = match args.positional().fields(vm) {
        _ if args.has_keywords() => None,
        [iterable] => iterable.get().exact_sequence_items(),
        several => Some(several),
    };
    match candidates.and_then(|candidates| quick_extreme(wanted, candidates, vm)) {
        Some(best) => Ok(vm.root_inline(best)),
        None => general_extreme(wanted, args, vm),
    }
}

#[inline(always)]
fn quick_extreme<'v>(wanted: Ordering, candidates: &'v [Field], vm: &Vm) -> Option<Value<'v>> {
    let (first, rest) = candidates.split_first()?;
    let mut best = first.get();
    for candidate in rest {
        let order = match small_order(candidate.word(), best.word()) {
            Some(order) => order,
            None if vm.needs_attention() => return None,
            None => plain_order(candidate.get(), comparison_for(wanted), best, vm)?,
        };
        if order == wanted {
            best = candidate.get();
        }
    }
    Some(best)
}

/// The operator by which a candidate beats the best so far.
#[inline(always)]
fn comparison_for(wanted: Ordering) -> CompareOp {
    if wanted.is_lt() { CompareOp::Less } else { CompareOp::Greater }
}

#[inline(never)]
fn general_extreme<'s>(wanted: Ordering, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let name = if wanted.is_lt() { "min" } else { "max" };
    let Some(first) = args.positional().get(0) else {
        return raise!(vm, TypeError, "{} expected at least 1 argument, got 0", name);
    };
    let [key, default] = two_keywords(name.as_bytes(), &[b"key", b"default"], args, vm)?;
    let is_spread = args.positional().len() > 1;
    if is_spread && default.is_some() {
        return raise!(vm, TypeError, "Cannot specify a default for {}() with multiple positional arguments", name);
    }
    let key = key.and_then(Handle::unless_none);
    let (best, best_rank) = (vm.local(default.unwrap_or(Handle::NONE).get(vm)), vm.local(Value::NONE));
    let mut is_empty = true;
    let beats = |rank: Handle, best: Handle, vm: &mut Vm| match small_order(rank.get(vm).word(), best.get(vm).word()) {
        Some(order) => Ok(order == wanted),
        None => rank.test(comparison_for(wanted), vm.root(best.get(vm)), vm),
    };
    let consider = |item: Handle, vm: &mut Vm| {
        let rank = key.map_or(Ok(item), |key| key.call(&[item], vm))?;
        if core::mem::take(&mut is_empty) || beats(rank, best_rank.follow(), vm)? {
            best.set(item);
            best_rank.set(rank);
        }
        Ok(())
    };
    let candidates = if is_spread { vm.tuple_of(args.positional())?.any() } else { first };
    candidates.for_each(consider, vm)?;
    if is_empty && default.is_none() {
        return raise!(vm, ValueError, "{}() iterable argument is empty", name);
    }
    Ok(best.handle(vm))
}

#[inline(never)]
fn sum_of_small_ints<'v>(sequence: Value<'v>, start: Value<'v>) -> Option<Value<'v>> {
    if let Some(bytes) = byte_items(sequence).filter(|bytes| bytes.len() <= Value::SMALL_MAX as usize >> 8) {
        return small_binary(
            BinaryOp::Add,
            start,
            Value::wrapping_small(bytes.iter().map(|&byte| byte as isize).sum()),
        );
    }
    let mut total = Value::wrapping_small(start.as_small()?);
    if let Some(array) = sequence.view_exact::<TypedArray>() {
        for position in 0..array.count() {
            total = small_binary(BinaryOp::Add, total, array.small_item(position)?)?;
        }
        return Some(total);
    }
    for item in sequence.exact_sequence_items()? {
        total = small_binary(BinaryOp::Add, total, item.get())?;
    }
    Some(total)
}

/// False unless both are small ints, and so is their sum.
#[inline]
fn add_small(total: Local, item: Value, vm: &Vm) -> bool {
    small_binary(BinaryOp::Add, total.get(vm), item.with_bool_as_int()).inspect(|&sum| total.set(sum)).is_some()
}

/// A running total. As in CPython, the first run of floats is added with Neumaier's compensation.
struct Sum<'s> {
    total: Local<'s>,
    /// While that run lasts: the total, and the rounding error that it lacks.
    floats: Option<(f64, f64)>,
    may_start_floats: bool,
}

impl<'s> Sum<'s> {
    fn of(iterable: Handle, start: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if start.is::<Str>() || start.is::<Bytes>() || start.is::<ByteArray>() {
            let (what, prefix) = match (start.is::<Str>(), start.is::<Bytes>()) {
                (true, _) => ("strings", ""),
                (_, true) => ("bytes", "b"),
                _ => ("bytearray", "b"),
            };
            return raise!(vm, TypeError, "sum() can't sum {} [use {}''.join(seq) instead]", what, prefix);
        }
        let mut sum = Sum { total: vm.local(start.get(vm)), floats: None, may_start_floats: true };
        let absorber = Absorber { take: add_small, state: sum.total };
        iterable.any_unabsorbed(absorber, &mut |item, vm| sum.add(item, vm).map(|()| false), vm)?;
        sum.end_floats(vm)?;
        Ok(sum.total.handle(vm))
    }

    #[inline(always)]
    fn add(&mut self, item: Handle, vm: &mut Vm) -> Result<()> {
        if add_small(self.total, item.get(vm), vm) { Ok(()) } else { self.add_any(item, vm) }
    }

    #[inline(never)]
    fn add_any(&mut self, item: Handle, vm: &mut Vm) -> Result<()> {
        let total = self.total.get(vm);
        if self.may_start_floats && !total.is::<BoxedInt>() && total.as_small().is_none() {
            (self.floats, self.may_start_floats) = (exact_float(total).map(|total| (total, 0.0)), false);
        }
        match (self.floats, exact_float(item.get(vm))) {
            (Some((total, error)), Some(number)) => {
                // Magnitudes are in the order of their bits, which a chip compares far sooner.
                let is_larger = total.abs().to_bits() >= number.abs().to_bits();
                let (larger, smaller) = if is_larger { (total, number) } else { (number, total) };
                let sum = total + number;
                self.floats = Some((sum, error + (larger - sum + smaller)));
            }
            (Some((total, error)), None)
                if item.get(vm).is_built_in_int()
                    && let Some(whole) = item.get(vm).int_as_isize() =>
            {
                self.floats = Some((total + whole as f64, error));
            }
            _ => {
                self.end_floats(vm)?;
                self.total.set(self.total.handle(vm).binary(BinaryOp::Add, item, vm)?);
            }
        }
        Ok(())
    }

    fn end_floats(&mut self, vm: &mut Vm) -> Result<()> {
        if let Some((total, error)) = self.floats.take() {
            self.total.set(vm.new_float(if !is_zero(error) && is_finite(error) { total + error } else { total })?);
        }
        Ok(())
    }
}
