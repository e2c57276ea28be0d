//! Finds one module, on the search path or built in, and runs it.

use super::library::BuiltIn;
use crate::files::Operation;
use crate::platform::{Console, Metadata};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::code::Code;
use crate::types::module::Module;

/// No file replaces these anywhere.
const FIXED: &str = "builtins gc micropython sys";
/// Nor, as in CPython, do files on a PC replace these or a native module.
const FIXED_ON_PC: &str = "abc os.path";
/// These also go by their name with a `u` before it, which no file replaces.
const WITH_ALIAS: &str = "array asyncio binascii collections errno hashlib heapq io json machine os platform \
    random re select socket struct sys time";

#[derive(Clone, Copy)]
pub enum Found<'s> {
    BuiltIn(BuiltIn),
    /// The folder is there if the module is a package.
    File {
        file: Handle<'s, Str>,
        folder: Option<Handle<'s, Str>>,
    },
    /// The folders of a namespace package.
    Folders(Handle<'s, List>),
}

/// The built-in module that `name` is an alias of.
pub fn alias_target(name: &[u8], vm: &Vm) -> Option<BuiltIn> {
    match name {
        [b'u', plain @ ..] if is_among(plain, WITH_ALIAS) => BuiltIn::named(plain, vm),
        _ => None,
    }
}

/// Where the last part of a dotted name starts.
pub fn last_part(name: &[u8]) -> usize {
    name.iter().rposition(|&byte| byte == b'.').map_or(0, |dot| dot + 1)
}

/// What comes before the last dot, if there is one.
#[inline(never)]
pub fn parent_name<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    vm.substring(name, 0..last_part(name.bytes(vm)).saturating_sub(1))
}

/// What comes after it.
#[inline(never)]
pub fn own_name<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    vm.substring(name, last_part(name.bytes(vm))..name.bytes(vm).len())
}

/// `search_path` is the parent's `__path__`, or `None` for `sys.path`.
pub fn find<'s>(name: Handle<Str>, search_path: Option<Handle>, vm: &mut Vm<'s>) -> Result<Option<Found<'s>>> {
    let text = name.bytes(vm);
    let built_in = BuiltIn::named(text, vm);
    let is_on_pc = vm.console() != Console::Serial;
    let is_fixed = |module| {
        is_among(text, FIXED)
            || text.first() == Some(&b'_')
            || is_on_pc && (matches!(module, BuiltIn::Native(_)) || is_among(text, FIXED_ON_PC))
    };
    if let Some(module) = built_in.filter(|&module| is_fixed(module)) {
        return Ok(Some(Found::BuiltIn(module)));
    }

    let search_path = match search_path {
        Some(search_path) => search_path,
        None => vm.sys_attribute("path")?,
    };
    let (own_name, folders) = (own_name(name, vm)?, vm.new_list(&[])?);
    let (file, folder) = (vm.local(Value::NONE), vm.local(Value::NONE));
    let mut look_in = |entry: Handle, vm: &mut Vm| {
        let Some(entry) = entry.cast::<Str>() else { return Ok(false) };
        if built_in.is_some() && vm.notes.nothing_replaces_modules && matches!(entry.bytes(vm), b"" | b"/lib") {
            return Ok(false);
        }
        let stem = path_in(entry, own_name, vm)?;
        let is_folder = vm.file_type(stem)? == Metadata::DIRECTORY;
        if is_folder && is_file(packed!("{}/__init__.py"), stem, file, vm)? {
            folder.set(stem);
        } else if !is_file(packed!("{}.py"), stem, file, vm)? {
            return if is_folder { folders.push(stem, vm).map(|()| false) } else { Ok(false) };
        }
        Ok(true)
    };
    if !own_name.bytes(vm).is_empty() && own_name.bytes(vm).iter().all(|&byte| byte != b'/') {
        search_path.any_item(&mut look_in, vm)?;
    }
    Ok(match (file.handle(vm).cast(), built_in) {
        (Some(file), _) => Some(Found::File { file, folder: folder.handle(vm).cast() }),
        (None, Some(module)) => Some(Found::BuiltIn(module)),
        (None, None) => (!folders.view(vm).is_empty()).then_some(Found::Folders(folders)),
    })
}

/// Reads a board's root and `/lib` once, so that importing a built-in module need not search both for a replacement.
pub fn look_for_replacements(vm: &mut Vm) -> Result<()> {
    let mut is_replacement = |entry: Handle, vm: &mut Vm| {
        let name = entry.get(vm).sequence_items().and_then(|items| items.first()?.get().view_as::<Str>());
        Ok(name
            .is_none_or(|name| BuiltIn::named(name.bytes().strip_suffix(b".py").unwrap_or(name.bytes()), vm).is_some()))
    };
    for folder in ["/", "/lib"] {
        let folder = vm.new_str(folder)?;
        let entries = vm.operate(Operation::List, folder, None);
        if let Some(entries) = vm.catching(OSError, entries)?
            && entries.any_item(&mut is_replacement, vm)?
        {
            return Ok(());
        }
    }
    vm.notes.nothing_replaces_modules = true;
    Ok(())
}

/// If the template makes the path of a file, that is put in `file`.
#[inline(never)]
fn is_file(template: Packed, stem: Handle<Str>, file: Local, vm: &mut Vm) -> Result<bool> {
    let path = message!(vm, template, stem)?;
    let is_file = vm.file_type(path)? == Metadata::REGULAR_FILE;
    if is_file {
        file.set(path);
    }
    Ok(is_file)
}

/// `name` in an entry of the search path. The empty one is the current directory.
fn path_in<'s>(entry: Handle<Str>, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let folder = match entry.bytes(vm) {
        [] => vm.current_directory().or_else(|_| vm.catch(OSError).and_then(|()| vm.new_str(".")))?,
        _ => entry,
    };
    let template = packed!(if folder.bytes(vm).last() == Some(&b'/') { "{}{}" } else { "{}/{}" });
    message!(vm, template, folder, name)
}

impl Found<'_> {
    /// The value of `__path__`, if this is a package.
    pub fn search_path<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, List>>> {
        Ok(match self {
            Found::File { folder: Some(folder), .. } => Some(vm.new_list(&[folder.any()])?),
            Found::Folders(folders) => Some(vm.root(folders.get(vm))),
            Found::BuiltIn(BuiltIn::Python(frozen)) if frozen.is_package => Some(vm.new_list(&[])?),
            _ => None,
        })
    }

    pub fn code<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Code>>> {
        match self {
            Found::File { file, .. } => vm.compile_file(file).map(Some),
            Found::BuiltIn(BuiltIn::Python(frozen)) => frozen.code(vm).map(Some),
            _ => Ok(None),
        }
    }

    /// Gives `module` the attributes that say where it came from, and that its imports need.
    pub fn describe(self, module: Handle<Module>, name: Handle<Str>, vm: &mut Vm) -> Result<()> {
        let mut package = parent_name(name, vm)?;
        if let Some(search_path) = self.search_path(vm)? {
            module.set_attribute(names::__path__, search_path.any(), vm)?;
            package = name;
        }
        module.set_attribute(names::__package__, package.any(), vm)?;
        module.set_attribute(names::__spec__, Handle::NONE, vm)?;
        if let Found::File { file, .. } = self {
            module.set_attribute(names::__file__, file.any(), vm)?;
        }
        module.set_attribute(names::__builtins__, vm.load(&vm[Root::Builtins]), vm)
    }

    /// Makes the module, enters it in `sys.modules` under `name`, and runs it.
    pub fn load(self, name: Handle<Str>, vm: &mut Vm) -> Result<()> {
        let modules = vm.modules();
        if let Found::BuiltIn(BuiltIn::Native(native)) = self {
            return modules.set_item(name.any(), native.instantiate(vm)?.any(), vm);
        }
        let (code, module) = (self.code(vm)?, Module::create(name, vm)?);
        module.view(vm).is_frozen.set(matches!(self, Found::BuiltIn(_)));
        self.describe(module, name, vm)?;
        modules.set_item(name.any(), module.any(), vm)?;
        if code.is_some_and(|code| run_in(module, code, vm).is_err()) {
            let failure = vm.take_exception();
            let _may_be_gone = modules.delete_item(name.any(), vm);
            return Err(vm.reraise(failure));
        }
        Ok(())
    }
}

pub fn run_in(module: Handle<Module>, code: Handle<Code>, vm: &mut Vm) -> Result<()> {
    match module.attribute_dict(vm)? {
        Some(globals) => code.run(globals, globals.any(), vm).map(drop),
        None => Ok(()),
    }
}
