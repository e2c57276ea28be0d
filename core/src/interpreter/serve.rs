//! A board's main loop.

use core::mem::MaybeUninit;

use super::prompt::{Farewell, converse};
use super::{Runtime, Stop};
use crate::features::FILES;
use crate::frozen::Frozen;
use crate::heap::Settings;
use crate::import::library::BuiltIn;
use crate::import::look_for_replacements;
use crate::platform::{Platform, Stage, Stream};
use crate::prelude::*;
use crate::repl::{CTRL_C, Repl};

/// Runs `boot.py`, `main.py` and the REPL, and starts afresh at each soft reset. `modules` are the board's own,
/// and `frozen` the application's.
///
/// It returns only if the console's input ends, or if `memory` is too small for an interpreter.
pub fn serve(
    memory: &mut [MaybeUninit<u8>],
    platform: &mut dyn Platform,
    settings: Settings,
    modules: &'static [&'static NativeModule],
    frozen: &'static [Frozen],
) {
    serve_with(memory, platform, settings, |python| {
        python.set_modules(modules);
        python.set_frozen(frozen);
        true
    });
}

/// The same, but `prepare` sets each interpreter up, and returns whether it could.
pub(crate) fn serve_with(
    memory: &mut [MaybeUninit<u8>],
    platform: &mut dyn Platform,
    settings: Settings,
    mut prepare: impl FnMut(&mut Runtime) -> bool,
) {
    let mut repl = Repl::default();
    loop {
        platform.set_interrupt_key(Some(CTRL_C));
        let Some(mut python) = Runtime::new(memory, platform, settings) else { return };
        if !prepare(&mut python) {
            return;
        }
        for folder in ["", "/lib"] {
            let _reported = python.add_search_path(folder);
        }
        if python.vm.platform().begin(Stage::Mount) {
            let _reported = python.with_vm(mount_flash);
        }
        // A tool that resets the board wants a prompt, which `main.py` may never give.
        let mut has_failed = false;
        for (stage, script, is_wanted) in [(Stage::Boot, "boot.py", true), (Stage::Main, "main.py", !repl.is_raw())] {
            if python.vm.platform().begin(stage) && is_wanted && !has_failed {
                has_failed = run_at_start(script, &mut python).is_err();
            }
        }
        python.vm.sync_files();
        let farewell = python.with_vm(|vm| converse(&mut repl, true, vm));
        python.vm.sync_files();
        if farewell == Ok(Farewell::Closed) {
            return;
        }
        drop(python);
        let _nobody_listens = platform.write(Stream::Output, b"MPY: soft reboot\r\n");
        platform.soft_reset();
    }
}

/// Runs a script if there is one. As in MicroPython, a frozen one comes before a file.
fn run_at_start(script: &str, python: &mut Runtime) -> core::result::Result<(), Stop> {
    if let Some(frozen) = python.vm.notes.frozen.iter().find(|module| script.strip_suffix(".py") == Some(module.name)) {
        return python.run_frozen(frozen);
    }
    let exists = python.with_vm(|vm| vm.new_str(script).and_then(|path| vm.file_type(path)));
    if exists.is_ok_and(|kind| kind != 0) { python.run_file(script) } else { Ok(()) }
}

/// Leaves the job to the board's module `_littlefs`, if it has one.
fn mount_flash(vm: &mut Vm) -> Result<()> {
    let Some(BuiltIn::Native(module)) = BuiltIn::named(b"_littlefs", vm).filter(|_| FILES) else { return Ok(()) };
    let mount = module.member(vm.intern_text(b"mount_flash")?, vm)?;
    mount.map_or(Ok(()), |mount| mount.call(&[], vm).and_then(|_| look_for_replacements(vm)))
}
