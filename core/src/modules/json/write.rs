//! From objects to JSON.

use super::{CONSTANTS, ESCAPES, JSON, WORDS};
use crate::prelude::*;
use crate::text::{Sink, part, tail, utf8};
use crate::types::float::FLOAT;
use crate::types::sequence::item_at;

/// Writes the character at the start of `text` as an escape, and returns its length.
fn escape(text: &[u8], out: &mut Sink) -> usize {
    let (code, length) = utf8::first(text).unwrap_or((0, 1));
    let mut put_unit = |unit| {
        out.put(b"\\u");
        out.put_hex(unit, 4);
    };
    match ESCAPES[1].iter().zip(ESCAPES[0]).find(|(meaning, _)| u32::from(**meaning) == code) {
        Some((_, &letter)) => out.put(&[b'\\', letter]),
        None if code < 0x1_0000 => put_unit(code),
        None => [0xD800 | (code - 0x1_0000) >> 10, 0xDC00 | code & 0x3FF].into_iter().for_each(put_unit),
    }
    length
}

/// A container that is being written, with those that it is in.
struct Nest<'a> {
    object: Handle<'a>,
    outer: Option<&'a Nest<'a>>,
    depth: usize,
}

struct Writer<'a> {
    out: &'a Builder<'a>,
    default: Handle<'a>,
    indent: Option<Handle<'a, Str>>,
    item_separator: Handle<'a, Str>,
    key_separator: Handle<'a, Str>,
    options: isize,
}

/// The options, in the order in which `write` takes them.
const SKIP_KEYS: isize = 1;
const ONLY_ASCII: isize = 2;
const CHECK_CYCLES: isize = 4;
const ALLOW_NAN: isize = 8;
const SORT_KEYS: isize = 16;

impl Writer<'_> {
    fn has(&self, option: isize) -> bool {
        self.options & option != 0
    }

    #[inline(never)]
    fn string(&self, text: Handle<Str>, vm: &mut Vm) -> Result<()> {
        let (mut at, most) = (0, if self.has(ONLY_ASCII) { b'~' } else { u8::MAX });
        self.out.push(b"\"", vm)?;
        loop {
            let is_plain = |&&byte: &&u8| (b' '..=most).contains(&byte) && byte != b'"' && byte != b'\\';
            let end = at + tail(text.bytes(vm), at).iter().take_while(is_plain).count();
            self.out.push_part(text, at..end, vm)?;
            let rest @ [_, ..] = tail(text.bytes(vm), end) else { return self.out.push(b"\"", vm) };
            let mut escaped = [0; 12];
            let mut sink = Sink::new(&mut escaped);
            at = end + escape(rest, &mut sink);
            let length = sink.total();
            self.out.push(part(&escaped, 0..length), vm)?;
        }
    }

    /// Writes `None`, a bool or a number. Returns whether it was one.
    #[inline(never)]
    fn scalar(&self, object: Handle, vm: &mut Vm) -> Result<bool> {
        if let Some(number) = object.as_small() {
            self.out.push_number(number, vm)?;
        } else if let Some(index) = CONSTANTS.iter().position(|&constant| constant == object) {
            self.out.push(WORDS[index].as_bytes(), vm)?;
        } else if object.get(vm).is_int() {
            self.out.push_repr(object.exact_int(vm)?, vm)?;
        } else if !object.is_instance_of(FLOAT.handle(), vm) {
            return Ok(false);
        } else {
            match object.get(vm).as_float().unwrap_or(0.0) {
                number if number.is_finite() => self.out.push_repr(vm.new_float(number)?, vm)?,
                _ if !self.has(ALLOW_NAN) => {
                    return raise!(vm, ValueError, "Out of range float values are not JSON compliant: {r}", object);
                }
                number => self
                    .out
                    .push(WORDS[if number.is_nan() { 3 } else { 4 + usize::from(number < 0.0) }].as_bytes(), vm)?,
            }
        }
        Ok(true)
    }

    fn new_line(&self, depth: usize, vm: &mut Vm) -> Result<()> {
        let Some(indent) = self.indent else { return Ok(()) };
        self.out.push(b"\n", vm)?;
        (0..depth).try_for_each(|_| self.out.push_text(indent, vm))
    }

    fn value(&self, object: Handle, outer: Option<&Nest>, vm: &mut Vm) -> Result<()> {
        if let Some(text) = object.cast() {
            return self.string(text, vm);
        } else if self.scalar(object, vm)? {
            return Ok(());
        } else if self.has(CHECK_CYCLES)
            && core::iter::successors(outer, |nest| nest.outer).any(|nest| nest.object == object)
        {
            return raise!(vm, ValueError, "Circular reference detected");
        }
        vm.check_stack(" while encoding a JSON object")?;
        let (is_dict, depth) = (object.is::<Dict>(), outer.map_or(0, |nest| nest.depth));
        if !is_dict && object.get(vm).sequence_items().is_none() {
            return self.value(self.default.call(&[object], vm)?, Some(&Nest { object, outer, depth }), vm);
        }
        let (items, nest) = (self.items_of(object, vm)?, Nest { object, outer, depth: depth + 1 });
        self.out.push(if is_dict { b"{" } else { b"[" }, vm)?;
        let (start, mut index) = (self.out.len(), 0);
        while vm.scope(|vm| self.member(items, index, &nest, self.out.len() == start, vm))? {
            index += 1;
            vm.poll()?;
        }
        if self.out.len() > start {
            self.new_line(depth, vm)?;
        }
        self.out.push(if is_dict { b"}" } else { b"]" }, vm)
    }

    /// A list or a tuple of what is in a container. For a dict, that is pairs.
    #[inline(never)]
    fn items_of<'s>(&self, container: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !container.is::<Dict>() {
            let is_exact = container.get(vm).exact_sequence_items().is_some();
            return if is_exact { Ok(vm.root(container.get(vm))) } else { container.to_list(vm).map(Handle::any) };
        }
        let pairs = container.call_named("items", &[], vm)?.to_list(vm)?.any();
        if self.has(SORT_KEYS) {
            pairs.call_method(names::sort, &[], vm)?;
        }
        Ok(pairs)
    }

    /// Writes the item at `index`. Returns whether there is one.
    fn member(&self, items: Handle, index: usize, nest: &Nest, is_first: bool, vm: &mut Vm) -> Result<bool> {
        let Some(mut item) = item_at(items, index, vm) else { return Ok(false) };
        let start = self.out.len();
        if !is_first {
            self.out.push_text(self.item_separator, vm)?;
        }
        self.new_line(nest.depth, vm)?;
        if nest.object.is::<Dict>() {
            let (Some(key), Some(value), None) = (item_at(item, 0, vm), item_at(item, 1, vm), item_at(item, 2, vm))
            else {
                return raise!(vm, ValueError, "items must return 2-tuples");
            };
            if !self.key(key, vm)? {
                self.out.truncate(start);
                return Ok(true);
            }
            item = value;
        }
        self.value(item, Some(nest), vm).map(|()| true)
    }

    /// Writes a key, unless it is one to skip.
    #[inline(never)]
    fn key(&self, key: Handle, vm: &mut Vm) -> Result<bool> {
        if let Some(text) = key.cast() {
            self.string(text, vm)?;
        } else {
            self.out.push(b"\"", vm)?;
            match self.scalar(key, vm)? {
                true => self.out.push(b"\"", vm)?,
                false if self.has(SKIP_KEYS) => return Ok(false),
                false => return raise!(vm, TypeError, "keys must be str, int, float, bool or None, not {t}", key),
            }
        }
        self.out.push_text(self.key_separator, vm).map(|()| true)
    }
}

struct Functions;

#[functions(JSON)]
impl Functions {
    fn write<'s>(
        object: Handle,
        default: Handle,
        indent: Handle,
        item_separator: Handle<Str>,
        key_separator: Handle<Str>,
        switches: Handles,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        let options =
            switches.iter().rev().try_fold(0, |bits, switch| Ok(bits << 1 | isize::from(switch.is_true(vm)?)))?;
        let out = Builder::new(vm)?;
        let writer = Writer { out: &out, default, indent: indent.cast(), item_separator, key_separator, options };
        writer.value(object, None, vm)?;
        out.finish_str(vm)
    }
}
