//! Making a class.

use super::TYPE;
use super::layout::{Additions, best_base};
use super::mro::update_mro;
use crate::features::WHOLE_LANGUAGE;
use crate::object::Class;
use crate::object::attribute::is_inherited_from_object;
use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::dict::proxy::MappingProxy;
use crate::types::function::Function;
use crate::types::object::{OBJECT, dict_descriptor, weak_reference_descriptor};
use crate::types::property::{CLASS_METHOD, STATIC_METHOD, WrappedFunction};
use crate::types::super_object::SUPER;

/// The one among `metaclass` and those of the bases that derives from all the others.
pub fn most_derived_metaclass<'s>(
    metaclass: Handle<Type>,
    bases: Handle<Tuple>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Type>> {
    let mut winner = metaclass.get(vm);
    for other in bases.view(vm).items().iter().map(|base| base.get().class()) {
        if winner.is_subtype_of(other) {
            continue;
        }
        if !other.is_subtype_of(winner) {
            let text = packed!(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases"
            );
            return raise!(vm, TypeError, text);
        }
        winner = other;
    }
    Ok(vm.root(winner))
}

#[inline(always)]
fn argument<'a, T: Kind>(arguments: Handles<'a>, index: usize, vm: &mut Vm) -> Result<Handle<'a, T>> {
    let given = arguments.get(index).unwrap_or(Handle::NONE);
    given.cast().ok_or_else(|| wrong_argument(given, index, T::native(), vm))
}

#[inline(never)]
fn wrong_argument(given: Handle, index: usize, expected: &NativeType, vm: &mut Vm) -> Raised {
    let arguments = [(index + 1).into(), expected.name().into(), given.into()];
    vm.raise_message(TypeError, packed!("type.__new__() argument {} must be {}, not {t}"), &arguments)
}

/// `type.__new__(metaclass, name, bases, namespace, **keywords)`
pub fn create_class<'s>(metaclass: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let name = argument::<Str>(args.positional(), 0, vm)?;
    let mut bases = argument::<Tuple>(args.positional(), 1, vm)?;
    let body = argument::<Dict>(args.positional(), 2, vm)?;
    let has_entries = &mut |base: Handle, vm: &mut Vm| {
        Ok(!base.is::<Type>() && base.find_attribute(names::__mro_entries__, vm)?.is_some())
    };
    if bases.any_member(has_entries, vm)? {
        return raise!(vm, TypeError, "type() doesn't support MRO entry resolution; use types.new_class()");
    }
    let winner = most_derived_metaclass(metaclass, bases, vm)?;
    let maker = |class: Handle<Type>| vm.class_attribute(class.get(vm), names::__new__).map(|found| found.value);
    if winner != metaclass && maker(winner) != maker(TYPE.handle()) {
        let new = winner.get_attribute(names::__new__, vm)?;
        return new.call_with(args.prepend(winner.any(), vm)?, vm);
    }
    let base = best_base(bases, vm)?;
    if bases.view(vm).is_empty() {
        bases = vm.new_tuple(&[OBJECT.handle().any()])?;
    }
    check_name(name, vm)?;

    let additions = Additions::plan(name, base, bases, body, vm)?;
    let class = vm.instantiate::<Class>(winner, 0)?;
    let view = class.view(vm);
    view.name.set(name);
    view.qualified_name.set(name);
    view.base.set(base);
    view.bases.set(bases);
    let namespace = copy_namespace(class, body, &additions, vm)?;
    additions.apply(class, base, namespace, vm)?;
    add_implied_entries(namespace, &additions, vm)?;
    if let Some(cell) = body.named(names::__classcell__, vm) {
        match cell.get(vm).view_as::<Cell>() {
            Some(cell) => cell.content.set(class),
            None => return raise!(vm, TypeError, "__classcell__ must be a nonlocal cell, not {r}", cell.class(vm)),
        }
    }
    if WHOLE_LANGUAGE {
        share_namespace(namespace, vm)?;
    }
    update_mro(class, vm)?;
    vm.enlist_class(class);
    announce_names(class, namespace, vm)?;
    let keywords = args.skip(3);
    let is_plain = class.is_exactly(&TYPE) && bases.view(vm).len() == 1 && !keywords.has_keywords();
    if !(is_plain && is_inherited_from_object(base.get(vm), names::__init_subclass__, vm)) {
        let parents = SUPER.handle().call(&[class.any(), class.any()], vm)?;
        parents.get_attribute(names::__init_subclass__, vm)?.call_with(keywords, vm)?;
    }
    Ok(class.any())
}

/// Lets the bounds and aliases of a class's body, which are evaluated late, see the class as it is by then.
fn share_namespace(namespace: Handle<Dict>, vm: &mut Vm) -> Result<()> {
    let key = vm.intern_text(b"__classdictcell__")?;
    let Some(cell) = namespace.named(key, vm) else { return Ok(()) };
    let read_only = MappingProxy::create(namespace.any(), vm)?;
    match cell.get(vm).view_as::<Cell>() {
        Some(cell) => cell.content.set(read_only),
        None => return raise!(vm, TypeError, "__classdictcell__ must be a nonlocal cell, not {r}", cell.class(vm)),
    }
    namespace.remove(key.any(), vm).map(drop)
}

pub(super) fn check_name(name: Handle<Str>, vm: &mut Vm) -> Result<()> {
    if !name.view(vm).is_ascii() {
        // This refuses surrogates.
        vm.intern(name)?.call_named("encode", &[], vm)?;
    }
    if name.bytes(vm).contains(&0) {
        return raise!(vm, ValueError, "type name must not contain null characters");
    }
    Ok(())
}

/// Two that a class does not keep, one that becomes a static method, and two that become class methods.
const SPECIAL_ENTRIES: &[Handle<Str>] =
    &[names::__qualname__, names::__classcell__, names::__new__, names::__init_subclass__, names::__class_getitem__];
const LEFT_OUT: usize = 2;

fn defines_equality_alone(namespace: Handle<Dict>, vm: &Vm) -> bool {
    namespace.named(names::__eq__, vm).is_some() && namespace.named(names::__hash__, vm).is_none()
}

/// Gives the class a copy of its body's namespace, with exactly the room that it will need.
#[inline(never)]
fn copy_namespace<'s>(
    class: Handle<Class>,
    body: Handle<Dict>,
    additions: &Additions,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Dict>> {
    let (qualified_name, cell) = (body.named(names::__qualname__, vm), body.named(names::__classcell__, vm));
    if let Some(name) = qualified_name {
        let Some(name) = name.cast::<Str>() else {
            return raise!(vm, TypeError, "type __qualname__ must be a str, not {t}", name);
        };
        class.view(vm).qualified_name.set(name);
    }
    let lacks = |name| body.named(name, vm).is_none();
    let size = body.view(vm).len() - usize::from(qualified_name.is_some()) - usize::from(cell.is_some())
        + additions.slots.map_or(0, |slots| slots.view(vm).len())
        + usize::from(additions.dict)
        + usize::from(additions.weak_references)
        + usize::from(lacks(names::__doc__))
        + usize::from(defines_equality_alone(body, vm));
    let namespace = Dict::with_capacity(size, vm)?;
    class.view(vm).namespace.set(namespace);
    // The attribute cache spares it most searches.
    namespace.view(vm).drop_index();
    body.for_each_entry(
        &mut |key, value, vm| {
            let text = key.get(vm).view_as::<Str>();
            let is_named = |name: &Handle<Str>| text.is_some_and(|text| text.equals(name.view(vm)));
            let wrapper = match SPECIAL_ENTRIES.iter().position(is_named) {
                Some(..LEFT_OUT) => return Ok(()),
                Some(LEFT_OUT) if value.is::<Function>() => &STATIC_METHOD,
                Some(_) if value.is::<Function>() => &CLASS_METHOD,
                _ => return namespace.insert(key, value, vm),
            };
            namespace.insert(key, WrappedFunction::create(wrapper, value, vm)?, vm)
        },
        vm,
    )?;
    if namespace.named(names::__module__, vm).is_none()
        && let Some(module) = vm.current_frame().and_then(|frame| vm.root(frame.globals()).named(names::__name__, vm))
    {
        namespace.insert(names::__module__.any(), module, vm)?;
    }
    Ok(namespace)
}

#[inline(never)]
fn add_implied_entries(namespace: Handle<Dict>, additions: &Additions, vm: &mut Vm) -> Result<()> {
    if additions.dict {
        imply(namespace, names::__dict__, dict_descriptor(), vm)?;
    }
    if additions.weak_references {
        imply(namespace, names::__weakref__, weak_reference_descriptor(), vm)?;
    }
    imply(namespace, names::__doc__, Value::NONE, vm)?;
    if defines_equality_alone(namespace, vm) {
        imply(namespace, names::__hash__, Value::NONE, vm)?;
    }
    Ok(())
}

#[inline(never)]
fn imply(namespace: Handle<Dict>, name: Handle<Str>, value: Value<'static>, vm: &mut Vm) -> Result<()> {
    namespace.insert_or_keep(name.any(), vm.root(value), false, vm).map(drop)
}

/// Calls `__set_name__` on each value in the namespace that has it.
#[inline(never)]
fn announce_names(class: Handle<Class>, namespace: Handle<Dict>, vm: &mut Vm) -> Result<()> {
    let listens = |value: Value, vm: &Vm| !value.takes_self() && vm.special(value, names::__set_name__).is_some();
    if !namespace.view(vm).iter().any(|(_, value)| listens(value, vm)) {
        return Ok(());
    }
    // They may change the class.
    let listeners = vm.new_dict()?;
    namespace.for_each_entry(
        &mut |name, value, vm| if listens(value.get(vm), vm) { listeners.insert(name, value, vm) } else { Ok(()) },
        vm,
    )?;
    listeners.for_each_entry(
        &mut |name, value, vm| {
            let result = value.call_special(names::__set_name__, &[class.any(), name], vm);
            if result.is_ok() || !WHOLE_LANGUAGE {
                return result.map(drop);
            }
            let error = vm.take_exception();
            let note = message!(vm, "Error calling __set_name__ on '{t}' instance {r} in '{n}'", value, name, class)?;
            error.call_named("add_note", &[note.any()], vm)?;
            Err(vm.reraise(error))
        },
        vm,
    )
}
