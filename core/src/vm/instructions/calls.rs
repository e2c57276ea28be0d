//! Making functions, calling them and returning.

use anthill_compiler::image::CaptureFrom;
use anthill_compiler::isa::{FunctionPart, Op};

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::function::{Function, extra};
use crate::vm::call::Begun;
use crate::vm::frame::Exit;
use crate::vm::intrinsics;
use crate::vm::step::{Flow, NEXT, Step};

impl Step {
    /// Ends this instruction with a call. `exit` is `Assign` or `Discard`.
    #[inline(never)]
    pub(super) fn call(&self, callee: Handle, args: &Args, exit: Exit, vm: &mut Vm) -> Result<Flow> {
        let begun = vm.begin_call(callee, args, self.exit(exit).unwrap_or(Exit::Leave));
        self.conclude(begun, exit, vm)
    }

    /// The same, for a function that was found on the type of the first argument and takes it as `self`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    #[hot]
    #[allow(unsafe_code)]
    pub(super) fn call_method(&self, method: Handle, arguments: Handles, exit: Exit, vm: &mut Vm) -> Result<Flow> {
        let Some(function) = method.get(vm).view_exact::<Function>().map(core::ptr::from_ref) else {
            let Some(native) = method.get(vm).as_native_function() else {
                return self.call(method, &arguments.into(), exit, vm);
            };
            let result =
                if SPEED_OVER_SIZE { native.invoke(arguments.into(), vm) } else { native.invoke_with(arguments, vm) }?
                    .value(vm);
            return if exit == Exit::Discard { self.next() } else { self.finish(result) };
        };
        let (first, floor) = (arguments.fields(vm).as_ptr().cast(), vm.arena.stack_pointer.get());
        if self.exit(exit).is_some()
            // SAFETY: the arguments are above the stack pointer.
            && let Some(frame) = unsafe { vm.try_enter(function, first, arguments.len(), floor) }
        {
            frame.header().exit.set(exit);
            return Ok(Flow::CONTINUE);
        }
        self.call(method, &arguments.into(), exit, vm)
    }

    #[inline(always)]
    fn conclude<'s>(&self, begun: Begun<'s>, exit: Exit, vm: &mut Vm<'s>) -> Result<Flow> {
        let result = match begun? {
            Some(result) => result,
            None if self.exit(exit).is_some() => return Ok(Flow::CONTINUE),
            None => run_for_wide_call(vm)?,
        };
        if exit == Exit::Discard { self.next() } else { self.finish(result) }
    }
}

/// An exit can finish only an instruction of one word, so a wide one waits in Rust.
#[cold]
#[inline(never)]
fn run_for_wide_call<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let raised = vm.check_stack("").is_err();
    vm.run(raised)
}

#[hot]
pub fn call(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (mut first, mut count) = (step.b, step.c + 1);
    if matches!(step.op, Op::CallMethod | Op::CallMethodWithKeywords) {
        if step.slot(first, vm).is_set() { count += 1 } else { first += NEXT }
    }
    let all = match step.op {
        Op::Call | Op::CallMethod => step.run(first, count).into(),
        _ => Args::with_names(step.run(first, count), step.typed(first + count * NEXT), vm),
    };
    let begun = vm.begin_call_in_place(&all, step.exit(Exit::Assign).unwrap_or(Exit::Leave));
    step.conclude(begun, Exit::Assign, vm)
}

/// How errors about `*` and `**` name the callee.
fn title_of<'s>(callee: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let Some(name) = callee.find_attribute(names::__qualname__, vm)? else { return callee.str(vm) };
    match callee.find_attribute(names::__module__, vm)?.and_then(Handle::cast::<Str>) {
        Some(module) if module.bytes(vm) != b"builtins" => message!(vm, "{}.{}()", module, name),
        _ => message!(vm, "{}()", name),
    }
}

pub fn call_unpacked(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (callee, mut positional) = (step.handle(step.b), step.handle(step.b + NEXT));
    if positional.get(vm).exact_sequence_items().is_none() {
        if !positional.is_iterable(vm) {
            return raise!(
                vm,
                TypeError,
                "{} argument after * must be an iterable, not {t}",
                title_of(callee, vm)?,
                positional
            );
        }
        positional = positional.to_list(vm)?.any();
    }
    let args = vm.spread(positional, (step.c == 1).then(|| step.typed(step.b + 2 * NEXT)))?;
    step.call(callee, &args, Exit::Assign, vm)
}

pub fn merge_keywords(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (keywords, source, callee) = (step.typed::<Dict>(step.a), step.handle(step.b), step.handle(step.c));
    if keywords.view(vm).is_empty() && source.is_exactly(Dict::native()) {
        return keywords.update_from(source, vm).and_then(|()| step.next());
    }
    let mut add = |key: Handle, value: Handle, vm: &mut Vm| {
        let count = keywords.view(vm).len();
        keywords.insert(key, value, vm)?;
        if keywords.view(vm).len() == count {
            return raise!(
                vm,
                TypeError,
                "{} got multiple values for keyword argument '{}'",
                title_of(callee, vm)?,
                key
            );
        }
        Ok(())
    };
    if !source.for_each_pair(&mut add, vm)? {
        return raise!(vm, TypeError, "{} argument after ** must be a mapping, not {t}", title_of(callee, vm)?, source);
    }
    step.next()
}

#[hot]
pub fn return_value(step: &Step, vm: &mut Vm) -> Result<Flow> {
    vm.leave_frame(if step.op == Op::Return { step.handle(step.a) } else { Handle::NONE })
}

pub fn make_function(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let constant = vm.root(step.constant(step.long(), vm));
    let code = match constant.cast() {
        Some(code) => code,
        None => vm.root(vm.running().code().value()).make_deferred(constant, vm)?,
    };
    let function = Function::create_for_known_user(code, vm.root(vm.running().globals()), vm)?;
    let maker = vm.running();
    if maker.code().is_shared() || function.view(vm).builtins.word() != maker.function().builtins.word() {
        code.view(vm).share();
    } else {
        code.view(vm).note_definition();
    }
    let count = usize::from(code.view(vm).captures.get());
    if count > 0 {
        code.heading(vm)?;
        let closure = vm.new_unfilled_tuple(count)?;
        let maker = vm.running();
        let inherited = maker.function().closure.view().map_or(&[][..], Tuple::items);
        for (cell, source) in closure.view(vm).items().iter().zip(code.view(vm).record().capture_sources()) {
            cell.copy_from(match source {
                CaptureFrom::Register(register) => &maker.registers()[register as usize],
                CaptureFrom::Free(index) => &inherited[index as usize],
            });
        }
        function.view(vm).closure.set(closure);
    }
    if constant.as_small().is_some() {
        function.defer(code, vm.root(vm.running().function().value()), vm)?;
    }
    step.finish(function)
}

pub fn set_function_part(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let function = step.typed::<Function>(step.a);
    match step.c {
        part if part == FunctionPart::Defaults as usize => function.view(vm).defaults.set(step.typed::<Tuple>(step.b)),
        part if part == FunctionPart::KeywordDefaults as usize => {
            function.view(vm).keyword_defaults.set(step.typed::<Dict>(step.b))
        }
        part if part == FunctionPart::Annotate as usize => {
            function.set_extra(extra::ANNOTATE, Some(step.handle(step.b)), vm)?
        }
        _ => function.set_extra(extra::TYPE_PARAMETERS, Some(step.handle(step.b)), vm)?,
    }
    step.next()
}

pub fn load_intrinsic(step: &Step, vm: &mut Vm) -> Result<Flow> {
    match intrinsics::find(step.b) {
        Some(function) => step.finish(function.value()),
        None => raise!(vm, SystemError, "this build lacks intrinsic {}", step.b),
    }
}
