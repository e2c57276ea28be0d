//! Making objects, and making room for them.

use core::mem::MaybeUninit;

use anthill_macros::{hot, object};

use super::layout::tail_length;
use super::{Fixed, Handle, Kind, Layout, Shape, Tail, Value, Vm, WORD, WithBytes};
use crate::error::Result;
use crate::error::classes::{MemoryError, TypeError};
use crate::object::{NativeType, Type};
use crate::types::float::BoxedFloat;
use crate::types::int::BoxedInt;

/// The values behind a list, a dict or any other container that grows.
#[object(ARRAY, values)]
pub struct Array {}

static ARRAY: NativeType = NativeType::new::<Array>(&ARRAY, "storage");

type GapFiller<'f> = &'f mut dyn FnMut(&Vm, &mut [MaybeUninit<u8>]) -> Option<usize>;

/// # Safety
/// The words must be the caller's to write.
#[inline(always)]
pub(super) unsafe fn zero_words(first: usize, count: usize) {
    const WORTH_A_CALL: usize = 12;
    let first = first as *mut usize;
    // SAFETY: the caller's promise. The volatile write keeps the short loop from becoming a call too.
    unsafe {
        if count >= WORTH_A_CALL {
            first.write_bytes(0, count);
        } else {
            let mut next = first.add(count);
            while next != first {
                next = next.sub(1);
                next.write_volatile(0);
            }
        }
    }
}

impl<'s> Vm<'s> {
    /// A new object of the type that `T` was declared for. Its fields are zero or unset.
    #[inline(always)]
    pub fn allocate<T: Fixed>(&mut self) -> Result<Handle<'s, T>> {
        self.allocate_with_tail(0)
    }

    /// The same, with a tail of `length` zero bytes or unset values.
    #[inline(always)]
    pub fn allocate_with_tail<T: Layout>(&mut self, length: usize) -> Result<Handle<'s, T>> {
        // SAFETY: the shape is that of `T`.
        self.allocate_native(T::native(), length).map(|object| unsafe { narrow(object) })
    }

    /// A new instance of `class`, which is any type with the layout `T`. `length` is that of the tail, if there is one.
    #[inline(always)]
    pub fn instantiate<T: Layout>(&mut self, class: Handle<Type>, length: usize) -> Result<Handle<'s, T>> {
        // SAFETY: the layout has been checked.
        self.instantiate_layout(class, T::native(), length).map(|object| unsafe { narrow(object) })
    }

    #[hot]
    fn allocate_native(&mut self, native: &'static NativeType, length: usize) -> Result<Handle<'s>> {
        let size = self.make_room_for(native.shape(), length)?;
        Ok(self.place(native.shape(), size, length))
    }

    fn instantiate_layout(&mut self, class: Handle<Type>, layout: &NativeType, length: usize) -> Result<Handle<'s>> {
        let shape = self.root(class.get(self).instance_shape());
        if !core::ptr::eq(shape.get(self).as_shape().layout, layout) {
            return crate::raise!(self, TypeError, "cannot create '{n}' instances", class);
        }
        // SAFETY: the first reference is read only before anything is collected.
        let size = self.make_room_for(unsafe { &*(shape.get(self).as_shape() as *const Shape) }, length)?;
        let shape: *const Shape = shape.get(self).as_shape();
        // SAFETY: placing collects nothing.
        let object = self.place(unsafe { &*shape }, size, length);
        if class.get(self).as_class().is_some() && self.special(object.get(self), crate::names::__del__).is_some() {
            self.finalize_later(object)?;
        }
        Ok(object)
    }

    /// An instance of a class that has the layout of `object` and no `__del__`.
    #[inline(always)]
    pub(crate) fn allocate_plain_instance(&mut self, class: Handle<Type>) -> Result<Handle<'s>> {
        let size = self.make_room_for(class.get(self).instance_shape().as_shape(), 0)?;
        let shape: *const Shape = class.get(self).instance_shape().as_shape();
        // SAFETY: placing collects nothing, and making room ran no Python that could change the shape.
        Ok(self.place(unsafe { &*shape }, size, 0))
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

    /// Returns the object's size. `shape` is stale afterwards, unless it is in ROM.
    #[inline(always)]
    fn make_room_for(&mut self, shape: *const Shape, length: usize) -> Result<usize> {
        // SAFETY: it is read before anything is collected.
        let (words, tail) = unsafe { ((*shape).words, (*shape).tail) };
        let size = match tail {
            Tail::None => usize::from(words) * WORD,
            // No arena is half as large as the address space.
            _ if length > usize::MAX / (2 * WORD) => return self.out_of_memory(),
            _ => (usize::from(words) + tail.words(length)) * WORD,
        };
        if self.arena.limit - self.arena.top < size {
            self.make_room(size, 0)?;
        }
        Ok(size)
    }

    #[inline(always)]
    fn place(&mut self, shape: &Shape, size: usize, length: usize) -> Handle<'s> {
        let address = self.arena.top;
        self.arena.top += size;
        let object = address as *mut usize;
        // SAFETY: `make_room_for` found the space, and zeros are valid in every layout.
        unsafe {
            zero_words(address + WORD, size / WORD - 1);
            object.write(shape.address());
            if shape.tail != Tail::None {
                object.add(1).write(length);
            }
            self.root(Value::from_word(address))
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
        if self.try_make_room(heap_bytes, stack_bytes) { Ok(()) } else { self.out_of_memory() }
    }

    pub(crate) fn try_make_room(&mut self, heap_bytes: usize, stack_bytes: usize) -> bool {
        if heap_bytes.max(stack_bytes) > self.arena.size() {
            return false;
        }
        if !self.arena.is_due_for_collection(heap_bytes) && self.arena.divide(heap_bytes, stack_bytes) {
            return true;
        }
        self.collect();
        self.arena.divide(heap_bytes, stack_bytes)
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

    /// Turns a new object into one of another built-in type that has one raw word and a tail of bytes.
    pub(crate) fn recast<'h, T: WithBytes, U: WithBytes>(&mut self, object: Handle<'h, T>) -> Handle<'h, U> {
        const { assert!(size_of::<T>() == size_of::<U>()) };
        let value = object.get(self);
        assert!(value.is_exactly(T::native()) && self.arena.contains(value.word()));
        // SAFETY: both layouts are the same run of raw words.
        unsafe {
            (value.word() as *mut usize).write(U::native().shape().address());
            narrow(object.any())
        }
    }

    /// Lends all free memory to `fill`, and keeps as many bytes from its start as `fill` returns, as a `T`.
    /// `fill` gives `None` if it ran out of room, and is then tried once more after a collection.
    pub fn build_in_gap<T: WithBytes>(&mut self, fill: GapFiller) -> Result<Handle<'s, T>> {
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
                    let object = self.place(T::native().shape(), size_of::<T>(), length);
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

    /// Changes with each collection, so that a cache of addresses can tell when it is stale.
    pub fn collections(&self) -> usize {
        self.arena.collections
    }
}

/// # Safety
/// The object must be a `T`.
#[inline(always)]
pub(super) unsafe fn narrow<'s, T: Kind>(object: Handle<'s>) -> Handle<'s, T> {
    // SAFETY: the two differ only in a marker.
    unsafe { core::mem::transmute(object) }
}
