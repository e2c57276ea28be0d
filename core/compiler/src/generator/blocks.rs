//! `break`, `continue` and `return`, and the statements that they may have to leave.

use anthill_macros::together;
use anthill_packed::packed;

use super::{Generator, Label, Register};
use crate::image::CodeFlags;
use crate::isa::Op;
use crate::scope::ScopeKind;
use crate::tree::{Kind, Node};
use crate::word::Word;
use crate::{Mode, WHOLE_LANGUAGE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    For,
    /// With the offset of its condition.
    While(u32),
    /// The body of a `with`, or all of a `try` that comes before its `finally`.
    Finally,
    /// The body of an `except`, with the name that must be unbound when it ends.
    Named(Word),
    /// The body of an `except*`.
    Star,
}

/// A statement that `break`, `continue` and `return` must know about.
#[derive(Clone, Copy)]
pub struct Block {
    kind: BlockKind,
    register: Register,
    /// Where `break` goes, or the subroutine of a `Finally`.
    exit: Label,
    /// Where `continue` goes.
    next: Label,
}

impl Block {
    fn label(&mut self, is_exit: bool) -> &mut Label {
        if is_exit { &mut self.exit } else { &mut self.next }
    }

    fn is_loop(&self) -> bool {
        matches!(self.kind, BlockKind::For | BlockKind::While(_))
    }
}

impl Generator<'_> {
    #[together(second_pass)]
    pub(super) fn push_block(&mut self, kind: BlockKind, register: Register) {
        self.function().blocks.push_inline(Block { kind, register, exit: Label::NEW, next: Label::NEW });
    }

    /// Returns the jumps to the block's exit. The code that follows is where `continue` goes.
    #[together(second_pass)]
    pub(super) fn pop_block(&mut self) -> Label {
        let Some(Block { exit, next, .. }) = self.function().blocks.pop() else { return Label::NEW };
        self.bind(next);
        exit
    }

    /// Emits a jump with one register to a label of the block at `index`.
    fn jump_to_block(&mut self, op: Op, register: Register, index: usize, is_exit: bool) {
        let mut label = *self.function().blocks[index].label(is_exit);
        self.jump_on(op, register, &mut label);
        *self.function().blocks[index].label(is_exit) = label;
    }

    /// Runs what must run on leaving the blocks from `outermost` in. Returns where `value` has gone.
    #[inline(never)]
    pub(super) fn unwind(
        &mut self,
        statement: Node,
        outermost: usize,
        mut value: Option<Register>,
    ) -> Option<Register> {
        for index in (outermost..self.function().blocks.len()).rev() {
            let Block { kind, register, .. } = self.function().blocks[index];
            match kind {
                BlockKind::Finally => {
                    if let Some(value) = &mut value {
                        self.copy(register.plus(1), *value);
                        *value = self.hold(register.plus(1), 1);
                    }
                    self.jump_to_block(Op::CallFinally, register, index, true);
                }
                BlockKind::Named(name) => self.unbind(name),
                BlockKind::Star if WHOLE_LANGUAGE => self
                    .parser
                    .fail(statement, packed!("'break', 'continue' and 'return' cannot appear in an except* block")),
                _ => {}
            }
        }
        value
    }

    #[together(second_pass)]
    pub(super) fn return_statement(&mut self, node: Node) {
        let is_expression = self.parser.options.mode == Mode::Expression;
        let (value, function) = (node.first, self.function());
        let leaves_blocks = !function.blocks.iter().all(Block::is_loop);
        if function.kind != ScopeKind::Function && !is_expression {
            self.parser.fail(node, packed!("'return' outside function"));
        } else if WHOLE_LANGUAGE && value.exists() && function.flags.contains(CodeFlags::ASYNC_GENERATOR) {
            self.parser.fail(node, packed!("'return' with value in async generator"));
        }
        let mut register = if self.constant(value) == Some(Word::NONE) {
            None
        } else if leaves_blocks {
            Some(self.push(value))
        } else {
            Some(self.operand(value))
        };
        if leaves_blocks {
            register = self.unwind(node, 0, register);
        }
        self.leave(if register.is_some() { Op::Return } else { Op::ReturnNone }, register.unwrap_or(Register::FIRST));
    }

    /// `break` or `continue`.
    #[inline(never)]
    pub(super) fn leave_loop(&mut self, node: Node) {
        let is_break = node.kind == Kind::Break;
        let found = self.function().blocks.iter().rposition(Block::is_loop);
        self.unwind(node, found.unwrap_or(0), None);
        let Some(index) = found else {
            return self.parser.fail(
                node,
                if is_break { packed!("'break' outside loop") } else { packed!("'continue' not properly in loop") },
            );
        };
        match self.function().blocks[index..] {
            // With other blocks in between, an interrupt at the jump would enter handlers that are done.
            [Block { kind: BlockKind::While(start), .. }] if !is_break => self.jump_back(start),
            _ => self.jump_to_block(Op::Jump, Register::FIRST, index, is_break),
        }
        self.function().is_reachable = false;
    }
}
