//! `bytearray`. The methods that do not change it are in `text` and `bytes`.

mod spans;
mod storage;

pub use storage::ByteArray;

use crate::prelude::*;
use crate::text::search;
use crate::types::buffer::Buffer;
use crate::types::bytes::{collect_bytes, construct, to_byte};
use crate::types::sequence::has_index;
use crate::types::slice::{Slice, resolve_index};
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

impl Handle<'_, ByteArray> {
    #[outlined]
    fn remove(self, position: usize, vm: &mut Vm) -> Result<()> {
        self.splice(position..position + 1, 0, vm).map(drop)
    }

    /// `self[key] = value`
    #[inline(never)]
    pub fn set_item(self, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(slice) = key.cast() {
            return self.assign_slice(slice, value, vm);
        }
        let (index, byte) = (Text(self.any()).subscript(key, vm)?, to_byte(value, true, vm)?);
        let position = Text(self.any()).position(index, vm)?;
        if let Some(place) = self.bytes_mut(vm).get_mut(position) {
            *place = byte;
        }
        Ok(())
    }

    /// `del self[key]`
    pub fn delete(self, key: Handle, vm: &mut Vm) -> Result<()> {
        let Some(slice) = key.cast::<Slice>() else {
            let text = Text(self.any());
            return self.remove(text.position(text.subscript(key, vm)?, vm)?, vm);
        };
        self.remove_span(slice.bounds(vm)?.within(self.view(vm).length.get()), 1, vm)
    }

    fn assign_slice(self, slice: Handle<Slice>, values: Handle, vm: &mut Vm) -> Result<()> {
        let bounds = slice.bounds(vm)?;
        let source = match values.find_buffer(vm) {
            Some(buffer) => buffer,
            None if values.is_str()
                || has_index(values, vm)
                || vm.special(values.get(vm), names::__float__).is_some() =>
            {
                return raise!(vm, TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
            }
            None => construct(Some(values), Encoding::default(), true, vm)?.into(),
        };
        self.assign_span(bounds.within(self.view(vm).length.get()), 1, source, "bytes", vm)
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
        this.set_item(key, value, vm)
    }

    fn __delitem__(this: Handle<ByteArray>, key: Handle, vm: &mut Vm) -> Result<()> {
        this.delete(key, vm)
    }

    fn __iadd__<'a>(this: Handle<'a, ByteArray>, other: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        match other.find_buffer(vm) {
            Some(source) => this.append_all(source, vm).map(|()| this.any()),
            None => Ok(Handle::NOT_IMPLEMENTED),
        }
    }

    fn __imul__<'a>(this: Handle<'a, ByteArray>, count: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        Ok(if this.repeat_in_place(count, vm)? { this.any() } else { Handle::NOT_IMPLEMENTED })
    }

    fn append(this: Handle<ByteArray>, item: Handle, vm: &mut Vm) -> Result<()> {
        this.push(to_byte(item, true, vm)?, vm)
    }

    fn extend(this: Handle<ByteArray>, items: Handle, vm: &mut Vm) -> Result<()> {
        let source = match items.find_buffer(vm) {
            Some(buffer) => buffer,
            None if items.is_str() && Buffer(items).len(vm) > 0 => {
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
        let bytes = this.view(vm).bytes();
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
