//! The `class` statement, `isinstance` and `issubclass`.

use anthill_compiler::image::CodeFlags;

use super::BUILTINS;
use crate::error::packed;
use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::function::Function;
use crate::types::sequence::item_at;
use crate::types::type_object::{TYPE, create_class, most_derived_metaclass};

/// Enough for the body of a small class, without growing.
const NAMESPACE_ROOM: usize = 10;

/// The bases, with what `__mro_entries__` gives in place of any that is not a class.
fn resolve_bases<'s>(given: Handle<'s, Tuple>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let (bases, mut has_changed) = (vm.new_list(&[])?, false);
    given.each_member(
        &mut |base, vm| {
            let hook = if base.is::<Type>() { None } else { base.find_attribute(names::__mro_entries__, vm)? };
            let Some(hook) = hook else { return bases.push(base, vm) };
            let entries = hook.call(&[given.any()], vm)?;
            if !entries.is::<Tuple>() {
                return raise!(vm, TypeError, "__mro_entries__ must return a tuple");
            }
            has_changed = true;
            bases.extend_from(entries, vm)
        },
        vm,
    )?;
    if has_changed { bases.to_tuple(vm) } else { Ok(given) }
}

/// Calls a metaclass or its `__prepare__`.
#[inline(never)]
fn call_maker<'s>(
    maker: Handle,
    positional: &[Handle],
    keywords: Option<Handle<Dict>>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let positional = vm.new_tuple(positional)?;
    let args = vm.spread(positional.any(), keywords)?;
    // Nothing can change `type`, so its `__call__` and `__init__` need not be looked for.
    if maker == TYPE.value() { create_class(TYPE.handle(), args, vm) } else { maker.call_with(args, vm) }
}

/// A body whose methods use `__class__` returns its cell, which must now hold the class.
#[inline(never)]
fn check_class_cell(cell: Handle, name: Handle, class: Handle, vm: &mut Vm) -> Result<()> {
    let Some(cell) = cell.get(vm).view_as::<Cell>().filter(|_| class.is::<Type>()) else { return Ok(()) };
    match cell.content.find() {
        Some(held) if held == class => Ok(()),
        Some(other) => raise!(vm, TypeError, "__class__ set to {r} defining {r} as {r}", vm.root(other), name, class),
        None => {
            let template =
                packed!("__class__ not set defining {r} as {r}. Was __classcell__ propagated to type.__new__?");
            raise!(vm, RuntimeError, template, name, class)
        }
    }
}

struct Classes;

#[functions(BUILTINS)]
impl Classes {
    fn __build_class__<'s>(args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (Some(body), Some(name)) = (args.positional().get(0), args.positional().get(1)) else {
            return raise!(vm, TypeError, "__build_class__: not enough arguments");
        };
        let Some(code) = body.get(vm).view_as::<Function>().and_then(|body| body.code.view()) else {
            return raise!(vm, TypeError, "__build_class__: func must be a function");
        };
        let takes_namespace = code.flags().contains(CodeFlags::NAMESPACE);
        if !name.is::<Str>() {
            return raise!(vm, TypeError, "__build_class__: name is not a string");
        }
        let given_bases = vm.tuple_of(args.positional().skip(2))?;
        let bases = resolve_bases(given_bases, vm)?;
        let (mut keywords, mut metaclass) = (None, None);
        if args.has_keywords() {
            metaclass = keywords.insert(args.keywords_as_dict(vm)?).remove(vm.new_str("metaclass")?.any(), vm)?;
        }
        let mut metaclass = metaclass.unwrap_or_else(|| match item_at(bases.any(), 0, vm) {
            Some(first_base) => first_base.class(vm).any(),
            None => TYPE.handle().any(),
        });
        if let Some(class) = metaclass.cast() {
            metaclass = most_derived_metaclass(class, bases, vm)?.any();
        }

        let is_type = metaclass == TYPE.value();
        let namespace = match if is_type { None } else { metaclass.find_attribute(names::__prepare__, vm)? } {
            Some(prepare) => call_maker(prepare, &[name, bases.any()], keywords, vm)?,
            None => Dict::with_capacity(NAMESPACE_ROOM, vm)?.any(),
        };
        if vm.special(namespace.get(vm), names::__getitem__).is_none() {
            let maker =
                if metaclass.is::<Type>() { metaclass.into() } else { crate::error::Argument::from("<metaclass>") };
            return raise!(vm, TypeError, "{n}.__prepare__() must return a mapping, not {t}", maker, namespace);
        }
        let cell = body.call(&[namespace][..usize::from(takes_namespace)], vm)?;
        if bases != given_bases {
            namespace.set_item(names::__orig_bases__.any(), given_bases.any(), vm)?;
        }
        let class = call_maker(metaclass, &[name, bases.any(), namespace], keywords, vm)?;
        check_class_cell(cell, name, class, vm).map(|()| class)
    }

    fn isinstance(object: Handle, classes: Handle, vm: &mut Vm) -> Result<bool> {
        object.is_instance(classes, vm)
    }

    fn issubclass(class: Handle, classes: Handle, vm: &mut Vm) -> Result<bool> {
        class.is_subclass(classes, vm)
    }
}
