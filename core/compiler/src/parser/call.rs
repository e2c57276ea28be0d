//! The arguments of a call.

use anthill_macros::together;
use anthill_packed::packed;

use super::Parser;
use crate::WHOLE_LANGUAGE;
use crate::error::detailed;
use crate::known;
use crate::lexer::{Span, Token};
use crate::tree::{Display, Kind, Node, flag};
use crate::word::Word;

impl Parser<'_> {
    /// Parses the arguments in parentheses, and puts the positional ones first as they are evaluated.
    #[together(first_pass)]
    pub(super) fn call(&mut self, callee: Node, is_generic_class: bool) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        let call = self.wrap(Kind::Call, callee);
        let opener = self.lexer.cursor.start;
        let (mut keywords, mut last) = (Node::NONE, Node::NONE);
        if self.accept(Token::LeftParen) {
            while self.token() != Token::RightParen {
                let is_first = !last.exists();
                last = match self.token() {
                    Token::Star => self.starred_argument(Kind::Starred),
                    Token::DoubleStar => self.starred_argument(Kind::DoubleStarred),
                    _ => self.named_expression(),
                };
                if matches!(self.token(), Token::Assign | Token::For | Token::Async) {
                    last = self.longer_argument(call, last, is_first.then_some(opener));
                }
                if keywords.exists() || last.kind.is_between(Kind::Starred, Kind::Keyword) {
                    keywords = self.sort_argument(call, keywords, last);
                } else {
                    self.add(call, last);
                }
                if !self.accept(Token::Comma) {
                    break;
                }
            }
            self.close(Token::RightParen, last);
        }
        if WHOLE_LANGUAGE && is_generic_class {
            let base = self.begin(Kind::GenericBase);
            self.add(call, base);
        }
        if keywords.exists() {
            self.add_keywords(call, keywords);
        }
        self.finish(call)
    }

    pub(super) fn starred_argument(&mut self, kind: Kind) -> Node {
        let node = self.take(kind);
        if kind == Kind::Starred && !self.token().starts_expression() {
            self.explain_here(packed!("Invalid star expression"));
        }
        self.add_expression(node)
    }

    /// Puts an argument in the call or in the group of keywords, which it makes if need be and returns.
    #[inline(never)]
    fn sort_argument(&mut self, call: Node, keywords: Node, argument: Node) -> Node {
        let kind = argument.kind;
        if matches!(kind, Kind::Starred | Kind::DoubleStarred) {
            call.add_flags(flag::UNPACKS);
        }
        let after_unpacking = keywords.has(flag::UNPACKS);
        match kind {
            Kind::Keyword | Kind::DoubleStarred => {
                let keywords =
                    if keywords.exists() { self.add(keywords, argument) } else { self.wrap(Kind::Group, argument) };
                if kind == Kind::DoubleStarred {
                    keywords.add_flags(flag::UNPACKS);
                }
                return keywords;
            }
            Kind::Starred if after_unpacking => {
                let span = Span { start: keywords.span.end, end: argument.span.end };
                self.lexer
                    .fail(span, detailed(packed!("iterable argument unpacking follows keyword argument unpacking")))
            }
            Kind::Starred => _ = self.add(call, argument),
            _ => {
                let suffix = if after_unpacking { " unpacking" } else { "" };
                self.lexer.fail_with(
                    self.lexer.token_span(),
                    packed!("positional argument follows keyword argument%"),
                    suffix,
                );
            }
        }
        keywords
    }

    #[inline(never)]
    fn add_keywords(&mut self, call: Node, keywords: Node) {
        self.seen.clear();
        for keyword in keywords.children() {
            let name = keyword.word;
            if keyword.kind == Kind::Keyword {
                if !self.seen.insert(name.0) {
                    self.fail_naming(keyword, packed!("keyword argument repeated: %"), name);
                }
                self.check_assignable(keyword, name);
            }
            self.add(call, keyword);
        }
    }

    #[together(first_pass)]
    pub fn check_assignable(&mut self, node: Node, name: Word) {
        if name == known::DEBUG {
            self.fail(node, packed!("cannot assign to __debug__"));
        }
    }

    /// Goes on with an argument that has turned out to be a keyword or a generator. `opener` is the
    /// offset of the parenthesis, if this is the first argument.
    #[inline(never)]
    fn longer_argument(&mut self, call: Node, start: Node, opener: Option<u32>) -> Node {
        if self.token() == Token::Assign {
            return self.keyword_argument(start);
        }
        let generator = self.wrap(Kind::Comprehension, start);
        self.comprehension(generator, Display::Generator);
        match opener {
            _ if !call.first.is_present() => self.fail_syntax(),
            Some(opener) if self.token() != Token::Comma => {
                generator.set_span(Span { start: opener, end: self.lexer.cursor.end });
            }
            _ => self.fail(generator, packed!("Generator expression must be parenthesized")),
        }
        generator
    }

    fn keyword_argument(&mut self, name: Node) -> Node {
        let span = Span { start: name.span.start, end: self.lexer.cursor.end };
        if !name.is_bare(Kind::Name) {
            self.fail_keyword(name, span);
            return Node::NONE;
        }
        self.advance();
        if WHOLE_LANGUAGE && matches!(self.token(), Token::Comma | Token::RightParen) {
            self.lexer.fail(span, packed!("expected argument value expression"));
        }
        name.set_kind(Kind::Keyword);
        self.add_expression(name);
        if WHOLE_LANGUAGE && self.token() == Token::For {
            self.lexer.fail(span, super::diagnosis::MEANT_COMPARISON);
        }
        name
    }

    #[cold]
    fn fail_keyword(&mut self, node: Node, span: Span) {
        if !WHOLE_LANGUAGE {
            return self.fail_syntax();
        }
        let template = packed!(match node.kind {
            Kind::Starred => "cannot assign to iterable argument unpacking",
            Kind::DoubleStarred => "cannot assign to keyword argument unpacking",
            Kind::Constant if matches!(node.word, Word::NONE | Word::TRUE | Word::FALSE) => "cannot assign to %",
            _ => "expression cannot contain assignment, perhaps you meant \"==\"?",
        });
        self.fail_describing_at(span, template, node);
    }
}
