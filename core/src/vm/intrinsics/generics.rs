//! Type parameters and aliases, whose classes are written in Python.

use super::INTRINSICS;
use crate::prelude::*;

const HELPERS: [&str; 3] = ["_type_parameter", "_type_alias", "_generic_base"];

struct Generics;

#[functions(INTRINSICS)]
impl Generics {
    #[name("TypeParameter TypeAlias GenericBase")]
    fn make<'s>(arguments: Args, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.import_member("_typing", HELPERS[which])?.call_with(arguments, vm)
    }
}
