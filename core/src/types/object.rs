//! `object`

use crate::object::attribute::{Viewpoint, default_get, default_set, no_attribute};
use crate::prelude::*;

#[object(OBJECT)]
pub struct Object {}

pub static OBJECT: NativeType =
    NativeType::new::<Object>(&OBJECT, "object").without_base().subclassable().methods(&[&OBJECT_METHODS]);

#[methods(OBJECT)]
impl Object {
    fn __new__<'s>(class: Handle<Type>, _rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Object>> {
        vm.instantiate(class, 0)
    }

    fn __init__(_this: Handle, _rest: Args) {}

    fn __getattribute__<'s>(this: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let name = vm.intern(name)?;
        default_get(this, name, Viewpoint::Instance, vm)?.ok_or_else(|| no_attribute(this, name, vm))
    }

    fn __setattr__(this: Handle, name: Handle<Str>, value: Handle, vm: &mut Vm) -> Result<()> {
        default_set(this, vm.intern(name)?, Some(value), Viewpoint::Instance, vm)
    }

    fn __delattr__(this: Handle, name: Handle<Str>, vm: &mut Vm) -> Result<()> {
        default_set(this, vm.intern(name)?, None, Viewpoint::Instance, vm)
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "<{t} object at {p}>", this, this)
    }

    fn __str__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.repr(vm)
    }

    fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
        Ok(((vm.identity(this)? >> 2) as isize) & Value::SMALL_MAX)
    }
}
