//! The format strings of `struct`, which are compiled to runs. The last few are remembered by their identity.

use super::error;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::scalar::Scalar;

/// The tail is a scalar, a count and an offset for each run, in 32 bits each. Padding has no run.
#[object(FORMAT, bytes)]
pub struct Format {
    pub size: Raw<usize>,
    /// How many values it packs.
    pub count: Raw<usize>,
    pub is_native: Raw<bool>,
}

static FORMAT: NativeType = NativeType::new::<Format>(&FORMAT, "struct format");

const REMEMBERED: usize = 8;

/// One letter of a format. A string has the code `s` or `p`, and its size for a count.
#[derive(Clone, Copy)]
pub struct Run {
    pub scalar: Scalar,
    pub count: usize,
    pub offset: usize,
}

impl Run {
    #[inline(always)]
    pub fn is_string(&self) -> bool {
        matches!(self.scalar.code, b's' | b'p')
    }
}

impl Format {
    /// The run that starts at limb `at`, which is moved past it.
    #[inline(always)]
    pub fn next_run(&self, at: &mut usize) -> Option<Run> {
        let (limbs, start) = (self.limbs(), *at);
        if start >= limbs.len() {
            return None;
        }
        *at += 3;
        let [scalar, count, offset, ..] = limbs[start..] else { return None };
        Some(Run { scalar: Scalar::from_word(scalar), count: count as usize, offset: offset as usize })
    }
}

/// The compiled form of a str or a bytes.
#[inline(never)]
#[hot]
pub fn format_for<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    if let Some(known) = vm[Root::StructFormats].get().view_exact::<Array>() {
        let mut rest = known.items();
        while let [key, format, others @ ..] = rest {
            if key.get() == text
                && let Some(format) = format.get().cast()
            {
                return Ok(vm.root(format));
            }
            rest = others;
        }
    }
    compile_and_remember(text, vm)
}

#[inline(never)]
fn compile_and_remember<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    let format = compile(text, vm)?;
    if !vm[Root::StructFormats].is_set() {
        let known = vm.allocate_with_tail::<Array>(2 * REMEMBERED)?;
        vm[Root::StructFormats].set(known);
    }
    if let Some(known @ [key, value, older @ ..]) = vm[Root::StructFormats].get().view_as().map(Array::items) {
        Field::copy(older, known);
        key.set(text);
        value.set(format);
    }
    Ok(format)
}

fn compile<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    if !text.is::<Str>() && !text.is::<Bytes>() {
        return raise!(vm, TypeError, "Struct() argument 1 must be a str or bytes object, not {t}", text);
    }
    let text = Buffer(text);
    if text.bytes(vm).contains(&0) {
        return raise!(vm, error(), "embedded null character");
    }
    let order = text.bytes(vm).first().copied().filter(|first| b"@=<>!".contains(first));
    let is_native = matches!(order, None | Some(b'@'));
    let big_endian = if order == Some(b'=') { cfg!(target_endian = "big") } else { order != Some(b'<') };

    let format = vm.allocate_with_tail::<Format>(text.len(vm).saturating_mul(12))?;
    let (mut size, mut values, mut filled, mut repeat) = (0usize, 0usize, 0, None);
    for at in usize::from(order.is_some())..text.len(vm) {
        let code = text.bytes(vm)[at];
        let scalar = match code {
            b'0'..=b'9' => {
                repeat = Some(repeat.unwrap_or(0usize).saturating_mul(10).saturating_add((code - b'0').into()));
                continue;
            }
            b' ' | b'\t'..=b'\r' if repeat.is_none() => continue,
            b's' | b'p' | b'x' => Some(Scalar::byte(code)),
            _ if is_native => Scalar::native(code),
            _ => Scalar::standard(code, big_endian),
        };
        let Some(scalar) = scalar else { return raise!(vm, error(), "bad char in struct format") };
        let alignment = if scalar.size() == 8 { align_of::<u64>() } else { scalar.size() };
        let offset = if is_native { size.next_multiple_of(alignment) } else { size };
        let run = Run { scalar, count: repeat.take().unwrap_or(1), offset };
        size = offset.saturating_add(run.count.saturating_mul(scalar.size()));
        if size > isize::MAX as usize {
            return raise!(vm, error(), "total struct size too long");
        } else if code != b'x' {
            values += if run.is_string() { 1 } else { run.count };
            format.limbs_mut(vm)[filled..filled + 3].copy_from_slice(&[
                scalar.to_word(),
                run.count as u32,
                offset as u32,
            ]);
            filled += 3;
        }
    }
    if repeat.is_some() {
        return raise!(vm, error(), "repeat count given without format specifier");
    }
    vm.shrink_tail(format, filled * 4);
    let view = format.view(vm);
    view.size.set(size);
    view.count.set(values);
    view.is_native.set(is_native);
    Ok(format)
}
