//! A variable that closures share.

use crate::prelude::*;
use crate::types::operators::nth_comparison;

#[object(CELL)]
pub struct Cell {
    pub content: Field,
}

pub static CELL: NativeType = NativeType::new::<Cell>(&CELL, "cell").unhashable().methods(&[&CELL_METHODS]);

#[methods(CELL)]
impl Cell {
    fn __new__<'s>(_class: Handle<Type>, content: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cell>> {
        let cell = vm.allocate::<Cell>()?;
        cell.view(vm).content.set_or_clear(content);
        Ok(cell)
    }

    #[getter]
    fn cell_contents<'s>(this: Handle<Cell>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.root_field(&this.view(vm).content).map_or_else(|| raise!(vm, ValueError, "Cell is empty"), Ok)
    }

    #[setter]
    fn set_cell_contents(this: Handle<Cell>, content: Option<Handle>, vm: &mut Vm) {
        this.view(vm).content.set_or_clear(content);
    }

    /// Cells compare by their contents, and an empty one comes first.
    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare<'s>(this: Handle<Cell>, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(other) = other.cast::<Cell>() else { return Ok(Handle::NOT_IMPLEMENTED) };
        let op = nth_comparison(which);
        match (vm.root_field(&this.view(vm).content), vm.root_field(&other.view(vm).content)) {
            (Some(left), Some(right)) => left.compare(op, right, vm),
            (left, right) => Ok(Handle::bool(op.holds(left.is_some().cmp(&right.is_some())))),
        }
    }

    fn __repr__<'s>(this: Handle<Cell>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match vm.root_field(&this.view(vm).content) {
            Some(content) => message!(vm, "<cell at {p}: {t} object at {p}>", this, content, content),
            None => message!(vm, "<cell at {p}: empty>", this),
        }
    }
}
