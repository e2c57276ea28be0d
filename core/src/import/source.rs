//! Compiles source, from memory or streamed from a file, into code.

use anthill_compiler::{Error, ErrorKind, Options, Source, Unreadable, compile};

use crate::features::{HAS_OS, INTROSPECTION};
use crate::platform::{Access, Errno, File, Whence};
use crate::prelude::*;
use crate::text::{tail, utf8};
use crate::types::code::Code;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// How much free memory the compiler would like.
const ROOM_PER_SOURCE_BYTE: usize = 8;

/// Where source text is.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Memory(&'a [u8]),
    /// The first so many bytes of a bytes or a str.
    Object(Handle<'a>, usize),
    File(File),
}

struct Reader<'a, 's> {
    origin: Origin<'a>,
    vm: &'a Vm<'s>,
    failure: Option<Errno>,
}

impl Source for Reader<'_, '_> {
    fn read_at(&mut self, offset: usize, buffer: &mut [u8]) -> core::result::Result<usize, Unreadable> {
        let mut text = match self.origin {
            Origin::Memory(text) => text,
            Origin::Object(object, length) => {
                let object = object.get(self.vm);
                let text = object.view_as::<Str>().map(Str::bytes).or(object.view_as::<Bytes>().map(Bytes::bytes));
                text.map_or(&[][..], |text| text.get(..length).unwrap_or(text))
            }
            Origin::File(file) => {
                let mut platform = self.vm.platform();
                let count =
                    platform.seek(file, offset as i64, Whence::Start).and_then(|_| platform.read_file(file, buffer));
                self.failure = count.err();
                return count.map_err(|_| Unreadable);
            }
        };
        text.read_at(offset, buffer)
    }
}

impl Origin<'_> {
    /// Line `number`, counted from 1, with its line break. `None` if it is not there or not UTF-8.
    pub fn line<'s>(self, number: u32, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Str>>> {
        let line = Builder::new(vm)?;
        let (mut offset, mut current, mut previous, mut chunk) = (0, 1, 0, [0; 128]);
        while current <= number {
            let Ok(count @ 1..) = Reader { origin: self, vm, failure: None }.read_at(offset, &mut chunk) else { break };
            let skipped = if offset == 0 && chunk.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            for &byte in tail(&chunk[..count], skipped) {
                if (core::mem::replace(&mut previous, byte), byte) != (b'\r', b'\n') {
                    let byte = if byte == b'\r' { b'\n' } else { byte };
                    if current == number {
                        line.push(&[byte], vm)?;
                    }
                    current += u32::from(byte == b'\n');
                }
            }
            offset += count;
        }
        if line.is_empty() || utf8::validate(line.bytes(vm)).is_err() {
            Ok(None)
        } else {
            line.finish_str(vm).map(Some)
        }
    }
}

impl<'s> Vm<'s> {
    /// Compiles source, or raises its `SyntaxError`.
    pub fn compile(&mut self, origin: Origin, filename: Handle<Str>, options: Options) -> Result<Handle<'s, Code>> {
        let options = Options { stack_limit: self.native_stack_limit, ..options };
        // Amid garbage, a long source would compile slowly in what room is left, or fail late and start again.
        let comfortable = self.free_bytes() / ROOM_PER_SOURCE_BYTE;
        if let Ok(1..) = (Reader { origin, vm: self, failure: None }).read_at(comfortable, &mut [0]) {
            self.collect();
        }
        self.escape(|vm| {
            let (mut error, mut failure) = (None, None);
            let image = vm.build_in_gap::<Bytes>(&mut |vm, scratch| {
                let mut reader = Reader { origin, vm, failure: None };
                match compile(&mut reader, &options, scratch) {
                    Err(error) if error.kind == ErrorKind::OutOfMemory => None,
                    Err(found) => {
                        (error, failure) = (Some(found), reader.failure);
                        Some(0)
                    }
                    Ok(length) => Some(length),
                }
            })?;
            match (&error, failure) {
                (_, Some(errno)) => Err(vm.raise_errno(errno, &[filename.any()])),
                (Some(error), _) => raise_compile_error(error, origin, filename, vm),
                _ => Code::from_image(image, filename, vm),
            }
        })
    }

    fn open_source(&mut self, path: Handle<Str>) -> Result<File> {
        self.at_path(path, |platform, path| platform.open(path, Access { read: true, ..Access::default() }))
    }

    pub fn compile_file(&mut self, path: Handle<Str>) -> Result<Handle<'s, Code>> {
        let file = self.open_source(path)?;
        let code = self.escape(|vm| {
            // The compiler goes over its source more than once, which a pipe does not allow.
            let can_rewind = !HAS_OS || vm.platform().seek(file, 0, Whence::Start).is_ok();
            let origin = if can_rewind {
                Origin::File(file)
            } else {
                Origin::Object(vm.read_file(file, usize::MAX, false)?.any(), usize::MAX)
            };
            vm.compile(origin, path, Options::default())
        });
        let _nothing_was_written = self.platform().close(file);
        code
    }

    /// A line of the file that some code came from, if that is at hand.
    pub fn source_line(&mut self, path: Handle<Str>, number: u32) -> Result<Option<Handle<'s, Str>>> {
        if path.bytes(self).first() == Some(&b'<') || !self.metadata(path).is_some_and(|found| found.is_regular_file())
        {
            return Ok(None);
        }
        let file = self.open_source(path)?;
        let line = self.escape_option(|vm| Origin::File(file).line(number, vm));
        let _nothing_was_written = self.platform().close(file);
        line
    }
}

#[inline(never)]
fn raise_compile_error<T>(error: &Error, origin: Origin, filename: Handle<Str>, vm: &mut Vm) -> Result<T> {
    let class = match error.kind {
        ErrorKind::TooDeep => return raise!(vm, RecursionError, "maximum recursion depth exceeded during compilation"),
        ErrorKind::Indentation => IndentationError,
        ErrorKind::Tab => TabError,
        _ => SyntaxError,
    };
    let text = if INTROSPECTION { origin.line(error.line, vm)? } else { None };
    let text = text.map_or(Handle::NONE, Handle::any);
    let mut number = |number: u32| vm.new_int(number.into());
    let place = [
        filename.any(),
        number(error.line)?,
        number(error.column)?,
        text,
        number(error.end_line)?,
        number(error.end_column)?,
    ];
    let arguments = [vm.new_str_from_utf8(error.message())?.any(), vm.new_tuple(&place)?.any()];
    vm.raise_new(class, &arguments[..if error.line == 0 { 1 } else { 2 }])
}
