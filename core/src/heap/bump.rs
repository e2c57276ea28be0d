//! Making the commonest objects where that needs no more than a bump of the heap.
//!
//! These never collect or raise, so the values that a caller holds stay valid. Each gives `None` if there is no room.

use anthill_macros::hot;

use super::words::{copy_words, zero_few_words};
use super::{Array, Fixed, Handle, Handles, Kind, List, Value, Vm, WORD, WithValues};
use crate::object::Type;
use crate::types::float::BoxedFloat;
use crate::types::int::BoxedInt;

impl<'s> Vm<'s> {
    /// An instance of a class that has the layout of `object` and no `__del__`.
    #[inline(always)]
    pub(crate) fn try_new_plain_instance(&mut self, class: Value<Type>) -> Option<Value<'_>> {
        let shape = class.instance_shape().as_shape();
        let object = self.arena.bump(usize::from(shape.words) * WORD)? as *mut usize;
        // SAFETY: the space is new, and zeros are valid in every layout.
        unsafe {
            object.write(shape.address());
            zero_few_words(object.add(1), self.arena.top as *mut usize);
            Some(Value::from_word(object as usize))
        }
    }

    /// An object whose tail is a copy of `items`. `T` has no fields.
    #[inline(always)]
    pub(crate) fn try_copy_of<T: WithValues>(&mut self, items: Handles) -> Option<Handle<'s, T>> {
        let copy = self.try_copy_as::<T>(items)?.word();
        // SAFETY: it has just been made.
        Some(self.root_inline(unsafe { Value::from_word(copy) }))
    }

    /// The same, with no handle.
    #[inline(always)]
    pub(crate) fn try_copy_as<T: WithValues>(&mut self, items: Handles) -> Option<Value<'_, T>> {
        const { assert!(size_of::<T>() == 2 * WORD) };
        let object = self.arena.bump((2 + items.len()) * WORD)? as *mut usize;
        // SAFETY: the space is new, and every word of it is written.
        unsafe {
            object.write(T::native().shape().address());
            object.add(1).write(items.len());
            copy_words(object.add(2), items.fields(self).as_ptr().cast(), items.len());
            Some(Value::from_word(object as usize))
        }
    }

    /// An object whose only fields are `values`.
    #[inline(always)]
    pub(crate) fn try_new_holding<T: Fixed, const N: usize>(&mut self, values: [Value; N]) -> Option<Value<'_, T>> {
        const { assert!(size_of::<T>() == (1 + N) * WORD && T::VALUES as usize == N) };
        let object = self.arena.bump(size_of::<T>())? as *mut usize;
        // SAFETY: the space is new, and every word of it is written.
        unsafe {
            object.write(T::native().shape().address());
            object.add(1).cast::<[Value; N]>().write(values);
            Some(Value::from_word(object as usize))
        }
    }

    /// A list of `items`.
    #[inline(never)]
    #[hot]
    pub(crate) fn try_new_list(&mut self, items: Handles) -> Option<Value<'_, List>> {
        let storage = if items.is_empty() { 0 } else { self.try_copy_as::<Array>(items)?.word() };
        let list = self.arena.bump(size_of::<List>())?;
        // SAFETY: the space is new, and these are the header, the length and the storage.
        unsafe {
            (list as *mut [usize; 3]).write([List::native().shape().address(), items.len(), storage]);
            Some(Value::from_word(list))
        }
    }

    #[inline(always)]
    pub(crate) fn try_new_float(&mut self, number: f64) -> Option<Value<'_>> {
        if let Some(immediate) = Value::immediate_float(number) {
            return Some(immediate);
        }
        let address = self.arena.bump(size_of::<BoxedFloat>())?;
        // SAFETY: the space is new, and both words of the layout are written.
        let boxed = unsafe {
            (address as *mut usize).write(BoxedFloat::native().shape().address());
            Value::<BoxedFloat>::from_word(address)
        };
        boxed.view().number.set(number);
        Some(boxed.any())
    }

    /// An int that is not small.
    #[inline(always)]
    pub(crate) fn try_new_wide_int(&mut self, negative: bool, magnitude: u64) -> Option<Value<'_>> {
        let length = if magnitude >> 32 == 0 { 4usize } else { 8 };
        let address = self.arena.bump(size_of::<BoxedInt>() + length.next_multiple_of(WORD))?;
        // SAFETY: the space is new, and the header, the length, the sign and the limbs are all written.
        unsafe {
            let object = address as *mut usize;
            object.write(BoxedInt::native().shape().address());
            object.add(1).write(length);
            let limbs = (address + size_of::<BoxedInt>()) as *mut u32;
            limbs.write(magnitude as u32);
            if length == 8 {
                limbs.add(1).write((magnitude >> 32) as u32);
            }
            let boxed = Value::<BoxedInt>::from_word(address);
            boxed.view().is_negative.set(negative);
            Some(boxed.any())
        }
    }
}
