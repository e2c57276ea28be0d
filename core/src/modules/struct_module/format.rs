//! The format strings of `struct`, which are compiled to runs. The latest are remembered.

use core::ops::Range;

use super::error;
use crate::prelude::*;
use crate::text::{IS_LARGE, Sink, search};
use crate::types::buffer::Buffer;
use crate::types::scalar::Scalar;
use crate::types::text::Text;

#[object(FORMAT)]
pub struct Format {
    pub size: Raw<usize>,
    /// How many values it packs.
    pub count: Raw<usize>,
    pub is_native: Raw<bool>,
    /// Four words for each run: the fields of its first [`Item`]. Padding has no run.
    runs: Field<Bytes>,
}

static FORMAT: NativeType = NativeType::new::<Format>(&FORMAT, "struct format");

const REMEMBERED: usize = if IS_LARGE { 100 } else { 12 };

/// The place of one value, in a run of like ones. A string has the code `s` or `p`, and is a run of its own.
#[derive(Default)]
pub struct Item {
    scalar: u32,
    offset: u32,
    size: u32,
    /// How many more the run has.
    more: u32,
    next_run: usize,
}

impl Item {
    /// Moves on to the next value, or to the first.
    #[inline(always)]
    pub fn advance(&mut self, format: &Format) {
        if self.more > 0 {
            (self.offset, self.more) = (self.offset + self.size, self.more - 1);
        } else if let Some(runs) = format.runs.view()
            && let (runs, at) = (runs.limbs(), self.next_run)
            && at < runs.len()
            && at + 3 < runs.len()
        {
            (self.scalar, self.offset, self.size, self.more) = (runs[at], runs[at + 1], runs[at + 2], runs[at + 3]);
            self.next_run = at + 4;
        }
    }

    #[inline(always)]
    pub fn scalar(&self) -> Scalar {
        Scalar(self.scalar)
    }

    #[inline(always)]
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.size as usize
    }

    #[inline(always)]
    pub fn is_string(&self) -> bool {
        matches!(self.scalar().code(), b's' | b'p')
    }
}

/// The compiled form of a str or a bytes.
#[outlined]
#[hot]
pub fn format_for<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    if let Some(known) = vm[Root::StructFormats].get().view_exact::<Dict>() {
        // A format is nearly always a constant, so a chip finds it soonest by its identity.
        let mut entries = if IS_LARGE { &[] } else { known.entries() };
        while let [entry, others @ ..] = entries {
            if entry.key.get() == text
                && let Some(format) = entry.value.get().cast()
            {
                return Ok(vm.root(format));
            }
            entries = others;
        }
        if IS_LARGE
            && let Some(format) =
                known.find_quickly(text.get(vm), vm).flatten().and_then(|entry| entry.value.get().cast())
        {
            return Ok(vm.root(format));
        }
    }
    find_or_compile(text, vm)
}

#[inline(never)]
fn find_or_compile<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    if text.get(vm).view_text().is_none() {
        return raise!(vm, TypeError, "Struct() argument 1 must be a str or bytes object, not {t}", text);
    }
    let known = vm.root(vm[Root::StructFormats].get()).cast::<Dict>().filter(|known| known.view(vm).len() < REMEMBERED);
    let known = known.map_or_else(|| vm.new_dict(), Ok)?;
    vm[Root::StructFormats].set(known);
    // A subclass could compare as it liked.
    let key = Text(text).whole(vm)?;
    if let Some(format) = known.find(key, vm)?.and_then(Handle::cast) {
        return Ok(format);
    }
    let format = compile(key, vm)?;
    known.insert(key, format.any(), vm).map(|()| format)
}

/// The most that a count or a size may be.
const LIMIT: usize = isize::MAX as usize;

fn compile<'s>(text: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    let mut totals = Ok((0, 0));
    let runs = vm.build::<Bytes>(&mut |vm, out| totals = lay_out(Buffer(text).bytes(vm), out))?;
    let (size, count) = match totals {
        Ok(totals) => totals,
        Err(_) if search::find_byte(Buffer(text).bytes(vm), 0).is_some() => {
            return raise!(vm, error(), "embedded null character");
        }
        Err(problem) => return raise!(vm, error(), problem),
    };
    let format = vm.allocate::<Format>()?;
    let view = format.view(vm);
    view.runs.set(runs);
    view.size.set(size);
    view.count.set(count);
    view.is_native.set(!matches!(Buffer(text).bytes(vm), [b'=' | b'<' | b'>' | b'!', ..]));
    Ok(format)
}

/// Writes the runs of a format, and returns its size and how many values it has.
fn lay_out(text: &[u8], out: &mut Sink) -> core::result::Result<(usize, usize), Packed> {
    let (order, codes) = match text {
        [order @ (b'@' | b'=' | b'<' | b'>' | b'!'), codes @ ..] => (*order, codes),
        _ => (b'@', text),
    };
    let big_endian = if order == b'=' { cfg!(target_endian = "big") } else { order != b'<' };
    let (mut end, mut values, mut repeat) = (0usize, 0usize, None);
    for &code in codes {
        let scalar = match code {
            b'0'..=b'9' => {
                let so_far = repeat.unwrap_or(0);
                repeat = Some(if so_far > LIMIT / 10 { usize::MAX } else { so_far * 10 + usize::from(code - b'0') });
                continue;
            }
            b' ' | b'\t'..=b'\r' if repeat.is_none() => continue,
            b's' | b'p' | b'x' => Some(Scalar::byte(code)),
            _ if order == b'@' => Scalar::native(code),
            _ => Scalar::standard(code, big_endian),
        };
        let (scalar, count) = (scalar.ok_or(packed!("bad char in struct format"))?, repeat.take().unwrap_or(1));
        let alignment = if order == b'@' { scalar.size().min(align_of::<u64>()) } else { 1 };
        let offset = (end + alignment - 1) & alignment.wrapping_neg();
        if offset > LIMIT || count > (LIMIT - offset) >> scalar.shift() {
            return Err(packed!("total struct size too long"));
        }
        end = offset + count * scalar.size();
        let (size, count) = if matches!(code, b's' | b'p') { (count, 1) } else { (scalar.size(), count) };
        if code != b'x' && count > 0 {
            [scalar.0, offset as u32, size as u32, (count - 1) as u32]
                .iter()
                .for_each(|word| out.put(&word.to_ne_bytes()));
            values += count;
        }
    }
    if repeat.is_some() { Err(packed!("repeat count given without format specifier")) } else { Ok((end, values)) }
}
