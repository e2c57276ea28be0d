//! Checks targets, and works out what to say when the grammar has no place for a token.
//!
//! Only a build with the whole language makes suggestions.

use anthill_macros::together;
use anthill_packed::{Packed, packed};

use super::Parser;
use super::expression::precedence;
use crate::WHOLE_LANGUAGE;
use crate::error::ErrorKind;
use crate::error::INVALID_SYNTAX;
use crate::known;
use crate::lexer::{Span, Token};
use crate::tree::{Display, Kind, Node, flag};
use crate::word::Word;

pub(super) const MEANT_COMPARISON: Packed = packed!("invalid syntax. Maybe you meant '==' or ':=' instead of '='?");

impl Parser<'_> {
    #[cold]
    #[inline(never)]
    pub(super) fn fail_here(&mut self, message: Packed) {
        self.lexer.fail(self.lexer.token_span(), message);
    }

    /// Words the error that the grammar is about to find at the token in hand.
    #[inline(always)]
    pub(super) fn explain_here(&mut self, message: Packed) {
        if WHOLE_LANGUAGE {
            self.fail_here(message);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fail_syntax(&mut self) {
        let (kind, message) = packed!(match self.token() {
            Token::Indent => (ErrorKind::Indentation, "unexpected indent"),
            Token::Dedent => (ErrorKind::Indentation, "unexpected unindent"),
            _ => (ErrorKind::Syntax, INVALID_SYNTAX),
        });
        let mut span = self.lexer.token_span();
        if self.token() == Token::Indent {
            span = Span::at(span.start - 1);
        }
        self.lexer.fail_as(kind, span, message, &[]);
    }

    /// Fails where an operand is missing.
    #[cold]
    #[inline(never)]
    pub(super) fn fail_operand(&mut self, lowest: u8) {
        if WHOLE_LANGUAGE && self.token() == Token::Not && lowest > precedence::SHIFT && self.lexer.failure.is_none() {
            let not = self.binary(precedence::NOT);
            self.fail(not, packed!("'not' after an operator must be parenthesized"));
        }
        self.fail_syntax();
    }

    /// Fails at the token after a statement's last expression.
    #[cold]
    #[inline(never)]
    pub(super) fn fail_after(&mut self, last: Node) {
        self.suggest_call(last);
        self.fail_syntax();
    }

    /// Fails at the token after an item, where a comma or a closing bracket should be.
    #[cold]
    #[inline(never)]
    pub(super) fn fail_in_brackets(&mut self, mut last: Node) {
        if matches!(last.kind, Kind::Pair | Kind::Keyword | Kind::Slice) {
            last = last.last;
        } else if last.is_present() {
            self.suggest_comparison(last);
        }
        self.suggest_call(last);
        self.suggest_comma(last);
        self.fail_syntax();
    }

    /// Parses on, to see if an error has a likely cause. Returns `Node::NONE` if what follows is wrong too.
    fn look_ahead(&mut self, skips: bool, lowest: u8) -> Node {
        if self.lexer.failure.is_some() {
            return Node::NONE;
        }
        let token = self.lexer.token_span();
        if skips {
            self.advance();
        }
        let node = self.binary(lowest);
        match &mut self.lexer.failure {
            None => return node,
            Some(failure) if failure.error.is_vague() => failure.span = token,
            Some(_) => {}
        }
        Node::NONE
    }

    fn suggest_call(&mut self, last: Node) {
        let name = last.word;
        if WHOLE_LANGUAGE
            && last.is_bare(Kind::Name)
            && matches!(name, known::PRINT | known::EXEC)
            && self.token().starts_expression()
        {
            self.look_ahead(false, precedence::OR);
            let span = Span { start: last.span.start, end: self.lexer.cursor.previous_end };
            self.lexer.fail_naming(span, packed!("Missing parentheses in call to '%'. Did you mean %(...)?"), name);
        }
    }

    pub(super) fn suggest_comma(&mut self, last: Node) {
        let is_prefix = last.is_bare(Kind::Name) && self.token() == Token::String;
        if WHOLE_LANGUAGE && last.is_present() && self.token().starts_expression() && !is_prefix {
            self.look_ahead(false, precedence::OR);
            let span = Span { start: last.span.start, end: self.lexer.cursor.previous_end };
            self.lexer.fail(span, packed!("invalid syntax. Perhaps you forgot a comma?"));
        }
    }

    /// Whether `node = ...` could be mended by writing `==`.
    fn could_be_compared(node: Node) -> bool {
        match node.kind {
            Kind::Tuple | Kind::List | Kind::Starred => false,
            Kind::Comprehension => node.detail != Display::Generator as u8,
            Kind::Constant => !matches!(node.word, Word::NONE | Word::TRUE | Word::FALSE),
            Kind::Not | Kind::And | Kind::Or | Kind::Compare | Kind::Conditional | Kind::Lambda => {
                node.has(flag::PARENTHESIZED)
            }
            Kind::Walrus | Kind::Yield | Kind::YieldFrom => node.has(flag::PARENTHESIZED),
            _ => true,
        }
    }

    /// Fails if there is a `=` after `left`, where a comparison would make sense.
    pub(super) fn suggest_comparison(&mut self, left: Node) {
        if !WHOLE_LANGUAGE || self.token() != Token::Assign || !Self::could_be_compared(left) {
            return;
        }
        let sign = self.lexer.token_span();
        self.look_ahead(true, precedence::BITWISE_OR);
        if matches!(self.token(), Token::Assign | Token::Walrus) {
            self.lexer.fail(sign, INVALID_SYNTAX);
        } else if left.is_bare(Kind::Name) {
            self.lexer.fail(Span { start: left.span.start, end: self.lexer.cursor.previous_end }, MEANT_COMPARISON);
        } else {
            self.fail_describing(left, packed!("cannot assign to % here. Maybe you meant '==' instead of '='?"));
        }
    }

    /// Fails for the target `last` of an assignment, with the `=` after it in hand.
    #[cold]
    #[inline(never)]
    pub(super) fn fail_assignment(&mut self, statement: Node, last: Node) {
        if !WHOLE_LANGUAGE || self.lexer.failure.is_some() {
            return self.check_target(last, false);
        }
        if last.is_bare(Kind::Yield) || last.is_bare(Kind::YieldFrom) {
            return self.fail(last, packed!("assignment to yield expression not possible"));
        }
        if statement.first == last {
            self.suggest_comparison(if last.is_bare(Kind::Tuple) { last.last } else { last });
            self.lexer.failure.take_if(|failure| failure.error.is_vague());
        }
        self.check_target(last, false);
    }

    /// The first part of a target that cannot be assigned to or deleted, or `Node::NONE`.
    #[together(first_pass)]
    pub(super) fn invalid_target(&mut self, target: Node, is_deleted: bool) -> Node {
        match target.kind {
            Kind::Name | Kind::Attribute | Kind::Subscript => Node::NONE,
            Kind::Starred if is_deleted => target,
            Kind::Tuple | Kind::List | Kind::Starred if !self.is_too_deep() => {
                for item in target.children() {
                    let invalid = self.invalid_target(item, is_deleted);
                    if invalid.exists() {
                        return invalid;
                    }
                }
                Node::NONE
            }
            _ => target,
        }
    }

    #[together(first_pass)]
    pub(super) fn check_target(&mut self, target: Node, is_deleted: bool) {
        let invalid = self.invalid_target(target, is_deleted);
        if invalid.exists() {
            self.fail_describing(
                invalid,
                if is_deleted { packed!("cannot delete %") } else { packed!("cannot assign to %") },
            );
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fail_describing(&mut self, node: Node, template: Packed) {
        self.fail_describing_at(node.span, template, node);
    }

    #[cold]
    pub(super) fn fail_describing_at(&mut self, span: Span, template: Packed, node: Node) {
        self.lexer.fail_as(ErrorKind::Syntax, span, template, &[Self::describe(node).as_bytes()]);
    }

    /// What messages call an expression.
    #[cold]
    fn describe(node: Node) -> &'static str {
        match node.kind {
            Kind::Constant => match node.word {
                Word::NONE => "None",
                Word::FALSE => "False",
                Word::TRUE => "True",
                Word::ELLIPSIS => "ellipsis",
                _ => "literal",
            },
            Kind::Name => "name",
            Kind::Attribute => "attribute",
            Kind::Subscript => "subscript",
            Kind::Call => "function call",
            Kind::Compare => "comparison",
            Kind::Conditional => "conditional expression",
            Kind::Tuple => "tuple",
            Kind::List => "list",
            Kind::Set => "set display",
            Kind::Dict => "dict literal",
            Kind::Starred => "starred",
            Kind::Joined => "f-string expression",
            Kind::Walrus => "named expression",
            Kind::Yield | Kind::YieldFrom => "yield expression",
            Kind::Await => "await expression",
            Kind::Lambda => "lambda",
            Kind::Comprehension => Display::DESCRIPTIONS[usize::from(node.detail) % 4],
            _ => "expression",
        }
    }

    /// Gives a plain error in the expression of a replacement field the wording of an f-string.
    pub(super) fn explain_field_error(&mut self, first_token: Span) {
        let is_own = self.lexer.is_directly_in_field();
        let starts_with_operator = matches!(self.lexer.window.byte(first_token.start), b'+' | b'-' | b'~' | b'*');
        let Some(failure) = &mut self.lexer.failure else { return };
        if failure.error.is_vague() {
            let message = packed!(if is_own && !starts_with_operator && failure.span.start != first_token.start {
                "f-string: expecting '=', or '!', or ':', or '}'"
            } else {
                failure.span = first_token;
                "f-string: expecting a valid expression after '{'"
            });
            failure.error.word(message, &[]);
        }
    }

    /// A bracket that is never closed explains an error on a later line better than that error does,
    /// and so does a fault in the tokens before it closes.
    #[cold]
    #[inline(never)]
    pub(super) fn prefer_lexical_error(&mut self) {
        let Some(first) = &self.lexer.failure else { return };
        if first.is_lexical || first.error.kind != ErrorKind::Syntax || first.is_in_field {
            return;
        }
        self.lexer.cursor = first.cursor;
        let (line, first) = (first.cursor.line, self.lexer.failure.take());
        while self.token() != Token::End && !(self.token() == Token::Newline && self.lexer.brackets.is_empty()) {
            if self.token() == Token::String {
                self.strings();
            } else {
                self.advance();
            }
        }
        let opened_earlier = self.lexer.innermost_bracket_line() < line;
        match &mut self.lexer.failure {
            Some(second) if second.is_lexical && (opened_earlier || !second.error.incomplete) => {
                second.error.incomplete = false;
            }
            failure => *failure = first,
        }
        self.lexer.cursor.token = Token::End;
    }
}
