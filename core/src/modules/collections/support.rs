//! `_collections`: the inner loops of the classes that are written in Python.

use crate::error::packed;
use crate::prelude::*;
use crate::types::dict::views::{Aspect, DICT_ITEMS, DICT_KEYS, DICT_VALUES, ITEMS, KEYS, VALUES, View};
use crate::types::range::{ONE, ZERO};
use crate::types::sequence::item_at;

pub static SUPPORT: NativeModule =
    NativeModule::new("_collections").functions(&[&SUPPORT_FUNCTIONS]).types(&[&[&FIELD_GETTER]]);

static ORDERED_VIEWS: [(&Aspect, &NativeType); 3] = {
    static OF_KEYS: NativeType = NativeType::new::<View>(&OF_KEYS, "odict_keys").base(&DICT_KEYS);
    static OF_VALUES: NativeType = NativeType::new::<View>(&OF_VALUES, "odict_values").base(&DICT_VALUES);
    static OF_ITEMS: NativeType = NativeType::new::<View>(&OF_ITEMS, "odict_items").base(&DICT_ITEMS);
    [(&KEYS, &OF_KEYS), (&VALUES, &OF_VALUES), (&ITEMS, &OF_ITEMS)]
};

struct Support;

#[functions(SUPPORT)]
impl Support {
    /// `which` is 0 for the keys, 1 for the values and 2 for the items.
    fn ordered_view<'s>(dict: Handle<Dict>, which: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, View>> {
        let (aspect, class) = ORDERED_VIEWS[which.clamp(0, 2) as usize];
        aspect.view_of_class(class, dict, vm)
    }

    fn move_to_end(dict: Handle<Dict>, key: Handle, last: bool, vm: &mut Vm) -> Result<()> {
        if dict.move_to_end(key, last, vm)? { Ok(()) } else { Err(vm.raise_with(KeyError, key)) }
    }

    fn pop_end<'s>(dict: Handle<Dict>, last: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let position = if last { dict.view(vm).trim().saturating_sub(1) } else { 0 };
        dict.take_entry(position, vm)?.ok_or_else(|| vm.raise_text(KeyError, packed!("dictionary is empty")))
    }

    /// The `__name__` of the module that called the running function.
    fn calling_module<'s>(vm: &mut Vm<'s>) -> Option<Handle<'s>> {
        let globals = vm.frames().nth(1)?.globals().view();
        vm.root_field(globals.find_name(names::__name__.get(vm), vm)?)
    }

    /// Adds one to the count of each item. It goes past any methods that a subclass has.
    fn tally(counts: Handle<Dict>, items: Handle, vm: &mut Vm) -> Result<()> {
        let count = |item: Handle, vm: &mut Vm| {
            let total = counts.find(item, vm)?.unwrap_or(ZERO).calculate(BinaryOp::Add, ONE, vm)?;
            counts.insert(item, total, vm)
        };
        items.for_each(count, vm)
    }
}

/// A field of a named tuple.
#[object(FIELD_GETTER)]
pub struct FieldGetter {
    position: Raw<usize>,
    doc: Field,
}

static FIELD_GETTER: NativeType =
    NativeType::new::<FieldGetter>(&FIELD_GETTER, "collections._tuplegetter").methods(&[&FIELD_GETTER_METHODS]);

#[methods(FIELD_GETTER)]
impl FieldGetter {
    fn __new__<'s>(
        _class: Handle<Type>,
        position: isize,
        doc: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, FieldGetter>> {
        let getter = vm.allocate::<FieldGetter>()?;
        getter.view(vm).position.set(position as usize);
        getter.view(vm).doc.set(doc);
        Ok(getter)
    }

    fn __get__<'s>(
        this: Handle<FieldGetter>,
        record: Handle,
        _owner: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let position = this.view(vm).position.get();
        if record.is_none() {
            return Ok(vm.root(this.get(vm).any()));
        }
        if !record.is::<Tuple>() {
            let template = packed!("descriptor for index '{}' for tuple subclasses doesn't apply to '{t}' object");
            return raise!(vm, TypeError, template, position, record);
        }
        item_at(record, position, vm).ok_or_else(|| vm.raise_text(IndexError, packed!("tuple index out of range")))
    }

    fn __set__(_this: Handle, _record: Handle, _value: Handle, vm: &mut Vm) -> Result<()> {
        raise!(vm, AttributeError, "can't set attribute")
    }

    fn __delete__(_this: Handle, _record: Handle, vm: &mut Vm) -> Result<()> {
        raise!(vm, AttributeError, "can't delete attribute")
    }

    #[getter]
    fn __doc__<'s>(this: Handle<FieldGetter>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).doc.get())
    }

    #[setter]
    #[name("__doc__")]
    fn set_doc(this: Handle<FieldGetter>, doc: Handle, vm: &mut Vm) {
        this.view(vm).doc.set(doc);
    }
}
