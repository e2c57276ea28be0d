//! Bound methods.

use crate::object::attribute::{Viewpoint, attribute_name, default_get};
use crate::prelude::*;
use crate::types::native_function::{BUILTIN_FUNCTION, calling, equality};

#[object(METHOD)]
pub struct Method {
    pub function: Field,
    pub receiver: Field,
}

pub static METHOD: NativeType = NativeType::new::<Method>(&METHOD, "method").weakly_referable().methods(&[
    &METHOD_METHODS,
    &calling::METHOD_METHODS,
    &equality::METHOD_METHODS,
]);

/// A built-in method that has been bound. Python sees a `builtin_function_or_method`.
pub static BOUND_NATIVE: NativeType =
    NativeType::new::<Method>(&BOUND_NATIVE, "builtin_function_or_method").variant_of(&BUILTIN_FUNCTION);

impl Method {
    /// Binds a function as its `__get__` does.
    pub fn create<'s>(function: Handle, receiver: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let method = Method::create_plain(function, receiver, vm)?;
        if function.get(vm).as_native_function().is_some() {
            method.get(vm).reshape(BOUND_NATIVE.value().any(), vm);
        }
        Ok(method.any())
    }

    /// `types.MethodType(function, receiver)`
    #[inline]
    pub fn create_plain<'s>(function: Handle, receiver: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Method>> {
        let method = vm.allocate::<Method>()?;
        method.view(vm).function.set(function);
        method.view(vm).receiver.set(receiver);
        Ok(method)
    }
}

#[methods(METHOD)]
impl Method {
    /// What a method lacks, it takes from its function.
    fn __getattribute__<'s>(this: Handle<Method>, name: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let name = attribute_name(name, vm)?;
        match default_get(this.any(), name, Viewpoint::Instance, vm)?.filter(|_| name != names::__doc__) {
            Some(value) => Ok(value),
            None => vm.load(&this.view(vm).function).get_attribute(name, vm),
        }
    }

    fn __get__<'a>(this: Handle<'a>, _instance: Handle, _owner: Option<Handle>) -> Handle<'a> {
        this
    }

    fn __repr__<'s>(this: Handle<Method>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let function = vm.load(&this.view(vm).function);
        let name = match function.find_attribute(names::__qualname__, vm)? {
            None => function.find_attribute(names::__name__, vm)?,
            name => name,
        };
        let name = name.filter(|name| name.is::<Str>()).map_or("?".into(), crate::error::Argument::from);
        message!(vm, "<bound method {} of {r}>", name, vm.load(&this.view(vm).receiver))
    }

    #[member]
    #[name("__func__ __self__")]
    fn part<'s>(this: Handle<Method>, #[which] which: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(if which == 0 { &this.view(vm).function } else { &this.view(vm).receiver }.get())
    }

    fn __new__<'s>(
        _class: Handle<Type>,
        function: Handle,
        receiver: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Method>> {
        if !function.is_callable(vm) {
            return raise!(vm, TypeError, "first argument must be callable");
        }
        if receiver.is_none() {
            return raise!(vm, TypeError, "instance must not be None");
        }
        Method::create_plain(function, receiver, vm)
    }
}
