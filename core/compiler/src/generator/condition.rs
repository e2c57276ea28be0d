//! Comparisons and Boolean operators, as values and as jumps.

use anthill_macros::together;

use super::{Generator, Label, Register};
use crate::isa::{CompareOp, Op};
use crate::tree::{Kind, Node, comparison};
use crate::word::Word;

impl Generator<'_> {
    /// Jumps to `label` if the truth of the condition is `when`.
    #[together(second_pass)]
    pub(super) fn branch(&mut self, node: Node, when: bool, label: &mut Label) {
        if self.parser.is_too_deep() {
            return;
        }
        let (top, line) = (self.top(), self.line);
        self.line = node.line;
        // Where control goes when an operand before the last settles the matter the other way.
        let mut past = Label::NEW;
        match node.kind {
            _ if self.is_viper() && self.viper_branch(node, when, label) => {}
            Kind::Not => self.branch(node.first, !when, label),
            Kind::And | Kind::Or => {
                let settling = node.kind == Kind::Or;
                for operand in node.children() {
                    if operand == node.last || settling == when {
                        self.branch(operand, when, label);
                    } else {
                        self.branch(operand, settling, &mut past);
                    }
                }
            }
            Kind::Compare => {
                let mut left = self.operand(node.first);
                for right in node.second().onward() {
                    if right == node.last {
                        self.branch_on_comparison(left, right, when);
                        self.aim(label);
                    } else {
                        left = self.branch_on_comparison(left, right, false);
                        self.aim(if when { &mut past } else { label });
                    }
                }
            }
            _ => match self.truth(node) {
                Some(truth) if truth == when => self.jump(label),
                Some(_) => {}
                None => {
                    let value = self.operand(node);
                    self.jump_on(if when { Op::JumpIfTrue } else { Op::JumpIfFalse }, value, label);
                }
            },
        }
        self.bind(past);
        self.free_from(top);
        self.line = line;
    }

    /// Emits a jump that is yet to be aimed. Returns the right operand's register if a comparison follows.
    #[inline(never)]
    fn branch_on_comparison(&mut self, left: Register, right: Node, when: bool) -> Register {
        let operator = right.comparison;
        let constant = if right.next.exists() { None } else { self.constant(right) };
        if operator < comparison::IS {
            let family = usize::from(!when) + 2 * usize::from(constant.is_some());
            let operand = match constant {
                Some(word) => self.constant_index(word),
                None => self.operand(right).0,
            };
            self.emit2(Op::JumpIfLess.plus(family * CompareOp::ALL.len() + usize::from(operator)), left, operand);
            return Register(operand);
        }
        if operator <= comparison::IS_NOT && constant == Some(Word::NONE) {
            self.emit1(if (operator == comparison::IS) == when { Op::JumpIfNone } else { Op::JumpIfNotNone }, left);
            return left;
        }
        let right = self.compared_operand(right);
        let result = self.temporary();
        self.emit(Op::Less.plus(operator.into()), result, left, right);
        self.emit1(if when { Op::JumpIfTrue } else { Op::JumpIfFalse }, result);
        self.free_from(result);
        right
    }

    fn compared_operand(&mut self, node: Node) -> Register {
        if node.comparison >= comparison::IN && !node.next.exists() {
            self.freeze(node);
        }
        self.operand(node)
    }

    #[inline(never)]
    pub(super) fn comparison(&mut self, to: Register, node: Node) {
        let result = if node.second() == node.last { to } else { self.temporary() };
        let mut left = self.operand(node.first);
        let mut done = Label::NEW;
        for operand in node.second().onward() {
            let right = self.compared_operand(operand);
            self.emit(Op::Less.plus(operand.comparison.into()), result, left, right);
            if operand != node.last {
                self.jump_on(Op::JumpIfFalse, result, &mut done);
            }
            left = right;
        }
        self.bind(done);
        self.copy(to, result);
    }

    #[inline(never)]
    pub(super) fn short_circuit(&mut self, to: Register, node: Node) {
        let (result, mut done) = (self.temporary(), Label::NEW);
        let op = if node.kind == Kind::Or { Op::JumpIfTrue } else { Op::JumpIfFalse };
        for operand in node.children() {
            self.evaluate(result, operand);
            if operand != node.last {
                self.jump_on(op, result, &mut done);
            }
        }
        self.bind(done);
        self.copy(to, result);
    }
}
