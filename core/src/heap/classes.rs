//! The list of all classes, which keeps none of them alive. It answers `__subclasses__` for a word a class.

use super::bitmap::Bitmap;
use super::collector::Mover;
use super::{Handle, Layout, Vm};
use crate::object::Class;

/// # Safety
/// `address` must be zero, or that of a class that has not been moved or overwritten.
unsafe fn class_at<'v>(address: usize) -> Option<&'v Class> {
    // SAFETY: the caller's promise.
    unsafe { (address as *const Class).as_ref() }
}

impl Vm<'_> {
    /// Call this once for each class.
    pub(crate) fn enlist_class(&mut self, class: Handle<Class>) {
        class.view(self).older.set(self.newest_class);
        self.newest_class = class.get(self).word();
    }

    /// All classes that are not known to be dead, newest first.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        // SAFETY: the collector keeps the list current.
        core::iter::successors(unsafe { class_at(self.newest_class) }, |class| unsafe { class_at(class.older.get()) })
    }

    pub(super) fn sweep_classes(&mut self, bitmap: &Bitmap) {
        let (mut newest, mut newer) = (0, None::<&Class>);
        for class in self.classes().filter(|class| bitmap.is_marked(class.value().word())) {
            match newer.replace(class) {
                Some(newer) => newer.older.set(class.value().word()),
                None => newest = class.value().word(),
            }
        }
        newer.inspect(|oldest| oldest.older.set(0));
        self.newest_class = newest;
    }

    pub(super) fn forward_classes(&mut self, mover: &Mover) {
        // The iterator has read each link before it yields the class that holds it.
        self.classes().for_each(|class| class.older.set(mover.forward(class.older.get())));
        self.newest_class = mover.forward(self.newest_class);
    }
}
