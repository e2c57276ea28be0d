//! How a bytearray holds its bytes, grows and shrinks. An `array` keeps its items in one.

use core::ops::Range;

use super::BYTEARRAY;
use crate::heap::Place;
use crate::prelude::*;
use crate::text::IS_LARGE;
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::bytes::empty_bytes;

/// Storage grows by its length divided by this.
const GROWTH: usize = if IS_LARGE { 2 } else { 4 };
/// Bytes to spare besides, so that short storage does not move at every step.
const SLACK: usize = 16;

/// The items are `length` bytes of `storage`, from `start` on. The heap relies on their being in bounds.
#[object(BYTEARRAY)]
pub struct ByteArray {
    pub(crate) length: Raw<usize>,
    /// Items are removed from the front by raising this, so a bytearray can be a queue.
    pub(crate) start: Raw<usize>,
    pub(crate) storage: Field<Bytes>,
}

impl ByteArray {
    #[inline(always)]
    pub(crate) fn place(&self) -> Place<'_> {
        (self.storage.find().unwrap_or(empty_bytes()), self.start.get()..self.start.get() + self.length.get())
    }

    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.storage.view().map_or(0, |storage| storage.own_bytes().len())
    }

    /// Takes a new bytes, which nothing else has seen, as its contents.
    pub(crate) fn adopt(&self, storage: Value<Bytes>) {
        self.storage.set(storage);
        self.start.set(0);
        self.length.set(self.capacity());
    }
}

impl<'s> Vm<'s> {
    /// A bytearray that takes over `storage`, which must be new.
    pub fn new_bytearray(&mut self, storage: Handle<Bytes>) -> Result<Handle<'s, ByteArray>> {
        let array = self.allocate::<ByteArray>()?;
        array.view(self).adopt(storage.get(self));
        Ok(array)
    }
}

impl Handle<'_, ByteArray> {
    #[outlined]
    pub fn bytes_mut<'v>(self, vm: &'v mut Vm) -> &'v mut [u8] {
        vm.place_mut(|vm| Some(self.view(vm).place()))
    }

    /// Changes the length. The caller must write any bytes that are added.
    #[outlined]
    pub fn set_length(self, length: usize, vm: &mut Vm) -> Result<()> {
        let (array, capacity) = (self.view(vm), self.view(vm).capacity());
        let is_wasteful = length <= array.length.get() && length + SLACK < capacity / 4;
        if length > capacity - array.start.get() || is_wasteful {
            self.reallocate(length, vm)?;
        }
        self.view(vm).length.set(length);
        Ok(())
    }

    /// Moves the items to the start of storage that suits `length`.
    #[inline(never)]
    fn reallocate(self, length: usize, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let (storage, old) = (vm.root(self.view(vm).place().0), self.view(vm).length.get());
            if self.view(vm).start.get() != 0 {
                storage.fill_from(0..old, Buffer(self.any()), vm);
                self.view(vm).start.set(0);
            }
            // Growth by small steps leaves room for more of them. One big step gets just what it asks for.
            let capacity = length.max(old + old / GROWTH + SLACK);
            if length.saturating_add(length / 8) <= self.view(vm).capacity() {
                vm.shrink_tail(storage, length * 2 + SLACK);
            } else {
                let larger = storage.enlarged(capacity, vm)?;
                self.view(vm).storage.set(larger);
            }
            Ok(())
        })
    }

    /// Puts `count` bytes in place of `range`, and returns them for the caller to write.
    #[outlined]
    pub fn splice<'v>(self, range: Range<usize>, count: usize, vm: &'v mut Vm) -> Result<&'v mut [u8]> {
        let old = self.view(vm).length.get();
        let end = range.end.min(old);
        let start = range.start.min(end);
        let length = (old - (end - start)).saturating_add(count);
        if length > old {
            self.set_length(length, vm)?;
        }
        if length < old && start == 0 {
            let array = self.view(vm);
            array.start.set(array.start.get() + (old - length));
            array.length.set(length);
        } else if length != old && end < old {
            let this = BufferMut::from(self);
            this.write(start + count..length, *this, end, vm);
        }
        self.set_length(length, vm)?;
        Ok(self.bytes_mut(vm).get_mut(start..start + count).unwrap_or(&mut []))
    }

    /// `self[range] = source`
    pub fn replace(self, range: Range<usize>, source: Buffer, vm: &mut Vm) -> Result<()> {
        let count = source.len(vm);
        vm.scope(|vm| {
            let mut source = source;
            if count != range.len() {
                // Moving the tail would disturb a source that is this bytearray, or a view of it.
                let (ours, theirs) = (self.view(vm).bytes().as_ptr_range(), source.bytes(vm).as_ptr());
                if ours.contains(&theirs) {
                    source = source.to_bytes(vm)?.into();
                }
                self.splice(range.clone(), count, vm)?;
            }
            BufferMut::from(self).write(range.start..range.start + count, source, 0, vm);
            Ok(())
        })
    }

    /// Adds `count` bytes, and returns them for the caller to write.
    #[outlined]
    pub fn lengthen<'v>(self, count: usize, vm: &'v mut Vm) -> Result<&'v mut [u8]> {
        let old = self.view(vm).length.get();
        self.set_length(old.saturating_add(count), vm)?;
        Ok(self.bytes_mut(vm).get_mut(old..).unwrap_or(&mut []))
    }

    #[inline(always)]
    pub fn push(self, byte: u8, vm: &mut Vm) -> Result<()> {
        if self.view(vm).try_push(byte) {
            return Ok(());
        }
        self.lengthen(1, vm).map(|added| added.first_mut().into_iter().for_each(|place| *place = byte))
    }
}
