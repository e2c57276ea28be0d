//! Records the first error. Its place is kept as offsets, and turned into lines and columns at the end.

use anthill_packed::{Packed, packed};
use anthill_unicode::HAS_ALL_PROPERTIES;

use super::{Bracket, Cursor, FIELD_BRACE, Lexer, Token, run};
use crate::error::{Error, ErrorKind};
use crate::pool::Pool;
use crate::word::Word;

#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn at(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }
}

#[repr(C)]
pub struct Failure {
    /// Whether the fault is in the tokens themselves, which outranks one in their order.
    pub is_lexical: bool,
    pub is_in_field: bool,
    pub span: Span,
    /// The token that was in hand.
    pub cursor: Cursor,

    pub error: Error,
}

/// A number as text, for a message.
pub struct Digits {
    digits: [u8; 10],
    start: usize,
}

impl Digits {
    pub fn decimal(value: u32) -> Digits {
        Digits::in_radix(value, 10, 1, b'A')
    }

    /// At least `width` digits, where ten is written as `ten`.
    pub fn in_radix(mut value: u32, radix: u32, width: usize, ten: u8) -> Digits {
        let mut text = Digits { digits: [0; 10], start: 10 };
        while value != 0 || text.start + width > 10 {
            let digit = (value % radix) as u8;
            text.start -= 1;
            text.digits[text.start] = if digit < 10 { b'0' + digit } else { ten + digit - 10 };
            value /= radix;
        }
        text
    }

    pub fn text(&self) -> &[u8] {
        &self.digits[self.start..]
    }
}

impl<'a> Lexer<'a> {
    #[inline(always)]
    pub fn has_failed(&self) -> bool {
        self.failure.is_some() || self.brackets.scratch().is_exhausted()
    }

    pub fn token_span(&self) -> Span {
        Span { start: self.cursor.start, end: self.cursor.end }
    }

    /// Records an error that is yet to be worded, unless there is one already. Returns the pool too, which has names.
    #[inline(never)]
    fn record(&mut self, span: Span, is_lexical: bool) -> Option<(&mut Error, &Pool<'a>)> {
        let (cursor, is_in_field) = (self.cursor, self.enclosing_quote.is_some());
        self.cursor.token = Token::End;
        if self.failure.is_some() {
            return None;
        }
        let failure = Failure { is_lexical, is_in_field, span, cursor, error: Error::new(ErrorKind::Syntax) };
        Some((&mut self.failure.insert(failure).error, &self.pool))
    }

    /// Records an error. Each `%` in the template stands for the next argument.
    #[cold]
    #[inline(never)]
    pub fn fail_as(&mut self, kind: ErrorKind, span: Span, template: Packed, arguments: &[&[u8]]) {
        if let Some((error, _)) = self.record(span, false) {
            error.kind = kind;
            error.word(template, arguments);
        }
    }

    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, span: Span, message: Packed) {
        self.fail_as(ErrorKind::Syntax, span, message, &[]);
    }

    #[cold]
    #[inline(never)]
    pub fn fail_with(&mut self, span: Span, template: Packed, argument: &str) {
        self.fail_as(ErrorKind::Syntax, span, template, &[argument.as_bytes()]);
    }

    #[cold]
    #[inline(never)]
    pub fn fail_naming(&mut self, span: Span, template: Packed, name: Word) {
        if let Some((error, pool)) = self.record(span, false) {
            error.word(template, &[pool.text(name); 2]);
        }
    }

    #[cold]
    #[inline(never)]
    pub fn fail_naming_with(&mut self, span: Span, template: Packed, name: Word, argument: &str) {
        if let Some((error, pool)) = self.record(span, false) {
            error.word(template, &[pool.text(name), argument.as_bytes()]);
        }
    }

    /// Refuses syntax that this build does not have.
    #[cold]
    #[inline(never)]
    pub fn fail_left_out(&mut self, span: Span, what: &str) {
        self.fail_with(span, packed!("% needs a build with the feature whole-language"), what);
    }

    /// Records an error in the tokens themselves.
    #[cold]
    #[inline(never)]
    pub(super) fn reject(&mut self, span: Span, template: Packed, arguments: &[&[u8]]) {
        if let Some((error, _)) = self.record(span, true) {
            error.word(template, arguments);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn reject_at(&mut self, at: u32, message: Packed) {
        self.reject(Span::at(at), message, &[]);
    }

    /// Notes that more input could have avoided the error.
    #[inline(never)]
    pub fn mark_incomplete(&mut self) {
        if let Some(failure) = &mut self.failure {
            failure.error.incomplete = true;
        }
    }

    #[cold]
    pub(super) fn reject_unindent(&mut self) {
        let at = self.window.skip(self.cursor.start, run::COMMENT);
        self.reject_as(ErrorKind::Indentation, at, packed!("unindent does not match any outer indentation level"));
    }

    #[cold]
    pub(super) fn reject_indentation(&mut self, kind: ErrorKind, message: Packed) {
        let at = self.line_start(self.cursor.start);
        self.reject_as(kind, at, message);
    }

    fn reject_as(&mut self, kind: ErrorKind, at: u32, message: Packed) {
        if let Some((error, _)) = self.record(Span::at(at), true) {
            error.kind = kind;
            error.word(message, &[]);
        }
    }

    #[cold]
    pub(super) fn reject_unclosed(&mut self) {
        let Some(&Bracket { at, opener, .. }) = self.brackets.last() else { return };
        let opener = if opener == FIELD_BRACE { b'{' } else { opener };
        self.reject(Span::at(at), packed!("'%' was never closed"), &[&[opener]]);
        self.mark_incomplete();
    }

    #[cold]
    #[inline(never)]
    pub(super) fn reject_closer(&mut self, closer: u8) {
        let bracket = self.brackets.pop();
        let span = Span::at(self.cursor.start);
        match bracket {
            None => self.reject(span, packed!("unmatched '%'"), &[&[closer]]),
            Some(Bracket { opener: FIELD_BRACE, .. }) => {
                self.reject(span, packed!("f-string: unmatched '%'"), &[&[closer]])
            }
            Some(Bracket { opener, line, .. }) => {
                let template = packed!(match line == self.cursor.line {
                    true => "closing parenthesis '%' does not match opening parenthesis '%'",
                    false => "closing parenthesis '%' does not match opening parenthesis '%' on line %",
                });
                self.reject(span, template, &[&[closer], &[opener], Digits::decimal(line).text()]);
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn reject_character(&mut self, at: u32) {
        let character = self.character(at).0;
        let code = Digits::in_radix(character.into(), 16, 4, b'A');

        let is_printable =
            HAS_ALL_PROPERTIES && anthill_unicode::has(character.into(), anthill_unicode::property::PRINTABLE);
        let (template, skipped) = packed!(match character {
            '\0' => ("source code cannot contain null bytes", 0),
            '\u{80}'.. if !HAS_ALL_PROPERTIES => {
                ("invalid character '%' (U+%); a name outside ASCII needs a build with the feature unicode-tables", 0)
            }
            _ if is_printable => ("invalid character '%' (U+%)", 0),
            _ => ("invalid non-printable character U+%", 1),
        });
        let start = self.pool.draft.len();
        self.draft_code_point(character.into());
        if let Some((error, pool)) = self.record(Span::at(at), true) {
            error.word(template, &[pool.draft.since(start), code.text()][skipped..]);
        }
        self.pool.draft.truncate(start);
    }

    fn line_start(&mut self, mut at: u32) -> u32 {
        while at > 0 && !matches!(self.window.byte(at - 1), b'\n' | b'\r') {
            at -= 1;
        }
        at
    }

    /// The line and column of an offset.
    pub(super) fn locate(&mut self, offset: u32) -> (u32, u32) {
        let (mut line, mut column) = (1, 1);
        for at in self.byte_order_mark()..offset {
            match self.window.byte(at) {
                b'\r' if self.window.byte(at + 1) == b'\n' => {}
                b'\n' | b'\r' => (line, column) = (line + 1, 1),
                0x80..0xc0 if !self.is_latin1() => {}
                _ => column += 1,
            }
        }
        (line, column)
    }

    /// The offset of the last character, so that an error at the end is shown on a line that exists.
    fn clamp(&mut self, at: u32) -> u32 {
        let is_past_newline =
            at > 0 && self.window.byte(at) == 0 && self.window.is_end(at) && self.window.byte(at - 1) == b'\n';
        at - u32::from(is_past_newline)
    }

    /// The error that has ended the compilation, with its lines and columns.
    #[inline(never)]
    pub fn error(&mut self) -> Error {
        let is_whole = !self.window.unreadable && !self.brackets.scratch().is_exhausted();
        let Some(Failure { mut error, span, .. }) = self.failure.take().filter(|_| is_whole) else {
            return Error::new(if self.window.unreadable { ErrorKind::Unreadable } else { ErrorKind::OutOfMemory });
        };
        let start = self.clamp(span.start);
        (error.line, error.column) = self.locate(start);
        (error.end_line, error.end_column) = match self.window.byte(start) {
            b'\n' | b'\r' | 0 => (error.line, error.column + 1),
            _ => self.locate(span.end),
        };
        error.line_start = self.line_start(start).max(self.byte_order_mark());
        error
    }
}
