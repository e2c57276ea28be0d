//! `int`

mod small;

pub use small::small_binary;

use crate::prelude::*;

/// An int that is not small, or an instance of a subclass. The tail is the limbs of its magnitude.
#[object(INT, bytes)]
pub struct BoxedInt {
    pub is_negative: Raw<bool>,
}

pub static INT: NativeType = NativeType::new::<BoxedInt>(&INT, "int").subclassable();

/// Hashes are taken modulo this prime, as in CPython.
const HASH_MODULUS: isize = isize::MAX >> if usize::BITS == 64 { 2 } else { 0 };

#[inline(always)]
pub fn hash_small(number: isize) -> isize {
    let reduced =
        if usize::BITS == 32 || number.unsigned_abs() < HASH_MODULUS as usize { number } else { number % HASH_MODULUS };
    if reduced == -1 { -2 } else { reduced }
}

/// `None` if the value is not an int.
pub fn hash_int(value: Value) -> Option<isize> {
    value.int_as_isize().map(hash_small)
}

impl Value<'_> {
    /// The number in any int or bool, if it fits.
    pub fn int_as_isize(self) -> Option<isize> {
        self.as_small().or(self.as_bool().map(isize::from))
    }
}

impl<'s> Vm<'s> {
    pub fn new_int(&mut self, number: i64) -> Result<Handle<'s>> {
        if let Some(small) = isize::try_from(number).ok().and_then(Value::small) {
            return Ok(self.root(small));
        }
        let magnitude = number.unsigned_abs();
        let limbs = [magnitude as u32, (magnitude >> 32) as u32];
        let limbs = &limbs[..1 + usize::from(limbs[1] != 0)];
        let boxed = self.allocate_with_tail::<BoxedInt>(size_of_val(limbs))?;
        boxed.view(self).is_negative.set(number < 0);
        boxed.limbs_mut(self).copy_from_slice(limbs);
        Ok(boxed.any())
    }

    /// The int that a literal's ASCII digits spell.
    pub fn new_int_from_digits(&mut self, digits: Handle<Bytes>, radix: u32) -> Result<Handle<'s>> {
        INT.handle().call(&[digits.any(), self.root(Value::wrapping_small(radix as isize))], self)
    }
}

impl Handle<'_> {
    /// `operator.index(self)`
    pub fn index<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if self.is_instance_of(INT.handle(), vm) {
            return Ok(vm.root(self.get(vm)));
        }
        match self.call_special(names::__index__, &[], vm)? {
            Some(index) if index.is_instance_of(INT.handle(), vm) => Ok(index),
            Some(other) => raise!(vm, TypeError, "__index__ returned non-int (type {t})", other),
            None => raise!(vm, TypeError, "'{t}' object cannot be interpreted as an integer", self),
        }
    }

    /// `operator.index(self)`, with `OverflowError` if it does not fit.
    pub fn to_isize(self, vm: &mut Vm) -> Result<isize> {
        match vm.scope(|vm| self.index(vm).map(|index| index.get(vm).int_as_isize()))? {
            Some(number) => Ok(number),
            None => raise!(vm, OverflowError, "cannot fit '{t}' into an index-sized integer", self),
        }
    }

    /// `operator.index(self)`, or the nearest `isize`.
    pub fn to_isize_saturating(self, vm: &mut Vm) -> Result<isize> {
        self.to_isize(vm)
    }

    pub fn to_i64(self, vm: &mut Vm) -> Result<i64> {
        self.to_isize(vm).map(|number| number as i64)
    }
}
