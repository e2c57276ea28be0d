//! Anthill's compiler: Python source in, a position-independent code image out.

#![no_std]

mod error;
pub mod image;
mod intrinsic;
pub mod isa;
mod source;
mod word;

use core::mem::MaybeUninit;

pub use error::{Error, ErrorKind};
pub use intrinsic::Intrinsic;
pub use source::{Source, Unreadable};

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
    pub strip_annotations: bool,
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
pub fn compile(_source: &mut dyn Source, _options: &Options, _scratch: &mut [MaybeUninit<u8>]) -> Result<usize, Error> {
    Err(Error::new(ErrorKind::Syntax, "this build has no code generator", &[]))
}
