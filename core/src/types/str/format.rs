//! `str.format` and `str.__format__`

use core::ops::Range;

use crate::prelude::*;
use crate::text::part;
use crate::text::spec::{self, Align, Spec};
use crate::text::template::{self, Field as Replacement};
use crate::types::number::{parse_spec, show_code, unknown_format_code};

/// `str.__format__`
pub fn format_str<'s>(this: Handle<Str>, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let Some(spec) = parse_spec(spec, 's', this.any(), vm)? else { return this.str(vm) };
    let refused = match spec {
        _ if spec.kind != 's' => return unknown_format_code(&spec, this.any(), vm),
        Spec { sign: Some(b' '), .. } => "Space",
        Spec { sign: Some(_), .. } => "Sign",
        Spec { no_negative_zero: true, .. } => "Negative zero coercion (z)",
        Spec { alternate: true, .. } => "Alternate form (#)",
        Spec { align: Align::AfterSign, .. } => "'=' alignment",
        _ => {
            let is_ascii = this.view(vm).is_ascii() && spec.fill < 0x80;
            return vm.build_str(is_ascii, &mut |vm, out| spec.put_text(this.view(vm).alphabet(), this.bytes(vm), out));
        }
    };
    raise!(vm, ValueError, "{} not allowed in string format specifier", refused)
}

/// Where the values of a template's fields come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Arguments(Args<'a>),
    Mapping(Handle<'a>),
}

struct Formatter<'a> {
    template: Handle<'a, Str>,
    source: Source<'a>,
    /// How many fields have been numbered automatically.
    automatic: usize,
    manual: bool,
}

/// `str.format` and `str.format_map`
pub fn fill_template<'s>(template: Handle<Str>, source: Source, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    /// A spec may have fields, but theirs may not.
    const LEVELS: u8 = 2;
    Formatter { template, source, automatic: 0, manual: false }.expand(0..template.bytes(vm).len(), LEVELS, vm)
}

impl Formatter<'_> {
    fn expand<'s>(&mut self, mut rest: Range<usize>, levels: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if levels == 0 {
            return raise!(vm, ValueError, "Max string recursion exceeded");
        }
        let out = Builder::with_capacity(rest.len() + 32, vm)?;
        while !rest.is_empty() {
            let piece = template::next_piece(self.template.bytes(vm), &mut rest);
            let piece = piece.map_err(|message| vm.raise_text(ValueError, message))?;
            out.push_part(self.template, piece.literal, vm)?;
            if let Some(field) = piece.field {
                vm.scope(|vm| out.push_text(self.render(field, levels, vm)?, vm))?;
            }
        }
        out.finish_str(vm)
    }

    fn render<'s>(&mut self, field: Replacement, levels: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let value = self.look_up(field.name, vm)?;
        let value = match field.conversion {
            None | Some(0) => value,
            Some(0x61) => value.ascii(vm)?.any(),
            Some(0x72) => value.repr(vm)?.any(),
            Some(0x73) => value.str(vm)?.any(),
            Some(code) => return raise!(vm, ValueError, "Unknown conversion specifier {}", show_code(code, vm)?),
        };
        let spec = if field.nested {
            self.expand(field.spec, levels - 1, vm)?
        } else {
            vm.substring(self.template, field.spec)?
        };
        value.format(spec, vm)
    }

    /// The number that a part of the template spells, if it is all digits.
    fn number(&self, range: Range<usize>, vm: &mut Vm) -> Result<Option<usize>> {
        let mut text = part(self.template.bytes(vm), range);
        match spec::take_integer(&mut text) {
            Ok(number) => Ok(number.filter(|_| text.is_empty())),
            Err(_) => raise!(vm, ValueError, "Too many decimal digits in format string"),
        }
    }

    fn look_up<'s>(&mut self, mut name: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let first = template::argument_name(self.template.bytes(vm), &mut name);
        let value = self.argument(first, vm)?;
        let value = vm.local(value.get(vm));
        while !name.is_empty() {
            let access = template::next_access(self.template.bytes(vm), &mut name);
            let access = access.map_err(|message| vm.raise_text(ValueError, message))?;
            vm.scope(|vm| {
                let (owner, key) = (value.handle(vm), vm.substring(self.template, access.name.clone())?);
                value.set(if access.is_attribute {
                    owner.get_attribute(vm.intern(key)?, vm)?
                } else if let Some(index) = self.number(access.name, vm)? {
                    owner.get_item(vm.new_int(index as i64)?, vm)?
                } else {
                    owner.get_item(key.any(), vm)?
                });
                Ok(())
            })?;
        }
        Ok(value.handle(vm))
    }

    fn argument<'s>(&mut self, name: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(index) = (if name.is_empty() { Some(self.automatic) } else { self.number(name.clone(), vm)? }) else {
            let key = vm.substring(self.template, name)?;
            return match self.source {
                Source::Mapping(mapping) => mapping.get_item(key.any(), vm),
                Source::Arguments(args) => match args.find(usize::MAX, key.bytes(vm), vm) {
                    Some(value) => Ok(vm.root(value.get(vm))),
                    None => Err(vm.raise_with(KeyError, key.any())),
                },
            };
        };
        self.automatic += usize::from(name.is_empty());
        self.manual |= !name.is_empty();
        if self.manual && self.automatic > 0 {
            let mut ways = ["manual field specification", "automatic field numbering"];
            ways.swap(0, usize::from(!name.is_empty()));
            return raise!(vm, ValueError, "cannot switch from {} to {}", ways[0], ways[1]);
        }
        let Source::Arguments(args) = self.source else {
            return raise!(vm, ValueError, "Format string contains positional fields");
        };
        match args.positional().get(index) {
            Some(value) => Ok(vm.root(value.get(vm))),
            None => raise!(vm, IndexError, "Replacement index {} out of range for positional args tuple", index),
        }
    }
}
