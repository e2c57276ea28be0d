//! Blocks, and the statements that need no file of their own.

use anthill_macros::together;

use super::name::Place;
use super::{Generator, Label, Register};
use crate::isa::Op;
use crate::lexer::Token;
use crate::scope::symbol;
use crate::tree::{Id, Kind, flag, for_siblings};
use crate::{Intrinsic, Mode, known};

impl Generator<'_> {
    /// Emits the statements up to the `End` of a block, and returns the token after it.
    #[together(second_pass)]
    pub(super) fn block(&mut self) -> u8 {
        let mark = self.parser.mark();
        loop {
            let statement = self.parser.statement(mark, false);
            if self.parser.is_end(statement) {
                return self.node(statement).detail;
            }
            self.statement(statement);
        }
    }

    /// Fetches the next clause of a compound statement.
    #[inline(never)]
    pub(super) fn clause(&mut self, mark: usize, is_case: bool) -> Id {
        let clause = self.parser.statement(mark, is_case);
        self.start_statement(clause);
        clause
    }

    /// Emits an `else` or `finally` clause, and returns the token after it.
    pub(super) fn plain_clause(&mut self) -> u8 {
        self.parser.statement(self.parser.mark(), false);
        self.block()
    }

    #[inline(always)]
    pub(super) fn start_statement(&mut self, id: Id) {
        let node = self.parser.tree.read(id);
        (self.line, self.copies_locals) = (node.line, node.has(flag::HAS_WALRUS));
    }

    #[together(second_pass)]
    pub(super) fn statement(&mut self, id: Id) {
        self.start_statement(id);
        let top = self.top();
        match self.kind(id) {
            Kind::Expression => self.expression_statement(id),
            Kind::Assign => self.assignment(id),
            Kind::Augmented => self.augmented_assignment(id),
            Kind::Return => self.return_statement(id),
            Kind::Def | Kind::Class => self.definition(id),
            kind if kind.is_between(Kind::If, Kind::Match) => self.compound_statement(id),
            _ => self.rarer_statement(id),
        }
        self.free_from(top);
    }

    #[inline(always)]
    fn compound_statement(&mut self, id: Id) {
        if self.parser.is_too_deep() {
            return;
        }
        self.function().branches += 1;
        match self.kind(id) {
            Kind::If => self.if_statement(id),
            Kind::While => self.while_statement(id),
            Kind::For => self.for_statement(id),
            Kind::Try => self.try_statement(id),
            Kind::With => self.with_item(self.first(id), self.node(id).has(flag::ASYNC)),
            _ => self.match_statement(id),
        }
        self.function().branches -= 1;
    }

    fn expression_statement(&mut self, id: Id) {
        let value = self.first(id);
        if self.parser.options.mode == Mode::Interactive && self.functions.depth() == 0 {
            let callee = self.push_intrinsic(Intrinsic::Display);
            self.push(value);
            self.call_in_place(callee);
        } else if self.kind(value) != Kind::Constant {
            self.operand(value);
        }
    }

    #[together(second_pass)]
    fn if_statement(&mut self, mut clause: Id) {
        let (mark, mut done) = (self.parser.mark(), Label::NEW);
        loop {
            let mut otherwise = Label::NEW;
            self.branch(self.first(clause), false, &mut otherwise);
            let following = self.block();
            if following == Token::Elif as u8 || following == Token::Else as u8 {
                self.jump(&mut done);
            }
            self.bind(otherwise);
            if following != Token::Elif as u8 {
                if following == Token::Else as u8 {
                    self.plain_clause();
                }
                return self.bind(done);
            }
            clause = self.clause(mark, false);
        }
    }

    #[together(second_pass)]
    fn rarer_statement(&mut self, id: Id) {
        let (first, second) = (self.first(id), self.second(id));
        match self.kind(id) {
            Kind::Docstring if !self.parser.options.strip_docstrings => {
                let text = self.node(id).word;
                if self.function().has_namespace() {
                    let register = self.push_constant(text);
                    self.pop_into_namespace(register, known::DOC);
                } else {
                    self.function().doc = text;
                }
            }
            Kind::Annotated => self.annotated_assignment(first, second),
            Kind::Raise if !first.exists() => self.leave(Op::RaiseHandled, Register::FIRST),
            Kind::Raise => {
                let exception = self.operand(first);
                if second.exists() {
                    let cause = self.operand(second);
                    self.emit2(Op::RaiseFrom, exception, cause);
                    self.function().is_reachable = false;
                }
                self.leave(Op::Raise, exception);
            }
            Kind::Assert if !self.parser.options.strip_asserts => {
                let mut holds = Label::NEW;
                self.branch(first, true, &mut holds);
                let error = self.push_intrinsic(Intrinsic::AssertionError);
                if second.exists() {
                    self.push(second);
                }
                self.call_in_place(error);
                self.leave(Op::Raise, error);
                self.bind(holds);
            }
            Kind::Delete => self.delete(first),
            Kind::Break | Kind::Continue => self.leave_loop(id),
            Kind::Global if self.functions.depth() == 0 => for_siblings!(name from first, in self, {
                let name = self.node(name).word;
                self.function().symbols.set_bits(name.0, symbol::GLOBAL);
            }),
            Kind::Nonlocal => for_siblings!(name from first, in self, {
                let name = self.parser.name(name);
                if !matches!(self.resolve(name), Place::Free(_)) {
                    self.parser.fail_naming(id, "no binding for nonlocal '%' found", name);
                } else if self.is_type_parameter(name) {
                    self.parser.fail_naming(id, "nonlocal binding not allowed for type parameter '%'", name);
                }
            }),
            Kind::Import => self.import(first),
            Kind::ImportFrom => self.import_from(id),
            Kind::TypeAlias => self.type_alias(id),
            _ => {}
        }
    }
}
