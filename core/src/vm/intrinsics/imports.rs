//! The intrinsics behind the `import` statements, and behind an expression at the prompt.

use super::INTRINSICS;
use crate::error::Argument;
use crate::prelude::*;
use crate::types::module::Module;

/// An `ImportError` about the module `name`.
pub fn new_import_error<'s>(
    class: Handle<Type>,
    template: Packed,
    arguments: &[Argument],
    name: Handle,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let error = class.call(&[vm.new_message(template, arguments)?.any()], vm)?;
    error.set_named("name", name, vm)?;
    Ok(error)
}

/// The running frame's globals, and the mapping that it keeps its names in if it has one.
fn namespaces<'s>(vm: &Vm<'s>) -> (Handle<'s>, Option<Handle<'s>>) {
    let frame = vm.current_frame();
    let globals = frame.map_or(Handle::NONE, |frame| vm.root(frame.globals().any()));
    (globals, frame.and_then(|frame| frame.namespace()).map(|namespace| vm.root(namespace)))
}

#[inline(never)]
fn text_attribute<'s>(module: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    Ok(module.find_attribute(name, vm)?.filter(|text| text.is::<Str>()))
}

fn is_being_imported(module: Handle, vm: &Vm) -> bool {
    let dict = module.get(vm).existing_dict();
    vm.frames().any(|frame| dict.is_some_and(|dict| frame.namespace().is_some_and(|names| names == dict.value())))
}

struct Statements;

#[functions(INTRINSICS)]
impl Statements {
    #[name("ImportName")]
    fn import_name<'s>(name: Handle, fromlist: Handle, level: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let builtins = vm.root(vm.current_builtins().get());
        let import = if builtins.is::<Module>() {
            builtins.find_expected(names::__import__, vm)?
        } else {
            builtins.find_item(names::__import__.any(), vm)?
        };
        let Some(import) = import else { return raise!(vm, ImportError, "__import__ not found") };
        let (globals, locals) = namespaces(vm);
        import.call(&[name, globals, locals.unwrap_or(Handle::NONE), fromlist, level], vm)
    }

    #[name("ImportFrom")]
    fn import_from<'s>(module: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(member) = module.find_expected(name, vm)? {
            return Ok(member);
        }
        let own_name = text_attribute(module, names::__name__, vm)?;
        // In a circular import, a submodule is in `sys.modules` before it is an attribute.
        if let Some(own_name) = own_name
            && let Some(submodule) = vm.modules().find_item(message!(vm, "{}.{}", own_name, name)?.any(), vm)?
        {
            return Ok(submodule);
        }
        let shown = own_name.map_or_else(|| vm.new_str("<unknown module name>").map(Handle::any), Ok)?;
        let file = text_attribute(module, names::__file__, vm)?;
        let template = packed!(if is_being_imported(module, vm) {
            "cannot import name {r} from partially initialized module {r} (most likely due to a circular import) ({})"
        } else {
            "cannot import name {r} from {r} ({})"
        });
        let arguments = [name.into(), shown.into(), file.map_or("unknown location".into(), Into::into)];
        let error = new_import_error(ImportError, template, &arguments, own_name.unwrap_or(Handle::NONE), vm)?;
        error.set_named("name_from", name.any(), vm)?;
        error.set_named("path", file.unwrap_or(Handle::NONE), vm)?;
        vm.raise_instance(error)
    }

    #[name("ImportStar")]
    fn import_star(module: Handle, vm: &mut Vm) -> Result<()> {
        let (globals, locals) = namespaces(vm);
        let listed = module.find_named("__all__", vm)?;
        let names = match listed {
            Some(all) => all,
            None => match module.find_attribute(names::__dict__, vm)? {
                Some(dict) => dict.to_tuple(vm)?.any(),
                None => return raise!(vm, ImportError, "from-import-* object has no __dict__ and no __all__"),
            },
        };
        let mut bind = |name: Handle, vm: &mut Vm| {
            let Some(name) = name.cast::<Str>() else {
                let owner = module.get_attribute(names::__name__, vm)?;
                return raise!(vm, TypeError, "Item in {}.__all__ must be str, not {t}", owner, name);
            };
            if listed.is_some() || name.bytes(vm).first() != Some(&b'_') {
                let name = vm.intern(name)?;
                locals.unwrap_or(globals).set_item(name.any(), module.get_attribute(name, vm)?, vm)?;
            }
            Ok(false)
        };
        names.any_item(&mut bind, vm).map(drop)
    }

    #[name("Display")]
    fn display(value: Handle, vm: &mut Vm) -> Result<()> {
        vm.sys_attribute("displayhook")?.call(&[value], vm).map(drop)
    }
}
