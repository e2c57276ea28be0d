//! Methods that make a changed copy of a text, or ask what it is made of.

use anthill_unicode::property::{ALPHA, DECIMAL, DIGIT, LOWER, NUMERIC, PRINTABLE, SPACE, TITLE, UPPER};

use super::{Operand, Text};
use crate::features::UNICODE_TABLES;
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::case::{self, Change, Makeup};
use crate::text::{Alphabet, Sink, edit, search};
use crate::types::buffer::Buffer;
use crate::types::bytearray::BYTEARRAY;
use crate::types::bytes::BYTES;
use crate::types::str::STR;

/// One character to pad with.
struct Fill<'a>(Buffer<'a>);

impl<'a> FromPython<'a> for Fill<'a> {
    fn from_python(given: Handle<'a>, call: &NativeCall, vm: &mut Vm) -> Result<Self> {
        let (fill, is_single) = (Text(given), Text(given).len(vm) == 1);
        let complaint = packed!(match call.receiver::<Text>(vm)?.is_str() {
            false if !(is_single && given.is_binary()) => {
                return Err(call.wrong_type(given, "a byte string of length 1", vm));
            }
            true if !fill.is_str() => "The fill character must be a unicode character, not {t}",
            true if !is_single => "The fill character must be exactly one character long",
            _ => return Ok(Fill(Buffer(given))),
        });
        raise!(vm, TypeError, complaint, given)
    }
}

/// Where padding goes.
#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Before,
    After,
    Both,
    /// After any sign.
    Zeros,
}

fn pad<'s>(margin: Margin, this: Text, width: isize, fill: Option<Fill>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let width = width.max(0) as usize;
    let padding = width.saturating_sub(this.len(vm));
    if padding == 0 {
        return this.whole(vm);
    }
    let before = match margin {
        Margin::Before | Margin::Zeros => padding,
        Margin::After => 0,
        Margin::Both => padding / 2 + (padding & width & 1),
    };
    let default = if margin == Margin::Zeros { b'0' } else { b' ' };
    let fill = fill.map_or_else(|| vm.root(Str::ascii(default)).into(), |fill| fill.0);
    let write = move |vm: &Vm, out: &mut Sink| {
        let mut text = this.bytes(vm);
        if let (Margin::Zeros, [sign @ (b'+' | b'-'), digits @ ..]) = (margin, text) {
            out.push(*sign);
            text = digits;
        }
        out.repeat(fill.bytes(vm), before);
        out.put(text);
        out.repeat(fill.bytes(vm), padding - before);
    };
    this.build(fill.object(), write, vm)
}

/// What the methods whose names start with `is` ask: first those that all three types have, then those of a str.
const MAKEUPS: [Makeup; 11] = [
    Makeup(ALPHA, ALPHA),
    Makeup(ALPHA | NUMERIC, ALPHA | NUMERIC),
    Makeup(DIGIT, DIGIT),
    Makeup(SPACE, SPACE),
    Makeup(LOWER, LOWER),
    Makeup(UPPER, UPPER),
    Makeup(UPPER | TITLE, LOWER),
    Makeup(DECIMAL, DECIMAL),
    Makeup(NUMERIC, NUMERIC),
    Makeup(PRINTABLE, PRINTABLE),
    Makeup::IDENTIFIER,
];
pub const SHARED_MAKEUPS: usize = 7;

impl Text<'_> {
    #[outlined]
    pub(super) fn is_ascii(self, vm: &Vm) -> bool {
        self.0.get(vm).view_as::<Str>().map_or_else(|| self.bytes(vm).is_ascii(), Str::is_ascii)
    }

    /// The alphabet, for work that takes the Unicode tables.
    #[outlined]
    fn known_alphabet(self, vm: &mut Vm) -> Result<Alphabet> {
        match self.alphabet(vm) {
            Alphabet::Unicode if !UNICODE_TABLES => {
                raise!(vm, NotImplementedError, "non-ASCII case or class needs a build with the feature unicode-tables")
            }
            alphabet => Ok(alphabet),
        }
    }

    #[outlined]
    pub fn change_case<'s>(self, change: Change, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let alphabet = self.known_alphabet(vm)?;
        self.build(self.0, move |vm, out| case::change(alphabet, self.bytes(vm), change, out), vm)
    }

    /// Answers one of the questions in `MAKEUPS`.
    #[outlined]
    pub fn has_makeup(self, which: usize, vm: &mut Vm) -> Result<bool> {
        let alphabet = self.known_alphabet(vm)?;
        Ok(MAKEUPS.get(which).is_some_and(|makeup| makeup.fits(alphabet, self.bytes(vm))))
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
        let write = move |vm: &Vm, out: &mut Sink| {
            edit::replace(this.alphabet(vm), this.bytes(vm), old.bytes(vm), new.bytes(vm), count as usize, out);
        };
        this.build(new.object(), write, vm)
    }

    #[name("ljust rjust center")]
    fn justify<'s>(
        this: Text,
        #[which] which: usize,
        width: isize,
        fill: Option<Fill>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        pad([Margin::After, Margin::Before, Margin::Both][which], this, width, fill, vm)
    }

    fn zfill<'s>(this: Text, width: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        pad(Margin::Zeros, this, width, None, vm)
    }

    #[name("lower upper capitalize title")]
    fn change_case<'s>(this: Text, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case([Change::Lower, Change::Upper, Change::Capitalize, Change::Title][which], vm)
    }

    #[name("isalpha isalnum isdigit isspace islower isupper istitle")]
    fn has_makeup(this: Text, #[which] which: usize, vm: &mut Vm) -> Result<bool> {
        this.has_makeup(which, vm)
    }

    fn isascii(this: Text, vm: &Vm) -> bool {
        this.is_ascii(vm)
    }
}
