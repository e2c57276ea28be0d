//! Looking for one text in another.

use core::ops::Range;

use super::{Operand, Text, side_of};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::{Alphabet, IS_LARGE, Side, part, search};
use crate::types::bytearray::BYTEARRAY;
use crate::types::bytes::{BYTES, to_byte};
use crate::types::memoryview::MemoryView;
use crate::types::sequence::has_index;
use crate::types::str::STR;

/// What to look for: an operand, or in binary data also an int.
#[derive(Clone, Copy)]
struct Needle<'a>(Handle<'a>);

impl<'a> FromPython<'a> for Needle<'a> {
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        let this = call.receiver::<Text>(vm)?;
        match this.find_operand(given, vm) {
            None if this.is_str() || given.is::<MemoryView>() => Operand::from_python(given, call, vm).map(drop)?,
            None if !has_index(given, vm) => {
                return raise!(vm, TypeError, "argument should be integer or bytes-like object, not '{t}'", given);
            }
            _ => {}
        }
        Ok(Needle(given))
    }
}

impl Needle<'_> {
    /// The byte that it stands for, if it is an int.
    #[outlined]
    fn byte(self, vm: &mut Vm) -> Result<u8> {
        if self.0.get(vm).contents().is_some() { Ok(0) } else { to_byte(self.0, false, vm) }
    }
}

/// The part of a text that a method looks in.
struct Window {
    /// The index of its first character.
    first: usize,
    /// Reversed if the method's bounds are, and then not even an empty text is found.
    bytes: Range<usize>,
}

#[inline(always)]
fn window(this: Text, start: Option<Handle>, end: Option<Handle>, vm: &mut Vm) -> Result<Window> {
    if start.is_none() {
        Ok(Window { first: 0, bytes: 0..this.bytes(vm).len() })
    } else {
        bounded_window(this, start, end, vm)
    }
}

#[outlined]
fn bounded_window(this: Text, start: Option<Handle>, end: Option<Handle>, vm: &mut Vm) -> Result<Window> {
    let (start, end) = (limit(start, 0, vm)?, limit(end, isize::MAX, vm)?);
    let length = this.len(vm);
    let resolve = |bound: isize| if bound < 0 { (bound + length as isize).max(0) } else { bound } as usize;
    let (first, end) = (resolve(start), resolve(end).min(length));
    let bytes = match end {
        _ if first > end => first..end,
        _ if IS_LARGE && end == length => this.offset_of(first, vm)..this.bytes(vm).len(),
        _ => this.offset_of(first, vm)..this.offset_of(end, vm),
    };
    Ok(Window { first, bytes })
}

#[outlined]
fn limit(given: Option<Handle>, default: isize, vm: &mut Vm) -> Result<isize> {
    let Some(given) = given.and_then(Handle::unless_none) else { return Ok(default) };
    given.as_small().map_or_else(|| given.to_slice_bound(vm), Ok)
}

/// A call of `startswith` or `endswith`.
struct AffixQuestion<'a> {
    side: Side,
    this: Text<'a>,
    range: Range<usize>,
}

impl AffixQuestion<'_> {
    #[outlined]
    fn ask(&self, affix: Handle, in_tuple: bool, vm: &mut Vm) -> Result<bool> {
        let (this, Range { start, end }) = (self.this, self.range.clone());
        if let Some(affix) = this.find_operand(affix, vm) {
            return Ok(start <= end && search::has_affix(self.side, this.bytes_in(start..end, vm), affix.bytes(vm)));
        }
        let complaint = packed!(match (this.is_str(), in_tuple) {
            (true, true) => "tuple for {} must only contain str, not {t}",
            (true, false) => "{} first arg must be str or a tuple of str, not {t}",
            (false, false) => "{} first arg must be bytes or a tuple of bytes, not {t}",
            (false, true) => return affix.buffer(vm).map(|_| false),
        });
        raise!(vm, TypeError, complaint, if self.side == Side::Left { "startswith" } else { "endswith" }, affix)
    }
}

impl Text<'_> {
    /// `item in self`
    #[outlined]
    pub fn contains(self, item: Handle, vm: &mut Vm) -> Result<bool> {
        if let Some(needle) = self.find_operand(item, vm) {
            return Ok(search::find(self.bytes(vm), needle.bytes(vm)).is_some());
        } else if self.is_str() || !has_index(item, vm) {
            self.operand_or(item, packed!("'in <string>' requires string as left operand, not {t}"), vm)?;
        }
        let byte = to_byte(item, false, vm)?;
        Ok(search::find_byte(self.bytes(vm), byte).is_some())
    }
}

struct Searching;

#[methods(STR, BYTES, BYTEARRAY)]
impl Searching {
    fn __contains__(this: Text, item: Handle, vm: &mut Vm) -> Result<bool> {
        this.contains(item, vm)
    }

    #[name("find rfind index rindex count")]
    fn find(
        this: Text,
        #[which] which: usize,
        sub: Needle,
        start: Option<Handle>,
        end: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<isize> {
        const INDEX: usize = 2;
        const COUNT: usize = 4;
        /// Up to this many bytes, counting the characters that were passed is quicker than looking the place up.
        const NEAR: usize = 256;
        let (Window { first, bytes: Range { start, end } }, byte) = (window(this, start, end, vm)?, [sub.byte(vm)?]);
        let (text, needle) = (this.bytes_in(start..end, vm), sub.0.get(vm).contents().unwrap_or(&byte));
        if which == COUNT {
            return Ok(match needle {
                [] if start <= end => this.alphabet(vm).count(text) + 1,
                [] => 0,
                _ => search::count(text, needle),
            } as isize);
        }
        let is_hopeless = IS_LARGE && this.alphabet(vm) == Alphabet::Ascii && !Text(sub.0).is_ascii(vm);
        match if is_hopeless || start > end { None } else { search::find_from(side_of(which), text, needle) } {
            Some(at @ ..NEAR) if IS_LARGE => Ok((first + this.alphabet(vm).count(part(text, 0..at))) as isize),
            Some(at) => Ok(this.index_at(start + at, vm) as isize),
            None if which < INDEX => Ok(-1),
            None => raise!(vm, ValueError, if this.is_str() { "substring not found" } else { "subsection not found" }),
        }
    }

    #[name("startswith endswith")]
    fn has_affix(
        this: Text,
        #[which] which: usize,
        affix: Handle,
        start: Option<Handle>,
        end: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<bool> {
        let question = AffixQuestion { side: side_of(which), this, range: window(this, start, end, vm)?.bytes };
        match affix.cast::<Tuple>() {
            Some(affixes) => affixes.any_item(&mut |affix, vm| question.ask(affix, true, vm), vm),
            None => question.ask(affix, false, vm),
        }
    }

    #[name("removeprefix removesuffix")]
    fn remove_affix<'s>(this: Text, #[which] which: usize, affix: Operand, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let side = side_of(which);
        let (text, affix) = (this.bytes(vm), affix.0.bytes(vm));
        let cut = if search::has_affix(side, text, affix) { affix.len() } else { 0 };
        this.part(if side == Side::Left { cut..text.len() } else { 0..text.len() - cut }, vm)
    }
}
