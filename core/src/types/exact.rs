//! Operations on exact built-in numbers and containers.
//!
//! Nothing can change the methods of a built-in type, so which one an operator would find is known in advance. These
//! go straight to the function behind it, and give `None` for anything that needs the search.

use anthill_number::signed::Signed;

use super::bytearray::BYTEARRAY;
use super::bytes;
use super::deque::Deque;
use super::dict::views::{KEYS, View};
use super::float::{self, exact_float, hash_float, hash_unless_nan, plain_real};
use super::int::{BoxedInt, INT, four_limbs, hash_int, immediate_binary, small_binary};
use super::number::Operation;
use super::object::{Object, hash_of_identity};
use super::sequence;
use super::sequence_iterator::Cursor;
use super::set::{self, FROZENSET, SET, Set};
use super::slice::resolve_index;
use super::text::encoding::Encoding;
use crate::features::SPEED_OVER_SIZE;
use crate::heap::Weak;
use crate::object::attribute::is_inherited_from_object;
use crate::object::protocol::{OperatorNames, TupleHasher, comparison_method, quick_equal, scalar_hash};
use crate::prelude::*;

/// `left op right`, or `left op= right` if `in_place`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn binary<'s>(
    left: Handle,
    op: BinaryOp,
    right: Handle,
    in_place: bool,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    if left.as_small().is_some()
        && let Some(result) = immediate_binary(op, left.get(vm), right.get(vm))
    {
        return Ok(Some(vm.root(result)));
    }
    if SPEED_OVER_SIZE
        && op == BinaryOp::Power
        && let (Some(base), Some(exponent)) = (exact_float(left.get(vm)), plain_real(right.get(vm)))
    {
        return vm.escape(|vm| float::binary(op, base, exponent, vm)).map(Some);
    }
    if let Some(numbers) = Operation::between_exact(left, right, vm)
        && numbers.supports(op)
    {
        if SPEED_OVER_SIZE && let Some(result) = four_limbs(op, left.get(vm), right.get(vm)) {
            return vm.new_big_int(Signed::new(false, &result)).map(Some);
        }
        return vm.escape(|vm| numbers.apply(op, vm)).map(Some);
    }
    if op == BinaryOp::Multiply
        && !in_place
        && left.is_exactly(List::native())
        && let Some(count @ 0..) = right.as_small()
    {
        return sequence::repeated(left, count as usize, vm).map(Some);
    }
    if op == BinaryOp::Add && are_alike(left, right, vm) {
        return match left.cast::<List>().filter(|_| in_place) {
            Some(list) => list.extend_from(right, vm).map(|()| Some(vm.root_inline(left.get(vm)))),
            None => sequence::concatenate(left, right, vm).map(Some),
        };
    }
    if let Some(result) = super::text::exact::binary(left, op, right, in_place, vm)? {
        return Ok(Some(result));
    }
    if SPEED_OVER_SIZE
        && let Some(set) = left.cast::<Set>().filter(|_| left.is_exactly(&SET) && right.is_exactly(&SET) && !in_place)
        && matches!(op, BinaryOp::Or | BinaryOp::And | BinaryOp::Subtract | BinaryOp::Xor)
    {
        return vm.escape(|vm| set.combine(op, right, vm).map(Handle::any)).map(Some);
    }
    let OperatorNames { forward, reflected, in_place: own, .. } = *OperatorNames::of(op);
    if SPEED_OVER_SIZE
        && let Some([a, b]) = as_small_ints([left, right], [forward, reflected], vm)
        && !(in_place && vm.special(left.get(vm), own).is_some())
        && let Some(result) = small_binary(op, Value::wrapping_small(a), Value::wrapping_small(b))
    {
        return Ok(Some(vm.root(result)));
    }
    Ok(None)
}

/// Whether `left` is a number whose operators know nothing of `right`, which derives from no built-in type.
#[inline(always)]
pub fn is_sure_to_decline(left: Value, right: Value) -> bool {
    right.is::<Object>() && (left.as_small().is_some() || exact_float(left).is_some())
}

/// `left op right`
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline)]
pub fn compare<'s>(left: Handle, op: CompareOp, right: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let are_records = || {
        left.is::<Tuple>()
            && left.get(vm).class() == right.get(vm).class()
            && has_method_of(left.get(vm), Tuple::native(), comparison_method(op), vm)
    };
    if are_alike(left, right, vm) || are_records() {
        if op.is_equality()
            && let Some(are_equal) = quick_equal(left.get(vm), right.get(vm))
        {
            return Ok(Some(Handle::bool(are_equal == (op == CompareOp::Equal))));
        }
        return vm.escape(|vm| sequence::compare(left, op, right, vm)).map(Some);
    }
    if SPEED_OVER_SIZE && let Some([a, b]) = as_small_ints([left, right], [op, op.swapped()].map(comparison_method), vm)
    {
        return Ok(Some(Handle::bool(op.holds(a.cmp(&b)))));
    }
    let is_set = |operand: Handle| operand.is_exactly(&SET) || operand.is_exactly(&FROZENSET);
    if SPEED_OVER_SIZE && is_set(left) && is_set(right) {
        return set::compare(left, op, right, vm).map(Some);
    }
    let result = Operation::between_exact(left, right, vm).map(|numbers| numbers.compare(op, vm));
    Ok(result.filter(|&result| result != Handle::NOT_IMPLEMENTED))
}

/// Whether `object` has the very method that `base` has under `name`.
#[outlined]
pub fn has_method_of(object: Value, base: &'static NativeType, name: Handle<Str>, vm: &Vm) -> bool {
    object.is_exactly(base)
        || vm.special(object, name) == vm.class_attribute(base.value(), name).map(|found| found.value)
}

/// The hash of a bool, a float, a bytes, a weak reference, an object that is known by its identity, or a tuple of
/// those and of ints and strs, if that is at hand.
#[inline(always)]
pub fn known_hash(object: Value, vm: &Vm) -> Option<isize> {
    /// How many levels of tuples are entered.
    const DEPTH: usize = 3;
    nested_hash(object, DEPTH, vm)
}

#[inline(never)]
fn nested_hash(object: Value, depth: usize, vm: &Vm) -> Option<isize> {
    if !object.is::<Object>() {
        if let Some(tuple) = object.view_as::<Tuple>() {
            return tuple_hash(tuple, depth.checked_sub(1)?, vm);
        } else if let Some(truth) = object.as_bool() {
            return Some(truth.into());
        } else if let Some(bytes) = object.view_exact::<Bytes>() {
            return Some(bytes.hash(vm) as isize);
        } else if let Some(number) = exact_float(object) {
            return hash_unless_nan(number);
        } else if let Some(reference) = object.view_exact::<Weak>() {
            return reference.hash.find()?.as_small();
        } else if object.is_int() {
            return None;
        }
    }
    let is_plain = is_inherited_from_object(object.class_inline(), names::__hash__, vm);
    if is_plain { vm.known_identity(object).map(hash_of_identity) } else { None }
}

#[inline(never)]
fn tuple_hash(tuple: &Tuple, depth: usize, vm: &Vm) -> Option<isize> {
    if vm.needs_attention() || !has_method_of(tuple.value().any(), Tuple::native(), names::__hash__, vm) {
        return None;
    }
    TupleHasher::of(tuple, |item| scalar_hash(item, vm).or_else(|| nested_hash(item, depth, vm)))
}

/// `hash(object)`
#[inline]
pub fn hash(object: Handle, vm: &mut Vm) -> Result<Option<isize>> {
    if !SPEED_OVER_SIZE {
        return Ok(None);
    }
    let value = object.get(vm);
    let inherits = |base| has_method_of(value, base, names::__hash__, vm);
    match (exact_float(value), object.cast::<Tuple>()) {
        (Some(number), _) => hash_float(number, object, vm).map(Some),
        (_, Some(tuple)) if inherits(Tuple::native()) => tuple.hash_of_items(vm).map(Some),
        _ if value.is_int() && inherits(&INT) => Ok(hash_int(value)),
        _ if is_inherited_from_object(value.class(), names::__hash__, vm) => object.identity_hash(vm).map(Some),
        _ => Ok(None),
    }
}

/// `container[key]`, if it is there to be read in a deque, or in a subclass that leaves that to dict, list or tuple.
#[inline(always)]
pub fn stored_item<'v>(container: Value<'v>, key: Value, vm: &'v Vm) -> Option<Value<'v>> {
    let inherits = |base| has_method_of(container, base, names::__getitem__, vm);
    let items = match container.sequence_items() {
        Some(items) if inherits(container.header()?.layout()) => items,
        None if let Some(deque) = container.view_exact::<Deque>() => deque.items(),
        _ => {
            let dict = container.view_as::<Dict>().filter(|_| inherits(Dict::native()))?;
            return Some(dict.find_quickly(key, vm)??.value.get());
        }
    };
    Some(items.get(resolve_index(key.as_small()?, items.len())?)?.get())
}

/// `len(object)`, for a subclass of a built-in container that leaves that to its base.
#[inline(always)]
pub fn inherited_len(object: Value, vm: &Vm) -> Option<usize> {
    let length = match object.sequence_items() {
        _ if !SPEED_OVER_SIZE => return None,
        Some(items) => items.len(),
        None => object.view_as().map(Dict::len).or_else(|| object.view_as().map(Set::len))?,
    };
    has_method_of(object, object.header()?.layout(), names::__len__, vm).then_some(length)
}

/// `iter(object)`, for a dict or one of its views.
#[inline(always)]
pub fn iterate<'s>(object: Handle, vm: &mut Vm<'s>) -> Option<Result<Handle<'s, Cursor>>> {
    if let Some(view) = object.cast::<View>() {
        return Some(vm.escape(|vm| view.iterate(false, vm)));
    }
    Some(KEYS.iterate(object.cast().filter(|_| object.is_exactly(Dict::native()))?, false, vm))
}

/// `class(*args)`, for the containers whose `__new__` makes an empty one and whose `__init__` fills it.
#[inline(always)]
pub fn construct<'s>(class: Handle<Type>, args: &Args, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    if class == Dict::native().value() {
        let dict = vm.new_dict()?;
        return dict.update_with("dict", args, vm).map(|()| Some(dict.any()));
    } else if args.positional().len() > 1 || args.has_keywords() {
        return Ok(None);
    }
    match args.positional().get(0) {
        Some(iterable) if class == List::native().value() => Ok(Some(iterable.to_list(vm)?.any())),
        iterable if class == SET.value() => Ok(Some(Set::create(&SET, iterable, vm)?.any())),
        source if class == BYTEARRAY.value() => {
            let contents = bytes::construct(source, Encoding::default(), true, vm)?;
            Ok(Some(vm.new_bytearray(contents)?.any()))
        }
        _ => Ok(None),
    }
}

/// The values of two small ints, either of which may be of a class, such as an `IntEnum`, that inherits its method.
#[inline(always)]
fn as_small_ints([left, right]: [Handle; 2], [forward, reflected]: [Handle<Str>; 2], vm: &Vm) -> Option<[isize; 2]> {
    Some([as_small_int(left.get(vm), forward, vm)?, as_small_int(right.get(vm), reflected, vm)?])
}

#[inline(always)]
fn as_small_int(number: Value, method: Handle<Str>, vm: &Vm) -> Option<isize> {
    let Some(boxed) = number.view_as::<BoxedInt>() else { return number.as_small() };
    let magnitude = match *boxed.limbs() {
        [] => 0,
        [only] if only as usize <= Value::SMALL_MAX as usize => only as isize,
        _ => return None,
    };
    let is_inherited = vm.special(number, method) == vm.special(Value::wrapping_small(0), method);
    is_inherited.then_some(if boxed.is_negative.get() { -magnitude } else { magnitude })
}

/// Whether these are exactly two lists or two tuples.
#[inline(always)]
fn are_alike(left: Handle, right: Handle, vm: &Vm) -> bool {
    let Some(shape) = left.get(vm).header() else { return false };
    left.get(vm).exact_sequence_items().is_some() && right.is_exactly(shape.layout())
}
