//! Modules.

use crate::prelude::*;

#[object(MODULE)]
pub struct Module {
    pub native: Raw<Option<&'static NativeModule>>,
    /// Whether `native` may have members that the dict lacks so far.
    pub is_incomplete: Raw<bool>,
    pub dict: Field<Dict>,
}

pub static MODULE: NativeType = NativeType::new::<Module>(&MODULE, "module").with_dict().subclassable();

impl Module {
    pub fn create<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Module>> {
        let module = vm.allocate::<Module>()?;
        module.set_own_attribute(names::__name__, name.any(), vm)?;
        module.set_own_attribute(names::__doc__, Handle::NONE, vm)?;
        Ok(module)
    }
}

impl Handle<'_, Module> {
    pub fn name<'s>(self, vm: &Vm<'s>) -> Option<Handle<'s, Str>> {
        Some(vm.root(self.get(vm).any().own_attribute(names::__name__.get(vm), vm)?.get().cast()?))
    }

    /// Brings a built-in module's member into its dict, if it has one with this interned name.
    pub fn fetch_member(self, name: Handle<Str>, vm: &mut Vm) -> Result<()> {
        let Some(native) = self.view(vm).native.get().filter(|_| self.view(vm).is_incomplete.get()) else {
            return Ok(());
        };
        if self.get(vm).any().own_attribute(name.get(vm), vm).is_some() {
            return Ok(());
        }
        vm.scope(|vm| match native.member(name, vm)? {
            Some(member) => self.set_own_attribute(name, member, vm).map(drop),
            None => Ok(()),
        })
    }

    /// Brings in all of them.
    pub fn complete(self, vm: &mut Vm) -> Result<()> {
        if let Some(native) = self.view(vm).native.get().filter(|_| self.view(vm).is_incomplete.get()) {
            native.each_name(&mut |name| vm.scope(|vm| self.fetch_member(vm.intern_text(name)?, vm)))?;
            self.view(vm).is_incomplete.set(false);
        }
        Ok(())
    }
}
