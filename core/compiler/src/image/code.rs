//! The record of a function, a class body or a module.
//!
//! ```text
//!   | 3 | sections | words of instructions | padding | instructions |
//! ```
//!
//! The first byte makes it an empty entry, so that a `Word` can refer to it. Each of the sections, in the order of
//! `Section`, is its length in bytes and then varints. Offsets of instructions are stored in words, and given out
//! in bytes.

use core::ops::Range;

use super::{CodeFlags, Constant, Constants, Image, MICROPYTHON_BIT, Varints};
use crate::isa::WORD;
use crate::unpack::Summary;
use crate::word::{Word, unzigzag};

/// Set in a method's qualified name, which is then only that of its class. The word of a text is even.
pub(crate) const OF_CLASS: u32 = 1;
/// Set in the name of a variable that is not simply in the register after the last one's.
pub(crate) const HAS_PLACE: u32 = 1;

/// The first two are read each time that something is raised or a closure is made.
#[derive(Clone, Copy)]
enum Section {
    /// Start, length, target and register, innermost first. Target 0 marks an exception being handled.
    Handlers,
    /// Name, and `index << 1 | is a free variable`.
    Captures,
    /// In the order of `Fact`. The zeros at the end are left out.
    Facts,
    Constants,
    Globals,
    /// Name, with `HAS_PLACE` `register << 2 | has a range << 1 | is a cell`, and with a range its start and end.
    Variables,
    /// `words << 2 | step` for each change of line. A step of 0 is followed by a zigzag difference.
    Lines,
}

#[derive(Clone, Copy)]
enum Fact {
    Flags,
    /// `count << 1 | is defined once`
    Registers,
    Positional,
    Name,
    FirstLine,
    /// Zero if it is the same as the name. See also `OF_CLASS`.
    QualifiedName,
    Doc,
    Annotations,
    KeywordOnly,
    PositionalOnly,
}

/// A cell of a function's closure, and where the frame that makes the function has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture<'a> {
    pub name: &'a [u8],
    pub from: CaptureFrom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureFrom {
    Register(u32),
    Free(u32),
}

impl CaptureFrom {
    fn decode(number: u32) -> CaptureFrom {
        if number & 1 == 0 { CaptureFrom::Register(number >> 1) } else { CaptureFrom::Free(number >> 1) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable<'a> {
    pub name: &'a [u8],
    pub register: u32,
    pub is_cell: bool,
    /// The offsets at which it is in scope: all, unless it belongs to an inlined comprehension.
    pub range: Range<u32>,
}

/// The VM puts the exception in `register` and jumps to `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub target: u32,
    pub register: u32,
}

/// A function, class body or module. An offset counts bytes from the start of the instructions.
#[derive(Clone, Copy, Debug)]
pub struct CodeView<'a> {
    pub(super) image: Image<'a>,
    pub(super) offset: usize,
}

impl<'a> CodeView<'a> {
    /// What `Image::code` was given.
    pub fn offset(self) -> u32 {
        self.offset as u32
    }

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn section(self, section: Section) -> Varints<'a> {
        let (mut rest, mut to_skip) = (Varints(self.image.0.get(self.offset + 1..).unwrap_or_default()), section as u8);
        while let Some(length) = rest.next_inline()
            && let Some((content, after)) = rest.0.split_at_checked(length as usize)
        {
            if to_skip == 0 {
                return Varints(content);
            }
            (rest.0, to_skip) = (after, to_skip - 1);
        }
        Varints(&[])
    }

    #[inline(never)]
    fn fact(self, fact: Fact) -> u32 {
        self.section(Section::Facts).nth(fact as usize).unwrap_or(0)
    }

    pub fn name(self) -> &'a [u8] {
        self.image.text(self.fact(Fact::Name))
    }

    /// The qualified name, or only that of the class if `is_method`.
    pub fn qualifier(self) -> &'a [u8] {
        match self.fact(Fact::QualifiedName) {
            0 => self.name(),
            word => self.image.text(word & !OF_CLASS),
        }
    }

    /// Whether a dot and the name must follow the `qualifier` to make the qualified name.
    pub fn is_method(self) -> bool {
        self.fact(Fact::QualifiedName) & OF_CLASS != 0
    }

    /// The bytes of the qualified name.
    pub fn qualname(self) -> impl Iterator<Item = u8> {
        let own = self.is_method().then(|| b".".iter().chain(self.name()));
        self.qualifier().iter().chain(own.into_iter().flatten()).copied()
    }

    pub fn doc(self) -> Option<&'a [u8]> {
        let word = self.fact(Fact::Doc);
        (word != Word::NONE.0).then(|| self.image.text(word))
    }

    pub fn first_line(self) -> u32 {
        self.fact(Fact::FirstLine)
    }

    /// For each annotation that was kept as text, its name and then its value, or its source as bytes.
    pub fn annotations(self) -> Option<Constants<'a>> {
        match self.image.constant(Word(self.fact(Fact::Annotations))) {
            Constant::Tuple(items) => Some(items),
            _ => None,
        }
    }

    pub fn flags(self) -> CodeFlags {
        let micropython = if self.image.header() & MICROPYTHON_BIT != 0 { CodeFlags::MICROPYTHON.0 } else { 0 };
        CodeFlags(self.fact(Fact::Flags) as u16 | micropython)
    }

    pub fn register_count(self) -> u32 {
        self.fact(Fact::Registers) >> 1
    }

    /// Whether a run of the module makes one function of this code at most.
    pub fn is_defined_once(self) -> bool {
        self.fact(Fact::Registers) & 1 != 0
    }

    /// Includes the positional-only parameters, and the namespace of a module or class body.
    pub fn positional_count(self) -> u32 {
        self.fact(Fact::Positional)
    }

    pub fn positional_only_count(self) -> u32 {
        self.fact(Fact::PositionalOnly)
    }

    pub fn keyword_only_count(self) -> u32 {
        self.fact(Fact::KeywordOnly)
    }

    pub fn summary(self) -> Summary {
        let counts = [self.positional_count(), self.positional_only_count(), self.keyword_only_count()];
        Summary {
            flags: self.flags(),
            parameter_counts: [counts[0] as u16, counts[1] as u16, counts[2] as u16],
            captures: (self.section(Section::Captures).len() / 2) as u16,
            constants: self.constants().len() as u32,
        }
    }

    pub fn instructions(self) -> &'a [u8] {
        let lines = self.section(Section::Lines).0.as_ptr_range();
        let mut rest = Varints(&self.image.0[lines.end.addr() - self.image.0.as_ptr().addr()..]);
        let words = rest.next().unwrap_or(0) as usize;
        let start = (self.image.0.len() - rest.0.len()).next_multiple_of(WORD);
        &self.image.0[start..][..words * WORD]
    }

    pub fn constants(self) -> Constants<'a> {
        Constants { image: self.image, words: self.section(Section::Constants) }
    }

    /// The names behind `Operand::Global`. A name that is both loaded and stored comes twice.
    pub fn globals(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.section(Section::Globals).map(move |word| self.image.text(word))
    }

    /// The same, as constants.
    pub fn global_names(self) -> Constants<'a> {
        Constants { image: self.image, words: self.section(Section::Globals) }
    }

    pub fn captures(self) -> impl Iterator<Item = Capture<'a>> + Clone {
        let mut numbers = self.section(Section::Captures);
        core::iter::from_fn(move || {
            Some(Capture { name: self.image.text(numbers.next()?), from: CaptureFrom::decode(numbers.next()?) })
        })
    }

    /// The same without the names, which making a closure has no use for.
    pub fn capture_sources(self) -> impl Iterator<Item = CaptureFrom> {
        let mut numbers = self.section(Section::Captures);
        core::iter::from_fn(move || numbers.skip_inline().and_then(|()| numbers.next_inline()).map(CaptureFrom::decode))
    }

    /// The parameters come first, in the order of their registers. A namespace is not listed.
    pub fn variables(self) -> impl Iterator<Item = Variable<'a>> + Clone {
        let (mut numbers, mut register) = (self.section(Section::Variables), u32::MAX);
        core::iter::from_fn(move || {
            let name = numbers.next()?;
            let place = if name & HAS_PLACE != 0 { numbers.next()? } else { register.wrapping_add(1) << 2 };
            register = place >> 2;
            let range = match place & 2 {
                0 => 0..u32::MAX,
                _ => numbers.next()? * WORD as u32..numbers.next()? * WORD as u32,
            };
            Some(Variable { name: self.image.text(name & !HAS_PLACE), register, is_cell: place & 1 != 0, range })
        })
    }

    pub fn line_at(self, offset: u32) -> u32 {
        let mut numbers = self.section(Section::Lines);
        let (mut line, mut start) = (self.first_line(), 0);
        while let Some(change) = numbers.next() {
            start += (change >> 2) * WORD as u32;
            if start > offset {
                break;
            }
            let step = if change & 3 == 0 { unzigzag(numbers.next().unwrap_or(0)) } else { change as i32 & 3 };
            line = line.wrapping_add_signed(step);
        }
        line
    }

    /// The numbers of `Section::Handlers`.
    pub fn handler_table(self) -> impl Iterator<Item = u32> {
        self.section(Section::Handlers)
    }

    /// The innermost handler for an exception raised at `offset`.
    pub fn handler_at(self, offset: u32) -> Option<Handler> {
        next_range(&mut self.section(Section::Handlers), offset, true)
    }

    /// The registers that may hold an exception being handled at `offset`, innermost first.
    /// That of a `finally` body holds something else if no exception led there.
    pub fn handling_at(self, offset: u32) -> impl Iterator<Item = u32> {
        let mut numbers = self.section(Section::Handlers);
        core::iter::from_fn(move || Some(next_range(&mut numbers, offset, false)?.register))
    }
}

fn next_range(numbers: &mut Varints, offset: u32, catching: bool) -> Option<Handler> {
    let (mut rest, at) = (*numbers, offset / WORD as u32);
    loop {
        let into = at.wrapping_sub(rest.next_inline()?);
        let is_inside = into < rest.next_inline()?;
        if !is_inside {
            rest.skip_inline()?;
            rest.skip_inline()?;
            continue;
        }
        let (target, register) = (rest.next()?, rest.next()?);
        if (target != 0) == catching {
            *numbers = rest;
            return Some(Handler { target: target * WORD as u32, register });
        }
    }
}
