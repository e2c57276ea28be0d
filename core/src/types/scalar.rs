//! The machine numbers that `struct`, `array` and `memoryview` keep in bytes, by their format codes.
//!
//! A number goes between bytes and an object by way of its bits in a `u64`, so that no view of a buffer is held while
//! an object is made or Python runs.

use core::ffi::c_long;

use anthill_number::binary::{from_half, is_finite, to_half};

use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScalarKind {
    Signed,
    Unsigned,
    Float,
    Bool,
    /// A bytes of length one.
    Char,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Scalar {
    pub code: u8,
    pub kind: ScalarKind,
    size: u8,
    big_endian: bool,
}

impl Scalar {
    /// A byte of text or padding, whose `code` is the caller's business.
    pub fn byte(code: u8) -> Scalar {
        Scalar { code, kind: ScalarKind::Char, size: 1, big_endian: false }
    }

    /// The scalar as plain data, to keep in an object.
    pub fn to_word(self) -> u32 {
        u32::from_le_bytes([self.code, self.kind as u8, self.size, self.big_endian.into()])
    }

    #[inline(always)]
    pub fn from_word(word: u32) -> Scalar {
        let kind = match (word >> 8) as u8 {
            0 => ScalarKind::Signed,
            1 => ScalarKind::Unsigned,
            2 => ScalarKind::Float,
            3 => ScalarKind::Bool,
            _ => ScalarKind::Char,
        };
        Scalar { code: word as u8, kind, size: (word >> 16) as u8, big_endian: word >> 24 != 0 }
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
        Some(Scalar { code, kind, size: size as u8, big_endian: cfg!(target_endian = "big") })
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
        Some(Scalar { code, kind, size, big_endian })
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// The bits of the scalar at `offset`, or zero if that is out of bounds.
    #[inline(never)]
    #[hot]
    pub fn load(self, bytes: &[u8], offset: usize) -> u64 {
        let mut bits = 0;
        if offset < bytes.len() && self.size() <= bytes.len() - offset {
            let mut index = self.size();
            while index > 0 {
                index -= 1;
                bits = bits << 8 | u64::from(bytes[offset + self.place_of(index)]);
            }
        }
        bits
    }

    /// Writes the scalar at `offset`, unless that is out of bounds.
    #[inline(never)]
    #[hot]
    pub fn store(self, mut bits: u64, bytes: &mut [u8], offset: usize) {
        if offset < bytes.len() && self.size() <= bytes.len() - offset {
            let mut index = 0;
            while index < self.size() {
                bytes[offset + self.place_of(index)] = bits as u8;
                (bits, index) = (bits >> 8, index + 1);
            }
        }
    }

    /// Where the byte of this significance goes. Every size is a power of two.
    #[inline(always)]
    fn place_of(self, index: usize) -> usize {
        if self.big_endian { index ^ (self.size() - 1) } else { index }
    }

    /// The object that these bits stand for.
    #[inline(never)]
    #[hot]
    pub fn decode<'s>(self, bits: u64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match self.decode_small(bits) {
            Some(number) => Ok(vm.root(number)),
            None => self.decode_any(bits, vm),
        }
    }

    /// The same, if it is a small int of at most 32 bits.
    #[inline(always)]
    pub fn decode_small(self, bits: u64) -> Option<Value<'static>> {
        if self.size > 4 {
            return None;
        }
        let spare = usize::BITS - 8 * u32::from(self.size);
        match self.kind {
            ScalarKind::Signed => Value::small((bits as isize) << spare >> spare),
            ScalarKind::Unsigned if bits as isize >= 0 => Value::small(bits as isize),
            _ => None,
        }
    }

    #[inline(never)]
    fn decode_any<'s>(self, bits: u64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match (self.kind, self.size) {
            (ScalarKind::Signed, 4) => vm.new_int((bits as i32).into()),
            (ScalarKind::Signed, _) => vm.new_int(bits as i64),
            (ScalarKind::Unsigned, _) => vm.new_unsigned(bits),
            (ScalarKind::Float, 2) if WHOLE_LANGUAGE => vm.new_float(from_half(bits as u16)),
            (ScalarKind::Float, 4) => vm.new_float(f32::from_bits(bits as u32).into()),
            (ScalarKind::Float, _) => vm.new_float(f64::from_bits(bits)),
            (ScalarKind::Bool, _) => Ok(Handle::bool(bits != 0)),
            (ScalarKind::Char, _) => vm.new_bytes(&[bits as u8]).map(Handle::any),
        }
    }

    /// The bits for `value`, or `None` if it is out of range, for which each caller has its own error. A value of the
    /// wrong type raises `TypeError`. In a MicroPython module an int out of range is truncated. A native `f` overflows
    /// to infinity, if the caller asks for that with `saturate`.
    #[inline(never)]
    #[hot]
    pub fn encode(self, value: Handle, saturate: bool, vm: &mut Vm) -> Result<Option<u64>> {
        if let Some(number) = value.as_small() {
            let top = number >> (8 * self.size().min(size_of::<usize>()) - 1);
            match self.kind {
                ScalarKind::Signed if top == 0 || top == -1 => return Ok(Some(number as u64)),
                ScalarKind::Unsigned if top == 0 || top == 1 => return Ok(Some(number as u64)),
                _ => {}
            }
        }
        vm.scope(|vm| self.encode_any(value, saturate, vm))
    }

    #[inline(never)]
    fn encode_any(self, value: Handle, saturate: bool, vm: &mut Vm) -> Result<Option<u64>> {
        Ok(match self.kind {
            ScalarKind::Bool => Some(value.is_true(vm)?.into()),
            ScalarKind::Char => match value.get(vm).view_as().map(Bytes::bytes) {
                Some(&[byte]) => Some(byte.into()),
                Some(_) => None,
                None => return raise!(vm, TypeError, "a bytes object is required, not '{t}'", value),
            },
            ScalarKind::Float => {
                let number = value.to_f64(vm)?;
                let (bits, infinity) = match self.size {
                    2 if WHOLE_LANGUAGE => (to_half(number).into(), 0x7c00),
                    4 => ((number as f32).to_bits(), f32::INFINITY.to_bits()),
                    _ => return Ok(Some(number.to_bits())),
                };
                let overflows = bits & infinity == infinity && is_finite(number);
                (!overflows || saturate && self.size == 4).then_some(bits.into())
            }
            ScalarKind::Signed | ScalarKind::Unsigned => {
                let integer = value.index(vm)?.integer(vm);
                // A pointer may be given with either sign.
                let is_signed = self.kind == ScalarKind::Signed || self.code == b'P' && integer.negative;
                let fits = integer.fits(8 * self.size(), is_signed);
                (fits || vm.in_micropython_module()).then(|| integer.wrapped())
            }
        })
    }
}
