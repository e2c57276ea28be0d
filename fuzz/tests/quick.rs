//! A short, seeded round of each sweep.

use std::process::Command;
use std::thread;

use anthill_fuzz::sandbox::{NATIVE_STACK, Sandbox};

fn sweep(arguments: &[&str]) {
    let output = Command::new(env!("CARGO_BIN_EXE_sweep")).args(arguments).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
}

#[test]
fn failing_allocations_in_the_test_scripts() {
    sweep(&["allocations", "tests", "--count", "4"]);
}

#[test]
fn failing_allocations_in_containers() {
    sweep(&["allocations", "mutations", "--count", "200"]);
}

#[test]
fn awkward_arguments() {
    sweep(&["natives", "--count", "4"]);
}

#[test]
fn endless_statements() {
    sweep(&["interrupts"]);
}

#[test]
fn mutated_inputs() {
    sweep(&["inputs", "--count", "500"]);
}

/// The stack is small, so that any recursion that does not check it overflows.
#[test]
fn every_kind_of_nesting() {
    let nest = || {
        let sandbox = Sandbox::default();
        let (output, errors) = (sandbox.output.clone(), sandbox.errors.clone());
        let mut python = sandbox.start(16 << 20);
        ["nesting.py", "10000", "1"].iter().for_each(|argument| python.add_argument(argument).unwrap());
        let ending = python.run(include_bytes!("../python/nesting.py"), "nesting.py");
        assert!(ending.is_ok() && output.take().ends_with("all survived\n"), "{}", errors.take());
    };
    thread::Builder::new().stack_size(NATIVE_STACK + NATIVE_STACK / 4).spawn(nest).unwrap().join().unwrap();
}
