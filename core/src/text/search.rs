//! Finding one run of bytes in another.
//!
//! Nearly all searches are short, or fail on their first byte at nearly every place, so they start with the plain
//! method, which needs no preparation. If that does much more work than it makes progress, the rest is left to
//! Crochemore and Perrin's two-way algorithm, which takes linear time and no memory.

use core::ops::Range;

use anthill_macros::outlined;

use super::wide::{skip_mismatches, word_at};
use super::{IS_LARGE, Side, part, run_of, tail};

/// The offset of the first `byte`.
#[outlined]
pub fn find_byte(text: &[u8], byte: u8) -> Option<usize> {
    #[cfg(target_pointer_width = "64")]
    if text.len() >= 16 {
        return memchr::memchr(byte, text);
    }
    Some(run_of(text, |found| found != byte)).filter(|&at| at < text.len())
}

/// The offset of the first `needle`.
#[inline]
pub fn find(text: &[u8], needle: &[u8]) -> Option<usize> {
    find_from(Side::Left, text, needle)
}

/// The offset of the `needle` that is nearest to `side`.
#[outlined]
pub fn find_from(side: Side, text: &[u8], needle: &[u8]) -> Option<usize> {
    match (side, needle) {
        (Side::Left, &[byte]) => find_byte(text, byte),
        #[cfg(target_pointer_width = "64")]
        (Side::Right, &[byte]) => memchr::memrchr(byte, text),
        _ => find_plainly(side, text, needle),
    }
}

#[inline(never)]
fn find_plainly(side: Side, text: &[u8], needle: &[u8]) -> Option<usize> {
    const FREE_COMPARISONS: usize = 64;
    let last = text.len().checked_sub(needle.len())?;
    let (mut at, step) = if side == Side::Left { (0, 1) } else { (last, usize::MAX) };
    let Some(&first) = needle.first() else { return Some(at) };
    let mut compared = 0;
    loop {
        at = skip_mismatches(side, text, needle, at);
        if at > last {
            return None;
        } else if side == Side::Left && !IS_LARGE {
            at += find_byte(part(text, at..last + 1), first)?;
        }
        if text.get(at) == Some(&first) {
            let same = common_prefix(tail(text, at), needle);
            if same == needle.len() {
                return Some(at);
            }
            compared = same.saturating_add(compared);
            let passed = if side == Side::Left { at } else { last - at };
            if compared / 2 > passed + needle.len() + FREE_COMPARISONS {
                let found = two_way(Reading { bytes: text, side }, Reading { bytes: needle, side }, passed)?;
                return Some(if side == Side::Left { found } else { last - found });
            }
        }
        at = at.wrapping_add(step);
    }
}

/// How many bytes two texts have in common at their start.
#[inline]
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let mut same = 0;
    while word_at(left, same).is_some_and(|word| Some(word) == word_at(right, same)) {
        same += 8;
    }
    while same < left.len() && same < right.len() && left[same] == right[same] {
        same += 1;
    }
    same
}

/// Whether `text` has `affix` at `side`.
pub fn has_affix(side: Side, text: &[u8], affix: &[u8]) -> bool {
    let Some(last) = text.len().checked_sub(affix.len()) else { return false };
    common_prefix(if side == Side::Left { text } else { part(text, last..text.len()) }, affix) == affix.len()
}

/// A needle that is looked for again and again. A PC prepares for that, if the text is long enough to repay it.
pub struct Finder<'a> {
    needle: &'a [u8],
    #[cfg(target_pointer_width = "64")]
    prepared: Option<memchr::memmem::Finder<'a>>,
}

impl<'a> Finder<'a> {
    #[inline(always)]
    #[cfg_attr(not(target_pointer_width = "64"), expect(unused_variables))]
    pub fn new(needle: &'a [u8], text_len: usize) -> Self {
        Finder {
            needle,
            #[cfg(target_pointer_width = "64")]
            prepared: (text_len >= 1024 && needle.len() > 1).then(|| memchr::memmem::Finder::new(needle)),
        }
    }

    #[inline(always)]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        #[cfg(target_pointer_width = "64")]
        if let Some(prepared) = &self.prepared {
            return prepared.find(text);
        }
        find(text, self.needle)
    }
}

/// How many times `needle`, which is not empty, occurs without overlapping.
pub fn count(mut text: &[u8], needle: &[u8]) -> usize {
    #[cfg(target_pointer_width = "64")]
    if let &[byte] = needle {
        return memchr::memchr_iter(byte, text).count();
    }
    // Such a needle cannot overlap itself, so every place can be tried at once.
    if IS_LARGE
        && let [first, rest @ ..] = needle
        && !rest.contains(first)
    {
        match *needle {
            [a, b] => return count_places(text, [a, b]),
            [a, b, c] => return count_places(text, [a, b, c]),
            _ => {}
        }
    }
    let (finder, mut found) = (Finder::new(needle, text.len()), 0);
    while let Some(at) = finder.find(text) {
        found += 1;
        text = tail(text, at + needle.len());
    }
    found
}

/// At how many places `needle` starts. It goes by blocks and has no branch, so that it is vectorised.
fn count_places<const N: usize>(mut text: &[u8], needle: [u8; N]) -> usize {
    const BLOCK: usize = 32;
    let mut found = 0;
    while let Some(block) = text.get(..BLOCK + N - 1) {
        let starts_at = |at: usize| (0..N).fold(1, |all, index| all & u8::from(block[at + index] == needle[index]));
        found += usize::from((0..BLOCK).map(starts_at).sum::<u8>());
        text = &text[BLOCK..];
    }
    found + text.windows(N).filter(|&window| window == needle).count()
}

/// Bytes as they are met from one side.
#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    side: Side,
}

impl Reading<'_> {
    #[outlined]
    fn at(&self, index: usize) -> u8 {
        let index = if self.side == Side::Left { index } else { self.bytes.len().wrapping_sub(index + 1) };
        self.bytes.get(index).copied().unwrap_or(0)
    }

    /// The first index in `range` at which this differs from `other`, read from `offset` on.
    #[inline(never)]
    fn mismatch(&self, mut range: Range<usize>, other: &Reading, offset: usize) -> Option<usize> {
        range.find(|&index| self.at(index) != other.at(offset + index))
    }

    /// The start and the period of the greatest suffix, with every byte first exclusive-ored with `flip`.
    fn greatest_suffix(&self, flip: u8) -> (usize, usize) {
        let (mut best, mut rival, mut same, mut period) = (0, 1, 0, 1);
        while rival + same < self.bytes.len() {
            let (ours, theirs) = (self.at(best + same) ^ flip, self.at(rival + same) ^ flip);
            same += 1;
            if theirs > ours {
                (best, rival, same, period) = (rival, rival + 1, 0, 1);
            } else if theirs < ours || same == period {
                rival += core::mem::take(&mut same);
                if theirs < ours {
                    period = rival - best;
                }
            }
        }
        (best, period)
    }
}

#[cold]
fn two_way(text: Reading, needle: Reading, mut at: usize) -> Option<usize> {
    let len = needle.bytes.len();
    let (rising, falling) = (needle.greatest_suffix(0), needle.greatest_suffix(0xFF));
    let (cut, period) = if rising.0 > falling.0 { rising } else { falling };
    let periodic = needle.mismatch(0..cut, &needle, period).is_none();
    // After a periodic needle moves on by its period, this much of its start is known to match.
    let mut known = 0;
    while at + len <= text.bytes.len() {
        if let Some(index) = needle.mismatch(cut.max(known)..len, &text, at) {
            (at, known) = (at + index - cut + 1, 0);
        } else if needle.mismatch(known..cut, &text, at).is_none() {
            return Some(at);
        } else if periodic {
            (at, known) = (at + period, len - period);
        } else {
            at += cut.max(len - cut) + 1;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_methods_agree_with_brute_force() {
        let spell = |bits: usize| core::array::from_fn::<u8, 10, _>(|index| b'a' + (bits >> index & 1) as u8);
        for text in (0..1 << 10).map(spell) {
            for code in 2usize..1 << 7 {
                let needle = &spell(code)[..code.ilog2() as usize];
                let places = || text.windows(needle.len()).map(|window| window == needle);
                assert_eq!(find(&text, needle), places().position(|same| same));
                assert_eq!(find_from(Side::Right, &text, needle), places().rposition(|same| same));
                let search = |side| two_way(Reading { bytes: &text, side }, Reading { bytes: needle, side }, 0);
                assert_eq!(search(Side::Left), places().position(|same| same));
                assert_eq!(search(Side::Right), places().rev().position(|same| same));
            }
        }
    }

    #[test]
    fn a_needle_is_found_at_every_place() {
        for (length, at) in (3..90).flat_map(|length| (0..=length - 3).map(move |at| (length, at))) {
            let text = &mut [0x80; 90][..length];
            text[at..at + 3].copy_from_slice(b"a\0c");
            for side in [Side::Left, Side::Right] {
                assert_eq!((find_from(side, text, b"a\0c"), find_from(side, text, b"abc")), (Some(at), None));
            }
        }
    }

    #[test]
    fn counting_by_blocks_misses_no_place() {
        let text: [u8; 150] = core::array::from_fn(|index| b"aabca"[index % 5]);
        for length in 0..text.len() {
            for needle in [&b"ab"[..], b"abc", b"ca", b"caa"] {
                let places = text[..length].windows(needle.len()).filter(|&window| window == needle).count();
                assert_eq!(count(&text[..length], needle), places);
            }
        }
        assert_eq!(count(&[b'a'; 101], b"aa"), 50);
    }

    #[test]
    fn the_handover_keeps_its_place() {
        let (mut text, mut needle) = ([b'a'; 5000], [b'a'; 400]);
        needle[200] = b'b';
        assert_eq!(find(&text, &needle), None);
        text[2000] = b'b';
        assert_eq!(find(&text, &needle), Some(1800));
        assert_eq!(find_from(Side::Right, &text, &needle), Some(1800));
    }
}
