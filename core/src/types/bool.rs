//! `bool`

use crate::prelude::*;
use crate::types::int::{BoxedInt, INT};

pub static BOOL: NativeType = NativeType::new::<BoxedInt>(&BOOL, "bool").opaque().base(&INT);
