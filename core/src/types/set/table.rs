//! The hash table behind a set.
//!
//! Programs print sets, and the order shows where the keys lie. So the table has the sizes that
//! CPython's has and is probed in the same order: up to ten neighbours, and then a jump.
//!
//! Those tables are sparse, which costs a small heap dearly. But a small int or a str gives its hash
//! at once, so a second array for hashes is made only when some other key arrives.

use super::SET;
use crate::object::protocol::{quick_hash, scalar_hash};
use crate::prelude::*;
use crate::types::order::keys_equal;

const SMALLEST: usize = 8;
const NEIGHBOURS: usize = 9;
/// A set with more keys than this gets room for twice as many when it grows, and not four times.
const LARGE: usize = 50_000;

#[object(SET)]
pub struct Set {
    length: Raw<usize>,
    /// Slots that hold a key, or once did.
    filled: Raw<usize>,
    /// Where `pop` looks next. A frozenset keeps its hash here.
    pub(super) memo: Raw<usize>,
    /// The slot of a deleted key holds this array itself.
    keys: Field<Array>,
    hashes: Field<Array>,
}

/// A hash as the table keeps it, without its top bit.
#[inline(always)]
fn shortened(hash: isize) -> isize {
    hash << 1 >> 1
}

/// Whether a table must grow, which it does when three fifths of its slots have been used.
#[inline(always)]
fn is_crowded(filled: usize, mask: usize) -> bool {
    filled * 5 >= mask * 3
}

/// A search in progress.
struct Probe {
    slot: usize,
    /// The first and the last of the neighbours being tried.
    first: usize,
    last: usize,
    unused_bits: usize,
    /// The latest slot passed that held a deleted key.
    vacated: Option<usize>,
}

impl Probe {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn start(hash: isize, size: usize) -> Probe {
        let mut probe = Probe { slot: 0, first: 0, last: 0, unused_bits: hash as usize, vacated: None };
        probe.jump(hash as usize, size);
        probe
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn jump(&mut self, to: usize, size: usize) {
        let first = to & size.wrapping_sub(1);
        (self.slot, self.first) = (first, first);
        self.last = if first < size.saturating_sub(NEIGHBOURS) { first + NEIGHBOURS } else { first };
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn advance(&mut self, size: usize) {
        if self.slot < self.last {
            self.slot += 1;
        } else {
            self.unused_bits >>= 5;
            self.jump(self.first.wrapping_mul(5).wrapping_add(1).wrapping_add(self.unused_bits), size);
        }
    }
}

impl Set {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn mask(&self) -> usize {
        self.keys.slots().len().max(SMALLEST) - 1
    }

    #[inline(always)]
    fn is_vacated(&self, slot: &Field) -> bool {
        slot.word() == self.keys.word()
    }

    /// The hash of `key`, which is in `slot`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn hash_of(&self, key: Value, slot: usize, vm: &Vm) -> isize {
        match self.hashes.view() {
            Some(hashes) => hashes.items().get(slot).map_or(0, |hash| hash.word() as isize >> 1),
            None => scalar_hash(key, vm).unwrap_or(0),
        }
    }

    /// The first slot from this one on that has a key, and the key.
    #[inline(always)]
    pub(super) fn first_key_from(&self, mut slot: usize) -> Option<(usize, Value<'_>)> {
        let slots = self.keys.slots();
        loop {
            if let Some(key) = slots.get(slot)?.find().filter(|key| key.word() != self.keys.word()) {
                return Some((slot, key));
            }
            slot += 1;
        }
    }

    /// The first key in a slot from `start` on, with its hash. `start` moves past it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn next_key(&self, start: &mut usize, vm: &Vm) -> Option<(Value<'_>, isize)> {
        let (slot, key) = self.first_key_from(*start)?;
        *start = slot + 1;
        Some((key, self.hash_of(key, slot, vm)))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn store(&self, slot: usize, key: Value, hash: isize) {
        self.keys.slots()[slot].set(key);
        self.hashes.view().inspect(|hashes| hashes.items()[slot].set(Value::wrapping_small(hash)));
    }

    /// Adds all the keys of `source` to this table, which is empty and has room.
    fn fill_from(&self, source: &Set, vm: &Vm) {
        let (slots, mut next) = (self.keys.slots(), 0);
        while let Some((key, hash)) = source.next_key(&mut next, vm) {
            let mut probe = Probe::start(hash, slots.len());
            while slots[probe.slot].is_set() {
                probe.advance(slots.len());
            }
            self.store(probe.slot, key, hash);
        }
    }

    /// Whether the search ends at the key or at an empty slot. `None` if only Python can tell about this slot.
    #[outlined]
    fn search(&self, key: Value, hash: isize, probe: &mut Probe, vm: &Vm) -> Option<bool> {
        let slots = self.keys.slots();
        loop {
            for (slot, other) in (probe.slot..).zip(slots.get(probe.slot..=probe.last).unwrap_or(&[])) {
                let verdict = match other.find() {
                    Some(other) if other == key => Some(true),
                    Some(other) if other.word() == self.keys.word() => {
                        probe.vacated = Some(slot);
                        continue;
                    }
                    Some(other) if other.as_small().and(key.as_small()).is_some() => continue,
                    Some(other) if self.hash_of(other, slot, vm) != hash => continue,
                    Some(other) => match keys_equal(other, key, vm) {
                        Some(false) => continue,
                        verdict => verdict,
                    },
                    None => Some(false),
                };
                probe.slot = slot;
                return verdict;
            }
            if slots.is_empty() {
                return Some(false);
            }
            probe.slot = probe.last;
            probe.advance(slots.len());
        }
    }

    /// Whether a key is there, if that takes no Python.
    #[inline(always)]
    pub(super) fn try_find(&self, key: Value, hash: isize, vm: &Vm) -> Option<bool> {
        match self.glance(key, hash) {
            Some((is_there, _)) => Some(is_there),
            None => self.search(key, shortened(hash), &mut Probe::start(shortened(hash), self.keys.slots().len()), vm),
        }
    }

    /// The same, if its hash takes none either.
    #[outlined]
    pub fn has_quickly(&self, key: Value, vm: &Vm) -> Option<bool> {
        self.try_find(key, quick_hash(key, vm)?, vm)
    }

    /// The first slot for this hash, if it has the key or is empty, and which of those. That settles most searches.
    #[inline(always)]
    fn glance(&self, key: Value, hash: isize) -> Option<(bool, usize)> {
        let first = hash as usize & self.keys.slots().len().wrapping_sub(1);
        match self.keys.slots().get(first)?.find() {
            Some(occupant) if occupant != key => None,
            occupant => Some((occupant.is_some(), first)),
        }
    }

    /// Adds a key or finds it there, if that takes neither Python, nor memory, nor the slot of a deleted one.
    #[inline(always)]
    pub(super) fn try_insert(&self, key: Value, hash: isize, vm: &Vm) -> bool {
        let (size, hash) = (self.keys.slots().len(), shortened(hash));
        let mut probe = Probe::start(hash, size);
        match self.search(key, hash, &mut probe, vm) {
            Some(false) if probe.vacated.is_none() && !is_crowded(self.filled.get() + 1, size.saturating_sub(1)) => {}
            is_there => return is_there == Some(true),
        }
        if !self.hashes.is_set() && scalar_hash(key, vm).is_none() {
            return false;
        }
        self.store(probe.slot, key, hash);
        self.length.set(self.len() + 1);
        self.filled.set(self.filled.get() + 1);
        true
    }

    pub(super) fn vacate(&self, slot: usize) {
        self.keys.slots()[slot].set_or_clear(self.keys.find());
        self.length.set(self.len() - 1);
    }

    /// Empties the slot that has just been filled.
    #[cold]
    fn withdraw(&self, slot: usize) {
        self.keys.slots()[slot].clear();
        self.length.set(self.len() - 1);
        self.filled.set(self.filled.get() - 1);
    }

    pub fn clear(&self) {
        self.length.set(0);
        self.filled.set(0);
        self.keys.clear();
        self.hashes.clear();
    }

    /// Takes over the table of a set that is not used again.
    pub(super) fn adopt(&self, other: &Set) {
        self.length.set(other.len());
        self.filled.set(other.filled.get());
        self.keys.copy_from(&other.keys);
        self.hashes.copy_from(&other.hashes);
    }
}

impl Handle<'_, Set> {
    /// Replaces the keys with those of `source`, in a table of more than `least` slots.
    fn refill(self, source: Handle<Set>, least: usize, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let size = (least + 1).next_power_of_two().max(SMALLEST);
            let keys = vm.allocate_with_tail::<Array>(size)?;
            let hashes =
                if source.view(vm).hashes.is_set() { Some(vm.allocate_with_tail::<Array>(size)?) } else { None };
            let (fresh, old) = (vm.allocate::<Set>()?.view(vm), source.view(vm));
            fresh.keys.set(keys);
            fresh.hashes.set_or_clear(hashes);
            fresh.length.set(old.len());
            fresh.filled.set(old.len());
            if source != self && old.keys.slots().len() == size && old.filled.get() == old.len() {
                Field::copy(fresh.keys.slots(), old.keys.slots());
                if let (Some(to), Some(from)) = (fresh.hashes.view(), old.hashes.view()) {
                    Field::copy(to.items(), from.items());
                }
            } else {
                fresh.fill_from(old, vm);
            }
            self.view(vm).adopt(fresh);
            Ok(())
        })
    }

    #[inline(never)]
    fn regrow(self, vm: &mut Vm) -> Result<()> {
        let length = self.view(vm).len();
        self.refill(self, length * if length > LARGE { 2 } else { 4 }, vm)
    }

    /// Rebuilds a table that is cluttered with deleted keys.
    pub(super) fn tidy(self, vm: &mut Vm) -> Result<()> {
        let set = self.view(vm);
        if set.filled.get() - set.len() > set.mask() / 4 { self.regrow(vm) } else { Ok(()) }
    }

    /// Makes room for `more` keys. True if it has added them too, as it can when they are `source` and this is new.
    pub(super) fn prepare_for(self, more: usize, source: Option<Handle<Set>>, vm: &mut Vm) -> Result<bool> {
        let set = self.view(vm);
        let must_grow = is_crowded(set.filled.get() + more, set.mask());
        let least = if must_grow { (set.len() + more) * 2 } else { set.mask() };
        match source.filter(|_| more > 0 && (set.filled.get() == 0 || must_grow && set.is_empty())) {
            Some(source) => self.refill(source, least, vm).map(|()| true),
            None if must_grow && more > 0 => self.refill(self, least, vm).map(|()| false),
            None => Ok(false),
        }
    }

    /// The slot that has the key, or else the one where it would go.
    #[outlined]
    #[hot]
    pub(super) fn locate(self, key: Handle, hash: isize, vm: &mut Vm) -> Result<(bool, usize)> {
        match self.view(vm).glance(key.get(vm), hash) {
            Some(found) => Ok(found),
            None => self.locate_by_probing(key, hash, vm),
        }
    }

    #[outlined]
    fn locate_by_probing(self, key: Handle, hash: isize, vm: &mut Vm) -> Result<(bool, usize)> {
        let hash = shortened(hash);
        let mut probe = Probe::start(hash, self.view(vm).keys.slots().len());
        loop {
            let set = self.view(vm);
            match set.search(key.get(vm), hash, &mut probe, vm) {
                Some(true) => return Ok((true, probe.slot)),
                Some(false) => {
                    // A comparison may have filled that slot since.
                    let is_free = |&slot: &usize| set.keys.slots().get(slot).is_some_and(|slot| set.is_vacated(slot));
                    return Ok((false, probe.vacated.filter(is_free).unwrap_or(probe.slot)));
                }
                None => match self.compare_slot(probe.slot, key, vm)? {
                    Some(true) => return Ok((true, probe.slot)),
                    Some(false) => probe.advance(self.view(vm).keys.slots().len()),
                    None => probe = Probe::start(hash, self.view(vm).keys.slots().len()),
                },
            }
        }
    }

    /// Whether the key in `slot` equals `key`. `None` if asking has changed the table or that slot.
    #[inline(never)]
    fn compare_slot(self, slot: usize, key: Handle, vm: &mut Vm) -> Result<Option<bool>> {
        vm.scope(|vm| {
            let Some(table) = vm.root_field(&self.view(vm).keys) else { return Ok(None) };
            let other = vm.root(table.view(vm).items()[slot].get());
            let is_equal = other.equals(key, vm)?;
            vm.poll()?;
            let is_unchanged =
                self.view(vm).keys.word() == table.get(vm).word() && table.view(vm).items()[slot].get() == other;
            Ok(is_unchanged.then_some(is_equal))
        })
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline)]
    pub(super) fn insert_hashed(self, key: Handle, hash: isize, vm: &mut Vm) -> Result<()> {
        let (is_there, mut slot) = self.locate(key, hash, vm)?;
        if is_there {
            return Ok(());
        }
        if !self.view(vm).keys.is_set() {
            slot = hash as usize % SMALLEST;
            vm.scope(|vm| vm.allocate_with_tail::<Array>(SMALLEST).map(|keys| self.view(vm).keys.set(keys)))?;
        }
        if !self.view(vm).hashes.is_set() && scalar_hash(key.get(vm), vm).is_none() {
            self.start_keeping_hashes(vm)?;
        }
        let set = self.view(vm);
        let is_reused = set.keys.slots()[slot].is_set();
        set.store(slot, key.get(vm), hash);
        set.length.set(set.len() + 1);
        if is_reused {
            return Ok(());
        }
        set.filled.set(set.filled.get() + 1);
        if !is_crowded(set.filled.get(), set.keys.slots().len() - 1) {
            return Ok(());
        }
        // Without memory to grow the key must go again, or the table could fill up.
        self.regrow(vm).inspect_err(|_| self.view(vm).withdraw(slot))
    }

    #[cold]
    #[inline(never)]
    fn start_keeping_hashes(self, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let hashes = vm.allocate_with_tail::<Array>(self.view(vm).keys.slots().len())?;
            let mut next = 0;
            while let Some((_, hash)) = self.view(vm).next_key(&mut next, vm) {
                hashes.view(vm).items()[next - 1].set(Value::wrapping_small(hash));
            }
            self.view(vm).hashes.set(hashes);
            Ok(())
        })
    }
}
