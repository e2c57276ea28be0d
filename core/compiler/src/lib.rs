//! Anthill's compiler: Python source in, a position-independent code image out.
//!
//! The `parser` hands out one statement at a time. For each batch of statements, `scope`
//! finds what their scopes bind, and then `generator` emits their code and writes each function to the image
//! as soon as it ends. Everything lives in the caller's scratch `memory`, and no Python runs.

#![no_std]
#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]
#![expect(clippy::result_large_err, reason = "an error holds its message, as there is no heap to put it in")]
#![expect(clippy::manual_contains, reason = "`contains` on bytes links in a large `memchr`")]

mod error;
mod generator;
pub mod image;
mod intrinsic;
pub mod isa;
mod known;
mod lexer;
#[allow(unsafe_code)]
mod memory;
mod nest;
mod parser;
mod pool;
mod scope;
mod source;
mod table;
mod tree;
pub mod unpack;
pub mod viper;
mod word;

use core::mem::MaybeUninit;

pub use error::{Error, ErrorKind};
pub use intrinsic::{Intrinsic, TypeParameterKind};
pub use lexer::character_named;
pub use source::{Source, Unreadable};

/// Whether the build has the syntax that everyday programs do without, and every wording of an error.
const WHOLE_LANGUAGE: bool = cfg!(feature = "whole-language");
const VIPER: bool = cfg!(feature = "viper");

/// What the source is, as in the third argument of Python's `compile`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Module,
    /// One expression, whose value the code returns.
    Expression,
    /// Like a module, but expression statements outside functions and classes go to `Intrinsic::Display`.
    Interactive,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    /// The lowest address that the native stack may reach, give or take 512 bytes. Zero sets no limit.
    pub stack_limit: usize,
    pub strip_docstrings: bool,
    /// Drops `assert` statements and makes `__debug__` false.
    pub strip_asserts: bool,
    /// Marks the code as written for MicroPython even if it imports nothing that shows it.
    pub micropython: bool,
    /// The source was a `str`, so a coding line means nothing.
    pub decoded: bool,
}

/// Compiles `source` and returns the length of the image, which is left at the start of `scratch`.
///
/// Only the two ends of `scratch` are touched. The instructions are aligned if `scratch` is.
pub fn compile(source: &mut dyn Source, options: &Options, scratch: &mut [MaybeUninit<u8>]) -> Result<usize, Error> {
    let mut may_be_lavish = true;
    let (length, instructions) = loop {
        let mut memory = memory::Scratch::new(scratch);
        let (memory, output) = memory.split();
        let Some(generator) = generator::Generator::create(source, options, memory, output) else {
            return Err(Error::new(ErrorKind::OutOfMemory));
        };
        match generator.module(may_be_lavish) {
            Some(parts) => break parts,
            None if generator.was_too_lavish() => may_be_lavish = false,
            None => return Err(generator.error()),
        }
    };
    let total = length + instructions.len();
    scratch.copy_within(instructions, length);
    Ok(total)
}
