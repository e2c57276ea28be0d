//! Joins the REPL to the interpreter.
//!
//! A program may fill the heap and keep it full through a global. So that `del x` can still be typed,
//! compiled and run, a small buffer for input is always kept, and some ballast is held while a
//! program runs and dropped before the next is compiled.

use anthill_compiler::image::CodeFlags;
use anthill_compiler::{Mode, Options};

use super::{Stop, main_module, report_pending};
use crate::console::editing::Prompt;
use crate::heap::WORD;
use crate::import::{Origin, run_in};
use crate::notes::Writing;
use crate::platform::Console;
use crate::prelude::*;
use crate::repl::{Entry, Repl, Session};

const LEAST_BALLAST: usize = 192 * WORD;
/// What compiling a short line takes.
const SCRATCH: usize = 1024 * WORD;
/// Enough for a frame and a small object or two.
const LEAST_TO_RUN: usize = 40 * WORD;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Farewell {
    Finished,
    Closed,
    Exit(i32),
}

impl Prompt<'_, '_> {
    #[inline(never)]
    fn run(&mut self, entry: Entry, ballast: Local) -> Result<()> {
        let (storage, spare, length) = (self.storage, self.spare, core::mem::take(&mut self.length));
        self.vm.scope(|vm| {
            ballast.set(Value::NONE);
            if storage.get(vm) != spare {
                vm.shrink_tail(storage.follow(), length);
            }
            let mode = if entry == Entry::Interactive { Mode::Interactive } else { Mode::Module };
            let options = Options { mode, micropython: vm.notes.prompt_is_micropython, ..Options::default() };
            let code = match entry {
                Entry::TooLong => raise!(vm, MemoryError, "the input does not fit in the heap"),
                _ => vm.compile(Origin::Object(storage.follow().any(), length), names::STDIN_NAME, options),
            };
            storage.set(spare);
            let code = code?;
            vm.notes.prompt_is_micropython = code.view(vm).flags().contains(CodeFlags::MICROPYTHON);
            code.link(vm)?;
            ballast.set(make_ballast(vm)?);
            run_in(main_module(vm)?, code, vm)
        })
    }
}

fn make_ballast<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    // The compiler also borrows the room for the collector's tables, which in a large heap is enough.
    let tables = vm.arena.size() / (usize::BITS as usize / 2 + 2);
    let wanted = SCRATCH.saturating_sub(tables).max(LEAST_BALLAST);
    // The program gets only a little of the last free memory, in case it keeps that too.
    let has_plenty = vm.try_make_room(wanted + LEAST_TO_RUN, 0);
    vm.allocate_with_tail(if has_plenty { wanted } else { vm.free_bytes().saturating_sub(LEAST_TO_RUN) })
}

/// Reads and runs entries until the user is done.
#[inline(never)]
pub fn converse(repl: &mut Repl, with_banner: bool, vm: &mut Vm) -> Result<Farewell> {
    let ballast = vm.local(Value::NONE);
    let prompt = &mut Prompt::new(None, vm)?;
    if with_banner && !prompt.vm.notes.events.wants_soft_reset {
        repl.greet(prompt);
    }
    while !prompt.vm.notes.events.wants_soft_reset {
        prompt.set_editing(true);
        prompt.is_expecting = true;
        let entry = repl.read(prompt);
        prompt.vm.notes.is_raw = repl.is_raw();
        // After Ctrl-D comes a reset, and a Ctrl-C that is waiting belongs to what follows.
        if prompt.console() != Console::Serial || entry != Entry::Finished {
            prompt.set_editing(false);
        }
        let result = match entry {
            Entry::Finished => return Ok(Farewell::Finished),
            Entry::Closed if prompt.vm.notes.events.wants_soft_reset => break,
            Entry::Closed => return Ok(Farewell::Closed),
            _ => prompt.run(entry, ballast),
        };
        repl.end_section(prompt);
        ballast.set(Value::NONE);
        let stop = result.map_err(|_| prompt.vm.scope(report_pending));
        // A program has ended, and may have left a file open. A tool that copies a file writes each piece in an
        // entry of its own, where a commit would be slow, so files that were open before wait for a pause.
        let Writing { has_opened, has_written } = prompt.vm.notes.writing;
        prompt.vm.notes.writing.has_opened = false;
        if has_opened && has_written {
            prompt.vm.sync_files();
        }
        prompt.vm.notes.writing.has_written |= has_opened && !has_written;
        repl.end_section(prompt);
        if let (Err(Stop::Exit(status)), false) = (stop, repl.is_raw()) {
            return Ok(Farewell::Exit(status));
        }
    }
    Ok(Farewell::Finished)
}
