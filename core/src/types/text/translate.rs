//! `str.translate` and `str.maketrans`

use crate::prelude::*;
use crate::text::{tail, utf8};
use crate::types::int::INT;
use crate::types::text::Text;

/// Calls `visit` with the code of each character, as an int, each in a scope of its own.
fn for_each_code(text: Handle<Str>, visit: &mut dyn FnMut(Handle, &mut Vm) -> Result<()>, vm: &mut Vm) -> Result<()> {
    let mut at = 0;
    while let Some(code) = next_code(text, &mut at, vm) {
        vm.scope(|vm| visit(vm.root(code), vm))?;
    }
    Ok(())
}

fn next_code(text: Handle<Str>, at: &mut usize, vm: &Vm) -> Option<Value<'static>> {
    let (code, length) = utf8::first(tail(text.bytes(vm), *at))?;
    *at += length;
    Some(Value::wrapping_small(code as isize))
}

pub fn translate<'s>(text: Handle<Str>, table: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let out = Builder::with_capacity(text.bytes(vm).len(), vm)?;
    let mut map = |code: Handle, vm: &mut Vm| {
        vm.poll()?;
        let found = table.find_item(code, vm);
        let mapped = vm.catching(LookupError, found)?.flatten().map_or(code.get(vm), |mapped| mapped.get(vm));
        let mapped = vm.root(mapped);
        match mapped.cast::<Str>() {
            Some(text) => out.push_text(text, vm),
            None if mapped.is_none() => Ok(()),
            None if mapped.is_instance_of(INT.handle(), vm) => match mapped.to_isize_saturating(vm)? {
                code @ 0..0x11_0000 => out.push(&utf8::encode(code as u32), vm),
                _ => raise!(vm, ValueError, "character mapping must be in range(0x110000)"),
            },
            None => raise!(vm, TypeError, "character mapping must return integer, None or str"),
        }
    };
    for_each_code(text, &mut map, vm)?;
    out.finish_str(vm)
}

pub fn table_from_dict<'s>(source: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
    let Some(source) = source.cast::<Dict>().filter(|source| source.is_exactly(Dict::native())) else {
        return raise!(vm, TypeError, "if you give only one argument to maketrans it must be a dict");
    };
    let table = vm.new_dict()?;
    let mut enter = |key: Handle, value: Handle, vm: &mut Vm| match key.cast::<Str>() {
        Some(key) if Text::from(key).len(vm) == 1 => {
            for_each_code(key, &mut |code, vm| table.insert(code, value, vm), vm)
        }
        Some(_) => raise!(vm, ValueError, "string keys in translate table must be of length 1"),
        None if key.is_instance_of(INT.handle(), vm) => table.insert(key, value, vm),
        None => raise!(vm, TypeError, "keys in translate table must be strings or integers"),
    };
    source.for_each_entry(&mut enter, vm)?;
    Ok(table)
}

pub fn table_from_strings<'s>(
    from: Handle,
    to: Handle<Str>,
    deleted: Option<Handle<Str>>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Dict>> {
    let Some(from) = from.cast::<Str>() else {
        return raise!(vm, TypeError, "first maketrans argument must be a string if there is a second argument");
    };
    if Text::from(from).len(vm) != Text::from(to).len(vm) {
        return raise!(vm, ValueError, "the first two maketrans arguments must have equal length");
    }
    let table = vm.new_dict()?;
    // `to` has run out by the time of the deleted characters, which so map to `None`.
    let mut at = 0;
    for keys in [from, deleted.unwrap_or(names::EMPTY)] {
        let mut enter = |key: Handle, vm: &mut Vm| {
            table.insert(key, vm.root(next_code(to, &mut at, vm).unwrap_or(Value::NONE)), vm)
        };
        for_each_code(keys, &mut enter, vm)?;
    }
    Ok(table)
}
