//! Operators, items, tests and formatting.

use core::num::NonZeroUsize;

use anthill_compiler::isa::Op;
use anthill_number::binary::is_finite;

use crate::heap::WORD;
use crate::object::protocol::{OperatorNames, UnaryOp, comparison_method};
use crate::prelude::*;
use crate::types::array::exact_array;
use crate::types::bytearray::{BYTEARRAY, ByteArray};
use crate::types::float::{BoxedFloat, exact_float, float_binary, plain_real};
use crate::types::function::Function;
use crate::types::int::{small_power, wide_binary};
use crate::types::memoryview::MemoryView;
use crate::types::{exact, sequence};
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

/// `base ** exponent` for small ints, or the square of a float, on the same terms. One that overflows has to raise.
#[inline(never)]
pub fn quick_power(base: Value, exponent: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    let exponent = exponent.as_small().filter(|&exponent| exponent >= 0)?;
    if base.as_small().is_some() {
        return Some(small_power(base, exponent)?.bits());
    }
    let number = exact_float(base).filter(|_| exponent == 2)?;
    vm.try_new_float(Some(number * number).filter(|&square| is_finite(square))?).map(|square| square.bits())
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

/// Even dividing two small ints this way rounds correctly.
#[inline(never)]
#[hot]
fn mixed_float_arithmetic(op: BinaryOp, left: Value, right: Value, vm: &mut Vm) -> Option<NonZeroUsize> {
    if op != BinaryOp::Divide && exact_float(left).is_none() && exact_float(right).is_none() {
        return wide_binary(op, left, right, vm);
    }
    let result = float_binary(op, plain_real(left)?, plain_real(right)?)?;
    vm.try_new_float(result).map(|result| result.bits())
}

/// Pushes the frame of the first method that an operator tries, if that is one of `names` and in Python.
#[inline(always)]
fn enter_operator(
    step: &Step,
    left: Handle,
    names: [Handle<Str>; 2],
    right: Handle,
    exit: Exit,
    vm: &mut Vm,
) -> Result<bool> {
    let is_written_in_python = left.get(vm).class_inline().as_class().is_some();
    if is_written_in_python && step.exit(exit).is_some() {
        enter_method(left, names, right, exit, vm)
    } else {
        Ok(false)
    }
}

#[inline(never)]
fn enter_method(
    left: Handle,
    [first, second]: [Handle<Str>; 2],
    right: Handle,
    exit: Exit,
    vm: &mut Vm,
) -> Result<bool> {
    let (own, other) = (left.get(vm).class_inline(), right.get(vm).class_inline());
    if vm.operator_has_declined || own != other && other.as_class().is_some() && other.is_subtype_of(own) {
        return Ok(false);
    }
    let method = vm.special(left.get(vm), first).or_else(|| vm.special(left.get(vm), second));
    let Some(method) = method.and_then(Value::cast::<Function>) else { return Ok(false) };
    vm.enter(vm.root_inline(method), &vm.root_few([left.get(vm), right.get(vm)]).into(), exit)?;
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
        step.jump_if(result.is_true(vm)? == comparison_of(step.op).1)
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
    if enter_operator(
        step,
        left,
        [if family % 2 == 0 { forward } else { in_place }, forward],
        right,
        Exit::Operator,
        vm,
    )? {
        return Ok(Flow::CONTINUE);
    }
    step.finish(if family % 2 == 0 { left.binary(op, right, vm)? } else { left.binary_in_place(op, right, vm)? })
}

pub fn unary(step: &Step, vm: &mut Vm) -> Result<Flow> {
    if let (Op::Negate, Some(number)) = (step.op, exact_float(step.handle(step.b).get(vm))) {
        return step.finish(vm.new_float(-number)?);
    }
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

/// What an instruction that compares asks, and which answer makes it true or makes it jump.
#[inline(always)]
pub fn comparison_of(op: Op) -> (CompareOp, bool) {
    const FIRST: usize = Op::Less as usize;
    static TABLE: [(CompareOp, bool); Op::JumpUnlessGreaterEqualConstant as usize + 1 - FIRST] = {
        let (mut table, mut row) = ([(CompareOp::Less, true); _], 0);
        while row < CompareOp::ALL.len() {
            let (op, jump) = (CompareOp::ALL[row], Op::JumpIfLess as usize - FIRST + row);
            let family = CompareOp::ALL.len();
            (table[row], table[jump], table[jump + 2 * family]) = ((op, true), (op, true), (op, true));
            (table[jump + family], table[jump + 3 * family]) = ((op, false), (op, false));
            row += 1;
        }
        table
    };
    TABLE[op as usize - FIRST]
}

pub fn compare(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (op, left, right) = (comparison_of(step.op).0, step.handle(step.b), step.handle(step.c));
    if enter_operator(step, left, [comparison_method(op); 2], right, Exit::Operator, vm)? {
        return Ok(Flow::CONTINUE);
    }
    step.finish(left.compare_in_full(op, right, vm)?)
}

pub fn jump_on_comparison(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (op, wanted) = comparison_of(step.op);
    let is_constant = step.op as usize >= Op::JumpIfLessConstant as usize;
    let (left, right) = (step.handle(step.a), operand(step, step.b, is_constant, vm));
    if enter_operator(step, left, [comparison_method(op); 2], right, Exit::Condition, vm)? {
        return Ok(Flow::CONTINUE);
    }
    step.jump_if(left.compare_in_full(op, right, vm)?.is_true_inline(vm)? == wanted)
}

#[hot]
pub fn relate(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (left, right) = (step.handle(step.b), step.handle(step.c));
    let holds = if matches!(step.op, Op::Is | Op::IsNot) { left == right } else { right.contains(left, vm)? };
    step.finish(Value::bool(holds == matches!(step.op, Op::Is | Op::In)))
}

#[hot]
pub fn get_item(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (container, key) = (step.handle(step.b), operand(step, step.c, step.op == Op::GetItemConstant, vm));
    if let Some(view) = container.cast::<MemoryView>() {
        return step.finish(view.get_item(key, vm)?);
    } else if let Some(text) = container.as_built_in_text(vm) {
        return step.finish(text.get_item(key, vm)?);
    } else if let Some(array) = exact_array(container) {
        return step.finish(array.get_item(key, vm)?);
    }
    if let Some(slice) = key.cast().filter(|_| container.get(vm).exact_sequence_items().is_some()) {
        return step.finish(sequence::slice_of(container, slice, vm)?);
    } else if let Some(item) = exact::stored_item(container.get(vm), key.get(vm), vm) {
        return step.finish(item);
    }
    match vm.special(container.get(vm), names::__getitem__) {
        Some(method) if method.takes_self() => {
            step.call_method(vm.root(method), vm.root_few([container.get(vm), key.get(vm)]), Exit::Assign, vm)
        }
        _ => step.finish(container.get_item(key, vm)?),
    }
}

pub fn set_item(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (container, value) = (step.handle(step.b), step.handle(step.a));
    let key = operand(step, step.c, step.op == Op::SetItemConstant, vm);
    if let Some(dict) = container.cast::<Dict>()
        && exact::has_method_of(container.get(vm), Dict::native(), names::__setitem__, vm)
    {
        dict.insert(key, value, vm)?;
        return step.next();
    }
    if let Some(view) = container.cast::<MemoryView>() {
        return view.set_item(key, value, vm).and_then(|()| step.next());
    } else if let Some(array) = exact_array(container) {
        return array.set_item(key, value, vm).and_then(|()| step.next());
    } else if let Some(array) = container.cast::<ByteArray>().filter(|_| container.is_exactly(&BYTEARRAY)) {
        return array.set_item(key, value, vm).and_then(|()| step.next());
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
