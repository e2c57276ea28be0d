//! The littlefs library, with all of a volume's state in one block of memory that may move between operations.
//!
//! The library keeps pointers to its configuration, its caches and a list of the open files. None of them need outlast
//! an operation, so [`with_volume`] sets them all afresh. The state can then lie in the heap and grow with the number
//! of open files, and the two large caches take native stack only while they are in use.

mod directories;
mod files;

use core::ptr::null_mut;

use anthill_core::platform::Errno;
use littlefs_rust_core::*;

use crate::geometry::{Geometry, LARGEST_CACHE};

pub type Outcome<T> = Result<T, Errno>;

pub const LONGEST_NAME: usize = 255;
const LOOKAHEAD: usize = 48;
/// Erases of a directory's block before it moves elsewhere, as in MicroPython.
const BLOCK_CYCLES: i32 = 100;
/// The attribute in which MicroPython keeps a file's time: nanoseconds since 1970, in eight bytes, lowest first.
const MODIFIED: u8 = 1;
const NO_BLOCK: u32 = u32::MAX;

/// A block device. Any error ends the operation.
pub trait Device {
    fn read(&mut self, block: u32, offset: u32, buffer: &mut [u8]) -> Outcome<()>;
    fn program(&mut self, block: u32, offset: u32, bytes: &[u8]) -> Outcome<()>;
    fn erase(&mut self, block: u32) -> Outcome<()>;
    fn sync(&mut self) -> Outcome<()>;
}

/// The start of the state. Slots follow.
#[repr(C)]
struct Head {
    lfs: Lfs,
    lookahead: [u8; LOOKAHEAD],
}

/// An open file and then its cache, or an open directory. The library's two structs begin alike.
#[repr(C)]
struct Slot {
    file: LfsFile,
    /// Why a commit failed that this handle did not ask for.
    unreported: i32,
    is_open: bool,
}

const _: () = assert!(size_of::<LfsDir>() <= core::mem::offset_of!(LfsFile, block));

fn slot_size(geometry: Geometry) -> usize {
    size_of::<Slot>() + (geometry.cache_size as usize).next_multiple_of(align_of::<Slot>())
}

/// How much state a volume needs to have so many files and directories open.
pub fn state_size(geometry: Geometry, slots: usize) -> usize {
    size_of::<Head>() + slots * slot_size(geometry)
}

/// What the library passes to its callbacks.
struct Context<'d> {
    device: &'d mut dyn Device,
    last_erased: u32,
}

/// A volume, for the length of one operation.
pub struct Volume {
    lfs: *mut Lfs,
    config: *const LfsConfig,
    file_config: *mut LfsFileConfig,
    modified: *mut [u8; 8],
    now: Option<u64>,
    geometry: Geometry,
    slots: usize,
}

/// Runs an operation. `now` is in nanoseconds since 1970, or `None` if files get no times.
///
/// # Safety
/// `state` must be aligned to a word, and stay in place and untouched meanwhile. It must be zeros or what earlier
/// operations with this geometry left, perhaps with zeros added or with closed slots cut off.
pub unsafe fn with_volume(
    state: *mut [u8],
    geometry: Geometry,
    device: &mut dyn Device,
    now: Option<u64>,
    operation: &mut dyn FnMut(&mut Volume),
) {
    let mut caches = [[u32::MAX; LARGEST_CACHE / 4]; 2];
    let (head, read_cache) = (state.cast::<Head>(), caches.as_mut_ptr().cast::<u8>());
    let Geometry { block_size, block_count, read_size, program_size: prog_size, cache_size } = geometry;
    let mut context = Context { device, last_erased: NO_BLOCK };
    // SAFETY: the caller's promise. The locals outlive the operation.
    unsafe {
        let (lfs, program_cache) = (&raw mut (*head).lfs, read_cache.add(LARGEST_CACHE));
        let config = LfsConfig {
            context: (&raw mut context).cast(),
            read: Some(read),
            prog: Some(program),
            erase: Some(erase),
            sync: Some(sync),
            read_size,
            prog_size,
            block_size,
            block_count,
            block_cycles: BLOCK_CYCLES,
            cache_size,
            lookahead_size: LOOKAHEAD as u32,
            read_buffer: read_cache.cast(),
            prog_buffer: program_cache.cast(),
            lookahead_buffer: (&raw mut (*head).lookahead).cast(),
            ..core::mem::zeroed()
        };
        let mut time = [0; 8];
        let modified = &raw mut time;
        let mut attribute = LfsAttr { type_: MODIFIED, buffer: modified.cast(), size: 8 };
        let mut file_config =
            LfsFileConfig { buffer: null_mut(), attrs: &raw mut attribute, attr_count: now.is_some().into() };
        (*lfs).cfg = &raw const config;
        (*lfs).lookahead.buffer = config.lookahead_buffer.cast();
        ((*lfs).rcache.block, (*lfs).rcache.buffer) = (NO_BLOCK, read_cache);
        ((*lfs).pcache.block, (*lfs).pcache.buffer) = (NO_BLOCK, program_cache);
        let slots = (state.len() - size_of::<Head>()) / slot_size(geometry);
        let (config, file_config) = (&raw const config, &raw mut file_config);
        let mut volume = Volume { lfs, config, file_config, modified, now, geometry, slots };
        volume.link();
        operation(&mut volume);
    }
}

/// # Safety
/// `config` must be the one that `with_volume` made.
#[inline(always)]
unsafe fn ask(config: *const LfsConfig, request: impl FnOnce(&mut Context) -> Outcome<()>) -> i32 {
    // SAFETY: the caller's promise.
    request(unsafe { &mut *(*config).context.cast() }).map_or_else(|Errno(number)| -number, |()| 0)
}

unsafe extern "C" fn read(config: *const LfsConfig, block: u32, offset: u32, buffer: *mut u8, size: u32) -> i32 {
    // SAFETY: the library passes our configuration, and a buffer of that size.
    unsafe {
        ask(config, |context| {
            context.device.read(block, offset, core::slice::from_raw_parts_mut(buffer, size as usize))
        })
    }
}

unsafe extern "C" fn program(config: *const LfsConfig, block: u32, offset: u32, bytes: *const u8, size: u32) -> i32 {
    // SAFETY: the library passes our configuration, and that many bytes.
    unsafe {
        ask(config, |context| context.device.program(block, offset, core::slice::from_raw_parts(bytes, size as usize)))
    }
}

unsafe extern "C" fn erase(config: *const LfsConfig, block: u32) -> i32 {
    // SAFETY: the library passes our configuration.
    unsafe {
        ask(config, |context| {
            context.last_erased = block;
            context.device.erase(block)
        })
    }
}

unsafe extern "C" fn sync(config: *const LfsConfig) -> i32 {
    // SAFETY: the library passes our configuration.
    unsafe { ask(config, |context| context.device.sync()) }
}

/// The library's errors are Linux's numbers, but for the one that means damage.
#[inline(never)]
fn check(result: i32) -> Outcome<u32> {
    u32::try_from(result).map_err(|_| if result == LFS_ERR_CORRUPT { Errno::EIO } else { Errno(-result) })
}

/// Every method but `format` and `mount` needs a volume that has been mounted.
impl Volume {
    /// Slot `index`, which must exist.
    #[inline(never)]
    fn slot(&self, index: usize) -> *mut Slot {
        assert!(index < self.slots);
        self.lfs.wrapping_byte_add(state_size(self.geometry, index)).cast()
    }

    /// The fields of a slot. The reference must be gone before the library is called.
    #[allow(clippy::mut_from_ref)]
    fn fields(&self, index: usize) -> &mut Slot {
        // SAFETY: it is in the state, where any bits make a slot, and no two of these for one slot are in use at once.
        unsafe { &mut *self.slot(index) }
    }

    /// Makes the library's list of what is open.
    #[inline(never)]
    fn link(&mut self) {
        let mut list = null_mut();
        for index in 0..self.slots {
            let (place, slot) = (self.slot(index), self.fields(index));
            if slot.is_open {
                (slot.file.next, slot.file.cfg) = (list, self.file_config);
                slot.file.cache.buffer = place.wrapping_add(1).cast();
                list = place.cast();
            }
        }
        // SAFETY: it points into the state.
        unsafe { (*self.lfs).mlist = list.cast() };
    }

    /// How many slots are needed for what is open now, and the first that is free.
    pub fn occupancy(&self) -> (usize, Option<usize>) {
        let is_open = |index: &usize| self.fields(*index).is_open;
        ((0..self.slots).rfind(is_open).map_or(0, |last| last + 1), (0..self.slots).find(|index| !is_open(index)))
    }

    /// Forgets what is open in a slot.
    pub fn release(&mut self, index: usize) {
        self.fields(index).is_open = false;
        self.link();
    }

    /// The block that this operation has last erased, unless that has been asked already.
    fn take_last_erased(&mut self) -> u32 {
        // SAFETY: the context is a local of `with_volume`, and the library is not running.
        core::mem::replace(unsafe { &mut (*(*self.config).context.cast::<Context>()).last_erased }, NO_BLOCK)
    }

    pub fn format(&mut self) -> Outcome<u32> {
        check(lfs_format(self.lfs, self.config))
    }

    pub fn mount(&mut self) -> Outcome<u32> {
        check(lfs_mount(self.lfs, self.config))
    }

    pub fn blocks_used(&mut self) -> Outcome<u32> {
        check(lfs_fs_size(self.lfs))
    }
}
