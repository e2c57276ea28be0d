//! What Python sees of a function.

use anthill_compiler::image::CodeFlags;

use super::{FUNCTION, Function, evaluate_annotations, extra};
use crate::prelude::*;
use crate::types::cell::Cell;
use crate::types::code::Code;
use crate::types::extras::HasExtras;
use crate::types::module::Module;

// The positions of the names of `part`.
const CODE: usize = 0;
const DEFAULTS: usize = 1;
const KEYWORD_DEFAULTS: usize = 2;
const CLOSURE: usize = 3;
const GLOBALS: usize = 4;

fn get_extra<'s>(this: Handle<Function>, index: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let function = this.view(vm);
    let (None, Some(code)) = (function.extra(index), vm.root_field(&function.code)) else {
        return Ok(vm.root(function.extra(index).unwrap_or(Value::NONE)));
    };
    Ok(match index {
        extra::NAME => code.name(vm)?.any(),
        extra::QUALIFIED_NAME => code.qualified_name(vm)?.any(),
        extra::DOC if code.view(vm).record().doc().is_some() => {
            code.text(&|record| record.doc().unwrap_or(&[]), vm)?.any()
        }
        extra::MODULE => vm
            .root_field(&function.globals)
            .and_then(|globals| globals.named(names::__name__, vm))
            .unwrap_or(Handle::NONE),
        extra::TYPE_PARAMETERS => vm.new_tuple(&[])?.any(),
        extra::ANNOTATIONS => {
            let annotations = evaluate_annotations(Some(get_extra(this, extra::ANNOTATE, vm)?), vm)?;
            this.set_extra(index, Some(annotations), vm)?;
            annotations
        }
        _ => Handle::NONE,
    })
}

#[inline(never)]
fn capture_count(code: &Code) -> usize {
    code.record().captures().count()
}

fn must_be(name: &[u8], kind: &str, vm: &mut Vm) -> Result<()> {
    raise!(vm, TypeError, "{} must be set to a {}", name, kind)
}

/// An optional argument of the constructor.
fn optional<'a, T: Kind>(given: Option<Handle<'a>>, complaint: &str, vm: &mut Vm) -> Result<Option<Handle<'a, T>>> {
    given
        .and_then(Handle::unless_none)
        .map(|given| given.cast().ok_or_else(|| vm.raise_text(TypeError, complaint)))
        .transpose()
}

#[methods(FUNCTION)]
impl Function {
    fn __new__<'s>(
        _class: Handle<Type>,
        #[keyword] code: Handle<Code>,
        #[keyword] globals: Handle<Dict>,
        #[keyword] name: Option<Handle>,
        #[keyword] argdefs: Option<Handle>,
        #[keyword] closure: Option<Handle>,
        #[keyword] kwdefaults: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Function>> {
        let name = optional::<Str>(name, "arg 3 (name) must be None or string", vm)?;
        let mut defaults = optional::<Tuple>(argdefs, "arg 4 (defaults) must be None or tuple", vm)?;
        let closure = optional::<Tuple>(closure, "arg 5 (closure) must be None or tuple", vm)?;
        let keyword_defaults = optional::<Dict>(kwdefaults, "arg 6 (kwdefaults) must be None or dict", vm)?;
        let (wanted, cells) = (capture_count(code.view(vm)), closure.map_or(&[][..], |cells| cells.view(vm).items()));
        if wanted > 0 && closure.is_none() {
            return raise!(vm, TypeError, "arg 5 (closure) must be tuple");
        }
        if let given = cells.len()
            && given != wanted
        {
            return raise!(vm, ValueError, "{} requires closure of length {}, not {}", code.name(vm)?, wanted, given);
        }
        if let Some(other) = cells.iter().find(|cell| !cell.get().is::<Cell>()) {
            return raise!(vm, TypeError, "arg 5 (closure) expected cell, found {t}", vm.root(other.get()));
        }
        if code.view(vm).flags().contains(CodeFlags::NAMESPACE) {
            defaults = Some(vm.new_tuple(&[globals.any()])?);
        }
        let made = Function::create(code, globals, vm)?;
        made.view(vm).defaults.set_or_clear(defaults);
        made.view(vm).closure.set_or_clear(closure.filter(|_| wanted > 0));
        made.view(vm).keyword_defaults.set_or_clear(keyword_defaults);
        name.map_or(Ok(()), |name| made.set_extra(extra::NAME, Some(name.any()), vm)).map(|()| made)
    }

    fn __get__<'s>(this: Handle, instance: Handle, owner: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.bind(instance.unless_none(), instance.owner_for_get(owner, vm)?, vm)
    }

    fn __call__<'s>(this: Handle, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.call_with(args, vm)
    }

    fn __repr__<'s>(this: Handle<Function>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "<function {} at {p}>", this.qualified_name(vm)?, this)
    }

    /// The names are in the order of the constants in `extra`.
    #[getter]
    #[name("__annotate__ __annotations__ __name__ __qualname__ __module__ __doc__ __type_params__")]
    fn rare<'s>(this: Handle<Function>, #[which] index: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        get_extra(this, index, vm)
    }

    #[setter]
    #[name("__annotate__")]
    fn set_rare(
        this: Handle<Function>,
        #[which] index: usize,
        #[own_name] name: &[u8],
        value: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let value = value.unwrap_or(Handle::NONE);
        match index {
            extra::NAME | extra::QUALIFIED_NAME if !value.is::<Str>() => return must_be(name, "string object", vm),
            extra::TYPE_PARAMETERS if !value.is::<Tuple>() => return must_be(name, "tuple", vm),
            extra::ANNOTATIONS if !value.is::<Dict>() && !value.is_none() => return must_be(name, "dict object", vm),
            extra::ANNOTATIONS => {
                this.set_extra(extra::ANNOTATE, None, vm)?;
                return this.set_extra(index, value.unless_none(), vm);
            }
            extra::ANNOTATE if !value.is_none() => this.set_extra(extra::ANNOTATIONS, None, vm)?,
            _ => {}
        }
        this.set_extra(index, Some(value), vm)
    }

    #[getter]
    #[name("__code__ __defaults__ __kwdefaults__ __closure__ __globals__ __builtins__")]
    fn part<'s>(this: Handle<Function>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let function = this.view(vm);
        let value = vm.root(match which {
            CODE => function.code.get(),
            DEFAULTS => function.defaults.get(),
            KEYWORD_DEFAULTS => function.keyword_defaults.get(),
            CLOSURE => function.closure.get(),
            GLOBALS => function.globals.get(),
            _ => function.builtins.get(),
        });
        Ok(if value.is::<Module>() { value.attribute_dict(vm)?.map(Handle::any) } else { Some(value) })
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
            CODE => {
                let Some(code) = value.cast::<Code>() else { return must_be(name, "code object", vm) };
                let (wanted, given) = (function.closure.view().map_or(0, Tuple::len), capture_count(code.view(vm)));
                if wanted != given {
                    let template = "{}() requires a code object with {} free vars, not {}";
                    return raise!(vm, ValueError, template, get_extra(this, extra::NAME, vm)?, wanted, given);
                }
                // These came from the old code, and stay as they are.
                for index in [extra::DOC, extra::NAME, extra::QUALIFIED_NAME] {
                    this.set_extra(index, Some(get_extra(this, index, vm)?), vm)?;
                }
                code.view(vm).note_new_user();
                this.view(vm).code.set(code);
            }
            _ => return raise!(vm, AttributeError, "readonly attribute"),
        }
        Ok(())
    }
}
