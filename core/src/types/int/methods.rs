//! The methods that only ints have. Those shared with floats are in `types::number`.

use anthill_number::limbs;
use anthill_number::signed::{self, Signed};

use super::{BoxedInt, INT, MINUS_ONE, ONE, Work, ZERO, binary, compute, div_mod, format, hash_int, parse};
use crate::object::BinaryOp::{Add, And, Multiply, Or, Power, ShiftLeft, ShiftRight, Subtract, Xor};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytearray::exact_byte_items;
use crate::types::bytes::copy_contents;
use crate::types::float::exact_float;
use crate::types::number::{operate, parse_spec};

#[methods(INT)]
impl BoxedInt {
    fn __new__<'s>(
        class: Handle<Type>,
        source: Option<Handle>,
        #[keyword] base: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let number = match (source, base) {
            (None, None) => ZERO,
            (None, Some(_)) => return raise!(vm, TypeError, "int() missing string argument"),
            (Some(source), Some(base)) => parse::from_text(source, base, vm)?,
            (Some(source), None) => match exact_float(source.get(vm)) {
                Some(number) => vm.new_int_from_f64(number)?,
                None => parse::from_object(source, vm)?,
            },
        };
        number.int_as_instance(class, vm)
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format::repr(this, vm)
    }

    fn __format__<'s>(this: Handle, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match parse_spec(spec, 'd', this, vm)? {
            Some(spec) => format::format(this, &spec, vm),
            None => this.str(vm),
        }
    }

    fn __hash__(this: Handle, vm: &mut Vm) -> Option<isize> {
        hash_int(this.get(vm))
    }

    fn __index__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.exact_int(vm)
    }

    fn __invert__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        binary(Subtract, MINUS_ONE, this, vm)
    }

    #[name("__and__ __rand__ __or__ __ror__ __xor__ __rxor__ __lshift__ __rlshift__ __rshift__ __rrshift__")]
    fn bitwise<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operate(&[And, Or, Xor, ShiftLeft, ShiftRight], which, this, other, vm)
    }

    fn __round__<'s>(this: Handle, places: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let zeros = places.and_then(Handle::unless_none).unwrap_or(ZERO).to_isize_saturating(vm)?.saturating_neg();
        if zeros <= 0 {
            return this.exact_int(vm);
        } else if zeros as usize > this.int_bit_length(vm) {
            return Ok(ZERO);
        }
        let unit = binary(Power, vm.new_int(10)?, vm.new_int(zeros as i64)?, vm)?;
        let [units, rest] = div_mod(this, unit, vm)?;
        let order = binary(Add, rest, rest, vm)?.int_order(unit, vm);
        let up = order.is_gt() || order.is_eq() && binary(And, units, ONE, vm)? == ONE;
        binary(Multiply, binary(Add, units, Handle::bool(up), vm)?, unit, vm)
    }

    fn bit_length(this: Handle, vm: &mut Vm) -> usize {
        this.int_bit_length(vm)
    }

    fn to_bytes<'s>(
        this: Handle,
        #[keyword]
        #[default(1)]
        length: isize,
        #[keyword] byteorder: Option<Handle>,
        #[keyword_only]
        #[default(false)]
        signed: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        let little = is_little_endian(byteorder, "to_bytes", vm)?;
        let Ok(length) = usize::try_from(length) else {
            return raise!(vm, ValueError, "length argument must be non-negative");
        };
        let negative = this.is_negative_int(vm);
        if negative && !signed {
            return raise!(vm, OverflowError, "can't convert negative int to unsigned");
        }
        // A negative number is the complement of one that is not.
        let plain = if negative { BoxedInt::__invert__(this, vm)? } else { this };
        let bits = plain.int_bit_length(vm);
        if bits > 0 && (bits + usize::from(signed)).div_ceil(8) > length {
            return raise!(vm, OverflowError, "int too big to convert");
        }
        let bytes = vm.allocate_with_tail::<Bytes>(length)?;
        for start in (0..length).step_by(4) {
            let limb = limbs::limb(plain.integer(vm).signed().limbs, start / 4);
            let out = bytes.bytes_mut(vm).iter_mut().skip(start);
            out.zip((if negative { !limb } else { limb }).to_le_bytes()).for_each(|(slot, byte)| *slot = byte);
        }
        if !little {
            bytes.bytes_mut(vm).reverse();
        }
        Ok(bytes)
    }

    #[class_method]
    fn from_bytes<'s>(
        class: Handle<Type>,
        #[keyword] bytes: Handle,
        #[keyword] byteorder: Option<Handle>,
        #[keyword_only]
        #[default(false)]
        signed: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let little = is_little_endian(byteorder, "from_bytes", vm)?;
        let source = match bytes {
            _ if exact_byte_items(bytes.get(vm)).is_some() => bytes,
            _ => bytes.dunder_bytes(vm)?.map_or_else(|| copy_contents(bytes, false, vm), Ok)?.any(),
        };
        let work: &mut Work = &mut |source, _, out| {
            let bytes = source.contents().unwrap_or(&[]);
            let top = if little { bytes.last() } else { bytes.first() };
            let fill = if signed && top >= Some(&0x80) { u32::MAX } else { 0 };
            out.fill(fill);
            let (mut place, step) = if little { (0, 1) } else { (bytes.len().wrapping_sub(1), usize::MAX) };
            for &byte in bytes {
                out[place / 4] ^= u32::from(byte ^ fill as u8) << (place % 4 * 8);
                place = place.wrapping_add(step);
            }
            Signed::new(signed::from_twos_complement(out), out)
        };
        let length = Buffer(source).len(vm);
        let number = compute(source, source, length / 4 + 1, work, vm)?;
        if class == INT.handle() { Ok(number) } else { class.call(&[number], vm) }
    }
}

/// What makes an int a rational number, and its other rare methods.
pub(super) mod rare {
    use super::*;

    #[methods(INT)]
    impl BoxedInt {
        #[getter]
        fn numerator<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.exact_int(vm)
        }

        #[getter]
        fn denominator(_this: Handle) -> Handle<'static> {
            ONE
        }

        fn as_integer_ratio<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
            let numerator = this.exact_int(vm)?;
            vm.new_tuple(&[numerator, ONE])
        }

        fn is_integer(_this: Handle) -> bool {
            true
        }

        fn bit_count(this: Handle, vm: &mut Vm) -> usize {
            this.integer(vm).signed().limbs.iter().map(|limb| limb.count_ones() as usize).sum()
        }
    }
}

fn is_little_endian(byteorder: Option<Handle>, function: &str, vm: &mut Vm) -> Result<bool> {
    let Some(byteorder) = byteorder else { return Ok(false) };
    let Some(text) = byteorder.get(vm).view_as().map(Str::bytes) else {
        return raise!(vm, TypeError, "{}() argument 'byteorder' must be str, not {t}", function, byteorder);
    };
    static ORDERS: [&[u8]; 2] = [b"big", b"little"];
    match ORDERS.iter().position(|&order| order == text) {
        Some(position) => Ok(position == 1),
        None => raise!(vm, ValueError, "byteorder must be either 'little' or 'big'"),
    }
}
