//! `_operator`: the part of `operator` that programs pass to `map`, `reduce` and `sort`.

use crate::object::protocol::UnaryOp;
use crate::prelude::*;
use crate::types::getter::{ATTRIBUTE_GETTER, ITEM_GETTER, METHOD_CALLER, item_of};
use crate::types::operators::nth_comparison;

pub static OPERATOR: NativeModule = NativeModule::new("_operator").functions(&[&OPERATOR_FUNCTIONS]).types(&[&[
    &ATTRIBUTE_GETTER,
    &ITEM_GETTER,
    &METHOD_CALLER,
]]);

struct Operator;

#[functions(OPERATOR)]
impl Operator {
    #[name("lt le eq ne gt ge")]
    fn compare<'s>(#[which] which: usize, left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        left.compare(nth_comparison(which), right, vm)
    }

    #[name("add sub mul floordiv mod lshift rshift and_ or_ xor truediv pow matmul")]
    fn binary<'s>(#[which] which: usize, left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        left.binary(BinaryOp::ALL[which], right, vm)
    }

    #[name("iadd isub imul ifloordiv imod ilshift irshift iand ior ixor itruediv ipow imatmul")]
    fn in_place<'s>(#[which] which: usize, left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        left.binary_in_place(BinaryOp::ALL[which], right, vm)
    }

    #[name("neg pos invert abs")]
    fn unary<'s>(#[which] which: usize, operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.unary([UnaryOp::Negate, UnaryOp::Positive, UnaryOp::Invert, UnaryOp::Absolute][which % 4], vm)
    }

    fn index<'s>(operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.index(vm)
    }

    fn length_hint(items: Handle, #[default(0)] default: isize, vm: &mut Vm) -> Result<isize> {
        Ok(items.expected_len(vm)?.map_or(default, |length| length as isize))
    }

    fn truth(truth: bool) -> bool {
        truth
    }

    fn not_(truth: bool) -> bool {
        !truth
    }

    fn is_(left: Handle, right: Handle) -> bool {
        left == right
    }

    fn is_not(left: Handle, right: Handle) -> bool {
        left != right
    }

    #[name("concat iconcat")]
    fn concat<'s>(#[which] which: usize, left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if left.is::<Dict>() || vm.special(left.get(vm), names::__getitem__).is_none() {
            return raise!(vm, TypeError, "'{t}' object can't be concatenated", left);
        }
        if which == 1
            && let Some(result) = left.try_operator(names::__iadd__, right, vm)?
        {
            return Ok(result);
        }
        left.binary(BinaryOp::Add, right, vm)
    }

    fn contains(container: Handle, item: Handle, vm: &mut Vm) -> Result<bool> {
        container.contains(item, vm)
    }

    fn getitem<'s>(container: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        item_of(container, key, vm)
    }

    fn setitem(container: Handle, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        container.set_item(key, value, vm)
    }

    fn delitem(container: Handle, key: Handle, vm: &mut Vm) -> Result<()> {
        container.delete_item(key, vm)
    }

    fn call<'s>(function: Handle, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        function.call_with(args, vm)
    }
}
