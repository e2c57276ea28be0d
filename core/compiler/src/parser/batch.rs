//! Batches: a few statements at the top of the module, with all that they contain.
//!
//! A batch is gone over twice: once for its scopes and once for its code. (One statement at a time would do, but each
//! change of pass empties the chip's cache.) The trees from the first time are kept for the second while they fit a
//! budget. If they do not, each is dropped when the next is asked for and the batch is parsed again, so memory follows
//! the largest statement and not the file.

use anthill_macros::together;

use super::{Parser, Place};
use crate::lexer::Cursor;
use crate::tree::{Fields, Kind, Node};

/// Bounds on how many nodes are kept. Between them, they may take a share of the free memory.
const NODE_BUDGET: core::ops::RangeInclusive<usize> = 28..=1 << 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trees {
    Keep,
    Drop,
    Replay,
}

/// What is needed to go over a batch again.
pub struct Batch {
    /// The node before the first statement.
    head: Node,
    start: Cursor,
    docstring_may_come: bool,
}

impl Parser<'_> {
    /// Large batches are quicker, but the image of a long source needs the room.
    pub fn start(&mut self, may_be_lavish: bool) {
        let short = self.lexer.brackets.scratch().gap() / 5;
        self.is_lavish = may_be_lavish && !self.lexer.window.is_source_longer_than(short);
        self.lexer.start(self.options.decoded);
    }

    pub fn begin_batch(&mut self) -> Batch {
        self.tree.release();
        let affordable = self.lexer.brackets.scratch().gap() / (2 * size_of::<Fields>());
        let affordable = if self.is_lavish { affordable } else { affordable / 3 };
        self.node_budget = affordable.max(*NODE_BUDGET.start()).min(*NODE_BUDGET.end());
        self.tree.find_room(self.node_budget + self.node_budget / 8);
        (self.trees, self.link) = (Trees::Keep, Node::NONE);
        self.link = self.begin(Kind::Group);
        Batch { head: self.link, start: self.lexer.cursor, docstring_may_come: self.docstring_may_come }
    }

    /// Whether the batch should end before the next statement at the top of the module, which is
    /// guessed to be half as large again as the last, whose nodes began at `last_mark`.
    pub fn is_batch_full(&self, last_mark: usize) -> bool {
        let last = self.mark().saturating_sub(last_mark);
        let expected = (last + last / 2).max(self.node_budget / 4);
        self.place == Place::LineStart && (self.trees == Trees::Drop || self.mark() + expected > self.node_budget)
    }

    /// Goes back to the start of a batch.
    pub fn repeat_batch(&mut self, batch: &Batch) {
        if self.trees == Trees::Keep {
            (self.trees, self.link) = (Trees::Replay, batch.head.next);
        } else if !self.lexer.has_failed() {
            self.docstring_may_come = batch.docstring_may_come;
            self.lexer.brackets.clear();
            self.lexer.seek(batch.start.start, batch.start.line);
        }
    }

    /// Gives back the memory of the trees, once the source has ended.
    pub fn release(&mut self) {
        self.tree.release();
    }

    /// How many nodes there are, for `statement` to go back to.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.tree.len()
    }

    /// The next statement, or `End` after any error. Nodes made since `mark` may be dropped.
    #[together(both_passes)]
    pub fn statement(&mut self, mark: usize, is_case: bool) -> Node {
        let mut statement = self.link;
        if self.trees == Trees::Replay {
            self.link = statement.next;
        } else {
            statement = self.new_statement(mark, is_case);
        }
        if self.lexer.has_failed() { Node::NONE } else { statement }
    }

    #[together(first_pass)]
    fn new_statement(&mut self, mark: usize, is_case: bool) -> Node {
        if self.trees == Trees::Drop || self.mark() > self.node_budget {
            self.trees = Trees::Drop;
            self.tree.truncate(mark);
        }
        (self.statement_flags, self.statement_mark) = (0, self.mark());
        self.statement_start = self.lexer.cursor.start;
        let had_failed = self.lexer.has_failed();
        let statement = self.parse_statement(is_case);
        statement.add_flags(self.statement_flags);
        if self.trees == Trees::Keep {
            self.link.set_next(statement);
            self.link = statement;
        }
        if !had_failed && self.lexer.failure.is_some() {
            self.prefer_lexical_error();
        }
        statement
    }
}
