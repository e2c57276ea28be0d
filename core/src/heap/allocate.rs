//! Making objects.

use core::mem::MaybeUninit;

use anthill_macros::{hot, object};

use super::layout::tail_length;
use super::words::zero_words;
use super::{Field, Fixed, Handle, Kind, Layout, Shape, Tail, Value, Vm, WORD, WithBytes, WithValues};
use crate::error::Result;
use crate::features::SPEED_OVER_SIZE;
use crate::object::{NativeType, Type};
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
}

/// # Safety
/// The object must be a `T`.
#[inline(always)]
pub(super) unsafe fn narrow<'s, T: Kind>(object: Handle<'s>) -> Handle<'s, T> {
    // SAFETY: the two differ only in a marker.
    unsafe { core::mem::transmute(object) }
}
