//! `dict`

mod methods;
mod order;
pub mod proxy;
mod table;
pub mod views;

pub use table::hash_of;

use crate::features::{WHOLE_LANGUAGE, when};
pub use crate::heap::Dict;
use crate::prelude::*;
use crate::types::exact::has_method_of;

pub static DICT: NativeType = NativeType::new::<Dict>(&DICT, "dict")
    .matches_mapping()
    .subclassable()
    .unhashable()
    .methods(&[&methods::DICT_METHODS, when(WHOLE_LANGUAGE, &crate::types::sequence::generic::DICT_METHODS)]);

/// Whether going through the entries of this dict is what iterating over it would do.
pub fn has_plain_order(dict: Handle, vm: &Vm) -> bool {
    has_method_of(dict.get(vm), &DICT, names::__iter__, vm)
}

impl Handle<'_> {
    /// Calls `visit` with each key and value of a mapping. False, having done nothing, if this has no `keys`.
    pub fn for_each_pair(
        self,
        visit: &mut dyn FnMut(Handle, Handle, &mut Vm) -> Result<()>,
        vm: &mut Vm,
    ) -> Result<bool> {
        vm.scope(|vm| {
            if let Some(dict) = self.cast::<Dict>().filter(|_| has_plain_order(self, vm)) {
                return dict.for_each_entry(visit, vm).map(|()| true);
            }
            let Some(keys) = self.find_attribute(names::keys, vm)? else { return Ok(false) };
            let keys = keys.call(&[], vm)?.to_list(vm)?;
            keys.for_each(|key, vm| visit(key, self.get_item(key, vm)?, vm), vm).map(|()| true)
        })
    }
}

impl Handle<'_, Dict> {
    /// The value whose key is a str with the text of `name`.
    #[inline(never)]
    pub fn named<'s>(self, name: Handle<Str>, vm: &Vm<'s>) -> Option<Handle<'s>> {
        vm.root_field(self.view(vm).find_name(name.get(vm), vm)?)
    }
}
