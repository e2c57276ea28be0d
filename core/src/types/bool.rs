//! `bool`

use crate::object::BinaryOp::{And, Or, Xor};
use crate::prelude::*;
use crate::types::int::{BoxedInt, INT, ONE};
use crate::types::number::operate;

pub static BOOL: NativeType = NativeType::new::<BoxedInt>(&BOOL, "bool").opaque().base(&INT).methods(&[&BOOL_METHODS]);

struct Bool;

#[methods(BOOL)]
impl Bool {
    fn __new__(_class: Handle<Type>, #[default(false)] truth: bool) -> bool {
        truth
    }

    fn __repr__(this: Handle) -> &'static str {
        if this == Handle::TRUE { "True" } else { "False" }
    }

    /// An int's operator, whose result is a bool if both operands are.
    #[name("__and__ __rand__ __or__ __ror__ __xor__ __rxor__")]
    fn logical<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let result = operate(&[And, Or, Xor], which, this, other, vm)?;
        Ok(if other.get(vm).as_bool().is_some() { Handle::bool(result == ONE) } else { result })
    }
}
