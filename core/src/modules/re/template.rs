//! Replacement templates, such as `\2-\g<name>`. One is read into a list of texts with group numbers between them.

use core::ops::Range;

use super::reader::Reader;
use crate::prelude::*;
use crate::text::{Sink, utf8};
use crate::types::buffer::Buffer;

const BACKSLASH: u32 = b'\\' as u32;

impl<'a, 's: 'a> Reader<'a, 's> {
    /// Reads the whole text as a template for a pattern with so many `groups`.
    pub fn template(&mut self, groups: u32) -> Result<Handle<'s, List>> {
        let (pieces, literal) = (self.vm.new_list(&[])?, Builder::new(self.vm)?);
        loop {
            let group = self.literal(&literal, groups)?;
            self.vm.scope(|vm| {
                pieces.push(vm.copy_part(literal.storage().into(), 0..literal.len())?, vm)?;
                group.map_or(Ok(()), |group| pieces.push(vm.new_int(group.into())?, vm))
            })?;
            if group.is_none() {
                return Ok(pieces);
            }
            literal.truncate(0);
        }
    }

    /// Adds to `out` the text up to the end or the next group, which it returns.
    fn literal(&mut self, out: &Builder, groups: u32) -> Result<Option<u32>> {
        while let (start, Some(mut character)) = (self.at, self.take()) {
            if character == BACKSLASH {
                let letter = self.escaped()?;
                if let Some(group) = self.group_reference(letter, groups)? {
                    return Ok(Some(group));
                }
                character = self.simple_escape(start, letter)?;
                // An escape that means nothing keeps its backslash.
                if character == letter && !matches!(letter.min(0x80) as u8, b'\\' | b'0'..=b'7') {
                    out.push(b"\\", self.vm)?;
                }
            }
            let (encoded, byte) = (utf8::encode(character), [character as u8]);
            out.push(if self.is_str() { &encoded } else { &byte }, self.vm)?;
        }
        Ok(None)
    }

    /// The group that an escape stands for, if any. Its `letter` has been taken.
    fn group_reference(&mut self, letter: u32, groups: u32) -> Result<Option<u32>> {
        let (digits, group) = match letter.min(0x80) as u8 {
            b'1'..=b'9' => {
                let (start, group) = (self.at - 1, self.group_number());
                (start..self.at, group)
            }
            b'g' if !self.accept(b'<') => return Err(self.fail(self.at, packed!("missing <"))),
            b'g' => {
                let name = self.name(">", "group")?;
                let group = match self.numeral(name.clone()) {
                    None => self.group_named(name.clone(), None)?,
                    number => number,
                };
                if group.is_none() {
                    return raise!(self.vm, IndexError, "unknown group name {r}", self.substring(name)?);
                }
                (name, group)
            }
            _ => return Ok(None),
        };
        if group > Some(groups) { Err(self.quote(digits, packed!("invalid group reference {}"))) } else { Ok(group) }
    }
}

/// Adds a parsed template to `out`, given where each group is.
pub fn expand(
    template: Handle<List>,
    subject: Buffer,
    locate: &dyn Fn(usize, &Vm) -> Option<Range<usize>>,
    out: &Builder,
    vm: &mut Vm,
) -> Result<()> {
    let mut write = |vm: &Vm, out: &mut Sink| {
        for piece in template.view(vm).items().iter().map(Field::get) {
            out.put(match piece.as_small() {
                Some(group) => subject.part(locate(group as usize, vm).unwrap_or(0..0), vm),
                None => piece.contents().unwrap_or(&[]),
            });
        }
    };
    out.write(&mut write, vm)
}
