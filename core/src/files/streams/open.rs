//! Opening a file, and putting streams on top of it.

use super::classes;
use super::raw::{RawFile, adopt};
use super::stream::Stream;
use crate::files::path_text;
use crate::files::{Mode, Operation};
use crate::platform::Errno;
use crate::prelude::*;

/// What the path's owner returns. If too many files are open, those that were dropped unclosed are closed first.
pub fn open_path<'s>(file: Handle, mode: Handle, closes: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if !closes {
        return raise!(vm, ValueError, "Cannot use closefd=False with file name");
    }
    let path = path_text(file, vm)?;
    let opened = vm.operate(Operation::Open, path, Some(mode));
    if opened.is_ok() || !vm.pending_is(OSError) {
        return opened;
    }
    let error = vm.take_exception();
    if error.any().find_named("errno", vm)?.and_then(Handle::as_small) != Some(Errno::EMFILE.0 as isize) {
        return Err(vm.reraise(error));
    }
    vm.collect();
    vm.poll()?;
    vm.operate(Operation::Open, path, Some(mode))
}

pub fn is_number(file: Handle, vm: &Vm) -> bool {
    file.is_instance_of(crate::types::int::INT.handle(), vm)
}

pub(super) fn open_raw<'s>(file: Handle, mode: Mode, closes: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, RawFile>> {
    if is_number(file, vm) {
        return adopt(file, mode, vm);
    }
    let opened = open_path(file, mode.spelled(vm)?.any(), closes, vm)?;
    Stream::raw_file_under(opened, vm)
        .map_or_else(|| super::unsupported(packed!("the filesystem has no raw files"), vm), Ok)
}

impl Handle<'_, RawFile> {
    /// Puts on top of a file the streams that its mode calls for. `mode` is that as it was spelled.
    pub fn layered<'s>(self, name: Handle, mode: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let bits = self.view(vm).mode();
        self.view(vm).name.set(name);
        let class = match (bits.reads(), bits.writes()) {
            (true, true) => &classes::BUFFERED_RANDOM,
            (true, false) => &classes::BUFFERED_READER,
            _ => &classes::BUFFERED_WRITER,
        };
        let bytes = Stream::over(class, self.any(), bits, vm)?.any();
        if bits.is_binary() {
            return Ok(bytes);
        }
        let text = Stream::over(&classes::TEXT_IO_WRAPPER, bytes, bits, vm)?.any();
        text.set_named("mode", mode, vm).map(|()| text)
    }
}
