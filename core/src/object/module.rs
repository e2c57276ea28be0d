//! Built-in modules, which are constant data. Importing one makes an empty module that fills as it is used.

use super::Native;
use crate::heap::{Header, Static};
use crate::prelude::*;
use crate::types::module::Module;
use crate::types::object::Object;

/// A member of a built-in module that is neither a function nor a type under its own name.
#[derive(Clone, Copy)]
pub enum Constant {
    Value(Static),
    Float(&'static f64),
    /// Made when it is first used.
    Made(for<'s> fn(&mut Vm<'s>) -> Result<Handle<'s>>),
}

impl Constant {
    pub const fn int(number: isize) -> Constant {
        Constant::Value(Static::small(number))
    }

    pub const fn class(class: &'static NativeType) -> Constant {
        Constant::Value(class.as_static().any())
    }
}

#[repr(C)]
pub struct NativeModule {
    header: Header,
    pub name: &'static str,
    functions: &'static [&'static [Native]],
    types: &'static [&'static [&'static NativeType]],
    constants: &'static [(&'static str, Constant)],
}

static NATIVE_MODULE: NativeType = NativeType::new::<Object>(&NATIVE_MODULE, "module table").opaque();

impl NativeModule {
    pub const fn new(name: &'static str) -> NativeModule {
        NativeModule { header: Header::of(&NATIVE_MODULE), name, functions: &[], types: &[], constants: &[] }
    }

    pub const fn functions(self, functions: &'static [&'static [Native]]) -> NativeModule {
        NativeModule { functions, ..self }
    }

    pub const fn types(self, types: &'static [&'static [&'static NativeType]]) -> NativeModule {
        NativeModule { types, ..self }
    }

    pub const fn constants(self, constants: &'static [(&'static str, Constant)]) -> NativeModule {
        NativeModule { constants, ..self }
    }

    #[allow(unsafe_code)]
    pub(super) const fn as_static(&'static self) -> Static {
        // SAFETY: it starts with a header.
        unsafe { Static::from_object(self) }
    }

    #[allow(unsafe_code)]
    pub(super) fn from_value(value: Value) -> Option<&'static NativeModule> {
        // SAFETY: only a `NativeModule` has this header, and those are statics.
        value.is_exactly(&NATIVE_MODULE).then(|| unsafe { &*(value.word() as *const NativeModule) })
    }

    pub fn all_types(&self) -> impl DoubleEndedIterator<Item = &'static NativeType> {
        self.types.iter().flat_map(|types| types.iter().copied())
    }

    /// Calls `visit` with the name of each member.
    pub fn each_name(&self, visit: &mut dyn FnMut(&'static [u8]) -> Result<()>) -> Result<()> {
        self.functions.iter().try_for_each(|table| table.iter().try_for_each(|function| visit(function.name())))?;
        self.all_types().try_for_each(|class| visit(class.split_name().1.as_bytes()))?;
        self.constants.iter().try_for_each(|(name, _)| visit(name.as_bytes()))
    }

    pub fn member<'s>(&self, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let name = name.bytes(vm);
        if let Some(function) = Native::search(self.functions, name) {
            return Ok(Some(vm.root(function.value().any())));
        }
        let is_named = |class: &&NativeType| {
            class.name.as_bytes().strip_suffix(name).is_some_and(|module| matches!(module, [] | [.., b'.']))
        };
        if let Some(class) = self.all_types().find(is_named) {
            return Ok(Some(class.handle().any()));
        }
        Ok(Some(match self.constants.iter().find(|(own, _)| own.as_bytes() == name) {
            None => return Ok(None),
            Some((_, Constant::Value(value))) => value.handle(),
            Some((_, Constant::Float(number))) => vm.new_float(**number)?,
            Some((_, Constant::Made(make))) => vm.escape(make)?,
        }))
    }

    /// A new module object with these members.
    pub fn instantiate<'s>(&'static self, vm: &mut Vm<'s>) -> Result<Handle<'s, Module>> {
        vm.escape(|vm| {
            let module = Module::create(vm.intern_text(self.name.as_bytes())?, vm)?;
            module.view(vm).native.set(Some(self));
            module.view(vm).is_incomplete.set(true);
            Ok(module)
        })
    }
}
