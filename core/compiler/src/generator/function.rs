//! The state of a function being compiled, and its record in the image.

use anthill_macros::together;

use super::Generator;
use super::blocks::Block;
use super::emit::Register;
use crate::image::{CodeFlags, HAS_PLACE, OF_CLASS};
use crate::isa::{Op, WORD};
use crate::known;
use crate::memory::{Scratch, Stack};
use crate::pool::Pool;
use crate::scope::{Key, ScopeKind, contains, symbol};
use crate::table::{Map, Set};
use crate::word::{Word, class, zigzag};

/// A name's `symbol` bits, and above them its register if it has one.
#[derive(Clone, Copy)]
pub struct Symbol(pub u32);

impl Symbol {
    pub fn new(bits: u32, register: Register) -> Symbol {
        Symbol(bits | register.0 << 16)
    }

    #[inline(always)]
    pub fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }

    #[inline(always)]
    pub fn register(self) -> Register {
        Register(self.0 >> 16)
    }
}

/// Set in the key of a class's own cell, so that it differs from a name that the class body binds.
/// In the table of globals it marks a store. The word of a name is even.
pub const TWIN: u32 = 1;

// The fields are in order of use, because Thumb reaches only the first few cheaply.
#[repr(C)]
pub struct Function<'a> {
    pub is_reachable: bool,
    pub kind: ScopeKind,
    pub is_viper: bool,
    pub flags: CodeFlags,
    pub code: Stack<'a, u32>,
    /// The first free register, the first that is no local, and the first that was never used.
    pub top: Register,
    pub locals_end: Register,
    pub most: Register,
    /// The locals that are certainly assigned here.
    pub assigned: u32,
    /// The line of the last instruction, and the offset at which it began.
    pub line: u32,
    pub line_start: u32,
    /// The variables of the inlined comprehensions that are open, innermost last.
    pub inlined: Stack<'a, (Word, Symbol)>,
    pub comprehensions: u32,
    pub contains: u32,
    /// How many compound statements are open.
    pub branches: u32,
    pub name: Word,
    pub qualified_name: Word,
    pub doc: Word,
    /// The annotations that are kept as text.
    pub annotations: Word,
    pub first_line: u32,
    /// Positional, positional-only and keyword-only.
    pub parameter_counts: [u16; 3],
    pub has_annotations: bool,
    pub is_defined_once: bool,
    pub blocks: Stack<'a, Block>,
    pub symbols: Map<'a>,
    pub constants: Set<'a>,
    pub globals: Set<'a>,
    pub captures: Map<'a>,
    pub lines: Stack<'a, u8>,
    pub handlers: Stack<'a, u8>,
    pub variables: Stack<'a, u8>,
    /// The register after that of the last variable listed.
    next_listed: Register,
    /// In a class: the attributes that its methods assign on `self`.
    pub attributes: Set<'a>,
    /// In a class or module: its `__annotate__` function, which grows with each annotated variable.
    pub annotator: Option<&'a mut Function<'a>>,
}

impl<'a> Function<'a> {
    pub fn create(scratch: &'a Scratch<'a>) -> Option<&'a mut Self> {
        scratch.keep(|| Function {
            is_reachable: false,
            kind: ScopeKind::Module,
            is_viper: false,
            flags: CodeFlags(0),
            code: Stack::new(scratch),
            top: Register::FIRST,
            locals_end: Register::FIRST,
            most: Register::FIRST,
            assigned: 0,
            line: 0,
            line_start: 0,
            inlined: Stack::new(scratch),
            comprehensions: 0,
            contains: 0,
            branches: 0,
            name: Word::NONE,
            qualified_name: Word::NONE,
            doc: Word::NONE,
            annotations: Word::NONE,
            first_line: 0,
            parameter_counts: [0; 3],
            has_annotations: false,
            is_defined_once: false,
            blocks: Stack::new(scratch),
            symbols: Map::new(scratch),
            constants: Set::new(scratch),
            globals: Set::new(scratch),
            captures: Map::new(scratch),
            lines: Stack::new(scratch),
            handlers: Stack::new(scratch),
            variables: Stack::new(scratch),
            next_listed: Register::FIRST,
            attributes: Set::new(scratch),
            annotator: None,
        })
    }

    /// Whether names are bound in a mapping, and not in registers.
    #[inline(always)]
    pub fn has_namespace(&self) -> bool {
        matches!(self.kind, ScopeKind::Module | ScopeKind::Class)
    }

    /// The instructions from here on are on `line`.
    #[together(second_pass)]
    pub fn note_line(&mut self, line: u32) {
        let at = self.code.len() as u32;
        let (words, step) = (at - self.line_start, line.wrapping_sub(self.line));
        self.lines.push_varint(words << 2 | if step < 4 { step } else { 0 });
        if step >= 4 {
            self.lines.push_varint(zigzag(step as i32));
        }
        (self.line, self.line_start) = (line, at);
    }

    #[together(second_pass)]
    pub fn write_all_but_code(&mut self, pool: &mut Pool) -> Word {
        let (word, start) = (Word::entry(pool.entries.output.len()), pool.draft.len());
        pool.entries.varint(class::TAGGED.into());
        pool.entries.section(&self.handlers);
        let mut position = 0;
        while let Some((name, from)) = self.captures.at(position) {
            pool.draft.push_varint(name);
            pool.draft.push_varint(from);
            position += 1;
        }
        pool.finish_section(start);
        let flags = self.flags.0 | if self.handlers.is_empty() { 0 } else { CodeFlags::HAS_HANDLERS.0 };
        let [positional, positional_only, keyword_only] = self.parameter_counts;
        let mut facts = &[
            flags.into(),
            self.most.index() << 1 | u32::from(self.is_defined_once),
            positional.into(),
            self.name.0,
            self.first_line,
            if self.qualified_name == self.name { 0 } else { self.qualified_name.0 },
            self.doc.0,
            self.annotations.0,
            keyword_only.into(),
            positional_only.into(),
        ][..];
        while let [rest @ .., 0] = facts {
            facts = rest;
        }
        for (numbers, mask) in [(facts, 0), (self.constants.keys(), 0), (self.globals.keys(), TWIN)] {
            for &number in numbers {
                pool.draft.push_varint(number & !mask);
            }
            pool.finish_section(start);
        }
        pool.entries.section(&self.variables);
        pool.entries.section(&self.lines);
        pool.entries.varint(self.code.len() as u32);
        let output = &mut pool.entries.output;
        output.extend(&[0; WORD][..output.len().wrapping_neg() % WORD]);

        self.constants.clear();
        self.globals.clear();
        self.captures.clear();
        self.handlers.clear();
        self.variables.clear();
        self.next_listed = Register::FIRST;
        self.lines.clear();
        word
    }

    pub fn list_parameter(&mut self, name: Word, is_cell: bool) {
        self.list_variable(name, Symbol::new(if is_cell { symbol::CAPTURED } else { 0 }, self.next_listed), false);
    }

    /// Lists a variable. One with a range must be followed by its start and end.
    #[together(second_pass)]
    pub fn list_variable(&mut self, name: Word, symbol: Symbol, has_range: bool) {
        let (register, is_cell) = (symbol.register(), symbol.has(symbol::CAPTURED));
        let has_place = has_range || is_cell || register != self.next_listed;
        self.next_listed = register.plus(1);
        self.variables.push_varint(if has_place { name.0 | HAS_PLACE } else { name.0 });
        if has_place {
            self.variables.push_varint(register.index() << 2 | u32::from(has_range) << 1 | u32::from(is_cell));
        }
    }
}

impl Generator<'_> {
    /// Starts a function inside the current one, on the current line. Returns whether it could.
    #[must_use]
    #[together(second_pass)]
    pub(super) fn enter_function(&mut self, kind: ScopeKind, name: Word, key: Key) -> bool {
        let outer = self.function();
        let runs_once = outer.kind == ScopeKind::Module || outer.kind == ScopeKind::Class && outer.is_defined_once;
        // An expression may be the condition of a loop, which is outside the loop's block.
        let is_statement = kind != ScopeKind::Generator && name != known::LAMBDA_CODE;
        let is_defined_once = runs_once && is_statement && outer.blocks.is_empty();
        let is_entered = !self.parser.is_too_deep() && self.functions.enter();
        if is_entered {
            self.function().is_defined_once = is_defined_once;
            self.start_function(kind, name, key);
        }
        is_entered
    }

    /// Gives the variables their registers, and emits what comes before the body.
    #[together(second_pass)]
    pub(super) fn start_function(&mut self, kind: ScopeKind, name: Word, key: Key) {
        let line = self.line;
        let function = self.function();
        (function.is_reachable, function.kind, function.assigned) = (true, kind, 0);
        (function.line, function.line_start, function.first_line) = (line, 0, line);
        (function.name, function.qualified_name) = (name, name);
        (function.doc, function.annotations) = (Word::NONE, Word::NONE);
        (function.top, function.most, function.has_annotations) = (Register::FIRST, Register::FIRST, false);
        function.parameter_counts = [u16::from(function.has_namespace()), 0, 0];
        function.symbols.clear();
        function.attributes.clear();
        if function.has_namespace() {
            self.temporary();
        }
        let mut summary = self.scopes.summary(key);
        let (found, free_names) = (summary.contains, self.words.len());
        while let Some((name, bits)) = self.scopes.next_symbol(&mut summary) {
            if bits & symbol::FREE != 0 {
                self.words.push(name.0);
            }
            if bits & symbol::DECLARED == 0 {
                continue;
            }
            let has_register = !self.function().has_namespace() && bits & (symbol::GLOBAL | symbol::NONLOCAL) == 0;
            let symbol = Symbol::new(bits, if has_register { self.temporary() } else { Register::FIRST });
            self.function().symbols.push(name.0, symbol.0);
            if has_register {
                self.function().list_variable(name, symbol, false);
                if symbol.has(symbol::CAPTURED) {
                    self.emit1(Op::MakeCell, symbol.register());
                }
            }
        }
        if self.words.len() > free_names {
            self.capture_in_order(free_names);
        }
        let is_async = found & contains::ASYNC_DEF != 0;
        let flags = match kind {
            ScopeKind::Generator if found & contains::AWAIT != 0 => CodeFlags::ASYNC_GENERATOR,
            ScopeKind::Generator => CodeFlags::GENERATOR,
            ScopeKind::Class => CodeFlags::NAMESPACE | CodeFlags::CLASS_BODY,
            _ if is_async && found & contains::YIELD != 0 => CodeFlags::ASYNC_GENERATOR,
            _ if is_async => CodeFlags::COROUTINE,
            _ if found & (contains::WAITS | contains::LOOSE_AWAIT) != 0 => CodeFlags::GENERATOR | CodeFlags::WAITS,
            _ if found & contains::YIELD != 0 => CodeFlags::GENERATOR,
            _ => CodeFlags(0),
        };
        let function = self.function();
        (function.contains, function.flags, function.locals_end) = (found, flags, function.top);
        if flags.intersects(CodeFlags::GENERATOR | CodeFlags::COROUTINE | CodeFlags::ASYNC_GENERATOR) {
            self.emit1(Op::MakeGenerator, Register::FIRST);
        }
        if matches!(kind, ScopeKind::Function | ScopeKind::Generator | ScopeKind::Class) {
            self.qualify(name);
        }
    }

    /// Makes the closure of the words from `start` on, in the order of their names as CPython does.
    #[inline(never)]
    fn capture_in_order(&mut self, start: usize) {
        self.sort_names(start);
        for index in start..self.words.len() {
            self.capture(self.functions.depth(), Word(self.words[index]));
        }
        self.words.truncate(start);
    }

    fn qualify(&mut self, name: Word) {
        let mut level = self.functions.depth() - 1;
        while self.functions.at(level).kind.sees_class() {
            level -= 1;
        }
        let outer = self.functions.at(level);
        let is_global = outer.symbols.get(name.0).is_some_and(|bits| bits & symbol::GLOBAL != 0);
        if level == 0 || is_global {
            return;
        }
        let (mut prefix, outer_kind, outer_name) = (outer.qualified_name, outer.kind, outer.name);
        if prefix.0 & OF_CLASS != 0 {
            prefix = self.pool().qualify(Word(prefix.0 ^ OF_CLASS), false, outer_name);
            self.functions.at(level).qualified_name = prefix;
        }
        self.function().qualified_name = match (outer_kind, self.function().kind) {
            (ScopeKind::Class, ScopeKind::Function) => Word(prefix.0 | OF_CLASS),
            _ => self.pool().qualify(prefix, outer_kind == ScopeKind::Function, name),
        };
    }

    /// Ends the current function, and pushes a function object made of it in the one around it.
    #[together(second_pass)]
    pub(super) fn push_finished_function(&mut self) -> Register {
        self.leave(Op::ReturnNone, Register::FIRST);
        let code = self.write_function();
        self.functions.leave();
        self.push_function(code)
    }

    /// The same, for a function whose last act is to return a value.
    #[inline(never)]
    pub(super) fn push_function_returning(&mut self, value: Register) -> Register {
        self.leave(Op::Return, value);
        self.push_finished_function()
    }

    #[together(second_pass)]
    pub(super) fn push_function(&mut self, code: Word) -> Register {
        let (register, index) = (self.temporary(), self.constant_index(code));
        self.emit_long(Op::MakeFunction, register, index);
        register
    }

    /// Moves the current function to the image, and returns it as a constant.
    #[together(second_pass)]
    pub(super) fn write_function(&mut self) -> Word {
        let word = self.functions.current.write_all_but_code(&mut self.parser.lexer.pool);
        let code = &mut self.functions.current.code;
        self.parser.lexer.pool.entries.output.extend_words(code);
        code.clear();
        word
    }

    /// Gives a class body a cell that its inner scopes know as `name`.
    pub(super) fn add_class_cell(&mut self, name: Word) -> Register {
        let register = self.temporary();
        if name == known::CLASS_DICT {
            self.copy(register, Register::FIRST);
        }
        self.emit1(Op::MakeCell, register);
        let function = self.function();
        function.symbols.push(name.0 | TWIN, Symbol::new(symbol::BOUND | symbol::CAPTURED, register).0);
        function.locals_end = function.top;
        register
    }
}
