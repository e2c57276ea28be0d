//! `int(x)` and `int(text, base)`, and what the parsers of all numbers share.

use core::ops::Range;

use anthill_number::radix::{self, digit_value};
use anthill_number::signed::Signed;

use super::{Work, binary, compute};
use crate::prelude::*;
use crate::text::{IS_LARGE, part, run_of, tail, utf8};

/// The most decimal digits that are converted, since the time that takes is quadratic. Zero means any number.
#[derive(Clone, Copy)]
pub struct DigitLimit(pub usize);

impl DigitLimit {
    pub const DEFAULT: usize = 4300;
    pub const LEAST: usize = 640;
}

impl Default for DigitLimit {
    fn default() -> Self {
        DigitLimit(Self::DEFAULT)
    }
}

/// Raises if `count` is over the limit. The message gives the count if it is `exact`.
pub(super) fn check_digit_count(count: usize, exact: bool, vm: &mut Vm) -> Result<()> {
    let DigitLimit(limit) = vm.notes.digit_limit;
    if limit == 0 || count <= limit {
        return Ok(());
    }
    let detail = if exact { message!(vm, ": value has {} digits", count)? } else { names::EMPTY };
    let template = packed!(
        "Exceeds the limit ({} digits) for integer string conversion{}; \
                    use sys.set_int_max_str_digits() to increase the limit"
    );
    raise!(vm, ValueError, template, limit, detail)
}

/// A str or a bytes with the text of a str or a buffer, in which digits and spaces of any script have become ASCII.
pub fn ascii_numeral<'a, 's: 'a>(source: Handle<'a>, vm: &mut Vm<'s>) -> Result<Option<Handle<'a>>> {
    let Some(text) = source.cast::<Str>() else {
        return source.find_buffer(vm).map(|buffer| buffer.to_bytes(vm).map(Handle::any)).transpose();
    };
    if text.view(vm).is_ascii() {
        return Ok(Some(source));
    }
    let ascii = vm.allocate_with_tail::<Bytes>(utf8::count(text.bytes(vm)))?;
    let (out, [mut rest]) = ascii.bytes_mut_with([text], vm);
    for byte in out {
        let (code, length) = utf8::first(rest).unwrap_or_default();
        rest = tail(rest, length);
        *byte = match anthill_unicode::decimal(code) {
            _ if code < 0x80 => code as u8,
            Some(digit) => b'0' + digit,
            None if anthill_unicode::is_space(code) => b' ',
            None => b'?',
        };
    }
    Ok(Some(ascii.any()))
}

/// The bytes in a result of [`ascii_numeral`], without white space at either end.
pub fn numeral_bytes(numeral: Value<'_>) -> &[u8] {
    let mut text = numeral.contents().unwrap_or(&[]);
    while let [b' ' | b'\t'..=b'\r', rest @ ..] | [rest @ .., b' ' | b'\t'..=b'\r'] = text {
        text = rest;
    }
    text
}

/// `int(source)`
pub fn from_object<'s>(source: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if source.as_small().is_some() || source.get(vm).as_bool().is_some() {
        return source.exact_int(vm);
    } else if !source.is_exactly(Str::native()) {
        if let Some(number) = source.int_from(names::__int__, vm)? {
            return Ok(number);
        } else if let Some(number) = source.int_from(names::__index__, vm)? {
            return Ok(number);
        }
        if let Some(whole) = source.call_special(names::__trunc__, &[], vm)? {
            return match whole.find_index(vm)? {
                Some(number) => Ok(number),
                None => raise!(vm, TypeError, "__trunc__ returned non-Integral (type {t})", whole),
            };
        }
    }
    let Some(numeral) = ascii_numeral(source, vm)? else {
        let template = packed!("int() argument must be a string, a bytes-like object or a real number, not '{t}'");
        return raise!(vm, TypeError, template, source);
    };
    from_numeral(source, numeral, 10, vm)
}

/// `int(source, base)`
pub fn from_text<'s>(source: Handle, base: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let base @ (0 | 2..=36) = base.to_isize_saturating(vm)? else {
        return raise!(vm, ValueError, "int() base must be >= 2 and <= 36, or 0");
    };
    let is_text = source.is::<Str>() || source.is::<Bytes>() || source.is::<crate::types::bytearray::ByteArray>();
    match if is_text { ascii_numeral(source, vm)? } else { None } {
        Some(numeral) => from_numeral(source, numeral, base as u32, vm),
        None => raise!(vm, TypeError, "int() can't convert non-string with explicit base"),
    }
}

fn from_numeral<'s>(source: Handle, numeral: Handle, base: u32, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let text = numeral_bytes(numeral.get(vm));
    let (negative, length) = (text.first() == Some(&b'-'), text.len());
    let Some(scan) = scan(text, base) else {
        let shown = if source.is::<Str>() { source } else { numeral }.repr(vm)?;
        let shown = vm.substring(shown, 0..utf8::advance(shown.bytes(vm), 0, 200).min(shown.bytes(vm).len()))?;
        return raise!(vm, ValueError, "invalid literal for int() with base {}: {}", base, shown);
    };
    if let Some(value) = scan.value {
        return Ok(vm.root(Value::wrapping_small(if negative { -value } else { value })));
    }
    if !scan.base.is_power_of_two() {
        check_digit_count(scan.count, true, vm)?;
    }
    from_digits(numeral, scan.start..length, negative, scan.base, vm)
}

struct Scan {
    base: u32,
    /// Where the digits start, and how many there are.
    start: usize,
    count: usize,
    /// The magnitude, if it is small.
    value: Option<isize>,
}

/// Checks the syntax of an int.
fn scan(text: &[u8], given_base: u32) -> Option<Scan> {
    let mut start = usize::from(matches!(text, [b'+' | b'-', ..]));
    let prefix_base = match tail(text, start) {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => 10,
    };
    let base = if given_base == 0 { prefix_base } else { given_base };
    let mut underscore_allowed = base == prefix_base && base != 10;
    start += 2 * usize::from(underscore_allowed);

    let (mut value, mut count) = (0, 0);
    let mut digits = tail(text, start);
    // A PC checks the bulk of a long numeral at one go. It is too large for `value`, unless it starts with zeros.
    if IS_LARGE
        && !digits.starts_with(b"0")
        && let checked @ 64.. = run_of(digits, |byte| digit_value(byte) < base)
    {
        (digits, count, value, underscore_allowed) = (tail(digits, checked), checked, Value::SMALL_MAX, true);
    }
    for &byte in digits {
        let digit = digit_value(byte);
        if digit < base {
            let is_small = value < Value::SMALL_MAX >> 6;
            value = if is_small { value * base as isize + digit as isize } else { Value::SMALL_MAX };
            count += 1;
        } else if byte != b'_' || !underscore_allowed {
            return None;
        }
        underscore_allowed = byte != b'_';
    }
    let looks_octal = given_base == 0 && base == 10 && text.get(start) == Some(&b'0') && value != 0;
    let value = (value != Value::SMALL_MAX).then_some(value);
    (count > 0 && underscore_allowed && !looks_octal).then_some(Scan { base, start, count, value })
}

/// Beyond this many digits, it pays to read the two halves apart.
const LONG_NUMERAL: usize = 5000;

/// The int that this range of a numeral spells. Its syntax has been checked.
pub(super) fn from_digits<'s>(
    numeral: Handle,
    range: Range<usize>,
    negative: bool,
    base: u32,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    if range.len() > LONG_NUMERAL && !base.is_power_of_two() {
        vm.check_stack("")?;
        return vm.escape(|vm| {
            let middle = range.start + range.len() / 2;
            let count =
                part(numeral_bytes(numeral.get(vm)), middle..range.end).iter().filter(|&&byte| byte != b'_').count();
            let unit = binary(BinaryOp::Power, vm.new_int(base.into())?, vm.new_int(count as i64)?, vm)?;
            let high =
                binary(BinaryOp::Multiply, from_digits(numeral, range.start..middle, negative, base, vm)?, unit, vm)?;
            binary(BinaryOp::Add, high, from_digits(numeral, middle..range.end, negative, base, vm)?, vm)
        });
    }
    let work: &mut Work = &mut |numeral, _, out| {
        radix::parse(part(numeral_bytes(numeral), range.clone()), base, out);
        Signed::new(negative, out)
    };
    compute(numeral, numeral, radix::parsed_len(range.len(), base), work, vm)
}
