//! The two sorts of field in an object: those that the collector traces, and those that it skips.

use core::cell::{Cell, UnsafeCell};
use core::marker::PhantomData;

use super::{Any, AsValue, Layout, Value};

/// A place that holds a value of kind `T`, or is unset. The collector traces it.
#[repr(transparent)]
pub struct Field<T = Any>(Cell<usize>, PhantomData<T>);

impl<T> Field<T> {
    #[inline(always)]
    pub fn find(&self) -> Option<Value<'_, T>> {
        // SAFETY: a field is reached through a borrow of the VM, and the collector keeps it current.
        if self.is_set() { Some(unsafe { Value::from_word(self.0.get()) }) } else { None }
    }

    /// The value, with Python's `None` standing in when there is none.
    #[inline(always)]
    pub fn get(&self) -> Value<'_> {
        match self.find() {
            Some(value) => value.any(),
            None => Value::NONE,
        }
    }

    #[inline(always)]
    pub fn is_set(&self) -> bool {
        self.0.get() != 0
    }

    #[inline(always)]
    pub fn set(&self, value: impl AsValue<T>) {
        self.0.set(value.bits().get());
    }

    #[inline(always)]
    pub fn set_or_clear(&self, value: Option<impl AsValue<T>>) {
        self.0.set(value.map_or(0, |value| value.bits().get()));
    }

    #[inline(always)]
    pub fn copy_from(&self, other: &Field<T>) {
        self.0.set(other.0.get());
    }

    #[inline(always)]
    pub fn swap(&self, other: &Field<T>) {
        other.0.set(self.0.replace(other.0.get()));
    }

    #[inline(always)]
    pub fn clear(&self) {
        self.0.set(0);
    }

    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        self as *const Self as usize
    }

    #[inline(always)]
    pub(crate) fn word(&self) -> usize {
        self.0.get()
    }

    /// # Safety
    /// `word` must be zero, a live value of kind `T`, or gone before the collector or `find` sees it.
    #[inline(always)]
    pub(crate) unsafe fn set_word(&self, word: usize) {
        self.0.set(word);
    }
}

impl<T: Layout> Field<T> {
    #[inline(always)]
    pub fn view(&self) -> Option<&T> {
        match self.find() {
            Some(value) => Some(value.view()),
            None => None,
        }
    }
}

impl Field {
    /// Copies as many fields as both runs have. They may overlap.
    #[inline]
    pub fn copy(to: &[Field], from: &[Field]) {
        // SAFETY: fields are cells, and both runs are long enough.
        unsafe { core::ptr::copy(from.as_ptr(), to.as_ptr().cast_mut(), to.len().min(from.len())) }
    }
}

/// A field of plain data. It needs no more than the chip's four-byte alignment, whatever `T` needs.
#[repr(C, packed(4))]
pub struct Raw<T>(UnsafeCell<T>);

impl<T: Plain> Raw<T> {
    #[inline(always)]
    pub fn get(&self) -> T {
        // SAFETY: the packed copy makes no assumption about alignment.
        unsafe { (*(self as *const Self).cast::<Packed<T>>()).0 }
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        // SAFETY: as above, and the field is a cell to which no reference is given out.
        unsafe { (*(self as *const Self).cast::<Packed<T>>().cast_mut()).0 = value }
    }
}

#[repr(C, packed(4))]
struct Packed<T>(T);

/// Data that is valid as all zeros, and points at nothing that moves.
///
/// # Safety
/// Both must be true of the type.
pub unsafe trait Plain: Copy {}

macro_rules! plain {
    ($($number:ty)*) => {$(
        // SAFETY: zero is a number, and `false`.
        unsafe impl Plain for $number {}
    )*};
}

plain!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

// SAFETY: each item is plain.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

// SAFETY: zero is `None`, and a static does not move.
unsafe impl<T> Plain for Option<&'static T> {}

pub trait IsRaw {}
impl<T: Plain> IsRaw for Raw<T> {}

pub trait IsTraced {}
impl<T> IsTraced for Field<T> {}

/// Lets `#[object]` refuse a field that is neither `Raw` nor `Field`.
pub const fn assert_raw<T: IsRaw>() {}
pub const fn assert_traced<T: IsTraced>() {}
