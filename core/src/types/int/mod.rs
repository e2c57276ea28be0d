//! `int`
//!
//! An int that fits a word less its tag is immediate. Any other is a sign and 32-bit limbs in one object, and no
//! result is ever boxed that could be immediate. Arithmetic has three gears, each of which gives up to the next:
//! `small_binary` works on tagged words, `wide` on magnitudes of 64 bits, and `arithmetic` on limbs. Very long ints are
//! first cut into pieces by `long`.

mod arithmetic;
mod convert;
mod format;
mod long;
mod methods;
mod parse;
mod power;
mod wide;

use core::cmp::Ordering;

use anthill_number::signed::Signed;
use anthill_number::{limbs, word};
pub use arithmetic::immediate_binary;
pub use arithmetic::{Work, binary, compute, div_mod};
pub use format::{PlainInt, format_int, repr};
pub use parse::{DigitLimit, ascii_numeral, numeral_bytes};
pub use power::small_power;
pub use power::{check_room, modular_power};
pub use wide::{four_limbs, wide_binary};

use super::number;
use crate::features::{WHOLE_LANGUAGE, when};
use crate::heap::Static;
pub use crate::heap::small_binary;
use crate::prelude::*;

/// An int that is not small, or an instance of a subclass. The tail is the limbs of its magnitude, trimmed.
#[object(INT, bytes)]
pub struct BoxedInt {
    pub is_negative: Raw<bool>,
}

pub static INT: NativeType =
    NativeType::new::<BoxedInt>(&INT, "int").flag(TypeFlags::VARIED).subclassable().methods(&[
        &number::any::INT_METHODS,
        &number::parts::INT_METHODS,
        &number::real::INT_METHODS,
        &methods::INT_METHODS,
        when(WHOLE_LANGUAGE, &methods::rare::INT_METHODS),
    ]);

pub const ZERO: Handle<'static> = Static::small(0).handle();
pub const ONE: Handle<'static> = Static::small(1).handle();
pub const MINUS_ONE: Handle<'static> = Static::small(-1).handle();

impl BoxedInt {
    #[inline(always)]
    pub fn signed(&self) -> Signed<'_> {
        Signed { negative: self.is_negative.get(), limbs: self.limbs() }
    }
}

/// Any int or bool, taken apart.
#[derive(Clone, Copy)]
pub struct Integer<'v> {
    pub negative: bool,
    /// The magnitude is in one of these two.
    boxed: &'v [u32],
    immediate: [u32; 2],
}

impl Integer<'_> {
    pub fn signed(&self) -> Signed<'_> {
        let limbs = if self.boxed.is_empty() { limbs::trimmed(&self.immediate) } else { self.boxed };
        Signed { negative: self.negative, limbs }
    }

    pub fn bit_length(&self) -> usize {
        limbs::bit_length(self.signed().limbs)
    }

    /// The lowest 64 bits in two's complement.
    pub fn wrapped(&self) -> u64 {
        let low = limbs::low_u64(self.signed().limbs);
        if self.negative { low.wrapping_neg() } else { low }
    }

    pub fn to_i64(&self) -> Option<i64> {
        let wrapped = self.wrapped() as i64;
        (self.boxed.len() <= 2 && (wrapped < 0) == self.negative).then_some(wrapped)
    }

    /// Whether so many bits, up to 64, hold this number.
    pub fn fits(&self, bits: usize, is_signed: bool) -> bool {
        self.bit_length() <= bits && self.negative == (is_signed && self.wrapped() >> (bits - 1) & 1 != 0)
    }
}

impl<'v> Value<'v> {
    /// Whether this is an int, a bool or an instance of a subclass.
    #[inline]
    pub fn is_int(self) -> bool {
        self.as_small().is_some() || self.as_bool().is_some() || self.is::<BoxedInt>()
    }

    /// Whether this is exactly an int or a bool, so that it has no ideas of its own about arithmetic.
    #[outlined]
    pub fn is_built_in_int(self) -> bool {
        self.as_small().is_some() || self.is_exactly(&INT) || self.as_bool().is_some()
    }

    /// The small int that a bool stands for. Any other value stays as it is.
    #[inline(always)]
    pub fn with_bool_as_int(self) -> Value<'v> {
        self.as_bool().map_or(self, |truth| Value::wrapping_small(truth.into()))
    }

    /// The parts of an int. Anything else reads as zero.
    pub fn integer(self) -> Integer<'v> {
        if let Some(boxed) = self.view_as::<BoxedInt>() {
            return Integer { negative: boxed.is_negative.get(), boxed: boxed.limbs(), immediate: [0; 2] };
        }
        let number = self.as_small().unwrap_or((self == Value::TRUE).into());
        Integer { negative: number < 0, boxed: &[], immediate: word::split(number.unsigned_abs() as u64) }
    }

    /// The number in any int or bool, if it fits.
    pub fn int_as_isize(self) -> Option<isize> {
        self.as_small().or_else(|| self.is_int().then(|| self.integer().to_i64()?.try_into().ok())?)
    }
}

impl Handle<'_> {
    /// The parts of an int. Anything else reads as zero.
    #[outlined]
    pub fn integer<'v>(self, vm: &'v Vm) -> Integer<'v> {
        self.get(vm).integer()
    }

    #[outlined]
    pub fn is_negative_int(self, vm: &Vm) -> bool {
        match self.get(vm).view_as::<BoxedInt>() {
            Some(boxed) => boxed.is_negative.get(),
            None => self.as_small().is_some_and(|number| number < 0),
        }
    }

    #[inline(never)]
    pub fn int_bit_length(self, vm: &Vm) -> usize {
        self.integer(vm).bit_length()
    }

    /// Compares two ints.
    #[inline(never)]
    pub fn int_order(self, other: Handle, vm: &Vm) -> Ordering {
        match (self.as_small(), other.as_small()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.integer(vm).signed().compare(other.integer(vm).signed()),
        }
    }
}

/// The immediate for this number, if there is one.
fn as_immediate(number: Signed) -> Option<Value<'static>> {
    let magnitude = isize::try_from(limbs::low_u64(number.limbs)).ok().filter(|_| number.limbs.len() <= 2)?;
    Value::small(if number.negative { -magnitude } else { magnitude })
}

impl<'s> Vm<'s> {
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub fn new_int(&mut self, number: i64) -> Result<Handle<'s>> {
        match isize::try_from(number).ok().and_then(Value::small) {
            Some(small) => Ok(self.root(small)),
            None => self.new_big_int(Signed::new(number < 0, &word::split(number.unsigned_abs()))),
        }
    }

    #[inline(never)]
    pub fn new_unsigned(&mut self, number: u64) -> Result<Handle<'s>> {
        self.new_big_int(Signed::new(false, &word::split(number)))
    }

    pub fn new_big_int(&mut self, number: Signed) -> Result<Handle<'s>> {
        if let Some(small) = as_immediate(number) {
            return Ok(self.root(small));
        }
        let boxed = self.allocate_with_tail::<BoxedInt>(size_of_val(number.limbs))?;
        boxed.view(self).is_negative.set(number.negative);
        limbs::assign(boxed.limbs_mut(self), number.limbs);
        Ok(boxed.any())
    }

    /// The int that a literal's ASCII digits spell.
    pub fn new_int_from_digits(&mut self, digits: Handle<Bytes>, radix: u32) -> Result<Handle<'s>> {
        parse::from_digits(digits.any(), 0..digits.bytes(self).len(), false, radix, self)
    }
}

/// Hashes are taken modulo a prime of this many one bits, as in CPython, so that equal numbers hash alike.
const HASH_BITS: u32 = if usize::BITS == 64 { 61 } else { 31 };
pub const HASH_MODULUS: usize = (1 << HASH_BITS) - 1;
pub const HASH_OF_INFINITY: usize = 314_159;
pub const IMAGINARY_HASH_FACTOR: usize = 1_000_003;

#[inline(always)]
pub fn hash_small(number: isize) -> isize {
    let reduced =
        if usize::BITS == 32 || number.unsigned_abs() < HASH_MODULUS { number } else { number % HASH_MODULUS as isize };
    if reduced == -1 { -2 } else { reduced }
}

/// `None` if the value is not an int.
pub fn hash_int(value: Value) -> Option<isize> {
    value.is_int().then(|| hash_scaled(value.integer().signed(), 0))
}

/// The hash of `number * 2**exponent`. Modulo the prime, doubling is a rotation.
pub fn hash_scaled(number: Signed, exponent: i32) -> isize {
    let rotate = |hash: usize, count: u32| (hash << count) & HASH_MODULUS | hash >> (HASH_BITS - count);
    let reduce = |sum: usize| (sum & HASH_MODULUS) + (sum >> HASH_BITS);
    let mut hash = 0;
    for &limb in number.limbs.iter().rev() {
        hash = reduce(rotate(hash, 32 % HASH_BITS) + reduce(limb as usize));
    }
    let hash = rotate(hash, exponent.rem_euclid(HASH_BITS as i32) as u32);
    let hash = if hash == HASH_MODULUS { 0 } else { hash as isize };
    hash_small(if number.negative { -hash } else { hash })
}
