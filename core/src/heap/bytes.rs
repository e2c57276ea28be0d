//! Writing bytes in one object while reading any others, which no pair of Rust borrows can express.

use core::ops::Range;

use anthill_macros::{hot, outlined};

use super::layout::{past, tail_length, tail_of};
use super::{Handle, Kind, Layout, Value, Vm, WORD, WithBytes};
use crate::error::Result;
use crate::object::NativeType;
use crate::text::{Sink, Writer, copy};
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;
use crate::types::bytes::Bytes;
use crate::types::str::Str;

/// Part of a `Bytes` that is the storage of something mutable.
pub type Place<'v> = (Value<'v, Bytes>, Range<usize>);

pub type Writing<'a> = &'a mut dyn for<'s> Writer<Vm<'s>>;

impl Bytes {
    /// The bytes of storage, which is never a prefix.
    #[inline(always)]
    pub(crate) fn own_bytes(&self) -> &[u8] {
        debug_assert!(self.as_prefix().is_none());
        // SAFETY: the tail follows the struct, and changing it takes `&mut Vm`.
        unsafe { core::slice::from_raw_parts(tail_of(self) as *const u8, tail_length(self.value().word())) }
    }
}

impl ByteArray {
    /// Where the items are. `length` bytes from there on are in the storage.
    #[inline(always)]
    pub(crate) fn address(&self) -> *mut u8 {
        past::<Bytes>(self.storage.word() + self.start.get()) as *mut u8
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: a bytearray keeps its items within its storage, and has none while that is unset.
        unsafe { core::slice::from_raw_parts(self.address(), self.length.get()) }
    }

    /// Adds a byte at the end if there is room already.
    #[inline(always)]
    pub(crate) fn try_push(&self, byte: u8) -> bool {
        let has_room = self.start.get() + self.length.get() < self.capacity();
        if has_room {
            // SAFETY: the place is in the storage, and no view of the items reaches that far.
            unsafe { *self.address().add(self.length.get()) = byte };
            self.length.set(self.length.get() + 1);
        }
        has_room
    }
}

impl<'h> Handle<'h, Bytes> {
    /// The tail of a bytes that has just been made, to write in.
    #[inline(always)]
    pub(crate) fn new_bytes_mut<'v>(self, vm: &'v mut Vm) -> &'v mut [u8] {
        let (object, length) = (self.get(vm).word(), self.view(vm).own_bytes().len());
        debug_assert!(vm.arena.contains(object));
        // SAFETY: the tail is in the arena, and `&mut Vm` rules out any other view of it.
        unsafe { core::slice::from_raw_parts_mut((object + size_of::<Bytes>()) as *mut u8, length) }
    }

    /// Turns a bytes that has just been made into a str, of which nothing is known yet.
    #[inline(always)]
    pub(crate) fn recast(self, vm: &mut Vm) -> Handle<'h, Str> {
        debug_assert!(self.is_exactly(Bytes::native()) && vm.arena.contains(self.get(vm).word()));
        // SAFETY: the two have the same layout.
        unsafe {
            (self.get(vm).word() as *mut usize).write(Str::native().shape().address());
            super::allocate::narrow(self.any())
        }
    }
}

impl Str {
    /// This str, through the layout that it shares with a bytes.
    #[inline(always)]
    pub(crate) fn as_text(&self) -> &Bytes {
        const { assert!(size_of::<Str>() == size_of::<Bytes>()) };
        // SAFETY: each is a length, the facts and the bytes.
        unsafe { &*core::ptr::from_ref(self).cast() }
    }
}

impl<'v> Value<'v> {
    /// A str or a bytes, through the layout that the two share.
    #[inline(always)]
    pub(crate) fn view_text(self) -> Option<&'v Bytes> {
        match self.view_as::<Str>() {
            Some(text) => Some(text.as_text()),
            None => self.view_as(),
        }
    }
}

impl<'s> Vm<'s> {
    /// A new str or bytes with whatever `write` puts in the sink. Its raw word is zero.
    ///
    /// The sink is the free space itself, so nothing is measured, cleared or copied first. If the result does not fit,
    /// its size is then known, and `write` is called again once there is room.
    #[inline(always)]
    pub fn build<T: WithBytes>(&mut self, write: &mut impl FnMut(&Vm, &mut Sink)) -> Result<Handle<'s, T>> {
        self.build_with(write)
    }

    #[inline(always)]
    pub fn build_with<T: WithBytes>(&mut self, write: Writing) -> Result<Handle<'s, T>> {
        const { assert!(size_of::<T>() == size_of::<Bytes>() && T::VALUES == 0) };
        // SAFETY: the shape is that of `T`.
        self.build_native(T::native(), write).map(|object| unsafe { super::allocate::narrow(object) })
    }

    #[inline(never)]
    #[hot]
    fn build_native(&mut self, native: &NativeType, write: Writing) -> Result<Handle<'s>> {
        const HEAD: usize = size_of::<Bytes>();
        loop {
            let address = self.arena.top;
            let free = self.arena.limit - address;
            let room = free.saturating_sub(HEAD).min(isize::MAX as usize);
            // SAFETY: nothing else uses the space below the limit, since `&Vm` can neither allocate nor collect.
            // It is plain memory, and a sink reads only what it wrote.
            let mut sink = Sink::new(unsafe { core::slice::from_raw_parts_mut((address + HEAD) as *mut u8, room) });
            write.write(self.again(), &mut sink);
            let length = sink.total();
            let size = length.saturating_add(HEAD + WORD - 1) & !(WORD - 1);
            if size <= free {
                self.arena.top = address + size;
                // SAFETY: these three words are the struct, and the tail is in place after them.
                unsafe {
                    (address as *mut [usize; 3]).write([native.shape().address(), length, 0]);
                    return Ok(self.root(Value::from_word(address)));
                }
            }
            if !self.try_make_room(size, 0) {
                return self.out_of_memory();
            }
        }
    }

    /// A new bytes with a copy of a part of `source`.
    #[outlined]
    #[hot]
    pub fn copy_part(&mut self, source: Buffer, range: Range<usize>) -> Result<Handle<'s, Bytes>> {
        const HEAD: usize = size_of::<Bytes>();
        loop {
            let bytes: *const [u8] = source.part(range.clone(), self);
            let size = (bytes.len() + HEAD + WORD - 1) & !(WORD - 1);
            if let Some(address) = self.arena.bump(size) {
                // SAFETY: the space is new, these three words are the struct, and a bump has moved nothing.
                unsafe {
                    (address as *mut [usize; 3]).write([Bytes::native().shape().address(), bytes.len(), 0]);
                    copy(core::slice::from_raw_parts_mut((address + HEAD) as *mut u8, bytes.len()), &*bytes);
                    return Ok(self.root(Value::from_word(address)));
                }
            }
            if !self.try_make_room(size, 0) {
                return self.out_of_memory();
            }
        }
    }

    /// Has `write` fill `storage` from `start` on, and returns the total of what it put. It must not read that part.
    #[inline(always)]
    pub(crate) fn write_in(&mut self, storage: Handle<Bytes>, start: usize, write: Writing) -> usize {
        let place = self.writable(Some((storage.get(self), start..storage.view(self).own_bytes().len())));
        // SAFETY: `&mut Vm` rules out any other view of the place, and `&Vm` can neither allocate nor collect.
        let mut sink = Sink::new(unsafe { &mut *place });
        write.write(self.again(), &mut sink);
        sink.total()
    }

    /// The place that `locate` finds, to write in. It is empty if that is out of bounds or in ROM.
    #[inline(always)]
    pub fn place_mut(&mut self, locate: impl for<'v> FnOnce(&'v Vm) -> Option<Place<'v>>) -> &mut [u8] {
        // SAFETY: `&mut Vm` rules out any other view of the tail.
        unsafe { &mut *self.writable(locate(self)) }
    }

    /// Copies as many bytes as both have from a source to a place. They may overlap.
    #[inline(always)]
    pub fn copy_to_place(&mut self, locate: impl for<'v> FnOnce(&'v Vm) -> (Option<Place<'v>>, &'v [u8])) {
        let (place, source) = locate(self);
        let place = self.writable(place);
        // SAFETY: both runs are long enough, and no view outlives the closure.
        unsafe { core::ptr::copy(source.as_ptr(), place.cast(), source.len().min(place.len())) }
    }

    #[hot]
    fn writable(&self, place: Option<Place>) -> *mut [u8] {
        let (start, length) = match place {
            Some((storage, range))
                if range.end <= storage.view().own_bytes().len() && self.arena.contains(storage.word()) =>
            {
                (storage.word() + size_of::<Bytes>() + range.start, range.end.saturating_sub(range.start))
            }
            _ => (WORD, 0),
        };
        core::ptr::slice_from_raw_parts_mut(start as *mut u8, length)
    }
}
