//! Methods that make a changed copy of a text, or ask what it is made of.

use anthill_unicode::property::{ALPHA, DECIMAL, DIGIT, LOWER, NUMERIC, PRINTABLE, SPACE, TITLE, UPPER};

use super::{Operand, Text};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::case::{self, Change};
use crate::text::{Alphabet, edit, search, tail};
use crate::types::buffer::Buffer;
use crate::types::bytearray::{BYTEARRAY, ByteArray};
use crate::types::bytes::BYTES;
use crate::types::str::STR;

/// One character to pad with.
struct Fill<'a>(Buffer<'a>);

impl<'a> FromPython<'a> for Fill<'a> {
    #[inline(never)]
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        let is_single = Text(given).len(vm)? == 1;
        match (call.first().is::<Str>(), given.is::<Str>()) {
            (true, true) if !is_single => {
                raise!(vm, TypeError, "The fill character must be exactly one character long")
            }
            (true, false) => raise!(vm, TypeError, "The fill character must be a unicode character, not {t}", given),
            (false, _) if !(is_single && (given.is::<Bytes>() || given.is::<ByteArray>())) => {
                Err(call.wrong_type(given, "a byte string of length 1", vm))
            }
            _ => Ok(Fill(Buffer(given))),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Before,
    After,
    Both,
    Zeros,
}

fn pad<'s>(margin: Margin, this: Text, width: isize, fill: Option<Fill>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let width = width.max(0) as usize;
    let padding = width.saturating_sub(this.len(vm)?);
    if padding == 0 {
        return this.whole(vm);
    }
    let before = match margin {
        Margin::Before | Margin::Zeros => padding,
        Margin::After => 0,
        Margin::Both => padding / 2 + (padding & width & 1),
    };
    let fill = fill.map(|fill| fill.0);
    this.build(
        fill.map_or(this.0, Buffer::object),
        &mut |vm, out| {
            let mut text = this.bytes(vm);
            let fill: &[u8] = fill.map_or(if margin == Margin::Zeros { b"0" } else { b" " }, |fill| fill.bytes(vm));
            if let (Margin::Zeros, [sign @ (b'+' | b'-'), digits @ ..]) = (margin, text) {
                out.push(*sign);
                text = digits;
            }
            out.repeat(fill, before);
            out.put(text);
            out.repeat(fill, padding - before);
        },
        vm,
    )
}

impl Text<'_> {
    /// The method called `name`, which changes case.
    pub fn change_case<'s>(self, name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let change = match name {
            [b'l', ..] => Change::Lower,
            [b'u', ..] => Change::Upper,
            [b's', ..] => Change::Swap,
            [b't', ..] => Change::Title,
            b"casefold" => Change::Fold,
            _ => Change::Capitalize,
        };
        self.build(self.0, &mut |vm, out| case::change(self.alphabet(vm), self.bytes(vm), change, out), vm)
    }

    /// The method called `name`, which is `is` and a property.
    pub fn has_property(self, name: &[u8], vm: &Vm) -> bool {
        let (alphabet, text) = (self.alphabet(vm), self.bytes(vm));
        let wanted = match tail(name, 2) {
            [b'a', b's', ..] => return alphabet == Alphabet::Ascii || text.is_ascii(),
            [b'i', ..] => return case::is_identifier(text),
            [b'p', ..] => return case::all_have(alphabet, text, PRINTABLE),
            [b'l', ..] => return case::is_cased_as(alphabet, text, LOWER, LOWER),
            [b'u', ..] => return case::is_cased_as(alphabet, text, UPPER, UPPER),
            [b't', ..] => return case::is_cased_as(alphabet, text, UPPER | TITLE, LOWER),
            [b'a', .., b'a'] => ALPHA,
            [b'a', ..] => ALPHA | NUMERIC,
            [b'd', b'e', ..] => DECIMAL,
            [b'd', ..] => DIGIT,
            [b'n', ..] => NUMERIC,
            _ => SPACE,
        };
        !text.is_empty() && case::all_have(alphabet, text, wanted)
    }
}

struct Editing;

#[methods(STR, BYTES, BYTEARRAY)]
impl Editing {
    fn replace<'s>(
        this: Text,
        old: Operand,
        new: Operand,
        #[keyword]
        #[default(-1)]
        count: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let (old, new) = (old.0, new.0);
        if count == 0 || search::find(this.bytes(vm), old.bytes(vm)).is_none() {
            return this.whole(vm);
        }
        // A negative count becomes one that is never reached.
        this.build(
            new.object(),
            &mut |vm, out| {
                edit::replace(this.alphabet(vm), this.bytes(vm), old.bytes(vm), new.bytes(vm), count as usize, out)
            },
            vm,
        )
    }

    fn expandtabs<'s>(
        this: Text,
        #[keyword]
        #[default(8)]
        tabsize: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let Ok(tabsize) = i32::try_from(tabsize) else {
            return raise!(vm, OverflowError, "Python int too large to convert to C int");
        };
        this.build(
            this.0,
            &mut |vm, out| edit::expand_tabs(this.alphabet(vm), this.bytes(vm), tabsize.max(0) as usize, out),
            vm,
        )
    }

    #[name("ljust rjust center")]
    fn justify<'s>(
        this: Text,
        #[own_name] name: &[u8],
        width: isize,
        fill: Option<Fill>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let margin = match name {
            [b'l', ..] => Margin::After,
            [b'r', ..] => Margin::Before,
            _ => Margin::Both,
        };
        pad(margin, this, width, fill, vm)
    }

    fn zfill<'s>(this: Text, width: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        pad(Margin::Zeros, this, width, None, vm)
    }

    #[name("lower upper swapcase capitalize title")]
    fn change_case<'s>(this: Text, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(name, vm)
    }

    #[name("isalpha isalnum isascii isdigit isspace islower isupper istitle")]
    fn has_property(this: Text, #[own_name] name: &[u8], vm: &Vm) -> bool {
        this.has_property(name, vm)
    }
}
