//! Paths, and whose they are.
//!
//! A path belongs to the filesystem that is mounted deepest above it, and failing that to the platform. A filesystem
//! is any object with MicroPython's methods, `open`, `stat`, `ilistdir` and the rest, so one in Rust and one in Python
//! are called alike. It is given absolute paths with no `.` or `..`, counted from its own root.

#![forbid(unsafe_code)]

mod driver;
mod mode;
mod path;
pub(crate) mod streams;
mod unmounted;

pub use driver::{Driver, Request};
pub use mode::Mode;
pub use path::{fspath, path_text};
pub use streams::raw::RawFile;
pub use unmounted::PLATFORM_FILES;
pub(crate) use unmounted::text_of as platform_path;

use core::mem::replace;

use crate::features::{FILES, HAS_OS};
use crate::notes::Writing;
use crate::platform::{Errno, Metadata};
use crate::prelude::*;
use crate::text::{part, words};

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

/// A path as its owner knows it.
#[derive(Clone, Copy)]
struct Place<'s> {
    /// `None` for the platform.
    filesystem: Option<Handle<'s>>,
    path: Handle<'s, Str>,
}

impl<'s> Vm<'s> {
    /// Each filesystem with its mount point, in a pair. The module `vfs` keeps the deepest first.
    pub fn mounts(&mut self) -> Result<Handle<'s, List>> {
        self.notes.nothing_replaces_modules = false;
        if let Some(mounts) = self.load(&self[Root::Mounts]).cast() {
            return Ok(mounts);
        }
        self.new_list(&[]).inspect(|&mounts| self[Root::Mounts].set(mounts))
    }

    /// Entry `index` of those.
    #[inline(never)]
    pub(crate) fn nth_mount(&self, index: usize) -> Option<(Handle<'s>, Handle<'s, Str>)> {
        let pair = self[Root::Mounts].get().sequence_items()?.get(index)?.get().sequence_items()?;
        let [filesystem, point] = pair else { return None };
        Some((self.load(filesystem), self.load(point).cast()?))
    }

    pub(crate) fn current_directory(&mut self) -> Result<Handle<'s, Str>> {
        match self.load(&self[Root::MountedDirectory]).cast() {
            Some(directory) => Ok(directory),
            None => unmounted::current_directory(self),
        }
    }

    /// `path`, counted from `folder` if it is relative, without `.`, `..` or spare slashes.
    pub fn absolute_path(&mut self, folder: Handle<Str>, path: Handle<Str>) -> Result<Handle<'s, Str>> {
        let text = path.bytes(self);
        let (is_absolute, mut length) = (text.starts_with(b"/"), 0);
        if is_absolute && !text.ends_with(b"/") && !text.windows(2).any(|pair| matches!(pair, [b'/', b'/' | b'.'])) {
            return Ok(self.root(path.get(self)));
        }
        let joined = message!(self, "/{}/{}/", if is_absolute { names::EMPTY } else { folder }, path)?;
        let result = self.allocate_with_tail::<Bytes>(joined.bytes(self).len())?;
        let (out, [joined]) = result.bytes_mut_with([joined], self);
        for name in joined.split(|&byte| byte == b'/') {
            match name {
                b"" | b"." => {}
                b".." => length = part(out, 0..length).iter().rposition(|&byte| byte == b'/').unwrap_or(0),
                _ => {
                    for piece in [b"/", name] {
                        length += crate::text::copy(out.get_mut(length..).unwrap_or_default(), piece);
                    }
                }
            }
        }
        crate::text::copy(out, b"/");
        self.shrink_tail(result, length.max(1));
        Ok(result.into_str(self))
    }

    fn locate(&mut self, path: Handle<Str>) -> Result<Place<'s>> {
        if !FILES || self.nth_mount(0).is_none() {
            return Ok(Place { filesystem: None, path: self.root(path.get(self)) });
        }
        let folder = self.current_directory()?;
        let path = self.absolute_path(folder, path)?;
        let mut index = 0;
        while let Some(rest) = self.scope(|vm| Some(below(path.bytes(vm), vm.nth_mount(index)?.1.bytes(vm)))) {
            if let Some(start) = rest {
                let rest = self.substring(path, start..path.bytes(self).len())?;
                let path = if rest.bytes(self).is_empty() { self.root(Str::ascii(b'/')) } else { rest };
                return Ok(Place { filesystem: self.nth_mount(index).map(|mount| mount.0), path });
            }
            index += 1;
        }
        Ok(Place { filesystem: None, path })
    }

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
                let count = 1 + usize::from(operation as u8 >= Operation::Rename as u8);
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

    /// Runs an operation of a filesystem that must not be entered again, although it calls Python.
    /// Handlers, and the finalizers of files, wait until it is over.
    pub fn within_filesystem(&mut self, operation: &mut dyn FnMut(&mut Vm)) {
        let (was_within, were_held) = (replace(&mut self.notes.is_in_filesystem, true), self.hold_handlers(true));
        self.scope(|vm| operation(vm));
        self.notes.is_in_filesystem = was_within;
        self.hold_handlers(were_held);
    }

    /// Has every filesystem write what its open files hold back. A failure is printed, and the rest still have their turn.
    pub fn sync_files(&mut self) {
        self.notes.writing = Writing::default();
        let sync = |index, vm: &mut Vm| {
            let (filesystem, _) = vm.nth_mount(index)?;
            let method = filesystem.find_named("sync", vm);
            if method.and_then(|method| method.map(|method| method.call(&[], vm)).transpose()).is_err() {
                vm.report_unraisable(filesystem);
            }
            Some(())
        };
        let mut index = 0;
        while FILES && self.scope(|vm| sync(index, vm)).is_some() {
            index += 1;
        }
    }
}

/// Where the rest of an absolute path starts, if it is at or below a mount point.
fn below(path: &[u8], point: &[u8]) -> Option<usize> {
    let point = point.strip_suffix(b"/").unwrap_or(point);
    matches!(path.strip_prefix(point)?, [] | [b'/', ..]).then_some(point.len())
}
