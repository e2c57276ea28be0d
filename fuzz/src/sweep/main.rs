//! Commands that try very many small cases, each in a process that may crash. `docs/testing.md` describes them.

#![forbid(unsafe_code)]

#[cfg(debug_assertions)]
mod allocations;
mod inputs;
mod interrupts;
mod natives;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, Command, value_parser};
// `cargo fuzz build` instruments every program of the package, and this has what that calls.
#[cfg(feature = "libfuzzer")]
use libfuzzer_sys as _;

/// Which cases to try.
pub struct Plan {
    pub seed: u64,
    pub count: Option<usize>,
    pub filter: String,
}

#[derive(Default)]
pub struct Tally {
    pub cases: usize,
    pub faults: usize,
}

type Sweep = fn(&Plan) -> Tally;

const SWEEPS: &[(&str, Sweep)] = &[
    // Only such a build can make an allocation fail.
    #[cfg(debug_assertions)]
    ("allocations", allocations::sweep),
    ("natives", natives::sweep),
    ("interrupts", interrupts::sweep),
    ("inputs", inputs::sweep),
    ("corpus", inputs::write_corpus),
];

fn main() -> ExitCode {
    let matches = Command::new("sweep")
        .args([
            Arg::new("sweep").required(true).value_parser(Vec::from_iter(SWEEPS.iter().map(|(name, _)| *name))),
            Arg::new("filter")
                .default_value("")
                .help("Only the scripts, functions, statements or targets with this in their names"),
            Arg::new("count").long("count").value_parser(value_parser!(usize)).help("Cases for each of them"),
            Arg::new("seed").long("seed").value_parser(value_parser!(u64)).default_value("0"),
        ])
        .get_matches();
    let text = |name| matches.get_one::<String>(name).cloned().unwrap_or_default();
    let seed = matches.get_one("seed").copied().unwrap_or_default();
    let plan = Plan { seed, count: matches.get_one("count").copied(), filter: text("filter") };
    let (_, sweep) = SWEEPS.iter().find(|(name, _)| *name == text("sweep")).expect("it is one of the choices");
    let tally = sweep(&plan);
    println!("{} cases, {} faults", tally.cases, tally.faults);
    ExitCode::from(u8::from(tally.faults > 0 || tally.cases == 0))
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Each `tests/AREA/NAME.py`.
fn test_scripts() -> Vec<PathBuf> {
    let all = entries(&in_repository("tests")).into_iter().flat_map(|area| entries(&area));
    all.filter(|path| path.extension().is_some_and(|end| end == "py")).collect()
}
