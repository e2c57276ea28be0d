//! Subscripting a class, and `types.GenericAlias`, which `list[int]` makes.

use crate::features::{WHOLE_LANGUAGE, when};
use crate::object::attribute::{Viewpoint, attribute_name, get_by_default};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::sequence::generic::is_generic;
use crate::types::singletons::ELLIPSIS_TYPE;
use crate::types::type_object::TYPE;

#[object(GENERIC_ALIAS)]
pub struct GenericAlias {
    is_starred: Raw<bool>,
    origin: Field,
    arguments: Field<Tuple>,
}

pub static GENERIC_ALIAS: NativeType =
    NativeType::new::<GenericAlias>(&GENERIC_ALIAS, "types.GenericAlias").subclassable().weakly_referable().methods(&[
        &making::GENERIC_ALIAS_METHODS,
        when(WHOLE_LANGUAGE, &GENERIC_ALIAS_METHODS),
        when(WHOLE_LANGUAGE, &super::union::GENERIC_ALIAS_METHODS),
    ]);

/// `class[key]`, where the metaclass has no `__getitem__`.
pub fn class_get_item<'s>(class: Handle<Type>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if class == TYPE.value() {
        return GenericAlias::create(class.any(), key, vm);
    }
    match class.find_attribute(names::__class_getitem__, vm)?.and_then(Handle::unless_none) {
        Some(method) => method.call(&[key], vm),
        None if !WHOLE_LANGUAGE && is_generic(class.get(vm)) => GenericAlias::create(class.any(), key, vm),
        None => raise!(vm, TypeError, "type '{n}' is not subscriptable", class),
    }
}

impl GenericAlias {
    /// `origin[key]`
    pub fn create<'s>(origin: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Ok(GenericAlias::__new__(GENERIC_ALIAS.handle(), origin, key, vm)?.any())
    }
}

fn as_tuple<'s>(key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    key.get(vm).cast().map(|tuple| vm.root(tuple)).map_or_else(|| vm.new_tuple(&[key]), Ok)
}

fn parts<'s>(this: Handle<GenericAlias>, vm: &mut Vm<'s>) -> Result<(Handle<'s>, Handle<'s, Tuple>)> {
    Ok((vm.load(&this.view(vm).origin), as_tuple(vm.load(&this.view(vm).arguments), vm)?))
}

/// Writes a type as an annotation would name it.
pub(super) fn push_type(out: &Builder, item: Handle, vm: &mut Vm) -> Result<()> {
    vm.check_stack("")?;
    if item.is_exactly(&ELLIPSIS_TYPE) {
        return out.push(b"...", vm);
    }
    if item.is_exactly(List::native()) {
        return push_types(out, item.to_tuple(vm)?, vm);
    }
    if item.find_named("__origin__", vm)?.is_none()
        && let Some(name) = item.find_attribute(names::__qualname__, vm)?
        && let Some(module) = item.find_attribute(names::__module__, vm)?.and_then(Handle::cast::<Str>)
    {
        let hidden = usize::from(is_among(module.bytes(vm), "builtins"));
        return out.push_message(["{}.{}", "{}"][hidden], &[module.into(), name.into()][hidden..], vm);
    }
    out.push_repr(item, vm)
}

fn push_types(out: &Builder, items: Handle<Tuple>, vm: &mut Vm) -> Result<()> {
    out.push(b"[", vm)?;
    let start = out.len();
    items.each_member(
        &mut |item, vm| {
            out.push(if out.len() == start { b"" } else { b", " }, vm).and_then(|()| push_type(out, item, vm))
        },
        vm,
    )?;
    out.push(b"]", vm)
}

/// Calls one of the functions that deal with type variables, which are in `lib/_typing_substitution.py`.
pub(super) fn in_python<'s>(function: &str, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    vm.import_member("_typing_substitution", function)?.call(arguments, vm)
}

#[methods(GENERIC_ALIAS)]
impl GenericAlias {
    /// Most attributes are the origin's.
    fn __getattribute__<'s>(this: Handle<GenericAlias>, name: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        const OWN: &str = "__class__ __bases__ __origin__ __args__ __unpacked__ __parameters__ __mro_entries__ \
            __reduce_ex__ __reduce__ __copy__ __deepcopy__";
        let name = attribute_name(name, vm)?;
        if is_among(name.bytes(vm), OWN) {
            return get_by_default(this.any(), name.any(), Viewpoint::Instance, vm);
        }
        parts(this, vm)?.0.get_attribute(name, vm)
    }

    #[member]
    #[name("__origin__ __args__ __parameters__ __unpacked__")]
    fn part<'s>(this: Handle<GenericAlias>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (origin, arguments) = parts(this, vm)?;
        Ok(match which {
            0 => origin,
            1 => arguments.any(),
            2 => in_python("_parameters_of", &[arguments.any()], vm)?,
            _ => Handle::bool(this.view(vm).is_starred.get()),
        })
    }

    fn __call__<'s>(this: Handle<GenericAlias>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let instance = parts(this, vm)?.0.call_with(args, vm)?;
        let noted = instance.set_named("__orig_class__", this.any(), vm);
        noted.or_else(|_| vm.catch(AttributeError)).or_else(|_| vm.catch(TypeError)).map(|()| instance)
    }

    fn __mro_entries__<'s>(this: Handle<GenericAlias>, _bases: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let (origin, _) = parts(this, vm)?;
        vm.new_tuple(&[origin])
    }

    fn __getitem__<'s>(this: Handle<GenericAlias>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        GenericAlias::create(parts(this, vm)?.0, in_python("_substitute", &[this.any(), key], vm)?, vm)
    }

    fn __reduce__<'s>(this: Handle<GenericAlias>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        in_python("_reduce_alias", &[this.any()], vm)
    }

    fn __iter__<'s>(this: Handle<GenericAlias>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (origin, arguments) = parts(this, vm)?;
        let starred = GenericAlias::__new__(GENERIC_ALIAS.handle(), origin, arguments.any(), vm)?;
        starred.view(vm).is_starred.set(true);
        vm.new_tuple(&[starred.any()])?.iter(vm)
    }

    #[name("__instancecheck__ __subclasscheck__")]
    fn refuse_check(_this: Handle, #[which] which: usize, _subject: Handle, vm: &mut Vm) -> Result<()> {
        raise!(
            vm,
            TypeError,
            "{}() argument 2 cannot be a parameterized generic",
            if which == 0 { "isinstance" } else { "issubclass" }
        )
    }

    fn __eq__(this: Handle<GenericAlias>, other: Handle, vm: &mut Vm) -> Result<Handle<'static>> {
        let Some(other) = other.cast::<GenericAlias>() else { return Ok(Handle::NOT_IMPLEMENTED) };
        let (left, right) = (parts(this, vm)?, parts(other, vm)?);
        let same_star = this.view(vm).is_starred.get() == other.view(vm).is_starred.get();
        Ok(Handle::bool(same_star && left.0.equals(right.0, vm)? && left.1.equals(right.1.any(), vm)?))
    }

    fn __hash__(this: Handle<GenericAlias>, vm: &mut Vm) -> Result<isize> {
        let (origin, arguments) = parts(this, vm)?;
        Ok((origin.hash(vm)? ^ arguments.hash(vm)?) & Value::SMALL_MAX)
    }

    fn __repr__<'s>(this: Handle<GenericAlias>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let ((origin, arguments), out) = (parts(this, vm)?, Builder::new(vm)?);
        out.push(if this.view(vm).is_starred.get() { b"*" } else { b"" }, vm)?;
        push_type(&out, origin, vm)?;
        if arguments.view(vm).is_empty() { out.push(b"[()]", vm) } else { push_types(&out, arguments, vm) }?;
        out.finish_str(vm)
    }
}

mod making {
    use super::*;

    #[methods(GENERIC_ALIAS)]
    impl GenericAlias {
        pub(super) fn __new__<'s>(
            class: Handle<Type>,
            origin: Handle,
            key: Handle,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s, GenericAlias>> {
            if !WHOLE_LANGUAGE {
                return vm.left_out("subscripting this class");
            }
            let (arguments, alias) = (as_tuple(key, vm)?, vm.instantiate::<GenericAlias>(class, 0)?);
            alias.view(vm).origin.set(origin);
            alias.view(vm).arguments.set(arguments);
            Ok(alias)
        }
    }
}
