//! The errors of encoding, decoding and translating text.

use super::details::details;
use super::{Detail, Exception};
use crate::error::Argument;
use crate::error::classes::native::{
    UnicodeDecodeError as DECODE_ERROR, UnicodeEncodeError as ENCODE_ERROR, UnicodeTranslateError as TRANSLATE_ERROR,
};
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::text::{Sink, escape, utf8};

// The places are in the order of the constructor's arguments.
const ENCODING: Detail = Detail(0);
const OBJECT: Detail = Detail(1);
const START: Detail = Detail(2);
const END: Detail = Detail(3);
const REASON: Detail = Detail(4);

macro_rules! unicode_details {
    ($($table:ident of $class:ident;)*) => {
        $(details!($table of $class:
            "end" = END.0, "start" = START.0, "object" = OBJECT.0, "reason" = REASON.0, "encoding" = ENCODING.0
        );)*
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
    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let object = part(this, OBJECT, vm);
        if object.is_none() {
            return this.plain_text(vm);
        }
        let (start, end) = (part(this, START, vm).to_isize(vm)?, part(this, END, vm).to_isize(vm)?);
        let action = match this.is_instance_of(UnicodeDecodeError, vm) {
            true => "'{}' codec can't decode byte",
            false if WHOLE_LANGUAGE && this.is_instance_of(UnicodeTranslateError, vm) => "can't translate character",
            false => "'{}' codec can't encode character",
        };
        let action = message!(vm, action, part(this, ENCODING, vm))?;
        let (last, mut buffer) = (end.wrapping_sub(1), [0; 12]);
        let mut culprit = Sink::new(&mut buffer);
        if start == last {
            describe(object.get(vm), start as usize, &mut culprit);
        }
        let (template, first, second): (_, Argument, _) = packed!(match culprit.total() {
            0 => ("{}s in position {}-{}: {}", start.into(), last),
            length => ("{} {} in position {}: {}", buffer.get(..length).unwrap_or(&[]).into(), start),
        });
        message!(vm, template, action, first, second, part(this, REASON, vm))
    }
}

/// A build without the attributes has only the arguments that they would have been set from.
#[inline(never)]
fn part<'s>(error: Handle<Exception>, place: Detail, vm: &Vm<'s>) -> Handle<'s> {
    match error.view(vm).arguments() {
        all @ [_, _, _, _, _] if !WHOLE_LANGUAGE => vm.root(all.get(place.0).map_or(Value::NONE, Field::get)),
        _ => error.get_detail(place, vm),
    }
}

/// Writes the byte or the character at `position`, if there is one.
fn describe(object: Value, position: usize, out: &mut Sink) {
    if let Some(&byte) = object.view_as::<Bytes>().and_then(|bytes| bytes.bytes().get(position)) {
        escape::in_hexadecimal(*b"0x", byte.into(), 2, out);
    } else if let Some(code) = object.view_as::<Str>().and_then(|text| utf8::Chars(text.bytes()).nth(position)) {
        out.push(b'\'');
        escape::by_number(code, out);
        out.push(b'\'');
    }
}

pub mod construction {
    use super::*;

    #[methods(DECODE_ERROR, ENCODE_ERROR, TRANSLATE_ERROR)]
    impl UnicodeErrors {
        fn __init__(this: Handle<Exception>, args: Args, vm: &mut Vm) -> Result<()> {
            this.initialise(&args, vm)?;
            let (args, skipped) = (args.positional(), usize::from(this.is_instance_of(UnicodeTranslateError, vm)));
            let mut details = [None; 5];
            if args.len() + skipped != details.len() {
                return raise!(
                    vm,
                    TypeError,
                    "function takes exactly {} arguments ({} given)",
                    5 - skipped,
                    args.len()
                );
            }
            for (position, given) in args.iter().enumerate() {
                details[position + skipped] = Some(match position + skipped {
                    2 | 3 => given.index(vm)?.exact_int(vm)?,
                    1 if this.is_instance_of(UnicodeDecodeError, vm) => given.buffer(vm)?.to_bytes(vm)?.any(),
                    _ if given.is::<Str>() => given,
                    _ => return raise!(vm, TypeError, "argument {} must be str, not {t}", position + 1, given),
                });
            }
            this.set_details(&details, vm)
        }
    }
}
