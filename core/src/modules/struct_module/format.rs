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
        matches!(self.scalar.code(), b's' | b'p')
    }

    #[inline(always)]
    pub fn value_count(&self) -> usize {
        if self.is_string() { 1 } else { self.count }
    }
}

impl Format {
    /// The run that starts at limb `at`, which is moved past it.
    #[inline(always)]
    pub fn next_run(&self, at: &mut usize) -> Option<Run> {
        let (limbs, start) = (self.limbs(), *at);
        if start + 2 >= limbs.len() {
            return None;
        }
        *at += 3;
        Some(Run { scalar: Scalar(limbs[start]), count: limbs[start + 1] as usize, offset: limbs[start + 2] as usize })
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

/// The most that a count or a size may be.
const LIMIT: usize = isize::MAX as usize;

/// `a * b + c`, or more than [`LIMIT`].
#[inline(never)]
fn multiply_add(a: usize, b: usize, c: usize) -> usize {
    if a > LIMIT / b || c > LIMIT { usize::MAX } else { a * b + c }
}

#[inline(never)]
fn compile<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    if !text.is::<Str>() && !text.is::<Bytes>() {
        return raise!(vm, TypeError, "Struct() argument 1 must be a str or bytes object, not {t}", text);
    }
    let format = vm.allocate_with_tail::<Format>(multiply_add(Buffer(text).len(vm), 12, 0))?;
    let (runs, [text]) = format.limbs_mut_with([text], vm);
    let codes = text.contents().unwrap_or(&[]);
    let (order, codes) = match codes {
        [order @ (b'@' | b'=' | b'<' | b'>' | b'!'), codes @ ..] => (*order, codes),
        _ => (b'@', codes),
    };
    let Totals { size, values, limbs } = match lay_out(order, codes, runs) {
        Ok(totals) => totals,
        Err(_) if !codes.iter().all(|&code| code != 0) => return raise!(vm, error(), "embedded null character"),
        Err(problem) => return raise!(vm, error(), problem),
    };
    vm.shrink_tail(format, limbs * 4);
    let view = format.view(vm);
    view.size.set(size);
    view.count.set(values);
    view.is_native.set(order == b'@');
    Ok(format)
}

#[derive(Default)]
struct Totals {
    size: usize,
    values: usize,
    limbs: usize,
}

/// Writes the runs for `codes`, or says what is wrong with them.
fn lay_out(order: u8, codes: &[u8], runs: &mut [u32]) -> core::result::Result<Totals, Packed> {
    let big_endian = if order == b'=' { cfg!(target_endian = "big") } else { order != b'<' };
    let (mut totals, mut repeat) = (Totals::default(), None);
    for &code in codes {
        let scalar = match code {
            b'0'..=b'9' => {
                repeat = Some(multiply_add(repeat.unwrap_or(0), 10, (code - b'0').into()));
                continue;
            }
            b' ' | b'\t'..=b'\r' if repeat.is_none() => continue,
            b's' | b'p' | b'x' => Some(Scalar::byte(code)),
            _ if order == b'@' => Scalar::native(code),
            _ => Scalar::standard(code, big_endian),
        };
        let scalar = scalar.ok_or(packed!("bad char in struct format"))?;
        let alignment = if order == b'@' { scalar.size().min(align_of::<u64>()) } else { 1 };
        let offset = (totals.size + alignment - 1) & alignment.wrapping_neg();
        let run = Run { scalar, count: repeat.take().unwrap_or(1), offset };
        totals.size = multiply_add(run.count, scalar.size(), offset);
        if totals.size > LIMIT {
            return Err(packed!("total struct size too long"));
        } else if code != b'x'
            && let Some([word, count, start, ..]) = runs.get_mut(totals.limbs..)
        {
            (*word, *count, *start) = (scalar.0, run.count as u32, offset as u32);
            totals.values += run.value_count();
            totals.limbs += 3;
        }
    }
    if repeat.is_some() { Err(packed!("repeat count given without format specifier")) } else { Ok(totals) }
}
