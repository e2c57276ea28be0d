//! The methods that `int`, `float` and `complex` have in common.
//!
//! One function serves all three, which saves flash. The receiver has been checked to be an instance of the type that
//! the method was found in, so its rank says which type's method this is. An operand of a higher rank is declined.

use anthill_number::binary::is_zero;

use super::{Operation, Rank, operate, rank, real_value};
use crate::features::WHOLE_LANGUAGE;
use crate::object::BinaryOp::{Add, Divide, FloorDivide, Multiply, Power, Remainder, Subtract};
use crate::prelude::*;
use crate::types::complex::{self, COMPLEX, as_complex};
use crate::types::float::{self, FLOAT};
use crate::types::int::{self, INT, ZERO};
use crate::types::operators::nth_comparison;

/// The same number, as exactly an int, a float or a complex.
fn plain<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match as_complex(this.get(vm)) {
        Some(_) => complex::exact_complex(this, vm),
        None if this.get(vm).is_int() => this.exact_int(vm),
        None => to_float(this, vm),
    }
}

/// An int or a float, as exactly a float.
fn to_float<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if this.is_exactly(&FLOAT) {
        return Ok(vm.root(this.get(vm)));
    }
    let number = real_value(this, vm)?;
    vm.new_float(number)
}

/// The methods of all three types.
pub mod any {
    use super::*;

    struct Number;

    #[methods(INT, FLOAT, COMPLEX)]
    impl Number {
        #[name("__add__ __radd__ __sub__ __rsub__ __mul__ __rmul__ __truediv__ __rtruediv__")]
        fn arithmetic<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            operate(&[Add, Subtract, Multiply, Divide], which, this, other, vm)
        }

        #[name("__pow__ __rpow__")]
        fn power<'s>(
            this: Handle,
            #[which] which: usize,
            other: Handle,
            modulus: Option<Handle>,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s>> {
            let power = Operation::new(this, other, which, vm);
            let Some(modulus) = modulus.and_then(Handle::unless_none) else { return power.apply(Power, vm) };
            match power.rank {
                _ if rank(this, vm) == Rank::Float => {
                    raise!(vm, TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
                }
                Rank::Int if rank(modulus, vm) == Rank::Int => int::modular_power(power.left, power.right, modulus, vm),
                Rank::Complex if WHOLE_LANGUAGE => raise!(vm, ValueError, "complex modulo"),
                _ => Ok(Handle::NOT_IMPLEMENTED),
            }
        }

        #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
        fn compare(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm) -> Handle<'static> {
            Operation::new(this, other, 0, vm).compare(nth_comparison(which), vm)
        }

        fn __pos__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            plain(this, vm)
        }

        fn __neg__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if let Some(number) = this.get(vm).as_float() {
                return vm.new_float(-number);
            }
            match as_complex(this.get(vm)) {
                Some(number) => vm.new_complex(-number),
                None => int::binary(Subtract, ZERO, this, vm),
            }
        }

        fn __abs__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let magnitude = match this.get(vm).as_float() {
                Some(number) => number.abs(),
                None if let Some(number) = as_complex(this.get(vm)) => number.checked_abs(vm)?,
                None => return this.int_abs(vm),
            };
            vm.new_float(magnitude)
        }

        fn __bool__(this: Handle, vm: &mut Vm) -> bool {
            !match this.get(vm).as_float() {
                Some(number) => is_zero(number),
                None => {
                    as_complex(this.get(vm)).map_or_else(|| this.int_bit_length(vm) == 0, complex::Complex::is_zero)
                }
            }
        }
    }
}

/// What treats all three as complex numbers.
pub mod parts {
    use super::*;

    struct Number;

    #[methods(INT, FLOAT, COMPLEX)]
    impl Number {
        fn __getnewargs__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
            let parts = [Number::real(this, vm)?, Number::imag(this, vm)?];
            vm.new_tuple(if rank(this, vm) == Rank::Complex { &parts } else { &parts[..1] })
        }

        fn conjugate<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match as_complex(this.get(vm)) {
                Some(number) => vm.new_complex(number.conjugate()),
                None => plain(this, vm),
            }
        }

        #[getter]
        fn real<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match as_complex(this.get(vm)) {
                Some(number) => vm.new_float(number.re),
                None => plain(this, vm),
            }
        }

        #[getter]
        fn imag<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if rank(this, vm) == Rank::Int {
                return Ok(ZERO);
            }
            vm.new_float(as_complex(this.get(vm)).map_or(0.0, |number| number.im))
        }
    }
}

/// The methods of ints and floats.
pub mod real {
    use super::*;

    struct Real;

    #[methods(INT, FLOAT)]
    impl Real {
        #[name("__floordiv__ __rfloordiv__ __mod__ __rmod__")]
        fn division<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            operate(&[FloorDivide, Remainder], which, this, other, vm)
        }

        #[name("__divmod__ __rdivmod__")]
        fn div_mod<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let Operation { rank, left, right } = Operation::new(this, other, which, vm);
            let pair = match rank {
                Rank::Int => int::div_mod(left, right, vm)?,
                Rank::Float => float::div_mod(real_value(left, vm)?, real_value(right, vm)?, vm)?,
                _ => return Ok(Handle::NOT_IMPLEMENTED),
            };
            vm.new_tuple(&pair).map(Handle::any)
        }

        fn __float__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            to_float(this, vm)
        }

        #[name("__floor__ __ceil__ __trunc__ __int__")]
        fn to_int<'s>(this: Handle, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match this.get(vm).as_float() {
                Some(number) if which < 2 => vm.new_int_from_f64(float::floor_or_ceiling(number, which == 1)),
                Some(number) => vm.new_int_from_f64(number),
                None => this.exact_int(vm),
            }
        }
    }
}
