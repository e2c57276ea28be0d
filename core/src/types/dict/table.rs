//! The hash table behind a dict.
//!
//! Entries lie in the order in which they were added. A small dict is searched from end to end; a
//! larger one also has an index, hashed, of entry numbers. A deleted entry stays as a hole until the
//! table is rebuilt. A search that can be settled without running Python holds only views, and one
//! that must call `__eq__` starts again if that changes the dict.
//!
//! A dict that serves as a queue gathers holes at its front. So that finding the first key stays
//! cheap, a hole in the first place keeps, as its value, the number of holes known to be there.

use crate::features::SPEED_OVER_SIZE;
use crate::heap::{Entry, IndexTable};
use crate::object::protocol::{quick_equal, quick_hash};
use crate::prelude::*;
use crate::types::order::keys_equal;

const LARGEST_WITHOUT_INDEX: usize = 5;
const MANY_NAMES: usize = 200;
const ENTRY_FIELDS: usize = size_of::<Entry>() / size_of::<Field>();
/// The count of changes shares its word with a flag.
const WATCHED: u32 = 1;
const ONE_CHANGE: u32 = 2;

/// A hash as entries hold it.
#[derive(Clone, Copy)]
pub(super) struct Hash(pub Value<'static>);

impl Hash {
    #[inline(always)]
    pub(super) fn of(hash: isize) -> Hash {
        Hash(Value::wrapping_small(hash))
    }
}

/// The places in an index at which a hash may be, in order.
#[derive(Clone, Copy)]
struct Probe {
    at: usize,
    unused_bits: usize,
    /// Without an index, the next entry to look at.
    position: usize,
}

impl Probe {
    #[inline(always)]
    fn start(hash: usize) -> Probe {
        Probe { at: hash >> 1, unused_bits: hash >> 1, position: 0 }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.unused_bits >>= 5;
        self.at = self.at.wrapping_mul(5).wrapping_add(self.unused_bits).wrapping_add(1);
    }
}

impl Dict {
    pub fn with_capacity<'s>(capacity: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        let dict = vm.new_dict()?;
        if capacity > 0 {
            dict.rebuild(capacity, vm)?;
        }
        Ok(dict)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get() as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Differs from an earlier result if a key has come or gone since.
    #[inline(always)]
    pub fn version(&self) -> u32 {
        self.changes.get() / ONE_CHANGE
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Value<'_>, Value<'_>)> {
        self.entries().iter().filter_map(|entry| Some((entry.key.find()?, entry.value.get())))
    }

    /// The position of the first key at or after `start`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn next_position(&self, start: usize) -> Option<usize> {
        if self.entries().get(start)?.key.is_set() { Some(start) } else { self.position_after_hole(start) }
    }

    #[inline(never)]
    fn position_after_hole(&self, hole: usize) -> Option<usize> {
        let entries = self.entries();
        let front = entries.first().filter(|_| hole == 0).map(|hole| &hole.value);
        let mut position = front.and_then(|known| known.get().as_small()).map_or(hole, |known| known as usize);
        while !entries.get(position)?.key.is_set() {
            position += 1;
        }
        front.inspect(|known| known.set(Value::wrapping_small(position as isize)));
        Some(position)
    }

    /// The next entry that has this hash.
    #[inline(always)]
    fn next_candidate(&self, hash: Hash, probe: &mut Probe) -> Option<&Entry> {
        let Some(index) = self.index.view() else {
            let mut rest = self.entries().get(probe.position..)?;
            loop {
                let entry;
                (entry, rest) = rest.split_first()?;
                probe.position += 1;
                if entry.hash.word() == hash.0.word() {
                    return Some(entry);
                }
            }
        };
        loop {
            let entry = self.entries().get(index.get(probe.at).checked_sub(1)?);
            probe.advance();
            if entry.is_some_and(|entry| entry.hash.word() == hash.0.word()) {
                return entry;
            }
        }
    }

    #[outlined]
    #[hot]
    fn first_candidate(&self, hash: Hash) -> Option<&Entry> {
        self.next_candidate(hash, &mut Probe::start(hash.0.word()))
    }

    /// The entry for `key`, where the first with its hash settles that. The outer `None` means that it does not.
    #[inline]
    #[hot]
    fn search_quickly(&self, key: Value, hash: Hash, vm: &Vm) -> Option<Option<&Entry>> {
        let Some(entry) = self.first_candidate(hash) else { return Some(None) };
        (entry.key.word() == key.word() || keys_equal(entry.key.get(), key, vm)?).then_some(Some(entry))
    }

    /// The same, for any key whose hash needs no Python either.
    #[inline(always)]
    pub fn find_quickly(&self, key: Value, vm: &Vm) -> Option<Option<&Entry>> {
        self.search_quickly(key, Hash::of(quick_hash(key, vm)?), vm)
    }

    /// Sets the value of such a key, unless it is new and the dict must grow or tell anybody.
    #[outlined]
    #[hot]
    pub fn insert_quickly(&self, key: Value, value: Value, vm: &Vm) -> Option<()> {
        let hash = Hash::of(quick_hash(key, vm)?);
        match self.search_quickly(key, hash, vm)? {
            Some(entry) => entry.value.set(value),
            None if self.spare.get() == 0 || self.is_watched() => return None,
            None => {
                self.append(key, value, hash.0.word());
                self.count_change();
            }
        }
        Some(())
    }

    /// The first position from `start` on whose entry is not plainly in `other` too.
    pub(super) fn skip_shared(&self, other: &Dict, start: usize, vm: &Vm) -> usize {
        let is_shared = |entry: &&Entry| {
            let twin = other.search_quickly(entry.key.get(), Hash::of(entry.hash()), vm).flatten();
            let is_equal = twin.is_some_and(|twin| quick_equal(entry.value.get(), twin.value.get()) == Some(true));
            is_equal && !vm.needs_attention()
        };
        start + self.entries().iter().skip(start).take_while(is_shared).count()
    }

    /// The entry whose key is a str with the text of `name`.
    #[inline(never)]
    #[hot]
    pub fn entry_named(&self, name: Value<Str>, vm: &Vm) -> Option<&Entry> {
        match self.search_quickly(name.any(), Hash::of(name.view().hash(vm) as isize), vm) {
            Some(entry) => entry,
            None => self.entry_spelled(name.view()),
        }
    }

    /// The same, where another key has the same hash, or the key is of a subclass of `str`.
    #[cold]
    #[inline(never)]
    fn entry_spelled(&self, name: &Str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key.get().view_as::<Str>().is_some_and(|key| key.equals(name)))
    }

    #[inline(always)]
    pub fn find_name(&self, name: Value<Str>, vm: &Vm) -> Option<&Field> {
        self.entry_named(name, vm).map(|entry| &entry.value)
    }

    #[inline(always)]
    pub fn position_of(&self, entry: &Entry) -> usize {
        // Multiplying a multiple of three by this divides it exactly, and the chip has no instruction for division.
        const THIRD: usize = usize::MAX / 3 * 2 + 1;
        ((core::ptr::from_ref(entry).addr() - self.entries().as_ptr().addr()) / size_of::<Field>()).wrapping_mul(THIRD)
    }

    /// The hash of the key that `next_entry` has just moved past.
    pub fn hash_before(&self, position: usize) -> isize {
        self.entries().get(position.wrapping_sub(1)).map_or(0, Entry::hash)
    }

    /// From now on code is told when a key comes or goes, because it holds the addresses of values.
    pub(crate) fn watch(&self) {
        self.changes.set(self.changes.get() | WATCHED);
    }

    /// Returns whether the dict is watched.
    #[inline(always)]
    fn count_change(&self) -> bool {
        self.changes.set(self.changes.get().wrapping_add(ONE_CHANGE));
        self.is_watched()
    }

    #[inline(always)]
    fn is_watched(&self) -> bool {
        self.changes.get() & WATCHED != 0
    }

    /// `key` is the only one that went, and no other value has moved.
    #[inline(always)]
    fn note_change(&self, key: Option<Value>, vm: &Vm) {
        if self.count_change() {
            vm.forget_globals(key);
        }
    }

    /// There must be a spare entry.
    #[outlined]
    #[hot]
    pub(super) fn append(&self, key: Value, value: Value, hash: usize) {
        let position = self.entries().len();
        self.set_end(position + 1);
        self.occupy(position, key, value, hash);
    }

    /// Fills a hole, and enters it in the index.
    #[outlined]
    #[hot]
    pub(super) fn occupy(&self, position: usize, key: Value, value: Value, hash: usize) {
        self.length.set(self.length.get() + 1);
        self.spare.set(self.spare.get() - 1);
        if let Some(index) = self.index.view() {
            let mut probe = Probe::start(hash);
            // A place that leads to a hole is taken again, or adding and deleting one key would lengthen its chain.
            while self.entries().get(index.get(probe.at).wrapping_sub(1)).is_some_and(|entry| entry.key.is_set()) {
                probe.advance();
            }
            index.set(probe.at, position + 1);
        }
        if let Some(entry) = self.entries().get(position) {
            entry.key.set(key);
            entry.value.set(value);
            entry.hash.set(Value::wrapping_small(hash as isize >> 1));
        }
    }

    /// Makes a hole of an entry.
    pub fn remove_at(&self, position: usize, vm: &Vm) {
        let Some(entry) = self.entries().get(position) else { return };
        self.note_change(entry.key.find(), vm);
        entry.key.clear();
        entry.value.clear();
        entry.hash.clear();
        self.length.set(self.length.get() - 1);
    }

    /// Drops the holes after the last key, and says how many entries that leaves.
    pub fn trim(&self) -> usize {
        while self.entries().last().is_some_and(|last| !last.key.is_set()) {
            self.set_end(self.entries().len() - 1);
            self.spare.set(self.spare.get() + u32::from(!self.index.is_set()));
        }
        self.entries().len()
    }

    /// Saves memory in a dict that is seldom searched, if it is short.
    pub fn drop_index(&self) {
        if !SPEED_OVER_SIZE && self.fields().len() / ENTRY_FIELDS <= 3 * LARGEST_WITHOUT_INDEX {
            self.index.clear();
        }
    }

    pub fn clear(&self, vm: &Vm) {
        self.note_change(None, vm);
        self.length.set(0);
        self.spare.set(0);
        self.adopt(None);
        self.index.clear();
    }
}

/// `hash(key)`, with no call for the commonest keys.
#[outlined]
#[hot]
pub fn hash_of(key: Handle, vm: &mut Vm) -> Result<isize> {
    match quick_hash(key.get(vm), vm) {
        Some(hash) => Ok(hash),
        None => key.hash(vm),
    }
}

impl Handle<'_, Dict> {
    /// Moves the entries to a table with room for `capacity`, without the holes.
    fn rebuild(self, capacity: usize, vm: &mut Vm) -> Result<()> {
        self.refill(self, 0, capacity, vm)
    }

    #[inline(never)]
    fn grow(self, vm: &mut Vm) -> Result<()> {
        let (length, is_namespace) = (self.view(vm).len(), self.view(vm).is_watched());
        // Two thirds of a power of two, which uses the index to the full.
        let doubled = (length * 2 + 4).next_power_of_two() * 2 / 3;
        // A module's names stop coming when it has been imported, so room to spare would be lost for good.
        self.rebuild(if is_namespace && length > MANY_NAMES { length + length / 4 } else { doubled }, vm)
    }

    /// Replaces the entries with some `holes` and then those of `source`, in a table with room for `capacity`.
    pub(super) fn refill(self, source: Handle<Dict>, holes: usize, capacity: usize, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            if capacity > u32::MAX as usize / 4 {
                return vm.out_of_memory();
            }
            let entries = vm.allocate_with_tail::<Array>(capacity * ENTRY_FIELDS)?;
            let index = if capacity > LARGEST_WITHOUT_INDEX {
                Some(IndexTable::with_slots(capacity + capacity / 2, vm)?)
            } else {
                None
            };
            let dict = self.view(vm);
            let old = source.view(vm).entries();
            dict.clear(vm);
            dict.adopt(Some(entries));
            dict.index.set_or_clear(index);
            dict.set_end(holes);
            dict.spare.set((capacity - holes) as u32);
            for entry in old.iter().filter(|entry| entry.key.is_set()) {
                dict.append(entry.key.get(), entry.value.get(), entry.hash.word());
            }
            Ok(())
        })
    }

    /// Replaces the entries with those of `source`.
    pub(super) fn copy_entries(self, source: Handle<Dict>, vm: &mut Vm) -> Result<()> {
        let (length, spare) = (source.view(vm).len(), source.view(vm).spare.get() as usize);
        let is_worth_cloning = SPEED_OVER_SIZE && source.view(vm).entries().len() == length && spare <= 2 * length;
        if !is_worth_cloning {
            return self.refill(source, 0, length, vm);
        }
        vm.scope(|vm| {
            let entries = vm.allocate_with_tail::<Array>((length + spare) * ENTRY_FIELDS)?;
            let index = vm.root_field(&source.view(vm).index).map(|index| index.duplicate(vm)).transpose()?;
            let (dict, old) = (self.view(vm), source.view(vm));
            Field::copy(entries.view(vm).items(), old.fields());
            dict.clear(vm);
            dict.adopt(Some(entries));
            dict.index.set_or_clear(index);
            dict.length.set(length as u32);
            dict.set_end(length);
            dict.spare.set(spare as u32);
            Ok(())
        })
    }

    /// The position of the entry for `key`, whose hash is known.
    #[outlined]
    #[hot]
    pub(super) fn locate(self, key: Handle, hash: Hash, vm: &mut Vm) -> Result<Option<usize>> {
        let dict = self.view(vm);
        match dict.search_quickly(key.get(vm), hash, vm) {
            Some(entry) => Ok(entry.map(|entry| dict.position_of(entry))),
            None => self.locate_by_comparing(key, hash, vm),
        }
    }

    #[inline(never)]
    fn locate_by_comparing(self, key: Handle, hash: Hash, vm: &mut Vm) -> Result<Option<usize>> {
        let mut probe = Probe::start(hash.0.word());
        while let Some(entry) = self.view(vm).next_candidate(hash, &mut probe) {
            let (position, version) = (self.view(vm).position_of(entry), self.view(vm).version());
            let is_equal = vm.scope(|vm| vm.root(self.view(vm).entries()[position].key.get()).equals(key, vm))?;
            vm.poll()?;
            if self.view(vm).version() != version {
                probe = Probe::start(hash.0.word());
            } else if is_equal {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[hot]
    pub fn find<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        self.find_hashed(key, hash_of(key, vm)?, vm)
    }

    /// The same, for a key whose hash is known.
    #[inline]
    #[hot]
    pub(super) fn find_hashed<'s>(self, key: Handle, hash: isize, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        Ok(self.locate(key, Hash::of(hash), vm)?.and_then(|position| self.value_at(position, vm)))
    }

    #[inline]
    #[hot]
    pub fn value_at<'s>(self, position: usize, vm: &Vm<'s>) -> Option<Handle<'s>> {
        Some(vm.root_inline(self.view(vm).entries().get(position)?.value.find()?))
    }

    #[inline]
    pub fn insert(self, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        self.insert_or_keep(key, value, true, vm).map(drop)
    }

    /// Adds the key if it is new, and otherwise sets its value only if `replace`. Returns its entry's position.
    #[hot]
    pub fn insert_or_keep(self, key: Handle, value: Handle, replace: bool, vm: &mut Vm) -> Result<usize> {
        self.insert_hashed(key, hash_of(key, vm)?, value, replace, vm)
    }

    /// The same, for a key whose hash is known.
    #[hot]
    pub fn insert_hashed(self, key: Handle, hash: isize, value: Handle, replace: bool, vm: &mut Vm) -> Result<usize> {
        let hash = Hash::of(hash);
        if let Some(position) = self.locate(key, hash, vm)? {
            self.view(vm).entries().get(position).filter(|_| replace).inspect(|entry| entry.value.set(value));
            return Ok(position);
        }
        if self.view(vm).spare.get() == 0 {
            self.grow(vm)?;
        }
        let dict = self.view(vm);
        dict.append(key.get(vm), value.get(vm), hash.0.word());
        if dict.count_change() {
            vm.note_new_global(key.get(vm));
        }
        Ok(dict.entries().len() - 1)
    }

    pub fn remove<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let position = self.locate(key, Hash::of(hash_of(key, vm)?), vm)?;
        Ok(position.and_then(|position| self.value_at(position, vm).inspect(|_| self.view(vm).remove_at(position, vm))))
    }
}

impl<'s> Vm<'s> {
    #[inline]
    pub fn new_dict(&mut self) -> Result<Handle<'s, Dict>> {
        self.allocate()
    }
}
