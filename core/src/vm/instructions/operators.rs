//! Operators, items, tests and formatting.

use core::num::NonZeroUsize;

use anthill_compiler::isa::Op;

use crate::features::SPEED_OVER_SIZE;
use crate::heap::WORD;
use crate::object::protocol::{OperatorNames, UnaryOp, comparison_method, quick_order};
use crate::prelude::*;
use crate::types::deque::Deque;
use crate::types::float::{BoxedFloat, exact_float, float_binary};
use crate::types::function::Function;
use crate::types::int::wide_binary;
use crate::types::memoryview::MemoryView;
use crate::types::slice::resolve_index;
use crate::vm::frame::Exit;
use crate::vm::step::{Flow, Step};

/// Which of the families from `first` on an opcode is in, and its row there.
#[inline(always)]
fn family_and_row(op: Op, first: Op, rows: usize) -> (usize, usize) {
    let distance = op as usize - first as usize;
    let family = usize::from(distance >= rows) + usize::from(distance >= 2 * rows) + usize::from(distance >= 3 * rows);
    (family, distance - family * rows)
}

#[inline(always)]
fn operand<'h, 's: 'h>(step: &'h Step, operand: usize, is_constant: bool, vm: &Vm<'s>) -> Handle<'h> {
    if is_constant { vm.root_inline(step.constant(operand, vm)) } else { step.handle(operand) }
}

/// Arithmetic on floats or wide ints whose result is immediate or needs only a bump of the heap. The word is the result.
#[inline(always)]
pub fn quick_arithmetic(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    if !matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide) {
        return wide_binary(op, left, right, vm);
    }
    if let (Some(left), Some(right)) = (left.as_immediate_float(), right.as_immediate_float())
        && let Some(result) = Value::immediate_float(float_binary(op, left, right)?)
    {
        return Some(result.bits());
    }
    if WORD == 4 { boxed_float_arithmetic(op, left, right, vm) } else { mixed_float_arithmetic(op, left, right, vm) }
}

#[inline(never)]
#[hot]
fn boxed_float_arithmetic(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    if let Some(a) = left.view_exact::<BoxedFloat>()
        && let Some(b) = right.view_exact::<BoxedFloat>()
    {
        return vm.try_new_float(float_binary(op, a.number.get(), b.number.get())?).map(|result| result.bits());
    }
    if op == BinaryOp::Divide || left.is_exactly(BoxedFloat::native()) || right.is_exactly(BoxedFloat::native()) {
        mixed_float_arithmetic(op, left, right, vm)
    } else {
        wide_binary(op, left, right, vm)
    }
}

/// An int of 32 bits is exactly a float, so even dividing two of them this way rounds correctly.
#[inline(always)]
fn small_as_float(value: Value) -> Option<f64> {
    Some(i32::try_from(value.as_small()?).ok()?.into())
}

#[inline(never)]
#[hot]
fn mixed_float_arithmetic(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    let (a, b) = match (exact_float(left), exact_float(right)) {
        (Some(a), Some(b)) => (a, b),
        (Some(a), None) => (a, small_as_float(right)?),
        (None, Some(b)) => (small_as_float(left)?, b),
        (None, None) if op == BinaryOp::Divide => (small_as_float(left)?, small_as_float(right)?),
        (None, None) => return wide_binary(op, left, right, vm),
    };
    let result = float_binary(op, a, b)?;
    vm.try_new_float(result).map(|result| result.bits())
}

/// Pushes the frame of the first method that an operator tries, if that is one of `names` and in Python.
#[inline(always)]
fn enter_operator(step: &Step, left: Handle, names: [Handle<Str>; 2], right: Handle, vm: &mut Vm) -> Result<bool> {
    if left.get(vm).class().as_class().is_none() { Ok(false) } else { enter_method(step, left, names, right, vm) }
}

#[inline(never)]
fn enter_method(
    step: &Step,
    left: Handle,
    [first, second]: [Handle<Str>; 2],
    right: Handle,
    vm: &mut Vm,
) -> Result<bool> {
    let (own, other) = (left.get(vm).class(), right.get(vm).class());
    if vm.operator_has_declined || step.exit(Exit::Operator).is_none() || own != other && other.is_subtype_of(own) {
        return Ok(false);
    }
    let method = vm.special(left.get(vm), first).or(vm.special(left.get(vm), second));
    let Some(method) = method.and_then(Value::cast::<Function>) else { return Ok(false) };
    vm.enter(vm.root(method), &vm.root_few([left.get(vm), right.get(vm)]).into(), Exit::Operator)?;
    Ok(true)
}

/// Ends an operator whose first method has returned. If that declined, the instruction runs again without it.
#[inline(never)]
pub fn conclude_operator(step: &Step, result: Handle, vm: &mut Vm) -> Result<Flow> {
    if result == Handle::NOT_IMPLEMENTED {
        vm.operator_has_declined = true;
        let flow = step.execute(vm);
        vm.operator_has_declined = false;
        flow
    } else if step.op as usize >= Op::JumpIfLess as usize {
        let (family, _) = family_and_row(step.op, Op::JumpIfLess, CompareOp::ALL.len());
        step.jump_if(result.is_true(vm)? == (family % 2 == 0))
    } else {
        step.finish(result)
    }
}

#[hot]
pub fn binary(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (family, row) = family_and_row(step.op, Op::Add, BinaryOp::ALL.len());
    let (op, left) = (BinaryOp::ALL[row], step.handle(step.b));
    let right = match op {
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight if family >= 2 => vm.root(Value::wrapping_small(step.c as isize)),
        _ => operand(step, step.c, family >= 2, vm),
    };
    let OperatorNames { forward, in_place, .. } = *OperatorNames::of(op);
    if enter_operator(step, left, [if family % 2 == 0 { forward } else { in_place }, forward], right, vm)? {
        return Ok(Flow::CONTINUE);
    }
    step.finish(if family % 2 == 0 { left.binary(op, right, vm)? } else { left.binary_in_place(op, right, vm)? })
}

pub fn unary(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let op = match step.op {
        Op::Negate => UnaryOp::Negate,
        Op::Invert => UnaryOp::Invert,
        _ => UnaryOp::Positive,
    };
    step.finish(step.handle(step.b).unary(op, vm)?)
}

pub fn not(step: &Step, vm: &mut Vm) -> Result<Flow> {
    step.finish(Value::bool(!step.handle(step.b).is_true(vm)?))
}

pub fn jump_on_truth(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let value = step.handle(step.a);
    step.jump_if(match step.op {
        Op::JumpIfNone | Op::JumpIfNotNone => value.is_none() == (step.op == Op::JumpIfNone),
        _ => value.is_true(vm)? == (step.op == Op::JumpIfTrue),
    })
}

#[hot]
pub fn compare(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (op, left, right) =
        (CompareOp::ALL[step.op as usize - Op::Less as usize], step.handle(step.b), step.handle(step.c));
    match quick_order(left.get(vm), right.get(vm)) {
        Some(order) => step.finish(Value::bool(op.holds(order))),
        None if enter_operator(step, left, [comparison_method(op); 2], right, vm)? => Ok(Flow::CONTINUE),
        None => step.finish(left.compare(op, right, vm)?),
    }
}

#[hot]
pub fn jump_on_comparison(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (family, row) = family_and_row(step.op, Op::JumpIfLess, CompareOp::ALL.len());
    let (op, left, right) = (CompareOp::ALL[row], step.handle(step.a), operand(step, step.b, family >= 2, vm));
    let holds = match quick_order(left.get(vm), right.get(vm)) {
        Some(order) => op.holds(order),
        None if enter_operator(step, left, [comparison_method(op); 2], right, vm)? => return Ok(Flow::CONTINUE),
        None => left.test(op, right, vm)?,
    };
    step.jump_if(holds == (family % 2 == 0))
}

#[hot]
pub fn relate(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (left, right) = (step.handle(step.b), step.handle(step.c));
    let holds = if matches!(step.op, Op::Is | Op::IsNot) { left == right } else { right.contains(left, vm)? };
    step.finish(Value::bool(holds == matches!(step.op, Op::Is | Op::In)))
}

/// The existing place of `container[key]`, in an exact dict, list or tuple.
#[inline]
#[hot]
fn place_of_item<'v>(container: Value<'v>, key: Value, vm: &'v Vm) -> Option<&'v Field> {
    if let Some(dict) = container.view_exact::<Dict>() {
        return Some(&dict.find_quickly(key, vm)??.value);
    }
    let items = container.exact_sequence_items()?;
    items.get(resolve_index(key.as_small()?, items.len())?)
}

#[hot]
pub fn get_item(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (container, key) = (step.handle(step.b), operand(step, step.c, step.op == Op::GetItemConstant, vm));
    if let Some(place) = place_of_item(container.get(vm), key.get(vm), vm) {
        return step.finish(place.get());
    }
    if let Some(view) = container.cast::<MemoryView>() {
        return step.finish(view.get_item(key, vm)?);
    } else if let Some(text) = container.as_built_in_text(vm) {
        return step.finish(text.get_item(key, vm)?);
    }
    if SPEED_OVER_SIZE
        && let (Some(items), Some(index)) = (container.get(vm).view_exact().map(Deque::items), key.as_small())
        && let Some(position) = resolve_index(index, items.len())
    {
        return step.finish(items[position].get());
    }
    match vm.special(container.get(vm), names::__getitem__) {
        Some(method) if method.takes_self() => {
            step.call_method(vm.root(method), vm.root_few([container.get(vm), key.get(vm)]), Exit::Assign, vm)
        }
        _ => step.finish(container.get_item(key, vm)?),
    }
}

#[hot]
pub fn set_item(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (container, value) = (step.handle(step.b), step.handle(step.a));
    let key = operand(step, step.c, step.op == Op::SetItemConstant, vm);
    if let Some(dict) = container.cast::<Dict>()
        && dict.is_exactly(Dict::native())
    {
        dict.insert(key, value, vm)?;
        return step.next();
    }
    if let Some(view) = container.cast::<MemoryView>() {
        return view.set_item(key, value, vm).and_then(|()| step.next());
    }
    match vm.special(container.get(vm), names::__setitem__) {
        Some(method) if method.takes_self() => {
            let arguments = vm.root_few([container.get(vm), key.get(vm), value.get(vm)]);
            step.call_method(vm.root(method), arguments, Exit::Discard, vm)
        }
        _ => container.set_item(key, value, vm).and_then(|()| step.next()),
    }
}

pub fn delete_item(step: &Step, vm: &mut Vm) -> Result<Flow> {
    step.handle(step.b).delete_item(step.handle(step.c), vm)?;
    step.next()
}

pub fn format(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let value = step.handle(step.b);
    step.finish(match (step.op, step.c as u8) {
        (Op::Format, _) => value.format(names::EMPTY, vm)?,
        (Op::FormatWithSpec, _) => value.format(step.typed(step.c), vm)?,
        (_, b's') => value.str(vm)?,
        (_, b'r') => value.repr(vm)?,
        _ => value.ascii(vm)?,
    })
}
