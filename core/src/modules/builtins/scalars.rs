//! The built-in functions of numbers and characters.

use super::BUILTINS;
use crate::features::SPEED_OVER_SIZE;
use crate::object::protocol::UnaryOp;
use crate::prelude::*;
use crate::text::spec::Spec;
use crate::text::utf8;
use crate::types::bytearray::ByteArray;
use crate::types::float::{self, exact_float};
use crate::types::int::{self, format_int};

struct Scalars;

#[functions(BUILTINS)]
impl Scalars {
    fn abs<'s>(number: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(size) = number.as_small().and_then(|number| Value::small(number.wrapping_abs())) {
            return Ok(vm.root(size));
        }
        match exact_float(number.get(vm)) {
            Some(number) => vm.new_float(number.abs()),
            None => number.unary(UnaryOp::Absolute, vm),
        }
    }

    fn divmod<'s>(dividend: Handle, divisor: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let (Some(dividend), Some(divisor @ 1..)) = (dividend.as_small(), divisor.as_small()) {
            let parts = [dividend.div_euclid(divisor), dividend.rem_euclid(divisor)].map(Value::wrapping_small);
            return vm.tuple_of(vm.root_few(parts)).map(Handle::any);
        }
        if SPEED_OVER_SIZE && dividend.get(vm).is_built_in_int() && divisor.get(vm).is_built_in_int() {
            let pair = int::div_mod(dividend, divisor, vm)?;
            return vm.new_tuple(&pair).map(Handle::any);
        }
        match dividend.try_both_ways([names::__divmod__, names::__rdivmod__], divisor, vm)? {
            Some(pair) => Ok(pair),
            None => {
                raise!(vm, TypeError, "unsupported operand type(s) for divmod(): '{t}' and '{t}'", dividend, divisor)
            }
        }
    }

    fn pow<'s>(
        #[keyword] base: Handle,
        #[keyword] exp: Handle,
        #[keyword] r#mod: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let Some(modulus) = r#mod.and_then(Handle::unless_none) else { return base.binary(BinaryOp::Power, exp, vm) };
        let mut power = base.call_special(names::__pow__, &[exp, modulus], vm)?.unwrap_or(Handle::NOT_IMPLEMENTED);
        // A built-in type that comes later is asked too, and gives its own reason to refuse.
        if power == Handle::NOT_IMPLEMENTED && exp.class(vm).get(vm).as_native().is_some() {
            power = exp.call_special(names::__rpow__, &[base, modulus], vm)?.unwrap_or(power);
        }
        if power != Handle::NOT_IMPLEMENTED {
            return Ok(power);
        }
        raise!(vm, TypeError, "unsupported operand type(s) for ** or pow(): '{t}', '{t}', '{t}'", base, exp, modulus)
    }

    fn round<'s>(#[keyword] number: Handle, #[keyword] ndigits: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(number) = exact_float(number.get(vm)) {
            return float::round(number, ndigits, vm);
        }
        match number.call_special(names::__round__, ndigits.and_then(Handle::unless_none).as_slice(), vm)? {
            Some(rounded) => Ok(rounded),
            None => raise!(vm, TypeError, "type {t} doesn't define __round__ method", number),
        }
    }

    #[name("bin oct hex")]
    fn with_prefix<'s>(#[which] base: usize, number: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let kind = char::from(b"box"[base]);
        format_int(number.index(vm)?, &Spec { alternate: true, ..Spec::new(kind) }, 0, vm).map(Handle::any)
    }

    fn chr<'s>(code: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let code = code.as_small().map_or_else(|| code.to_isize_saturating(vm), Ok)? as usize;
        if code < 0x80 {
            return Ok(vm.root(Str::ascii(code as u8)));
        }
        if code > utf8::MAX_CHAR as usize {
            return raise!(vm, ValueError, "chr() arg not in range(0x110000)");
        }
        vm.new_str_from_utf8(&utf8::encode(code as u32))
    }

    fn ord(character: Handle, vm: &mut Vm) -> Result<usize> {
        if let Some(text) = character.get(vm).view_exact::<Str>()
            && let &[code] = text.bytes()
        {
            return Ok(code.into());
        }
        code_of(character, vm)
    }
}

#[inline(never)]
fn code_of(character: Handle, vm: &mut Vm) -> Result<usize> {
    let value = character.get(vm);
    let bytes = value.view_as::<Bytes>().map(Bytes::bytes).or(value.view_as::<ByteArray>().map(ByteArray::bytes));
    let (length, first) = match (value.view_as::<Str>().map(Str::bytes), bytes) {
        (Some(text), _) => (utf8::count(text), utf8::first(text).map(|(code, _)| code)),
        (_, Some(bytes)) => (bytes.len(), bytes.first().map(|&byte| byte.into())),
        _ => return raise!(vm, TypeError, "ord() expected string of length 1, but {t} found", character),
    };
    match first {
        Some(code) if length == 1 => Ok(code as usize),
        _ => raise!(vm, TypeError, "ord() expected a character, but string of length {} found", length),
    }
}
