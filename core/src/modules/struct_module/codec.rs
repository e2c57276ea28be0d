//! Packing and unpacking by a format.

use super::error;
use super::format::{Format, Item};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::scalar::{Scalar, ScalarKind};

impl Handle<'_, Format> {
    #[inline(always)]
    pub(super) fn size(self, vm: &Vm) -> usize {
        self.view(vm).size.get()
    }

    /// A run's numbers have 32 bits. A larger format can be measured, but not used.
    #[inline(always)]
    fn check_usable(self, vm: &mut Vm) -> Result<()> {
        if u32::try_from(self.size(vm)).is_ok() { Ok(()) } else { vm.out_of_memory() }
    }

    /// `function` names the caller in errors.
    #[outlined]
    #[hot]
    pub(super) fn pack<'s>(self, values: Handles, function: &str, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        if values.len() != self.view(vm).count.get() {
            return Err(refuse_count(self, values.len(), function, vm));
        }
        self.check_usable(vm)?;
        let packed = vm.allocate_with_tail::<Bytes>(self.size(vm))?;
        let (item, mut index) = (&mut Item::default(), 0);
        while let Some(value) = values.get(index) {
            item.advance(self.view(vm));
            if item.is_string() {
                pack_string(item, value, packed, vm)?;
            } else {
                match item.scalar().encode(value, self.view(vm).is_native.get(), vm) {
                    Ok(Some(bits)) => item.scalar().store(bits, packed.new_bytes_mut(vm), item.range().start),
                    outcome => return Err(refuse_value(item.scalar(), value, outcome.err(), vm)),
                }
            }
            index += 1;
        }
        Ok(packed)
    }

    /// The caller has checked that the buffer is long enough.
    #[outlined]
    #[hot]
    pub(super) fn unpack<'s>(self, buffer: Buffer, start: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        self.check_usable(vm)?;
        let values = vm.new_unfilled_tuple(self.view(vm).count.get())?;
        let (item, mut index, mut bytes) = (&mut Item::default(), 0, buffer.bytes(vm));
        while let Some(place) = values.view(vm).items().get(index) {
            item.advance(self.view(vm));
            if let Some(number) = item.scalar().read_small(bytes, start + item.range().start) {
                place.set(number);
            } else {
                vm.scope(|vm| {
                    let value = unpack_object(item, buffer, start, vm)?;
                    values.view(vm).items().get(index).into_iter().for_each(|place| place.set(value));
                    Ok(())
                })?;
                bytes = buffer.bytes(vm);
            }
            index += 1;
        }
        Ok(values)
    }
}

#[inline(never)]
fn unpack_object<'s>(item: &Item, buffer: Buffer, start: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let mut range = start + item.range().start..start + item.range().end;
    if !item.is_string() {
        return item.scalar().read(buffer, range.start, vm);
    } else if item.scalar().code() == b'p'
        && let [length, ..] = *buffer.part(range.clone(), vm)
    {
        range = range.start + 1..range.end.min(range.start + 1 + usize::from(length));
    }
    buffer.copy_part(range, vm).map(Handle::any)
}

#[inline(never)]
fn pack_string(item: &Item, value: Handle, packed: Handle<Bytes>, vm: &mut Vm) -> Result<()> {
    let is_string = value.is_binary() || vm.in_micropython_module();
    let (code, mut range) = ([item.scalar().code()], item.range());
    let Some(source) = value.find_buffer(vm).filter(|_| is_string) else {
        return raise!(vm, error(), "argument for '{}' must be a bytes object", &code[..]);
    };
    if code == *b"p" && !range.is_empty() {
        let length = source.len(vm).min(range.len() - 1).min(255);
        Scalar::BYTE.store(length as u64, packed.new_bytes_mut(vm), range.start);
        range.start += 1;
    }
    packed.fill_from(range, source, vm);
    Ok(())
}

#[cold]
#[inline(never)]
fn refuse_count(format: Handle<Format>, given: usize, function: &str, vm: &mut Vm) -> Raised {
    let arguments = [function.into(), format.view(vm).count.get().into(), given.into()];
    vm.raise_message(error(), packed!("{} expected {} items for packing (got {})"), &arguments)
}

/// The error for a value that is out of range, or whose conversion has `raised`.
#[cold]
#[inline(never)]
fn refuse_value(scalar: Scalar, value: Handle, raised: Option<Raised>, vm: &mut Vm) -> Raised {
    let code = [scalar.code()];
    let problem = packed!(match (scalar.kind(), raised) {
        (ScalarKind::Char, _) => "char format requires a bytes object of length 1",
        (ScalarKind::Float, Some(_)) => "required argument is not a float",
        (ScalarKind::Float, None) if value.get(vm).is_int() => "int too large to convert",
        (ScalarKind::Float, None) => {
            return vm.raise_message(
                OverflowError,
                packed!("float too large to pack with {} format"),
                &[code[..].into()],
            );
        }
        (ScalarKind::Bool, Some(raised)) => return raised,
        (_, Some(raised)) if vm.special(value.get(vm), names::__index__).is_some() => return raised,
        (_, Some(_)) => "required argument is not an integer",
        (_, None) if scalar.code() == b'P' => "int too large to convert",
        (_, None) => {
            return refuse_range(scalar, vm).unwrap_or_else(|raised| raised);
        }
    });
    vm.raise_text(error(), problem)
}

fn refuse_range(scalar: Scalar, vm: &mut Vm) -> Result<Raised> {
    let (code, is_signed) = ([scalar.code()], scalar.kind() == ScalarKind::Signed);
    let most = u64::MAX >> (64 - 8 * scalar.size() + usize::from(is_signed));
    let (least, most) = (vm.new_int(if is_signed { !most as i64 } else { 0 })?, vm.new_unsigned(most)?);
    raise!(vm, error(), "'{}' format requires {} <= number <= {}", &code[..], least, most)
}
