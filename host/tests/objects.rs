//! What the scripts in `tests/objects` cannot check: the manual's examples, many random seeds, and the exit.

mod support;

use support::{Outcome, anthill, run};

fn script(source: &str) -> Outcome {
    let outcome = run(anthill().arg("-"), source);
    assert!(outcome.status.success(), "{}", outcome.stderr);
    outcome
}

/// Runs a page's `python` blocks as one program, which must print its `text` blocks.
fn check_examples(page: &str) {
    let blocks = |kind| page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(kind)).collect();
    let (source, expected): (String, String) = (blocks("python\n"), blocks("text\n"));
    assert!(!expected.is_empty());
    assert_eq!(script(&source).stdout, expected);
}

#[test]
fn the_object_model_is_as_described() {
    check_examples(include_str!("../../docs/object-model.md"));
}

#[test]
fn the_differences_are_as_described() {
    check_examples(include_str!("../../docs/differences.md"));
}

#[test]
fn no_cache_is_ever_seen() {
    const SEEDS: usize = 25;
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/objects/random_changes.py");
    let outcome = run(anthill().arg(path).arg(SEEDS.to_string()), "");
    assert_eq!((outcome.stdout.lines().count(), &*outcome.stderr), (SEEDS, ""));
}

#[test]
fn an_error_in_a_finalizer_is_printed_and_ignored() {
    let outcome = script("import gc\nclass A:\n def __del__(self): 1 / 0\nA()\ngc.collect()\nprint('on')");
    assert_eq!(outcome.stdout, "on\n");
    assert!(outcome.stderr.starts_with("Exception ignored in: <function A.__del__ at 0x"), "{}", outcome.stderr);
    assert!(outcome.stderr.ends_with("ZeroDivisionError: division by zero\n"), "{}", outcome.stderr);
}
