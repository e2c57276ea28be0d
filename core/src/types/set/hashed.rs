//! Going through the items of an iterable together with their hashes, which a set or a dict knows already.

use super::Set;
use crate::features::SPEED_OVER_SIZE;
use crate::object::protocol::quick_hash;
use crate::prelude::*;
use crate::types::dict::hash_of;

pub type Test<'f> = &'f mut dyn FnMut(Handle, isize, &mut Vm) -> Result<bool>;

/// The size of a set or an exact dict.
#[outlined]
pub fn table_size(object: Handle, vm: &Vm) -> Option<usize> {
    let value = object.get(vm);
    value.view_as::<Set>().map(Set::len).or(value.view_exact::<Dict>().map(Dict::len))
}

/// The first item of a table, a list or a tuple from `next` on, and its hash if that is at hand. `next` moves past it.
#[inline(always)]
fn next_stored<'v>(source: Value<'v>, next: &mut usize, vm: &'v Vm) -> Option<(Value<'v>, Option<isize>)> {
    if let Some(set) = source.view_as::<Set>() {
        return set.next_key(next, vm).map(|(key, hash)| (key, Some(hash)));
    } else if SPEED_OVER_SIZE && let Some(items) = source.exact_sequence_items() {
        let item = items.get(*next)?.get();
        *next += 1;
        return Some((item, quick_hash(item, vm)));
    }
    let dict = source.view_as::<Dict>()?;
    let position = dict.next_position(*next)?;
    *next = position + 1;
    dict.entries().get(position).map(|entry| (entry.key.get(), Some(entry.hash())))
}

#[inline(always)]
fn search(source: Handle, settles: impl Fn(Value, isize, &Vm) -> bool, test: Test, vm: &mut Vm) -> Result<bool> {
    if table_size(source, vm).is_none() && !(SPEED_OVER_SIZE && source.get(vm).exact_sequence_items().is_some()) {
        return source.any_item(&mut |item, vm| test(item, hash_of(item, vm)?, vm), vm);
    }
    let mut next = 0;
    loop {
        vm.poll()?;
        let outcome = vm.scope(|vm| {
            let (item, hash) = loop {
                let (item, hash) = next_stored(source.get(vm), &mut next, vm)?;
                if !hash.is_some_and(|hash| settles(item, hash, vm)) {
                    break (vm.root(item), hash);
                }
            };
            Some(hash.map_or_else(|| item.hash(vm), Ok).and_then(|hash| test(item, hash, vm)))
        });
        match outcome.transpose()? {
            Some(false) => {}
            outcome => return Ok(outcome.is_some()),
        }
    }
}

/// Calls `test` with each item and its hash, each in a scope of its own, until it gives true.
#[outlined]
pub fn any_hashed(source: Handle, test: Test, vm: &mut Vm) -> Result<bool> {
    search(source, |_, _, _| false, test, vm)
}

/// The same, where a PC first offers each item to `settles`. That either does all that `test` would, in a case where
/// the answer is false and no handle is needed, or does nothing and declines.
#[inline(always)]
pub fn any_unsettled(
    source: Handle,
    settles: impl Fn(Value, isize, &Vm) -> bool,
    test: Test,
    vm: &mut Vm,
) -> Result<bool> {
    if SPEED_OVER_SIZE {
        search(source, |item, hash, vm| !vm.needs_attention() && settles(item, hash, vm), test, vm)
    } else {
        any_hashed(source, test, vm)
    }
}

/// Calls `visit` with each item and its hash, each in a scope of its own.
#[inline(always)]
pub fn for_each_hashed(
    source: Handle,
    mut visit: impl FnMut(Handle, isize, &mut Vm) -> Result<()>,
    vm: &mut Vm,
) -> Result<()> {
    any_hashed(source, &mut |item, hash, vm| visit(item, hash, vm).map(|()| false), vm).map(drop)
}
