//! Taking an exception to its handler. A `try` costs nothing until this runs.

use anthill_compiler::image::CodeFlags;

use super::frame::Exit;
use super::step::{Flow, Step};
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;
use crate::types::generator::{ASYNC_GENERATOR, Generator};
use crate::types::traceback::Traceback;

impl Vm<'_> {
    /// Pops frames until one handles the pending exception. It is still pending if the frame that Rust called does not.
    #[inline(never)]
    pub(super) fn unwind(&mut self) -> Result<()> {
        let mut is_noted = core::mem::take(&mut self.pending_is_noted);
        let exception = self.take_exception();
        let exception = self.local(exception.get(self));
        let mut has_room = true;
        loop {
            // The exception matters more than its traceback, and each further attempt would cost a collection.
            if !is_noted && has_room && self.scope(|vm| add_traceback_entry(exception.follow(), vm)).is_err() {
                self.clear_pending();
                has_room = false;
            }
            is_noted = false;
            let frame = self.running();
            if frame.code().flags().contains(CodeFlags::HAS_HANDLERS)
                && let Some(handler) = frame.code().record().handler_at(frame.offset())
            {
                frame.registers()[handler.register as usize].set(exception.get(self));
                frame.set_offset(handler.target);
                self.note_possible_handler(self.frame);
                return Ok(());
            }
            let exit = self.scope(|vm| {
                let generator =
                    vm.running().header().held.get().cast::<Generator>().map(|generator| vm.root(generator));
                let exit = vm.pop_frame();
                if let Some(generator) = generator {
                    generator.view(vm).finish();
                    forbid_stopping(generator, exception, vm);
                }
                exit
            });
            if matches!(exit, Exit::Leave | Exit::LeaveGenerator) {
                return Err(self.reraise(exception.follow()));
            }
            if exit == Exit::Iterate && exception.follow().is_instance_of(StopIteration, self) {
                Step::current(self).settle(Flow::STAY);
                return Ok(());
            }
        }
    }
}

fn add_traceback_entry(exception: Handle<ExceptionObject>, vm: &mut Vm) -> Result<()> {
    let made = vm.allocate::<Traceback>()?;
    let (entry, frame) = (made.view(vm), vm.running());
    entry.offset.set(frame.offset());
    entry.code.set(frame.code().value());
    entry.function.set(frame.function().value());
    entry.next.copy_from(&exception.view(vm).traceback);
    exception.view(vm).traceback.set(made);
    Ok(())
}

/// A `StopIteration` that escapes a generator would pass for its end, so it becomes a `RuntimeError`.
fn forbid_stopping(generator: Handle<Generator>, exception: Local<ExceptionObject>, vm: &mut Vm) {
    let cause = exception.handle(vm);
    let stop = if WHOLE_LANGUAGE && generator.is_exactly(&ASYNC_GENERATOR) && !cause.is_instance_of(StopIteration, vm) {
        StopAsyncIteration
    } else {
        StopIteration
    };
    if cause.is_instance_of(stop, vm) {
        vm.raise_message(RuntimeError, packed!("{} raised {n}"), &[generator.view(vm).noun().into(), stop.into()]);
        exception.set(vm.take_exception());
        exception.get(vm).view().blame(cause.get(vm));
    }
}
