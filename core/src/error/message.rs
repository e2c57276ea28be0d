//! The one small formatter for messages, in place of `core::fmt`.

use super::Template;
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::text::decimal;
use crate::text::search::find_byte;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Object(Handle<'a>),
    Text(&'a [u8]),
    Packed(Packed),
    Number(isize),
}

impl<'a, T> From<Handle<'a, T>> for Argument<'a> {
    #[inline(always)]
    fn from(object: Handle<'a, T>) -> Self {
        Argument::Object(object.any())
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        Argument::Text(text.as_bytes())
    }
}

impl<'a> From<&'a [u8]> for Argument<'a> {
    #[inline(always)]
    fn from(text: &'a [u8]) -> Self {
        Argument::Text(text)
    }
}

impl From<Packed> for Argument<'_> {
    #[inline(always)]
    fn from(text: Packed) -> Self {
        Argument::Packed(text)
    }
}

/// Reduces an argument to one of a few types, so that functions that are generic over it have few copies.
pub trait IntoArgument {
    type Plain;
    fn plain(self) -> Self::Plain;
}

macro_rules! plain_forms {
    ($([$($generic:tt),*] $from:ty => $to:ty, $convert:expr;)*) => {$(
        impl<$($generic),*> IntoArgument for $from {
            type Plain = $to;

            #[inline(always)]
            fn plain(self) -> $to {
                $convert(self)
            }
        }
    )*};
}

plain_forms! {
    ['a, T] Handle<'a, T> => Handle<'a>, Handle::any;
    ['a] &'a str => &'a [u8], str::as_bytes;
    ['a] &'a [u8] => &'a [u8], core::convert::identity;
    [] Packed => Packed, core::convert::identity;
    ['a] Argument<'a> => Argument<'a>, core::convert::identity;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Argument<'_> {
            #[inline(always)]
            fn from(number: $number) -> Self {
                Argument::Number(number as isize)
            }
        }

        plain_forms!([] $number => isize, |number| number as isize;);
    )*};
}

numbers!(u8 u16 u32 i32 usize isize);

impl Builder<'_> {
    /// Each field of the template takes the next argument:
    /// `{}` is the text, the number or `str(x)`, `{r}` is `repr(x)`, `{t}` is the name of `type(x)`,
    /// `{n}` is the name of the class `x`, `{x}` is a number in hexadecimal and `{p}` is `id(x)`, with `0x`.
    /// `{s}` takes none, and is an "s" unless the last number was 1. Any other brace is text.
    #[inline(never)]
    pub fn push_message(&self, template: impl Template, arguments: &[Argument], vm: &mut Vm) -> Result<()> {
        template.read(|template| self.fill_in(template, arguments, vm))
    }

    #[inline(never)]
    fn fill_in(&self, template: &str, arguments: &[Argument], vm: &mut Vm) -> Result<()> {
        let (mut rest, mut arguments, mut last_number) = (template.as_bytes(), arguments.iter(), 0);
        loop {
            let (text, field) = rest.split_at(find_byte(rest, b'{').unwrap_or(rest.len()));
            self.push(text, vm)?;
            let letter;
            (letter, rest) = match field {
                [] => return Ok(()),
                [_, b'}', rest @ ..] => (b'}', rest),
                [_, letter, b'}', rest @ ..] => (*letter, rest),
                [brace, rest @ ..] => (*brace, rest),
            };
            match letter {
                b'{' => self.push(b"{", vm)?,
                b's' if last_number == 1 => {}
                b's' => self.push(b"s", vm)?,
                _ => match arguments.next() {
                    Some(Argument::Object(object)) => vm.scope(|vm| self.push_object(letter, *object, vm))?,
                    Some(Argument::Text(text)) => self.push(text, vm)?,
                    Some(&Argument::Packed(text)) => self.push_message(text, &[], vm)?,
                    Some(&Argument::Number(number)) if letter == b'x' => {
                        self.push_hexadecimal(number as usize as u64, vm)?
                    }
                    Some(&Argument::Number(number)) => {
                        last_number = number;
                        self.push_number(number, vm)?;
                    }
                    None => {}
                },
            }
        }
    }

    fn push_object(&self, letter: u8, object: Handle, vm: &mut Vm) -> Result<()> {
        if SPEED_OVER_SIZE && let (b't', Some(native)) = (letter, object.get(vm).class().as_native()) {
            return self.push(native.name().as_bytes(), vm);
        }
        let text = match (letter, object.cast::<Type>()) {
            (b'r', _) => object.repr(vm)?,
            (b't', _) => object.class(vm).full_name(vm)?,
            (b'n', Some(class)) => class.full_name(vm)?,
            (b'p', _) => {
                self.push(b"0x", vm)?;
                return self.push_hexadecimal(vm.identity(object)?, vm);
            }
            _ => object.str(vm)?,
        };
        self.push_text(text, vm)
    }

    pub fn push_number(&self, number: isize, vm: &mut Vm) -> Result<()> {
        if number < 0 {
            self.push(b"-", vm)?;
        }
        self.push(decimal(number.unsigned_abs(), &mut Default::default()), vm)
    }

    fn push_hexadecimal(&self, number: u64, vm: &mut Vm) -> Result<()> {
        if number > 15 {
            self.push_hexadecimal(number >> 4, vm)?;
        }
        self.push(&[b"0123456789abcdef"[number as usize & 15]], vm)
    }
}

impl<'s> Vm<'s> {
    /// A str from a template, as for `Builder::push_message`.
    pub fn new_message(&mut self, template: impl Template, arguments: &[Argument]) -> Result<Handle<'s, Str>> {
        self.escape(|vm| {
            let out = Builder::with_capacity(64, vm)?;
            out.push_message(template, arguments, vm)?;
            out.finish_str(vm)
        })
    }
}

/// `message!(vm, "<{t} object at {p}>", this, this)` is a `Result` of a str. See `Builder::push_message`.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($vm:expr, $template:expr, $($argument:expr),+ $(,)?) => {{
        let arguments = [$($crate::error::Argument::from($argument)),+];
        $vm.new_message($crate::error::packed!($template), &arguments)
    }};
}
