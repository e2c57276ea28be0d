//! The patterns of `case`.
//!
//! A pattern is stored as the expression that it looks like: a `Name` captures, an `Attribute` or a
//! literal is compared, a `List` is a sequence, a `Dict` a mapping, a `Call` a class, and `Or` a choice.

use anthill_packed::packed;

use super::Parser;
use crate::image::Constant;
use crate::known;
use crate::lexer::Token;
use crate::tree::{Kind, Node};

impl Parser<'_> {
    pub(super) fn patterns(&mut self) -> Node {
        let first = self.pattern_or_star();
        if self.token() != Token::Comma {
            if first.kind == Kind::Starred {
                self.fail_syntax();
            }
            return first;
        }
        let sequence = self.wrap(Kind::List, first);
        while self.accept(Token::Comma) && self.token().starts_expression() {
            let item = self.pattern_or_star();
            self.add(sequence, item);
        }
        sequence
    }

    fn pattern_or_star(&mut self) -> Node {
        if self.token() != Token::Star {
            return self.pattern();
        }
        let star = self.take(Kind::Starred);
        let name = self.take_name(Kind::Name);
        self.add(star, name)
    }

    fn pattern(&mut self) -> Node {
        let mut pattern = self.closed_pattern();
        if self.token() == Token::Pipe {
            pattern = self.wrap(Kind::Or, pattern);
            while self.accept(Token::Pipe) {
                let alternative = self.closed_pattern();
                self.add(pattern, alternative);
            }
        }
        if self.accept(Token::As) {
            if self.is_soft_keyword(known::WILDCARD) {
                self.fail_here(packed!("cannot use '_' as a target"));
            } else if self.token() != Token::Name {
                let target = self.expression();
                self.fail(target, packed!("invalid pattern target"));
            }
            pattern = self.wrap(Kind::As, pattern);
            let name = self.take_name(Kind::Name);
            self.add(pattern, name);
        }
        pattern
    }

    fn closed_pattern(&mut self) -> Node {
        if self.is_too_deep() {
            return Node::NONE;
        }
        match self.token() {
            Token::LeftParen | Token::LeftBracket => {
                let closer = if self.token() == Token::LeftParen { Token::RightParen } else { Token::RightBracket };
                let sequence = self.take(Kind::List);
                while self.token() != closer {
                    let item = self.pattern_or_star();
                    let is_group = closer == Token::RightParen && !sequence.first.exists();
                    if is_group && item.kind != Kind::Starred && self.accept(closer) {
                        return item;
                    }
                    self.add(sequence, item);
                    if !self.accept(Token::Comma) {
                        if is_group {
                            self.fail_syntax();
                        }
                        break;
                    }
                }
                self.expect(closer);
                self.finish(sequence)
            }
            Token::LeftBrace => self.mapping_pattern(),
            _ => {
                let value = self.value_pattern();
                let can_be_class = matches!(value.kind, Kind::Name | Kind::Attribute);
                if can_be_class && self.token() == Token::LeftParen { self.class_pattern(value) } else { value }
            }
        }
    }

    /// A literal, or a name with or without dots.
    fn value_pattern(&mut self) -> Node {
        match self.token() {
            Token::String => self.strings(),
            Token::None | Token::True | Token::False => self.singleton(),
            Token::Name => {
                let mut value = self.take_name(Kind::Name);
                while self.token() == Token::Dot {
                    value = self.attribute(value);
                }
                value
            }
            _ => self.number_pattern(),
        }
    }

    fn number_pattern(&mut self) -> Node {
        let minus = if self.token() == Token::Minus { self.take(Kind::Unary) } else { Node::NONE };
        let first = self.number_literal();
        let real = if minus.exists() { self.add(minus, first) } else { first };
        if !matches!(self.token(), Token::Plus | Token::Minus) {
            return real;
        }
        let complex = self.wrap(Kind::Binary, real);
        complex.set_detail(self.token() as u8 - Token::Plus as u8);
        self.advance();
        let imaginary = self.number_literal();
        if self.is_imaginary(first) {
            self.fail(first, packed!("real number required in complex literal"));
        } else if !self.is_imaginary(imaginary) {
            self.fail(imaginary, packed!("imaginary number required in complex literal"));
        }
        self.add(complex, imaginary)
    }

    fn number_literal(&mut self) -> Node {
        if self.token() != Token::Number {
            self.fail_syntax();
            return Node::NONE;
        }
        self.take(Kind::Constant)
    }

    fn is_imaginary(&self, number: Node) -> bool {
        matches!(self.lexer.pool.constant(number.word), Constant::Imaginary(_))
    }

    fn mapping_pattern(&mut self) -> Node {
        let mapping = self.take(Kind::Dict);
        while self.token() != Token::RightBrace {
            if self.token() == Token::DoubleStar {
                let rest = self.take(Kind::DoubleStarred);
                if self.is_soft_keyword(known::WILDCARD) {
                    self.fail_syntax();
                }
                let name = self.take_name(Kind::Name);
                self.add(rest, name);
                self.add(mapping, rest);
                self.accept(Token::Comma);
                break;
            }
            let key = self.value_pattern();
            if key.kind == Kind::Name {
                self.fail_syntax();
            }
            self.expect(Token::Colon);
            let pair = self.wrap(Kind::Pair, key);
            let value = self.pattern();
            self.add(pair, value);
            self.add(mapping, pair);
            if !self.accept(Token::Comma) {
                break;
            }
        }
        self.expect(Token::RightBrace);
        self.finish(mapping)
    }

    fn class_pattern(&mut self, class: Node) -> Node {
        let call = self.wrap(Kind::Call, class);
        self.advance();
        let mut has_keyword = false;
        while self.token() != Token::RightParen {
            let argument = self.pattern();
            if argument.kind == Kind::Name && self.accept(Token::Assign) {
                argument.set_kind(Kind::Keyword);
                let value = self.pattern();
                self.add(argument, value);
                has_keyword = true;
            } else if has_keyword {
                self.fail(argument, packed!("positional patterns follow keyword patterns"));
            }
            self.add(call, argument);
            if !self.accept(Token::Comma) {
                break;
            }
        }
        self.expect(Token::RightParen);
        self.finish(call)
    }
}
