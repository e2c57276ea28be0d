//! Changing case, and asking what a text is made of.

use anthill_macros::outlined;
use anthill_unicode::Case;
use anthill_unicode::property::{
    CASE_IGNORABLE, IDENTIFIER_CONTINUE, IDENTIFIER_START, LOWER, PRINTABLE, TITLE, UPPER,
};

use super::{Alphabet, IS_LARGE, Side, Sink, part};
use crate::features::UNICODE_TABLES;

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

/// Without the Unicode tables, the text must be ASCII or binary.
pub fn change(alphabet: Alphabet, text: &[u8], change: Change, out: &mut Sink) {
    if UNICODE_TABLES && alphabet == Alphabet::Unicode {
        // A PC has a copy of the loop for each of the commonest two, which need not ask what surrounds a character.
        return match change {
            Change::Lower if IS_LARGE => change_characters(text, Change::Lower, out),
            Change::Upper if IS_LARGE => change_characters(text, Change::Upper, out),
            _ => change_characters(text, change, out),
        };
    }
    let mut in_word = false;
    for (at, (place, &byte)) in out.reserve(text.len()).unwrap_or(&mut []).iter_mut().zip(text).enumerate() {
        let is_letter = byte.is_ascii_alphabetic();
        *place = match change.case(at == 0, in_word, byte < b'a') {
            _ if !is_letter => byte,
            Case::Lower | Case::Folded => byte | 0x20,
            Case::Upper | Case::Title => byte & !0x20,
        };
        in_word = is_letter;
    }
}

impl Change {
    #[inline(always)]
    fn case(self, is_first: bool, in_word: bool, is_upper: bool) -> Case {
        match self {
            Change::Fold => Case::Folded,
            Change::Upper => Case::Upper,
            Change::Swap if !is_upper => Case::Upper,
            Change::Capitalize if is_first => Case::Title,
            Change::Title if !in_word => Case::Title,
            _ => Case::Lower,
        }
    }
}

#[outlined]
fn change_characters(text: &[u8], change: Change, out: &mut Sink) {
    let (mut rest, mut in_word) = (text, false);
    while let at = text.len() - rest.len()
        && let Some(code) = Alphabet::Unicode.take(&mut rest)
    {
        let properties = Alphabet::Unicode.properties(code);
        let case = change.case(at == 0, in_word, properties & UPPER != 0);
        in_word = properties & CASED != 0;
        if !in_word || (change == Change::Swap && properties & TITLE != 0) {
            out.put_char(code);
        } else if code == CAPITAL_SIGMA
            && case == Case::Lower
            && meets_cased(Side::Right, part(text, 0..at))
            && !meets_cased(Side::Left, rest)
        {
            out.put_char('ς' as u32);
        } else {
            let [first, second, third] = anthill_unicode::convert(code, case);
            out.put_char(first);
            if second != 0 {
                [second, third].into_iter().take_while(|&part| part != 0).for_each(|part| out.put_char(part));
            }
        }
    }
}

/// Whether the character nearest to `side` that is not an accent or the like has a case.
fn meets_cased(side: Side, mut text: &[u8]) -> bool {
    while let Some(code) = Alphabet::Unicode.take_from(side, &mut text) {
        let properties = Alphabet::Unicode.properties(code);
        if properties & CASE_IGNORABLE == 0 {
            return properties & CASED != 0;
        }
    }
    false
}

/// The properties of which the first character of a word must have one, and those for the others.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Makeup(pub u16, pub u16);

impl Makeup {
    pub const IDENTIFIER: Makeup = Makeup(IDENTIFIER_START, IDENTIFIER_CONTINUE);

    /// When the question is about case, a character that has none only ends a word. Otherwise the text is one word.
    pub fn fits(self, alphabet: Alphabet, mut text: &[u8]) -> bool {
        let Makeup(first, others) = self;
        // An empty text is printable, and nothing else.
        let (mut fits, mut wanted) = (first == PRINTABLE, first);
        while let Some(code) = alphabet.take(&mut text) {
            let properties = alphabet.properties(code);
            if properties & wanted != 0 {
                (fits, wanted) = (true, others);
            } else if first & CASED != 0 && properties & CASED == 0 {
                wanted = first;
            } else {
                return false;
            }
        }
        fits
    }
}

pub fn is_identifier(text: &[u8]) -> bool {
    Makeup::IDENTIFIER.fits(Alphabet::Unicode, text)
}

#[cfg(all(test, feature = "unicode-tables"))]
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
            assert_writes(expected, |out| change_characters(text.as_bytes(), how, out));
        }
    }
}
