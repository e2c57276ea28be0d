//! `super`

use crate::object::class::Found;
use crate::prelude::*;

#[object(SUPER)]
pub struct Super {}

pub static SUPER: NativeType = NativeType::new::<Super>(&SUPER, "super").subclassable();

/// What `super(start, instance)` finds under `name`, for an instance of `class`.
pub fn find_after<'v>(start: Value<Type>, class: Value<'v, Type>, name: Value<Str>, vm: &'v Vm) -> Option<Found<'v>> {
    let mut mro = class.mro();
    mro.find(|&ancestor| ancestor == start)?;
    Some(mro.search(name, vm)?.1)
}
