//! Operators and brackets.

use anthill_macros::together;
use anthill_packed::packed;

use super::{Cursor, Lexer, Token};
use crate::word::Word;

const MAX_BRACKETS: usize = 200;

/// Stands for the brace of a replacement field among the open brackets.
pub const FIELD_BRACE: u8 = b'f';

#[derive(Clone, Copy)]
pub struct Bracket {
    pub(super) at: u32,
    pub(super) line: u32,
    pub(super) opener: u8,
}

impl Lexer<'_> {
    #[together(first_pass)]
    pub(super) fn operator(&mut self, first: u8) {
        use Token::*;
        let Cursor { mut token, mut end, .. } = self.cursor;
        let mut next = self.window.byte_inline(end);
        if token == Dot && next.is_ascii_digit() {
            return self.number();
        }
        if next == first {
            let doubled = match token {
                Star => DoubleStar,
                Slash => DoubleSlash,
                Less => ShiftLeft,
                Greater => ShiftRight,
                Dot if self.window.byte(end + 1) == b'.' => Ellipsis,
                _ => token,
            };
            if doubled != token {
                (token, end) = (doubled, end + if doubled == Ellipsis { 2 } else { 1 });
                next = self.window.byte(end);
            }
        }
        if next == b'=' && !matches!(token, Dot | Ellipsis | Semicolon | Tilde) {
            self.cursor.word = Word((token as u32).wrapping_sub(Plus as u32));
            end += 1;
            token = match token {
                Less => LessEqual,
                Greater => GreaterEqual,
                Assign => Equal,
                Bang => NotEqual,
                Colon => Walrus,
                _ => Augmented,
            };
        } else if next == b'>' && token == Minus {
            (token, end) = (Arrow, end + 1);
        }
        (self.cursor.token, self.cursor.end) = (token, end);
    }

    #[together(first_pass)]
    pub fn open_bracket(&mut self, opener: u8) {
        if self.brackets.len() >= MAX_BRACKETS {
            return self.reject_at(self.cursor.start, packed!("too many nested parentheses"));
        }
        self.brackets.push_inline(Bracket { at: self.cursor.end - 1, line: self.cursor.end_line, opener });
    }

    pub fn innermost_bracket_line(&self) -> u32 {
        self.brackets.last().map_or(0, |bracket| bracket.line)
    }

    #[together(first_pass)]
    pub(super) fn close_bracket(&mut self, closer: u8) {
        let expected = match self.brackets.last() {
            Some(Bracket { opener: b'(', .. }) => b')',
            Some(Bracket { opener: b'[', .. }) => b']',
            Some(_) => b'}',
            None => 0,
        };
        if closer == expected {
            self.brackets.truncate(self.brackets.len() - 1);
        } else {
            self.reject_closer(closer);
        }
    }
}
