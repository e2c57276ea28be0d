//! The part of `functools.partial` that makes, calls and shows one.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::getter::push_keywords;
use crate::types::sequence::{concatenate, push_items};

#[object(PARTIAL)]
pub struct Partial {
    function: Field,
    arguments: Field,
    keywords: Field<Dict>,
}

pub static PARTIAL: NativeType =
    NativeType::new::<Partial>(&PARTIAL, "_functools.Partial").subclassable().methods(&[&PARTIAL_METHODS]);

/// The keywords of a partial with those of `args` on top, in a new dict.
fn merged_keywords<'s>(partial: Handle<Partial>, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
    let merged = vm.new_dict()?;
    merged.update_from(vm.load(&partial.view(vm).keywords), vm)?;
    args.add_keywords_to(merged, vm).map(|()| merged)
}

/// Whether another partial can take over what this one has, with nothing lost.
fn is_bare(partial: Handle<Partial>, vm: &mut Vm) -> Result<bool> {
    let is_called_here = vm.special(partial.get(vm).any(), names::__call__).and_then(Value::native_owner).is_some();
    Ok(is_called_here && partial.attribute_dict(vm)?.is_none_or(|attributes| attributes.view(vm).is_empty()))
}

#[methods(PARTIAL)]
impl Partial {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Partial>> {
        let Some(mut function) = args.positional().get(0) else {
            return raise!(vm, TypeError, "type 'partial' takes at least one argument");
        };
        if !function.is_callable(vm) {
            return raise!(vm, TypeError, "the first argument must be callable");
        }
        let mut arguments = vm.tuple_of(args.positional().skip(1))?.any();
        let keywords = match function.cast::<Partial>() {
            Some(inner) if is_bare(inner, vm)? => {
                (function, arguments) =
                    (Partial::func(inner, vm), concatenate(Partial::args(inner, vm), arguments, vm)?);
                merged_keywords(inner, &args, vm)?
            }
            _ => args.keywords_as_dict(vm)?,
        };
        vm.instantiate(class, 0).inspect(|&made| Partial::_bind(made, function, arguments, keywords, vm))
    }

    /// `arguments` is a tuple.
    fn _bind(this: Handle<Partial>, function: Handle, arguments: Handle, keywords: Handle<Dict>, vm: &mut Vm) {
        let partial = this.view(vm);
        partial.function.set(function);
        partial.arguments.set(arguments);
        partial.keywords.set(keywords);
    }

    #[member]
    fn func<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).function)
    }

    #[member]
    fn args<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).arguments)
    }

    #[member]
    fn keywords<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).keywords)
    }

    fn __call__<'s>(this: Handle<Partial>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Partial { function, arguments, keywords, .. } = this.view(vm);
        if SPEED_OVER_SIZE
            && let (Some([first]), [second]) = (arguments.get().exact_sequence_items(), args.positional().fields(vm))
            && !args.has_keywords()
            && keywords.view().is_none_or(Dict::is_empty)
        {
            return vm.root(function.get()).call_positional(vm.root_few([first.get(), second.get()]), vm);
        }
        let (function, first) = (Partial::func(this, vm), Partial::args(this, vm).to_tuple(vm)?);
        let mut args = args.prepend_all(first, vm)?;
        if this.view(vm).keywords.view().is_some_and(|own| !own.is_empty()) {
            let (positional, keywords) = (vm.tuple_of(args.positional())?, merged_keywords(this, &args, vm)?);
            args = vm.spread(positional.any(), Some(keywords))?;
        }
        function.call_with(args, vm)
    }

    fn __repr__<'s>(this: Handle<Partial>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let mut write = |out: &Builder, vm: &mut Vm| {
            let class = this.class(vm);
            let name = [
                class.get_attribute(names::__module__, vm)?.into(),
                class.get_attribute(names::__qualname__, vm)?.into(),
            ];
            out.push_message("{}.{}(", &name, vm)?;
            let function = Partial::func(this, vm);
            let function = vm.new_tuple(&[function])?;
            push_items(out, concatenate(function.any(), Partial::args(this, vm), vm)?, vm)?;
            push_keywords(out, vm.root_field(&this.view(vm).keywords), vm)
        };
        this.guarded_repr(packed!("..."), &mut write, vm)
    }
}
