//! Shorthands for cold code, where a call is shorter than what it does and a name is not worth a place in ROM.

use crate::prelude::*;

impl Handle<'_> {
    /// `getattr(self, name, None)`
    #[inline(never)]
    pub fn find_named<'s>(self, name: &str, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        self.find_attribute(vm.intern_text(name.as_bytes())?, vm)
    }

    /// `self.name = value`
    #[inline(never)]
    pub fn set_named(self, name: &str, value: Handle, vm: &mut Vm) -> Result<()> {
        self.set_attribute(vm.intern_text(name.as_bytes())?, value, vm)
    }

    /// `self.name(*arguments)`
    #[inline(never)]
    pub fn call_named<'s>(self, name: &str, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.call_method(vm.intern_text(name.as_bytes())?, arguments, vm)
    }
}
