//! The sizes of a device and of the library's caches.

/// With blocks of 4 KiB, MicroPython keeps files of up to this size in their directories.
pub const LARGEST_CACHE: usize = 512;
const SMALLEST_CACHE: u32 = 128;
const LARGEST_BLOCK: u32 = 1 << 20;

/// Sizes that the library can work with.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub block_size: u32,
    pub block_count: u32,
    pub read_size: u32,
    pub program_size: u32,
    pub cache_size: u32,
}

// SAFETY: it is only numbers.
#[allow(unsafe_code)]
unsafe impl anthill_core::heap::Plain for Geometry {}

impl Geometry {
    pub fn new(block_size: u32, block_count: u32, read_size: u32, program_size: u32) -> Option<Geometry> {
        let unit = read_size.max(program_size);
        let cache_size = unit.saturating_mul(4).min(block_size).clamp(SMALLEST_CACHE, LARGEST_CACHE as u32);
        let divides = |part: u32, whole: u32| whole.checked_rem(part) == Some(0);
        let fits =
            divides(read_size, cache_size) && divides(program_size, cache_size) && divides(cache_size, block_size);
        let is_sound = fits && (SMALLEST_CACHE..=LARGEST_BLOCK).contains(&block_size) && block_count >= 2;
        is_sound.then_some(Geometry { block_size, block_count, read_size, program_size, cache_size })
    }
}
