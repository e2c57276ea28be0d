//! The steps of an `async for`.

use super::INTRINSICS;
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::generator::{ASYNC_GENERATOR, next_step};

struct AsyncFor;

#[functions(INTRINSICS)]
impl AsyncFor {
    #[name("AsyncIterator")]
    fn iterator<'s>(iterable: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match iterable.call_special(names::__aiter__, &[], vm)? {
            Some(iterator) if vm.special(iterator.get(vm), names::__anext__).is_some() => Ok(iterator),
            Some(other) => raise!(
                vm,
                TypeError,
                "'async for' received an object from __aiter__ that does not implement __anext__: {t}",
                other
            ),
            None => raise!(vm, TypeError, "'async for' requires an object with __aiter__ method, got {t}", iterable),
        }
    }

    #[name("AsyncNext")]
    fn next<'s>(iterator: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE && iterator.is_exactly(&ASYNC_GENERATOR) {
            return next_step(iterator, vm);
        }
        match iterator.call_special(names::__anext__, &[], vm)? {
            Some(awaitable) => Ok(awaitable),
            None => raise!(vm, TypeError, "'async for' requires an iterator with __anext__ method, got {t}", iterator),
        }
    }

    #[name("EndsAsyncFor")]
    fn is_end(exception: Handle, vm: &mut Vm) -> bool {
        exception.is_instance_of(StopAsyncIteration, vm)
    }
}
