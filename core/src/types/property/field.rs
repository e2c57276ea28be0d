//! The descriptor for a field of a named tuple.

use crate::prelude::*;
use crate::types::sequence::item_at;

#[object(FIELD_GETTER)]
pub struct FieldGetter {
    pub position: Raw<usize>,
    doc: Field,
}

pub static FIELD_GETTER: NativeType =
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
        vm.load(&this.view(vm).doc)
    }

    #[setter]
    #[name("__doc__")]
    fn set_doc(this: Handle<FieldGetter>, doc: Handle, vm: &mut Vm) {
        this.view(vm).doc.set(doc);
    }
}
