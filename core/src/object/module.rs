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
    /// The member of the same name in this module, which is imported when it is first used.
    Borrowed(&'static &'static str),
    /// This build does not have it.
    LeftOut,
}

impl Constant {
    pub const fn int(number: isize) -> Constant {
        Constant::Value(Static::small(number))
    }

    /// This, if the feature is on.
    pub const fn when(self, feature: bool) -> Constant {
        if feature { self } else { Constant::LeftOut }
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
    pub(super) fn from_value(value: Value) -> Option<&'static NativeModule> {
        // SAFETY: only a `NativeModule` has this header, and those are statics.
        value.is_exactly(&NATIVE_MODULE).then(|| unsafe { &*(value.word() as *const NativeModule) })
    }

    /// The types, in the order of their tables.
    #[inline(never)]
    pub fn nth_type(&self, mut index: usize) -> Option<&'static NativeType> {
        for types in self.types {
            match types.get(index) {
                Some(class) => return Some(class),
                None => index -= types.len(),
            }
        }
        None
    }

    pub fn all_types(&self) -> impl Iterator<Item = &'static NativeType> {
        (0..).map_while(|index| self.nth_type(index))
    }

    /// Calls `visit` with the name of each member.
    pub fn each_name(&self, visit: &mut dyn FnMut(&'static [u8]) -> Result<()>) -> Result<()> {
        Native::each_name(self.functions, visit)?;
        for class in self.all_types() {
            visit(class.short_name())?;
        }
        for (name, constant) in self.constants {
            if !matches!(constant, Constant::LeftOut) {
                visit(name.as_bytes())?;
            }
        }
        Ok(())
    }

    pub fn member<'s>(&self, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let name = name.bytes(vm);
        if let Some(function) = Native::search(self.functions, name) {
            return Ok(Some(vm.root(function.value().any())));
        }
        let is_named = |class: &&NativeType| {
            class.name().as_bytes().strip_suffix(name).is_some_and(|module| matches!(module, [] | [.., b'.']))
        };
        if let Some(class) = self.all_types().find(is_named) {
            return Ok(Some(class.handle().any()));
        }
        Ok(Some(match self.constants.iter().find(|(own, _)| own.as_bytes() == name) {
            None | Some((_, Constant::LeftOut)) => return Ok(None),
            Some((_, Constant::Value(value))) => value.handle(),
            Some((_, Constant::Float(number))) => vm.new_float(**number)?,
            Some((name, Constant::Borrowed(module))) => vm.import_member(module, name)?,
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
