//! `%` formatting.

use super::Text;
use crate::prelude::*;
use crate::text::spec::{Align, Spec};
use crate::text::{Alphabet, part, search, tail, utf8};
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;
use crate::types::float::format_float;
use crate::types::int::{INT, format_int};
use crate::types::sequence::has_index;

/// CPython keeps a precision in a C `int`.
const MAX_PRECISION: usize = i32::MAX as usize;

struct Formatter<'a> {
    /// A str or a bytes, so it does not change.
    template: Text<'a>,
    at: usize,
    arguments: Handle<'a>,
    used: usize,
    /// Whether there has been a `%(key)`, after which nothing can be taken by position.
    keyed: bool,
}

pub fn format<'s>(this: Text, arguments: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let template = if this.is_str() { this } else { Text(this.buffer().to_bytes(vm)?.any()) };
    let length = template.bytes(vm).len();
    let out = Builder::with_capacity(length + 32, vm)?;
    let mut formatter = Formatter { template, at: 0, arguments, used: 0, keyed: false };
    loop {
        let start = formatter.at;
        let end = search::find_byte(tail(template.bytes(vm), start), b'%').map_or(length, |at| start + at);
        formatter.at = end + 1;
        let is_doubled = formatter.skip(b'%', vm);
        out.push_buffer(template.buffer(), start..end + usize::from(is_doubled), vm)?;
        if end == length {
            break;
        }
        if !is_doubled {
            vm.scope(|vm| {
                let text = formatter.convert(vm)?;
                out.push_buffer(text, 0..text.len(vm), vm)
            })?;
        }
    }
    if formatter.unused(vm).is_some() && !formatter.has_mapping(vm) {
        let sort = if this.is_str() { "string" } else { "bytes" };
        return raise!(vm, TypeError, "not all arguments converted during {} formatting", sort);
    }
    if this.is_str() { out.finish_str(vm).map(Handle::any) } else { this.wrap(out.finish_bytes(vm)?, vm) }
}

impl Formatter<'_> {
    fn peek(&self, vm: &Vm) -> Option<u8> {
        self.template.bytes(vm).get(self.at).copied()
    }

    fn skip(&mut self, byte: u8, vm: &Vm) -> bool {
        let found = self.peek(vm) == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn has_mapping(&self, vm: &Vm) -> bool {
        let arguments = self.arguments;
        let is_binary = !self.template.is_str() && (arguments.is::<Bytes>() || arguments.is::<ByteArray>());
        !(arguments.is::<Tuple>() || arguments.is::<Str>() || is_binary)
            && vm.special(arguments.get(vm), names::__getitem__).is_some()
    }

    fn unused<'v>(&self, vm: &'v Vm) -> Option<Value<'v>> {
        match self.arguments.get(vm).view_as::<Tuple>() {
            Some(tuple) => tuple.items().get(self.used).map(Field::get),
            None => (self.used == 0 && !self.keyed).then(|| self.arguments.get(vm)),
        }
    }

    /// The value that a key chose, once, or else the next argument.
    fn take<'s>(&mut self, chosen: &mut Option<Handle<'s>>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let next = chosen.take().or_else(|| self.unused(vm).map(|value| vm.root(value)));
        self.used += 1;
        next.map_or_else(|| raise!(vm, TypeError, "not enough arguments for format string"), Ok)
    }

    /// Looks up the key that follows `%(`.
    fn look_up<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !self.has_mapping(vm) {
            return raise!(vm, TypeError, "format requires a mapping");
        }
        let (start, mut depth) = (self.at, 1usize);
        while depth > 0 {
            match self.peek(vm) {
                Some(b'(') => depth += 1,
                Some(b')') => depth -= 1,
                Some(_) => {}
                None => return raise!(vm, ValueError, "incomplete format key"),
            }
            self.at += 1;
        }
        self.keyed = true;
        self.arguments.get_item(self.template.part(start..self.at - 1, vm)?, vm)
    }

    /// A width or a precision: `*`, digits or nothing.
    fn amount<'s>(
        &mut self,
        name: &str,
        most: usize,
        chosen: &mut Option<Handle<'s>>,
        vm: &mut Vm<'s>,
    ) -> Result<isize> {
        if self.skip(b'*', vm) {
            let given = self.take(chosen, vm)?;
            if !given.is_instance_of(INT.handle(), vm) {
                return raise!(vm, TypeError, "* wants int");
            }
            return match given.to_isize(vm)? {
                amount if amount.unsigned_abs() <= most => Ok(amount),
                _ => raise!(vm, OverflowError, "Python int too large to convert to C int"),
            };
        }
        let mut amount = 0usize;
        while let Some(digit @ b'0'..=b'9') = self.peek(vm) {
            amount =
                if amount > isize::MAX as usize / 10 { usize::MAX } else { amount * 10 + usize::from(digit - b'0') };
            if amount > most {
                return raise!(vm, ValueError, "{} too big", name);
            }
            self.at += 1;
        }
        Ok(amount as isize)
    }

    /// Reads what follows a `%`, and gives its text.
    fn convert<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
        let mut chosen = if self.skip(b'(', vm) { Some(self.look_up(vm)?) } else { None };
        let (mut spec, mut zeros) = (Spec::new('d'), false);
        loop {
            match self.peek(vm) {
                Some(b'-') => spec.align = Align::Left,
                Some(b'+') => spec.sign = Some(b'+'),
                Some(b' ') => spec.sign = spec.sign.or(Some(b' ')),
                Some(b'#') => spec.alternate = true,
                Some(b'0') => zeros = true,
                _ => break,
            }
            self.at += 1;
        }
        let width = self.amount("width", isize::MAX as usize, &mut chosen, vm)?;
        spec.width = width.unsigned_abs();
        if width < 0 {
            spec.align = Align::Left;
        }
        if self.skip(b'.', vm) {
            let name = if self.template.is_str() { "precision" } else { "prec" };
            spec.precision = Some(self.amount(name, MAX_PRECISION, &mut chosen, vm)?.max(0) as usize);
        }
        self.at += usize::from(matches!(self.peek(vm), Some(b'h' | b'l' | b'L')));
        let Some(letter) = self.peek(vm) else { return raise!(vm, ValueError, "incomplete format") };
        let value = self.take(&mut chosen, vm)?;
        let (is_str, text) = (self.template.is_str(), &mut |text: Handle<'s, Str>| Buffer::from(text));
        self.at += 1;
        let text = match letter {
            b's' if is_str => value.str(vm).map(text)?,
            b'r' if is_str => value.repr(vm).map(text)?,
            b'r' | b'a' => value.ascii(vm).map(text)?,
            b's' | b'b' if !is_str => binary(value, vm)?,
            b'c' => {
                spec.precision = None;
                if is_str { character(value, vm)? } else { byte(value, vm)? }
            }
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'e'..=b'g' | b'E'..=b'G' => {
                if zeros && spec.align == Align::Right {
                    (spec.fill, spec.align) = (b'0'.into(), Align::AfterSign);
                }
                return if matches!(letter | 0x20, b'e'..=b'g') {
                    float(letter, spec, value, is_str, vm)
                } else {
                    integer(letter, spec, value, is_str, vm)
                }
                .map(text);
            }
            _ => return self.unsupported(vm),
        };
        if spec.width == 0 && spec.precision.is_none() {
            return Ok(text);
        }
        let alphabet = Text(text.object()).alphabet(vm);
        vm.build::<Bytes>(&mut |vm, out| spec.put_text(alphabet, text.bytes(vm), out)).map(Buffer::from)
    }

    #[cold]
    fn unsupported<'s>(&self, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
        let (alphabet, template) = (self.template.alphabet(vm), self.template.bytes(vm));
        let code = alphabet.first(tail(template, self.at - 1)).map_or(0, |(code, _)| code);
        let shown = if (31..127).contains(&code) || alphabet == Alphabet::Bytes { code } else { b'?'.into() };
        let (shown, index) = (utf8::encode(shown), alphabet.count(part(template, 0..self.at - 1)));
        raise!(vm, ValueError, "unsupported format character '{}' (0x{x}) at index {}", &*shown, code, index)
    }
}

fn binary<'s>(value: Handle<'s>, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
    if !(value.is::<Bytes>() || value.is::<ByteArray>())
        && let Some(bytes) = value.dunder_bytes(vm)?
    {
        return Ok(bytes.into());
    }
    match value.find_flattened(vm)? {
        Some(buffer) => Ok(buffer),
        None => raise!(
            vm,
            TypeError,
            "%b requires a bytes-like object, or an object that implements __bytes__, not '{t}'",
            value
        ),
    }
}

fn character<'s>(value: Handle<'s>, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
    if value.is::<Str>() && Text(value).len(vm)? == 1 {
        return Ok(Buffer(value));
    }
    if !has_index(value, vm) {
        return raise!(vm, TypeError, "%c requires int or char");
    }
    match value.to_isize_saturating(vm)? {
        code @ 0..0x11_0000 => vm.new_char(code as u32).map(Buffer::from),
        _ => raise!(vm, OverflowError, "%c arg not in range(0x110000)"),
    }
}

fn byte<'s>(value: Handle<'s>, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
    if (value.is::<Bytes>() || value.is::<ByteArray>()) && Buffer(value).len(vm) == 1 {
        return Ok(Buffer(value));
    }
    if !has_index(value, vm) {
        return raise!(vm, TypeError, "%c requires an integer in range(256) or a single byte");
    }
    match u8::try_from(value.to_isize_saturating(vm)?) {
        Ok(byte) => vm.new_bytes(&[byte]).map(Buffer::from),
        Err(_) => raise!(vm, OverflowError, "%c arg not in range(256)"),
    }
}

fn integer<'s>(letter: u8, spec: Spec, value: Handle, is_str: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let is_decimal = matches!(letter, b'd' | b'i' | b'u');
    let has_int = |vm: &Vm| vm.special(value.get(vm), names::__int__).is_some();
    let whole = if is_decimal && !value.is_instance_of(INT.handle(), vm) && has_int(vm) {
        INT.handle().call(&[value], vm)
    } else {
        value.index(vm)
    };
    let Some(whole) = vm.catching(TypeError, whole)? else {
        let letter = [if letter == b'i' && !is_str { b'd' } else { letter }];
        let wanted = if is_decimal { "a real number" } else { "an integer" };
        return raise!(vm, TypeError, "%{} format: {} is required, not {t}", &letter[..], wanted, value);
    };
    format_int(whole, &Spec { kind: letter.into(), ..spec }, spec.precision.unwrap_or(0), vm)
}

fn float<'s>(letter: u8, spec: Spec, value: Handle, is_str: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    match value.to_f64(vm) {
        Ok(number) => format_float(number, &Spec { kind: letter.into(), ..spec }, vm),
        Err(raised) if is_str => Err(raised),
        Err(_) => raise!(vm, TypeError, "float argument required, not {t}", value),
    }
}
