//! Plain data that parts of the core keep for each interpreter. Values belong in `Root` instead.
//!
//! The types are here, in the kernel, also for what only a layer above it reads.

use core::any::Any;
use core::cell::Cell;

use crate::events::Events;
use crate::features::HAS_OS;
use crate::frozen::Frozen;
use crate::heap::{Handle, Vm};
use crate::interrupt::Interrupt;
use crate::object::NativeModule;
use crate::platform::Console;
use crate::types::int::DigitLimit;
use crate::types::str::Str;

#[derive(Default)]
pub(crate) struct Notes {
    pub digit_limit: DigitLimit,
    pub console: Console,
    /// The embedder's modules.
    pub modules: &'static [&'static NativeModule],
    pub frozen: &'static [Frozen],
    /// Whether the REPL is in raw mode.
    pub is_raw: bool,
    /// Whether something entered at the REPL has shown that it is MicroPython.
    pub prompt_is_micropython: bool,
    /// Whether the last byte that `sys.stdin` read was a CR.
    pub read_return: bool,
    pub events: Events,
    pub writing: Writing,
    /// Whether the folders that a board starts with are known to have no module with the name of a built-in one.
    pub nothing_replaces_modules: bool,
    /// Whether a filesystem in Rust is waiting for a block device in Python.
    pub is_in_filesystem: bool,
    /// Whether some code has the address of a builtin that is not in the module `builtins`.
    pub remembers_other_builtins: Cell<bool>,
    pub is_finalizing: bool,
    pub is_running_watchers: bool,
    #[cfg(debug_assertions)]
    pub allocation_gate: Option<crate::heap::AllocationGate>,
    pub embedding: Embedding,
    /// What `micropython.opt_level` and `heap_lock` have set.
    pub optimization: u8,
    pub heap_locks: u8,
    pub gc_is_disabled: bool,
    pub gc_threshold: Option<isize>,
}

impl Vm<'_> {
    /// Without an operating system it is always a serial line.
    #[inline(always)]
    pub(crate) fn console(&self) -> Console {
        if HAS_OS { self.notes.console } else { Console::Serial }
    }
}

/// What has happened to files since the filesystems were last synced.
#[derive(Clone, Copy, Default)]
pub(crate) struct Writing {
    pub has_written: bool,
    /// Whether the running program, or entry at the REPL, has opened a file for writing.
    pub has_opened: bool,
}

/// What an interpreter that was made by a [`Builder`](crate::Builder) keeps besides. Any other leaves it empty.
#[derive(Default)]
pub(crate) struct Embedding {
    /// Its lifetime is really the interpreter's.
    pub state: Option<&'static mut dyn Any>,
    pub interrupt: Option<&'static Interrupt>,
    pub imports: Imports,
    /// Scripts must not reach memory by its address.
    pub forbids_raw_memory: bool,
    pub on_drop: Option<fn(&mut Vm)>,
    pub has_panicked: bool,
    /// Tells this interpreter from others, and from earlier ones in the same memory.
    pub issuer: u32,
    pub tickets: u32,
    /// Stands for the exception in `Root::LatestError`.
    pub latest_error: Option<Ticket>,
}

/// Names something that an interpreter holds for Rust code. It is looked up and never followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket {
    pub issuer: u32,
    pub number: core::num::NonZeroU32,
}

type Guard = for<'s> fn(Handle<Str>, &mut Vm<'s>) -> crate::error::Result<Option<Handle<'s>>>;

/// How `embed/imports.rs` keeps a script to the modules that it was given.
#[derive(Default)]
pub(crate) struct Imports {
    pub guard: Option<Guard>,
    /// Set while the guard looks for a module that may only be a file or the embedder's.
    pub hides_library: bool,
    /// Set when the next import is one that a built-in needs.
    pub is_for_built_in: bool,
    /// `None` allows the whole library.
    pub allowed: Option<&'static [&'static str]>,
    /// The package, not given but needed, that is being imported.
    pub needed: Option<&'static str>,
}
