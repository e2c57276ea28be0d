//! `sys`

use super::record::{FLOAT_INFO, HASH_INFO, IMPLEMENTATION, INT_INFO, VERSION_INFO, new_record};
use crate::console::Output;
use crate::console::streams::{STDERR, STDIN, STDOUT};
use crate::features::WHOLE_LANGUAGE;
use crate::heap::Static;
use crate::import::library::BuiltIn;
use crate::prelude::*;
use crate::types::frame::FrameObject;
use crate::types::int::{DigitLimit, HASH_MODULUS, HASH_OF_INFINITY, IMAGINARY_HASH_FACTOR};

const VERSION: &str = concat!("3.13.0 (Anthill ", env!("CARGO_PKG_VERSION"), ")");

pub static SYS: NativeModule = NativeModule::new("sys").functions(&[&SYS_FUNCTIONS]).constants(&[
    ("__displayhook__", Constant::Made(|vm| original("displayhook", vm)).when(WHOLE_LANGUAGE)),
    ("__excepthook__", Constant::Made(|vm| original("excepthook", vm)).when(WHOLE_LANGUAGE)),
    ("__stderr__", Constant::Value(STDERR)),
    ("__stdin__", Constant::Value(STDIN)),
    ("__stdout__", Constant::Value(STDOUT)),
    ("argv", Constant::Made(|vm| Ok(vm.new_list(&[])?.any()))),
    ("builtin_module_names", Constant::Made(builtin_module_names)),
    ("byteorder", Constant::Made(|vm| text(if cfg!(target_endian = "big") { "big" } else { "little" }, vm))),
    ("float_info", Constant::Made(float_info).when(WHOLE_LANGUAGE)),
    ("float_repr_style", Constant::Made(|vm| text("short", vm)).when(WHOLE_LANGUAGE)),
    ("hash_info", Constant::Made(|vm| record_of_ints(&HASH_INFO, &HASH_FACTS, vm)).when(WHOLE_LANGUAGE)),
    ("hexversion", Constant::Value(Static::small(0x030d_00f0))),
    ("implementation", Constant::Made(implementation)),
    ("int_info", Constant::Made(|vm| record_of_ints(&INT_INFO, &INT_FACTS, vm)).when(WHOLE_LANGUAGE)),
    ("maxsize", Constant::Made(|vm| vm.new_int(isize::MAX as i64))),
    ("maxunicode", Constant::int(0x10_ffff)),
    ("modules", Constant::Made(|vm| Ok(vm.modules()))),
    ("path", Constant::Made(|vm| Ok(vm.new_list(&[])?.any()))),
    ("platform", Constant::Made(platform)),
    ("stderr", Constant::Value(STDERR)),
    ("stdin", Constant::Value(STDIN)),
    ("stdout", Constant::Value(STDOUT)),
    ("version", Constant::Made(|vm| text(VERSION, vm))),
    ("version_info", Constant::Made(version_info)),
]);

fn text<'s>(text: &str, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    Ok(vm.new_str(text)?.any())
}

fn original<'s>(name: &str, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    Ok(SYS.member(vm.intern_text(name.as_bytes())?, vm)?.unwrap_or(Handle::NONE))
}

fn platform<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let name = vm.platform().name();
    text(name, vm)
}

fn builtin_module_names<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let names = vm.new_list(&[])?;
    while let Some(module) = BuiltIn::nth(names.view(vm).len(), vm) {
        vm.scope(|vm| names.push(vm.new_str(module.name())?, vm))?;
    }
    Ok(names.to_tuple(vm)?.any())
}

fn version_info<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    const NUMBERS: &[Static; 3] = &[Static::small(3), Static::small(13), Static::small(0)];
    let [major, minor, zero] = NUMBERS;
    new_record(&VERSION_INFO, &[major.handle(), minor.handle(), zero.handle(), text("final", vm)?, zero.handle()], vm)
}

/// The version is the language's, since libraries compare it with MicroPython's to learn what they may use.
fn implementation<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let machine = vm.platform().description();
    new_record(&IMPLEMENTATION, &[text("anthill", vm)?, version_info(vm)?, text(machine, vm)?], vm)
}

const HASH_FACTS: [usize; 5] = [usize::BITS as usize, HASH_MODULUS, HASH_OF_INFINITY, 0, IMAGINARY_HASH_FACTOR];
const INT_FACTS: [usize; 4] = [u32::BITS as usize, size_of::<u32>(), DigitLimit::DEFAULT, DigitLimit::LEAST];

fn record_of_ints<'s>(class: &'static NativeType, numbers: &[usize], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let mut items = [Handle::NONE; HASH_FACTS.len()];
    for (item, &number) in items.iter_mut().zip(numbers) {
        *item = vm.new_int(number as i64)?;
    }
    new_record(class, &items[..numbers.len()], vm)
}

fn float_info<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let mut items = [Handle::NONE; 11];
    for (item, number) in items.iter_mut().zip([0i16, 1024, 308, 0, -1021, -307, 15, 53, 0, 2, 1]) {
        *item = vm.new_int(number.into())?;
    }
    (items[0], items[3], items[8]) =
        (vm.new_float(f64::MAX)?, vm.new_float(f64::MIN_POSITIVE)?, vm.new_float(f64::EPSILON)?);
    new_record(&FLOAT_INFO, &items, vm)
}

pub(super) struct Sys;

#[functions(SYS)]
impl Sys {
    fn _getframe<'s>(#[default(0)] depth: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, FrameObject>> {
        FrameObject::of_running(depth.max(0) as usize, vm)?
            .map_or_else(|| raise!(vm, ValueError, "call stack is not deep enough"), Ok)
    }

    fn get_int_max_str_digits(vm: &mut Vm) -> usize {
        vm.notes.digit_limit.0
    }

    fn set_int_max_str_digits(#[keyword] maxdigits: isize, vm: &mut Vm) -> Result<()> {
        if maxdigits != 0 && maxdigits < DigitLimit::LEAST as isize {
            return raise!(vm, ValueError, "maxdigits must be 0 or larger than {}", DigitLimit::LEAST);
        }
        vm.notes.digit_limit.0 = maxdigits as usize;
        Ok(())
    }

    fn displayhook(value: Handle, vm: &mut Vm) -> Result<()> {
        if value.is_none() {
            return Ok(());
        }
        let (text, output) = (value.repr(vm)?, vm.standard_output()?);
        output.write_str(text, vm)?;
        output.write(b"\n", vm)?;
        vm.load(&vm[Root::Builtins]).set_named("_", value, vm)
    }

    fn excepthook(_class: Handle, value: Handle, _traceback: Handle, vm: &mut Vm) -> Result<()> {
        vm.standard_error().report(value, vm)
    }

    fn print_exception(exception: Handle, file: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let output = file.map(Output).map_or_else(|| vm.standard_output(), Ok)?;
        output.report(exception, vm)
    }

    fn exception<'s>(vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root_or_none(vm.handled_exception().map(Value::any))
    }

    fn exc_info<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let items = match vm.handled_exception().map(|exception| vm.root(exception)) {
            Some(exception) => [exception.class(vm).any(), exception.any(), vm.load(&exception.view(vm).traceback)],
            None => [Handle::NONE; 3],
        };
        vm.new_tuple(&items)
    }

    pub(super) fn exit(status: Option<Handle>, vm: &mut Vm) -> Result<()> {
        vm.raise_new(SystemExit, status.and_then(Handle::unless_none).as_slice())
    }

    fn intern<'s>(text: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if text.get(vm).is_of_class(Str::native()) {
            vm.intern(text)
        } else {
            raise!(vm, TypeError, "can't intern subclass of string")
        }
    }

    fn is_finalizing(vm: &mut Vm) -> bool {
        vm.notes.is_finalizing
    }

    fn getdefaultencoding() -> &'static str {
        "utf-8"
    }

    fn getrecursionlimit(vm: &mut Vm) -> usize {
        vm.recursion_limit()
    }

    fn setrecursionlimit(limit: isize, vm: &mut Vm) -> Result<()> {
        let depth = vm.recursion_depth();
        if limit < 1 {
            return raise!(vm, ValueError, "recursion limit must be greater or equal than 1");
        }
        if limit as usize <= depth {
            let template =
                packed!("cannot set the recursion limit to {} at the recursion depth {}: the limit is too low");
            return raise!(vm, RecursionError, template, limit, depth);
        }
        vm.set_recursion_limit(limit as usize);
        Ok(())
    }
}
