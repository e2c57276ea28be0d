//! The methods that `int`, `float` and `complex` have in common.
//!
//! One function serves all three, which saves flash. The receiver has been checked to be an instance of the type that
//! the method was found in, so its rank says which type's method this is. An operand of a higher rank is declined.

use core::cmp::Ordering;

use super::complex::{self, BoxedComplex, COMPLEX};
use super::float::{self, FLOAT};
use super::int::{self, INT, ZERO};
use crate::object::BinaryOp::{Add, Divide, FloorDivide, Multiply, Power, Remainder, Subtract};
use crate::prelude::*;
use crate::text::spec::{Spec, SpecError};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Int,
    Float,
    Complex,
    NotANumber,
}

#[inline(never)]
fn rank(value: Handle, vm: &Vm) -> Rank {
    match value.get(vm) {
        value if value.is_int() => Rank::Int,
        value if value.as_float().is_some() => Rank::Float,
        value if value.is::<BoxedComplex>() => Rank::Complex,
        _ => Rank::NotANumber,
    }
}

/// The value of an int or a float, whatever its class overrides.
pub(super) fn real_value(number: Handle, vm: &mut Vm) -> Result<f64> {
    number.get(vm).as_float().map_or_else(|| number.int_to_f64(vm), Ok)
}

fn operate<'s>(op: BinaryOp, own: Rank, left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match own {
        _ if rank(left, vm).max(rank(right, vm)) > own => Ok(Handle::NOT_IMPLEMENTED),
        Rank::Int => int::binary(op, left, right, vm),
        Rank::Float => float::binary(op, real_value(left, vm)?, real_value(right, vm)?, vm),
        _ => complex::binary(op, complex::value_of(left, vm)?, complex::value_of(right, vm)?, vm),
    }
}

/// `this op other`, as a method of `this`.
#[inline(never)]
pub(super) fn forward<'s>(op: BinaryOp, this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    operate(op, rank(this, vm), this, other, vm)
}

/// `other op this`, as a method of `this`.
#[inline(never)]
pub(super) fn reflected<'s>(op: BinaryOp, this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    operate(op, rank(this, vm), other, this, vm)
}

fn power<'s>(
    this: Handle,
    [base, exponent]: [Handle; 2],
    modulus: Option<Handle>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let own = rank(this, vm);
    let Some(modulus) = modulus.and_then(Handle::unless_none) else { return operate(Power, own, base, exponent, vm) };
    match own {
        Rank::Float => raise!(vm, TypeError, "pow() 3rd argument not allowed unless all arguments are integers"),
        _ if rank(base, vm).max(rank(exponent, vm)) > own => Ok(Handle::NOT_IMPLEMENTED),
        Rank::Int if rank(modulus, vm) == own => int::modular_power(base, exponent, modulus, vm),
        Rank::Int => Ok(Handle::NOT_IMPLEMENTED),
        _ => raise!(vm, ValueError, "complex modulo"),
    }
}

fn div_mod<'s>(this: Handle, left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let pair = match rank(this, vm) {
        own if rank(left, vm).max(rank(right, vm)) > own => return Ok(Handle::NOT_IMPLEMENTED),
        Rank::Int => int::div_mod(left, right, vm)?,
        _ => float::div_mod(real_value(left, vm)?, real_value(right, vm)?, vm)?,
    };
    vm.new_tuple(&pair).map(Handle::any)
}

#[inline(never)]
fn compare(op: CompareOp, this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
    let own = rank(this, vm);
    if rank(other, vm) > own || own == Rank::Complex && !matches!(op, CompareOp::Equal | CompareOp::NotEqual) {
        return Handle::NOT_IMPLEMENTED;
    }
    let order = match (complex::parts_of(this.get(vm)), complex::parts_of(other.get(vm))) {
        (None, _) => Some(this.integer(vm).signed().compare(other.integer(vm).signed())),
        (Some(left), Some(right)) => left.re.partial_cmp(&right.re).filter(|_| left.im == right.im),
        (Some(left), None) => float::compare_with_int(left.re, other.get(vm)).filter(|_| left.im == 0.0),
    };
    Handle::bool(order.map_or(op == CompareOp::NotEqual, |order: Ordering| op.holds(order)))
}

/// The same number, as exactly an int, a float or a complex.
fn plain<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match complex::parts_of(this.get(vm)) {
        _ if this.is_exactly(&FLOAT) || this.is_exactly(&COMPLEX) => Ok(vm.root(this.get(vm))),
        Some(number) if this.is::<BoxedComplex>() => vm.new_complex(number),
        Some(number) => vm.new_float(number.re),
        None => this.exact_int(vm),
    }
}

/// The int that `round` makes of an int or a float.
fn to_int<'s>(this: Handle, round: fn(f64) -> f64, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match this.get(vm).as_float() {
        Some(number) => vm.new_int_from_f64(round(number)),
        None => this.exact_int(vm),
    }
}

/// The argument of a `__format__`, or `None` if it is empty.
pub fn parse_spec(spec: Handle<Str>, kind: char, this: Handle, vm: &mut Vm) -> Result<Option<Spec>> {
    let problem = match Spec::parse(spec.bytes(vm), kind) {
        Ok(parsed) => return Ok((!spec.bytes(vm).is_empty()).then_some(parsed)),
        Err(SpecError::TooManyDigits) => "Too many decimal digits in format string",
        Err(SpecError::MissingPrecision) => "Format specifier missing precision",
        Err(SpecError::Invalid) => "Invalid format specifier '{}' for object of type '{t}'",
        Err(SpecError::BothSeparators) => "Cannot specify both ',' and '_'.",
        Err(SpecError::Grouping { separator, kind }) => {
            let (separator, kind) = ([separator], show_code(kind.into(), vm)?);
            return raise!(vm, ValueError, "Cannot specify '{}' with '{}'.", &separator[..], kind);
        }
    };
    raise!(vm, ValueError, problem, spec, this)
}

/// A character as errors about formats show it.
pub fn show_code<'s>(code: u32, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    if (0x21..0x7f).contains(&code) { vm.new_str_from_utf8(&[code as u8]) } else { message!(vm, "\\x{x}", code) }
}

pub fn unknown_format_code<T>(spec: &Spec, this: Handle, vm: &mut Vm) -> Result<T> {
    raise!(vm, ValueError, "Unknown format code '{}' for object of type '{t}'", show_code(spec.kind.into(), vm)?, this)
}

/// The methods of all three types.
pub(super) mod any {
    use super::*;
    struct Number;

    #[methods(INT, FLOAT, COMPLEX)]
    impl Number {
        fn __add__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            forward(Add, this, other, vm)
        }

        fn __radd__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            reflected(Add, this, other, vm)
        }

        fn __sub__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            forward(Subtract, this, other, vm)
        }

        fn __rsub__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            reflected(Subtract, this, other, vm)
        }

        fn __mul__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            forward(Multiply, this, other, vm)
        }

        fn __rmul__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            reflected(Multiply, this, other, vm)
        }

        fn __truediv__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            forward(Divide, this, other, vm)
        }

        fn __rtruediv__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            reflected(Divide, this, other, vm)
        }

        fn __lt__(this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
            compare(CompareOp::Less, this, other, vm)
        }

        fn __le__(this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
            compare(CompareOp::LessEqual, this, other, vm)
        }

        fn __eq__(this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
            compare(CompareOp::Equal, this, other, vm)
        }

        fn __ne__(this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
            compare(CompareOp::NotEqual, this, other, vm)
        }

        fn __gt__(this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
            compare(CompareOp::Greater, this, other, vm)
        }

        fn __ge__(this: Handle, other: Handle, vm: &mut Vm) -> Handle<'static> {
            compare(CompareOp::GreaterEqual, this, other, vm)
        }

        fn __pow__<'s>(this: Handle, other: Handle, modulus: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            power(this, [this, other], modulus, vm)
        }

        fn __rpow__<'s>(this: Handle, other: Handle, modulus: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            power(this, [other, this], modulus, vm)
        }

        fn __pos__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            plain(this, vm)
        }

        fn __neg__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match complex::parts_of(this.get(vm)) {
                Some(number) if this.is::<BoxedComplex>() => vm.new_complex(-number),
                Some(number) => vm.new_float(-number.re),
                None => int::binary(Subtract, ZERO, this, vm),
            }
        }

        fn __abs__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let magnitude = match complex::parts_of(this.get(vm)) {
                Some(number) if this.is::<BoxedComplex>() => number.checked_abs(vm)?,
                Some(number) => number.re.abs(),
                None => return this.int_abs(vm),
            };
            vm.new_float(magnitude)
        }

        fn __bool__(this: Handle, vm: &mut Vm) -> bool {
            !complex::parts_of(this.get(vm)).map_or_else(|| this.integer(vm).is_zero(), complex::Complex::is_zero)
        }

        fn __getnewargs__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
            let parts = [Number::real(this, vm)?, Number::imag(this, vm)?];
            vm.new_tuple(if this.is::<BoxedComplex>() { &parts } else { &parts[..1] })
        }

        fn conjugate<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match complex::parts_of(this.get(vm)) {
                Some(number) if this.is::<BoxedComplex>() => vm.new_complex(number.conjugate()),
                _ => plain(this, vm),
            }
        }

        #[getter]
        fn real<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match complex::parts_of(this.get(vm)) {
                Some(number) => vm.new_float(number.re),
                None => this.exact_int(vm),
            }
        }

        #[getter]
        fn imag<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            complex::parts_of(this.get(vm)).map_or(Ok(ZERO), |number| vm.new_float(number.im))
        }
    }
}

/// The methods of ints and floats.
pub(super) mod real {
    use super::*;
    struct Real;

    #[methods(INT, FLOAT)]
    impl Real {
        fn __floordiv__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            forward(FloorDivide, this, other, vm)
        }

        fn __rfloordiv__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            reflected(FloorDivide, this, other, vm)
        }

        fn __mod__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            forward(Remainder, this, other, vm)
        }

        fn __rmod__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            reflected(Remainder, this, other, vm)
        }

        fn __divmod__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            div_mod(this, this, other, vm)
        }

        fn __rdivmod__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            div_mod(this, other, this, vm)
        }

        fn __float__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if this.is_exactly(&FLOAT) {
                return Ok(vm.root(this.get(vm)));
            }
            let number = real_value(this, vm)?;
            vm.new_float(number)
        }

        fn __int__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            to_int(this, core::convert::identity, vm)
        }

        fn __trunc__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            to_int(this, core::convert::identity, vm)
        }

        fn __floor__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            to_int(this, libm::floor, vm)
        }

        fn __ceil__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            to_int(this, libm::ceil, vm)
        }
    }
}
