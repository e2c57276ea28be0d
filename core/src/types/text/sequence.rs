//! The operators of a text.

use super::{Text, iterator, percent};
use crate::prelude::*;
use crate::text::{Alphabet, escape, part, tail, utf8};
use crate::types::bytearray::{BYTEARRAY, ByteArray};
use crate::types::bytes::BYTES;
use crate::types::sequence::{comparison_named, has_index};
use crate::types::slice::{Slice, Span, resolve_index};
use crate::types::str::STR;

impl Text<'_> {
    /// The item that starts at a byte offset, and its length in bytes.
    #[hot]
    pub(super) fn item_at<'s>(self, offset: usize, vm: &mut Vm<'s>) -> Result<Option<(Handle<'s>, usize)>> {
        let Some((code, length)) = self.alphabet(vm).first(tail(self.bytes(vm), offset)) else { return Ok(None) };
        let item = if self.is_str() { vm.new_char(code)?.any() } else { vm.root(Value::wrapping_small(code as isize)) };
        Ok(Some((item, length)))
    }

    #[inline(never)]
    fn pick<'s>(self, span: Span, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let start = if span.count == 0 { 0 } else { self.offset_of(span.start, vm)? };
        self.build(
            self.0,
            &mut |vm, out| {
                let (alphabet, text, mut at) = (self.alphabet(vm), self.bytes(vm), start);
                for _ in 0..span.count {
                    out.put(part(text, at..alphabet.advance(text, at, 1)));
                    at = match alphabet {
                        Alphabet::Unicode if span.step < 0 => utf8::retreat(text, at, span.step.unsigned_abs()),
                        Alphabet::Unicode => utf8::advance(text, at, span.step.unsigned_abs()),
                        _ => at.wrapping_add_signed(span.step),
                    };
                }
            },
            vm,
        )
    }

    /// Raises the error for a subscript that is neither a number nor a slice.
    #[cold]
    pub fn bad_subscript(self, key: Handle, vm: &mut Vm) -> Raised {
        let template = match self.0.is::<ByteArray>() {
            _ if self.is_str() => "string indices must be integers, not '{t}'",
            true => "bytearray indices must be integers or slices, not {t}",
            false => "byte indices must be integers or slices, not {t}",
        };
        vm.raise_message(TypeError, template, &[key.into()])
    }

    /// The position that a subscript means.
    pub fn position(self, index: isize, vm: &mut Vm) -> Result<usize> {
        match resolve_index(index, self.len(vm)?) {
            Some(position) => Ok(position),
            None if self.is_str() => raise!(vm, IndexError, "string index out of range"),
            None if self.0.is::<Bytes>() => raise!(vm, IndexError, "index out of range"),
            None => raise!(vm, IndexError, "bytearray index out of range"),
        }
    }

    /// `self * count`
    pub fn repeat<'s>(self, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !has_index(count, vm) {
            return Ok(Handle::NOT_IMPLEMENTED);
        }
        let count = count.to_isize(vm)?.max(0);
        if count == 1 {
            return self.whole(vm);
        }
        let repeated = self.build(self.0, &mut |vm, out| out.repeat(self.bytes(vm), count as usize), vm);
        if repeated.is_err() && !self.0.is::<ByteArray>() && count.checked_mul(self.bytes(vm).len() as isize).is_none()
        {
            let message = if self.is_str() { "repeated string is too long" } else { "repeated bytes are too long" };
            return raise!(vm, OverflowError, message);
        }
        repeated
    }
}

struct Sequence;

#[methods(STR, BYTES, BYTEARRAY)]
impl Sequence {
    fn __len__(this: Text, vm: &mut Vm) -> Result<usize> {
        this.len(vm)
    }

    #[inline(never)]
    #[hot]
    fn __getitem__<'s>(this: Text, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(slice) = key.cast::<Slice>() {
            let span = slice.bounds(vm)?.within(this.len(vm)?);
            if span.step != 1 {
                return this.pick(span, vm);
            }
            return this.part(this.offset_of(span.start, vm)?..this.offset_of(span.start + span.count, vm)?, vm);
        }
        if !has_index(key, vm) {
            return Err(this.bad_subscript(key, vm));
        }
        let position = this.position(key.to_subscript(vm)?, vm)?;
        Ok(this.item_at(this.offset_of(position, vm)?, vm)?.map_or(Handle::NONE, |(item, _)| item))
    }

    fn __iter__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        iterator::create(this, vm)
    }

    fn __add__<'s>(this: Text, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(tail) = this.find_operand(other, vm) else { return Ok(Handle::NOT_IMPLEMENTED) };
        this.build(
            other,
            &mut |vm, out| {
                out.put(this.bytes(vm));
                out.put(tail.bytes(vm));
            },
            vm,
        )
    }

    #[name("__mul__ __rmul__")]
    fn repeat<'s>(this: Text, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.repeat(count, vm)
    }

    fn __mod__<'s>(this: Text, arguments: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        percent::format(this, arguments, vm)
    }

    fn __rmod__<'s>(this: Text, template: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !template.is_instance_of(this.0.get(vm).shape().layout().handle(), vm) {
            return Ok(Handle::NOT_IMPLEMENTED);
        }
        percent::format(Text(template), this.0, vm)
    }

    fn __repr__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let is_array = this.0.is::<ByteArray>();
        let literal = vm.build_str(false, &mut |vm, out| {
            if !this.is_str() {
                out.push(b'b');
            }
            escape::quote(this.alphabet(vm), this.bytes(vm), is_array, out);
        })?;
        if is_array { message!(vm, "{t}({})", this.0, literal) } else { Ok(literal) }
    }

    /// UTF-8 sorts as its code points do, so all three compare bytes.
    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare(this: Text, #[own_name] name: &[u8], other: Handle, vm: &Vm) -> Handle<'static> {
        let is_comparable = if this.0.is::<Bytes>() { other.is::<Bytes>() } else { this.is_str() == other.is::<Str>() };
        match other.get(vm).contents() {
            Some(other) if is_comparable => Handle::bool(comparison_named(name).holds(this.bytes(vm).cmp(other))),
            _ => Handle::NOT_IMPLEMENTED,
        }
    }
}
