//! The second pass over a batch: register code.
//!
//! An expression is compiled into the register where its value is wanted, and a local variable is used
//! where it is. Temporaries form a stack above the locals. Like the parser, the generator does not stop
//! for an error: it records the first one, and the stream of statements then ends.

#![forbid(unsafe_code)]

mod annotation;
mod assign;
mod blocks;
mod call;
mod collection;
mod condition;
mod definition;
mod emit;
mod exception;
mod expression;
mod fold;
mod function;
mod import;
mod loops;
mod name;
mod pattern;
mod statement;
mod viper;

use core::ops::Range;

use crate::image::{CodeFlags, MICROPYTHON_BIT};
use crate::isa::Op;
use crate::lexer::{Lexer, RecentNames};
use crate::memory::{Output, Scratch, Stack};
use crate::nest::Nest;
use crate::parser::Parser;
use crate::pool::Pool;
use crate::scope::{Key, ScopeKind, Scopes, contains};
use crate::table::Map;
use crate::tree::{Kind, Node, Tree};
use crate::word::Word;
use crate::{Error, Options, Source, known};
use emit::{Label, Register};
pub use function::Function;

#[repr(C)]
pub struct Generator<'a> {
    functions: Nest<'a, Function<'a>>,
    /// Whether a local must be copied when it is read, because the statement may assign it meanwhile.
    copies_locals: bool,
    /// Whether only a docstring and imports from `__future__` have come so far.
    is_in_prologue: bool,
    has_conditional_annotations: bool,
    /// The line of the instructions being emitted.
    line: u32,
    parser: &'a mut Parser<'a>,
    scopes: &'a mut Scopes<'a>,
    /// Where lists of words are put together. Each user starts at the end, and leaves it as it was.
    words: Stack<'a, u32>,
    /// The same, for the operations of a long sum that wait for their left operand.
    waiting: Stack<'a, Node>,
    /// The values of the names that MicroPython's `const` has declared.
    declared_constants: Map<'a>,
    /// The innermost viper function, and the slots of all that are open.
    viper: viper::Viper,
    slots: Stack<'a, viper::Slot>,
}

impl<'a> Generator<'a> {
    /// Builds everything in the scratch, so that it does not burden the native stack.
    #[inline(never)]
    pub fn create<'s: 'a>(
        source: &'a mut (dyn Source + 's),
        options: &Options,
        scratch: &'a Scratch<'a>,
        output: Output<'a>,
    ) -> Option<&'a mut Self> {
        let (tree, recent) = (Tree::new(scratch)?, scratch.keep(|| RecentNames::NONE)?);
        let parser = scratch.keep(|| {
            Parser::new(Lexer::new(source, Pool::new(scratch, output), recent, scratch), tree, *options, scratch)
        })?;
        let scopes = Scopes::create(scratch, options.micropython)?;
        let functions = Nest::new(scratch, Function::create)?;
        scratch.keep(|| Generator {
            functions,
            copies_locals: false,
            is_in_prologue: true,
            has_conditional_annotations: false,
            line: 1,
            parser,
            scopes,
            words: Stack::new(scratch),
            waiting: Stack::new(scratch),
            declared_constants: Map::new(scratch),
            viper: viper::Viper::NONE,
            slots: Stack::new(scratch),
        })
    }

    /// Compiles the whole source. Returns the length of the image so far, and where in the scratch the
    /// module's own instructions are. They complete it, and may need the room of things that are still in use.
    #[inline(never)]
    pub fn module(&mut self, may_be_lavish: bool) -> Option<(usize, Range<usize>)> {
        self.pool().expect_many();
        self.parser.start(may_be_lavish);
        self.start_function(ScopeKind::Module, known::MODULE_CODE, Key::NONE);
        self.function().flags = CodeFlags::NAMESPACE;
        if self.parser.options.mode == crate::Mode::Expression {
            self.parser.expect_expression();
        }
        while self.batch() {}
        self.parser.release();
        self.finish_annotations();
        self.apply_global_declarations();
        self.leave(Op::ReturnNone, Register::FIRST);
        let main =
            self.functions.current.write_all_but_code(&mut self.parser.lexer.pool).as_entry().unwrap_or(0) as u32;
        if self.parser.lexer.has_failed() || self.parser.lexer.window.unreadable {
            return None;
        }
        let header = main | if self.scopes.is_micropython { MICROPYTHON_BIT } else { 0 };
        let image = &mut self.pool().entries.output;
        *image.first_chunk_mut()? = header.to_le_bytes();
        Some((image.len(), self.function().code.hand_over()))
    }

    /// Whether `module` failed for want of memory that it need not have taken.
    pub fn was_too_lavish(&self) -> bool {
        self.parser.is_lavish && self.words.scratch().is_exhausted()
    }

    /// Why `module` failed.
    pub fn error(&mut self) -> Error {
        self.parser.lexer.error()
    }

    /// Compiles the next few statements at the top of the module. Returns whether there were any.
    fn batch(&mut self) -> bool {
        let batch = self.parser.begin_batch();
        let (count, found) = self.scopes.analyze(self.parser);
        if found & contains::CONDITIONAL_ANNOTATION != 0 && !self.has_conditional_annotations {
            self.has_conditional_annotations = true;
            self.start_conditional_annotations();
        }
        self.parser.repeat_batch(&batch);
        for _ in 0..count {
            let statement = self.parser.statement(0, false);
            self.is_in_prologue &= matches!(statement.kind, Kind::Docstring | Kind::ImportFrom);
            self.statement(statement);
        }
        count != 0
    }

    #[inline(always)]
    fn function(&mut self) -> &mut Function<'a> {
        self.functions.current
    }

    #[inline(always)]
    fn pool(&mut self) -> &mut Pool<'a> {
        &mut self.parser.lexer.pool
    }

    /// Sorts the words from `start` on by their text, with Shell's method, which takes far less code than the library's.
    #[inline(never)]
    fn sort_names(&mut self, start: usize) {
        let (names, pool) = (&mut self.words[start..], &self.parser.lexer.pool);
        let mut gap = names.len();
        while gap > 1 {
            gap = gap / 4 + 1;
            for mut at in gap..names.len() {
                while at >= gap && pool.text(Word(names[at])) < pool.text(Word(names[at - gap])) {
                    names.swap(at, at - gap);
                    at -= gap;
                }
            }
        }
    }

    /// Makes a constant tuple or frozen set of the words from `start` on.
    #[inline(never)]
    fn finish_words(&mut self, tag: u8, start: usize) -> Word {
        let word = self.parser.lexer.pool.collection(tag, self.words.get(start..).unwrap_or_default());
        self.words.truncate(start);
        word
    }
}
