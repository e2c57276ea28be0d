//! What `int`, `float` and `complex` have in common. An operation between two of them is that of the wider type.

mod format;
mod methods;

use anthill_number::binary::{is_zero, order};
pub use format::{padded, parse_spec, show_code, unknown_format_code};
pub(super) use methods::{any, parts, real};

use super::complex::{self, COMPLEX, as_complex};
use super::float::{self, exact_float};
use super::int;
use crate::features::WHOLE_LANGUAGE;
use crate::object::BinaryOp::{Add, Divide, FloorDivide, Multiply, Power, Remainder, Subtract};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Int,
    Float,
    Complex,
    NotANumber,
}

#[outlined]
fn rank(value: Handle, vm: &Vm) -> Rank {
    match value.get(vm) {
        value if value.is_int() => Rank::Int,
        value if value.as_float().is_some() => Rank::Float,
        value if as_complex(value).is_some() => Rank::Complex,
        _ => Rank::NotANumber,
    }
}

/// The rank of a number that is of no subclass.
#[outlined]
fn exact_rank(value: Value) -> Option<Rank> {
    match value {
        _ if value.is_built_in_int() => Some(Rank::Int),
        _ if exact_float(value).is_some() => Some(Rank::Float),
        _ if WHOLE_LANGUAGE && value.is_exactly(&COMPLEX) => Some(Rank::Complex),
        _ => None,
    }
}

/// The value of an int or a float, whatever its class overrides.
#[outlined]
pub(super) fn real_value(number: Handle, vm: &mut Vm) -> Result<f64> {
    number.get(vm).as_float().map_or_else(|| number.int_to_f64(vm), Ok)
}

/// An operator's method, with its operands in the operator's order.
pub(super) struct Operation<'a> {
    /// Whose method it is, or `NotANumber` if that type declines the other operand.
    rank: Rank,
    left: Handle<'a>,
    right: Handle<'a>,
}

impl<'a> Operation<'a> {
    /// `which` counts names that come in pairs, with the reflected one second.
    #[inline(never)]
    fn new(this: Handle<'a>, other: Handle<'a>, which: usize, vm: &Vm) -> Self {
        let (left, right) = if which.is_multiple_of(2) { (this, other) } else { (other, this) };
        let own = rank(this, vm);
        Operation { rank: if rank(other, vm) > own { Rank::NotANumber } else { own }, left, right }
    }

    /// The operation between two numbers that are of no subclass, unless both are bools.
    #[inline(always)]
    pub fn between_exact(left: Handle<'a>, right: Handle<'a>, vm: &Vm) -> Option<Self> {
        let rank = exact_rank(left.get(vm))?.max(exact_rank(right.get(vm))?);
        let are_bools = left.get(vm).as_bool().is_some() && right.get(vm).as_bool().is_some();
        if are_bools { None } else { Some(Operation { rank, left, right }) }
    }

    #[inline]
    pub fn supports(&self, op: BinaryOp) -> bool {
        let least_without = match op {
            Add | Subtract | Multiply | Divide | Power => Rank::NotANumber,
            FloorDivide | Remainder => Rank::Complex,
            BinaryOp::MatrixMultiply => Rank::Int,
            _ => Rank::Float,
        };
        self.rank < least_without
    }

    #[outlined]
    pub fn compare(&self, op: CompareOp, vm: &Vm) -> Handle<'static> {
        let Operation { rank: highest, mut left, mut right } = *self;
        let mut op = op;
        if rank(left, vm) < highest {
            (left, op, right) = (right, op.swapped(), left);
        }
        let order = match (highest, as_complex(left.get(vm))) {
            (Rank::Int, _) => Some(left.int_order(right, vm)),
            (Rank::Float, _) => left.get(vm).as_float().and_then(|real| compare_real(real, right, vm)),
            (Rank::Complex, Some(left)) if op.is_equality() => match as_complex(right.get(vm)) {
                Some(right) => order(left.re, right.re).filter(|_| left.im == right.im),
                None => compare_real(left.re, right, vm).filter(|_| is_zero(left.im)),
            },
            _ => return Handle::NOT_IMPLEMENTED,
        };
        Handle::bool(order.map_or(op == CompareOp::NotEqual, |order| op.holds(order)))
    }

    #[outlined]
    pub fn apply<'s>(&self, op: BinaryOp, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let &Operation { left, right, .. } = self;
        match self.rank {
            Rank::Int => int::binary(op, left, right, vm),
            Rank::Float => float::binary(op, real_value(left, vm)?, real_value(right, vm)?, vm),
            Rank::Complex if WHOLE_LANGUAGE => {
                complex::binary(op, complex::value_of(left, vm)?, complex::value_of(right, vm)?, vm)
            }
            _ => Ok(Handle::NOT_IMPLEMENTED),
        }
    }
}

/// Runs one of the methods of `ops`, which are listed in pairs such as `__add__ __radd__`.
#[inline(always)]
pub(super) fn operate<'s>(
    ops: &[BinaryOp],
    which: usize,
    this: Handle,
    other: Handle,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    Operation::new(this, other, which, vm).apply(*ops.get(which / 2).unwrap_or(&Add), vm)
}

/// Compares with a float or an int.
fn compare_real(real: f64, other: Handle, vm: &Vm) -> Option<core::cmp::Ordering> {
    match other.get(vm).as_float() {
        Some(other) => order(real, other),
        None => float::compare_with_int(real, other, vm),
    }
}
