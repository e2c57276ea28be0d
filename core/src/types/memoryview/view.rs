//! What a memoryview looks at, and how its items are reached.
//!
//! A view is an object and offsets into it, never an address. CPython forbids resizing a bytearray while it has views,
//! which takes reference counts; here the bounds are checked at each use instead, and a view whose bytes are gone
//! raises `BufferError`. Only with the whole language can there be gaps between the items.

use core::ops::Range;

use super::MEMORYVIEW;
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::scalar::Scalar;
use crate::types::slice::Span;

#[object(MEMORYVIEW)]
pub struct MemoryView {
    /// The offset of the first item, in bytes, and of the end of the last. That is `usize::MAX` if there are gaps.
    start: Raw<usize>,
    end: Raw<usize>,
    /// From each item to the next, in bytes.
    pub(super) stride: Raw<isize>,
    pub(super) count: Raw<usize>,
    scalar: Raw<u32>,
    pub(crate) writable: Raw<bool>,
    /// Never another view. Unset once the view is released.
    pub(crate) base: Field,
}

impl MemoryView {
    #[inline(always)]
    pub(crate) fn scalar(&self) -> Scalar {
        Scalar(self.scalar.get())
    }

    #[inline(always)]
    pub(super) fn byte_count(&self) -> usize {
        self.count.get() * self.scalar().size()
    }

    #[inline(always)]
    fn offset_of(&self, index: usize) -> usize {
        self.start.get().wrapping_add_signed(self.stride.get().wrapping_mul(index as isize))
    }

    /// The bytes of the base that the view covers. No base has them if there are gaps between the items.
    #[inline(always)]
    pub(crate) fn range(&self) -> Range<usize> {
        self.start.get()..self.end.get()
    }

    #[inline(always)]
    pub(super) fn has_gaps(&self) -> bool {
        WHOLE_LANGUAGE && self.end.get() == usize::MAX
    }

    /// The contents, if the items are plain bytes.
    #[inline(always)]
    pub(crate) fn byte_items(&self) -> Option<&[u8]> {
        if self.scalar().code() == b'B' { self.value().any().contents() } else { None }
    }

    /// Makes the items those with this format that fill the same bytes, which have no gaps.
    pub(super) fn set_format(&self, scalar: Scalar) {
        self.scalar.set(scalar.0);
        self.stride.set(scalar.size() as isize);
        self.count.set(self.range().len() >> scalar.shift());
    }

    /// Where the items are in the base, in bytes.
    fn span(&self) -> Span {
        Span { start: self.start.get(), step: self.stride.get(), count: self.count.get() }
    }
}

impl<'s> Vm<'s> {
    /// A view of a bytes-like object. `None` if it is not one.
    pub fn new_memoryview(&mut self, object: Handle) -> Result<Option<Handle<'s, MemoryView>>> {
        let object = object.get(self).exported().map_or(object, |inner| self.root(inner));
        if let Some(view) = object.cast::<MemoryView>() {
            return view.check(self).and_then(|()| view.duplicate(self)).map(Some);
        }
        let Some(buffer) = object.find_buffer(self) else { return Ok(None) };
        let made = self.allocate::<MemoryView>()?;
        let view = made.view(self);
        view.end.set(buffer.len(self));
        view.set_format(object.get(self).scalar());
        view.writable.set(object.get(self).place().is_some());
        view.base.set(object);
        Ok(Some(made))
    }
}

impl Handle<'_, MemoryView> {
    /// Raises unless every item can be reached.
    #[outlined]
    pub(crate) fn check(self, vm: &mut Vm) -> Result<()> {
        let view = self.view(vm);
        let Some(bytes) = view.base.get().contents() else {
            return raise!(vm, ValueError, "operation forbidden on released memoryview object");
        };
        if let Some(last) = view.count.get().checked_sub(1)
            && view.offset_of(last).max(view.start.get()) + view.scalar().size() > bytes.len()
        {
            return raise!(vm, BufferError, "memoryview: underlying buffer has shrunk");
        }
        Ok(())
    }

    #[outlined]
    pub(super) fn duplicate<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, MemoryView>> {
        self.narrowed(0, 1, self.view(vm).count.get(), vm)
    }

    /// A view of `count` items, from `start` on and `step` apart.
    #[outlined]
    #[hot]
    pub(super) fn narrowed<'s>(
        self,
        start: usize,
        step: isize,
        count: usize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, MemoryView>> {
        let made = vm.allocate::<MemoryView>()?;
        let (to, from) = (made.view(vm), self.view(vm));
        to.scalar.set(from.scalar.get());
        to.writable.set(from.writable.get());
        to.base.copy_from(&from.base);
        to.count.set(count);
        to.stride.set(from.stride.get().wrapping_mul(step));
        if count > 0 {
            to.start.set(from.offset_of(start));
            let has_gaps = WHOLE_LANGUAGE && count > 1 && to.stride.get() != to.scalar().size() as isize;
            to.end.set(if has_gaps { usize::MAX } else { to.start.get() + to.byte_count() });
        }
        Ok(made)
    }

    #[outlined]
    pub(super) fn load<'s>(self, index: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.check(vm)?;
        self.view(vm).scalar().read(*self.base_buffer(vm), self.view(vm).offset_of(index), vm)
    }

    /// The view must be writable.
    #[outlined]
    pub(super) fn store(self, index: usize, value: Handle, vm: &mut Vm) -> Result<()> {
        let scalar = self.view(vm).scalar();
        let (encoded, code) = (scalar.encode(value, true, vm), &[scalar.code()][..]);
        let bits = match encoded {
            Ok(Some(bits)) => bits,
            Ok(None) => return raise!(vm, ValueError, "memoryview: invalid value for format '{}'", code),
            Err(_) => {
                vm.catch(TypeError)?;
                return raise!(vm, TypeError, "memoryview: invalid type for format '{}'", code);
            }
        };
        self.check(vm)?;
        let offset = self.view(vm).offset_of(index);
        scalar.store(bits, self.base_buffer(vm).bytes_mut(vm), offset);
        Ok(())
    }

    /// Copies consecutive items from `source` to all of this view, which must be writable.
    pub(super) fn store_all(self, source: Buffer, vm: &mut Vm) -> Result<()> {
        if self.view(vm).has_gaps() {
            return self.base_buffer(vm).scatter(self.view(vm).span(), self.view(vm).scalar().size(), source, vm);
        }
        BufferMut(Buffer(self.any())).write(0..usize::MAX, source, 0, vm);
        Ok(())
    }

    #[outlined]
    fn base_buffer<'s>(self, vm: &Vm<'s>) -> BufferMut<'s> {
        BufferMut(Buffer(vm.root(self.view(vm).base.get())))
    }

    /// The items, one after another.
    pub(crate) fn to_bytes<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        self.check(vm)?;
        self.base_buffer(vm).gather(self.view(vm).span(), self.view(vm).scalar().size(), vm)
    }
}
