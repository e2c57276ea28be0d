//! `collections`

pub mod deque;

use crate::prelude::*;

pub static COLLECTIONS: NativeModule = NativeModule::new("collections").types(&[&[&deque::DEQUE]]);
