//! The methods of arrays that everyday programs do without.

use core::ops::Range;

use super::{ARRAY, This, TypedArray, append_each, delete_span, position_of};
use crate::prelude::*;
use crate::types::sequence::clamp_index;
use crate::types::slice::{Slice, Span, resolve_index};

fn find(this: This, wanted: Handle, range: Range<usize>, vm: &mut Vm) -> Result<Option<usize>> {
    this.search(range, &mut |item, vm| item.equals(wanted, vm), vm)
}

fn require_text(this: This, method: &str, vm: &mut Vm) -> Result<()> {
    if this.view(vm).is_text() {
        return Ok(());
    }
    raise!(vm, ValueError, "{}() may only be called on unicode type arrays ('u' or 'w')", method)
}

#[methods(ARRAY)]
impl TypedArray {
    fn __contains__(this: Handle<TypedArray>, wanted: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(find(this, wanted, 0..usize::MAX, vm)?.is_some())
    }

    fn __delitem__(this: Handle<TypedArray>, key: Handle, vm: &mut Vm) -> Result<()> {
        let span = match key.cast::<Slice>() {
            Some(slice) => slice.bounds(vm)?.within(this.count(vm)),
            None => Span { start: position_of(this, key, "array assignment", vm)?, step: 1, count: 1 },
        };
        delete_span(this, span, vm)
    }

    fn __deepcopy__<'s>(this: Handle<TypedArray>, _memo: Handle, vm: &mut Vm<'s>) -> Result<This<'s>> {
        TypedArray::__copy__(this, vm)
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
        this.splice(position..position + 1, 0, vm).map(|()| item)
    }

    fn remove(this: Handle<TypedArray>, wanted: Handle, vm: &mut Vm) -> Result<()> {
        match find(this, wanted, 0..usize::MAX, vm)? {
            Some(position) => this.splice(position..position + 1, 0, vm),
            None => raise!(vm, ValueError, "array.remove(x): x not in array"),
        }
    }

    fn clear(this: Handle<TypedArray>, vm: &mut Vm) -> Result<()> {
        this.splice(0..this.count(vm), 0, vm)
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
        find(this, wanted, range, vm)?.map_or_else(|| raise!(vm, ValueError, "array.index(x): x not in array"), Ok)
    }

    fn count(this: Handle<TypedArray>, wanted: Handle, vm: &mut Vm) -> Result<usize> {
        let (mut count, mut start) = (0, 0);
        while let Some(position) = find(this, wanted, start..usize::MAX, vm)? {
            (count, start) = (count + 1, position + 1);
        }
        Ok(count)
    }

    fn reverse(this: Handle<TypedArray>, vm: &mut Vm) {
        this.buffer(vm).bytes_mut(vm).reverse();
        TypedArray::byteswap(this, vm);
    }

    fn byteswap(this: Handle<TypedArray>, vm: &mut Vm) {
        let size = TypedArray::itemsize(this, vm);
        this.buffer(vm).bytes_mut(vm).chunks_mut(size).for_each(<[u8]>::reverse);
    }

    fn fromlist(this: Handle<TypedArray>, list: Handle, vm: &mut Vm) -> Result<()> {
        if !list.is::<List>() {
            return raise!(vm, TypeError, "arg must be list");
        }
        // A bad item must leave the array as it was.
        let added = this.blank(vm)?;
        append_each(added, list, vm)?;
        this.append_all(added, vm)
    }

    pub(super) fn tounicode<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        require_text(this, "tounicode", vm)?;
        names::EMPTY.call_named("join", &[TypedArray::tolist(this.any(), vm)?.any()], vm)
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
        let wanted = count.saturating_mul(1 << this.view(vm).shift.get());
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
