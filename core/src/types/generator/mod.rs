//! Generators, coroutines and async generators, which share one layout. `vm::suspend` runs them.

mod asynchronous;
mod attributes;
mod awaiting;
mod control;

pub use asynchronous::{Driver, next_or_default, next_step};
pub use awaiting::{awaitable, is_coroutine};

use crate::features::{WHOLE_LANGUAGE, when};
use crate::object::Native;
use crate::prelude::*;
use crate::types::code::Code;
use crate::types::extras::HasExtras;
use crate::types::function::Function;
use crate::types::sequence::generic;
use crate::vm::Resumption;

/// The tail is the registers of the suspended frame.
#[object(GENERATOR, values)]
pub struct Generator {
    pub(crate) state: Raw<u8>,
    /// Whether an async generator is on its way to its next `yield`, even if it is waiting in an `await`.
    is_stepping: Raw<bool>,
    /// The register that takes the value that is sent in.
    pub(crate) receiver: Raw<u16>,
    /// The offsets of the instruction that suspended it and of the one to go on with: the same while it delegates.
    pub(crate) stopped_at: Raw<u32>,
    pub(crate) resumes_at: Raw<u32>,
    pub function: Field<Function>,
    pub code: Field<Code>,
    extras: Field<Array>,
}

pub mod state {
    pub const CREATED: u8 = 0;
    pub const SUSPENDED: u8 = 1;
    pub const RUNNING: u8 = 2;
    pub const FINISHED: u8 = 3;
}

pub static GENERATOR: NativeType = NativeType::new::<Generator>(&GENERATOR, "generator").methods(&[
    &GENERATOR_METHODS,
    &control::GENERATOR_METHODS,
    &control::sending::GENERATOR_METHODS,
    &attributes::GENERATOR_METHODS,
    &attributes::naming::GENERATOR_METHODS,
    &attributes::GENERATOR_STATUS,
    when(WHOLE_LANGUAGE, &generic::GENERATOR_METHODS),
]);

pub static COROUTINE: NativeType = NativeType::new::<Generator>(&COROUTINE, "coroutine").methods(&[
    &awaiting::COROUTINE_METHODS,
    &control::COROUTINE_METHODS,
    &control::sending::COROUTINE_METHODS,
    &attributes::COROUTINE_METHODS,
    &attributes::naming::COROUTINE_METHODS,
    &attributes::COROUTINE_STATUS,
    when(WHOLE_LANGUAGE, &generic::COROUTINE_METHODS),
]);

pub static ASYNC_GENERATOR: NativeType = NativeType::new::<Generator>(&ASYNC_GENERATOR, "async_generator").methods(&[
    when(WHOLE_LANGUAGE, &asynchronous::ASYNC_GENERATOR_METHODS),
    &attributes::ASYNC_GENERATOR_METHODS,
    &attributes::naming::ASYNC_GENERATOR_METHODS,
    &attributes::ASYNC_GENERATOR_STATUS,
    when(WHOLE_LANGUAGE, &generic::ASYNC_GENERATOR_METHODS),
]);

/// Whether this is the `send` of generators or of coroutines.
#[inline(always)]
pub fn is_send(native: &Native) -> bool {
    native.shares_code_with(&control::sending::GENERATOR_METHODS[0])
}

impl HasExtras for Generator {
    fn extras(&self) -> &Field<Array> {
        &self.extras
    }
}

impl Generator {
    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.state.get() == state::FINISHED
    }

    pub fn is_running(&self) -> bool {
        self.state.get() == state::RUNNING
    }

    pub fn is_suspended(&self) -> bool {
        self.state.get() == state::SUSPENDED
    }

    /// What it is suspended in a `yield from` or an `await` of.
    pub fn delegate(&self) -> Option<Value<'_>> {
        let delegates = self.is_suspended() && self.stopped_at.get() == self.resumes_at.get();
        self.items().get(usize::from(self.receiver.get()).wrapping_sub(1)).filter(|_| delegates)?.find()
    }

    /// Whether closing it would run any code.
    pub fn needs_closing(&self) -> bool {
        let is_guarded = |code: &Code| code.record().handler_at(self.stopped_at.get()).is_some();
        self.is_suspended() && (self.delegate().is_some() || self.code.view().is_some_and(is_guarded))
    }
}

impl Handle<'_, Generator> {
    /// Resumes it, and gives what it yields. If it returns instead, that is raised as `StopIteration`.
    #[inline(always)]
    pub fn resume_for_item<'s>(self, how: Resumption, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let value = self.resume(how, vm)?;
        self.yielded(value, vm)
    }

    /// Gives back the result of resuming it, unless that was its last.
    #[inline(always)]
    fn yielded<'h>(self, value: Handle<'h>, vm: &mut Vm) -> Result<Handle<'h>> {
        if self.view(vm).is_finished() { Err(stop_with(value, vm)) } else { Ok(value) }
    }
}

pub(crate) fn stop_with(value: Handle, vm: &mut Vm) -> Raised {
    if value.is_none() { vm.raise_class(StopIteration) } else { vm.raise_with(StopIteration, value) }
}

#[methods(GENERATOR)]
impl Generator {
    fn __iter__(this: Handle) -> Handle {
        this
    }

    #[name("__next__")]
    fn next<'s>(this: Handle<Generator>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        this.resume_for_item(Resumption::Send(Handle::NONE), vm).map(Some)
    }
}
