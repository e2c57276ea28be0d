//! One hashed cache for all that is decided by a shape or a class together with a name.
//!
//! It takes no RAM for each site, serves code in ROM, and does not mind how many classes a site
//! sees. Entries hold addresses, so a collection empties it, and so may any change to a class
//! other than replacing one plain value with another. An entry that is pushed out goes to a small
//! second table with another hash, so two hot keys that collide cost a second probe and not a lookup.

#![allow(unsafe_code)]

use core::cell::Cell;

use super::class::Found;
use crate::features::SPEED_OVER_SIZE;
use crate::heap::WORD;
use crate::heap::words::{cold_path, opaque};
use crate::prelude::*;

const ENTRIES: usize = if WORD == 4 { 256 } else { 1024 };
const SPILLED_ENTRIES: usize = ENTRIES / 4;
/// How many entries `forget` may go through before it empties the cache instead.
const MOST_SEARCHED: usize = 16 * ENTRIES;
/// Makes a word wrap once in 32 steps.
const PROMOTION_STEP: usize = 1 << (usize::BITS - 5);

/// The question that an entry answers. It is added to the owner's address.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    /// For a shape: what does loading this attribute do?
    Load = 0,
    /// For a shape: what does storing it do?
    Store = 1,
    /// For a class: what does its MRO have under this name?
    Lookup = 2,
    /// For a class: what does loading this attribute from the class itself do?
    OnClass = 3,
}

/// What a few entries have in place of a name. None of them can be mistaken for another under the same question.
pub(crate) mod topic {
    use crate::prelude::*;

    /// With `OnClass`: calling the class. It is odd, which no name is.
    #[inline(always)]
    pub fn construction(vm: &Vm) -> usize {
        names::EMPTY.get(vm).word() | 1
    }

    /// With `Load`: what objects of the shape leave to `object`. It is odd too.
    #[inline(always)]
    pub fn defaults(vm: &Vm) -> usize {
        construction(vm)
    }

    /// With `Lookup`: a name in the tables of a built-in type alone. It is odd too.
    #[inline(always)]
    pub fn in_tables(name: Value<Str>) -> usize {
        name.word() | 1
    }

    /// With `Store`: whether an instance belongs to `class`. It is odd too.
    #[inline(always)]
    pub fn membership_of(class: Value) -> usize {
        class.word() | 1
    }

    /// With `Load`: `super(start, instance).name`. The owner is a class written in Python, which no shape is.
    /// Two sums can be the same, so the answer's action is `start`.
    #[inline(always)]
    pub fn after_class(start: Value, name: Value<Str>) -> usize {
        name.word().wrapping_add(start.word())
    }
}

const QUESTION_BITS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
struct Key {
    owner: usize,
    name: usize,
}

impl Key {
    const NONE: Key = Key { owner: 0, name: 0 };

    #[inline(always)]
    fn new(question: Question, owner: usize, name: usize) -> Key {
        Key { owner: owner.wrapping_add(question as usize), name }
    }

    #[inline(always)]
    fn spilled_index(self) -> usize {
        (self.owner.wrapping_mul(self.name) >> 18) % SPILLED_ENTRIES
    }
}

/// Where an answer goes first. The middle bits of a product depend on all the bits in which addresses differ, provided
/// that one factor is odd. The answers to two questions about one attribute never meet.
#[inline(always)]
fn index(question: Question, owner: usize, name: usize) -> usize {
    let mixed = opaque(owner.wrapping_sub(1)).wrapping_mul(name) >> 8;
    opaque((mixed + question as usize * (ENTRIES / 4)) % ENTRIES)
}

/// Two words whose meaning is up to the question.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub action: usize,
    pub target: usize,
}

#[repr(C)]
struct Entry {
    key: Cell<Key>,
    answer: Cell<Answer>,
}

#[repr(C)]
pub(crate) struct Cache {
    entries: [Entry; ENTRIES],
    spilled: [Entry; SPILLED_ENTRIES],
    spilled_hits: Cell<usize>,
    /// How many entries have been filled, and where the first few are, counting on from one table into the other.
    /// Code that keeps changing a class clears only those.
    filled: Cell<usize>,
    first_filled: [Cell<u16>; if SPEED_OVER_SIZE { ENTRIES / 2 } else { 8 }],
    /// How many entries `forget` has gone through since the cache was last empty.
    searched: Cell<usize>,
    /// The class and the name that it was last given, until anything more is remembered.
    forgotten: Cell<Key>,
    /// While set nothing is remembered, here or in code objects, so tests can compare the results.
    pub is_off: Cell<bool>,
}

/// Where an interpreter's cache is. As a static of its own, it takes Thumb-1 three instructions fewer to reach.
pub(crate) struct CacheHome(#[cfg(not(feature = "one-interpreter"))] Cache);

impl core::ops::Deref for CacheHome {
    type Target = Cache;

    #[inline(always)]
    fn deref(&self) -> &Cache {
        cfg_select! {
            feature = "one-interpreter" => {
                static mut CACHE: core::mem::MaybeUninit<Cache> = core::mem::MaybeUninit::zeroed();
                // SAFETY: zeros are an empty cache, and only the one interpreter has a home.
                unsafe { &*(&raw const CACHE).cast() }
            }
            _ => &self.0,
        }
    }
}

impl Entry {
    #[inline(always)]
    fn empty(&self) {
        self.key.set(Key::NONE);
    }

    #[inline(always)]
    fn has(&self, key: Key) -> bool {
        self.key.get().name == key.name && self.key.get().owner == key.owner
    }

    /// It may have been remembered under `topic::after_class`.
    #[inline(always)]
    fn is_about(&self, name: Value<Str>) -> bool {
        let excess = self.key.get().name.wrapping_sub(name.word());
        excess == 0 || excess == self.answer.get().action
    }

    /// Whether the answer may have come from the namespace of `class`. An empty entry counts, so that its note goes.
    fn depends_on(&self, class: Value<Type>) -> bool {
        let address = self.key.get().owner & !QUESTION_BITS;
        if address == 0 {
            return true;
        }
        // SAFETY: an owner is a class or a shape, and the cache is emptied before any object moves.
        let owner = unsafe { Value::<Any>::from_word(address) };
        let own = owner.cast().unwrap_or_else(|| owner.as_shape().class());
        let derives = |other: Value<Type>| other.as_native().is_none() && other.is_subtype_of(class);
        derives(own) || derives(own.class())
    }
}

impl Cache {
    #[inline(always)]
    pub fn find(&self, question: Question, owner: usize, name: usize) -> Option<Answer> {
        let key = Key::new(question, owner, name);
        // SAFETY: the index has no more bits than the table needs.
        let mut entry =
            unsafe { &*(opaque(self.entries.as_ptr().add(index(question, owner, name)) as usize) as *const Entry) };
        if !entry.has(key) {
            cold_path();
            entry = self.find_spilled(key.owner, key.name)?;
        }
        Some(entry.answer.get())
    }

    #[inline(never)]
    #[hot]
    fn find_spilled(&self, owner: usize, name: usize) -> Option<&Entry> {
        let entry = &self.spilled[Key { owner, name }.spilled_index()];
        if !entry.has(Key { owner, name }) {
            return None;
        }
        self.spilled_hits.set(self.spilled_hits.get().wrapping_add(PROMOTION_STEP));
        Some(if self.spilled_hits.get() == 0 { self.promote(entry) } else { entry })
    }

    /// Gives a spilled entry its first place back, since what pushed it out may never have been used again.
    #[cold]
    #[inline(never)]
    fn promote(&self, spilled: &Entry) -> &Entry {
        let (Key { owner, name }, answer) = (spilled.key.get(), spilled.answer.get());
        let question = [Question::Load, Question::Store, Question::Lookup, Question::OnClass][owner & QUESTION_BITS];
        self.remember(question, owner & !QUESTION_BITS, name, answer);
        &self.entries[index(question, owner & !QUESTION_BITS, name) % ENTRIES]
    }

    #[inline(never)]
    pub fn remember(&self, question: Question, owner: usize, name: usize, answer: Answer) {
        if self.is_off.get() {
            return;
        }
        if SPEED_OVER_SIZE {
            self.forgotten.set(Key::NONE);
        }
        let key = Key::new(question, owner, name);
        let mut newly_filled = index(question, owner, name);
        let first = &self.entries[newly_filled % ENTRIES];
        if first.key.get().name != 0 && first.key.get() != key {
            newly_filled = ENTRIES + first.key.get().spilled_index();
            let second = self.entry_at(newly_filled);
            second.key.set(first.key.get());
            second.answer.set(first.answer.get());
        }
        if let Some(note) = self.first_filled.get(self.filled.get()) {
            note.set(newly_filled as u16);
        }
        self.filled.set(self.filled.get().saturating_add(1));
        first.key.set(key);
        first.answer.set(answer);
    }

    #[inline(always)]
    fn entry_at(&self, index: usize) -> &Entry {
        debug_assert!(index < ENTRIES + SPILLED_ENTRIES);
        // SAFETY: the cache starts with the two tables, and every index comes from one of their hashes or counts them.
        unsafe { &*core::ptr::from_ref(self).cast::<Entry>().add(index) }
    }

    pub const SCRATCH_WORDS: usize = ENTRIES * size_of::<Entry>() / WORD;

    /// The table's memory, for the collector to use until it calls `clear`.
    pub fn lend(&self) -> *mut usize {
        self.filled.set(usize::MAX);
        self.entries.as_ptr() as *mut usize
    }

    /// Drops whatever an earlier interpreter left.
    pub fn reset(&self) {
        self.clear();
        self.is_off.set(false);
    }

    pub fn clear(&self) {
        if SPEED_OVER_SIZE {
            self.searched.set(0);
        }
        match self.first_filled.get(..self.filled.replace(0)) {
            Some(filled) => filled.iter().for_each(|index| self.entry_at(index.get().into()).empty()),
            None => (0..ENTRIES + SPILLED_ENTRIES).for_each(|index| self.entry_at(index).empty()),
        }
    }

    /// Drops at least what is known about `name`, or else about any, for `class` and the classes that it bears on.
    pub fn forget(&self, class: Value<Type>, name: Option<Value<Str>>) {
        let request = Key { owner: class.word(), name: name.map_or(0, Value::word) };
        if self.forgotten.replace(request) == request {
            return;
        }
        // Going through many entries at each change costs more than finding again those that are still in use.
        self.searched.set(self.searched.get().saturating_add(self.filled.get()));
        let filled = self.first_filled.get(..self.filled.get());
        let Some(filled) = filled.filter(|_| self.searched.get() < MOST_SEARCHED) else { return self.clear() };
        let mut count = filled.len();
        let mut drop_if_stale = |note: &Cell<u16>| {
            let entry = self.entry_at(note.get().into());
            if entry.depends_on(class) {
                entry.empty();
                count -= 1;
                note.set(filled[count].get());
            }
        };
        let notes = filled.iter().rev();
        match name {
            Some(name) => notes.filter(|note| self.entry_at(note.get().into()).is_about(name)).for_each(drop_if_stale),
            None => notes.for_each(&mut drop_if_stale),
        }
        self.filled.set(count);
    }
}

impl Vm<'_> {
    /// Finds an interned `name` along the MRO of `class`.
    #[inline(always)]
    pub fn lookup<'v>(&'v self, class: Value<'v, Type>, name: Value<Str>) -> Option<Found<'v>> {
        let Answer { action: slot, target } = match self.cache.find(Question::Lookup, class.word(), name.word()) {
            Some(answer) => answer,
            None => self.search_and_remember(class, name),
        };
        // SAFETY: the entry was made from a `Found`, and nothing has moved or been removed since.
        unsafe {
            let slot = (slot as *const Field).as_ref();
            let word = if let Some(slot) = slot { slot.word() } else { target };
            if word != 0 { Some(Found { value: Value::from_word(word), slot }) } else { None }
        }
    }

    #[cold]
    #[inline(never)]
    fn search_and_remember(&self, class: Value<Type>, name: Value<Str>) -> Answer {
        debug_assert!(name.view().is_interned());
        let answer = match class.mro().search(name, self) {
            Some((_, Found { value, slot })) => Answer { action: slot.map_or(0, Field::address), target: value.word() },
            None => Answer { action: 0, target: 0 },
        };
        self.cache.remember(Question::Lookup, class.word(), name.word(), answer);
        answer
    }

    /// What `search` finds in the tables of a built-in type, which every new class would otherwise go through again.
    #[inline(always)]
    pub(super) fn lookup_in_tables(
        &self,
        class: Value<Type>,
        name: Value<Str>,
        search: impl FnOnce() -> Option<Value<'static>>,
    ) -> Option<Value<'static>> {
        let key = topic::in_tables(name);
        let target =
            self.cache.find(Question::Lookup, class.word(), key).map(|known| known.target).unwrap_or_else(|| {
                let target = search().map_or(0, Value::word);
                self.cache.remember(Question::Lookup, class.word(), key, Answer { action: 0, target });
                target
            });
        // SAFETY: the value is in ROM.
        (target != 0).then(|| unsafe { Value::from_word(target) })
    }

    /// What the type of `object` has under an interned `name`, unbound.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    #[hot]
    pub fn special<'v>(&'v self, object: Value<'v>, name: Handle<Str>) -> Option<Value<'v>> {
        Some(self.lookup(object.class_inline(), name.get(self))?.value)
    }

    /// What `class` itself has under an interned `name`, unbound.
    #[outlined]
    pub fn class_attribute<'v>(&'v self, class: Value<'v, Type>, name: Handle<Str>) -> Option<Found<'v>> {
        self.lookup(class, name.get(self))
    }

    /// Switches every cache off or on. Programs behave the same either way.
    pub fn set_caching(&mut self, on: bool) {
        self.forget_addresses();
        self.cache.is_off.set(!on);
    }
}
