//! The types of functions written in Rust.

use crate::object::{Native, NativeKind};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::function::FUNCTION;
use crate::types::method::{METHOD, Method};

pub static BUILTIN_FUNCTION: NativeType = NativeType::new::<Native>(&BUILTIN_FUNCTION, "builtin_function_or_method")
    .flag(TypeFlags::VARIED)
    .weakly_referable()
    .methods(&[
        &naming::BUILTIN_FUNCTION_METHODS,
        &calling::BUILTIN_FUNCTION_METHODS,
        &equality::BUILTIN_FUNCTION_METHODS,
        &BUILTIN_FUNCTION_METHODS,
    ]);
pub static METHOD_DESCRIPTOR: NativeType =
    NativeType::new::<Native>(&METHOD_DESCRIPTOR, "method_descriptor").methods(&[
        &binding::METHOD_DESCRIPTOR_METHODS,
        &naming::METHOD_DESCRIPTOR_METHODS,
        &calling::METHOD_DESCRIPTOR_METHODS,
    ]);
pub static CLASS_METHOD_DESCRIPTOR: NativeType =
    NativeType::new::<Native>(&CLASS_METHOD_DESCRIPTOR, "classmethod_descriptor").methods(&[
        &binding::CLASS_METHOD_DESCRIPTOR_METHODS,
        &naming::CLASS_METHOD_DESCRIPTOR_METHODS,
        &calling::CLASS_METHOD_DESCRIPTOR_METHODS,
    ]);
pub static ACCESSOR: NativeType = NativeType::new::<Native>(&ACCESSOR, "getset_descriptor").methods(&[
    &binding::ACCESSOR_METHODS,
    &naming::ACCESSOR_METHODS,
    &assignment::ACCESSOR_METHODS,
]);

struct Builtin;

/// The row behind a built-in function, and the object that it is bound to.
fn unbind<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<(&'static Native, Option<Handle<'s>>)> {
    let method = this.get(vm).view_as::<Method>();
    match method.map_or(this.get(vm), |method| method.function.get()).as_native_function() {
        Some(native) => Ok((native, method.map(|method| vm.load(&method.receiver)))),
        None => Err(vm.raise_class(TypeError)),
    }
}

/// Whether CPython has a slot for the method, and so calls it a wrapper.
pub fn is_slot(native: &Native, vm: &Vm) -> bool {
    const LOOKED_UP_BY_NAME: &str = "__bytes__ __complex__ __dir__ __enter__ __exit__ __format__ __instancecheck__ \
        __length_hint__ __missing__ __reversed__ __round__ __set_name__ __subclasscheck__";
    let name = native.name();
    native.kind() == NativeKind::Method
        && matches!(name, [b'_', b'_', ..])
        && vm.find_interned(name).is_some_and(|name| !vm.arena.contains(name.word()))
        && !is_among(name, LOOKED_UP_BY_NAME)
}

#[methods(BUILTIN_FUNCTION)]
impl Builtin {
    #[getter]
    fn __self__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let (native, receiver) = unbind(this, vm)?;
        match native.owner_module() {
            Some(module) if core::ptr::eq(module, vm.outer.builtins) => Ok(vm.root_field(&vm[Root::Builtins])),
            Some(module) => vm.load(&vm[Root::Modules]).find_item(vm.new_str(module.name)?.any(), vm),
            None if native.is_new() => Ok(native.owner_type().map(|owner| owner.handle().any())),
            None => Ok(receiver),
        }
    }

    #[getter]
    fn __module__(this: Handle, vm: &mut Vm) -> Result<Option<&'static str>> {
        Ok(unbind(this, vm)?.0.owner_module().map(|module| module.name))
    }
}

mod naming {
    use super::*;

    #[methods(BUILTIN_FUNCTION, METHOD_DESCRIPTOR, CLASS_METHOD_DESCRIPTOR, ACCESSOR)]
    impl Builtin {
        #[getter]
        #[name("__name__ __qualname__")]
        fn name<'s>(this: Handle, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
            let (native, receiver) = unbind(this, vm)?;
            let owner = match receiver.filter(|_| !is_slot(native, vm)) {
                Some(receiver) => Some(receiver.cast().unwrap_or(receiver.class(vm))),
                None => native.owner_type().map(NativeType::handle),
            };
            match owner.filter(|_| which != 0) {
                Some(owner) => message!(vm, "{}.{}", owner.qualified_name(vm)?, native.name()),
                None => vm.intern_text(native.name()),
            }
        }

        #[getter]
        fn __objclass__(this: Handle, vm: &mut Vm) -> Result<Handle<'static, Type>> {
            let (native, receiver) = unbind(this, vm)?;
            match native.owner_type() {
                Some(owner) if native.kind() != NativeKind::Function && (receiver.is_none() || is_slot(native, vm)) => {
                    Ok(owner.handle())
                }
                _ => raise!(vm, AttributeError, "'{t}' object has no attribute '__objclass__'", this),
            }
        }

        fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
            let (native, receiver) = unbind(this, vm)?;
            let owner = native.owner_type().map(|owner| owner.handle().any());
            let template = packed!(match (receiver, native.kind()) {
                _ if owner.is_none() => "<built-in function {}>",
                (Some(_), _) if is_slot(native, vm) => "<method-wrapper '{}' of {t} object at {p}>",
                (Some(_), _) | (_, NativeKind::Function) => "<built-in method {} of {t} object at {p}>",
                (_, NativeKind::Accessor) => "<attribute '{}' of '{n}' objects>",
                _ if is_slot(native, vm) => "<slot wrapper '{}' of '{n}' objects>",
                _ => "<method '{}' of '{n}' objects>",
            });
            let subject = receiver.or(owner).unwrap_or(Handle::NONE);
            message!(vm, template, native.name(), subject, subject)
        }
    }
}

pub(super) mod calling {
    use super::*;

    #[methods(METHOD, FUNCTION, BUILTIN_FUNCTION, METHOD_DESCRIPTOR, CLASS_METHOD_DESCRIPTOR)]
    impl Builtin {
        fn __call__<'s>(this: Handle, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.call_with(args, vm)
        }
    }
}

pub(super) mod equality {
    use super::*;

    /// A bound method's function and receiver.
    #[inline(never)]
    fn parts<'s>(this: Handle, vm: &Vm<'s>) -> Option<(Handle<'s>, Handle<'s>)> {
        let method = this.get(vm).view_as::<Method>()?;
        Some((vm.load(&method.function), vm.load(&method.receiver)))
    }

    #[methods(METHOD, BUILTIN_FUNCTION)]
    impl Builtin {
        fn __eq__(this: Handle, other: Handle, vm: &mut Vm) -> Result<Handle<'static>> {
            match (parts(this, vm), parts(other, vm)) {
                (Some(left), Some(right)) if this.class(vm) == other.class(vm) => {
                    Ok(Handle::bool(left.0.equals(right.0, vm)? && left.1 == right.1))
                }
                _ => Ok(if this == other { Handle::TRUE } else { Handle::NOT_IMPLEMENTED }),
            }
        }

        fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
            let Some((function, receiver)) = parts(this, vm) else { return this.identity_hash(vm) };
            Ok((function.hash(vm)? ^ receiver.identity_hash(vm)?) & Value::SMALL_MAX)
        }
    }
}

pub(super) mod binding {
    use super::*;

    #[methods(FUNCTION, METHOD_DESCRIPTOR, CLASS_METHOD_DESCRIPTOR, ACCESSOR)]
    impl Builtin {
        fn __get__<'s>(this: Handle, instance: Handle, owner: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.bind(instance.unless_none(), instance.owner_for_get(owner, vm)?, vm)
        }
    }
}

mod assignment {
    use super::*;

    #[methods(ACCESSOR)]
    impl Builtin {
        fn __set__(this: Handle, instance: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
            this.assign_through(instance, Some(value), vm)
        }

        fn __delete__(this: Handle, instance: Handle, vm: &mut Vm) -> Result<()> {
            this.assign_through(instance, None, vm)
        }
    }
}
