//! The names and scopes in statements, and the order of a compound statement's clauses.

use anthill_macros::together;

use super::{Analyzer, Key, ScopeKind, contains, symbol};
use crate::lexer::Token;
use crate::tree::{Id, Kind, flag, for_siblings};
use crate::word::Word;
use crate::{TypeParameterKind, known};

/// Importing one of these, outside any `if` or `try`, shows that a module was written for MicroPython.
const MICROPYTHON_MODULES: &str = "machine micropython rp2 framebuf uarray uasyncio ubinascii ubluetooth ucollections \
    ucryptolib uctypes uerrno uhashlib uheapq uio ujson umachine uos uplatform urandom ure uselect usocket ussl \
    ustruct usys utime uzlib";

impl Analyzer<'_, '_> {
    /// Goes over a block, and returns the token after it.
    #[together(first_pass)]
    fn block(&mut self) -> u8 {
        let mark = self.parser.mark();
        loop {
            let statement = self.parser.statement(mark, false);
            if self.parser.is_end(statement) {
                return self.parser.tree.get(statement).detail;
            }
            self.statement(statement);
        }
    }

    #[together(first_pass)]
    pub(super) fn statement(&mut self, id: Id) {
        let node = self.parser.tree.get(id);
        let (kind, first, last) = (node.kind, node.first, node.last);
        match kind {
            kind if kind.is_between(Kind::If, Kind::End) => self.compound(id),
            kind if kind.is_between(Kind::Annotated, Kind::TypeAlias) => self.declaration(id),
            // The module's own names need no summary.
            _ if !node.has(flag::INVOLVES_SCOPES) && self.scopes.open.depth() == 0 && self.scope().branches == 0 => {}
            Kind::Assign | Kind::Augmented => {
                for_siblings!(child from first, in self.parser.tree, {
                    if child == last { self.expression(child) } else { self.target(child, symbol::BOUND) }
                });
            }
            Kind::Delete => self.target(first, symbol::BOUND | symbol::UNCERTAIN),
            _ => self.children(id),
        }
    }

    #[together(first_pass)]
    fn compound(&mut self, id: Id) {
        if self.parser.is_too_deep() {
            return;
        }
        let kind = self.parser.tree.kind(id);
        match kind {
            Kind::Def | Kind::Class => return self.definition(id),
            Kind::End => return,
            kind if kind.is_between(Kind::Elif, Kind::Case) => return self.fail_clause(id),
            _ => {}
        }
        let is_guard = u32::from(matches!(kind, Kind::If | Kind::Try));
        self.scopes.guards += is_guard;
        self.scope().branches += 1;
        match kind {
            Kind::Try => self.try_statement(id),
            Kind::Match => self.match_statement(id),
            _ => {
                let mark = self.parser.mark();
                self.header(id);
                let mut next = self.block();
                while kind == Kind::If && next == Token::Elif as u8 {
                    next = self.clause(mark);
                }
                if kind != Kind::With && next == Token::Else as u8 {
                    self.clause(mark);
                }
            }
        }
        self.scopes.guards -= is_guard;
        self.scope().branches -= 1;
    }

    #[cold]
    fn fail_clause(&mut self, id: Id) {
        let mut span = self.parser.span(id);
        span.end = span.start;
        while self.parser.lexer.window.byte(span.end).is_ascii_lowercase() {
            span.end += 1;
        }
        self.parser.lexer.fail(span, "invalid syntax");
    }

    /// Goes over the next clause and its block, and returns the token after them.
    fn clause(&mut self, mark: usize) -> u8 {
        let clause = self.parser.statement(mark, false);
        self.children(clause);
        self.block()
    }

    #[together(first_pass)]
    fn header(&mut self, id: Id) {
        let node = self.parser.tree.get(id);
        let (kind, first, last) = (node.kind, node.first, node.last);
        if node.has(flag::ASYNC) {
            self.awaits(id, if kind == Kind::For { "async for" } else { "async with" });
        }
        match kind {
            Kind::For => {
                self.target(first, symbol::BOUND);
                self.expression(last);
            }
            Kind::With => for_siblings!(item from first, in self.parser.tree, {
                self.expression(self.parser.tree.first(item));
                self.target(self.parser.tree.second(item), symbol::BOUND);
            }),
            _ => self.expression(first),
        }
    }

    #[inline(never)]
    fn try_statement(&mut self, id: Id) {
        let (key, mark) = (Key::of(id, self.parser), self.parser.mark());
        let mut next = self.block();
        if next != Token::Except as u8 && next != Token::Finally as u8 {
            self.parser.fail_after_block("expected 'except' or 'finally' block");
        }
        let (mut style, mut catch_all) = (None, None);
        while next == Token::Except as u8 {
            if let Some(span) = catch_all {
                self.parser.lexer.fail(span, "default 'except:' must be last");
            }
            let clause = self.parser.statement(mark, false);
            let node = *self.parser.tree.get(clause);
            if *style.get_or_insert(node.detail) != node.detail {
                self.parser.fail(clause, "cannot have both 'except' and 'except*' on the same 'try'");
            }
            catch_all = (!node.first.exists()).then_some(node.span);
            self.expression(node.first);
            self.target(self.parser.tree.next(node.first), symbol::BOUND | symbol::UNCERTAIN);
            next = self.block();
        }
        if next == Token::Else as u8 {
            next = self.clause(mark);
        }
        if next == Token::Finally as u8 {
            self.scopes.index.push(key.0, u32::MAX);
            self.clause(mark);
        }
    }

    #[inline(never)]
    fn match_statement(&mut self, id: Id) {
        self.children(id);
        let mark = self.parser.mark();
        loop {
            let case = self.parser.statement(mark, true);
            if self.parser.is_end(case) {
                return;
            }
            self.pattern(self.parser.tree.first(case));
            self.expression(self.parser.tree.second(case));
            self.block();
        }
    }

    fn pattern(&mut self, id: Id) {
        let node = self.parser.tree.get(id);
        let mut first = node.first;
        match node.kind {
            Kind::Name if node.word != known::WILDCARD => _ = self.note_name(id, symbol::BOUND),
            Kind::Attribute => return self.expression(id),
            Kind::Call => {
                self.expression(first);
                first = self.parser.tree.next(first);
            }
            _ => {}
        }
        if !self.parser.is_too_deep() {
            for_siblings!(child from first, in self.parser.tree, {
                self.pattern(child);
            });
        }
    }

    #[together(first_pass)]
    fn definition(&mut self, id: Id) {
        let tree = &self.parser.tree;
        let (is_class, is_async) = (tree.kind(id) == Kind::Class, tree.get(id).has(flag::ASYNC));
        let name = tree.second(id);
        let type_parameters = tree.next(name);
        let signature = tree.next(type_parameters);
        let (key, outer_private, own_name) = (Key::of(id, self.parser), self.parser.private, tree.get(name).word);
        self.children(self.parser.tree.first(id));
        self.note_name(name, symbol::BOUND);
        if !is_class {
            self.defaults(signature);
        }
        let is_generic = self.parser.tree.first(type_parameters).exists();
        if is_generic && is_class {
            self.parser.private = own_name;
        }
        if is_generic && !self.open_type_parameters(type_parameters) {
            return;
        }
        let is_open = if is_class {
            self.children(signature);
            self.parser.private = own_name;
            self.open(ScopeKind::Class)
        } else {
            self.signature_annotations(signature);
            self.open_function(signature)
        };
        if is_open {
            if is_async {
                self.scope().contains = contains::ASYNC_DEF;
            } else if is_class && is_generic {
                self.note(known::TYPE_PARAMETERS_CELL, symbol::USED);
            }
            self.block();
            self.close(key);
        }
        if is_generic {
            self.close(key.of_type_parameters());
        }
        self.parser.private = outer_private;
    }

    fn signature_annotations(&mut self, parameters: Id) {
        if !self.parser.options.strip_annotations {
            for_siblings!(parameter from self.parser.tree.first(parameters), in self.parser.tree, {
                self.annotation(self.parser.tree.first(parameter));
            });
            self.annotation(self.parser.tree.next(parameters));
        }
    }

    #[together(first_pass)]
    fn annotation(&mut self, id: Id) {
        if !self.scopes.annotations_are_text {
            self.deferred(id, "an annotation");
        }
    }

    /// Goes over an expression that is evaluated only when asked for.
    #[together(first_pass)]
    fn deferred(&mut self, id: Id, description: &'static str) {
        if self.parser.tree.is_present(id) && self.open(ScopeKind::Annotation) {
            self.scope().description = description;
            self.expression(id);
            self.close(Key::NONE);
        }
    }

    #[must_use]
    #[inline(never)]
    fn open_type_parameters(&mut self, group: Id) -> bool {
        if !self.open(ScopeKind::TypeParameters) {
            return false;
        }
        self.scope().description = "the definition of a generic";
        self.note(known::TYPE_PARAMETERS_CELL, symbol::BOUND);
        for_siblings!(parameter from self.parser.tree.first(group), in self.parser.tree, {
            if self.note_name(parameter, symbol::BOUND) & symbol::BOUND != 0 {
                self.fail_for(parameter, "duplicate type parameter '%'");
            }
            let kind = usize::from(self.parser.tree.get(parameter).detail);
            let is_constrained = kind == TypeParameterKind::Constrained as usize;
            let bound = if is_constrained { "a TypeVar constraint" } else { "a TypeVar bound" };
            self.deferred(self.parser.tree.first(parameter), bound);
            let default = ["a TypeVar default", "a TypeVarTuple default", "a ParamSpec default"][kind % 3];
            self.deferred(self.parser.tree.second(parameter), default);
        });
        true
    }

    /// A simple statement that binds names in some other way than by assignment.
    #[inline(never)]
    fn declaration(&mut self, id: Id) {
        let (kind, first) = (self.parser.tree.kind(id), self.parser.tree.first(id));
        let second = self.parser.tree.next(first);
        match kind {
            Kind::Annotated => self.annotated(id, first, second),
            Kind::TypeAlias => {
                self.note_name(first, symbol::BOUND);
                let is_generic = self.parser.tree.first(second).exists();
                if !is_generic || self.open_type_parameters(second) {
                    self.deferred(self.parser.tree.next(second), "a type alias");
                    if is_generic {
                        self.close(Key::of(id, self.parser).of_type_parameters());
                    }
                }
            }
            Kind::Import => for_siblings!(alias from first, in self.parser.tree, {
                self.imports(self.parser.tree.get(alias).word);
                self.target(self.parser.tree.first(alias), symbol::BOUND);
            }),
            Kind::ImportFrom => {
                if self.parser.tree.get(first).word == Word::small(0) {
                    self.imports(self.parser.tree.get(id).word);
                }
                if !second.exists() && self.scopes.open.depth() != 0 {
                    self.parser.fail(first, "import * only allowed at module level");
                }
                let is_future = self.parser.tree.get(id).word == known::FUTURE;
                for_siblings!(alias from second, in self.parser.tree, {
                    self.scopes.annotations_are_text |= is_future && self.parser.tree.get(alias).word == known::ANNOTATIONS;
                    self.target(self.parser.tree.first(alias), symbol::BOUND);
                });
            }
            _ => for_siblings!(name from first, in self.parser.tree, {
                self.declare(id, name, kind == Kind::Global);
            }),
        }
    }

    fn imports(&mut self, module: Word) {
        let package = self.parser.lexer.pool.text(module).split(|&byte| byte == b'.').next().unwrap_or_default();
        if self.scopes.guards == 0 && !self.scopes.is_micropython && matches!(package, [b'm' | b'r' | b'f' | b'u', ..])
        {
            self.scopes.is_micropython = known::is_listed(package, MICROPYTHON_MODULES);
        }
    }

    fn declare(&mut self, statement: Id, name: Id, is_global: bool) {
        use symbol::*;
        if !is_global && self.scopes.open.depth() == 0 {
            return self.parser.fail(statement, "nonlocal declaration not allowed at module level");
        }
        let before = self.note_name(name, if is_global { GLOBAL } else { NONLOCAL });
        let template = match before {
            _ if before & PRESET != 0 => "name '%' is parameter and %",
            _ if before & USED != 0 => "name '%' is used prior to % declaration",
            _ if before & ANNOTATED != 0 => "annotated name '%' can't be %",
            _ if before & BOUND != 0 => "name '%' is assigned to before % declaration",
            _ if before & if is_global { NONLOCAL } else { GLOBAL } != 0 => "name '%' is nonlocal and global",
            _ => return,
        };
        self.fail_declaration(statement, name, template, is_global);
    }

    #[cold]
    fn fail_declaration(&mut self, statement: Id, name: Id, template: &str, is_global: bool) {
        let (span, name) = (self.parser.span(statement), self.parser.tree.get(name).word);
        self.parser.lexer.fail_naming_with(span, template, name, if is_global { "global" } else { "nonlocal" });
    }

    fn annotated(&mut self, id: Id, target: Id, annotation: Id) {
        let value = self.parser.tree.next(annotation);
        let is_function = self.scope().kind == ScopeKind::Function;
        if self.parser.is_bare_name(target) {
            let before = self.note_name(target, symbol::BOUND | symbol::ANNOTATED);
            if before & (symbol::GLOBAL | symbol::NONLOCAL) != 0 && self.scopes.open.depth() != 0 {
                self.fail_declaration(id, target, "annotated name '%' can't be %", before & symbol::GLOBAL != 0);
            }
            if !is_function {
                self.annotation(annotation);
                if self.scope().branches != 0 {
                    self.scope().contains |= contains::CONDITIONAL_ANNOTATION;
                    self.note(known::CONDITIONAL_ANNOTATIONS, symbol::BOUND | symbol::SEEN_LATER);
                }
            }
        } else if value.exists() || self.parser.tree.kind(target) != Kind::Name {
            self.target(target, symbol::BOUND);
        }
        self.expression(value);
    }
}
