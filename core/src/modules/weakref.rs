//! `_weakref`, on which `lib/weakref.py` and `lib/abc.py` build.

use crate::prelude::*;
use crate::types::weakref::WEAK_REFERENCE;

pub static WEAKREF: NativeModule = NativeModule::new("_weakref")
    .functions(&[&WEAKREF_FUNCTIONS])
    .constants(&[("ref", Constant::class(&WEAK_REFERENCE))]);

struct Weakref;

#[functions(WEAKREF)]
impl Weakref {
    fn getweakrefs<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let found = vm.new_list(&[])?;
        found.reserve(vm.watchers().filter(|weak| weak.refers_to(object)).count(), vm)?;
        for weak in vm.watchers().filter(|weak| weak.refers_to(object)) {
            found.view(vm).try_push(weak.value());
        }
        Ok(found)
    }
}
