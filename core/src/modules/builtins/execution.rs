//! `compile`, `exec` and `eval`.

use anthill_compiler::image::CodeFlags;
use anthill_compiler::{Mode, Options};

use super::BUILTINS;
use super::namespace::{current_globals, current_locals};
use crate::import::Origin;
use crate::prelude::*;
use crate::text::utf8;
use crate::types::cell::Cell;
use crate::types::code::Code;
use crate::types::function::Function;
use crate::types::module::Module;

/// The flags of `compile` that change nothing here: those of `__future__`, and the one about dedenting.
const HARMLESS_FLAGS: isize = 0x1fe_0210;

struct Execution;

#[functions(BUILTINS)]
impl Execution {
    fn compile<'s>(
        #[keyword] source: Handle,
        #[keyword] filename: Handle,
        #[keyword] mode: Handle<Str>,
        #[keyword]
        #[default(0)]
        flags: isize,
        #[keyword]
        #[default(false)]
        dont_inherit: bool,
        #[keyword]
        #[default(-1)]
        optimize: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Code>> {
        let filename = path_text(filename, vm)?;
        if flags & !HARMLESS_FLAGS != 0 {
            return raise!(vm, ValueError, "compile(): unrecognised flags");
        }
        if !(-1..=2).contains(&optimize) {
            return raise!(vm, ValueError, "compile(): invalid optimize value");
        }
        let mode = match mode.bytes(vm) {
            b"exec" => Mode::Module,
            b"eval" => Mode::Expression,
            b"single" => Mode::Interactive,
            _ => return raise!(vm, ValueError, "compile() mode must be 'exec', 'eval' or 'single'"),
        };
        let options = Options {
            mode,
            strip_asserts: optimize > 0,
            strip_docstrings: optimize > 1,
            micropython: !dont_inherit && vm.in_micropython_module(),
            ..Options::default()
        };
        compile_text(source_text(source, "compile", "AST", vm)?, filename, options, vm)
    }

    fn eval<'s>(
        source: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        globals: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        locals: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        if !locals.is_none() && !is_mapping(locals, vm) {
            return raise!(vm, TypeError, "locals must be a mapping");
        }
        if !globals.is_none() && !globals.is::<Dict>() {
            return match is_mapping(globals, vm) {
                true => raise!(vm, TypeError, "globals must be a real dict; try eval(expr, {}, mapping)"),
                false => raise!(vm, TypeError, "globals must be a dict"),
            };
        }
        let code = code_of(source, Mode::Expression, vm)?;
        if code.view(vm).record().captures().next().is_some() {
            return raise!(vm, TypeError, "code object passed to eval() may not contain free variables");
        }
        run(code, globals.cast(), locals, None, vm)
    }

    fn exec(
        source: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        globals: Handle,
        #[keyword]
        #[default(Handle::NONE)]
        locals: Handle,
        #[keyword_only]
        #[default(Handle::NONE)]
        closure: Handle,
        vm: &mut Vm,
    ) -> Result<()> {
        if !globals.is_none() && !globals.is::<Dict>() {
            return raise!(vm, TypeError, "exec() globals must be a dict, not {t}", globals);
        }
        if !locals.is_none() && !is_mapping(locals, vm) {
            return raise!(vm, TypeError, "locals must be a mapping or None, not {t}", locals);
        }
        if !closure.is_none() && !source.is::<Code>() {
            return raise!(vm, TypeError, "closure can only be used when source is a code object");
        }
        let code = code_of(source, Mode::Module, vm)?;
        let needed = code.view(vm).record().captures().count();
        let fits = |cells: &Tuple| cells.len() == needed && cells.items().iter().all(|cell| cell.get().is::<Cell>());
        if needed == 0 && !closure.is_none() {
            return raise!(vm, TypeError, "cannot use a closure with this code object");
        }
        if needed > 0 && !closure.get(vm).view_exact().is_some_and(fits) {
            return raise!(vm, TypeError, "code object requires a closure of exactly length {}", needed);
        }
        run(code, globals.cast(), locals, closure.cast(), vm).map(drop)
    }
}

fn is_mapping(object: Handle, vm: &Vm) -> bool {
    object.is::<Dict>() || vm.special(object.get(vm), names::__getitem__).is_some()
}

fn path_text<'h, 's: 'h>(path: Handle<'h>, vm: &mut Vm<'s>) -> Result<Handle<'h, Str>> {
    let given = path.call_special(vm.intern_text(b"__fspath__")?, &[], vm)?.unwrap_or(path);
    let text = if given.is::<Bytes>() { given.call_named("decode", &[], vm)? } else { given };
    text.cast().map_or_else(|| raise!(vm, TypeError, "expected str, bytes or os.PathLike object, not {t}", path), Ok)
}

/// The source as a str or a bytes.
fn source_text<'h, 's: 'h>(source: Handle<'h>, function: &str, other: &str, vm: &mut Vm<'s>) -> Result<Handle<'h>> {
    if let Some(text) = source.cast::<Str>() {
        if !text.view(vm).is_ascii() && utf8::validate(text.bytes(vm)).is_err() {
            // The encoder has the error for a lone surrogate.
            source.call_named("encode", &[], vm)?;
        }
        return Ok(source);
    }
    match source.find_buffer(vm) {
        Some(buffer) => Ok(buffer.to_bytes(vm)?.any()),
        None => raise!(vm, TypeError, "{}() arg 1 must be a string, bytes or {} object", function, other),
    }
}

fn compile_text<'s>(
    text: Handle,
    filename: Handle<Str>,
    options: Options,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Code>> {
    vm.compile(Origin::Object(text, usize::MAX), filename, Options { decoded: text.is::<Str>(), ..options })
}

fn code_of<'h, 's: 'h>(source: Handle<'h>, mode: Mode, vm: &mut Vm<'s>) -> Result<Handle<'h, Code>> {
    if let Some(code) = source.cast() {
        return Ok(code);
    }
    let mut text = source_text(source, if mode == Mode::Module { "exec" } else { "eval" }, "code", vm)?;
    if mode == Mode::Expression {
        text = without_indentation(text, vm)?;
    }
    let options = Options { mode, micropython: vm.in_micropython_module(), ..Options::default() };
    compile_text(text, vm.intern_text(b"<string>")?, options, vm)
}

fn without_indentation<'h, 's: 'h>(text: Handle<'h>, vm: &mut Vm<'s>) -> Result<Handle<'h>> {
    let kept = |bytes: &[u8]| bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..bytes.len();
    Ok(match (text.cast::<Str>(), text.find_buffer(vm)) {
        (Some(text), _) => vm.substring(text, kept(text.bytes(vm)))?.any(),
        (_, Some(buffer)) => buffer.copy_part(kept(buffer.bytes(vm)), vm)?.any(),
        _ => text,
    })
}

fn run<'s>(
    code: Handle<Code>,
    globals: Option<Handle<Dict>>,
    locals: Handle,
    closure: Option<Handle<Tuple>>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let locals = match (locals.unless_none(), globals) {
        (Some(locals), _) => locals,
        (None, Some(globals)) => globals.any(),
        (None, None) => current_locals(0, vm)?,
    };
    let globals = globals.map_or_else(|| current_globals(vm), Ok)?;
    if globals.find(names::__builtins__.any(), vm)?.is_none() {
        let builtins = vm.root(vm.current_builtins().get());
        let as_dict = if builtins.is::<Module>() { builtins.attribute_dict(vm)? } else { None };
        globals.insert(names::__builtins__.any(), as_dict.map_or(builtins, Handle::any), vm)?;
    }
    let function = Function::create(code, globals, vm)?;
    function.view(vm).closure.set_or_clear(closure);
    function.call(&[locals][..usize::from(code.view(vm).flags().contains(CodeFlags::NAMESPACE))], vm)
}
