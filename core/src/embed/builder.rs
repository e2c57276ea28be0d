//! Setting an interpreter up.

use core::any::Any;
use core::mem::{MaybeUninit, transmute};
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use super::{Error, ErrorKind, Interpreter, Interrupt, Module, Python, Result, class, imports};
use crate::features::HAS_OS;
use crate::frozen::Frozen;
use crate::heap::{Settings, Vm};
use crate::interpreter::{Runtime, append_to, serve_with};
use crate::object::NativeModule;
use crate::platform::Platform;

const KIB: usize = 1024;
const DEFAULT_STACK_SIZE: usize = if HAS_OS { 1024 * KIB } else { 16 * KIB };
/// What may run between two checks of the native stack. Frames are far larger without optimisation.
const STACK_MARGIN: usize = match (HAS_OS, cfg!(debug_assertions)) {
    (true, true) => 192 * KIB,
    (true, false) | (false, true) => 32 * KIB,
    (false, false) => 3 * KIB,
};

/// Says what an [`Interpreter`] is given. It has nothing else: no module but `builtins`, and no raw memory.
#[must_use]
pub struct Builder<'m> {
    memory: &'m mut [MaybeUninit<u8>],
    platform: &'m mut dyn Platform,
    given: Given<'m>,
}

#[derive(Default)]
struct Given<'m> {
    state: Option<&'m mut dyn Any>,
    modules: &'m [&'static NativeModule],
    frozen: &'static [Frozen],
    allowed: Option<&'static [&'static str]>,
    allows_raw_memory: bool,
    search_path: &'m [&'m str],
    interrupt: Option<&'static Interrupt>,
    stack_size: usize,
    stress: bool,
}

impl<'m> Builder<'m> {
    pub(super) fn new(memory: &'m mut [MaybeUninit<u8>], platform: &'m mut dyn Platform) -> Self {
        Builder {
            memory,
            platform,
            given: Given { allowed: Some(&[]), stack_size: DEFAULT_STACK_SIZE, ..Given::default() },
        }
    }

    /// Lets scripts import these modules of yours.
    pub fn modules(mut self, modules: &[&'static Module]) -> Self {
        // The list goes at the start of the memory, so that it can be written in place in the call.
        // SAFETY: any bytes can be seen as uninitialised references, and the other way round.
        #[allow(unsafe_code)]
        let (_, slots, _) = unsafe { self.memory.align_to_mut::<MaybeUninit<&NativeModule>>() };
        let Some((list, rest)) = slots.split_at_mut_checked(self.given.modules.len() + modules.len()) else {
            return Builder { memory: &mut [], ..self };
        };
        let all = self.given.modules.iter().copied().chain(modules.iter().map(|module| module.native()));
        list.iter_mut().zip(all).for_each(|(slot, module)| _ = slot.write(module));
        // SAFETY: as above, and each slot of the list has been written.
        #[allow(unsafe_code)]
        let (modules, (_, memory, _)) = unsafe { (list.assume_init_ref(), rest.align_to_mut()) };
        self.given.modules = modules;
        Builder { memory, ..self }
    }

    /// Lets scripts import Python modules of yours that [`frozen_modules!`](crate::frozen_modules) gives.
    pub fn frozen(mut self, modules: &'static [Frozen]) -> Self {
        self.given.frozen = modules;
        self
    }

    /// Lets scripts import these modules of the library, if the build has them, and their submodules.
    ///
    /// Any other is not found, whether by `import`, `__import__`, `importlib` or `sys.modules`. A module still
    /// imports what it needs for itself, and may show that as an attribute.
    ///
    /// ```
    /// # use anthill_core::{Interpreter, Printer};
    /// # let (mut memory, mut console) = ([core::mem::MaybeUninit::uninit(); 200_000], Printer::new(|_| ()));
    /// let mut python = Interpreter::builder(&mut memory, &mut console).allow(&["gc"]).build()?;
    /// python.run("import gc")?;
    /// assert_eq!(python.run("import sys").unwrap_err().to_string(), "ModuleNotFoundError: No module named 'sys'");
    /// # Ok::<(), anthill_core::Error>(())
    /// ```
    pub fn allow(mut self, modules: &'static [&'static str]) -> Self {
        self.given.allowed = Some(modules);
        self
    }

    /// Lets scripts import all of the library that the build has, except what reaches raw memory.
    pub fn allow_library(mut self) -> Self {
        self.given.allowed = None;
        self
    }

    /// Lets scripts read and write any address, with `uctypes` and viper functions.
    ///
    /// # Safety
    /// Every script must be as trustworthy as `unsafe` Rust.
    #[allow(unsafe_code)]
    pub unsafe fn allow_raw_memory(mut self) -> Self {
        self.given.allows_raw_memory = true;
        self
    }

    /// Lends the interpreter a value, such as your peripherals. A Rust function reaches it through a `#[state]`
    /// parameter, and you through [`Interpreter::state`].
    pub fn state(mut self, state: &'m mut dyn Any) -> Self {
        self.given.state = Some(state);
        self
    }

    /// The folders, among the platform's files, that `import` looks in. The empty string is the current one.
    pub fn search_path(mut self, folders: &'m [&'m str]) -> Self {
        self.given.search_path = folders;
        self
    }

    /// Lets `interrupt` stop scripts.
    pub fn interrupt(mut self, interrupt: &'static Interrupt) -> Self {
        self.given.interrupt = Some(interrupt);
        self
    }

    /// How many bytes of native stack are free below the call of [`build`](Self::build): by default 16 KiB, or with
    /// an operating system 1 MiB. A script that would need more gets a `RecursionError`.
    ///
    /// As for any Rust code, the stack overflows if it is smaller than that.
    pub fn stack_size(mut self, bytes: usize) -> Self {
        self.given.stack_size = bytes;
        self
    }

    /// Collects garbage and moves every object at each allocation. It is very slow, and is for tests.
    pub fn stress_collector(mut self) -> Self {
        self.given.stress = true;
        self
    }

    /// Starts the interpreter. It fails if the memory or the stack is too small, or if the feature
    /// `one-interpreter` is on and there is one already.
    pub fn build(mut self) -> Result<Interpreter<'m>> {
        let runtime = Runtime::new(self.memory, self.platform, self.given.settings()?).ok_or_else(cannot_start)?;
        // SAFETY: the interpreter lasts no longer than `'m`, and there is no other.
        #[allow(unsafe_code)]
        unsafe { self.given.hand_to(runtime.vm) }.map(|()| Interpreter { runtime })
    }

    /// Is a board's main loop, as MicroPython has it: runs `boot.py` and `main.py` if the platform has them, and then
    /// the REPL, with the raw mode that tools use. Ctrl-D starts a fresh interpreter. It returns if the input ends.
    pub fn serve(mut self) -> Result<()> {
        let mut outcome = None;
        serve_with(self.memory, self.platform, self.given.settings()?, |runtime| {
            // SAFETY: each interpreter ends before the next starts, and the last before this returns.
            #[allow(unsafe_code)]
            outcome.insert(unsafe { self.given.hand_to(runtime.vm) }).is_ok()
        });
        outcome.unwrap_or_else(|| Err(cannot_start()))
    }
}

fn cannot_start() -> Error {
    match cfg!(feature = "one-interpreter") {
        true => {
            Error::plain(ErrorKind::MemoryError, "the memory is too small, or this build's one interpreter is in use")
        }
        false => Error::plain(ErrorKind::MemoryError, "the memory is too small for an interpreter"),
    }
}

impl<'m> Given<'m> {
    fn settings(&self) -> Result<Settings> {
        static NEVER_RAISED: AtomicBool = AtomicBool::new(false);

        if self.stack_size < 2 * STACK_MARGIN {
            return Err(Error::plain(ErrorKind::RecursionError, "the stack is too small for an interpreter"));
        }
        let here = 0u8;
        Ok(Settings {
            interrupt: self.interrupt.map_or(&NEVER_RAISED, |interrupt| &interrupt.flag),
            native_stack_limit: (&raw const here).addr().saturating_sub(self.stack_size - STACK_MARGIN),
            stress: self.stress,
        })
    }

    /// # Safety
    /// The interpreter must end within `'m`, and before this is called again.
    #[allow(unsafe_code)]
    unsafe fn hand_to(&mut self, vm: &mut Vm) -> Result<()> {
        static STARTS: AtomicU32 = AtomicU32::new(0);

        // Some chips cannot add atomically. Two that start at the same moment still differ by their memory.
        let starts = STARTS.load(Ordering::Relaxed).wrapping_add(1);
        STARTS.store(starts, Ordering::Relaxed);
        vm.notes.embedding.issuer = starts.reverse_bits() ^ vm.arena.end as u32;
        let notes = &mut vm.notes;
        notes.frozen = self.frozen;
        notes.embedding.interrupt = self.interrupt;
        notes.embedding.forbids_raw_memory = !self.allows_raw_memory;
        notes.embedding.on_drop = Some(class::drop_all);
        // SAFETY: the caller's promise. An interpreter never lends these out for longer than itself.
        unsafe {
            notes.embedding.state =
                transmute::<Option<&mut dyn Any>, Option<&'static mut dyn Any>>(self.state.as_deref_mut());
            notes.modules = transmute::<&'m [&NativeModule], &'static [&NativeModule]>(self.modules);
        }
        Python::of(vm).attempt(|vm| {
            imports::restrict(self.allowed, vm)?;
            self.search_path.iter().try_for_each(|folder| vm.scope(|vm| append_to("path", folder, vm)))
        })
    }
}

impl core::fmt::Debug for Builder<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.debug_struct("Builder").finish_non_exhaustive()
    }
}
