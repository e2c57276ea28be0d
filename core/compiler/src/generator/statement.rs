//! Blocks, and the statements that need no file of their own.

use anthill_macros::together;
use anthill_packed::packed;

use super::name::Place;
use super::{Generator, Label, Register};
use crate::WHOLE_LANGUAGE;
use crate::isa::Op;
use crate::lexer::Token;
use crate::scope::symbol;
use crate::tree::{Kind, Node, Sequel, flag};
use crate::{Intrinsic, Mode, known};

impl Generator<'_> {
    /// Emits the statements up to the `End` of a block, and returns the token after it.
    #[together(second_pass)]
    pub(super) fn block(&mut self) -> Sequel {
        let mark = self.parser.mark();
        loop {
            let statement = self.parser.statement(mark, false);
            if statement.is_end() {
                return statement.sequel();
            }
            self.statement(statement);
        }
    }

    /// Fetches the next clause of a compound statement.
    #[inline(never)]
    pub(super) fn clause(&mut self, mark: usize, is_case: bool) -> Node {
        let clause = self.parser.statement(mark, is_case);
        self.start_statement(clause);
        clause
    }

    /// Emits an `else` or `finally` clause, and returns the token after it.
    pub(super) fn plain_clause(&mut self) -> Sequel {
        self.parser.statement(self.parser.mark(), false);
        self.block()
    }

    #[inline(always)]
    pub(super) fn start_statement(&mut self, node: Node) {
        (self.line, self.copies_locals) = (node.line, node.has(flag::HAS_WALRUS));
    }

    #[together(second_pass)]
    pub(super) fn statement(&mut self, node: Node) {
        self.start_statement(node);
        if self.is_viper() && self.viper_statement(node) {
            return;
        }
        let top = self.top();
        match node.kind {
            Kind::Expression => self.expression_statement(node),
            Kind::Assign => self.assignment(node),
            Kind::Augmented => self.augmented_assignment(node),
            Kind::Return => self.return_statement(node),
            Kind::Def | Kind::Class => self.definition(node),
            kind if kind.is_between(Kind::If, Kind::Match) => self.compound_statement(node),
            _ => self.rarer_statement(node),
        }
        self.free_from(top);
    }

    #[inline(always)]
    fn compound_statement(&mut self, node: Node) {
        if self.parser.is_too_deep() {
            return;
        }
        self.function().branches += 1;
        match node.kind {
            Kind::If => self.if_statement(node),
            Kind::While => self.while_statement(node),
            Kind::For => self.for_statement(node),
            Kind::Try => self.try_statement(node),
            Kind::With => self.with_item(node.first, node.is_async()),
            Kind::Match if WHOLE_LANGUAGE => self.match_statement(node),
            _ => {}
        }
        self.function().branches -= 1;
    }

    fn expression_statement(&mut self, node: Node) {
        let value = node.first;
        if self.parser.options.mode == Mode::Interactive && self.functions.depth() == 0 {
            let callee = self.push_intrinsic(Intrinsic::Display);
            self.push(value);
            self.call_in_place(callee);
        } else if value.kind != Kind::Constant {
            self.operand(value);
        }
    }

    #[together(second_pass)]
    fn if_statement(&mut self, mut clause: Node) {
        let (mark, mut done) = (self.parser.mark(), Label::NEW);
        loop {
            let mut otherwise = Label::NEW;
            self.branch(clause.first, false, &mut otherwise);
            let following = self.block();
            if following.is(Token::Elif) || following.is(Token::Else) {
                self.jump(&mut done);
            }
            self.bind(otherwise);
            if !following.is(Token::Elif) {
                if following.is(Token::Else) {
                    self.plain_clause();
                }
                return self.bind(done);
            }
            clause = self.clause(mark, false);
        }
    }

    #[together(second_pass)]
    fn rarer_statement(&mut self, node: Node) {
        match node.kind {
            Kind::Docstring if node.detail != 0 => {
                if self.function().has_namespace() {
                    self.store_in_namespace(known::DOC, node.word);
                } else {
                    self.function().doc = node.word;
                }
            }
            Kind::Annotated => self.annotated_assignment(node.first, node.second()),
            Kind::Raise if !node.first.exists() => self.leave(Op::RaiseHandled, Register::FIRST),
            Kind::Raise => {
                let exception = self.operand(node.first);
                if node.second().exists() {
                    let cause = self.operand(node.second());
                    self.emit2(Op::RaiseFrom, exception, cause);
                    self.function().is_reachable = false;
                }
                self.leave(Op::Raise, exception);
            }
            Kind::Assert if !self.parser.options.strip_asserts => {
                let mut holds = Label::NEW;
                self.branch(node.first, true, &mut holds);
                let error = self.push_intrinsic(Intrinsic::AssertionError);
                if node.second().exists() {
                    self.push(node.second());
                }
                self.call_in_place(error);
                self.leave(Op::Raise, error);
                self.bind(holds);
            }
            Kind::Delete => self.delete(node.first),
            Kind::Break | Kind::Continue => self.leave_loop(node),
            // Wherever it stands, it holds for the module's own code too.
            Kind::Global => {
                for name in node.children() {
                    let name = self.parser.name(name);
                    self.functions.at(0).symbols.set_bits(name.0, symbol::GLOBAL);
                }
            }
            Kind::Nonlocal => {
                for name in node.children() {
                    let name = self.parser.name(name);
                    if !matches!(self.resolve(name), Place::Free(_)) {
                        self.parser.fail_naming(node, packed!("no binding for nonlocal '%' found"), name);
                    } else if WHOLE_LANGUAGE && self.is_type_parameter(name) {
                        self.parser.fail_naming(
                            node,
                            packed!("nonlocal binding not allowed for type parameter '%'"),
                            name,
                        );
                    }
                }
            }
            Kind::Import => self.import(node.first),
            Kind::ImportFrom => self.import_from(node),
            Kind::TypeAlias if WHOLE_LANGUAGE => self.type_alias(node),
            _ => {}
        }
    }
}
