//! Packing and unpacking by a format.

use super::error;
use super::format::{Format, Run};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;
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
    #[inline(never)]
    #[hot]
    pub(super) fn pack<'s>(self, values: Handles, function: &str, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        if values.len() != self.view(vm).count.get() {
            return Err(refuse_count(self, values.len(), function, vm));
        }
        self.check_usable(vm)?;
        let packed = vm.allocate_with_tail::<Bytes>(self.size(vm))?;
        let (mut at, mut next) = (0, 0);
        while let Some(mut run) = self.view(vm).next_run(&mut at) {
            let end = next + run.value_count();
            while next < end
                && let Some(value) = values.get(next)
            {
                if run.is_string() {
                    pack_string(run, value, packed, vm)?;
                } else {
                    match run.scalar.encode(value, self.view(vm).is_native.get(), vm) {
                        Ok(Some(bits)) => run.scalar.store(bits, packed.bytes_mut(vm), run.offset),
                        outcome => return Err(refuse_value(run.scalar, value, outcome.err(), vm)),
                    }
                }
                (next, run.offset) = (next + 1, run.offset + run.scalar.size());
            }
        }
        Ok(packed)
    }

    /// The caller has checked that the buffer is long enough.
    #[inline(never)]
    #[hot]
    pub(super) fn unpack<'s>(self, buffer: Buffer, start: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        self.check_usable(vm)?;
        let values = vm.new_unfilled_tuple(self.view(vm).count.get())?;
        let (mut at, mut next, mut bytes) = (0, 0, buffer.bytes(vm));
        while let Some(mut run) = self.view(vm).next_run(&mut at) {
            run.offset += start;
            let end = next + run.value_count();
            while next < end {
                let bits = run.scalar.load(bytes, run.offset);
                if let Some(number) = run.scalar.decode_small(bits) {
                    values.view(vm).items()[next].set(number);
                } else {
                    unpack_object(run, bits, buffer, values, next, vm)?;
                    bytes = buffer.bytes(vm);
                }
                (next, run.offset) = (next + 1, run.offset + run.scalar.size());
            }
        }
        Ok(values)
    }
}

/// Sets an item that needs an object: a string, or a scalar with these bits.
#[inline(never)]
fn unpack_object(run: Run, bits: u64, buffer: Buffer, values: Handle<Tuple>, index: usize, vm: &mut Vm) -> Result<()> {
    let mut range = run.offset..run.offset + run.count;
    if run.scalar.code() == b'p' && run.count > 0 {
        range = run.offset + 1..range.end.min(run.offset + 1 + bits as usize);
    }
    vm.scope(|vm| {
        let value = if run.is_string() { buffer.copy_part(range, vm)?.any() } else { run.scalar.decode(bits, vm)? };
        values.view(vm).items()[index].set(value);
        Ok(())
    })
}

#[inline(never)]
fn pack_string(run: Run, value: Handle, packed: Handle<Bytes>, vm: &mut Vm) -> Result<()> {
    let is_string = value.is::<Bytes>() || value.is::<ByteArray>() || vm.in_micropython_module();
    let Some(source) = value.find_buffer(vm).filter(|_| is_string) else {
        let code = [run.scalar.code()];
        return raise!(vm, error(), "argument for '{}' must be a bytes object", &code[..]);
    };
    vm.scope(|vm| {
        let (out, [source]) = packed.bytes_mut_with([source.to_bytes(vm)?], vm);
        let mut field = out.get_mut(run.offset..run.offset + run.count).unwrap_or(&mut []);
        if let (b'p', [length, rest @ ..]) = (run.scalar.code(), &mut field) {
            *length = source.len().min(rest.len()).min(255) as u8;
            field = &mut field[1..];
        }
        field.iter_mut().zip(source).for_each(|(to, &from)| *to = from);
        Ok(())
    })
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
