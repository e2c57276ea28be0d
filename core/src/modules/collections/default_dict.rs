//! `collections.defaultdict`: a dict with one more value, its factory.

use crate::features::SPEED_OVER_SIZE;
use crate::heap::WORD;
use crate::prelude::*;
use crate::types::dict::DICT;
use crate::types::method::Method;
use crate::types::operators::nth_operation;

pub static DEFAULT_DICT: NativeType = NativeType::new::<Dict>(&DEFAULT_DICT, "collections.defaultdict")
    .base(&DICT)
    .with_slot()
    .matches_mapping()
    .subclassable()
    .unhashable()
    .methods(&[
        &DEFAULT_DICT_METHODS,
        #[cfg(feature = "module-support")]
        &reduction::DEFAULT_DICT_METHODS,
    ]);

#[inline(never)]
fn factory_slot<'v>(dict: Handle, vm: &'v Vm) -> Option<&'v Field> {
    dict.get(vm).slot(size_of::<Dict>() / WORD)
}

/// A dict of the class of `model`, with its factory and the entries of `source`.
fn sibling<'s>(model: Handle, source: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    model.class(vm).call(&[DefaultDict::default_factory(model, vm), source], vm)
}

struct DefaultDict;

#[methods(DEFAULT_DICT)]
impl DefaultDict {
    fn __init__(this: Handle<Dict>, args: Args, vm: &mut Vm) -> Result<()> {
        let factory = args.positional().get(0).and_then(Handle::unless_none);
        if factory.is_some_and(|factory| !factory.is_callable(vm)) {
            return raise!(vm, TypeError, "first argument must be callable or None");
        }
        DefaultDict::set_default_factory(this.any(), factory, vm);
        this.update_with("dict", &args.skip(1), vm)
    }

    #[getter]
    fn default_factory<'s>(this: Handle, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root_or_none(factory_slot(this, vm).and_then(Field::find))
    }

    #[setter]
    fn set_default_factory(this: Handle, factory: Option<Handle>, vm: &mut Vm) {
        factory_slot(this, vm).inspect(|slot| slot.set_or_clear(factory));
    }

    fn __missing__<'s>(this: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(factory) = DefaultDict::default_factory(this, vm).unless_none() else {
            return Err(vm.raise_with(KeyError, key));
        };
        let is_list = SPEED_OVER_SIZE && factory == List::native().value();
        let value = if is_list { vm.allocate::<List>()?.any() } else { factory.call(&[], vm)? };
        match this.cast::<Dict>().filter(|_| this.is_exactly(&DEFAULT_DICT)) {
            Some(dict) => dict.insert(key, value, vm)?,
            None => this.set_item(key, value, vm)?,
        }
        Ok(value)
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (factory, entries) =
            (DefaultDict::default_factory(this, vm), DICT.handle().call_method(names::__repr__, &[this], vm)?);
        // The factory may be a method of this very dict. One that guards its own `repr` must not find that under way.
        let shown = match factory.is::<Method>() {
            true => factory.guarded_repr(packed!("..."), &mut |out, vm| out.push_repr(factory, vm), vm)?,
            false => factory.repr(vm)?,
        };
        message!(vm, "{}({}, {})", this.class(vm).get_attribute(names::__name__, vm)?, shown, entries)
    }

    #[name("copy __copy__")]
    fn copy<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        sibling(this, this, vm)
    }

    #[name("__or__ __ror__")]
    fn union<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !other.is::<Dict>() {
            return Ok(Handle::NOT_IMPLEMENTED);
        }
        let (left, _, right) = nth_operation(which, this, other);
        let union = sibling(this, left, vm)?;
        union.cast::<Dict>().map_or(Ok(()), |union| union.update_from(right, vm)).map(|()| union)
    }
}

#[cfg(feature = "module-support")]
mod reduction {
    use super::*;
    use crate::types::reduction::delegate;

    struct Reduction;

    #[methods(DEFAULT_DICT)]
    impl Reduction {
        fn __reduce__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            delegate("_reduce_default_dict", &[this], vm)
        }
    }
}
