//! `array`

use crate::prelude::*;
use crate::types::array::{ARRAY, CODES};

pub static ARRAY_MODULE: NativeModule = NativeModule::new("array").types(&[&[&ARRAY]]).constants(&[
    ("ArrayType", Constant::class(&ARRAY)),
    ("typecodes", Constant::Made(|vm| vm.new_str(CODES).map(Handle::any))),
]);
