//! Tab completion of a dotted name.

use core::ops::Range;

use heapless::Vec;

use super::{Session, is_continuation_byte, is_word_byte, screen};

const LONGEST_NAME: usize = 64;
const CELL_WIDTH: usize = 16;

type Name = Vec<u8, LONGEST_NAME>;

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

    fn each_match(&self, session: &mut dyn Session, visit: &mut dyn FnMut(&[u8])) {
        session.names(self.owner.clone(), &mut |text, name| {
            let prefix = &text[self.prefix.clone()];
            let is_hidden = prefix.is_empty() && name.starts_with(b"_");
            if name.starts_with(prefix) && !is_hidden && name.len() <= LONGEST_NAME {
                visit(name);
            }
        });
    }

    /// What all the matches go on with, and whether there is more than one.
    pub fn common_ending(&self, session: &mut dyn Session) -> (Name, bool) {
        let (mut common, mut several) = (None::<Name>, false);
        self.each_match(session, &mut |name| {
            let ending = &name[self.prefix.len()..];
            let common = common.get_or_insert_with(|| Name::from_slice(ending).unwrap_or_default());
            several |= **common != *ending;
            let mut shared = common.iter().zip(ending).take_while(|(ours, theirs)| ours == theirs).count();
            while common.get(shared).is_some_and(|&byte| is_continuation_byte(byte)) {
                shared -= 1;
            }
            common.truncate(shared);
        });
        (common.unwrap_or_default(), several)
    }

    /// Lists the matches in order. Finding the next one anew each time needs no memory.
    pub fn list(&self, session: &mut dyn Session) {
        let columns = session.columns().unwrap_or(80);
        let (mut last, mut column) = (Name::new(), 0usize);
        loop {
            let mut next = Name::new();
            self.each_match(session, &mut |name| {
                if name > &last[..] && (next.is_empty() || name < &next[..]) {
                    next = Name::from_slice(name).unwrap_or_default();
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
            last = next;
        }
    }
}
