//! A Python value in one machine word.
//!
//! ```text
//!   32 bits      64 bits
//!   .......1     .......1    a small int
//!   ......00     .....000    the address of an object, in the arena or in ROM (0: no value)
//!   ......10     .....100    None, False or True
//!                ......10    a float of everyday size
//! ```
//!
//! Adding a bias to a double makes two of its exponent bits equal the tag for zero and for
//! magnitudes from 2**-127 to 2**129. A rotation then brings them to the bottom, and nothing is lost.

use core::marker::PhantomData;
use core::num::NonZeroUsize;

use anthill_macros::{hot, outlined};

use super::{Any, Kind, Layout, Shape, WORD};
use crate::object::{NativeType, Type};
use crate::types::{bool::BOOL, float::FLOAT, int::INT, singletons::NONE_TYPE};

const SPECIAL_TAG: usize = WORD / 2;
const FLOAT_TAG: u64 = 0b10;
const FLOAT_BIAS: u64 = 1 << 59 | FLOAT_TAG << 60;
const FLOAT_ROTATION: u32 = 4;

/// A value that is valid until the next allocation. `==` is Python's `is`.
#[repr(transparent)]
pub struct Value<'v, T = Any>(NonZeroUsize, PhantomData<&'v T>);

impl<T> Clone for Value<'_, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Value<'_, T> {}

impl<T, U: AsValue> PartialEq<U> for Value<'_, T> {
    #[inline(always)]
    fn eq(&self, other: &U) -> bool {
        self.word() == other.bits().get()
    }
}

/// A value, a handle or a view, where one of kind `T` is about to be stored.
///
/// # Safety
/// `bits` must be a live value of kind `T`.
pub unsafe trait AsValue<T = Any> {
    fn bits(&self) -> NonZeroUsize;
}

// SAFETY: a `Value` is live for its lifetime.
unsafe impl<T> AsValue for Value<'_, T> {
    #[inline(always)]
    fn bits(&self) -> NonZeroUsize {
        self.0
    }
}

// SAFETY: as above.
unsafe impl<T: Kind> AsValue<T> for Value<'_, T> {
    #[inline(always)]
    fn bits(&self) -> NonZeroUsize {
        self.0
    }
}

impl Value<'static> {
    pub const NONE: Self = Self::special(0);
    pub const FALSE: Self = Self::special(1);
    pub const TRUE: Self = Self::special(2);
    pub const SMALL_MAX: isize = isize::MAX >> 1;

    const fn special(number: usize) -> Self {
        // SAFETY: the tag makes it an immediate, and not zero.
        unsafe { Self::from_word(number * WORD + SPECIAL_TAG) }
    }

    #[inline(always)]
    pub const fn bool(truth: bool) -> Self {
        Self::special(1 + truth as usize)
    }

    /// `None` if `number` needs a box.
    #[inline(always)]
    pub const fn small(number: isize) -> Option<Self> {
        if number << 1 >> 1 == number { Some(Self::wrapping_small(number)) } else { None }
    }

    /// Drops the top bit of `number`: for bytes, lengths and others that are known to fit.
    #[inline(always)]
    pub const fn wrapping_small(number: isize) -> Self {
        // SAFETY: the tag makes it an immediate, and not zero.
        unsafe { Self::from_word((number << 1 | 1) as usize) }
    }

    /// `None` if `number` needs a box, as all do on 32 bits. A NaN is boxed so that it has an identity.
    #[inline(always)]
    pub fn immediate_float(number: f64) -> Option<Self> {
        let rotated = number.to_bits().wrapping_add(FLOAT_BIAS).rotate_left(FLOAT_ROTATION);
        // SAFETY: the tag makes it an immediate, and not zero.
        (WORD == 8 && rotated & 0b11 == FLOAT_TAG && !number.is_nan())
            .then(|| unsafe { Self::from_word(rotated as usize) })
    }
}

impl<'v, T> Value<'v, T> {
    /// # Safety
    /// `word` must be a value of kind `T` that stays live and in place for `'v`.
    #[inline(always)]
    pub(crate) const unsafe fn from_word(word: usize) -> Self {
        // SAFETY: no value is zero.
        Value(unsafe { NonZeroUsize::new_unchecked(word) }, PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn word(self) -> usize {
        self.0.get()
    }

    #[inline(always)]
    pub const fn any(self) -> Value<'v> {
        Value(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self == Value::NONE
    }

    /// Whether the value is an address, and not an immediate.
    #[inline(always)]
    pub fn is_object(self) -> bool {
        self.word().is_multiple_of(WORD)
    }

    /// The number in a small int. A bool is not one.
    #[inline(always)]
    pub fn as_small(self) -> Option<isize> {
        if self.word() & 1 != 0 { Some(self.word() as isize >> 1) } else { None }
    }

    #[inline(always)]
    pub fn as_bool(self) -> Option<bool> {
        if self == Value::TRUE {
            Some(true)
        } else if self == Value::FALSE {
            Some(false)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn as_immediate_float(self) -> Option<f64> {
        let bits = self.word() as u64;
        if WORD == 8 && bits & 0b11 == FLOAT_TAG {
            Some(f64::from_bits(bits.rotate_right(FLOAT_ROTATION).wrapping_sub(FLOAT_BIAS)))
        } else {
            None
        }
    }

    /// The shape in an object's header. An immediate has no header.
    #[inline(always)]
    pub(crate) fn header(self) -> Option<&'v Shape> {
        if !self.is_object() {
            return None;
        }
        // SAFETY: an object starts with the address of its shape, which it keeps alive.
        Some(unsafe { *(self.word() as *const &Shape) })
    }

    #[outlined]
    pub fn shape(self) -> &'v Shape {
        self.shape_inline()
    }

    /// The same, for code that runs from RAM.
    #[inline(always)]
    pub fn shape_inline(self) -> &'v Shape {
        match self.header() {
            Some(shape) => shape,
            None => immediate_type(self.any()).shape(),
        }
    }

    /// `type(self)`
    #[outlined]
    pub fn class(self) -> Value<'v, Type> {
        self.class_inline()
    }

    /// The same, for code that runs from RAM.
    #[inline(always)]
    pub fn class_inline(self) -> Value<'v, Type> {
        self.shape_inline().class()
    }

    /// Whether this is an object of exactly the built-in type `native`, and not an immediate.
    #[inline(always)]
    pub fn is_exactly(self, native: &NativeType) -> bool {
        matches!(self.header(), Some(shape) if core::ptr::eq(shape, native.shape()))
    }

    /// Whether this is a `U`, or an instance of a subclass.
    #[inline(always)]
    pub fn is<U: Kind>(self) -> bool {
        U::matches(self.any())
    }

    #[inline(always)]
    pub fn cast<U: Kind>(self) -> Option<Value<'v, U>> {
        if self.is::<U>() { Some(Value(self.0, PhantomData)) } else { None }
    }

    #[inline(always)]
    pub fn view_as<U: Layout>(self) -> Option<&'v U> {
        match self.cast::<U>() {
            Some(value) => Some(value.view()),
            None => None,
        }
    }

    /// The view of an object whose type is exactly the one that `U` was declared for.
    #[inline(always)]
    pub fn view_exact<U: Layout>(self) -> Option<&'v U> {
        // SAFETY: a built-in type is the shape of its own instances.
        if self.is_exactly(U::native()) { Some(unsafe { &*(self.word() as *const U) }) } else { None }
    }
}

impl<'v, T: Layout> Value<'v, T> {
    #[inline(always)]
    pub fn view(self) -> &'v T {
        // SAFETY: the value is an object with layout `T`, and stays in place for `'v`.
        unsafe { &*(self.word() as *const T) }
    }
}

#[hot]
fn immediate_type(value: Value<'_>) -> &'static NativeType {
    if value.as_small().is_some() {
        &INT
    } else if value.as_immediate_float().is_some() {
        &FLOAT
    } else if value.is_none() {
        &NONE_TYPE
    } else {
        &BOOL
    }
}
