//! Complex numbers to and from text.

use super::{Complex, value_of};
use crate::prelude::*;
use crate::text::spec::{Align, Spec};
use crate::types::float::{float_text, parse_float};
use crate::types::int::{ascii_numeral, numeral_bytes};
use crate::types::number::{padded, unknown_format_code};

pub fn format<'s>(this: Handle, spec: &Spec, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    if !matches!(spec.kind, '\0' | 'e'..='g' | 'E'..='G' | 'n') {
        return unknown_format_code(spec, this, vm);
    } else if spec.fill == b'0'.into() {
        return raise!(vm, ValueError, "Zero padding is not allowed in complex format specifier");
    } else if spec.align == Align::AfterSign {
        return raise!(vm, ValueError, "'=' alignment flag is not allowed in complex format specifier");
    }
    let Complex { re, im } = value_of(this, vm)?;
    let part = Spec { width: 0, ..*spec };
    let bare = if spec.kind == '\0' && re.to_bits() == 0 {
        message!(vm, "{}j", float_text(im, &part, false, vm)?)?
    } else {
        let (re, im) =
            (float_text(re, &part, false, vm)?, float_text(im, &Spec { sign: Some(b'+'), ..part }, false, vm)?);
        message!(vm, if spec.kind == '\0' { "({}{}j)" } else { "{}{}j" }, re, im)?
    };
    padded(bare, spec, vm)
}

/// `complex(source)`, for a str.
pub fn parse(source: Handle, vm: &mut Vm) -> Result<Complex> {
    let numeral = ascii_numeral(source, vm)?.unwrap_or(source);
    let text = match numeral_bytes(numeral.get(vm)) {
        [b'(', inner @ .., b')'] => inner.trim_ascii(),
        text => text,
    };
    let misplaces_underscore = |(at, &byte): (usize, &u8)| {
        byte == b'_' && ![at.wrapping_sub(1), at + 1].iter().all(|&side| text.get(side).is_some_and(u8::is_ascii_digit))
    };
    match parse_parts(text) {
        Some(number) => Ok(number),
        None if text.iter().enumerate().any(misplaces_underscore) => {
            raise!(vm, ValueError, "could not convert string to complex: {r}", source)
        }
        None => raise!(vm, ValueError, "complex() arg is a malformed string"),
    }
}

fn parse_parts(text: &[u8]) -> Option<Complex> {
    let [text @ .., b'j' | b'J'] = text else { return parse_float(text).map(Complex::real) };
    // The imaginary part starts at the last sign that is not an exponent's.
    let start = text.windows(2).rposition(|pair| matches!(pair[1], b'+' | b'-') && pair[0] | 0x20 != b'e');
    let (real, imaginary) = text.split_at(start.map_or(0, |before| before + 1));
    let im = match imaginary {
        b"" | b"+" => 1.0,
        b"-" => -1.0,
        _ => parse_float(imaginary)?,
    };
    Some(Complex { re: if real.is_empty() { 0.0 } else { parse_float(real)? }, im })
}
