//! The machine numbers that `struct`, `array` and `memoryview` keep in bytes, by their format codes.
//!
//! A number goes between bytes and an object by way of its bits in a `u64`, so that no view of a buffer is held while
//! an object is made or Python runs.

use core::ffi::c_long;

use anthill_number::binary::{from_half, is_finite, to_half};

use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::text::{IS_LARGE, copy};
use crate::types::buffer::Buffer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScalarKind {
    Signed,
    Unsigned,
    Float,
    Bool,
    /// A bytes of length one.
    Char,
}

/// From the lowest byte up: the code, the size, whether it is big-endian, and the kind. It is plain data, which can be
/// kept in an object, and it stays in one register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scalar(pub u32);

impl Scalar {
    /// The format `B`.
    pub const BYTE: Scalar = Scalar::new(b'B', ScalarKind::Unsigned, 1, cfg!(target_endian = "big"));

    /// The formats `h` and `H`, which hold most samples.
    pub const SHORT: Scalar = Scalar::new(b'h', ScalarKind::Signed, 2, cfg!(target_endian = "big"));
    pub const UNSIGNED_SHORT: Scalar = Scalar::new(b'H', ScalarKind::Unsigned, 2, cfg!(target_endian = "big"));

    #[inline(always)]
    const fn new(code: u8, kind: ScalarKind, size: usize, big_endian: bool) -> Scalar {
        Scalar(u32::from_le_bytes([code, size as u8, big_endian as u8, kind as u8]))
    }

    /// A byte of text or padding, whose `code` is the caller's business.
    pub fn byte(code: u8) -> Scalar {
        Scalar::new(code, ScalarKind::Char, 1, false)
    }

    #[inline(always)]
    pub fn code(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    /// The size is two to this power. A chip has no instruction to count zeros with.
    #[inline(always)]
    pub fn shift(self) -> usize {
        self.size() / 2 - self.size() / 8
    }

    #[inline(always)]
    fn is_big_endian(self) -> bool {
        self.0 & 1 << 16 != 0
    }

    #[inline(always)]
    pub fn kind(self) -> ScalarKind {
        match self.0 >> 24 {
            0 => ScalarKind::Signed,
            1 => ScalarKind::Unsigned,
            2 => ScalarKind::Float,
            3 => ScalarKind::Bool,
            _ => ScalarKind::Char,
        }
    }

    /// The scalar with this machine's size and byte order.
    #[inline(never)]
    pub fn native(code: u8) -> Option<Scalar> {
        let (kind, size) = match code {
            b'l' => (ScalarKind::Signed, size_of::<c_long>()),
            b'L' => (ScalarKind::Unsigned, size_of::<c_long>()),
            b'n' => (ScalarKind::Signed, size_of::<usize>()),
            b'N' | b'P' => (ScalarKind::Unsigned, size_of::<usize>()),
            _ => return Scalar::standard(code, cfg!(target_endian = "big")),
        };
        Some(Scalar::new(code, kind, size, cfg!(target_endian = "big")))
    }

    /// The scalar with the size that `struct` calls standard.
    #[inline(never)]
    pub fn standard(code: u8, big_endian: bool) -> Option<Scalar> {
        let integer = if code & 0x20 == 0 { ScalarKind::Unsigned } else { ScalarKind::Signed };
        let (kind, size) = match code {
            b'b' | b'B' => (integer, 1),
            b'h' | b'H' => (integer, 2),
            b'i' | b'I' | b'l' | b'L' => (integer, 4),
            b'q' | b'Q' => (integer, 8),
            b'e' if WHOLE_LANGUAGE => (ScalarKind::Float, 2),
            b'f' => (ScalarKind::Float, 4),
            b'd' => (ScalarKind::Float, 8),
            b'?' => (ScalarKind::Bool, 1),
            b'c' => (ScalarKind::Char, 1),
            _ => return None,
        };
        Some(Scalar::new(code, kind, size, big_endian))
    }

    /// The bits of the scalar at `offset`, or zero if that is out of bounds.
    #[outlined]
    pub fn bits(self, bytes: &[u8], offset: usize) -> u64 {
        match bytes.get(offset..).and_then(<[u8]>::first_chunk).filter(|_| self.size() == 8) {
            Some(&long) if self.is_big_endian() => u64::from_be_bytes(long),
            Some(&long) => u64::from_le_bytes(long),
            None => self.short_bits(bytes, offset).unwrap_or(0).into(),
        }
    }

    /// The same for a scalar of at most four bytes, which a chip holds in one register.
    #[inline(always)]
    fn short_bits(self, bytes: &[u8], offset: usize) -> Option<u32> {
        let bits = match *bytes.get(offset..offset.wrapping_add(self.size()))? {
            [only] => return Some(only.into()),
            [a, b] => u32::from_le_bytes([a, b, 0, 0]),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
            _ => return None,
        };
        Some(if self.is_big_endian() { bits.swap_bytes() >> (32 - 8 * self.size()) } else { bits })
    }

    /// Writes the scalar at `offset`, unless that is out of bounds.
    #[outlined]
    #[hot]
    pub fn store(self, bits: u64, bytes: &mut [u8], offset: usize) {
        self.store_inline(bits, bytes, offset);
    }

    #[inline(always)]
    pub fn store_inline(self, bits: u64, bytes: &mut [u8], offset: usize) {
        let Some(place) = bytes.get_mut(offset..offset.wrapping_add(self.size())) else { return };
        let short = if self.is_big_endian() {
            (bits as u32).swap_bytes().rotate_left(8 * self.size() as u32)
        } else {
            bits as u32
        };
        match place {
            [only] => *only = short as u8,
            [a, b] => [*a, *b] = (short as u16).to_le_bytes(),
            [a, b, c, d] => [*a, *b, *c, *d] = short.to_le_bytes(),
            _ => self.store_long(bits, place),
        }
    }

    #[outlined]
    fn store_long(self, bits: u64, place: &mut [u8]) {
        copy(place, &if self.is_big_endian() { bits.to_be_bytes() } else { bits.to_le_bytes() });
    }

    /// The scalar at `offset`, if it is a small int of at most a word.
    #[outlined]
    #[hot]
    pub fn read_small(self, bytes: &[u8], offset: usize) -> Option<Value<'static>> {
        self.read_small_inline(bytes, offset)
    }

    #[inline(always)]
    pub fn read_small_inline(self, bytes: &[u8], offset: usize) -> Option<Value<'static>> {
        if self.size() > size_of::<usize>() || !matches!(self.kind(), ScalarKind::Signed | ScalarKind::Unsigned) {
            return None;
        }
        let bits =
            if usize::BITS > 32 { self.bits(bytes, offset) as isize } else { self.short_bits(bytes, offset)? as isize };
        let spare = usize::BITS - 8 * self.size() as u32;
        match self.kind() {
            ScalarKind::Signed => Value::small(bits << spare >> spare),
            _ if bits >= 0 => Value::small(bits),
            _ => None,
        }
    }

    /// The scalar at `offset`, as an object.
    #[outlined]
    pub fn read<'s>(self, source: Buffer, offset: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let bytes = source.bytes(vm);
        match self.read_small(bytes, offset) {
            Some(number) => Ok(vm.root(number)),
            None => self.decode_any(self.bits(bytes, offset), vm),
        }
    }

    /// All of the scalars that fill `source`.
    pub fn read_all<'s>(self, source: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let count = source.len(vm) >> self.shift();
        let list = vm.new_unfilled_list(count)?;
        let mut index = 0;
        while index < count {
            let (bytes, items) = (source.bytes(vm), list.view(vm).items());
            while IS_LARGE
                && let (Some(item), Some(number)) = (items.get(index), self.read_small(bytes, index * self.size()))
            {
                item.set(number);
                index += 1;
            }
            vm.scope(|vm| {
                let number = self.read(source, index * self.size(), vm)?;
                list.view(vm).items().get(index).into_iter().for_each(|item| item.set(number));
                Ok(())
            })?;
            index += 1;
        }
        Ok(list)
    }

    #[inline]
    pub(crate) fn decode_any<'s>(self, bits: u64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match self.kind() {
            ScalarKind::Signed => vm.new_int(if self.size() == 4 { (bits as i32).into() } else { bits as i64 }),
            ScalarKind::Unsigned => vm.new_unsigned(bits),
            ScalarKind::Bool => Ok(Handle::bool(bits != 0)),
            _ => match self.decode_float(bits) {
                Some(number) => vm.new_float(number),
                None => vm.new_bytes(&[bits as u8]).map(Handle::any),
            },
        }
    }

    /// `None` unless the scalar is a float.
    #[outlined]
    pub fn decode_float(self, bits: u64) -> Option<f64> {
        Some(match self.size() {
            _ if self.kind() != ScalarKind::Float => return None,
            2 if WHOLE_LANGUAGE => from_half(bits as u16),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        })
    }

    /// `None` unless the scalar is a float that can hold `number`, as `encode` means that.
    #[outlined]
    pub fn encode_float(self, number: f64, saturate: bool) -> Option<u64> {
        let (bits, infinity) = match self.size() {
            _ if self.kind() != ScalarKind::Float => return None,
            2 if WHOLE_LANGUAGE => (to_half(number).into(), 0x7c00),
            4 => ((number as f32).to_bits(), f32::INFINITY.to_bits()),
            _ => return Some(number.to_bits()),
        };
        let overflows = bits & infinity == infinity && is_finite(number);
        (!overflows || saturate && self.size() == 4).then_some(bits.into())
    }

    /// The bits for `value`, or `None` if it is out of range, for which each caller has its own error. A value of the
    /// wrong type raises `TypeError`. In a MicroPython module an int out of range is truncated. A native `f` overflows
    /// to infinity, if the caller asks for that with `saturate`.
    #[outlined]
    #[hot]
    pub fn encode(self, value: Handle, saturate: bool, vm: &mut Vm) -> Result<Option<u64>> {
        match self.encode_small(value.get(vm)) {
            None => vm.scope(|vm| self.encode_any(value, saturate, vm)),
            bits => Ok(bits),
        }
    }

    /// The bits for a small int that is in range.
    #[inline(always)]
    pub fn encode_small(self, value: Value) -> Option<u64> {
        let number = value.as_small()?;
        let top = number >> (8 * self.size().min(size_of::<usize>()) - 1);
        match self.kind() {
            ScalarKind::Signed if top == 0 || top == -1 => Some(number as u64),
            ScalarKind::Unsigned if top == 0 || top == 1 => Some(number as u64),
            _ => None,
        }
    }

    #[inline(never)]
    fn encode_any(self, value: Handle, saturate: bool, vm: &mut Vm) -> Result<Option<u64>> {
        Ok(match self.kind() {
            ScalarKind::Bool => Some(value.is_true(vm)?.into()),
            ScalarKind::Char => match value.get(vm).view_as().map(Bytes::bytes) {
                Some(&[byte]) => Some(byte.into()),
                Some(_) => None,
                None => return raise!(vm, TypeError, "a bytes object is required, not '{t}'", value),
            },
            ScalarKind::Float => self.encode_float(value.to_f64(vm)?, saturate),
            ScalarKind::Signed | ScalarKind::Unsigned => {
                let integer = value.index(vm)?.integer(vm);
                // A pointer may be given with either sign.
                let is_signed = self.kind() == ScalarKind::Signed || self.code() == b'P' && integer.negative;
                let fits = integer.fits(8 * self.size(), is_signed);
                (fits || vm.in_micropython_module()).then(|| integer.wrapped())
            }
        })
    }
}
