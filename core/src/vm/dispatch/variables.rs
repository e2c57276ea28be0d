//! Globals and cells.

use super::machine::Operand::{A, B};
use super::machine::{Machine, Tried};
use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::code::Code;

impl<'v> Machine<'v> {
    /// Where the code last found the global, unless it has forgotten.
    #[inline(always)]
    fn global(&self) -> Option<&'v Field> {
        // SAFETY: the constants follow the code, whose table has a name and then an address or zero for each global.
        unsafe {
            let table = (*self.constants.cast::<Code>().sub(1)).globals.word() + size_of::<Array>();
            (*(table as *const *const Field).add(2 * usize::from(self.long()) + 1)).as_ref()
        }
    }

    #[inline(always)]
    pub fn load_global(&mut self) -> Tried {
        self.finish_with_word(self.global()?.word())
    }

    #[inline(always)]
    pub fn store_global(&mut self) -> Tried {
        self.global()?.copy_from(self.slot(A));
        self.next()
    }

    #[inline(always)]
    pub fn free_cell(&self) -> &'v Cell {
        let cells = self.frame().function().closure.word() + size_of::<Tuple>();
        // SAFETY: a function has a cell for each of its code's captures.
        unsafe { &**(cells as *const *const Cell).add(self.number(B)) }
    }

    #[inline(always)]
    pub fn load_from(&mut self, cell: &Cell) -> Tried {
        self.finish(cell.content.find()?)
    }

    #[inline(always)]
    pub fn store_in(&mut self, cell: &Cell) -> Tried {
        cell.content.set(self.register(A));
        self.next()
    }
}
