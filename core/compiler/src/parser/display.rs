//! Tuples, lists, sets, dicts and comprehensions.
//!
//! A table of ten thousand items would make a tree larger than the chip's memory. So once a statement's
//! tree is large, a display's remaining items are only checked, and a `Rest` node notes where they are.
//! `Items` parses them again, one at a time, for whoever walks the tree.

use anthill_macros::together;
use anthill_packed::packed;

use super::Parser;
use super::expression::precedence;
use crate::WHOLE_LANGUAGE;
use crate::error::detailed;
use crate::lexer::{Span, Token};
use crate::tree::{Display, Fields, Kind, Node, flag};
use crate::word::Word;

/// A place among the children of a node.
pub struct Items {
    next: Node,
    /// The offset and line of the next item of a `Rest`, or line zero.
    resume: (u32, u32),
    mark: usize,
}

impl Items {
    pub fn from(first: Node) -> Items {
        Items { next: first, resume: (0, 0), mark: 0 }
    }
}

impl Parser<'_> {
    /// The next item, or `Node::NONE`. An item lasts only until the next is asked for.
    #[inline(always)]
    pub fn next_item(&mut self, items: &mut Items) -> Node {
        let item = items.next;
        if item.kind == Kind::Rest {
            return self.parse_item_again(items);
        }
        items.next = item.next;
        item
    }

    #[cold]
    #[inline(never)]
    fn parse_item_again(&mut self, items: &mut Items) -> Node {
        let Fields { span, line, detail, word, .. } = *items.next;
        if items.resume.1 == 0 {
            (items.resume, items.mark) = ((span.start, line), self.mark());
        }
        self.tree.truncate(items.mark);
        if items.resume.0 >= span.end || self.lexer.has_failed() {
            return Node::NONE;
        }
        let (cursor, brackets) = (self.lexer.cursor, self.lexer.brackets.len());
        self.lexer.open_bracket(word.0 as u8);
        self.lexer.seek(items.resume.0, items.resume.1);
        self.statement_mark = items.mark;
        let item = self.item(detail != 0);
        self.accept(Token::Comma);
        items.resume = (self.lexer.cursor.start, self.lexer.cursor.line);
        self.lexer.brackets.truncate(brackets);
        if self.lexer.has_failed() {
            return Node::NONE;
        }
        self.lexer.cursor = cursor;
        item
    }

    #[together(first_pass)]
    pub(super) fn parenthesized(&mut self) -> Node {
        let Span { start, .. } = self.lexer.token_span();
        let line = self.lexer.cursor.line;
        self.advance();
        let first = match self.token() {
            Token::RightParen => Node::NONE,
            Token::Yield => self.yield_expression(),
            Token::DoubleStar if WHOLE_LANGUAGE => {
                self.fail_here(packed!("cannot use double starred expression here"));
                Node::NONE
            }
            _ => self.starred_or_named(),
        };
        let mut node = first;
        if !first.exists() || matches!(self.token(), Token::Comma | Token::For | Token::Async) {
            if first.is_bare(Kind::Yield) || first.is_bare(Kind::YieldFrom) {
                self.fail_syntax();
            }
            node = self.wrap(Kind::Tuple, first);
            node.set_start(start);
            node.set_line(line);
            self.rest_of_display(node, Display::Generator, Token::RightParen);
        } else {
            if first.kind == Kind::Starred && self.token() == Token::RightParen {
                self.fail(first, detailed(packed!("cannot use starred expression here")));
            }
            self.close(Token::RightParen, first);
        }
        node.add_flags(flag::PARENTHESIZED);
        node
    }

    /// A list, a set or a dict.
    #[together(first_pass)]
    pub(super) fn display(&mut self) -> Node {
        let (kind, mut display, closer) = match self.token() {
            Token::LeftBracket => (Kind::List, Display::List, Token::RightBracket),
            _ => (Kind::Dict, Display::Dict, Token::RightBrace),
        };
        let node = self.take(kind);
        if self.token() != closer {
            let mut first = self.item(kind == Kind::Dict && self.token() == Token::DoubleStar);
            if kind == Kind::Dict && first.kind != Kind::DoubleStarred {
                if self.token() == Token::Colon && !first.is_bare(Kind::Starred) && !first.is_bare(Kind::Walrus) {
                    first = self.pair(first);
                } else {
                    node.set_kind(Kind::Set);
                    display = Display::Set;
                }
            }
            self.add(node, first);
        }
        self.rest_of_display(node, display, closer);
        node
    }

    #[together(first_pass)]
    fn item(&mut self, is_in_dict: bool) -> Node {
        if !is_in_dict {
            self.starred_or_named()
        } else if self.token() == Token::DoubleStar {
            self.starred(Kind::DoubleStarred)
        } else {
            let key = self.expression();
            self.pair(key)
        }
    }

    fn pair(&mut self, key: Node) -> Node {
        let colon = self.lexer.token_span();
        if !self.accept(Token::Colon) {
            self.lexer
                .fail(Span::at(key.span.end.saturating_sub(1)), detailed(packed!("':' expected after dictionary key")));
        } else if WHOLE_LANGUAGE && matches!(self.token(), Token::Comma | Token::RightBrace) {
            self.lexer.fail(colon, packed!("expression expected after dictionary key and ':'"));
        } else if WHOLE_LANGUAGE && self.token() == Token::Star {
            let value = self.starred(Kind::Starred);
            self.fail(value, packed!("cannot use a starred expression in a dictionary value"));
        }
        let pair = self.wrap(Kind::Pair, key);
        self.add_expression(pair)
    }

    /// Parses what follows the first item, to the closing bracket.
    #[together(first_pass)]
    fn rest_of_display(&mut self, node: Node, display: Display, closer: Token) {
        let mut last = node.first;
        if matches!(self.token(), Token::For | Token::Async) {
            self.comprehension(node, display);
            last = Node::NONE;
        }
        let is_dict = display == Display::Dict;
        while last.exists() && self.accept(Token::Comma) && self.token() != closer {
            // Only a value is streamed: a display with an item that is no target cannot be a target itself.
            if self.mark() - self.statement_mark > self.node_budget / 2 && self.invalid_target(last, false).exists() {
                last = self.skip_items(node, is_dict, closer);
                break;
            }
            last = self.item(is_dict);
            self.add(node, last);
        }
        if WHOLE_LANGUAGE && self.token() == Token::For && matches!(display, Display::List | Display::Set) {
            let span = Span { start: node.first.span.start, end: self.lexer.cursor.previous_end };
            self.lexer.fail(span, packed!("did you forget parentheses around the comprehension target?"));
        }
        self.close(closer, last);
        self.finish(node);
    }

    /// Checks the remaining items and leaves a `Rest` for them. Returns the last.
    #[cold]
    #[inline(never)]
    fn skip_items(&mut self, display: Node, is_dict: bool, closer: Token) -> Node {
        let rest = self.begin(Kind::Rest);
        rest.set_word(Word(b"([{"[closer as usize - Token::RightParen as usize].into()));
        self.add(display, rest);
        let mark = self.mark();
        loop {
            self.tree.truncate(mark);
            let last = self.item(is_dict);
            if !self.accept(Token::Comma) || self.token() == closer {
                rest.set_detail(is_dict.into());
                rest.set_end(self.lexer.cursor.start);
                return last;
            }
        }
    }

    /// Turns a node whose only child is the element into a comprehension, by parsing its clauses.
    #[inline(never)]
    pub(super) fn comprehension(&mut self, node: Node, display: Display) {
        self.statement_flags |= flag::INVOLVES_SCOPES;
        let element = node.first;
        match element.kind {
            Kind::Starred => {
                self.fail(element, detailed(packed!("iterable unpacking cannot be used in comprehension")))
            }
            Kind::DoubleStarred if WHOLE_LANGUAGE && display == Display::Dict => {
                let start = element.span.start;
                self.lexer.fail(
                    Span { start, end: start + 2 },
                    packed!("dict unpacking cannot be used in dict comprehension"),
                );
            }
            Kind::DoubleStarred => self.fail_syntax(),
            _ => {}
        }
        node.set_kind(Kind::Comprehension);
        node.set_detail(display as u8);
        loop {
            let clause = match self.token() {
                Token::For | Token::Async => self.for_clause(true),
                Token::If => {
                    self.advance();
                    self.binary(precedence::OR)
                }
                _ => return,
            };
            self.add(node, clause);
        }
    }

    /// `for target in iterable`, perhaps after `async`.
    #[together(first_pass)]
    pub(super) fn for_clause(&mut self, is_in_comprehension: bool) -> Node {
        let clause = self.begin(Kind::For);
        if self.accept(Token::Async) {
            clause.add_flags(flag::ASYNC);
        }
        self.expect(Token::For);
        let target = self.loop_target();
        if is_in_comprehension && self.token() != Token::In {
            self.explain_here(packed!("'in' expected after for-loop variables"));
        }
        self.check_target(target, false);
        self.add(clause, target);
        self.expect(Token::In);
        let iterable = if is_in_comprehension { self.binary(precedence::OR) } else { self.expressions() };
        self.add(clause, iterable)
    }
}
