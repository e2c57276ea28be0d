//! Unary and binary operators.

use crate::object::TypeFlags;
use crate::object::class::Kinship;
use crate::prelude::*;
use crate::types::exact;
use crate::types::float::exact_float;
use crate::types::int::{self, INT, MINUS_ONE, ZERO};
use crate::types::singletons::NOT_IMPLEMENTED;

pub struct OperatorNames {
    pub symbol: &'static str,
    pub forward: Handle<'static, Str>,
    pub reflected: Handle<'static, Str>,
    pub in_place: Handle<'static, Str>,
}

macro_rules! operators {
    ($($symbol:literal $forward:ident $reflected:ident $in_place:ident,)*) => {
        [$(OperatorNames { symbol: $symbol, forward: names::$forward, reflected: names::$reflected, in_place: names::$in_place }),*]
    };
}

/// In the order of `BinaryOp`.
const OPERATORS: &[OperatorNames; 13] = &operators! {
    "+" __add__ __radd__ __iadd__,
    "-" __sub__ __rsub__ __isub__,
    "*" __mul__ __rmul__ __imul__,
    "//" __floordiv__ __rfloordiv__ __ifloordiv__,
    "%" __mod__ __rmod__ __imod__,
    "<<" __lshift__ __rlshift__ __ilshift__,
    ">>" __rshift__ __rrshift__ __irshift__,
    "&" __and__ __rand__ __iand__,
    "|" __or__ __ror__ __ior__,
    "^" __xor__ __rxor__ __ixor__,
    "/" __truediv__ __rtruediv__ __itruediv__,
    "**" __pow__ __rpow__ __ipow__,
    "@" __matmul__ __rmatmul__ __imatmul__,
};

impl OperatorNames {
    pub fn of(op: BinaryOp) -> &'static OperatorNames {
        &OPERATORS[op as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Positive,
    Invert,
    Absolute,
}

impl Handle<'static> {
    pub const NOT_IMPLEMENTED: Self = NOT_IMPLEMENTED.handle();
}

impl Handle<'_> {
    /// Calls a special method with `other`. `None` if there is none, or it gives `NotImplemented`.
    pub fn try_operator<'s>(self, name: Handle<Str>, other: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if vm.operator_has_declined && vm.special(self.get(vm), name).is_some() {
            vm.operator_has_declined = false;
            return Ok(None);
        }
        Ok(self.call_special(name, &[other], vm)?.filter(|&result| result != Handle::NOT_IMPLEMENTED))
    }

    /// Tries the `forward` method of `self` and the `reflected` one of `other`, in Python's order.
    pub fn try_both_ways<'s>(
        self,
        [forward, reflected]: [Handle<Str>; 2],
        other: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Option<Handle<'s>>> {
        if exact::is_sure_to_decline(self.get(vm), other.get(vm)) {
            return other.try_operator(reflected, self, vm);
        }
        let kinship = other.kinship(self, vm);
        if kinship == Kinship::Same {
            return self.try_operator(forward, other, vm);
        }
        let (mut first, mut second) = ((self, forward), (other, reflected));
        if reflected_goes_first(self.get(vm), other.get(vm), kinship, [forward, reflected], vm) {
            (first, second) = (second, first);
        }
        match first.0.try_operator(first.1, second.0, vm)? {
            None => second.0.try_operator(second.1, first.0, vm),
            result => Ok(result),
        }
    }

    /// `self op other`
    pub fn binary<'s>(self, op: BinaryOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(result) = exact::binary(self, op, other, false, vm)? {
            return Ok(result);
        }
        let names = OperatorNames::of(op);
        match self.try_both_ways([names.forward, names.reflected], other, vm)? {
            Some(result) => Ok(result),
            None => unsupported(self, op, if op == BinaryOp::Power { " or pow()" } else { "" }, other, vm),
        }
    }

    /// `self op= other`
    pub fn binary_in_place<'s>(self, op: BinaryOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(result) = exact::binary(self, op, other, true, vm)? {
            return Ok(result);
        }
        let names = OperatorNames::of(op);
        // To CPython, the `+=` that a class inherits from a sequence is a number's, and does not give way.
        let gives_way = sequence_gives_way(self.get(vm), other.get(vm), [names.in_place, names.reflected], vm)
            && (op != BinaryOp::Add || self.get(vm).class().as_class().is_none());
        if gives_way && let Some(result) = other.try_operator(names.reflected, self, vm)? {
            return Ok(result);
        }
        let mut result = self.try_operator(names.in_place, other, vm)?;
        if result.is_none() && !gives_way {
            result = self.try_both_ways([names.forward, names.reflected], other, vm)?;
        }
        match result {
            Some(result) => Ok(result),
            None => unsupported(self, op, "=", other, vm),
        }
    }

    pub fn unary<'s>(self, op: UnaryOp, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let (UnaryOp::Negate, Some(number)) = (op, exact_float(self.get(vm))) {
            return vm.new_float(-number);
        } else if matches!(op, UnaryOp::Negate | UnaryOp::Invert) && self.is_exactly(&INT) {
            return int::binary(BinaryOp::Subtract, if op == UnaryOp::Negate { ZERO } else { MINUS_ONE }, self, vm);
        }
        let (name, shown) = match op {
            UnaryOp::Negate => (names::__neg__, "unary -"),
            UnaryOp::Positive => (names::__pos__, "unary +"),
            UnaryOp::Invert => (names::__invert__, "unary ~"),
            UnaryOp::Absolute => (names::__abs__, "abs()"),
        };
        match self.call_special(name, &[], vm)? {
            Some(result) => Ok(result),
            None => raise!(vm, TypeError, "bad operand type for {}: '{t}'", shown, self),
        }
    }
}

/// The type of a built-in sequence whose method `name` the object uses.
fn sequence_behind(object: Value, name: Handle<Str>, vm: &Vm) -> Option<&'static NativeType> {
    let owner = vm.special(object, name)?.native_owner()?;
    owner.flags.has(TypeFlags::SEQUENCE_OPERATORS).then_some(owner)
}

/// A subclass that has its own reflected method goes first, and so does a class's before concatenation or repetition.
fn reflected_goes_first(
    left: Value,
    right: Value,
    kinship: Kinship,
    [forward, reflected]: [Handle<Str>; 2],
    vm: &Vm,
) -> bool {
    if kinship == Kinship::Derived && vm.special(right, reflected) != vm.special(left, reflected) {
        return true;
    }
    (forward == names::__add__ || forward == names::__mul__)
        && sequence_gives_way(left, right, [forward, reflected], vm)
}

/// Whether `forward` is a built-in sequence's method, and `right` is of a class that may have a better idea.
fn sequence_gives_way(left: Value, right: Value, [forward, reflected]: [Handle<Str>; 2], vm: &Vm) -> bool {
    right.class().as_class().is_some()
        && sequence_behind(left, forward, vm).is_some()
        && sequence_behind(right, reflected, vm).is_none()
}

#[cold]
fn unsupported<'s>(left: Handle, op: BinaryOp, suffix: &str, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let names = OperatorNames::of(op);
    let behind = |operand: Handle| sequence_behind(operand.get(vm), names.forward, vm);
    let (on_left, on_right) = (behind(left), behind(right));
    match (op, on_left, on_right) {
        (BinaryOp::Add, Some(sequence), _) if sequence.name().starts_with("byte") => {
            raise!(vm, TypeError, "can't concat {t} to {t}", right, left)
        }
        (BinaryOp::Add, Some(sequence), _) => {
            let name = sequence.short_name();
            raise!(vm, TypeError, "can only concatenate {} (not \"{t}\") to {}", name, right, name)
        }
        (BinaryOp::Multiply, Some(_), _) | (BinaryOp::Multiply, _, Some(_)) => {
            let count = if on_left.is_some() { right } else { left };
            raise!(vm, TypeError, "can't multiply sequence by non-int of type '{t}'", count)
        }
        _ => raise!(
            vm,
            TypeError,
            "unsupported operand type(s) for {}{}: '{t}' and '{t}'",
            names.symbol,
            suffix,
            left,
            right
        ),
    }
}
