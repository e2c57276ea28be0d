//! The constants of an image.

use super::{Image, Varints};
use crate::word::{Word, class, tag};

/// Strings are UTF-8, in which a lone surrogate takes three bytes.
#[derive(Clone, Debug)]
pub enum Constant<'a> {
    None,
    Bool(bool),
    Ellipsis,
    Int(i64),
    /// A positive int. The digits are ASCII, with no prefix or underscore.
    BigInt {
        digits: &'a [u8],
        radix: u32,
    },
    Float(f64),
    Imaginary(f64),
    /// A string to intern: a name, or a literal that looks like one.
    Name(&'a [u8]),
    Str(&'a [u8]),
    Bytes(&'a [u8]),
    /// Tuples nest only a few deep, so a loader may recurse.
    Tuple(Constants<'a>),
    FrozenSet(Constants<'a>),
    /// An offset for `Image::code`.
    Code(u32),
}

#[derive(Clone, Debug)]
pub struct Constants<'a> {
    pub(super) image: Image<'a>,
    pub(super) words: Varints<'a>,
}

/// A place in a run of constants that does not borrow the image, which may move while they are loaded.
#[derive(Clone, Copy, Debug)]
pub struct ConstantsAt {
    start: usize,
    length: usize,
}

/// A constant as the image holds it, which is what a packer needs.
#[derive(Clone, Debug)]
pub enum Stored<'a> {
    Immediate(u32),
    /// The class and the bytes.
    Entry(u8, &'a [u8]),
    /// The tag and the items.
    Collection(u8, Constants<'a>),
    Code(u32),
}

impl<'a> Constants<'a> {
    pub fn stored(self) -> impl Iterator<Item = Stored<'a>> {
        self.words.map(move |word| match (self.image.constant(Word(word)), self.image.entry(Word(word))) {
            (Constant::Code(offset), _) => Stored::Code(offset),
            (Constant::Tuple(items) | Constant::FrozenSet(items), (_, [tag, ..])) => Stored::Collection(*tag, items),
            (_, (class::TAGGED, [])) => Stored::Immediate(word),
            (_, (class, bytes)) => Stored::Entry(class, bytes),
        })
    }

    pub fn position(&self) -> ConstantsAt {
        let start = (self.words.0.as_ptr() as usize).wrapping_sub(self.image.0.as_ptr() as usize);
        ConstantsAt { start, length: self.words.0.len() }
    }
}

impl<'a> Image<'a> {
    pub(crate) fn constant(self, word: Word) -> Constant<'a> {
        if let Some(value) = word.as_small() {
            return Constant::Int(value.into());
        }
        match word {
            Word::NONE => return Constant::None,
            Word::FALSE | Word::TRUE => return Constant::Bool(word == Word::TRUE),
            Word::ELLIPSIS => return Constant::Ellipsis,
            _ => {}
        }
        match self.entry(word) {
            (class::NAME, text) => Constant::Name(text),
            (class::STR, text) => Constant::Str(text),
            (class::BYTES, bytes) => Constant::Bytes(bytes),
            (_, [tag::BIG_INT, radix, digits @ ..]) => Constant::BigInt { digits, radix: u32::from(*radix) },
            (_, [tag::TUPLE, items @ ..]) => Constant::Tuple(Constants { image: self, words: Varints(items) }),
            (_, [tag::FROZEN_SET, items @ ..]) => Constant::FrozenSet(Constants { image: self, words: Varints(items) }),
            (_, [tag, bytes @ ..]) => {
                let bits = bytes.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
                match *tag {
                    tag::INT => Constant::Int(bits as i64),
                    tag::FLOAT => Constant::Float(f64::from_bits(bits)),
                    tag::PACKED_CODE => Constant::Code(bits as u32),
                    _ => Constant::Imaginary(f64::from_bits(bits)),
                }
            }
            (_, []) => Constant::Code(word.as_entry().unwrap_or(0) as u32),
        }
    }

    pub fn constants_at(self, at: ConstantsAt) -> Constants<'a> {
        let words = self.0.get(at.start..).and_then(|rest| rest.get(..at.length));
        Constants { image: self, words: Varints(words.unwrap_or_default()) }
    }
}

impl<'a> Iterator for Constants<'a> {
    type Item = Constant<'a>;

    fn next(&mut self) -> Option<Constant<'a>> {
        Some(self.image.constant(Word(self.words.next()?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.words.len();
        (count, Some(count))
    }
}

impl ExactSizeIterator for Constants<'_> {}
