//! Searching and comparing sequences, whose items may change them meanwhile.

use core::cmp::Ordering;
use core::ops::Range;

use super::{check_version, item_at, items_of, version_of};
use crate::features::SPEED_OVER_SIZE;
use crate::object::protocol::{compare_by_identity, quick_comparison, quick_equal};
use crate::prelude::*;
use crate::types::object::Object;
use crate::types::order::plain_order;

/// Whether two items are equal, if that can be told without running Python, and Ctrl-C is not waiting.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn settled_equal(left: Value, right: Value, vm: &Vm) -> Option<bool> {
    if left == right || left.as_small().and(right.as_small()).is_some() {
        return Some(left == right);
    }
    if let (Some(left), Some(right)) = (left.as_immediate_float(), right.as_immediate_float()) {
        return Some(left == right);
    }
    if vm.needs_attention() {
        return None;
    }
    if right.is::<Object>() {
        return compare_by_identity(left, right, vm).then_some(false);
    } else if let Some(is_equal) = quick_equal(left, right) {
        return Some(is_equal);
    }
    match quick_comparison(CompareOp::Equal, left, right, vm) {
        None if SPEED_OVER_SIZE => plain_order(left, CompareOp::Equal, right, vm).map(Ordering::is_eq),
        verdict => verdict,
    }
}

/// The same where it cannot. The handler of an event may have put one of them in the other's place.
#[outlined]
fn ask_equal(left: Handle, right: Handle, vm: &mut Vm) -> Result<bool> {
    Ok(left == right || left.compare_in_full(CompareOp::Equal, right, vm)?.is_true_inline(vm)?)
}

/// The first position in `range` whose item equals `wanted`. A deque that changes meanwhile raises `if_changed`.
pub fn find(
    sequence: Handle,
    wanted: Handle,
    range: Range<usize>,
    if_changed: Handle<Type>,
    vm: &mut Vm,
) -> Result<Option<usize>> {
    let mut items = items_of(sequence, vm);
    for position in range {
        let Some(item) = items.get(position) else { break };
        let is_equal = match settled_equal(item.get(), wanted.get(vm), vm) {
            Some(is_equal) => is_equal,
            None => {
                let before = version_of(sequence, vm);
                vm.poll()?;
                let is_equal = vm.scope(|vm| {
                    item_at(sequence, position, vm).map_or(Ok(false), |item| ask_equal(item, wanted, vm))
                })?;
                if !(is_equal && if_changed == RuntimeError) {
                    check_version(sequence, before, if_changed, vm)?;
                }
                items = items_of(sequence, vm);
                is_equal
            }
        };
        if is_equal {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

/// Compares two sequences of one kind.
pub fn compare<'s>(left: Handle, op: CompareOp, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let by_length = |vm: &Vm| items_of(left, vm).len().cmp(&items_of(right, vm).len());
    let is_equality = op.is_equality();
    // A tuple compares its items even when the lengths settle it, as CPython's does.
    if is_equality && by_length(vm).is_ne() && !left.is::<Tuple>() {
        return Ok(Handle::bool(op == CompareOp::NotEqual));
    }
    let mut position = 0;
    loop {
        let (lefts, rights) = (items_of(left, vm), items_of(right, vm));
        let mut verdict = Some(true);
        while let (Some(left), Some(right)) = (lefts.get(position), rights.get(position)) {
            verdict = settled_equal(left.get(), right.get(), vm);
            if verdict != Some(true) {
                break;
            }
            position += 1;
        }
        // Sequences that share their parts can take for ever to compare.
        let ask = |vm: &mut Vm| match (vm.poll()?, item_at(left, position, vm), item_at(right, position, vm)) {
            ((), Some(left), Some(right)) => ask_equal(left, right, vm),
            _ => Ok(false),
        };
        if verdict.is_some() || !vm.scope(ask)? {
            break;
        }
        position += 1;
    }
    match (item_at(left, position, vm), item_at(right, position, vm)) {
        (Some(_), Some(_)) if is_equality => Ok(Handle::bool(op == CompareOp::NotEqual)),
        (Some(left), Some(right)) => left.compare(op, right, vm),
        _ => Ok(Handle::bool(op.holds(by_length(vm)))),
    }
}
