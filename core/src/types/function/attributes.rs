//! What Python sees of a function.

use super::annotations::compile_annotations;
use super::{FUNCTION, Function, extra};
use crate::prelude::*;

use crate::types::code::Code;
use crate::types::extras::HasExtras;

// The positions of the names of `part`.
const CODE: usize = 0;
const DEFAULTS: usize = 1;
const KEYWORD_DEFAULTS: usize = 2;

pub(super) fn get_extra<'s>(this: Handle<Function>, index: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (code, function) = (this.code(vm)?, this.view(vm));
    let (None, Some(code)) = (function.extra(index), code) else {
        return Ok(vm.root_or_none(function.extra(index)));
    };
    Ok(match index {
        extra::NAME => code.name(vm)?.any(),
        extra::QUALIFIED_NAME => code.qualified_name(vm)?.any(),
        extra::DOC if code.heading(vm)?.doc().is_some() => code.text(&|record| record.doc().unwrap_or(&[]), vm)?.any(),
        extra::MODULE => vm
            .root_field(&this.view(vm).globals)
            .and_then(|globals| globals.named(names::__name__, vm))
            .unwrap_or(Handle::NONE),
        extra::ANNOTATE => return compile_annotations(this, code, vm),
        extra::TYPE_PARAMETERS => vm.new_tuple(&[])?.any(),
        _ => Handle::NONE,
    })
}

pub(super) fn capture_count(code: &Code) -> usize {
    code.captures.get().into()
}

pub(super) fn must_be(name: &[u8], kind: &str, vm: &mut Vm) -> Result<()> {
    raise!(vm, TypeError, "{} must be set to a {}", name, kind)
}

#[methods(FUNCTION)]
impl Function {
    fn __repr__<'s>(this: Handle<Function>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "<function {} at {p}>", this.qualified_name(vm)?, this)
    }

    /// The names are in the order of the constants in `extra`.
    #[getter]
    #[name("__name__ __qualname__ __module__ __doc__ __type_params__")]
    fn rare<'s>(this: Handle<Function>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        get_extra(this, extra::NAME + which, vm)
    }

    #[setter]
    #[name("__name__")]
    fn set_rare(
        this: Handle<Function>,
        #[which] which: usize,
        #[own_name] name: &[u8],
        value: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let value = value.unwrap_or(Handle::NONE);
        match extra::NAME + which {
            extra::NAME | extra::QUALIFIED_NAME if !value.is::<Str>() => must_be(name, "string object", vm),
            extra::TYPE_PARAMETERS if !value.is::<Tuple>() => must_be(name, "tuple", vm),
            index => this.set_extra(index, Some(value), vm),
        }
    }

    #[member]
    fn __globals__<'s>(this: Handle<Function>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).globals)
    }

    #[getter]
    #[name("__code__ __defaults__ __kwdefaults__")]
    fn part<'s>(this: Handle<Function>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.code(vm)?;
        let function = this.view(vm);
        Ok(match which {
            CODE => vm.load(&function.code),
            DEFAULTS => vm.load(&function.defaults),
            _ => vm.load(&function.keyword_defaults),
        })
    }

    #[setter]
    #[name("__code__")]
    fn set_part(
        this: Handle<Function>,
        #[which] which: usize,
        #[own_name] name: &[u8],
        value: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let (function, value) = (this.view(vm), value.unwrap_or(Handle::NONE));
        match which {
            DEFAULTS if value.is_none() || value.is::<Tuple>() => function.defaults.set_or_clear(value.cast::<Tuple>()),
            DEFAULTS => return must_be(name, "tuple object", vm),
            KEYWORD_DEFAULTS if value.is_none() || value.is::<Dict>() => {
                function.keyword_defaults.set_or_clear(value.cast::<Dict>())
            }
            KEYWORD_DEFAULTS => return must_be(name, "dict object", vm),
            _ => {
                let Some(code) = value.cast::<Code>() else { return must_be(name, "code object", vm) };
                let (wanted, given) = (function.closure.view().map_or(0, Tuple::len), capture_count(code.view(vm)));
                if wanted != given {
                    let template = packed!("{}() requires a code object with {} free vars, not {}");
                    return raise!(vm, ValueError, template, get_extra(this, extra::NAME, vm)?, wanted, given);
                }
                // These came from the old code, and stay as they are.
                for &index in &[extra::ANNOTATE, extra::DOC, extra::NAME, extra::QUALIFIED_NAME] {
                    this.set_extra(index, Some(get_extra(this, index, vm)?), vm)?;
                }
                code.view(vm).note_new_user();
                this.view(vm).code.set(code);
            }
        }
        Ok(())
    }
}
