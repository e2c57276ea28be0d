//! Looking for one text in another.

use core::ops::Range;

use super::{Operand, Text, side_named};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::{Side, part, search};
use crate::types::buffer::Buffer;
use crate::types::bytearray::BYTEARRAY;
use crate::types::bytes::{BYTES, to_byte};
use crate::types::memoryview::MemoryView;
use crate::types::sequence::has_index;
use crate::types::str::STR;

/// What to look for: an operand, or in binary data also an int.
#[derive(Clone, Copy)]
struct Needle<'a>(Handle<'a>);

impl<'a> FromPython<'a> for Needle<'a> {
    #[inline(never)]
    #[hot]
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        let this = Text(call.first());
        match this.find_operand(given, vm) {
            None if this.is_str() => Err(call.wrong_type(given, "str", vm)),
            None if given.is::<MemoryView>() => given.buffer(vm).map(|_| Needle(given)),
            None if !has_index(given, vm) => {
                raise!(vm, TypeError, "argument should be integer or bytes-like object, not '{t}'", given)
            }
            _ => Ok(Needle(given)),
        }
    }
}

/// The `start` and `end` arguments.
type Limits<'a> = [Option<Handle<'a>>; 2];

/// The bytes between two limits. `None` if the start is after the end, where not even an empty text is found.
#[hot]
fn window(this: Text, limits: Limits, vm: &mut Vm) -> Result<Option<Range<usize>>> {
    if limits[0].is_none() {
        return Ok(Some(0..this.bytes(vm).len()));
    }
    let mut bounds = [0, isize::MAX];
    for (bound, limit) in bounds.iter_mut().zip(limits) {
        if let Some(limit) = limit.and_then(Handle::unless_none) {
            *bound = limit.as_small().map_or_else(|| limit.to_slice_bound(vm), Ok)?;
        }
    }
    let length = this.len(vm)?;
    let resolve = |bound: isize| if bound < 0 { length.saturating_add_signed(bound) } else { bound as usize };
    let (start, end) = (resolve(bounds[0]), resolve(bounds[1]).min(length));
    Ok(if start > end { None } else { Some(this.offset_of(start, vm)?..this.offset_of(end, vm)?) })
}

#[inline(never)]
#[hot]
fn ask(name: &[u8], this: Text, needle: Needle, limits: Limits, vm: &mut Vm) -> Result<isize> {
    let range = window(this, limits, vm)?;
    let byte = if needle.0.get(vm).contents().is_none() { [to_byte(needle.0, false, vm)?] } else { [0] };
    if let Some(range) = range {
        let (start, text) = (range.start, part(this.bytes(vm), range));
        let needle = needle.0.get(vm).contents().unwrap_or(&byte);
        if let [b'c', ..] = name {
            return Ok(if needle.is_empty() { this.alphabet(vm).count(text) + 1 } else { search::count(text, needle) }
                as isize);
        }
        if let Some(at) = search::find_from(side_named(name), text, needle) {
            return Ok(this.index_at(start + at, vm)? as isize);
        }
    }
    match name {
        [b'c', ..] => Ok(0),
        [.., b'd'] => Ok(-1),
        _ => raise!(vm, ValueError, if this.is_str() { "substring not found" } else { "subsection not found" }),
    }
}

#[inline(never)]
#[hot]
fn has_affix(name: &[u8], this: Text, affixes: Handle, limits: Limits, vm: &mut Vm) -> Result<bool> {
    let side = if let [b's', ..] = name { Side::Left } else { Side::Right };
    let range = window(this, limits, vm)?;
    let matches = |affix: Buffer, vm: &Vm| match &range {
        Some(range) => search::has_affix(side, part(this.bytes(vm), range.clone()), affix.bytes(vm)),
        None => false,
    };
    match this.find_operand(affixes, vm) {
        Some(affix) => Ok(matches(affix, vm)),
        None => any_affix(name, this, affixes, &matches, vm),
    }
}

#[inline(never)]
fn any_affix(
    name: &[u8],
    this: Text,
    affixes: Handle,
    matches: &dyn Fn(Buffer, &Vm) -> bool,
    vm: &mut Vm,
) -> Result<bool> {
    let Some(affixes) = affixes.cast::<Tuple>() else {
        let sort = if this.is_str() { "str" } else { "bytes" };
        return raise!(vm, TypeError, "{} first arg must be {} or a tuple of {}, not {t}", name, sort, sort, affixes);
    };
    let mut test = |affix: Handle, vm: &mut Vm| {
        if this.is_str() && !affix.is::<Str>() {
            return raise!(vm, TypeError, "tuple for {} must only contain str, not {t}", name, affix);
        }
        Ok(matches(this.operand(affix, "", vm)?, vm))
    };
    affixes.any_item(&mut test, vm)
}

struct Searching;

#[methods(STR, BYTES, BYTEARRAY)]
impl Searching {
    fn __contains__(this: Text, item: Handle, vm: &mut Vm) -> Result<bool> {
        if this.find_operand(item, vm).is_none() && (this.is_str() || !has_index(item, vm)) {
            this.operand(item, "'in <string>' requires string as left operand, not {t}", vm)?;
        }
        let byte = if item.get(vm).contents().is_none() { [to_byte(item, false, vm)?] } else { [0] };
        Ok(search::find(this.bytes(vm), item.get(vm).contents().unwrap_or(&byte)).is_some())
    }

    #[name("find rfind index rindex count")]
    fn find(
        this: Text,
        #[own_name] name: &[u8],
        sub: Needle,
        start: Option<Handle>,
        end: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<isize> {
        ask(name, this, sub, [start, end], vm)
    }

    #[name("startswith endswith")]
    fn has_affix(
        this: Text,
        #[own_name] name: &[u8],
        affix: Handle,
        start: Option<Handle>,
        end: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<bool> {
        has_affix(name, this, affix, [start, end], vm)
    }

    #[name("removeprefix removesuffix")]
    fn remove_affix<'s>(this: Text, #[own_name] name: &[u8], affix: Operand, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let side = if name == b"removeprefix" { Side::Left } else { Side::Right };
        let (text, affix) = (this.bytes(vm), affix.0.bytes(vm));
        let cut = if search::has_affix(side, text, affix) { affix.len() } else { 0 };
        this.part(if side == Side::Left { cut..text.len() } else { 0..text.len() - cut }, vm)
    }
}
