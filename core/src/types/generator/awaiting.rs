//! What can be awaited.

use anthill_compiler::image::CodeFlags;
use anthill_compiler::isa::Awaited;

use super::asynchronous::{COROUTINE_WRAPPER, Driver};
use super::{COROUTINE, GENERATOR, Generator};
use crate::error::packed;
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::function::Function;

const FROM_ENTER: usize = Awaited::Enter as usize;
const FROM_EXIT: usize = Awaited::Exit as usize;
const FROM_NEXT: usize = Awaited::Next as usize;

struct Coroutines;

#[methods(COROUTINE)]
impl Coroutines {
    fn __await__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Driver::create(&COROUTINE_WRAPPER, this, None, vm)
    }
}

/// Whether this is a coroutine, or a generator that `types.coroutine` has let pass for one.
pub fn is_coroutine(object: Value) -> bool {
    let code = object.view_exact::<Generator>().and_then(|generator| generator.code.view());
    object.is_exactly(&COROUTINE) || code.is_some_and(|code| code.flags().contains(CodeFlags::ITERABLE_COROUTINE))
}

/// What `await object` delegates to. `origin` is the operand of `GetAwaitable`.
#[inline]
pub fn awaitable<'s>(object: Handle, origin: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match object.get(vm).view_as::<Generator>() {
        Some(coroutine) if object.is_exactly(&COROUTINE) && coroutine.delegate().is_none() => {
            Ok(vm.root(object.get(vm)))
        }
        _ => other_awaitable(object, origin, vm),
    }
}

#[inline(never)]
fn other_awaitable<'s>(object: Handle, origin: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if object.is_exactly(&COROUTINE) {
        return raise!(vm, RuntimeError, "coroutine is being awaited already");
    }
    if SPEED_OVER_SIZE && object.is::<Driver>() || is_coroutine(object.get(vm)) {
        return Ok(vm.root(object.get(vm)));
    }
    let has = |name, vm: &Vm| vm.special(object.get(vm), name).is_some();
    // To MicroPython a coroutine is a generator, and `await` is `yield from`.
    let method = vm.special(object.get(vm), names::__iter__).and_then(Value::view_exact::<Function>);
    let waits =
        method.and_then(|method| method.code.view()).is_some_and(|code| code.flags().contains(CodeFlags::WAITS));
    let is_lenient = waits || vm.in_micropython_module();
    let iterator = match origin {
        _ if has(names::__await__, vm) => iterator_of(object, is_lenient, vm),
        _ if is_lenient && (object.is_exactly(&GENERATOR) || has(names::__iter__, vm)) => {
            Ok(object.call_special(names::__iter__, &[], vm)?.unwrap_or(Handle::NONE))
        }
        FROM_ENTER | FROM_EXIT => {
            let template = packed!("'async with' received an object from {} that does not implement __await__: {t}");
            raise!(
                vm,
                TypeError,
                template,
                if origin == FROM_ENTER { names::__aenter__ } else { names::__aexit__ },
                object
            )
        }
        _ => raise!(vm, TypeError, "object {t} can't be used in 'await' expression", object),
    };
    if iterator.is_ok() || origin != FROM_NEXT {
        return iterator;
    }
    let cause = vm.take_exception();
    vm.raise_message(
        TypeError,
        packed!("'async for' received an invalid object from __anext__: {t}"),
        &[object.into()],
    );
    let error = vm.take_exception();
    error.view(vm).blame(cause.get(vm));
    Err(vm.reraise(error))
}

fn iterator_of<'s>(object: Handle, is_lenient: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let iterator = object.call_special(names::__await__, &[], vm)?.unwrap_or(Handle::NONE);
    match is_coroutine(iterator.get(vm)) {
        true if !is_lenient => raise!(vm, TypeError, "__await__() returned a coroutine"),
        false if vm.special(iterator.get(vm), names::__next__).is_none() => {
            raise!(vm, TypeError, "__await__() returned non-iterator of type '{t}'", iterator)
        }
        _ => Ok(iterator),
    }
}
