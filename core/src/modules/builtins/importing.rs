//! `__import__`

use super::BUILTINS;
use crate::import::{import_listed, resolve};
use crate::prelude::*;

struct Importing;

#[functions(BUILTINS)]
impl Importing {
    fn __import__<'s>(
        #[keyword] name: Handle,
        #[keyword] globals: Option<Handle>,
        #[keyword] _locals: Option<Handle>,
        #[keyword]
        #[default(Handle::NONE)]
        fromlist: Handle,
        #[keyword]
        #[default(0)]
        level: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let Some(name) = name.cast::<Str>() else { return raise!(vm, TypeError, "module name must be a string") };
        // Packages written for MicroPython load lazily with `__import__(name, None, None, True, 1)`.
        let is_lazy_load = fromlist == Value::TRUE;
        let globals = match globals.and_then(Handle::unless_none) {
            None if is_lazy_load || vm.in_micropython_module() => {
                vm.current_frame().map(|frame| vm.root(frame.globals().any()))
            }
            _ => globals,
        };
        let absolute = match level {
            ..0 => return raise!(vm, ValueError, "level must be >= 0"),
            0 if name.bytes(vm).is_empty() => return raise!(vm, ValueError, "Empty module name"),
            0 => name,
            _ => resolve(name, level as usize, globals, vm)?,
        };
        let module = vm.import(absolute)?;
        if fromlist.is_true(vm)? {
            if !is_lazy_load && module.find_attribute(names::__path__, vm)?.is_some() {
                import_listed(module, fromlist, false, vm)?;
            }
            return Ok(module);
        }
        // `import a.b` binds `a`.
        let Some(dot) = name.bytes(vm).iter().position(|&byte| byte == b'.') else { return Ok(module) };
        let first = vm.substring(absolute, 0..absolute.bytes(vm).len() - (name.bytes(vm).len() - dot))?;
        vm.import(first)
    }
}
