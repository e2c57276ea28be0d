//! `str`. The methods that it shares with `bytes` are in `text`.

mod format;
mod index;
mod layout;
mod translate;

pub use layout::{Str, hash_without_seed, rom_name, rom_str};

use crate::prelude::*;
use crate::text::escape;
use crate::types::text::encoding::Encoding;
use crate::types::text::{STR_TABLES, Text};

pub static STR: NativeType =
    NativeType::new::<Str>(&STR, "str").subclassable().sequence_operators().methods(STR_TABLES);

impl Handle<'_> {
    /// `ascii(self)`
    pub fn ascii<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let text = self.repr(vm)?;
        if text.view(vm).is_ascii() {
            Ok(text)
        } else {
            vm.build_str(true, &mut |vm, out| escape::non_ascii(text.bytes(vm), out))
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
                None if object.is::<Str>() => return raise!(vm, TypeError, "decoding str is not supported"),
                None => return raise!(vm, TypeError, "decoding to str: need a bytes-like object, {t} found", object),
            },
        };
        if class == STR.value() {
            return Ok(text);
        }
        let made = vm.instantiate::<Str>(class, text.bytes(vm).len())?;
        let (to, [from]) = made.bytes_mut_with([text], vm);
        to.copy_from_slice(from);
        made.view(vm).seal();
        Ok(made)
    }

    fn __str__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.whole(vm)
    }

    fn __hash__(this: Handle<Str>, vm: &Vm) -> usize {
        this.view(vm).hash(vm)
    }

    fn __getnewargs__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let copy = this.whole(vm)?;
        vm.new_tuple(&[copy])
    }

    fn __format__<'s>(this: Handle<Str>, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format::format_str(this, spec, vm)
    }

    fn format<'s>(this: Handle<Str>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format::fill_template(this, format::Source::Arguments(args), vm)
    }

    fn format_map<'s>(this: Handle<Str>, mapping: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        format::fill_template(this, format::Source::Mapping(mapping), vm)
    }

    fn encode<'s>(
        this: Handle<Str>,
        #[keyword] encoding: Option<Handle<Str>>,
        #[keyword] errors: Option<Handle<Str>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        Encoding { name: encoding, errors }.encode(this, vm)
    }

    fn translate<'s>(this: Handle<Str>, table: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        translate::translate(this, table, vm)
    }

    #[static_method]
    fn maketrans<'s>(
        from: Handle,
        to: Option<Handle<Str>>,
        deleted: Option<Handle<Str>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Dict>> {
        match to {
            Some(to) => translate::table_from_strings(from, to, deleted, vm),
            None => translate::table_from_dict(from, vm),
        }
    }

    fn casefold<'s>(this: Text, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.change_case(name, vm)
    }

    #[name("isdecimal isnumeric isprintable isidentifier")]
    fn has_property(this: Text, #[own_name] name: &[u8], vm: &Vm) -> bool {
        this.has_property(name, vm)
    }
}
