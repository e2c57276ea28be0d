//! How an array keeps its items: as machine numbers, in a bytearray that Python never sees.

use core::ops::Range;

use super::ARRAY;
use crate::features::WHOLE_LANGUAGE;
use crate::object::protocol::quick_order;
use crate::prelude::*;
use crate::text::{IS_LARGE, search, utf8};
use crate::types::buffer::{Buffer, BufferMut};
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
    #[inline(always)]
    pub fn is_text(&self) -> bool {
        WHOLE_LANGUAGE && matches!(self.code.get(), b'u' | b'w')
    }

    /// Characters are kept as their code points.
    #[inline(always)]
    pub fn scalar(&self) -> Scalar {
        Scalar(self.scalar.get())
    }

    #[outlined]
    pub fn count(&self) -> usize {
        self.storage.view().map_or(0, |storage| storage.length.get()) >> self.shift.get()
    }

    /// The item at `position`, if there is one and it is a float.
    #[inline(always)]
    pub fn float_item(&self, position: usize) -> Option<f64> {
        let bytes = self.storage.view().filter(|_| position < self.count())?.bytes();
        self.scalar().decode_float(self.scalar().bits(bytes, position << self.shift.get()))
    }

    /// The item at `position`, if there is one and it is a small int.
    #[outlined]
    pub fn small_item(&self, position: usize) -> Option<Value<'static>> {
        let (bytes, shift) = (self.storage.view()?.bytes(), self.shift.get());
        // As constants, the commonest scalars each get a few instructions of their own.
        match self.scalar() {
            _ if position >= bytes.len() >> shift => None,
            Scalar::SHORT => Scalar::SHORT.read_small_inline(bytes, 2 * position),
            Scalar::UNSIGNED_SHORT => Scalar::UNSIGNED_SHORT.read_small_inline(bytes, 2 * position),
            _ if self.is_text() => None,
            scalar => scalar.read_small(bytes, position << shift),
        }
    }
}

/// An array that takes over `storage`. `code` has been checked.
pub fn create<'s>(
    class: Handle<Type>,
    code: u8,
    storage: Handle<ByteArray>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, TypedArray>> {
    let array = vm.instantiate::<TypedArray>(class, 0)?;
    let view = array.view(vm);
    view.storage.set(storage);
    view.code.set(code);
    view.scalar.set(Scalar::native(if view.is_text() { b'I' } else { code }).unwrap_or(Scalar::BYTE).0);
    view.shift.set(view.scalar().shift() as u8);
    Ok(array)
}

impl<'a> Handle<'a, TypedArray> {
    #[inline(always)]
    pub fn count(self, vm: &Vm) -> usize {
        self.view(vm).count()
    }

    #[inline(always)]
    pub(super) fn item_size(self, vm: &Vm) -> usize {
        self.view(vm).scalar().size()
    }

    #[inline(always)]
    pub(super) fn buffer(self) -> BufferMut<'a> {
        BufferMut(Buffer(self.any()))
    }

    #[outlined]
    pub(super) fn storage<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, ByteArray>> {
        vm.root_field(&self.view(vm).storage).ok_or_else(|| vm.raise_class(SystemError))
    }

    /// A plain array of the same kind that takes over `storage`. Anything but a bytearray is passed on.
    #[outlined]
    pub(super) fn alike<'s>(self, storage: Handle<'s>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(storage) = storage.cast() else { return Ok(storage) };
        create(ARRAY.handle(), self.view(vm).code.get(), storage, vm).map(Handle::any)
    }

    pub(super) fn is_like(self, other: Handle<TypedArray>, vm: &Vm) -> bool {
        self.view(vm).code.get() == other.view(vm).code.get()
    }

    #[outlined]
    pub(super) fn item<'s>(self, position: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let item = self.view(vm).scalar().read(*self.buffer(), position * self.item_size(vm), vm)?;
        if !self.view(vm).is_text() {
            return Ok(item);
        }
        match item.to_wrapped_u64(vm)? as u32 {
            code @ ..=utf8::MAX_CHAR => vm.new_char(code).map(Handle::any),
            code => raise!(vm, ValueError, "character U+{x} is not in range [U+0000; U+10ffff]", code),
        }
    }

    /// The bits that would hold `value`. It may run Python, which may resize the array.
    #[outlined]
    pub(super) fn encode(self, value: Handle, vm: &mut Vm) -> Result<u64> {
        if self.view(vm).is_text() {
            let text = value.get(vm).view_as().map_or(&[][..], Str::bytes);
            return match utf8::first(text) {
                Some((code, length)) if length == text.len() => Ok(code.into()),
                _ => raise!(vm, TypeError, "array item must be unicode character, not {t}", value),
            };
        }
        self.view(vm).scalar().encode(value, true, vm)?.map_or_else(|| self.refuse_range(value, vm), Ok)
    }

    #[cold]
    #[inline(never)]
    fn refuse_range(self, value: Handle, vm: &mut Vm) -> Result<u64> {
        let name = packed!(match self.view(vm).code.get() {
            b'b' => "signed char",
            b'B' => "unsigned byte integer",
            b'h' => "signed short integer",
            b'H' => "unsigned short",
            b'i' => "signed integer",
            b'I' => "unsigned int",
            b'l' | b'q' => "signed long",
            _ => "unsigned long",
        });
        let is_low = value.to_isize_saturating(vm)? < 0;
        raise!(vm, OverflowError, if is_low { "{} is less than minimum" } else { "{} is greater than maximum" }, name)
    }

    /// Inserts `value`, at the end if `position` is beyond it.
    #[outlined]
    pub(super) fn insert(self, position: usize, value: Handle, vm: &mut Vm) -> Result<()> {
        let (bits, scalar, storage) = (self.encode(value, vm)?, self.view(vm).scalar(), self.storage(vm)?);
        let place = match position.min(self.count(vm)) * scalar.size() {
            offset if offset == storage.view(vm).length.get() => storage.lengthen(scalar.size(), vm),
            offset => storage.splice(offset..offset, scalar.size(), vm),
        };
        place.map(|place| scalar.store(bits, place, 0))
    }

    #[outlined]
    pub(super) fn remove(self, position: usize, vm: &mut Vm) -> Result<()> {
        let size = self.item_size(vm);
        self.storage(vm)?.splice(position * size..(position + 1) * size, 0, vm).map(drop)
    }

    /// The first position in `range` whose item equals `wanted`.
    pub(super) fn find(self, wanted: Handle, mut range: Range<usize>, vm: &mut Vm) -> Result<Option<usize>> {
        while let Some(position) = range.next().filter(|&position| position < self.count(vm)) {
            let is_equal = vm.scope(|vm| {
                let item = self.item(position, vm)?;
                match quick_order(item.get(vm), wanted.get(vm)).filter(|_| IS_LARGE) {
                    Some(order) => Ok(order.is_eq()),
                    None => item.equals(wanted, vm),
                }
            })?;
            if is_equal {
                return Ok(Some(position));
            }
            vm.poll()?;
        }
        Ok(None)
    }

    /// `self op other`, which the first items that differ decide.
    pub(super) fn compare_items<'s>(
        self,
        op: CompareOp,
        other: Handle<TypedArray>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let mut position = 0;
        if self.is_like(other, vm) && self.view(vm).scalar().kind() != ScalarKind::Float {
            position =
                search::common_prefix(self.buffer().bytes(vm), other.buffer().bytes(vm)) >> self.view(vm).shift.get();
        }
        while position < self.count(vm) && position < other.count(vm) {
            if self.test_at(position, CompareOp::NotEqual, other, vm)? {
                return self.test_at(position, op, other, vm).map(Handle::bool);
            }
            position += 1;
        }
        Ok(Handle::bool(op.holds(self.count(vm).cmp(&other.count(vm)))))
    }

    /// `self[position] op other[position]`
    #[outlined]
    fn test_at(self, position: usize, op: CompareOp, other: Handle<TypedArray>, vm: &mut Vm) -> Result<bool> {
        vm.poll()?;
        vm.scope(|vm| self.item(position, vm)?.test(op, other.item(position, vm)?, vm))
    }
}
