//! Starting, running and ending a program. Errors are printed here, as a command or a board does.

mod ending;
mod prompt;
mod serve;
mod start;

use core::mem::MaybeUninit;

use anthill_compiler::Options;
pub(crate) use ending::{finish, report_pending};
pub use serve::serve;
pub(crate) use serve::serve_with;

use crate::frozen::Frozen;
use crate::heap::Settings;
use crate::import::{Origin, run_in};
use crate::modules::sys::SYS;
use crate::platform::Platform;
use crate::prelude::*;
use crate::repl::Repl;
use crate::types::module::Module;

/// One Python, with its modules and its `__main__`, in one block of memory.
pub struct Runtime<'m> {
    pub(crate) vm: &'m mut Vm<'m>,
}

/// How a program ended, if it did not just reach its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stop {
    /// It raised `SystemExit` with this status.
    Exit(i32),
    /// It did not catch a `KeyboardInterrupt`.
    Interrupted,
    /// It did not catch some other exception.
    Failed,
}

impl Drop for Runtime<'_> {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        if let Some(drop_values) = self.vm.notes.embedding.on_drop {
            drop_values(self.vm.again());
        }
        // SAFETY: this holds the only reference.
        unsafe { self.vm.release() }
    }
}

impl<'m> Runtime<'m> {
    /// `None` if `memory` is too small.
    #[inline(never)]
    pub fn new(memory: &'m mut [MaybeUninit<u8>], platform: &'m mut dyn Platform, settings: Settings) -> Option<Self> {
        let vm = Vm::start(memory, platform, settings)?;
        let console = vm.platform().console();
        vm.notes.console = console;
        let interpreter = Runtime { vm };
        interpreter.vm.scope(make_first_modules).ok().map(|()| interpreter)
    }

    /// Lets Python import these modules too.
    pub fn set_modules(&mut self, modules: &'static [&'static NativeModule]) {
        self.vm.notes.modules = modules;
    }

    /// Lets Python import the application's own modules, which [`frozen_modules!`](crate::frozen_modules) gives.
    pub fn set_frozen(&mut self, modules: &'static [Frozen]) {
        self.vm.notes.frozen = modules;
    }

    /// Runs Rust code that works with Python's objects. An exception that it raises is printed.
    pub fn with_vm<T>(&mut self, body: impl for<'s> FnOnce(&mut Vm<'s>) -> Result<T>) -> core::result::Result<T, Stop> {
        self.vm.scope(|vm| body(vm)).map_err(|_| self.vm.scope(report_pending))
    }

    /// Appends to `sys.argv`.
    pub fn add_argument(&mut self, argument: &str) -> core::result::Result<(), Stop> {
        self.with_vm(|vm| append_to("argv", argument, vm))
    }

    /// Appends to `sys.path`, which starts empty. The empty string is the current directory.
    #[inline(never)]
    pub fn add_search_path(&mut self, folder: &str) -> core::result::Result<(), Stop> {
        self.with_vm(|vm| append_to("path", folder, vm))
    }

    /// Runs source in `__main__`. Tracebacks call it `name`.
    pub fn run(&mut self, source: &[u8], name: &str) -> core::result::Result<(), Stop> {
        self.with_vm(|vm| {
            let name = vm.new_str(name)?;
            run_in(main_module(vm)?, vm.compile(Origin::Memory(source), name, Options::default())?, vm)
        })
    }

    /// Runs one of the platform's files in `__main__`.
    #[inline(never)]
    pub fn run_file(&mut self, path: &str) -> core::result::Result<(), Stop> {
        self.with_vm(|vm| run_file(path, vm))
    }

    fn run_frozen(&mut self, module: &'static Frozen) -> core::result::Result<(), Stop> {
        self.with_vm(|vm| run_in(main_module(vm)?, module.code(vm)?, vm))
    }

    /// Runs a module, or a package's `__main__`, as `python -m` does.
    pub fn run_module(&mut self, name: &str) -> core::result::Result<(), Stop> {
        self.with_vm(|vm| {
            let (name, main) = (vm.new_str(name)?, main_module(vm)?);
            vm.run_as_main(name, main)
        })
    }

    /// Runs the REPL until Ctrl-D, the end of input or `SystemExit`, and returns the exit status.
    pub fn repl(&mut self, with_banner: bool) -> i32 {
        self.vm.scope(|vm| repl(with_banner, vm))
    }

    /// Does what Python does at exit: calls the `atexit` functions and the finalizers, and flushes a
    /// replaced `sys.stdout`. Only that last step can fail.
    pub fn finish(mut self) -> core::result::Result<(), Stop> {
        self.with_vm(finish)
    }
}

pub(crate) fn run_file(path: &str, vm: &mut Vm) -> Result<()> {
    let (main, path) = (main_module(vm)?, vm.new_str(path)?);
    main.set_attribute(names::__file__, path.any(), vm)?;
    run_in(main, vm.compile_file(path)?, vm)
}

pub(crate) fn repl(with_banner: bool, vm: &mut Vm) -> i32 {
    match prompt::converse(&mut Repl::default(), with_banner, vm).map_err(|_| vm.scope(report_pending)) {
        Ok(prompt::Farewell::Exit(status)) => status,
        Ok(_) => 0,
        Err(_) => 1,
    }
}

fn make_first_modules(vm: &mut Vm) -> Result<()> {
    let (sys, main, builtins) =
        (SYS.instantiate(vm)?, Module::create(names::__main__, vm)?, vm.load(&vm[Root::Builtins]));
    vm[Root::Sys].set(sys);
    vm[Root::Main].set(main);
    main.set_attribute(names::__package__, Handle::NONE, vm)?;
    main.set_attribute(names::__spec__, Handle::NONE, vm)?;
    main.set_attribute(names::__builtins__, builtins, vm)?;
    for &module in &[sys.any(), builtins, main.any()] {
        vm.modules().set_item(module.get_attribute(names::__name__, vm)?, module, vm)?;
    }
    Ok(())
}

pub(crate) fn main_module<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Module>> {
    vm.load(&vm[Root::Main]).cast().ok_or_else(|| vm.raise_class(SystemError))
}

pub(crate) fn append_to(list: &str, text: &str, vm: &mut Vm) -> Result<()> {
    match vm.sys_attribute(list)?.cast::<List>() {
        Some(list) => list.push(vm.new_str(text)?, vm),
        None => raise!(vm, TypeError, "sys.{} must be a list", list),
    }
}
