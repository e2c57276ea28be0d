//! Truth, equality and order.

use core::cmp::Ordering;

use super::defaults::{compare_by_identity, is_always_true};
use super::quick_len;
use crate::features::SPEED_OVER_SIZE;
use crate::object::class::Kinship;
use crate::prelude::*;
use crate::types::bytearray::exact_byte_items;
use crate::types::exact;
use crate::types::float::{BoxedFloat, plain_real};
use crate::types::object::Object;
use crate::types::order::{plain_order, short_order};

/// In the order of `CompareOp`.
const COMPARISONS: &[(&str, Handle<Str>); 6] = &[
    ("<", names::__lt__),
    ("<=", names::__le__),
    ("==", names::__eq__),
    ("!=", names::__ne__),
    (">", names::__gt__),
    (">=", names::__ge__),
];

pub fn comparison_method(op: CompareOp) -> Handle<'static, Str> {
    COMPARISONS[op as usize].1
}

/// The truth of a built-in value, or of an object that has no say in the matter.
#[inline]
#[hot]
pub fn quick_truth(value: Value, vm: &Vm) -> Option<bool> {
    if !value.is_object() {
        let is_false = value == Value::FALSE || value == Value::wrapping_small(0) || value.is_none();
        return Some(!is_false && value.as_immediate_float() != Some(0.0));
    }
    if let Some(number) = value.view_exact::<BoxedFloat>() {
        return Some(number.number.get().to_bits() << 1 != 0);
    }
    if let Some(text) = value.view_exact::<Str>() {
        return Some(!text.bytes().is_empty());
    }
    if !value.is::<Object>()
        && let Some(length) = quick_len(value)
    {
        return Some(length > 0);
    }
    is_always_true(value, vm).then_some(true)
}

/// The order of two strings, or two numbers that are small ints or floats.
#[inline]
#[hot]
pub fn quick_order(left: Value, right: Value) -> Option<Ordering> {
    if let (Some(left), Some(right)) = (left.as_small(), right.as_small()) {
        return Some(left.cmp(&right));
    }
    if let Some(left) = left.view_exact::<Str>() {
        let right = right.view_exact::<Str>()?;
        return Some(match (left.bytes(), right.bytes()) {
            ([ours, ..], [theirs, ..]) if SPEED_OVER_SIZE && ours != theirs => ours.cmp(theirs),
            _ if SPEED_OVER_SIZE && core::ptr::eq(left, right) => Ordering::Equal,
            (ours, theirs) => ours.cmp(theirs),
        });
    }
    if let Some(left) = left.view_exact::<Bytes>() {
        return Some(left.bytes().cmp(right.view_exact::<Bytes>()?.bytes()));
    }
    order_of_floats(plain_real(left)?, plain_real(right)?)
}

/// Without a floating-point unit, comparing the bits is far quicker.
#[inline(always)]
fn order_of_floats(left: f64, right: f64) -> Option<Ordering> {
    let rank = |number: f64| {
        let size = number.abs().to_bits();
        (size <= f64::INFINITY.to_bits()).then_some(if number.is_sign_negative() {
            -(size as i64)
        } else {
            size as i64
        })
    };
    if SPEED_OVER_SIZE { left.partial_cmp(&right) } else { Some(rank(left)?.cmp(&rank(right)?)) }
}

/// `left op right`, where that needs no method.
#[outlined]
#[hot]
pub fn quick_comparison(op: CompareOp, left: Value, right: Value, vm: &Vm) -> Option<bool> {
    if op.is_equality()
        && is_simple(left)
        && let Some(are_equal) = scalars_equal(left, right)
    {
        return Some(are_equal == (op == CompareOp::Equal));
    }
    match quick_order(left, right) {
        Some(order) => Some(op.holds(order)),
        None => rarer_comparison(op, left, right, vm),
    }
}

#[inline(never)]
fn rarer_comparison(op: CompareOp, left: Value, right: Value, vm: &Vm) -> Option<bool> {
    let (left, right) = (left.with_bool_as_int(), right.with_bool_as_int());
    if op.is_equality() && (left.as_small().and(right.as_small()).is_some() || compare_by_identity(left, right, vm)) {
        return Some((left == right) == (op == CompareOp::Equal));
    }
    let order = if left.is::<Object>() {
        return None;
    } else if left.exact_sequence_items().is_some() {
        short_order(left, right)?
    } else if let Some(left) = exact_byte_items(left) {
        left.cmp(exact_byte_items(right)?)
    } else if left.is_built_in_int() && right.is_built_in_int() {
        left.integer().signed().compare(right.integer().signed())
    } else {
        quick_order(left, right)?
    };
    Some(op.holds(order))
}

/// Whether it equals itself, and no value of another of these types.
#[inline(always)]
fn is_simple(value: Value) -> bool {
    value.as_small().is_some() || value.is_exactly(Str::native()) || value.is_none()
}

/// Whether two values are the same or equal, as containers ask it.
#[inline]
#[hot]
pub fn quick_equal(left: Value, right: Value) -> Option<bool> {
    if let (Some(left), Some(right)) = (left.view_exact::<Tuple>(), right.view_exact::<Tuple>()) {
        for (left, right) in left.items().iter().zip(right.items()) {
            if !scalars_equal(left.get(), right.get())? {
                return Some(false);
            }
        }
        return Some(left.len() == right.len());
    }
    scalars_equal(left, right)
}

#[inline]
#[hot]
pub fn scalars_equal(left: Value, right: Value) -> Option<bool> {
    if left == right {
        return Some(true);
    }
    if let Some(left) = left.view_exact::<Str>()
        && let Some(right) = right.view_exact::<Str>()
    {
        return Some(left.equals(right));
    }
    if SPEED_OVER_SIZE && let (Some(left), Some(right)) = (left.view_exact::<Bytes>(), right.view_exact::<Bytes>()) {
        return Some(left.bytes() == right.bytes());
    }
    (is_simple(left) && is_simple(right)).then_some(false)
}

impl Handle<'_> {
    /// `bool(self)`
    #[inline(never)]
    pub fn is_true(self, vm: &mut Vm) -> Result<bool> {
        if let Some(truth) = quick_truth(self.get(vm), vm) {
            return Ok(truth);
        }
        if SPEED_OVER_SIZE && let Some(text) = self.as_built_in_text(vm) {
            return Ok(!text.bytes(vm).is_empty());
        } else if let Some(length) = exact::inherited_len(self.get(vm), vm)
            && vm.special(self.get(vm), names::__bool__).is_none()
        {
            return Ok(length > 0);
        }
        vm.scope(|vm| match self.find_special(names::__bool__, vm) {
            Some(method) if method.is_none() => raise!(vm, TypeError, "'{t}' cannot be interpreted as a boolean", self),
            Some(method) => {
                let truth = method.call_on(self, &[], vm)?;
                match truth.get(vm).as_bool() {
                    Some(truth) => Ok(truth),
                    None => raise!(vm, TypeError, "__bool__ should return bool, returned {t}", truth),
                }
            }
            None => Ok(self.find_len(vm)? != Some(0)),
        })
    }

    /// The same, for what is likely to be a bool.
    #[inline(always)]
    pub fn is_true_inline(self, vm: &mut Vm) -> Result<bool> {
        self.get(vm).as_bool().filter(|_| SPEED_OVER_SIZE).map_or_else(|| self.is_true(vm), Ok)
    }

    /// `self op other`, which may be any object.
    pub fn compare<'s>(self, op: CompareOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match quick_comparison(op, self.get(vm), other.get(vm), vm) {
            Some(verdict) => Ok(Handle::bool(verdict)),
            None => self.compare_in_full(op, other, vm),
        }
    }

    /// The same, for a caller that has tried `quick_comparison`.
    #[inline(never)]
    pub fn compare_in_full<'s>(self, op: CompareOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE
            && !self.is::<Object>()
            && let Some(order) = plain_order(self.get(vm), op, other.get(vm), vm)
        {
            return Ok(Handle::bool(op.holds(order)));
        }
        vm.check_stack(" in comparison")?;
        if let Some(result) = exact::compare(self, op, other, vm)? {
            return Ok(result);
        }
        let mut attempt = (self, op, other);
        let mut reflects = other.kinship(self, vm) == Kinship::Derived;
        for _ in 0..2 {
            if core::mem::replace(&mut reflects, true) {
                attempt = (attempt.2, attempt.1.swapped(), attempt.0);
            }
            let result = attempt.0.compare_one_way(attempt.1, attempt.2, vm)?;
            if result != Handle::NOT_IMPLEMENTED {
                return Ok(result);
            }
        }
        if op.is_equality() {
            return Ok(Handle::bool((self == other) == (op == CompareOp::Equal)));
        }
        raise!(
            vm,
            TypeError,
            "'{}' not supported between instances of '{t}' and '{t}'",
            COMPARISONS[op as usize].0,
            self,
            other
        )
    }

    #[inline(never)]
    fn compare_one_way<'s>(self, op: CompareOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.escape(|vm| match self.find_special(COMPARISONS[op as usize].1, vm) {
            None => Ok(Handle::NOT_IMPLEMENTED),
            Some(_) if core::mem::take(&mut vm.operator_has_declined) => Ok(Handle::NOT_IMPLEMENTED),
            Some(method) if method.get(vm).takes_self() => method.call_on(self, &[other], vm),
            // A descriptor that cannot produce the method stands for none.
            Some(method) => match method.bind_to(self, vm) {
                Ok(bound) => bound.call(&[other], vm),
                Err(_) => vm.catch(AttributeError).map(|()| Handle::NOT_IMPLEMENTED),
            },
        })
    }

    /// `bool(self op other)`
    pub fn test(self, op: CompareOp, other: Handle, vm: &mut Vm) -> Result<bool> {
        vm.scope(|vm| self.compare(op, other, vm)?.is_true_inline(vm))
    }

    /// `self is other or self == other`
    pub fn equals(self, other: Handle, vm: &mut Vm) -> Result<bool> {
        match quick_equal(self.get(vm), other.get(vm)) {
            Some(equal) => Ok(equal),
            None => Ok(self == other || self.test(CompareOp::Equal, other, vm)?),
        }
    }
}
