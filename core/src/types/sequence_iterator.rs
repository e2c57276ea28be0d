//! The iterator over an object that has only `__getitem__`.

use crate::prelude::*;

#[object(SEQUENCE_ITERATOR)]
pub struct SequenceIterator {
    index: Raw<usize>,
    /// Unset once the end has been reached.
    sequence: Field,
}

pub static SEQUENCE_ITERATOR: NativeType =
    NativeType::new::<SequenceIterator>(&SEQUENCE_ITERATOR, "iterator").methods(&[&SEQUENCE_ITERATOR_METHODS]);

impl SequenceIterator {
    pub fn create<'s>(sequence: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let iterator = vm.allocate::<SequenceIterator>()?;
        iterator.view(vm).sequence.set(sequence);
        Ok(iterator.any())
    }
}

#[methods(SEQUENCE_ITERATOR)]
impl SequenceIterator {
    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle<SequenceIterator>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let Some(sequence) = vm.root_field(&this.view(vm).sequence) else { return Ok(None) };
        let index = this.view(vm).index.get();
        match sequence.get_item(vm.new_int(index as i64)?, vm) {
            Ok(item) => {
                this.view(vm).index.set(index.wrapping_add(1));
                Ok(Some(item))
            }
            Err(_) => {
                vm.catch(IndexError).or_else(|_| vm.catch(StopIteration))?;
                this.view(vm).sequence.clear();
                Ok(None)
            }
        }
    }
}
