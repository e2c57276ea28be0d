//! Open files.
//!
//! The library gives each handle its own view of a file, so that of two writers the last to close wins. Here a
//! handle first has any other handle of the same file commit, and a commit brings the others up to date. A file that
//! was dropped unclosed is thus complete for whoever opens it next.

use core::ffi::{CStr, c_void};
use core::mem::take;
use core::ptr::copy_nonoverlapping;
use core::time::Duration;

use anthill_core::platform::{Access, Errno, Metadata, Whence};
use littlefs_rust_core::lfs_type::lfs_open_flags::*;
use littlefs_rust_core::lfs_type::lfs_type::LFS_TYPE_REG;
use littlefs_rust_core::*;

use super::{LONGEST_NAME, NO_BLOCK, Outcome, Slot, Volume, check};

pub(super) fn has(file: &LfsFile, flags: i32) -> bool {
    file.flags & flags as u32 != 0
}

impl Volume {
    pub fn metadata(&mut self, spare: usize, path: &CStr) -> Outcome<Metadata> {
        let (mode, size) = match self.open(spare, path, Access { read: true, ..Access::default() }) {
            Ok(()) => (Metadata::REGULAR_FILE, self.fields(spare).file.ctz.size),
            Err(Errno::EISDIR) => (Metadata::DIRECTORY, 0),
            Err(errno) => return Err(errno),
        };
        self.release(spare);
        // SAFETY: it points at a local of `with_volume`.
        let modified = Duration::from_nanos(u64::from_le_bytes(unsafe { *self.modified }));
        Ok(Metadata { mode, size: size.into(), modified })
    }

    fn set_time(&mut self, nanoseconds: u64) {
        // SAFETY: it points at a local of `with_volume`.
        unsafe { *self.modified = nanoseconds.to_le_bytes() };
    }

    /// Calls `visit` for each other handle of the file in a slot.
    pub(super) fn each_sibling(&mut self, index: usize, visit: &mut dyn FnMut(&mut Volume, usize)) {
        for other in (0..self.slots).filter(|&other| other != index) {
            let (ours, Slot { file: theirs, is_open, .. }) = (&self.fields(index).file, self.fields(other));
            let is_same = theirs.id == ours.id && theirs.m.pair.contains(&ours.m.pair[0]);
            if *is_open && is_same && u32::from(theirs.type_) == LFS_TYPE_REG && ours.m.pair[0] != NO_BLOCK {
                visit(self, other);
            }
        }
    }

    /// Has the other handles of a file commit, and returns the handle.
    #[inline(never)]
    fn caught_up(&mut self, index: usize) -> *mut LfsFile {
        self.each_sibling(index, &mut Volume::commit_unasked);
        self.slot(index).cast()
    }

    fn commit_unasked(&mut self, index: usize) {
        if let Err(Errno(number)) = self.commit(index) {
            self.fields(index).unreported = -number;
        }
    }

    fn commit(&mut self, index: usize) -> Outcome<u32> {
        let file = &self.fields(index).file;
        if !has(file, LFS_F_DIRTY | LFS_F_WRITING) || has(file, LFS_F_ERRED) {
            return Ok(0);
        }
        self.set_time(self.now.unwrap_or(0));
        check(lfs_file_sync(self.lfs, self.slot(index).cast()))?;
        self.each_sibling(index, &mut |volume, other| {
            let (ours, theirs) = (&volume.fields(index).file, &mut volume.fields(other).file);
            // One that has just emptied the file keeps its own view, which it will commit in turn.
            if !has(theirs, LFS_F_DIRTY | LFS_F_WRITING) {
                theirs.flags = theirs.flags & !(LFS_F_READING | LFS_F_INLINE) as u32 | ours.flags & LFS_F_INLINE as u32;
                (theirs.ctz, theirs.cache.off, theirs.cache.size) = (ours.ctz, ours.cache.off, ours.cache.size);
                theirs.cache.block = if has(ours, LFS_F_INLINE) { ours.cache.block } else { NO_BLOCK };
                // SAFETY: each slot has a cache of this size.
                unsafe {
                    copy_nonoverlapping(ours.cache.buffer, theirs.cache.buffer, volume.geometry.cache_size as usize)
                };
            }
        });
        self.keep_appending()
    }

    /// Commits every open file. Each is tried, and the last failure is returned.
    pub fn commit_all(&mut self) -> Outcome<u32> {
        let mut outcome = Ok(0);
        for index in 0..self.slots {
            let Slot { file, is_open, .. } = self.fields(index);
            if *is_open && u32::from(file.type_) == LFS_TYPE_REG {
                outcome = self.flush(index).and(outcome);
            }
        }
        outcome
    }

    /// Opens a file in a free slot.
    pub fn open(&mut self, index: usize, path: &CStr, access: Access) -> Outcome<()> {
        let Access { read, write, append, truncate, create, exclusive } = access;
        let wishes = [read, write, append, truncate, create, exclusive];
        let bits = [LFS_O_RDONLY, LFS_O_WRONLY, LFS_O_APPEND, LFS_O_TRUNC, LFS_O_CREAT, LFS_O_EXCL];
        let flags = wishes.iter().zip(bits).fold(0, |flags, (&is_wished, bit)| flags | if is_wished { bit } else { 0 });
        let slot = self.slot(index);
        self.set_time(0);
        // SAFETY: both point at what outlives the operation. The library sets only some of the fields.
        unsafe {
            slot.write_bytes(0, 1);
            (*self.file_config).buffer = slot.add(1).cast::<c_void>();
        }
        let opened = check(lfs_file_opencfg(self.lfs, slot.cast(), path.as_ptr().cast(), flags, self.file_config));
        self.fields(index).is_open = opened.is_ok();
        self.link();
        // This is how the library reports a directory that has no room to grow.
        let is_full = opened == Err(Errno::ENAMETOOLONG) && path.count_bytes() <= LONGEST_NAME;
        if is_full { Err(Errno::ENOSPC) } else { opened }?;
        // The library would commit any file that is open for writing, for its time. Only an empty one needs that.
        if !truncate {
            self.fields(index).file.flags &= !LFS_F_DIRTY as u32;
        }
        self.caught_up(index);
        let file = &mut self.fields(index).file;
        if create && file.ctz.size == 0 {
            file.flags |= LFS_F_DIRTY as u32;
        }
        self.keep_appending().map(drop).inspect_err(|_| self.release(index))
    }

    pub fn read(&mut self, index: usize, buffer: &mut [u8]) -> Outcome<u32> {
        check(lfs_file_read(self.lfs, self.caught_up(index), buffer.as_mut_ptr().cast(), buffer.len() as u32))
    }

    pub fn write(&mut self, index: usize, bytes: &[u8]) -> Outcome<u32> {
        check(lfs_file_write(self.lfs, self.caught_up(index), bytes.as_ptr().cast(), bytes.len() as u32))
    }

    /// How far a size, or else the position, is beyond the end of the file.
    pub fn gap(&mut self, index: usize, size: Option<u32>) -> u32 {
        let end = lfs_file_size(self.lfs, self.caught_up(index)) as u32;
        let file = &self.fields(index).file;
        size.unwrap_or(if has(file, LFS_O_APPEND) { 0 } else { file.pos }).saturating_sub(end)
    }

    pub fn seek(&mut self, index: usize, offset: i64, whence: Whence) -> Outcome<u32> {
        let offset = i32::try_from(offset).map_err(|_| Errno::EINVAL)?;
        check(lfs_file_seek(self.lfs, self.caught_up(index), offset, whence as i32))
    }

    pub fn truncate(&mut self, index: usize, size: u32) -> Outcome<u32> {
        check(lfs_file_truncate(self.lfs, self.caught_up(index), size))
    }

    pub fn flush(&mut self, index: usize) -> Outcome<u32> {
        check(take(&mut self.fields(index).unreported)).and_then(|_| self.commit(index))
    }

    /// The block that holds a byte of a file, its offset there, and how many of the file's bytes run on from it.
    /// `None` at the end, and for a small file, which lies in its directory.
    pub fn locate(&mut self, index: usize, offset: u32) -> Outcome<Option<[u32; 3]>> {
        if has(&self.fields(index).file, LFS_F_INLINE) {
            return Ok(None);
        }
        self.seek(index, offset.into(), Whence::Start)?;
        let count = self.read(index, &mut [0])?;
        let LfsFile { block, off, ctz, .. } = self.fields(index).file;
        Ok((count > 0).then(|| [block, off - 1, (self.geometry.block_size - off + 1).min(ctz.size - offset)]))
    }
}
