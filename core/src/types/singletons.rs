//! `None`, `NotImplemented` and `Ellipsis`.

use crate::heap::{RomObject, Static};
use crate::prelude::*;
use crate::types::object::Object;

pub static NONE_TYPE: NativeType = NativeType::new::<Object>(&NONE_TYPE, "NoneType").opaque();
pub static NOT_IMPLEMENTED_TYPE: NativeType =
    NativeType::new::<Object>(&NOT_IMPLEMENTED_TYPE, "NotImplementedType").opaque();
pub static ELLIPSIS_TYPE: NativeType = NativeType::new::<Object>(&ELLIPSIS_TYPE, "ellipsis").opaque();

static OBJECTS: [RomObject; 2] = [RomObject::new(&NOT_IMPLEMENTED_TYPE), RomObject::new(&ELLIPSIS_TYPE)];

pub const NOT_IMPLEMENTED: Static = OBJECTS[0].as_static();
pub const ELLIPSIS: Static = OBJECTS[1].as_static();
