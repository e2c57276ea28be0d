//! `_functools`: what programs call in loops. The rest of `functools` is in Python.

mod partial;

use crate::prelude::*;
use crate::types::int::ZERO;
use crate::types::memo::MEMO;
use crate::types::operators::nth_comparison;

pub static FUNCTOOLS: NativeModule =
    NativeModule::new("_functools").functions(&[&FUNCTOOLS_FUNCTIONS]).types(&[&[&MEMO, &partial::PARTIAL]]);

struct Functions;

#[functions(FUNCTOOLS)]
impl Functions {
    fn reduce<'s>(function: Handle, iterable: Handle, initial: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !iterable.is_iterable(vm) {
            return raise!(vm, TypeError, "reduce() arg 2 must support iteration");
        }
        let (total, mut has_total) = (vm.local(initial.unwrap_or(Handle::NONE).get(vm)), initial.is_some());
        let fold = |item: Handle, vm: &mut Vm| {
            let pair = vm.root_few([total.get(vm), item.get(vm)]);
            total.set(if has_total { function.call_positional(pair, vm)? } else { item });
            has_total = true;
            Ok(())
        };
        iterable.for_each(fold, vm)?;
        if has_total {
            Ok(total.follow())
        } else {
            raise!(vm, TypeError, "reduce() of empty iterable with no initial value")
        }
    }

    fn cmp_to_key<'s>(#[keyword] mycmp: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Key>> {
        vm.allocate::<Key>().inspect(|key| key.view(vm).compare.set(mycmp))
    }
}

/// What `cmp_to_key` gives has no object. Calling it makes one that has.
#[object(KEY)]
struct Key {
    compare: Field,
    object: Field,
}

static KEY: NativeType = NativeType::new::<Key>(&KEY, "functools.KeyWrapper").unhashable().methods(&[&KEY_METHODS]);

#[methods(KEY)]
impl Key {
    fn __call__<'s>(this: Handle<Key>, #[keyword] obj: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Key>> {
        Functions::cmp_to_key(vm.load(&this.view(vm).compare), vm).inspect(|key| key.view(vm).object.set(obj))
    }

    #[getter]
    fn obj<'s>(this: Handle<Key>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).object)
    }

    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare<'s>(this: Handle<Key>, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(other) = other.get(vm).view_as::<Key>() else {
            return raise!(vm, TypeError, "other argument must be K instance");
        };
        let pair = vm.root_few([this.view(vm).object.get(), other.object.get()]);
        vm.load(&this.view(vm).compare).call_with(pair.into(), vm)?.compare(nth_comparison(which), ZERO, vm)
    }
}
