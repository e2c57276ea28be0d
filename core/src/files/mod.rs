//! Paths, and whose they are.
//!
//! A path belongs to the filesystem that is mounted deepest above it, and failing that to the platform. A filesystem
//! is any object with MicroPython's methods, `open`, `stat`, `ilistdir` and the rest, so one in Rust and one in Python
//! are called alike. It is given absolute paths with no `.` or `..`, counted from its own root.

#![forbid(unsafe_code)]

mod driver;
mod mode;
mod mounts;
mod path;
pub(crate) mod streams;
mod unmounted;

pub use driver::{Driver, Request};
pub use mode::Mode;
pub use path::{fspath, normal_path, path_text};
pub use streams::raw::RawFile;
pub use unmounted::PLATFORM_FILES;
pub(crate) use unmounted::text_of as platform_path;

use crate::features::{FILES, HAS_OS};
use crate::platform::{Errno, Metadata};
use crate::prelude::*;
use crate::text::words;

type Outcome<T> = core::result::Result<T, Errno>;

/// What can be done to a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    MakeDirectory,
    RemoveDirectory,
    Remove,
    ChangeDirectory,
    Usage,
    Stat,
    List,
    Rename,
    Open,
}

/// A filesystem's method for each operation.
const METHODS: &str = "mkdir rmdir remove chdir statvfs stat ilistdir rename open";

impl<'s> Vm<'s> {
    /// Has a path's owner do something to it. `more` is the mode, the permissions or the second path.
    pub(crate) fn operate(
        &mut self,
        operation: Operation,
        path: Handle<Str>,
        more: Option<Handle>,
    ) -> Result<Handle<'s>> {
        let result = self.escape(|vm| vm.operate_at_place(operation, path, more));
        if result.is_ok() || !self.pending_is(OSError) {
            return result;
        }
        // A filesystem knows only its own part of the path, and one written for MicroPython raises just a number.
        let error = self.take_exception();
        let arguments = error.any().find_named("args", self)?.unwrap_or(Handle::NONE);
        let number = arguments.get(self).sequence_items().and_then(|items| items.first()?.get().as_small());
        let paths = [path.any(), more.unwrap_or(Handle::NONE)];
        Err(match number.filter(|_| error.class(self).get(self).as_native().is_some()) {
            Some(number) => {
                self.raise_errno(Errno(number as i32), &paths[..1 + usize::from(operation == Operation::Rename)])
            }
            None => self.reraise(error),
        })
    }

    /// The same, but an error is left as the owner raised it.
    fn operate_at_place(
        &mut self,
        operation: Operation,
        path: Handle<Str>,
        more: Option<Handle>,
    ) -> Result<Handle<'s>> {
        // MicroPython takes the empty path for the current directory, and its tools count on that.
        if HAS_OS && path.bytes(self).is_empty() {
            return Err(self.raise_errno(Errno::ENOENT, &[]));
        }
        let only_reads = |mode: Handle<Str>| matches!(mode.bytes(self), b"r" | b"rb");
        let changes_nothing = matches!(operation, Operation::Stat | Operation::List)
            || operation == Operation::Open && more.and_then(Handle::cast).is_some_and(only_reads);
        if !changes_nothing {
            self.notes.nothing_replaces_modules = false;
        }
        let place = self.locate(path)?;
        let mut more = more.map(|more| self.root(more.get(self)));
        if let Some(target) = more.and_then(Handle::cast).filter(|_| operation == Operation::Rename) {
            let target = self.locate(target)?;
            if target.filesystem != place.filesystem {
                return Err(self.raise_errno(Errno::EXDEV, &[]));
            }
            more = Some(target.path.any());
        }
        let result = match place.filesystem {
            None => unmounted::operate(operation, place.path, more, self)?,
            Some(filesystem) => {
                let method = self.intern_text(words(METHODS).nth(operation as usize).unwrap_or_default())?;
                let arguments = [place.path.any(), more.unwrap_or(Handle::NONE)];
                let count = 1 + usize::from(matches!(operation, Operation::Rename | Operation::Open));
                filesystem.call_method(method, &arguments[..count], self)?
            }
        };
        if operation == Operation::ChangeDirectory {
            let mut directory = None;
            if place.filesystem.is_some() {
                let folder = self.current_directory()?;
                directory = Some(self.absolute_path(folder, path)?.any());
            }
            self[Root::MountedDirectory].set_or_clear(directory);
        }
        Ok(result)
    }

    /// [`Metadata::DIRECTORY`], [`Metadata::REGULAR_FILE`] or some other type of file, and 0 if there is none.
    pub(crate) fn file_type(&mut self, path: Handle<Str>) -> Result<u32> {
        let mode = self.scope(|vm| {
            if !FILES || vm.nth_mount(0).is_none() {
                return Ok(unmounted::metadata(path, vm).map_or(0, |found| found.mode));
            }
            let place = vm.locate(path)?;
            if let Some(native) = place.filesystem.filter(|owner| owner.get(vm).class().as_native().is_some()) {
                let mode = native.call_named("_mode", &[place.path.any()], vm);
                return Ok(vm.catching(OSError, mode)?.and_then(Handle::as_small).unwrap_or(0) as u32);
            }
            let found = vm.operate_at_place(Operation::Stat, path, None);
            let Some(found) = vm.catching(OSError, found)? else { return Ok(0) };
            Ok(found.get_item(vm.new_int(0)?, vm)?.to_isize(vm)? as u32)
        })?;
        Ok(mode & Metadata::TYPE)
    }
}
