//! Ints as text.

use anthill_number::{limbs, radix};

use super::parse::check_digit_count;
use super::{binary, div_mod};
use crate::prelude::*;
use crate::text::spec::{Number, Spec};
use crate::text::tail;
use crate::types::float::format_float;
use crate::types::number::{padded, unknown_format_code};

/// A small int whose text needs no general layout: at most a width of one digit, in decimal or hexadecimal.
pub struct PlainInt {
    number: i32,
    width: u8,
    fill: u8,
    kind: u8,
}

impl PlainInt {
    /// `None` unless the value is such an int and `spec` is empty or like `x`, `3d` or `02X`.
    #[inline(always)]
    pub fn new(value: Value, spec: &[u8]) -> Option<PlainInt> {
        let number = i32::try_from(value.as_small()?).ok()?;
        let (fill, width, kind) = match *spec {
            [] => (b' ', b'0', b'd'),
            [kind] => (b' ', b'0', kind),
            [width, kind] => (b' ', width, kind),
            [b'0', width, kind] => (b'0', width, kind),
            _ => return None,
        };
        let is_bare = width == b'0' && kind == b'd';
        if !is_bare && (number < 0 || !width.is_ascii_digit() || !matches!(kind, b'd' | b'x' | b'X')) {
            return None;
        }
        Some(PlainInt { number, width: width - b'0', fill, kind })
    }

    #[inline(never)]
    pub fn text<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        vm.new_str_from_utf8(self.spell(&mut [0; 12]))
    }

    /// Writes the text at the end of `text`, and returns that part.
    #[outlined]
    pub fn spell<'t>(&self, text: &'t mut [u8; 12]) -> &'t [u8] {
        *text = [self.fill; 12];
        let mut start = radix::format_word(self.number.unsigned_abs(), if self.kind == b'd' { 10 } else { 16 }, text);
        if self.kind == b'X' {
            text[start..].make_ascii_uppercase();
        } else if self.number < 0 {
            start -= 1;
            text[start] = b'-';
        }
        tail(text, start.min(text.len() - usize::from(self.width)))
    }
}

/// `repr` of any int.
pub fn repr<'s>(number: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    match PlainInt::new(number.get(vm), b"") {
        Some(plain) => plain.text(vm),
        None => format_int(number, &Spec::new('d'), 0, vm),
    }
}

/// `int.__format__`
pub fn format<'s>(number: Handle, spec: &Spec, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let problem = packed!(match spec.kind {
        'e'..='g' | 'E'..='G' | '%' => return format_float(number.int_to_f64(vm)?, spec, vm),
        kind if !matches!(kind, 'b'..='d' | 'n' | 'o' | 'x' | 'X') => return unknown_format_code(spec, number, vm),
        _ if spec.precision.is_some() => "Precision not allowed in integer format specifier",
        _ if spec.no_negative_zero => "Negative zero coercion (z) not allowed in integer format specifier",
        'c' if spec.sign.is_some() => "Sign not allowed with integer format specifier 'c'",
        'c' if spec.alternate => "Alternate form (#) not allowed with integer format specifier 'c'",
        'c' => return format_character(number, spec, vm),
        _ => return format_int(number, spec, 0, vm),
    });
    raise!(vm, ValueError, problem)
}

fn format_character<'s>(number: Handle, spec: &Spec, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let code @ 0..0x11_0000 = number.to_i64(vm)? else {
        return raise!(vm, OverflowError, "%c arg not in range(0x110000)");
    };
    padded(vm.new_char(code as u32)?, spec, vm)
}

/// Lays out an int with at least `min_digits` digits. The kinds `b`, `o`, `x` and `X` choose a base, and any other is
/// decimal. The precision is ignored. `%` formatting, `hex`, `oct` and `bin` call this too.
pub fn format_int<'s>(number: Handle, spec: &Spec, min_digits: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let base = match spec.kind {
        'b' => 2,
        'o' => 8,
        'x' | 'X' => 16,
        _ => 10,
    };
    let prefix = [b'0', spec.kind as u8];
    let prefix = if spec.alternate && base != 10 { &prefix[..] } else { &[] };
    let mut short = [0; 32];
    let (negative, long, start) = match number.as_small().and_then(|small| i32::try_from(small).ok()) {
        Some(small) => (small < 0, None, radix::format_word(small.unsigned_abs(), base, &mut short)),
        None => {
            let (digits, start) = long_digits(number, base, vm)?;
            (number.is_negative_int(vm), Some(digits), start)
        }
    };
    if spec.kind == 'X' {
        long.map_or(&mut short[..], |long| long.bytes_mut(vm)).make_ascii_uppercase();
    }
    vm.build_str(false, &mut |vm, out| {
        let digits = tail(long.map_or(&short, |long| long.bytes(vm)), start);
        spec.put_number(&Number { negative, prefix, digits, min_digits, rest: &[] }, out);
    })
}

/// A bytes that ends with the digits of the magnitude, and where they start.
fn long_digits<'s>(number: Handle, base: u32, vm: &mut Vm<'s>) -> Result<(Handle<'s, Bytes>, usize)> {
    let bits = number.int_bit_length(vm);
    let check = |count, vm: &mut Vm| if base == 10 { check_digit_count(count, false, vm) } else { Ok(()) };
    check(bits / 10 * 3, vm)?;
    let (copied, room) = (bits.div_ceil(32), radix::formatted_len(bits, base));
    let scratch = vm.allocate_with_tail::<Bytes>(copied * 4 + room)?;
    let start = write_digits(number.int_abs(vm)?, base, &Digits { scratch, copied }, room, vm)?;
    check(room - start, vm)?;
    Ok((scratch, copied * 4 + start))
}

/// Room for a copy of so many limbs, and then for digits.
struct Digits<'a> {
    scratch: Handle<'a, Bytes>,
    copied: usize,
}

/// Beyond this many bits, it pays to divide a number by a power of ten and write the two parts.
const LONG_DECIMAL: usize = 2000;

/// Writes digits that end at `end`, and returns where they start.
fn write_digits(magnitude: Handle, base: u32, out: &Digits, end: usize, vm: &mut Vm) -> Result<usize> {
    let bits = magnitude.int_bit_length(vm);
    if base == 10 && bits > LONG_DECIMAL {
        vm.check_stack("")?;
        return vm.scope(|vm| {
            let count = bits / 20 * 3;
            let unit = binary(BinaryOp::Power, vm.new_int(10)?, vm.new_int(count as i64)?, vm)?;
            let [high, low] = div_mod(magnitude, unit, vm)?;
            let start = write_digits(low, base, out, end, vm)?;
            out.scratch.bytes_mut(vm)[out.copied * 4..][end - count..start].fill(b'0');
            write_digits(high, base, out, end - count, vm)
        });
    }
    let (length, (copy, [source])) = (bits.div_ceil(32), out.scratch.limbs_mut_with([magnitude], vm));
    limbs::assign(&mut copy[..length], source.integer().signed().limbs);
    let (copy, digits) = out.scratch.split_limbs_mut(out.copied, vm);
    Ok(radix::format(&mut copy[..length], base, &mut digits[..end]))
}
