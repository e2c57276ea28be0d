//! Why a compilation failed.

use anthill_packed::{Packed, Template, packed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// `SyntaxError`
    Syntax,
    /// `IndentationError`
    Indentation,
    /// `TabError`
    Tab,
    /// The scratch memory is too small.
    OutOfMemory,
    /// The source nests deeper than the native stack allows: `RecursionError`.
    TooDeep,
    /// The `Source` failed.
    Unreadable,
}

pub(crate) const INVALID_SYNTAX: Packed = packed!("invalid syntax");

/// The message for a rare mistake, which a small build has no room for.
#[inline(always)]
pub(crate) const fn detailed(message: Packed) -> Packed {
    if crate::WHOLE_LANGUAGE { message } else { INVALID_SYNTAX }
}

const MESSAGE_CAPACITY: usize = 164;

/// Lines and columns count from 1, and columns count characters, as in `SyntaxError`.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Error {
    pub kind: ErrorKind,
    /// Whether the error came from the source's ending too soon, so that a REPL should ask for more.
    pub incomplete: bool,
    length: u8,
    /// Zero if the error has no place.
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// The offset in the source at which `line` starts.
    pub line_start: u32,
    text: [u8; MESSAGE_CAPACITY],
}

impl Error {
    pub(crate) const fn new(kind: ErrorKind) -> Error {
        Error {
            kind,
            incomplete: false,
            length: 0,
            line: 0,
            column: 0,
            end_line: 0,
            end_column: 0,
            line_start: 0,
            text: [0; MESSAGE_CAPACITY],
        }
    }

    /// Sets the message. Each `%` in `template` stands for the next of `arguments`.
    #[inline(never)]
    pub(crate) fn word(&mut self, template: Packed, arguments: &[&[u8]]) {
        template.read(|template| self.fill_in(template, arguments));
    }

    fn fill_in(&mut self, template: &str, arguments: &[&[u8]]) {
        self.length = 0;
        let mut arguments = arguments.iter();
        for byte in template.as_bytes() {
            let argument = if *byte == b'%' { arguments.next() } else { None };
            for &byte in argument.copied().unwrap_or(core::slice::from_ref(byte)) {
                // A character is begun only if the longest would fit.
                let room = if byte & 0xc0 == 0x80 { 1 } else { 4 };
                let Some([place, ..]) = self.text.get_mut(usize::from(self.length)..usize::from(self.length) + room)
                else {
                    return;
                };
                *place = byte;
                self.length += 1;
            }
        }
    }

    /// Whether the message is only "invalid syntax".
    #[inline(never)]
    pub(crate) fn is_vague(&self) -> bool {
        INVALID_SYNTAX.read(|text| self.message() == text.as_bytes())
    }

    /// The message, in UTF-8.
    pub fn message(&self) -> &[u8] {
        &self.text[..usize::from(self.length)]
    }
}
