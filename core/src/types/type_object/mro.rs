//! The C3 order of a class's ancestors, and keeping it right when bases change.

use super::TYPE;
use super::layout::{best_base, check_same_layout, solid_base};
use crate::modules::builtins::BUILTINS;
use crate::object::Class;
use crate::prelude::*;

/// The MRO of `class` as it stands, after `room` unset items.
pub(super) fn mro_tuple<'s>(class: Handle<Type>, room: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let tuple = vm.new_unfilled_tuple(room + class.get(vm).mro().count())?;
    let slots = tuple.view(vm).items().iter().skip(room);
    slots.zip(class.get(vm).mro()).for_each(|(slot, ancestor)| slot.set(ancestor));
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

    // The lists to merge, each reversed so that its head can be popped.
    let lists = vm.new_list(&[])?;
    let add = |items: Handle<Tuple>, vm: &mut Vm| {
        let list = vm.new_list(&[])?;
        list.lengthen(items.view(vm).len(), vm)?;
        list.view(vm).items().iter().zip(items.view(vm).items().iter().rev()).for_each(|(to, from)| to.copy_from(from));
        lists.push(list, vm)
    };
    bases.each_member(
        &mut |base, vm| {
            if bases.view(vm).items().iter().filter(|other| other.get() == base).count() > 1 {
                return raise!(vm, TypeError, "duplicate base class {n}", base);
            }
            base.cast().map_or(Ok(()), |base| add(mro_tuple(base, 0, vm)?, vm))
        },
        vm,
    )?;
    add(bases, vm)?;
    let order = vm.new_list(&[class.any()])?;
    while vm
        .scope(|vm| take_next(lists.view(vm)).map(|next| vm.root(next)).map(|next| order.push(next, vm)).transpose())?
        .is_some()
    {}
    if heads(lists.view(vm)).next().is_none() {
        return order.to_tuple(vm);
    }
    let out = Builder::new(vm)?;
    for index in 0..heads(lists.view(vm)).count() {
        vm.scope(|vm| {
            let is_new = |head: &Value| !heads(lists.view(vm)).take(index).any(|earlier| earlier == *head);
            let Some(head) = heads(lists.view(vm)).nth(index).filter(is_new) else { return Ok(()) };
            let name = vm.root(head).get_attribute(names::__name__, vm)?;
            out.push_message(if index == 0 { "{}" } else { ", {}" }, &[name.into()], vm)
        })?;
    }
    raise!(vm, TypeError, "Cannot create a consistent method resolution order (MRO) for bases {}", out.finish_str(vm)?)
}

fn each_list(lists: &List) -> impl Iterator<Item = &List> {
    lists.items().iter().filter_map(|list| list.get().view_exact::<List>())
}

fn heads(lists: &List) -> impl Iterator<Item = Value<'_>> {
    each_list(lists).filter_map(|list| Some(list.items().last()?.get()))
}

/// Removes and gives the first head that is in no list's tail.
fn take_next(lists: &List) -> Option<Value<'_>> {
    let is_in_a_tail =
        |head| each_list(lists).any(|list| list.items().iter().rev().skip(1).any(|item| item.get() == head));
    let next = heads(lists).find(|&head| !is_in_a_tail(head))?;
    for list in each_list(lists).filter(|list| list.items().last().is_some_and(|head| head.get() == next)) {
        list.truncate(list.len() - 1);
    }
    Some(next)
}

/// Sets the MRO from the metaclass's `mro()`. False if that has itself done so, by assigning to `__bases__`.
pub(super) fn update_mro(class: Handle<Class>, vm: &mut Vm) -> Result<bool> {
    let Some(this) = class.cast::<Type>() else { return Ok(false) };
    let before = vm.root(class.view(vm).mro.get());
    let is_custom = !class.is_exactly(&TYPE);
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
    if is_custom || !before.is_none() {
        vm.cache.clear();
    }
    Ok(true)
}

/// The direct subclasses, oldest first.
pub(super) fn subclasses<'s>(class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    fn each(class: Handle<Type>, visit: &mut dyn FnMut(Value), vm: &Vm) {
        let is_child = |other: &&Class| {
            other.bases.view().is_some_and(|bases| bases.items().iter().any(|base| base.get() == class))
        };
        vm.classes().filter(is_child).for_each(|child| visit(child.value().any()));
        for index in (0..BUILTINS.all_types().count()).rev() {
            let native = BUILTINS.nth_type(index).map(NativeType::value);
            native.filter(|native| native.base().is_some_and(|base| base == class)).inspect(|child| visit(child.any()));
        }
    }
    let mut count = 0;
    each(class, &mut |_| count += 1, vm);
    // Making room may find some of them dead.
    let room = vm.root_many(count, |_, _| ())?;
    let mut slots = room.fields(vm).iter().rev();
    each(class, &mut |child| slots.next().into_iter().for_each(|slot| slot.set(child)), vm);
    let unused = slots.len();
    vm.tuple_of(room.skip(unused))
}

/// Updates the MRO of a class and of all below it. `undo` gets a tuple of each, its new MRO and its old.
fn update_hierarchy(class: Handle, undo: Handle<List>, vm: &mut Vm) -> Result<()> {
    let (Some(this), Some(class)) = (class.cast::<Type>(), class.cast::<Class>()) else { return Ok(()) };
    vm.check_stack("")?;
    let old = vm.root(class.view(vm).mro.get());
    if !update_mro(class, vm)? {
        return Ok(());
    }
    undo.push(vm.new_tuple(&[class.any(), vm.root(class.view(vm).mro.get()), old])?, vm)?;
    subclasses(this, vm)?.each_member(&mut |child, vm| update_hierarchy(child, undo, vm), vm)
}

/// `class.__bases__ = bases`
pub(super) fn assign_bases(class: Handle<Class>, bases: Handle, vm: &mut Vm) -> Result<()> {
    let Some(this) = class.cast::<Type>() else { return Ok(()) };
    let Some(bases) = bases.cast::<Tuple>() else {
        return raise!(vm, TypeError, "can only assign tuple to {n}.__bases__, not {t}", class, bases);
    };
    if bases.view(vm).is_empty() {
        return raise!(vm, TypeError, "can only assign non-empty tuple to {n}.__bases__, not ()", class);
    }
    bases.each_member(
        &mut |base, vm| match base.get(vm).cast::<Type>() {
            None => raise!(vm, TypeError, "{n}.__bases__ must be tuple of classes, not '{t}'", class, base),
            // While `mro()` runs, the chain of bases is newer than the MRO.
            Some(base)
                if base.mro().chain(core::iter::successors(Some(base), |base| base.base())).any(|up| up == class) =>
            {
                raise!(vm, TypeError, "a __bases__ item causes an inheritance cycle")
            }
            Some(_) => Ok(()),
        },
        vm,
    )?;
    let base = best_base(bases, vm)?;
    let (old_bases, old_base) = (this.bases(vm)?, vm.root_field(&class.view(vm).base).unwrap_or(base));
    check_same_layout(old_base, base, "__bases__", vm)?;
    let undo = vm.new_list(&[])?;
    class.view(vm).bases.set(bases);
    class.view(vm).base.set(base);
    let result = update_hierarchy(class.any(), undo, vm);
    if result.is_err() {
        for record in undo.view(vm).items().iter().rev() {
            if let Some([changed, new, old]) = record.get().sequence_items()
                && let Some(changed) = changed.get().view_as::<Class>().filter(|changed| changed.mro.get() == new.get())
            {
                changed.mro.set_or_clear(old.get().cast::<Tuple>());
            }
        }
        if class.view(vm).bases.get() == bases {
            class.view(vm).bases.set(old_bases);
            class.view(vm).base.set(old_base);
        }
    }
    vm.cache.clear();
    result
}
