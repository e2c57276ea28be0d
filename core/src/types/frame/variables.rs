//! A call's variables as a dict, for `locals()` and `f_locals`.

use anthill_compiler::image::CodeView;

use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::code::Code;
use crate::types::function::Function;

/// What `locals()` gives in the frame that is `depth` calls out from the running one.
pub fn current_locals<'s>(depth: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let Some(frame) = vm.frames().nth(depth) else { return raise!(vm, SystemError, "frame does not exist") };
    let (namespace, offset) = (frame.namespace().map(|namespace| vm.root(namespace)), frame.offset());
    // The only variables of a module or class body are those of its comprehensions.
    if let Some(namespace) = namespace
        && !frame.code().record().variables().any(|variable| variable.range.contains(&offset))
    {
        return Ok(namespace);
    }
    let (function, code) = (vm.root(frame.function().value()), vm.root(frame.code().value()));
    let variables = collect_variables(
        function,
        code,
        offset,
        &|vm| vm.frames().nth(depth).map_or(&[], |frame| frame.registers()),
        vm,
    )?;
    let Some(namespace) = namespace else { return Ok(variables) };
    let snapshot = vm.new_dict()?;
    for mapping in [namespace, variables] {
        mapping.for_each_pair(&mut |name, value, vm| snapshot.insert(name, value, vm), vm)?;
    }
    Ok(snapshot.any())
}

/// A new dict of the variables that are bound at `offset` in a call of `function`.
pub(super) fn collect_variables<'s>(
    function: Handle<Function>,
    code: Handle<Code>,
    offset: u32,
    registers: &dyn for<'v> Fn(&'v Vm) -> &'v [Field],
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let record = code.view(vm).record();
    let (own, captured) = (record.variables().count(), usize::from(code.view(vm).captures.get()));
    // The record can be read only in order, and only while nothing is allocated. So this takes all that it can in one
    // pass: each variable's value, and its name if that is interned already, or else `True`.
    let pairs = vm.root_many(2 * (own + captured), |slots, vm| {
        let mut slots = slots.as_chunks().0.iter();
        let mut add = |name: &[u8], value: Option<Value>| {
            let (Some([name_slot, value_slot]), Some(value)) = (slots.next(), value) else { return };
            name_slot.set(vm.find_interned(name).map_or(Value::TRUE, Value::any));
            value_slot.set(value);
        };
        let record = code.view(vm).record();
        for variable in record.variables() {
            let held = registers(vm).get(variable.register as usize).filter(|_| variable.range.contains(&offset));
            let cell = held.and_then(|held| held.get().view_as::<Cell>()).filter(|_| variable.is_cell);
            add(variable.name, cell.map(|cell| &cell.content).or(held).and_then(Field::find));
        }
        let mut cells = function.view(vm).closure.view().map_or(&[][..], Tuple::items).iter();
        for capture in record.captures() {
            add(capture.name, cells.next().and_then(|cell| cell.get().view_as::<Cell>()?.content.find()));
        }
    })?;
    let variables = vm.new_dict()?;
    for number in 0..own + captured {
        let name = pairs.get(2 * number).and_then(Handle::unless_none);
        let (Some(name), Some(value)) = (name, pairs.get(2 * number + 1)) else { continue };
        vm.scope(|vm| {
            let name = match name.cast() {
                Some(name) => name,
                None => code.text(&|record| nth_name(record, number, own), vm)?,
            };
            variables.insert(name.any(), value, vm)
        })?;
    }
    Ok(variables.any())
}

/// The captured variables come after the code's `own`.
fn nth_name(record: CodeView<'_>, number: usize, own: usize) -> &[u8] {
    match number.checked_sub(own) {
        Some(number) => record.captures().nth(number).map_or(&[], |capture| capture.name),
        None => record.variables().nth(number).map_or(&[], |variable| variable.name),
    }
}
