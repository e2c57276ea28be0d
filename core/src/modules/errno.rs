//! `errno`

use crate::error::errno::MEMBERS;
use crate::prelude::*;

pub static ERRNO: NativeModule = NativeModule::new("errno").constants(MEMBERS);
