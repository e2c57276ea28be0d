//! The `anthill` command.

#![forbid(unsafe_code)]

mod arguments;
mod console;
mod files;
mod memory;
mod pc;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::{env, fs, path};

use anthill_core::heap::Vm;
use anthill_core::{Runtime, Settings, Stop};
use signal_hook::consts::SIGINT;

use crate::arguments::{Arguments, Program};
use crate::console::{Console, die_of};
use crate::memory::{reserve_heap, reserve_stack};
use crate::pc::Pc;

const USAGE_STATUS: u8 = 2;
const UNFLUSHED_STATUS: u8 = 120;

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(status) => status.into(),
        Err(problem) => {
            eprintln!("anthill: {problem}");
            USAGE_STATUS.into()
        }
    }
}

fn run(arguments: &Arguments) -> Result<u8, String> {
    let is_repl = arguments.program == Program::StandardInput && (arguments.inspect || io::stdin().is_terminal());
    let (script, first_folder) = match &arguments.program {
        Program::Script(path) => {
            locate(path).map_err(|error| format!("can't open file '{path}': {}", describe(&error)))?
        }
        _ => Default::default(),
    };
    let mut piped = Vec::new();
    if arguments.program == Program::StandardInput && !is_repl {
        io::copy(&mut io::stdin(), &mut piped)
            .map_err(|error| format!("can't read standard input: {}", describe(&error)))?;
    }

    let mut heap = reserve_heap(arguments.heap.map(|size| size.saturating_add(Vm::OVERHEAD)))
        .ok_or("the system refuses a heap of that size")?;
    let mut pc = Pc::new(Console::new(arguments.unbuffered).map_err(|error| describe(&error))?);
    let settings = Settings {
        interrupt: pc.console.interrupted,
        native_stack_limit: (&raw const heap).addr() - reserve_stack(),
        stress: arguments.stress,
    };
    let mut python = Runtime::new(heap.spare_capacity_mut(), &mut pc, settings).ok_or("the heap is too small")?;
    let mut ending = prepare(&mut python, arguments, &first_folder).and_then(|()| match &arguments.program {
        Program::Script(_) => python.run_file(&script),
        Program::Command(source) => python.run(source.as_bytes(), "<string>"),
        Program::Module(name) => python.run_module(name),
        Program::StandardInput => python.run(&piped, "<stdin>"),
    });
    if is_repl || arguments.inspect {
        ending = Err(Stop::Exit(python.repl(is_repl && !arguments.quiet)));
    }
    let is_flushed = python.finish().is_ok();

    if let Err(error) = pc.files.flush_all().and(pc.console.flush()) {
        eprintln!("anthill: can't write buffered output: {}", describe(&error));
        return Ok(UNFLUSHED_STATUS);
    }
    Ok(match ending {
        _ if !is_flushed => UNFLUSHED_STATUS,
        Ok(()) => 0,
        Err(Stop::Failed) => 1,
        Err(Stop::Exit(status)) => status as u8,
        Err(Stop::Interrupted) => die_of(SIGINT),
    })
}

/// A script's absolute path, and the folder that it really is in.
fn locate(script: &str) -> io::Result<(String, String)> {
    let mut path = path::absolute(script)?;
    if fs::metadata(&path)?.is_dir() {
        path.push("__main__.py");
    }
    rustix::fs::access(&path, rustix::fs::Access::READ_OK)?;
    let real = path.canonicalize().unwrap_or_else(|_| path.clone());
    Ok((path.to_string_lossy().into(), real.parent().unwrap_or(&real).to_string_lossy().into()))
}

fn prepare(python: &mut Runtime, arguments: &Arguments, first_folder: &str) -> Result<(), Stop> {
    arguments.argv.iter().try_for_each(|argument| python.add_argument(argument))?;
    python.add_search_path(first_folder)?;
    let more = env::var("PYTHONPATH").unwrap_or_default();
    more.split(':').filter(|folder| !folder.is_empty()).try_for_each(|folder| python.add_search_path(folder))
}

/// An error in Python's words.
fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    match error.raw_os_error() {
        Some(number) => format!("[Errno {number}] {}", text.trim_end_matches(&format!(" (os error {number})"))),
        None => text,
    }
}
