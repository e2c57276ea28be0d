//! Runs each `tests/AREA/NAME.py`, normally and with the collector under stress, and compares what it
//! prints with `NAME.out`. Deeper folders hold modules for the scripts to import.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
    let areas = entries(&root).into_iter().filter(|path| path.is_dir());
    let scripts = areas.flat_map(|area| entries(&area)).filter(|path| path.extension().is_some_and(|end| end == "py"));
    let mut trials = Vec::new();
    for script in scripts {
        let name = script.strip_prefix(&root).unwrap().with_extension("");
        for (mode, options) in [("normal", &[][..]), ("stress", &["--gc-stress"])] {
            let script = script.clone();
            trials.push(Trial::test(format!("{mode}::{}", name.display()), move || check(&script, options)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn check(script: &Path, options: &[&str]) -> Result<(), Failed> {
    let expected = fs::read_to_string(script.with_extension("out"))
        .map_err(|error| format!("cannot read the .out file: {error}"))?;
    let (folder, file) = (script.parent().unwrap(), script.file_name().unwrap());
    let outcome = support::run(support::anthill().current_dir(folder).args(options).arg(file), "");
    let mut problems = Vec::from_iter(first_difference(&expected, &outcome.stdout));
    if !outcome.status.success() {
        problems.push(format!("{}\n{}", outcome.status, outcome.stderr));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n").into()) }
}

fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let lines = |text| str::split_inclusive(text, '\n').chain(["(the end)"]);
    let (index, (expected, actual)) =
        lines(expected).zip(lines(actual)).enumerate().find(|(_, pair)| pair.0 != pair.1)?;
    Some(format!("line {} of the output\n  expected: {expected:?}\n       got: {actual:?}", index + 1))
}
