//! The parameters of a function, and type parameters.

use anthill_macros::together;
use anthill_packed::packed;

use super::Parser;
use crate::TypeParameterKind;
use crate::WHOLE_LANGUAGE;
use crate::error::{INVALID_SYNTAX, detailed};
use crate::lexer::Token;
use crate::tree::{Kind, Node, Passing, flag};

impl Parser<'_> {
    /// Parses up to `closer`, which is a colon for a lambda, and does not pass it.
    #[together(first_pass)]
    pub(super) fn parameters(&mut self, closer: Token) -> Node {
        let group = self.begin(Kind::Group);
        let mut passing = Passing::Positional;
        let (mut has_slash, mut has_default) = (false, false);
        while self.token() != closer {
            if passing == Passing::VarKeywords && self.token() != Token::Comma {
                self.fail_here(detailed(packed!("arguments cannot follow var-keyword argument")));
            }
            match self.token() {
                Token::Slash => {
                    self.slash(group, passing, has_slash);
                    has_slash = true;
                }
                Token::Star => {
                    self.star_parameter(group, passing, closer);
                    passing = Passing::KeywordOnly;
                }
                Token::DoubleStar => {
                    self.advance();
                    passing = Passing::VarKeywords;
                    self.parameter(group, passing, closer);
                }
                Token::LeftParen if WHOLE_LANGUAGE && !has_default && !has_slash && passing == Passing::Positional => {
                    let tuple = self.parenthesized();
                    let owner = if closer == Token::Colon { "Lambda expression" } else { "Function" };
                    self.fail_with(tuple, packed!("% parameters cannot be parenthesized"), owner);
                }
                _ => {
                    let parameter = self.parameter(group, passing, closer);
                    if parameter.second().is_present() {
                        has_default = true;
                    } else if has_default && passing == Passing::Positional {
                        self.fail(parameter, packed!("parameter without a default follows parameter with a default"));
                    }
                }
            }
            if !self.accept(Token::Comma) {
                break;
            }
        }
        group
    }

    #[inline(never)]
    fn slash(&mut self, group: Node, passing: Passing, has_slash: bool) {
        let slash = self.take(Kind::Absent);
        if passing != Passing::Positional {
            self.fail(slash, detailed(packed!("/ must be ahead of *")));
        } else if has_slash {
            self.fail(slash, detailed(packed!("/ may appear only once")));
        } else if !group.first.exists() {
            let is_followed = self.token() == Token::Comma;
            self.fail(
                slash,
                if is_followed { detailed(packed!("at least one argument must precede /")) } else { INVALID_SYNTAX },
            );
        } else if self.token() == Token::Star {
            self.fail_here(detailed(packed!("expected comma between / and *")));
        }
        for parameter in group.children() {
            parameter.set_detail(Passing::PositionalOnly as u8);
        }
    }

    #[inline(never)]
    fn star_parameter(&mut self, group: Node, passing: Passing, closer: Token) {
        let star = self.take(Kind::Absent);
        if passing != Passing::Positional {
            self.fail(star, detailed(packed!("* argument may appear only once")));
        }
        if self.token() != closer && self.token() != Token::Comma {
            self.parameter(group, Passing::VarPositional, closer);
        } else if self.token() == closer || matches!(self.peek(), next if next == closer || next == Token::DoubleStar) {
            self.fail(star, detailed(packed!("named arguments must follow bare *")));
        }
    }

    /// The token after the one in hand, which must not be a newline or a string.
    pub(super) fn peek(&mut self) -> Token {
        let (cursor, depth, innermost) =
            (self.lexer.cursor, self.lexer.brackets.len(), self.lexer.brackets.last().copied());
        self.advance();
        let token = self.token();
        if self.lexer.failure.is_none() {
            self.lexer.cursor = cursor;
            self.lexer.brackets.truncate(depth.saturating_sub(1));
            if let Some(bracket) = innermost {
                self.lexer.brackets.push(bracket);
            }
        }
        token
    }

    #[together(first_pass)]
    fn parameter(&mut self, group: Node, passing: Passing, closer: Token) -> Node {
        let parameter = self.take_name(Kind::Parameter);
        parameter.set_detail(passing as u8);
        if closer != Token::Colon && self.accept(Token::Colon) {
            let annotation =
                if passing == Passing::VarPositional { self.starred_expression() } else { self.expression() };
            self.add(parameter, annotation);
        } else if self.token() == Token::Assign {
            self.add_expression_after(parameter, Token::Invalid);
        }
        if self.token() == Token::Assign {
            if passing == Passing::VarPositional {
                self.fail_here(detailed(packed!("var-positional argument cannot have default value")));
            } else if passing == Passing::VarKeywords {
                self.fail_here(detailed(packed!("var-keyword argument cannot have default value")));
            }
            let sign = self.take(Kind::Absent);
            if WHOLE_LANGUAGE && matches!(self.token(), Token::Comma | Token::RightParen) {
                self.fail(sign, packed!("expected default value expression"));
            }
            self.add_expression(parameter);
        }
        self.add(group, parameter);
        parameter
    }

    /// A group, which is empty if no bracket comes.
    #[together(first_pass)]
    pub(super) fn type_parameters(&mut self) -> Node {
        let group = self.begin(Kind::Group);
        if !WHOLE_LANGUAGE && self.token() == Token::LeftBracket {
            self.lexer.fail_left_out(group.span, "a type parameter");
        }
        if !WHOLE_LANGUAGE || !self.accept(Token::LeftBracket) {
            return group;
        }
        self.statement_flags |= flag::INVOLVES_SCOPES;
        if self.token() == Token::RightBracket {
            self.fail_here(packed!("Type parameter list cannot be empty"));
        }
        let mut has_default = false;
        while self.token() != Token::RightBracket {
            let (mut kind, kind_name) = if self.accept(Token::Star) {
                (TypeParameterKind::TypeVarTuple, "TypeVarTuple")
            } else if self.accept(Token::DoubleStar) {
                (TypeParameterKind::ParamSpec, "ParamSpec")
            } else {
                (TypeParameterKind::TypeVar, "")
            };
            let parameter = self.take_name(Kind::TypeParameter);
            self.add_expression_after(parameter, Token::Colon);
            let bound = parameter.first;
            let is_tuple = bound.kind == Kind::Tuple;
            if bound.is_present() && kind != TypeParameterKind::TypeVar {
                let template =
                    packed!(if is_tuple { "cannot use constraints with %" } else { "cannot use bound with %" });
                self.fail_with(bound, template, kind_name);
            } else if is_tuple {
                kind = TypeParameterKind::Constrained;
            }
            if self.accept(Token::Assign) {
                let default =
                    if kind == TypeParameterKind::TypeVarTuple { self.starred_expression() } else { self.expression() };
                self.add(parameter, default);
                has_default = true;
            } else if has_default {
                let template = packed!("non-default type parameter '%' follows default type parameter");
                self.fail_naming(parameter, template, parameter.word);
            }
            parameter.set_detail(kind as u8);
            self.add(group, parameter);
            if !self.accept(Token::Comma) {
                break;
            }
        }
        self.expect(Token::RightBracket);
        group
    }
}
