//! Tab completion of a dotted name.

use core::ops::Range;

use heapless::Vec;

use super::{Session, is_continuation_byte, is_word_byte, screen};
use crate::text::{part, tail};

const LONGEST_NAME: usize = 64;
const CELL_WIDTH: usize = 16;

pub type Name = Vec<u8, LONGEST_NAME>;

#[inline(never)]
fn replace(name: &mut Name, text: &[u8]) {
    name.clear();
    let _longer_ones_are_not_offered = name.extend_from_slice(text);
}

/// The name that ends at the cursor, as in `owner.prefix`.
pub struct Target {
    owner: Range<usize>,
    prefix: Range<usize>,
}

impl Target {
    /// `None` if there is no name to complete, as after `f().`.
    pub fn ending_at(cursor: usize, text: &[u8]) -> Option<Target> {
        let start_of =
            |belongs: fn(u8) -> bool| text[..cursor].iter().rposition(|&byte| !belongs(byte)).map_or(0, |at| at + 1);
        let (path, name) = (start_of(|byte| is_word_byte(byte) || byte == b'.'), start_of(is_word_byte));
        let is_name = path < cursor && text[path] != b'.' && !text[path].is_ascii_digit();
        is_name.then(|| Target { owner: path..name.saturating_sub(1).max(path), prefix: name..cursor })
    }

    #[inline(never)]
    fn each_match(&self, session: &mut impl Session, visit: &mut dyn FnMut(&[u8])) {
        session.names(self.owner.clone(), &mut |text, name| {
            let prefix = part(text, self.prefix.clone());
            let is_hidden = prefix.is_empty() && name.first() == Some(&b'_');
            if name.starts_with(prefix) && !is_hidden && name.len() <= LONGEST_NAME {
                visit(name);
            }
        });
    }

    /// Finds what all the matches go on with, and returns whether there is more than one.
    pub fn common_ending(&self, common: &mut Name, session: &mut impl Session) -> bool {
        let (mut is_first, mut several) = (true, false);
        self.each_match(session, &mut |name| {
            let ending = tail(name, self.prefix.len());
            if core::mem::take(&mut is_first) {
                replace(common, ending);
            }
            several |= **common != *ending;
            let mut shared = common.iter().zip(ending).take_while(|(ours, theirs)| ours == theirs).count();
            while common.get(shared).is_some_and(|&byte| is_continuation_byte(byte)) {
                shared -= 1;
            }
            common.truncate(shared);
        });
        several
    }

    /// Lists the matches in order. Finding the next one anew each time needs no memory.
    #[inline(never)]
    pub fn list(&self, session: &mut impl Session) {
        let columns = session.columns().unwrap_or(80);
        let (mut last, mut column) = (Name::new(), 0usize);
        loop {
            let mut next = Name::new();
            self.each_match(session, &mut |name| {
                if name > &last[..] && (next.is_empty() || name < &next[..]) {
                    replace(&mut next, name);
                }
            });
            if next.is_empty() {
                return session.write(b"\r\n");
            }
            let (start, width) = ((column + 1).next_multiple_of(CELL_WIDTH), screen::width(&next));
            if column == 0 || start + width >= columns {
                session.write(b"\r\n");
                column = width;
            } else {
                (column..start).for_each(|_| session.write(b" "));
                column = start + width;
            }
            session.write(&next);
            replace(&mut last, &next);
        }
    }
}
