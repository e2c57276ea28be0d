//! From objects to JSON.

use anthill_number::binary::is_finite;

use super::{CONSTANTS, ESCAPE_LETTERS, ESCAPED, INFINITY, JSON, NAN, WORDS};
use crate::prelude::*;
use crate::text::{Alphabet, IS_LARGE, Sink, escape, search, utf16};
use crate::types::sequence::item_at;

/// Writes a string. Any byte above `most` is part of a character to escape.
fn quote(mut text: &[u8], most: u8, out: &mut Sink) {
    let is_plain = |byte| (b' '..=most).contains(&byte) & (byte != b'"') & (byte != b'\\');
    out.push(b'"');
    loop {
        if !IS_LARGE || text.first().is_some_and(|&byte| is_plain(byte)) {
            text = out.put_run(text, is_plain);
        }
        let Some(mut code) = Alphabet::Unicode.take(&mut text) else { return out.push(b'"') };
        if let Some(index) = (code < 0x80).then(|| search::find_byte(ESCAPED, code as u8)).flatten() {
            escape::by_letter(ESCAPE_LETTERS[index], out);
            continue;
        }
        if let Some([high, low]) = utf16::split(code) {
            escape::in_hexadecimal(*b"\\u", high, 4, out);
            code = low;
        }
        escape::in_hexadecimal(*b"\\u", code, 4, out);
    }
}

/// A container that is being written, with those that it is in.
struct Nest<'a> {
    object: Handle<'a>,
    outer: Option<&'a Nest<'a>>,
    depth: usize,
    is_dict: bool,
}

struct Writer<'a> {
    out: &'a Builder<'a>,
    default: Handle<'a>,
    indent: Option<Handle<'a, Str>>,
    item_separator: Handle<'a, Str>,
    key_separator: Handle<'a, Str>,
    options: isize,
}

/// The bits of the options, in the order in which `write` takes them.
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
        let most = if self.has(ONLY_ASCII) { b'~' } else { u8::MAX };
        if IS_LARGE {
            let length = text.bytes(vm).len();
            self.out
                .reserve(if text.view(vm).is_ascii() { length + length / 8 } else { length.saturating_mul(3) }, vm)?;
        }
        self.out.write(&mut move |vm: &Vm, out: &mut Sink| quote(text.bytes(vm), most, out), vm)
    }

    /// Writes `None`, a bool or a number. Returns whether it was one.
    #[inline(never)]
    fn scalar(&self, object: Handle, vm: &mut Vm) -> Result<bool> {
        let word = match CONSTANTS.iter().position(|&constant| constant == object) {
            Some(index) => index,
            None if let Some(number) = object.as_small() => return self.out.push_number(number, vm).map(|()| true),
            None if object.get(vm).is_int() => return self.out.push_repr(object.exact_int(vm)?, vm).map(|()| true),
            None => match object.get(vm).as_float() {
                None => return Ok(false),
                Some(number) if is_finite(number) => {
                    return self.out.push_repr(vm.new_float(number)?, vm).map(|()| true);
                }
                _ if !self.has(ALLOW_NAN) => {
                    return raise!(vm, ValueError, "Out of range float values are not JSON compliant: {r}", object);
                }
                Some(number) if number.is_nan() => NAN,
                Some(number) => INFINITY + usize::from(number.is_sign_negative()),
            },
        };
        self.out.push(WORDS[word].as_bytes(), vm).map(|()| true)
    }

    fn new_line(&self, depth: usize, vm: &mut Vm) -> Result<()> {
        let Some(indent) = self.indent else { return Ok(()) };
        let mut write = move |vm: &Vm, out: &mut Sink| {
            out.push(b'\n');
            out.repeat(indent.bytes(vm), depth);
        };
        self.out.write(&mut write, vm)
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
            if self.default.is_none() {
                let name = object.get_attribute(names::__class__, vm)?.get_attribute(names::__name__, vm)?;
                return raise!(vm, TypeError, "Object of type {} is not JSON serializable", name);
            }
            return self.value(self.default.call(&[object], vm)?, Some(&Nest { object, outer, depth, is_dict }), vm);
        }
        let (items, nest) = (self.items_of(object, is_dict, vm)?, Nest { object, outer, depth: depth + 1, is_dict });
        let (opener, closer) = if is_dict { b"{}" } else { b"[]" }.split_at(1);
        self.out.push(opener, vm)?;
        let (start, mut index) = (self.out.len(), 0);
        while vm.scope(|vm| self.member(items, &mut index, &nest, self.out.len() == start, vm))? {}
        if self.out.len() > start {
            self.new_line(depth, vm)?;
        }
        self.out.push(closer, vm)
    }

    /// An exact list, tuple or dict with what is in a container. For any other dict, that is a list of pairs.
    #[inline(never)]
    fn items_of<'s>(&self, container: Handle, is_dict: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let is_ready = container.is_exactly(Dict::native()) && !self.has(SORT_KEYS);
        if is_ready || container.get(vm).exact_sequence_items().is_some() {
            return Ok(vm.root(container.get(vm)));
        } else if !is_dict {
            return container.to_list(vm).map(Handle::any);
        }
        let pairs = container.call_named("items", &[], vm)?.to_list(vm)?.any();
        if self.has(SORT_KEYS) {
            pairs.call_method(names::sort, &[], vm)?;
        }
        Ok(pairs)
    }

    /// Writes the next item from `index` on. Returns whether there is one.
    fn member(&self, items: Handle, index: &mut usize, nest: &Nest, is_first: bool, vm: &mut Vm) -> Result<bool> {
        vm.poll()?;
        let Some((key, value)) = next_member(items, index, nest.is_dict, vm)? else { return Ok(false) };
        let start = self.out.len();
        if !is_first {
            self.out.push_text(self.item_separator, vm)?;
        }
        self.new_line(nest.depth, vm)?;
        if nest.is_dict && !self.key(key, vm)? {
            self.out.truncate(start);
            return Ok(true);
        }
        self.value(value, Some(nest), vm).map(|()| true)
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

/// A key, if there are keys, and a value.
fn next_member<'s>(
    items: Handle,
    index: &mut usize,
    has_keys: bool,
    vm: &mut Vm<'s>,
) -> Result<Option<(Handle<'s>, Handle<'s>)>> {
    if let Some(dict) = items.cast::<Dict>() {
        return Ok(dict.next_entry(index, vm));
    }
    let Some(item) = item_at(items, *index, vm) else { return Ok(None) };
    *index += 1;
    match item.get(vm).sequence_items() {
        _ if !has_keys => Ok(Some((item, item))),
        Some([key, value]) => Ok(Some((vm.root(key.get()), vm.root(value.get())))),
        _ => raise!(vm, ValueError, "items must return 2-tuples"),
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
