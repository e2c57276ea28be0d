//! Complex numbers as plain values, and their operators.

use core::ops::{Mul, Neg};

use anthill_number::binary::{is_finite, is_zero};
use anthill_number::elementary::{self, Base};
use anthill_number::pow;

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Complex {
    pub re: f64,
    pub im: f64,
}

impl Complex {
    pub const fn real(re: f64) -> Complex {
        Complex { re, im: 0.0 }
    }

    pub fn from_polar(length: f64, angle: f64) -> Complex {
        Complex { re: length * elementary::cos(angle), im: length * elementary::sin(angle) }
    }

    pub fn is_zero(self) -> bool {
        is_zero(self.re) && is_zero(self.im)
    }

    pub fn is_finite(self) -> bool {
        is_finite(self.re) && is_finite(self.im)
    }

    pub fn is_infinite(self) -> bool {
        self.re.is_infinite() || self.im.is_infinite()
    }

    pub fn conjugate(self) -> Complex {
        Complex { re: self.re, im: -self.im }
    }

    pub fn abs(self) -> f64 {
        elementary::hypot(self.re, self.im)
    }

    /// `abs(self)`
    pub fn checked_abs(self, vm: &mut Vm) -> Result<f64> {
        let length = self.abs();
        if self.is_finite() && !is_finite(length) {
            return raise!(vm, OverflowError, "absolute value too large");
        }
        Ok(length)
    }

    pub fn phase(self) -> f64 {
        elementary::atan2(self.im, self.re)
    }

    /// Smith's method, which scales by the divisor's larger part to avoid overflow. `None` for a zero divisor.
    pub fn divide(self, by: Complex) -> Option<Complex> {
        if by.is_zero() {
            return None;
        }
        let is_flat = by.re.abs() >= by.im.abs();
        let (large, small) = if is_flat { (by.re, by.im) } else { (by.im, by.re) };
        let (near, far) = if is_flat { (self.re, self.im) } else { (self.im, self.re) };
        let ratio = small / large;
        let (scale, cross) = (large + small * ratio, near * ratio);
        let (minuend, subtrahend) = if is_flat { (far, cross) } else { (cross, far) };
        Some(Complex { re: (near + far * ratio) / scale, im: (minuend - subtrahend) / scale })
    }

    /// `None` for zero to a negative or complex power.
    fn power(self, exponent: Complex) -> Option<Complex> {
        let whole = exponent.re as i32;
        if is_zero(exponent.im) && f64::from(whole) == exponent.re && whole.unsigned_abs() <= 100 {
            let (mut result, mut factor, mut count) = (Complex::real(1.0), self, whole.unsigned_abs());
            while count != 0 {
                if count & 1 != 0 {
                    result = result * factor;
                }
                (factor, count) = (factor * factor, count >> 1);
            }
            return if whole > 0 { Some(result) } else { Complex::real(1.0).divide(result) };
        }
        if self.is_zero() {
            return if !is_zero(exponent.im) || exponent.re < 0.0 { None } else { Some(Complex::real(0.0)) };
        }
        let (radius, phase) = (self.abs(), self.phase());
        let (mut length, mut angle) = (pow(radius, exponent.re), phase * exponent.re);
        if !is_zero(exponent.im) {
            length /= elementary::exp(phase * exponent.im);
            angle += exponent.im * elementary::log(radius, 0, Base::E);
        }
        Some(Complex::from_polar(length, angle))
    }
}

impl Neg for Complex {
    type Output = Complex;

    fn neg(self) -> Complex {
        Complex { re: -self.re, im: -self.im }
    }
}

impl Mul for Complex {
    type Output = Complex;

    #[outlined]
    fn mul(self, other: Complex) -> Complex {
        Complex { re: self.re * other.re - self.im * other.im, im: self.re * other.im + self.im * other.re }
    }
}

/// `a op b`, for `+`, `-`, `*`, `/` and `**`.
pub fn binary<'s>(op: BinaryOp, a: Complex, b: Complex, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let result = match op {
        BinaryOp::Add => Complex { re: a.re + b.re, im: a.im + b.im },
        BinaryOp::Subtract => Complex { re: a.re - b.re, im: a.im - b.im },
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => {
            a.divide(b).map_or_else(|| raise!(vm, ZeroDivisionError, "complex division by zero"), Ok)?
        }
        _ => match a.power(b) {
            Some(result) if result.is_infinite() => return raise!(vm, OverflowError, "complex exponentiation"),
            Some(result) => result,
            None => return raise!(vm, ZeroDivisionError, "0.0 to a negative or complex power"),
        },
    };
    vm.new_complex(result)
}
