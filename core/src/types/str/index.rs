//! Finding characters by number in text that is not ASCII.
//!
//! A long text gets a table with its length and, once a place far from both ends is wanted, the byte offset of every
//! `STRIDE`th character, so that no lookup walks further than that. The tables are kept in a dict by the text's address, and
//! each collection drops the dict: they cost no memory for long, keep nothing alive, and making one again is no more
//! work than the collection was. Where there is no room for a table, lookups walk.

use crate::prelude::*;
use crate::text::{IS_LARGE, part, tail, utf8};

const STRIDE: usize = if IS_LARGE { 16 } else { 32 };
/// Up to this far, walking from an end is as quick as finding a table.
const NEAR: usize = 128;

impl Handle<'_, Str> {
    /// The byte offset of the character at `index`, or the end.
    #[outlined]
    pub fn find_offset(self, index: usize, vm: &mut Vm) -> usize {
        let mut starts = if index > NEAR { self.known_starts(vm) } else { &[] };
        if index > NEAR && starts.is_empty() {
            if let from_end @ ..=NEAR = self.char_count(vm).saturating_sub(index) {
                return utf8::retreat(self.bytes(vm), self.bytes(vm).len(), from_end);
            }
            self.make_table(true, vm);
            starts = self.known_starts(vm);
        }
        let number = (index / STRIDE).min(starts.len().saturating_sub(1));
        let start = starts.get(number).map_or(0, |&start| start as usize);
        utf8::advance(self.bytes(vm), start, index - number * STRIDE)
    }

    /// How many characters come before a byte offset.
    #[outlined]
    pub fn find_index(self, offset: usize, vm: &mut Vm) -> usize {
        let rest = tail(self.bytes(vm), offset);
        if offset <= NEAR {
            return utf8::count(part(self.bytes(vm), 0..offset));
        } else if rest.len() <= NEAR {
            let after = utf8::count(rest);
            return self.char_count(vm) - after;
        } else if self.known_starts(vm).is_empty() {
            self.make_table(true, vm);
        }
        let starts = self.known_starts(vm);
        let number = starts.partition_point(|&start| start as usize <= offset).saturating_sub(1);
        let start = starts.get(number).map_or(0, |&start| start as usize);
        number * STRIDE + utf8::count(part(self.bytes(vm), start..offset))
    }

    #[outlined]
    fn char_count(self, vm: &mut Vm) -> usize {
        // A text that is being added to knows its length.
        match (self.view(vm).as_text().as_prefix(), self.known_table(vm)) {
            (Some((_, count)), _) => count,
            (None, &[count, ..]) => count as usize,
            (None, []) => self.make_table(false, vm),
        }
    }

    #[inline(always)]
    fn key(self, vm: &Vm) -> Value<'static> {
        Value::wrapping_small((self.get(vm).word() / crate::heap::WORD) as isize)
    }

    /// The length and then the offsets, as far as they are known.
    #[outlined]
    fn known_table<'v>(self, vm: &'v Vm) -> &'v [u32] {
        let tables = vm[Root::TextIndexes].get().view_exact::<Dict>();
        let entry = tables.and_then(|tables| tables.find_quickly(self.key(vm), vm)?);
        entry.and_then(|entry| entry.value.get().view_exact()).map_or(&[], Bytes::limbs)
    }

    #[outlined]
    fn known_starts<'v>(self, vm: &'v Vm) -> &'v [u32] {
        self.known_table(vm).get(1..).unwrap_or(&[])
    }

    /// Returns the length, whether or not there is room for the table.
    #[inline(never)]
    fn make_table(self, with_starts: bool, vm: &mut Vm) -> usize {
        let count = utf8::count(self.bytes(vm));
        let make = |vm: &mut Vm| {
            let table = vm.build::<Bytes>(&mut |vm, out| {
                let (text, mut at) = (self.bytes(vm), 0usize);
                out.put(&(count as u32).to_ne_bytes());
                while with_starts && at < text.len() {
                    out.put(&(at as u32).to_ne_bytes());
                    at = utf8::advance(text, at, STRIDE);
                }
            })?;
            let tables = vm.root(vm[Root::TextIndexes].get()).cast::<Dict>().map_or_else(|| vm.new_dict(), Ok)?;
            vm[Root::TextIndexes].set(tables);
            // If this collects, the key is stale, but the dict has been dropped with it.
            tables.insert(vm.root(self.key(vm)), table.any(), vm)
        };
        if u32::try_from(self.bytes(vm).len()).is_ok() && vm.scope(make).is_err() {
            vm.clear_pending();
        }
        count
    }
}
