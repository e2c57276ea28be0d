//! String literals and f-strings.

use anthill_macros::together;
use anthill_packed::packed;

use super::Parser;
use crate::Mode;
use crate::WHOLE_LANGUAGE;
use crate::error::detailed;
use crate::lexer::{FIELD_BRACE, Quote, Span, Stop, Token};
use crate::tree::{Kind, Node};
use crate::word::class;

/// How deep fields may nest in format specifications.
const MAX_FIELD_DEPTH: u32 = 2;

impl Parser<'_> {
    /// Adjacent string literals, as a `Constant` or a `Joined`.
    #[together(first_pass)]
    pub(super) fn strings(&mut self) -> Node {
        let node = self.begin(Kind::Constant);
        let (start, draft) = (self.lexer.cursor.start, self.lexer.pool.draft.len());
        let is_bytes = self.lexer.quote().is_bytes();
        let mut is_mixed = false;
        while self.token() == Token::String {
            let quote = self.lexer.quote();
            is_mixed |= quote.is_bytes() != is_bytes;
            if quote.is_format() {
                node.set_kind(Kind::Joined);
            }
            while self.lexer.string_piece(quote, false) == Stop::Field {
                self.field(node, quote, draft, 0);
            }
            self.advance();
        }
        if is_mixed {
            self.fail_here(packed!("cannot mix bytes and nonbytes literals"));
        }
        if node.kind == Kind::Joined {
            self.add_text(node, draft);
        } else {
            let is_statement =
                start == self.statement_start && matches!(self.token(), Token::Newline | Token::Semicolon);
            node.set_word(if is_bytes {
                self.lexer.pool.finish(class::BYTES, draft)
            } else if is_statement && self.options.mode != Mode::Expression {
                self.lone_string(draft)
            } else {
                self.lexer.pool.finish_string(draft)
            });
        }
        self.finish(node)
    }

    /// Makes the text drafted so far a part of an f-string.
    fn add_text(&mut self, joined: Node, draft: usize) {
        if self.lexer.pool.draft.len() > draft {
            let text = self.begin(Kind::Constant);
            text.set_word(self.lexer.pool.finish_string(draft));
            self.add(joined, text);
        }
    }

    /// Parses a replacement field, whose opening brace the lexer has just passed.
    #[inline(never)]
    fn field(&mut self, joined: Node, quote: Quote, draft: usize, depth: u32) {
        let text_start = self.lexer.cursor.end;
        if depth > MAX_FIELD_DEPTH {
            return self
                .lexer
                .fail(Span::at(text_start - 1), detailed(packed!("f-string: expressions nested too deeply")));
        }
        self.add_text(joined, draft);
        let outer_quote = self.lexer.enclosing_quote.replace(quote);
        self.lexer.open_bracket(FIELD_BRACE);
        self.lexer.seek(text_start, self.lexer.end_line());
        let field = self.field_value();
        let mut expected = "'=', or '!', or ':', or '}'";
        let is_debug = self.accept(Token::Assign);
        if is_debug {
            self.lexer.draft_source(Span { start: text_start, end: self.lexer.cursor.start });
            self.add_text(joined, draft);
            expected = "'!', or ':', or '}'";
        }
        if self.token() == Token::Bang {
            field.set_detail(self.conversion());
            expected = "':' or '}'";
        } else if is_debug && self.token() == Token::RightBrace {
            field.set_detail(b'r');
        }
        match self.token() {
            Token::RightBrace => {}
            Token::Colon | Token::Walrus => {
                let specification = self.begin(Kind::Joined);
                self.lexer.cursor.end = self.lexer.cursor.start + 1;
                while self.lexer.string_piece(quote, true) == Stop::Field {
                    self.field(specification, quote, draft, depth + 1);
                }
                self.add_text(specification, draft);
                self.add(field, specification);
                self.lexer.brackets.pop();
            }
            _ if !WHOLE_LANGUAGE => self.fail_here(packed!("f-string: expecting '}'")),
            Token::String if self.lexer.closes_enclosing_quote() => self.fail_here(packed!("f-string: expecting '}'")),
            _ => {
                self.suggest_comma(field.first);
                self.lexer.fail_with(self.lexer.token_span(), packed!("f-string: expecting %"), expected);
            }
        }
        self.lexer.enclosing_quote = outer_quote;
        self.add(joined, field);
    }

    fn field_value(&mut self) -> Node {
        let symbol = match self.token() {
            Token::Assign => "=",
            Token::Bang => "!",
            Token::Colon | Token::Walrus => ":",
            Token::RightBrace => "}",
            _ => "",
        };
        let first_token = self.lexer.token_span();
        if WHOLE_LANGUAGE && !symbol.is_empty() {
            self.lexer.fail_with(first_token, packed!("f-string: valid expression required before '%'"), symbol);
        }
        let value = self.yield_or_expressions();
        if WHOLE_LANGUAGE {
            self.explain_field_error(first_token);
        }
        self.wrap(Kind::Field, value)
    }

    /// The letter after `!`.
    fn conversion(&mut self) -> u8 {
        let bang = self.lexer.token_span();
        self.advance();
        let (span, name) = (self.lexer.token_span(), self.lexer.cursor.word);
        if self.token() == Token::Name
            && span.start == bang.end
            && let &[letter @ (b's' | b'r' | b'a')] = self.lexer.pool.text(name)
        {
            self.advance();
            return letter;
        }
        match self.token() {
            _ if !WHOLE_LANGUAGE => self.fail_here(packed!("f-string: invalid conversion character")),
            Token::Colon | Token::RightBrace => self.fail_here(packed!("f-string: missing conversion character")),
            Token::Name if span.start != bang.end => {
                let span = Span { start: bang.start, end: span.end };
                self.lexer
                    .fail(span, packed!("f-string: conversion type must come right after the exclamanation mark"));
            }
            Token::Name => {
                let template = packed!("f-string: invalid conversion character '%': expected 's', 'r', or 'a'");
                self.lexer.fail_naming(span, template, name);
            }
            Token::String if self.lexer.closes_enclosing_quote() => self.fail_here(packed!("f-string: expecting '}'")),
            _ => self.fail_here(packed!("f-string: invalid conversion character")),
        }
        0
    }
}
