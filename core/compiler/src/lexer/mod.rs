//! Turns source into tokens, one at a time, with no lookahead beyond the token in hand.
//!
//! The lexer also holds the compilation's first error. From then on it yields only `Token::End`,
//! so every loop in the parser runs out by itself and no caller has to check.

#![forbid(unsafe_code)]

mod encoding;
mod failure;
mod indentation;
mod number;
mod punctuation;
mod recent;
mod string;
mod token;
mod unicode;
mod window;

pub use failure::{Digits, Failure, Span};
pub use punctuation::{Bracket, FIELD_BRACE};
pub use recent::RecentNames;
pub use string::{Quote, Stop};
pub use token::{Token, is_name_byte};
pub use unicode::character_named;

use anthill_macros::together;
use anthill_packed::packed;

use crate::known;
use crate::memory::{Scratch, Stack};
use crate::pool::Pool;
use crate::source::Source;
use crate::word::{Word, class};
use encoding::Encoding;
use indentation::Indent;
use recent::NameKey;
use token::{FIRST, RANKS, run};
use window::Window;

/// The token in hand. Within a logical line, putting an old cursor back rewinds the lexer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cursor {
    pub token: Token,
    /// Whether the token is a name that starts with two underscores.
    pub is_private: bool,
    dedents: u8,
    /// A name or a number, or the details of some other token.
    pub word: Word,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    /// The line at `end`.
    end_line: u32,
    pub previous_end: u32,
}

// The fields are in order of use, because Thumb reaches only the first few cheaply.
#[repr(C)]
pub struct Lexer<'a> {
    pub cursor: Cursor,
    pub window: Window<'a>,
    pub brackets: Stack<'a, Bracket>,
    recent: &'a mut RecentNames,
    pub pool: Pool<'a>,
    indents: Stack<'a, Indent>,
    encoding: Encoding,
    /// The quote of the f-string whose field is being read.
    pub enclosing_quote: Option<Quote>,
    pub failure: Option<Failure>,
}

impl<'a> Lexer<'a> {
    #[inline(always)]
    pub fn new(
        source: &'a mut dyn Source,
        pool: Pool<'a>,
        recent: &'a mut RecentNames,
        scratch: &'a Scratch<'a>,
    ) -> Self {
        Lexer {
            cursor: Cursor {
                token: Token::Newline,
                is_private: false,
                dedents: 0,
                word: Word::NONE,
                start: 0,
                end: 0,
                line: 1,
                end_line: 1,
                previous_end: 0,
            },
            window: Window::new(source, scratch),
            brackets: Stack::new(scratch),
            recent,
            pool,
            indents: Stack::new(scratch),
            encoding: Encoding::Undeclared,
            enclosing_quote: None,
            failure: None,
        }
    }

    /// Reads the token at an offset, in the midst of a logical line.
    pub fn seek(&mut self, at: u32, line: u32) {
        if self.failure.is_none() {
            self.cursor = Cursor { token: Token::Comma, dedents: 0, end: at, end_line: line, ..self.cursor };
            self.advance();
        }
    }

    #[together(first_pass)]
    pub fn advance(&mut self) {
        self.cursor.previous_end = self.cursor.end;
        if self.cursor.token.is_between(Token::Newline, Token::End) && self.start_line() {
            return;
        }
        loop {
            let at = self.cursor.end;
            let byte = self.window.byte_inline(at);
            self.cursor.end = at + 1;
            if byte == b' ' {
                continue;
            }
            (self.cursor.start, self.cursor.line) = (at, self.cursor.end_line);
            let token = if byte < 128 { FIRST[usize::from(byte)] } else { Token::Name };
            if token == Token::Name {
                return self.name();
            }
            // Comparisons, because the chip takes longer over a table of jumps.
            if token < Token::Newline {
                self.cursor.token = token;
                return if token <= Token::LeftBrace {
                    self.number_or_opener(byte)
                } else if token.is_between(Token::RightParen, Token::RightBrace) {
                    self.close_bracket(byte)
                } else if token != Token::Comma {
                    self.operator(byte)
                };
            }
            if !self.pass_blank(token, byte) {
                return;
            }
        }
    }

    #[inline(always)]
    fn number_or_opener(&mut self, byte: u8) {
        if self.cursor.token >= Token::LeftParen {
            self.open_bracket(byte)
        } else if self.cursor.token == Token::Number {
            self.number()
        } else {
            self.open_string(self.cursor.start, 0)
        }
    }

    /// Deals with a line break or a byte that starts no token. Returns whether the token is still to come.
    #[together(first_pass)]
    fn pass_blank(&mut self, token: Token, byte: u8) -> bool {
        let previous = core::mem::replace(&mut self.cursor.token, token);
        if token == Token::Newline {
            self.cursor.end = self.pass_newline(self.cursor.start);
            if self.brackets.is_empty() {
                return false;
            }
        } else {
            let next =
                if byte == b'#' { Some(self.pass_comment(self.cursor.end)) } else { self.unusual(byte, previous) };
            let Some(next) = next.filter(|_| self.cursor.token != Token::End) else { return false };
            self.cursor.end = next;
        }
        self.cursor.token = previous;
        true
    }

    /// Returns the offset after the LF, CR or CRLF at `at`.
    #[together(first_pass)]
    fn pass_newline(&mut self, at: u32) -> u32 {
        self.cursor.end_line += 1;
        at + if self.window.byte_inline(at) == b'\r' && self.window.byte(at + 1) == b'\n' { 2 } else { 1 }
    }

    #[inline(never)]
    fn pass_comment(&mut self, mut at: u32) -> u32 {
        loop {
            at = self.window.skip(at, run::COMMENT);
            if self.window.byte(at) < 128 {
                return at;
            }
            at = self.character(at).1;
        }
    }

    /// Deals with a byte that starts no token. Returns where to go on, if it was only blank space.
    #[cold]
    #[inline(never)]
    fn unusual(&mut self, byte: u8, previous: Token) -> Option<u32> {
        let Cursor { start, end, .. } = self.cursor;
        match byte {
            b'\t' | b'\x0c' => return Some(end),
            b'\\' => {
                let is_newline = matches!(self.window.byte(end), b'\n' | b'\r');
                let next = if is_newline { self.pass_newline(end) } else { end };
                if self.window.byte(next) == 0 && self.window.is_end(next) && self.brackets.is_empty() {
                    self.reject_at(end, packed!("unexpected EOF while parsing"));
                    self.mark_incomplete();
                } else if is_newline {
                    return Some(next);
                } else {
                    self.reject_at(end, packed!("unexpected character after line continuation character"));
                }
            }
            0 if self.window.is_end(start) => {
                self.cursor.end = start;
                let line_is_over = matches!(previous, Token::Newline | Token::Dedent | Token::End);
                self.cursor.token = if line_is_over { Token::End } else { Token::Newline };
                if !self.brackets.is_empty() {
                    self.reject_unclosed();
                }
            }
            b'$' | b'?' | b'`' => {}
            _ => self.reject_character(start),
        }
        None
    }

    /// Reads a plain name that lies whole in the window, and leaves any other to `general_name`.
    #[inline(always)]
    fn name(&mut self) {
        let Some(text) = self.window.ahead(self.cursor.start) else { return self.general_name() };
        let (mut length, mut key) = (0, NameKey::EMPTY);
        let next = loop {
            let Some(&byte) = text.get(length) else { return self.general_name() };
            let rank = RANKS[usize::from(byte)];
            if rank < run::NAME {
                break byte;
            }
            (length, key) = (length + 1, key.followed_by(rank));
        };
        if next >= 128 || next == b'"' || next == b'\'' {
            return self.general_name();
        }
        let text = &text[..length];
        self.cursor.is_private = matches!(text, [b'_', b'_', ..]);
        self.cursor.end = self.cursor.start + length as u32;
        self.cursor.word = self.recent.intern(text, key, &mut self.pool.entries);
        self.cursor.token = known::token(self.cursor.word);
    }

    #[together(first_pass)]
    fn general_name(&mut self) {
        let start = self.cursor.start;
        let end = self.window.skip(start, run::NAME);
        let next = self.window.byte(end);
        if next >= 128 {
            return if anthill_unicode::HAS_ALL_PROPERTIES { self.unicode_name() } else { self.reject_character(end) };
        }
        if matches!(next, b'"' | b'\'')
            && let Some(flags) = Quote::prefix(self.window.span(start, end))
        {
            return self.open_string(end, flags);
        }
        let text = self.window.span(start, end);
        self.cursor.is_private = matches!(text, [b'_', b'_', ..]);
        self.cursor.word = self.pool.entries.intern(class::NAME, text);
        (self.cursor.token, self.cursor.end) = (known::token(self.cursor.word), end);
    }
}
