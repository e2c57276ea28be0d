//! Sets of characters.

use anthill_unicode::Case;

use super::*;

/// No character above this is a third case of another.
const LAST_ODD_CASE: u32 = 0x212B;

impl<'a, 's: 'a> Compiler<'a, 's> {
    /// A character in a set, or `NONE` and the letter of a class.
    fn member(&mut self, set_position: usize) -> Result<[u32; 2]> {
        let start = self.source.at;
        let character = match self.source.take() {
            None => return Err(self.source.fail(set_position, packed!("unterminated character set"))),
            Some(character) if character == b'\\'.into() => match self.source.escaped()? {
                letter if is_class(letter) => return Ok([NONE, letter]),
                letter => self.source.escape(start, letter)?,
            },
            Some(character) => character,
        };
        Ok([character; 2])
    }

    pub(super) fn set(&mut self, position: usize) -> Result<Width> {
        let (start, mode) = (self.code.len(), self.mode() | if self.source.accept(b'^') { NEGATED } else { 0 });
        while self.code.len() == start || !self.source.accept(b']') {
            self.source.vm.poll()?;
            let member_position = self.source.at;
            let [low, mut high] = self.member(position)?;
            if !self.source.rest().starts_with(b"-]") && self.source.accept(b'-') {
                [high, _] = self.member(position)?;
                if high == NONE || high < low {
                    return Err(self.source.fail(member_position, packed!("bad character range {}")));
                }
            }
            self.push(&[low, high])?;
            // Matching tries a character's folded form and the upper case of that, which misses any third case.
            if mode & (CASELESS | WIDE) == CASELESS | WIDE && low != NONE {
                for character in low..high.min(LAST_ODD_CASE).max(low) + 1 {
                    let folded = fold(character, mode);
                    if character != folded && character != in_case(folded, Case::Upper, mode) {
                        self.push(&[folded; 2])?;
                    }
                }
            }
        }
        self.finish_set(start, mode)
    }

    /// Makes a set of the pairs from `start` on.
    pub(super) fn finish_set(&mut self, start: usize, mode: u32) -> Result<Width> {
        let pairs = self.code.all(self.source.vm).get(start..).unwrap_or(&[]);
        let mut head = [instruction(SET, SET_HEAD + pairs.len()), mode, 0, 0, 0, 0];
        for character in 0..0x80 {
            head[2 + (character >> 5) as usize] |= u32::from(in_pairs(pairs, character, mode)) << (character & 31);
        }
        let refused: u32 = head[2..].iter().map(|bits| bits.count_zeros()).sum();
        if IS_LARGE && refused <= 1 && admits_the_rest(pairs.as_chunks().0, mode) {
            head[1] |= ALL_BUT;
        }
        self.insert(start, &head).map(|()| ONE)
    }

    /// Makes one set of the alternatives from `start` on, if each is a character or a plain set, as in `a|\d`.
    pub(super) fn merge_into_set(&mut self, start: usize) -> Result<()> {
        let (end, mode) = (self.code.len(), self.mode() & WIDE);
        let mut at = start;
        while at < end {
            // Each but the last lies between a fork and a jump.
            let code = self.code.all(self.source.vm);
            let is_last = code[at] as u8 != FORK;
            let item = at + usize::from(!is_last);
            let (head, after) = (code[item], item + length(code[item]));
            let is_alone = if is_last {
                after == end
            } else {
                (code[at] >> 8) as usize == after + 1 - at && word(code, after) == instruction(JUMP, end - after)
            };
            if !is_alone || !(head as u8 == CHAR || head as u8 == SET && code[item + 1] & !ALL_BUT == mode) {
                self.code.0.truncate(4 * end);
                return Ok(());
            } else if head as u8 == CHAR {
                self.push(&[head >> 8; 2])?;
            }
            for index in item + SET_HEAD..after {
                let half = self.code.all(self.source.vm)[index];
                self.push(&[half])?;
            }
            at = after + 1;
        }
        self.code.all(self.source.vm).copy_within(end.., start);
        self.code.0.truncate(4 * (self.code.len() - (end - start)));
        self.finish_set(start, mode).map(drop)
    }
}

/// Whether a set admits every character beyond ASCII, as `[^,]` and `[\s\S]` do.
fn admits_the_rest(pairs: &[[u32; 2]], mode: u32) -> bool {
    if mode & NEGATED != 0 {
        return mode & CASELESS == 0 && pairs.iter().all(|&[low, high]| low != NONE && high < 0x80);
    }
    b"dsw".iter().any(|&letter| [letter, letter ^ 0x20].iter().all(|&class| pairs.contains(&[NONE, class.into()])))
}
