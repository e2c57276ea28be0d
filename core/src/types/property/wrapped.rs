//! `classmethod` and `staticmethod`.
//!
//! They copy the name and the like of what they wrap into a dict. To save RAM, an exact one that wraps
//! a function does so only when it is asked.

use super::is_abstract;
use crate::object::attribute::no_attribute;
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::method::Method;

#[object(CLASS_METHOD)]
pub struct WrappedFunction {
    has_copied: Raw<bool>,
    pub function: Field,
    dict: Field<Dict>,
}

pub static CLASS_METHOD: NativeType = NativeType::new::<WrappedFunction>(&CLASS_METHOD, "classmethod")
    .with_dict()
    .subclassable()
    .methods(&[&CLASS_METHOD_METHODS]);
pub static STATIC_METHOD: NativeType = NativeType::new::<WrappedFunction>(&STATIC_METHOD, "staticmethod")
    .with_dict()
    .subclassable()
    .methods(&[&STATIC_METHOD_METHODS, &calling::STATIC_METHOD_METHODS]);

impl WrappedFunction {
    pub fn create<'s>(class: &'static NativeType, function: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let wrapper = vm.instantiate::<WrappedFunction>(class.handle(), 0)?;
        wrapper.view(vm).function.set(function);
        Ok(wrapper.any())
    }
}

fn copy_attributes(this: Handle<WrappedFunction>, vm: &mut Vm) -> Result<()> {
    let Some(function) = vm.root_field(&this.view(vm).function).filter(|_| !this.view(vm).has_copied.get()) else {
        return Ok(());
    };
    this.view(vm).has_copied.set(true);
    for &name in &[names::__module__, names::__name__, names::__qualname__, names::__doc__, names::__annotations__] {
        // Annotations are evaluated only when they are asked for.
        if !(name == names::__annotations__ && function.is::<Function>())
            && let Some(value) = function.find_attribute(name, vm)?
        {
            this.set_attribute(name, value, vm)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn kind(this: Handle<WrappedFunction>, vm: &Vm) -> &'static str {
    if this.is_instance_of(STATIC_METHOD.handle(), vm) { "static" } else { "class" }
}

fn wrapped<'s>(this: Handle<WrappedFunction>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let kind = kind(this, vm);
    vm.root_field(&this.view(vm).function)
        .map_or_else(|| raise!(vm, RuntimeError, "uninitialized {}method object", kind), Ok)
}

#[methods(CLASS_METHOD, STATIC_METHOD)]
impl WrappedFunction {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, WrappedFunction>> {
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle<WrappedFunction>, function: Handle, vm: &mut Vm) -> Result<()> {
        if this.view(vm).function.is_set() {
            vm.cache.clear();
        }
        this.view(vm).function.set(function);
        this.view(vm).has_copied.set(false);
        let can_wait = function.is::<Function>() && this.class(vm).get(vm).as_native().is_some();
        if can_wait { Ok(()) } else { copy_attributes(this, vm) }
    }

    fn __get__<'s>(
        this: Handle<WrappedFunction>,
        instance: Handle,
        owner: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let function = wrapped(this, vm)?;
        if this.is_instance_of(STATIC_METHOD.handle(), vm) {
            return Ok(function);
        }
        Ok(Method::create_plain(function, instance.owner_for_get(owner, vm)?, vm)?.any())
    }

    fn __repr__<'s>(this: Handle<WrappedFunction>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let kind = kind(this, vm);
        message!(vm, "<{}method({r})>", kind, vm.load(&this.view(vm).function))
    }

    #[member]
    #[name("__func__ __wrapped__")]
    fn get_function<'s>(this: Handle<WrappedFunction>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).function)
    }

    #[getter]
    #[name("__module__ __name__ __qualname__ __doc__ __annotations__ __dict__")]
    fn copied<'s>(this: Handle<WrappedFunction>, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        copy_attributes(this, vm)?;
        let name = vm.intern_text(name)?;
        match this
            .attribute_dict(vm)?
            .and_then(|dict| if name == names::__dict__ { Some(dict.any()) } else { dict.named(name, vm) })
        {
            Some(value) => Ok(value),
            None if name == names::__annotations__ => wrapped(this, vm)?.get_attribute(name, vm),
            None if name == names::__doc__ => Ok(Handle::NONE),
            None => Err(no_attribute(this.any(), name, vm)),
        }
    }

    #[setter]
    #[name("__module__")]
    fn set_copied(
        this: Handle<WrappedFunction>,
        #[own_name] name: &[u8],
        value: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        copy_attributes(this, vm)?;
        let name = vm.intern_text(name)?;
        if name == names::__dict__ {
            return vm.root(crate::types::object::dict_descriptor()).assign_through(this.any(), value, vm);
        }
        let is_done = this.assign_own_attribute(name, value, vm)?;
        if is_done { Ok(()) } else { Err(no_attribute(this.any(), name, vm)) }
    }

    #[getter]
    fn __isabstractmethod__(this: Handle<WrappedFunction>, vm: &mut Vm) -> Result<bool> {
        is_abstract(vm.load(&this.view(vm).function), vm)
    }
}

mod calling {
    use super::*;

    #[methods(STATIC_METHOD)]
    impl WrappedFunction {
        fn __call__<'s>(this: Handle<WrappedFunction>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            wrapped(this, vm)?.call_with(args, vm)
        }
    }
}
