//! Type parameters and aliases, whose classes are written in Python.

use super::INTRINSICS;
use crate::prelude::*;

fn call_helper<'s>(name: &str, arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    vm.import_member("_typing", name)?.call_with(arguments, vm)
}

struct Generics;

#[functions(INTRINSICS)]
impl Generics {
    #[name("TypeParameter")]
    fn parameter<'s>(arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_helper("_type_parameter", arguments, vm)
    }

    #[name("TypeAlias")]
    fn alias<'s>(arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_helper("_type_alias", arguments, vm)
    }

    #[name("GenericBase")]
    fn base<'s>(arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_helper("_generic_base", arguments, vm)
    }
}
