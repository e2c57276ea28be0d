//! `except*`: splitting an exception among the clauses, and joining what they let out.

use super::INTRINSICS;
use crate::object::Native;
use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;
use crate::types::method::Method;

fn is_group(exception: Handle, vm: &Vm) -> bool {
    exception.is_instance_of(BaseExceptionGroup, vm)
}

fn new_group<'s>(exceptions: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    BaseExceptionGroup.any().call(&[names::EMPTY.any(), exceptions], vm)
}

/// A part that was split off a group and raised again as it was still has the group's history.
fn is_part_of(original: &ExceptionObject, part: &ExceptionObject) -> bool {
    original.traceback.get() == part.traceback.get()
        && original.cause.get() == part.cause.get()
        && original.context.get() == part.context.get()
}

/// Adds the identities of the exceptions in a tree of groups.
fn collect_leaves(exception: Handle, leaves: Handle<Dict>, vm: &mut Vm) -> Result<()> {
    vm.check_stack(" in collect_exception_group_leaf_ids")?;
    if is_group(exception, vm) {
        return exception
            .get_attribute(names::exceptions, vm)?
            .for_each(|inner, vm| collect_leaves(inner, leaves, vm), vm);
    }
    leaves.insert(identity(exception, vm)?, exception, vm)
}

fn identity<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let number = vm.identity(object)?;
    vm.new_int(number as i64)
}

struct ExceptStar;

#[functions(INTRINSICS)]
impl ExceptStar {
    #[name("SplitException")]
    fn split<'s>(exception: Handle, types: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let is_caught = types.catches(exception, vm)?;
        let classes = types.get(vm).view_as::<Tuple>().map_or(Handles::from(types).fields(vm), Tuple::items);
        let group = BaseExceptionGroup.get(vm);
        if classes.iter().filter_map(|class| class.get().cast::<Type>()).any(|class| class.is_subtype_of(group)) {
            return raise!(vm, TypeError, "catching ExceptionGroup with except* is not allowed. Use except instead.");
        }
        let pair = match (is_caught, is_group(exception, vm)) {
            (true, true) => [exception, Handle::NONE],
            (true, false) => [new_group(vm.new_tuple(&[exception])?.any(), vm)?, Handle::NONE],
            (false, true) => return exception.call_method(names::split, &[types], vm),
            (false, false) => [Handle::NONE, exception],
        };
        Ok(vm.new_tuple(&pair)?.any())
    }

    #[name("JoinExceptions")]
    fn join<'s>(original: Handle<ExceptionObject>, raised: Handle<List>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let mut outcomes = raised;
        if is_group(original.any(), vm) {
            // What was raised again, or never caught, goes out in the structure that it came in.
            let (new, leaves) = (vm.new_list(&[])?, vm.new_dict()?);
            raised.any().for_each(
                |item, vm| match item.cast::<ExceptionObject>() {
                    Some(part) if is_part_of(original.view(vm), part.view(vm)) => collect_leaves(item, leaves, vm),
                    Some(_) => new.push(item, vm),
                    None => Ok(()),
                },
                vm,
            )?;
            if let Some(is_among) = Native::search(&[&INTRINSICS_FUNCTIONS], b"is_among")
                && !leaves.view(vm).is_empty()
            {
                let test = Method::create(vm.root(is_among.value().any()), leaves.any(), vm)?;
                let subgroup = BaseExceptionGroup.any().get_attribute(names::subgroup, vm)?;
                new.push(subgroup.call(&[original.any(), test], vm)?, vm)?;
            }
            if new.view(vm).len() > 1 {
                return new_group(new.any(), vm);
            }
            outcomes = new;
        }
        Ok(outcomes.view(vm).items().first().map_or(Handle::NONE, |first| vm.root(first.get())))
    }

    fn is_among(leaves: Handle, exception: Handle, vm: &mut Vm) -> Result<bool> {
        leaves.contains(identity(exception, vm)?, vm)
    }
}
