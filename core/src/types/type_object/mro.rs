//! The C3 order of a class's ancestors.

use super::TYPE;
use super::layout::solid_base;
use crate::object::Class;
use crate::prelude::*;

/// The MRO of `class` as it stands, after `room` unset items.
pub(super) fn mro_tuple<'s>(class: Handle<Type>, room: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let tuple = vm.new_unfilled_tuple(room + class.get(vm).mro().count())?;
    let mut ancestors = class.get(vm).mro();
    for slot in tuple.view(vm).items().get(room..).unwrap_or_default() {
        slot.set_or_clear(ancestors.next());
    }
    Ok(tuple)
}

/// What `type.mro` computes.
pub(super) fn linearise<'s>(class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let bases = class.bases(vm)?;
    let is_incomplete = |base: &&Field| base.get().view_as::<Class>().is_some_and(|base| !base.mro.is_set());
    if let Some(base) = bases.view(vm).items().iter().find(is_incomplete) {
        return raise!(vm, TypeError, "Cannot extend an incomplete type '{n}'", vm.root(base.get()));
    }
    if let [base] = bases.view(vm).items()
        && let Some(base) = base.get().cast::<Type>()
    {
        let order = mro_tuple(vm.root(base), 1, vm)?;
        order.view(vm).items()[0].set(class);
        return Ok(order);
    }

    // The lists to merge, each after a `None`. A class that has been taken becomes `None` too.
    let lists = vm.new_list(&[])?;
    bases.each_member(
        &mut |base, vm| {
            if bases.view(vm).items().iter().filter(|other| other.get() == base).count() > 1 {
                return raise!(vm, TypeError, "duplicate base class {n}", base);
            }
            lists.push(Handle::NONE, vm)?;
            base.cast().map_or(Ok(()), |base| lists.extend_from(mro_tuple(base, 0, vm)?.any(), vm))
        },
        vm,
    )?;
    lists.push(Handle::NONE, vm)?;
    bases.each_member(&mut |base, vm| lists.push(base, vm), vm)?;
    let order = vm.new_list(&[class.any()])?;
    order.reserve(lists.view(vm).len(), vm)?;
    while let Some(next) = take_head(lists.view(vm).items(), true) {
        order.view(vm).try_push(next);
        vm.poll()?;
    }
    if lists.view(vm).items().iter().all(|item| item.get().is_none()) {
        return order.to_tuple(vm);
    }
    let blocked = Builder::new(vm)?;
    while vm.scope(|vm| {
        let Some(head) = take_head(lists.view(vm).items(), false) else { return Ok(false) };
        let name = vm.root(head).get_attribute(names::__name__, vm)?;
        blocked.push_message(if blocked.is_empty() { "{}" } else { ", {}" }, &[name.into()], vm).map(|()| true)
    })? {}
    raise!(
        vm,
        TypeError,
        "Cannot create a consistent method resolution order (MRO) for bases {}",
        blocked.finish_str(vm)?
    )
}

/// The first class that heads a list. If `is_merging` it must be in no list's tail, and those behind
/// it move up. Otherwise it is only marked as seen.
#[inline(never)]
fn take_head(lists: &[Field], is_merging: bool) -> Option<Value<'_>> {
    let pairs = || lists.windows(2).map(|pair| (pair[0].get(), pair[1].get()));
    let is_in_a_tail = |head| pairs().any(|(before, item)| item == head && !before.is_none());
    let (_, head) =
        pairs().find(|&(before, item)| before.is_none() && item.is_object() && !(is_merging && is_in_a_tail(item)))?;
    for item in lists.iter().filter(|item| item.get() == head) {
        item.set(if is_merging { Value::NONE } else { Value::TRUE });
    }
    Some(head)
}

/// Sets the MRO from the metaclass's `mro()`. False if that has itself done so, by assigning to `__bases__`.
pub(super) fn update_mro(class: Handle<Class>, vm: &mut Vm) -> Result<bool> {
    let Some(this) = class.cast::<Type>() else { return Ok(false) };
    let before = vm.load(&class.view(vm).mro);
    let is_custom = vm.special(this.get(vm).any(), names::mro) != vm.special(TYPE.value().any(), names::mro);
    let order = match is_custom {
        true => class.call_special(names::mro, &[], vm)?.unwrap_or(Handle::NONE).to_tuple(vm)?,
        false => linearise(this, vm)?,
    };
    if is_custom {
        if order.view(vm).is_empty() {
            return raise!(vm, TypeError, "type MRO must not be empty");
        }
        order.each_member(
            &mut |entry, vm| match entry.get(vm).cast::<Type>() {
                None => raise!(vm, TypeError, "mro() returned a non-class ('{t}')", entry),
                Some(entry) if solid_base(this.get(vm)).is_subtype_of(solid_base(entry)) => Ok(()),
                Some(_) => raise!(vm, TypeError, "mro() returned base with unsuitable layout ('{n}')", entry),
            },
            vm,
        )?;
    }
    if class.view(vm).mro.get() != before {
        return Ok(false);
    }
    class.view(vm).mro.set(order);
    // Only a custom `mro()` can have asked about a class that had no MRO.
    if is_custom || !before.is_none() {
        vm.cache.clear();
    }
    Ok(true)
}
