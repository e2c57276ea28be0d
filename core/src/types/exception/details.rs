//! The attributes that only some classes of exception have. Each is a table row, and all share one accessor.

use super::{Detail, Exception};
use crate::object::{NativeCall, Returned};
use crate::prelude::*;

/// Added to a detail that reads as the only argument until it is set, since Rust raises without `__init__`.
pub(super) const OR_ARGUMENT: usize = 0x10;

/// The table of a class's details. Like every method table, it is in order of length and then of text.
macro_rules! details {
    ($table:ident of $class:ident: $($name:literal = $place:expr),+ $(,)?) => {
        pub static $table: [$crate::object::Native; [$($name),+].len()] = [$($crate::object::Native::of_type(
            &$crate::error::classes::native::$class,
            $crate::object::NativeKind::Accessor,
            &$crate::object::signature::of_accessor::<{ $name.len() + 3 }>($name, $crate::object::signature::DELETABLE),
            $crate::types::exception::details::access::<{ $place }>,
        )),+];
    };
}

pub(super) use details;

pub(super) fn access<const PLACE: usize>(call: &NativeCall, vm: &mut Vm) -> Result<Returned> {
    access_at(call, vm, PLACE)
}

#[inline(never)]
fn access_at(call: &NativeCall, vm: &mut Vm, place: usize) -> Result<Returned> {
    let (this, detail): (Handle<Exception>, _) = (call.receiver(vm)?, Detail(place & !OR_ARGUMENT));
    if call.args.positional().len() > 1 {
        // Once deleted, a detail is unset again, unless that would make it read as the argument.
        let value = call.optional(1).or((place & OR_ARGUMENT != 0).then_some(Handle::NONE));
        return this.set_extra(detail.0, value, vm).map(|()| Returned::of(Handle::NONE));
    }
    Ok(Returned::of(match place & OR_ARGUMENT {
        0 => this.get_detail(detail, vm),
        _ => vm.root(this.view(vm).detail_or_argument(detail)),
    }))
}

impl Exception {
    pub(super) fn detail_or_argument(&self, detail: Detail) -> Value<'_> {
        match (self.detail(detail), self.arguments()) {
            (Some(value), _) => value,
            (None, [only]) if self.value().class().as_native().is_some() => only.get(),
            _ => Value::NONE,
        }
    }
}

impl Handle<'_, Exception> {
    /// A detail, unless it is unset or `None`.
    pub fn find_detail<'s>(self, detail: Detail, vm: &Vm<'s>) -> Option<Handle<'s>> {
        self.get_detail(detail, vm).unless_none()
    }

    /// A detail, or `None` if it is unset.
    #[inline(never)]
    pub(super) fn get_detail<'s>(self, detail: Detail, vm: &Vm<'s>) -> Handle<'s> {
        vm.root(self.view(vm).detail(detail).unwrap_or(Value::NONE))
    }

    /// Sets the first details, in order.
    pub(super) fn set_details(self, values: &[Option<Handle>], vm: &mut Vm) -> Result<()> {
        // From the last, so that the array is made once.
        for (index, &value) in values.iter().enumerate().rev() {
            if value.is_some() || self.view(vm).detail(Detail(index)).is_some() {
                self.set_extra(index, value, vm)?;
            }
        }
        Ok(())
    }
}
