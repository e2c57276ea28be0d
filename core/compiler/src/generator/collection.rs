//! Displays and comprehensions.

use core::ops::Range;

use anthill_macros::together;

use super::function::Symbol;
use super::{Generator, Register};
use crate::isa::Op;
use crate::parser::Items;
use crate::scope::{Key, ScopeKind, symbol};
use crate::tree::{Display, Kind, Node};
use crate::word::{Word, tag};
use crate::{Intrinsic, known};

/// How many registers of items are gathered before they are added to their container.
const CHUNK: u32 = 16;

/// A run of constant items of such a length becomes a constant tuple, which is smaller than their code.
const RUN: Range<usize> = 6..256;

/// A container being filled.
struct Collector {
    display: Display,
    /// Holds the container once it exists. The items that wait to be added are the registers above.
    base: Register,
    is_built: bool,
    /// Where the constants that wait to be loaded start, in `words`.
    run: usize,
}

impl Display {
    /// The instruction for this display, given the one for a list.
    #[together(second_pass)]
    fn op(self, for_list: Op) -> Op {
        for_list.plus(self as usize - Display::List as usize)
    }
}

impl Generator<'_> {
    #[inline(never)]
    pub(super) fn display(&mut self, to: Register, node: Node, display: Display) {
        let base = self.top();
        self.collect(to, base, node.first..Node::NONE, display, node.kind == Kind::Tuple);
    }

    /// Makes a container of the registers in use from `base` on, and then of the items.
    #[inline(never)]
    pub(super) fn collect(
        &mut self,
        to: Register,
        base: Register,
        nodes: Range<Node>,
        display: Display,
        is_tuple: bool,
    ) {
        let mut collector = Collector { display, base, is_built: false, run: self.words.len() };
        let mut items = Items::from(nodes.start);
        loop {
            let item = self.parser.next_item(&mut items);
            if !item.exists() || item == nodes.end {
                break;
            }
            if let Some(word) = self.constant(item) {
                self.words.push(word.0);
                if self.words.len() - collector.run == RUN.end {
                    self.load_run(&mut collector);
                }
                continue;
            }
            self.load_run(&mut collector);
            match item.kind {
                Kind::Starred | Kind::DoubleStarred => {
                    self.add_waiting(&mut collector);
                    let iterable = self.operand(item.first);
                    self.emit2(display.op(Op::ListExtend), base, iterable);
                    self.hold(base, 1);
                }
                Kind::Pair => {
                    self.push(item.first);
                    self.push(item.second());
                }
                _ => _ = self.push(item),
            }
            if self.top() > base.plus(CHUNK) {
                self.add_waiting(&mut collector);
            }
        }
        // A set of constants is a copy of a frozen one, which gives it the order that it has in CPython.
        if display == Display::Set && self.top() == base && self.words.len() - collector.run > 2 {
            self.add_run(&mut collector, tag::FROZEN_SET);
        }
        self.load_run(&mut collector);
        if !collector.is_built {
            let count = self.waiting(&collector);
            // An empty display still names a register.
            self.hold(base, count.max(1));
            return self.emit(if is_tuple { Op::BuildTuple } else { display.op(Op::BuildList) }, to, base, count);
        }
        self.add_waiting(&mut collector);
        if is_tuple { self.emit2(Op::ListToTuple, to, base) } else { self.copy(to, base) }
    }

    /// How many items or pairs wait in registers.
    fn waiting(&mut self, collector: &Collector) -> u32 {
        let registers = self.top().index() - collector.base.index() - u32::from(collector.is_built);
        registers >> u32::from(collector.display == Display::Dict)
    }

    /// Makes the container if need be, and adds the items that wait in registers.
    #[inline(never)]
    fn add_waiting(&mut self, collector: &mut Collector) {
        let (count, base) = (self.waiting(collector), collector.base);
        if !collector.is_built {
            self.emit(collector.display.op(Op::BuildList), base, base, count);
        } else if count != 0 {
            self.emit(collector.display.op(Op::ListAppend), base, base.plus(1), count);
        }
        collector.is_built = true;
        self.hold(base, 1);
    }

    #[inline(never)]
    fn add_run(&mut self, collector: &mut Collector, tag: u8) {
        self.add_waiting(collector);
        let run = self.finish_words(tag, collector.run);
        let run = self.push_constant(run);
        self.emit2(collector.display.op(Op::ListExtend), collector.base, run);
        self.free_from(run);
    }

    #[together(second_pass)]
    fn load_run(&mut self, collector: &mut Collector) {
        if self.words.len() - collector.run >= RUN.start {
            self.add_run(collector, tag::TUPLE);
        }
        for index in collector.run..self.words.len() {
            self.push_constant(Word(self.words[index]));
        }
        self.words.truncate(collector.run);
    }

    #[together(second_pass)]
    pub(super) fn comprehension(&mut self, to: Register, node: Node) {
        let display = match node.detail {
            sort if sort == Display::Generator as u8 => return self.generator_expression(to, node),
            sort if sort == Display::List as u8 => Display::List,
            sort if sort == Display::Set as u8 => Display::Set,
            _ => Display::Dict,
        };
        let result = self.push_empty(display.op(Op::BuildList));

        // The variables get their registers now, but are hidden until the first iterable is evaluated.
        let key = Key::of(node);
        let (mut register, outer_variables) = (self.top(), self.function().inlined.len());
        let mut summary = self.scopes.summary(key);
        while self.scopes.next_symbol(&mut summary).is_some() {
            self.temporary();
        }
        let state = self.top();
        let iterable = self.iterable(node.second());
        let start = self.here();
        summary = self.scopes.summary(key);
        while let Some((name, bits)) = self.scopes.next_symbol(&mut summary) {
            self.function().inlined.push((name, Symbol::new(bits, register)));
            if bits & (symbol::CAPTURED | symbol::UNCERTAIN) != 0 {
                self.emit1(Op::Clear, register);
            }
            if bits & symbol::CAPTURED != 0 {
                self.emit1(Op::MakeCell, register);
            }
            register = register.plus(1);
        }
        self.function().comprehensions += 1;
        self.free_from(state);
        self.loop_clause(node, node.second(), iterable, result);
        let end = self.here();
        let function = self.function();
        function.comprehensions -= 1;
        while function.inlined.len() > outer_variables
            && let Some((name, symbol)) = function.inlined.pop()
        {
            function.list_variable(name, symbol, true);
            function.variables.push_varint(start);
            function.variables.push_varint(end);
        }
        self.copy(to, result);
    }

    #[inline(never)]
    fn generator_expression(&mut self, to: Register, node: Node) {
        let clause = node.second();
        if !self.enter_function(ScopeKind::Generator, known::GENERATOR_CODE, Key::of(node)) {
            return;
        }
        self.function().parameter_counts[0] = 1;
        self.loop_clause(node, clause, Register::FIRST, Register::FIRST);
        let function = self.push_finished_function();
        let (argument, iterable) = (self.top(), self.iterable(clause));
        if clause.is_async() {
            self.copy(argument, iterable);
        } else {
            self.emit2(Op::GetIterator, argument, iterable);
        }
        self.hold(argument, 1);
        self.emit(Op::Call, to, function, 1u32);
    }

    /// Evaluates what a `For` loops over, which for `async for` is its iterator.
    #[together(second_pass)]
    pub(super) fn iterable(&mut self, clause: Node) -> Register {
        let iterable = clause.second();
        if clause.is_async() {
            let callee = self.push_intrinsic(Intrinsic::AsyncIterator);
            self.push(iterable);
            return self.call_in_place(callee);
        }
        self.freeze(iterable);
        self.operand(iterable)
    }

    /// Emits a `for` clause of a comprehension, with all that follows it inside its loop.
    #[together(second_pass)]
    fn loop_clause(&mut self, node: Node, clause: Node, iterable: Register, result: Register) {
        if self.parser.is_too_deep() {
            return;
        }
        let is_generator = node.detail == Display::Generator as u8;
        let mut started = self.start_loop(clause, iterable, is_generator && clause == node.second());
        let mut inner = clause.next;
        while inner.exists() && inner.kind != Kind::For {
            self.branch(inner, false, &mut started.next);
            inner = inner.next;
        }
        let (top, element) = (self.top(), node.first);
        if inner.exists() {
            let iterable = self.iterable(inner);
            self.free_from(top);
            self.loop_clause(node, inner, iterable, result);
        } else if element.kind == Kind::Pair {
            self.push(element.first);
            self.push(element.second());
            self.emit(Op::DictInsert, result, top, 1u32);
        } else {
            let item = self.operand(element);
            if is_generator {
                self.hold(top, 1);
                self.emit2(Op::Yield, top, item);
            } else {
                let is_list = node.detail == Display::List as u8;
                self.emit(if is_list { Op::ListAppend } else { Op::SetAdd }, result, item, 1u32);
            }
        }
        self.finish_loop(&started);
    }
}
