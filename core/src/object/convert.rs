//! How the parameters and results of Rust functions correspond to Python values.

use super::NativeCall;
use crate::prelude::*;

/// A type that a built-in function can take as a parameter.
pub trait FromPython<'a>: Sized {
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self>;
}

impl<'a> FromPython<'a> for Handle<'a> {
    #[inline(always)]
    fn from_python(given: Handle<'a>, _: &NativeCall, _: &mut Vm) -> Result<Self> {
        Ok(given)
    }
}

impl<'a, T: Kind> FromPython<'a> for Handle<'a, T> {
    #[inline(never)]
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        match given.cast() {
            Some(given) => Ok(given),
            None => Err(call.wrong_type(given, T::native().name(), vm)),
        }
    }
}

macro_rules! from_protocol {
    ($($rust:ty => $method:ident,)*) => {$(
        impl FromPython<'_> for $rust {
            #[inline(always)]
            fn from_python(given: Handle, _: &NativeCall, vm: &mut Vm) -> Result<Self> {
                given.$method(vm)
            }
        }
    )*};
}

from_protocol! {
    bool => is_true,
    isize => to_isize,
    i64 => to_i64,
    f64 => to_f64,
}

/// A type that a built-in function can return.
pub trait IntoPython: Sized {
    fn into_python(self, vm: &mut Vm) -> Result<Returned>;

    /// The same after a call that may have raised. The commonest types do it out of line, which saves flash.
    #[doc(hidden)]
    #[inline(always)]
    fn outcome_into_python(outcome: Result<Self>, vm: &mut Vm) -> Result<Returned> {
        outcome?.into_python(vm)
    }
}

/// A result on its way to the caller, who must read it before making another handle.
pub struct Returned(Handle<'static>);

impl Returned {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn of<T>(result: Handle<T>) -> Returned {
        // SAFETY: the slot is read as soon as the adapter has returned.
        Returned(unsafe { core::mem::transmute::<Handle<'_>, Handle<'static>>(result.any()) })
    }

    #[inline(always)]
    pub fn new(result: impl IntoPython, vm: &mut Vm) -> Result<Returned> {
        result.into_python(vm)
    }

    #[inline(always)]
    pub fn unless_raised<T: IntoPython>(outcome: Result<T>, vm: &mut Vm) -> Result<Returned> {
        T::outcome_into_python(outcome, vm)
    }

    /// The result of a `__next__`, where `None` is the end.
    #[inline(always)]
    pub fn next_item(item: Option<impl IntoPython>, vm: &mut Vm) -> Result<Returned> {
        match item {
            Some(item) => item.into_python(vm),
            None => Err(vm.raise_class(StopIteration)),
        }
    }

    #[inline(always)]
    pub(crate) fn value<'v>(self, vm: &'v Vm) -> Value<'v> {
        self.0.get(vm)
    }
}

impl<T> IntoPython for Handle<'_, T> {
    #[inline(always)]
    fn into_python(self, _: &mut Vm) -> Result<Returned> {
        Ok(Returned::of(self))
    }
}

impl<T> IntoPython for Value<'_, T> {
    #[inline(always)]
    fn into_python(self, vm: &mut Vm) -> Result<Returned> {
        Ok(Returned::of(vm.root(self.any())))
    }
}

impl IntoPython for () {
    #[inline(always)]
    fn into_python(self, _: &mut Vm) -> Result<Returned> {
        Ok(Returned::of(Handle::NONE))
    }

    #[outlined]
    fn outcome_into_python(outcome: Result<Self>, vm: &mut Vm) -> Result<Returned> {
        outcome?.into_python(vm)
    }
}

impl IntoPython for bool {
    #[outlined]
    fn into_python(self, _: &mut Vm) -> Result<Returned> {
        Ok(Returned::of(Handle::bool(self)))
    }

    #[outlined]
    fn outcome_into_python(outcome: Result<Self>, vm: &mut Vm) -> Result<Returned> {
        outcome?.into_python(vm)
    }
}

impl IntoPython for isize {
    #[inline(never)]
    fn into_python(self, vm: &mut Vm) -> Result<Returned> {
        match Value::small(self) {
            Some(small) => Ok(Returned::of(vm.root_inline(small))),
            None => vm.new_int(self as i64).map(Returned::of),
        }
    }
}

/// A length or a position, which is never above `isize::MAX`.
impl IntoPython for usize {
    #[inline(always)]
    fn into_python(self, vm: &mut Vm) -> Result<Returned> {
        (self as isize).into_python(vm)
    }

    #[outlined]
    fn outcome_into_python(outcome: Result<Self>, vm: &mut Vm) -> Result<Returned> {
        outcome?.into_python(vm)
    }
}

macro_rules! into_new {
    ($($rust:ty => $make:ident,)*) => {$(
        impl IntoPython for $rust {
            #[inline(never)]
            fn into_python(self, vm: &mut Vm) -> Result<Returned> {
                vm.$make(self).map(Returned::of)
            }
        }
    )*};
}

into_new! {
    i64 => new_int,
    f64 => new_float,
    &str => new_str,
}

impl<T: IntoPython> IntoPython for Option<T> {
    #[inline(always)]
    fn into_python(self, vm: &mut Vm) -> Result<Returned> {
        match self {
            Some(value) => value.into_python(vm),
            None => ().into_python(vm),
        }
    }

    #[outlined]
    fn outcome_into_python(outcome: Result<Self>, vm: &mut Vm) -> Result<Returned> {
        outcome?.into_python(vm)
    }
}
