//! The object model: types, attribute lookup, descriptors, calls and the operator protocols.

mod args;
pub mod attribute;
mod by_name;
pub(crate) mod cache;
pub mod class;
mod convert;
pub mod descriptor;
pub mod instance;
mod module;
mod native;
mod native_type;
pub mod protocol;
mod subtyping;

pub use anthill_compiler::isa::{BinaryOp, CompareOp};
pub use args::Args;
pub use class::{Class, Type};
pub use convert::{FromPython, IntoPython, Returned};
pub use module::{Constant, NativeModule};
pub use native::{Native, NativeCall, NativeKind, signature};
pub use native_type::{ClassConstants, NativeType, TypeFlags};
