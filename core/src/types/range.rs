//! `range`

use crate::prelude::*;

/// The bounds are exact ints. A `for` loop counts by itself when all three are small.
#[object(RANGE)]
pub struct Range {
    pub start: Field,
    pub stop: Field,
    pub step: Field,
}

pub static RANGE: NativeType = NativeType::new::<Range>(&RANGE, "range");
