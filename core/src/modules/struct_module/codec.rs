//! Packing and unpacking by a format.

use super::error;
use super::format::{Reader, Run};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::part;
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;
use crate::types::scalar::{Scalar, ScalarKind};

/// A format that has been checked.
#[derive(Clone, Copy)]
pub struct Format<'a> {
    /// A str or a bytes.
    pub text: Buffer<'a>,
    pub size: usize,
    /// How many values it packs.
    pub count: usize,
}

impl<'a> FromPython<'a> for Format<'a> {
    #[inline(always)]
    fn from_python(given: Handle<'a>, _: &NativeCall, vm: &mut Vm) -> Result<Self> {
        Format::new(given, vm)
    }
}

impl<'a> Format<'a> {
    #[inline(never)]
    #[hot]
    pub fn new(given: Handle<'a>, vm: &mut Vm) -> Result<Self> {
        if !given.is::<Str>() && !given.is::<Bytes>() {
            return Err(refuse_format(given, None, vm));
        }
        let text = Buffer(given);
        let bytes = text.bytes(vm);
        let (mut reader, mut count) = (Reader::new(bytes), 0usize);
        while let Some(run) = reader.next(bytes) {
            count = count.saturating_add(run.values());
        }
        match reader.problem {
            None => Ok(Format { text, size: reader.size, count }),
            problem => Err(refuse_format(given, problem, vm)),
        }
    }

    /// `function` names the caller in errors.
    #[inline(never)]
    #[hot]
    pub fn pack<'s>(&self, values: Handles, function: &str, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        if values.len() != self.count {
            let template = "{} expected {} items for packing (got {})";
            return raise!(vm, error(), template, function, self.count, values.len());
        }
        let packed = vm.allocate_with_tail::<Bytes>(self.size)?;
        let (mut reader, mut next) = (Reader::new(self.text.bytes(vm)), 0);
        while let Some(run) = reader.next(self.text.bytes(vm)) {
            let (end, mut offset) = (next + run.values(), run.offset);
            while next < end {
                let value = values.get(next).unwrap_or(Handle::NONE);
                next += 1;
                let Some(scalar) = run.scalar else {
                    pack_string(&run, value, packed, vm)?;
                    break;
                };
                match scalar.encode(value, reader.is_native(), vm) {
                    Ok(Some(bits)) => scalar.store(bits, packed.bytes_mut(vm), offset),
                    outcome => return Err(refuse_value(scalar, value, outcome.err(), vm)),
                }
                offset += scalar.size();
            }
        }
        Ok(packed)
    }

    /// The caller has checked that the buffer is long enough.
    #[inline(never)]
    #[hot]
    pub fn unpack<'s>(&self, buffer: Buffer, start: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let values = vm.new_unfilled_tuple(self.count)?;
        let (mut reader, mut next) = (Reader::new(self.text.bytes(vm)), 0);
        while let Some(run) = reader.next(self.text.bytes(vm)) {
            let (end, mut offset) = (next + run.values(), start + run.offset);
            while next < end {
                vm.scope(|vm| {
                    let value = match run.scalar {
                        Some(scalar) => scalar.decode(scalar.load(buffer.bytes(vm), offset), vm)?,
                        None => unpack_string(&run, buffer, offset, vm)?.any(),
                    };
                    values.view(vm).items()[next].set(value);
                    Ok(())
                })?;
                (next, offset) = (next + 1, offset + run.scalar.map_or(0, Scalar::size));
            }
        }
        Ok(values)
    }
}

fn pack_string(run: &Run, value: Handle, packed: Handle<Bytes>, vm: &mut Vm) -> Result<()> {
    let is_string = value.is::<Bytes>() || value.is::<ByteArray>() || vm.in_micropython_module();
    let Some(source) = value.find_buffer(vm).filter(|_| is_string) else {
        let code = [run.code];
        return raise!(vm, error(), "argument for '{}' must be a bytes object", &code[..]);
    };
    vm.scope(|vm| {
        let (out, [source]) = packed.bytes_mut_with([source.to_bytes(vm)?], vm);
        let mut field = out.get_mut(run.offset..run.offset + run.count).unwrap_or(&mut []);
        if let (b'p', [length, rest @ ..]) = (run.code, &mut field) {
            *length = source.len().min(rest.len()).min(255) as u8;
            field = &mut field[1..];
        }
        field.iter_mut().zip(source).for_each(|(to, &from)| *to = from);
        Ok(())
    })
}

fn unpack_string<'s>(run: &Run, buffer: Buffer, offset: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    let mut range = offset..offset + run.count;
    if let (b'p', [length, ..]) = (run.code, part(buffer.bytes(vm), range.clone())) {
        range = offset + 1..range.end.min(offset + 1 + usize::from(*length));
    }
    buffer.copy_part(range, vm)
}

#[cold]
fn refuse_format(given: Handle, problem: Option<&str>, vm: &mut Vm) -> Raised {
    let Some(problem) = problem else {
        return vm.raise_message(
            TypeError,
            "Struct() argument 1 must be a str or bytes object, not {t}",
            &[given.into()],
        );
    };
    let has_null = Buffer(given).bytes(vm).contains(&0);
    vm.raise_text(error(), if has_null { "embedded null character" } else { problem })
}

/// The error for a value that is out of range, or whose conversion has `raised`.
#[cold]
fn refuse_value(scalar: Scalar, value: Handle, raised: Option<Raised>, vm: &mut Vm) -> Raised {
    let code = [scalar.code];
    let problem = match (scalar.kind, raised) {
        (ScalarKind::Char, _) => "char format requires a bytes object of length 1",
        (ScalarKind::Float, Some(_)) => "required argument is not a float",
        (ScalarKind::Float, None) if value.get(vm).is_int() => "int too large to convert",
        (ScalarKind::Float, None) => {
            return vm.raise_message(OverflowError, "float too large to pack with {} format", &[code[..].into()]);
        }
        (ScalarKind::Bool, Some(raised)) => return raised,
        (_, Some(raised)) if vm.special(value.get(vm), names::__index__).is_some() => return raised,
        (_, Some(_)) => "required argument is not an integer",
        (_, None) if scalar.code == b'P' => "int too large to convert",
        (_, None) => {
            let (least, most) = scalar.range();
            let (least, most) = match (vm.new_int(least), vm.new_unsigned(most)) {
                (Ok(least), Ok(most)) => (least.into(), most.into()),
                (Err(raised), _) | (_, Err(raised)) => return raised,
            };
            return vm.raise_message(
                error(),
                "'{}' format requires {} <= number <= {}",
                &[code[..].into(), least, most],
            );
        }
    };
    vm.raise_text(error(), problem)
}
