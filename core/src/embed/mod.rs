//! The public API: a thin layer over the internals that trusts nothing it is given.
//!
//! Built-ins work with raw values, and keep rules that the compiler cannot check: a handle is used with its own
//! interpreter, a scope makes only a few, a table row tells the truth about its function. An embedder keeps none
//! of them. Here an object is opaque and checked at each use, every operation first makes room for its handles,
//! rows are built by `const fn`s from plain names, and `#[module]` expands to safe code. All of it is generic
//! or unreferenced, so firmware that does not call it does not carry it.

mod builder;
mod call;
mod class;
mod convert;
mod error;
#[cfg(doctest)]
mod guarantees;
mod imports;
mod interpreter;
#[cfg(doctest)]
mod manual;
mod object;
mod printer;
mod python;
mod tables;

pub use builder::Builder;
pub use class::Class;
pub use convert::{Arguments, FromPython, IntoPython};
pub use error::{Error, ErrorKind, Result};
pub use interpreter::Interpreter;
pub use object::{Kept, Object};
pub use printer::Printer;
pub use python::Python;
pub use tables::Module;

use crate::interrupt::Interrupt;
use crate::notes::{Embedding, Ticket};

/// What `#[module]` expands to. It is all safe, but it is no part of the API.
pub mod expansion {
    pub use super::call::{Call, Done, Failed, Loan, Wanted};
    pub use super::tables::{Body, ClassTable, Constant, ConstantRow, Row, Signature};
}

const NO_STATE: &str = "the state is not of this type, or is in use";

impl Embedding {
    fn issue_ticket(&mut self) -> Ticket {
        self.tickets = self.tickets.wrapping_add(1);
        Ticket { issuer: self.issuer, number: self.tickets.try_into().unwrap_or(core::num::NonZeroU32::MAX) }
    }
}
