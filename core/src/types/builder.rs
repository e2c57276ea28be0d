//! A growing run of bytes in the heap, which ends as a str or a bytes without being copied.

use core::cell::Cell;
use core::ops::Range;

use crate::heap::Writing;
use crate::prelude::*;
use crate::text::{IS_LARGE, Sink};
use crate::types::buffer::Buffer;

pub struct Builder<'s> {
    storage: Local<'s, Bytes>,
    length: Cell<usize>,
}

impl<'s> Builder<'s> {
    pub fn new(vm: &mut Vm<'s>) -> Result<Self> {
        Builder::with_capacity(32, vm)
    }

    pub fn with_capacity(capacity: usize, vm: &mut Vm<'s>) -> Result<Self> {
        // No byte is read before it has been written, so none is cleared.
        let storage = vm.build::<Bytes>(&mut move |_, out| _ = out.reserve(capacity))?;
        Ok(Builder { storage: vm.local(storage.get(vm)), length: Cell::new(0) })
    }

    pub fn len(&self) -> usize {
        self.length.get()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes<'v>(&self, vm: &'v Vm) -> &'v [u8] {
        self.storage.get(vm).view().filled(self.len())
    }

    pub fn bytes_mut<'v>(&self, vm: &'v mut Vm) -> &'v mut [u8] {
        self.storage.follow().bytes_mut(vm).get_mut(..self.len()).unwrap_or(&mut [])
    }

    /// What holds the bytes, and spare room after them.
    pub(crate) fn storage(&self) -> Handle<'s, Bytes> {
        self.storage.follow()
    }

    pub fn truncate(&self, length: usize) {
        self.length.set(length.min(self.len()));
    }

    #[cold]
    #[inline(never)]
    fn grow(&self, least: usize, vm: &mut Vm) -> Result<()> {
        let capacity = least.max(self.len() + self.len() / if IS_LARGE { 1 } else { 2 } + 32);
        vm.scope(|vm| self.storage().enlarged(capacity, vm).map(|larger| self.storage.set(larger)))
    }

    /// Makes room for `more` bytes, so that [`Builder::write`] need not go over them twice.
    #[inline(always)]
    pub fn reserve(&self, more: usize, vm: &mut Vm) -> Result<()> {
        let end = self.len().saturating_add(more);
        if end > self.storage.get(vm).view().own_bytes().len() { self.grow(end, vm) } else { Ok(()) }
    }

    /// Adds whatever `write` puts in the sink, as for [`Vm::build`].
    #[outlined]
    pub fn write(&self, write: Writing, vm: &mut Vm) -> Result<()> {
        loop {
            let end = self.len().saturating_add(vm.write_in(self.storage(), self.len(), write));
            if end <= self.storage.get(vm).view().own_bytes().len() {
                self.length.set(end);
                return Ok(());
            }
            self.grow(end, vm)?;
        }
    }

    /// Adds `count` bytes for the caller to fill.
    #[outlined]
    pub fn extend<'v>(&self, count: usize, vm: &'v mut Vm) -> Result<&'v mut [u8]> {
        self.reserve(count, vm)?;
        let start = self.length.replace(self.len() + count);
        Ok(self.storage().new_bytes_mut(vm).get_mut(start..start + count).unwrap_or(&mut []))
    }

    #[outlined]
    pub fn push(&self, bytes: &[u8], vm: &mut Vm) -> Result<()> {
        self.extend(bytes.len(), vm).map(|place| Sink::new(place).put(bytes))
    }

    /// Adds the bytes of a str or a bytes.
    #[inline(always)]
    pub fn push_text<T: WithBytes>(&self, text: Handle<T>, vm: &mut Vm) -> Result<()> {
        self.push_all(Buffer(text.any()), vm)
    }

    #[inline(always)]
    pub fn push_part<T: WithBytes>(&self, text: Handle<T>, range: Range<usize>, vm: &mut Vm) -> Result<()> {
        self.push_buffer(Buffer(text.any()), range, vm)
    }

    /// Adds any bytes-like object, or a str.
    #[outlined]
    pub fn push_all(&self, source: Buffer, vm: &mut Vm) -> Result<()> {
        self.push_buffer(source, 0..usize::MAX, vm)
    }

    /// The same for as much of a range as it has.
    #[outlined]
    pub fn push_buffer(&self, source: Buffer, range: Range<usize>, vm: &mut Vm) -> Result<()> {
        self.write(&mut move |vm: &Vm, out: &mut Sink| out.put(source.part(range.clone(), vm)), vm)
    }

    pub fn push_repr(&self, object: Handle, vm: &mut Vm) -> Result<()> {
        match object.as_small() {
            Some(number) => self.push_number(number, vm),
            None => vm.scope(|vm| self.push_text(object.repr(vm)?, vm)),
        }
    }

    pub fn finish_bytes(self, vm: &mut Vm) -> Result<Handle<'s, Bytes>> {
        vm.shrink_tail(self.storage.follow(), self.len());
        Ok(self.storage.follow())
    }

    /// The bytes must be valid as a str's.
    pub fn finish_str(self, vm: &mut Vm) -> Result<Handle<'s, Str>> {
        Ok(self.finish_bytes(vm)?.into_str(vm))
    }
}
