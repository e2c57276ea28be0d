//! `None`, `NotImplemented` and `Ellipsis`.

use crate::heap::{RomObject, Static};
use crate::prelude::*;
use crate::types::object::Object;

pub static NONE_TYPE: NativeType =
    NativeType::new::<Object>(&NONE_TYPE, "NoneType").opaque().methods(&[&NONE_TYPE_METHODS, &none::NONE_TYPE_METHODS]);
pub static NOT_IMPLEMENTED_TYPE: NativeType = NativeType::new::<Object>(&NOT_IMPLEMENTED_TYPE, "NotImplementedType")
    .opaque()
    .methods(&[&NOT_IMPLEMENTED_TYPE_METHODS]);
pub static ELLIPSIS_TYPE: NativeType =
    NativeType::new::<Object>(&ELLIPSIS_TYPE, "ellipsis").opaque().methods(&[&ELLIPSIS_TYPE_METHODS]);

static OBJECTS: [RomObject; 2] = [RomObject::new(&NOT_IMPLEMENTED_TYPE), RomObject::new(&ELLIPSIS_TYPE)];

pub const NOT_IMPLEMENTED: Static = OBJECTS[0].as_static();
pub const ELLIPSIS: Static = OBJECTS[1].as_static();

struct Singleton;

#[methods(NONE_TYPE, NOT_IMPLEMENTED_TYPE, ELLIPSIS_TYPE)]
impl Singleton {
    fn __new__(class: Handle<Type>, args: Args, vm: &mut Vm) -> Result<Handle<'static>> {
        let (name, only) = match () {
            _ if class == NONE_TYPE.value() => ("None", Handle::NONE),
            _ if class == ELLIPSIS_TYPE.value() => ("Ellipsis", ELLIPSIS.handle()),
            _ => ("NotImplemented", Handle::NOT_IMPLEMENTED),
        };
        if args.has_keywords() || !args.positional().is_empty() {
            return raise!(vm, TypeError, "{}Type takes no arguments", name);
        }
        Ok(only)
    }

    fn __repr__(this: Handle) -> &'static str {
        match () {
            _ if this.is_none() => "None",
            _ if this.is_exactly(&ELLIPSIS_TYPE) => "Ellipsis",
            _ => "NotImplemented",
        }
    }
}

mod none {
    use super::*;

    #[methods(NONE_TYPE)]
    impl Singleton {
        fn __bool__(_this: Handle) -> bool {
            false
        }
    }
}
