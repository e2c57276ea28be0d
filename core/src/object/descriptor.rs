//! The descriptor protocol.

use super::{Native, NativeCall, NativeKind};
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::method::Method;
use crate::types::native_function::{ACCESSOR, METHOD_DESCRIPTOR};

/// What a value does when it is found on a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Role {
    /// It has `__get__`.
    pub gets: bool,
    /// It has `__set__` or `__delete__`, which makes it a data descriptor.
    pub sets: bool,
}

impl Role {
    pub const PLAIN: Role = Role { gets: false, sets: false };

    pub fn of(value: Value, vm: &Vm) -> Role {
        if !value.is_object() {
            return Role::PLAIN;
        }
        if value.takes_self() {
            return Role { gets: true, sets: false };
        }
        let has = |name| vm.special(value, name).is_some();
        Role { gets: has(names::__get__), sets: has(names::__set__) || has(names::__delete__) }
    }
}

impl Value<'_> {
    /// The built-in type that this is a method or an accessor of, if it is one.
    #[outlined]
    pub fn native_owner(self) -> Option<&'static NativeType> {
        self.as_native_function()?.owner_type()
    }

    /// Whether binding this and calling the result is the same as calling it with `self` first.
    #[inline(always)]
    pub fn takes_self(self) -> bool {
        self.is_exactly(Function::native()) || self.is_exactly(&METHOD_DESCRIPTOR)
    }
}

impl Handle<'_> {
    /// What this value, found on `owner`, gives as an attribute of `instance`, or of `owner` itself.
    pub fn bind<'s>(self, instance: Option<Handle>, owner: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        // These go around `__get__`, which could not tell an instance that is `None` from none.
        if self.is::<Function>() {
            return match instance {
                Some(instance) => Method::create(self, instance, vm),
                None => Ok(vm.root(self.get(vm))),
            };
        }
        if let Some(native) = self.get(vm).as_native_function() {
            return native.bind(instance, owner, vm);
        }
        vm.escape(|vm| match self.find_special(names::__get__, vm) {
            Some(get) => get.call(&[self, instance.unwrap_or(Handle::NONE), owner], vm),
            None => Ok(vm.root(self.get(vm))),
        })
    }

    /// What this value, found on the type of `instance`, gives as an attribute of that.
    #[inline(never)]
    pub fn bind_to<'s>(self, instance: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.bind(Some(instance), instance.class(vm).any(), vm)
    }

    /// What the object's type has under an interned `name`, unbound.
    #[inline(never)]
    pub fn find_special<'s>(self, name: Handle<Str>, vm: &Vm<'s>) -> Option<Handle<'s>> {
        Some(vm.root(vm.special(self.get(vm), name)?))
    }

    /// The owner in a call of `__get__(self, owner)`, which may leave it out.
    pub fn owner_for_get<'s>(self, owner: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match owner.and_then(Handle::unless_none) {
            Some(owner) => Ok(vm.root(owner.get(vm))),
            None if self.is_none() => raise!(vm, TypeError, "__get__(None, None) is invalid"),
            None => Ok(self.class(vm).any()),
        }
    }

    /// Has this data descriptor set, or delete, its attribute of `instance`.
    pub fn assign_through(self, instance: Handle, value: Option<Handle>, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            if let Some(accessor) = self.get(vm).as_native_function().filter(|_| self.is_exactly(&ACCESSOR)) {
                return accessor.assign(instance, value, vm);
            }
            let name = if value.is_some() { names::__set__ } else { names::__delete__ };
            match self.call_assigner(name, instance, value, vm)? {
                Some(_) => Ok(()),
                None => Err(vm.raise_with(AttributeError, name.any())),
            }
        })
    }

    /// Calls what the object's type has under an interned `name`, as an operator would. `None` if it has nothing.
    #[inline(never)]
    #[hot]
    pub fn call_special<'s>(
        self,
        name: Handle<Str>,
        arguments: &[Handle],
        vm: &mut Vm<'s>,
    ) -> Result<Option<Handle<'s>>> {
        vm.escape_option(|vm| match vm.special(self.get(vm), name) {
            Some(method) => vm.root(method).call_on(self, arguments, vm).map(Some),
            None => Ok(None),
        })
    }

    /// The same for a method that sets something under `key`, or deletes it if there is no value.
    #[inline(never)]
    pub(super) fn call_assigner<'s>(
        self,
        name: Handle<Str>,
        key: Handle,
        value: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Option<Handle<'s>>> {
        self.call_special(name, &[key, value.unwrap_or(key)][..1 + usize::from(value.is_some())], vm)
    }

    /// Calls this value, found on the type of `object`, as a method of `object`. It leaves handles in the scope.
    #[inline(never)]
    #[hot]
    pub fn call_on<'s>(self, object: Handle, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !self.get(vm).takes_self() {
            return self.bind_to(object, vm)?.call(arguments, vm);
        }
        let values = match arguments {
            [] => object.into(),
            [only] => vm.root_few([object.get(vm), only.get(vm)]),
            _ => Args::from(vm.gather(arguments)?).prepend(object, vm)?.positional(),
        };
        let Some(native) = self.get(vm).as_native_function() else { return self.call_with(values.into(), vm) };
        vm.check_stack(" while calling a Python object")?;
        let result = native.invoke_with(values, vm)?;
        Ok(vm.root(result.value(vm)))
    }

    /// The special method `name`, bound to the object.
    pub fn bound_special<'s>(self, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        vm.escape_option(|vm| match self.find_special(name, vm) {
            Some(method) => method.bind_to(self, vm).map(Some),
            None => Ok(None),
        })
    }
}

impl Native {
    /// `__get__`, for all the kinds of built-in function.
    pub fn bind<'s>(&'static self, instance: Option<Handle>, owner: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let this = vm.root(self.value().any());
        match (self.kind(), instance) {
            (NativeKind::ClassMethod, _) => {
                NativeCall { native: self, args: Handles::from(owner).into() }.receiver_class(vm)?;
                Method::create(this, owner, vm)
            }
            (NativeKind::Function, _) | (_, None) => Ok(this),
            (NativeKind::Accessor, Some(instance)) => {
                // A wrapper's getter may ask what it wraps, which may be another.
                vm.check_stack("")?;
                self.call(Handles::from(instance).into(), vm)
            }
            (NativeKind::Method, Some(instance)) => {
                self.check_applies_to(instance, false, vm)?;
                Method::create(this, instance, vm)
            }
        }
    }

    /// `__set__` and `__delete__`, for an accessor.
    pub fn assign(&'static self, instance: Handle, value: Option<Handle>, vm: &mut Vm) -> Result<()> {
        self.check_applies_to(instance, false, vm)?;
        if !self.is_writable() {
            let template = packed!(if self.is_member() {
                "readonly attribute"
            } else {
                "attribute '{}' of '{}' objects is not writable"
            });
            return raise!(vm, AttributeError, template, self.name(), self.owner_name());
        }
        if value.is_none() && !self.is_deletable() {
            return raise!(
                vm,
                TypeError,
                "cannot delete attribute '{}' of '{}' objects",
                self.name(),
                self.owner_name()
            );
        }
        let values = vm.root_many(2, |slots, _| {
            slots[0].set(instance);
            slots[1].set_or_clear(value);
        })?;
        self.call(values.into(), vm).map(drop)
    }

    #[inline]
    pub(crate) fn call<'s>(&'static self, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let returned = vm.scope(|vm| self.invoke(args, vm))?;
        Ok(vm.root(returned.value(vm)))
    }
}
