//! `_functools`: `reduce`, and the calling half of `partial`.

use crate::prelude::*;

pub static FUNCTOOLS: NativeModule =
    NativeModule::new("_functools").functions(&[&FUNCTOOLS_FUNCTIONS]).types(&[&[&PARTIAL]]);

struct Functions;

#[functions(FUNCTOOLS)]
impl Functions {
    fn reduce<'s>(function: Handle, iterable: Handle, initial: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !iterable.is_iterable(vm) {
            return raise!(vm, TypeError, "reduce() arg 2 must support iteration");
        }
        let (total, mut has_total) = (vm.local(initial.unwrap_or(Handle::NONE).get(vm)), initial.is_some());
        let fold = |item: Handle, vm: &mut Vm| {
            total.set(if has_total { function.call(&[total.handle(vm), item], vm)? } else { item });
            has_total = true;
            Ok(())
        };
        iterable.for_each(fold, vm)?;
        if has_total {
            Ok(total.handle(vm))
        } else {
            raise!(vm, TypeError, "reduce() of empty iterable with no initial value")
        }
    }
}

#[object(PARTIAL)]
pub struct Partial {
    function: Field,
    arguments: Field,
    keywords: Field<Dict>,
}

pub static PARTIAL: NativeType =
    NativeType::new::<Partial>(&PARTIAL, "_functools.Partial").subclassable().methods(&[&PARTIAL_METHODS]);

#[methods(PARTIAL)]
impl Partial {
    fn __new__<'s>(class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, Partial>> {
        vm.instantiate(class, 0)
    }

    fn _bind(this: Handle<Partial>, function: Handle, arguments: Handle<Tuple>, keywords: Handle<Dict>, vm: &mut Vm) {
        let partial = this.view(vm);
        partial.function.set(function);
        partial.arguments.set(arguments);
        partial.keywords.set(keywords);
    }

    #[getter]
    fn func<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).function.get())
    }

    #[getter]
    fn args<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).arguments.get())
    }

    #[getter]
    fn keywords<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).keywords.get())
    }

    fn __call__<'s>(this: Handle<Partial>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (function, positional) = (Partial::func(this, vm), Partial::args(this, vm).to_list(vm)?);
        positional.push_all(args.positional(), vm)?;
        let mut keywords = vm.root_field(&this.view(vm).keywords);
        if let Some(own) = keywords.filter(|_| args.has_keywords()) {
            let merged = own.copy(vm)?;
            merged.update_from(args.keywords_as_dict(vm)?.any(), vm)?;
            keywords = Some(merged);
        }
        function.call_with(vm.spread(positional.any(), keywords)?, vm)
    }
}
