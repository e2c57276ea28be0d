//! `str.format` and `str.__format__`

use core::ops::Range;

use crate::prelude::*;
use crate::text::spec::{self, Align, Spec};
use crate::text::template::{Cursor, Field as Replacement};
use crate::text::{IS_LARGE, part, utf8};
use crate::types::number::{parse_spec, show_code, unknown_format_code};

/// `str.__format__`
pub fn format_str<'s>(this: Handle<Str>, spec: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let Some(spec) = parse_spec(spec, 's', this.any(), vm)? else { return this.str(vm) };
    let refused = packed!(match spec {
        _ if spec.kind != 's' => return unknown_format_code(&spec, this.any(), vm),
        Spec { sign: Some(b' '), .. } => "Space not allowed in string format specifier",
        Spec { sign: Some(_), .. } => "Sign not allowed in string format specifier",
        Spec { no_negative_zero: true, .. } => "Negative zero coercion (z) not allowed in string format specifier",
        Spec { alternate: true, .. } => "Alternate form (#) not allowed in string format specifier",
        Spec { align: Align::AfterSign, .. } => "'=' alignment not allowed in string format specifier",
        Spec { precision: None, .. } if IS_LARGE && this.bytes(vm).len() / utf8::LONGEST >= spec.width => {
            return vm.substring(this, 0..usize::MAX);
        }
        _ => return Ok(spec.lay_out(this.into(), vm)?.into_str(vm)),
    });
    raise!(vm, ValueError, refused)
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
    fn cursor<'v>(&self, rest: &'v mut Range<usize>, vm: &'v Vm) -> Cursor<'v> {
        Cursor { text: self.template.bytes(vm), rest }
    }

    fn expand<'s>(&mut self, mut rest: Range<usize>, levels: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if levels == 0 {
            return raise!(vm, ValueError, "Max string recursion exceeded");
        }
        let out = Builder::with_capacity(rest.len() + 32, vm)?;
        while !rest.is_empty() {
            let (mut literal, mut field) = (0..0, Replacement::default());
            let has_field = self.cursor(&mut rest, vm).piece(&mut literal, &mut field);
            let has_field = has_field.map_err(|message| vm.raise_text(ValueError, message))?;
            if IS_LARGE && has_field && literal.is_empty() && rest.is_empty() && out.is_empty() {
                // A lone field needs no copying.
                let text = self.render(&mut field, levels, vm)?;
                return vm.substring(text, 0..usize::MAX);
            }
            out.push_part(self.template, literal, vm)?;
            if has_field {
                vm.scope(|vm| out.push_text(self.render(&mut field, levels, vm)?, vm))?;
            }
        }
        out.finish_str(vm)
    }

    #[outlined]
    fn render<'s>(&mut self, field: &mut Replacement, levels: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let first = self.cursor(&mut field.name, vm).argument_name();
        let mut value = self.argument(first, vm)?;
        if !field.name.is_empty() {
            value = self.follow(value, &mut field.name, vm)?;
        }
        if field.conversion != 0 {
            value = match u8::try_from(field.conversion) {
                Ok(b'a') => value.ascii(vm),
                Ok(b'r') => value.repr(vm),
                Ok(b's') => value.str(vm),
                _ => raise!(vm, ValueError, "Unknown conversion specifier {}", show_code(field.conversion, vm)?),
            }?
            .any();
        }
        let spec = field.spec.clone();
        let spec = if field.nested { self.expand(spec, levels - 1, vm) } else { vm.substring(self.template, spec) };
        value.format(spec?, vm)
    }

    /// The number that a part of the template spells, if it is all digits.
    fn number(&self, range: Range<usize>, vm: &mut Vm) -> Result<Option<usize>> {
        let mut text = part(self.template.bytes(vm), range);
        match spec::take_integer(&mut text) {
            Ok(number) => Ok(number.filter(|_| text.is_empty())),
            Err(_) => raise!(vm, ValueError, "Too many decimal digits in format string"),
        }
    }

    /// Follows the attributes and keys in the rest of a field's name.
    #[inline(never)]
    fn follow<'s>(&self, value: Handle, rest: &mut Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (value, mut name) = (vm.local(value.get(vm)), 0..0);
        while rest.start < rest.end {
            let is_attribute = self.cursor(rest, vm).access(&mut name);
            let is_attribute = is_attribute.map_err(|message| vm.raise_text(ValueError, message))?;
            vm.scope(|vm| {
                let (owner, key) = (value.handle(vm), vm.substring(self.template, name.clone())?);
                value.set(if is_attribute {
                    owner.get_attribute(vm.intern(key)?, vm)?
                } else if let Some(index) = self.number(name.clone(), vm)? {
                    owner.get_item(vm.new_int(index as i64)?, vm)?
                } else {
                    owner.get_item(key.any(), vm)?
                });
                Ok(())
            })?;
        }
        Ok(value.handle(vm))
    }

    #[outlined]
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
            let message = packed!(match name.is_empty() {
                true => "cannot switch from manual field specification to automatic field numbering",
                false => "cannot switch from automatic field numbering to manual field specification",
            });
            return raise!(vm, ValueError, message);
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
