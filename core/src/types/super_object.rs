//! `super`

use crate::object::attribute::{Viewpoint, attribute_name, get_by_default};
use crate::object::class::Found;
use crate::prelude::*;
use crate::types::cell::Cell;

#[object(SUPER)]
pub struct Super {
    start: Field<Type>,
    object: Field,
    /// The class whose MRO is searched.
    class: Field<Type>,
}

pub static SUPER: NativeType = NativeType::new::<Super>(&SUPER, "super").subclassable().methods(&[&SUPER_METHODS]);

/// What `super(start, instance)` finds under `name`, for an instance of `class`.
pub fn find_after<'v>(start: Value<Type>, class: Value<'v, Type>, name: Value<Str>, vm: &'v Vm) -> Option<Found<'v>> {
    let mut mro = class.mro();
    mro.find(|&ancestor| ancestor == start)?;
    Some(mro.search(name, vm)?.1)
}

/// The same, bound to `object`.
fn get_through_super<'s>(
    start: Handle<Type>,
    object: Handle,
    class: Handle<Type>,
    name: Handle<Str>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    match find_after(start.get(vm), class.get(vm), name.get(vm), vm) {
        Some(found) => vm.root(found.value).bind((object != class).then_some(object), class.any(), vm).map(Some),
        None => Ok(None),
    }
}

fn class_to_search<'s>(start: Handle<Type>, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Type>> {
    let derives = |class: Handle, vm: &Vm<'s>| {
        Some(vm.root(class.get(vm).cast::<Type>().filter(|class| class.mro().any(|ancestor| ancestor == start))?))
    };
    if let Some(class) = derives(object, vm).or_else(|| derives(object.class(vm).any(), vm)) {
        return Ok(class);
    }
    if let Some(claimed) = object.find_attribute(names::__class__, vm)?.and_then(|claimed| derives(claimed, vm)) {
        return Ok(claimed);
    }
    let (sort, class) = object.cast().map_or(("instance of", object.class(vm)), |class| ("type", class));
    raise!(
        vm,
        TypeError,
        "super(type, obj): obj ({} {n}) is not an instance or subtype of type ({n}).",
        sort,
        class,
        start
    )
}

/// The first argument of the running method.
#[inline(never)]
fn implicit_object<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let frame = vm.current_frame().filter(|frame| frame.code().positional.get() > 0 && frame.namespace().is_none());
    let first = frame.and_then(|frame| {
        let parameter = frame.code().record().variables().next()?;
        let register = frame.registers().get(parameter.register as usize)?;
        Some(register.get().view_as::<Cell>().filter(|_| parameter.is_cell).map_or(register, |cell| &cell.content))
    });
    let Some(first) = first else { return raise!(vm, RuntimeError, "super(): no arguments") };
    vm.root_field(first).map_or_else(|| raise!(vm, RuntimeError, "super(): arg[0] deleted"), Ok)
}

/// The class whose body the running method is in.
#[inline(never)]
fn implicit_class<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let cell = vm.current_frame().and_then(|frame| {
        let position =
            frame.code().record().captures().position(|capture| capture.name == names::__class__.bytes(vm))?;
        frame.function().closure.view()?.items().get(position)?.get().view_as::<Cell>()
    });
    let Some(cell) = cell else { return raise!(vm, RuntimeError, "super(): __class__ cell not found") };
    vm.root_field(&cell.content).map_or_else(|| raise!(vm, RuntimeError, "super(): empty __class__ cell"), Ok)
}

/// `super(start, object).name`, without making the `super`, if the rest of the MRO has the name.
pub fn get_directly<'s>(
    start: Handle,
    object: Handle,
    name: Handle<Str>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    match start.cast().filter(|_| name != names::__class__ && !object.is_none()) {
        Some(start) => get_through_super(start, object, class_to_search(start, object, vm)?, name, vm),
        None => Ok(None),
    }
}

impl Handle<'_, Super> {
    /// The class after which `name` is looked for, and the class whose MRO that is in, if there is a search.
    pub fn search_for<'s>(self, name: Handle<Str>, vm: &Vm<'s>) -> Option<(Handle<'s, Type>, Handle<'s, Type>)> {
        let view = self.view(vm);
        vm.root_field(&view.start).zip(vm.root_field(&view.class)).filter(|_| name != names::__class__)
    }
}

#[methods(SUPER)]
impl Super {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Super>> {
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle<Super>, args: Handles, vm: &mut Vm) -> Result<()> {
        let (object, start) = match args.get(0) {
            _ if args.len() > 2 => {
                return raise!(vm, TypeError, "super() expected at most 2 arguments, got {}", args.len());
            }
            Some(start) => (args.get(1).unwrap_or(Handle::NONE), start),
            None => (implicit_object(vm)?, implicit_class(vm)?),
        };
        let Some(start) = start.cast::<Type>() else {
            return match args.is_empty() {
                true => raise!(vm, RuntimeError, "super(): __class__ is not a type ({t})", start),
                false => raise!(vm, TypeError, "super() argument 1 must be a type, not {t}", start),
            };
        };
        let class = object.unless_none().map(|object| class_to_search(start, object, vm)).transpose()?;
        this.view(vm).start.set(start);
        this.view(vm).object.set(object);
        this.view(vm).class.set_or_clear(class);
        Ok(())
    }

    fn __getattribute__<'s>(this: Handle<Super>, name: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let name = attribute_name(name, vm)?;
        if let Some((start, class)) = this.search_for(name, vm)
            && let Some(value) = get_through_super(start, vm.load(&this.view(vm).object), class, name, vm)?
        {
            return Ok(value);
        }
        get_by_default(this.any(), name.any(), Viewpoint::Instance, vm)
    }

    fn __get__<'s>(
        this: Handle<Super>,
        instance: Handle,
        _owner: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        if instance.is_none() || this.view(vm).class.is_set() {
            return Ok(vm.root(this.get(vm).any()));
        }
        this.class(vm).call(&[vm.load(&this.view(vm).start), instance], vm)
    }

    fn __repr__<'s>(this: Handle<Super>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let start = vm.root_field(&this.view(vm).start).map_or("NULL".into(), crate::error::Argument::from);
        match vm.root_field(&this.view(vm).class) {
            Some(class) => message!(vm, "<super: <class '{n}'>, <{n} object>>", start, class),
            None => message!(vm, "<super: <class '{n}'>, NULL>", start),
        }
    }

    #[member]
    #[name("__thisclass__ __self__ __self_class__")]
    fn part<'s>(this: Handle<Super>, #[which] which: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        let view = this.view(vm);
        match which {
            0 => vm.load(&view.start),
            1 => vm.load(&view.object),
            _ => vm.load(&view.class),
        }
    }
}
