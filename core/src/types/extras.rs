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
            let extras = with_room_for(index, vm.root_field(self.view(vm).extras()), vm)?;
            extras.view(vm).items()[index].set_or_clear(value);
            self.view(vm).extras().set(extras);
            Ok(())
        })
    }
}

fn with_room_for<'s>(index: usize, old: Option<Handle<'s, Array>>, vm: &mut Vm<'s>) -> Result<Handle<'s, Array>> {
    if let Some(old) = old.filter(|old| index < old.view(vm).items().len()) {
        return Ok(old);
    }
    let larger = vm.allocate_with_tail::<Array>(index + 2)?;
    Field::copy(larger.view(vm).items(), old.map_or(&[], |old| old.view(vm).items()));
    Ok(larger)
}
