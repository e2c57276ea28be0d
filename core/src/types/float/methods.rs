//! The methods that only floats have. Those shared with ints are in `types::number`.

use anthill_number::binary::{is_finite, nearest_whole};
use anthill_number::digits;

use super::{BoxedFloat, FAR_OUT, FLOAT, exact_float, format_float, hash_float};
use crate::prelude::*;
use crate::text::spec::Spec;
use crate::types::int::{self, ascii_numeral, numeral_bytes};
use crate::types::number::{parse_spec, unknown_format_code};
use crate::types::sequence::optional_iterable;

#[methods(FLOAT)]
impl BoxedFloat {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let source = optional_iterable(class, &FLOAT, names::__init__, &args, vm)?.unwrap_or(int::ZERO);
        if class == FLOAT.handle() && exact_float(source.get(vm)).is_some() {
            return Ok(vm.root(source.get(vm)));
        }
        let number = convert(source, vm)?;
        if class == FLOAT.handle() {
            return vm.new_float(number);
        }
        let made = vm.instantiate::<BoxedFloat>(class, 0)?;
        made.view(vm).number.set(number);
        Ok(made.any())
    }

    fn __repr__<'s>(this: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format_float(this, &Spec::new('\0'), vm)
    }

    fn __format__<'s>(this: Handle, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match parse_spec(spec, '\0', this, vm)? {
            Some(spec @ Spec { kind: '\0' | 'e'..='g' | 'E'..='G' | 'n' | '%', .. }) => {
                format_float(this.to_f64(vm)?, &spec, vm)
            }
            Some(spec) => unknown_format_code(&spec, this, vm),
            None => this.str(vm),
        }
    }

    fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
        hash_float(this.to_f64(vm)?, this, vm)
    }

    fn __round__<'s>(this: f64, places: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        round(this, places, vm)
    }

    fn is_integer(this: f64) -> bool {
        is_finite(this) && libm::floor(this) == this
    }
}

/// `round(number, places)`
pub fn round<'s>(number: f64, places: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let Some(places) = places.and_then(Handle::unless_none) else {
        return vm.new_int_from_f64(nearest_whole(number));
    };
    let places = places.to_isize_saturating(vm)?.clamp(-FAR_OUT, FAR_OUT) as i32;
    if !is_finite(number) {
        return vm.new_float(number);
    }
    let rounded = digits::round(number, places);
    if !is_finite(rounded) {
        return raise!(vm, OverflowError, "rounded value too large to represent");
    }
    vm.new_float(rounded)
}

/// `float(source)`
fn convert(source: Handle, vm: &mut Vm) -> Result<f64> {
    if !source.is_exactly(Str::native())
        && let Some(number) = source.find_f64(vm)?
    {
        return Ok(number);
    }
    let Some(numeral) = ascii_numeral(source, vm)? else {
        return raise!(vm, TypeError, "float() argument must be a string or a real number, not '{t}'", source);
    };
    match parse_float(numeral_bytes(numeral.get(vm))) {
        Some(number) => Ok(number),
        None => raise!(vm, ValueError, "could not convert string to float: {r}", source),
    }
}

/// Parses ASCII text that has no white space, as `float` does.
pub fn parse_float(text: &[u8]) -> Option<f64> {
    parse_signed(text, anthill_number::parse_f64)
}

/// Parses a sign, and then what `parse_magnitude` knows or the name of an infinity or a NaN.
pub(super) fn parse_signed(text: &[u8], parse_magnitude: fn(&[u8]) -> Option<f64>) -> Option<f64> {
    let unsigned = match text {
        [b'+' | b'-', rest @ ..] => rest,
        _ => text,
    };
    static NAMED: [(&str, f64); 3] = [("inf", f64::INFINITY), ("infinity", f64::INFINITY), ("nan", f64::NAN)];
    // The names are all letters, so one bit tells their case.
    let is_named = |name: &str| name.len() == unsigned.len() && name.bytes().zip(unsigned).all(|(a, b)| a == b | 0x20);
    let by_name = || Some(NAMED.iter().find(|(name, _)| is_named(name))?.1);
    let magnitude = parse_magnitude(unsigned).or_else(by_name)?;
    Some(if text.first() == Some(&b'-') { -magnitude } else { magnitude })
}
