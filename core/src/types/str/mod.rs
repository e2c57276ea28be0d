//! `str`. The methods that it shares with `bytes` are in `text`.

pub mod format;
mod index;
mod layout;

pub use layout::{Str, rom_name, rom_str};

use crate::prelude::*;
use crate::text::Alphabet;
use crate::text::escape::{Style, escape};
use crate::types::text::encoding::Encoding;
use crate::types::text::{SHARED_MAKEUPS, STR_TABLES, Text};

pub static STR: NativeType =
    NativeType::new::<Str>(&STR, "str").subclassable().sequence_operators().methods(STR_TABLES);

impl Handle<'_> {
    /// `ascii(self)`
    pub fn ascii<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let text = self.repr(vm)?;
        if text.view(vm).is_ascii() {
            Ok(text)
        } else {
            vm.build_str(true, &mut move |vm, out| escape(Alphabet::Unicode, text.bytes(vm), Style::Ascii, out))
        }
    }
}

struct Methods;

#[methods(STR)]
impl Methods {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] object: Option<Handle>,
        #[keyword] encoding: Option<Handle<Str>>,
        #[keyword] errors: Option<Handle<Str>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        let encoding = Encoding { name: encoding, errors };
        let text = match object {
            None => names::EMPTY,
            Some(object) if !encoding.is_given() => object.str(vm)?,
            Some(object) => match object.find_buffer(vm) {
                Some(bytes) => encoding.decode(bytes, vm)?,
                None if object.is_str() => return raise!(vm, TypeError, "decoding str is not supported"),
                None => return raise!(vm, TypeError, "decoding to str: need a bytes-like object, {t} found", object),
            },
        };
        Ok(Text::from(text).as_instance_of(class, vm)?.cast().unwrap_or(text))
    }

    fn __str__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.whole(vm)
    }

    fn __hash__(this: Handle<Str>, vm: &Vm) -> usize {
        this.view(vm).hash(vm)
    }

    fn __format__<'s>(this: Handle<Str>, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format::format_str(this, spec, vm)
    }

    fn format<'s>(this: Handle<Str>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format::fill_template(this, format::Source::Arguments(args), vm)
    }

    fn encode<'s>(
        this: Handle<Str>,
        #[keyword] encoding: Option<Handle<Str>>,
        #[keyword] errors: Option<Handle<Str>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        Encoding { name: encoding, errors }.encode(this, vm)
    }

    #[name("isdecimal isnumeric isprintable isidentifier")]
    fn has_makeup(this: Text, #[which] which: usize, vm: &mut Vm) -> Result<bool> {
        this.has_makeup(SHARED_MAKEUPS + which, vm)
    }
}
