//! Changing slices of a bytearray, which may hold the items of an array.

use super::ByteArray;
use crate::prelude::*;
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::slice::Span;
use crate::types::text::Text;

impl Handle<'_, ByteArray> {
    /// Puts the items of `source` in place of those that `span` picks, or removes those if it has none.
    /// An item has `size` bytes, and `kind` is what an error calls the source.
    pub fn assign_span(self, span: Span, size: usize, source: Buffer, kind: &str, vm: &mut Vm) -> Result<()> {
        let (bytes, length) = (span.in_bytes(size), source.len(vm));
        match length {
            0 => self.remove_span(span, size, vm),
            _ if span.step == 1 => self.replace(bytes.start..bytes.start + span.count * size, source, vm),
            _ if length == span.count * size => BufferMut::from(self).scatter(bytes, size, source, vm),
            _ => {
                let template = packed!("attempt to assign {} of size {} to extended slice of size {}");
                raise!(vm, ValueError, template, kind, length / size.max(1), span.count)
            }
        }
    }

    /// Removes the items that `span` picks, each of which has `size` bytes.
    #[outlined]
    pub fn remove_span(self, span: Span, size: usize, vm: &mut Vm) -> Result<()> {
        let Some(last) = span.positions().next_back() else { return Ok(()) };
        let (first, last) = (span.start.min(last) * size, span.start.max(last) * size);
        let mut kept = first;
        if span.count > 1 && span.step.unsigned_abs() > 1 {
            // Close the gaps between the removed items, so that they become one run.
            let (bytes, stride, mut offset) = (self.bytes_mut(vm), span.step.unsigned_abs() * size, 0);
            for at in first..last.min(bytes.len()) {
                if offset >= size {
                    bytes[kept] = bytes[at];
                    kept += 1;
                }
                offset = if offset + 1 == stride { 0 } else { offset + 1 };
            }
        }
        self.splice(kept..last + size, 0, vm).map(drop)
    }

    /// `source` may be this bytearray, or a view of it.
    #[outlined]
    pub fn append_all(self, source: Buffer, vm: &mut Vm) -> Result<()> {
        let old = self.view(vm).length.get();
        self.set_length(old + source.len(vm), vm)?;
        BufferMut::from(self).write(old..usize::MAX, source, 0, vm);
        Ok(())
    }

    /// `self *= count`. Says whether `count` is a number.
    pub fn repeat_in_place(self, count: Handle, vm: &mut Vm) -> Result<bool> {
        let repeated = Text(self.any()).repeat(count, vm)?.get(vm).view_as::<ByteArray>();
        Ok(repeated.inspect(|repeated| self.view(vm).adopt(repeated.place().0)).is_some())
    }
}
