//! `set` and `frozenset`

use crate::prelude::*;

#[object(SET)]
pub struct Set {}

pub static SET: NativeType = NativeType::new::<Set>(&SET, "set").subclassable().unhashable();
pub static FROZENSET: NativeType = NativeType::new::<Set>(&FROZENSET, "frozenset").subclassable();

impl Handle<'_, Set> {
    pub fn insert(self, _item: Handle, vm: &mut Vm) -> Result<()> {
        raise!(vm, SystemError, "set is not built in")
    }

    /// `self.update(iterable)`
    pub fn insert_all(self, iterable: Handle, vm: &mut Vm) -> Result<()> {
        iterable.for_each(|item, vm| self.insert(item, vm), vm)
    }
}
