//! `property`, `classmethod`, `staticmethod` and the descriptors of `__slots__` and of named tuples.
//!
//! The VM remembers what an exact one of these did, so a change to one needs `vm.cache.clear()`.

mod field;
mod member;
mod wrapped;

pub use field::{FIELD_GETTER, FieldGetter};
pub use member::{MEMBER, Member};
pub use wrapped::{CLASS_METHOD, STATIC_METHOD, WrappedFunction};

use crate::prelude::*;
use crate::text::words;

#[object(PROPERTY)]
pub struct Property {
    doc_is_the_getters: Raw<bool>,
    pub getter: Field,
    pub setter: Field,
    deleter: Field,
    doc: Field,
    name: Field,
}

pub static PROPERTY: NativeType =
    NativeType::new::<Property>(&PROPERTY, "property").subclassable().methods(&[&PROPERTY_METHODS]);

const GET: usize = 0;
const SET: usize = 1;
const DELETE: usize = 2;

fn function<'s>(this: Handle<Property>, role: usize, vm: &Vm<'s>) -> Handle<'s> {
    let property = this.view(vm);
    vm.root(match role {
        GET => property.getter.get(),
        SET => property.setter.get(),
        _ => property.deleter.get(),
    })
}

fn name_of<'s>(this: Handle<Property>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    match vm.root_field(&this.view(vm).name) {
        Some(name) => Ok(Some(name)),
        None => vm.load(&this.view(vm).getter).find_attribute(names::__name__, vm),
    }
}

fn run<'s>(this: Handle<Property>, role: usize, arguments: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if let Some(function) = function(this, role, vm).unless_none() {
        return function.call(arguments, vm);
    }
    let role = words("getter setter deleter").nth(role).unwrap_or_default();
    let class = arguments[0].class(vm).qualified_name(vm)?;
    match name_of(this, vm)? {
        Some(name) => raise!(vm, AttributeError, "property {r} of {r} object has no {}", name, class, role),
        None => raise!(vm, AttributeError, "property of {r} object has no {}", class, role),
    }
}

fn is_abstract(function: Handle, vm: &mut Vm) -> Result<bool> {
    function.find_attribute(names::__isabstractmethod__, vm)?.map_or(Ok(false), |flag| flag.is_true(vm))
}

#[methods(PROPERTY)]
impl Property {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Property>> {
        vm.instantiate(class, 0)
    }

    fn __init__(
        this: Handle<Property>,
        #[keyword]
        #[default(Handle::NONE)]
        fget: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        fset: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        fdel: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        doc: Handle,
        vm: &mut Vm,
    ) -> Result<()> {
        let property = this.view(vm);
        if property.getter.is_set() {
            vm.cache.clear();
        }
        property.getter.set(fget);
        property.setter.set(fset);
        property.deleter.set(fdel);
        property.name.clear();
        let inherited =
            if doc.is_none() { fget.find_attribute(names::__doc__, vm)?.and_then(Handle::unless_none) } else { None };
        this.view(vm).doc_is_the_getters.set(inherited.is_some());
        let doc = inherited.unwrap_or(doc);
        if this.is_exactly(&PROPERTY) {
            this.view(vm).doc.set(doc);
            return Ok(());
        }
        // A subclass has a `__doc__` of its own, which would hide the field.
        this.set_attribute(names::__doc__, doc, vm)
            .or_else(|raised| if inherited.is_some() { Err(raised) } else { vm.catch(AttributeError) })
    }

    fn __get__<'s>(
        this: Handle<Property>,
        instance: Handle,
        owner: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        if instance.is_none() {
            return instance.owner_for_get(owner, vm).map(|_| vm.root(this.get(vm).any()));
        }
        run(this, GET, &[instance], vm)
    }

    fn __set__(this: Handle<Property>, instance: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        run(this, SET, &[instance, value], vm).map(drop)
    }

    fn __delete__(this: Handle<Property>, instance: Handle, vm: &mut Vm) -> Result<()> {
        run(this, DELETE, &[instance], vm).map(drop)
    }

    fn __set_name__(this: Handle<Property>, args: Handles, vm: &mut Vm) -> Result<()> {
        if args.len() != 2 {
            return raise!(vm, TypeError, "__set_name__() takes 2 positional arguments but {} were given", args.len());
        }
        this.view(vm).name.set_or_clear(args.get(1));
        Ok(())
    }

    #[name("getter setter deleter")]
    fn copy_with<'s>(
        this: Handle<Property>,
        #[which] role: usize,
        replacement: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let mut arguments =
            [function(this, GET, vm), function(this, SET, vm), function(this, DELETE, vm), Handle::NONE];
        if !replacement.is_none() {
            arguments[role.min(DELETE)] = replacement;
        }
        if !this.view(vm).doc_is_the_getters.get() {
            arguments[3] = vm.load(&this.view(vm).doc);
        }
        let copy = this.class(vm).call(&arguments, vm)?;
        copy.get(vm).view_as::<Property>().inspect(|copy| copy.name.copy_from(&this.view(vm).name));
        Ok(copy)
    }

    #[member]
    #[name("fget fset fdel")]
    fn get_function<'s>(this: Handle<Property>, #[which] role: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        function(this, role, vm)
    }

    #[getter]
    fn __doc__<'s>(this: Handle<Property>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).doc)
    }

    #[setter]
    fn set___doc__(this: Handle<Property>, doc: Option<Handle>, vm: &mut Vm) {
        this.view(vm).doc.set_or_clear(doc);
    }

    #[getter]
    fn __name__<'s>(this: Handle<Property>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        name_of(this, vm)?
            .map_or_else(|| raise!(vm, AttributeError, "'property' object has no attribute '__name__'"), Ok)
    }

    #[setter]
    fn set___name__(this: Handle<Property>, name: Option<Handle>, vm: &mut Vm) {
        this.view(vm).name.set_or_clear(name);
    }

    #[getter]
    fn __isabstractmethod__(this: Handle<Property>, vm: &mut Vm) -> Result<bool> {
        for role in GET..DELETE + 1 {
            if is_abstract(function(this, role, vm), vm)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
