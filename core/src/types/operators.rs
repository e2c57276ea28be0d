//! Which operator is meant, in a method that is declared with the names of several.

use crate::prelude::*;

/// The operator of a method that is declared as `__lt__ __le__ __eq__ __ne__ __gt__ __ge__`.
#[inline(always)]
pub fn nth_comparison(which: usize) -> CompareOp {
    *CompareOp::ALL.get(which).unwrap_or(&CompareOp::Equal)
}

/// The operators of sets, in the order in which each group of methods lists them.
pub const SET_OPERATIONS: [BinaryOp; 4] = [BinaryOp::Or, BinaryOp::And, BinaryOp::Subtract, BinaryOp::Xor];

/// The operator of a method that is declared as `__or__ __ror__ __and__` and so on, with its operands in order.
#[inline(always)]
pub fn nth_operation<'a>(which: usize, this: Handle<'a>, other: Handle<'a>) -> (Handle<'a>, BinaryOp, Handle<'a>) {
    let op = SET_OPERATIONS[which / 2 % SET_OPERATIONS.len()];
    if which.is_multiple_of(2) { (this, op, other) } else { (other, op, this) }
}
