//! Jumps, `for` loops, `yield` and `await`.
//!
//! A `for` loop keeps its state in three registers, and needs no iterator object for a range of
//! small ints or for a built-in sequence:
//!
//! ```text
//!   next number | end   | step
//!   sequence    | index |
//!   iterator    | None  |
//! ```

use anthill_compiler::image::CodeFlags;
use anthill_compiler::isa::Op;

use crate::features::SPEED_OVER_SIZE;
use crate::heap::WORD;
use crate::heap::words::cold_path;
use crate::object::protocol::next_by_index;
use crate::prelude::*;
use crate::types::adapter::item_by_index;
use crate::types::function::Function;
use crate::types::generator::{COROUTINE, Driver, GENERATOR, Generator, awaitable};
use crate::types::range::Range;
use crate::vm::frame::Exit;
use crate::vm::step::{Flow, NEXT, Step};

pub fn jump(step: &Step, vm: &mut Vm) -> Result<Flow> {
    vm.poll()?;
    step.jump_if(true)
}

/// What a loop can go through by itself is left as it is, since only a generator expression's loop gets the result.
pub fn get_iterator(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let source = step.handle(step.b);
    let needs_none = item_by_index(source.get(vm), 0).is_some() || source.is_exactly(Range::native());
    step.finish(if needs_none { source } else { source.iter(vm)? })
}

/// The first number, the one that would come after the last, and the step.
#[inline(always)]
fn counting_state([start, stop, step]: [Value; 3]) -> Option<[Value<'static>; 3]> {
    let [start, stop, step] = [start.as_small()?, stop.as_small()?, step.as_small().filter(|&step| step != 0)?];
    let distance = if step > 0 { stop - start } else { start - stop }.max(0) as usize;
    let covered = distance.next_multiple_of(step.unsigned_abs());
    let end = if step > 0 { start.checked_add_unsigned(covered) } else { start.checked_sub_unsigned(covered) };
    Some([Value::wrapping_small(start), Value::small(end?)?, Value::wrapping_small(step)])
}

/// Sets the state of a loop over `range(*arguments)`, if it can count in small ints. The two may overlap.
#[inline(never)]
#[hot]
pub fn start_counting(state: &[Field; 3], arguments: &[Field]) -> bool {
    let (start, stop) = match arguments {
        [stop] => (Value::wrapping_small(0), stop.get()),
        [start, stop] => (start.get(), stop.get()),
        [start, stop, step] => return start_striding(state, start.get(), stop.get(), step.get()),
        _ => return false,
    };
    let (Some(first), Some(end)) = (start.as_small(), stop.as_small()) else { return false };
    state[0].set(start);
    state[1].set(if end < first { start } else { stop });
    state[2].set(Value::wrapping_small(1));
    true
}

#[inline(never)]
fn start_striding(state: &[Field; 3], start: Value, stop: Value, step: Value) -> bool {
    let counting = counting_state([start, stop, step]);
    counting.inspect(|counting| state.iter().zip(counting).for_each(|(slot, &number)| slot.set(number))).is_some()
}

pub fn prepare(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let source = step.handle(step.b);
    if let Some(range) = source.get(vm).view_exact::<Range>()
        && let Some(state) = step.run(step.a, 3).fields(vm).first_chunk()
        && start_counting(state, vm.root_few([range.start.get(), range.stop.get(), range.step.get()]).fields(vm))
    {
        return step.jump_if(true);
    }
    let state = match () {
        _ if item_by_index(source.get(vm), 0).is_some() => [source.get(vm), Value::wrapping_small(0), Value::NONE],
        _ if step.c == 1 && source.as_small().is_none() && !source.is_exactly(Range::native()) => {
            [source.get(vm), Value::NONE, Value::NONE]
        }
        _ => [source.iter(vm)?.get(vm), Value::NONE, Value::NONE],
    };
    step.slot(step.a, vm).set(state[0]);
    step.slot(step.a + NEXT, vm).set(state[1]);
    step.slot(step.a + 2 * NEXT, vm).set(state[2]);
    step.jump_if(true)
}

#[derive(PartialEq)]
pub enum Advance {
    Item,
    End,
    /// The loop has an iterator, which has not been asked.
    Iterator,
}

/// Puts the next item of a loop that has no iterator in `target`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn advance_loop<'t>(state: &[Field; 3], target: impl Fn() -> &'t Field) -> Advance {
    let [source, position, step] = state;
    // SAFETY: `prepare` set all three. Adding to a tagged int leaves it one, and stops at the end that `prepare` checked.
    unsafe {
        let current = Value::<Any>::from_word(source.word());
        if current.as_small().is_some() {
            if current.word() == position.word() {
                cold_path();
                return Advance::End;
            }
            source.set_word(current.word().wrapping_add(step.word() - 1));
            target().set(current);
            return Advance::Item;
        }
        if let Some(list) = current.view_exact::<List>() {
            let index = position.word();
            if index >> 1 >= list.len() {
                cold_path();
                return Advance::End;
            }
            position.set_word(index + 2);
            target().set_word(list.item_unchecked(index >> 1).word());
            return Advance::Item;
        }
        if let Some(tuple) = current.view_exact::<Tuple>() {
            let index = position.word();
            let Some(item) = tuple.items().get(index >> 1) else { return Advance::End };
            position.set_word(index + 2);
            target().copy_from(item);
            return Advance::Item;
        }
    }
    if position.word() == Value::NONE.word() { Advance::Iterator } else { advance_by_index(state, target()) }
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
#[hot]
#[allow(unsafe_code)]
fn advance_by_index([source, position, _]: &[Field; 3], target: &Field) -> Advance {
    let index = position.word() >> 1;
    // SAFETY: only a sequence has an index, and a sequence is an object.
    let sequence = unsafe {
        core::hint::assert_unchecked(source.word().is_multiple_of(WORD));
        Value::<Any>::from_word(source.word())
    };
    let Some(Some(item)) = next_by_index(sequence, index) else { return Advance::End };
    target.set(item);
    position.set(Value::wrapping_small(index as isize + 1));
    Advance::Item
}

pub fn next(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let source = step.handle(step.b);
    if source.is_exactly(&GENERATOR)
        && let Some(generator) = source.cast::<Generator>()
        && let Some(exit) = step.exit(Exit::NextItem)
    {
        return if vm.enter_generator(generator, Handle::NONE, exit)? {
            Ok(Flow::CONTINUE)
        } else {
            step.jump_if(false)
        };
    }
    if !step.handle(step.b + NEXT).is_none() {
        return next_after_polling(step, vm);
    }
    if let Some(exit) = step.exit(Exit::Iterate)
        && let Some(method) = vm.special(source.get(vm), names::__next__).and_then(Value::cast::<Function>)
    {
        return vm.enter(vm.root(method), &Handles::from(source).into(), exit).map(|()| Flow::CONTINUE);
    }
    let item = source.next(vm)?;
    step.jump_if(item.inspect(|&item| step.slot(step.a, vm).set(item)).is_some())
}

#[cold]
#[inline(never)]
fn next_after_polling(step: &Step, vm: &mut Vm) -> Result<Flow> {
    vm.poll()?;
    let state = step.run(step.b, 3).fields(vm).first_chunk();
    step.jump_if(state.is_some_and(|state| advance_loop(state, || step.slot(step.a, vm)) == Advance::Item))
}

pub fn yield_value(step: &Step, vm: &mut Vm) -> Result<Flow> {
    vm.suspend_with(step.handle(step.b), step.length(), step.a)
}

pub fn yield_from(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let (delegate, sent) = (step.handle(step.b), step.handle(step.b + NEXT));
    if let Some(generator) = delegate.cast::<Generator>()
        && let Some(exit) = step.exit(Exit::Delegate)
    {
        return if vm.enter_generator(generator, sent, exit)? { Ok(Flow::CONTINUE) } else { step.finish(Value::NONE) };
    }
    send_to_iterator(step, delegate, sent, vm)
}

#[inline(never)]
fn send_to_iterator(step: &Step, delegate: Handle, sent: Handle, vm: &mut Vm) -> Result<Flow> {
    let outcome = match delegate.cast::<Driver>().filter(|_| SPEED_OVER_SIZE) {
        Some(driver) => vm.check_stack("").and_then(|()| driver.send(sent, vm)),
        None if sent.is_none() && vm.special(delegate.get(vm), names::__next__).is_some() => delegate.next_or_raise(vm),
        None => delegate.call_method(names::send, &[sent], vm),
    };
    match outcome {
        Ok(item) => vm.suspend_with(item, 0, step.b + NEXT),
        Err(_) if vm.pending_is(StopIteration) => step.finish(vm.take_exception().view(vm).stop_value()),
        Err(raised) => Err(raised),
    }
}

pub fn get_delegate(step: &Step, vm: &mut Vm) -> Result<Flow> {
    let source = step.handle(step.b);
    let is_coroutine = source.is_exactly(&COROUTINE);
    match step.op {
        Op::GetAwaitable => step.finish(awaitable(source, step.c, vm)?),
        _ if is_coroutine
            && !vm
                .running()
                .code()
                .flags()
                .intersects(CodeFlags::MICROPYTHON | CodeFlags::ITERABLE_COROUTINE | CodeFlags::WAITS) =>
        {
            raise!(vm, TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator")
        }
        _ if is_coroutine || source.is_exactly(&GENERATOR) => step.finish(source),
        _ => step.finish(source.iter(vm)?),
    }
}
