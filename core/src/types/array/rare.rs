//! The methods of arrays that everyday programs do without.

use super::{ARRAY, This, TypedArray, append_each, position_of};
use crate::prelude::*;
use crate::text::IS_LARGE;
use crate::types::sequence::clamp_index;
use crate::types::slice::{Slice, resolve_index};

fn require_text(this: This, method: &str, vm: &mut Vm) -> Result<()> {
    if this.view(vm).is_text() {
        return Ok(());
    }
    raise!(vm, ValueError, "{}() may only be called on unicode type arrays ('u' or 'w')", method)
}

#[methods(ARRAY)]
impl TypedArray {
    fn __contains__(this: Handle<TypedArray>, wanted: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(this.find(wanted, 0..usize::MAX, vm)?.is_some())
    }

    fn __delitem__(this: Handle<TypedArray>, key: Handle, vm: &mut Vm) -> Result<()> {
        match key.cast::<Slice>() {
            Some(slice) => {
                let span = slice.bounds(vm)?.within(this.count(vm));
                this.storage(vm)?.remove_span(span, this.item_size(vm), vm)
            }
            None => this.remove(position_of(this, key, true, vm)?, vm),
        }
    }

    fn insert(this: Handle<TypedArray>, index: isize, value: Handle, vm: &mut Vm) -> Result<()> {
        this.insert(clamp_index(index, this.count(vm)), value, vm)
    }

    fn pop<'s>(this: Handle<TypedArray>, #[default(-1)] index: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(position) = resolve_index(index, this.count(vm)) else {
            return raise!(
                vm,
                IndexError,
                if this.count(vm) == 0 { "pop from empty array" } else { "pop index out of range" }
            );
        };
        let item = this.item(position, vm)?;
        this.remove(position, vm).map(|()| item)
    }

    fn remove(this: Handle<TypedArray>, wanted: Handle, vm: &mut Vm) -> Result<()> {
        match this.find(wanted, 0..usize::MAX, vm)? {
            Some(position) => this.remove(position, vm),
            None => raise!(vm, ValueError, "array.remove(x): x not in array"),
        }
    }

    fn clear(this: Handle<TypedArray>, vm: &mut Vm) -> Result<()> {
        this.storage(vm)?.set_length(0, vm)
    }

    fn index(
        this: Handle<TypedArray>,
        wanted: Handle,
        start: Option<Handle>,
        stop: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<usize> {
        let start = start.map_or(Ok(0), |start| start.to_slice_bound(vm))?;
        let stop = stop.map_or(Ok(isize::MAX), |stop| stop.to_slice_bound(vm))?;
        let range = clamp_index(start, this.count(vm))..clamp_index(stop, this.count(vm));
        this.find(wanted, range, vm)?.map_or_else(|| raise!(vm, ValueError, "array.index(x): x not in array"), Ok)
    }

    #[name("count")]
    fn occurrences(this: Handle<TypedArray>, wanted: Handle, vm: &mut Vm) -> Result<usize> {
        let (mut count, mut start) = (0, 0);
        while let Some(position) = this.find(wanted, start..usize::MAX, vm)? {
            (count, start) = (count + 1, position + 1);
        }
        Ok(count)
    }

    /// The address lasts until the array is resized or collected.
    fn buffer_info<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let address = this.buffer().pinned_address(vm)?;
        let both = [vm.new_unsigned(address as u64)?, vm.new_int(this.count(vm) as i64)?];
        vm.new_tuple(&both)
    }

    fn reverse(this: Handle<TypedArray>, vm: &mut Vm) {
        this.buffer().bytes_mut(vm).reverse();
        TypedArray::byteswap(this, vm);
    }

    fn byteswap(this: Handle<TypedArray>, vm: &mut Vm) {
        fn swap_each<const SIZE: usize>(bytes: &mut [u8]) {
            bytes.as_chunks_mut::<SIZE>().0.iter_mut().for_each(|item| item.reverse());
        }
        match (this.item_size(vm), this.buffer().bytes_mut(vm)) {
            (2, bytes) if IS_LARGE => swap_each::<2>(bytes),
            (4, bytes) if IS_LARGE => swap_each::<4>(bytes),
            (size, bytes) => bytes.chunks_mut(size.max(1)).for_each(<[u8]>::reverse),
        }
    }

    fn fromlist(this: Handle<TypedArray>, list: Handle, vm: &mut Vm) -> Result<()> {
        if !list.is::<List>() {
            return raise!(vm, TypeError, "arg must be list");
        }
        // A bad item must leave the array as it was.
        let added =
            TypedArray::__new__(ARRAY.handle(), vm.root(Str::ascii(this.view(vm).code.get()).any()), Some(list), vm)?;
        TypedArray::frombytes(this, *added.buffer(), vm)
    }

    pub(super) fn tounicode<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        require_text(this, "tounicode", vm)?;
        names::EMPTY.call_named("join", &[TypedArray::tolist(this, vm)?.any()], vm)
    }

    fn fromunicode(this: Handle<TypedArray>, text: Handle<Str>, vm: &mut Vm) -> Result<()> {
        require_text(this, "fromunicode", vm)?;
        append_each(this, text.any(), vm)
    }

    fn tofile(this: Handle<TypedArray>, file: Handle, vm: &mut Vm) -> Result<()> {
        file.call_named("write", &[TypedArray::tobytes(this, vm)?.any()], vm).map(drop)
    }

    fn fromfile(this: Handle<TypedArray>, file: Handle, count: isize, vm: &mut Vm) -> Result<()> {
        if count < 0 {
            return raise!(vm, ValueError, "negative count");
        }
        let wanted = count.min(isize::MAX >> this.view(vm).shift.get()) << this.view(vm).shift.get();
        let Some(bytes) = file.call_named("read", &[vm.new_int(wanted as i64)?], vm)?.cast::<Bytes>() else {
            return raise!(vm, TypeError, "read() didn't return bytes");
        };
        TypedArray::frombytes(this, bytes.into(), vm)?;
        if bytes.bytes(vm).len() != wanted as usize {
            return raise!(vm, EOFError, "read() didn't return enough bytes");
        }
        Ok(())
    }
}
