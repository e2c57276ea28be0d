//! Directories, and the changes to what is in them.

use core::ffi::CStr;

use anthill_core::platform::{Access, Metadata};
use littlefs_rust_core::lfs_type::lfs_type::{LFS_TYPE_DIR, LFS_TYPE_FCRC, LFS_TYPE_REG};
use littlefs_rust_core::*;

use super::files::has;
use super::{NO_BLOCK, Outcome, Volume, check};

/// The body of a forward CRC for erased flash: a length, and the checksum of that many bytes of 0xff.
static ERASED_AHEAD: [u32; 2] = [ERASED_LENGTH.to_le(), u32::to_le(0x015757de)];
const ERASED_LENGTH: u32 = 256;
/// The id of a tag that is about no file.
const NO_ID: u32 = 0x3ff;

impl Volume {
    /// Lets later commits go on in a directory's block that the operation has just erased and rewritten.
    ///
    /// A commit is added to a block only if a *forward CRC* there shows that the space ahead is still as it was erased.
    /// The library checks those but writes none, so each commit would cost an erase: 45 ms, and wear. It goes by the
    /// last one in a block, and erased flash is the same all along, so one serves until the block is full.
    #[inline(never)]
    pub(super) fn keep_appending(&mut self) -> Outcome<u32> {
        let block = self.take_last_erased();
        if block == NO_BLOCK || self.geometry.program_size > ERASED_LENGTH {
            return Ok(0);
        }
        // The pairs of blocks that hold directories are a list, which starts at the superblock.
        let mut pair = LfsMdir {
            pair: [NO_BLOCK; 2],
            rev: 0,
            off: 0,
            etag: 0,
            count: 0,
            erased: false,
            split: false,
            tail: [0, 1],
        };
        // On a damaged disk the list may go round in a circle.
        for _ in 0..self.geometry.block_count / 2 {
            let next = pair.tail;
            if next[0] == NO_BLOCK {
                break;
            }
            check(lfs_dir_fetch(self.lfs, &raw mut pair, &next))?;
            if pair.pair[0] == block && pair.off + 2 * ERASED_LENGTH <= self.geometry.block_size {
                let tag = lfs_mktag(LFS_TYPE_FCRC, NO_ID, size_of_val(&ERASED_AHEAD) as u32);
                let forward_crc = lfs_mattr { tag, buffer: ERASED_AHEAD.as_ptr().cast() };
                pair.erased = true;
                return check(lfs_dir_commit(self.lfs, &raw mut pair, (&raw const forward_crc).cast(), 1));
            }
        }
        Ok(0)
    }

    pub fn make_directory(&mut self, path: &CStr) -> Outcome<u32> {
        check(lfs_mkdir(self.lfs, path.as_ptr().cast())).and_then(|_| self.keep_appending())
    }

    pub fn remove(&mut self, path: &CStr) -> Outcome<u32> {
        check(lfs_remove(self.lfs, path.as_ptr().cast())).and_then(|_| self.keep_appending())
    }

    /// The library cuts a renamed file's handles off, so that their commits do nothing. Here they follow the file.
    pub fn rename(&mut self, spare: usize, from: &CStr, to: &CStr) -> Outcome<u32> {
        const FOLLOWS: i32 = i32::MIN;
        let read = Access { read: true, ..Access::default() };
        if self.open(spare, from, read).is_ok() {
            self.each_sibling(spare, &mut |volume, index| volume.fields(index).file.flags |= FOLLOWS as u32);
            self.release(spare);
        }
        let outcome = check(lfs_rename(self.lfs, from.as_ptr().cast(), to.as_ptr().cast()));
        let has_moved = outcome.is_ok() && self.open(spare, to, read).is_ok();
        for index in (0..self.slots).filter(|&index| index != spare) {
            let (file, moved) = (&mut self.fields(index).file, &self.fields(spare).file);
            if u32::from(file.type_) == LFS_TYPE_REG && has(file, FOLLOWS) {
                file.flags &= !FOLLOWS as u32;
                if has_moved {
                    (file.m, file.id) = (moved.m, moved.id);
                }
            }
        }
        self.release(spare);
        outcome.and_then(|_| self.keep_appending())
    }

    /// Opens a directory in a free slot.
    pub fn open_directory(&mut self, index: usize, path: &CStr) -> Outcome<u32> {
        let opened = check(lfs_dir_open(self.lfs, self.slot(index).cast(), path.as_ptr().cast()));
        self.fields(index).is_open = opened.is_ok();
        opened
    }

    /// The next entry, but for `.` and `..`: its type and size. `name` is given its name.
    pub fn read_directory(&mut self, index: usize, name: &mut dyn FnMut(&[u8])) -> Outcome<Option<(u32, u32)>> {
        let mut entry = LfsInfo { type_: 0, size: 0, name: [0; _] };
        while check(lfs_dir_read(self.lfs, self.slot(index).cast(), &raw mut entry))? != 0 {
            let text = CStr::from_bytes_until_nul(&entry.name).map_or(&entry.name[..], CStr::to_bytes);
            if !matches!(text, b"." | b"..") {
                name(text);
                let is_directory = u32::from(entry.type_) == LFS_TYPE_DIR;
                return Ok(Some((if is_directory { Metadata::DIRECTORY } else { Metadata::REGULAR_FILE }, entry.size)));
            }
        }
        Ok(None)
    }
}
