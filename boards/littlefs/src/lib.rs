//! littlefs for Anthill: `vfs.VfsLfs2`, and the block device for a board's own flash.
//!
//! A board implements `Platform::flash` and lists [`LITTLEFS`] among its modules. `serve` then mounts that flash.

#![no_std]
#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod device;
mod filesystem;
mod flash;
mod geometry;
#[allow(unsafe_code)]
mod volume;

use anthill_core::prelude::*;
pub use flash::FLASH;

pub static LITTLEFS: NativeModule =
    NativeModule::new("_littlefs").types(&[&[&filesystem::VFS_LFS2, &FLASH]]).functions(&[&flash::LITTLEFS_FUNCTIONS]);
