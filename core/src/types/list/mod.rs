//! `list`

mod storage;

pub use storage::List;

use crate::prelude::*;

pub static LIST: NativeType = NativeType::new::<List>(&LIST, "list").subclassable().unhashable().sequence_operators();
