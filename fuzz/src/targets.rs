//! The fuzz targets. Each takes any bytes, and panics if it finds a fault.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::MaybeUninit;
use std::time::Duration;

use anthill_compiler::{ErrorKind, Mode, Options, compile};
use anthill_core::platform::Console;
use anthill_core::{Runtime, Stop};

use crate::process::interrupted_every;
use crate::sandbox::{Sandbox, settings};
use crate::script::Script;

pub const NAMES: [&str; 6] = ["compiler", "repl", "json", "re", "struct", "format"];

const HEAP: usize = 400 << 10;
/// Most inputs need less than this to compile.
const CRAMPED: usize = 16_000;
const PATIENCE: Duration = Duration::from_millis(30);

pub fn run(target: &str, input: &[u8]) {
    match target {
        "compiler" => compiler(input),
        "repl" => repl(input),
        _ => in_python(target, input),
    }
}

/// Compiles with plenty of memory and with little, which must give the same answer or none, and runs the result.
fn compiler(source: &[u8]) {
    let mode = [Mode::Module, Mode::Module, Mode::Interactive, Mode::Expression][source.len() % 4];
    let options = Options { mode, stack_limit: settings().native_stack_limit, ..Options::default() };
    let mut memory = Box::new_uninit_slice(HEAP);
    let little = BuildHasherDefault::<DefaultHasher>::new().hash_one(source) as usize % CRAMPED;
    let attempt = |scratch: &mut [MaybeUninit<u8>]| compile(&mut &*source, &options, scratch).err().map(|e| e.kind);
    let (roomy, cramped) = (attempt(&mut memory), attempt(&mut memory[..little]));
    assert!(roomy.is_some() == cramped.is_some() || cramped == Some(ErrorKind::OutOfMemory), "{roomy:?} {cramped:?}");

    let mut sandbox = Sandbox::default();
    let mut python = Runtime::new(&mut memory, &mut sandbox, settings()).expect("the heap is large enough");
    let _any_ending_will_do = interrupted_every(PATIENCE, || python.run(source, "<fuzz>"));
}

/// Types the input at a board's serial port.
fn repl(keys: &[u8]) {
    let mut sandbox = Sandbox::default();
    sandbox.console = Console::Serial;
    sandbox.input.extend(keys);
    let heap = if keys.len().is_multiple_of(3) { HEAP / 10 } else { HEAP };
    let mut memory = Box::new_uninit_slice(heap);
    interrupted_every(PATIENCE, || anthill_core::serve(&mut memory, &mut sandbox, settings(), &[], &[]));
}

/// Hands the input to a function of `targets.py`, in an interpreter that is kept, because starting one is slow.
fn in_python(target: &str, input: &[u8]) {
    thread_local! {
        static TARGETS: RefCell<Script> = RefCell::new(Script::load(include_bytes!("../python/targets.py"), 2 * HEAP));
    }
    TARGETS.with_borrow_mut(|targets| {
        let ending = interrupted_every(PATIENCE, || targets.call("run", &[target.as_bytes(), input]));
        assert!(ending != Err(Stop::Failed), "{}", targets.errors.take());
        targets.errors.take();
    });
}
