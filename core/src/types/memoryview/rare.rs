//! What a memoryview can do only in a build with the whole language.

use super::{MEMORYVIEW, MemoryView, Open};
use crate::prelude::*;
use crate::types::scalar::Scalar;

/// The view that an object's `__buffer__` gives, if it has that.
pub fn ask_for_view<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, MemoryView>>> {
    /// `inspect.BufferFlags.FULL_RO`
    const ANY_LAYOUT: Value = Value::wrapping_small(0x11C);
    let Some(view) = object.call_special(vm.intern_text(b"__buffer__")?, &[vm.root(ANY_LAYOUT)], vm)? else {
        return Ok(None);
    };
    match view.cast::<MemoryView>() {
        Some(view) => view.duplicate(vm).map(Some),
        None => raise!(vm, TypeError, "__buffer__ returned non-memoryview object"),
    }
}

pub fn hash(this: Handle<MemoryView>, vm: &mut Vm) -> Result<usize> {
    if this.view(vm).writable.get() {
        return raise!(vm, ValueError, "cannot hash writable memoryview object");
    }
    if !is_byte_format(this.view(vm).scalar().code()) {
        return raise!(vm, ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'");
    }
    vm.root(this.view(vm).base.get()).hash(vm)?;
    let bytes = this.to_bytes(vm)?;
    Ok(vm.hash_bytes(bytes.bytes(vm)))
}

fn is_byte_format(code: u8) -> bool {
    matches!(code, b'B' | b'b' | b'c')
}

struct Methods;

#[methods(MEMORYVIEW)]
impl Methods {
    fn toreadonly<'s>(this: Open, vm: &mut Vm<'s>) -> Result<Handle<'s, MemoryView>> {
        this.0.duplicate(vm).inspect(|made| made.view(vm).writable.set(false))
    }

    fn cast<'s>(
        Open(this): Open,
        #[keyword] format: Handle<Str>,
        #[keyword] shape: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, MemoryView>> {
        let scalar = if let [code] | [b'@', code] = format.bytes(vm) { Scalar::native(*code) } else { None };
        let Some(scalar) = scalar else {
            return raise!(
                vm,
                ValueError,
                "memoryview: destination format must be a native single character format \
                prefixed with an optional '@'"
            );
        };
        let (view, shape) = (this.view(vm), shape.map(|shape| shape.get(vm).sequence_items()));
        let byte_count = view.byte_count();
        let problem = packed!(match shape {
            _ if view.has_gaps() => "memoryview: casts are restricted to C-contiguous views",
            _ if !is_byte_format(scalar.code()) && !is_byte_format(view.scalar().code()) => {
                "memoryview: cannot cast between two non-byte formats"
            }
            _ if byte_count & (scalar.size() - 1) != 0 => "memoryview: length is not a multiple of itemsize",
            Some(None) => return raise!(vm, TypeError, "shape must be a list or a tuple"),
            Some(Some([] | [_, _, ..])) => {
                return raise!(vm, NotImplementedError, "memoryview: only one dimension is supported");
            }
            Some(Some([count])) if count.get().as_small() != Some((byte_count >> scalar.shift()) as isize) => {
                "memoryview: product(shape) * itemsize != buffer size"
            }
            _ => return this.duplicate(vm).inspect(|made| made.view(vm).set_format(scalar)),
        });
        raise!(vm, TypeError, problem)
    }
}
