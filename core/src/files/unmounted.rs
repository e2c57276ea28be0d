//! The platform's own files, which have every path that no mounted filesystem has.

use super::{Driver, Mode, Operation, Outcome, RawFile, Request};
use crate::features::{HAS_OS, PLATFORM_HAS_FILES};
use crate::platform::{Errno, File, Metadata, Stream};
use crate::prelude::*;
use crate::text::part;

/// Files 0, 1 and 2 are the console's.
pub(super) const CONSOLE_FILES: u32 = 3;

pub static PLATFORM_FILES: Driver = Driver(|_, number, mut request, vm| {
    let (file, is_console) = (File(number), number < CONSOLE_FILES);
    if let (Request::Read(buffer), true) = (&mut request, is_console) {
        loop {
            let count = vm.platform().read(buffer);
            match count {
                Err(Errno::EINTR) => vm.poll()?,
                count => return vm.check_errno(count).map(|count| count as u64),
            }
        }
    }
    let mut platform = vm.platform();
    let result = match request {
        _ if !PLATFORM_HAS_FILES && !is_console => Err(Errno::EBADF),
        Request::Read(buffer) => platform.read_file(file, buffer).map(|count| count as u64),
        Request::Write(data, length) => {
            let data = part(data.bytes(vm), 0..length);
            match number {
                1 => platform.write(Stream::Output, data),
                2 => platform.write(Stream::Error, data),
                _ => platform.write_file(file, data),
            }
            .map(|()| 0)
        }
        Request::Flush | Request::Close if is_console => platform.flush().map(|()| 0),
        Request::Flush => platform.flush_file(file).map(|()| 0),
        Request::Close => platform.close(file).map(|()| 0),
        _ if is_console => Err(Errno::ESPIPE),
        Request::Seek(offset, whence) => platform.seek(file, offset, whence),
        Request::Truncate(size) => platform.truncate(file, size).map(|()| 0),
        Request::Locate(_) => Ok(0),
    };
    drop(platform);
    vm.check_errno(result)
});

/// A path as the platform takes it.
#[inline(always)]
pub fn text_of<'v>(path: Handle, vm: &'v Vm) -> Outcome<&'v str> {
    if !PLATFORM_HAS_FILES {
        return Err(Errno::ENOENT);
    }
    path.get(vm).contents().and_then(|text| str::from_utf8(text).ok()).ok_or(Errno::EINVAL)
}

pub fn metadata(path: Handle<Str>, vm: &Vm) -> Outcome<Metadata> {
    vm.platform().metadata(text_of(path.any(), vm)?)
}

/// A name that the platform has lent. It cannot be asked twice, nor be borrowed while the heap grows.
type Name = heapless::Vec<u8, { if HAS_OS { 4096 } else { 256 } }>;

fn copy_of(name: &str) -> Outcome<Name> {
    Name::from_slice(name.as_bytes()).map_err(|_| Errno::ENAMETOOLONG)
}

pub fn current_directory<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    if !PLATFORM_HAS_FILES {
        return Ok(vm.root(Str::ascii(b'/')));
    }
    let name = vm.platform().current_directory().and_then(copy_of);
    vm.check_errno(name).and_then(|name| vm.new_str_from_utf8(&name))
}

/// Does what a filesystem's method would, but that a listing has only names, and opening gives a raw file.
pub fn operate<'s>(
    operation: Operation,
    path: Handle<Str>,
    more: Option<Handle>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let more = more.unwrap_or(Handle::NONE);
    let mode = if operation == Operation::Open { Mode::parse(more, vm)? } else { Mode::default() };
    let (mut file, mut found) = (File(0), None);
    let outcome = text_of(path.any(), vm).and_then(|text| {
        let mut platform = vm.platform();
        match operation {
            Operation::MakeDirectory => platform.make_directory(text, more.as_small().unwrap_or(0o777) as u32),
            Operation::RemoveDirectory => platform.remove_directory(text),
            Operation::Remove => platform.remove_file(text),
            Operation::ChangeDirectory => platform.change_directory(text),
            Operation::Usage => Err(Errno::ENODEV),
            Operation::Stat => platform.metadata(text).map(|metadata| found = Some(metadata)),
            Operation::List => platform.open_directory(text).map(|opened| file = opened),
            Operation::Rename => platform.rename(text, text_of(more, vm)?),
            Operation::Open => platform.open(text, mode.access()).map(|opened| file = opened),
        }
    });
    // A board whose flash would not mount has an empty root, so that tools can still connect.
    if outcome.is_err() && vm.platform().flash().is_some() {
        let is_root = matches!(path.bytes(vm), b"" | b"." | b"/");
        return match operation {
            Operation::List if is_root => vm.new_list(&[]).map(Handle::any),
            _ => Err(vm.raise_errno(Errno::ENODEV, &[])),
        };
    }
    vm.check_errno(outcome)?;
    match (operation, found) {
        (Operation::Open, _) => Ok(RawFile::create(&PLATFORM_FILES, Handle::NONE, file.0, mode, vm)?.any()),
        (Operation::List, _) => {
            let names = list(file, vm);
            let _nothing_was_written = vm.platform().close(file);
            names
        }
        (_, Some(found)) => vm.new_stat(found),
        _ => Ok(Handle::NONE),
    }
}

fn list<'s>(directory: File, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let names = vm.new_list(&[])?;
    let add_next = |vm: &mut Vm| {
        let name = vm.platform().read_directory(directory).and_then(|name| name.map(copy_of).transpose());
        let Some(name) = vm.check_errno(name)? else { return Ok(false) };
        names.push(vm.new_str_from_utf8(&name)?, vm).map(|()| true)
    };
    while vm.scope(|vm| add_next(vm))? {}
    Ok(names.any())
}

impl<'s> Vm<'s> {
    /// Where a symbolic link points. Only the platform has any.
    pub(crate) fn read_link(&mut self, path: Handle<Str>) -> Result<Handle<'s, Str>> {
        match text_of(path.any(), self).and_then(|text| self.platform().read_link(text).and_then(copy_of)) {
            Ok(target) => self.new_str_from_utf8(&target),
            Err(errno) => Err(self.raise_errno(errno, &[path.any()])),
        }
    }

    /// The ten items that a filesystem's `stat` returns. With an operating system the times have fractions.
    pub fn new_stat(&mut self, found: Metadata) -> Result<Handle<'s>> {
        let mut items = [self.new_int(0)?; 10];
        items[0] = self.new_int(found.mode.into())?;
        items[6] = self.new_int(found.size as i64)?;
        items[7..].fill(match HAS_OS {
            true => self.new_float(found.modified.as_secs_f64())?,
            false => self.new_int(found.modified.as_secs() as i64)?,
        });
        Ok(self.new_tuple(&items)?.any())
    }
}
