//! Generators, coroutines and async generators, which share one layout. `vm::suspend` runs them.

use crate::prelude::*;
use crate::types::code::Code;
use crate::types::extras::HasExtras;
use crate::types::function::Function;
use crate::vm::Resumption;

/// The tail is the registers of the suspended frame.
#[object(GENERATOR, values)]
pub struct Generator {
    pub(crate) state: Raw<u8>,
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

pub static GENERATOR: NativeType = NativeType::new::<Generator>(&GENERATOR, "generator").methods(&[&GENERATOR_METHODS]);
pub static COROUTINE: NativeType = NativeType::new::<Generator>(&COROUTINE, "coroutine");
pub static ASYNC_GENERATOR: NativeType = NativeType::new::<Generator>(&ASYNC_GENERATOR, "async_generator");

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

    /// What it is suspended in a `yield from` or an `await` of.
    pub fn delegate(&self) -> Option<Value<'_>> {
        let delegates = self.state.get() == state::SUSPENDED && self.stopped_at.get() == self.resumes_at.get();
        self.items().get(usize::from(self.receiver.get()).wrapping_sub(1)).filter(|_| delegates)?.find()
    }
}

impl Handle<'_, Generator> {
    /// Resumes it, and gives what it yields. If it returns instead, that is raised as `StopIteration`.
    #[hot]
    pub fn resume_for_item<'s>(self, how: Resumption, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let value = self.resume(how, vm)?;
        match self.view(vm).is_finished() {
            false => Ok(value),
            true if value.is_none() => Err(vm.raise_class(StopIteration)),
            true => Err(vm.raise_with(StopIteration, value)),
        }
    }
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

    fn send<'s>(this: Handle<Generator>, value: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.resume_for_item(Resumption::Send(value), vm)
    }
}

/// What `await object` delegates to. `origin` is the operand of `GetAwaitable`.
pub fn awaitable<'s>(object: Handle, _origin: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if object.is_exactly(&COROUTINE) {
        return Ok(vm.root(object.get(vm)));
    }
    match object.call_special(names::__await__, &[], vm)? {
        Some(iterator) => Ok(iterator),
        None => raise!(vm, TypeError, "object {t} can't be used in 'await' expression", object),
    }
}
