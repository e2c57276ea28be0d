//! Expressions.

use anthill_macros::together;
use anthill_packed::packed;

use super::function::Symbol;
use super::name::{Access, Place};
use super::{Generator, Label, Register};
use crate::WHOLE_LANGUAGE;
use crate::isa::{Awaited, BinaryOp, LONGEST_SHIFT, Op};
use crate::scope::{ScopeKind, symbol};
use crate::tree::{Display, Kind, Node};
use crate::word::Word;
use crate::{Intrinsic, known};

/// How many parts of an f-string are joined at a time.
const PARTS_AT_ONCE: u32 = 32;

impl Generator<'_> {
    /// A register that holds the value: the local itself if the node names one, or else a new temporary.
    #[together(second_pass)]
    pub(super) fn operand(&mut self, node: Node) -> Register {
        if node.kind != Kind::Name {
            return self.push(node);
        }
        let name = self.parser.name(node);
        let place = self.resolve(name);
        if let Place::Local(symbol) = place
            && !self.copies_locals
        {
            return self.bound_local(symbol);
        }
        let (register, line) = (self.temporary(), self.line);
        self.line = node.line;
        self.load_place(register, name, place);
        self.line = line;
        register
    }

    /// Evaluates into a new temporary.
    #[together(second_pass)]
    pub(super) fn push(&mut self, node: Node) -> Register {
        let register = self.temporary();
        self.evaluate(register, node);
        register
    }

    /// Evaluates into `to`. If that is a local, it changes only when nothing more can read it or raise.
    #[together(second_pass)]
    pub(super) fn evaluate(&mut self, to: Register, node: Node) {
        if let Some(word) = self.constant(node) {
            return self.load_constant(to, word);
        }
        if self.parser.is_too_deep() {
            return;
        }
        let (top, line) = (self.top(), self.line);
        if to.plus(1) == top && to >= self.function().locals_end {
            // The first temporary that the expression needs can be its destination.
            self.free_from(to);
        }
        self.line = node.line;
        match node.kind {
            _ if self.is_viper() && self.viper_evaluate(to, node) => {}
            Kind::Name => {
                let name = self.parser.name(node);
                self.load_name(to, name);
            }
            Kind::Attribute => self.attribute(to, node, false),
            Kind::Call => self.call(to, node),
            Kind::Binary => self.arithmetic(to, node),
            Kind::Subscript => {
                let object = self.operand(node.first);
                self.emit_with_right(Op::GetItem, Op::GetItemConstant, to, object, node.last);
            }
            Kind::Tuple | Kind::List => self.display(to, node, Display::List),
            _ => self.evaluate_rarer(to, node),
        }
        self.free_from(top);
        self.line = line;
    }

    /// Goes down the left operands in a loop, so that a long sum needs no native stack.
    #[together(second_pass)]
    fn arithmetic(&mut self, to: Register, mut node: Node) {
        let (partial, outer) = (self.top(), self.waiting.len());
        let mut first = node.first;
        while first.kind == Kind::Binary && self.constant(first).is_none() && !self.is_viper() {
            self.waiting.push(node);
            (node, first) = (first, first.first);
        }
        let mut left = self.operand(first);
        loop {
            let (op, right) = (Op::Add.plus(node.detail.into()), node.last);
            let following = if self.waiting.len() > outer { self.waiting.pop() } else { None };
            self.line = node.line;
            self.binary(op, if following.is_some() { partial } else { to }, left, right);
            let Some(following) = following else { return };
            (node, left) = (following, self.hold(partial, 1));
        }
    }

    /// `op` is of the family that takes registers.
    #[together(second_pass)]
    pub(super) fn binary(&mut self, op: Op, to: Register, left: Register, right: Node) {
        let with_constant = op.plus(2 * BinaryOp::ALL.len());
        if !matches!(op, Op::ShiftLeft | Op::ShiftRight | Op::ShiftLeftInPlace | Op::ShiftRightInPlace) {
            return self.emit_with_right(op, with_constant, to, left, right);
        }
        match self.constant(right).and_then(Word::as_small) {
            Some(count) if count as usize <= LONGEST_SHIFT => self.emit(with_constant, to, left, count as u32),
            _ => {
                let count = self.operand(right);
                self.emit(op, to, left, count);
            }
        }
    }

    /// Emits `op`, or `with_constant` if the last operand is one.
    #[together(second_pass)]
    pub(super) fn emit_with_right(&mut self, op: Op, with_constant: Op, a: Register, b: Register, right: Node) {
        let (op, c) = match self.constant(right) {
            Some(word) => (with_constant, self.constant_index(word)),
            None => (op, self.operand(right).0),
        };
        self.emit(op, a, b, c);
    }

    #[together(second_pass)]
    fn evaluate_rarer(&mut self, to: Register, node: Node) {
        match node.kind {
            Kind::Unary | Kind::Not => {
                let operand = self.operand(node.first);
                self.emit2(Op::Negate.plus(node.detail.into()), to, operand);
            }
            Kind::And | Kind::Or => self.short_circuit(to, node),
            Kind::Compare => self.comparison(to, node),
            Kind::Conditional => {
                let (mut otherwise, mut done) = (Label::NEW, Label::NEW);
                self.branch(node.second(), false, &mut otherwise);
                self.evaluate_above(to, node.first);
                self.jump(&mut done);
                self.bind(otherwise);
                self.evaluate_above(to, node.last);
                self.bind(done);
            }
            Kind::Set => self.display(to, node, Display::Set),
            Kind::Dict => self.display(to, node, Display::Dict),
            Kind::Slice => self.slice(to, node.first),
            Kind::Joined => self.joined(to, node.first),
            Kind::Field => self.field(to, node.first, node.detail),
            Kind::Walrus => {
                let value = self.push(node.last);
                self.change_name(Access::Store, value, node.first);
                self.copy(to, value);
            }
            Kind::Yield => {
                let value = self.operand(node.first);
                self.emit2(Op::Yield, to, value);
            }
            Kind::YieldFrom => {
                let (delegate, iterable) = (self.top(), self.operand(node.first));
                self.emit2(Op::GetDelegate, delegate, iterable);
                self.delegate(to, delegate);
            }
            Kind::Await => {
                let top = self.top();
                let awaitable = self.operand(node.first);
                self.free_from(top);
                self.wait_for(to, awaitable, Awaited::Expression);
            }
            Kind::Lambda => self.lambda(to, node),
            Kind::Comprehension => self.comprehension(to, node),
            Kind::GenericBase if WHOLE_LANGUAGE => {
                let callee = self.push_intrinsic(Intrinsic::GenericBase);
                self.push_type_parameters();
                self.emit(Op::Call, to, callee, 1u32);
            }
            _ => self.parser.fail(node, packed!("can't use starred expression here")),
        }
    }

    /// Evaluates into a register that may just have been freed.
    pub(super) fn evaluate_above(&mut self, to: Register, node: Node) {
        let top = self.top();
        if to == top {
            self.temporary();
        }
        self.evaluate(to, node);
        self.free_from(top);
    }

    /// `to = await awaitable`
    #[inline(never)]
    pub(super) fn wait_for(&mut self, to: Register, awaitable: Register, awaited: Awaited) {
        let delegate = self.top();
        self.emit(Op::GetAwaitable, delegate, awaitable, awaited as u8);
        self.delegate(to, delegate);
    }

    fn delegate(&mut self, to: Register, delegate: Register) {
        self.hold(delegate, 1);
        self.push_constant(Word::NONE);
        self.emit2(Op::YieldFrom, to, delegate);
        self.free_from(delegate);
    }

    /// Loads an attribute, or a method into `to` and the register after it.
    #[together(second_pass)]
    pub(super) fn attribute(&mut self, to: Register, node: Node, is_method: bool) {
        let (top, object) = (self.top(), node.first);
        let name = self.parser.name(node);
        if object.kind == Kind::Call
            && let Some(this) = self.prepare_super(object)
        {
            let index = self.constant_index(name);
            self.emit(if is_method { Op::LoadSuperMethod } else { Op::LoadSuperAttribute }, top, this, index);
            return self.copy(to, top);
        }
        let (object, index) = (self.operand(object), self.constant_index(name));
        self.emit(if is_method { Op::LoadMethod } else { Op::LoadAttribute }, to, object, index);
    }

    /// If the call is `super()` in a method, pushes `super` and `__class__`, and returns `self`.
    #[inline(never)]
    fn prepare_super(&mut self, call: Node) -> Option<Register> {
        let callee = call.first;
        if callee.word != known::SUPER || callee.kind != Kind::Name || callee.next.exists() {
            return None;
        }
        let function = self.function();
        if function.kind != ScopeKind::Function || function.parameter_counts[0] == 0 {
            return None;
        }
        let this = function.symbols.at(0).map(|(_, bits)| Symbol(bits))?;
        let class = self.resolve(known::CLASS);
        // The general call has the right errors for a deleted `self`.
        if !matches!(class, Place::Free(_)) || this.has(symbol::UNCERTAIN | symbol::CAPTURED) {
            return None;
        }
        self.push(call.first);
        let register = self.temporary();
        self.access(Access::Load, register, known::CLASS, class);
        Some(this.register())
    }

    #[inline(never)]
    fn slice(&mut self, to: Register, start: Node) {
        let stop = start.next;
        let step = stop.next;
        if step.is_present() {
            let first = self.push(start);
            self.push(stop);
            self.push(step);
            self.emit2(Op::BuildSliceWithStep, to, first);
        } else {
            let (start, stop) = (self.operand(start), self.operand(stop));
            self.emit(Op::BuildSlice, to, start, stop);
        }
    }

    #[inline(never)]
    fn joined(&mut self, to: Register, first: Node) {
        if !first.exists() {
            return self.load_constant(to, known::EMPTY);
        } else if !first.next.exists() {
            return self.evaluate_above(to, first);
        }
        let (base, mut count) = (self.top(), 0);
        for part in first.onward() {
            if count == PARTS_AT_ONCE {
                self.build(Op::BuildString, base, count);
                count = 1;
            }
            self.push(part);
            count += 1;
        }
        self.emit(Op::BuildString, to, base, count);
    }

    #[inline(never)]
    fn field(&mut self, to: Register, value: Node, conversion: u8) {
        let (top, specification) = (self.top(), value.next);
        let mut value = self.operand(value);
        if conversion != 0 {
            if !specification.exists() {
                return self.emit(Op::Convert, to, value, conversion);
            }
            self.emit(Op::Convert, top, value, conversion);
            value = self.hold(top, 1);
        }
        if specification.exists() {
            let specification = self.push(specification);
            self.emit(Op::FormatWithSpec, to, value, specification);
        } else {
            self.emit2(Op::Format, to, value);
        }
    }
}
