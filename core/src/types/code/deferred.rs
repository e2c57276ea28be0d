//! The code of a large module, which is not made until it is needed.
//!
//! Most of a library's functions never run, and a code object is larger than a function. So a constant that is the
//! code of a `def` or a `class` which runs only once is left as the offset of its record. A class's body gets a code
//! object for its one run. A function gets the module's *stand-in*, which no call can enter because it is never linked,
//! and keeps the offset in the place of its builtins. `Handle::<Function>::code` puts both right.

use anthill_compiler::image::CodeFlags;

use super::{Code, NO_ARITY};
use crate::prelude::*;
use crate::types::extras::HasExtras;
use crate::types::function::{Function, extra};

/// An image is large if free memory would not hold so many of it.
const COPIES: usize = 32;

pub(super) fn is_large(image: Handle<Bytes>, vm: &Vm) -> bool {
    image.bytes(vm).len() > vm.free_bytes() / COPIES
}

impl Handle<'_, Code> {
    /// Makes the code that is at an offset in the same image.
    #[inline(never)]
    pub fn make_deferred<'s>(self, offset: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Code>> {
        let filename = vm.root_field(&self.view(vm).filename).unwrap_or(names::EMPTY);
        Code::create(self.image(vm)?, offset.as_small().unwrap_or(0) as u32, filename, vm)
    }
}

impl Handle<'_, Function> {
    /// The function's own code, which is made now if it has only had a stand-in.
    #[inline(never)]
    pub fn code<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Code>>> {
        let (code, offset) = (vm.root_field(&self.view(vm).code), vm.load(&self.view(vm).builtins));
        let Some(stand_in) = code.filter(|code| code.view(vm).record.get() == 0) else { return Ok(code) };
        let code = stand_in.make_deferred(offset, vm)?;
        if let [builtins] = stand_in.view(vm).items() {
            code.view(vm).note_definition();
            self.view(vm).code.set(code);
            self.view(vm).builtins.copy_from(builtins);
        }
        Ok(Some(code))
    }

    /// Drops the code of a function that `maker` has just made of a deferred constant.
    #[inline(never)]
    pub(crate) fn defer(self, code: Handle<Code>, maker: Handle<Function>, vm: &mut Vm) -> Result<()> {
        // Whether an object can be awaited is asked where nothing may be made.
        if code.view(vm).is_shared() || code.view(vm).flags().contains(CodeFlags::WAITS) {
            return Ok(());
        }
        let stand_in = match maker.view(vm).extra(extra::STAND_IN) {
            Some(known) => vm.root(known),
            None => {
                let made = vm.allocate_with_tail::<Code>(1)?;
                let stand_in = made.view(vm);
                stand_in.arity.set(NO_ARITY);
                stand_in.image.copy_from(&code.view(vm).image);
                stand_in.filename.copy_from(&code.view(vm).filename);
                Field::copy(stand_in.items(), core::slice::from_ref(&self.view(vm).builtins));
                maker.set_extra(extra::STAND_IN, Some(made.any()), vm)?;
                made.any()
            }
        };
        if code.view(vm).flags().contains(CodeFlags::CLASS_BODY) {
            return self.set_extra(extra::STAND_IN, Some(stand_in), vm);
        }
        self.view(vm).code.set_or_clear(stand_in.cast::<Code>());
        self.view(vm).builtins.set(Value::wrapping_small(code.view(vm).record.get() as isize));
        Ok(())
    }
}
