//! The operators of a text.

use super::{Text, iterator, percent};
use crate::prelude::*;
use crate::text::{Alphabet, IS_LARGE, Sink, escape, part, utf8};
use crate::types::bytearray::BYTEARRAY;
use crate::types::bytes::BYTES;
use crate::types::operators::nth_comparison;
use crate::types::sequence::has_index;
use crate::types::slice::{Slice, resolve_index};
use crate::types::str::STR;

impl Text<'_> {
    /// The item that starts at a byte offset, which is moved past it.
    #[outlined]
    pub(super) fn item_at<'s>(self, offset: &mut usize, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let rest = self.bytes_in(*offset..usize::MAX, vm);
        let (item, length) = match rest {
            [] => return Ok(None),
            [byte, ..] if !self.0.is::<Str>() => (vm.root(Value::wrapping_small((*byte).into())), 1),
            [byte @ 0..0x80, ..] => (vm.root(Str::ascii(*byte).any()), 1),
            [lead, ..] => {
                let length = utf8::length_from(*lead);
                (self.buffer().copy_part(*offset..*offset + length, vm)?.recast(vm).any(), length)
            }
        };
        *offset += length;
        Ok(Some(item))
    }

    /// `self[key]`
    #[inline(never)]
    #[hot]
    pub fn get_item<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(slice) = key.cast::<Slice>() else { return self.item(key, vm) };
        if self.0.get(vm).view_as::<Str>().is_none_or(Str::is_ascii)
            && let Some(span) = slice.view(vm).plain_span(self.bytes(vm).len())
        {
            return self.part(span.start..span.start + span.count, vm);
        }
        self.pick(slice, vm)
    }

    #[outlined]
    fn item<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let index = if let Some(index) = key.as_small() { index } else { self.subscript(key, vm)? };
        // Counting from the start needs no length.
        let position = if index < 0 { self.position(index, vm)? } else { index as usize };
        match self.item_at(&mut self.offset_of(position, vm), vm)? {
            Some(item) => Ok(item),
            None => self.position(index, vm).map(|_| Handle::NONE),
        }
    }

    #[inline(never)]
    fn pick<'s>(self, slice: Handle<Slice>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        /// Up to this many characters, walking to the end of a slice is quicker than looking it up.
        const NEAR: usize = 32;
        // A text has no more characters than bytes, and an index beyond them means its end.
        let is_uncounted = IS_LARGE && slice.view(vm).counts_from_start();
        let span = match is_uncounted.then(|| slice.view(vm).plain_span(self.bytes(vm).len())).flatten() {
            Some(span) => span,
            None => slice.bounds(vm)?.within(self.len(vm)),
        };
        let start = self.offset_of(span.start, vm);
        if IS_LARGE && span.step == 1 && span.count <= NEAR {
            return self.part(start..self.alphabet(vm).advance(self.bytes(vm), start, span.count), vm);
        } else if span.step == 1 {
            return self.part(start..self.offset_of(span.start + span.count, vm), vm);
        } else if self.alphabet(vm) != Alphabet::Unicode {
            return self.wrap(self.buffer().gather(span, 1, vm)?, true, vm);
        } else if IS_LARGE && span.step == -1 && span.count > 0 {
            let range = self.offset_of(span.start + 1 - span.count, vm)..self.offset_of(span.start + 1, vm);
            let write = |vm: &Vm, out: &mut Sink| {
                utf8::reverse(self.bytes_in(range.clone(), vm), out.reserve(range.len()).unwrap_or(&mut []));
            };
            return self.build(self.0, write, vm);
        }
        let write = |vm: &Vm, out: &mut Sink| {
            let (text, distance, mut at) = (self.bytes(vm), span.step.unsigned_abs(), start);
            for _ in 0..span.count {
                out.put(part(text, at..at + utf8::length_from(*text.get(at).unwrap_or(&0))));
                at = if span.step < 0 { utf8::retreat(text, at, distance) } else { utf8::advance(text, at, distance) };
            }
        };
        self.build(self.0, write, vm)
    }

    /// The number in a subscript that is not a slice.
    #[outlined]
    pub fn subscript(self, key: Handle, vm: &mut Vm) -> Result<isize> {
        let complaint = packed!(match has_index(key, vm) {
            true => return key.to_subscript(vm),
            false if self.is_str() => "string indices must be integers, not '{t}'",
            false if self.is_array() => "bytearray indices must be integers or slices, not {t}",
            false => "byte indices must be integers or slices, not {t}",
        });
        raise!(vm, TypeError, complaint, key)
    }

    /// The position that a subscript means.
    #[outlined]
    pub fn position(self, index: isize, vm: &mut Vm) -> Result<usize> {
        let complaint = packed!(match resolve_index(index, self.len(vm)) {
            Some(position) => return Ok(position),
            None if self.is_str() => "string index out of range",
            None if self.is_array() => "bytearray index out of range",
            None => "index out of range",
        });
        raise!(vm, IndexError, complaint)
    }

    /// `self * count`
    pub fn repeat<'s>(self, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !has_index(count, vm) {
            return Ok(Handle::NOT_IMPLEMENTED);
        }
        let count = count.to_isize(vm)?.max(0) as usize;
        if count == 1 {
            return self.whole(vm);
        }
        let repeated = self.build(self.0, move |vm, out| out.repeat(self.bytes(vm), count), vm);
        if repeated.is_err() && !self.is_array() && self.bytes(vm).len() > isize::MAX as usize / count.max(1) {
            let complaint =
                packed!(if self.is_str() { "repeated string is too long" } else { "repeated bytes are too long" });
            return raise!(vm, OverflowError, complaint);
        }
        repeated
    }
}

struct Sequence;

#[methods(STR, BYTES, BYTEARRAY)]
impl Sequence {
    fn __len__(this: Text, vm: &mut Vm) -> usize {
        this.len(vm)
    }

    fn __getitem__<'s>(this: Text, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.get_item(key, vm)
    }

    fn __iter__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        iterator::create(this, vm).map(Handle::any)
    }

    fn __add__<'s>(this: Text, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.find_operand(other, vm).map_or(Ok(Handle::NOT_IMPLEMENTED), |piece| this.add(piece, vm))
    }

    #[name("__mul__ __rmul__")]
    fn repeat<'s>(this: Text, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.repeat(count, vm)
    }

    fn __mod__<'s>(this: Text, arguments: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        percent::format(this, arguments, vm)
    }

    fn __repr__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let is_array = this.is_array();
        let alphabet = this.alphabet(vm);
        let literal = vm.build_str(alphabet != Alphabet::Unicode, &mut move |vm, out| {
            if alphabet == Alphabet::Bytes {
                out.push(b'b');
            }
            escape::quote(alphabet, this.bytes(vm), is_array, out);
        })?;
        if is_array { message!(vm, "{t}({})", this.0, literal) } else { Ok(literal) }
    }

    /// UTF-8 sorts as its code points do, so all three compare bytes.
    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare(this: Text, #[which] which: usize, other: Handle, vm: &Vm) -> Handle<'static> {
        let is_comparable = if this.0.is::<Bytes>() { other.is::<Bytes>() } else { this.is_str() == other.is_str() };
        match other.get(vm).contents() {
            Some(other) if is_comparable => Handle::bool(nth_comparison(which).holds(this.bytes(vm).cmp(other))),
            _ => Handle::NOT_IMPLEMENTED,
        }
    }
}
