//! `complex`

mod arithmetic;
mod text;

pub use arithmetic::{Complex, binary};

use super::float::{exact_float, hash_float};
use super::number::{self, parse_spec, real_value};
use crate::features::{SPEED_OVER_SIZE, WHOLE_LANGUAGE};
use crate::prelude::*;
use crate::text::spec::Spec;

#[object(COMPLEX)]
pub struct BoxedComplex {
    parts: Raw<[f64; 2]>,
}

pub static COMPLEX: NativeType = NativeType::new::<BoxedComplex>(&COMPLEX, "complex").subclassable().methods(&[
    &number::any::COMPLEX_METHODS,
    &number::parts::COMPLEX_METHODS,
    &COMPLEX_METHODS,
]);

/// The value of a complex. In a build that has none, this is what lets the linker drop the type.
#[inline(always)]
pub(super) fn as_complex(value: Value) -> Option<Complex> {
    if WHOLE_LANGUAGE { parts_of(value) } else { None }
}

#[outlined]
fn parts_of(value: Value) -> Option<Complex> {
    let [re, im] = value.view_as::<BoxedComplex>()?.parts.get();
    Some(Complex { re, im })
}

/// The value of a complex, a float or an int, whatever its class overrides.
#[outlined]
pub(super) fn value_of(number: Handle, vm: &mut Vm) -> Result<Complex> {
    parts_of(number.get(vm)).map_or_else(|| real_value(number, vm).map(Complex::real), Ok)
}

/// The same number, as exactly a complex.
pub(super) fn exact_complex<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if this.is_exactly(&COMPLEX) {
        return Ok(vm.root(this.get(vm)));
    }
    instantiate(COMPLEX.handle(), value_of(this, vm)?, vm)
}

fn instantiate<'s>(class: Handle<Type>, number: Complex, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let made = vm.instantiate::<BoxedComplex>(class, 0)?;
    made.view(vm).parts.set([number.re, number.im]);
    Ok(made.any())
}

impl<'s> Vm<'s> {
    pub fn new_complex(&mut self, number: Complex) -> Result<Handle<'s>> {
        instantiate(COMPLEX.handle(), number, self)
    }

    /// The complex number that an imaginary literal spells.
    pub fn new_imaginary(&mut self, imaginary: f64) -> Result<Handle<'s>> {
        if WHOLE_LANGUAGE { self.new_complex(Complex { re: 0.0, im: imaginary }) } else { self.left_out("complex") }
    }
}

impl Handle<'_> {
    fn call_complex<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        match self.call_special(names::__complex__, &[], vm)? {
            Some(other) if !other.is::<BoxedComplex>() => {
                raise!(vm, TypeError, "__complex__ returned non-complex (type {t})", other)
            }
            result => Ok(result),
        }
    }
}

/// One argument of `complex`.
fn argument(given: Handle, refusal: Packed, vm: &mut Vm) -> Result<Complex> {
    match parts_of(given.get(vm)) {
        Some(number) => Ok(number),
        None => given.find_f64(vm)?.map_or_else(|| raise!(vm, TypeError, refusal, given), |re| Ok(Complex::real(re))),
    }
}

/// `real + imag * 1j`
fn from_parts(real: Handle, imag: Option<Handle>, vm: &mut Vm) -> Result<Complex> {
    let first = argument(real, packed!("complex() first argument must be a string or a number, not '{t}'"), vm)?;
    let Some(imag) = imag else { return Ok(first) };
    let second = argument(imag, packed!("complex() second argument must be a number, not '{t}'"), vm)?;
    // Adding an imaginary part that is not there would lose the sign of a zero.
    Ok(Complex {
        re: first.re - second.im,
        im: if real.is::<BoxedComplex>() { second.re + first.im } else { second.re },
    })
}

#[methods(COMPLEX)]
impl BoxedComplex {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword]
        #[default(super::int::ZERO)]
        real: Handle,
        #[keyword] imag: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let float = |part: Handle| exact_float(part.get(vm));
        let number = match imag {
            Some(imag) if SPEED_OVER_SIZE && let (Some(re), Some(im)) = (float(real), float(imag)) => {
                Complex { re, im }
            }
            None if real.is_exactly(&COMPLEX) && class == COMPLEX.handle() => return Ok(vm.root(real.get(vm))),
            None if real.is::<Str>() => text::parse(real, vm)?,
            Some(_) if real.is::<Str>() => {
                return raise!(vm, TypeError, "complex() can't take second arg if first is a string");
            }
            Some(imag) if imag.is::<Str>() => return raise!(vm, TypeError, "complex() second arg can't be a string"),
            _ => from_parts(real.call_complex(vm)?.unwrap_or(real), imag, vm)?,
        };
        instantiate(class, number, vm)
    }

    fn __complex__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        exact_complex(this, vm)
    }

    fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
        let number = value_of(this, vm)?;
        let imaginary = hash_float(number.im, this, vm)?.wrapping_mul(super::int::IMAGINARY_HASH_FACTOR as isize);
        let hash = hash_float(number.re, this, vm)?.wrapping_add(imaginary);
        Ok(if hash == -1 { -2 } else { hash })
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        text::format(this, &Spec::new('\0'), vm)
    }

    fn __format__<'s>(this: Handle, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match parse_spec(spec, '\0', this, vm)? {
            Some(spec) => text::format(this, &spec, vm),
            None => this.str(vm),
        }
    }
}
