//! What is said when a call's arguments do not fit a function's parameters.

use crate::prelude::*;
use crate::types::code::Code;
use crate::types::function::Function;

pub(super) enum Mismatch {
    TooMany,
    Missing,
    /// These two give the keyword argument's number.
    Unexpected(usize),
    Repeated(usize),
}

#[cold]
#[inline(never)]
pub(super) fn report(
    mismatch: Mismatch,
    function: Handle<Function>,
    code: Handle<Code>,
    args: &Args,
    registers: Handles,
    vm: &mut Vm,
) -> Result<()> {
    let (title, names) = (function.qualified_name(vm)?, code.parameter_names(vm)?);
    let positional = usize::from(code.view(vm).positional.get());
    let is_unset = |position: &usize| registers.get(*position).is_none();
    let list = Builder::new(vm)?;
    match mismatch {
        Mismatch::Repeated(number) => {
            raise!(
                vm,
                TypeError,
                "{}() got multiple values for argument '{}'",
                title,
                vm.root(args.keyword_names(vm)[number].get())
            )
        }
        Mismatch::Unexpected(number) => {
            for position in 0..code.view(vm).positional_only.get().into() {
                vm.scope(|vm| {
                    let name = vm.root(names.view(vm).items()[position].get());
                    if args.keyword_names(vm).iter().any(|keyword| keyword.get() == name) {
                        list.push_message("{}{}", &[if list.is_empty() { "" } else { ", " }.into(), name.into()], vm)?;
                    }
                    Ok(())
                })?;
            }
            if list.is_empty() {
                let keyword = vm.root(args.keyword_names(vm)[number].get());
                return raise!(vm, TypeError, "{}() got an unexpected keyword argument '{}'", title, keyword);
            }
            raise!(
                vm,
                TypeError,
                "{}() got some positional-only arguments passed as keyword arguments: '{}'",
                title,
                list.finish_str(vm)?
            )
        }
        Mismatch::TooMany => {
            let (given, defaults) = (args.positional().len(), function.view(vm).defaults.view().map_or(0, Tuple::len));
            let keyword_only = (positional..names.view(vm).len()).filter(|position| !is_unset(position)).count();
            match defaults {
                0 => list.push_message(
                    packed!("{} positional argument{s} but {}"),
                    &[positional.into(), given.into()],
                    vm,
                )?,
                _ => {
                    let counts = [positional.saturating_sub(defaults).into(), positional.into(), given.into()];
                    list.push_message(packed!("from {} to {} positional arguments but {}"), &counts, vm)?;
                }
            }
            if keyword_only > 0 {
                let plural = if given == 1 { "" } else { "s" };
                list.push_message(
                    packed!(" positional argument{} (and {} keyword-only argument{s})"),
                    &[plural.into(), keyword_only.into()],
                    vm,
                )?;
            }
            let verb = if given == 1 && keyword_only == 0 { "was" } else { "were" };
            raise!(vm, TypeError, "{}() takes {} {} given", title, list.finish_str(vm)?, verb)
        }
        Mismatch::Missing => {
            let (sort, range) = match (0..positional).any(|position| is_unset(&position)) {
                true => ("positional", 0..positional),
                false => ("keyword-only", positional..names.view(vm).len()),
            };
            let count = range.clone().filter(is_unset).count();
            for (number, position) in range.filter(is_unset).enumerate() {
                let separator = match number {
                    0 => "",
                    _ if count == 2 => " and ",
                    _ if number == count - 1 => ", and ",
                    _ => ", ",
                };
                vm.scope(|vm| {
                    list.push_message(
                        "{}{r}",
                        &[separator.into(), vm.root(names.view(vm).items()[position].get()).into()],
                        vm,
                    )
                })?;
            }
            raise!(
                vm,
                TypeError,
                "{}() missing {} required {} argument{s}: {}",
                title,
                count,
                sort,
                list.finish_str(vm)?
            )
        }
    }
}
