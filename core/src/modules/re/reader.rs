//! What patterns and replacement templates share: escapes, group names, and errors that have a position.

use core::ops::Range;

use crate::error::Argument;
use crate::prelude::*;
use crate::text::{hex, part, search, tail, utf8};
use crate::types::buffer::Buffer;

pub struct Reader<'a, 's> {
    pub vm: &'a mut Vm<'s>,
    original: Handle<'a>,
    /// The original, read as Latin-1 if it is not a str.
    text: Handle<'a, Str>,
    /// The numbers of the groups, by name.
    pub names: Handle<'a, Dict>,
    pub at: usize,
}

impl<'a, 's: 'a> Reader<'a, 's> {
    pub fn new(original: Buffer<'a>, names: Handle<'a, Dict>, vm: &'a mut Vm<'s>) -> Result<Self> {
        let text = match original.object().cast() {
            Some(text) => text,
            None => vm.build_str(false, &mut |vm, out| {
                original.bytes(vm).iter().for_each(|&byte| out.put_char(byte.into()));
            })?,
        };
        Ok(Reader { vm, original: original.object(), text, names, at: 0 })
    }

    pub fn is_str(&self) -> bool {
        self.original.is_str()
    }

    #[inline(never)]
    pub fn part(&self, range: Range<usize>) -> &[u8] {
        part(self.text.bytes(self.vm), range)
    }

    #[inline(never)]
    pub fn rest(&self) -> &[u8] {
        tail(self.text.bytes(self.vm), self.at)
    }

    pub fn substring(&mut self, range: Range<usize>) -> Result<Handle<'s, Str>> {
        self.vm.substring(self.text, range)
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest().first().copied()
    }

    pub fn take(&mut self) -> Option<u32> {
        let (character, size) = utf8::first(self.rest())?;
        self.at += size;
        Some(character)
    }

    pub fn accept(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Reads up to `most` digits. The number saturates.
    pub fn number(&mut self, radix: u8, most: usize) -> Option<u32> {
        let (count, number) = hex::number(part(self.rest(), 0..most), radix);
        self.at += count;
        (count > 0).then_some(number)
    }

    /// Raises `re.error`. A position past the end is none.
    #[cold]
    pub fn complain(&mut self, position: usize, template: Packed, arguments: &[Argument]) -> Raised {
        let position = self.text.bytes(self.vm).get(..position).map(utf8::count);
        let (vm, original) = (&mut *self.vm, self.original);
        let mut raise = || {
            let message = vm.new_message(template, arguments)?.any();
            let position = position.map_or(Ok(Handle::NONE), |index| vm.new_int(index as i64))?;
            vm.import_member("_re_extras", "_complain")?.call(&[message, original, position], vm).map(drop)
        };
        raise().err().unwrap_or_else(|| vm.raise_class(SystemError))
    }

    /// The same, where the template's field is a part of the text.
    #[cold]
    pub fn quote(&mut self, range: Range<usize>, template: Packed) -> Raised {
        match self.substring(range.clone()) {
            Ok(quoted) => self.complain(range.start, template, &[quoted.into()]),
            Err(raised) => raised,
        }
    }

    /// The same, for the text from `start` to here.
    #[cold]
    pub fn fail(&mut self, start: usize, template: Packed) -> Raised {
        self.quote(start..self.at, template)
    }

    /// Reads the character after a backslash.
    pub fn escaped(&mut self) -> Result<u32> {
        self.take().ok_or_else(|| self.fail(self.at - 1, packed!("bad escape (end of pattern)")))
    }

    /// Reads a name and the character that ends it.
    pub fn name(&mut self, end: &str, kind: &str) -> Result<Range<usize>> {
        let (start, size) = (self.at, self.rest().iter().take_while(|&&byte| byte != end.as_bytes()[0]).count());
        self.at += size;
        if size == 0 {
            Err(self.complain(start, packed!("missing {} name"), &[kind.into()]))
        } else if self.take().is_none() {
            Err(self.complain(start, packed!("missing {}, unterminated name"), &[end.into()]))
        } else {
            Ok(start..start + size)
        }
    }

    /// The group that has this name. If there is none, `new` becomes it.
    pub fn group_named(&mut self, name: Range<usize>, new: Option<u32>) -> Result<Option<u32>> {
        let spelling = self.part(name.clone());
        if !crate::text::case::is_identifier(spelling) || !(self.is_str() || spelling.is_ascii()) {
            return Err(self.quote(name, packed!("bad character in group name {r}")));
        }
        let (text, names) = (self.text, self.names);
        self.vm.scope(|vm| {
            let name = vm.substring(text, name)?.any();
            let found = names.find(name, vm)?.and_then(Handle::as_small);
            if let (None, Some(new)) = (found, new) {
                names.insert(name, vm.new_int(new.into())?, vm)?;
            }
            Ok(found.map(|group| group as u32))
        })
    }

    /// The number that a name spells, if it is all digits.
    pub fn numeral(&mut self, name: Range<usize>) -> Option<u32> {
        let resume = core::mem::replace(&mut self.at, name.start);
        let number = self.number(10, name.len()).filter(|_| self.at == name.end);
        self.at = resume;
        number
    }

    /// Reads the group number in an escape whose first digit has been taken, unless the escape is octal.
    pub fn group_number(&mut self) -> Option<u32> {
        self.at -= 1;
        let is_octal = matches!(self.rest(), [b'0', ..] | [b'0'..=b'7', b'0'..=b'7', b'0'..=b'7', ..]);
        let number = if is_octal { None } else { self.number(10, 2) };
        self.at += usize::from(number.is_none());
        number
    }

    /// The character for an escape that began at `start`, and whose `letter` has been taken.
    pub fn simple_escape(&mut self, start: usize, letter: u32) -> Result<u32> {
        let byte = letter.min(0x80) as u8;
        if let Some(index) = search::find_byte(b"abtnvfr", byte) {
            return Ok(7 + index as u32);
        } else if let b'0'..=b'7' = byte {
            self.at -= 1;
            let number = self.number(8, 3).filter(|&number| number <= 0xFF);
            return number.ok_or_else(|| self.fail(start, packed!("octal escape value {} outside of range 0-0o377")));
        }
        if byte.is_ascii_alphanumeric() { Err(self.fail(start, packed!("bad escape {}"))) } else { Ok(letter) }
    }

    /// The same, with the escapes that only patterns have.
    pub fn escape(&mut self, start: usize, letter: u32) -> Result<u32> {
        let digits = match (letter.min(0x80) as u8, self.is_str()) {
            (b'x', _) => 2,
            (b'u', true) => 4,
            (b'U', true) => 8,
            (b'N', true) if !self.accept(b'{') => return Err(self.fail(self.at, packed!("missing {"))),
            (b'N', true) => {
                let name = self.name("}", "character")?;
                if let Some(character) = anthill_compiler::character_named(self.part(name.clone())) {
                    return Ok(character);
                }
                let name = self.substring(name)?;
                return Err(self.complain(start, packed!("undefined character name {r}"), &[name.into()]));
            }
            _ => return self.simple_escape(start, letter),
        };
        match self.number(16, digits) {
            _ if self.at < start + 2 + digits => Err(self.fail(start, packed!("incomplete escape {}"))),
            Some(character @ ..=utf8::MAX_CHAR) => Ok(character),
            _ => Err(self.fail(start, packed!("bad escape {}"))),
        }
    }
}
