//! A growing run of bytes in the heap, which ends as a str or a bytes without being copied.

use core::cell::Cell;
use core::ops::Range;

use crate::prelude::*;
use crate::text::part;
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
        let storage = vm.allocate_with_tail::<Bytes>(capacity)?;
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
        &mut self.storage.follow().bytes_mut(vm)[..self.len()]
    }

    /// What holds the bytes, and spare room after them.
    pub(crate) fn storage(&self) -> Handle<'s, Bytes> {
        self.storage.follow()
    }

    pub fn truncate(&self, length: usize) {
        self.length.set(length.min(self.len()));
    }

    /// Adds `count` bytes and returns their range.
    #[inline]
    #[hot]
    fn advance(&self, count: usize, vm: &mut Vm) -> Result<Range<usize>> {
        let range = self.len()..self.len().saturating_add(count);
        if range.end > self.storage.follow().bytes(vm).len() {
            self.grow(range.end, vm)?;
        }
        self.length.set(range.end);
        Ok(range)
    }

    #[cold]
    fn grow(&self, needed: usize, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let larger = vm.allocate_with_tail::<Bytes>(needed.max(self.len() + self.len() / 2 + 32))?;
            let (to, [from]) = larger.bytes_mut_with([self.storage.follow()], vm);
            to[..self.len()].copy_from_slice(&from[..self.len()]);
            self.storage.set(larger);
            Ok(())
        })
    }

    /// Adds `count` bytes for the caller to fill.
    pub fn extend<'v>(&self, count: usize, vm: &'v mut Vm) -> Result<&'v mut [u8]> {
        let range = self.advance(count, vm)?;
        Ok(&mut self.storage.follow().bytes_mut(vm)[range])
    }

    /// The same, with the bytes of an object to fill them from.
    #[inline]
    pub fn extend_from<'v, T: WithBytes>(
        &self,
        count: usize,
        source: Handle<T>,
        vm: &'v mut Vm,
    ) -> Result<(&'v mut [u8], &'v [u8])> {
        let range = self.advance(count, vm)?;
        let (to, [from]) = self.storage.follow().bytes_mut_with([source], vm);
        Ok((&mut to[range], from))
    }

    pub fn push(&self, bytes: &[u8], vm: &mut Vm) -> Result<()> {
        self.extend(bytes.len(), vm).map(|to| to.copy_from_slice(bytes))
    }

    /// Adds the bytes of a str or a bytes.
    pub fn push_text<T: WithBytes>(&self, text: Handle<T>, vm: &mut Vm) -> Result<()> {
        self.push_part(text, 0..text.bytes(vm).len(), vm)
    }

    pub fn push_part<T: WithBytes>(&self, text: Handle<T>, range: Range<usize>, vm: &mut Vm) -> Result<()> {
        self.extend_from(range.len(), text, vm).map(|(to, from)| to.copy_from_slice(&from[range]))
    }

    /// Adds part of any bytes-like object, or of a str.
    #[hot]
    pub fn push_buffer(&self, source: Buffer, range: Range<usize>, vm: &mut Vm) -> Result<()> {
        let place = self.advance(range.len(), vm)?;
        vm.copy_to_place(|vm| (Some((self.storage.get(vm), place)), part(source.bytes(vm), range)));
        Ok(())
    }

    pub fn push_repr(&self, object: Handle, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| self.push_text(object.repr(vm)?, vm))
    }

    pub fn finish_bytes(self, vm: &mut Vm) -> Result<Handle<'s, Bytes>> {
        vm.shrink_tail(self.storage.follow(), self.len());
        Ok(self.storage.follow())
    }

    /// The bytes must be valid as a str's.
    pub fn finish_str(self, vm: &mut Vm) -> Result<Handle<'s, Str>> {
        let bytes = self.finish_bytes(vm)?;
        let text: Handle<Str> = vm.recast(bytes);
        text.view(vm).seal();
        Ok(text)
    }
}
