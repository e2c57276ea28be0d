//! `for` and `while`.

use anthill_macros::together;

use super::blocks::BlockKind;
use super::emit::Mark;
use super::{Generator, Label, Register};
use crate::Intrinsic;
use crate::isa::{Awaited, Op};
use crate::lexer::Token;
use crate::tree::{Node, Sequel};

/// How many registers `ForPrepare` takes.
const LOOP_STATE: u32 = 3;

/// A `for` loop whose body is being emitted.
pub struct Loop {
    /// Leads to the instruction that fetches the next item.
    pub next: Label,
    body: Mark,
    state: Register,
    item: Register,
    line: u32,
    /// For `async for`, where the fetching at the start of the body ends. Otherwise zero.
    fetch_end: u32,
}

impl Generator<'_> {
    /// Starts the loop of a `For` node, with its state in the next temporaries, and assigns the target.
    #[together(second_pass)]
    pub(super) fn start_loop(&mut self, clause: Node, iterable: Register, is_iterator: bool) -> Loop {
        let (state, target) = (self.top(), clause.first);
        let (mut next, mut fetch_end) = (Label::NEW, 0);
        let (body, item);
        if clause.is_async() {
            self.push_copy(iterable);
            body = self.mark();
            item = self.push_intrinsic_of(Intrinsic::AsyncNext, state);
            self.wait_for(item, item, Awaited::Next);
            fetch_end = self.here();
        } else {
            self.hold(state, LOOP_STATE);
            self.emit(Op::ForPrepare, state, iterable, is_iterator);
            self.aim(&mut next);
            body = self.mark();
            item = match self.local_target(target) {
                Some(local) => local,
                None => self.temporary(),
            };
        }
        self.store(target, item);
        self.hold(state, if fetch_end == 0 { LOOP_STATE } else { 1 });
        Loop { next, body, state, item, line: self.line, fetch_end }
    }

    /// Ends the body. What is emitted next runs when the items have run out.
    #[together(second_pass)]
    pub(super) fn finish_loop(&mut self, started: &Loop) {
        self.bind(started.next);
        self.line = started.line;
        if started.fetch_end == 0 {
            self.emit2(Op::ForNext, started.item, started.state);
            self.aim_back(started.body.at);
        } else {
            self.jump_back(started.body.at);
            let exception = self.hold(started.state, 1);
            self.start_handler(started.body, started.fetch_end, exception);
            let (is_over, mut over) = (self.push_intrinsic_of(Intrinsic::EndsAsyncFor, exception), Label::NEW);
            self.jump_on(Op::JumpIfTrue, is_over, &mut over);
            self.leave(Op::Reraise, exception);
            self.bind(over);
        }
        self.free_from(started.state);
    }

    #[inline(never)]
    pub(super) fn for_statement(&mut self, node: Node) {
        let (top, iterable) = (self.top(), self.iterable(node));
        self.free_from(top);
        let started = self.start_loop(node, iterable, false);
        self.push_block(BlockKind::For, top);
        let (following, exit) = (self.block(), self.pop_block());
        self.finish_loop(&started);
        self.loop_else(following, exit);
    }

    #[inline(never)]
    pub(super) fn while_statement(&mut self, node: Node) {
        let (start, line, mut over) = (self.here(), self.line, Label::NEW);
        self.branch(node.first, false, &mut over);
        self.push_block(BlockKind::While(start), Register::FIRST);
        let (following, exit) = (self.block(), self.pop_block());
        self.line = line;
        self.jump_back(start);
        self.bind(over);
        self.loop_else(following, exit);
    }

    pub(super) fn loop_else(&mut self, following: Sequel, exit: Label) {
        if following.is(Token::Else) {
            self.plain_clause();
        }
        self.bind(exit);
    }
}
