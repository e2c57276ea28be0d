//! Matching the arguments of a call to a Python function's parameters.

#![allow(unsafe_code)]

use anthill_compiler::image::CodeFlags;

use super::frame::{Exit, Frame};
use super::mismatch::{Mismatch, report};
use crate::prelude::*;
use crate::types::code::Code;
use crate::types::function::Function;

/// The position of the parameter that a keyword names.
#[inline(always)]
fn position_of(keyword: Value, code: &Code) -> Option<usize> {
    let names = code.parameters.view()?.items();
    let mut position = usize::from(code.positional_only.get());
    while position < names.len() {
        if names[position].word() == keyword.word() {
            return Some(position);
        }
        position += 1;
    }
    position_by_text(keyword.view_as::<Str>().filter(|keyword| !keyword.is_interned())?, names, code)
}

#[cold]
fn position_by_text(keyword: &Str, names: &[Field], code: &Code) -> Option<usize> {
    let is_named = |position: &usize| names[*position].get().view_as().is_some_and(|name| keyword.equals(name));
    (code.positional_only.get().into()..names.len()).find(is_named)
}

/// Puts the keyword arguments in their registers.
#[inline(never)]
#[hot]
fn place_keywords(frame: Frame, keywords: &[Field], values: *const Field) -> Option<Mismatch> {
    let mut number = 0;
    while let Some(keyword) = keywords.get(number) {
        // SAFETY: each keyword is set and has a value, and each parameter has a register.
        unsafe {
            match position_of(Value::from_word(keyword.word()), frame.code()) {
                Some(position) if frame.register(position).is_set() => return Some(Mismatch::Repeated(number)),
                Some(position) => frame.register(position).copy_from(&*values.add(number)),
                None if frame.code().flags().contains(CodeFlags::VAR_KEYWORDS) => {}
                None => return Some(Mismatch::Unexpected(number)),
            }
        }
        number += 1;
    }
    None
}

/// Gives their defaults to the parameters that are still unset, all of which come after the first `given`.
/// False if any has none.
#[inline(never)]
#[hot]
fn place_defaults(frame: Frame, given: usize, vm: &Vm) -> bool {
    let mut defaults = if let Some(defaults) = frame.function().defaults.view() { defaults.items() } else { &[] };
    let (mut position, mut is_complete) = (usize::from(frame.code().positional.get()), true);
    while position > given {
        position -= 1;
        // SAFETY: each parameter has a register.
        let register = unsafe { frame.register(position) };
        if let [earlier @ .., default] = defaults {
            defaults = earlier;
            if !register.is_set() {
                register.copy_from(default);
            }
        } else if !register.is_set() {
            is_complete = false;
        }
    }
    is_complete & (frame.code().keyword_only.get() == 0 || place_keyword_defaults(frame, vm))
}

#[inline(never)]
#[hot]
fn place_keyword_defaults(frame: Frame, vm: &Vm) -> bool {
    let names = if let Some(names) = frame.code().parameters.view() { names.items() } else { &[] };
    let (mut position, mut taken, mut is_complete) = (usize::from(frame.code().positional.get()), 0, true);
    while let Some(name) = names.get(position) {
        // SAFETY: each parameter has a name and a register.
        let (name, register) = unsafe { (Value::from_word(name.word()), frame.register(position)) };
        if !register.is_set() {
            match frame.function().keyword_defaults.view().and_then(|dict| dict.find_name_at(taken, name, vm)) {
                Some(default) => register.copy_from(default),
                None => is_complete = false,
            }
        }
        (position, taken) = (position + 1, taken + 1);
    }
    is_complete
}

impl Dict {
    /// The value of an interned name that is likely to be the key of entry number `guess`.
    #[inline(always)]
    pub(super) fn find_name_at(&self, guess: usize, name: Value<Str>, vm: &Vm) -> Option<&Field> {
        match self.entries().get(guess) {
            Some(entry) if entry.key.word() == name.word() => Some(&entry.value),
            _ => self.find_name(name, vm),
        }
    }
}

const TAKES_EXTRAS: CodeFlags = CodeFlags(CodeFlags::VAR_POSITIONAL.0 | CodeFlags::VAR_KEYWORDS.0);

impl Vm<'_> {
    /// Pushes the frame for a call with only positional arguments, if that neither allocates nor raises.
    ///
    /// # Safety
    /// There must be `count` arguments, and nothing below `floor` may be needed.
    #[inline(always)]
    pub(super) unsafe fn try_enter<'f>(
        &mut self,
        function: *const Function,
        arguments: *const usize,
        count: usize,
        floor: usize,
    ) -> Option<Frame<'f>> {
        // SAFETY: the caller's promise. Only linked code has an arity.
        unsafe {
            if usize::from((*function).view_code().arity.get()) == count {
                self.try_push(function, arguments, count, floor)
            } else {
                self.try_bind(function, arguments, count, &[], floor)
            }
        }
    }

    /// The same for a call that needs defaults, or whose `count` arguments are followed by those that `keywords` names.
    #[inline(never)]
    #[hot]
    pub(super) unsafe fn try_bind<'f>(
        &mut self,
        function: *const Function,
        arguments: *const usize,
        count: usize,
        keywords: &[Field],
        floor: usize,
    ) -> Option<Frame<'f>> {
        // SAFETY: as for `try_enter`.
        let frame = unsafe {
            let code = (*function).view_code();
            let fits = count <= code.positional.get().into() && !code.flags().intersects(TAKES_EXTRAS);
            if !fits || !is_prepared(code, !keywords.is_empty()) {
                return None;
            }
            self.try_push(function, arguments, count, floor)?
        };
        let are_placed =
            keywords.is_empty() || place_keywords(frame, keywords, arguments.wrapping_add(count).cast()).is_none();
        if are_placed && place_defaults(frame, count, self) {
            return Some(frame);
        }
        self.pop_frame();
        None
    }

    /// Pushes the frame for a call of `function`.
    #[inline(never)]
    #[hot]
    pub(super) fn enter(&mut self, function: Handle<Function>, args: &Args, exit: Exit) -> Result<()> {
        let code = function.view(self).view_code();
        let (given, positional) = (args.positional().len(), usize::from(code.positional.get()));
        // Read as signed, the mark for no arity equals no number of unpacked arguments.
        let is_simple = isize::from(code.arity.get() as i16) == given as isize && !args.has_keywords();
        let (first, floor) = (args.positional().fields(self).as_ptr(), self.arena.stack_pointer.get());
        let frame = if is_simple || is_prepared(code, args.has_keywords()) {
            // SAFETY: the code is linked, and the arguments are above the stack pointer.
            unsafe { self.try_push(function.view(self), first.cast(), given.min(positional), floor) }
        } else {
            None
        };
        let Some(frame) = frame else { return self.prepare_and_enter(function, args, exit) };
        frame.header().exit.set(exit);
        self.claim_frame(frame);
        if is_simple { Ok(()) } else { self.bind_the_rest(frame, args) }
    }

    /// Sets the parameters of the frame that has just been pushed, apart from those given by position.
    #[inline(never)]
    fn bind_the_rest(&mut self, frame: Frame, args: &Args) -> Result<()> {
        let (code, given) = (frame.code(), args.positional().len());
        let mut mismatch = None;
        if args.has_keywords() {
            mismatch = place_keywords(frame, args.keyword_names(self), args.keyword_values().fields(self).as_ptr());
        }
        if mismatch.is_none() {
            if given > code.positional.get().into() && !code.flags().contains(CodeFlags::VAR_POSITIONAL) {
                mismatch = Some(Mismatch::TooMany);
            } else if !place_defaults(frame, given, self) {
                mismatch = Some(Mismatch::Missing);
            } else if !code.flags().intersects(TAKES_EXTRAS) {
                return Ok(());
            }
        }
        self.finish_binding(mismatch, args)
    }

    #[inline(never)]
    fn finish_binding(&mut self, mismatch: Option<Mismatch>, args: &Args) -> Result<()> {
        let frame = self.running();
        let (function, code) = (self.root(frame.function().value()), self.root(frame.code().value()));
        // SAFETY: the registers stay on the stack until the caller's scope ends, even if the frame is popped.
        let registers = unsafe { Handles::from_slots(&*(frame.registers() as *const [Field])) };
        let result = match mismatch {
            Some(mismatch) => report(mismatch, function, code, args, registers, self),
            None => collect_extras(code, args, registers, self),
        };
        result.inspect_err(|_| _ = self.pop_frame())
    }

    #[cold]
    #[inline(never)]
    fn prepare_and_enter(&mut self, function: Handle<Function>, args: &Args, exit: Exit) -> Result<()> {
        let registers = self.scope(|vm| {
            let Some(code) = function.code(vm)? else { return Ok(0) };
            code.link(vm)?;
            if !is_prepared(code.view(vm), args.has_keywords()) {
                code.parameter_names(vm)?;
            }
            Ok(code.view(vm).registers.get())
        })?;
        self.clear_way_for_frame(registers.into())?;
        self.unattended(|vm| vm.enter(function, args, exit))
    }
}

#[inline(always)]
fn is_prepared(code: &Code, has_keywords: bool) -> bool {
    code.is_linked() && (code.parameters.is_set() || !has_keywords && code.keyword_only.get() == 0)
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
            let mut number = 0;
            while let Some(value) = args.keyword_values().get(number) {
                vm.scope(|vm| match args.keyword_names(vm)[number].get() {
                    keyword if position_of(keyword, code.view(vm)).is_none() => {
                        rest.insert(vm.root(keyword), value, vm)
                    }
                    _ => Ok(()),
                })?;
                number += 1;
            }
        }
        Ok(())
    })
}
