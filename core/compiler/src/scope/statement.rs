//! The names and scopes in statements, and the order of a compound statement's clauses.

use anthill_macros::together;
use anthill_packed::{Packed, packed};

use super::{Analyzer, Key, ScopeKind, contains, symbol};
use crate::WHOLE_LANGUAGE;
use crate::error::{INVALID_SYNTAX, detailed};
use crate::lexer::Token;
use crate::tree::{Kind, Node, Sequel, flag};
use crate::word::Word;
use crate::{TypeParameterKind, known};

/// Importing one of these, outside any `if` or `try`, shows that a module was written for MicroPython.
const MICROPYTHON_MODULES: &str = "machine micropython rp2 framebuf uarray uasyncio ubinascii ubluetooth ucollections \
    ucryptolib uctypes uerrno uhashlib uheapq uio ujson umachine uos uplatform urandom ure uselect usocket ussl \
    ustruct usys utime uzlib";

impl Analyzer<'_, '_> {
    /// Goes over a block, and returns the token after it.
    #[together(first_pass)]
    fn block(&mut self) -> Sequel {
        let mark = self.parser.mark();
        loop {
            let statement = self.parser.statement(mark, false);
            if statement.is_end() {
                return statement.sequel();
            }
            self.statement(statement);
        }
    }

    #[together(first_pass)]
    pub(super) fn statement(&mut self, node: Node) {
        match node.kind {
            kind if kind.is_between(Kind::If, Kind::End) => self.compound(node),
            kind if kind.is_between(Kind::Annotated, Kind::TypeAlias) => self.declaration(node),
            // The module's own names need no summary.
            _ if !node.has(flag::INVOLVES_SCOPES) && self.scopes.open.depth() == 0 && self.scope().branches == 0 => {}
            Kind::Assign | Kind::Augmented => {
                for child in node.children() {
                    if child == node.last { self.expression(child) } else { self.target(child, symbol::BOUND) }
                }
            }
            Kind::Delete => self.target(node.first, symbol::BOUND | symbol::UNCERTAIN),
            _ => self.children(node),
        }
    }

    #[together(first_pass)]
    fn compound(&mut self, node: Node) {
        if self.parser.is_too_deep() {
            return;
        }
        let kind = node.kind;
        match kind {
            Kind::Def | Kind::Class => return self.definition(node),
            Kind::End => return,
            kind if kind.is_between(Kind::Elif, Kind::Case) => return self.fail_clause(node),
            _ => {}
        }
        let is_guard = u32::from(matches!(kind, Kind::If | Kind::Try));
        self.scopes.guards += is_guard;
        self.scope().branches += 1;
        match kind {
            Kind::Try => self.try_statement(node),
            Kind::Match if WHOLE_LANGUAGE => self.match_statement(node),
            _ => {
                let mark = self.parser.mark();
                self.header(node);
                let mut next = self.block();
                while kind == Kind::If && next.is(Token::Elif) {
                    next = self.clause(mark);
                }
                if kind != Kind::With && next.is(Token::Else) {
                    self.clause(mark);
                }
            }
        }
        self.scopes.guards -= is_guard;
        self.scope().branches -= 1;
    }

    #[cold]
    fn fail_clause(&mut self, node: Node) {
        let mut span = node.span;
        span.end = span.start;
        while self.parser.lexer.window.byte(span.end).is_ascii_lowercase() {
            span.end += 1;
        }
        self.parser.lexer.fail(span, INVALID_SYNTAX);
    }

    /// Goes over the next clause and its block, and returns the token after them.
    fn clause(&mut self, mark: usize) -> Sequel {
        let clause = self.parser.statement(mark, false);
        self.children(clause);
        self.block()
    }

    #[together(first_pass)]
    fn header(&mut self, node: Node) {
        if node.is_async() {
            self.awaits(node, if node.kind == Kind::For { "async for" } else { "async with" });
        }
        match node.kind {
            Kind::For => {
                self.target(node.first, symbol::BOUND);
                self.expression(node.last);
            }
            Kind::With => {
                for item in node.children() {
                    self.expression(item.first);
                    self.target(item.second(), symbol::BOUND);
                }
            }
            _ => self.expression(node.first),
        }
    }

    #[inline(never)]
    fn try_statement(&mut self, node: Node) {
        let (key, mark) = (Key::of(node), self.parser.mark());
        let mut next = self.block();
        if !next.is(Token::Except) && !next.is(Token::Finally) {
            self.parser.fail_after_block(packed!("expected 'except' or 'finally' block"));
        }
        let (mut style, mut catch_all) = (None, None);
        while next.is(Token::Except) {
            if let Some(span) = catch_all {
                self.parser.lexer.fail(span, packed!("default 'except:' must be last"));
            }
            let clause = self.parser.statement(mark, false);

            if WHOLE_LANGUAGE && *style.get_or_insert(clause.detail) != clause.detail {
                self.parser.fail(clause, packed!("cannot have both 'except' and 'except*' on the same 'try'"));
            }
            catch_all = (!clause.first.exists()).then_some(clause.span);
            self.expression(clause.first);
            self.target(clause.second(), symbol::BOUND | symbol::UNCERTAIN);
            next = self.block();
        }
        if next.is(Token::Else) {
            next = self.clause(mark);
        }
        if next.is(Token::Finally) {
            self.scopes.index.push(key.0, u32::MAX);
            self.clause(mark);
        }
    }

    #[inline(never)]
    fn match_statement(&mut self, node: Node) {
        self.children(node);
        let mark = self.parser.mark();
        loop {
            let case = self.parser.statement(mark, true);
            if case.is_end() {
                return;
            }
            self.pattern(case.first);
            self.expression(case.second());
            self.block();
        }
    }

    fn pattern(&mut self, node: Node) {
        let mut first = node.first;
        match node.kind {
            Kind::Name if node.word != known::WILDCARD => _ = self.note_name(node, symbol::BOUND),
            Kind::Attribute => return self.expression(node),
            Kind::Call => {
                self.expression(first);
                first = first.next;
            }
            _ => {}
        }
        if !self.parser.is_too_deep() {
            for child in first.onward() {
                self.pattern(child);
            }
        }
    }

    #[together(first_pass)]
    fn definition(&mut self, node: Node) {
        let (is_class, is_async) = (node.kind == Kind::Class, node.is_async());
        let name = node.second();
        let type_parameters = name.next;
        let signature = type_parameters.next;
        let (key, outer_private, own_name) = (Key::of(node), self.parser.private, name.word);
        self.children(node.first);
        self.note_name(name, symbol::BOUND);
        if !is_class {
            self.defaults(signature);
        }
        let is_generic = type_parameters.makes_generic();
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
            } else if self.scopes.imports_asyncio {
                self.scope().contains |= match self.parser.lexer.pool.text(own_name) {
                    b"__await__" => contains::AWAIT_METHOD,
                    b"__iter__" => contains::ITER_METHOD,
                    _ => 0,
                };
            }
            self.block();
            self.close(key);
        }
        if is_generic {
            self.close(key.of_type_parameters());
        }
        self.parser.private = outer_private;
    }

    fn signature_annotations(&mut self, parameters: Node) {
        for parameter in parameters.children() {
            self.annotation(parameter.first);
        }
        self.annotation(parameters.next);
    }

    #[together(first_pass)]
    fn annotation(&mut self, node: Node) {
        if !self.scopes.annotations_are_text {
            self.deferred(node, "an annotation");
        }
    }

    /// Goes over an expression that is evaluated only when asked for.
    #[together(first_pass)]
    fn deferred(&mut self, node: Node, description: &'static str) {
        if node.is_present() && self.open(ScopeKind::Annotation) {
            self.describe_scope(description);
            self.expression(node);
            self.close(Key::NONE);
        }
    }

    #[must_use]
    #[inline(never)]
    fn open_type_parameters(&mut self, group: Node) -> bool {
        self.scope().contains |= contains::LAZY_TYPE;
        if !self.open(ScopeKind::TypeParameters) {
            return false;
        }
        self.scope().description = "the definition of a generic";
        self.note(known::TYPE_PARAMETERS_CELL, symbol::BOUND);
        for parameter in group.children() {
            if self.note_name(parameter, symbol::BOUND) & symbol::BOUND != 0 {
                self.fail_for(parameter, packed!("duplicate type parameter '%'"));
            }
            let kind = usize::from(parameter.detail);
            let is_constrained = kind == TypeParameterKind::Constrained as usize;
            let bound = if is_constrained { "a TypeVar constraint" } else { "a TypeVar bound" };
            self.deferred(parameter.first, bound);
            let default = ["a TypeVar default", "a TypeVarTuple default", "a ParamSpec default"][kind % 3];
            self.deferred(parameter.second(), default);
        }
        true
    }

    /// A simple statement that binds names in some other way than by assignment.
    #[inline(never)]
    fn declaration(&mut self, node: Node) {
        let second = node.second();
        match node.kind {
            Kind::Annotated => self.annotated(node, node.first, second),
            Kind::TypeAlias if WHOLE_LANGUAGE => {
                self.note_name(node.first, symbol::BOUND);
                self.scope().contains |= contains::LAZY_TYPE;
                let is_generic = second.first.exists();
                if !is_generic || self.open_type_parameters(second) {
                    self.deferred(second.next, "a type alias");
                    if is_generic {
                        self.close(Key::of(node).of_type_parameters());
                    }
                }
            }
            Kind::Import => {
                for alias in node.children() {
                    self.imports(alias.word);
                    self.target(alias.first, symbol::BOUND);
                }
            }
            Kind::ImportFrom => {
                if node.first.word == Word::small(0) {
                    self.imports(node.word);
                }
                if !second.exists() && self.scopes.open.depth() != 0 {
                    self.parser.fail(node.first, packed!("import * only allowed at module level"));
                }
                let is_future = node.word == known::FUTURE;
                for alias in second.onward() {
                    self.scopes.annotations_are_text |= is_future && alias.word == known::ANNOTATIONS;
                    self.target(alias.first, symbol::BOUND);
                }
            }
            _ => {
                for name in node.children() {
                    self.declare(node, name, node.kind == Kind::Global);
                }
            }
        }
    }

    fn imports(&mut self, module: Word) {
        let package = known::part(self.parser.lexer.pool.text(module), b'.', 0).unwrap_or_default();
        self.scopes.imports_asyncio |= known::is_listed(package, "asyncio uasyncio");
        if self.scopes.guards == 0 && !self.scopes.is_micropython && matches!(package, [b'm' | b'r' | b'f' | b'u', ..])
        {
            self.scopes.is_micropython = known::is_listed(package, MICROPYTHON_MODULES);
            // MicroPython keeps none, so its libraries are written as if they took no memory.
            if self.scopes.is_micropython && self.parser.options.mode == crate::Mode::Module {
                self.parser.end_docstrings();
            }
        }
    }

    fn declare(&mut self, statement: Node, name: Node, is_global: bool) {
        use symbol::*;
        if !is_global && self.scopes.open.depth() == 0 {
            return self.parser.fail(statement, packed!("nonlocal declaration not allowed at module level"));
        }
        let before = self.note_name(name, if is_global { GLOBAL } else { NONLOCAL });
        let template = packed!(match before {
            _ if before & PRESET != 0 => "name '%' is parameter and %",
            _ if before & USED != 0 => "name '%' is used prior to % declaration",
            _ if before & ANNOTATED != 0 => detailed(packed!("annotated name '%' can't be %")),
            _ if before & BOUND != 0 => "name '%' is assigned to before % declaration",
            _ if before & if is_global { NONLOCAL } else { GLOBAL } != 0 =>
                detailed(packed!("name '%' is nonlocal and global")),
            _ => return,
        });
        self.fail_declaration(statement, name, template, is_global);
    }

    #[cold]
    fn fail_declaration(&mut self, statement: Node, name: Node, template: Packed, is_global: bool) {
        let (span, name) = (statement.span, name.word);
        self.parser.lexer.fail_naming_with(span, template, name, if is_global { "global" } else { "nonlocal" });
    }

    fn annotated(&mut self, node: Node, target: Node, annotation: Node) {
        let value = annotation.next;
        let is_function = self.scope().kind == ScopeKind::Function;
        if target.is_bare(Kind::Name) {
            let before = self.note_name(target, symbol::BOUND | symbol::ANNOTATED);
            if before & (symbol::GLOBAL | symbol::NONLOCAL) != 0 && self.scopes.open.depth() != 0 {
                self.fail_declaration(
                    node,
                    target,
                    detailed(packed!("annotated name '%' can't be %")),
                    before & symbol::GLOBAL != 0,
                );
            }
            if !is_function {
                self.annotation(annotation);
                if self.scope().branches != 0 {
                    self.scope().contains |= contains::CONDITIONAL_ANNOTATION;
                    self.note(known::CONDITIONAL_ANNOTATIONS, symbol::BOUND | symbol::SEEN_LATER);
                }
            }
        } else if value.exists() || target.kind != Kind::Name {
            self.target(target, symbol::BOUND);
        }
        self.expression(value);
    }
}
