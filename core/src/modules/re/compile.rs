//! Turns a pattern into instructions in one pass, with no tree.

use core::ops::Range;

use anthill_unicode::Case;

use super::code::*;
use super::reader::Reader;
use crate::prelude::*;

const IGNORECASE: u32 = 2;
const LOCALE: u32 = 4;
const MULTILINE: u32 = 8;
const DOTALL: u32 = 16;
const UNICODE: u32 = 32;
const VERBOSE: u32 = 64;
const ASCII: u32 = 256;
const ALPHABETS: u32 = ASCII | LOCALE | UNICODE;
/// The letter of each flag, by the number of its bit.
const FLAG_LETTERS: &[u8] = b"\xFFiLmsux\xFFa";
/// So that a distance or a group's number fits any operand.
const MOST_WORDS: usize = 1 << 22;
/// No character above this is a third case of another.
const LAST_ODD_CASE: u32 = 0x212B;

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
        &mut self.0.storage().limbs_mut(vm)[..self.len()]
    }

    fn insert(&self, at: usize, words: &[u32], vm: &mut Vm) -> Result<()> {
        let end = self.len();
        if end >= MOST_WORDS {
            return raise!(vm, OverflowError, "regular expression code size limit exceeded");
        }
        self.0.extend(4 * words.len(), vm)?;
        let all = self.all(vm);
        all.copy_within(at..end, at + words.len());
        all[at..at + words.len()].copy_from_slice(words);
        Ok(())
    }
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
        let (foreign, own, kind) = if is_str { ("LOCALE", "UNICODE", "str") } else { ("UNICODE", "LOCALE", "bytes") };
        if this.flags & if is_str { LOCALE } else { UNICODE } != 0 {
            return raise!(this.source.vm, ValueError, "cannot use {} flag with a {} pattern", foreign, kind);
        } else if this.flags & ALPHABETS > ASCII {
            return raise!(this.source.vm, ValueError, "ASCII and {} flags are incompatible", own);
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
        let (mut width, mut last_jump) = (OPEN, 0);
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
        while last_jump != 0 {
            last_jump = self.land(last_jump);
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
        let greed = if self.source.accept(b'?') { LAZY } else { POSSESSIVE * u32::from(self.source.accept(b'+')) };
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
                self.insert(
                    start,
                    &[instruction(ENTER, register as usize), instruction(LOOP, size + 5), min, max, details],
                )?;
                self.emit(JUMP_BACK, size as u32 + 4)?;
            }
            self.fence_if(greed == POSSESSIVE, start)?;
        }
        Ok(Width(width.0.saturating_mul(min), width.1.saturating_mul(max)))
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
                self.push(if self.flags & DOTALL != 0 { &[] } else { &[10, 10] })?;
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

    /// A character in a set, or `NONE` and the letter of a class.
    fn member(&mut self, set_position: usize) -> Result<[u32; 2]> {
        let start = self.source.at;
        let character = match self.source.take() {
            None => return Err(self.source.fail(set_position, packed!("unterminated character set"))),
            Some(0x5C) => match self.source.escaped()? {
                letter if is_class(letter) => return Ok([NONE, letter]),
                letter => self.source.escape(start, letter)?,
            },
            Some(character) => character,
        };
        Ok([character; 2])
    }

    fn set(&mut self, position: usize) -> Result<Width> {
        let (start, mode) = (self.code.len(), self.mode() | if self.source.accept(b'^') { NEGATED } else { 0 });
        while self.code.len() == start || !self.source.accept(b']') {
            let member_position = self.source.at;
            let [low, mut high] = self.member(position)?;
            if !self.source.rest().starts_with(b"-]") && self.source.accept(b'-') {
                [high, _] = self.member(position)?;
                if high == NONE || high < low {
                    return Err(self.source.fail(member_position, packed!("bad character range {}")));
                }
            }
            self.push(&[low, high])?;
            // Matching tries a character's folded form and the upper case of that, which misses any third case.
            if mode & (CASELESS | WIDE) == CASELESS | WIDE && low != NONE {
                for character in low..high.min(LAST_ODD_CASE).max(low) + 1 {
                    let folded = fold(character, mode);
                    if character != folded && character != in_case(folded, Case::Upper, mode) {
                        self.push(&[folded; 2])?;
                    }
                }
            }
        }
        self.finish_set(start, mode)
    }

    /// Makes a set of the pairs from `start` on.
    fn finish_set(&mut self, start: usize, mode: u32) -> Result<Width> {
        let pairs = &self.code.all(self.source.vm)[start..];
        let mut head = [instruction(SET, SET_HEAD + pairs.len()), mode, 0, 0, 0, 0];
        for character in 0..0x80 {
            head[2 + (character >> 5) as usize] |= u32::from(in_pairs(pairs, character, mode)) << (character & 31);
        }
        self.insert(start, &head).map(|()| ONE)
    }

    /// The width of a group that may be referred to here.
    fn closed_width(&mut self, group: u32, position: usize) -> Result<Width> {
        let widths = self.widths.all(self.source.vm).as_chunks().0;
        match widths.get(group as usize - 1).map_or(OPEN, |&[min, max]| Width(min, max)) {
            OPEN => Err(self.source.fail(position, packed!("cannot refer to an open group"))),
            _ if group > self.groups_outside => {
                Err(self.fail_here(packed!("cannot refer to group defined in the same lookbehind subpattern")))
            }
            width => Ok(width),
        }
    }

    fn same_as(&mut self, group: u32, position: usize) -> Result<Width> {
        self.emit(SAME_AS, group << 2 | self.mode())?;
        self.closed_width(group, position)
    }

    fn known_group(&mut self, name: Range<usize>) -> Result<u32> {
        self.source
            .group_named(name.clone(), None)?
            .ok_or_else(|| self.source.quote(name, packed!("unknown group name {r}")))
    }

    /// What follows a `(`. A comment and global flags have no width.
    fn group(&mut self, is_first: bool) -> Result<Option<Width>> {
        let (position, start, outer_flags) = (self.source.at - 1, self.code.len(), self.flags);
        let width = match if self.source.accept(b'?') { self.extension(position)? } else { b'c' } {
            b'#' if self.skip_to(b')')? => return Ok(None),
            b'#' => return Err(self.source.fail(position, packed!("missing ), unterminated comment"))),
            b')' if is_first => return Ok(None),
            b')' => return Err(self.source.fail(position, packed!("global flags not at the start of the expression"))),
            b'r' => {
                let name = self.source.name(")", "group")?;
                let group = self.known_group(name.clone())?;
                return self.same_as(group, name.start).map(Some);
            }
            b'c' => {
                let index = self.widths.len();
                self.widths.insert(index, &[OPEN.0, OPEN.1], self.source.vm)?;
                self.emit(SAVE, index as u32 + 2)?;
                let width = self.alternatives(false)?;
                self.widths.all(self.source.vm)[index..index + 2].copy_from_slice(&[width.0, width.1]);
                self.emit(SAVE, index as u32 + 3)?;
                width
            }
            b'(' => self.conditional()?,
            kind @ (b':' | b'>') => {
                let width = self.alternatives(false)?;
                self.fence_if(kind == b'>', start)?;
                width
            }
            kind => self.look_around(kind & 0x80 != 0, kind & 0x7F == b'!')?,
        };
        self.flags = outer_flags;
        if self.source.accept(b')') {
            Ok(Some(width))
        } else {
            Err(self.source.fail(position, packed!("missing ), unterminated subpattern")))
        }
    }

    /// Reads what follows `(?`, and returns its sign: `c` for a capture, `r` for a reference by name, `)` for
    /// global flags, and with the top bit set for a look-behind.
    #[inline(never)]
    fn extension(&mut self, position: usize) -> Result<u8> {
        let (sign, size) = match *self.source.rest() {
            [sign @ (b':' | b'>' | b'#' | b'(' | b'=' | b'!'), ..] => (sign, 1),
            [b'<', sign @ (b'=' | b'!'), ..] => (sign | 0x80, 2),
            [b'P', b'=', ..] => (b'r', 2),
            [b'P', b'<', ..] => (b'c', 2),
            [letter, ..] if letter == b'-' || FLAG_LETTERS.contains(&letter) => return self.inline_flags(),
            _ => {
                let _ = self.source.accept(b'P') || self.source.accept(b'<');
                self.source.accept(b'\\');
                return Err(match self.source.take() {
                    Some(_) => self.source.fail(position + 1, packed!("unknown extension {}")),
                    None => self.fail_here(packed!("unexpected end of pattern")),
                });
            }
        };
        self.source.at += size;
        if sign == b'c' {
            let (name, new) = (self.source.name(">", "group")?, self.groups() + 1);
            if let Some(old) = self.source.group_named(name.clone(), Some(new))? {
                let arguments = [self.source.substring(name.clone())?.into(), new.into(), old.into()];
                let template = packed!("redefinition of group name {r} as group {}; was group {}");
                return Err(self.source.complain(name.start, template, &arguments));
            }
        }
        Ok(sign)
    }

    /// Reads flags and sets them. Returns the `:` or the `)` after them.
    fn inline_flags(&mut self) -> Result<u8> {
        let (mut on, mut off, mut is_removing) = (0, 0, false);
        let objection = loop {
            let byte = self.source.peek().unwrap_or(0);
            let flag = FLAG_LETTERS.iter().position(|&letter| letter == byte).map_or(0, |bit| 1 << bit);
            if flag == 0 && !(byte == b':' && (off != 0 || !is_removing) || matches!(byte, b'-' | b')') && !is_removing)
            {
                let next = crate::text::utf8::first(self.source.rest()).map_or(0, |(next, _)| next);
                return Err(self.fail_here(match (is_removing, off) {
                    _ if anthill_unicode::has(next, anthill_unicode::property::ALPHA) => packed!("unknown flag"),
                    (false, _) => packed!("missing -, : or )"),
                    (true, 0) => packed!("missing flag"),
                    (true, _) => packed!("missing :"),
                }));
            } else if byte == b':' && on & off != 0 {
                break "flag turned on and off";
            }
            self.source.at += 1;
            match (byte, self.source.is_str()) {
                (b'-', _) => is_removing = true,
                (b':' | b')', _) => {
                    let replaced = if byte == b':' && on & ALPHABETS != 0 { ALPHABETS } else { 0 };
                    self.flags = self.flags & !(off | replaced) | on;
                    return Ok(byte);
                }
                _ if is_removing && flag & ALPHABETS != 0 => break "cannot turn off flags 'a', 'u' and 'L'",
                _ if is_removing => off |= flag,
                (b'L', true) => break "cannot use 'L' flag with a str pattern",
                (b'u', false) => break "cannot use 'u' flag with a bytes pattern",
                _ if flag & ALPHABETS != 0 && on & ALPHABETS & !flag != 0 => {
                    break "flags 'a', 'u' and 'L' are incompatible";
                }
                _ => on |= flag,
            }
        };
        Err(self.source.complain(self.source.at, packed!("bad inline flags: {}"), &[objection.into()]))
    }

    fn look_around(&mut self, is_behind: bool, is_negative: bool) -> Result<Width> {
        let (start, outside) = (self.code.len(), self.groups_outside);
        self.emit(FENCE, 0)?;
        if is_behind {
            self.groups_outside = outside.min(self.groups());
            self.push(&[BEHIND.into(), 0])?;
        }
        let Width(min, max) = self.alternatives(false)?;
        self.groups_outside = outside;
        if is_behind && self.source.peek().is_some() {
            if min != max || min == NONE {
                let message = packed!(if min == NONE {
                    "looks too much behind"
                } else {
                    "look-behind requires fixed-width pattern"
                });
                return Err(self.source.complain(usize::MAX, message, &[]));
            }
            self.code.all(self.source.vm)[start + 2] = min;
        }
        self.emit(CUT, 1)?;
        if is_negative {
            self.emit(FAIL, 0)?;
            self.land(start);
        }
        Ok(EMPTY)
    }

    fn conditional(&mut self) -> Result<Width> {
        let name = self.source.name(")", "group")?;
        let group = match self.source.numeral(name.clone()) {
            Some(0) => return Err(self.source.fail(name.start, packed!("bad group number"))),
            Some(group) => group,
            None => self.known_group(name.clone())?,
        };
        if group > self.furthest_condition.0 {
            self.furthest_condition = (group, name);
        }
        if self.groups_outside != NONE {
            self.closed_width(group, self.source.at)?;
        }
        let test = self.code.len();
        self.push(&[IF_GROUP.into(), group])?;
        let (yes, jump) = (self.sequence(false)?, self.code.len());
        self.emit(JUMP, 0)?;
        self.land(test);
        let no = if self.source.accept(b'|') { self.sequence(false)? } else { EMPTY };
        self.land(jump);
        if self.source.peek() == Some(b'|') {
            return Err(self.fail_here(packed!("conditional backref with more than two branches")));
        }
        Ok(yes.or(no))
    }
}

fn is_class(letter: u32) -> bool {
    matches!(letter.min(0x80) as u8 | 0x20, b'd' | b's' | b'w')
}
