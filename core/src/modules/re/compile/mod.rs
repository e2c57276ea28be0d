//! Turns a pattern into instructions in one pass, with no tree.

mod groups;
mod sets;

use core::ops::Range;

use super::code::*;
use super::reader::Reader;
use crate::prelude::*;
use crate::text::{IS_LARGE, tail};

const IGNORECASE: u32 = 2;
const LOCALE: u32 = 4;
const MULTILINE: u32 = 8;
const DOTALL: u32 = 16;
const UNICODE: u32 = 32;
const VERBOSE: u32 = 64;
const ASCII: u32 = 256;
const ALPHABETS: u32 = ASCII | LOCALE | UNICODE;
/// So that a distance or a group's number fits any operand.
const MOST_WORDS: usize = 1 << 22;

/// The least and the most characters that something matches. Both saturate.
#[derive(Clone, Copy, PartialEq)]
struct Width(u32, u32);

const EMPTY: Width = Width(0, 0);
const ONE: Width = Width(1, 1);
/// The width of a group that has not been closed, and of no alternatives.
const OPEN: Width = Width(NONE, 0);

impl Width {
    fn or(self, other: Width) -> Width {
        Width(self.0.min(other.0), self.1.max(other.1))
    }
}

/// A growing run of words.
pub struct Words<'s>(pub Builder<'s>);

impl Words<'_> {
    fn len(&self) -> usize {
        self.0.len() / 4
    }

    #[inline(never)]
    fn all<'v>(&self, vm: &'v mut Vm) -> &'v mut [u32] {
        self.0.storage().limbs_mut(vm).get_mut(..self.len()).unwrap_or(&mut [])
    }

    fn insert(&self, at: usize, words: &[u32], vm: &mut Vm) -> Result<()> {
        let end = self.len();
        if end >= MOST_WORDS {
            return raise!(vm, OverflowError, "regular expression code size limit exceeded");
        }
        self.0.extend(4 * words.len(), vm)?;
        let storage = self.0.storage();
        vm.copy_to_place(|vm| {
            (Some((storage.get(vm), 4 * (at + words.len())..self.0.len())), tail(self.0.bytes(vm), 4 * at))
        });
        self.all(vm).iter_mut().skip(at).zip(words).for_each(|(place, &word)| *place = word);
        Ok(())
    }
}

#[inline(never)]
fn times(characters: u32, count: u32) -> u32 {
    characters.saturating_mul(count)
}

fn instruction(operation: u8, operand: usize) -> u32 {
    (operand as u32) << 8 | u32::from(operation)
}

pub struct Compiler<'a, 's> {
    source: Reader<'a, 's>,
    pub code: Words<'s>,
    /// The width of each group.
    widths: Words<'s>,
    pub flags: u32,
    pub loop_registers: u32,
    /// How many groups began before the outermost look-behind that is being read, or `NONE`.
    groups_outside: u32,
    /// The highest group that a condition names, and where.
    furthest_condition: (u32, Range<usize>),
}

impl<'a, 's: 'a> Compiler<'a, 's> {
    pub fn run(source: Reader<'a, 's>, flags: u32) -> Result<Self> {
        let (code, widths) = (Words(Builder::new(source.vm)?), Words(Builder::new(source.vm)?));
        let mut this = Compiler {
            source,
            code,
            widths,
            flags,
            loop_registers: 0,
            groups_outside: NONE,
            furthest_condition: (0, 0..0),
        };
        this.alternatives(true)?;
        let is_str = this.source.is_str();
        this.flags |= if is_str && this.flags & ASCII == 0 { UNICODE } else { 0 };
        let is_foreign = this.flags & if is_str { LOCALE } else { UNICODE } != 0;
        if is_foreign || this.flags & ALPHABETS > ASCII {
            let complaint = packed!(match (is_str, is_foreign) {
                (true, true) => "cannot use LOCALE flag with a str pattern",
                (false, true) => "cannot use UNICODE flag with a bytes pattern",
                (true, false) => "ASCII and UNICODE flags are incompatible",
                (false, false) => "ASCII and LOCALE flags are incompatible",
            });
            return raise!(this.source.vm, ValueError, complaint);
        } else if this.source.peek().is_some() {
            return Err(this.fail_here(packed!("unbalanced parenthesis")));
        } else if this.furthest_condition.0 > this.groups() {
            return Err(this.source.quote(this.furthest_condition.1, packed!("invalid group reference {}")));
        }
        this.emit(MATCH, 0)?;
        Ok(this)
    }

    pub fn groups(&self) -> u32 {
        self.widths.len() as u32 / 2
    }

    fn fail_here(&mut self, message: Packed) -> Raised {
        self.source.fail(self.source.at, message)
    }

    fn mode(&self) -> u32 {
        let is_wide = self.source.is_str() && self.flags & ASCII == 0;
        self.flags & IGNORECASE | u32::from(is_wide)
    }

    fn insert(&mut self, at: usize, words: &[u32]) -> Result<()> {
        self.code.insert(at, words, self.source.vm)
    }

    fn push(&mut self, words: &[u32]) -> Result<()> {
        self.insert(self.code.len(), words)
    }

    fn emit(&mut self, operation: u8, operand: u32) -> Result<()> {
        self.push(&[instruction(operation, operand as usize)])
    }

    /// Makes the instruction at `from` jump to the end of the code. Returns its old operand.
    fn land(&mut self, from: usize) -> usize {
        let (distance, jump) = (self.code.len() - from, &mut self.code.all(self.source.vm)[from]);
        (core::mem::replace(jump, instruction(*jump as u8, distance)) >> 8) as usize
    }

    fn alternatives(&mut self, mut is_first: bool) -> Result<Width> {
        self.source.vm.check_stack(" while compiling a regular expression")?;
        // Until the end is known, each jump to it holds the place of the one before.
        let (first, mut width, mut last_jump) = (self.code.len(), OPEN, 0);
        loop {
            let start = self.code.len();
            width = width.or(self.sequence(is_first)?);
            if !self.source.accept(b'|') {
                break;
            }
            self.insert(start, &[FORK.into()])?;
            self.emit(JUMP, last_jump as u32)?;
            self.land(start);
            (last_jump, is_first) = (self.code.len() - 1, false);
        }
        let is_choice = last_jump != 0;
        while last_jump != 0 {
            last_jump = self.land(last_jump);
        }
        if IS_LARGE && is_choice && width == ONE {
            self.merge_into_set(first)?;
        }
        Ok(width)
    }

    fn sequence(&mut self, mut is_first: bool) -> Result<Width> {
        let (mut total, mut last, mut last_start) = (EMPTY, EMPTY, 0);
        let mut objection = Some(packed!("nothing to repeat"));
        loop {
            self.source.vm.poll()?;
            let (position, start) = (self.source.at, self.code.len());
            let sum = Width(total.0.saturating_add(last.0), total.1.saturating_add(last.1));
            let Some(byte) = self.source.peek().filter(|byte| !matches!(byte, b'|' | b')')) else { return Ok(sum) };
            let character = self.source.take().unwrap_or(0);
            if self.flags & VERBOSE != 0 && matches!(byte, b'\t'..=b'\r' | b' ' | b'#') {
                if byte == b'#' {
                    self.skip_to(b'\n')?;
                }
            } else if let Some(bounds) = self.bounds(byte)? {
                if let Some(objection) = objection.replace(packed!("multiple repeat")) {
                    return Err(self.source.fail(position, objection));
                }
                last = self.repeat(last_start, last, bounds)?;
            } else if let Some(width) = if byte == b'(' { self.group(is_first)? } else { Some(self.atom(character)?) } {
                let is_anchor = byte != b'(' && self.code.all(self.source.vm)[start] as u8 == AT;
                objection = is_anchor.then_some(packed!("nothing to repeat"));
                (total, last, last_start, is_first) = (sum, width, start, false);
            }
        }
    }

    /// Passes the rest of a comment. Returns whether it has its `end`.
    fn skip_to(&mut self, end: u8) -> Result<bool> {
        while let Some(character) = self.source.take() {
            if character == end.into() {
                return Ok(true);
            } else if character == b'\\'.into() {
                self.source.escaped()?;
            }
        }
        Ok(false)
    }

    /// The counts of the quantifier that begins with `byte`, if it is one.
    fn bounds(&mut self, byte: u8) -> Result<Option<Width>> {
        let (start, source) = (self.source.at, &mut self.source);
        if byte != b'{' {
            return Ok(matches!(byte, b'*' | b'+' | b'?')
                .then_some(Width((byte == b'+').into(), if byte == b'?' { 1 } else { NONE })));
        }
        let min = source.number(10, usize::MAX);
        let max = if source.accept(b',') { source.number(10, usize::MAX) } else { min };
        let bounds = Width(min.unwrap_or(0), max.unwrap_or(NONE));
        if source.at == start || !source.accept(b'}') {
            source.at = start;
            Ok(None)
        } else if bounds.0 == NONE || max == Some(NONE) {
            raise!(source.vm, OverflowError, "the repetition number is too large")
        } else if bounds.0 > bounds.1 {
            Err(source.fail(start, packed!("min repeat greater than max repeat")))
        } else {
            Ok(Some(bounds))
        }
    }

    /// Repeats the code from `start` on.
    fn repeat(&mut self, start: usize, width: Width, Width(min, max): Width) -> Result<Width> {
        let greed = match self.source.peek() {
            Some(b'?') => LAZY,
            Some(b'+') => POSSESSIVE,
            _ => GREEDY,
        };
        self.source.at += usize::from(greed != GREEDY);
        let (size, first) = (self.code.len() - start, word(self.code.all(self.source.vm), start));
        if first as u8 <= SET && length(first) == size {
            self.insert(start, &[instruction(RUN, greed as usize), min, max])?;
        } else {
            // Each turn of a possessive repeat is atomic too.
            self.fence_if(greed == POSSESSIVE, start)?;
            let size = self.code.len() - start;
            if (min, max, greed) == (0, 1, GREEDY) {
                self.insert(start, &[instruction(FORK, size + 1)])?;
            } else {
                let register = self.loop_registers;
                let details = register << 2 | if width.0 == 0 { MAY_BE_EMPTY } else { 0 } | greed & LAZY;
                self.loop_registers += 2;
                let (enter, head) = (instruction(ENTER, register as usize), instruction(LOOP, LOOP_HEAD + size + 1));
                self.insert(start, &[enter, head, min, max, details])?;
                self.emit(JUMP_BACK, (LOOP_HEAD + size) as u32)?;
            }
            self.fence_if(greed == POSSESSIVE, start)?;
        }
        Ok(Width(times(width.0, min), times(width.1, max)))
    }

    fn fence_if(&mut self, is_atomic: bool, start: usize) -> Result<()> {
        if is_atomic { self.insert(start, &[FENCE.into()]).and_then(|()| self.emit(CUT, 0)) } else { Ok(()) }
    }

    /// Anything but a group. Its first `character` has been taken.
    #[inline(never)]
    fn atom(&mut self, mut character: u32) -> Result<Width> {
        let (position, start, mode) = (self.source.at - 1, self.code.len(), self.mode());
        let is_multiline = self.flags & MULTILINE != 0;
        let mut anchor = 0;
        match character.min(0x80) as u8 {
            b'^' => anchor = if is_multiline { b'^' } else { b'A' },
            b'$' => anchor = if is_multiline { b'$' } else { b'z' },
            b'[' => return self.set(position),
            b'.' => {
                self.push(if self.flags & DOTALL != 0 { &[] } else { &[b'\n' as u32; 2] })?;
                return self.finish_set(start, NEGATED);
            }
            b'\\' => {
                let letter = self.source.escaped()?;
                let byte = letter.min(0x80) as u8;
                if let b'A' | b'Z' | b'b' | b'B' = byte {
                    anchor = byte;
                } else if is_class(letter) {
                    self.push(&[NONE, letter])?;
                    return self.finish_set(start, mode & WIDE);
                } else if byte.is_ascii_digit()
                    && let Some(group) = self.source.group_number()
                {
                    if group > self.groups() {
                        return Err(self.source.fail(position + 1, packed!("invalid group reference {}")));
                    }
                    return self.same_as(group, position);
                } else {
                    character = self.source.escape(position, letter)?;
                }
            }
            _ => {}
        }
        if anchor != 0 {
            return self.emit(AT, u32::from(anchor) << 2 | mode).map(|()| EMPTY);
        } else if mode & CASELESS == 0 || character < b'A'.into() {
            self.emit(CHAR, character)?;
        } else {
            self.emit(FOLDED, fold(character, mode) << 2 | mode)?;
        }
        Ok(ONE)
    }
}

fn is_class(letter: u32) -> bool {
    matches!(letter.min(0x80) as u8 | 0x20, b'd' | b's' | b'w')
}
