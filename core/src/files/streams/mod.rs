//! The file objects, which the module `io` lists.
//!
//! There are two layouts. A `RawFile` is a `FileIO`: a number, and a `Driver` that knows what it means. A `Stream` is
//! all the rest, buffered or text, on a file or in memory. It reads out of a *window* of bytes, which is the whole
//! contents if it is in memory, and otherwise what has been read ahead. A text stream has no buffer of its own: it
//! finds the end of a line in the window of the stream below, and decodes just that. So `tell` is a plain offset.
//!
//! Writes go straight down, since platforms and filesystems buffer them already. Those can then flush a file that a
//! program dropped unclosed before anyone looks at it, which is what CPython's reference counts give.
//!
//! Methods that are seldom called are functions in `lib/_streams.py`, loaded at the first such call.

pub(crate) mod base;
pub(crate) mod classes;
mod framing;
mod memory;
pub(crate) mod open;
pub(crate) mod raw;
mod reading;
pub(crate) mod stream;
pub(crate) mod text;

use core::convert::Infallible;

use crate::prelude::*;

/// Calls the function in `_streams` that stands for a method.
#[inline(never)]
fn call_rare<'s>(name: &[u8], this: Handle, arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let function = vm.import_member_spelled("_streams", name)?;
    function.call_with(arguments.prepend(this, vm)?, vm)
}

/// Raises `io.UnsupportedOperation`.
#[cold]
fn unsupported<T>(message: Packed, vm: &mut Vm) -> Result<T> {
    let Err(raised) = refuse(message, b"", vm);
    Err(raised)
}

/// The same, for a method that a class lacks.
#[cold]
fn unsupported_method(name: &[u8], vm: &mut Vm) -> Result<()> {
    let Err(raised) = refuse(packed!("{}"), name, vm);
    Err(raised)
}

#[inline(never)]
fn refuse(template: Packed, name: &[u8], vm: &mut Vm) -> Result<Infallible> {
    let class = vm.import_member("_streams", "UnsupportedOperation")?;
    let error = class.call(&[message!(vm, template, name)?.any()], vm)?;
    vm.raise_instance(error)
}

/// The argument of `read`, where `None` and a negative number are no limit.
#[inline(never)]
fn limit_of(size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
    let Some(size) = size.and_then(Handle::unless_none) else { return Ok(usize::MAX) };
    match size.find_index(vm)? {
        Some(size) => Ok(usize::try_from(size.to_isize(vm)?).unwrap_or(usize::MAX)),
        None => raise!(vm, TypeError, "argument should be integer or None, not '{t}'", size),
    }
}
