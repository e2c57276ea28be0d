//! Building containers, and unpacking them.

use anthill_compiler::isa::Op;

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::dict::has_plain_order;
use crate::types::exact::has_method_of;
use crate::types::set::Set;
use crate::types::slice::Slice;
use crate::vm::step::{Flow, NEXT, Step};

pub fn build_tuple(step: &Step, vm: &mut Vm) -> Result<Flow> {
    step.finish(vm.tuple_of(step.run(step.b, step.c))?)
}

pub fn fill_list(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let items = step.run(step.b, step.c);
    if step.op == Op::BuildList {
        return step.finish(vm.list_of(items)?);
    }
    match step.c {
        1 => step.typed::<List>(step.a).push(step.handle(step.b), vm)?,
        _ => step.typed::<List>(step.a).push_all(items, vm)?,
    }
    step.next()
}

pub fn fill_set(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let set =
        if step.op == Op::BuildSet { vm.instantiate(Set::native().handle(), 0)? } else { step.typed::<Set>(step.a) };
    step.run(step.b, step.c).iter().try_for_each(|item| vm.scope(|vm| set.insert(item, vm)))?;
    step.finish(set)
}

pub fn fill_dict(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let dict = if step.op == Op::BuildDict { Dict::with_capacity(step.c, vm)? } else { step.typed::<Dict>(step.a) };
    for pair in 0..step.c {
        let key = step.b + pair * 2 * NEXT;
        let (key, value) = (step.handle(key), step.handle(key + NEXT));
        if dict.view(vm).insert_quickly(key.get(vm), value.get(vm), vm).is_none() {
            dict.insert(key, value, vm)?;
        }
    }
    step.finish(dict)
}

pub fn build_string(step: &Step, vm: &mut Vm) -> Result<Flow> {
    step.finish(vm.concatenate(step.run(step.b, step.c))?)
}

pub fn build_slice(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let made = vm.allocate::<Slice>()?;
    let slice = made.view(vm);
    slice.start.set(step.handle(step.b));
    if step.op == Op::BuildSlice {
        slice.stop.set(step.handle(step.c));
        slice.step.set(Value::NONE);
    } else {
        slice.stop.set(step.handle(step.b + NEXT));
        slice.step.set(step.handle(step.b + 2 * NEXT));
    }
    step.finish(made)
}

pub fn spread(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let source = step.handle(step.b);
    match step.op {
        Op::ListToTuple => return step.finish(source.to_tuple(vm)?),
        Op::SetUpdate => step.typed::<Set>(step.a).insert_all(source, vm)?,
        Op::ListExtend if source.is_iterable(vm) => step.typed::<List>(step.a).extend_from(source, vm)?,
        Op::ListExtend => return raise!(vm, TypeError, "Value after * must be an iterable, not {t}", source),
        _ if SPEED_OVER_SIZE && source.is::<Dict>() && has_plain_order(source, vm) => {
            step.typed::<Dict>(step.a).update_from(source, vm)?
        }
        _ if source.for_each_pair(&mut |key, value, vm| step.typed::<Dict>(step.a).insert(key, value, vm), vm)? => {}
        _ => return raise!(vm, TypeError, "'{t}' object is not a mapping", source),
    }
    step.next()
}

pub fn unpack(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (source, before, after) = match step.op {
        Op::Unpack => (step.handle(step.b), step.c, None),
        _ => (step.handle(step.a), step.b, Some(step.c)),
    };
    if after.is_none()
        && let Some(record) = source.get(vm).view_as::<Tuple>().filter(|record| record.len() == before)
        && has_method_of(source.get(vm), Tuple::native(), names::__iter__, vm)
    {
        Field::copy(step.run(step.a, before).fields(vm), record.items());
        return step.next();
    }
    if !source.is_iterable(vm) {
        return raise!(vm, TypeError, "cannot unpack non-iterable {t} object", source);
    }
    // No register is written until every item is at hand.
    let list = vm.allocate::<List>()?;
    let known = source.get(vm).exact_sequence_items().filter(|_| after.is_some()).map(<[Field]>::len);
    list.reserve(known.unwrap_or(before), vm)?;
    let mut keep = |item: Handle, vm: &mut Vm| match after {
        None if list.view(vm).len() == before => Ok(true),
        _ => list.push(item, vm).map(|()| false),
    };
    if source.any_item(&mut keep, vm)? {
        return raise!(vm, ValueError, "too many values to unpack (expected {})", before);
    }
    let (count, needed) = (list.view(vm).len(), before + after.unwrap_or(0));
    if count < needed {
        let bound = if after.is_some() { "at least " } else { "" };
        return raise!(vm, ValueError, "not enough values to unpack (expected {}{}, got {})", bound, needed, count);
    }
    let items = list.view(vm).items();
    Field::copy(step.run(step.a, before).fields(vm), items);
    if let Some(after) = after {
        let starred = step.a + before * NEXT;
        Field::copy(step.run(starred + NEXT, after).fields(vm), &items[count - after..]);
        Field::copy(items, &items[before..]);
        list.view(vm).truncate(count - needed);
        step.slot(starred, vm).set(list);
    }
    step.next()
}
