//! The types of functions written in Rust.

use crate::object::Native;
use crate::prelude::*;

pub static BUILTIN_FUNCTION: NativeType = NativeType::new::<Native>(&BUILTIN_FUNCTION, "builtin_function_or_method");
pub static METHOD_DESCRIPTOR: NativeType =
    NativeType::new::<Native>(&METHOD_DESCRIPTOR, "method_descriptor").methods(&[&METHOD_DESCRIPTOR_METHODS]);
pub static CLASS_METHOD_DESCRIPTOR: NativeType =
    NativeType::new::<Native>(&CLASS_METHOD_DESCRIPTOR, "classmethod_descriptor")
        .methods(&[&CLASS_METHOD_DESCRIPTOR_METHODS]);
pub static ACCESSOR: NativeType = NativeType::new::<Native>(&ACCESSOR, "getset_descriptor")
    .methods(&[&ACCESSOR_METHODS, &assignment::ACCESSOR_METHODS]);

struct Descriptor;

#[methods(METHOD_DESCRIPTOR, CLASS_METHOD_DESCRIPTOR, ACCESSOR)]
impl Descriptor {
    fn __get__<'s>(this: Handle, instance: Handle, owner: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let owner =
            owner.and_then(Handle::unless_none).map_or(instance.class(vm).any(), |owner| vm.root(owner.get(vm)));
        this.bind(instance.unless_none(), owner, vm)
    }
}

mod assignment {
    use super::*;

    #[methods(ACCESSOR)]
    impl Descriptor {
        fn __set__(this: Handle, instance: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
            this.assign_through(instance, Some(value), vm)
        }

        fn __delete__(this: Handle, instance: Handle, vm: &mut Vm) -> Result<()> {
            this.assign_through(instance, None, vm)
        }
    }
}
