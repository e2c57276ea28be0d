//! The RAM that the linker left over. `memory.x` draws the map.

use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::ops::Range;
use core::{ptr, slice};

unsafe extern "C" {
    static _stack_end: u8;
    static _stack_start: u8;
    static mut __sheap: u8;
    static _ram_end: u8;
}

/// The addresses of the native stack, which grows down.
pub fn stack() -> Range<usize> {
    (&raw const _stack_end).addr()..(&raw const _stack_start).addr()
}

/// RAM that nothing uses yet.
pub struct FreeRam {
    start: *mut u8,
}

impl FreeRam {
    /// # Safety
    /// Call it only once.
    pub unsafe fn take() -> Self {
        FreeRam { start: ptr::with_exposed_provenance_mut((&raw mut __sheap).addr()) }
    }

    /// Gives `value` a home for ever. Unlike a static, this can hold a future, whose type has no name.
    pub fn keep<T>(&mut self, value: T) -> &'static mut T {
        let home = self.start.map_addr(|address| address.next_multiple_of(align_of::<T>())).cast::<MaybeUninit<T>>();
        self.start = home.wrapping_add(1).cast();
        assert!(self.start.addr() <= (&raw const _ram_end).addr());
        // SAFETY: `home` is aligned, lies in free RAM, and is never handed out again.
        unsafe { &mut *home }.write(value)
    }

    /// All that is left.
    pub fn into_arena(self) -> &'static mut [MaybeUninit<u8>] {
        // SAFETY: nothing else refers to this RAM.
        unsafe { slice::from_raw_parts_mut(self.start.cast(), (&raw const _ram_end).addr() - self.start.addr()) }
    }
}

/// The compiler's hash tables link `alloc`, which wants an allocator named. They allocate from the arena.
struct Refuse;

#[global_allocator]
static ALLOCATOR: Refuse = Refuse;

// SAFETY: an allocator may always fail.
unsafe impl GlobalAlloc for Refuse {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
