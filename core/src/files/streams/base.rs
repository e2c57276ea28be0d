//! The abstract classes, whose methods work through other methods and so suit any stream.

use super::classes::BYTES_IO;
use super::stream::{IS_TEXT, Stream};
use super::{call_rare, limit_of, unsupported_method};
use crate::prelude::*;
use crate::types::object::Object;

pub static IO_BASE: NativeType =
    NativeType::new::<Object>(&IO_BASE, "_io.IOBase").subclassable().methods(&[&IO_BASE_METHODS]);
pub static RAW_IO_BASE: NativeType = derived(&RAW_IO_BASE, "_io.RawIOBase").methods(&[&RAW_IO_BASE_METHODS]);
pub static BUFFERED_IO_BASE: NativeType =
    derived(&BUFFERED_IO_BASE, "_io.BufferedIOBase").methods(&[&BUFFERED_IO_BASE_METHODS]);
pub static TEXT_IO_BASE: NativeType = derived(&TEXT_IO_BASE, "_io.TextIOBase").methods(&[&TEXT_IO_BASE_METHODS]);

const fn derived(this: &'static NativeType, name: &'static str) -> NativeType {
    NativeType::new::<Object>(this, name).base(&IO_BASE).subclassable()
}

/// The attribute that `IOBase.close` sets.
const CLOSED: &str = "__IOBase_closed";

pub fn refuse_closed<T>(vm: &mut Vm) -> Result<T> {
    raise!(vm, ValueError, "I/O operation on closed file.")
}

#[inline(never)]
fn check_open(this: Handle, vm: &mut Vm) -> Result<()> {
    let closed = this.find_named("closed", vm)?.unwrap_or(Handle::FALSE);
    if closed.is_true(vm)? { refuse_closed(vm) } else { Ok(()) }
}

struct IoBase;

#[methods(IO_BASE)]
impl IoBase {
    #[name("__enter__ __iter__")]
    fn __enter__<'h>(this: Handle<'h>, vm: &mut Vm) -> Result<Handle<'h>> {
        check_open(this, vm).map(|()| this)
    }

    fn __exit__<'s>(this: Handle, _details: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.call_method(names::close, &[], vm)
    }

    fn __next__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        next_line(this, vm)
    }

    #[getter]
    fn closed(this: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(this.find_named(CLOSED, vm)?.is_some())
    }

    fn flush(this: Handle, vm: &mut Vm) -> Result<()> {
        if IoBase::closed(this, vm)? { refuse_closed(vm) } else { Ok(()) }
    }

    fn isatty(this: Handle, vm: &mut Vm) -> Result<bool> {
        check_open(this, vm).map(|()| false)
    }

    #[name("readable writable seekable")]
    fn readable(_this: Handle) -> bool {
        false
    }

    #[name("fileno seek truncate")]
    fn fileno(_this: Handle, #[own_name] name: &[u8], _arguments: Handles, vm: &mut Vm) -> Result<()> {
        unsupported_method(name, vm)
    }

    fn tell<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.call_named("seek", &[vm.new_int(0)?, vm.new_int(1)?], vm)
    }

    fn readlines<'s>(this: Handle, hint: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let (hint, lines, mut total) = (limit_of(hint, vm)?, vm.new_list(&[])?, 0usize);
        // CPython's streams of bytes in memory stop on reaching the hint, and the others on passing it.
        let hint = hint.wrapping_sub(usize::from(hint == 0 || this.is_exactly(&BYTES_IO)));
        let mut add = |line: Handle, vm: &mut Vm| {
            lines.push(line, vm)?;
            if hint <= isize::MAX as usize {
                total = total.saturating_add(line.len(vm)?);
            }
            Ok(total > hint)
        };
        this.any_item(&mut add, vm).map(|_| lines)
    }

    fn writelines(this: Handle, lines: Handle, vm: &mut Vm) -> Result<()> {
        check_open(this, vm)?;
        lines.any_item(&mut |line, vm| this.call_method(names::write, &[line], vm).map(|_| false), vm).map(drop)
    }

    #[name("close readline")]
    fn close<'s>(this: Handle, #[own_name] name: &[u8], arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_rare(name, this, arguments, vm)
    }
}

pub fn next_line<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let line = this.call_named("readline", &[], vm)?;
    Ok((line.len(vm)? > 0).then_some(line))
}

#[methods(RAW_IO_BASE)]
impl IoBase {
    #[name("read readall")]
    fn read<'s>(this: Handle, #[own_name] name: &[u8], arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_rare(name, this, arguments, vm)
    }

    #[name("readinto write")]
    fn write(_this: Handle, _arguments: Handles, vm: &mut Vm) -> Result<()> {
        Err(vm.raise_class(NotImplementedError))
    }
}

struct BufferedBase;

#[methods(BUFFERED_IO_BASE)]
impl BufferedBase {
    #[name("detach read read1 write")]
    fn detach(_this: Handle, #[own_name] name: &[u8], _arguments: Handles, vm: &mut Vm) -> Result<()> {
        unsupported_method(name, vm)
    }

    /// As in MicroPython, `size` limits how much is read.
    #[name("readinto readinto1")]
    fn readinto(this: Handle, #[which] which: usize, into: Handle, size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
        read_into(this, ["read", "read1"][which], into, size, vm)
    }
}

/// Fills a buffer with what one of the stream's methods returns.
pub fn read_into(this: Handle, method: &str, into: Handle, size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
    /// So much at a time, so that filling a buffer does not need room for another.
    const PIECE: usize = if crate::features::HAS_OS { 1 << 16 } else { 1024 };
    if into.get(vm).place().is_none() {
        return raise!(vm, TypeError, "readinto() argument must be read-write bytes-like object, not {t}", into);
    }
    let into = into.buffer_mut(vm)?;
    let (wanted, mut done) = (limit_of(size, vm)?.min(into.len(vm)), 0);
    if let Some(stream) = this.cast::<Stream>().filter(|stream| !stream.view(vm).has(IS_TEXT))
        && stream.copy_out(into, wanted, vm)?
    {
        return Ok(wanted);
    }
    loop {
        let piece = PIECE.min(wanted - done);
        let count = vm.scope(|vm| {
            let data = this.call_named(method, &[vm.new_int(piece as i64)?], vm)?.buffer(vm)?;
            into.write(done..wanted, data, 0, vm);
            Ok(data.len(vm).min(piece))
        })?;
        done += count;
        if count < piece || done == wanted {
            return Ok(done);
        }
    }
}

struct TextBase;

#[methods(TEXT_IO_BASE)]
impl TextBase {
    #[name("detach read readline write")]
    fn detach(_this: Handle, #[own_name] name: &[u8], _arguments: Handles, vm: &mut Vm) -> Result<()> {
        unsupported_method(name, vm)
    }

    #[getter]
    #[name("encoding errors newlines")]
    fn encoding(_this: Handle) {}
}
