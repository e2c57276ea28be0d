//! The insides of string literals.
//!
//! The parser asks for a string's text piece by piece, and parses the fields of an f-string in
//! between with ordinary tokens. So the lexer needs no stack of modes.

use anthill_macros::together;
use anthill_packed::packed;

use super::{Digits, Lexer, Span, Token, run, unicode};
use crate::WHOLE_LANGUAGE;
use crate::error::detailed;
use crate::word::Word;

/// How a string literal began.
#[derive(Clone, Copy)]
pub struct Quote {
    mark: u8,
    flags: u8,
    /// The offset of the prefix.
    start: u32,
}

const RAW: u8 = 1;
const BYTES: u8 = 2;
const FORMAT: u8 = 4;
const TRIPLE: u8 = 8;

impl Quote {
    /// The flags for the letters before a quote, if they are a prefix.
    pub(super) fn prefix(letters: &[u8]) -> Option<u8> {
        let flag = |letter: u8| match letter | 0x20 {
            b'r' => Some(RAW),
            b'b' => Some(BYTES),
            b'f' => Some(FORMAT),
            _ => None,
        };
        match *letters {
            [b'u' | b'U'] => Some(0),
            [letter] => flag(letter),
            [first, second] => Some(flag(first)? ^ flag(second)?).filter(|flags| flags & RAW != 0),
            _ => None,
        }
    }

    fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn is_bytes(self) -> bool {
        self.has(BYTES)
    }

    pub fn is_format(self) -> bool {
        self.has(FORMAT)
    }
}

/// What ended a piece of a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The closing quote, or an error.
    Quote,
    /// The brace that opens a field.
    Field,
    /// The brace that closes a field, after its format specification.
    Brace,
}

impl Lexer<'_> {
    #[together(first_pass)]
    pub(super) fn open_string(&mut self, at: u32, flags: u8) {
        let mark = self.window.byte(at);
        let is_triple = self.is_triple(at, mark);
        self.cursor.token = Token::String;
        self.cursor.word = Word(u32::from(if is_triple { flags | TRIPLE } else { flags }) << 8 | u32::from(mark));
        self.cursor.end = at + if is_triple { 3 } else { 1 };
    }

    #[together(first_pass)]
    fn is_triple(&mut self, at: u32, mark: u8) -> bool {
        self.window.byte(at + 1) == mark && self.window.byte(at + 2) == mark
    }

    /// The quote of the `Token::String` in hand.
    pub fn quote(&self) -> Quote {
        Quote { mark: self.cursor.word.0 as u8, flags: (self.cursor.word.0 >> 8) as u8, start: self.cursor.start }
    }

    /// Decodes text into the draft, from the end of the token in hand. That end moves past what stopped it.
    #[together(first_pass)]
    pub fn string_piece(&mut self, quote: Quote, in_specification: bool) -> Stop {
        let mut at = self.cursor.end;
        while self.failure.is_none() {
            let end = self.window.skip(at, run::TEXT);
            self.pool.draft.extend(self.window.span(at, end));
            let byte = self.window.byte(end);
            at = end + 1;
            self.cursor.end = at;
            match byte {
                _ if byte == quote.mark && (!quote.has(TRIPLE) || self.is_triple(end, byte)) => {
                    self.cursor.end = end + if quote.has(TRIPLE) { 3 } else { 1 };
                    if in_specification {
                        self.fail(
                            Span { start: end, end: at },
                            detailed(packed!("f-string: expecting '}', or format specs")),
                        );
                    }
                    break;
                }
                b'\\' => at = self.escape(quote, at),
                b'{' | b'}' if quote.is_format() => {
                    if !in_specification && self.window.byte(at) == byte {
                        self.pool.draft.push(byte);
                        at += 1;
                    } else if byte == b'{' {
                        return Stop::Field;
                    } else if in_specification {
                        return Stop::Brace;
                    } else {
                        self.reject_at(end, packed!("f-string: single '}' is not allowed"));
                    }
                }
                b'\n' | b'\r' if quote.has(TRIPLE) => {
                    self.pool.draft.push(b'\n');
                    at = self.pass_newline(end);
                }
                b'\n' | b'\r' if in_specification => at = self.pass_newline(end),
                0 if !self.window.is_end(end) => self.reject_character(end),
                b'\n' | b'\r' | 0 => self.reject_unterminated(quote, end),
                0x80.. if quote.is_bytes() => {
                    let end = self.window.skip(at, run::TEXT);
                    self.fail(
                        Span { start: quote.start, end },
                        packed!("bytes can only contain ASCII literal characters"),
                    );
                }
                _ => {
                    let character;
                    (character, at) = self.character(end);
                    self.draft_code_point(character.into());
                }
            }
        }
        Stop::Quote
    }

    #[cold]
    #[inline(never)]
    fn reject_unterminated(&mut self, quote: Quote, at: u32) {
        let is_cut_short = self.window.is_end(at);
        let after_newline = is_cut_short && self.window.byte(at - 1) == b'\n';
        let line = Digits::decimal(self.cursor.end_line - u32::from(after_newline));
        let span = Span::at(quote.start);
        if self.is_like_enclosing(quote) {
            return self.reject(span, packed!("f-string: expecting '}'"), &[]);
        }
        let has_escaped_quote = WHOLE_LANGUAGE
            && !quote.has(TRIPLE | FORMAT)
            && self.window.span(quote.start, at).windows(2).any(|pair| pair == [b'\\', quote.mark]);
        let triple: &[u8] = if quote.has(TRIPLE) { b"triple-quoted " } else { b"" };
        let format: &[u8] = if quote.is_format() { b"f-" } else { b"" };
        let hint: &[u8] = if has_escaped_quote { b"; perhaps you escaped the end quote?" } else { b"" };
        self.reject(
            span,
            packed!("unterminated %%string literal (detected at line %)%"),
            &[triple, format, line.text(), hint],
        );
        if is_cut_short && (quote.has(TRIPLE) || after_newline) {
            self.mark_incomplete();
        }
    }

    /// Decodes what follows a backslash, and returns where it ends.
    #[inline(never)]
    fn escape(&mut self, quote: Quote, at: u32) -> u32 {
        let letter = self.window.byte(at);
        if matches!(letter, b'\n' | b'\r') {
            if quote.has(RAW) {
                self.pool.draft.extend(b"\\\n");
            }
            return self.pass_newline(at);
        }
        if quote.has(RAW) {
            let is_pair = letter == b'\\' || letter == quote.mark;
            self.pool.draft.extend(&[b'\\', letter][..1 + usize::from(is_pair)]);
            return at + u32::from(is_pair);
        }
        let (code, end) = match letter {
            b'\\' | b'\'' | b'"' => (letter.into(), at + 1),

            b'0'..=b'7' => self.escaped_number(at, 3, 8),
            b'x' => self.hexadecimal_escape(quote, at, 2),
            b'u' | b'U' if !quote.is_bytes() => self.hexadecimal_escape(quote, at, if letter == b'u' { 4 } else { 8 }),
            b'N' if !quote.is_bytes() => self.named_escape(quote, at),
            _ => match b"abtnvfr".iter().position(|&known| known == letter) {
                Some(index) => (7 + index as u32, at + 1),
                None => (b'\\'.into(), at),
            },
        };
        if quote.is_bytes() {
            self.pool.draft.push(code as u8);
        } else {
            self.draft_code_point(code);
        }
        end
    }

    fn escaped_number(&mut self, start: u32, most: u32, radix: u32) -> (u32, u32) {
        let (mut code, mut at) = (0, start);
        while at < start + most
            && let Some(digit) = char::from(self.window.byte(at)).to_digit(16).filter(|&digit| digit < radix)
        {
            (code, at) = (code * radix + digit, at + 1);
        }
        (code, at)
    }

    fn hexadecimal_escape(&mut self, quote: Quote, at: u32, digits: u32) -> (u32, u32) {
        let (code, end) = self.escaped_number(at + 1, digits, 16);
        if end != at + 1 + digits {
            let reason = match digits {
                2 => "truncated \\xXX escape",
                4 => "truncated \\uXXXX escape",
                _ => "truncated \\UXXXXXXXX escape",
            };
            self.reject_escape(quote, at, end, reason);
        } else if code > char::MAX.into() {
            self.reject_escape(quote, at, end, "illegal Unicode character");
        }
        (code, end)
    }

    #[cold]
    #[inline(never)]
    fn named_escape(&mut self, quote: Quote, at: u32) -> (u32, u32) {
        if !WHOLE_LANGUAGE {
            self.fail_left_out(Span::at(at - 1), "\\N{...}");
            return (0, at);
        }
        let has_brace = self.window.byte(at + 1) == b'{';
        let end = if has_brace { self.window.skip(at + 2, run::TEXT) } else { at + 1 };
        if !has_brace || end == at + 2 || self.window.byte(end) != b'}' {
            self.reject_escape(quote, at, end, "malformed \\N character escape");
            return (0, end);
        }
        let code = unicode::character_named(self.window.span(at + 2, end));
        if code.is_none() {
            self.reject_escape(quote, at, end + 1, "unknown Unicode character name");
        }
        (code.unwrap_or(0), end + 1)
    }

    /// `at` is just after the backslash.
    #[cold]
    fn reject_escape(&mut self, quote: Quote, at: u32, end: u32, reason: &str) {
        let body = self.window.skip(quote.start, run::NAME) + if quote.has(TRIPLE) { 3 } else { 1 };
        let template = packed!(if quote.is_bytes() {
            "(value error) invalid \\x escape at position %"
        } else {
            "(unicode error) 'unicodeescape' codec can't decode bytes in position %-%: %"
        });
        let (first, last) = (Digits::decimal(at - 1 - body), Digits::decimal(end - 1 - body));
        let span = Span { start: quote.start, end: self.window.skip(end, run::TEXT) + 1 };
        self.reject(span, template, &[first.text(), last.text(), reason.as_bytes()]);
    }

    fn is_like_enclosing(&self, quote: Quote) -> bool {
        self.enclosing_quote.is_some_and(|outer| outer.mark == quote.mark && outer.has(TRIPLE) == quote.has(TRIPLE))
    }

    /// Whether the `Token::String` in hand was more likely meant to end the f-string around it.
    pub fn closes_enclosing_quote(&self) -> bool {
        self.is_like_enclosing(self.quote())
    }

    pub fn end_line(&self) -> u32 {
        self.cursor.end_line
    }

    /// Adds source text to the draft, without its comments.
    pub fn draft_source(&mut self, span: Span) {
        let (mut at, mut quote) = (span.start, '\0');
        while at < span.end {
            let character;
            (character, at) = self.character(at);
            match character {
                '#' if quote == '\0' => at = self.pass_comment(at),
                '\r' if self.window.byte(at) == b'\n' => {}
                _ => self.draft_code_point(character.into()),
            }
            if matches!(character, '"' | '\'') && (quote == '\0' || quote == character) {
                quote = if quote == character { '\0' } else { character };
            }
        }
    }

    /// Whether the innermost open bracket is the brace of a replacement field.
    pub fn is_directly_in_field(&self) -> bool {
        self.brackets.last().is_some_and(|bracket| bracket.opener == super::FIELD_BRACE)
    }
}
