//! Passing tokens and making nodes of them.

use anthill_macros::together;

use super::Parser;
use crate::lexer::{Cursor, Span, Token};
use crate::tree::{Fields, Kind, Node, flag};
use crate::word::Word;

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn token(&self) -> Token {
        self.lexer.cursor.token
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.lexer.advance();
    }

    #[together(first_pass)]
    pub(super) fn accept(&mut self, token: Token) -> bool {
        let is_there = self.token() == token;
        if is_there {
            self.advance();
        }
        is_there
    }

    #[together(first_pass)]
    pub(super) fn expect(&mut self, token: Token) {
        if !self.accept(token) {
            self.fail_syntax();
        }
    }

    pub(super) fn is_soft_keyword(&self, word: Word) -> bool {
        self.token() == Token::Name && self.lexer.cursor.word == word
    }

    /// Makes a node at the token in hand, with that token's word.
    #[together(first_pass)]
    pub(super) fn begin(&mut self, kind: Kind) -> Node {
        let Cursor { word, start, end, line, .. } = &self.lexer.cursor;
        self.tree.push(|| Fields {
            kind,
            word: *word,
            line: *line,
            span: Span { start: *start, end: *end },
            ..Fields::MISSING
        })
    }

    /// Makes a node of the token in hand, and moves on.
    #[together(first_pass)]
    pub(super) fn take(&mut self, kind: Kind) -> Node {
        let node = self.begin(kind);
        self.advance();
        node
    }

    /// The same, for a token that must be a name.
    #[together(first_pass)]
    pub(super) fn take_name(&mut self, kind: Kind) -> Node {
        if self.token() != Token::Name {
            self.fail_syntax();
        }
        let node = self.begin(kind);
        if self.lexer.cursor.is_private {
            node.add_flags(flag::PRIVATE);
        }
        self.advance();
        node
    }

    /// Makes a node that starts with its first child, and has that child's word.
    #[together(first_pass)]
    pub(super) fn wrap(&mut self, kind: Kind, child: Node) -> Node {
        self.tree.push(|| Fields {
            kind,
            word: child.word,
            first: child,
            last: child,
            line: child.line,
            span: child.span,
            ..Fields::MISSING
        })
    }

    /// Appends a child, which the parser has just passed. Returns the parent.
    #[together(first_pass)]
    pub(super) fn add(&mut self, parent: Node, child: Node) -> Node {
        parent.set_end(self.lexer.cursor.previous_end);
        if parent.last.exists() {
            parent.last.set_next(child)
        } else {
            parent.set_first(child)
        }
        parent.set_last(child);
        parent
    }

    /// Parses an expression as the next child.
    #[together(first_pass)]
    pub(super) fn add_expression(&mut self, parent: Node) -> Node {
        let child = self.expression();
        self.add(parent, child)
    }

    /// Parses a name as the next child.
    #[together(first_pass)]
    pub(super) fn add_name(&mut self, parent: Node) {
        let name = self.take_name(Kind::Name);
        self.add(parent, name);
    }

    /// Adds the expression after `token`, or else an `Absent` child.
    #[together(first_pass)]
    pub(super) fn add_expression_after(&mut self, parent: Node, token: Token) {
        let child = if self.accept(token) { self.expression() } else { self.begin(Kind::Absent) };
        self.add(parent, child);
    }

    /// Stretches a node over the token just passed.
    #[inline(always)]
    pub(super) fn finish(&mut self, node: Node) -> Node {
        node.set_end(self.lexer.cursor.previous_end);
        node
    }
}
