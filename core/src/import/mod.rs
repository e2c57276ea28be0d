//! `import`: from a dotted name to a module in `sys.modules`.

mod find;
pub(crate) mod library;
mod source;

use core::convert::Infallible;

use find::{Found, find, last_part, own_name, parent_name};
pub(crate) use find::{alias_target, look_for_replacements, run_in};
pub use source::Origin;
pub(crate) use source::compile_expression;

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::module::Module;
use crate::vm::intrinsics::new_import_error;

/// See [`Vm::import`].
pub(crate) fn import<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match import_if_found(name, vm)? {
        Some(module) => Ok(module),
        None => match not_found(packed!("No module named {r}"), name, vm)? {},
    }
}

impl Vm<'_> {
    /// Runs a module, or a package's `__main__`, in `main`. `sys.argv[0]` becomes its file.
    pub(crate) fn run_as_main(&mut self, name: Handle<Str>, main: Handle<Module>) -> Result<()> {
        let (_, search_path) = import_parent(name, self)?;
        let Some(found) = find(name, search_path, self)? else {
            match not_found(packed!("No module named {r}"), name, self)? {}
        };
        if found.search_path(self)?.is_some() && !name.bytes(self).ends_with(b".__main__") {
            let inner = message!(self, "{}.__main__", name)?;
            return self.run_as_main(inner, main);
        }
        let Some(code) = found.code(self)? else {
            return raise!(self, ImportError, "No code object available for {}", name);
        };
        found.describe(main, name, self)?;
        if let Found::File { file, .. } = found {
            self.sys_attribute("argv")?.set_item(self.new_int(0)?, file.any(), self)?;
        }
        run_in(main, code, self)
    }
}

/// The template's fields take the module's name and then its parent's.
#[inline(never)]
fn not_found(template: Packed, name: Handle<Str>, vm: &mut Vm) -> Result<Infallible> {
    let arguments = [name.into(), parent_name(name, vm)?.into()];
    let error = new_import_error(ModuleNotFoundError, template, &arguments, name.any(), vm)?;
    vm.raise_instance(error)
}

/// The package that holds `name`, and its `__path__`. A top-level name has neither.
fn import_parent<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<(Option<Handle<'s>>, Option<Handle<'s>>)> {
    if last_part(name.bytes(vm)) == 0 {
        return Ok((None, None));
    }
    let parent_name = parent_name(name, vm)?;
    let parent = vm.import(parent_name)?;
    let search_path = parent.find_attribute(names::__path__, vm)?;
    if search_path.is_none() && vm.modules().find_item(name.any(), vm)?.is_none() {
        let template = packed!("No module named {r}; {r} is not a package");
        match not_found(template, name, vm)? {}
    }
    Ok((Some(parent), search_path))
}

fn import_if_found<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    vm.notes.embedding.imports.guard.unwrap_or(import_unguarded)(name, vm.again())
}

pub(crate) fn import_unguarded<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let modules = vm.modules();
    if let Some(module) = modules.find_item(name.any(), vm)? {
        if module.is_none() {
            let template = packed!("import of {} halted; None in sys.modules");
            match not_found(template, name, vm)? {}
        }
        return Ok(Some(module));
    }
    vm.check_stack(" while importing")?;
    let (parent, search_path) = import_parent(name, vm)?;
    // Importing the package may have imported this too.
    if let Some(module) = modules.find_item(name.any(), vm)? {
        return Ok(Some(module));
    }
    if let Some(target) = alias_target(name.bytes(vm), vm) {
        let plain = vm.intern_text(target.name().as_bytes())?;
        if matches!(find(plain, None, vm)?, Some(Found::BuiltIn(_))) {
            modules.set_item(name.any(), vm.import(plain)?, vm)?;
        } else {
            Found::BuiltIn(target).load(name, vm)?;
        }
    } else {
        let Some(found) = find(name, search_path, vm)? else { return Ok(None) };
        found.load(name, vm)?;
    }
    // A module may put something else in its own place.
    let module = modules.get_item(name.any(), vm)?;
    if let Some(parent) = parent {
        parent.set_attribute(own_name(name, vm)?, module, vm)?;
    }
    Ok(Some(module))
}

/// The absolute name of `name` with `level` dots before it, in the module that has `globals`.
#[inline(never)]
pub(crate) fn resolve<'s>(
    name: Handle<Str>,
    level: usize,
    globals: Option<Handle>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Str>> {
    let Some(globals) = globals.filter(|globals| globals.is::<Dict>()) else {
        return raise!(vm, TypeError, "globals must be a dict");
    };
    let (package, steps_up) = match globals.find_item(names::__package__.any(), vm)?.and_then(Handle::unless_none) {
        Some(package) => (package, level - 1),
        None => {
            let is_package = globals.contains(names::__path__.any(), vm)?;
            (globals.get_item(names::__name__.any(), vm)?, level - usize::from(is_package))
        }
    };
    let Some(package) = package.cast::<Str>() else { return raise!(vm, TypeError, "package must be a string") };
    let mut base = package.bytes(vm);
    let has_parent = !base.is_empty() && (steps_up < level || last_part(base) > 0);
    for _ in 0..steps_up.min(base.len()) {
        base = &base[..last_part(base).saturating_sub(1)];
    }
    match base.len() {
        0 if has_parent => raise!(vm, ImportError, "attempted relative import beyond top-level package"),
        0 => raise!(vm, ImportError, "attempted relative import with no known parent package"),
        length => {
            let base = vm.substring(package, 0..length)?;
            if name.bytes(vm).is_empty() { Ok(base) } else { message!(vm, "{}.{}", base, name) }
        }
    }
}

/// Imports the submodules that `from package import ...` names.
pub(crate) fn import_listed(package: Handle, names: Handle, is_all: bool, vm: &mut Vm) -> Result<()> {
    let mut import_one = |item: Handle, vm: &mut Vm| {
        if SPEED_OVER_SIZE
            && item.cast::<Str>().is_some_and(|name| name.view(vm).is_interned() && package.own(name, vm).is_some())
        {
            return Ok(false);
        }
        let package_name = package.get_attribute(names::__name__, vm)?;
        let Some(item) = item.cast::<Str>() else {
            return match is_all {
                true => raise!(vm, TypeError, "Item in {}.__all__ must be str, not {t}", package_name, item),
                false => raise!(vm, TypeError, "Item in ``from list'' must be str, not {t}", item),
            };
        };
        if let [b'*'] = item.bytes(vm) {
            if let Some(all) = package.find_named("__all__", vm)?.filter(|_| !is_all) {
                import_listed(package, all, true, vm)?;
            }
        } else if package.find_attribute(item, vm)?.is_none() {
            import_if_found(message!(vm, "{}.{}", package_name, item)?, vm)?;
        }
        Ok(false)
    };
    names.any_item(&mut import_one, vm).map(drop)
}
