//! Making a function from its parts, and the attributes that only a program that studies functions asks for.

use anthill_compiler::image::CodeFlags;

use super::attributes::capture_count;
use super::{FUNCTION, Function, extra};
use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::code::Code;
use crate::types::module::Module;

/// An optional argument of the constructor.
fn optional<'a, T: Kind>(given: Option<Handle<'a>>, complaint: Packed, vm: &mut Vm) -> Result<Option<Handle<'a, T>>> {
    match given.and_then(Handle::unless_none) {
        Some(given) if !given.is::<T>() => raise!(vm, TypeError, complaint),
        given => Ok(given.and_then(Handle::cast)),
    }
}

#[methods(FUNCTION)]
impl Function {
    fn __new__<'s>(
        _class: Handle<Type>,
        #[keyword] code: Handle<Code>,
        #[keyword] globals: Handle<Dict>,
        #[keyword] name: Option<Handle>,
        #[keyword] argdefs: Option<Handle>,
        #[keyword] closure: Option<Handle>,
        #[keyword] kwdefaults: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Function>> {
        let name = optional::<Str>(name, packed!("arg 3 (name) must be None or string"), vm)?;
        let mut defaults = optional::<Tuple>(argdefs, packed!("arg 4 (defaults) must be None or tuple"), vm)?;
        let closure = optional::<Tuple>(closure, packed!("arg 5 (closure) must be None or tuple"), vm)?;
        let keyword_defaults = optional::<Dict>(kwdefaults, packed!("arg 6 (kwdefaults) must be None or dict"), vm)?;
        let (wanted, cells) = (capture_count(code.view(vm)), closure.map_or(&[][..], |cells| cells.view(vm).items()));
        if wanted > 0 && closure.is_none() {
            return raise!(vm, TypeError, "arg 5 (closure) must be tuple");
        }
        if let given = cells.len()
            && given != wanted
        {
            return raise!(vm, ValueError, "{} requires closure of length {}, not {}", code.name(vm)?, wanted, given);
        }
        if let Some(other) = cells.iter().find(|cell| !cell.get().is::<Cell>()) {
            return raise!(vm, TypeError, "arg 5 (closure) expected cell, found {t}", vm.root(other.get()));
        }
        if code.view(vm).flags().contains(CodeFlags::NAMESPACE) {
            defaults = Some(vm.new_tuple(&[globals.any()])?);
        }
        let made = Function::create(code, globals, vm)?;
        made.view(vm).defaults.set_or_clear(defaults);
        made.view(vm).closure.set_or_clear(closure.filter(|_| wanted > 0));
        made.view(vm).keyword_defaults.set_or_clear(keyword_defaults);
        // Those that the code holds belong to the function that its `def` made.
        made.set_extra(extra::ANNOTATE, Some(Handle::NONE), vm)?;
        name.map_or(Ok(()), |name| made.set_extra(extra::NAME, Some(name.any()), vm)).map(|()| made)
    }

    #[member]
    fn __closure__<'s>(this: Handle<Function>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).closure)
    }

    #[member]
    fn __builtins__<'s>(this: Handle<Function>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        this.code(vm)?;
        let builtins = vm.load(&this.view(vm).builtins);
        Ok(if builtins.is::<Module>() { builtins.attribute_dict(vm)?.map(Handle::any) } else { Some(builtins) })
    }
}
