//! Attribute lookup, written once.
//!
//! [`resolve`] decides what `object.name` means, and runs nothing: a data descriptor on the type
//! wins; then the object's own attribute; then a non-data descriptor or the plain class value. A
//! class is looked at in the same way, with its metaclass as the type and its MRO as its own
//! attributes. Everything else here carries that decision out, and the VM's caches remember it.

use super::class::Found;
use super::descriptor::Role;
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::exception::Detail;
use crate::types::module::Module;
use crate::types::object::OBJECT;
use crate::types::type_object::TYPE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    DataDescriptor,
    Own,
    NonDataDescriptor,
    ClassValue,
}

/// Whose rules apply: those of `object.__getattribute__` or those of `type.__getattribute__`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewpoint {
    Instance,
    Class,
}

/// The rule that decides `object.name`, and the value that it picks. `name` is interned.
pub fn resolve<'v>(
    object: Value<'v>,
    name: Handle<Str>,
    viewpoint: Viewpoint,
    vm: &'v Vm,
) -> Option<(Rule, Found<'v>)> {
    let on_type = vm.class_attribute(object.class(), name);
    let role = on_type.map_or(Role::PLAIN, |found| Role::of(found.value, vm));
    if role.gets && role.sets {
        return Some((Rule::DataDescriptor, on_type?));
    }
    let own = match (object.cast::<Type>(), viewpoint) {
        (Some(class), Viewpoint::Class) => vm.class_attribute(class, name),
        (Some(class), Viewpoint::Instance) => class.find_own(name.get(vm), vm),
        (None, _) => object.own_attribute(name.get(vm), vm).map(|slot| Found { value: slot.get(), slot: Some(slot) }),
    };
    match own {
        Some(own) => Some((Rule::Own, own)),
        None => Some((if role.gets { Rule::NonDataDescriptor } else { Rule::ClassValue }, on_type?)),
    }
}

/// The rules that `hook` (`__getattribute__`, `__setattr__` or `__delattr__`) follows, unless it is overridden.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn default_viewpoint(object: Value, hook: Handle<Str>, vm: &Vm) -> Option<Viewpoint> {
    let method = vm.special(object, hook)?;
    if method.is_native_of(&OBJECT) {
        Some(Viewpoint::Instance)
    } else {
        (method.is_native_of(&TYPE) && object.is::<Type>()).then_some(Viewpoint::Class)
    }
}

/// What `object.__getattribute__` and `type.__getattribute__` do, short of raising for a missing name.
pub fn default_get<'s>(
    object: Handle,
    name: Handle<Str>,
    viewpoint: Viewpoint,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    if let Some(module) = object.cast::<Module>() {
        module.fetch_member(name, vm)?;
    }
    let Some((rule, found)) = resolve(object.get(vm), name, viewpoint, vm) else { return Ok(None) };
    let value = vm.root(found.value);
    Ok(Some(match rule {
        Rule::DataDescriptor | Rule::NonDataDescriptor => value.bind_to(object, vm)?,
        Rule::Own if viewpoint == Viewpoint::Class => value.bind(None, object, vm)?,
        Rule::Own | Rule::ClassValue => value,
    }))
}

/// What `__setattr__` and `__delattr__` of `object` and of `type` do. No value means delete.
pub fn default_set(
    object: Handle,
    name: Handle<Str>,
    value: Option<Handle>,
    viewpoint: Viewpoint,
    vm: &mut Vm,
) -> Result<()> {
    if let (Some(class), Viewpoint::Class) = (object.cast::<Type>(), viewpoint)
        && class.get(vm).as_native().is_some()
    {
        return raise!(vm, TypeError, "cannot set {r} attribute of immutable type '{n}'", name, class);
    }
    let on_type = object.find_special(name, vm);
    if let Some(descriptor) = on_type.filter(|found| Role::of(found.get(vm), vm).sets) {
        return descriptor.assign_through(object, value, vm);
    }
    let is_done = match object.cast::<Type>() {
        Some(class) => set_class_attribute(class, name, value, vm)?,
        None => object.assign_own_attribute(name, value, vm)?,
    };
    if is_done {
        Ok(())
    } else if object.can_have_attributes(vm) || object.is::<Type>() {
        Err(no_attribute(object, name, vm))
    } else if on_type.is_some() {
        raise!(vm, AttributeError, "'{t}' object attribute '{}' is read-only", object, name)
    } else {
        let template = packed!("'{t}' object has no attribute '{}' and no __dict__ for setting new attributes");
        let raised = vm.raise_message(AttributeError, template, &[object.into(), name.into()]);
        Err(name_the_culprits(raised, object, name, vm))
    }
}

/// Sets or deletes an entry of a class's namespace. False if there is nothing to delete.
pub fn set_class_attribute(class: Handle<Type>, name: Handle<Str>, value: Option<Handle>, vm: &mut Vm) -> Result<bool> {
    let Some(namespace) = class.get(vm).as_class().and_then(|class| vm.root_field(&class.namespace)) else {
        return Ok(false);
    };
    // Caches hold the place of a plain value and not the value, so a counter in a class disturbs none.
    let is_plain = |value| Role::of(value, vm) == Role::PLAIN && name != names::__new__;
    if let Some(value) = value.filter(|value| is_plain(value.get(vm)))
        && let Some(slot) = namespace.view(vm).find_name(name.get(vm), vm)
        && is_plain(slot.get())
    {
        slot.set(value);
        return Ok(true);
    }
    let first_entry = |vm: &Vm| namespace.view(vm).entries().as_ptr();
    let before = first_entry(vm);
    let result = match value {
        Some(value) => namespace.insert(name.any(), value, vm).map(|()| true),
        None => namespace.remove(name.any(), vm).map(|removed| removed.is_some()),
    };
    // These make descriptors of the class's instances, which any other class may have as attributes.
    if !SPEED_OVER_SIZE || [names::__get__, names::__set__, names::__delete__].contains(&name) {
        vm.cache.clear();
    } else {
        // A special name has a bearing on what other names mean, and plans hold the places of values.
        let is_alone = !name.bytes(vm).starts_with(b"__") && first_entry(vm) == before;
        vm.cache.forget(class.get(vm), is_alone.then(|| name.get(vm)));
    }
    result
}

#[cold]
pub fn no_attribute(object: Handle, name: Handle<Str>, vm: &mut Vm) -> Raised {
    let module_name = object.cast::<Module>().map(|module| module.name(vm));
    let (template, subject) = packed!(match module_name {
        Some(Some(module_name)) => ("module '{}' has no attribute '{}'", module_name.into()),
        Some(None) => ("module {}has no attribute '{}'", "".into()),
        None if object.is::<Type>() => ("type object '{n}' has no attribute '{}'", object.into()),
        None => ("'{t}' object has no attribute '{}'", object.into()),
    });
    let raised = vm.raise_message(AttributeError, template, &[subject, name.into()]);
    name_the_culprits(raised, object, name, vm)
}

/// Gives a pending `AttributeError` its `name` and `obj`, unless it has them.
fn name_the_culprits(raised: Raised, object: Handle, name: Handle<Str>, vm: &mut Vm) -> Raised {
    if !vm.pending_is(AttributeError) {
        return raised;
    }
    let error = vm.take_exception();
    if error.view(vm).detail(Detail::NAME).is_none() {
        let noted =
            error.set_detail(Detail::NAME, name.any(), vm).and_then(|()| error.set_detail(Detail::OBJECT, object, vm));
        if let Err(raised) = noted {
            return raised;
        }
    }
    vm.reraise(error)
}

/// The whole of `object.name`. A name that is simply missing gives `None`, and costs no exception.
fn get<'s>(object: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let mut result = match default_viewpoint(object.get(vm), names::__getattribute__, vm) {
        Some(viewpoint) => default_get(object, name, viewpoint, vm),
        None => object.call_special(names::__getattribute__, &[name.any()], vm),
    };
    let is_missing =
        |result: &Result<_>, vm: &Vm| result.as_ref().map_or_else(|_| vm.pending_is(AttributeError), Option::is_none);
    if let Some(module) = object.cast::<Module>()
        && is_missing(&result, vm)
        && let Some(hook) = module.fetch_member(names::__getattr__, vm).map(|()| object.own(names::__getattr__, vm))?
    {
        vm.clear_pending();
        result = hook.call(&[name.any()], vm).map(Some);
    }
    if is_missing(&result, vm) && vm.special(object.get(vm), names::__getattr__).is_some() {
        vm.clear_pending();
        result = object.call_special(names::__getattr__, &[name.any()], vm);
    }
    result
}

impl Handle<'_> {
    /// `getattr(self, name)`
    pub fn get_attribute<'s>(self, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.escape(|vm| {
            let name = vm.intern(name)?;
            match get(self, name, vm) {
                Ok(Some(value)) => Ok(value),
                Ok(None) => Err(no_attribute(self, name, vm)),
                Err(raised) => Err(name_the_culprits(raised, self, name, vm)),
            }
        })
    }

    /// The same, with `None` in place of an `AttributeError`.
    pub fn find_attribute<'s>(self, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        vm.escape_option(|vm| {
            let name = vm.intern(name)?;
            get(self, name, vm).or_else(|_| vm.catch(AttributeError).map(|()| None))
        })
    }

    /// The same, for an interned name that the object is likely to have, so that a plan for it is worth making.
    #[inline(always)]
    pub fn find_expected<'s>(self, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if SPEED_OVER_SIZE && let Some((value, false)) = vm.planned_attribute(self.get(vm), name.get(vm)) {
            return Ok(Some(vm.root(value)));
        }
        self.find_attribute(name, vm)
    }

    /// `setattr(self, name, value)`, or `delattr(self, name)` for no value.
    pub fn assign_attribute(self, name: Handle<Str>, value: Option<Handle>, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let name = vm.intern(name)?;
            let hook = if value.is_some() { names::__setattr__ } else { names::__delattr__ };
            match default_viewpoint(self.get(vm), hook, vm) {
                Some(viewpoint) => default_set(self, name, value, viewpoint, vm),
                None => self.call_assigner(hook, name.any(), value, vm).map(drop),
            }
        })
    }

    #[inline(never)]
    pub fn set_attribute(self, name: Handle<Str>, value: Handle, vm: &mut Vm) -> Result<()> {
        self.assign_attribute(name, Some(value), vm)
    }

    /// `self.name(*arguments)`
    pub fn call_method<'s>(self, name: Handle<Str>, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.escape(|vm| {
            let name = vm.intern(name)?;
            match vm.planned_attribute(self.get(vm), name.get(vm)) {
                Some((function, true)) => vm.root(function).call_on(self, arguments, vm),
                _ => self.get_attribute(name, vm)?.call(arguments, vm),
            }
        })
    }
}

/// Whether what `class` has under `name` is what `object` gives it.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn is_inherited_from_object(class: Value<Type>, name: Handle<Str>, vm: &Vm) -> bool {
    let Some(found) = vm.class_attribute(class, name).filter(|found| found.value.is_native_of(&OBJECT)) else {
        return false;
    };
    // A class statement can put one of those under the name of another.
    found.slot.is_none() || vm.class_attribute(OBJECT.value(), name).is_some_and(|own| own.value == found.value)
}

/// The interned form of what was passed as the name of an attribute.
pub fn attribute_name<'s>(name: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    match name.cast() {
        Some(name) => vm.intern(name),
        None => raise!(vm, TypeError, "attribute name must be string, not '{t}'", name),
    }
}

/// The method `__getattribute__` of `object` or of `type`.
pub fn get_by_default<'s>(object: Handle, name: Handle, viewpoint: Viewpoint, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let name = attribute_name(name, vm)?;
    default_get(object, name, viewpoint, vm)?.ok_or_else(|| no_attribute(object, name, vm))
}
