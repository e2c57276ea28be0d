//! Statements that store words, count or return.

use super::Type;
use super::expression::operator;
use crate::generator::blocks::BlockKind;
use crate::generator::{Generator, Label, Register};
use crate::isa::Op;
use crate::tree::{Kind, Node};
use crate::viper::WordOp;
use crate::word::Word;

const LOAD_TO_STORE: u8 = WordOp::Store8 as u8 - WordOp::Load8 as u8;

impl Generator<'_> {
    /// Emits a statement if it has a way of its own in viper. Returns whether it did.
    #[inline(never)]
    pub(in crate::generator) fn viper_statement(&mut self, node: Node) -> bool {
        let (top, depth, target, value) = (self.top(), self.viper.depth, node.first, node.last);
        let is_done = match node.kind {
            Kind::Assign => {
                node.children().filter(|&target| target != value).for_each(|target| self.declare(target, value));
                node.second() == value && self.assign_word(target, value)
            }
            Kind::Annotated if node.second().next.exists() => {
                self.declare(target, node.second().next);
                self.assign_word(target, node.second().next)
            }
            Kind::Augmented => self.update_word(node),
            Kind::For => self.count(node),
            Kind::Return => self.viper_return(node),
            _ => false,
        };
        self.free_from(top);
        self.viper.depth = depth;
        is_done
    }

    /// Gives the locals in `target` that have no type yet those of their values.
    #[inline(never)]
    pub(super) fn declare(&mut self, target: Node, value: Node) {
        let is_parallel = target.kind == Kind::Tuple && target.children().all(|target| target.kind != Kind::Starred);
        if is_parallel && value.kind == Kind::Tuple && !self.parser.is_too_deep() {
            return target.children().zip(value.children()).for_each(|(target, value)| self.declare(target, value));
        }
        let of_type = self.type_of(value);
        self.local_slot(target, Some(of_type));
    }

    /// The operation that would load `target`, if it is an item of a pointer.
    fn load_for(&mut self, target: Node) -> Option<u8> {
        if target.kind == Kind::Subscript { self.type_of(target.first).load() } else { None }
    }

    fn assign_word(&mut self, target: Node, value: Node) -> bool {
        if let Some(load) = self.load_for(target) {
            let slot = self.word(value, None);
            self.store_item(load, target, slot);
            return true;
        }
        let (slot, of_type) = self.local_slot(target, None);
        if of_type.is_word() {
            self.word(value, Some(slot));
        }
        of_type.is_word()
    }

    /// Does the work of `store` for an item of a pointer. Returns whether it was one.
    #[inline(never)]
    pub(in crate::generator) fn viper_store(&mut self, target: Node, value: Register) -> bool {
        let Some(load) = self.load_for(target) else { return false };
        let (depth, slot) = (self.viper.depth, self.temporary_slot());
        self.emit_word(WordOp::Unbox as u8, slot, 0, value.index());
        self.store_item(load, target, slot);
        self.viper.depth = depth;
        true
    }

    fn store_item(&mut self, load: u8, target: Node, slot: u32) {
        let (pointer, index) = (self.operand(target.first), self.word(target.last, None));
        self.emit_word(load + LOAD_TO_STORE, slot, index, pointer.index());
    }

    fn update_word(&mut self, node: Node) -> bool {
        let (target, of_type) = (node.first, self.type_of_operation(node));
        let Some(load) = self.load_for(target) else {
            if of_type.is_word() {
                let (left, right) = (self.word(target, None), self.word(node.last, None));
                let slot = self.local_slot(target, None).0;
                self.emit_word(operator(node, of_type), slot, left, right);
            }
            return of_type.is_word();
        };
        let (pointer, index) = (self.operand(target.first).index(), self.word(target.last, None));
        let item = self.temporary_slot();
        self.emit_word(load, item, index, pointer);
        let right = self.word(node.last, None);
        self.emit_word(node.detail, item, item, right);
        self.emit_word(load + LOAD_TO_STORE, item, index, pointer);
        if node.detail > WordOp::Xor as u8 {
            self.parser.fail(node, anthill_packed::packed!("viper has no such operator for the items of a pointer"));
        }
        true
    }

    /// A `for` over a `range`, whose variable is an `int`.
    fn count(&mut self, node: Node) -> bool {
        let call = node.last;
        if node.is_async() || self.called_global(call, "range").is_none() {
            return false;
        }
        let (variable, of_type) = self.local_slot(node.first, Some(Type::Int));
        let (start, stop) =
            if call.second() == call.last { (Node::NONE, call.last) } else { (call.second(), call.second().next) };
        let step = if stop.next.exists() { self.literal(stop.next) } else { Some((1, Type::Int)) };
        let Some((step @ 1.., Type::Int)) = step.filter(|_| of_type.is_word() && !stop.next.next.exists()) else {
            return false;
        };
        let (counter, limit, step) = (self.temporary_slot(), self.temporary_slot(), self.constant_slot(step));
        if start.exists() {
            self.word(start, Some(counter));
        } else {
            self.emit_word(WordOp::Xor as u8, counter, counter, counter);
        }
        self.word(stop, Some(limit));
        let (mut next, top) = (Label::NEW, self.top());
        self.jump_on(Op::Jump, Register::FIRST, &mut next);
        let body = self.here();
        self.function().branches += 1;
        self.push_block(BlockKind::For, top);
        let (following, exit) = (self.block(), self.pop_block());
        self.bind(next);
        self.line = node.line;
        self.emit_word(WordOp::Count as u8, variable, counter, limit | step << 8);
        self.emit1(Op::Loop, Register::FIRST);
        self.aim_back(body);
        self.loop_else(following, exit);
        self.function().branches -= 1;
        true
    }

    /// Returns a value of the annotated type, if there is one. With no value that is zero.
    #[inline(never)]
    pub(super) fn viper_return(&mut self, node: Node) -> bool {
        let (of_type, value) = (self.viper.result, node.first);
        if of_type == Type::Object {
            return false;
        }
        let result = self.temporary();
        if self.constant(value) == Some(Word::NONE) {
            self.load_constant(result, Word::small(0));
        } else if of_type == Type::Bool {
            self.evaluate(result, value);
        } else {
            self.evaluate_as(result, value, of_type);
        }
        if of_type == Type::Bool {
            self.emit_truth(result);
        }
        let result = self.unwind(node, 0, Some(result)).unwrap_or(result);
        self.leave(Op::Return, result);
        true
    }
}
