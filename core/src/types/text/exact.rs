//! Operators on texts and views that are of no subclass, which go straight to the function behind the method.
//! Each gives `None` for anything that needs the search.

use super::{Text, percent};
use crate::features::SPEED_OVER_SIZE;
use crate::heap::Shape;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytearray::{BYTEARRAY, ByteArray};
use crate::types::bytes::BYTES;
use crate::types::str::STR;

impl<'a> Handle<'a> {
    /// This as a text, if its class is `str`, `bytes` or `bytearray`.
    #[inline(always)]
    pub fn as_built_in_text(self, vm: &Vm) -> Option<Text<'a>> {
        let class = self.get(vm).header()?.class();
        (class == STR.value() || class == BYTES.value() || class == BYTEARRAY.value()).then_some(Text(self))
    }
}

/// `left op right`, or `left op= right` if `in_place`.
#[inline(always)]
pub fn binary<'s>(
    left: Handle,
    op: BinaryOp,
    right: Handle,
    in_place: bool,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    let Some(text) = left.as_built_in_text(vm) else { return Ok(None) };
    let class_of = |operand: Handle| operand.get(vm).header().map(Shape::class);
    let array = left.cast::<ByteArray>().filter(|_| in_place);
    match (op, array) {
        (BinaryOp::Add, None) if class_of(right) == class_of(left) => text.add(Buffer(right), vm),
        // A class may have a reflected method, which would come first.
        _ if class_of(right).is_some_and(|class| class.as_class().is_some()) => return Ok(None),
        (BinaryOp::Add, Some(array)) if let Some(added) = right.find_buffer(vm) => {
            array.append_all(added, vm).map(|()| vm.root(left.get(vm)))
        }
        (BinaryOp::Multiply, None) if SPEED_OVER_SIZE && right.as_small().is_some() => text.repeat(right, vm),
        (BinaryOp::Remainder, _) => percent::format(text, right, vm),
        _ => return Ok(None),
    }
    .map(Some)
}
