//! Fields that most objects of a type never set, kept in an array that is made when one is.

use crate::prelude::*;

pub trait HasExtras: Layout {
    fn extras(&self) -> &Field<Array>;

    fn extra(&self, index: usize) -> Option<Value<'_>> {
        self.extras().view()?.items().get(index)?.find()
    }
}

impl<T: HasExtras> Handle<'_, T> {
    /// No value unsets it.
    pub fn set_extra(self, index: usize, value: Option<Handle>, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let extras = stored_in(vm.root(self.view(vm).extras().get()), index, value, vm)?;
            self.view(vm).extras().set(extras);
            Ok(())
        })
    }
}

/// Stores the value in `extras`, or in a longer copy if that is too short or `None`, and returns the one used.
#[inline(never)]
fn stored_in<'s>(
    extras: Handle<'s>,
    index: usize,
    value: Option<Handle>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Array>> {
    let extras = match extras.cast::<Array>() {
        Some(old) if index < old.view(vm).items().len() => old,
        old => {
            let longer = vm.allocate_with_tail::<Array>(index + 2)?;
            old.inspect(|old| Field::copy(longer.view(vm).items(), old.view(vm).items()));
            longer
        }
    };
    extras.view(vm).items().get(index).inspect(|slot| slot.set_or_clear(value));
    Ok(extras)
}
