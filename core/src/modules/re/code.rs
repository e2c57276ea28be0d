//! The instructions of a compiled pattern, and what they mean for one character.
//!
//! An instruction is a word, `operand << 8 | operation`, and some have more words after it. A jump's operand is a
//! distance, so the compiler can put an instruction in front of finished code when it meets a `*` or a `|`.

use anthill_macros::outlined;
use anthill_unicode::Case;
use anthill_unicode::property::{ALPHA, DECIMAL, DIGIT, NUMERIC, SPACE};

use crate::text::Alphabet;

/// The operand is a character.
pub const CHAR: u8 = 0;
/// The operand is `folded character << 2 | mode`.
pub const FOLDED: u8 = 1;
/// The operand is the length. Then come the mode, a bitmap of the answers for ASCII, and pairs `low, high`.
pub const SET: u8 = 2;
/// A repeat of one of the three above, which follows `min, max`. The operand is the greed.
pub const RUN: u8 = 3;
/// Goes on, and jumps if that fails.
pub const FORK: u8 = 4;
pub const JUMP: u8 = 5;
pub const JUMP_BACK: u8 = 6;
/// Puts the position in a register.
pub const SAVE: u8 = 7;
/// Resets a loop's two registers: its count, and where its last turn began.
pub const ENTER: u8 = 8;
/// Takes another turn or jumps out. Then come `min, max, register << 2 | MAY_BE_EMPTY | LAZY`.
pub const LOOP: u8 = 9;
/// Begins what cannot be backtracked into. If that fails it jumps, unless the operand is zero.
pub const FENCE: u8 = 10;
/// Forgets the choices since the last fence. With an operand of one, it returns to the fence's position.
pub const CUT: u8 = 11;
/// Moves back by as many characters as the next word says.
pub const BEHIND: u8 = 12;
/// The operand is `group << 2 | mode`.
pub const SAME_AS: u8 = 13;
/// Jumps unless the group in the next word has matched.
pub const IF_GROUP: u8 = 14;
/// The operand is `letter << 2 | mode`: one of `AZbB^$`, or `z` for a `$` that is not multiline.
pub const AT: u8 = 15;
pub const FAIL: u8 = 16;
pub const MATCH: u8 = 17;

pub const GREEDY: u32 = 0;
pub const LAZY: u32 = 1;
pub const POSSESSIVE: u32 = 2;
pub const MAY_BE_EMPTY: u32 = 2;

/// The bits of a mode. The last two are only for sets.
pub const WIDE: u32 = 1;
pub const CASELESS: u32 = 2;
pub const NEGATED: u32 = 4;
/// The set refuses at most one character, which is ASCII, so a PC finds the end of a run by searching for that.
pub const ALL_BUT: u32 = 8;

/// As `max` it is no limit, in a register no position, and as a pair's `low` it makes `high` a letter of `dDsSwW`.
pub const NONE: u32 = u32::MAX;
/// How many words come before a set's pairs, a run's item and a loop's body.
pub const SET_HEAD: usize = 6;
pub const RUN_HEAD: usize = 3;
pub const LOOP_HEAD: usize = 4;

#[outlined]
pub fn word(code: &[u32], at: usize) -> u32 {
    word_inline(code, at)
}

/// The same without a call, for what every step of a match does.
#[inline(always)]
pub fn word_inline(code: &[u32], at: usize) -> u32 {
    code.get(at).copied().unwrap_or(FAIL as u32)
}

/// The length of an instruction that matches one character.
#[inline(always)]
pub fn length(instruction: u32) -> usize {
    if instruction as u8 == SET { (instruction >> 8) as usize } else { 1 }
}

/// A character in another case, if that is one character. The dot of U+0130 is dropped.
pub fn in_case(character: u32, case: Case, mode: u32) -> u32 {
    if character < 0x80 {
        let byte = character as u8;
        return if case == Case::Lower { byte.to_ascii_lowercase() } else { byte.to_ascii_uppercase() }.into();
    }
    if mode & WIDE == 0 {
        return character;
    }
    let [first, second, _] = anthill_unicode::convert(character, case);
    if case == Case::Upper && second != 0 { character } else { first }
}

/// The one character that stands for all that this one matches.
pub fn fold(character: u32, mode: u32) -> u32 {
    match character {
        _ if mode & CASELESS == 0 => character,
        // These pairs share an upper case of several characters.
        0x1FD3 if mode & WIDE != 0 => 0x390,
        0x1FE3 if mode & WIDE != 0 => 0x3B0,
        0xFB06 if mode & WIDE != 0 => 0xFB05,
        _ => in_case(in_case(character, Case::Upper, mode), Case::Lower, mode),
    }
}

/// Whether a character is in the class that a letter of `dDsSwW` names.
pub fn in_class(letter: u8, character: u32, mode: u32) -> bool {
    let alphabet = if mode & WIDE != 0 { Alphabet::Unicode } else { Alphabet::Bytes };
    let found = match letter | 0x20 {
        b'd' => alphabet.has(character, DECIMAL),
        b's' => alphabet.has(character, SPACE),
        _ => character == b'_'.into() || alphabet.has(character, ALPHA | DECIMAL | DIGIT | NUMERIC),
    };
    found == (letter & 0x20 != 0)
}

/// Whether a set's pairs admit a character.
#[inline]
pub fn in_pairs(pairs: &[u32], character: u32, mode: u32) -> bool {
    let folded = fold(character, mode);
    let upper = if mode & CASELESS != 0 { in_case(folded, Case::Upper, mode) } else { character };
    let found = pairs.as_chunks().0.iter().any(|&[low, high]| match low {
        NONE => in_class(high as u8, character, mode),
        _ => [character, folded, upper].iter().any(|form| (low..=high).contains(form)),
    });
    found == (mode & NEGATED == 0)
}

/// Whether the `CHAR`, `FOLDED` or `SET` at the start of `code` admits a character.
pub fn admits(code: &[u32], character: u32) -> bool {
    let instruction = word_inline(code, 0);
    let operand = instruction >> 8;
    match instruction as u8 {
        CHAR => character == operand,
        FOLDED => fold(character, operand) == operand >> 2,
        _ if character < 0x80 => word_inline(code, 2 + (character >> 5) as usize) >> (character & 31) & 1 != 0,
        _ => in_pairs(code.get(SET_HEAD..operand as usize).unwrap_or(&[]), character, word(code, 1)),
    }
}
