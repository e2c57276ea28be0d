//! Powers of ints, plain and modular.

use anthill_number::limbs;

use super::arithmetic::immediate_binary;
use super::{ONE, ZERO, binary, div_mod};
use crate::features::WHOLE_LANGUAGE;
use crate::object::BinaryOp::{Multiply, Power, Remainder, Subtract};
use crate::prelude::*;
use crate::types::float;

/// A power or a factorial may take up to 256 MB.
const MOST_BITS: usize = i32::MAX as usize;

/// Refuses a product of `count` factors of at least `bits` each that is too large, before hours are spent on it.
pub fn check_room(count: usize, bits: usize, vm: &mut Vm) -> Result<()> {
    let bits = count.saturating_mul(bits);
    if bits >= MOST_BITS || bits / 8 > vm.free_bytes() + vm.used_bytes() { vm.out_of_memory() } else { Ok(()) }
}

/// `base ** exponent`
pub fn power<'s>(base: Handle, exponent: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if let Some(exponent @ 0..) = exponent.as_small()
        && let Some(power) = small_power(base.get(vm), exponent)
    {
        return Ok(vm.root(power));
    } else if exponent.is_negative_int(vm) {
        return float::binary(Power, base.int_to_f64(vm)?, exponent.int_to_f64(vm)?, vm);
    }
    let bits = base.int_bit_length(vm).saturating_sub(1);
    check_room(exponent.to_isize_saturating(vm)? as usize, bits, vm)?;
    square_and_multiply(base, exponent, None, vm)
}

/// `base ** exponent`, for an exponent that is not negative, if every step is a small int.
pub fn small_power(mut base: Value, mut exponent: isize) -> Option<Value<'static>> {
    let mut power = Value::wrapping_small(1);
    loop {
        if exponent & 1 != 0 {
            power = immediate_binary(Multiply, power, base)?;
        }
        exponent >>= 1;
        if exponent == 0 {
            return Some(power);
        }
        base = immediate_binary(Multiply, base, base)?;
    }
}

/// `pow(base, exponent, modulus)`, where all are ints.
pub fn modular_power<'s>(base: Handle, exponent: Handle, modulus: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if modulus.int_bit_length(vm) == 0 {
        return raise!(vm, ValueError, "pow() 3rd argument cannot be 0");
    }
    let mut base = binary(Remainder, base, modulus, vm)?;
    if exponent.is_negative_int(vm) {
        if !WHOLE_LANGUAGE {
            return vm.left_out("a modular inverse");
        }
        base = inverse(base, modulus.int_abs(vm)?, vm)?;
    }
    binary(Remainder, square_and_multiply(base, exponent, Some(modulus), vm)?, modulus, vm)
}

/// Raises `base` to the magnitude of `exponent`.
fn square_and_multiply<'s>(
    base: Handle,
    exponent: Handle,
    modulus: Option<Handle>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let Some(top) = exponent.int_bit_length(vm).checked_sub(1) else { return Ok(ONE) };
    let result = base.exact_int(vm)?;
    let result = vm.local(result.get(vm));
    let multiply_by = |factor: Handle, vm: &mut Vm| {
        vm.scope(|vm| {
            let product = binary(Multiply, result.follow(), factor, vm)?;
            result.set(modulus.map_or(Ok(product), |modulus| binary(Remainder, product, modulus, vm))?);
            vm.poll()
        })
    };
    for bit in (0..top).rev() {
        multiply_by(result.follow(), vm)?;
        if limbs::bits_at(exponent.integer(vm).signed().limbs, bit) & 1 != 0 {
            multiply_by(base, vm)?;
        }
    }
    Ok(result.follow())
}

/// The extended Euclidean algorithm, for a positive modulus.
fn inverse<'s>(number: Handle, modulus: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let [rest, next_rest, factor, next_factor] = [number, modulus, ONE, ZERO].map(|start| vm.local(start.get(vm)));
    while next_rest.follow() != ZERO {
        vm.scope(|vm| {
            let [quotient, remainder] = div_mod(rest.follow(), next_rest.follow(), vm)?;
            let following =
                binary(Subtract, factor.follow(), binary(Multiply, quotient, next_factor.follow(), vm)?, vm)?;
            rest.set(next_rest.follow());
            next_rest.set(remainder);
            factor.set(next_factor.follow());
            next_factor.set(following);
            vm.poll()
        })?;
    }
    if rest.follow() != ONE {
        return raise!(vm, ValueError, "base is not invertible for the given modulus");
    }
    Ok(factor.follow())
}
