//! `BaseException`, whose layout all exceptions share.

mod base;
mod details;
pub mod group;
pub(crate) mod os;
pub(crate) mod simple;
pub(crate) mod syntax;
pub(crate) mod unicode;

use crate::prelude::*;
use crate::types::extras::HasExtras;
use crate::types::traceback::Traceback;

#[object(BASE_EXCEPTION)]
pub struct Exception {
    pub suppresses_context: Raw<bool>,
    pub args: Field<Tuple>,
    pub traceback: Field<Traceback>,
    pub context: Field<Exception>,
    pub cause: Field<Exception>,
    details: Field<Array>,
    dict: Field<Dict>,
}

pub static BASE_EXCEPTION: NativeType =
    NativeType::new::<Exception>(&BASE_EXCEPTION, "BaseException").with_dict().subclassable().methods(&[
        &base::BASE_EXCEPTION_METHODS,
        #[cfg(feature = "module-support")]
        &crate::types::reduction::BASE_EXCEPTION_METHODS,
    ]);

/// An attribute that only some classes of exception have. Unrelated classes use the same places.
#[derive(Clone, Copy)]
pub struct Detail(pub usize);

impl Detail {
    /// Of `AttributeError`, `NameError` and `ImportError`.
    pub const NAME: Detail = Detail(0);
    /// Of `AttributeError`.
    pub const OBJECT: Detail = Detail(1);
    /// Of `StopIteration`, and the code of a `SystemExit`.
    pub const VALUE: Detail = Detail(0);
}

impl HasExtras for Exception {
    fn extras(&self) -> &Field<Array> {
        &self.details
    }
}

impl Exception {
    /// An instance of `class` with these `args`, made without running `__init__`.
    pub fn create<'s>(class: Handle<Type>, args: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Exception>> {
        let args = vm.tuple_of(args)?;
        let exception = vm.instantiate::<Exception>(class, 0)?;
        exception.view(vm).args.set(args);
        Ok(exception)
    }

    pub fn arguments(&self) -> &[Field] {
        self.args.view().map_or(&[], Tuple::items)
    }

    pub fn detail(&self, detail: Detail) -> Option<Value<'_>> {
        self.extra(detail.0)
    }

    /// What a `StopIteration` carries.
    pub fn stop_value(&self) -> Value<'_> {
        self.detail_or_argument(Detail::VALUE)
    }

    /// Notes that this was raised while `handled` was being handled, without making a cycle.
    pub fn chain_to(&self, handled: Value<Exception>) {
        if handled == self.value() {
            return;
        }
        // A program can make a cycle of its own, so a second cursor follows at half the pace.
        let (mut link, mut behind, mut steps) = (handled.view(), handled.view(), 0usize);
        while let Some(next) = link.context.view() {
            if core::ptr::eq(next, self) {
                link.context.clear();
            }
            if core::ptr::eq(next, self) || core::ptr::eq(next, behind) {
                break;
            }
            (link, steps) = (next, steps + 1);
            behind = behind.context.view().filter(|_| steps % 2 == 0).unwrap_or(behind);
        }
        self.context.set(handled);
    }

    /// What `raise self from cause` does while `cause` is being handled.
    pub fn blame(&self, cause: Value<Exception>) {
        self.cause.set(cause);
        self.context.set(cause);
        self.suppresses_context.set(true);
    }

    pub(crate) fn forget_origin(&self) {
        self.traceback.clear();
        self.context.clear();
        self.cause.clear();
    }
}

impl Handle<'_, Exception> {
    pub fn set_detail(self, detail: Detail, value: Handle, vm: &mut Vm) -> Result<()> {
        self.set_extra(detail.0, Some(value), vm)
    }
}
