//! `builtins`

use crate::prelude::*;

pub static BUILTINS: NativeModule = NativeModule::new("builtins").types(&[ALL_EXCEPTION_CLASSES]);
