//! The names and scopes in expressions.

use anthill_macros::together;
use anthill_packed::{Packed, packed};

use super::{Analyzer, Key, ScopeKind, contains, symbol};
use crate::WHOLE_LANGUAGE;
use crate::error::detailed;
use crate::known;
use crate::parser::Items;
use crate::tree::{Display, Kind, Node, Passing};

impl Analyzer<'_, '_> {
    #[together(first_pass)]
    pub(super) fn expression(&mut self, node: Node) {
        match node.kind {
            Kind::Missing | Kind::Absent | Kind::Constant => {}
            Kind::Name => {
                if node.word == known::SUPER && self.scope().kind != ScopeKind::Class {
                    self.note(known::CLASS, symbol::USED);
                }
                self.note_name(node, symbol::USED);
            }
            kind if kind.is_between(Kind::Walrus, Kind::Comprehension) => self.scoped_expression(node),
            Kind::Binary => self.operands(node),
            _ => self.children(node),
        }
    }

    /// Follows the left operands in a loop, as the parser did, so that a long sum needs no stack.
    #[together(first_pass)]
    fn operands(&mut self, mut node: Node) {
        while !self.parser.is_too_deep() {
            if node.kind != Kind::Binary {
                return self.expression(node);
            }
            self.expression(node.last);
            node = node.first;
        }
    }

    #[together(first_pass)]
    pub(super) fn children(&mut self, node: Node) {
        if self.parser.is_too_deep() {
            return;
        }
        let mut items = Items::from(node.first);
        loop {
            let item = self.parser.next_item(&mut items);
            if !item.exists() {
                return;
            }
            if item.kind != Kind::Constant {
                self.expression(item);
            }
        }
    }

    #[inline(never)]
    fn scoped_expression(&mut self, node: Node) {
        let first = node.first;
        match node.kind {
            Kind::Lambda => {
                self.defaults(first);
                if self.open_function(first) {
                    self.expression(first.next);
                    self.close(Key::of(node));
                }
                return;
            }
            Kind::Comprehension => return self.comprehension(node),
            Kind::Walrus => self.walrus(node, first),
            Kind::Await => self.awaits(node, "await"),
            _ => self.yields(node),
        }
        self.children(node);
    }

    #[together(first_pass)]
    pub(super) fn target(&mut self, node: Node, bits: u32) {
        match node.kind {
            Kind::Name => {
                let before = self.note_name(node, bits);
                if bits & symbol::PRESET != 0 {
                    self.check_loop_variable(node, before);
                }
            }
            Kind::Tuple | Kind::List | Kind::Starred if !self.parser.is_too_deep() => {
                for item in node.children() {
                    self.target(item, bits);
                }
            }
            _ => self.expression(node),
        }
    }

    fn check_loop_variable(&mut self, node: Node, before: u32) {
        if before & symbol::ESCAPES != 0 {
            self.fail_for(
                node,
                detailed(packed!("comprehension inner loop cannot rebind assignment expression target '%'")),
            );
        } else if before & (symbol::BOUND | symbol::USED) == symbol::USED {
            self.note_name(node, symbol::UNCERTAIN);
        }
    }

    /// Fails with a message about the node's name.
    #[cold]
    pub(super) fn fail_for(&mut self, node: Node, template: Packed) {
        self.parser.fail_naming(node, template, node.word);
    }

    #[together(first_pass)]
    pub(super) fn defaults(&mut self, parameters: Node) {
        for parameter in parameters.children() {
            self.expression(parameter.second());
        }
    }

    /// Opens a function's scope, with its parameters in the order of their registers.
    #[must_use]
    #[together(first_pass)]
    pub(super) fn open_function(&mut self, parameters: Node) -> bool {
        if !self.open(ScopeKind::Function) {
            return false;
        }
        let mut star = Node::NONE;
        for parameter in parameters.children() {
            let passing = parameter.detail;
            if passing == Passing::VarPositional as u8 {
                star = parameter;
                continue;
            }
            if passing == Passing::VarKeywords as u8 {
                self.parameter(core::mem::replace(&mut star, Node::NONE));
            }
            self.parameter(parameter);
        }
        self.parameter(star);
        true
    }

    #[together(first_pass)]
    fn parameter(&mut self, node: Node) {
        if node.exists() {
            self.parser.check_assignable(node, node.word);
            if self.note_name(node, symbol::BOUND | symbol::PRESET) != 0 {
                self.fail_for(node, packed!("duplicate argument '%' in function definition"));
            }
        }
    }

    #[together(first_pass)]
    fn comprehension(&mut self, node: Node) {
        let (element, outermost) = (node.first, node.second());
        let is_inlined = node.detail != Display::Generator as u8;
        self.iterable(outermost);
        if !self.open(if is_inlined { ScopeKind::Comprehension } else { ScopeKind::Generator }) {
            return;
        }
        self.describe_scope(Display::DESCRIPTIONS[usize::from(node.detail) % 4]);
        if !is_inlined {
            self.note(known::GENERATOR_ARGUMENT, symbol::BOUND | symbol::PRESET);
        }
        for clause in outermost.onward() {
            if clause.kind != Kind::For {
                self.expression(clause);
                continue;
            }
            if clause != outermost {
                self.iterable(clause);
            }
            self.target(clause.first, symbol::BOUND | symbol::PRESET);
            if clause.is_async() {
                self.scope().contains |= contains::AWAIT;
            }
        }
        self.expression(element);
        let is_async = self.scope().contains & contains::AWAIT != 0;
        self.close(Key::of(node));
        if !WHOLE_LANGUAGE && is_async && !is_inlined {
            self.refuse_async_generator(node);
        } else if is_async && is_inlined && !self.allows_await() {
            self.parser.fail(node, detailed(packed!("asynchronous comprehension outside of an asynchronous function")));
        }
    }

    fn iterable(&mut self, clause: Node) {
        self.scope().iterables += 1;
        self.expression(clause.second());
        self.scope().iterables -= 1;
    }

    /// Binds the name in the nearest scope that is not a comprehension.
    #[inline(never)]
    fn walrus(&mut self, node: Node, target: Node) {
        if self.scope().iterables != 0 {
            return self.parser.fail(
                node,
                detailed(packed!("assignment expression cannot be used in a comprehension iterable expression")),
            );
        }
        self.refuse_in_annotation(node, "named");
        let name = self.parser.name(target);
        for level in (0..=self.scopes.open.depth()).rev() {
            let is_own = level == self.scopes.open.depth();
            let scope = self.scopes.open.at(level);
            let place = match scope.kind {
                ScopeKind::Comprehension | ScopeKind::Generator => {
                    if scope.symbols.set_bits(name.0, symbol::ESCAPES | symbol::USED) & symbol::BOUND != 0 {
                        self.fail_for(
                            target,
                            detailed(packed!(
                                "assignment expression cannot rebind comprehension iteration variable '%'"
                            )),
                        );
                    }
                    continue;
                }
                ScopeKind::Class if !is_own => "a class body",
                ScopeKind::TypeParameters | ScopeKind::Annotation => scope.description,
                _ => {
                    scope.symbols.set_bits(name.0, symbol::BOUND);
                    return;
                }
            };
            return self.parser.fail_with(
                target,
                detailed(packed!("assignment expression within a comprehension cannot be used in %")),
                place,
            );
        }
    }

    fn refuse_in_annotation(&mut self, node: Node, what: &str) {
        if self.scope().kind.sees_class() {
            let arguments = [what.as_bytes(), self.scope().description.as_bytes()];
            let template = detailed(packed!("% expression cannot be used within %"));
            self.parser.lexer.fail_as(crate::ErrorKind::Syntax, node.span, template, &arguments);
        }
    }

    #[inline(never)]
    fn yields(&mut self, node: Node) {
        self.refuse_in_annotation(node, "yield");
        let is_delegation = node.kind == Kind::YieldFrom;
        let scope = &mut *self.scopes.open.current;
        scope.contains |= contains::YIELD;
        if is_delegation && node.first.kind == Kind::Call && scope.contains & contains::ITER_METHOD != 0 {
            scope.contains |= contains::WAITS;
        }
        match scope.kind {
            ScopeKind::Function if is_delegation && scope.contains & contains::ASYNC_DEF != 0 => {
                self.parser.fail(node, detailed(packed!("'yield from' inside async function")))
            }
            ScopeKind::Function if !WHOLE_LANGUAGE && scope.contains & contains::ASYNC_DEF != 0 => {
                self.refuse_async_generator(node)
            }
            ScopeKind::Function => {}
            ScopeKind::Comprehension | ScopeKind::Generator => {
                self.parser.fail_with(node, detailed(packed!("'yield' inside %")), scope.description)
            }
            _ => self.parser.fail_with(
                node,
                packed!("'yield%' outside function"),
                if is_delegation { " from" } else { "" },
            ),
        }
    }

    fn refuse_async_generator(&mut self, node: Node) {
        self.parser.lexer.fail_left_out(node.span, "an asynchronous generator");
    }

    /// Notes that the scope awaits, and returns whether it may.
    fn allows_await(&mut self) -> bool {
        let is_micropython = self.scopes.is_micropython;
        let scope = self.scope();
        scope.contains |= contains::AWAIT;
        match scope.kind {
            ScopeKind::Function if scope.contains & contains::ASYNC_DEF == 0 => {
                scope.contains |= contains::LOOSE_AWAIT;
                is_micropython || scope.contains & (contains::AWAIT_METHOD | contains::ITER_METHOD) != 0
            }
            ScopeKind::Function | ScopeKind::Comprehension | ScopeKind::Generator => true,
            _ => false,
        }
    }

    /// Notes an `await`, `async for` or `async with`.
    #[inline(never)]
    pub(super) fn awaits(&mut self, node: Node, keyword: &str) {
        self.refuse_in_annotation(node, "await");
        if !self.allows_await() {
            let needs_any = self.scope().kind != ScopeKind::Function && node.kind == Kind::Await;
            let template = packed!(if needs_any { "'%' outside function" } else { "'%' outside async function" });
            self.parser.fail_with(node, template, keyword);
        }
    }
}
