//! Imports between the parts of the core run one way, as docs/architecture.md says.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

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

struct Source {
    path: PathBuf,
    layer: usize,
    text: String,
}

fn read_all(path: &Path, layer: usize) -> Vec<Source> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| read_all(&entry.unwrap().path(), layer)).collect(),
        Err(_) => vec![Source { path: path.to_owned(), layer, text: fs::read_to_string(path).unwrap() }],
    }
}

/// Any layer can add methods to `Vm`, and a call of one needs no import.
fn methods_of_vm(text: &str) -> impl Iterator<Item = &str> {
    let blocks = text.split("\nimpl").filter(|block| block.starts_with(" Vm<") || block.starts_with("<'s> Vm<"));
    blocks.flat_map(|block| block.split("\n}").next().unwrap().split(" fn ").skip(1).map(first_word))
}

#[test]
fn no_part_names_one_above_it() {
    let mut sources = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let part = path.file_stem().unwrap().to_str().unwrap();
        assert!(LAYERS.iter().any(|parts| parts.split(' ').any(|known| known == part)), "{part} is in no layer");
        sources.extend(read_all(&path, layer_of(part)));
    }
    let methods: HashMap<&str, usize> =
        sources.iter().flat_map(|source| methods_of_vm(&source.text).map(|name| (name, source.layer))).collect();

    let mut found = Vec::new();
    for Source { path, layer, text } in &sources {
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim_start().starts_with("//")) {
            // `$crate::` is in a macro that expands elsewhere.
            let code = line.replace("$crate::", "");
            let imported = code.split("crate::").skip(1).map(|rest| layer_of(first_word(rest)));
            let called = code.split("vm.").skip(1).filter_map(|rest| methods.get(first_word(rest)).copied());
            if imported.chain(called).any(|used| used > *layer) {
                found.push(format!("{}:{}: {}", path.display(), index + 1, line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "these run the wrong way:\n{}", found.join("\n"));
}
