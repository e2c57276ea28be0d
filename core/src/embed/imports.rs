//! Keeps a script to the library modules that it was given.
//!
//! Every import, whoever asks for it, comes through [`guard`]. A module that was given may need others that were
//! not. Those are found only for frozen code that spells their names, and they are kept in a dict of their own, so
//! `sys.modules` does not lead to them.

use core::mem::{replace, take};

use crate::import::library::BuiltIn;
use crate::import::{alias_target, import_unguarded};
use crate::notes::Imports;
use crate::prelude::*;
use crate::text::{is_among, words};

/// The modules that read and write any address.
const RAW_MEMORY: &str = "_uctypes uctypes";

/// What `typing` imports by names that it keeps in tables.
const NEEDED_BY_TYPING: &str =
    "_typing _typing_hints _typing_protocols _typing_records _typing_variables collections contextlib re";

/// Takes out of `sys.modules` what is there already and was not given.
pub fn restrict(allowed: Option<&'static [&'static str]>, vm: &mut Vm) -> Result<()> {
    vm.notes.embedding.imports = Imports { guard: Some(guard), allowed, ..Imports::default() };
    let (visible, hidden, sys) = (vm.sys_attribute("modules")?, vm.new_dict()?, vm.intern_text(b"sys")?.any());
    hidden.insert(sys, vm.sys(), vm)?;
    let dicts = vm.new_tuple(&[visible, hidden.any()])?;
    vm[Root::ModuleDicts].set(dicts);
    if is_given("sys", vm) { Ok(()) } else { visible.delete_item(sys, vm) }
}

fn package_of(name: &[u8]) -> &[u8] {
    name.split(|&byte| byte == b'.').next().unwrap_or(name)
}

fn is_given(package: &str, vm: &Vm) -> bool {
    let is_own = vm.notes.modules.iter().any(|module| module.name == package)
        || vm.notes.frozen.iter().any(|module| module.name == package);
    match vm.notes.embedding.imports.allowed {
        _ if is_own || package == "builtins" => true,
        _ if is_among(package.as_bytes(), RAW_MEMORY) => !vm.notes.embedding.forbids_raw_memory,
        None => true,
        Some(names) => names.contains(&package),
    }
}

/// Whether frozen code is running that is part of `package`, or has its name as a constant.
fn is_named_by_library(package: &str, vm: &Vm) -> bool {
    let Some(frame) = vm.current_frame() else { return false };
    let code = frame.code();
    let own_name = code.filename.view().and_then(|name| name.bytes().strip_prefix(b"<frozen ")?.strip_suffix(b">"));
    let constants = code.items().iter().filter_map(|constant| Some(constant.get().view_as::<Str>()?.bytes()));
    let in_tables = words(if own_name == Some(b"typing") { NEEDED_BY_TYPING } else { "" });
    code.is_frozen(vm) && constants.chain(own_name).chain(in_tables).any(|name| package_of(name) == package.as_bytes())
}

fn guard<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let imports = &mut vm.notes.embedding.imports;
    let (is_for_built_in, was_hiding, was_needed) =
        (take(&mut imports.is_for_built_in), replace(&mut imports.hides_library, false), imports.needed);
    let package = package_of(name.bytes(vm));
    let package = alias_target(package, vm).map(BuiltIn::name).or_else(|| {
        let mut packages = (0..).map_while(|index| BuiltIn::nth(index, vm)?.name().split('.').next());
        packages.find(|known| known.as_bytes() == package)
    });
    let withheld = package.filter(|package| !is_given(package, vm));
    let needed = withheld.filter(|&package| {
        (is_for_built_in || was_needed == Some(package) || is_named_by_library(package, vm))
            && !is_among(package.as_bytes(), RAW_MEMORY)
    });

    let outer = vm.modules();
    if let Some([visible, hidden]) = vm[Root::ModuleDicts].get().sequence_items() {
        vm[Root::Modules].copy_from(if needed.is_some() { hidden } else { visible });
    }
    let imports = &mut vm.notes.embedding.imports;
    (imports.hides_library, imports.needed) = (withheld.is_some() && needed.is_none(), needed);
    let module = import_unguarded(name, vm);
    let imports = &mut vm.notes.embedding.imports;
    (imports.hides_library, imports.needed) = (was_hiding, was_needed);
    vm[Root::Modules].set(outer);
    module
}
