//! `SyntaxError`

use super::details::{OR_ARGUMENT, details};
use super::{Detail, Exception};
use crate::error::classes::native::SyntaxError as SYNTAX_ERROR;
use crate::prelude::*;

pub(super) const MESSAGE: Detail = Detail(0);
const FILENAME: Detail = Detail(1);
const LINE: Detail = Detail(2);

// After the message, the places are in the order of the constructor's second argument.
details!(SYNTAX_ERROR_DETAILS of SyntaxError:
    "msg" = MESSAGE.0 + OR_ARGUMENT,
    "text" = 4,
    "lineno" = LINE.0,
    "offset" = 3,
    "filename" = FILENAME.0,
    "end_lineno" = 5,
    "end_offset" = 6,
    "print_file_and_line" = 7,
);

struct SyntaxErrors;

#[methods(SYNTAX_ERROR)]
impl SyntaxErrors {
    fn __init__(this: Handle<Exception>, args: Args, vm: &mut Vm) -> Result<()> {
        this.initialise(&args, vm)?;
        let mut details = [None; 7];
        details[MESSAGE.0] = args.positional().get(0);
        if let (Some(place), 2) = (args.positional().get(1), args.positional().len()) {
            let place = place.to_tuple(vm)?.view(vm).items();
            match place.len() {
                4 | 6 => details[1..].iter_mut().zip(place).for_each(|(detail, part)| *detail = vm.root_field(part)),
                5 => return raise!(vm, TypeError, "end_offset must be provided when end_lineno is provided"),
                given => {
                    let bound = if given < 4 { "least 4" } else { "most 6" };
                    return raise!(vm, TypeError, "function takes at {} arguments ({} given)", bound, given);
                }
            }
        }
        this.set_details(&details, vm)
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (text, line) = (vm.root(this.view(vm).detail_or_argument(MESSAGE)), this.get_detail(LINE, vm));
        let has_line = line.as_small().is_some();
        let (template, first) = packed!(match this.get_detail(FILENAME, vm).cast::<Str>() {
            Some(path) => {
                let start = path.bytes(vm).iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
                let file = vm.substring(path, start..path.bytes(vm).len())?;
                (if has_line { "{} ({}, line {})" } else { "{} ({})" }, file.any())
            }
            None => (if has_line { "{} (line {})" } else { "{}" }, line),
        });
        message!(vm, template, text, first, line)
    }
}
