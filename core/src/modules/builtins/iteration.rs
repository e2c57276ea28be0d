//! `iter` and `next`, and their asynchronous forms.

use super::BUILTINS;
use crate::features::INTROSPECTION;
use crate::prelude::*;
use crate::types::generator::next_or_default;

struct Iteration;

#[functions(BUILTINS)]
impl Iteration {
    fn iter<'s>(source: Handle, sentinel: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(sentinel) = sentinel else { return source.iter(vm) };
        if !INTROSPECTION {
            return vm.needs_introspection("iter() with a sentinel");
        }
        if !source.is_callable(vm) {
            return raise!(vm, TypeError, "iter(v, w): v must be callable");
        }
        let iterator = vm.allocate::<CallableIterator>()?;
        iterator.view(vm).function.set(source);
        iterator.view(vm).sentinel.set(sentinel);
        Ok(iterator.any())
    }

    fn next<'s>(iterator: Handle, default: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match default {
            Some(default) => Ok(iterator.next(vm)?.unwrap_or_else(|| vm.root(default.get(vm)))),
            None => iterator.next_or_raise(vm),
        }
    }
}

#[object(CALLABLE_ITERATOR)]
pub struct CallableIterator {
    /// Unset once the end has been reached.
    function: Field,
    sentinel: Field,
}

pub static CALLABLE_ITERATOR: NativeType =
    NativeType::new::<CallableIterator>(&CALLABLE_ITERATOR, "callable_iterator").methods(&[&CALLABLE_ITERATOR_METHODS]);

#[methods(CALLABLE_ITERATOR)]
impl CallableIterator {
    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle<CallableIterator>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let Some(function) = vm.root_field(&this.view(vm).function) else { return Ok(None) };
        let item = function.call(&[], vm);
        if let Some(item) = vm.catching(StopIteration, item)?
            && this.view(vm).function.is_set()
            && !vm.root(this.view(vm).sentinel.get()).equals(item, vm)?
        {
            return Ok(Some(item));
        }
        this.view(vm).function.clear();
        Ok(None)
    }
}

pub mod asynchronous {
    use super::*;

    #[functions(BUILTINS)]
    impl Iteration {
        fn aiter<'s>(iterable: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match iterable.call_special(names::__aiter__, &[], vm)? {
                Some(iterator) if vm.special(iterator.get(vm), names::__anext__).is_some() => Ok(iterator),
                Some(other) => raise!(vm, TypeError, "aiter() returned not an async iterator of type '{t}'", other),
                None => raise!(vm, TypeError, "'{t}' object is not an async iterable", iterable),
            }
        }

        fn anext<'s>(iterator: Handle, default: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match (iterator.call_special(names::__anext__, &[], vm)?, default) {
                (Some(step), Some(default)) => next_or_default(step, default, vm),
                (Some(step), None) => Ok(step),
                (None, _) => raise!(vm, TypeError, "'{t}' object is not an async iterator", iterator),
            }
        }
    }
}
