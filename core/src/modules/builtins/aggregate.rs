//! The built-in functions that consume an iterable.

use core::cmp::Ordering;

use super::BUILTINS;
use crate::object::protocol::quick_order;
use crate::prelude::*;
use crate::types::bytearray::ByteArray;
use crate::types::float::exact_float;
use crate::types::int::small_binary;
use crate::types::memoryview::byte_items;

struct Aggregates;

#[functions(BUILTINS)]
impl Aggregates {
    fn any(iterable: Handle, vm: &mut Vm) -> Result<bool> {
        iterable.any_item(&mut |item, vm| item.is_true(vm), vm)
    }

    fn all(iterable: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(!iterable.any_item(&mut |item, vm| Ok(!item.is_true(vm)?), vm)?)
    }

    #[hot]
    fn min<'s>(args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        extreme(Ordering::Less, &args, vm)
    }

    #[hot]
    fn max<'s>(args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        extreme(Ordering::Greater, &args, vm)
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
        let (Some(iterable), 1) = (args.positional().get(0), args.positional().len()) else {
            return raise!(vm, TypeError, "sorted expected 1 argument, got {}", args.positional().len());
        };
        let list = iterable.to_list(vm)?;
        if !args.has_keywords() {
            list.sort_unseen(None, false, vm)?;
        } else if let Some(sort) = vm.special(list.get(vm).any(), names::sort).map(|sort| vm.root(sort)) {
            sort.call_with(args.skip(1).prepend(list.any(), vm)?, vm)?;
        }
        Ok(list)
    }
}

/// `min` or `max`: the first of the items that are furthest in the direction `wanted`.
#[inline(never)]
#[hot]
fn extreme<'s>(wanted: Ordering, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let candidates = match args.positional().fields(vm) {
        _ if args.has_keywords() => None,
        [iterable] => iterable.get().exact_sequence_items(),
        several => Some(several),
    };
    match candidates.and_then(|candidates| quick_extreme(wanted, candidates)) {
        Some(best) => Ok(vm.root(best)),
        None => general_extreme(wanted, args, vm),
    }
}

#[inline(always)]
fn quick_extreme(wanted: Ordering, candidates: &[Field]) -> Option<Value<'_>> {
    let (first, rest) = candidates.split_first()?;
    let mut best = first.get();
    for candidate in rest {
        if quick_order(candidate.get(), best)? == wanted {
            best = candidate.get();
        }
    }
    Some(best)
}

#[inline(never)]
fn general_extreme<'s>(wanted: Ordering, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (name, op) = if wanted.is_lt() { ("min", CompareOp::Less) } else { ("max", CompareOp::Greater) };
    let Some(first) = args.positional().get(0) else {
        return raise!(vm, TypeError, "{} expected at least 1 argument, got 0", name);
    };
    let [key, default] = [&b"key"[..], b"default"].map(|keyword| args.find(usize::MAX, keyword, vm));
    let is_unknown = |name: &Value| !matches!(name.view_as::<Str>().map(Str::bytes), Some(b"key" | b"default"));
    if let Some(unknown) = args.keyword_names(vm).iter().map(Field::get).find(is_unknown) {
        return raise!(vm, TypeError, "{}() got an unexpected keyword argument '{}'", name, vm.root(unknown));
    }
    let is_spread = args.positional().len() > 1;
    if is_spread && default.is_some() {
        return raise!(vm, TypeError, "Cannot specify a default for {}() with multiple positional arguments", name);
    }
    let key = key.and_then(Handle::unless_none);
    let (best, best_rank) = (vm.local(default.unwrap_or(Handle::NONE).get(vm)), vm.local(Value::NONE));
    let mut is_empty = true;
    let consider: &mut dyn FnMut(Handle, &mut Vm) -> Result<()> = &mut |item, vm| {
        let rank = key.map_or(Ok(item), |key| key.call(&[item], vm))?;
        if core::mem::take(&mut is_empty) || rank.test(op, best_rank.handle(vm), vm)? {
            best.set(item);
            best_rank.set(rank);
        }
        Ok(())
    };
    if is_spread {
        args.positional().iter().try_for_each(|item| vm.scope(|vm| consider(item, vm)))?;
    } else {
        first.for_each(consider, vm)?;
    }
    if is_empty && default.is_none() {
        return raise!(vm, ValueError, "{}() iterable argument is empty", name);
    }
    Ok(best.handle(vm))
}

#[inline(never)]
#[hot]
fn sum_of_small_ints<'v>(sequence: Value<'v>, start: Value<'v>) -> Option<Value<'v>> {
    if let Some(bytes) = byte_items(sequence).filter(|bytes| bytes.len() <= Value::SMALL_MAX as usize >> 8) {
        return small_binary(
            BinaryOp::Add,
            start,
            Value::wrapping_small(bytes.iter().map(|&byte| byte as isize).sum()),
        );
    }
    let mut total = Value::wrapping_small(start.as_small()?);
    for item in sequence.exact_sequence_items()? {
        total = small_binary(BinaryOp::Add, total, item.get())?;
    }
    Some(total)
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
        iterable.for_each(|item, vm| sum.add(item, vm), vm)?;
        sum.end_floats(vm)?;
        Ok(sum.total.handle(vm))
    }

    #[inline(always)]
    fn add(&mut self, item: Handle, vm: &mut Vm) -> Result<()> {
        match small_binary(BinaryOp::Add, self.total.get(vm), item.get(vm)) {
            Some(total) => self.total.set(total),
            None => self.add_any(item, vm)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn add_any(&mut self, item: Handle, vm: &mut Vm) -> Result<()> {
        let total = self.total.get(vm);
        if self.may_start_floats && !total.is::<crate::types::int::BoxedInt>() && total.as_small().is_none() {
            (self.floats, self.may_start_floats) = (exact_float(total).map(|total| (total, 0.0)), false);
        }
        match (self.floats, exact_float(item.get(vm)), item.get(vm).int_as_isize()) {
            (Some((total, error)), Some(number), _) => {
                let (larger, smaller) = if total.abs() >= number.abs() { (total, number) } else { (number, total) };
                let sum = total + number;
                self.floats = Some((sum, error + (larger - sum + smaller)));
            }
            (Some((total, error)), _, Some(whole)) if item.get(vm).class().as_native().is_some() => {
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
            self.total.set(vm.new_float(if error != 0.0 && error.is_finite() { total + error } else { total })?);
        }
        Ok(())
    }
}
