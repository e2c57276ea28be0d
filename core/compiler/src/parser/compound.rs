//! The headers of compound statements.

use anthill_macros::together;
use anthill_packed::{Packed, packed};

use super::{Parser, Place};
use crate::WHOLE_LANGUAGE;
use crate::error::{ErrorKind, INVALID_SYNTAX};
use crate::known;
use crate::lexer::{Digits, Span, Token};
use crate::tree::{Kind, Node, flag};

impl Parser<'_> {
    /// Parses a header and enters its block. Returns `Node::NONE` if a simple statement is next.
    pub(super) fn compound_header(&mut self) -> Node {
        let mut token = self.token();
        if token == Token::Async {
            token = self.peek();
            if !matches!(token, Token::Def | Token::For | Token::With) {
                self.advance();
                self.fail_syntax();
            }
        }
        let header = match token {
            Token::If => self.conditional_header(Kind::If),
            Token::Elif => self.conditional_header(Kind::Elif),
            Token::While => self.conditional_header(Kind::While),
            Token::For => self.for_clause(false),
            Token::Else => self.take(Kind::Else),
            Token::Try => self.take(Kind::Try),
            Token::Finally => self.take(Kind::Finally),
            Token::Except => self.except_header(),
            Token::With => self.with_header(),
            Token::At | Token::Def | Token::Class => self.definition(),
            Token::Name if self.lexer.cursor.word == known::MATCH => self.attempt(Self::match_header),
            _ => Node::NONE,
        };
        if !WHOLE_LANGUAGE && header.kind == Kind::Match {
            self.lexer.fail_left_out(header.span, "match");
        }
        if header.exists() {
            self.enter_block(header);
        }
        header
    }

    #[together(first_pass)]
    fn enter_block(&mut self, header: Node) {
        let kind = header.kind;
        self.docstring_may_come = matches!(kind, Kind::Def | Kind::Class);
        if !self.accept(Token::Colon) {
            self.fail_colon(header);
        } else if !self.accept(Token::Newline) {
            self.place = Place::Inline;
        } else if !self.accept(Token::Indent) {
            self.fail_indent(header);
        }
    }

    #[cold]
    #[inline(never)]
    fn fail_colon(&mut self, header: Node) {
        if self.token() == Token::Newline || matches!(header.kind, Kind::Else | Kind::Try | Kind::Finally | Kind::Def) {
            self.fail_here(packed!("expected ':'"));
        } else if matches!(header.kind, Kind::If | Kind::Elif | Kind::While) {
            self.suggest_comparison(header.last);
        }
        self.fail_syntax();
    }

    #[cold]
    #[inline(never)]
    fn fail_indent(&mut self, node: Node) {
        const HEADERS: &str = "if while for try with match function class elif else except finally case";

        let index = (node.kind as usize).wrapping_sub(Kind::If as usize);
        let word = known::part(HEADERS.as_bytes(), b' ', index).unwrap_or_default();
        let template = packed!(match node.kind {
            Kind::Def | Kind::Class => "expected an indented block after % definition on line %",
            Kind::Except if WHOLE_LANGUAGE && node.detail != 0 => {
                "expected an indented block after '%*' statement on line %"
            }
            _ => "expected an indented block after '%' statement on line %",
        });
        let is_at_end = self.is_at_end();
        let line = Digits::decimal(node.line);
        self.lexer.fail_as(ErrorKind::Indentation, self.lexer.token_span(), template, &[word, line.text()]);
        if is_at_end {
            self.lexer.mark_incomplete();
        }
    }

    /// Fails at the token after a block, where another clause should be.
    #[cold]
    pub fn fail_after_block(&mut self, message: Packed) {
        let is_at_end = self.is_at_end();
        self.fail_here(message);
        if is_at_end {
            self.lexer.mark_incomplete();
        }
    }

    /// Whether nothing has gone wrong, and nothing but dedents is left.
    fn is_at_end(&mut self) -> bool {
        let at = self.lexer.cursor.start;
        self.lexer.failure.is_none() && self.lexer.window.byte(at) == 0 && self.lexer.window.is_end(at)
    }

    #[together(first_pass)]
    fn conditional_header(&mut self, kind: Kind) -> Node {
        let node = self.take(kind);
        let condition = self.named_expression();
        self.add(node, condition)
    }

    #[inline(never)]
    fn except_header(&mut self) -> Node {
        let node = self.take(Kind::Except);
        if !WHOLE_LANGUAGE && self.token() == Token::Star {
            self.lexer.fail_left_out(node.span, "except*");
        }
        if WHOLE_LANGUAGE && self.accept(Token::Star) {
            node.set_detail(1);
            if matches!(self.token(), Token::Colon | Token::Newline) {
                self.fail_here(packed!("expected one or more exception types"));
            }
        }
        if !matches!(self.token(), Token::Colon | Token::Newline) {
            self.add_expression(node);
            if WHOLE_LANGUAGE && self.accept(Token::Comma) {
                self.expressions();
                if self.accept(Token::As) {
                    self.advance();
                }
                let span = Span { start: node.first.span.start, end: self.lexer.cursor.previous_end };
                self.lexer.fail(span, packed!("multiple exception types must be parenthesized"));
            }
            if self.accept(Token::As) {
                self.add_name(node);
            }
        }
        node
    }

    #[inline(never)]
    fn with_header(&mut self) -> Node {
        let start = self.lexer.cursor.start;
        let is_async = self.accept(Token::Async);
        let mut node = Node::NONE;
        if self.peek() == Token::LeftParen {
            node = self.attempt(Self::parenthesized_with_items);
        }
        if !node.exists() {
            node = self.take(Kind::With);
            self.with_items(node, Token::Invalid);
        }
        node.set_start(start);
        if is_async {
            node.add_flags(flag::ASYNC);
        }
        node
    }

    fn parenthesized_with_items(&mut self) -> Node {
        let node = self.take(Kind::With);
        self.advance();
        let has_target = self.with_items(node, Token::RightParen);
        // After an `as`, the parentheses cannot be those of an expression.
        if has_target {
            self.expect(Token::RightParen);
            return node;
        }
        if self.accept(Token::RightParen) && self.token() == Token::Colon { node } else { Node::NONE }
    }

    /// Returns whether any item has a target.
    fn with_items(&mut self, header: Node, closer: Token) -> bool {
        let mut has_target = false;
        loop {
            let manager = self.expression();
            let item = self.wrap(Kind::Group, manager);
            if self.accept(Token::As) {
                let target = self.target();
                self.check_target(target, false);
                self.add(item, target);
                has_target = true;
            }
            self.add(header, item);
            if !self.accept(Token::Comma) || self.token() == closer {
                return has_target;
            }
        }
    }

    /// A function or a class, with its decorators.
    #[together(first_pass)]
    fn definition(&mut self) -> Node {
        let decorators = self.begin(Kind::Group);
        while self.accept(Token::At) {
            let decorator = self.named_expression();
            self.add(decorators, decorator);
            self.expect(Token::Newline);
        }
        if matches!(self.token(), Token::End | Token::Dedent) {
            self.fail_after_block(INVALID_SYNTAX);
        }
        let is_class = self.token() == Token::Class;
        let node = self.begin(if is_class { Kind::Class } else { Kind::Def });
        if self.accept(Token::Async) {
            node.add_flags(flag::ASYNC);
        }
        self.expect(if is_class { Token::Class } else { Token::Def });
        self.add(node, decorators);
        self.add_name(node);
        let type_parameters = self.type_parameters();
        self.add(node, type_parameters);
        if is_class {
            let no_callee = self.begin(Kind::Absent);
            let call = self.call(no_callee, type_parameters.makes_generic());
            return self.add(node, call);
        }
        if !self.accept(Token::LeftParen) {
            self.fail_here(packed!("expected '('"));
        }
        let parameters = self.parameters(Token::RightParen);
        self.add(node, parameters);
        let last = parameters.last.last;
        self.close(Token::RightParen, last);
        if self.accept(Token::Arrow) {
            self.add_expression(node);
        }
        node
    }

    /// `match` is only a keyword if the line has the shape of a header.
    fn match_header(&mut self) -> Node {
        let node = self.take(Kind::Match);
        let first = self.token();
        if !first.starts_expression() {
            return Node::NONE;
        }
        let subject = self.bare_tuple(Self::starred_or_named);
        self.add(node, subject);
        // After these, `match` cannot be the start of an expression.
        let is_certain = matches!(first, Token::Name | Token::Number | Token::String);
        let is_header = self.token() == Token::Colon && self.peek() == Token::Newline;
        if WHOLE_LANGUAGE && is_certain && !is_header && self.token() == Token::Colon {
            self.advance();
            self.fail_syntax();
        }
        if is_certain || is_header && subject.kind != Kind::Starred { node } else { Node::NONE }
    }

    #[inline(never)]
    pub(super) fn case_header(&mut self) -> Node {
        if !self.is_soft_keyword(known::CASE) {
            self.fail_syntax();
        }
        let node = self.take(Kind::Case);
        let pattern = self.patterns();
        self.add(node, pattern);
        if self.accept(Token::If) {
            let guard = self.named_expression();
            self.add(node, guard);
        }
        self.enter_block(node);
        node
    }
}
