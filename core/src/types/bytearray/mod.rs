//! `bytearray`. The methods that do not change it are in `text` and `bytes`.

mod storage;

pub use storage::ByteArray;

use crate::features::EXTENDED;
use crate::prelude::*;
use crate::text::search;
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::bytes::{collect_bytes, construct, to_byte};
use crate::types::sequence::has_index;
use crate::types::slice::{Slice, Span, resolve_index};
use crate::types::text::encoding::Encoding;
use crate::types::text::{BYTEARRAY_TABLES, Text};

pub static BYTEARRAY: NativeType = NativeType::new::<ByteArray>(&BYTEARRAY, "bytearray")
    .subclassable()
    .unhashable()
    .sequence_operators()
    .methods(BYTEARRAY_TABLES);

/// The content of an exact bytes or bytearray.
#[inline(always)]
pub fn exact_byte_items(value: Value<'_>) -> Option<&[u8]> {
    match value.view_exact::<ByteArray>() {
        Some(array) => Some(array.bytes()),
        None => Some(value.view_exact::<Bytes>()?.bytes()),
    }
}

const STEPPED_CHANGE: &str = "changing a stepped slice";

impl Handle<'_, ByteArray> {
    #[inline(never)]
    fn remove(self, position: usize, vm: &mut Vm) -> Result<()> {
        self.splice(position..position + 1, 0, vm).map(drop)
    }

    /// Removes the bytes that a slice picks.
    fn remove_span(self, span: Span, vm: &mut Vm) -> Result<()> {
        if span.step == 1 {
            return self.splice(span.start..span.start + span.count, 0, vm).map(drop);
        }
        if !EXTENDED {
            return vm.left_out(STEPPED_CHANGE);
        }
        let Some(last) = span.positions().next_back() else { return Ok(()) };
        let (first, last, stride) = (span.start.min(last), span.start.max(last), span.step.unsigned_abs());
        // Close the gaps between the removed bytes, so that they become one.
        let (this, mut kept) = (BufferMut::from(self), first);
        for removed in 0..span.count - 1 {
            this.write(kept..kept + stride - 1, *this, first + removed * stride + 1, vm);
            kept += stride - 1;
        }
        self.splice(kept..last + 1, 0, vm).map(drop)
    }

    fn assign_slice(self, slice: Handle<Slice>, values: Handle, vm: &mut Vm) -> Result<()> {
        let bounds = slice.bounds(vm)?;
        let source = match values.find_buffer(vm) {
            Some(buffer) => buffer,
            None if Text(values).is_str()
                || has_index(values, vm)
                || vm.special(values.get(vm), names::__float__).is_some() =>
            {
                return raise!(vm, TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
            }
            None => construct(Some(values), Encoding::default(), true, vm)?.into(),
        };
        let (span, count) = (bounds.within(self.view(vm).length.get()), source.len(vm));
        if span.step == 1 {
            return self.replace(span.start..span.start + span.count, source, vm);
        }
        if EXTENDED { self.assign_span(span, count, source, vm) } else { vm.left_out(STEPPED_CHANGE) }
    }

    #[inline(never)]
    fn assign_span(self, span: Span, count: usize, source: Buffer, vm: &mut Vm) -> Result<()> {
        if count == 0 {
            return self.remove_span(span, vm);
        }
        if count != span.count {
            return raise!(
                vm,
                ValueError,
                "attempt to assign bytes of size {} to extended slice of size {}",
                count,
                span.count
            );
        }
        let source = source.to_bytes(vm)?;
        for (index, position) in span.positions().enumerate() {
            BufferMut::from(self).write(position..position + 1, source.into(), index, vm);
        }
        Ok(())
    }

    #[inline(never)]
    fn append_all(self, source: Buffer, vm: &mut Vm) -> Result<()> {
        let end = self.view(vm).length.get();
        self.replace(end..end, source, vm)
    }
}

struct Methods;

#[methods(BYTEARRAY)]
impl Methods {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, ByteArray>> {
        vm.instantiate(class, 0)
    }

    fn __init__(
        this: Handle<ByteArray>,
        #[keyword] source: Option<Handle>,
        #[keyword] encoding: Option<Handle<Str>>,
        #[keyword] errors: Option<Handle<Str>>,
        vm: &mut Vm,
    ) -> Result<()> {
        this.view(vm).length.set(0);
        let contents = construct(source, Encoding { name: encoding, errors }, true, vm)?;
        this.view(vm).adopt(contents.get(vm));
        Ok(())
    }

    fn __setitem__(this: Handle<ByteArray>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(slice) = key.cast() {
            return this.assign_slice(slice, value, vm);
        }
        let (index, byte) = (Text(this.any()).subscript(key, vm)?, to_byte(value, true, vm)?);
        let position = Text(this.any()).position(index, vm)?;
        if let Some(place) = this.bytes_mut(vm).get_mut(position) {
            *place = byte;
        }
        Ok(())
    }

    fn __delitem__(this: Handle<ByteArray>, key: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(slice) = key.cast::<Slice>() {
            return this.remove_span(slice.bounds(vm)?.within(this.view(vm).length.get()), vm);
        }
        let text = Text(this.any());
        this.remove(text.position(text.subscript(key, vm)?, vm)?, vm)
    }

    fn __iadd__<'a>(this: Handle<'a, ByteArray>, other: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        match other.find_buffer(vm) {
            Some(source) => this.append_all(source, vm).map(|()| this.any()),
            None => Ok(Handle::NOT_IMPLEMENTED),
        }
    }

    fn __imul__<'a>(this: Handle<'a, ByteArray>, count: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        let Some(repeated) = Text(this.any()).repeat(count, vm)?.get(vm).view_as::<ByteArray>() else {
            return Ok(Handle::NOT_IMPLEMENTED);
        };
        this.view(vm).adopt(repeated.place().0);
        Ok(this.any())
    }

    fn append(this: Handle<ByteArray>, item: Handle, vm: &mut Vm) -> Result<()> {
        this.push(to_byte(item, true, vm)?, vm)
    }

    fn extend(this: Handle<ByteArray>, items: Handle, vm: &mut Vm) -> Result<()> {
        let source = match items.find_buffer(vm) {
            Some(buffer) => buffer,
            None if Text(items).is_str() && Buffer(items).len(vm) > 0 => {
                return raise!(vm, TypeError, "expected iterable of integers; got: 'str'");
            }
            None if items.is_iterable(vm) => collect_bytes(items, true, vm)?.into(),
            None => return raise!(vm, TypeError, "can't extend bytearray with {t}", items),
        };
        this.append_all(source, vm)
    }

    fn insert(this: Handle<ByteArray>, index: isize, item: Handle, vm: &mut Vm) -> Result<()> {
        let byte = to_byte(item, true, vm)?;
        let at = if index < 0 { this.view(vm).length.get().saturating_add_signed(index) } else { index as usize };
        this.splice(at..at, 1, vm).map(|place| place.fill(byte))
    }

    fn pop(this: Handle<ByteArray>, #[default(-1)] index: isize, vm: &mut Vm) -> Result<usize> {
        let bytes = Buffer(this.any()).bytes(vm);
        let Some(position) = resolve_index(index, bytes.len()) else {
            let message = packed!(if bytes.is_empty() { "pop from empty bytearray" } else { "pop index out of range" });
            return raise!(vm, IndexError, message);
        };
        let byte = bytes[position];
        this.remove(position, vm).map(|()| byte.into())
    }

    fn remove(this: Handle<ByteArray>, item: Handle, vm: &mut Vm) -> Result<()> {
        let byte = to_byte(item, false, vm)?;
        match search::find_byte(Buffer(this.any()).bytes(vm), byte) {
            Some(position) => this.remove(position, vm),
            None => raise!(vm, ValueError, "value not found in bytearray"),
        }
    }

    fn reverse(this: Handle<ByteArray>, vm: &mut Vm) {
        this.bytes_mut(vm).reverse();
    }

    fn clear(this: Handle<ByteArray>, vm: &mut Vm) -> Result<()> {
        this.set_length(0, vm)
    }

    fn copy<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.whole(vm)
    }
}
