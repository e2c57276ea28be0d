//! The interpreter's own use of the console, and of whatever a program has put in its place.

#![forbid(unsafe_code)]

pub mod editing;
pub mod streams;

use streams::{STDERR, STDOUT, STREAMS};

use crate::platform::{Console, Errno, Stream};
use crate::prelude::*;
use crate::text::utf8;
use crate::types::module::Module;

/// Something to write text to: the console, `None`, or any object with a `write` method.
#[derive(Clone, Copy)]
pub struct Output<'h>(pub Handle<'h>);

impl Output<'_> {
    /// The console's stream, if that is what this is. Writing there allocates nothing.
    #[inline]
    pub fn stream(self) -> Option<Stream> {
        if self.0 == STDOUT.value() {
            Some(Stream::Output)
        } else {
            (self.0 == STDERR.value()).then_some(Stream::Error)
        }
    }

    /// `text` is whole characters.
    pub fn write(self, text: &[u8], vm: &mut Vm) -> Result<()> {
        match self.stream() {
            Some(stream) => vm.check_errno(vm.write_text(stream, text)),
            None => vm.scope(|vm| self.write_str(vm.new_str_from_utf8(text)?, vm)),
        }
    }

    pub fn write_str(self, text: Handle<Str>, vm: &mut Vm) -> Result<()> {
        match self.stream() {
            Some(stream) if text.view(vm).is_ascii() || utf8::validate(text.bytes(vm)).is_ok() => {
                vm.check_errno(vm.write_text(stream, text.bytes(vm)))
            }
            // A lone surrogate is the encoder's to refuse, or to escape in an error message.
            Some(stream) => vm.scope(|vm| {
                let handler = if stream == Stream::Error { "backslashreplace" } else { "strict" };
                let arguments = [vm.new_str("utf-8")?.any(), vm.new_str(handler)?.any()];
                let encoded = text.call_named("encode", &arguments, vm)?.buffer(vm)?;
                vm.check_errno(vm.write_text(stream, encoded.bytes(vm)))
            }),
            None if self.0.is_none() => Ok(()),
            None => vm.scope(|vm| self.0.call_method(names::write, &[text.any()], vm).map(drop)),
        }
    }

    pub fn flush(self, vm: &mut Vm) -> Result<()> {
        if self.0.is_none() { Ok(()) } else { self.0.call_named("flush", &[], vm).map(drop) }
    }
}

impl<'s> Vm<'s> {
    /// Writes text to the console, with CR LF for LF on a serial line.
    pub(crate) fn write_text(&self, stream: Stream, text: &[u8]) -> core::result::Result<(), Errno> {
        let mut platform = self.platform();
        let mut rest = text;
        while self.console() == Console::Serial
            && let Some(end) = rest.iter().position(|&byte| byte == b'\n')
        {
            platform.write(stream, &rest[..end])?;
            platform.write(stream, b"\r\n")?;
            rest = &rest[end + 1..];
        }
        platform.write(stream, rest)
    }

    /// A stream of `sys`, found without allocating. `None` if it has been deleted.
    fn standard_stream(&self, name: Handle<Str>, number: usize) -> Option<Handle<'s>> {
        let sys = self[Root::Sys].get();
        match sys.own_attribute(name.get(self), self) {
            Some(stream) => Some(self.load(stream)),
            None => sys.view_as::<Module>()?.is_incomplete.get().then(|| STREAMS[number].handle()),
        }
    }

    pub fn standard_output(&mut self) -> Result<Output<'s>> {
        self.standard_stream(names::stdout, 1)
            .map(Output)
            .ok_or_else(|| self.raise_text(RuntimeError, packed!("lost sys.stdout")))
    }

    pub fn standard_error(&self) -> Output<'s> {
        Output(self.standard_stream(names::stderr, 2).unwrap_or(STREAMS[2].handle()))
    }

    /// The next byte of console input.
    pub(crate) fn read_console(&mut self) -> core::result::Result<Option<u8>, Errno> {
        let mut byte = [0];
        Ok((self.platform().read(&mut byte)? > 0).then_some(byte[0]))
    }

    /// The same, with handlers running meanwhile.
    pub(crate) fn wait_for_console(&mut self) -> Result<Option<u8>> {
        loop {
            self.poll()?;
            match self.read_console() {
                Err(Errno::EINTR) => {}
                byte => return self.check_errno(byte),
            }
        }
    }
}
