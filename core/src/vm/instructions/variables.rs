//! Locals, cells, globals and the names of a class body.

use anthill_compiler::isa::Op;

use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::code::Code;
use crate::types::exception::Detail;
use crate::types::module::Module;
use crate::vm::step::{Flow, NEXT, Step};

/// These come here only when they are wide.
pub fn load_simple(step: &Step, vm: &mut Vm) -> Result<Flow> {
    step.finish(match step.op {
        Op::Move => step.handle(step.b).get(vm),
        Op::LoadConstant => step.constant(step.long(), vm),
        Op::LoadInteger => Value::wrapping_small((step.long() as i16).into()),
        Op::LoadBool => Value::bool(step.b != 0),
        _ => Value::NONE,
    })
}

pub fn clear_or_check(step: &Step, vm: &mut Vm) -> Result<Flow> {
    match step.op {
        Op::Clear => step.slot(step.a, vm).clear(),
        _ if !step.slot(step.a, vm).is_set() => return unbound_local(step.a, vm),
        _ => {}
    }
    step.next()
}

fn running_code<'s>(vm: &Vm<'s>) -> Handle<'s, Code> {
    vm.root(vm.running().code().value())
}

#[cold]
fn unbound_local(register: usize, vm: &mut Vm) -> Result<Flow> {
    let (offset, register) = (vm.running().offset(), (register / NEXT) as u32);
    let name = running_code(vm).text(
        &|record| {
            let in_scope =
                record.variables().filter(|variable| variable.register == register && variable.range.contains(&offset));
            in_scope.last().map_or(&[], |variable| variable.name)
        },
        vm,
    )?;
    name_error(
        UnboundLocalError,
        packed!("cannot access local variable '{}' where it is not associated with a value"),
        name,
        vm,
    )
}

#[cold]
fn name_error(class: Handle<Type>, template: Packed, name: Handle<Str>, vm: &mut Vm) -> Result<Flow> {
    vm.raise_message(class, template, &[name.into()]);
    let error = vm.take_exception();
    if error.is_instance_of(NameError, vm) {
        error.set_detail(Detail::NAME, name.any(), vm)?;
    }
    Err(vm.reraise(error))
}

pub fn make_cell(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let cell = vm.allocate::<Cell>()?;
    cell.view(vm).content.copy_from(step.slot(step.a, vm));
    step.finish(cell)
}

pub fn access_cell(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let is_free = matches!(step.op, Op::LoadFree | Op::StoreFree | Op::DeleteFree);
    let cell = match vm.running().function().closure.view() {
        Some(closure) if is_free => closure.items()[step.b].get(),
        _ => step.slot(step.b, vm).get(),
    };
    match (step.op, cell.view_as::<Cell>().map(|cell| &cell.content)) {
        (Op::StoreCell | Op::StoreFree, Some(content)) => content.set(step.handle(step.a)),
        (Op::LoadCell | Op::LoadFree, Some(content)) if content.is_set() => return step.finish(content.get()),
        (_, Some(content)) if content.is_set() => content.clear(),
        _ if is_free => {
            let name = running_code(vm)
                .text(&|record| record.captures().nth(step.b).map_or(&[], |capture| capture.name), vm)?;
            let template =
                packed!("cannot access free variable '{}' where it is not associated with a value in enclosing scope");
            return name_error(NameError, template, name, vm);
        }
        _ => return unbound_local(step.b, vm),
    }
    step.next()
}

/// Looks `name` up in a namespace, and has the running code remember the place as its global `index`.
fn find_in<'s>(
    namespace: Handle,
    name: Handle<Str>,
    index: Option<usize>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    let Some(dict) = namespace.get(vm).view_exact::<Dict>() else { return namespace.find_item(name.any(), vm) };
    let Some(place) = dict.find_name(name.get(vm), vm) else { return Ok(None) };
    index.inspect(|&index| vm.remember_global(index, dict, place));
    Ok(Some(vm.root(place.get())))
}

impl<'s> Vm<'s> {
    /// Looks an interned `name` up in the running function's builtins.
    pub fn find_builtin(&mut self, name: Handle<Str>) -> Result<Option<Handle<'s>>> {
        self.escape_option(|vm| find_builtin(name, None, vm))
    }
}

fn find_builtin<'s>(name: Handle<Str>, index: Option<usize>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let mut builtins = vm.root(vm.current_builtins().get());
    if let Some(module) = builtins.cast::<Module>() {
        module.fetch_member(name, vm)?;
        builtins = module.dict_in_use(vm)?.map_or(builtins, Handle::any);
    }
    find_in(builtins, name, index, vm)
}

pub fn load_global(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (frame, index) = (vm.running(), step.long());
    let (name, globals) = (vm.root(frame.code().global_name(index)), vm.root(frame.globals()));
    let mut found = None;
    if step.op == Op::LoadName && step.handle(0) != globals {
        found = find_in(step.handle(0), name, None, vm)?;
    }
    if found.is_none() {
        found = find_in(globals.any(), name, Some(index), vm)?;
    }
    if found.is_none() {
        found = find_builtin(name, Some(index), vm)?;
    }
    match found {
        Some(value) => step.finish(value),
        None => name_error(NameError, packed!("name '{}' is not defined"), name, vm),
    }
}

pub fn assign_global(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (frame, index) = (vm.running(), step.long());
    let (name, globals) = (vm.root(frame.code().global_name(index)), vm.root(frame.globals()));
    let is_global = matches!(step.op, Op::StoreGlobal | Op::DeleteGlobal);
    let namespace = if is_global { globals.any() } else { step.handle(0) };
    let in_globals = is_global || namespace == globals && globals.is_exactly(Dict::native());
    match step.op {
        Op::StoreGlobal | Op::StoreName if in_globals => {
            let position = globals.insert_or_keep(name.any(), step.handle(step.a), true, vm)?;
            vm.remember_global(index, globals.view(vm), &globals.view(vm).entries()[position].value);
        }
        Op::StoreName => namespace.set_item(name.any(), step.handle(step.a), vm)?,
        _ => {
            let removed = match in_globals {
                true => globals.remove(name.any(), vm)?.map(drop),
                false => {
                    namespace.delete_item(name.any(), vm).map(Some).or_else(|_| vm.catch(KeyError).map(|()| None))?
                }
            };
            if removed.is_none() {
                return name_error(NameError, packed!("name '{}' is not defined"), name, vm);
            }
        }
    }
    step.next()
}

pub fn jump_if_in_namespace(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let found = find_in(step.handle(step.b), step.name(vm), None, vm)?;
    step.jump_if(found.inspect(|&value| step.slot(step.a, vm).set(value)).is_some())
}

pub fn load_build_class(step: &Step, vm: &mut Vm) -> Result<Flow> {
    match find_builtin(names::__build_class__, None, vm)? {
        Some(builder) => step.finish(builder),
        None => raise!(vm, NameError, "__build_class__ not found"),
    }
}
