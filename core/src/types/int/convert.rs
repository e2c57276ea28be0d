//! Ints to and from other numbers.

use anthill_number::signed::Signed;
use anthill_number::{binary as doubles, limbs, word};

use super::{BoxedInt, INT, ZERO, as_immediate, binary};
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;

impl Handle<'_> {
    /// `operator.index(self)`, which is exactly an int.
    pub fn index<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match self.find_index(vm)? {
            Some(index) => Ok(index),
            None => raise!(vm, TypeError, "'{t}' object cannot be interpreted as an integer", self),
        }
    }

    /// `operator.index(self)`, or `None` if there is no `__index__`.
    pub fn find_index<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if self.get(vm).is_int() { self.exact_int(vm).map(Some) } else { self.int_from(names::__index__, vm) }
    }

    /// Calls a special method that must return an int.
    pub(super) fn int_from<'s>(self, method: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        match self.call_special(method, &[], vm)? {
            Some(result) if result.get(vm).is_int() => result.exact_int(vm).map(Some),
            Some(other) => raise!(vm, TypeError, "{} returned non-int (type {t})", method, other),
            None => Ok(None),
        }
    }

    /// `operator.index(self)`, with `OverflowError` if it does not fit.
    #[inline(never)]
    #[hot]
    pub fn to_isize(self, vm: &mut Vm) -> Result<isize> {
        match self.as_small() {
            Some(number) => Ok(number),
            None => self.large_to_isize(Some(OverflowError), vm),
        }
    }

    /// `operator.index(self)` as a position in something, with `IndexError` if it does not fit.
    pub fn to_index(self, vm: &mut Vm) -> Result<isize> {
        self.as_small().map_or_else(|| self.large_to_isize(Some(IndexError), vm), Ok)
    }

    /// `operator.index(self)`, or the nearest `isize`.
    #[inline(never)]
    pub fn to_isize_saturating(self, vm: &mut Vm) -> Result<isize> {
        self.as_small().map_or_else(|| self.large_to_isize(None, vm), Ok)
    }

    #[inline(never)]
    fn large_to_isize(self, error: Option<Handle<Type>>, vm: &mut Vm) -> Result<isize> {
        vm.scope(|vm| {
            let index = self.index(vm)?;
            match (index.get(vm).int_as_isize(), error) {
                (Some(number), _) => Ok(number),
                (None, None) => Ok(if index.is_negative_int(vm) { isize::MIN } else { isize::MAX }),
                (None, Some(error)) => raise!(vm, error, "cannot fit '{t}' into an index-sized integer", self),
            }
        })
    }

    pub fn to_i64(self, vm: &mut Vm) -> Result<i64> {
        vm.scope(|vm| match self.index(vm)?.integer(vm).to_i64() {
            Some(number) => Ok(number),
            None => raise!(vm, OverflowError, "Python int too large to convert to C long"),
        })
    }

    /// The lowest 64 bits of `operator.index(self)`, in two's complement.
    pub fn to_wrapped_u64(self, vm: &mut Vm) -> Result<u64> {
        vm.scope(|vm| Ok(self.index(vm)?.integer(vm).wrapped()))
    }

    /// This int, as neither a bool nor an instance of a subclass.
    pub fn exact_int<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if self.as_small().is_some() || self.is_exactly(&INT) {
            return Ok(vm.root(self.get(vm)));
        } else if SPEED_OVER_SIZE && let Some(small) = as_immediate(self.integer(vm).signed()) {
            return Ok(vm.root(small));
        }
        binary(BinaryOp::Add, self, ZERO, vm)
    }

    /// The magnitude of this int.
    pub fn int_abs<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if self.is_negative_int(vm) { binary(BinaryOp::Subtract, ZERO, self, vm) } else { self.exact_int(vm) }
    }

    /// The float nearest to this int.
    pub fn int_to_f64(self, vm: &mut Vm) -> Result<f64> {
        if let Some(number) = self.as_small() {
            return Ok(number as f64);
        }
        let integer = self.integer(vm);
        let magnitude = doubles::to_f64(integer.signed().limbs, 0, false);
        if !doubles::is_finite(magnitude) {
            return raise!(vm, OverflowError, "int too large to convert to float");
        }
        Ok(if integer.negative { -magnitude } else { magnitude })
    }

    /// This exact int as an instance of `class`.
    pub(super) fn int_as_instance<'s>(self, class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if class == INT.handle() {
            return Ok(vm.root(self.get(vm)));
        }
        let made = vm.instantiate::<BoxedInt>(class, size_of_val(self.integer(vm).signed().limbs))?;
        made.view(vm).is_negative.set(self.is_negative_int(vm));
        let (space, [source]) = made.limbs_mut_with([self], vm);
        limbs::assign(space, source.integer().signed().limbs);
        Ok(made.any())
    }
}

impl<'s> Vm<'s> {
    /// `int(number)`
    pub fn new_int_from_f64(&mut self, number: f64) -> Result<Handle<'s>> {
        let (mantissa, exponent) = doubles::decompose(number);
        if exponent < 30 - 52 {
            let whole = ((mantissa >> 22) as u32 >> (-22 - exponent).min(31)) as isize;
            return Ok(self.root(Value::wrapping_small(if number.is_sign_negative() { -whole } else { whole })));
        } else if number.is_nan() {
            return raise!(self, ValueError, "cannot convert float NaN to integer");
        } else if !doubles::is_finite(number) {
            return raise!(self, OverflowError, "cannot convert float infinity to integer");
        }
        let whole = word::split(mantissa >> (-exponent).max(0));
        let whole = self.new_big_int(Signed::new(number.is_sign_negative(), &whole))?;
        if exponent <= 0 {
            return Ok(whole);
        }
        binary(BinaryOp::ShiftLeft, whole, self.root(Value::wrapping_small(exponent as isize)), self)
    }
}
