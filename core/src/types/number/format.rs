//! What the `__format__` of numbers and of `str` have in common.

use crate::prelude::*;
use crate::text::spec::{Spec, SpecError};

/// The argument of a `__format__`, or `None` if it is empty.
pub fn parse_spec(spec: Handle<Str>, kind: char, this: Handle, vm: &mut Vm) -> Result<Option<Spec>> {
    let problem = packed!(match Spec::parse(spec.bytes(vm), kind) {
        Ok(parsed) => return Ok((!spec.bytes(vm).is_empty()).then_some(parsed)),
        Err(SpecError::TooManyDigits) => "Too many decimal digits in format string",
        Err(SpecError::MissingPrecision) => "Format specifier missing precision",
        Err(SpecError::Invalid) => "Invalid format specifier '{}' for object of type '{t}'",
        Err(SpecError::BothSeparators) => "Cannot specify both ',' and '_'.",
        Err(SpecError::Grouping { separator, kind }) => {
            let (separator, kind) = ([separator], show_code(kind.into(), vm)?);
            return raise!(vm, ValueError, "Cannot specify '{}' with '{}'.", &separator[..], kind);
        }
    });
    raise!(vm, ValueError, problem, spec, this)
}

/// Pads a str. The precision is ignored.
pub fn padded<'s>(text: Handle<Str>, spec: &Spec, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    Ok(Spec { precision: None, ..*spec }.lay_out(text.into(), vm)?.into_str(vm))
}

/// A character as errors about formats show it.
pub fn show_code<'s>(code: u32, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    if (0x21..0x7f).contains(&code) { vm.new_str_from_utf8(&[code as u8]) } else { message!(vm, "\\x{x}", code) }
}

pub fn unknown_format_code<T>(spec: &Spec, this: Handle, vm: &mut Vm) -> Result<T> {
    raise!(vm, ValueError, "Unknown format code '{}' for object of type '{t}'", show_code(spec.kind.into(), vm)?, this)
}
