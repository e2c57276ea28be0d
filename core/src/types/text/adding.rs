//! `+`, which makes a prefix (see `heap/prefix.rs`) once a long text is added to for the second time in a row.

use super::Text;
use super::facts::{ASCII, IS_SUM, note};
use crate::prelude::*;
use crate::text::{IS_LARGE, Sink};
use crate::types::buffer::Buffer;

/// Anything shorter is as quick to copy.
const LONG: usize = 256;
/// Storage grows by its length divided by this.
const GROWTH: usize = if IS_LARGE { 1 } else { 4 };

impl Text<'_> {
    pub fn add<'s>(self, piece: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let is_long = self.bytes(vm).len() >= LONG;
        if is_long && let Some(sum) = self.append(piece, vm)? {
            return Ok(sum);
        }
        let write = move |vm: &Vm, out: &mut Sink| {
            out.put(self.bytes(vm));
            out.put(piece.bytes(vm));
        };
        let sum = self.build(piece.object(), write, vm)?;
        if is_long && let Some(sum) = sum.get(vm).view_text() {
            note(&sum.facts, IS_SUM);
        }
        Ok(sum)
    }

    /// The sum as a prefix, if this is the latest of a run of sums and there is room. Of the prefixes that share
    /// some storage, only the longest is marked as a sum.
    #[inline(never)]
    fn append<'s>(self, piece: Buffer, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let Some(text) = self.0.get(vm).view_text() else { return Ok(None) };
        let (facts, start) = (text.facts.get(), text.bytes().len());
        let end = start + piece.len(vm);
        // Copying costs no more than adding a piece that is longer.
        if facts & IS_SUM == 0 || end - start > start {
            return Ok(None);
        }
        text.facts.set(facts ^ IS_SUM);
        let old = text.as_prefix().and_then(|(storage, _)| vm.root_field(storage));
        let storage = match old {
            Some(old) if end <= old.view(vm).own_bytes().len() => old,
            _ => {
                // Text that is added to only twice wastes nothing.
                let capacity = end + old.map_or(0, |_| end / GROWTH);
                let larger = match old {
                    Some(old) => old.enlarged(capacity, vm),
                    None => self.buffer().resized(capacity, vm),
                };
                let Ok(larger) = larger else {
                    vm.clear_pending();
                    return Ok(None);
                };
                larger
            }
        };
        storage.fill_from(start..end, piece, vm);
        let added = if self.is_str() { Text(piece.object()).len(vm) } else { end - start };
        let characters = self.len(vm) + added;
        let ascii = if characters == end { facts & ASCII } else { 0 };
        vm.new_prefix(storage, self.is_str(), [end, characters, ascii | IS_SUM]).map(Some)
    }
}
