//! The builtins that reach the console and files: `print`, `input`, `open` and `exit`.

use super::BUILTINS;
use crate::console::Output;
use crate::console::editing::edit_line;
use crate::console::streams::is_standard_input;
use crate::modules::sys::Sys;
use crate::platform::Console;
use crate::prelude::*;

fn text_option<'h>(given: Option<Handle<'h>>, name: &str, vm: &mut Vm) -> Result<Option<Handle<'h, Str>>> {
    let Some(given) = given.and_then(Handle::unless_none) else { return Ok(None) };
    if given.is::<Str>() {
        Ok(given.cast())
    } else {
        raise!(vm, TypeError, "{} must be None or a string, not {t}", name, given)
    }
}

struct Outside;

#[functions(BUILTINS)]
impl Outside {
    fn print(
        objects: Handles,
        #[keyword_only] sep: Option<Handle>,
        #[keyword_only] end: Option<Handle>,
        #[keyword_only] file: Option<Handle>,
        #[keyword_only]
        #[default(false)]
        flush: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        let output = match file.and_then(Handle::unless_none) {
            Some(file) => Output(file),
            None => vm.standard_output()?,
        };
        let (sep, end) = (text_option(sep, "sep", vm)?, text_option(end, "end", vm)?);
        let write_or = |text: Option<Handle<Str>>, default: &[u8], vm: &mut Vm| match text {
            Some(text) => output.write_str(text, vm),
            None => output.write(default, vm),
        };
        for (index, object) in objects.iter().enumerate() {
            if index > 0 {
                write_or(sep, b" ", vm)?;
            }
            vm.scope(|vm| output.write_str(object.str(vm)?, vm))?;
        }
        write_or(end, b"\n", vm)?;
        if flush { output.flush(vm) } else { Ok(()) }
    }

    fn input<'s>(prompt: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let prompt = prompt.map_or(Ok(names::EMPTY), |prompt| prompt.str(vm))?;
        let (source, output) = (vm.sys_attribute("stdin")?, vm.standard_output()?);
        if is_standard_input(source) && output.stream().is_some() && vm.console() == Console::Serial {
            return edit_line(prompt, vm);
        }
        output.write_str(prompt, vm)?;
        if output.flush(vm).is_err() {
            vm.catch(AttributeError)?;
        }
        let Some(line) = source.call_named("readline", &[], vm)?.cast::<Str>() else {
            return raise!(vm, TypeError, "object.readline() returned non-string");
        };
        match line.bytes(vm) {
            [] => raise!(vm, EOFError, "EOF when reading a line"),
            [text @ .., b'\n'] | text => vm.substring(line, 0..text.len()),
        }
    }

    fn open<'s>(arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !crate::features::FILES {
            return raise!(vm, NotImplementedError, "this build has no files");
        }
        crate::modules::io::open(arguments, vm)
    }

    #[name("exit quit")]
    fn exit(#[keyword] code: Option<Handle>, vm: &mut Vm) -> Result<()> {
        Sys::exit(code, vm)
    }
}
