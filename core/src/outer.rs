//! All that the kernel asks of the layers above it, which it does not name.

use crate::object::Native;
use crate::prelude::*;
use crate::types::code::Code;

/// Finds and runs the module with this absolute name.
type Importer = for<'s> fn(Handle<Str>, &mut Vm<'s>) -> Result<Handle<'s>>;
/// Is given source, and the name of its file.
type Compiler = for<'s> fn(Handle<Bytes>, Handle<Str>, &mut Vm<'s>) -> Result<Handle<'s, Code>>;

/// The one table of these is in `interpreter/start.rs`.
pub(crate) struct Outer {
    pub builtins: &'static NativeModule,
    pub len: &'static Native,
    /// The modules in Rust that this build has.
    pub library: &'static [&'static NativeModule],
    pub import: Importer,
    pub compile_expression: Compiler,
    pub report_unraisable: fn(Handle, &mut Vm),
}

impl<'s> Vm<'s> {
    /// `sys.modules`
    pub fn modules(&self) -> Handle<'s> {
        self.load(&self[Root::Modules])
    }

    pub fn sys(&self) -> Handle<'s> {
        self.load(&self[Root::Sys])
    }

    pub fn sys_attribute(&mut self, name: &str) -> Result<Handle<'s>> {
        match self.sys().find_named(name, self)? {
            Some(value) => Ok(value),
            None => raise!(self, RuntimeError, "lost sys.{}", name),
        }
    }

    /// The module with this absolute name. Its packages are imported first.
    pub fn import(&mut self, name: Handle<Str>) -> Result<Handle<'s>> {
        self.escape(|vm| (vm.outer.import)(name, vm.again()))
    }

    /// `from module import name`, for Rust code that leaves a job to Python.
    #[inline(always)]
    pub fn import_member(&mut self, module: &str, name: &str) -> Result<Handle<'s>> {
        self.import_member_spelled(module, name.as_bytes())
    }

    #[inline(never)]
    pub fn import_member_spelled(&mut self, module: &str, name: &[u8]) -> Result<Handle<'s>> {
        self.escape(|vm| {
            let (module, name) = (vm.intern_text(module.as_bytes())?, vm.intern_text(name)?);
            vm.notes.embedding.imports.is_for_built_in = true;
            vm.import(module)?.get_attribute(name, vm)
        })
    }

    /// Prints the pending exception, which has nobody to go to, and drops it. `culprit` is what was being called.
    #[cold]
    pub fn report_unraisable(&mut self, culprit: Handle) {
        (self.outer.report_unraisable)(culprit, self.again())
    }
}
