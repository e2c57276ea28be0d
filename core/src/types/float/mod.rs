//! `float`

mod arithmetic;
mod format;
mod hexadecimal;
mod methods;
mod rare;

pub use arithmetic::{binary, compare_with_int, div_mod, floor_or_ceiling, hash_float, hash_unless_nan};
pub use format::{float_text, format_float};
pub use methods::{parse_float, round};

use super::number;
use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;

/// A float that is not immediate, or an instance of a subclass.
#[object(FLOAT)]
pub struct BoxedFloat {
    pub number: Raw<f64>,
}

pub static FLOAT: NativeType =
    NativeType::new::<BoxedFloat>(&FLOAT, "float").flag(TypeFlags::VARIED).subclassable().methods(&[
        &number::any::FLOAT_METHODS,
        &number::parts::FLOAT_METHODS,
        &number::real::FLOAT_METHODS,
        &methods::FLOAT_METHODS,
        when(WHOLE_LANGUAGE, &rare::FLOAT_METHODS),
    ]);

/// An exponent or a count of places so far beyond the range of floats that any larger one does the same.
pub const FAR_OUT: isize = 9999;

/// The number in a value whose type is exactly `float`.
#[inline(always)]
pub fn exact_float(value: Value) -> Option<f64> {
    match value.view_exact::<BoxedFloat>() {
        Some(boxed) => Some(boxed.number.get()),
        None => value.as_immediate_float(),
    }
}

/// The same, or a small int that is exactly a float, as any on a chip is.
#[inline(always)]
pub fn plain_real(value: Value) -> Option<f64> {
    match value.as_small() {
        Some(small) => (small.unsigned_abs() as u64 <= 1 << f64::MANTISSA_DIGITS).then_some(small as f64),
        None => exact_float(value),
    }
}

/// The four operations that the hardware or its stand-in does. `None` for the rest, and for a division by zero.
#[inline(always)]
pub fn float_binary(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(left + right),
        BinaryOp::Subtract => Some(left - right),
        BinaryOp::Multiply => Some(left * right),
        BinaryOp::Divide if right.to_bits() << 1 != 0 => Some(left / right),
        _ => None,
    }
}

impl<'s> Vm<'s> {
    #[inline]
    #[hot]
    pub fn new_float(&mut self, number: f64) -> Result<Handle<'s>> {
        if let Some(immediate) = Value::immediate_float(number) {
            return Ok(self.root(immediate));
        }
        let boxed = self.allocate::<BoxedFloat>()?;
        boxed.view(self).number.set(number);
        Ok(boxed.any())
    }
}

impl Value<'_> {
    /// The number in a float or an instance of a subclass.
    #[inline]
    #[hot]
    pub fn as_float(self) -> Option<f64> {
        match self.view_as::<BoxedFloat>() {
            Some(boxed) => Some(boxed.number.get()),
            None => self.as_immediate_float(),
        }
    }
}

impl Handle<'_> {
    /// The number that `math` functions take: a float, or whatever has `__float__` or `__index__`.
    #[outlined]
    pub fn to_f64(self, vm: &mut Vm) -> Result<f64> {
        if let Some(number) = self.get(vm).as_float() {
            return Ok(number);
        }
        self.find_f64(vm)?.map_or_else(|| raise!(vm, TypeError, "must be real number, not {t}", self), Ok)
    }

    /// What `__float__` or else `__index__` gives, if there is either.
    #[inline(never)]
    pub fn find_f64(self, vm: &mut Vm) -> Result<Option<f64>> {
        if let Some(number) = self.as_small() {
            return Ok(Some(number as f64));
        }
        vm.scope(|vm| match self.call_special(names::__float__, &[], vm)? {
            Some(result) => match result.get(vm).as_float() {
                Some(number) => Ok(Some(number)),
                None => raise!(vm, TypeError, "{t}.__float__ returned non-float (type {t})", self, result),
            },
            None => self.find_index(vm)?.map(|index| index.int_to_f64(vm)).transpose(),
        })
    }
}
