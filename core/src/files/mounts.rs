//! The mounted filesystems, and which of them has a path.

use core::mem::replace;

use super::unmounted;
use crate::features::FILES;
use crate::notes::Writing;
use crate::prelude::*;

/// A path as its owner knows it.
#[derive(Clone, Copy)]
pub(super) struct Place<'s> {
    /// `None` for the platform.
    pub filesystem: Option<Handle<'s>>,
    pub path: Handle<'s, Str>,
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

    pub(super) fn locate(&mut self, path: Handle<Str>) -> Result<Place<'s>> {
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

    /// Runs an operation of a filesystem that must not be entered again, although it calls Python.
    /// Handlers, and the finalizers of files, wait until it is over.
    pub fn within_filesystem(&mut self, operation: &mut dyn FnMut(&mut Vm)) {
        let (was_within, were_held) = (replace(&mut self.notes.is_in_filesystem, true), self.hold_handlers(true));
        self.scope(|vm| operation(vm));
        self.notes.is_in_filesystem = was_within;
        self.hold_handlers(were_held);
    }

    /// Has every filesystem write what its open files hold back. A failure is printed, and stops no other.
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
