//! Checks the README and each page of `docs/`.
//!
//! A page's `python` blocks run as one program, in an empty folder, and must print its `text` blocks. A block that
//! imports a module of the board is only compiled here: `tools/board-tests/manual.test.js` runs those, unless they are
//! marked `python device` for needing something wired to it. `rust` blocks are doctests of the core. Links, and the
//! files of the project that a page names, must exist.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use support::{anthill, run};

const BOARD_MODULES: &[&str] = &["dht", "ds18x20", "machine", "neopixel", "onewire", "rp2"];
const TOP_FOLDERS: &[&str] = &["bench", "boards", "core", "docs", "host", "packages", "tools"];
const DOCTESTED_PAGES: &str = include_str!("../../core/src/embed/manual.rs");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|end| end == "md")).chain([root().join("README.md")]);
    let trials = pages.map(|page| {
        Trial::test(page.file_name().unwrap().to_string_lossy().into_owned(), move || {
            let text = fs::read_to_string(&page)?;
            check_python(&text);
            check_rust(&text, &page);
            check_references(&text, &page);
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

/// Each block's language, and its lines.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn is_for_the_board(source: &str) -> bool {
    let imports = source.lines().filter(|line| line.starts_with("import ") || line.starts_with("from "));
    imports.flat_map(|line| line.split([' ', ',', ';', '.'])).any(|word| BOARD_MODULES.contains(&word))
}

fn check_python(text: &str) {
    let (mut program, mut expected, mut is_on_board) = (String::new(), String::new(), false);
    for (language, lines) in blocks(text) {
        is_on_board = if language.starts_with("python") { is_for_the_board(lines) } else { is_on_board };
        match language {
            "python" | "python device" if is_on_board => {
                let outcome =
                    run(anthill().args(["-c", "import sys; compile(sys.argv[1], 'example', 'exec')", lines]), "");
                assert!(outcome.status.success(), "{}", outcome.stderr);
            }
            "python" => program += lines,
            "text" if !is_on_board && !program.is_empty() => expected += lines,
            _ => {}
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let outcome = run(anthill().current_dir(&folder).arg("-"), &program);
    assert!(outcome.status.success(), "{}", outcome.stderr);
    assert_eq!(outcome.stdout, expected);
}

fn check_rust(text: &str, page: &Path) {
    let is_listed = DOCTESTED_PAGES.contains(&format!("/{}\"", page.file_name().unwrap().display()));
    let has_rust = blocks(text).any(|(language, _)| language.starts_with("rust"));
    assert!(is_listed || !has_rust, "the page has Rust, so core/src/embed/manual.rs must list it");
}

fn check_references(text: &str, page: &Path) {
    let prose = String::from_iter(text.split('`').step_by(2));
    for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
    {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        assert!(target.exists(), "the link to {link} is broken");
        let has_anchor = || fs::read_to_string(&target).unwrap().lines().any(|line| anchor_of(line) == anchor);
        assert!(anchor.is_empty() || has_anchor(), "the link to {link} has no such heading");
    }
    let words = text.split(|character: char| !character.is_alphanumeric() && !"/-_.".contains(character));
    for path in words.filter(|word| word.split_once('/').is_some_and(|(folder, _)| TOP_FOLDERS.contains(&folder))) {
        assert!(root().join(path.trim_end_matches('.')).exists(), "there is no {path}");
    }
}

fn anchor_of(line: &str) -> String {
    let heading = line.strip_prefix('#').unwrap_or_default().trim_start_matches(['#', ' ']).to_lowercase();
    heading.replace(' ', "-").replace(|character: char| !character.is_alphanumeric() && !"-_".contains(character), "")
}
