//! Imports between the parts of the core run one way, as docs/architecture.md says.

use std::fs;
use std::path::Path;

/// From the bottom up. A part may name those on its own line and on earlier ones.
const LAYERS: &[&str] = &[
    "features",
    "interrupt",
    "platform",
    "text",
    "repl",
    // The kernel. `message` and `raise` are its macros.
    "error events frozen heap message names notes object outer prelude raise types vm",
    "files",
    "console",
    "import",
    "report",
    "modules",
    "interpreter",
    "embed",
    "lib",
];

/// Any other name is one that `lib.rs` exports, and so counts as the public API.
fn layer_of(part: &str) -> usize {
    let found = LAYERS.iter().position(|parts| parts.split(' ').any(|known| known == part));
    found.unwrap_or_else(|| layer_of("embed"))
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').find(|word| !word.is_empty()).unwrap_or("")
}

fn find_wrong_way(path: &Path, layer: usize, found: &mut Vec<String>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| find_wrong_way(&entry.unwrap().path(), layer, found));
    }
    let source = fs::read_to_string(path).unwrap();
    for (index, line) in source.lines().enumerate().filter(|(_, line)| !line.trim_start().starts_with("//")) {
        // `$crate::` is in a macro that expands elsewhere.
        if line.replace("$crate::", "").split("crate::").skip(1).any(|rest| layer_of(first_word(rest)) > layer) {
            found.push(format!("{}:{}: {}", path.display(), index + 1, line.trim()));
        }
    }
}

#[test]
fn no_part_names_one_above_it() {
    let mut found = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let part = path.file_stem().unwrap().to_str().unwrap();
        assert!(LAYERS.iter().any(|parts| parts.split(' ').any(|known| known == part)), "{part} is in no layer");
        find_wrong_way(&path, layer_of(part), &mut found);
    }
    assert!(found.is_empty(), "these imports run the wrong way:\n{}", found.join("\n"));
}
