//! Handles: values that survive collections, because they sit in slots that the collector updates.

use core::marker::PhantomData;
use core::num::NonZeroUsize;
use core::ops::Deref;
use core::ptr::NonNull;

use super::{Any, AsValue, Field, Kind, Layout, Static, Value, Vm};
use crate::object::NativeType;

/// A value that is valid until scope `'s` ends. `==` is Python's `is`.
#[repr(transparent)]
pub struct Handle<'s, T = Any>(NonNull<usize>, PhantomData<&'s T>);

impl<T> Clone for Handle<'_, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<'_, T> {}

impl<T, U: AsValue> PartialEq<U> for Handle<'_, T> {
    #[inline(always)]
    fn eq(&self, other: &U) -> bool {
        self.peek() == *other
    }
}

impl<'s, T: Kind> Deref for Handle<'s, T> {
    type Target = Handle<'s>;

    #[inline(always)]
    fn deref(&self) -> &Handle<'s> {
        // SAFETY: the two differ only in a marker.
        unsafe { &*(self as *const Self).cast() }
    }
}

// SAFETY: the collector keeps the slot current.
unsafe impl<T> AsValue for Handle<'_, T> {
    #[inline(always)]
    fn bits(&self) -> NonZeroUsize {
        AsValue::<Any>::bits(&self.peek())
    }
}

// SAFETY: as above.
unsafe impl<T: Kind> AsValue<T> for Handle<'_, T> {
    #[inline(always)]
    fn bits(&self) -> NonZeroUsize {
        AsValue::<Any>::bits(self)
    }
}

impl Handle<'static> {
    pub const NONE: Self = Static::NONE.handle();
    pub const FALSE: Self = Static::FALSE.handle();
    pub const TRUE: Self = Static::TRUE.handle();

    #[inline]
    pub const fn bool(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}

impl<'s, T> Handle<'s, T> {
    /// # Safety
    /// For all of `'s`, `slot` must stay in place and hold a value of kind `T` that is kept current.
    #[inline(always)]
    pub(crate) const unsafe fn from_slot(slot: *const usize) -> Self {
        // SAFETY: a slot has an address.
        Handle(unsafe { NonNull::new_unchecked(slot.cast_mut()) }, PhantomData)
    }

    /// The value, which the caller must be done with before anything allocates.
    #[inline(always)]
    pub(super) fn peek(self) -> Value<'s, T> {
        // SAFETY: the slot holds a value of kind `T`.
        unsafe { Value::from_word(*self.0.as_ptr()) }
    }

    #[inline(always)]
    pub fn get<'v>(self, _vm: &'v Vm) -> Value<'v, T> {
        // SAFETY: nothing moves while the VM is borrowed.
        unsafe { Value::from_word(self.peek().word()) }
    }

    #[inline(always)]
    pub const fn any(self) -> Handle<'s> {
        Handle(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.peek().is_none()
    }

    /// `None` in place of Python's `None`.
    #[inline(always)]
    pub fn unless_none(self) -> Option<Self> {
        if self.is_none() { None } else { Some(self) }
    }

    #[inline(always)]
    pub fn as_small(self) -> Option<isize> {
        self.peek().as_small()
    }

    #[inline(always)]
    pub fn is_exactly(self, native: &NativeType) -> bool {
        self.peek().is_exactly(native)
    }

    #[inline(always)]
    pub fn is<U: Kind>(self) -> bool {
        self.cast::<U>().is_some()
    }

    #[inline(always)]
    pub fn cast<U: Kind>(self) -> Option<Handle<'s, U>> {
        if self.peek().is::<U>() { Some(Handle(self.0, PhantomData)) } else { None }
    }
}

impl<'s> Handle<'s> {
    /// # Safety
    /// The value must be a `U`.
    #[inline(always)]
    pub(crate) unsafe fn cast_unchecked<U: Kind>(self) -> Handle<'s, U> {
        debug_assert!(self.is::<U>());
        Handle(self.0, PhantomData)
    }
}

impl<T: Layout> Handle<'_, T> {
    #[inline(always)]
    pub fn view<'v>(self, vm: &'v Vm) -> &'v T {
        self.get(vm).view()
    }
}

/// A slot whose value can be replaced: an accumulator that a loop or an inner scope writes to.
#[repr(transparent)]
pub struct Local<'s, T = Any>(pub(super) Handle<'s, T>);

impl<T> Clone for Local<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Local<'_, T> {}

impl<'s, T> Local<'s, T> {
    #[inline(always)]
    pub fn set(self, value: impl AsValue<T>) {
        // SAFETY: the slot is on the VM's stack, and its kind does not change.
        unsafe { self.0.0.write(value.bits().get()) }
    }

    #[inline(always)]
    pub fn get<'v>(self, vm: &'v Vm) -> Value<'v, T> {
        self.0.get(vm)
    }

    /// A handle to the value that it has now.
    #[inline(always)]
    pub fn handle<'i>(self, vm: &Vm<'i>) -> Handle<'i, T> {
        vm.root(self.get(vm))
    }

    /// A handle that follows the slot. Narrowing it would be unsound, so it stays inside the crate.
    #[inline(always)]
    pub(crate) fn follow(self) -> Handle<'s, T> {
        self.0
    }
}

/// A run of slots, such as the arguments of a call.
#[derive(Clone, Copy)]
pub struct Handles<'s>(&'s [Field]);

impl<'s> Handles<'s> {
    pub const EMPTY: Handles<'static> = Handles(&[]);

    /// # Safety
    /// The slots must be on the VM's stack, and unchanged by all but the collector for `'s`.
    #[inline(always)]
    pub(crate) unsafe fn from_slots(slots: &'s [Field]) -> Self {
        Handles(slots)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<Handle<'s>> {
        match self.0.get(index) {
            // SAFETY: the slot is set, and lasts for `'s`.
            Some(slot) if slot.is_set() => Some(unsafe { Handle::from_slot(slot.address() as *const usize) }),
            _ => None,
        }
    }

    /// # Safety
    /// The slot must be in the run, and set.
    #[inline(always)]
    pub(crate) unsafe fn get_unchecked(self, index: usize) -> Handle<'s> {
        debug_assert!(self.0[index].is_set());
        // SAFETY: the caller's promise.
        unsafe { Handle::from_slot(self.0.as_ptr().add(index).cast()) }
    }

    /// # Safety
    /// `count` must be at most the length.
    #[inline(always)]
    pub(crate) unsafe fn split_unchecked(self, count: usize) -> (Self, Self) {
        let (first, slots) = (self.0.as_ptr(), core::slice::from_raw_parts);
        // SAFETY: the caller's promise.
        unsafe { (Handles(slots(first, count)), Handles(slots(first.add(count), self.len() - count))) }
    }

    #[inline(always)]
    pub fn skip(self, count: usize) -> Self {
        Handles(self.0.get(count..).unwrap_or(&[]))
    }

    #[inline(always)]
    pub fn take(self, count: usize) -> Self {
        Handles(self.0.get(..count).unwrap_or(self.0))
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Handle<'s>> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.get(index).unwrap_or(Handle::NONE))
    }

    #[inline(always)]
    pub fn fields<'v>(self, _vm: &'v Vm) -> &'v [Field]
    where
        's: 'v,
    {
        self.0
    }
}

impl<'s, T> From<Handle<'s, T>> for Handles<'s> {
    #[inline(always)]
    fn from(handle: Handle<'s, T>) -> Self {
        // SAFETY: a handle's slot is a run of one.
        Handles(core::slice::from_ref(unsafe { handle.0.cast().as_ref() }))
    }
}
