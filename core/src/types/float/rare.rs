//! The methods of floats that everyday programs do without.

use anthill_number::binary::{decompose, is_finite, scale};

use super::methods::parse_signed;
use super::{BoxedFloat, FLOAT, hexadecimal};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::int::{self, ONE, numeral_bytes};

#[methods(FLOAT)]
impl BoxedFloat {
    #[class_method]
    fn __getformat__(_class: Handle<Type>, name: Handle<Str>, vm: &mut Vm) -> Result<&'static str> {
        if !is_among(name.bytes(vm), "double float") {
            return raise!(vm, ValueError, "__getformat__() argument 1 must be 'double' or 'float'");
        }
        Ok("IEEE, little-endian")
    }

    fn as_integer_ratio<'s>(this: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        if this.is_nan() {
            return raise!(vm, ValueError, "cannot convert NaN to integer ratio");
        } else if !is_finite(this) {
            return raise!(vm, OverflowError, "cannot convert Infinity to integer ratio");
        }
        let (mantissa, exponent) = decompose(this);
        let twos = if mantissa == 0 { 0 } else { (-exponent - mantissa.trailing_zeros() as i32).max(0) };
        let numerator = vm.new_int_from_f64(scale(this, twos))?;
        let denominator = int::binary(BinaryOp::ShiftLeft, ONE, vm.new_int(twos.into())?, vm)?;
        vm.new_tuple(&[numerator, denominator])
    }

    fn hex<'s>(this: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        hexadecimal::format(this, vm)
    }

    #[class_method]
    fn fromhex<'s>(class: Handle<Type>, text: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let text = numeral_bytes(text.get(vm).any());
        let number = match parse_signed(text, hexadecimal::parse) {
            None => return raise!(vm, ValueError, "invalid hexadecimal floating-point string"),
            Some(number) if !is_finite(number) && parse_signed(text, |_| None).is_none() => {
                return raise!(vm, OverflowError, "hexadecimal value too large to represent as a float");
            }
            Some(number) => vm.new_float(number)?,
        };
        class.call(&[number], vm)
    }
}
