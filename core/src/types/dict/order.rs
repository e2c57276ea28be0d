//! Going through the entries of a dict in order, and changing that order.

use super::table::{Hash, hash_of};
use crate::prelude::*;

impl Handle<'_, Dict> {
    /// Makes `key` the last or the first, and gives its value. `None` if it is not there.
    pub fn move_to_end<'s>(self, key: Handle, last: bool, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let hash = Hash::of(hash_of(key, vm)?);
        let Some(position) = self.locate(key, hash, vm)? else { return Ok(None) };
        let mut after = position;
        let Some((key, value)) = self.next_entry(&mut after, vm) else { return Ok(None) };
        let (dict, length) = (self.view(vm), self.view(vm).len());
        let first = dict.next_position(0).unwrap_or(0);
        if position == if last { dict.entries().len() - 1 } else { first } {
            return Ok(Some(value));
        }
        let mut place = position;
        if dict.spare.get() == 0 || !last && first == 0 {
            let holes = if last { 0 } else { length / 2 + 1 };
            place = holes + dict.entries().iter().take(position).filter(|entry| entry.key.is_set()).count();
            self.refill(self, holes, holes + length + length / 2 + 1, vm)?;
        }
        let dict = self.view(vm);
        let first = dict.next_position(0).unwrap_or(0);
        dict.remove_at(place, vm);
        if last {
            dict.append(key.get(vm), value.get(vm), hash.0.word());
        } else {
            // The hole in the first place must not count the one that is filled.
            dict.entries().first().inspect(|hole| hole.value.set(Value::wrapping_small(first as isize - 1)));
            dict.occupy(first - 1, key.get(vm), value.get(vm), hash.0.word());
        }
        Ok(Some(value))
    }

    /// The key and value of the first entry at or after `start`, which moves past it.
    #[outlined]
    pub fn next_entry<'s>(self, start: &mut usize, vm: &Vm<'s>) -> Option<(Handle<'s>, Handle<'s>)> {
        let position = self.view(vm).next_position(*start)?;
        let entry = self.view(vm).entries().get(position)?;
        *start = position + 1;
        Some((vm.root(entry.key.get()), vm.root(entry.value.get())))
    }

    /// Calls `visit` with each key and value, each pair in a scope of its own.
    pub fn for_each_entry(
        self,
        visit: &mut dyn FnMut(Handle, Handle, &mut Vm) -> Result<()>,
        vm: &mut Vm,
    ) -> Result<()> {
        let (mut position, version) = (0, self.view(vm).version());
        while let Some(visited) =
            vm.scope(|vm| self.next_entry(&mut position, vm).map(|(key, value)| visit(key, value, vm)))
        {
            visited?;
            if self.view(vm).version() != version {
                return raise!(vm, RuntimeError, "dictionary changed size during iteration");
            }
        }
        Ok(())
    }
}
