//! The platform's files, with paths as Python strings and failures as `OSError`.

use crate::platform::{Errno, File, Metadata, Platform};
use crate::prelude::*;

type Outcome<T> = core::result::Result<T, Errno>;

impl<'s> Vm<'s> {
    /// Raises the `OSError` for `errno` and up to two paths, or the `KeyboardInterrupt` that cut a wait short.
    pub fn raise_errno(&mut self, errno: Errno, paths: &[Handle]) -> Raised {
        let raised: Result<core::convert::Infallible> = self.scope(|vm| {
            if errno == Errno::EINTR {
                vm.poll()?;
            }
            let path = |index: usize| paths.get(index).copied().unwrap_or(Handle::NONE);
            let arguments = [vm.new_int(errno.0.into())?, errno.description(vm)?.any(), path(0), Handle::NONE, path(1)];
            vm.raise_new(OSError, &arguments[..[2, 3, 5][paths.len().min(2)]])
        });
        let Err(raised) = raised;
        raised
    }

    /// Turns the platform's failure into an `OSError`.
    #[inline]
    pub fn check_errno<T>(&mut self, result: Outcome<T>) -> Result<T> {
        result.map_err(|errno| self.raise_errno(errno, &[]))
    }

    /// Has the platform do something to a path, which the `OSError` names if it fails.
    pub fn at_path<T>(
        &mut self,
        path: Handle<Str>,
        action: impl FnOnce(&mut dyn Platform, &str) -> Outcome<T>,
    ) -> Result<T> {
        let result = path_text(path, self).and_then(|text| action(&mut *self.platform(), text));
        result.map_err(|errno| self.raise_errno(errno, &[path.any()]))
    }

    pub(crate) fn metadata(&self, path: Handle<Str>) -> Option<Metadata> {
        self.platform().metadata(path_text(path, self).ok()?).ok()
    }

    /// A str of a name that the platform lends. `None` if it has none.
    pub(crate) fn borrow_name(
        &mut self,
        lend: &dyn Fn(&mut dyn Platform) -> Outcome<Option<&str>>,
    ) -> Result<Option<Handle<'s, Str>>> {
        // The platform cannot be asked twice, nor be borrowed while the heap grows.
        const LONGEST: usize = if cfg!(target_os = "none") { 256 } else { 4096 };
        let mut copy = heapless::Vec::<u8, LONGEST>::new();
        let found = lend(&mut *self.platform()).and_then(|name| {
            name.map(|name| copy.extend_from_slice(name.as_bytes()).map_err(|_| Errno::ENAMETOOLONG)).transpose()
        });
        self.check_errno(found)?.map(|()| self.new_str_from_utf8(&copy)).transpose()
    }

    pub(crate) fn current_directory(&mut self) -> Result<Handle<'s, Str>> {
        Ok(self.borrow_name(&|platform| platform.current_directory().map(Some))?.unwrap_or(names::EMPTY))
    }

    /// Reads until there are `limit` bytes, or the file ends, or a line does if `one_line`.
    pub(crate) fn read_file(&mut self, file: File, limit: usize, one_line: bool) -> Result<Handle<'s, Bytes>> {
        let data = Builder::new(self)?;
        let mut chunk = [0; if cfg!(target_os = "none") { 64 } else { 512 }];
        while data.len() < limit && !(one_line && data.bytes(self).ends_with(b"\n")) {
            let wanted = (limit - data.len()).min(chunk.len());
            let chunk = &mut chunk[..wanted];
            let count =
                if one_line { self.platform().read_line(file, chunk) } else { self.platform().read_file(file, chunk) };
            match self.check_errno(count)? {
                0 => break,
                count => data.push(&chunk[..count], self)?,
            }
            self.poll()?;
        }
        data.finish_bytes(self)
    }
}

pub(crate) fn path_text<'v>(path: Handle<Str>, vm: &'v Vm) -> Outcome<&'v str> {
    str::from_utf8(path.bytes(vm)).map_err(|_| Errno::EINVAL)
}
