//! Methods that make a changed copy of a text, or ask what it is made of.

use anthill_unicode::property::{ALPHA, DIGIT, LOWER, NUMERIC, SPACE, TITLE, UPPER};

use super::{Operand, Text};
use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::case::{self, Change};
use crate::text::{edit, search};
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
        match (call.required(0).is::<Str>(), given.is::<Str>()) {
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
    pub fn change_case<'s>(self, change: Change, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        self.build(self.0, &mut |vm, out| case::change(self.alphabet(vm), self.bytes(vm), change, out), vm)
    }

    /// Whether there are characters, and each has one of these Unicode properties.
    pub fn consists_of(self, wanted: u16, vm: &Vm) -> bool {
        let text = self.bytes(vm);
        !text.is_empty() && case::all_have(self.alphabet(vm), text, wanted)
    }

    fn is_cased_as(self, first: u16, others: u16, vm: &Vm) -> bool {
        case::is_cased_as(self.alphabet(vm), self.bytes(vm), first, others)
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

    fn ljust<'s>(this: Text, width: isize, fill: Option<Fill>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        pad(Margin::After, this, width, fill, vm)
    }

    fn rjust<'s>(this: Text, width: isize, fill: Option<Fill>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        pad(Margin::Before, this, width, fill, vm)
    }

    fn center<'s>(this: Text, width: isize, fill: Option<Fill>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        pad(Margin::Both, this, width, fill, vm)
    }

    fn zfill<'s>(this: Text, width: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        pad(Margin::Zeros, this, width, None, vm)
    }

    fn lower<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(Change::Lower, vm)
    }

    fn upper<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(Change::Upper, vm)
    }

    fn swapcase<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(Change::Swap, vm)
    }

    fn capitalize<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(Change::Capitalize, vm)
    }

    fn title<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(Change::Title, vm)
    }

    fn isalpha(this: Text, vm: &Vm) -> bool {
        this.consists_of(ALPHA, vm)
    }

    fn isalnum(this: Text, vm: &Vm) -> bool {
        this.consists_of(ALPHA | NUMERIC, vm)
    }

    fn isdigit(this: Text, vm: &Vm) -> bool {
        this.consists_of(DIGIT, vm)
    }

    fn isspace(this: Text, vm: &Vm) -> bool {
        this.consists_of(SPACE, vm)
    }

    fn isascii(this: Text, vm: &Vm) -> bool {
        this.0.get(vm).view_as::<Str>().map_or_else(|| this.bytes(vm).is_ascii(), Str::is_ascii)
    }

    fn islower(this: Text, vm: &Vm) -> bool {
        this.is_cased_as(LOWER, LOWER, vm)
    }

    fn isupper(this: Text, vm: &Vm) -> bool {
        this.is_cased_as(UPPER, UPPER, vm)
    }

    fn istitle(this: Text, vm: &Vm) -> bool {
        this.is_cased_as(UPPER | TITLE, LOWER, vm)
    }
}
