//! A precise, sliding collector, which leaves all free memory in one piece.
//!
//! It marks from the stack and the roots, settles weak references, rewrites every address in the
//! live objects, and slides them down in order. Dead objects are never visited. Its marks and its
//! mark stack lie in the gap above the heap; if that stack fills, marking goes back over the part
//! of the heap that it had to put off, so it neither recurses nor fails.

use core::ops::Range;

use anthill_macros::hot;

use super::bitmap::Bitmap;
use super::pinned::make_free;
use super::{Root, Shape, Tail, Vm, WORD};

/// What stress mode leaves where objects were: a word that is neither a value nor a shape.
const POISON: u8 = 0xf8;

/// Where an object's values are. The end of them is the end of the object.
///
/// # Safety
/// `object` must be the address of an object whose header has not been forwarded.
#[inline(always)]
pub(super) unsafe fn values_of(object: usize) -> Range<usize> {
    // SAFETY: the caller's promise.
    let (shape, tail) = unsafe {
        let shape = &**(object as *const *const Shape);
        (shape, shape.tail_words(object))
    };
    let end = object + (usize::from(shape.words) + tail) * WORD;
    let values = usize::from(shape.values) + if shape.tail == Tail::Values { tail } else { 0 };
    end - values * WORD..end
}

/// # Safety
/// As for `values_of`.
#[inline(never)]
pub(super) unsafe fn size_of_object(object: usize) -> usize {
    // SAFETY: the caller's promise.
    unsafe { values_of(object) }.end - object
}

pub(super) struct Marker {
    pub bitmap: Bitmap,
    stack_end: *mut usize,
    /// Covers the objects that did not fit on the stack. Only their first words are marked.
    put_off: Range<usize>,
}

impl Marker {
    /// Marks an object, but not what it refers to.
    pub fn mark_only(&self, object: usize) {
        // SAFETY: it is a live object.
        self.bitmap.mark(object, unsafe { size_of_object(object) } / WORD);
    }

    /// Marks all that can be reached from a run of slots.
    pub fn mark_from(&mut self, slots: Range<usize>) {
        self.trace(slots);
        while !self.put_off.is_empty() {
            let Range { start: mut object, end } = core::mem::replace(&mut self.put_off, NOTHING);
            while object < end {
                // SAFETY: the first marked word after an object starts another.
                let values = unsafe { values_of(object) };
                self.mark_only(object);
                self.trace(object..object + WORD);
                self.trace(values.clone());
                object = self.bitmap.next(values.end, true);
            }
        }
    }

    #[cold]
    fn put_off(&mut self, object: usize) {
        self.put_off = self.put_off.start.min(object)..self.put_off.end.max(object + WORD);
    }

    #[inline(never)]
    #[hot]
    fn trace(&mut self, Range { start: mut slot, mut end }: Range<usize>) {
        let bitmap = self.bitmap;
        let mut stack = bitmap.end();
        // SAFETY: slots hold values, unreached ones are objects, and the stack stays in the gap.
        unsafe {
            let mut word = 0;
            loop {
                if bitmap.covers(word) && bitmap.reach(word) {
                    if stack == self.stack_end {
                        self.put_off(word);
                    } else {
                        *stack = word;
                        stack = stack.add(1);
                    }
                }
                if slot != end {
                    word = *(slot as *const usize);
                    slot += WORD;
                } else if stack != bitmap.end() {
                    stack = stack.sub(1);
                    Range { start: slot, end } = values_of(*stack);
                    bitmap.mark(*stack, (end - *stack) / WORD);
                    word = *(*stack as *const usize);
                } else {
                    return;
                }
            }
        }
    }
}

#[allow(clippy::reversed_empty_ranges, reason = "any address widens it")]
const NOTHING: Range<usize> = usize::MAX..0;

pub(super) struct Mover {
    bitmap: Bitmap,
    destinations: *const usize,
    /// Objects outside this stay where they are. Old ones gather below it, and cost no lookup.
    moving: Range<usize>,
}

impl Mover {
    #[inline(always)]
    fn moves(&self, word: usize) -> bool {
        word.is_multiple_of(WORD) && word.wrapping_sub(self.moving.start) < self.moving.end - self.moving.start
    }

    #[inline(never)]
    pub fn forward(&self, word: usize) -> usize {
        // SAFETY: a mover is made from a planned bitmap.
        if self.moves(word) { unsafe { self.bitmap.forward(self.destinations, word) } } else { word }
    }

    #[inline(always)]
    fn forward_slot(&self, slot: usize) {
        let slot = slot as *mut usize;
        // SAFETY: callers give only slots that hold values, and a mover is made from a planned bitmap.
        unsafe {
            if self.moves(*slot) {
                *slot = self.bitmap.forward(self.destinations, *slot);
            }
        }
    }

    fn forward_slots(&self, slots: Range<usize>) {
        slots.step_by(WORD).for_each(|slot| self.forward_slot(slot));
    }

    /// Rewrites the addresses in a run of live objects.
    #[inline(never)]
    #[hot]
    fn forward_objects(&self, Range { start: mut slot, end }: Range<usize>) {
        while slot != end {
            // SAFETY: the run holds whole objects, and no shape has moved yet.
            let values = unsafe { values_of(slot) };
            let mut next = values.start;
            loop {
                self.forward_slot(slot);
                slot = next;
                if slot == values.end {
                    break;
                }
                next += WORD;
            }
        }
    }

    fn each_live_run(&self, heap: Range<usize>, visit: &mut dyn FnMut(Range<usize>)) {
        let mut start = self.bitmap.next(heap.start, true);
        while start != heap.end {
            let end = self.bitmap.next(start, false);
            visit(start..end);
            start = self.bitmap.next(end, true);
        }
    }
}

impl Vm<'_> {
    /// Frees all that cannot be reached. Finalizers and callbacks that this makes due run later.
    #[inline(never)]
    pub fn collect(&mut self) {
        // A closure below captures the VM, which would make all that can allocate pass it along.
        self.again().mark_and_compact();
    }

    #[inline(always)]
    fn mark_and_compact(&mut self) {
        self.forget_places();
        self.park_frames();
        let heap = self.arena.base..self.arena.top;
        let stack = self.arena.stack_pointer.get()..self.arena.end;
        let roots = self.root_slots();

        // SAFETY: the arena's limits keep room for the tables above the heap.
        let bitmap = unsafe { Bitmap::new(self.arena.start, heap.end) };
        let (destinations, tables_end) = match self.arena.plans_in_cache() {
            true => (self.cache.lend(), bitmap.end()),
            false => (bitmap.end(), bitmap.end().wrapping_add(bitmap.destinations_needed())),
        };
        assert!((tables_end as usize) < stack.start);
        let mut marker = Marker { bitmap, stack_end: stack.start as *mut usize, put_off: NOTHING };
        let weak_tables = [Root::Interned, Root::Identities].map(|table| self[table].word());
        weak_tables.iter().filter(|&&table| table != 0).for_each(|&table| marker.mark_only(table));
        marker.mark_from(stack.clone());
        marker.mark_from(roots.clone());
        self.settle_weak_references(&mut marker);
        self.sweep_interned(&bitmap);
        self.sweep_identities(&bitmap);
        let pinned_in_use = self.sweep_pinned(&bitmap);
        let pinned_end = pinned_in_use + core::mem::take(&mut self.arena.pinned_growth);
        bitmap.unmark_below(heap.start);

        let new_base = self.arena.next_base(pinned_end);
        // SAFETY: there is room for the table, in one place or the other.
        let new_top = unsafe { bitmap.plan(destinations, new_base) };
        let first_to_move = if new_base == heap.start { bitmap.next(heap.start, false) } else { heap.start };
        let mover = Mover { bitmap, destinations, moving: first_to_move..heap.end };
        self.note_moving_identities(&mover.moving);
        self.forward_weak_references(&mover);
        mover.forward_slots(stack);
        mover.forward_slots(self.root_slots());
        mover.each_live_run(heap.clone(), &mut |run| mover.forward_objects(run));

        // Sliding up would overwrite the bitmap, so that is a second step.
        let packed_base = if new_base < heap.start { new_base } else { first_to_move };
        let mut destination = packed_base;
        // SAFETY: objects move down in order, and then as a whole, within the heap and the gap.
        unsafe {
            let slide =
                |from: usize, to: usize, bytes| core::ptr::copy(from as *const usize, to as *mut usize, bytes / WORD);
            mover.each_live_run(mover.moving.clone(), &mut |run| {
                slide(run.start, destination, run.len());
                destination += run.len();
            });
            if new_base > heap.start {
                slide(packed_base, new_base, new_top - new_base);
            }
            make_free(pinned_in_use, pinned_end);
            if self.arena.stress {
                (new_top as *mut u8).write_bytes(POISON, heap.end.saturating_sub(new_top));
            }
        }
        self.cache.clear();
        self.arena.pinned_end = pinned_end;
        self.arena.finish_collection(new_base, new_top);
        self.unpark_frames();
    }
}
