//! Assignment to `__bases__`, which changes the MRO of a class and of all that derive from it.

use super::layout::{best_base, check_same_layout};
use super::mro::update_mro;
use crate::object::Class;
use crate::prelude::*;

/// The direct subclasses, oldest first.
pub(super) fn subclasses<'s>(class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    fn each(class: Handle<Type>, visit: &mut dyn FnMut(Value), vm: &Vm) {
        let is_child = |other: &&Class| {
            other.bases.view().is_some_and(|bases| bases.items().iter().any(|base| base.get() == class))
        };
        vm.classes().filter(is_child).for_each(|child| visit(child.value().any()));
        for index in (0..vm.outer.builtins.all_types().count()).rev() {
            let native = vm.outer.builtins.nth_type(index).map(NativeType::value);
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
    let old = vm.load(&class.view(vm).mro);
    if !update_mro(class, vm)? {
        return Ok(());
    }
    undo.push(vm.new_tuple(&[class.any(), vm.load(&class.view(vm).mro), old])?, vm)?;
    subclasses(this, vm)?.each_member(&mut |child, vm| update_hierarchy(child, undo, vm), vm)
}

/// `class.__bases__ = bases`
#[inline(never)]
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
                if base.is_subtype_of(this.get(vm))
                    || core::iter::successors(Some(base), |base| base.base()).any(|up| up == class) =>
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
