//! How a dict holds its two arrays: the entries, and an index of numbers that are written through a shared view.

use anthill_macros::object;

use super::layout::{past, tail_length, tail_of};
use super::{Array, Field, Handle, Layout, Raw, Vm, WithValues};
use crate::error::Result;
use crate::object::NativeType;
use crate::types::dict::DICT;

#[repr(C)]
pub struct Entry {
    /// Unset in a hole.
    pub key: Field,
    pub value: Field,
    /// A small int.
    pub(crate) hash: Field,
}

impl Entry {
    /// The key's hash, without its top bit.
    #[inline(always)]
    pub fn hash(&self) -> isize {
        self.hash.word() as isize >> 1
    }
}

#[object(DICT)]
pub struct Dict {
    pub(crate) length: Raw<u32>,
    /// Entries in use, holes included. It is never beyond the storage, so reading them needs no test.
    end: Raw<u32>,
    /// How many more can be added. Popping the last entry does not give its place in the index back.
    pub(crate) spare: Raw<u32>,
    /// Changes when a key comes or goes. The lowest bit says that code remembers where values are.
    pub(crate) changes: Raw<u32>,
    storage: Field<Array>,
    pub(crate) index: Field<IndexTable>,
}

impl Dict {
    /// All entries in use, holes included.
    #[inline(always)]
    pub fn entries(&self) -> &[Entry] {
        // Without storage `end` is zero, so the address is never read.
        let first = past::<Array>(self.storage.word());
        // SAFETY: an entry is three fields, and only this file sets `end`, within the storage.
        unsafe { core::slice::from_raw_parts(first as *const Entry, self.end.get() as usize) }
    }

    /// Three values for each entry, in use or not.
    #[inline(always)]
    pub(crate) fn fields(&self) -> &[Field] {
        match self.storage.view() {
            Some(storage) => storage.items(),
            None => &[],
        }
    }

    /// Takes an array for the entries, of which none is in use yet.
    #[inline(always)]
    pub(crate) fn adopt(&self, storage: Option<Handle<Array>>) {
        self.end.set(0);
        self.storage.set_or_clear(storage);
    }

    /// Sets how many entries are in use, if there is room for so many.
    #[inline(always)]
    pub(crate) fn set_end(&self, end: usize) {
        if end <= u32::MAX as usize / 4 && end * 3 <= self.fields().len() {
            self.end.set(end as u32);
        }
    }
}

/// A power of two of numbers, each as narrow as that count allows.
#[object(INDEX_TABLE, bytes)]
pub struct IndexTable {
    mask: Raw<usize>,
}

static INDEX_TABLE: NativeType = NativeType::new::<IndexTable>(&INDEX_TABLE, "index");

const NARROW_MASK: usize = u16::MAX as usize;

impl Handle<'_, IndexTable> {
    pub fn duplicate<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, IndexTable>> {
        let twin = IndexTable::with_slots(self.view(vm).mask.get() + 1, vm)?;
        let (numbers, [source]) = twin.bytes_mut_with([self], vm);
        numbers.copy_from_slice(source);
        Ok(twin)
    }
}

impl IndexTable {
    /// `count` zeros, which can each become any number below `count`.
    pub fn with_slots<'s>(count: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, IndexTable>> {
        let mask = count.next_power_of_two() - 1;
        let table =
            vm.allocate_with_tail::<IndexTable>((mask + 1).saturating_mul(if mask <= NARROW_MASK { 2 } else { 4 }))?;
        table.view(vm).mask.set(mask);
        Ok(table)
    }

    /// `at` wraps around.
    #[inline(always)]
    pub fn get(&self, at: usize) -> usize {
        let (tail, mask) = (tail_of(self), self.mask.get());
        // SAFETY: the masked index is within the tail.
        unsafe {
            debug_assert!(tail_length(self.value().word()) > mask);
            if mask <= NARROW_MASK {
                *(tail as *const u16).add(at & mask) as usize
            } else {
                *(tail as *const u32).add(at & mask) as usize
            }
        }
    }

    #[inline(always)]
    pub fn set(&self, at: usize, number: usize) {
        let (tail, mask) = (tail_of(self), self.mask.get());
        // SAFETY: as above, and nothing takes the tail of a table as a slice.
        unsafe {
            if mask <= NARROW_MASK {
                *(tail as *mut u16).add(at & mask) = number as u16;
            } else {
                *(tail as *mut u32).add(at & mask) = number as u32;
            }
        }
    }
}
