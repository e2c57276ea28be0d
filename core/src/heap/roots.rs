//! The values that the interpreter itself keeps alive.

use core::ops::Index;

use super::{Field, Vm};

/// `vm[Root::Modules]` is the field for one.
#[derive(Clone, Copy)]
pub enum Root {
    /// The exception that is being raised, or just its class until the instance is needed.
    Pending,
    /// The one argument of a pending class.
    PendingArgument,
    /// Raised when there is no room even for a `MemoryError`.
    SpareMemoryError,
    /// What the frame that Rust called has returned or yielded.
    Result,
    Interned,
    Identities,
    DueWatchers,
    /// The first of the code objects that remember where their globals are.
    WarmCode,
    /// The `builtins` module.
    Builtins,
    /// The dict that is `sys.modules`.
    Modules,
    /// The `sys` and `__main__` modules.
    Sys,
    Main,
    /// The containers whose `repr` is being made, in a list.
    InRepr,
    /// The class, once it has been made.
    ExceptionGroup,
    /// What an embedder's `Kept`s stand for, in a dict by number.
    Kept,
    /// The exception that an embedder was last told of.
    LatestError,
    /// In an embedder's interpreter, `sys.modules` and the dict of modules that only the library may import.
    ModuleDicts,
    /// The tables that speed up indexing text that is not ASCII, in a dict by address.
    TextIndexes,
    /// The compiled forms of the formats that `struct` used last, in a dict.
    StructFormats,
    /// The calls that `micropython.schedule` has yet to make, in a list: each function, then its argument.
    Scheduled,
    /// Whatever a board keeps for its hardware, such as handlers.
    Board,
    /// The mounted filesystems, and the current directory while that is in one of them.
    Mounts,
    MountedDirectory,
    Count,
}

impl Index<Root> for Vm<'_> {
    type Output = Field;

    #[inline(always)]
    fn index(&self, root: Root) -> &Field {
        &self.roots[root as usize]
    }
}
