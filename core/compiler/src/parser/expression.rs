//! Expressions, by precedence climbing.

use anthill_macros::together;
use anthill_packed::packed;

use super::Parser;
use crate::error::detailed;
use crate::isa::Op;
use crate::lexer::Token;
use crate::tree::{Kind, Node, comparison, flag};
use crate::word::Word;

pub(super) mod precedence {
    pub const OR: u8 = 1;
    pub const AND: u8 = 2;
    pub const NOT: u8 = 3;
    pub const COMPARISON: u8 = 4;
    pub const BITWISE_OR: u8 = 5;
    pub const BITWISE_XOR: u8 = 6;
    pub const BITWISE_AND: u8 = 7;
    pub const SHIFT: u8 = 8;
    pub const SUM: u8 = 9;
    pub const PRODUCT: u8 = 10;
    pub const UNARY: u8 = 11;
    pub const POWER: u8 = 12;
}

/// For each token from `Not` to `Or`, as an infix operator.
#[rustfmt::skip]
static PRECEDENCES: [u8; Token::Or as usize + 1 - Token::Not as usize] = {
    use precedence::*;
    [
        COMPARISON, // not in
        SUM, SUM, PRODUCT, PRODUCT, PRODUCT, SHIFT, SHIFT, // + - * // % << >>
        BITWISE_AND, BITWISE_OR, BITWISE_XOR, PRODUCT, POWER, PRODUCT, // & | ^ / ** @
        COMPARISON, COMPARISON, COMPARISON, COMPARISON, COMPARISON, COMPARISON, // < <= == != > >=
        COMPARISON, COMPARISON, AND, OR, // is in and or
    ]
};

impl Parser<'_> {
    #[inline(always)]
    fn infix_precedence(&self) -> u8 {
        PRECEDENCES.get((self.token() as usize).wrapping_sub(Token::Not as usize)).copied().unwrap_or(0)
    }

    /// What may stand on the right of `=`.
    #[together(first_pass)]
    pub(super) fn yield_or_expressions(&mut self) -> Node {
        if self.token() == Token::Yield { self.yield_expression() } else { self.expressions() }
    }

    pub(super) fn yield_expression(&mut self) -> Node {
        self.statement_flags |= flag::INVOLVES_SCOPES;
        let node = self.take(Kind::Yield);
        if self.accept(Token::From) {
            node.set_kind(Kind::YieldFrom);
            self.add_expression(node);
        } else if self.token().starts_expression() {
            let value = self.expressions();
            self.add(node, value);
        }
        node
    }

    /// An expression, or a tuple without parentheses.
    #[together(first_pass)]
    pub(super) fn expressions(&mut self) -> Node {
        self.bare_tuple(Self::starred_expression)
    }

    #[inline(always)]
    pub(super) fn bare_tuple(&mut self, item: fn(&mut Self) -> Node) -> Node {
        let first = item(self);
        if self.token() == Token::Comma { self.rest_of_bare_tuple(first, item) } else { first }
    }

    #[inline(never)]
    fn rest_of_bare_tuple(&mut self, first: Node, item: fn(&mut Self) -> Node) -> Node {
        let tuple = self.wrap(Kind::Tuple, first);
        while self.accept(Token::Comma) && self.token().starts_expression() {
            let next = item(self);
            self.add(tuple, next);
        }
        self.finish(tuple)
    }

    /// The target of a `for`, which must stop at `in`.
    pub(super) fn loop_target(&mut self) -> Node {
        self.bare_tuple(Self::target)
    }

    #[together(first_pass)]
    pub(super) fn target(&mut self) -> Node {
        if self.token() == Token::Star { self.starred(Kind::Starred) } else { self.binary(precedence::BITWISE_OR) }
    }

    pub(super) fn starred(&mut self, kind: Kind) -> Node {
        let node = self.take(kind);
        let value = self.binary(precedence::BITWISE_OR);
        self.add(node, value)
    }

    #[inline(always)]
    pub(super) fn starred_expression(&mut self) -> Node {
        if self.token() == Token::Star { self.starred(Kind::Starred) } else { self.expression() }
    }

    #[together(first_pass)]
    pub(super) fn starred_or_named(&mut self) -> Node {
        if self.token() == Token::Star { self.starred(Kind::Starred) } else { self.named_expression() }
    }

    #[together(first_pass)]
    pub(super) fn named_expression(&mut self) -> Node {
        let left = self.expression();
        if self.token() == Token::Walrus { self.walrus(left) } else { left }
    }

    #[inline(never)]
    fn walrus(&mut self, target: Node) -> Node {
        if !target.is_bare(Kind::Name) {
            self.fail_describing(target, packed!("cannot use assignment expressions with %"));
        }
        self.statement_flags |= flag::HAS_WALRUS | flag::INVOLVES_SCOPES;
        self.advance();
        let node = self.wrap(Kind::Walrus, target);
        self.add_expression(node)
    }

    #[together(first_pass)]
    pub(super) fn expression(&mut self) -> Node {
        if self.token() == Token::Lambda {
            return self.lambda();
        }
        let value = self.binary(precedence::OR);
        if self.token() == Token::If { self.conditional(value) } else { value }
    }

    #[inline(never)]
    fn conditional(&mut self, value: Node) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        self.advance();
        let node = self.wrap(Kind::Conditional, value);
        let condition = self.binary(precedence::OR);
        self.add(node, condition);
        if self.token() == Token::Colon {
            self.fail_syntax();
        } else if !self.accept(Token::Else) {
            self.fail(node, packed!("expected 'else' after 'if' expression"));
        }
        self.add_expression(node)
    }

    #[inline(never)]
    fn lambda(&mut self) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        self.statement_flags |= flag::INVOLVES_SCOPES;
        let node = self.take(Kind::Lambda);
        let parameters = self.parameters(Token::Colon);
        self.add(node, parameters);
        if self.token() == Token::Colon && self.lexer.is_directly_in_field() {
            node.set_end(self.lexer.cursor.end);
            self.fail(node, detailed(packed!("f-string: lambda expressions are not allowed without parentheses")));
        }
        self.expect(Token::Colon);
        self.add_expression(node)
    }

    /// An expression whose operators bind at least as tightly as `lowest`.
    #[together(first_pass)]
    pub(super) fn binary(&mut self, lowest: u8) -> Node {
        let mut left = match self.token() {
            Token::Name => self.take_name(Kind::Name),
            Token::Number => self.take(Kind::Constant),
            _ => self.prefixed_or_atom(lowest),
        };
        loop {
            left = match self.token() {
                Token::Dot => self.attribute(left),
                Token::LeftParen => self.call(left, false),
                Token::LeftBracket => self.subscript(left),
                _ if self.infix_precedence() < lowest => return left,
                _ => self.infix(left),
            };
        }
    }

    #[together(first_pass)]
    pub(super) fn attribute(&mut self, object: Node) -> Node {
        self.advance();
        // The node keeps the line of the name, which is what a traceback shows for a chain of calls.
        let node = self.take_name(Kind::Attribute);
        node.set_first(object);
        node.set_last(object);
        node.set_start(object.span.start);
        node
    }

    #[together(first_pass)]
    fn infix(&mut self, left: Node) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        let (token, level) = (self.token(), self.infix_precedence());
        let kind = match level {
            precedence::OR => Kind::Or,
            precedence::AND => Kind::And,
            precedence::COMPARISON => Kind::Compare,
            _ => Kind::Binary,
        };
        let node = self.wrap(kind, left);
        node.set_detail((token as u8).wrapping_sub(Token::Plus as u8));
        loop {
            let operator = self.token();
            self.advance();
            let comparison = match operator {
                Token::Is if self.accept(Token::Not) => comparison::IS_NOT,
                Token::In => comparison::IN,
                Token::Not => {
                    self.expect(Token::In);
                    comparison::NOT_IN
                }
                _ => (operator as u8).wrapping_sub(Token::Less as u8),
            };
            let right = self.binary(if level == precedence::POWER { precedence::UNARY } else { level + 1 });
            right.set_comparison(comparison);
            self.add(node, right);
            if kind == Kind::Binary || self.infix_precedence() != level {
                return node;
            }
        }
    }

    #[together(first_pass)]
    fn prefixed_or_atom(&mut self, lowest: u8) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        let row = |op: Op| op as u8 - Op::Negate as u8;
        let (kind, detail, level) = match self.token() {
            Token::String => return self.strings(),
            Token::LeftParen => return self.parenthesized(),
            Token::LeftBracket | Token::LeftBrace => return self.display(),
            Token::None | Token::False | Token::True | Token::Ellipsis => return self.singleton(),
            Token::Minus => (Kind::Unary, row(Op::Negate), precedence::UNARY),
            Token::Plus => (Kind::Unary, row(Op::Positive), precedence::UNARY),
            Token::Tilde => (Kind::Unary, row(Op::Invert), precedence::UNARY),
            Token::Not => (Kind::Not, row(Op::Not), precedence::NOT),
            Token::Await => (Kind::Await, 0, precedence::POWER + 1),
            _ => (Kind::Absent, 0, 0),
        };
        if level < lowest || (kind == Kind::Await && lowest == level) {
            self.fail_operand(lowest);
            return Node::NONE;
        }
        if kind == Kind::Await {
            self.statement_flags |= flag::INVOLVES_SCOPES;
        }
        let node = self.take(kind);
        node.set_detail(detail);
        let operand = self.binary(level);
        self.add(node, operand)
    }

    #[together(first_pass)]
    pub(super) fn singleton(&mut self) -> Node {
        self.lexer.cursor.word = match self.token() {
            Token::None => Word::NONE,
            Token::False => Word::FALSE,
            Token::True => Word::TRUE,
            _ => Word::ELLIPSIS,
        };
        self.take(Kind::Constant)
    }

    #[together(first_pass)]
    fn subscript(&mut self, object: Node) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        self.advance();
        let node = self.wrap(Kind::Subscript, object);
        let mut index = self.slice();
        let mut last = index;
        if self.token() == Token::Comma || index.kind == Kind::Starred {
            index = self.wrap(Kind::Tuple, index);
            while self.accept(Token::Comma) && self.token() != Token::RightBracket {
                last = self.slice();
                self.add(index, last);
            }
        }
        self.close(Token::RightBracket, last);
        self.add(node, index)
    }

    #[together(first_pass)]
    fn slice(&mut self) -> Node {
        let start = match self.token() {
            Token::Star => return self.starred_argument(Kind::Starred),
            Token::Colon => self.begin(Kind::Absent),
            _ => self.named_expression(),
        };
        if self.token() != Token::Colon || start.is_bare(Kind::Walrus) {
            return start;
        }
        let slice = self.wrap(Kind::Slice, start);
        for _ in 0..2 {
            if self.accept(Token::Colon) {
                let bound = if self.token().starts_expression() { self.expression() } else { self.begin(Kind::Absent) };
                self.add(slice, bound);
            }
        }
        slice
    }

    /// Passes a closing bracket, which comes after the item `last`.
    #[together(first_pass)]
    pub(super) fn close(&mut self, closer: Token, last: Node) {
        if !self.accept(closer) {
            self.fail_in_brackets(last);
        }
    }
}
