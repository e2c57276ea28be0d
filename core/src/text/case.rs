//! Changing case, and asking what a text is made of.

use anthill_unicode::Case;
use anthill_unicode::property::{CASE_IGNORABLE, IDENTIFIER_CONTINUE, IDENTIFIER_START, LOWER, TITLE, UPPER};

use super::{Alphabet, Sink, part, utf8};

const CASED: u16 = LOWER | UPPER | TITLE;
const CAPITAL_SIGMA: u32 = 'Σ' as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Lower,
    Upper,
    Fold,
    Swap,
    Capitalize,
    Title,
}

pub fn change(alphabet: Alphabet, text: &[u8], change: Change, out: &mut Sink) {
    // Each byte stays one byte, so the two common changes need not look at characters.
    if alphabet != Alphabet::Unicode && matches!(change, Change::Lower | Change::Upper) {
        let first = if change == Change::Lower { b'A' } else { b'a' };
        for (place, &byte) in out.reserve(text.len()).unwrap_or(&mut []).iter_mut().zip(text) {
            *place = if byte.wrapping_sub(first) < 26 { byte ^ 0x20 } else { byte };
        }
        return;
    }
    let (mut rest, mut in_word) = (text, false);
    while let at = text.len() - rest.len()
        && let Some(code) = alphabet.take(&mut rest)
    {
        let case = match change {
            Change::Fold => Case::Folded,
            Change::Upper => Case::Upper,
            Change::Swap if !alphabet.has(code, UPPER) => Case::Upper,
            Change::Capitalize if at == 0 => Case::Title,
            Change::Title if !in_word => Case::Title,
            _ => Case::Lower,
        };
        in_word = alphabet.has(code, CASED);
        if !in_word || (change == Change::Swap && alphabet.has(code, TITLE)) {
            out.put(part(text, at..text.len() - rest.len()));
        } else if code == CAPITAL_SIGMA
            && case == Case::Lower
            && meets_cased(&mut utf8::Chars(part(text, 0..at)).rev())
            && !meets_cased(&mut utf8::Chars(rest))
        {
            out.put_char('ς' as u32);
        } else {
            anthill_unicode::convert(code, case, &mut |code| out.put_char(code));
        }
    }
}

/// Whether the first character that is not an accent or the like has a case.
fn meets_cased(chars: &mut dyn Iterator<Item = u32>) -> bool {
    for code in chars {
        if !anthill_unicode::has(code, CASE_IGNORABLE) {
            return anthill_unicode::has(code, CASED);
        }
    }
    false
}

/// Whether every character has one of the properties in `wanted`.
pub fn all_have(alphabet: Alphabet, mut text: &[u8], wanted: u16) -> bool {
    while let Some(code) = alphabet.take(&mut text) {
        if !alphabet.has(code, wanted) {
            return false;
        }
    }
    true
}

/// Whether there are cased characters, and each has one of the properties that its place in a word calls for.
pub fn is_cased_as(alphabet: Alphabet, mut text: &[u8], first: u16, others: u16) -> bool {
    let (mut any, mut in_word) = (false, false);
    while let Some(code) = alphabet.take(&mut text) {
        let wanted = if in_word { others } else { first };
        in_word = alphabet.has(code, CASED);
        if in_word && !alphabet.has(code, wanted) {
            return false;
        }
        any |= in_word;
    }
    any
}

pub fn is_identifier(mut text: &[u8]) -> bool {
    Alphabet::Unicode.take(&mut text).is_some_and(|code| anthill_unicode::has(code, IDENTIFIER_START))
        && all_have(Alphabet::Unicode, text, IDENTIFIER_CONTINUE)
}

#[cfg(test)]
mod tests {
    use super::super::sink::assert_writes;
    use super::*;

    #[test]
    fn case_depends_on_context() {
        for (how, text, expected) in [
            (Change::Lower, "ΣΑΣ ΑΣ'Α Σ", "σας ασ'α σ"),
            (Change::Title, "ǆa ﬁX o'neil", "ǅa Fix O'Neil"),
            (Change::Swap, "ßǅÉ", "SSǅé"),
        ] {
            assert_writes(expected, |out| change(Alphabet::Unicode, text.as_bytes(), how, out));
        }
    }
}
