//! The order of built-in values, for code that compares many of them.
//!
//! The functions of values run no Python and need no handles. Each gives `None` for a pair that is beyond it, which the
//! caller then leaves to `Handle::compare`, as `Handle::is_less` does.

use core::cmp::Ordering;

use super::exact::has_method_of;
use super::function::Function;
use super::int::BoxedInt;
use super::tuple::TUPLE;
use crate::features::SPEED_OVER_SIZE;
use crate::heap::Weak;
use crate::object::protocol::{compare_by_identity, comparison_method, quick_equal, quick_order};
use crate::prelude::*;

/// How many levels of lists and tuples are entered.
const DEPTH: usize = 4;
const SHORT_TEXT: usize = 256;
/// `short_order` does not stop for Ctrl-C, and one that gives up starts again.
const SHORT_SEQUENCE: usize = 16;

/// The order of two tagged words, if they are small ints. It is that of their numbers.
#[inline(always)]
pub fn small_order(left: usize, right: usize) -> Option<Ordering> {
    if left & right & 1 != 0 { Some((left as isize).cmp(&(right as isize))) } else { None }
}

/// `left < right`, where that takes so little that it belongs in the caller's loop.
#[inline(always)]
pub fn quick_less(left: Value, right: Value) -> Option<bool> {
    if let Some(order) = small_order(left.word(), right.word()) {
        return Some(order.is_lt());
    } else if !SPEED_OVER_SIZE {
        return None;
    } else if let (Some(left), Some(right)) = (left.as_immediate_float(), right.as_immediate_float()) {
        return Some(left < right);
    }
    let (left, right) = (left.view_exact::<Str>()?.bytes(), right.view_exact::<Str>()?.bytes());
    // The caller does not stop for Ctrl-C, so the comparison must be short.
    if left.len() > SHORT_TEXT {
        return None;
    }
    let (ours, theirs) = (leading_word(left), leading_word(right));
    Some(if ours == theirs { left < right } else { ours < theirs })
}

/// The first eight bytes as a big-endian number, with zeros after a shorter text. Its reads overlap, to need no loop.
#[inline(always)]
fn leading_word(text: &[u8]) -> u64 {
    let text = text.get(..8).unwrap_or(text);
    let word = match (text.first_chunk(), text.last_chunk()) {
        (Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (text.len() - 4))
        }
        _ => text.iter().rev().fold(0, |above, &byte| above << 8 | u64::from(byte)),
    };
    word.swap_bytes()
}

/// An order of two numbers, strs or bytes from which `left op right` follows. A PC also enters lists and tuples.
#[inline(always)]
pub fn plain_order(left: Value, op: CompareOp, right: Value, vm: &Vm) -> Option<Ordering> {
    nested_order(left, op, right, DEPTH, vm)
}

/// Whether two keys of a table are the same or equal.
#[inline(always)]
pub fn keys_equal(left: Value, right: Value, vm: &Vm) -> Option<bool> {
    match quick_equal(left, right) {
        None if SPEED_OVER_SIZE => compound_keys_equal(left, right, vm),
        verdict => verdict,
    }
}

#[inline(never)]
fn compound_keys_equal(left: Value, right: Value, vm: &Vm) -> Option<bool> {
    if let (Some(left), Some(right)) = (left.view_exact::<Weak>(), right.view_exact::<Weak>()) {
        let (left, right) = (left.target()?, right.target()?);
        return compare_by_identity(left, right, vm).then_some(left == right);
    }
    compound_order(left, CompareOp::Equal, right, DEPTH, vm).map(Ordering::is_eq)
}

#[inline(always)]
fn nested_order(left: Value, op: CompareOp, right: Value, depth: usize, vm: &Vm) -> Option<Ordering> {
    let is_sequence = SPEED_OVER_SIZE && left.exact_sequence_items().is_some();
    match if is_sequence { None } else { quick_order(left, right) } {
        None if SPEED_OVER_SIZE => compound_order(left, op, right, depth, vm),
        order => order,
    }
}

fn compound_order(left: Value, op: CompareOp, right: Value, depth: usize, vm: &Vm) -> Option<Ordering> {
    if let (Some(left), Some(right)) = (left.view_exact::<BoxedInt>(), right.view_exact::<BoxedInt>()) {
        return Some(left.signed().compare(right.signed()));
    } else if left.is_built_in_int() && right.is_built_in_int() {
        return Some(left.integer().signed().compare(right.integer().signed()));
    }
    if depth == 0 || !core::ptr::eq(left.header()?, right.header()?) {
        return None;
    }
    let (lefts, rights) = (left.sequence_items()?, right.sequence_items()?);
    let inherits = |op| has_method_of(left, &TUPLE, comparison_method(op), vm);
    // A class such as a named tuple will do. Inside another sequence, it would first be asked for equality.
    if left.exact_sequence_items().is_none()
        && !(left.is::<Tuple>() && inherits(op) && (depth == DEPTH || inherits(CompareOp::Equal)))
    {
        return None;
    }
    let by_length = lefts.len().cmp(&rights.len());
    if by_length.is_ne() && op.is_equality() && left.is::<List>() {
        return Some(by_length);
    }
    for (left, right) in lefts.iter().zip(rights).filter(|(left, right)| left.word() != right.word()) {
        // Any item may be a long text.
        if vm.needs_attention() {
            return None;
        }
        let order = nested_order(left.get(), op, right.get(), depth - 1, vm)?;
        if order.is_ne() {
            return Some(order);
        }
    }
    Some(by_length)
}

/// The order of two short tuples or lists, if the first items that differ are small ints, floats or strings, or are
/// such sequences in turn, as in `(cost, (x, y))`.
#[inline(always)]
pub fn short_order(left: Value, right: Value) -> Option<Ordering> {
    order_by_items(left, right, true)
}

#[inline(never)]
#[hot]
fn order_by_items(left: Value, right: Value, may_nest: bool) -> Option<Ordering> {
    if !core::ptr::eq(left.header()?, right.header()?) {
        return None;
    }
    let (left, right) = (left.exact_sequence_items()?, right.exact_sequence_items()?);
    if left.len() > SHORT_SEQUENCE {
        return None;
    }
    for (left, right) in left.iter().zip(right).filter(|(left, right)| left.word() != right.word()) {
        let order = match small_order(left.word(), right.word()).or_else(|| quick_order(left.get(), right.get())) {
            None if may_nest => order_by_items(left.get(), right.get(), false)?,
            order => order?,
        };
        if order.is_ne() {
            return Some(order);
        }
    }
    Some(left.len().cmp(&right.len()))
}

impl Handle<'_> {
    /// `bool(self < other)`, for code that puts things in order.
    #[inline(always)]
    pub fn is_less(self, other: Handle, vm: &mut Vm) -> Result<bool> {
        match quick_less(self.get(vm), other.get(vm)) {
            Some(is_less) => Ok(is_less),
            None => self.is_less_as_object(other, vm),
        }
    }

    /// The same, where `quick_less` has declined.
    #[inline(never)]
    #[hot]
    pub fn is_less_as_object(self, other: Handle, vm: &mut Vm) -> Result<bool> {
        vm.poll()?;
        let (left, right) = (self.get(vm), other.get(vm));
        let order = short_order(left, right).or_else(|| plain_order(left, CompareOp::Less, right, vm));
        match order {
            Some(order) => Ok(order.is_lt()),
            None if SPEED_OVER_SIZE => vm.scope(|vm| self.is_less_by_method(other, vm)),
            None => self.test(CompareOp::Less, other, vm),
        }
    }

    /// Between instances of one class, `__lt__` is sure to be asked first.
    fn is_less_by_method(self, other: Handle, vm: &mut Vm) -> Result<bool> {
        let is_alike = |method: &Value| method.is::<Function>() && self.get(vm).class() == other.get(vm).class();
        if let Some(method) = vm.special(self.get(vm), names::__lt__).filter(is_alike) {
            let answer = vm.root(method).call_with(vm.root_few([self.get(vm), other.get(vm)]).into(), vm)?;
            if answer != Handle::NOT_IMPLEMENTED {
                return answer.get(vm).as_bool().map_or_else(|| answer.is_true(vm), Ok);
            }
            vm.operator_has_declined = true;
        }
        let outcome = self.test(CompareOp::Less, other, vm);
        vm.operator_has_declined = false;
        outcome
    }
}
