//! Freezes the modules in `lib/`: as images that run from ROM, or as compressed source.

mod strip;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anthill_compiler::Options;
use lzss::{SliceReader, VecWriter};

/// This matches `src/import/library.rs`.
type Codec = lzss::Lzss<11, 4, b' ', 2048, 4096>;

const SCRATCH_SIZE: usize = 16 << 20;
/// How the names begin of the modules that the feature `compressed-library` applies to.
const RARELY_IMPORTED: &[&str] = &[
    "_heap_tools",
    "_mail_codecs",
    "_sha512",
    "_single_dispatch",
    "_typing",
    "collections._chain_map",
    "collections._wrappers",
    "_help",
    "_types",
    "_weak_",
    "collections.abc",
    "traceback",
    "unittest",
    "weakref",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=lib");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut sources = Vec::new();
    find_sources(Path::new("lib"), &mut sources)?;
    sources.sort();
    let mut rows = String::new();
    for path in sources {
        let dotted = path.strip_prefix("lib")?.with_extension("").to_string_lossy().replace(['/', '\\'], ".");
        let (name, is_package) = dotted.strip_suffix(".__init__").map_or((&*dotted, false), |name| (name, true));
        let body = freeze(name, &fs::read_to_string(&path)?.replace("\r\n", "\n"), &out.join(format!("{name}.frozen")))
            .map_err(|error| format!("{}: {error}", path.display()))?;
        writeln!(rows, "&Frozen {{ name: {name:?}, is_package: {is_package}, body: {body} }},")?;
    }
    Ok(fs::write(out.join("frozen.rs"), format!("&[\n{rows}]"))?)
}

fn find_sources(folder: &Path, sources: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_sources(&path, sources)?;
        } else if path.extension().is_some_and(|extension| extension == "py") {
            sources.push(path);
        }
    }
    Ok(())
}

/// Writes a module to `file`, and returns an expression for the `Body` that includes it.
fn freeze(name: &str, source: &str, file: &Path) -> Result<String, Box<dyn Error>> {
    let source = strip::without_notes(&strip::without_type_checking(source));
    let image = compile(&source)?;
    if RARELY_IMPORTED.iter().any(|start| name.starts_with(start)) {
        let short = strip::without_spare_spaces(&source);
        if compile(&short).ok().as_ref() != Some(&image) {
            fs::write(file, short)?;
            return Err(format!("it means something else without spaces, as in {}", file.display()).into());
        }
        if env::var_os("CARGO_FEATURE_COMPRESSED_LIBRARY").is_some() {
            fs::write(file, Codec::compress_stack(SliceReader::new(short.as_bytes()), VecWriter::with_capacity(0))?)?;
            return Ok(format!("Body::Source {{ compressed: include_bytes!({file:?}), length: {} }}", short.len()));
        }
    }
    fs::write(file, &image)?;
    let image = format!("static IMAGE: RomBytes<{}, Bytes> = rom_bytes(*include_bytes!({file:?}));", image.len());
    Ok(format!("Body::Image({{ {image} IMAGE.as_static() }})"))
}

fn compile(source: &str) -> Result<Vec<u8>, String> {
    let options = Options { strip_docstrings: true, ..Options::default() };
    let mut image = Vec::with_capacity(SCRATCH_SIZE);
    let length = anthill_compiler::compile(&mut source.as_bytes(), &options, image.spare_capacity_mut())
        .map_err(|error| format!("line {}: {}", error.line, String::from_utf8_lossy(error.message())))?;
    // SAFETY: the compiler has written that many bytes at the start.
    unsafe { image.set_len(length) };
    Ok(image)
}
