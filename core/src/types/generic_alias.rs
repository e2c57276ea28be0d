//! Subscripting a class.

use crate::prelude::*;

/// `class[key]`, where the metaclass has no `__getitem__`.
pub fn class_get_item<'s>(class: Handle<Type>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match class.find_attribute(names::__class_getitem__, vm)?.and_then(Handle::unless_none) {
        Some(method) => method.call(&[key], vm),
        None => raise!(vm, TypeError, "type '{n}' is not subscriptable", class),
    }
}
