//! Compiles source, from memory or streamed from a file, into code.

use anthill_compiler::{Error, ErrorKind, Mode, Options, Source, Unreadable, compile};

use crate::features::{FILES, HAS_OS, PLATFORM_HAS_FILES};
use crate::files::streams::stream::Stream;
use crate::files::{Operation, Request, platform_path};
use crate::platform::{Access, Errno, File, Metadata, Whence};
use crate::prelude::*;
use crate::text::{search, tail, utf8};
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
    /// Runs of the platform's flash. For each there is its address and then its length, in four bytes each.
    Flash(Handle<'a, Bytes>),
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
            Origin::Flash(runs) => return Ok(if FILES { read_runs(runs, offset, buffer, self.vm) } else { 0 }),
            Origin::File(_) if !PLATFORM_HAS_FILES => &[],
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

/// No code of the filesystem's runs while a module is compiled, so the compiler has the chip's cache to itself.
fn read_runs(runs: Handle<Bytes>, mut offset: usize, buffer: &mut [u8], vm: &Vm) -> usize {
    let (mut platform, mut done) = (vm.platform(), 0);
    let Some(flash) = platform.flash() else { return 0 };
    for [address, length] in runs.bytes(vm).as_chunks::<4>().0.as_chunks::<2>().0 {
        let length = u32::from_ne_bytes(*length) as usize;
        if offset < length && done < buffer.len() {
            let end = buffer.len().min(done + length - offset);
            flash.read(u32::from_ne_bytes(*address) + offset as u32, &mut buffer[done..end]);
            done = end;
        }
        offset = offset.saturating_sub(length);
    }
    done
}

/// Where a mounted file is in flash, or else all of it in the heap.
fn mounted_origin<'s>(file: Handle, vm: &mut Vm<'s>) -> Result<Origin<'s>> {
    let runs = Builder::new(vm)?;
    if let Some(raw) = Stream::raw_file_under(file, vm) {
        let mut offset = 0;
        while let run @ 1.. = raw.ask(Request::Locate(offset), vm)? {
            runs.push([((run >> 32) as u32).to_ne_bytes(), (run as u32).to_ne_bytes()].as_flattened(), vm)?;
            offset += run as u32;
        }
    }
    if !runs.is_empty() {
        return runs.finish_bytes(vm).map(Origin::Flash);
    }
    let text = match file.find_named("read", vm)? {
        Some(read) => read.call(&[], vm)?,
        None => vm.import_member("_streams", "readall")?.call(&[file], vm)?,
    };
    Ok(Origin::Object(text.buffer_or_str(vm)?.to_bytes(vm)?.any(), usize::MAX))
}

/// One of the platform's files. The compiler goes over its source more than once, which a pipe does not allow.
fn platform_origin<'s>(file: File, vm: &mut Vm<'s>) -> Result<Origin<'s>> {
    // The VM trusts what the compiler makes of it, so an embedder's file must have no chance to change meanwhile.
    if vm.notes.embedding.imports.guard.is_none() && vm.platform().seek(file, 0, Whence::Start).is_ok() {
        return Ok(Origin::File(file));
    }
    let (text, mut chunk) = (Builder::new(vm)?, [0; if HAS_OS { 512 } else { 64 }]);
    loop {
        let count = vm.platform().read_file(file, &mut chunk);
        match vm.check_errno(count)? {
            0 => return Ok(Origin::Object(text.finish_bytes(vm)?.any(), usize::MAX)),
            count => text.push(&chunk[..count], vm)?,
        }
    }
}

impl Origin<'_> {
    /// Line `number`, counted from 1, with its line break. `None` if it is not there or not UTF-8.
    pub fn line<'s>(self, number: u32, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Str>>> {
        let line = Builder::new(vm)?;
        let (mut offset, mut current, mut previous, mut chunk) = (0, 1, 0, [0; if HAS_OS { 4096 } else { 128 }]);
        while current <= number {
            let Ok(count @ 1..) = Reader { origin: self, vm, failure: None }.read_at(offset, &mut chunk) else { break };
            let skipped = if offset == 0 && chunk.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            let mut text = tail(&chunk[..count], skipped);
            // A PC leaps over the lines before, unless they may end in other ways.
            if HAS_OS && previous != b'\r' && !text.contains(&b'\r') {
                while current < number
                    && let Some(end) = search::find_byte(text, b'\n')
                {
                    (text, current) = (tail(text, end + 1), current + 1);
                }
            }
            for &byte in text {
                if HAS_OS && current > number {
                    break;
                }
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
        let strip_asserts = options.strip_asserts || self.notes.optimization != 0;
        let options = Options { stack_limit: self.native_stack_limit, strip_asserts, ..options };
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

    /// Opens a file for as long as `body` runs.
    fn with_source(&mut self, path: Handle<Str>, body: &mut dyn FnMut(Origin, &mut Vm) -> Result<()>) -> Result<()> {
        if FILES && self.nth_mount(0).is_some() {
            let mode = self.new_str("rb")?;
            let file = self.operate(Operation::Open, path, Some(mode.any()))?;
            let outcome = self.scope(|vm| body(mounted_origin(file, vm)?, vm));
            let failure = outcome.is_err().then(|| self.take_exception());
            if let Some(close) = file.find_attribute(names::close, self)? {
                close.call(&[], self)?;
            }
            return failure.map_or(Ok(()), |failure| Err(self.reraise(failure)));
        }
        let text = platform_path(path.any(), self);
        let opened = text.and_then(|text| self.platform().open(text, Access { read: true, ..Access::default() }));
        let file = opened.map_err(|errno| self.raise_errno(errno, &[path.any()]))?;
        let outcome = self.scope(|vm| body(platform_origin(file, vm)?, vm));
        let _nothing_was_written = self.platform().close(file);
        outcome
    }

    pub fn compile_file(&mut self, path: Handle<Str>) -> Result<Handle<'s, Code>> {
        self.escape(|vm| {
            let code = vm.local(Value::NONE);
            let options = Options::default();
            vm.with_source(path, &mut |origin, vm| vm.compile(origin, path, options).map(|made| code.set(made.any())))?;
            code.handle(vm).cast().ok_or_else(|| vm.raise_class(SystemError))
        })
    }

    /// A line of the file that some code came from, if that is at hand.
    pub fn source_line(&mut self, path: Handle<Str>, number: u32) -> Result<Option<Handle<'s, Str>>> {
        self.escape_option(|vm| {
            let line = vm.local(Value::NONE);
            if path.bytes(vm).first() != Some(&b'<') && vm.file_type(path)? == Metadata::REGULAR_FILE {
                vm.with_source(path, &mut |origin, vm| {
                    origin.line(number, vm).map(|found| line.set(found.map_or(Handle::NONE, Handle::any)))
                })?;
            }
            Ok(line.handle(vm).cast())
        })
    }
}

pub fn compile_expression<'s>(
    source: Handle<Bytes>,
    filename: Handle<Str>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Code>> {
    let options = Options { mode: Mode::Expression, ..Options::default() };
    vm.compile(Origin::Object(source.any(), usize::MAX), filename, options)
}

#[inline(never)]
fn raise_compile_error<T>(error: &Error, origin: Origin, filename: Handle<Str>, vm: &mut Vm) -> Result<T> {
    let class = match error.kind {
        ErrorKind::TooDeep => return raise!(vm, RecursionError, "maximum recursion depth exceeded during compilation"),
        ErrorKind::Indentation => IndentationError,
        ErrorKind::Tab => TabError,
        _ => SyntaxError,
    };
    let text = origin.line(error.line, vm)?.map_or(Handle::NONE, Handle::any);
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
