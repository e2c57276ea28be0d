//! Async generators, and the iterators that drive something else on behalf of an `await`.
//!
//! An async generator suspends both to yield and to await. Only an `await` leaves it with a delegate,
//! so what it yields needs no wrapper to be told apart.

use anthill_compiler::isa::Awaited;

use super::control::OnExit;
use super::{ASYNC_GENERATOR, Generator, awaitable, stop_with};
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::vm::Resumption;

struct AsyncGenerators;

#[methods(ASYNC_GENERATOR)]
impl AsyncGenerators {
    fn __aiter__(this: Handle) -> Handle {
        this
    }

    fn __anext__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        next_step(this, vm)
    }

    fn asend<'s>(this: Handle, value: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Driver::create(&SEND, this, Some(value), vm)
    }

    fn athrow<'s>(this: Handle, args: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Driver::create(&THROW, this, Some(vm.tuple_of(args)?.any()), vm)
    }

    fn aclose<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Driver::create(&THROW, this, None, vm)
    }
}

#[object(COROUTINE_WRAPPER)]
pub struct Driver {
    has_begun: Raw<bool>,
    has_ended: Raw<bool>,
    target: Field,
    /// The value of an `asend`, the arguments of an `athrow` or the default of an `anext`.
    argument: Field,
}

static SEND: NativeType = NativeType::new::<Driver>(&SEND, "async_generator_asend").methods(&[&SEND_METHODS]);
static THROW: NativeType = NativeType::new::<Driver>(&THROW, "async_generator_athrow").methods(&[&THROW_METHODS]);
static NEXT: NativeType = NativeType::new::<Driver>(&NEXT, "anext_awaitable").methods(&[&NEXT_METHODS]);
pub(super) static COROUTINE_WRAPPER: NativeType =
    NativeType::new::<Driver>(&COROUTINE_WRAPPER, "coroutine_wrapper").methods(&[&COROUTINE_WRAPPER_METHODS]);

#[derive(Clone, Copy)]
enum Input<'h> {
    Send(Handle<'h>),
    Throw(Handles<'h>),
}

/// `generator.__anext__()`
#[inline(always)]
pub fn next_step<'s>(generator: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    Driver::create(&SEND, generator, None, vm)
}

/// An awaitable that gives `default` where `step` would raise `StopAsyncIteration`.
pub fn next_or_default<'s>(step: Handle, default: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    Driver::create(&NEXT, step, Some(default), vm)
}

impl Driver {
    pub(super) fn create<'s>(
        class: &'static NativeType,
        target: Handle,
        argument: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let driver = vm.instantiate::<Driver>(class.handle(), 0)?;
        driver.view(vm).target.set(target);
        driver.view(vm).argument.set_or_clear(argument);
        Ok(driver.any())
    }
}

#[methods(COROUTINE_WRAPPER, SEND, THROW, NEXT)]
impl Driver {
    fn __await__(this: Handle) -> Handle {
        this
    }

    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle<Driver>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        this.drive(Input::Send(Handle::NONE), vm).map(Some)
    }

    fn send<'s>(this: Handle<Driver>, value: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.send(value, vm)
    }

    fn throw<'s>(this: Handle<Driver>, args: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.drive(Input::Throw(args), vm)
    }

    fn close<'s>(this: Handle<Driver>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !this.steps_generator() {
            return this.iterator(vm)?.call_method(names::close, &[], vm);
        }
        if this.view(vm).has_ended.get() {
            return Ok(Handle::NONE);
        }
        if this.drive(Input::Throw(GeneratorExit.into()), vm).is_ok() {
            return raise!(vm, RuntimeError, "coroutine ignored GeneratorExit");
        }
        vm.catch(StopIteration).or_else(|_| catch_end(vm)).map(|()| Handle::NONE)
    }
}

fn catch_end(vm: &mut Vm) -> Result<()> {
    vm.catch(StopAsyncIteration).or_else(|_| vm.catch(GeneratorExit))
}

impl Handle<'_, Driver> {
    #[inline(always)]
    pub fn send<'s>(self, value: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.drive(Input::Send(value), vm)
    }

    /// Whether this is an `asend` or an `athrow`. A build without those has only the wrapper of a coroutine.
    fn steps_generator(self) -> bool {
        WHOLE_LANGUAGE && (self.is_exactly(&SEND) || self.is_exactly(&THROW))
    }

    /// What a coroutine's wrapper or an `anext` passes everything on to.
    fn iterator<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if WHOLE_LANGUAGE && self.is_exactly(&NEXT) && !self.view(vm).has_begun.get() {
            let iterator = awaitable(vm.root(self.view(vm).target.get()), Awaited::Expression as usize, vm)?;
            self.view(vm).target.set(iterator);
            self.view(vm).has_begun.set(true);
        }
        Ok(vm.root(self.view(vm).target.get()))
    }

    fn drive<'s>(self, input: Input, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let target = self.iterator(vm)?;
        let outcome = match (target.cast::<Generator>(), input) {
            (Some(generator), _) if self.steps_generator() => return self.step(generator, input, vm),
            (Some(generator), Input::Send(value)) => generator.resume_for_item(Resumption::Send(value), vm),
            (None, Input::Send(value)) if value.is_none() => target.next_or_raise(vm),
            (None, Input::Send(value)) => target.call_method(names::send, &[value], vm),
            (_, Input::Throw(args)) => target.get_attribute(names::throw, vm)?.call_with(args.into(), vm),
        };
        match self.view(vm).argument.find() {
            Some(default) if WHOLE_LANGUAGE && outcome.is_err() && vm.pending_is(StopAsyncIteration) => {
                Err(stop_with(vm.root(default), vm))
            }
            _ => outcome,
        }
    }

    /// Runs an async generator until it awaits. A `yield` ends the step, as `StopIteration`.
    fn step<'s>(self, generator: Handle<Generator>, input: Input, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (this, throws) = (self.view(vm), self.is_exactly(&THROW));
        let (is_first, argument) = (!this.has_begun.get(), vm.root_field(&this.argument));
        let closes = throws && argument.is_none();
        if this.has_ended.get() {
            let methods = if throws { "aclose()/athrow()" } else { "__anext__()/asend()" };
            return raise!(vm, RuntimeError, "cannot reuse already awaited {}", methods);
        }
        if is_first && generator.view(vm).is_stepping.get() {
            this.has_ended.set(true);
            let method = if closes {
                "aclose"
            } else if throws {
                "athrow"
            } else {
                "anext"
            };
            return raise!(vm, RuntimeError, "{}(): asynchronous generator is already running", method);
        }
        let (input, exit) = match (input, argument) {
            (Input::Send(_), _) if throws && generator.view(vm).is_finished() => {
                this.has_ended.set(true);
                return Err(vm.raise_class(StopIteration));
            }
            (Input::Send(value), _) if is_first && throws && !value.is_none() => {
                return raise!(vm, RuntimeError, "can't send non-None value to a just-started coroutine");
            }
            (Input::Send(_), Some(args)) if is_first && throws => {
                (Input::Throw(vm.spread(args, None)?.positional()), OnExit::Throw)
            }
            (Input::Send(_), None) if is_first && throws => (Input::Throw(GeneratorExit.into()), OnExit::Throw),
            (Input::Send(value), Some(first)) if is_first && value.is_none() => (Input::Send(first), OnExit::Throw),
            _ => (input, OnExit::CloseDelegate),
        };
        self.view(vm).has_begun.set(true);
        generator.view(vm).is_stepping.set(true);
        let outcome = match input {
            Input::Send(value) => generator.resume(Resumption::Send(value), vm),
            Input::Throw(args) => generator.throw(args, exit, vm),
        };
        if outcome.is_ok() && generator.view(vm).delegate().is_some() {
            return outcome;
        }
        self.view(vm).has_ended.set(true);
        generator.view(vm).is_stepping.set(false);
        match (outcome, generator.view(vm).is_finished()) {
            (Ok(_), false) if closes => raise!(vm, RuntimeError, "async generator ignored GeneratorExit"),
            (Ok(item), false) => Err(stop_with(item, vm)),
            (Ok(_), true) => Err(vm.raise_class(if closes { StopIteration } else { StopAsyncIteration })),
            (Err(_), _) if closes => catch_end(vm).and_then(|()| Err(vm.raise_class(StopIteration))),
            (Err(raised), _) => Err(raised),
        }
    }
}
