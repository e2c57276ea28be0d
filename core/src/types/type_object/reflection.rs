//! The attributes of a class that only a program that studies classes asks for.

use super::TYPE;
use super::attributes::{assign_entry, changeable};
use super::rebase::subclasses;
use crate::object::Class;
use crate::object::attribute::set_class_attribute;
use crate::prelude::*;
use crate::types::function::evaluate_annotations;

#[methods(TYPE)]
impl Class {
    fn __subclasses__<'s>(this: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        subclasses(this, vm)?.to_list(vm)
    }

    /// The bits of CPython's that programs look at: immutable, heap type, base type and abstract.
    #[getter]
    fn __flags__(this: Handle<Type>, vm: &mut Vm) -> isize {
        let has = |flag| isize::from(this.get(vm).flags().has(flag));
        1 << (8 + u8::from(this.is::<Class>())) | has(TypeFlags::SUBCLASSABLE) << 10 | has(TypeFlags::ABSTRACT) << 20
    }

    #[getter]
    fn __annotations__<'s>(this: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !this.is::<Class>() {
            return raise!(vm, AttributeError, "type object '{n}' has no attribute '__annotations__'", this);
        }
        if let Some(annotations) = this.own_entry(names::__annotations__, vm) {
            return annotations.bind(None, this.any(), vm);
        }
        let annotations = evaluate_annotations(this.own_entry(names::__annotate__, vm), vm)?;
        assign_entry(this, names::__annotations__, Some(annotations), vm).map(|()| annotations)
    }

    #[setter]
    fn set___annotations__(this: Handle<Type>, annotations: Option<Handle>, vm: &mut Vm) -> Result<()> {
        changeable(this.any(), b"__annotations__", Some(Handle::NONE), vm)?;
        let was_pending = set_class_attribute(this, names::__annotate__, None, vm)?;
        if was_pending && annotations.is_none() && this.own_entry(names::__annotations__, vm).is_none() {
            return Ok(());
        }
        assign_entry(this, names::__annotations__, annotations, vm)
    }
}
