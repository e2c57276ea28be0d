//! How a list holds its items. Its length is never beyond its storage, so reading them needs no test.

use anthill_macros::{hot, object};

use super::layout::past;
use super::{Array, AsValue, Field, Layout, Raw, WithValues};
use crate::types::list::LIST;

/// The slots of `storage` past `length` are unset.
#[object(LIST)]
pub struct List {
    length: Raw<usize>,
    storage: Field<Array>,
}

impl List {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.storage.slots().len()
    }

    #[inline(always)]
    pub fn items(&self) -> &[Field] {
        // Without storage the length is zero, so the address is never read.
        let first = past::<Array>(self.storage.word());
        // SAFETY: only this file sets the two fields, and keeps the length within the storage.
        unsafe { core::slice::from_raw_parts(first as *const Field, self.len()) }
    }

    /// # Safety
    /// `index` must be below the length.
    #[inline(always)]
    pub(crate) unsafe fn item_unchecked(&self, index: usize) -> &Field {
        // SAFETY: the caller's promise.
        unsafe { &*(past::<Array>(self.storage.word()) as *const Field).add(index) }
    }

    /// Appends if there is room already.
    #[inline(always)]
    pub fn try_push(&self, item: impl AsValue) -> bool {
        let Some(slot) = self.storage.slots().get(self.len()) else { return false };
        slot.set(item);
        self.length.set(self.len() + 1);
        true
    }

    /// Adds `count` slots at the end if there is room already, and returns them to be set.
    #[inline]
    #[hot]
    pub fn claim(&self, count: usize) -> &[Field] {
        let added = self.storage.slots().get(self.len()..self.len().wrapping_add(count)).unwrap_or(&[]);
        self.length.set(self.len() + added.len());
        added
    }

    /// Takes the first `length` values of `storage` as the items.
    #[inline(always)]
    pub fn adopt(&self, storage: &Array, length: usize) {
        self.storage.set(storage.value());
        self.length.set(length.min(storage.items().len()));
    }

    #[inline]
    pub fn truncate(&self, length: usize) {
        if let Some(dropped) = self.items().get(length..) {
            dropped.iter().for_each(Field::clear);
            self.length.set(length);
        }
    }

    /// Drops the items and the room for them.
    pub fn clear(&self) {
        self.length.set(0);
        self.storage.clear();
    }

    /// False from `clear` until something is added.
    pub fn has_storage(&self) -> bool {
        self.storage.is_set()
    }

    /// Exchanges the items of two lists.
    #[inline(never)]
    pub fn swap(&self, other: &List) {
        let length = self.len();
        self.length.set(other.len());
        other.length.set(length);
        self.storage.swap(&other.storage);
    }
}
