//! From JSON to objects.

use super::{CONSTANTS, ESCAPE_LETTERS, ESCAPED, JSON, WORDS};
use crate::prelude::*;
use crate::text::{Sink, hex, part, search, tail, utf16};
use crate::types::float::FLOAT;
use crate::types::int::INT;
use crate::types::text::Text;

/// An error's message and offset.
type Flaw = (Packed, usize);

/// The number in the `\uXXXX` at the start of `text`.
fn code_unit(text: &[u8]) -> Option<u32> {
    let [b'\\', b'u', digits @ ..] = text.get(..6)? else { return None };
    let (4, unit) = hex::number(digits, 16) else { return None };
    Some(unit)
}

/// Reads the string whose opening quote is at `start`, and returns its end.
fn unquote(text: &[u8], start: usize, is_strict: bool, out: &mut Sink) -> core::result::Result<usize, Flaw> {
    let (mut at, least) = (start + 1, if is_strict { b' ' } else { 0 });
    loop {
        at = text.len() - out.put_run(tail(text, at), |byte| (byte >= least) & (byte != b'"') & (byte != b'\\')).len();
        match tail(text, at) {
            [b'"', ..] => return Ok(at + 1),
            [] | [b'\\'] => return Err((packed!("Unterminated string starting at"), start)),
            escape @ [b'\\', b'u', ..] => {
                let mut code = code_unit(escape)
                    .filter(|_| escape.len() > 6)
                    .ok_or((packed!("Invalid \\uXXXX escape"), at + 1))?;
                if utf16::HIGH.contains(&code)
                    && let Some(low) = code_unit(tail(escape, 6)).filter(|low| utf16::LOW.contains(low))
                {
                    (code, at) = (utf16::join(code, low), at + 6);
                }
                out.put_char(code);
                at += 6;
            }
            [b'\\', letter, ..] => {
                let index = search::find_byte(ESCAPE_LETTERS, *letter).ok_or((packed!("Invalid \\escape"), at))?;
                out.put(part(ESCAPED, index..index + 1));
                at += 2;
            }
            _ => return Err((packed!("Invalid control character at"), at)),
        }
    }
}

/// The length of the number at the start of `text`, and whether it is a float.
fn measure_number(text: &[u8]) -> Option<(usize, bool)> {
    let digits_from = |start: usize| {
        let count = tail(text, start).iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let start = usize::from(text.first() == Some(&b'-'));
    let whole = if text.get(start) == Some(&b'0') { start + 1 } else { digits_from(start)? };
    let fraction = digits_from(whole + 1).filter(|_| text.get(whole) == Some(&b'.')).unwrap_or(whole);
    let end = match tail(text, fraction) {
        [b'e' | b'E', next, ..] => digits_from(fraction + 1 + usize::from(matches!(next, b'+' | b'-'))),
        _ => None,
    };
    Some((end.unwrap_or(fraction), end.unwrap_or(fraction) > whole))
}

/// What a program may give to make values its own way, in the order in which `read` takes them.
#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Object,
    Pairs,
    Int,
    Float,
    Constant,
}

struct Reader<'a> {
    text: Handle<'a, Str>,
    at: usize,
    is_strict: bool,
    hooks: Handles<'a>,
    /// The keys so far, so that equal ones are one object.
    keys: Handle<'a, Dict>,
}

impl<'a> Reader<'a> {
    #[outlined]
    fn hook(&self, hook: Hook) -> Handle<'a> {
        self.hooks.get(hook as usize).unwrap_or(Handle::NONE)
    }

    #[cold]
    fn fail<T>(&self, (message, offset): Flaw, vm: &mut Vm) -> Result<T> {
        let (class, index) = (vm.import_member("_json_decoder", "JSONDecodeError")?, self.index(offset, vm)?);
        let error = class.call(&[vm.new_message(message, &[])?.any(), self.text.any(), index], vm)?;
        vm.raise_instance(error)
    }

    #[outlined]
    fn index<'s>(&self, offset: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let index = Text::from(self.text).index_at(offset, vm);
        vm.new_int(index as i64)
    }

    /// Passes white space, and returns the byte after it, or zero.
    fn peek(&mut self, vm: &Vm) -> u8 {
        let text = self.text.bytes(vm);
        loop {
            match text.get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                next => return *next.unwrap_or(&0),
            }
        }
    }

    fn expect(&mut self, byte: u8, complaint: Packed, vm: &mut Vm) -> Result<()> {
        if self.peek(vm) != byte {
            return self.fail((complaint, self.at), vm);
        }
        self.at += 1;
        Ok(())
    }

    /// The string whose opening quote has been passed.
    fn string<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let mut end = Ok(0);
        let string =
            vm.build_str(false, &mut |vm, out| end = unquote(self.text.bytes(vm), self.at - 1, self.is_strict, out))?;
        self.at = end.or_else(|flaw| self.fail(flaw, vm))?;
        Ok(string.any())
    }

    fn value<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(&first @ (b'"' | b'[' | b'{')) = self.text.bytes(vm).get(self.at) else { return self.scalar(vm) };
        self.at += 1;
        if first == b'"' { self.string(vm) } else { self.container(first == b'{', vm) }
    }

    #[inline(never)]
    fn scalar<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (start, rest) = (self.at, tail(self.text.bytes(vm), self.at));
        let (length, hook) = match measure_number(rest) {
            Some((length, is_float)) => (length, if is_float { Hook::Float } else { Hook::Int }),
            None => {
                let Some((index, word)) = WORDS.iter().enumerate().find(|(_, word)| rest.starts_with(word.as_bytes()))
                else {
                    return self.fail((packed!("Expecting value"), start), vm);
                };
                if let Some(&constant) = CONSTANTS.get(index) {
                    self.at += word.len();
                    return Ok(constant);
                }
                (word.len(), Hook::Constant)
            }
        };
        self.at += length;
        let (numeral, parse) = (part(rest, 0..length), self.hook(hook));
        if hook == Hook::Int && parse == INT.value() && length <= Value::SMALL_MAX.ilog10() as usize {
            let (sign, digits) = if let [b'-', digits @ ..] = numeral { (-1, digits) } else { (1, numeral) };
            let number = digits.iter().fold(0, |sum, digit| sum * 10 + isize::from(digit - b'0'));
            return Ok(vm.root(Value::wrapping_small(sign * number)));
        } else if parse == FLOAT.value()
            && let Some(number) = crate::types::float::parse_float(numeral)
        {
            return vm.new_float(number);
        }
        parse.call(&[vm.substring(self.text, start..self.at)?.any()], vm)
    }

    fn container<'s>(&mut self, is_object: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let closer = if is_object { b'}' } else { b']' };
        vm.check_stack(match is_object {
            true => " while decoding a JSON object from a unicode string",
            false => " while decoding a JSON array from a unicode string",
        })?;
        let is_dict = is_object && self.hook(Hook::Pairs).is_none();
        let container = if is_dict { vm.new_dict()?.any() } else { vm.new_list(&[])?.any() };
        while self.peek(vm) != closer {
            vm.poll()?;
            vm.scope(|vm| self.member(container, is_object, vm))?;
            if self.peek(vm) != closer {
                let comma = self.at;
                self.expect(b',', packed!("Expecting ',' delimiter"), vm)?;
                if self.peek(vm) == closer {
                    let complaint = packed!(match is_object {
                        true => "Illegal trailing comma before end of object",
                        false => "Illegal trailing comma before end of array",
                    });
                    return self.fail((complaint, comma), vm);
                }
            }
        }
        self.at += 1;
        let hook = self.hook(if is_dict { Hook::Object } else { Hook::Pairs });
        if is_object && !hook.is_none() { hook.call(&[container], vm) } else { Ok(container) }
    }

    fn member(&mut self, container: Handle, has_key: bool, vm: &mut Vm) -> Result<()> {
        let key = if has_key { self.key(vm)? } else { Handle::NONE };
        let value = self.value(vm)?;
        match (container.cast::<Dict>(), container.cast::<List>()) {
            (Some(dict), _) => dict.insert(key, value, vm),
            (_, Some(list)) => list.push(if has_key { vm.new_tuple(&[key, value])?.any() } else { value }, vm),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn key<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.expect(b'"', packed!("Expecting property name enclosed in double quotes"), vm)?;
        let key = self.string(vm)?;
        self.expect(b':', packed!("Expecting ':' delimiter"), vm)?;
        self.peek(vm);
        self.keys.find(key, vm)?.map_or_else(|| self.keys.insert(key, key, vm).map(|()| key), Ok)
    }
}

struct Functions;

#[functions(JSON)]
impl Functions {
    /// The value at `index` and where it ends, or with no index, the value that is all of the text.
    fn read<'s>(
        text: Handle<Str>,
        index: Handle,
        is_strict: bool,
        hooks: Handles,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let mut reader = Reader { text, at: 0, is_strict, hooks, keys: vm.new_dict()? };
        if index.is_none() {
            reader.peek(vm);
            let value = reader.value(vm)?;
            reader.peek(vm);
            return if reader.at < text.bytes(vm).len() {
                reader.fail((packed!("Extra data"), reader.at), vm)
            } else {
                Ok(value)
            };
        }
        let Ok(index) = usize::try_from(index.to_isize(vm)?) else {
            return raise!(vm, ValueError, "idx cannot be negative");
        };
        reader.at = Text::from(text).offset_of(index, vm);
        let pair = [reader.value(vm)?, reader.index(reader.at, vm)?];
        vm.new_tuple(&pair).map(Handle::any)
    }
}
