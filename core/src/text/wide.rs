//! Many bytes at a time, for a PC. A small chip is quicker taking one at a time, so there each of these does nothing.

use super::{IS_LARGE, Side, tail};

const ONES: u64 = u64::MAX / 0xFF;

/// The eight bytes at `at`, with the first one lowest.
#[inline(always)]
pub fn word_at(text: &[u8], at: usize) -> Option<u64> {
    text.get(at..).filter(|_| IS_LARGE)?.first_chunk().copied().map(u64::from_le_bytes)
}

/// In each byte, how many characters start in the word up to and with that byte.
#[inline(always)]
fn running_count(word: u64) -> u64 {
    ((!word >> 7 | word >> 6) & ONES).wrapping_mul(ONES)
}

/// How many of the bytes in a word start a character.
#[inline(always)]
pub fn characters_in(word: u64) -> usize {
    (running_count(word) >> 56) as usize
}

/// Where in a word the character with this index starts. There must be one.
#[inline(always)]
pub fn start_of_character(word: u64, index: usize) -> usize {
    // The first byte whose count is above the index is the first to reach its top bit.
    leading_ascii(running_count(word) + ONES * (0x7F - index as u64))
}

/// How many bytes at the start of a word lack their top bit.
#[inline(always)]
pub fn leading_ascii(word: u64) -> usize {
    (word & ONES << 7).trailing_zeros() as usize / 8
}

/// How many bytes at the start of `text` are in whole blocks that are all `wanted`.
#[inline(always)]
pub fn skip_blocks(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let is_wanted = |block: &&[u8; 16]| IS_LARGE && block.iter().fold(true, |all, &byte| all & wanted(byte));
    16 * text.as_chunks().0.iter().take_while(is_wanted).count()
}

/// `text` without the whole blocks at `side` that hold nothing but `byte`.
#[inline(always)]
pub fn without_blocks_of(byte: u8, side: Side, mut text: &[u8]) -> &[u8] {
    loop {
        match (side, text.split_first_chunk(), text.split_last_chunk()) {
            (Side::Left, Some((block, rest)), _) | (Side::Right, _, Some((rest, block)))
                if IS_LARGE && *block == [byte; 8] =>
            {
                text = rest;
            }
            _ => return text,
        }
    }
}

/// Moves `at` away from `side`, past places where the first or the last byte of `needle` is wrong.
/// It may end up beyond the places that there are.
#[inline(always)]
pub fn skip_mismatches(side: Side, text: &[u8], needle: &[u8], mut at: usize) -> usize {
    const BLOCK: usize = 32;
    let (true, &[first, .., last]) = (IS_LARGE, needle) else { return at };
    let ends = tail(text, needle.len() - 1);
    let start = |at: usize, size: usize| if side == Side::Left { at } else { at.wrapping_sub(size - 1) };
    let past = |at: usize, size: usize| if side == Side::Left { at + size } else { at.wrapping_sub(size) };
    let block = |text, at| tail(text, start(at, BLOCK)).first_chunk::<BLOCK>();
    while let (Some(heads), Some(tails)) = (block(text, at), block(ends, at))
        && !heads.iter().zip(tails).fold(false, |any, (&head, &tail)| any | (head == first) & (tail == last))
    {
        at = past(at, BLOCK);
    }
    while let (Some(heads), Some(tails)) = (word_at(text, start(at, 8)), word_at(ends, start(at, 8))) {
        let differences = heads ^ (ONES * u64::from(first)) | tails ^ (ONES * u64::from(last));
        // Only a byte that is zero is left without its top bit.
        let matches = !(((differences & (ONES * 0x7F)) + ONES * 0x7F) | differences) & ONES << 7;
        if matches != 0 {
            let zeros = if side == Side::Left { matches.trailing_zeros() } else { matches.leading_zeros() };
            return past(at, zeros as usize / 8);
        }
        at = past(at, 8);
    }
    at
}

/// Copies between runs of equal length, if they are too short to be worth a call. Says whether it did.
#[inline(always)]
pub fn copy_short(to: &mut [u8], from: &[u8]) -> bool {
    #[inline(always)]
    fn both_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
        let last = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..last + N].copy_from_slice(&from[last..]);
    }
    match from.len() {
        _ if !IS_LARGE => return false,
        0 => {}
        1 => to[0] = from[0],
        2..4 => both_ends::<2>(to, from),
        4..8 => both_ends::<4>(to, from),
        8..=16 => both_ends::<8>(to, from),
        _ => return false,
    }
    true
}

/// `function(byte)`, for a `const fn` from a byte to a byte. A PC looks it up.
macro_rules! tabulated {
    ($function:ident($byte:expr)) => {{
        static TABLE: [u8; 256] = {
            let (mut table, mut byte) = ([0; 256], 0);
            while byte < 256 {
                table[byte] = $function(byte as u8);
                byte += 1;
            }
            table
        };
        if $crate::text::IS_LARGE { TABLE[usize::from($byte)] } else { $function($byte) }
    }};
}
pub(crate) use tabulated;
