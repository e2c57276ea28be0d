#![doc = include_str!("../README.md")]
#![no_std]
#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]
#![cfg_attr(not(feature = "unstable"), warn(missing_docs), allow(dead_code, unused_imports))]

extern crate alloc;
// The macros name the crate, so that they work inside it and out.
extern crate self as anthill_core;

mod console;
mod embed;
mod frozen;
mod interpreter;
mod interrupt;
mod notes;
mod outer;
pub mod platform;

// The internals keep rules that the compiler cannot check, so only this project's own crates see them.
#[cfg(feature = "unstable")]
pub mod error;
#[cfg(feature = "unstable")]
pub mod events;
#[cfg(feature = "unstable")]
pub mod features;
#[cfg(feature = "unstable")]
pub mod files;
#[cfg(feature = "unstable")]
pub mod heap;
#[cfg(feature = "unstable")]
pub mod import;
#[cfg(feature = "unstable")]
pub mod modules;
#[cfg(feature = "unstable")]
pub mod names;
#[cfg(feature = "unstable")]
pub mod object;
#[cfg(feature = "unstable")]
pub mod prelude;
#[cfg(feature = "unstable")]
pub mod repl;
#[cfg(feature = "unstable")]
pub mod report;
#[cfg(feature = "unstable")]
pub mod text;
#[cfg(feature = "unstable")]
pub mod types;
#[cfg(feature = "unstable")]
pub mod vm;

#[cfg(not(feature = "unstable"))]
mod error;
#[cfg(not(feature = "unstable"))]
mod events;
#[cfg(not(feature = "unstable"))]
mod features;
#[cfg(not(feature = "unstable"))]
mod files;
#[cfg(not(feature = "unstable"))]
mod heap;
#[cfg(not(feature = "unstable"))]
mod import;
#[cfg(not(feature = "unstable"))]
mod modules;
#[cfg(not(feature = "unstable"))]
mod names;
#[cfg(not(feature = "unstable"))]
mod object;
#[cfg(not(feature = "unstable"))]
mod prelude;
#[cfg(not(feature = "unstable"))]
mod repl;
#[cfg(not(feature = "unstable"))]
mod report;
#[cfg(not(feature = "unstable"))]
mod text;
#[cfg(not(feature = "unstable"))]
mod types;
#[cfg(not(feature = "unstable"))]
mod vm;

#[doc = include_str!("embed/module.md")]
pub use anthill_macros::module;
#[doc(hidden)]
pub use embed::expansion as __expansion;
pub use embed::{
    Arguments, Builder, Class, Error, ErrorKind, FromPython, Interpreter, IntoPython, Kept, Module, Object, Printer,
    Python, Result,
};
pub use frozen::Frozen;
#[doc(hidden)]
pub use frozen::FrozenImage;
pub use heap::NoHeap;
pub use interpreter::Stop;
pub use interrupt::Interrupt;
#[cfg(feature = "unstable")]
pub use {
    heap::Settings,
    interpreter::{Runtime, serve},
};
