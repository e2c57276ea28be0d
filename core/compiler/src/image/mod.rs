//! Reads what the compiler wrote.
//!
//! An image holds no pointers and nothing that depends on the word size, so it can move with the
//! heap or run from ROM. After its header come names, constants (see `word`) and the records of `code`, in
//! the order in which the compiler finished them.
//!
//! ```text
//!   | offset of the top code: 31 bits, MicroPython: 1 bit | entries and code records |
//! ```

mod code;
mod constant;
mod flags;
mod varints;

pub use code::{Capture, CaptureFrom, CodeView, Handler, Variable};
pub(crate) use code::{HAS_PLACE, OF_CLASS};
pub use constant::{Constant, Constants, ConstantsAt, Stored};
pub use flags::CodeFlags;
use varints::Varints;

use crate::known;
use crate::word::{Word, class};

pub(crate) const MICROPYTHON_BIT: u32 = 1 << 31;
/// Set in a `Constant::Code` that is no offset, but the number of a function in a packed library.
pub const PACKED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub struct Image<'a>(&'a [u8]);

impl<'a> Image<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Image(bytes)
    }

    fn header(self) -> u32 {
        self.0.first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    /// The offset of the module's own code.
    pub fn main(self) -> u32 {
        self.header() & !MICROPYTHON_BIT
    }

    pub fn code(self, offset: u32) -> CodeView<'a> {
        CodeView { image: self, offset: offset as usize }
    }

    /// The class and the bytes of a word that is a known name or an entry.
    #[anthill_macros::together(both_passes)]
    pub(crate) fn entry(self, word: Word) -> (u8, &'a [u8]) {
        if word.known_index() < known::COUNT {
            return (class::NAME, known::text(word.known_index()));
        }
        let mut rest = Varints(word.as_entry().and_then(|offset| self.0.get(offset..)).unwrap_or_default());
        let header = match rest.0 {
            [short @ ..0x80, content @ ..] => {
                rest.0 = content;
                u32::from(*short)
            }
            _ => rest.next().unwrap_or(class::TAGGED.into()),
        };
        (header as u8 & 3, &rest.0[..header as usize >> 2])
    }

    pub(crate) fn text(self, word: u32) -> &'a [u8] {
        self.entry(Word(word)).1
    }
}
