//! `float`

use crate::prelude::*;

/// A float that is not immediate, or an instance of a subclass.
#[object(FLOAT)]
pub struct BoxedFloat {
    pub number: Raw<f64>,
}

pub static FLOAT: NativeType = NativeType::new::<BoxedFloat>(&FLOAT, "float").subclassable();

/// The number in a value whose type is exactly `float`.
#[inline(always)]
pub fn exact_float(value: Value) -> Option<f64> {
    match value.view_exact::<BoxedFloat>() {
        Some(boxed) => Some(boxed.number.get()),
        None => value.as_immediate_float(),
    }
}

/// The four operations that the hardware or its stand-in does. `None` for the rest, and for a division by zero.
#[inline(always)]
pub fn float_binary(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(left + right),
        BinaryOp::Subtract => Some(left - right),
        BinaryOp::Multiply => Some(left * right),
        BinaryOp::Divide if right.to_bits() << 1 != 0 => Some(left / right),
        _ => None,
    }
}

impl<'s> Vm<'s> {
    #[inline]
    #[hot]
    pub fn new_float(&mut self, number: f64) -> Result<Handle<'s>> {
        if let Some(immediate) = Value::immediate_float(number) {
            return Ok(self.root(immediate));
        }
        let boxed = self.allocate::<BoxedFloat>()?;
        boxed.view(self).number.set(number);
        Ok(boxed.any())
    }

    /// The complex number that an imaginary literal spells.
    pub fn new_imaginary(&mut self, _imaginary: f64) -> Result<Handle<'s>> {
        raise!(self, SystemError, "complex is not built in")
    }
}

impl Handle<'_> {
    /// The number that `math` functions take: a float, or whatever has `__float__` or `__index__`.
    pub fn to_f64(self, vm: &mut Vm) -> Result<f64> {
        exact_float(self.get(vm)).map_or_else(|| self.to_isize(vm).map(|number| number as f64), Ok)
    }
}
