//! Writes a report's text, with a margin before each line, and without allocating if it goes to the console.

use core::ops::Range;

use heapless::Vec;

use crate::console::Output;
use crate::error::{Argument, Packed, Template};
use crate::features::{HAS_OS, WHOLE_LANGUAGE};
use crate::prelude::*;
use crate::text::{decimal, part, utf8};

pub struct Page<'h> {
    output: Output<'h>,
    /// How many exception groups the text is in.
    pub depth: usize,
    /// What the margin of the next line is marked with, inside a group.
    pub mark: &'static [u8],
    pub is_coloured: bool,
    is_at_margin: bool,
    pending: Vec<u8, 64>,
}

pub type Finder<'f> = &'f dyn for<'v> Fn(&'v Vm) -> &'v [u8];

impl<'h> Page<'h> {
    pub fn new(output: Output<'h>) -> Self {
        Page { output, depth: 0, mark: b"| ", is_coloured: false, is_at_margin: true, pending: Vec::new() }
    }

    fn push(&mut self, byte: u8, vm: &mut Vm) -> Result<()> {
        if WHOLE_LANGUAGE && core::mem::take(&mut self.is_at_margin) && self.depth > 0 {
            self.repeat(b' ', 2 * self.depth, vm)?;
            let mark = core::mem::replace(&mut self.mark, b"| ");
            self.text(mark, vm)?;
        }
        if utf8::starts_char(byte) && self.pending.len() + 4 > self.pending.capacity() {
            self.flush(vm)?;
        }
        let _room_was_made = self.pending.push(byte);
        self.is_at_margin = byte == b'\n';
        if self.is_at_margin { self.flush(vm) } else { Ok(()) }
    }

    fn flush(&mut self, vm: &mut Vm) -> Result<()> {
        let result = match utf8::validate(&self.pending) {
            Ok(()) => self.output.write(&self.pending, vm),
            Err(_) => vm.scope(|vm| self.output.write_str(vm.new_str_from_utf8(&self.pending)?, vm)),
        };
        self.pending.clear();
        result
    }

    pub fn text(&mut self, text: &[u8], vm: &mut Vm) -> Result<()> {
        text.iter().try_for_each(|&byte| self.push(byte, vm))
    }

    pub fn repeat(&mut self, byte: u8, count: usize, vm: &mut Vm) -> Result<()> {
        (0..count).try_for_each(|_| self.push(byte, vm))
    }

    /// Writes text that is in the heap, and so is found anew for each byte.
    pub fn found(&mut self, find: Finder, vm: &mut Vm) -> Result<()> {
        let mut index = 0;
        while let Some(&byte) = find(vm).get(index) {
            self.push(byte, vm)?;
            index += 1;
        }
        Ok(())
    }

    /// Writes those of the bytes in `range` that there are.
    #[inline(never)]
    pub fn part(&mut self, text: Handle<Str>, range: Range<usize>, vm: &mut Vm) -> Result<()> {
        self.found(&|vm| part(text.bytes(vm), range.start..range.end.min(text.bytes(vm).len())), vm)
    }

    /// A template with no fields.
    #[inline(never)]
    pub fn write(&mut self, template: Packed, vm: &mut Vm) -> Result<()> {
        self.say(template, &[], vm)
    }

    /// A template with one field, for an object.
    #[inline(never)]
    pub fn show(&mut self, template: Packed, object: Handle, vm: &mut Vm) -> Result<()> {
        self.say(template, &[object.into()], vm)
    }

    /// Each `%` stands for the next argument, as `str` gives it. `{` and `}` begin and end a coloured part.
    #[inline(never)]
    pub fn say(&mut self, template: Packed, arguments: &[Argument], vm: &mut Vm) -> Result<()> {
        template.read(|template| self.fill_in(template, arguments, vm))
    }

    fn fill_in(&mut self, template: &str, arguments: &[Argument], vm: &mut Vm) -> Result<()> {
        let mut arguments = arguments.iter();
        for byte in template.bytes() {
            match (byte, if byte == b'%' { arguments.next() } else { None }) {
                (_, Some(Argument::Text(text))) => self.text(text, vm)?,
                (_, Some(&Argument::Number(number))) => {
                    self.text(decimal(number as usize, &mut Default::default()), vm)?
                }
                (_, Some(Argument::Object(object))) => vm.scope(|vm| self.part(object.str(vm)?, 0..usize::MAX, vm))?,
                (b'{' | b'}', _) if !(HAS_OS && self.is_coloured) => {}
                (b'{', _) => self.text(b"\x1b[35m", vm)?,
                (b'}', _) => self.text(b"\x1b[0m", vm)?,
                _ => self.push(byte, vm)?,
            }
        }
        Ok(())
    }
}
