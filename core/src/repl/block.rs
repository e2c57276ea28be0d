//! Decides whether the lines so far make a whole statement, and how far to indent the next.
//!
//! This follows only brackets, strings and the first word of a line, and sees each line once, so a long
//! paste costs no more than its length. Finding errors is left to the compiler.

use super::{is_word_byte, screen::INDENT};
use crate::text::is_among;

const OPENS_BLOCK: &str = "if elif else while for try except finally with def class async";
const LEAVES_BLOCK: &str = "return pass break continue raise";

#[derive(Default)]
pub struct Block {
    brackets: usize,
    /// The quote that will close the open string, and how many of it.
    string: Option<(u8, usize)>,
    after_backslash: bool,
    /// The statement at the margin is a compound one, so more may belong to it.
    is_compound: bool,
    /// The indentation of the latest statement, and of what should follow it.
    statement_indent: usize,
    next_indent: usize,
}

impl Block {
    /// Whether the last line stopped in the middle of a statement.
    #[inline(never)]
    pub fn is_mid_statement(&self) -> bool {
        self.brackets > 0 || self.string.is_some() || self.after_backslash
    }

    pub fn is_compound(&self) -> bool {
        self.is_compound
    }

    pub fn indent(&self) -> usize {
        match self.string {
            Some(_) => 0,
            None if self.is_mid_statement() => self.statement_indent + INDENT.len(),
            None => self.next_indent,
        }
    }

    #[inline(never)]
    pub fn add_line(&mut self, line: &[u8]) {
        let code = line.trim_ascii_start();
        if !self.is_mid_statement() {
            if code.is_empty() || code[0] == b'#' {
                return;
            }
            let word = code.split(|&byte| !is_word_byte(byte)).next().unwrap_or_default();
            self.statement_indent = super::screen::width(&line[..line.len() - code.len()]);
            self.next_indent = self.statement_indent;
            if self.statement_indent == 0 {
                self.is_compound = is_among(word, OPENS_BLOCK) || code[0] == b'@';
            } else if is_among(word, LEAVES_BLOCK) {
                self.next_indent = self.next_indent.saturating_sub(INDENT.len());
            }
        }
        if self.scan(code) == b':' && !self.is_mid_statement() {
            self.is_compound = true;
            self.next_indent = self.statement_indent + INDENT.len();
        }
    }

    /// Follows brackets and strings through a line, and returns its last byte of code.
    fn scan(&mut self, line: &[u8]) -> u8 {
        let (mut at, mut last) = (0, 0);
        self.after_backslash = false;
        while let Some(&byte) = line.get(at) {
            let is_triple = line.get(at + 1) == Some(&byte) && line.get(at + 2) == Some(&byte);
            at += 1;
            match (self.string, byte) {
                (_, b'\\') => {
                    self.after_backslash = at == line.len();
                    at += 1;
                }
                (Some((quote, count)), _) if byte == quote && (count == 1 || is_triple) => {
                    self.string = None;
                    at += count - 1;
                }
                (Some(_), _) | (None, b' ' | b'\t') => continue,
                (None, b'#') => break,
                (None, b'"' | b'\'') => {
                    let count = if is_triple { 3 } else { 1 };
                    self.string = Some((byte, count));
                    at += count - 1;
                }
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, _) => {}
            }
            last = byte;
        }
        if matches!(self.string, Some((_, 1))) && !self.after_backslash {
            // No later line can mend an unterminated string, so let the compiler report it now.
            *self = Block::default();
        }
        last
    }
}
