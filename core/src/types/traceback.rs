//! One step of the way that an exception came, from the outermost frame inward.

use crate::prelude::*;
use crate::types::code::Code;
use crate::types::function::Function;

/// It keeps no frame, so an exception holds on to no local variables.
#[object(TRACEBACK)]
pub struct Traceback {
    pub offset: Raw<u32>,
    pub next: Field<Traceback>,
    pub code: Field<Code>,
    pub function: Field<Function>,
}

pub static TRACEBACK: NativeType = NativeType::new::<Traceback>(&TRACEBACK, "traceback");

impl Traceback {
    pub fn line(&self) -> u32 {
        self.code.view().map_or(0, |code| code.record().line_at(self.offset.get()))
    }
}
