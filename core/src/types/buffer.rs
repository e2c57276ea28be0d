//! The buffer protocol: reading and writing the bytes of any bytes-like object.
//!
//! A [`Buffer`] is only the object. Its bytes are looked up at each use, because they move with the collector, and
//! because Python code may resize the object at any time. Ask for the length after whatever can run Python.

use core::ops::Range;

use crate::features::WHOLE_LANGUAGE;
use crate::heap::Place;
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::{IS_LARGE, copy, part, part_inline};
use crate::types::array::TypedArray;
use crate::types::bytearray::ByteArray;
use crate::types::memoryview::MemoryView;
use crate::types::scalar::Scalar;
use crate::types::slice::Span;

/// A bytes-like object. As the type of a parameter it takes what [`Handle::buffer`] takes.
#[derive(Clone, Copy)]
pub struct Buffer<'a>(pub(crate) Handle<'a>);

/// A bytes-like object that can be written. As the type of a parameter it takes what [`Handle::buffer_mut`] takes.
#[derive(Clone, Copy)]
pub struct BufferMut<'a>(pub(crate) Buffer<'a>);

impl<'v> Value<'v> {
    /// The bytes of a bytes-like object, or of a str.
    #[outlined]
    #[hot]
    pub fn contents(self) -> Option<&'v [u8]> {
        let view = self.view_exact::<MemoryView>();
        let bytes = view.map_or(Some(self), |view| view.base.find())?.own_contents()?;
        let Some(range) = view.map(MemoryView::range) else { return Some(bytes) };
        if range.start <= range.end && range.end <= bytes.len() { Some(&bytes[range]) } else { None }
    }

    /// The same, for all but a memoryview.
    #[inline(always)]
    fn own_contents(self) -> Option<&'v [u8]> {
        if let Some(array) = self.view_as::<ByteArray>() {
            Some(array.bytes())
        } else if let Some(text) = self.view_text() {
            Some(text.bytes())
        } else if let Some(array) = self.resizable() {
            Some(array.bytes())
        } else {
            self.exported_contents()
        }
    }

    /// This is out of line so that [`Value::contents`] does not call itself, which would keep it from being inlined.
    #[inline(never)]
    fn exported_contents(self) -> Option<&'v [u8]> {
        self.exported()?.contents()
    }

    /// The buffer that an object such as a `FrameBuffer` stands for. That does not stand for another in turn.
    #[inline(never)]
    pub(crate) fn exported(self) -> Option<Value<'v>> {
        if self.header()?.layout().flags.has(TypeFlags::LENDS_BUFFER) { self.last_field() } else { None }
    }

    /// Where the bytes of a writable bytes-like object are.
    #[outlined]
    #[hot]
    pub(crate) fn place(self) -> Option<Place<'v>> {
        let view = self.view_exact::<MemoryView>();
        let owner = view.map_or(Some(self), |view| view.base.find())?;
        let Some((storage, whole)) = owner.resizable().map(ByteArray::place) else { return owner.exported()?.place() };
        let Some(view) = view else { return Some((storage, whole)) };
        let is_usable = view.writable.get() && view.range().end <= whole.len();
        is_usable.then(|| (storage, whole.start + view.range().start..whole.start + view.range().end))
    }

    /// What the items of a bytes-like object are.
    #[outlined]
    pub fn scalar(self) -> Scalar {
        let of_array = self.view_as().map_or(Scalar::BYTE, TypedArray::scalar);
        self.view_exact().map_or(of_array, MemoryView::scalar)
    }

    /// The bytearray that this is, or that holds its items.
    #[inline(always)]
    pub(crate) fn resizable(self) -> Option<&'v ByteArray> {
        match self.view_as::<ByteArray>() {
            Some(array) => Some(array),
            None => self.view_as::<TypedArray>()?.storage.view(),
        }
    }
}

impl<'a> Handle<'a> {
    /// This object, if it is bytes-like. In a MicroPython module a str is.
    #[hot]
    pub fn find_buffer(self, vm: &Vm) -> Option<Buffer<'a>> {
        self.get(vm).contents()?;
        (!self.is::<Str>() || vm.in_micropython_module()).then_some(Buffer(self))
    }

    /// The same, with a `TypeError` if it is not.
    #[outlined]
    #[hot]
    pub fn buffer(self, vm: &mut Vm) -> Result<Buffer<'a>> {
        match self.find_buffer(vm) {
            Some(buffer) => Ok(buffer),
            None => self.refuse(vm),
        }
    }

    #[cold]
    #[inline(never)]
    fn refuse(self, vm: &mut Vm) -> Result<Buffer<'a>> {
        if let Some(view) = self.cast::<MemoryView>() {
            view.check(vm)?;
            if WHOLE_LANGUAGE {
                return raise!(vm, BufferError, "memoryview: underlying buffer is not C-contiguous");
            }
        }
        raise!(vm, TypeError, "a bytes-like object is required, not '{t}'", self)
    }

    /// This object if it is bytes-like, or a copy of the items of a memoryview that has gaps between them.
    pub fn find_flattened<'s: 'a>(self, vm: &mut Vm<'s>) -> Result<Option<Buffer<'a>>> {
        match (self.find_buffer(vm), self.cast::<MemoryView>()) {
            (None, Some(view)) => view.to_bytes(vm).map(|bytes| Some(bytes.into())),
            (found, _) => Ok(found),
        }
    }

    /// A bytes-like object or, whoever the caller is, a str: what hardware takes.
    pub fn buffer_or_str(self, vm: &mut Vm) -> Result<Buffer<'a>> {
        if self.is::<Str>() { Ok(Buffer(self)) } else { self.buffer(vm) }
    }

    /// This object, with a `TypeError` unless it is bytes-like and writable.
    pub fn buffer_mut(self, vm: &mut Vm) -> Result<BufferMut<'a>> {
        match self.get(vm).place() {
            Some(_) => Ok(BufferMut(Buffer(self))),
            None => raise!(vm, TypeError, "argument must be read-write bytes-like object, not {t}", self),
        }
    }
}

impl<'a> Buffer<'a> {
    #[inline(always)]
    pub fn object(self) -> Handle<'a> {
        self.0
    }

    #[outlined]
    #[hot]
    pub fn bytes<'v>(self, vm: &'v Vm) -> &'v [u8] {
        let value = self.0.get(vm);
        if let Some(text) = value.view_text() {
            return text.bytes();
        }
        if let Some(bytes) = value.contents() { bytes } else { &[] }
    }

    #[inline(always)]
    pub fn len(self, vm: &Vm) -> usize {
        self.bytes(vm).len()
    }

    /// The address of the bytes. They stay there until the object is resized or collected.
    pub fn pinned_address(self, vm: &mut Vm) -> Result<usize> {
        vm.scope(|vm| {
            let value = self.0.get(vm);
            let owner = value.view_exact::<MemoryView>().and_then(|view| view.base.find()).unwrap_or(value);
            if let Some(array) = owner.resizable() {
                let (array, storage) = (vm.root(array.value()), vm.root(array.place().0));
                let pinned = vm.pinned_copy(storage)?;
                array.view(vm).storage.set(pinned);
            } else if let Some(text) = owner.view_text() {
                let storage = text.as_prefix().and_then(|(storage, _)| storage.find());
                vm.pin(vm.root(storage.unwrap_or(text.value())))?;
            }
            Ok(self.bytes(vm).as_ptr().expose_provenance())
        })
    }

    /// The bytes in `range`, as far as that is in bounds.
    #[outlined]
    #[hot]
    pub fn part<'v>(self, range: Range<usize>, vm: &'v Vm) -> &'v [u8] {
        part_inline(self.bytes(vm), range)
    }

    /// A new bytes with a copy of this part.
    #[inline(always)]
    pub fn copy_part<'s>(self, range: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        vm.copy_part(self, range)
    }

    /// A new bytes with the items that `span` picks. Its start and step are in bytes, as `size` is.
    pub fn gather<'s>(self, span: Span, size: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        if span.step == size as isize {
            return self.copy_part(span.start..span.start + span.count * size, vm);
        }
        vm.build(&mut move |vm, out| {
            let bytes = self.bytes(vm);
            if IS_LARGE && span.step == -1 {
                let picked = part(bytes, (span.start + 1).saturating_sub(span.count)..span.start + 1).iter().rev();
                out.reserve(span.count).unwrap_or(&mut []).iter_mut().zip(picked).for_each(|(to, &from)| *to = from);
            } else if IS_LARGE && size == 1 {
                let places = out.reserve(span.count).unwrap_or(&mut []).iter_mut();
                places.zip(span.positions()).for_each(|(place, at)| *place = bytes.get(at).copied().unwrap_or(0));
            } else {
                span.positions().for_each(|at| out.put(part(bytes, at..at + size)));
            }
        })
    }

    #[inline(never)]
    pub fn copy<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        self.copy_part(0..usize::MAX, vm)
    }

    /// A new bytes of this size, with as much of the contents as fits and then zeros.
    #[inline(never)]
    pub fn resized<'s>(self, size: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let made = vm.allocate_with_tail::<Bytes>(size)?;
        made.fill_from(0..size, self, vm);
        Ok(made)
    }

    /// The contents as an exact bytes, which is a copy unless the object is one.
    pub fn to_bytes<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        match self.0.get(vm).cast::<Bytes>().filter(|bytes| bytes.is_of_class(Bytes::native())) {
            Some(bytes) => Ok(vm.root(bytes)),
            None => self.copy(vm),
        }
    }
}

impl Span {
    /// The same positions in bytes, for items of this size.
    #[outlined]
    pub fn in_bytes(self, size: usize) -> Span {
        Span {
            start: self.start * size,
            step: if self.count > 1 { self.step * size as isize } else { size as isize },
            count: self.count,
        }
    }
}

impl<'a> Handle<'a, Bytes> {
    /// Copies `source` to a range of this storage, as far as both reach. They may overlap.
    #[outlined]
    pub(crate) fn fill_from(self, range: Range<usize>, source: Buffer, vm: &mut Vm) {
        vm.copy_to_place(|vm| (Some((self.get(vm), range)), source.bytes(vm)));
    }

    /// This storage with zeros added to reach `size`. It is a copy, unless there is room where it lies.
    #[inline(never)]
    pub(crate) fn enlarged<'s: 'a>(self, size: usize, vm: &mut Vm<'s>) -> Result<Self> {
        if vm.extend_last(self, size) { Ok(self) } else { Buffer::from(self).resized(size, vm) }
    }
}

impl<'a> core::ops::Deref for BufferMut<'a> {
    type Target = Buffer<'a>;

    #[inline(always)]
    fn deref(&self) -> &Buffer<'a> {
        &self.0
    }
}

impl BufferMut<'_> {
    #[outlined]
    #[hot]
    pub fn bytes_mut<'v>(self, vm: &'v mut Vm) -> &'v mut [u8] {
        vm.place_mut(|vm| self.object().get(vm).place())
    }

    /// Copies consecutive items from `source` to the places that `span` picks, as for [`Buffer::gather`].
    pub fn scatter(self, span: Span, size: usize, source: Buffer, vm: &mut Vm) -> Result<()> {
        // The two may overlap.
        let source = Buffer::from(source.to_bytes(vm)?);
        if IS_LARGE && size == 1 {
            self.scatter_bytes(span, source, vm);
        } else {
            span.positions().enumerate().for_each(|(index, at)| self.write(at..at + size, source, index * size, vm));
        }
        Ok(())
    }

    /// The bytes go by way of the native stack, since nothing else can be read while this is being written.
    fn scatter_bytes(self, span: Span, source: Buffer, vm: &mut Vm) {
        let (mut piece, mut done, mut at) = ([0; 256], 0, span.start);
        while let count @ 1.. = copy(&mut piece, source.part(done..span.count, vm)) {
            let bytes = self.bytes_mut(vm);
            for &byte in &piece[..count] {
                bytes.get_mut(at).into_iter().for_each(|place| *place = byte);
                at = at.wrapping_add_signed(span.step);
            }
            done += count;
        }
    }

    /// Copies `source[from..]` to `self[to]`, as far as both reach. They may overlap.
    #[outlined]
    #[hot]
    pub fn write(self, to: Range<usize>, source: Buffer, from: usize, vm: &mut Vm) {
        vm.copy_to_place(|vm| {
            let mut place = self.object().get(vm).place();
            if let Some((_, Range { start, end })) = &mut place {
                let length = *end - *start;
                (*start, *end) = (*start + to.start.min(length), *start + to.end.min(length));
            }
            (place, source.part(from..usize::MAX, vm))
        });
    }
}

impl<'a> From<Handle<'a, Bytes>> for Buffer<'a> {
    #[inline(always)]
    fn from(bytes: Handle<'a, Bytes>) -> Self {
        Buffer(bytes.any())
    }
}

impl<'a> From<Handle<'a, Str>> for Buffer<'a> {
    #[inline(always)]
    fn from(text: Handle<'a, Str>) -> Self {
        Buffer(text.any())
    }
}

impl<'a> From<Handle<'a, ByteArray>> for BufferMut<'a> {
    #[inline(always)]
    fn from(array: Handle<'a, ByteArray>) -> Self {
        BufferMut(Buffer(array.any()))
    }
}

impl<'a> FromPython<'a> for Buffer<'a> {
    #[inline(always)]
    fn from_python(given: Handle<'a>, _: &NativeCall, vm: &mut Vm) -> Result<Self> {
        given.buffer(vm)
    }
}

impl<'a> FromPython<'a> for BufferMut<'a> {
    #[inline(always)]
    fn from_python(given: Handle<'a>, _: &NativeCall, vm: &mut Vm) -> Result<Self> {
        given.buffer_mut(vm)
    }
}
