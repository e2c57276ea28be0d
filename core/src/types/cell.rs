//! A variable that closures share.

use crate::prelude::*;

#[object(CELL)]
pub struct Cell {
    pub content: Field,
}

pub static CELL: NativeType = NativeType::new::<Cell>(&CELL, "cell");
