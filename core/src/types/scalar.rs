//! The machine numbers that `struct`, `array` and `memoryview` keep in bytes, by their format codes.
//!
//! A number goes between bytes and an object by way of its bits in a `u64`, so that no view of a buffer is held while
//! an object is made or Python runs.

use core::ffi::c_long;

use anthill_number::binary::{from_half, is_finite, to_half};

use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::text::wide::word_at;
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

    /// The bits of the scalar at `offset`. Bytes that are out of bounds read as zero.
    #[inline(always)]
    fn load(self, bytes: &[u8], offset: usize) -> u64 {
        if let Some(word) = word_at(bytes, offset) {
            let spare = 64 - 8 * self.size();
            return if self.is_big_endian() { word.swap_bytes() } else { word << spare } >> spare;
        }
        let (mut at, step) = if self.is_big_endian() { (offset, 1) } else { (offset + self.size() - 1, -1) };
        let (mut bits, mut left) = (0, self.size());
        while left > 0 {
            bits = bits << 8 | u64::from(if at < bytes.len() { bytes[at] } else { 0 });
            (at, left) = (at.wrapping_add_signed(step), left - 1);
        }
        bits
    }

    /// The same, for callers that are short of flash.
    #[inline(never)]
    pub fn bits(self, bytes: &[u8], offset: usize) -> u64 {
        self.load(bytes, offset)
    }

    /// Writes the scalar at `offset`, as far as that is in bounds.
    #[outlined]
    #[hot]
    pub fn store(self, mut bits: u64, bytes: &mut [u8], offset: usize) {
        if IS_LARGE {
            let ordered = if self.is_big_endian() { bits.swap_bytes() >> (64 - 8 * self.size()) } else { bits };
            copy(bytes.get_mut(offset..).unwrap_or(&mut []), &ordered.to_le_bytes()[..self.size()]);
            return;
        }
        let (mut at, step) = if self.is_big_endian() { (offset + self.size() - 1, -1) } else { (offset, 1) };
        let mut left = self.size();
        while left > 0 && at < bytes.len() {
            bytes[at] = bits as u8;
            (bits, at, left) = (bits >> 8, at.wrapping_add_signed(step), left - 1);
        }
    }

    /// The scalar at `offset`, if it is a small int of at most a word.
    #[outlined]
    #[hot]
    pub fn read_small(self, bytes: &[u8], offset: usize) -> Option<Value<'static>> {
        if self.size() > size_of::<usize>() || !matches!(self.kind(), ScalarKind::Signed | ScalarKind::Unsigned) {
            return None;
        }
        let (bits, spare) = (self.load(bytes, offset) as isize, usize::BITS - 8 * self.size() as u32);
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
            None => self.decode_any(self.load(bytes, offset), vm),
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
        let number = match (self.kind(), self.size()) {
            (ScalarKind::Signed, size) => {
                return vm.new_int(if size == 4 { (bits as i32).into() } else { bits as i64 });
            }
            (ScalarKind::Unsigned, _) => return vm.new_unsigned(bits),
            (ScalarKind::Bool, _) => return Ok(Handle::bool(bits != 0)),
            (ScalarKind::Char, _) => return vm.new_bytes(&[bits as u8]).map(Handle::any),
            (ScalarKind::Float, 2) if WHOLE_LANGUAGE => from_half(bits as u16),
            (ScalarKind::Float, 4) => f32::from_bits(bits as u32).into(),
            (ScalarKind::Float, _) => f64::from_bits(bits),
        };
        vm.new_float(number)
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
            ScalarKind::Float => {
                let number = value.to_f64(vm)?;
                let (bits, infinity) = match self.size() {
                    2 if WHOLE_LANGUAGE => (to_half(number).into(), 0x7c00),
                    4 => ((number as f32).to_bits(), f32::INFINITY.to_bits()),
                    _ => return Ok(Some(number.to_bits())),
                };
                let overflows = bits & infinity == infinity && is_finite(number);
                (!overflows || saturate && self.size() == 4).then_some(bits.into())
            }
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
