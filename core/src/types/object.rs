//! `object`

use crate::heap::Weak;
use crate::object::Class;
use crate::object::attribute::{Viewpoint, attribute_name, default_set, get_by_default, is_inherited_from_object};
use crate::prelude::*;
use crate::types::dict::proxy::MappingProxy;
use crate::types::module::Module;
use crate::types::type_object::{check_same_layout, merge_class_names};

#[object(OBJECT)]
pub struct Object {}

pub static OBJECT: NativeType =
    NativeType::new::<Object>(&OBJECT, "object").flag(TypeFlags::VARIED).without_base().subclassable().methods(&[
        &OBJECT_METHODS,
        #[cfg(feature = "module-support")]
        &crate::types::reduction::OBJECT_METHODS,
    ]);

fn has_any(args: Args) -> bool {
    !args.positional().is_empty() || args.has_keywords()
}

#[methods(OBJECT)]
impl Object {
    fn __new__<'s>(class: Handle<Type>, rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Object>> {
        let has_arguments = has_any(rest);
        if has_arguments && !is_inherited_from_object(class.get(vm), names::__new__, vm) {
            return raise!(vm, TypeError, "object.__new__() takes exactly one argument (the type to instantiate)");
        }
        if has_arguments && is_inherited_from_object(class.get(vm), names::__init__, vm) {
            return raise!(vm, TypeError, "{n}() takes no arguments", class);
        }
        if class.get(vm).flags().has(TypeFlags::ABSTRACT) {
            let missing = class.get_attribute(names::__abstractmethods__, vm)?.to_list(vm)?;
            missing.call_named("sort", &[], vm)?;
            let plural = if missing.view(vm).len() > 1 { "s" } else { "" };
            let listed = vm.new_str("', '")?.call_named("join", &[missing.any()], vm)?;
            let template =
                packed!("Can't instantiate abstract class {n} without an implementation for abstract method{} '{}'");
            return raise!(vm, TypeError, template, class, plural, listed);
        }
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle, rest: Args, vm: &mut Vm) -> Result<()> {
        let inherits = |name| is_inherited_from_object(this.get(vm).class(), name, vm);
        if !has_any(rest) || inherits(names::__init__) && !inherits(names::__new__) {
            return Ok(());
        }
        let blamed = if inherits(names::__init__) { this.class(vm) } else { OBJECT.handle() };
        raise!(vm, TypeError, "{n}.__init__() takes exactly one argument (the instance to initialize)", blamed)
    }

    fn __getattribute__<'s>(this: Handle, name: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        get_by_default(this, name, Viewpoint::Instance, vm)
    }

    fn __setattr__(this: Handle, name: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        assign(this, name, Some(value), vm)
    }

    fn __delattr__(this: Handle, name: Handle, vm: &mut Vm) -> Result<()> {
        assign(this, name, None, vm)
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "<{} object at {p}>", this.class(vm).dotted_name(vm)?, this)
    }

    fn __str__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.repr(vm)
    }

    fn __format__<'s>(this: Handle, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if !spec.bytes(vm).is_empty() {
            return raise!(vm, TypeError, "unsupported format string passed to {t}.__format__", this);
        }
        this.str(vm)
    }

    fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
        this.identity_hash(vm)
    }

    fn __eq__(this: Handle, other: Handle) -> Handle<'static> {
        if this == other { Handle::TRUE } else { Handle::NOT_IMPLEMENTED }
    }

    fn __ne__(this: Handle, other: Handle, vm: &mut Vm) -> Result<Handle<'static>> {
        Ok(match this.try_operator(names::__eq__, other, vm)? {
            Some(equal) => Handle::bool(!equal.is_true(vm)?),
            None => Handle::NOT_IMPLEMENTED,
        })
    }

    #[name("__lt__ __le__ __gt__ __ge__")]
    fn order(_this: Handle, _other: Handle) -> Handle<'static> {
        Handle::NOT_IMPLEMENTED
    }

    #[class_method]
    fn __subclasshook__(_class: Handle<Type>, _subclass: Handle) -> Handle<'static> {
        Handle::NOT_IMPLEMENTED
    }

    #[class_method]
    fn __init_subclass__(class: Handle<Type>, rest: Args, vm: &mut Vm) -> Result<()> {
        let template = packed!(match (rest.has_keywords(), rest.positional().len()) {
            (false, 0) => return Ok(()),
            (false, _) => "{}.__init_subclass__() takes no arguments ({} given)",
            (true, _) => "{}.__init_subclass__() takes no keyword arguments",
        });
        raise!(vm, TypeError, template, class.qualified_name(vm)?, rest.positional().len())
    }

    fn __dir__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let found = vm.new_dict()?;
        if let Some(own) = this.find_attribute(names::__dict__, vm)?.and_then(Handle::cast::<Dict>) {
            own.for_each_entry(&mut |name, _, vm| found.insert(name, name, vm), vm)?;
        }
        if let Some(class) = this.find_attribute(names::__class__, vm)? {
            merge_class_names(class, found, vm)?;
        }
        found.to_list(vm)
    }

    #[getter]
    fn __class__<'s>(this: Handle, vm: &mut Vm<'s>) -> Handle<'s, Type> {
        this.class(vm)
    }

    #[setter]
    fn set___class__(this: Handle, class: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let Some(class) = class else { return raise!(vm, TypeError, "can't delete __class__ attribute") };
        let Some(new) = class.cast::<Type>() else {
            return raise!(vm, TypeError, "__class__ must be set to a class, not '{t}' object", class);
        };
        let old = this.class(vm);
        let are_modules = this.is::<Module>() && new.is_subtype_of(Module::native().handle(), vm);
        if !(are_modules || old.is::<Class>() && new.is::<Class>()) {
            return raise!(
                vm,
                TypeError,
                "__class__ assignment only supported for mutable types or ModuleType subclasses"
            );
        }
        check_same_layout(old, new, "__class__", vm)?;
        let finalizes = |class: Handle<Type>| vm.class_attribute(class.get(vm), names::__del__).is_some();
        if finalizes(new)
            && !finalizes(old)
            && !vm.watchers().any(|weak| weak.is_finalizer() && weak.target() == Some(this.get(vm)))
        {
            vm.finalize_later(this)?;
        }
        this.dict_in_use(vm)?;
        this.become_dict_instance_of(new, vm)?;
        // What was remembered about a class or a descriptor depends on its type.
        vm.cache.clear();
        Ok(())
    }
}

fn assign(this: Handle, name: Handle, value: Option<Handle>, vm: &mut Vm) -> Result<()> {
    if this.is::<Type>() {
        let method = if value.is_some() { names::__setattr__ } else { names::__delattr__ };
        return raise!(vm, TypeError, "can't apply this {} to {t} object", method, this);
    }
    default_set(this, attribute_name(name, vm)?, value, Viewpoint::Instance, vm)
}

impl Handle<'_> {
    /// `object.__hash__(self)`
    pub fn identity_hash(self, vm: &mut Vm) -> Result<isize> {
        vm.identity(self).map(hash_of_identity)
    }
}

#[inline(always)]
pub fn hash_of_identity(identity: u64) -> isize {
    (identity / crate::heap::WORD as u64) as isize & Value::SMALL_MAX
}

/// The descriptor `__dict__`. All classes share the one in ROM.
pub fn dict_descriptor() -> Value<'static> {
    added::OBJECT_METHODS[0].value().any()
}

/// The descriptor `__weakref__`, likewise.
pub fn weak_reference_descriptor() -> Value<'static> {
    added::OBJECT_METHODS[1].value().any()
}

mod added {
    use super::*;

    #[methods(OBJECT)]
    impl Object {
        #[getter]
        fn __dict__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match (this.attribute_dict(vm)?, this.get(vm).view_as::<Class>()) {
                (Some(dict), _) => Ok(dict.any()),
                // Its metaclass lists an ordinary class before `type`.
                (_, Some(class)) => MappingProxy::create(vm.load(&class.namespace), vm),
                _ => raise!(vm, AttributeError, "This object has no __dict__"),
            }
        }

        #[setter]
        fn set___dict__(this: Handle, dict: Option<Handle>, vm: &mut Vm) -> Result<()> {
            match dict {
                _ if this.is::<Module>() => raise!(vm, AttributeError, "readonly attribute"),
                _ if !this.can_have_attributes(vm) => raise!(vm, AttributeError, "This object has no __dict__"),
                None if this.get(vm).shape().layout().shape().storage != crate::heap::Storage::None => {
                    raise!(vm, TypeError, "cannot delete __dict__")
                }
                Some(dict) if !dict.is::<Dict>() => {
                    raise!(vm, TypeError, "__dict__ must be set to a dictionary, not a '{t}'", dict)
                }
                _ => this.replace_attribute_dict(dict.and_then(Handle::cast), vm),
            }
        }

        #[getter]
        fn __weakref__<'s>(this: Handle, vm: &mut Vm<'s>) -> Option<Handle<'s, Weak>> {
            let oldest = vm.watchers().filter(|weak| weak.refers_to(this)).last();
            oldest.map(|weak| vm.root(weak.value()))
        }
    }
}
