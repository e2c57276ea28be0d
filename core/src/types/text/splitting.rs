//! Taking a text apart, and putting one together.

use core::ops::Range;

use super::{Text, side_of};
use crate::prelude::*;
use crate::text::split::{Splitter, TRIMMED_AT_ONCE, Unwanted, first_line, margin};
use crate::text::{Side, Sink, search};
use crate::types::bytearray::BYTEARRAY;
use crate::types::bytes::BYTES;
use crate::types::sequence;
use crate::types::str::STR;

/// Adds a part of `this` to a list.
#[outlined]
fn push_part(list: Handle<List>, this: Text, range: Range<usize>, vm: &mut Vm) -> Result<()> {
    vm.scope(|vm| list.push(this.part(range, vm)?, vm))?;
    vm.poll()
}

fn split<'s>(
    side: Side,
    this: Text,
    separator: Option<Handle>,
    limit: isize,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, List>> {
    let separator = match separator.and_then(Handle::unless_none) {
        Some(given) => Some(this.operand_or(given, packed!("must be str or None, not {t}"), vm)?),
        None => None,
    };
    if separator.is_some_and(|separator| separator.len(vm) == 0) {
        return raise!(vm, ValueError, "empty separator");
    }
    // A negative limit becomes one that is never reached.
    let mut splitter = Splitter::new(this.alphabet(vm), side, this.bytes(vm).len(), limit as usize);
    let list = vm.allocate::<List>()?;
    while let Some(range) = splitter.next(this.bytes(vm), separator.map_or(&[], |it| it.bytes(vm))) {
        push_part(list, this, range, vm)?;
    }
    if side == Side::Right {
        sequence::reverse(list.view(vm).items());
    }
    Ok(list)
}

fn partition<'s>(side: Side, this: Text, given: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let separator = this.operand_or(given, packed!("must be str, not {t}"), vm)?;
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
    // Only a bytearray copies the separator that it finds.
    let middle = if start == end || this.is_array() { this.part(start..end, vm)? } else { given };
    let parts = [this.part(0..start, vm)?, middle, this.part(end..length, vm)?];
    vm.new_tuple(&parts)
}

fn strip<'s>(
    name: &[u8],
    mut side: Side,
    trims_both: bool,
    this: Text,
    chars: Option<Handle>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let chars = match chars.and_then(Handle::unless_none) {
        Some(chars) => match this.operand(chars, vm)? {
            None => return raise!(vm, TypeError, "{} arg must be None or str", name),
            chars => chars,
        },
        None => None,
    };
    let mut kept = 0..this.bytes(vm).len();
    loop {
        let unwanted = chars.map_or(Unwanted::Space, |chars| Unwanted::AnyOf(chars.bytes(vm)));
        let cut = margin(this.alphabet(vm), side, this.bytes_in(kept.clone(), vm), &unwanted);
        if side == Side::Left {
            kept.start += cut
        } else {
            kept.end -= cut
        }
        if cut >= TRIMMED_AT_ONCE {
            vm.poll()?;
        } else if side == Side::Left && trims_both {
            side = Side::Right;
        } else {
            return this.part(kept, vm);
        }
    }
}

/// The items of an exact list or tuple.
#[outlined]
fn items_of<'v>(sequence: Handle, vm: &'v Vm) -> Option<&'v [Field]> {
    sequence.get(vm).exact_sequence_items()
}

fn join<'s: 'a, 'a>(this: Text, mut sequence: Handle<'a>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if items_of(sequence, vm).is_none() {
        if !sequence.is_iterable(vm) {
            return raise!(vm, TypeError, "can only join an iterable");
        }
        sequence = sequence.to_list_by_iterator(vm)?.any();
    }
    // The item that decides whether the result is known to be ASCII.
    let (widest, is_str) = (vm.local(this.0.get(vm)), this.is_str());
    let items = items_of(sequence, vm).unwrap_or(&[]);
    for (index, item) in items.iter().enumerate() {
        let item = item.get();
        let fits = match item.view_as::<Str>() {
            Some(text) => {
                if !text.is_ascii() {
                    widest.set(item);
                }
                is_str || vm.in_micropython_module()
            }
            None => !is_str && item.contents().is_some(),
        };
        if !fits {
            let complaint = packed!(match is_str {
                true => "sequence item {}: expected str instance, {t} found",
                false => "sequence item {}: expected a bytes-like object, {t} found",
            });
            return raise!(vm, TypeError, complaint, index, vm.root(item));
        }
        if items.len() == 1 && item.is_of_class(if is_str { &STR } else { &BYTES }) && !this.is_array() {
            return Ok(vm.root(item));
        }
    }
    let write = move |vm: &Vm, out: &mut Sink| {
        let (mut before, separator) = (&[][..], this.bytes(vm));
        for item in items_of(sequence, vm).unwrap_or(&[]) {
            out.put(core::mem::replace(&mut before, separator));
            out.put(item.get().contents().unwrap_or(&[]));
        }
    };
    this.build(widest.follow(), write, vm)
}

struct Splitting;

#[methods(STR, BYTES, BYTEARRAY)]
impl Splitting {
    #[name("split rsplit")]
    fn split<'s>(
        this: Text,
        #[which] which: usize,
        #[keyword] sep: Option<Handle>,
        #[keyword]
        #[default(-1)]
        maxsplit: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, List>> {
        split(side_of(which), this, sep, maxsplit, vm)
    }

    fn splitlines<'s>(
        this: Text,
        #[keyword]
        #[default(false)]
        keepends: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, List>> {
        let (list, mut at) = (vm.allocate::<List>()?, 0);
        while let (bare, whole @ 1..) = first_line(this.alphabet(vm), this.bytes_in(at..usize::MAX, vm)) {
            push_part(list, this, at..at + if keepends { whole } else { bare }, vm)?;
            at += whole;
        }
        Ok(list)
    }

    #[name("partition rpartition")]
    fn partition<'s>(
        this: Text,
        #[which] which: usize,
        separator: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        partition(side_of(which), this, separator, vm)
    }

    #[name("lstrip rstrip strip")]
    fn strip<'s>(
        this: Text,
        #[own_name] name: &[u8],
        #[which] which: usize,
        chars: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        strip(name, side_of(which), which == 2, this, chars, vm)
    }

    fn join<'s>(this: Text, items: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        join(this, items, vm)
    }
}
