//! `repr`, `str` and `format`.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::int::{self, PlainInt};

/// Each level looks through those around it and copies those within, so the cost is quadratic in the depth.
const DEEPEST_REPR: usize = 10_000;

impl Handle<'_> {
    pub fn repr<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        vm.check_stack(" while getting the repr of an object")?;
        self.text_from(names::__repr__, vm)
    }

    pub fn str<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match self.get(vm).view_exact::<Str>() {
            Some(text) => Ok(vm.root(text.value())),
            None => self.text_from(names::__str__, vm),
        }
    }

    fn text_from<'s>(self, method: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if let Some(plain) = PlainInt::new(self.get(vm), b"") {
            return plain.text(vm);
        }
        if SPEED_OVER_SIZE && self.is_exactly(&int::INT) {
            return vm.escape(|vm| int::repr(self, vm));
        }
        let text = self.call_special(method, &[], vm)?.unwrap_or(Handle::NONE);
        // Objects that share their parts can take for ever to write out.
        vm.poll()?;
        text.cast().map_or_else(|| raise!(vm, TypeError, "{} returned non-string (type {t})", method, text), Ok)
    }

    /// `format(self, spec)`
    pub fn format<'s>(self, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if let Some(plain) = PlainInt::new(self.get(vm), spec.bytes(vm)) {
            return plain.text(vm);
        } else if spec.bytes(vm).is_empty() && self.is_exactly(Str::native()) {
            return self.str(vm);
        }
        let text = self.call_special(names::__format__, &[spec.any()], vm)?.unwrap_or(Handle::NONE);
        text.cast().map_or_else(|| raise!(vm, TypeError, "__format__ must return a str, not {t}", text), Ok)
    }

    /// Has `write` add this container's `repr` to a new builder, or gives `cycle` if that is already under way.
    pub fn guarded_repr<'s>(
        self,
        cycle: Packed,
        write: &mut dyn FnMut(&Builder, &mut Vm) -> Result<()>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        vm.escape(|vm| {
            let open = match vm[Root::InRepr].get().cast::<List>() {
                Some(open) => vm.root(open),
                None => vm.new_list(&[])?,
            };
            vm[Root::InRepr].set(open);
            if open.view(vm).items().iter().any(|container| container.get() == self) {
                return message!(vm, cycle, self);
            }
            let (out, depth) = (Builder::new(vm)?, open.view(vm).len());
            if depth >= DEEPEST_REPR {
                vm.too_deep(" while getting the repr of an object")?;
            }
            open.push(self, vm)?;
            let written = write(&out, vm);
            open.view(vm).truncate(depth);
            written.and_then(|()| out.finish_str(vm))
        })
    }
}
