//! Runs the machine on objects in the heap.

use core::ops::Range;

use super::input::Input;
use super::machine::{Goal, Machine, Stop};
use super::{Pattern, matched::Match};
use crate::prelude::*;
use crate::text::{Alphabet, part};
use crate::types::buffer::Buffer;
use crate::types::text::Text;

/// Enough for most matches, which then allocate nothing.
const OWN_WORDS: usize = 64;

/// `object` as something that a pattern can search.
pub fn subject<'a>(object: Handle<'a>, vm: &mut Vm) -> Result<Buffer<'a>> {
    match object.get(vm).contents() {
        Some(bytes) if bytes.len() < 1 << 30 => Ok(Buffer(object)),
        Some(_) => raise!(vm, OverflowError, "string is too long for a regular expression"),
        None => raise!(vm, TypeError, "expected string or bytes-like object, got '{t}'", object),
    }
}

/// Part of a subject, as a str or a bytes.
pub fn slice<'s>(subject: Buffer, range: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let length = subject.len(vm);
    let range = range.start.min(length)..range.end.min(length);
    if subject.object().is_str() || subject.object().is::<Bytes>() {
        Text(subject.object()).part(range, vm)
    } else {
        subject.copy_part(range, vm).map(Handle::any)
    }
}

/// A pattern's progress through a subject. Positions are byte offsets.
pub struct Search<'a> {
    pub pattern: Handle<'a, Pattern>,
    pub subject: Buffer<'a>,
    pub bounds: Range<usize>,
    pub at: usize,
    pub must_advance: bool,
    own_memory: [u32; OWN_WORDS],
    /// A bytes, once the machine has outgrown that.
    more_memory: Local<'a>,
}

impl<'a> Search<'a> {
    /// Where a search from character `pos` to `endpos` is.
    pub fn bounds(
        pattern: Handle<Pattern>,
        string: Handle,
        pos: isize,
        endpos: isize,
        vm: &mut Vm,
    ) -> Result<Range<usize>> {
        let size = subject(string, vm)?.len(vm);
        match (pattern.view(vm).is_str(), string.is_str()) {
            (true, false) => return raise!(vm, TypeError, "cannot use a string pattern on a bytes-like object"),
            (false, true) => return raise!(vm, TypeError, "cannot use a bytes pattern on a string-like object"),
            _ => {}
        }
        let mut offset = |index: isize| match index.max(0) as usize {
            index if index == 0 || index >= size => index.min(size),
            index => Text(string).offset_of(index, vm),
        };
        Ok(offset(pos)..offset(endpos))
    }

    #[inline(always)]
    pub fn new<'s: 'a>(pattern: Handle<'a, Pattern>, string: Handle<'a>, bounds: Range<usize>, vm: &Vm<'s>) -> Self {
        let (subject, at, more_memory) = (Buffer(string), bounds.start, vm.local(Value::NONE));
        Search { pattern, subject, bounds, at, must_advance: false, own_memory: [0; OWN_WORDS], more_memory }
    }

    /// The machine's memory, which starts with the groups of the last match.
    pub fn registers<'v>(&'v self, vm: &'v Vm) -> &'v [u32] {
        self.more_memory.get(vm).view_as::<Bytes>().map_or(&self.own_memory, |memory| memory.limbs())
    }

    pub fn span(&self, group: usize, vm: &Vm) -> Option<Range<usize>> {
        super::machine::span(self.registers(vm), group)
    }

    /// Finds the next match, and moves past it.
    pub fn advance(&mut self, goal: Goal, vm: &mut Vm) -> Result<Option<Range<usize>>> {
        let mut machine = Machine::new(goal, self.at, self.must_advance);
        loop {
            vm.poll()?;
            match vm.scope(|vm| self.resume(&mut machine, vm)) {
                Stop::Paused => {}
                Stop::Failed => return Ok(None),
                Stop::OutOfMemory => vm.scope(|vm| self.grow(vm))?,
                Stop::Matched => {
                    let found = self.span(0, vm).unwrap_or(0..0);
                    (self.at, self.must_advance) = (found.end, found.is_empty());
                    return Ok(Some(found));
                }
            }
        }
    }

    fn resume(&mut self, machine: &mut Machine, vm: &mut Vm) -> Stop {
        let sources = [self.pattern.any(), self.subject.object()];
        let (memory, [pattern, subject]) = match self.more_memory.handle(vm).cast::<Bytes>() {
            Some(memory) => memory.limbs_mut_with(sources, vm),
            None => (&mut self.own_memory[..], sources.map(|source| source.get(vm))),
        };
        let (Some(pattern), Some(text)) = (pattern.view_as::<Pattern>(), subject.contents()) else {
            return Stop::Failed;
        };
        let (prefix, last_group) = (pattern.prefix.get().map(u32::to_ne_bytes), 2 * pattern.groups.get() + 2);
        let input = Input {
            code: pattern.code.view().map_or(&[], |code| code.limbs()),
            text: text.get(..self.bounds.end).unwrap_or(text),
            alphabet: subject.view_as::<Str>().map_or(Alphabet::Bytes, Str::alphabet),
            prefix: part(prefix.as_flattened(), 0..pattern.prefix_length.get()),
            first_characters: pattern.first_characters.get(),
            last_group,
            registers: last_group + 1 + pattern.loop_registers.get(),
        };
        machine.run(&input, memory)
    }

    #[cold]
    fn grow(&mut self, vm: &mut Vm) -> Result<()> {
        let words = self.registers(vm).len();
        let larger = vm.allocate_with_tail::<Bytes>((words + words / 2 + 128).saturating_mul(4))?;
        let (to, [old]) = larger.limbs_mut_with([self.more_memory.handle(vm)], vm);
        let old = old.view_as::<Bytes>().map_or(&self.own_memory[..], Bytes::limbs);
        to.iter_mut().zip(old).for_each(|(to, &from)| *to = from);
        self.more_memory.set(larger.any());
        Ok(())
    }

    /// The next match, as an object.
    pub fn next<'s>(&mut self, goal: Goal, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Match>>> {
        self.advance(goal, vm)?.map(|_| Match::create(self, vm)).transpose()
    }
}
