//! Whatever is in parentheses: groups, references to them, flags, look-arounds and conditions.

use super::*;

/// The letter of each flag, by the number of its bit.
const FLAG_LETTERS: &[u8] = b"\xFFiLmsux\xFFa";

/// What a `(` begins.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Capture,
    /// `(?:`, perhaps with flags.
    Plain,
    Atomic,
    Comment,
    Condition,
    GlobalFlags,
    Reference,
    Ahead,
    NotAhead,
    Behind,
    NotBehind,
}

impl<'a, 's: 'a> Compiler<'a, 's> {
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

    pub(super) fn same_as(&mut self, group: u32, position: usize) -> Result<Width> {
        self.emit(SAME_AS, group << 2 | self.mode())?;
        self.closed_width(group, position)
    }

    fn known_group(&mut self, name: Range<usize>) -> Result<u32> {
        self.source
            .group_named(name.clone(), None)?
            .ok_or_else(|| self.source.quote(name, packed!("unknown group name {r}")))
    }

    /// What follows a `(`. A comment and global flags have no width.
    pub(super) fn group(&mut self, is_first: bool) -> Result<Option<Width>> {
        let (position, start, outer_flags) = (self.source.at - 1, self.code.len(), self.flags);
        let opening = if self.source.accept(b'?') { self.extension(position)? } else { Opening::Capture };
        let width = match opening {
            Opening::Comment if self.skip_to(b')')? => return Ok(None),
            Opening::Comment => return Err(self.source.fail(position, packed!("missing ), unterminated comment"))),
            Opening::GlobalFlags if is_first => return Ok(None),
            Opening::GlobalFlags => {
                return Err(self.source.fail(position, packed!("global flags not at the start of the expression")));
            }
            Opening::Reference => {
                let name = self.source.name(")", "group")?;
                let group = self.known_group(name.clone())?;
                return self.same_as(group, name.start).map(Some);
            }
            Opening::Capture => {
                let index = self.widths.len();
                self.widths.insert(index, &[OPEN.0, OPEN.1], self.source.vm)?;
                self.emit(SAVE, index as u32 + 2)?;
                let width = self.alternatives(false)?;
                self.widths.all(self.source.vm)[index..index + 2].copy_from_slice(&[width.0, width.1]);
                self.emit(SAVE, index as u32 + 3)?;
                width
            }
            Opening::Condition => self.conditional()?,
            Opening::Plain | Opening::Atomic => {
                let width = self.alternatives(false)?;
                self.fence_if(opening == Opening::Atomic, start)?;
                width
            }
            _ => self.look_around(opening)?,
        };
        self.flags = outer_flags;
        if self.source.accept(b')') {
            Ok(Some(width))
        } else {
            Err(self.source.fail(position, packed!("missing ), unterminated subpattern")))
        }
    }

    /// Reads what follows `(?`.
    #[inline(never)]
    fn extension(&mut self, position: usize) -> Result<Opening> {
        let (opening, size) = match *self.source.rest() {
            [b':', ..] => (Opening::Plain, 1),
            [b'>', ..] => (Opening::Atomic, 1),
            [b'#', ..] => (Opening::Comment, 1),
            [b'(', ..] => (Opening::Condition, 1),
            [b'=', ..] => (Opening::Ahead, 1),
            [b'!', ..] => (Opening::NotAhead, 1),
            [b'<', b'=', ..] => (Opening::Behind, 2),
            [b'<', b'!', ..] => (Opening::NotBehind, 2),
            [b'P', b'=', ..] => (Opening::Reference, 2),
            [b'P', b'<', ..] => (Opening::Capture, 2),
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
        if opening == Opening::Capture {
            let (name, new) = (self.source.name(">", "group")?, self.groups() + 1);
            if let Some(old) = self.source.group_named(name.clone(), Some(new))? {
                let arguments = [self.source.substring(name.clone())?.into(), new.into(), old.into()];
                let template = packed!("redefinition of group name {r} as group {}; was group {}");
                return Err(self.source.complain(name.start, template, &arguments));
            }
        }
        Ok(opening)
    }

    /// Reads flags and the `:` or the `)` after them, and sets them.
    fn inline_flags(&mut self) -> Result<Opening> {
        let (mut on, mut off, mut is_removing) = (0, 0, false);
        let objection = loop {
            let byte = self.source.peek().unwrap_or(0);
            let flag = FLAG_LETTERS.iter().position(|&letter| letter == byte).map_or(0, |bit| 1 << bit);
            let may_end = if is_removing { byte == b':' && off != 0 } else { matches!(byte, b':' | b'-' | b')') };
            if flag == 0 && !may_end {
                let next = crate::text::utf8::first(self.source.rest()).map_or(0, |(next, _)| next);
                return Err(self.fail_here(match (is_removing, off) {
                    _ if anthill_unicode::has(next, anthill_unicode::property::ALPHA) => packed!("unknown flag"),
                    (false, _) => packed!("missing -, : or )"),
                    (true, 0) => packed!("missing flag"),
                    (true, _) => packed!("missing :"),
                }));
            } else if byte == b':' && on & off != 0 {
                break packed!("flag turned on and off");
            }
            self.source.at += 1;
            match (byte, self.source.is_str()) {
                (b'-', _) => is_removing = true,
                (b':' | b')', _) => {
                    let replaced = if byte == b':' && on & ALPHABETS != 0 { ALPHABETS } else { 0 };
                    self.flags = self.flags & !(off | replaced) | on;
                    return Ok(if byte == b':' { Opening::Plain } else { Opening::GlobalFlags });
                }
                _ if is_removing && flag & ALPHABETS != 0 => break packed!("cannot turn off flags 'a', 'u' and 'L'"),
                _ if is_removing => off |= flag,
                (b'L', true) => break packed!("cannot use 'L' flag with a str pattern"),
                (b'u', false) => break packed!("cannot use 'u' flag with a bytes pattern"),
                _ if flag & ALPHABETS != 0 && on & ALPHABETS & !flag != 0 => {
                    break packed!("flags 'a', 'u' and 'L' are incompatible");
                }
                _ => on |= flag,
            }
        };
        Err(self.source.complain(self.source.at, packed!("bad inline flags: {}"), &[objection.into()]))
    }

    fn look_around(&mut self, opening: Opening) -> Result<Width> {
        let is_behind = matches!(opening, Opening::Behind | Opening::NotBehind);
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
        if matches!(opening, Opening::NotAhead | Opening::NotBehind) {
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
