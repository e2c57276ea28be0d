//! Compiles the modules in `lib/` into images that run from ROM.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anthill_compiler::Options;

const SCRATCH_SIZE: usize = 16 << 20;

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
        let image = compile(&path)?;
        let (file, length) = (out.join(format!("{name}.image")), image.len());
        fs::write(&file, image)?;
        let image = format!("static IMAGE: RomBytes<{length}, Bytes> = rom_bytes(*include_bytes!({file:?}));");
        writeln!(
            rows,
            "&Frozen {{ name: {name:?}, is_package: {is_package}, image: {{ {image} IMAGE.as_static() }} }},"
        )?;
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

fn compile(path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let options = Options { strip_annotations: true, strip_docstrings: true, ..Options::default() };
    let mut image = Vec::with_capacity(SCRATCH_SIZE);
    let length = anthill_compiler::compile(&mut &*fs::read(path)?, &options, image.spare_capacity_mut())
        .map_err(|error| format!("{}:{}: {}", path.display(), error.line, String::from_utf8_lossy(error.message())))?;
    // SAFETY: the compiler has written that many bytes at the start.
    unsafe { image.set_len(length) };
    Ok(image)
}
