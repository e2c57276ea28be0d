//! Taking a generator's items without suspending it.
//!
//! To suspend a generator and resume it costs several times what `sum` or `list` then does with the item. So such a
//! function leaves an *absorber*, which `Yield` offers each value to. If that takes the value, the generator just goes
//! on. An absorber neither allocates, raises nor runs Python, so no program can tell. What it leaves is yielded as usual.

#![allow(unsafe_code)]

use super::frame::{Exit, Frame};
use crate::object::Returned;
use crate::object::protocol::Visitor;
use crate::prelude::*;
use crate::types::generator::{GENERATOR, Generator};
use crate::types::sequence_iterator::Item;

#[derive(Clone, Copy)]
pub struct Absorber<'h> {
    /// Given `state` and an item, says whether it has dealt with that.
    pub take: fn(Local, Value, &Vm) -> bool,
    pub state: Local<'h>,
}

/// The innermost generator that is being drained. It starts as zeros.
#[derive(Clone, Copy)]
pub struct Drain {
    frame: *mut usize,
    absorber: Option<Absorber<'static>>,
}

impl Vm<'_> {
    /// Offers what `frame` is about to yield to the absorber, if that is where it would end up.
    #[inline(always)]
    pub(super) fn absorbs<'v>(&self, mut frame: Frame, item: impl FnOnce() -> Value<'v>) -> bool {
        let Some(absorber) = self.drain.absorber else { return false };
        while frame.header().exit.get() == Exit::Delegate {
            // SAFETY: the generator that delegates is its caller.
            frame = unsafe { Frame::at(frame.header().caller) };
        }
        frame.address() == self.drain.frame && (absorber.take)(absorber.state, item(), self)
    }
}

impl Handle<'_> {
    /// `next_uninterrupted`, less the items that `absorber` has taken.
    #[inline(never)]
    pub fn next_unabsorbed<'s>(self, absorber: Absorber, vm: &mut Vm<'s>) -> Item<'s> {
        let Some(generator) = self.cast::<Generator>().filter(|_| self.is_exactly(&GENERATOR)) else {
            return self.next_uninterrupted(vm);
        };
        vm.check_stack("")?;
        let item = vm.scope(|vm| {
            if !vm.enter_generator(generator, Handle::NONE, Exit::LeaveGenerator)? {
                return Ok(Returned::of(Handle::NONE));
            }
            // SAFETY: it is taken back before its state goes out of scope.
            let absorber = Some(unsafe { core::mem::transmute::<Absorber, Absorber<'static>>(absorber) });
            let drain = Drain { frame: vm.frame, absorber };
            let outer = core::mem::replace(&mut vm.drain, drain);
            let item = vm.run(false).map(Returned::of);
            vm.drain = outer;
            item
        })?;
        Ok(if generator.view(vm).is_finished() { None } else { Some(vm.root(item.value(vm))) })
    }

    /// `any_item_inline`. Of a generator's items, `test` gets only those that `absorber` leaves.
    #[inline(always)]
    pub fn any_unabsorbed(
        self,
        absorber: Absorber,
        test: &mut impl FnMut(Handle, &mut Vm) -> Result<bool>,
        vm: &mut Vm,
    ) -> Result<bool> {
        if self.is_exactly(&GENERATOR) { self.drain(absorber, test, vm) } else { self.any_item_inline(test, vm) }
    }

    #[inline(never)]
    fn drain(self, absorber: Absorber, test: &mut dyn Visitor<bool>, vm: &mut Vm) -> Result<bool> {
        loop {
            let outcome =
                vm.scope(|vm| self.next_unabsorbed(absorber, vm)?.map(|item| test.visit(item, vm)).transpose())?;
            if outcome != Some(false) {
                return Ok(outcome.is_some());
            }
        }
    }
}
