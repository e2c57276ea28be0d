//! What `str`, `bytes` and `bytearray` have in common. Each method is written once, for a [`Text`].

mod adding;
mod editing;
pub mod encoding;
pub mod exact;
pub mod facts;
mod iterator;
mod percent;
mod rare;
mod searching;
mod sequence;
mod splitting;
mod translate;

pub use editing::SHARED_MAKEUPS;

use core::ops::Range;

use crate::features::{WHOLE_LANGUAGE, when};
use crate::heap::Writing;
use crate::object::{FromPython, Native, NativeCall};
use crate::prelude::*;
use crate::text::{Alphabet, Side, Sink};
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;

/// The method tables of one of the three types: its own, its rows for the shared methods, and the rare ones.
macro_rules! tables {
    ($name:ident, $rows:ident, $own:ident $(, $binary:ident)?) => {
        pub static $name: &[&[Native]] = &[
            &sequence::$rows,
            &searching::$rows,
            &splitting::$rows,
            &editing::$rows,
            &super::$own::$rows,
            $(&super::bytes::$binary::$rows, &super::bytes::$binary::viewed::$rows, when(WHOLE_LANGUAGE, &rare::$binary::$rows),)?
            when(WHOLE_LANGUAGE, &rare::$rows),
            when(WHOLE_LANGUAGE, &rare::$own::$rows),
        ];
    };
}

tables!(STR_TABLES, STR_METHODS, str);
tables!(BYTES_TABLES, BYTES_METHODS, bytes, binary);
tables!(BYTEARRAY_TABLES, BYTEARRAY_METHODS, bytearray, binary);

/// A str, a bytes or a bytearray, as the `self` of a method.
#[derive(Clone, Copy)]
pub struct Text<'a>(pub(crate) Handle<'a>);

impl<'a> FromPython<'a> for Text<'a> {
    #[inline(always)]
    fn from_python(given: Handle<'a>, _: &NativeCall, _: &mut Vm) -> Result<Self> {
        Ok(Text(given))
    }
}

impl<'a> From<Handle<'a, Str>> for Text<'a> {
    #[inline(always)]
    fn from(text: Handle<'a, Str>) -> Self {
        Text(text.any())
    }
}

/// The side that a method works from, among names that come in pairs such as `find rfind`.
#[inline(always)]
fn side_of(which: usize) -> Side {
    if which.is_multiple_of(2) { Side::Left } else { Side::Right }
}

/// An argument of the same sort as `self`: a str for a str, and otherwise anything bytes-like.
#[derive(Clone, Copy)]
struct Operand<'a>(Buffer<'a>);

impl<'a> FromPython<'a> for Operand<'a> {
    #[outlined]
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        match call.receiver::<Text>(vm)?.operand(given, vm)? {
            Some(operand) => Ok(Operand(operand)),
            None => Err(call.wrong_type(given, "str", vm)),
        }
    }
}

impl<'a> Text<'a> {
    #[inline(always)]
    pub fn buffer(self) -> Buffer<'a> {
        Buffer(self.0)
    }

    #[inline(always)]
    pub fn bytes<'v>(self, vm: &'v Vm) -> &'v [u8] {
        self.buffer().bytes(vm)
    }

    #[inline(always)]
    pub(crate) fn is_str(self) -> bool {
        self.0.is_str()
    }

    #[outlined]
    fn is_array(self) -> bool {
        self.0.is::<ByteArray>()
    }

    #[outlined]
    pub fn alphabet(self, vm: &Vm) -> Alphabet {
        self.0.get(vm).view_as::<Str>().map_or(Alphabet::Bytes, Str::alphabet)
    }

    /// `given`, if it is of the same sort as this.
    #[outlined]
    fn find_operand<'g>(self, given: Handle<'g>, vm: &Vm) -> Option<Buffer<'g>> {
        if self.0.is::<Str>() { given.cast::<Str>().map(Buffer::from) } else { given.find_buffer(vm) }
    }

    /// The same, with the error if this is binary. Each method of a str has its own words for that.
    #[inline(always)]
    fn operand<'g>(self, given: Handle<'g>, vm: &mut Vm) -> Result<Option<Buffer<'g>>> {
        match self.find_operand(given, vm) {
            None if !self.is_str() => given.buffer(vm).map(Some),
            found => Ok(found),
        }
    }

    /// The same, with `complaint` as those words.
    #[outlined]
    fn operand_or<'g>(self, given: Handle<'g>, complaint: Packed, vm: &mut Vm) -> Result<Buffer<'g>> {
        match self.operand(given, vm)? {
            Some(operand) => Ok(operand),
            None => raise!(vm, TypeError, complaint, given),
        }
    }

    /// A new object of the same built-in type. What is written must be ASCII if this and `other` both are.
    #[inline(always)]
    pub fn build<'s>(
        self,
        other: Handle,
        mut write: impl FnMut(&Vm, &mut Sink),
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        self.build_with(other, &mut write, vm)
    }

    #[outlined]
    fn build_with<'s>(self, other: Handle, write: Writing, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let is_ascii = other.get(vm).view_as::<Str>().is_some_and(Str::is_ascii);
        self.wrap(vm.build_with(write)?, is_ascii, vm)
    }

    /// Turns a new bytes into an object of the same built-in type as this.
    /// It `adds_ascii` if it has nothing beyond ASCII that this does not.
    #[outlined]
    fn wrap<'s>(self, bytes: Handle<'s, Bytes>, adds_ascii: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match self.0.get(vm).view_as::<Str>() {
            Some(text) => Ok(bytes.into_known_str(adds_ascii && text.is_ascii(), vm).any()),
            None if self.0.is::<ByteArray>() => vm.new_bytearray(bytes).map(Handle::any),
            None => Ok(bytes.any()),
        }
    }

    /// This str or bytes, or a copy of it if `class` is a subclass of its built-in type.
    #[outlined]
    pub fn as_instance_of<'s: 'a>(self, class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'a>> {
        let layout = self.0.get(vm).shape().layout();
        if class == layout.value() {
            return Ok(self.0);
        }
        let length = self.bytes(vm).len();
        let made = vm.instantiate_layout(class, layout, length)?;
        vm.copy_to_place(|vm| (made.get(vm).view_text().map(|text| (text.value(), 0..length)), self.bytes(vm)));
        made.get(vm).view_as().into_iter().for_each(Str::seal);
        Ok(made)
    }

    /// These bytes, as an object of the same built-in type. All of an immutable one is itself.
    #[outlined]
    #[hot]
    pub fn part<'s>(self, range: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(text) = self.0.cast::<Str>() {
            return vm.substring(text, range).map(Handle::any);
        }
        if self.0.get(vm).is_of_class(Bytes::native()) && range.len() == self.bytes(vm).len() {
            return Ok(vm.root(self.0.get(vm)));
        }
        let bytes = self.buffer().copy_part(range, vm)?;
        self.wrap(bytes, true, vm)
    }

    #[outlined]
    pub fn whole<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.part(0..self.bytes(vm).len(), vm)
    }

    /// The bytes in `range`, as far as that is in bounds.
    #[inline(always)]
    fn bytes_in<'v>(self, range: Range<usize>, vm: &'v Vm) -> &'v [u8] {
        self.buffer().part(range, vm)
    }

    /// The length in characters.
    #[outlined]
    pub fn len(self, vm: &mut Vm) -> usize {
        self.index_at(self.bytes(vm).len(), vm)
    }

    /// The byte offset of the character at `index`, which is at most the length.
    #[outlined]
    pub(crate) fn offset_of(self, index: usize, vm: &mut Vm) -> usize {
        match self.0.cast::<Str>() {
            Some(text) if !text.view(vm).is_ascii() => text.find_offset(index, vm),
            _ => index,
        }
    }

    /// How many characters come before a byte offset.
    #[outlined]
    pub(crate) fn index_at(self, offset: usize, vm: &mut Vm) -> usize {
        match self.0.cast::<Str>() {
            Some(text) if !text.view(vm).is_ascii() => text.find_index(offset, vm),
            _ => offset,
        }
    }
}

impl Handle<'_> {
    /// `is::<Str>()` in less flash.
    #[outlined]
    pub(crate) fn is_str(self) -> bool {
        self.is::<Str>()
    }

    /// Whether this is a bytes or a bytearray.
    #[outlined]
    pub(crate) fn is_binary(self) -> bool {
        self.is::<Bytes>() || self.is::<ByteArray>()
    }

    /// The number that this means as a subscript, with `IndexError` if it is huge.
    pub(crate) fn to_subscript(self, vm: &mut Vm) -> Result<isize> {
        match self.to_isize_saturating(vm)? {
            isize::MIN | isize::MAX => raise!(vm, IndexError, "cannot fit '{t}' into an index-sized integer", self),
            index => Ok(index),
        }
    }
}
