//! Finding characters by number in text that is not ASCII.
//!
//! A long text gets a table with the byte offset of every 32nd character, so that no lookup walks further than that.
//! The tables are kept in a dict by the text's address, and each collection drops the dict: they cost no memory for
//! long, keep nothing alive, and making one again is no more work than the collection was. Smaller builds always walk.

use crate::features::EXTENDED;
use crate::prelude::*;
use crate::text::{part, utf8};

const STRIDE: usize = 32;
/// Up to this many bytes, walking from the start is as quick as finding a table.
const SHORT: usize = 128;

impl Handle<'_, Str> {
    /// The byte offset of the character at `index`, or the end.
    #[inline(never)]
    pub fn find_offset(self, index: usize, vm: &mut Vm) -> usize {
        vm.scope(|vm| {
            let start = self.table(index, vm).get(index / STRIDE).copied();
            let (start, rest) = start.map_or((0, index), |start| (start as usize, index % STRIDE));
            utf8::advance(self.bytes(vm), start, rest)
        })
    }

    /// How many characters come before a byte offset.
    #[inline(never)]
    pub fn find_index(self, offset: usize, vm: &mut Vm) -> usize {
        vm.scope(|vm| {
            let table = self.table(offset, vm);
            let number = table.partition_point(|&start| start as usize <= offset).saturating_sub(1);
            let start = table.get(number).map_or(0, |&start| start as usize);
            number * STRIDE + utf8::count(part(self.bytes(vm), start..offset))
        })
    }

    /// The table, which is empty unless going this far calls for one and there is room for it.
    fn table<'v>(self, distance: usize, vm: &'v mut Vm) -> &'v [u32] {
        if EXTENDED && distance > SHORT && u32::try_from(self.bytes(vm).len()).is_ok() {
            match self.find_or_make_table(vm) {
                Ok(table) => return table.view(vm).limbs(),
                Err(_) => vm.clear_pending(),
            }
        }
        &[]
    }

    fn find_or_make_table<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let key = |vm: &Vm<'s>| vm.root(Value::wrapping_small((self.get(vm).word() / 2) as isize));
        let tables = |vm: &Vm<'s>| vm.root(vm[Root::TextIndexes].get()).cast::<Dict>();
        if let Some(tables) = tables(vm)
            && let Some(table) = tables.find(key(vm), vm)?.and_then(Handle::cast)
        {
            return Ok(table);
        }
        let table = vm.build::<Bytes>(&mut |vm, out| {
            let (text, mut at) = (self.bytes(vm), 0usize);
            loop {
                out.put(&(at as u32).to_ne_bytes());
                let next = utf8::advance(text, at, STRIDE);
                if utf8::count(part(text, at..next)) < STRIDE {
                    break;
                }
                at = next;
            }
        })?;
        let tables = tables(vm).map_or_else(|| vm.new_dict(), Ok)?;
        vm[Root::TextIndexes].set(tables);
        // If this collects, the key is stale, but the dict has been dropped with it.
        tables.insert(key(vm), table.any(), vm)?;
        Ok(table)
    }
}
