//! How a str is stored, made and hashed.

use core::ops::Range;

use super::STR;
use crate::heap::{RomBytes, Static, Writing};
use crate::prelude::*;
use crate::text::{Alphabet, Sink, part, utf8};

/// UTF-8, in which a lone surrogate takes three bytes.
#[object(STR, bytes)]
pub struct Str {
    /// The flags below, and above them the hash, or zero until that is known.
    facts: Raw<usize>,
}

const ASCII: usize = 1;
const INTERNED: usize = 2;
const IN_ROM: usize = 4;
const FLAG_BITS: u32 = 3;

/// A PC takes input from anybody, so there the hash has a secret seed. A chip wants it cheap, and known in ROM.
const IS_SEEDED: bool = usize::BITS == 64;

/// FNV-1a, folded so that the low bits are good.
#[inline]
pub const fn hash_without_seed(mut bytes: &[u8]) -> usize {
    let mut hash: u32 = 0x811c_9dc5;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
    }
    ((hash ^ hash << 16) >> FLAG_BITS) as usize
}

fn hash_with_seed(bytes: &[u8], seed: u64) -> usize {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let key = seed.rotate_left(29) ^ 0x9e37_79b9_7f4a_7c15 | 1;
    let (words, rest) = bytes.as_chunks::<8>();
    let state =
        words.iter().fold(seed ^ bytes.len() as u64, |state, word| fold(state ^ u64::from_le_bytes(*word), key));
    let last = rest.iter().fold(1, |last, &byte| last << 8 | u64::from(byte));
    (fold(fold(state ^ last, key), 0xd6e8_feb8_6659_fd93) >> FLAG_BITS) as usize
}

/// An interned ASCII str for a static. Only `names` and the table of characters may make one.
pub const fn rom_str<const N: usize>(text: [u8; N]) -> RomBytes<N> {
    let hash = if IS_SEEDED || N == 0 { 0 } else { hash_without_seed(&text) };
    RomBytes::new(&STR, hash << FLAG_BITS | ASCII | INTERNED | IN_ROM, text)
}

static CHARACTERS: [RomBytes<1>; 128] = {
    let mut characters = [const { rom_str([0]) }; 128];
    let mut code = 0;
    while code < 128 {
        characters[code] = rom_str([code as u8]);
        code += 1;
    }
    characters
};

/// The str in ROM that has this text.
pub fn rom_name(text: &[u8]) -> Option<Value<'static, Str>> {
    if let &[character @ 0..0x80] = text {
        return Some(Str::ascii(character));
    }
    let order = |name: &Static<Str>| {
        let name = name.value().view().bytes();
        name.len().cmp(&text.len()).then_with(|| name.cmp(text))
    };
    names::ALL.get(names::ALL.binary_search_by(order).ok()?).map(Static::value)
}

impl Str {
    /// The str of one ASCII character.
    #[inline(always)]
    pub fn ascii(character: u8) -> Value<'static, Str> {
        CHARACTERS[usize::from(character & 0x7f)].value()
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        self.facts.get() & ASCII != 0
    }

    #[inline(always)]
    pub fn alphabet(&self) -> Alphabet {
        if self.is_ascii() { Alphabet::Ascii } else { Alphabet::Unicode }
    }

    #[inline(always)]
    pub fn is_interned(&self) -> bool {
        self.facts.get() & INTERNED != 0
    }

    pub(crate) fn mark_interned(&self) {
        self.note(INTERNED);
    }

    #[inline(always)]
    fn note(&self, facts: usize) {
        if self.facts.get() & IN_ROM == 0 {
            self.facts.set(self.facts.get() | facts);
        }
    }

    /// Sets the ASCII flag of a str whose tail has just been written.
    #[inline]
    pub fn seal(&self) {
        self.note(if self.bytes().is_ascii() { ASCII } else { 0 });
    }

    #[inline(always)]
    pub fn hash(&self, vm: &Vm) -> usize {
        match self.facts.get() >> FLAG_BITS {
            0 => self.compute_hash(vm),
            known => known,
        }
    }

    #[inline(never)]
    fn compute_hash(&self, vm: &Vm) -> usize {
        let hash = vm.hash_bytes(self.bytes());
        self.note(hash << FLAG_BITS);
        hash
    }

    /// Whether the str has been hashed, with this result.
    #[inline(always)]
    pub(crate) fn has_hash(&self, hash: usize) -> bool {
        self.facts.get() >> FLAG_BITS == hash
    }

    #[inline(always)]
    pub fn equals(&self, other: &Str) -> bool {
        core::ptr::eq(self, other)
            || self.facts.get() & other.facts.get() & INTERNED == 0 && self.bytes() == other.bytes()
    }
}

impl<'s> Vm<'s> {
    /// The hash of a str or bytes with these bytes.
    #[inline]
    #[hot]
    pub fn hash_bytes(&self, bytes: &[u8]) -> usize {
        match bytes {
            [] => 0,
            _ if IS_SEEDED => hash_with_seed(bytes, self.hash_seed as u64),
            _ => hash_without_seed(bytes),
        }
    }

    #[inline(always)]
    pub fn new_str(&mut self, text: &str) -> Result<Handle<'s, Str>> {
        self.new_str_from_utf8(text.as_bytes())
    }

    /// A str of what `write` puts in the sink, which must be valid as a str's. See [`Vm::build`].
    #[inline(always)]
    pub fn build_str(
        &mut self,
        is_known_ascii: bool,
        write: &mut impl FnMut(&Vm, &mut Sink),
    ) -> Result<Handle<'s, Str>> {
        self.build_str_with(is_known_ascii, write)
    }

    #[hot]
    pub fn build_str_with(&mut self, is_known_ascii: bool, write: Writing) -> Result<Handle<'s, Str>> {
        let made = self.build_with::<Str>(write)?;
        if is_known_ascii {
            made.view(self).facts.set(ASCII)
        } else {
            made.view(self).seal()
        }
        Ok(made)
    }

    /// The bytes must be valid as a str's.
    #[hot]
    pub fn new_str_from_utf8(&mut self, text: &[u8]) -> Result<Handle<'s, Str>> {
        match shared_str(text) {
            Some(shared) => Ok(self.root(shared)),
            None => self.build_str(false, &mut move |_, out| out.put(text)),
        }
    }

    /// The str of one code point.
    #[hot]
    pub fn new_char(&mut self, code: u32) -> Result<Handle<'s, Str>> {
        if code < 0x80 { Ok(self.root(Str::ascii(code as u8))) } else { self.new_str_from_utf8(&utf8::encode(code)) }
    }

    /// An exact str of these bytes of `text`.
    #[hot]
    pub fn substring(&mut self, text: Handle<Str>, range: Range<usize>) -> Result<Handle<'s, Str>> {
        let (whole, wanted) = (text.view(self), part(text.bytes(self), range.clone()));
        let is_all = wanted.len() == whole.bytes().len() && text.is_exactly(&STR);
        match if is_all { Some(text.get(self)) } else { shared_str(wanted) } {
            Some(existing) => Ok(self.root(existing)),
            None => self.build_str(whole.is_ascii(), &mut move |vm, out| out.put(part(text.bytes(vm), range.clone()))),
        }
    }

    /// Joins values that are all strings, as an f-string does.
    #[hot]
    pub fn concatenate(&mut self, pieces: Handles) -> Result<Handle<'s, Str>> {
        let mut facts = ASCII;
        let made = self.build::<Str>(&mut |vm, out| {
            for piece in pieces.fields(vm) {
                if let Some(text) = piece.get().view_as::<Str>() {
                    facts &= text.facts.get();
                    out.put(text.bytes());
                }
            }
        })?;
        made.view(self).facts.set(facts);
        Ok(made)
    }
}

impl<'s> Handle<'s, Bytes> {
    /// Turns a new bytes, which must be valid as a str's, into that str.
    pub fn into_str(self, vm: &mut Vm) -> Handle<'s, Str> {
        let text: Handle<Str> = vm.recast(self);
        text.view(vm).seal();
        text
    }
}

#[inline(always)]
fn shared_str<'v>(text: &[u8]) -> Option<Value<'v, Str>> {
    match *text {
        // The names are sorted by length.
        [] => Some(names::ALL[0].value()),
        [character @ 0..0x80] => Some(Str::ascii(character)),
        _ => None,
    }
}
