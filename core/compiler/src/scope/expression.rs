//! The names and scopes in expressions.

use anthill_macros::together;

use super::{Analyzer, Key, ScopeKind, contains, symbol};
use crate::known;
use crate::parser::Items;
use crate::tree::{Display, Id, Kind, Passing, flag, for_siblings};

impl Analyzer<'_, '_> {
    #[together(first_pass)]
    pub(super) fn expression(&mut self, id: Id) {
        let node = self.parser.tree.get(id);
        match node.kind {
            Kind::Absent | Kind::Constant => {}
            Kind::Name => {
                if node.word == known::SUPER && self.scope().kind != ScopeKind::Class {
                    self.note(known::CLASS, symbol::USED);
                }
                self.note_name(id, symbol::USED);
            }
            kind if kind.is_between(Kind::Walrus, Kind::Comprehension) => self.scoped_expression(id),
            Kind::Binary => self.operands(id),
            _ => self.children(id),
        }
    }

    /// Follows the left operands in a loop, as the parser did, so that a long sum needs no stack.
    #[together(first_pass)]
    fn operands(&mut self, mut id: Id) {
        while !self.parser.is_too_deep() {
            let node = self.parser.tree.get(id);
            if node.kind != Kind::Binary {
                return self.expression(id);
            }
            let right = node.last;
            id = node.first;
            self.expression(right);
        }
    }

    #[together(first_pass)]
    pub(super) fn children(&mut self, id: Id) {
        if self.parser.is_too_deep() {
            return;
        }
        let mut items = Items::from(self.parser.tree.first(id));
        loop {
            let item = self.parser.next_item(&mut items);
            if !item.exists() {
                return;
            }
            self.expression(item);
        }
    }

    #[inline(never)]
    fn scoped_expression(&mut self, id: Id) {
        let first = self.parser.tree.first(id);
        match self.parser.tree.kind(id) {
            Kind::Lambda => {
                self.defaults(first);
                if self.open_function(first) {
                    self.expression(self.parser.tree.next(first));
                    self.close(Key::of(id, self.parser));
                }
                return;
            }
            Kind::Comprehension => return self.comprehension(id),
            Kind::Walrus => self.walrus(id, first),
            Kind::Await => self.awaits(id, "await"),
            _ => self.yields(id),
        }
        self.children(id);
    }

    #[together(first_pass)]
    pub(super) fn target(&mut self, id: Id, bits: u32) {
        match self.parser.tree.kind(id) {
            Kind::Name => {
                let before = self.note_name(id, bits);
                if bits & symbol::PRESET != 0 {
                    self.check_loop_variable(id, before);
                }
            }
            Kind::Tuple | Kind::List | Kind::Starred if !self.parser.is_too_deep() => {
                for_siblings!(item from self.parser.tree.first(id), in self.parser.tree, {
                    self.target(item, bits);
                });
            }
            _ => self.expression(id),
        }
    }

    fn check_loop_variable(&mut self, id: Id, before: u32) {
        if before & symbol::ESCAPES != 0 {
            self.fail_for(id, "comprehension inner loop cannot rebind assignment expression target '%'");
        } else if before & (symbol::BOUND | symbol::USED) == symbol::USED {
            self.note_name(id, symbol::UNCERTAIN);
        }
    }

    /// Fails with a message about the node's name.
    #[cold]
    pub(super) fn fail_for(&mut self, id: Id, template: &str) {
        self.parser.fail_naming(id, template, self.parser.tree.get(id).word);
    }

    #[together(first_pass)]
    pub(super) fn defaults(&mut self, parameters: Id) {
        for_siblings!(parameter from self.parser.tree.first(parameters), in self.parser.tree, {
            self.expression(self.parser.tree.second(parameter));
        });
    }

    /// Opens a function's scope, with its parameters in the order of their registers.
    #[must_use]
    #[together(first_pass)]
    pub(super) fn open_function(&mut self, parameters: Id) -> bool {
        if !self.open(ScopeKind::Function) {
            return false;
        }
        let mut star = Id::NONE;
        for_siblings!(parameter from self.parser.tree.first(parameters), in self.parser.tree, {
            let passing = self.parser.tree.get(parameter).detail;
            if passing == Passing::VarPositional as u8 {
                star = parameter;
                continue;
            }
            if passing == Passing::VarKeywords as u8 {
                self.parameter(core::mem::replace(&mut star, Id::NONE));
            }
            self.parameter(parameter);
        });
        self.parameter(star);
        true
    }

    #[together(first_pass)]
    fn parameter(&mut self, id: Id) {
        if id.exists() {
            self.parser.check_assignable(id, self.parser.tree.get(id).word);
            if self.note_name(id, symbol::BOUND | symbol::PRESET) != 0 {
                self.fail_for(id, "duplicate argument '%' in function definition");
            }
        }
    }

    #[together(first_pass)]
    fn comprehension(&mut self, id: Id) {
        let tree = &self.parser.tree;
        let (element, outermost) = (tree.first(id), tree.second(id));
        let is_inlined = tree.get(id).detail != 0;
        self.iterable(outermost);
        if !self.open(if is_inlined { ScopeKind::Comprehension } else { ScopeKind::Generator }) {
            return;
        }
        self.scope().description = Display::DESCRIPTIONS[usize::from(self.parser.tree.get(id).detail) % 4];
        if !is_inlined {
            self.note(known::GENERATOR_ARGUMENT, symbol::BOUND | symbol::PRESET);
        }
        for_siblings!(clause from outermost, in self.parser.tree, {
            if self.parser.tree.kind(clause) != Kind::For {
                self.expression(clause);
                continue;
            }
            if clause != outermost {
                self.iterable(clause);
            }
            self.target(self.parser.tree.first(clause), symbol::BOUND | symbol::PRESET);
            if self.parser.tree.get(clause).has(flag::ASYNC) {
                self.scope().contains |= contains::AWAIT;
            }
        });
        self.expression(element);
        let is_async = self.scope().contains & contains::AWAIT != 0;
        self.close(Key::of(id, self.parser));
        if is_async && is_inlined && !self.allows_await() {
            self.parser.fail(id, "asynchronous comprehension outside of an asynchronous function");
        }
    }

    fn iterable(&mut self, clause: Id) {
        self.scope().iterables += 1;
        self.expression(self.parser.tree.second(clause));
        self.scope().iterables -= 1;
    }

    /// Binds the name in the nearest scope that is not a comprehension.
    #[inline(never)]
    fn walrus(&mut self, id: Id, target: Id) {
        if self.scope().iterables != 0 {
            return self.parser.fail(id, "assignment expression cannot be used in a comprehension iterable expression");
        }
        self.refuse_in_annotation(id, "named");
        let name = self.parser.name(target);
        for level in (0..=self.scopes.open.depth()).rev() {
            let is_own = level == self.scopes.open.depth();
            let scope = self.scopes.open.at(level);
            let place = match scope.kind {
                ScopeKind::Comprehension | ScopeKind::Generator => {
                    if scope.symbols.set_bits(name.0, symbol::ESCAPES | symbol::USED) & symbol::BOUND != 0 {
                        self.fail_for(
                            target,
                            "assignment expression cannot rebind comprehension iteration variable '%'",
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
                "assignment expression within a comprehension cannot be used in %",
                place,
            );
        }
    }

    fn refuse_in_annotation(&mut self, id: Id, what: &str) {
        if self.scope().kind.sees_class() {
            let arguments = [what.as_bytes(), self.scope().description.as_bytes()];
            let template = "% expression cannot be used within %";
            self.parser.lexer.fail_as(crate::ErrorKind::Syntax, self.parser.span(id), template, &arguments);
        }
    }

    #[inline(never)]
    fn yields(&mut self, id: Id) {
        self.refuse_in_annotation(id, "yield");
        let is_delegation = self.parser.tree.kind(id) == Kind::YieldFrom;
        let scope = &mut *self.scopes.open.current;
        scope.contains |= contains::YIELD;
        match scope.kind {
            ScopeKind::Function if is_delegation && scope.contains & contains::ASYNC_DEF != 0 => {
                self.parser.fail(id, "'yield from' inside async function")
            }
            ScopeKind::Function => {}
            ScopeKind::Comprehension | ScopeKind::Generator => {
                self.parser.fail_with(id, "'yield' inside %", scope.description)
            }
            _ => self.parser.fail_with(id, "'yield%' outside function", if is_delegation { " from" } else { "" }),
        }
    }

    /// Notes that the scope awaits, and returns whether it may.
    fn allows_await(&mut self) -> bool {
        let is_micropython = self.scopes.is_micropython;
        let scope = self.scope();
        scope.contains |= contains::AWAIT;
        match scope.kind {
            ScopeKind::Function if scope.contains & contains::ASYNC_DEF == 0 => {
                scope.contains |= contains::LOOSE_AWAIT;
                is_micropython
            }
            ScopeKind::Function | ScopeKind::Comprehension | ScopeKind::Generator => true,
            _ => false,
        }
    }

    /// Notes an `await`, `async for` or `async with`.
    #[inline(never)]
    pub(super) fn awaits(&mut self, id: Id, keyword: &str) {
        self.refuse_in_annotation(id, "await");
        if !self.allows_await() {
            let needs_any = self.scope().kind != ScopeKind::Function && self.parser.tree.kind(id) == Kind::Await;
            let template = if needs_any { "'%' outside function" } else { "'%' outside async function" };
            self.parser.fail_with(id, template, keyword);
        }
    }
}
