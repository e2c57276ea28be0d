//! `float.hex` and `float.fromhex`.

use anthill_number::binary::{decompose, is_finite, to_f64};
use anthill_number::radix::{self, digit_value};
use anthill_number::word;

use crate::prelude::*;

pub fn format<'s>(number: f64, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    if !is_finite(number) {
        return vm.new_float(number)?.repr(vm);
    }
    let sign = if number.is_sign_negative() { "-" } else { "" };
    let (mantissa, exponent) = decompose(number);
    if mantissa == 0 {
        return message!(vm, "{}0x0.0p+0", sign);
    }
    let mut digits = [b'0'; 14];
    radix::format(&mut word::split(mantissa), 16, &mut digits);
    let plus = if exponent + 52 < 0 { "" } else { "+" };
    message!(vm, "{}0x{}.{}p{}{}", sign, &digits[..1], &digits[1..], plus, exponent + 52)
}

/// Parses unsigned text such as `0x1.8p3`. An overflow gives infinity.
pub fn parse(text: &[u8]) -> Option<f64> {
    let mut text = match text {
        [b'0', b'x' | b'X', rest @ ..] => rest,
        _ => text,
    };
    let (mut mantissa, mut exponent, mut inexact, mut any_digit, mut after_point) = (0u64, 0isize, false, false, false);
    while let [byte, rest @ ..] = text {
        match digit_value(*byte) {
            digit @ 0..16 => {
                if mantissa >> 60 == 0 {
                    mantissa = mantissa << 4 | u64::from(digit);
                } else {
                    (exponent, inexact) = (exponent + 4, inexact || digit != 0);
                }
                exponent -= 4 * isize::from(after_point);
                any_digit = true;
            }
            _ if *byte == b'.' && !after_point => after_point = true,
            _ => break,
        }
        text = rest;
    }
    let given = match text {
        _ if !any_digit => return None,
        [] => 0,
        [b'p' | b'P', digits @ ..] if digits.iter().all(|&byte| byte != b'_') => {
            anthill_number::parse_exponent(digits)?
        }
        _ => return None,
    };
    Some(to_f64(&word::split(mantissa), exponent + given, inexact))
}
