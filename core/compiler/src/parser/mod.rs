//! A recursive-descent parser that hands out one statement at a time.
//!
//! There is no tree for a whole function. A compound statement comes as its header, then the statements
//! of its block, then an `End`. The passes get them a `batch` at a time.

#![forbid(unsafe_code)]

mod annotation;
mod batch;
mod building;
mod call;
mod compound;
mod diagnosis;
mod display;
mod docstring;
mod expression;
mod parameters;
mod pattern;
mod simple;
mod string;

use batch::Trees;
pub use display::Items;

use anthill_macros::together;
use anthill_packed::{Packed, packed};

use crate::WHOLE_LANGUAGE;
use crate::error::{ErrorKind, INVALID_SYNTAX};
use crate::lexer::{Failure, Lexer, Token};
use crate::memory::Scratch;
use crate::table::Set;
use crate::tree::{Kind, Node, Tree, flag};
use crate::word::{Word, class};
use crate::{Mode, Options};

/// Where the next statement is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    LineStart,
    AfterSemicolon,
    /// In a block that is on the same line as its header.
    Inline,
    /// After such a block, whose `End` is due.
    InlineEnd,
}

// The fields are in order of use, because Thumb reaches only the first few cheaply.
#[repr(C)]
pub struct Parser<'a> {
    pub lexer: Lexer<'a>,
    tree: Tree<'a>,
    /// The class whose name mangles private names, or `Word::NONE`.
    pub private: Word,
    stack_limit: usize,
    place: Place,
    trees: Trees,
    /// What the statement being parsed has been found to contain.
    statement_flags: u8,
    docstring_may_come: bool,
    /// The offset from which docstrings are dropped. A statement may be parsed twice, so a flag would not do.
    docstrings_end: u32,
    /// The statement last kept, or the next to replay.
    link: Node,
    node_budget: usize,
    /// Whether the trees may take half of the free memory, and not just a sixth.
    pub is_lavish: bool,
    /// How many nodes there were when the statement began, and its offset.
    statement_mark: usize,
    statement_start: u32,
    /// For finding repeats.
    pub seen: Set<'a>,
    pub options: Options,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub fn new(lexer: Lexer<'a>, tree: Tree<'a>, options: Options, scratch: &'a Scratch<'a>) -> Self {
        Parser {
            lexer,
            tree,
            stack_limit: options.stack_limit,
            place: Place::LineStart,
            trees: Trees::Keep,
            statement_flags: 0,
            docstring_may_come: options.mode == Mode::Module,
            docstrings_end: if options.strip_docstrings { 0 } else { u32::MAX },
            link: Node::NONE,
            node_budget: 0,
            is_lavish: false,
            statement_mark: 0,
            statement_start: 0,
            private: Word::NONE,
            seen: Set::new(scratch),
            options,
        }
    }

    /// Drops the docstrings that follow the statement last parsed.
    pub fn end_docstrings(&mut self) {
        self.docstrings_end = self.docstrings_end.min(self.statement_start + 1);
    }

    fn keeps_docstring(&self) -> bool {
        self.docstring_may_come && self.statement_start < self.docstrings_end
    }

    /// Fails if the source is blank.
    pub fn expect_expression(&mut self) {
        if self.token() == Token::End {
            self.fail_after_block(INVALID_SYNTAX);
        }
    }

    fn parse_statement(&mut self, is_case: bool) -> Node {
        if self.place == Place::InlineEnd || matches!(self.token(), Token::Dedent | Token::End) {
            if self.place != Place::InlineEnd {
                self.advance();
            }
            self.place = Place::LineStart;
            let end = self.begin(Kind::End);
            end.set_detail(self.token() as u8);
            return end;
        }
        if self.options.mode == Mode::Expression {
            return self.lone_expression();
        }
        if self.place == Place::LineStart {
            let header = if WHOLE_LANGUAGE && is_case { self.case_header() } else { self.compound_header() };
            if header.exists() {
                return header;
            }
        }
        let statement = self.simple_statement();
        self.docstring_may_come = false;
        let is_inline = self.place == Place::Inline;
        if self.accept(Token::Semicolon) && self.token() != Token::Newline {
            self.place = if is_inline { Place::Inline } else { Place::AfterSemicolon };
        } else {
            if !self.accept(Token::Newline) {
                self.fail_after(statement.last);
            }
            self.place = if is_inline { Place::InlineEnd } else { Place::LineStart };
        }
        statement
    }

    /// The whole source, as a `Return`.
    fn lone_expression(&mut self) -> Node {
        self.accept(Token::Indent);
        let statement = self.begin(Kind::Return);
        let value = self.expressions();
        self.add(statement, value);
        while self.accept(Token::Newline) || self.accept(Token::Dedent) {}
        if self.token() != Token::End {
            self.fail_after(value);
        }
        statement
    }

    /// The node's name, mangled if it is private to a class.
    #[together(both_passes)]
    pub fn name(&mut self, node: Node) -> Word {
        if node.has(flag::PRIVATE) && self.private != Word::NONE { self.mangle(node.word) } else { node.word }
    }

    #[together(first_pass)]
    fn mangle(&mut self, name: Word) -> Word {
        let pool = &mut self.lexer.pool;
        let (text, class_name) = (pool.text(name), pool.text(self.private));
        let underscores = class_name.iter().take_while(|&&byte| byte == b'_').count();
        if matches!(text, [.., b'_', b'_']) || text.iter().any(|&byte| byte == b'.') || underscores == class_name.len()
        {
            return name;
        }
        let start = pool.draft.len();
        pool.draft.push(b'_');
        pool.draft_text(self.private);
        pool.draft_text(name);
        let mangled = pool.finish(class::NAME, start + underscores);
        pool.draft.truncate(start);
        mangled
    }

    /// Fails if there is too little native stack to go deeper.
    #[together(both_passes)]
    pub fn is_too_deep(&mut self) -> bool {
        let marker = core::mem::MaybeUninit::<u8>::uninit();
        (&raw const marker).addr() < self.stack_limit && self.fail_too_deep()
    }

    /// Returns true.
    #[cold]
    #[inline(never)]
    pub fn fail_too_deep(&mut self) -> bool {
        self.lexer.fail_as(ErrorKind::TooDeep, self.lexer.token_span(), packed!("too deeply nested"), &[]);
        true
    }

    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, node: Node, message: Packed) {
        self.lexer.fail(node.span, message);
    }

    #[cold]
    #[inline(never)]
    pub fn fail_naming(&mut self, node: Node, template: Packed, name: Word) {
        self.lexer.fail_naming(node.span, template, name);
    }

    #[cold]
    #[inline(never)]
    pub fn fail_with(&mut self, node: Node, template: Packed, argument: &str) {
        self.lexer.fail_with(node.span, template, argument);
    }

    /// Parses from the start of a line, and goes back there with no error if the answer is `Node::NONE`.
    fn attempt(&mut self, parse: fn(&mut Self) -> Node) -> Node {
        let cursor = self.lexer.cursor;
        let node = parse(self);
        let is_hopeless = |failure: &Failure| failure.is_lexical || failure.error.kind != ErrorKind::Syntax;
        if !node.exists() && !self.lexer.failure.as_ref().is_some_and(is_hopeless) {
            (self.lexer.cursor, self.lexer.failure) = (cursor, None);
            self.lexer.brackets.clear();
        }
        node
    }
}
