//! Handlers of interrupts and timers, `micropython.schedule`, and waits that let them in.
//!
//! An interrupt never runs Python. It notes what happened and raises the flag that Ctrl-C raises, which the dispatch
//! loop tests anyway. The handlers then run from [`Vm::poll`], between two instructions, where they can do all that
//! any other function can. One handler finishes before the next begins.

use core::mem::replace;
use core::sync::atomic::AtomicBool;
use core::time::Duration;

use crate::platform::whole_micros;
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::method::Method;

/// More than this means that a program schedules calls faster than they run.
const MOST_SCHEDULED: usize = 256;

#[derive(Default)]
pub(crate) struct Events {
    source: Option<fn(&mut Vm) -> Result<()>>,
    are_held: bool,
    are_running: bool,
    /// The flag was raised while no handler could run.
    are_overdue: bool,
    /// Set by each `KeyboardInterrupt`, for code that may have swallowed one.
    pub was_interrupted: bool,
    /// Set whenever the flag has been seen to, for a loop that must not fall asleep just after that.
    pub have_come: bool,
    /// `serve` is to start a new interpreter as soon as the program has ended.
    pub wants_soft_reset: bool,
}

impl Vm<'_> {
    /// Has `source` called whenever the interrupt flag has been raised, to call the handlers of what happened.
    /// `Root::Board` is there to keep them.
    pub fn set_event_source(&mut self, source: fn(&mut Vm) -> Result<()>) {
        self.notes.events.source = Some(source);
    }

    /// Holds handlers back or lets them run again, and returns whether they were held.
    pub fn hold_handlers(&mut self, hold: bool) -> bool {
        let were_held = replace(&mut self.notes.events.are_held, hold);
        self.catch_up();
        were_held
    }

    /// Has `function(argument)` called at the next poll.
    #[inline(always)]
    pub(crate) fn schedule(&mut self, function: Handle, argument: Handle) -> Result<()> {
        let calls = self.load(&self[Root::Scheduled]).cast().map_or_else(|| self.new_list(&[]), Ok)?;
        self[Root::Scheduled].set(calls);
        if calls.view(self).len() >= 2 * MOST_SCHEDULED {
            return raise!(self, RuntimeError, "schedule queue full");
        }
        calls.push_all(self.gather(&[function, argument])?, self)?;
        self.request_attention();
        Ok(())
    }

    fn catch_up(&mut self) {
        if replace(&mut self.notes.events.are_overdue, false) {
            self.request_attention();
        }
    }

    /// Does now what the first call of a handler would otherwise have to, while its event waits.
    pub fn prepare_handler(&mut self, handler: Handle) -> Result<()> {
        let handler = handler.get(self);
        let function = handler.view_as::<Method>().map_or(handler, |method| method.function.get());
        let Some(function) = self.root(function).cast::<Function>() else { return Ok(()) };
        function.code(self)?.map_or(Ok(()), |code| code.link(self))
    }

    /// Calls a handler, and prints what it raises. A request to stop goes on to the program that it interrupted.
    pub fn call_handler(&mut self, handler: Handle, argument: Handle) -> Result<()> {
        let result = self.scope(|vm| handler.call(&[argument], vm).map(drop));
        if result.is_ok() || self.pending_is(KeyboardInterrupt) || self.pending_is(SystemExit) {
            return result;
        }
        // A timer whose handler always fails spends most of its time here, and Ctrl-C must get through.
        self.notes.events.was_interrupted = false;
        self.report_unraisable(handler);
        if self.notes.events.was_interrupted { Err(self.raise_class(KeyboardInterrupt)) } else { Ok(()) }
    }

    /// Ends the program with `SystemExit`, and then has `serve` start afresh.
    pub fn request_soft_reset(&mut self) -> Raised {
        self.notes.events.wants_soft_reset = true;
        self.raise_class(SystemExit)
    }

    /// Sees to whatever the interrupt flag was raised for, if it was.
    pub(crate) fn handle_events(&mut self, was_raised: bool) -> Result<()> {
        self.notes.events.have_come = true;
        let result = if was_raised && self.platform().take_keyboard_interrupt() {
            self.notes.events.was_interrupted = true;
            Err(self.raise_class(KeyboardInterrupt))
        } else if self.notes.events.are_held || self.notes.events.are_running {
            self.notes.events.are_overdue = true;
            return Ok(());
        } else {
            self.notes.events.are_running = true;
            let result = self.scope(run_handlers);
            self.notes.events.are_running = false;
            result
        };
        self.notes.events.are_overdue |= result.is_err();
        self.catch_up();
        result
    }

    /// Tries again what was put off for a poll. Events may come faster than it can be tried, so this time
    /// it ignores them.
    #[inline(always)]
    pub(crate) fn unattended<R>(&mut self, retry: impl FnOnce(&mut Self) -> R) -> R {
        static NEVER_RAISED: AtomicBool = AtomicBool::new(false);
        let flag = self.attention.replace(&NEVER_RAISED);
        let result = retry(self);
        if core::ptr::eq(self.attention.get(), &NEVER_RAISED) {
            self.attention.set(flag);
        }
        result
    }

    /// Waits for this many microseconds, while handlers run.
    pub fn sleep(&mut self, micros: u64) -> Result<()> {
        let deadline = self.platform().micros().saturating_add(micros);
        while self.wait_until(deadline)? && self.platform().micros() < deadline {}
        Ok(())
    }

    /// Waits for `duration`, or only until handlers have had a turn. Returns whether they have.
    pub fn wait_for_event(&mut self, duration: Duration) -> Result<bool> {
        let now = self.platform().micros();
        self.wait_until(now.saturating_add(whole_micros(duration)))
    }

    /// The same, until the platform's `micros` have reached `deadline`.
    pub fn wait_until(&mut self, deadline: u64) -> Result<bool> {
        if !self.needs_attention() {
            self.platform().sleep_until(deadline);
        }
        let is_needed = self.needs_attention();
        self.poll().map(|()| is_needed)
    }
}

fn run_handlers(vm: &mut Vm) -> Result<()> {
    if let Some(source) = vm.notes.events.source {
        source(vm.again())?;
    }
    let Some(calls) = vm.load(&vm[Root::Scheduled]).cast::<List>() else { return Ok(()) };
    // What these schedule in turn waits until the program has taken a step.
    for _ in 0..calls.view(vm).len() / 2 {
        vm.scope(|vm| {
            let [function, argument, ..] = calls.view(vm).items() else { return Ok(()) };
            let (function, argument) = (vm.load(function), vm.load(argument));
            calls.splice(0, 2, 0, vm)?;
            vm.call_handler(function, argument)
        })?;
    }
    Ok(())
}
