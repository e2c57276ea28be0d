//! Finds what is wrong with a call of a built-in function, and says it in CPython's words.

use super::signature::{ANY_KEYWORDS, ANY_NUMBER, KEYWORD_ONLY, NO_MORE_KEYWORDS};
use super::{Native, NativeCall, NativeKind};
use crate::prelude::*;
use crate::text::is_among;
use crate::types::native_function::is_slot;

impl NativeCall<'_> {
    /// How many of the arguments are `self` or `cls`, which messages do not count.
    fn hidden(&self) -> usize {
        usize::from(self.native.kind() != NativeKind::Function || self.native.is_new())
    }

    /// The function's name as its errors give it: a constructor goes by its type's.
    fn title(&self) -> &'static [u8] {
        match self.native.owner_type() {
            Some(owner) if self.is_constructor() => owner.short_name(),
            _ => self.native.name(),
        }
    }

    #[inline(never)]
    fn is_constructor(&self) -> bool {
        is_among(self.native.name(), "__new__ __init__")
    }

    fn qualified_title<'s>(&self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let owner = match (self.native.owner_type(), self.native.owner_module()) {
            (Some(owner), _) if !self.is_constructor() => owner.short_name(),
            (_, Some(module)) if !core::ptr::eq(module, vm.outer.builtins) => module.name.as_bytes(),
            _ => return vm.new_str_from_utf8(self.title()),
        };
        message!(vm, "{}.{}", owner, self.title())
    }

    #[inline(never)]
    pub(super) fn check_signature(&self, vm: &mut Vm) -> Result<()> {
        let (native, given) = (self.native, self.args.positional().len());
        if given > native.counts().most.into() && native.counts().most != ANY_NUMBER || given < self.hidden() {
            return self.wrong_count(vm);
        }
        for name in self.args.keyword_names(vm) {
            let text = name.get().view_as::<Str>().map_or(&[][..], Str::bytes);
            match native.find_keyword(|_, keyword| keyword == text) {
                (NO_MORE_KEYWORDS, _) => return self.unknown_keyword(vm.load(name), vm),
                (ANY_KEYWORDS | KEYWORD_ONLY, _) => {}
                (position, keyword) if usize::from(position) < given => {
                    let template = packed!("argument for {}() given by name ('{}') and position ({})");
                    return raise!(vm, TypeError, template, self.title(), keyword, self.ordinal(position.into()));
                }
                _ => {}
            }
        }
        for missing in given..native.counts().required.into() {
            let (_, name) = native.find_keyword(|position, _| usize::from(position) == missing);
            if name.is_empty() {
                return self.wrong_count(vm);
            }
            if self.args.find(missing, name, vm).is_none() {
                let template = packed!("{}() missing required argument '{}' (pos {})");
                return raise!(vm, TypeError, template, self.title(), name, self.ordinal(missing));
            }
        }
        Ok(())
    }

    /// A position as messages count it.
    fn ordinal(&self, position: usize) -> usize {
        (position + 1).saturating_sub(self.hidden())
    }

    #[cold]
    fn unknown_keyword(&self, name: Handle, vm: &mut Vm) -> Result<()> {
        if self.native.has_keywords() {
            raise!(vm, TypeError, "{}() got an unexpected keyword argument '{}'", self.title(), name)
        } else {
            raise!(vm, TypeError, "{}() takes no keyword arguments", self.qualified_title(vm)?)
        }
    }

    #[cold]
    fn wrong_count(&self, vm: &mut Vm) -> Result<()> {
        let (native, hidden) = (self.native, self.hidden());
        let Some(given) = self.args.positional().len().checked_sub(hidden) else { return self.missing_receiver(vm) };
        let (required, most) =
            (usize::from(native.counts().required) - hidden, usize::from(native.counts().most) - hidden);
        let (bound, limit) = match () {
            _ if required == most => ("", most),
            _ if given < required => ("at least ", required),
            _ => ("at most ", most),
        };
        let mut arguments = [self.title().into(), bound.into(), limit.into(), given.into()];
        let template = packed!(if most == 0 && native.has_keywords() {
            "{}() takes no positional arguments"
        } else if given > most && native.has_keywords() {
            arguments[1] = "at most ".into();
            "{}() takes {}{} argument{s} ({} given)"
        } else if native.has_keywords() {
            if required == most {
                arguments[1] = "exactly ".into();
            }
            "{}() takes {}{} positional argument{s} ({} given)"
        } else if matches!(self.title(), [b'_', b'_', ..]) {
            arguments[0] = "".into();
            "{}expected {}{} argument{s}, got {}"
        } else if most == 0 || required == 1 && most == 1 && !self.is_constructor() {
            let wanted = if most == 0 { "no arguments" } else { "exactly one argument" };
            arguments[..3].copy_from_slice(&[self.qualified_title(vm)?.into(), wanted.into(), given.into()]);
            "{}() takes {} ({} given)"
        } else {
            "{} expected {}{} argument{s}, got {}"
        });
        Err(vm.raise_message(TypeError, template, &arguments))
    }

    #[inline(never)]
    fn missing_receiver(&self, vm: &mut Vm) -> Result<()> {
        let owner = self.native.owner_name();
        match self.native.name() {
            _ if self.native.is_new() => raise!(vm, TypeError, "{}.__new__(): not enough arguments", owner),
            name @ [b'_', ..] => raise!(vm, TypeError, "descriptor '{}' of '{}' object needs an argument", name, owner),
            _ => raise!(vm, TypeError, "unbound method {}() needs an argument", self.qualified_title(vm)?),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn wrong_type(&self, given: Handle, expected: &str, vm: &mut Vm) -> Raised {
        // By slot, since the same object may have been passed twice.
        let slot = |argument: Handle| Handles::from(argument).fields(vm).as_ptr();
        let is_given = |argument: Handle| slot(argument) == slot(given);
        let is_given_as = |at: u8, name: &[u8]| self.args.find(at.into(), name, vm).is_some_and(is_given);
        let (template, parameter) = packed!(match self.native.find_keyword(is_given_as) {
            (_, name @ [_, ..]) => ("{}() argument '{}' must be {}, not {t}", name.into()),
            _ if usize::from(self.native.counts().most) == self.hidden() + 1 => {
                ("{}() argument{} must be {}, not {t}", "".into())
            }
            _ => {
                let position = self.args.positional().iter().position(is_given).unwrap_or(0);
                ("{}() argument {} must be {}, not {t}", self.ordinal(position).into())
            }
        });
        let shown = if given.is_none() { "None".into() } else { given.into() };
        vm.raise_message(TypeError, template, &[self.title().into(), parameter, expected.into(), shown])
    }
}

impl Native {
    /// Checks that `object` is an instance of the type that this method or accessor belongs to.
    #[inline(never)]
    pub fn check_applies_to(&self, object: Handle, is_called: bool, vm: &mut Vm) -> Result<()> {
        let layout = object.get(vm).shape().layout();
        match self.owner_type() {
            Some(owner) if core::ptr::eq(owner, layout) && owner.flags.has(TypeFlags::STANDS_FOR_LAYOUT) => Ok(()),
            Some(owner) if !object.is_instance_of(owner.handle(), vm) => {
                let template = packed!(match is_called && is_slot(self, vm) {
                    true => "descriptor '{}' requires a '{}' object but received a '{t}'",
                    false => "descriptor '{}' for '{}' objects doesn't apply to a '{t}' object",
                });
                raise!(vm, TypeError, template, self.name(), owner.name(), object)
            }
            _ => Ok(()),
        }
    }
}
