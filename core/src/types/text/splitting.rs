//! Taking a text apart, and putting one together.

use core::ops::Range;

use super::{Text, side_named};
use crate::prelude::*;
use crate::text::split::{Splitter, Unwanted, first_line, trim};
use crate::text::{Side, search, tail};
use crate::types::bytearray::BYTEARRAY;
use crate::types::bytes::BYTES;
use crate::types::str::STR;

/// A list of the parts of `this` that `next` picks.
fn pieces<'s>(
    this: Text,
    next: &mut dyn FnMut(&Vm) -> Option<Range<usize>>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, List>> {
    let list = vm.allocate::<List>()?;
    while let Some(range) = next(vm) {
        vm.scope(|vm| list.push(this.part(range, vm)?, vm))?;
    }
    Ok(list)
}

fn split<'s>(
    side: Side,
    this: Text,
    separator: Option<Handle>,
    limit: isize,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, List>> {
    let separator = match separator.and_then(Handle::unless_none) {
        Some(given) => Some(this.operand(given, "must be str or None, not {t}", vm)?),
        None => None,
    };
    if separator.is_some_and(|separator| separator.len(vm) == 0) {
        return raise!(vm, ValueError, "empty separator");
    }
    // A negative limit becomes one that is never reached.
    let mut splitter = Splitter::new(this.alphabet(vm), side, this.bytes(vm).len(), limit as usize);
    let list = pieces(this, &mut |vm| splitter.next(this.bytes(vm), separator.map_or(&[], |it| it.bytes(vm))), vm)?;
    let mut items = list.view(vm).items();
    while side == Side::Right
        && let [first, middle @ .., last] = items
    {
        first.swap(last);
        items = middle;
    }
    Ok(list)
}

fn partition<'s>(side: Side, this: Text, separator: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let separator = this.operand(separator, "must be str, not {t}", vm)?;
    let (text, separator) = (this.bytes(vm), separator.bytes(vm));
    if separator.is_empty() {
        return raise!(vm, ValueError, "empty separator");
    }
    let length = text.len();
    let (start, end) = match search::find_from(side, text, separator) {
        Some(at) => (at, at + separator.len()),
        None if side == Side::Left => (length, length),
        None => (0, 0),
    };
    let parts = [this.part(0..start, vm)?, this.part(start..end, vm)?, this.part(end..length, vm)?];
    vm.new_tuple(&parts)
}

fn strip<'s>(name: &[u8], this: Text, chars: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let unwanted = match chars.and_then(Handle::unless_none) {
        Some(chars) if !this.is_str() => Unwanted::AnyOf(chars.buffer(vm)?.bytes(vm)),
        Some(chars) => match chars.cast::<Str>() {
            Some(chars) => Unwanted::AnyOf(chars.bytes(vm)),
            None => return raise!(vm, TypeError, "{} arg must be None or str", name),
        },
        None => Unwanted::Space,
    };
    let (alphabet, text) = (this.alphabet(vm), this.bytes(vm));
    let mut range = 0..text.len();
    if side_named(name) == Side::Left {
        trim(alphabet, Side::Left, text, &mut range, unwanted);
    }
    if !matches!(name, [b'l', ..]) {
        trim(alphabet, Side::Right, text, &mut range, unwanted);
    }
    this.part(range, vm)
}

fn join<'s>(this: Text, items: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let sequence = match items.get(vm).exact_sequence_items() {
        Some(_) => vm.root(items.get(vm)),
        None if items.is_iterable(vm) => items.to_list(vm)?.any(),
        None => return raise!(vm, TypeError, "can only join an iterable"),
    };
    fn items_of<'v>(sequence: Handle, vm: &'v Vm) -> &'v [Field] {
        sequence.get(vm).exact_sequence_items().unwrap_or(&[])
    }
    // The item that decides whether the result is known to be ASCII.
    let (mut widest, is_str) = (this.0.get(vm), this.is_str());
    for (index, item) in items_of(sequence, vm).iter().enumerate() {
        let item = item.get();
        let fits = match item.view_as::<Str>() {
            Some(text) => {
                widest = if text.is_ascii() { widest } else { item };
                is_str || vm.in_micropython_module()
            }
            None => !is_str && item.contents().is_some(),
        };
        if !fits {
            let expected = if is_str { "str instance" } else { "a bytes-like object" };
            return raise!(vm, TypeError, "sequence item {}: expected {}, {t} found", index, expected, vm.root(item));
        }
    }
    if let [only] = items_of(sequence, vm)
        && only.get().is_exactly(if is_str { &STR } else { &BYTES })
        && (is_str || this.0.is::<Bytes>())
    {
        return Ok(vm.root(only.get()));
    }
    let widest = vm.root(widest);
    this.build(
        widest,
        &mut |vm, out| {
            let (mut before, separator) = (&[][..], this.bytes(vm));
            for item in items_of(sequence, vm) {
                out.put(core::mem::replace(&mut before, separator));
                out.put(item.get().contents().unwrap_or(&[]));
            }
        },
        vm,
    )
}

struct Splitting;

#[methods(STR, BYTES, BYTEARRAY)]
impl Splitting {
    #[name("split rsplit")]
    fn split<'s>(
        this: Text,
        #[own_name] name: &[u8],
        #[keyword] sep: Option<Handle>,
        #[keyword]
        #[default(-1)]
        maxsplit: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, List>> {
        split(side_named(name), this, sep, maxsplit, vm)
    }

    fn splitlines<'s>(
        this: Text,
        #[keyword]
        #[default(false)]
        keepends: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, List>> {
        let mut at = 0;
        let mut next_line = |vm: &Vm| {
            let (start, (bare, whole)) = (at, first_line(this.alphabet(vm), tail(this.bytes(vm), at)));
            at += whole;
            (whole > 0).then_some(start..start + if keepends { whole } else { bare })
        };
        pieces(this, &mut next_line, vm)
    }

    #[name("partition rpartition")]
    fn partition<'s>(
        this: Text,
        #[own_name] name: &[u8],
        separator: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        partition(side_named(name), this, separator, vm)
    }

    #[name("strip lstrip rstrip")]
    fn strip<'s>(this: Text, #[own_name] name: &[u8], chars: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        strip(name, this, chars, vm)
    }

    fn join<'s>(this: Text, items: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        join(this, items, vm)
    }
}
