//! Matching the arguments of a call to a Python function's parameters.

use anthill_compiler::image::CodeFlags;

use super::frame::{Exit, HEADER_WORDS};
use crate::prelude::*;
use crate::types::code::Code;
use crate::types::function::Function;

enum Mismatch {
    TooMany,
    Missing,
    /// These two give the keyword argument's number.
    Unexpected(usize),
    Repeated(usize),
}

/// The position of the parameter that a keyword names.
#[inline(always)]
fn position_of(keyword: Value, code: &Code) -> Option<usize> {
    let first = usize::from(code.positional_only.get());
    let names = code.parameters.view()?.items().get(first..)?;
    let by_text = || {
        names
            .iter()
            .position(|name| name.get().view_as::<Str>().zip(keyword.view_as()).is_some_and(|(a, b)| a.equals(b)))
    };
    Some(first + names.iter().position(|name| name.word() == keyword.word()).or_else(by_text)?)
}

/// Sets every register that is a parameter, but for `*args` and `**kwargs`. They start out unset.
#[inline(always)]
fn place(
    function: &Function,
    code: &Code,
    args: &Args,
    registers: &[Field],
    vm: &Vm,
) -> core::result::Result<(), Mismatch> {
    let (given, positional) = (args.positional().fields(vm), usize::from(code.positional.get()));
    let (by_position, keyword_only) = registers.split_at(positional);
    by_position.iter().zip(given).for_each(|(register, argument)| register.copy_from(argument));
    for (number, (keyword, value)) in args.keyword_names(vm).iter().zip(args.keyword_values().fields(vm)).enumerate() {
        match position_of(keyword.get(), code).and_then(|position| registers.get(position)) {
            Some(register) if register.is_set() => return Err(Mismatch::Repeated(number)),
            Some(register) => register.copy_from(value),
            None if code.flags().contains(CodeFlags::VAR_KEYWORDS) => {}
            None => return Err(Mismatch::Unexpected(number)),
        }
    }
    if given.len() > positional && !code.flags().contains(CodeFlags::VAR_POSITIONAL) {
        return Err(Mismatch::TooMany);
    }

    let mut is_complete = true;
    let mut defaults = function.defaults.view().map_or(&[][..], Tuple::items).iter();
    for register in by_position.get(given.len()..).unwrap_or(&[]).iter().rev() {
        match defaults.next_back() {
            _ if register.is_set() => {}
            Some(default) => register.copy_from(default),
            None => is_complete = false,
        }
    }
    let names = code.parameters.view().and_then(|names| names.items().get(positional..)).unwrap_or(&[]);
    for (register, name) in keyword_only.iter().zip(names).filter(|(register, _)| !register.is_set()) {
        match function
            .keyword_defaults
            .view()
            .zip(name.get().cast())
            .and_then(|(defaults, name)| defaults.find_name(name, vm))
        {
            Some(default) => register.copy_from(default),
            None => is_complete = false,
        }
    }
    if is_complete { Ok(()) } else { Err(Mismatch::Missing) }
}

impl Vm<'_> {
    /// Pushes the frame for a call of `function`.
    #[inline(never)]
    #[hot]
    pub(super) fn enter(&mut self, function: Handle<Function>, args: &Args, exit: Exit) -> Result<()> {
        self.poll()?;
        let Some(code) = self.root_field(&function.view(self).code) else { return Ok(()) };
        let view = code.view(self);
        if !view.is_linked() || (args.has_keywords() || view.keyword_only.get() != 0) && !view.parameters.is_set() {
            prepare(code, args, self)?;
        }
        let slots = self.reserve_frame(code.view(self).registers.get().into())?;
        let registers = slots.skip(HEADER_WORDS);
        if let Err(mismatch) = place(function.view(self), code.view(self), args, registers.fields(self), self) {
            return report(mismatch, function, code, args, registers, self);
        }
        if code.view(self).flags().intersects(CodeFlags::VAR_POSITIONAL | CodeFlags::VAR_KEYWORDS) {
            collect_extras(code, args, registers, self)?;
        }
        self.push_frame(slots, exit, function, code);
        Ok(())
    }
}

#[cold]
fn prepare(code: Handle<Code>, args: &Args, vm: &mut Vm) -> Result<()> {
    vm.scope(|vm| {
        code.link(vm)?;
        if args.has_keywords() || code.view(vm).keyword_only.get() != 0 {
            code.parameter_names(vm)?;
        }
        Ok(())
    })
}

/// Makes `*args` and `**kwargs`.
#[inline(never)]
fn collect_extras(code: Handle<Code>, args: &Args, registers: Handles, vm: &mut Vm) -> Result<()> {
    vm.scope(|vm| {
        let (flags, positional) = (code.view(vm).flags(), usize::from(code.view(vm).positional.get()));
        let mut next = positional + usize::from(code.view(vm).keyword_only.get());
        if flags.contains(CodeFlags::VAR_POSITIONAL) {
            let rest = vm.tuple_of(args.positional().skip(positional))?;
            registers.fields(vm)[next].set(rest);
            next += 1;
        }
        if flags.contains(CodeFlags::VAR_KEYWORDS) {
            let rest = vm.new_dict()?;
            registers.fields(vm)[next].set(rest);
            for (number, value) in args.keyword_values().iter().enumerate() {
                vm.scope(|vm| match args.keyword_names(vm)[number].get() {
                    keyword if position_of(keyword, code.view(vm)).is_none() => {
                        rest.insert(vm.root(keyword), value, vm)
                    }
                    _ => Ok(()),
                })?;
            }
        }
        Ok(())
    })
}

#[cold]
#[inline(never)]
fn report(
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
                0 => list.push_message("{} positional argument{s} but {}", &[positional.into(), given.into()], vm)?,
                _ => {
                    let counts = [positional.saturating_sub(defaults).into(), positional.into(), given.into()];
                    list.push_message("from {} to {} positional arguments but {}", &counts, vm)?;
                }
            }
            if keyword_only > 0 {
                let plural = if given == 1 { "" } else { "s" };
                list.push_message(
                    " positional argument{} (and {} keyword-only argument{s})",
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
