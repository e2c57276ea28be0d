//! The buffer protocol: reading and writing the bytes of any bytes-like object.
//!
//! A [`Buffer`] is only the object. Its bytes are looked up at each use, because they move with the collector, and
//! because Python code may resize the object at any time. Ask for the length after whatever can run Python.

use core::ops::Range;

use crate::heap::Place;
use crate::modules::array::TypedArray;
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::{part, tail};
use crate::types::bytearray::ByteArray;
use crate::types::memoryview::MemoryView;

/// A bytes-like object. As the type of a parameter it takes what [`Handle::buffer`] takes.
#[derive(Clone, Copy)]
pub struct Buffer<'a>(pub(crate) Handle<'a>);

/// A bytes-like object that can be written. As the type of a parameter it takes what [`Handle::buffer_mut`] takes.
#[derive(Clone, Copy)]
pub struct BufferMut<'a>(pub(crate) Buffer<'a>);

impl<'v> Value<'v> {
    /// The bytes of a bytes-like object, or of a str.
    #[inline(never)]
    #[hot]
    pub fn contents(self) -> Option<&'v [u8]> {
        match self.view_as::<MemoryView>() {
            Some(view) => view.contents(),
            None => self.own_contents(),
        }
    }

    /// The same, for all but a memoryview.
    #[inline(always)]
    pub(crate) fn own_contents(self) -> Option<&'v [u8]> {
        match self.immutable_contents() {
            Some(bytes) => Some(bytes),
            None => Some(self.resizable()?.bytes()),
        }
    }

    #[inline(always)]
    fn immutable_contents(self) -> Option<&'v [u8]> {
        match self.view_as::<Str>() {
            Some(text) => Some(text.bytes()),
            None => Some(self.view_as::<Bytes>()?.bytes()),
        }
    }

    /// Where the bytes of a writable bytes-like object are.
    #[inline(never)]
    #[hot]
    pub(crate) fn place(self) -> Option<Place<'v>> {
        match self.view_as::<MemoryView>() {
            Some(view) => view.place(),
            None => Some(self.resizable()?.place()),
        }
    }

    /// The `struct` format code of the items of a bytes-like object.
    pub(crate) fn item_code(self) -> u8 {
        let of_array = self.view_as().map_or(b'B', TypedArray::scalar_code);
        self.view_as::<MemoryView>().map_or(of_array, |view| view.code.get())
    }

    /// The bytearray that this is, or that holds its items.
    #[inline(always)]
    pub(crate) fn resizable(self) -> Option<&'v ByteArray> {
        match self.view_as::<TypedArray>() {
            Some(array) => array.storage.view(),
            None => self.view_as::<ByteArray>(),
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
    #[hot]
    pub fn buffer(self, vm: &mut Vm) -> Result<Buffer<'a>> {
        match self.find_buffer(vm) {
            Some(buffer) => Ok(buffer),
            None => self.refuse(vm),
        }
    }

    #[cold]
    fn refuse(self, vm: &mut Vm) -> Result<Buffer<'a>> {
        match self.cast::<MemoryView>() {
            Some(view) => view
                .check(vm)
                .and_then(|()| raise!(vm, BufferError, "memoryview: underlying buffer is not C-contiguous")),
            None => raise!(vm, TypeError, "a bytes-like object is required, not '{t}'", self),
        }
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
    #[hot]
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

    #[inline(never)]
    #[hot]
    pub fn bytes<'v>(self, vm: &'v Vm) -> &'v [u8] {
        match self.0.get(vm).immutable_contents() {
            Some(bytes) => bytes,
            None => self.0.get(vm).contents().unwrap_or(&[]),
        }
    }

    #[inline(always)]
    pub fn len(self, vm: &Vm) -> usize {
        self.bytes(vm).len()
    }

    /// A new bytes with a copy of this part.
    #[hot]
    pub fn copy_part<'s>(self, range: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        vm.build(&mut |vm, out| out.put(part(self.bytes(vm), range.clone())))
    }

    /// The contents as an exact bytes, which is a copy unless the object is one.
    pub fn to_bytes<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        match self.0.get(vm).view_exact::<Bytes>() {
            Some(bytes) => Ok(vm.root(bytes.value())),
            None => self.copy_part(0..self.len(vm), vm),
        }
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
    #[inline(never)]
    #[hot]
    pub fn bytes_mut<'v>(self, vm: &'v mut Vm) -> &'v mut [u8] {
        vm.place_mut(|vm| self.object().get(vm).place())
    }

    /// Copies `source[from..]` to `self[to]`, as far as both reach. They may overlap.
    #[hot]
    pub fn write(self, to: Range<usize>, source: Buffer, from: usize, vm: &mut Vm) {
        vm.copy_to_place(|vm| {
            let place = self.object().get(vm).place().map(|(storage, whole)| {
                let clamp = |offset: usize| whole.start.saturating_add(offset).min(whole.end);
                (storage, clamp(to.start)..clamp(to.end))
            });
            (place, tail(source.bytes(vm), from))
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
