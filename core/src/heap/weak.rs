//! Weak references and finalizers: objects that watch another without keeping it alive.
//!
//! Every watcher is on one list that the collector does not trace. When a target dies, a weak
//! reference is cleared and, if it has a callback, put on the list of those that are due. A
//! finalizer is a watcher that nobody holds: it brings its target back to life and is due too.

use anthill_macros::object;

use super::bitmap::Bitmap;
use super::collector::{Marker, Mover};
use super::{Field, Handle, Layout, Raw, Root, Value, Vm, WORD};
use crate::error::Result;
use crate::types::generator::Generator;
use crate::types::weakref::WEAK_REFERENCE;

#[object(WEAK_REFERENCE)]
pub struct Weak {
    target: Raw<usize>,
    next: Raw<usize>,
    is_finalizer: Raw<bool>,
    /// For a finalizer that is due, this is the object to finalize.
    pub callback: Field,
    /// Kept so that a reference still hashes when its target has gone.
    pub hash: Field,
    next_due: Field<Weak>,
}

impl Weak {
    pub fn target(&self) -> Option<Value<'_>> {
        // SAFETY: the collector clears or forwards the word.
        (self.target.get() != 0).then(|| unsafe { Value::from_word(self.target.get()) })
    }

    /// Whether this is a weak reference to `object`.
    pub fn refers_to(&self, object: Handle) -> bool {
        !self.is_finalizer() && self.target().is_some_and(|target| target == object)
    }

    pub fn is_finalizer(&self) -> bool {
        self.is_finalizer.get()
    }
}

/// # Safety
/// `address` must be zero, or that of a watcher that has not been moved or overwritten.
unsafe fn watcher<'v>(address: usize) -> Option<&'v Weak> {
    // SAFETY: the caller's promise.
    unsafe { (address as *const Weak).as_ref() }
}

enum End {
    Front,
    Back,
}

/// The list of the watchers that are due, while a collection adds to it.
struct Queue<'v, 's> {
    vm: &'v Vm<'s>,
    last: Option<&'v Weak>,
}

impl<'v> Queue<'v, '_> {
    fn add(&mut self, due: &'v Weak, end: End) {
        match (end, self.last) {
            (End::Back, Some(last)) => last.next_due.set(due.value()),
            _ => self.vm.put_first(due),
        }
        if !due.next_due.is_set() {
            self.last = Some(due);
        }
    }
}

impl<'s> Vm<'s> {
    /// Points a new watcher at `target`.
    pub fn watch(&mut self, weak: Handle<Weak>, target: Handle) {
        let view = weak.view(self);
        if view.target.get() == 0 {
            view.target.set(target.get(self).word());
            view.next.set(self.watchers);
            self.watchers = weak.get(self).word();
        }
    }

    /// Has `object.__del__` called once, after it can no longer be reached.
    pub fn finalize_later(&mut self, object: Handle) -> Result<()> {
        self.scope(|vm| {
            let weak = vm.allocate::<Weak>()?;
            weak.view(vm).is_finalizer.set(true);
            vm.watch(weak, object);
            Ok(())
        })
    }

    /// All watchers whose targets are not known to be dead, newest first.
    pub fn watchers(&self) -> impl Iterator<Item = &Weak> {
        // SAFETY: the collector keeps the list current.
        core::iter::successors(unsafe { watcher(self.watchers) }, |weak| unsafe { watcher(weak.next.get()) })
    }

    /// At exit, every object that has a finalizer counts as dead. The oldest is due first.
    pub fn make_finalizers_due(&mut self) {
        for weak in self.watchers().filter(|weak| weak.is_finalizer() && weak.target.get() != 0) {
            weak.callback.set_or_clear(weak.target());
            weak.target.set(0);
            self.put_first(weak);
        }
    }

    /// The watchers whose targets have died, in the order in which they will run.
    pub fn due_watchers(&self) -> impl Iterator<Item = &Weak> {
        core::iter::successors(self[Root::DueWatchers].get().view_as::<Weak>(), |due| due.next_due.view())
    }

    /// Has the next poll run those, if there are any.
    pub fn attend_to_due_watchers(&self) {
        if self[Root::DueWatchers].is_set() {
            self.request_attention();
        }
    }

    /// The first of them.
    pub fn take_due_watcher(&mut self) -> Option<Handle<'s, Weak>> {
        let due = self.root(self[Root::DueWatchers].find()?.cast::<Weak>()?);
        self[Root::DueWatchers].set_or_clear(due.view(self).next_due.find());
        due.view(self).next_due.clear();
        Some(due)
    }

    fn put_first(&self, due: &Weak) {
        due.next_due.set_or_clear(self[Root::DueWatchers].get().cast::<Weak>());
        self[Root::DueWatchers].set(due.value());
    }

    /// Deals with the watchers whose targets have not been marked, and marks what their finalizers will need.
    pub(super) fn settle_weak_references(&mut self, marker: &mut Marker) {
        let bitmap = marker.bitmap;
        let mut queue = Queue { vm: self, last: self.due_watchers().last() };
        // All deaths are decided before any object is brought back, so that a whole cycle is finalized at once.
        for weak in self.watchers().filter(|weak| weak.target.get() != 0 && bitmap.is_unreached(weak.target.get())) {
            // Most generators have run to their end, and bringing those back would only fill the heap.
            if weak.is_finalizer() && weak.target().and_then(Value::view_as).is_none_or(Generator::needs_closing) {
                weak.callback.set_or_clear(weak.target());
                continue;
            }
            weak.target.set(0);
            if weak.callback.is_set() && bitmap.is_marked(weak.value().word()) {
                queue.add(weak, End::Back);
            }
        }
        // An owner's `__del__` may use what it owns, so an object that another has brought back waits its turn.
        for weak in self.watchers().filter(|weak| weak.is_finalizer() && weak.target.get() != 0) {
            if weak.callback.is_set() {
                queue.add(weak, if bitmap.is_unreached(weak.target.get()) { End::Front } else { End::Back });
                weak.target.set(0);
            }
            let slot = weak.value().word();
            marker.mark_from(&raw const slot as usize..&raw const slot as usize + WORD);
        }
        self.attend_to_due_watchers();
        self.sweep_classes(&bitmap);
        self.sweep_watchers(&bitmap);
    }

    /// Takes off the list those that have died, or have no target any more.
    fn sweep_watchers(&mut self, bitmap: &Bitmap) {
        let mut link = &raw mut self.watchers;
        // SAFETY: nothing has moved yet, and each link is the head or a watcher's `next`.
        unsafe {
            while let Some(weak) = watcher(*link) {
                if weak.target.get() != 0 && bitmap.is_marked(*link) {
                    link = (&raw const weak.next).cast_mut().cast();
                } else {
                    *link = weak.next.get();
                }
            }
        }
    }

    pub(super) fn forward_weak_references(&mut self, mover: &Mover) {
        self.forward_classes(mover);
        let mut next = self.watchers;
        self.watchers = mover.forward(next);
        // SAFETY: nothing has moved yet.
        while let Some(weak) = unsafe { watcher(next) } {
            next = weak.next.get();
            weak.next.set(mover.forward(next));
            weak.target.set(mover.forward(weak.target.get()));
        }
    }
}
