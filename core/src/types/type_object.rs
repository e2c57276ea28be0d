//! `type`

use crate::object::Class;
use crate::object::attribute::{Viewpoint, default_get, default_set, no_attribute};
use crate::prelude::*;

pub static TYPE: NativeType = NativeType::new::<Class>(&TYPE, "type").subclassable().methods(&[&TYPE_METHODS]);

#[methods(TYPE)]
impl Class {
    fn __call__<'s>(this: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.construct(args, vm)
    }

    fn __getattribute__<'s>(this: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let name = vm.intern(name)?;
        default_get(this, name, Viewpoint::Class, vm)?.ok_or_else(|| no_attribute(this, name, vm))
    }

    fn __setattr__(this: Handle, name: Handle<Str>, value: Handle, vm: &mut Vm) -> Result<()> {
        default_set(this, vm.intern(name)?, Some(value), Viewpoint::Class, vm)
    }

    fn __delattr__(this: Handle, name: Handle<Str>, vm: &mut Vm) -> Result<()> {
        default_set(this, vm.intern(name)?, None, Viewpoint::Class, vm)
    }
}
