//! How an array keeps its items: as machine numbers, in a bytearray that Python never sees.

use core::ops::Range;

use super::ARRAY;
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::text::utf8;
use crate::types::buffer::BufferMut;
use crate::types::bytearray::ByteArray;
use crate::types::scalar::{Scalar, ScalarKind};

#[object(ARRAY)]
pub struct TypedArray {
    pub code: Raw<u8>,
    /// The size of an item is two to this power.
    pub shift: Raw<u8>,
    scalar: Raw<u32>,
    pub storage: Field<ByteArray>,
}

impl TypedArray {
    /// The `struct` code of the items. Characters are kept as their code points.
    #[inline(always)]
    pub fn scalar_code(&self) -> u8 {
        if self.is_text() { b'I' } else { self.code.get() }
    }

    #[inline(always)]
    pub fn is_text(&self) -> bool {
        WHOLE_LANGUAGE && matches!(self.code.get(), b'u' | b'w')
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.storage.view().map_or(&[], ByteArray::bytes)
    }

    fn scalar(&self) -> Scalar {
        Scalar(self.scalar.get())
    }
}

/// An empty array. `code` has been checked.
pub fn create<'s>(class: Handle<Type>, code: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, TypedArray>> {
    let (array, storage) = (vm.instantiate::<TypedArray>(class, 0)?, vm.allocate::<ByteArray>()?);
    let view = array.view(vm);
    view.storage.set(storage);
    view.code.set(code);
    view.scalar.set(Scalar::native(view.scalar_code()).unwrap_or(Scalar::byte(code)).0);
    view.shift.set(view.scalar().size().trailing_zeros() as u8);
    Ok(array)
}

impl Handle<'_, TypedArray> {
    #[inline(never)]
    pub fn count(self, vm: &Vm) -> usize {
        self.view(vm).bytes().len() >> self.view(vm).shift.get()
    }

    #[inline(never)]
    pub(super) fn buffer<'s>(self, vm: &Vm<'s>) -> BufferMut<'s> {
        BufferMut(crate::types::buffer::Buffer(vm.root(self.get(vm).any())))
    }

    /// The bits of an item, or zero if there is none.
    pub(super) fn load(self, position: usize, vm: &Vm) -> u64 {
        let array = self.view(vm);
        array.scalar().load(array.bytes(), position << array.shift.get())
    }

    pub(super) fn store(self, position: usize, bits: u64, vm: &mut Vm) {
        let (scalar, offset) = (self.view(vm).scalar(), position << self.view(vm).shift.get());
        vm.scope(|vm| scalar.store(bits, self.buffer(vm).bytes_mut(vm), offset));
    }

    pub(super) fn item<'s>(self, position: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let bits = self.load(position, vm);
        match bits as u32 {
            _ if !self.view(vm).is_text() => self.view(vm).scalar().decode(bits, vm),
            code @ ..=utf8::MAX_CHAR => vm.new_str_from_utf8(&utf8::encode(code)).map(Handle::any),
            code => raise!(vm, ValueError, "character U+{x} is not in range [U+0000; U+10ffff]", code),
        }
    }

    /// The bits that would hold `value`. It may run Python, which may resize the array.
    pub(super) fn encode(self, value: Handle, vm: &mut Vm) -> Result<u64> {
        if self.view(vm).is_text() {
            let text = value.get(vm).view_as().map_or(&[][..], Str::bytes);
            return match utf8::first(text) {
                Some((code, length)) if length == text.len() => Ok(code.into()),
                _ => raise!(vm, TypeError, "array item must be unicode character, not {t}", value),
            };
        }
        let scalar = self.view(vm).scalar();
        if let Some(bits) = scalar.encode(value, true, vm)? {
            return Ok(bits);
        }
        let sign = if scalar.kind() == ScalarKind::Signed { "signed" } else { "unsigned" };
        static NAMES: [&str; 7] = ["char", "byte integer", "short integer", "short", "integer", "int", "long"];
        let name = NAMES[b"bBhHiI".iter().take_while(|&&code| code != scalar.code()).count()];
        let side = if value.to_isize_saturating(vm)? < 0 { "less than minimum" } else { "greater than maximum" };
        raise!(vm, OverflowError, "{} {} is {}", sign, name, side)
    }

    /// Puts `count` items in place of `range`, for the caller to write.
    pub(super) fn splice(self, range: Range<usize>, count: usize, vm: &mut Vm) -> Result<()> {
        let shift = self.view(vm).shift.get();
        vm.scope(|vm| match vm.root_field(&self.view(vm).storage) {
            Some(storage) => {
                storage.splice(range.start << shift..range.end << shift, count.saturating_mul(1 << shift), vm).map(drop)
            }
            None => Ok(()),
        })
    }

    /// Inserts `value`, at the end if `position` is beyond it.
    pub(super) fn insert(self, position: usize, value: Handle, vm: &mut Vm) -> Result<()> {
        let bits = self.encode(value, vm)?;
        let position = position.min(self.count(vm));
        self.splice(position..position, 1, vm)?;
        self.store(position, bits, vm);
        Ok(())
    }

    /// Copies items from an array of the same kind, as far as both reach.
    pub(super) fn copy_in(self, to: Range<usize>, source: Handle<TypedArray>, from: usize, vm: &mut Vm) {
        let shift = self.view(vm).shift.get();
        vm.scope(|vm| self.buffer(vm).write(to.start << shift..to.end << shift, *source.buffer(vm), from << shift, vm));
    }

    /// Adds the items of an array of the same kind, which may be this one.
    pub(super) fn append_all(self, source: Handle<TypedArray>, vm: &mut Vm) -> Result<()> {
        let (end, count) = (self.count(vm), source.count(vm));
        self.splice(end..end, count, vm)?;
        self.copy_in(end..end + count, source, 0, vm);
        Ok(())
    }

    /// A plain array of the same kind, with no items.
    pub(super) fn blank<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, TypedArray>> {
        create(ARRAY.handle(), self.view(vm).code.get(), vm)
    }

    pub(super) fn is_like(self, other: Handle<TypedArray>, vm: &Vm) -> bool {
        self.view(vm).code.get() == other.view(vm).code.get()
    }

    /// Calls `visit` with each item in `range`, each in a scope of its own, until it gives true.
    pub(super) fn search(
        self,
        range: Range<usize>,
        visit: &mut dyn FnMut(Handle, &mut Vm) -> Result<bool>,
        vm: &mut Vm,
    ) -> Result<Option<usize>> {
        for position in range {
            if position >= self.count(vm) {
                break;
            } else if vm.scope(|vm| visit(self.item(position, vm)?, vm))? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
