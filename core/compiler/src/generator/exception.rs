//! `try` and `with`.
//!
//! Entering a `try` emits nothing: a table maps ranges of instructions to handlers. The body of a
//! `finally` is emitted once, after the range that it guards, and runs as a subroutine. Its statement holds
//! two registers: one for the way back or the exception, and one for a value that is being returned.

use anthill_macros::together;

use super::blocks::BlockKind;
use super::emit::Mark;
use super::name::{Access, Place};
use super::{Generator, Label, Register};
use crate::isa::{Awaited, Op};
use crate::lexer::Token;
use crate::scope::Key;
use crate::tree::{Node, Sequel};
use crate::word::Word;
use crate::{Intrinsic, WHOLE_LANGUAGE};

/// How many registers `PrepareEnter` and `PrepareExit` fill.
const ENTER_REGISTERS: u32 = 4;
const EXIT_REGISTERS: u32 = 5;

impl Generator<'_> {
    #[together(second_pass)]
    fn add_range(&mut self, start: u32, end: u32, target: u32, register: Register) {
        if end > start {
            for number in [start, end - start, target, register.index()] {
                self.function().handlers.push_varint(number);
            }
        }
    }

    /// Starts the code that an exception between `start` and `end` leads to.
    #[inline(never)]
    pub(super) fn start_handler(&mut self, start: Mark, end: u32, exception: Register) {
        let target = self.here();
        self.add_range(start.at, end, target, exception);
        let function = self.function();
        (function.is_reachable, function.assigned) = (end > start.at, start.assigned);
    }

    /// Notes that a register has held the exception being handled since `start`.
    #[inline(never)]
    fn end_handling(&mut self, start: u32, exception: Register) {
        let end = self.here();
        self.add_range(start, end, 0, exception);
    }

    /// Unbinds the name of an `except` clause, which its body may have deleted already.
    pub(super) fn unbind(&mut self, name: Word) {
        match self.resolve(name) {
            Place::Local(symbol) => self.emit1(Op::Clear, symbol.register()),
            place => {
                let none = self.push_constant(Word::NONE);
                self.access(Access::Store, none, name, place);
                self.access(Access::Delete, Register::FIRST, name, place);
                self.free_from(none);
            }
        }
    }

    #[inline(never)]
    pub(super) fn try_statement(&mut self, node: Node) {
        if !self.scopes.has_finally(Key::of(node)) {
            return self.try_except();
        }
        let (state, start) = (self.top(), self.mark());
        self.push_block(BlockKind::Finally, state);
        self.try_except();
        // Until now the body could use these two, so that nothing stale in them outlived its last use.
        self.hold(state, 2);
        let (end, mut body, mut done) = (self.here(), self.pop_block(), Label::NEW);
        self.jump_on(Op::CallFinally, state, &mut body);
        self.jump(&mut done);
        let body_start = self.here();
        self.start_handler(start, end, state);
        self.bind(body);
        self.plain_clause();
        self.leave(Op::EndFinally, state);
        self.end_handling(body_start, state);
        self.bind(done);
    }

    /// Emits all of a `try` but its `finally`.
    #[inline(never)]
    fn try_except(&mut self) {
        let (start, mark) = (self.mark(), self.parser.mark());
        if !self.block().is(Token::Except) {
            return;
        }
        let (end, mut no_exception, mut done) = (self.here(), Label::NEW, Label::NEW);
        self.jump(&mut no_exception);
        let (exception, handling) = (self.temporary(), self.here());
        self.start_handler(start, end, exception);
        let mut clause = self.clause(mark, false);
        let is_star = WHOLE_LANGUAGE && clause.detail != 0;
        if is_star {
            self.push_empty(Op::BuildList);
            self.push_copy(exception);
        }
        let following = loop {
            let following =
                if is_star { self.except_star(clause, exception) } else { self.except(clause, exception, &mut done) };
            if !following.is(Token::Except) {
                break following;
            }
            clause = self.clause(mark, false);
        };
        let mut outcome = exception;
        if is_star {
            self.emit(Op::ListAppend, exception.plus(1), exception.plus(2), 1u32);
            outcome = self.push_intrinsic_with(Intrinsic::JoinExceptions, exception);
            self.push_copy(exception.plus(1));
            self.call_in_place(outcome);
            self.jump_on(Op::JumpIfNone, outcome, &mut done);
        }
        self.leave(Op::Reraise, outcome);
        self.end_handling(handling, exception);
        self.free_from(exception);
        self.bind(no_exception);
        if following.is(Token::Else) {
            self.plain_clause();
        }
        self.bind(done);
    }

    #[inline(never)]
    fn except(&mut self, clause: Node, exception: Register, done: &mut Label) -> Sequel {
        let (types, mut other) = (clause.first, Label::NEW);
        if types.exists() {
            let types = self.operand(types);
            self.emit2(Op::JumpUnlessCaught, exception, types);
            self.aim(&mut other);
            self.hold(exception, 1);
        }
        let following = self.except_body(clause.second(), exception, done);
        self.bind(other);
        following
    }

    /// Emits the body of a clause, with the exception bound to `target` if there is one, and jumps to `done`.
    fn except_body(&mut self, target: Node, exception: Register, done: &mut Label) -> Sequel {
        if !target.exists() {
            let following = self.block();
            self.jump(done);
            return following;
        }
        self.change_name(Access::Store, exception, target);
        let (name, start) = (self.parser.name(target), self.mark());
        self.push_block(BlockKind::Named(name), exception);
        let following = self.block();
        self.pop_block();
        let end = self.here();
        self.unbind(name);
        self.jump(done);
        let raised = self.temporary();
        self.start_handler(start, end, raised);
        self.unbind(name);
        self.leave(Op::Reraise, raised);
        self.free_from(raised);
        following
    }

    /// After the original exception come a list of what the clauses have raised, and what is still uncaught.
    #[inline(never)]
    fn except_star(&mut self, clause: Node, original: Register) -> Sequel {
        let (raised, rest, mut next) = (original.plus(1), original.plus(2), Label::NEW);
        let caught = self.push_intrinsic_with(Intrinsic::SplitException, rest);
        self.push(clause.first);
        self.call_in_place(caught);
        self.emit(Op::Unpack, caught, caught, 2u32);
        self.copy(rest, caught.plus(1));
        self.jump_on(Op::JumpIfNone, caught, &mut next);
        let start = self.mark();
        self.push_block(BlockKind::Star, caught);
        let following = self.except_body(clause.second(), caught, &mut next);
        self.pop_block();
        self.end_handling(start.at, caught);
        let end = self.here();
        self.start_handler(start, end, caught);
        self.emit(Op::ListAppend, raised, caught, 1u32);
        self.bind(next);
        self.free_from(caught);
        following
    }

    /// Emits one item of a `with`, and inside it the later items and the body.
    #[inline(never)]
    pub(super) fn with_item(&mut self, item: Node, is_async: bool) {
        if self.parser.is_too_deep() {
            return;
        }
        let line = item.line;
        self.line = line;
        let (exit, target) = (self.push(item.first), item.second());
        let state = self.hold(exit, ENTER_REGISTERS).plus(2);
        self.emit2(Op::PrepareEnter, exit, is_async);
        self.emit(Op::CallMethod, state, state, 0u32);
        if is_async {
            self.wait_for(state, state, Awaited::Enter);
        }
        let start = self.mark();
        if target.exists() {
            self.store(target, state);
        }
        self.push_block(BlockKind::Finally, state);
        if item.next.exists() {
            self.with_item(item.next, is_async);
        } else {
            self.block();
        }
        let (end, mut subroutine, mut done) = (self.here(), self.pop_block(), Label::NEW);
        self.line = line;
        // The call is a subroutine only if something left the body early.
        let is_subroutine = subroutine.is_used();
        if is_subroutine {
            self.jump_on(Op::CallFinally, state, &mut subroutine);
            self.jump(&mut done);
            self.bind(subroutine);
        }
        self.call_exit(Op::PrepareExit, exit, is_async);
        if is_subroutine {
            self.leave(Op::EndFinally, state);
        }
        self.jump(&mut done);

        let handling = self.here();
        self.start_handler(start, end, state);
        let is_handled = self.call_exit(Op::PrepareExitWithError, exit, is_async);
        self.jump_on(Op::JumpIfTrue, is_handled, &mut done);
        self.leave(Op::Reraise, state);
        self.end_handling(handling, state);
        self.bind(done);
        self.free_from(exit);
    }

    /// Returns the register of the result.
    fn call_exit(&mut self, prepare: Op, exit: Register, is_async: bool) -> Register {
        let call = self.hold(exit.plus(ENTER_REGISTERS), EXIT_REGISTERS);
        self.emit(prepare, call, exit, if prepare == Op::PrepareExit { Register::FIRST } else { exit.plus(2) });
        self.emit(Op::CallMethod, call, call, 3u32);
        self.free_from(call);
        if is_async {
            self.wait_for(call, call, Awaited::Exit);
        }
        call
    }
}
