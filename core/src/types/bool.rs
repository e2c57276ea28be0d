//! `bool`

use crate::object::BinaryOp::{And, Or, Xor};
use crate::prelude::*;
use crate::types::int::{BoxedInt, INT};
use crate::types::number::forward;

pub static BOOL: NativeType = NativeType::new::<BoxedInt>(&BOOL, "bool").opaque().base(&INT).methods(&[&BOOL_METHODS]);

struct Bool;

#[methods(BOOL)]
impl Bool {
    fn __new__(_class: Handle<Type>, #[default(false)] truth: bool) -> bool {
        truth
    }

    fn __repr__(this: Handle) -> &'static str {
        if this == Handle::TRUE { "True" } else { "False" }
    }

    fn __and__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        logical(And, this, other, vm)
    }

    fn __rand__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        logical(And, this, other, vm)
    }

    fn __or__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        logical(Or, this, other, vm)
    }

    fn __ror__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        logical(Or, this, other, vm)
    }

    fn __xor__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        logical(Xor, this, other, vm)
    }

    fn __rxor__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        logical(Xor, this, other, vm)
    }
}

/// An int's operator, whose result is a bool if both operands are.
fn logical<'s>(op: BinaryOp, this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = forward(op, this, other, vm)?;
    Ok(if other.get(vm).as_bool().is_some() { Handle::bool(result.as_small() == Some(1)) } else { result })
}
