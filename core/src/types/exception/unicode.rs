//! The errors of encoding, decoding and translating text.

use super::details::details;
use super::{Detail, Exception};
use crate::error::classes::native::{
    UnicodeDecodeError as DECODE_ERROR, UnicodeEncodeError as ENCODE_ERROR, UnicodeTranslateError as TRANSLATE_ERROR,
};
use crate::prelude::*;
use crate::text::{Sink, utf8};
use crate::types::int::INT;

/// The places are in the order of the constructor's arguments.
macro_rules! unicode_details {
    ($($table:ident of $class:ident;)*) => {
        $(details!($table of $class: "end" = 3, "start" = 2, "object" = 1, "reason" = 4, "encoding" = 0);)*
    };
}

unicode_details! {
    DECODE_ERROR_DETAILS of UnicodeDecodeError;
    ENCODE_ERROR_DETAILS of UnicodeEncodeError;
    TRANSLATE_ERROR_DETAILS of UnicodeTranslateError;
}

struct UnicodeErrors;

#[methods(DECODE_ERROR, ENCODE_ERROR, TRANSLATE_ERROR)]
impl UnicodeErrors {
    fn __init__(this: Handle<Exception>, args: Args, vm: &mut Vm) -> Result<()> {
        this.initialise(args, vm)?;
        let (args, skipped) = (args.positional(), usize::from(this.is_instance_of(UnicodeTranslateError, vm)));
        let mut details = [None; 5];
        if args.len() + skipped != details.len() {
            return raise!(vm, TypeError, "function takes exactly {} arguments ({} given)", 5 - skipped, args.len());
        }
        for (position, given) in args.iter().enumerate() {
            details[position + skipped] = Some(match position + skipped {
                2 | 3 => INT.handle().call(&[given.index(vm)?], vm)?,
                1 if this.is_instance_of(UnicodeDecodeError, vm) => given.buffer(vm)?.to_bytes(vm)?.any(),
                _ if given.is::<Str>() => given,
                _ => return raise!(vm, TypeError, "argument {} must be str, not {t}", position + 1, given),
            });
        }
        this.set_details(&details, vm)
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let [encoding, object, start, end, reason] =
            [0, 1, 2, 3, 4].map(|place| this.find_detail(Detail(place), vm).unwrap_or(Handle::NONE));
        if object.is_none() {
            return this.plain_text(vm);
        }
        let (start, end) = (start.to_isize(vm)?, end.to_isize(vm)?);
        let out = Builder::new(vm)?;
        let (action, unit) =
            match [UnicodeTranslateError, UnicodeDecodeError].map(|class| this.is_instance_of(class, vm)) {
                [true, _] => ("can't translate ", "character"),
                [_, true] => ("'{}' codec can't decode ", "byte"),
                _ => ("'{}' codec can't encode ", "character"),
            };
        out.push_message(action, &[encoding.into()], vm)?;
        let mut buffer = [0; 12];
        let mut culprit = Sink::new(&mut buffer);
        if start >= 0 && end.wrapping_sub(start) == 1 {
            describe(object.get(vm), start as usize, &mut culprit);
        }
        match culprit.total() {
            0 => {
                out.push_message("{}s in position {}-{}", &[unit.into(), start.into(), end.wrapping_sub(1).into()], vm)?
            }
            length => {
                out.push_message("{} {} in position {}", &[unit.into(), buffer[..length].into(), start.into()], vm)?
            }
        }
        out.push_message(": {}", &[reason.into()], vm)?;
        out.finish_str(vm)
    }
}

/// Writes the byte or the character at `position`, if there is one.
fn describe(object: Value, position: usize, out: &mut Sink) {
    if let Some(&byte) = object.view_as::<Bytes>().and_then(|bytes| bytes.bytes().get(position)) {
        out.put(b"0x");
        out.put_hex(byte.into(), 2);
    } else if let Some(code) = object.view_as::<Str>().and_then(|text| utf8::Chars(text.bytes()).nth(position)) {
        let (letter, digits) = match code {
            ..0x100 => (b'x', 2),
            0x100..0x1_0000 => (b'u', 4),
            _ => (b'U', 8),
        };
        out.put(&[b'\'', b'\\', letter]);
        out.put_hex(code, digits);
        out.push(b'\'');
    }
}
