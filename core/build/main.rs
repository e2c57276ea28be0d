//! Compiles the modules in `lib/` that the features ask for: to images that run from ROM, or to one packed library.

mod strip;

use std::path::Path;
use std::{env, fs};

use anthill_compiler::Intrinsic;
use anthill_compiler::image::Image;
use anthill_compiler::isa::Op;
use anthill_freeze::pack::Packed;
use anthill_freeze::{Module, Result, output_path, write_rows};

/// A module comes with the feature that has its name, or its package's. These come with another.
const HELPERS: &[(&str, &str)] = &[
    ("copy", "copyreg"),
    ("dataclasses", "_annotations"),
    ("drivers", "dht ds18x20 neopixel onewire"),
    ("enum", "_enum_body _enum_flags _enum_tools"),
    ("full-library", "_mail_codecs _random_tools"),
    ("fat", "_fat"),
    ("functools", "_single_dispatch"),
    ("heapq", "_heap_tools"),
    ("io", "_streams"),
    ("json", "_json_decoder _json_encoder"),
    ("random", "_sha512"),
    ("re", "_re_extras"),
    ("ring-io", "_ring_io"),
    ("strftime", "_strftime"),
    ("types", "_repr_guard _types"),
    ("typing", "_annotations _typing_hints _typing_protocols _typing_records"),
    ("weakref", "_weak_containers _weak_proxy"),
    ("whole-language", "_help _typing _typing_substitution _typing_variables"),
];
const IN_EVERY_BUILD: &str = "__future__";

fn main() -> Result<()> {
    let mut modules = Vec::new();
    for module in Module::find_all(Path::new("lib"))? {
        if is_wanted(&module.name)? {
            let source = String::from_utf8(module.source()?)?.replace("\r\n", "\n");
            let image = module.compile(strip::without_notes(&strip::without_type_checking(&source)).as_bytes())?;
            modules.push((module, image));
        }
    }
    if has_feature("module-support") {
        let (module, source) =
            (Module::made("_opcodes"), format!("OPCODES = {:?}\nINTRINSICS = {:?}", Op::NAMES, Intrinsic::NAMES));
        let image = module.compile(source.as_bytes())?;
        modules.push((module, image));
    }
    let (rows, packed) = if has_feature("compressed-library") {
        let packed = Packed::new(&modules.iter().map(|(_, image)| Image::new(image)).collect::<Vec<_>>())?;
        let rows = modules.iter().zip(&packed.modules).map(|((Module { name, is_package, .. }, _), start)| {
            let function = start.function;
            format!("Frozen::packed({name:?}, {is_package}, {function})")
        });
        (rows.collect(), packed)
    } else {
        (modules.iter().map(|(module, image)| module.row(image)).collect::<Result<Vec<_>>>()?, Packed::default())
    };
    write_rows("library.rs", &rows)?;
    write_packed(&packed)
}

fn has_feature(feature: &str) -> bool {
    env::var("CARGO_CFG_FEATURE").is_ok_and(|features| features.split(',').any(|on| on == feature))
}

fn is_wanted(module: &str) -> Result<bool> {
    let top = module.split('.').next().unwrap_or(module);
    let mut features: Vec<&str> =
        HELPERS.iter().filter(|(_, helpers)| helpers.split(' ').any(|name| name == top)).map(|row| row.0).collect();
    if features.is_empty() && top != IN_EVERY_BUILD {
        if !include_str!("../Cargo.toml").contains(&format!("\n{top} = [")) {
            return Err(format!("{top} needs a feature in core/Cargo.toml, or a place in HELPERS").into());
        }
        features.push(top);
    }
    Ok(top == IN_EVERY_BUILD || features.into_iter().any(has_feature))
}

fn write_packed(Packed { model, records, text_lengths, text_marks, functions, modules }: &Packed) -> Result<()> {
    let mut fields = String::new();
    for (field, bytes) in [("model", model), ("records", records), ("text_lengths", text_lengths)] {
        let file = output_path(field)?;
        fs::write(&file, bytes)?;
        fields += &format!("{field}: include_bytes!({file:?}),\n");
    }
    fields += &format!("text_marks: &{text_marks:?},\nfunctions: &{functions:?},\nmodules: &{modules:?},\n");
    let fields = fields.replace("ModuleStart", "anthill_compiler::unpack::ModuleStart");
    Ok(fs::write(output_path("packed.rs")?, format!("Library {{\n{fields}}}"))?)
}
