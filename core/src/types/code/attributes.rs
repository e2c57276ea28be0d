//! What Python sees of a code object.

use anthill_compiler::image::{CodeFlags, CodeView};

use super::{CODE, Code};
use crate::prelude::*;

/// CPython's bits for `co_flags`.
const FLAGS: [(CodeFlags, u16); 6] = [
    (CodeFlags::ITERABLE_COROUTINE, 0x100),
    (CodeFlags::VAR_POSITIONAL, 0x4),
    (CodeFlags::VAR_KEYWORDS, 0x8),
    (CodeFlags::GENERATOR, 0x20),
    (CodeFlags::COROUTINE, 0x80),
    (CodeFlags::ASYNC_GENERATOR, 0x200),
];
const OPTIMIZED_WITH_NEW_LOCALS: u16 = 0x3;

/// One of the names that `attribute` lists.
fn listed<'a>(record: CodeView<'a>, attribute: &[u8], index: usize) -> Option<&'a [u8]> {
    let extras =
        [CodeFlags::VAR_POSITIONAL, CodeFlags::VAR_KEYWORDS].map(|flag| u32::from(record.flags().contains(flag)));
    let parameters = (record.positional_count() + record.keyword_only_count() + extras[0] + extras[1]) as usize;
    let wants_cells = match attribute {
        b"co_freevars" => return Some(record.captures().nth(index)?.name),
        b"co_names" => return record.globals().nth(index),
        other => other == b"co_cellvars",
    };
    let mut variables = record
        .variables()
        .enumerate()
        .filter(|(at, variable)| variable.is_cell == wants_cells || !wants_cells && *at < parameters);
    Some(variables.nth(index)?.1.name)
}

fn list<'s>(this: Handle<Code>, attribute: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
    let found = vm.new_list(&[])?;
    while let index = found.view(vm).len()
        && listed(this.view(vm).record(), attribute, index).is_some()
    {
        vm.scope(|vm| found.push(this.text(&|record| listed(record, attribute, index).unwrap_or(&[]), vm)?, vm))?;
    }
    Ok(found)
}

#[methods(CODE)]
impl Code {
    fn __repr__<'s>(this: Handle<Code>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (file, line) = (vm.root(this.view(vm).filename.get()), this.view(vm).record().first_line());
        message!(vm, "<code object {} at {p}, file \"{}\", line {}>", this.name(vm)?, this, file, line)
    }

    #[member]
    #[name("co_argcount co_posonlyargcount co_kwonlyargcount co_firstlineno co_flags co_nlocals")]
    fn number(this: Handle<Code>, #[own_name] name: &[u8], vm: &mut Vm) -> Result<usize> {
        let code = this.view(vm);
        Ok(usize::from(match name {
            b"co_argcount" if code.flags().contains(CodeFlags::NAMESPACE) => 0,
            b"co_argcount" => code.positional.get(),
            b"co_posonlyargcount" => code.positional_only.get(),
            b"co_kwonlyargcount" => code.keyword_only.get(),
            b"co_flags" => {
                let first = if code.flags().contains(CodeFlags::NAMESPACE) { 0 } else { OPTIMIZED_WITH_NEW_LOCALS };
                FLAGS.iter().filter(|(flag, _)| code.flags().contains(*flag)).fold(first, |bits, (_, bit)| bits | bit)
            }
            b"co_firstlineno" => return Ok(code.record().first_line() as usize),
            _ => return Ok(list(this, name, vm)?.view(vm).len()),
        }))
    }

    #[member]
    #[name("co_name co_qualname co_filename co_consts co_code co_varnames co_cellvars co_freevars co_names")]
    fn part<'s>(this: Handle<Code>, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Ok(match name {
            b"co_name" => this.name(vm)?.any(),
            b"co_qualname" => this.qualified_name(vm)?.any(),
            b"co_filename" => vm.root(this.view(vm).filename.get()),
            b"co_consts" => {
                this.link(vm)?;
                let constants = vm.new_unfilled_tuple(this.view(vm).items().len())?;
                Field::copy(constants.view(vm).items(), this.view(vm).items());
                // Such code may be given to another function before its own `def` has run.
                this.view(vm).items().iter().filter_map(|constant| constant.get().view_as()).for_each(Code::share);
                constants.any()
            }
            b"co_code" => this.instructions(vm)?.any(),
            _ => list(this, name, vm)?.to_tuple(vm)?.any(),
        })
    }
}
