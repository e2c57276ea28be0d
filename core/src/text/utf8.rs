//! Stepping through the text of a `str`: UTF-8 in which a lone surrogate takes three bytes like its neighbours.
//!
//! Text is trusted to be well formed. If it is not, the answers are meaningless but nothing panics.

use core::hint::select_unpredictable;

use anthill_macros::outlined;
use anthill_packed::{Packed, packed};

use super::wide::{characters_in, leading_ascii, start_of_character, word_at};
use super::{IS_LARGE, copy, tail};

/// The highest code point.
pub const MAX_CHAR: u32 = 0x10_FFFF;

/// The most bytes that a character takes.
pub const LONGEST: usize = 4;

/// Every surrogate starts with this byte, and so do some Korean syllables.
pub const SURROGATE_LEAD: u8 = 0xED;

/// Whether `byte` is the first of a character.
#[inline(always)]
pub const fn starts_char(byte: u8) -> bool {
    byte as i8 >= -0x40
}

pub const fn is_surrogate(code: u32) -> bool {
    code >> 11 == 0xD800 >> 11
}

/// One character, encoded.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Encoded {
    bytes: [u8; 4],
    len: u8,
}

impl core::ops::Deref for Encoded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.bytes.get(..usize::from(self.len)).unwrap_or(&[])
    }
}

/// Encodes a code point of at most [`MAX_CHAR`].
pub fn encode(mut code: u32) -> Encoded {
    // The bytes are gathered from the last, and each one leaves a bit less room in the first.
    let (mut word, mut len, mut room) = (0, 1, 0x80);
    while code >= room {
        word = (word | 0x80 | code & 0x3F) << 8;
        (code, room, len) = (code >> 6, 0x40 >> len, len + 1);
    }
    let marks = if len == 1 { 0 } else { 0xF00 >> len & 0xFF };
    Encoded { bytes: (word | marks | code).to_le_bytes(), len }
}

/// How many bytes the character that starts with `first` should have.
#[outlined]
pub fn length_from(first: u8) -> usize {
    1 + usize::from(first >= 0xc0) + usize::from(first >= 0xe0) + usize::from(first >= 0xf0)
}

/// The first character of `text` and its length in bytes.
#[inline(always)]
pub fn first(text: &[u8]) -> Option<(u32, usize)> {
    let (code, len) = decode(text);
    if len == 0 { None } else { Some((code, len)) }
}

/// The same with a length of zero for none, which comes back in registers.
#[outlined]
fn decode(text: &[u8]) -> (u32, usize) {
    let lead = match *text {
        [] => return (0, 0),
        [lead @ ..0x80, ..] => return (lead.into(), 1),
        [lead @ ..0xE0, next, ..] if IS_LARGE => return (u32::from(lead & 0x1F) << 6 | u32::from(next & 0x3F), 2),
        [lead @ ..0xF0, second, third, ..] if IS_LARGE => {
            return (u32::from(lead & 0xF) << 12 | u32::from(second & 0x3F) << 6 | u32::from(third & 0x3F), 3);
        }
        [lead, ..] => lead,
    };
    // Each further byte shifts out one more of the ones that the first begins with.
    let (mut code, mut len) = (u32::from(lead), 1);
    while code & 2 << (5 * len) != 0 && len < 4 {
        let Some(byte) = text.get(len) else { return (0, 0) };
        (code, len) = (code << 6 | u32::from(byte & 0x3F), len + 1);
    }
    (code & ((2 << (5 * len)) - 1), len)
}

/// How many characters `text` has.
pub fn count(mut text: &[u8]) -> usize {
    let mut chars = 0;
    while IS_LARGE && let Some((block, rest)) = text.split_first_chunk::<128>() {
        (chars, text) = (chars + usize::from(block.iter().map(|&byte| u8::from(starts_char(byte))).sum::<u8>()), rest);
    }
    while let Some(word) = word_at(text, 0) {
        (chars, text) = (chars + characters_in(word), tail(text, 8));
    }
    for &byte in text {
        chars += usize::from(starts_char(byte));
    }
    chars
}

/// The offset `chars` characters after offset `at`, or the end.
pub fn advance(text: &[u8], mut at: usize, mut chars: usize) -> usize {
    while let Some(word) = word_at(text, at) {
        let Some(left) = chars.checked_sub(characters_in(word)) else { return at + start_of_character(word, chars) };
        (at, chars) = (at + 8, left);
    }
    while let Some(&byte) = text.get(at) {
        if starts_char(byte) {
            if chars == 0 {
                break;
            }
            chars -= 1;
        }
        at += 1;
    }
    at
}

/// The offset `chars` characters before offset `at`, or the start.
pub fn retreat(text: &[u8], mut at: usize, mut chars: usize) -> usize {
    while let Some(passed) = word_at(text, at.wrapping_sub(8)).map(characters_in).filter(|&passed| passed < chars) {
        (at, chars) = (at - 8, chars - passed);
    }
    while chars > 0
        && let Some(&byte) = text.get(at.wrapping_sub(1))
    {
        at -= 1;
        chars -= usize::from(starts_char(byte));
    }
    at
}

/// Writes the characters of `text` in `place`, which is as long, from the last to the first.
pub fn reverse(text: &[u8], place: &mut [u8]) {
    // To need no branches, each byte is written along with the three before it, to end where its character will end.
    // Whatever lands too far to the left is written over by the characters that follow.
    let (mut latest, mut end) = (0u32, 0usize);
    for (at, &byte) in text.iter().enumerate() {
        latest = latest >> 8 | u32::from(byte) << 24;
        end = select_unpredictable(starts_char(byte), text.len() - at, end);
        match place.get_mut(end.wrapping_sub(LONGEST)..end) {
            Some(place) => place.copy_from_slice(&latest.to_le_bytes()),
            None => _ = copy(place, tail(&latest.to_le_bytes(), LONGEST - end.min(LONGEST))),
        }
    }
}

/// The code points of some text.
#[derive(Clone)]
pub struct Chars<'a>(pub &'a [u8]);

impl Iterator for Chars<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let (code, len) = first(self.0)?;
        self.0 = self.0.get(len..)?;
        Some(code)
    }
}

/// Why some bytes are not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    StartByte,
    ContinuationByte,
    Truncated,
}

impl Flaw {
    /// The `reason` of the `UnicodeDecodeError`.
    pub fn reason(self) -> Packed {
        packed!(match self {
            Self::StartByte => "invalid start byte",
            Self::ContinuationByte => "invalid continuation byte",
            Self::Truncated => "unexpected end of data",
        })
    }
}

/// The first stretch of some bytes that is not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub start: usize,
    pub end: usize,
    pub flaw: Flaw,
}

/// Whether [`validate`] would find nothing.
#[inline(always)]
pub fn is_valid(bytes: &[u8]) -> bool {
    #[cfg(target_pointer_width = "64")]
    return simdutf8::basic::from_utf8(bytes).is_ok();
    #[cfg(not(target_pointer_width = "64"))]
    validate(bytes).is_ok()
}

/// Checks bytes from outside, in which surrogates are not allowed.
#[outlined]
pub fn validate(bytes: &[u8]) -> Result<(), Invalid> {
    let mut end = 0;
    while let Some(&lead) = bytes.get(end) {
        let start = end;
        end += 1;
        // The range of the second byte rules out overlong forms, surrogates and whatever is above `MAX_CHAR`.
        let (len, mut allowed) = match lead {
            0..0x80 => {
                while let Some(word) = word_at(bytes, end) {
                    let plain = leading_ascii(word);
                    end += plain;
                    if plain < 8 {
                        break;
                    }
                }
                continue;
            }
            0xC2..0xE0 => (2, 0x80..0xC0),
            0xE0 => (3, 0xA0..0xC0),
            0xED => (3, 0x80..0xA0),
            0xE1..0xF0 => (3, 0x80..0xC0),
            0xF0 => (4, 0x90..0xC0),
            0xF1..0xF4 => (4, 0x80..0xC0),
            0xF4 => (4, 0x80..0x90),
            _ => return Err(Invalid { start, end, flaw: Flaw::StartByte }),
        };
        while end < start + len {
            match bytes.get(end) {
                Some(byte) if allowed.contains(byte) => end += 1,
                Some(_) => return Err(Invalid { start, end, flaw: Flaw::ContinuationByte }),
                None => return Err(Invalid { start, end, flaw: Flaw::Truncated }),
            }
            allowed = 0x80..0xC0;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_point_round_trips() {
        for code in 0..=MAX_CHAR {
            let text = encode(code);
            assert_eq!(first(&text), Some((code, text.len())));
            assert_eq!(validate(&text).is_ok(), !is_surrogate(code));
            if let Some(known) = char::from_u32(code) {
                assert_eq!(&*text, known.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
    }

    #[test]
    fn validation_agrees_with_rust() {
        let edges = [0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5];
        for choice in 0..1 << 16 {
            let bytes = [0, 4, 8, 12].map(|shift| edges[choice >> shift & 15]);
            let ours = validate(&bytes).err();
            let ours = ours.map(|bad| (bad.start, (bad.flaw != Flaw::Truncated).then_some(bad.end - bad.start)));
            assert_eq!(ours, str::from_utf8(&bytes).err().map(|bad| (bad.valid_up_to(), bad.error_len())));
        }
    }

    #[test]
    fn long_text_is_counted_stepped_through_and_reversed() {
        const SAMPLE: &str = "😀aé€ plain words, žluťoučký kůň 天地玄黄 😀😀é€a";
        let (mut buffer, mut reversed) = ([0; 3 * SAMPLE.len()], [0; 3 * SAMPLE.len()]);
        buffer.chunks_mut(SAMPLE.len()).for_each(|chunk| chunk.copy_from_slice(SAMPLE.as_bytes()));
        let whole = str::from_utf8(&buffer).unwrap();
        for (index, (offset, _)) in whole.char_indices().enumerate() {
            assert_eq!((count(&buffer[..offset]), advance(&buffer, 0, index)), (index, offset));
            reverse(&buffer[..offset], &mut reversed[..offset]);
            assert!(str::from_utf8(&reversed[..offset]).unwrap().chars().eq(whole[..offset].chars().rev()));
        }
    }

    #[test]
    fn stepping_stops_at_the_ends() {
        let text = "aé€😀".as_bytes();
        assert_eq!(count(text), 4);
        assert_eq!([0, 1, 2, 3, 4, 5].map(|chars| advance(text, 0, chars)), [0, 1, 3, 6, 10, 10]);
        assert_eq!([0, 1, 2, 3, 4, 5].map(|chars| retreat(text, 10, chars)), [10, 6, 3, 1, 0, 0]);
    }
}
