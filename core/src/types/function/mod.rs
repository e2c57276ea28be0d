//! Functions written in Python.

mod annotations;
mod attributes;
mod reflection;

pub use annotations::evaluate_annotations;

use crate::prelude::*;
use crate::types::code::Code;
use crate::types::extras::HasExtras;

#[object(FUNCTION)]
pub struct Function {
    /// Until the function has run, this may be a stand-in. The method `code` gives the real one.
    pub code: Field<Code>,
    /// A tuple of cells, one for each of the code's captures.
    pub closure: Field<Tuple>,
    pub defaults: Field<Tuple>,
    pub keyword_defaults: Field<Dict>,
    pub globals: Field<Dict>,
    /// A module or any mapping. With a stand-in, the offset of the code's record.
    pub builtins: Field,
    extras: Field<Array>,
    dict: Field<Dict>,
}

pub static FUNCTION: NativeType =
    NativeType::new::<Function>(&FUNCTION, "function").weakly_referable().with_dict().methods(&[
        &attributes::FUNCTION_METHODS,
        &super::native_function::binding::FUNCTION_METHODS,
        &super::native_function::calling::FUNCTION_METHODS,
        &reflection::FUNCTION_METHODS,
        &annotations::FUNCTION_METHODS,
    ]);

/// What a function has only once it is set. Until then the code or the globals give it.
pub mod extra {
    pub const ANNOTATE: usize = 0;
    pub const ANNOTATIONS: usize = 1;
    pub const NAME: usize = 2;
    pub const QUALIFIED_NAME: usize = 3;
    pub const MODULE: usize = 4;
    pub const DOC: usize = 5;
    pub const TYPE_PARAMETERS: usize = 6;
    /// Of a module's or a class's body: the code that it gives to functions whose own is deferred.
    pub const STAND_IN: usize = 7;
}

impl HasExtras for Function {
    fn extras(&self) -> &Field<Array> {
        &self.extras
    }
}

impl Function {
    /// A function of `code` in `globals`, with no closure yet.
    pub fn create<'s>(code: Handle<Code>, globals: Handle<Dict>, vm: &mut Vm<'s>) -> Result<Handle<'s, Function>> {
        code.view(vm).note_new_user();
        Function::create_for_known_user(code, globals, vm)
    }

    pub(crate) fn create_for_known_user<'s>(
        code: Handle<Code>,
        globals: Handle<Dict>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Function>> {
        let made = vm.allocate::<Function>()?;
        let function = made.view(vm);
        function.code.set(code);
        function.globals.set(globals);
        function.builtins.copy_from(match globals.view(vm).find_name(names::__builtins__.get(vm), vm) {
            Some(named) => named,
            None => vm.current_builtins(),
        });
        Ok(made)
    }
}

impl Handle<'_, Function> {
    pub fn qualified_name<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        Ok(attributes::get_extra(self, extra::QUALIFIED_NAME, vm)?.cast().unwrap_or(names::EMPTY))
    }
}
