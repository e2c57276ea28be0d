//! `sys.stdin`, `sys.stdout` and `sys.stderr`, which are objects in ROM.

use super::Output;
use crate::features::{FILES, WHOLE_LANGUAGE, when};
use crate::files::streams::base::{BUFFERED_IO_BASE, TEXT_IO_BASE};
use crate::heap::{RomObject, Static};
use crate::platform::{Console, Stream};
use crate::prelude::*;
use crate::text::utf8;
use crate::types::object::Object;

const fn stream_type(this: &'static NativeType, name: &'static str, base: &'static NativeType) -> NativeType {
    let class = NativeType::new::<Object>(this, name).opaque();
    if FILES { class.base(base) } else { class }
}

static TEXT_STREAM: NativeType = stream_type(&TEXT_STREAM, "_io.TextIOWrapper", &TEXT_IO_BASE).methods(&[
    &TEXT_STREAM_METHODS,
    &text::TEXT_STREAM_METHODS,
    when(WHOLE_LANGUAGE, &file_like::TEXT_STREAM_METHODS),
]);
static BYTE_STREAM: NativeType = stream_type(&BYTE_STREAM, "_io.FileIO", &BUFFERED_IO_BASE)
    .methods(&[&BYTE_STREAM_METHODS, when(WHOLE_LANGUAGE, &file_like::BYTE_STREAM_METHODS)]);

static TEXT_OBJECTS: [RomObject; 3] = [const { RomObject::new(&TEXT_STREAM) }; 3];
static BYTE_OBJECTS: [RomObject; 3] = [const { RomObject::new(&BYTE_STREAM) }; 3];
pub const STDIN: Static = TEXT_OBJECTS[0].as_static();
pub const STDOUT: Static = TEXT_OBJECTS[1].as_static();
pub const STDERR: Static = TEXT_OBJECTS[2].as_static();
/// The text streams in the order of their file numbers, and then their buffers.
pub(super) static STREAMS: [Static; 6] =
    [STDIN, STDOUT, STDERR, BYTE_OBJECTS[0].as_static(), BYTE_OBJECTS[1].as_static(), BYTE_OBJECTS[2].as_static()];

fn number_of(stream: Handle) -> usize {
    STREAMS.iter().position(|known| stream == known.value()).unwrap_or(0) % 3
}

pub fn is_standard_input(stream: Handle) -> bool {
    stream == STDIN.value()
}

/// Reads up to `limit` characters or bytes, or all if that is negative.
fn read<'s>(this: Handle, limit: Option<Handle>, one_line: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if number_of(this) != 0 {
        return raise!(vm, OSError, "not readable");
    }
    let mut left = limit.and_then(Handle::unless_none).map_or(Ok(-1), |limit| limit.to_isize(vm))?;
    let (is_text, data) = (this.is_exactly(&TEXT_STREAM), Builder::new(vm)?);
    let mut unfinished = 0;
    while left != 0 {
        let Some(mut byte) = vm.wait_for_console()? else { break };
        if is_text {
            match (core::mem::replace(&mut vm.notes.read_return, byte == b'\r'), byte) {
                (true, b'\n') => continue,
                (_, b'\r') => byte = b'\n',
                _ => {}
            }
            unfinished = if utf8::starts_char(byte) { utf8::length_from(byte) } else { unfinished }.saturating_sub(1);
        }
        data.push(&[byte], vm)?;
        left -= isize::from(left > 0 && unfinished == 0);
        if one_line && byte == b'\n' {
            break;
        }
    }
    if is_text && utf8::validate(data.bytes(vm)).is_ok() {
        return Ok(data.finish_str(vm)?.any());
    }
    let bytes = data.finish_bytes(vm)?.any();
    if is_text { bytes.call_named("decode", &[], vm) } else { Ok(bytes) }
}

struct Streams;

#[methods(TEXT_STREAM, BYTE_STREAM)]
impl Streams {
    /// As in MicroPython, text streams take bytes too, and `length` limits how many.
    fn write(this: Handle, data: Handle, length: Option<isize>, vm: &mut Vm) -> Result<usize> {
        let number = number_of(this);
        let (is_text, is_lenient) =
            (this.is_exactly(&TEXT_STREAM), vm.console() == Console::Serial || vm.in_micropython_module());
        let bytes = match data.cast::<Str>() {
            _ if number == 0 => return raise!(vm, OSError, "not writable"),
            Some(text) if is_text && length.is_none() => {
                return Output(this).write_str(text, vm).and_then(|()| text.len(vm));
            }
            Some(_) if is_lenient => data.buffer_or_str(vm)?,
            None if is_text && !is_lenient => {
                return raise!(vm, TypeError, "write() argument must be str, not {t}", data);
            }
            _ => data.buffer(vm)?,
        };
        let bytes = bytes.bytes(vm);
        let bytes = bytes.get(..length.unwrap_or(-1) as usize).unwrap_or(bytes);
        let (stream, count) = (if number == 1 { Stream::Output } else { Stream::Error }, bytes.len());
        let result = if is_text { vm.write_text(stream, bytes) } else { vm.platform().write(stream, bytes) };
        vm.check_errno(result).map(|()| count)
    }

    /// The console stays open, for the REPL and for tracebacks, so closing it is just this.
    #[name("flush close")]
    fn flush(_this: Handle, vm: &mut Vm) -> Result<()> {
        let result = vm.platform().flush();
        vm.check_errno(result)
    }

    #[name("read readline")]
    fn read<'s>(this: Handle, #[which] which: usize, size: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        read(this, size, which != 0, vm)
    }

    fn readlines<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        this.to_list(vm)
    }

    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let line = read(this, None, true, vm)?;
        Ok(line.is_true(vm)?.then_some(line))
    }
}

mod file_like {
    use super::*;

    #[methods(TEXT_STREAM, BYTE_STREAM)]
    impl Streams {
        fn writelines(this: Handle, lines: Handle, vm: &mut Vm) -> Result<()> {
            lines.any_item(&mut |line, vm| Streams::write(this, line, None, vm).map(|_| false), vm).map(drop)
        }

        #[getter]
        fn name(this: Handle) -> &'static str {
            ["<stdin>", "<stdout>", "<stderr>"][number_of(this)]
        }

        #[getter]
        fn closed(_this: Handle) -> bool {
            false
        }

        fn readable(this: Handle) -> bool {
            number_of(this) == 0
        }

        fn writable(this: Handle) -> bool {
            number_of(this) != 0
        }

        fn fileno(this: Handle) -> usize {
            number_of(this)
        }

        fn isatty(this: Handle, vm: &mut Vm) -> bool {
            vm.platform().is_terminal(number_of(this))
        }
    }
}

mod text {
    use super::*;

    struct TextStreams;

    #[methods(TEXT_STREAM)]
    impl TextStreams {
        #[getter]
        fn buffer(this: Handle) -> Handle<'static> {
            STREAMS[3 + number_of(this)].handle()
        }

        #[getter]
        fn encoding(_this: Handle) -> &'static str {
            "utf-8"
        }
    }
}
