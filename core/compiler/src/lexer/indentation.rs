//! The starts of lines.

use anthill_macros::together;
use anthill_packed::packed;

use super::{Lexer, Token};
use crate::error::ErrorKind;

const MAX_INDENTS: usize = 100;

/// Indentation with tabs taken as eight columns and as one. Lines must compare the same both ways.
#[derive(Clone, Copy, Default)]
pub(super) struct Indent {
    columns: u32,
    characters: u32,
}

impl Lexer<'_> {
    /// Passes blank lines and compares the indentation. Returns whether that made a token.
    #[together(first_pass)]
    pub(super) fn start_line(&mut self) -> bool {
        match self.cursor.token {
            Token::Newline => {}
            Token::Dedent if self.cursor.dedents != 0 => {
                self.cursor.dedents -= 1;
                return true;
            }
            token => return token == Token::End,
        }
        let mut at = self.cursor.end;
        let (mut columns, mut characters) = (0, 0);
        loop {
            let spaces = self.window.spaces_at_hand(at);
            (at, columns, characters) = (at + spaces, columns + spaces, characters + spaces);
            at = match self.window.byte_inline(at) {
                b'$'.. => break,
                b' ' => continue,
                b'\t' => {
                    (at, columns, characters) = (at + 1, (columns | 7).wrapping_add(1), characters + 1);
                    continue;
                }
                b'\x0c' => at + 1,
                b'#' => self.pass_comment(at),
                b'\n' | b'\r' => self.pass_newline(at),
                0 => {
                    (columns, characters) = (0, 0);
                    break;
                }
                _ => break,
            };
            (columns, characters) = (0, 0);
        }
        if self.cursor.token == Token::End {
            return true;
        }
        (self.cursor.start, self.cursor.end, self.cursor.line) = (at, at, self.cursor.end_line);
        let mut current = self.indents.last().copied().unwrap_or_default();
        let mut consistent = characters == current.characters;
        let changed = columns != current.columns;
        if columns > current.columns {
            consistent = characters > current.characters;
            self.cursor.token = Token::Indent;
            self.indents.push(Indent { columns, characters });
            if self.indents.len() >= MAX_INDENTS {
                self.reject_indentation(ErrorKind::Indentation, packed!("too many levels of indentation"));
            }
        } else if changed {
            let depth = self.indents.len();
            while columns < current.columns {
                self.indents.pop();
                current = self.indents.last().copied().unwrap_or_default();
            }
            consistent = characters == current.characters;
            (self.cursor.token, self.cursor.dedents) = (Token::Dedent, (depth - self.indents.len() - 1) as u8);
            if columns != current.columns {
                self.reject_unindent();
            }
        }
        if !consistent {
            self.reject_indentation(ErrorKind::Tab, packed!("inconsistent use of tabs and spaces in indentation"));
        }
        changed || !consistent
    }
}
