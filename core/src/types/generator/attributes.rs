//! What all three sorts of generator show of themselves.

use super::{ASYNC_GENERATOR, COROUTINE, GENERATOR, Generator};
use crate::object::signature;
use crate::object::{Native, NativeCall, Returned};
use crate::prelude::*;
use crate::types::extras::HasExtras;
use crate::types::frame::FrameObject;

const NAME: usize = 0;
const QUALIFIED_NAME: usize = 1;
const FRAME: usize = 2;

struct Attributes;

#[methods(GENERATOR, COROUTINE, ASYNC_GENERATOR)]
impl Attributes {
    fn __repr__<'s>(this: Handle<Generator>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "<{t} object {} at {p}>", this, name_of(this, QUALIFIED_NAME, vm)?, this)
    }

    fn __del__(this: Handle<Generator>, vm: &mut Vm) -> Result<()> {
        if this.view(vm).is_suspended() { this.close(vm).map(drop) } else { Ok(()) }
    }
}

fn name_of<'s>(this: Handle<Generator>, extra: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match this.view(vm).extra(extra) {
        Some(name) => Ok(vm.root(name)),
        None => vm.root(this.view(vm).function.get()).get_attribute(attribute_for(extra), vm),
    }
}

fn attribute_for(extra: usize) -> Handle<'static, Str> {
    if extra == NAME { names::__name__ } else { names::__qualname__ }
}

pub mod naming {
    use super::*;

    #[methods(GENERATOR, COROUTINE, ASYNC_GENERATOR)]
    impl Attributes {
        #[getter]
        #[name("__name__ __qualname__")]
        fn name<'s>(this: Handle<Generator>, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            name_of(this, extra_for(name), vm)
        }

        #[setter]
        #[name("__name__ __qualname__")]
        fn rename(this: Handle<Generator>, #[own_name] name: &[u8], text: Option<Handle>, vm: &mut Vm) -> Result<()> {
            match text {
                Some(text) if text.is::<Str>() => this.set_extra(extra_for(name), Some(text), vm),
                _ => raise!(vm, TypeError, "{} must be set to a string object", name),
            }
        }
    }

    fn extra_for(name: &[u8]) -> usize {
        if name.len() == "__name__".len() { NAME } else { QUALIFIED_NAME }
    }
}

/// The three sorts have the same attributes under different prefixes. Each table is in order of length and then of text.
macro_rules! status {
    ($($table:ident of $class:ident: $($name:literal)+;)*) => {
        $(pub static $table: [Native; 5] = [$(Native::of_type(
            &$class,
            crate::object::NativeKind::Accessor,
            &signature::of_accessor::<{ $name.len() + 3 }>($name, signature::READ_ONLY),
            status,
        )),+];)*
    };
}

status! {
    GENERATOR_STATUS of GENERATOR: "gi_code" "gi_frame" "gi_running" "gi_suspended" "gi_yieldfrom";
    COROUTINE_STATUS of COROUTINE: "cr_code" "cr_await" "cr_frame" "cr_running" "cr_suspended";
    ASYNC_GENERATOR_STATUS of ASYNC_GENERATOR: "ag_code" "ag_await" "ag_frame" "ag_running" "ag_suspended";
}

fn status(call: &NativeCall, vm: &mut Vm) -> Result<Returned> {
    let this: Handle<Generator> = call.receiver(vm)?;
    let generator = this.view(vm);
    // The letter after the prefix tells the attributes apart.
    Ok(Returned::of(vm.root(match call.native.name().get("gi_".len()) {
        Some(b'c') => generator.code.get(),
        Some(b'f') => return frame_of(this, vm).map(Returned::of),
        Some(b'r') => Value::bool(generator.is_running() || generator.is_stepping.get()),
        Some(b's') => Value::bool(generator.is_suspended()),
        _ => generator.delegate().unwrap_or(Value::NONE),
    })))
}

fn frame_of<'s>(this: Handle<Generator>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if this.view(vm).is_finished() {
        return Ok(Handle::NONE);
    }
    if let Some(frame) = this.view(vm).extra(FRAME) {
        return Ok(vm.root(frame));
    }
    let frame = vm.allocate::<FrameObject>()?;
    frame.view(vm).follow(this.view(vm));
    this.set_extra(FRAME, Some(frame.any()), vm).map(|()| frame.any())
}
