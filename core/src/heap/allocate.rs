//! Making objects, and making room for them.

use core::mem::MaybeUninit;

use anthill_macros::{hot, object};

use super::layout::tail_length;
use super::list::List;
use super::words::{copy_words, zero_few_words, zero_words};
use super::{Field, Fixed, Handle, Handles, Kind, Layout, Shape, Tail, Value, Vm, WORD, WithBytes, WithValues};
use crate::error::Result;
use crate::error::classes::{MemoryError, RecursionError};
use crate::features::SPEED_OVER_SIZE;
use crate::object::{NativeType, Type};
use crate::types::float::BoxedFloat;
use crate::types::int::BoxedInt;
use crate::types::object::OBJECT;

/// The values behind a list, a dict or any other container that grows.
#[object(ARRAY, values)]
pub struct Array {}

static ARRAY: NativeType = NativeType::new::<Array>(&ARRAY, "storage");

impl Field<Array> {
    /// The values of the storage, of which there are none while this is unset.
    #[inline(always)]
    pub fn slots(&self) -> &[Field] {
        match self.view() {
            Some(storage) => storage.items(),
            None => &[],
        }
    }
}

type GapFiller<'f> = &'f mut dyn FnMut(&Vm, &mut [MaybeUninit<u8>]) -> Option<usize>;

/// A size that no arena has room for, if `length` is absurd.
#[inline(always)]
fn size_with_tail(head: usize, tail: Tail, length: usize) -> usize {
    if length > usize::MAX / (2 * WORD) { usize::MAX } else { head + tail.words(length) * WORD }
}

impl<'s> Vm<'s> {
    /// A new object of the type that `T` was declared for. Its fields are zero or unset.
    #[inline(always)]
    pub fn allocate<T: Fixed>(&mut self) -> Result<Handle<'s, T>> {
        // SAFETY: the shape is that of `T`.
        self.allocate_fixed(T::native().shape(), size_of::<T>()).map(|object| unsafe { narrow(object) })
    }

    /// The same, with a tail of `length` zero bytes or unset values.
    #[inline(always)]
    pub fn allocate_with_tail<T: Layout>(&mut self, length: usize) -> Result<Handle<'s, T>> {
        let (shape, head) = (T::native().shape(), size_of::<T>());
        let object = match T::TAIL {
            Tail::None => self.allocate_fixed(shape, head),
            Tail::Values => self.allocate_values(shape, head, length),
            Tail::Bytes => self.allocate_bytes(shape, head, length),
        };
        // SAFETY: the shape is that of `T`.
        object.map(|object| unsafe { narrow(object) })
    }

    /// A new instance of `class`, which is any type with the layout `T`. `length` is that of the tail, if there is one.
    #[inline(always)]
    pub fn instantiate<T: Layout>(&mut self, class: Handle<Type>, length: usize) -> Result<Handle<'s, T>> {
        if SPEED_OVER_SIZE && class == T::native().value() {
            return self.allocate_with_tail(length);
        }
        // SAFETY: the layout has been checked.
        self.instantiate_layout(class, T::native(), length).map(|object| unsafe { narrow(object) })
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never), hot)]
    fn allocate_fixed(&mut self, shape: &'static Shape, size: usize) -> Result<Handle<'s>> {
        self.make_room_for(size)?;
        Ok(self.place(shape, size, None))
    }

    #[inline(never)]
    #[hot]
    fn allocate_values(&mut self, shape: &'static Shape, head: usize, length: usize) -> Result<Handle<'s>> {
        let size = size_with_tail(head, Tail::Values, length);
        self.make_room_for(size)?;
        Ok(self.place(shape, size, Some(length)))
    }

    #[inline(never)]
    fn allocate_bytes(&mut self, shape: &'static Shape, head: usize, length: usize) -> Result<Handle<'s>> {
        let size = size_with_tail(head, Tail::Bytes, length);
        self.make_room_for(size)?;
        Ok(self.place(shape, size, Some(length)))
    }

    #[inline(never)]
    #[hot]
    pub(crate) fn instantiate_layout(
        &mut self,
        class: Handle<Type>,
        layout: &NativeType,
        length: usize,
    ) -> Result<Handle<'s>> {
        let shape = class.get(self).instance_shape().as_shape();
        if !core::ptr::eq(shape.layout, layout) {
            return crate::raise!(self, TypeError, "cannot create '{n}' instances", class);
        }
        let length = if shape.tail == Tail::None { None } else { Some(length) };
        let size = size_with_tail(usize::from(shape.words) * WORD, shape.tail, length.unwrap_or(0));
        self.make_room_for(size)?;
        let object = self.place(class.get(self).instance_shape().as_shape(), size, length);
        if class.get(self).as_class().is_some() && self.special(object.get(self), crate::names::__del__).is_some() {
            self.finalize_later(object)?;
        }
        Ok(object)
    }

    /// An instance of a class that has the layout of `object` and no `__del__`.
    #[inline(always)]
    pub(crate) fn allocate_plain_instance(&mut self, class: Handle<Type>) -> Result<Handle<'s>> {
        // SAFETY: nothing is collected between reading the class and rooting the instance.
        match self.try_new_plain_instance(unsafe { Value::from_word(class.get(self).word()) }).map(Value::word) {
            // SAFETY: as above.
            Some(instance) => Ok(self.root_inline(unsafe { Value::from_word(instance) })),
            None => self.instantiate_layout(class, &OBJECT, 0),
        }
    }

    /// The same, if that needs no more than a bump.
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

    /// An object whose tail is a copy of `items`, if that needs no more than a bump. `T` has no fields.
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

    /// An object whose only fields are `values`, if that needs no more than a bump.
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

    /// A list of `items`, if that needs no more than two bumps.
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

    /// A float, if that needs no more than a bump. It moves nothing, so values stay valid.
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

    /// An int that is not small, if there is room without collecting.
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

    #[inline(always)]
    fn make_room_for(&mut self, size: usize) -> Result<()> {
        if self.arena.limit - self.arena.top < size { self.make_room(size, 0) } else { Ok(()) }
    }

    /// Puts an object in the room that has been made. That ran no Python, so a class still has the same shape.
    #[inline(always)]
    fn place(&mut self, shape: *const Shape, size: usize, length: Option<usize>) -> Handle<'s> {
        let object = self.arena.top as *mut usize;
        self.arena.top += size;
        // SAFETY: the space is new, and zeros are valid in every layout.
        unsafe {
            object.write(shape as usize);
            if let Some(length) = length {
                object.add(1).write(length);
            }
            zero_words(object.add(1 + usize::from(length.is_some())), object.byte_add(size));
            self.root_inline(Value::from_word(object as usize))
        }
    }

    #[inline(always)]
    pub(crate) fn reserve_stack(&mut self, bytes: usize) -> Result<()> {
        if self.arena.stack_pointer.get().saturating_sub(bytes) < self.arena.stack_limit {
            self.make_room(0, bytes)?;
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, heap_bytes: usize, stack_bytes: usize) -> Result<()> {
        if self.try_make_room(heap_bytes, stack_bytes) { Ok(()) } else { self.out_of_room() }
    }

    pub(crate) fn try_make_room(&mut self, heap_bytes: usize, stack_bytes: usize) -> bool {
        if heap_bytes.max(stack_bytes) > self.arena.size() {
            return false;
        }
        #[cfg(debug_assertions)]
        if self.notes.allocation_gate.is_some() {
            return self.make_room_through_gate(heap_bytes, stack_bytes);
        }
        if !self.arena.is_due_for_collection(heap_bytes) && self.arena.divide(heap_bytes, stack_bytes) {
            return true;
        }
        self.collect();
        self.arena.divide(heap_bytes, stack_bytes)
    }

    /// Whether it is for recursion, and not for the objects, that the heap and the stack have met.
    pub(crate) fn is_recursion_to_blame(&self) -> bool {
        const DEEP: usize = 64;
        let (stack, size) = (self.arena.end - self.arena.stack_pointer.get(), self.arena.size());
        self.recursion_depth() >= DEEP && stack >= size / 8 && self.arena.free() <= size / 16
    }

    /// The error has no message, since making one could fail and come back here.
    fn out_of_room(&mut self) -> Result<()> {
        if !self.is_recursion_to_blame() {
            return self.out_of_memory();
        }
        self.arena.release_reserve();
        Err(self.raise_class(RecursionError))
    }

    /// Raises `MemoryError`, and frees the reserve for whoever handles it.
    #[cold]
    pub fn out_of_memory<T>(&mut self) -> Result<T> {
        self.arena.release_reserve();
        Err(self.raise_class(MemoryError))
    }

    /// Cuts the tail of a new object down to `length`, giving the space back at once if it came last.
    pub fn shrink_tail<T: WithBytes>(&mut self, object: Handle<T>, length: usize) {
        let address = object.get(self).word();
        let shape = object.get(self).shape();
        // SAFETY: the object has a tail and no values after it. The collector never walks dead space.
        unsafe {
            let old = tail_length(address);
            if length < old && shape.values == 0 && self.arena.contains(address) {
                let end = |length| address + size_of::<T>() + Tail::Bytes.words(length) * WORD;
                (address as *mut usize).add(1).write(length);
                if end(old) == self.arena.top {
                    self.arena.top = end(length);
                }
            }
        }
    }

    /// Lends all free memory to `fill`, and keeps as many bytes from its start as `fill` returns, as a `T`.
    /// `fill` gives `None` if it ran out of room, and is then tried once more after a collection.
    pub fn build_in_gap<T: WithBytes>(&mut self, fill: GapFiller) -> Result<Handle<'s, T>> {
        #[cfg(debug_assertions)]
        if self.gate_refuses() {
            return self.out_of_memory();
        }
        if self.arena.is_due_for_collection(0) {
            self.collect();
        }
        for last_try in [false, true] {
            let (address, start) = (self.arena.top, self.arena.top + size_of::<T>());
            let room = self.arena.gap_end().saturating_sub(start).min(isize::MAX as usize);
            // SAFETY: nothing else uses the gap, since `&Vm` can neither allocate nor collect.
            let length = fill(self, unsafe { core::slice::from_raw_parts_mut(start as *mut _, room) });
            if let Some(length) = length.filter(|&length| length <= room) {
                let size = size_of::<T>() + length.next_multiple_of(WORD);
                if self.arena.divide(size, 0) {
                    // The tail is in place already, so only the struct is cleared.
                    let object = self.place(T::native().shape(), size_of::<T>(), Some(length));
                    self.arena.top = address + size;
                    // SAFETY: the shape is that of `T`.
                    return Ok(unsafe { narrow(object) });
                }
            }
            if !last_try {
                self.collect();
            }
        }
        self.out_of_memory()
    }

    /// The most that one object could take, if no more were collected.
    pub fn free_bytes(&self) -> usize {
        self.arena.free()
    }

    pub fn used_bytes(&self) -> usize {
        self.arena.used()
    }
}

/// # Safety
/// The object must be a `T`.
#[inline(always)]
pub(super) unsafe fn narrow<'s, T: Kind>(object: Handle<'s>) -> Handle<'s, T> {
    // SAFETY: the two differ only in a marker.
    unsafe { core::mem::transmute(object) }
}
