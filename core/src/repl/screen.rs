//! Keeps the terminal's picture of one line right, also where the line wraps.

use core::ops::Range;

use super::Session;
use crate::text::{decimal, tail, utf8};

pub const INDENT: &[u8] = b"    ";

const TAB: u32 = b'\t' as u32;

/// Ranges of characters that are not one column wide, with their width.
const WIDTHS: [(u32, u32, u8); 10] = [
    (0x300, 0x36f, 0),
    (0x1100, 0x115f, 2),
    (0x200b, 0x200f, 0),
    (0x2e80, 0xa4cf, 2),
    (0xac00, 0xd7a3, 2),
    (0xf900, 0xfaff, 2),
    (0xfe00, 0xfe0f, 0),
    (0xff01, 0xff60, 2),
    (0x1f300, 0x1faff, 2),
    (0x20000, 0x3fffd, 2),
];

/// How many columns a terminal gives to `text`.
pub fn width(text: &[u8]) -> usize {
    let of_character = |code: u32| match code {
        TAB => INDENT.len(),
        code => WIDTHS.iter().find(|row| (row.0..=row.1).contains(&code)).map_or(1, |row| row.2.into()),
    };
    utf8::Chars(text).map(of_character).sum()
}

/// Positions count columns from the start of the prompt, as if the line never wrapped.
pub struct Screen {
    columns: usize,
    pub position: usize,
}

impl Screen {
    pub fn after_prompt(prompt_width: usize, session: &mut impl Session) -> Screen {
        Screen {
            columns: session.columns().filter(|&columns| columns > 0).unwrap_or(usize::MAX),
            position: prompt_width,
        }
    }

    /// Shows part of the input at the cursor.
    pub fn show(&mut self, range: Range<usize>, session: &mut impl Session) {
        let mut at = range.start;
        while at < range.end {
            let Some((code, length)) = utf8::first(tail(session.text(), at)) else { break };
            let character = utf8::encode(code);
            let shown = if code == TAB { INDENT } else { &character[..] };
            session.write(shown);
            self.position += width(shown);
            at += length;
        }
        // A terminal leaves its cursor in the last column until something more comes.
        if !range.is_empty() && self.position.is_multiple_of(self.columns) {
            session.write(b" \r");
        }
    }

    pub fn move_to(&mut self, position: usize, session: &mut impl Session) {
        let (from, columns) = (self.position, self.columns);
        step(from / columns, position / columns, *b"AB", session);
        step(from % columns, position % columns, *b"DC", session);
        self.position = position;
    }

    /// Erases everything after the cursor.
    pub fn erase(&self, session: &mut impl Session) {
        session.write(if self.columns == usize::MAX { b"\x1b[K" } else { b"\x1b[J" });
    }
}

fn step(from: usize, to: usize, [back, forward]: [u8; 2], session: &mut impl Session) {
    if from != to {
        session.write(b"\x1b[");
        session.write(decimal(from.abs_diff(to), &mut Default::default()));
        session.write(&[if to < from { back } else { forward }]);
    }
}
