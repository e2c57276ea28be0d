//! Bound methods.

use crate::prelude::*;
use crate::types::native_function::BUILTIN_FUNCTION;

#[object(METHOD)]
pub struct Method {
    pub function: Field,
    pub receiver: Field,
}

pub static METHOD: NativeType = NativeType::new::<Method>(&METHOD, "method");

/// A built-in method that has been bound. Python sees a `builtin_function_or_method`.
pub static BOUND_NATIVE: NativeType =
    NativeType::new::<Method>(&BOUND_NATIVE, "builtin_function_or_method").variant_of(&BUILTIN_FUNCTION);

impl Method {
    /// Binds a function as its `__get__` does.
    pub fn create<'s>(function: Handle, receiver: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let method = vm.allocate::<Method>()?;
        method.view(vm).function.set(function);
        method.view(vm).receiver.set(receiver);
        if function.get(vm).as_native_function().is_some() {
            method.get(vm).reshape(BOUND_NATIVE.value().any(), vm);
        }
        Ok(method.any())
    }
}
