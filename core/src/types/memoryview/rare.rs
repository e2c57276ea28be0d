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
    if !is_byte_format(this.view(vm).code.get()) {
        return raise!(vm, ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'");
    }
    vm.root(this.view(vm).base.get()).hash(vm)?;
    let bytes = this.to_bytes(vm)?;
    Ok(vm.hash_bytes(bytes.bytes(vm)))
}

fn is_byte_format(code: u8) -> bool {
    matches!(code, b'B' | b'b' | b'c')
}

fn one_number<'s>(number: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let number = vm.new_int(number as i64)?;
    vm.new_tuple(&[number])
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
            _ if view.range().is_none() => "memoryview: casts are restricted to C-contiguous views",
            _ if !is_byte_format(scalar.code()) && !is_byte_format(view.code.get()) => {
                "memoryview: cannot cast between two non-byte formats"
            }
            _ if byte_count % scalar.size() != 0 => "memoryview: length is not a multiple of itemsize",
            Some(None) => return raise!(vm, TypeError, "shape must be a list or a tuple"),
            Some(Some([] | [_, _, ..])) => {
                return raise!(vm, NotImplementedError, "memoryview: only one dimension is supported");
            }
            Some(Some([count])) if count.get().as_small() != Some((byte_count / scalar.size()) as isize) => {
                "memoryview: product(shape) * itemsize != buffer size"
            }
            _ => return this.duplicate(vm).inspect(|made| made.view(vm).set_format(scalar, byte_count)),
        });
        raise!(vm, TypeError, problem)
    }

    #[getter]
    fn ndim(_this: Open) -> usize {
        1
    }

    #[getter]
    fn shape<'s>(this: Open, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        one_number(this.0.view(vm).count.get() as isize, vm)
    }

    #[getter]
    fn strides<'s>(this: Open, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        one_number(this.0.view(vm).stride.get(), vm)
    }

    #[getter]
    fn suboffsets<'s>(_this: Open, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        vm.new_tuple(&[])
    }

    #[getter]
    #[name("contiguous c_contiguous f_contiguous")]
    fn contiguous(this: Open, vm: &Vm) -> bool {
        this.0.view(vm).range().is_some()
    }
}
