//! `%` formatting.
//!
//! Most directives only insert a str or a small int. Those are written along with the literal text, in one pass that
//! allocates nothing. It stops at any other directive, which is read in full and may run Python.

use super::Text;
use crate::prelude::*;
use crate::text::spec::{Align, Spec};
use crate::text::{IS_LARGE, Sink, part, run_of, search, tail};
use crate::types::buffer::Buffer;
use crate::types::float::format_float;
use crate::types::int::{INT, PlainInt, format_int};
use crate::types::sequence::has_index;

/// CPython keeps a precision in a C `int`.
const MAX_PRECISION: usize = i32::MAX as usize;

struct Formatter<'a> {
    /// A str or a bytes, so it does not change.
    template: Text<'a>,
    length: usize,
    is_str: bool,
    /// Whether there has been a `%(key)`, after which nothing can be taken by position.
    keyed: bool,
    at: usize,
    /// While a directive is read, the byte at `at`, or zero at the end.
    byte: u8,
    arguments: Handle<'a>,
    /// How many arguments have been taken.
    used: usize,
    /// The value that a key chose, until it is taken.
    chosen: Local<'a>,
    has_chosen: bool,
}

pub fn format<'s>(this: Text, arguments: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if IS_LARGE && this.is_str() && this.bytes(vm) == b"%s" && arguments.is_exactly(Str::native()) {
        return Ok(vm.root(arguments.get(vm)));
    }
    let template = if this.is_array() { Text(this.buffer().copy(vm)?.any()) } else { this };
    let (length, is_str, chosen) = (template.bytes(vm).len(), this.is_str(), vm.local(Value::NONE));
    let out = Builder::with_capacity(length + 32, vm)?;
    let mut formatter = Formatter {
        template,
        length,
        is_str,
        keyed: false,
        at: 0,
        byte: 0,
        arguments,
        used: 0,
        chosen,
        has_chosen: false,
    };
    loop {
        let start = (formatter.at, formatter.used);
        let mut write = |vm: &Vm, out: &mut Sink| {
            (formatter.at, formatter.used) = start;
            formatter.write_plain(vm, out);
        };
        out.write(&mut write, vm)?;
        if formatter.is_at_end() {
            break;
        }
        vm.scope(|vm| out.push_all(formatter.convert(vm)?, vm))?;
    }
    if formatter.unused(vm).is_some() && !formatter.has_mapping(vm) {
        let complaint = packed!(match is_str {
            true => "not all arguments converted during string formatting",
            false => "not all arguments converted during bytes formatting",
        });
        return raise!(vm, TypeError, complaint);
    }
    this.wrap(out.finish_bytes(vm)?, false, vm)
}

impl Formatter<'_> {
    /// Writes as far as the end, or the `%` of a directive that needs more than this.
    #[inline(always)]
    fn write_plain(&mut self, vm: &Vm, out: &mut Sink) {
        let template = self.template.bytes(vm);
        loop {
            let rest = tail(template, self.at);
            let literal = part(rest, 0..search::find_byte(rest, b'%').unwrap_or(usize::MAX));
            out.put(literal);
            self.at += literal.len();
            let rest = tail(template, self.at + 1);
            let Some(directive) = rest.get(..run_of(rest, |byte| byte.is_ascii_digit()) + 1) else { return };
            if let [b'%'] = directive {
                out.put(directive);
            } else {
                let Some(value) = self.unused(vm) else { return };
                // The few specifications that a plain int takes mean the same here as they do to `format`.
                let spec = if self.is_str && matches!(directive, [b's']) { &[] } else { directive };
                match (value.view_exact::<Str>(), PlainInt::new(value, spec)) {
                    (Some(text), _) if spec.is_empty() => out.put(text.bytes()),
                    (_, Some(number)) => out.put(number.spell(&mut [0; 12])),
                    _ => return,
                }
                self.used += 1;
            }
            self.at += 1 + directive.len();
        }
    }

    #[outlined]
    fn advance(&mut self, vm: &Vm) {
        self.at += 1;
        self.byte = self.template.bytes(vm).get(self.at).copied().unwrap_or(0);
    }

    #[inline(always)]
    fn is_at_end(&self) -> bool {
        self.at >= self.length
    }

    #[outlined]
    fn skip(&mut self, byte: u8, vm: &Vm) -> bool {
        let found = self.byte == byte;
        if found {
            self.advance(vm);
        }
        found
    }

    #[outlined]
    fn has_mapping(&self, vm: &Vm) -> bool {
        let arguments = self.arguments;
        !(arguments.is::<Tuple>() || arguments.is_str() || !self.is_str && arguments.is_binary())
            && vm.special(arguments.get(vm), names::__getitem__).is_some()
    }

    #[outlined]
    fn unused<'v>(&self, vm: &'v Vm) -> Option<Value<'v>> {
        match self.arguments.get(vm).view_as::<Tuple>() {
            Some(tuple) => tuple.items().get(self.used).map(Field::get),
            None => (self.used == 0 && !self.keyed).then(|| self.arguments.get(vm)),
        }
    }

    /// The value that a key chose, once, or else the next argument.
    #[outlined]
    fn take<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let next = if core::mem::take(&mut self.has_chosen) { Some(self.chosen.get(vm)) } else { self.unused(vm) };
        self.used += 1;
        match next {
            Some(value) => Ok(vm.root(value)),
            None => raise!(vm, TypeError, "not enough arguments for format string"),
        }
    }

    /// Looks up the key that follows `%(`.
    #[outlined]
    fn choose(&mut self, vm: &mut Vm) -> Result<()> {
        if !self.has_mapping(vm) {
            return raise!(vm, TypeError, "format requires a mapping");
        }
        let (start, mut depth) = (self.at, 1usize);
        while depth > 0 {
            match self.byte {
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ if self.is_at_end() => return raise!(vm, ValueError, "incomplete format key"),
                _ => {}
            }
            self.advance(vm);
        }
        (self.keyed, self.has_chosen) = (true, true);
        self.chosen.set(self.arguments.get_item(self.template.part(start..self.at - 1, vm)?, vm)?);
        Ok(())
    }

    /// A width or a precision: `*`, digits or nothing.
    #[outlined]
    fn amount(&mut self, too_big: Packed, most: usize, vm: &mut Vm) -> Result<isize> {
        if self.skip(b'*', vm) {
            let given = self.take(vm)?;
            if !given.is_instance_of(INT.handle(), vm) {
                return raise!(vm, TypeError, "* wants int");
            }
            return match given.to_isize(vm)? {
                amount if amount.unsigned_abs() <= most => Ok(amount),
                _ => raise!(vm, OverflowError, "Python int too large to convert to C int"),
            };
        }
        let mut amount = 0usize;
        while let digit @ b'0'..=b'9' = self.byte {
            amount =
                if amount > isize::MAX as usize / 10 { usize::MAX } else { amount * 10 + usize::from(digit - b'0') };
            if amount > most {
                return raise!(vm, ValueError, too_big);
            }
            self.advance(vm);
        }
        Ok(amount as isize)
    }

    /// Reads the flags, the width and the precision. Says whether a number is to be padded with zeros.
    #[outlined]
    fn read_layout(&mut self, spec: &mut Spec, vm: &mut Vm) -> Result<bool> {
        let mut zeros = false;
        loop {
            match self.byte {
                b'-' => spec.align = Align::Left,
                b'+' => spec.sign = Some(b'+'),
                b' ' if spec.sign.is_none() => spec.sign = Some(b' '),
                b' ' => {}
                b'#' => spec.alternate = true,
                b'0' => zeros = true,
                _ => break,
            }
            self.advance(vm);
        }
        let width = self.amount(packed!("width too big"), isize::MAX as usize, vm)?;
        spec.width = width.unsigned_abs();
        if width < 0 {
            spec.align = Align::Left;
        }
        if self.skip(b'.', vm) {
            let too_big = packed!(if self.is_str { "precision too big" } else { "prec too big" });
            spec.precision = Some(self.amount(too_big, MAX_PRECISION, vm)?.max(0) as usize);
        }
        if matches!(self.byte, b'h' | b'l' | b'L') {
            self.advance(vm);
        }
        if self.is_at_end() {
            return raise!(vm, ValueError, "incomplete format");
        }
        Ok(zeros && spec.align == Align::Right)
    }

    /// Reads a directive from its `%` on, and gives its text.
    #[outlined]
    fn convert<'s>(&mut self, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
        self.advance(vm);
        if self.skip(b'(', vm) {
            self.choose(vm)?;
        }
        let spec = &mut Spec::new('d');
        let zeros = self.read_layout(spec, vm)?;
        let (letter, value, is_str) = (self.byte, self.take(vm)?, self.is_str);
        self.at += 1;
        if letter != b's' && search::find_byte(b"fdxXgeiuoEFG", letter).is_some() {
            spec.kind = letter.into();
            if zeros {
                (spec.fill, spec.align) = (b'0'.into(), Align::AfterSign);
            }
            return number(value, spec, is_str, vm).map(Buffer::from);
        }
        let text = if letter == b'c' {
            spec.precision = None;
            character(value, is_str, vm)?
        } else if !is_str && matches!(letter, b's' | b'b') {
            binary(value, vm)?
        } else {
            Buffer::from(match letter {
                b's' => value.str(vm),
                b'r' if is_str => value.repr(vm),
                b'r' | b'a' => value.ascii(vm),
                _ => self.refuse(letter, vm),
            }?)
        };
        if spec.width == 0 && spec.precision.is_none() {
            return Ok(text);
        }
        spec.lay_out(Text(text.object()), vm).map(Buffer::from)
    }

    #[cold]
    #[inline(never)]
    fn refuse<'s>(&self, letter: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (alphabet, template, at) = (self.template.alphabet(vm), self.template.bytes(vm), self.at - 1);
        let (code, index) =
            (alphabet.take(&mut tail(template, at)).unwrap_or(0), alphabet.count(part(template, 0..at)));
        let shown = vm.new_char(if (31..127).contains(&letter) || !self.is_str { letter } else { b'?' }.into())?;
        raise!(vm, ValueError, "unsupported format character '{}' (0x{x}) at index {}", shown, code, index)
    }
}

impl Spec {
    /// A new bytes with `text`, cut to the precision and padded.
    #[outlined]
    pub fn lay_out<'s>(&self, text: Text, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        vm.build(&mut move |vm, out| self.put_text(text.alphabet(vm), text.bytes(vm), out))
    }
}

fn binary<'s>(value: Handle<'s>, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
    if !value.is_binary()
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

fn character<'s>(value: Handle<'s>, is_str: bool, vm: &mut Vm<'s>) -> Result<Buffer<'s>> {
    let is_text = if is_str { value.is_str() } else { value.is_binary() };
    if is_text && Text(value).len(vm) == 1 {
        return Ok(Buffer(value));
    }
    if !has_index(value, vm) {
        let complaint = packed!(match is_str {
            true => "%c requires int or char",
            false => "%c requires an integer in range(256) or a single byte",
        });
        return raise!(vm, TypeError, complaint);
    }
    match value.to_isize_saturating(vm)? as usize {
        code @ 0..0x11_0000 if is_str => vm.new_char(code as u32).map(Buffer::from),
        code @ 0..256 => vm.new_bytes(&[code as u8]).map(Buffer::from),
        _ => {
            raise!(vm, OverflowError, if is_str { "%c arg not in range(0x110000)" } else { "%c arg not in range(256)" })
        }
    }
}

#[outlined]
fn number<'s>(value: Handle, spec: &Spec, is_str: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let letter = spec.kind as u8;
    if matches!(letter | 0x20, b'e'..=b'g') {
        return match value.to_f64(vm) {
            Ok(number) => format_float(number, spec, vm),
            Err(raised) if is_str => Err(raised),
            Err(_) => raise!(vm, TypeError, "float argument required, not {t}", value),
        };
    }
    let is_decimal = !matches!(letter | 0x20, b'o' | b'x');
    let has_int = |vm: &Vm| vm.special(value.get(vm), names::__int__).is_some();
    let whole = if is_decimal && !value.is_instance_of(INT.handle(), vm) && has_int(vm) {
        INT.handle().call(&[value], vm)
    } else {
        value.index(vm)
    };
    let Ok(whole) = whole else {
        vm.catch(TypeError)?;
        let letter = [if letter == b'i' && !is_str { b'd' } else { letter }];
        let complaint = packed!(match is_decimal {
            true => "%{} format: a real number is required, not {t}",
            false => "%{} format: an integer is required, not {t}",
        });
        return raise!(vm, TypeError, complaint, &letter[..], value);
    };
    format_int(whole, spec, spec.precision.unwrap_or(0), vm)
}
