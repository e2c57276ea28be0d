//! The built-in functions that apply to any object.

use super::BUILTINS;
use crate::object::Native;
use crate::object::attribute::attribute_name;
use crate::prelude::*;

struct Objects;

#[functions(BUILTINS)]
impl Objects {
    fn len(object: Handle, vm: &mut Vm) -> Result<usize> {
        object.len(vm)
    }

    fn repr<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        object.repr(vm)
    }

    fn ascii<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        object.ascii(vm)
    }

    fn format<'s>(
        object: Handle,
        #[default(names::EMPTY)] spec: Handle<Str>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        object.format(spec, vm)
    }

    fn hash(object: Handle, vm: &mut Vm) -> Result<isize> {
        object.hash(vm)
    }

    fn id<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let identity = vm.identity(object)?;
        vm.new_int(identity as i64)
    }

    fn callable(object: Handle, vm: &mut Vm) -> bool {
        object.is_callable(vm)
    }

    fn getattr<'s>(object: Handle, name: Handle, default: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let name = attribute_name(name, vm)?;
        if let Some(value) = vm.remembered_attribute(object.get(vm), name.get(vm)) {
            return Ok(vm.root(value));
        }
        match default {
            Some(default) => Ok(object.find_attribute(name, vm)?.unwrap_or_else(|| vm.root(default.get(vm)))),
            None => object.get_attribute(name, vm),
        }
    }

    fn hasattr(object: Handle, name: Handle, vm: &mut Vm) -> Result<bool> {
        let name = attribute_name(name, vm)?;
        Ok(vm.remembered_attribute(object.get(vm), name.get(vm)).is_some()
            || object.find_attribute(name, vm)?.is_some())
    }

    fn setattr(object: Handle, name: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        object.assign_attribute(attribute_name(name, vm)?, Some(value), vm)
    }

    fn delattr(object: Handle, name: Handle, vm: &mut Vm) -> Result<()> {
        object.assign_attribute(attribute_name(name, vm)?, None, vm)
    }
}

pub const LEN: &Native = Native::named(&BUILTINS_FUNCTIONS, "len");

pub mod helping {
    use super::*;

    #[functions(BUILTINS)]
    impl Objects {
        fn help<'s>(args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            vm.import_member("_help", "help")?.call_with(args, vm)
        }
    }
}
