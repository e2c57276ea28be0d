//! Writes names and constants into the image, each of them once.

use anthill_macros::together;

use crate::image::{Constant, Image};
use crate::known;
use crate::memory::{Output, Scratch, Stack};
use crate::table::Table;
use crate::word::{Word, class, tag};

/// A longer string literal is not worth interning, even if it looks like a name.
const LONGEST_INTERNED: usize = 40;

#[repr(C)]
pub struct Entries<'a> {
    pub output: Output<'a>,
    table: Table<'a>,
}

impl Entries<'_> {
    #[inline(always)]
    fn image(&self) -> Image<'_> {
        Image::new(&self.output)
    }

    #[together(first_pass)]
    pub fn intern(&mut self, class: u8, bytes: &[u8]) -> Word {
        let hash = known::hash(bytes);
        if class == class::NAME
            && let Some(word) = known::find(bytes, hash)
        {
            return word;
        }
        if let Some(word) = self.table.find(hash, &|word| self.holds(Word(word), class, bytes)) {
            return Word(word);
        }
        let word = self.append(class, bytes);
        let image = Image::new(&self.output);
        self.table.insert(hash, word.0, &|word| known::hash(image.text(word)));
        word
    }

    /// Whether a word has this content.
    #[together(first_pass)]
    pub fn holds(&self, word: Word, class: u8, bytes: &[u8]) -> bool {
        let (its_class, content) = self.image().entry(word);
        its_class == class && known::same(content, bytes)
    }

    /// Writes an entry that nothing will look for.
    #[together(both_passes)]
    pub fn append(&mut self, class: u8, bytes: &[u8]) -> Word {
        let start = self.output.len();
        let header = self.varint((bytes.len() as u32) << 2 | u32::from(class));
        self.output.extend(bytes);
        if self.output.len() == start + header + bytes.len() { Word::entry(start) } else { known::EMPTY }
    }

    /// Writes a section of a code record.
    #[together(second_pass)]
    pub fn section(&mut self, bytes: &[u8]) {
        self.varint(bytes.len() as u32);
        if !bytes.is_empty() {
            self.output.extend(bytes);
        }
    }

    /// Returns how many bytes it should take.
    #[together(both_passes)]
    pub fn varint(&mut self, mut value: u32) -> usize {
        let mut count = 1;
        while value >= 0x80 {
            self.output.push(value as u8 | 0x80);
            (value, count) = (value >> 7, count + 1);
        }
        self.output.push(value as u8);
        count
    }
}

#[repr(C)]
pub struct Pool<'a> {
    /// Where entries are put together. Each user starts at the end, and leaves it as it was.
    pub draft: Stack<'a, u8>,
    pub entries: Entries<'a>,
}

impl<'a> Pool<'a> {
    #[inline(always)]
    pub fn new(scratch: &'a Scratch<'a>, mut output: Output<'a>) -> Self {
        output.extend(&[0; 4]);
        Pool { entries: Entries { output, table: Table::new(scratch) }, draft: Stack::new(scratch) }
    }

    /// Growing the table costs more than filling it, so a compilation starts it as large as memory comfortably allows.
    #[inline(always)]
    pub fn expect_many(&mut self) {
        self.entries.table.reserve((self.draft.scratch().gap() / 256).min(400), &|_| 0);
    }

    #[together(both_passes)]
    pub fn text(&self, word: Word) -> &[u8] {
        self.entries.image().text(word.0)
    }

    #[together(both_passes)]
    pub fn constant(&self, word: Word) -> Constant<'_> {
        self.entries.image().constant(word)
    }

    /// Adds the text of a name or string to the draft.
    #[together(both_passes)]
    pub fn draft_text(&mut self, word: Word) {
        self.draft.extend(self.entries.image().text(word.0));
    }

    /// The qualified name of what is defined in a class, or else is local to a function.
    #[together(second_pass)]
    pub fn qualify(&mut self, outer: Word, is_local: bool, name: Word) -> Word {
        let start = self.draft.len();
        self.draft_text(outer);
        self.draft.extend(if is_local { b".<locals>." } else { b"." });
        self.draft_text(name);
        let word = self.entries.append(class::STR, self.draft.since(start));
        self.draft.truncate(start);
        word
    }

    /// Makes an entry of the draft from `start` on.
    #[together(both_passes)]
    pub fn finish(&mut self, class: u8, start: usize) -> Word {
        let word = self.entries.intern(class, self.draft.since(start));
        self.draft.truncate(start);
        word
    }

    /// Makes a section of a code record of the draft from `start` on.
    #[together(second_pass)]
    pub fn finish_section(&mut self, start: usize) {
        self.entries.section(self.draft.since(start));
        self.draft.truncate(start);
    }

    /// Like `finish`, for a string, which is marked for interning if it looks like a name.
    #[together(both_passes)]
    pub fn finish_string(&mut self, start: usize) -> Word {
        let text = self.draft.since(start);
        let is_name = text.len() <= LONGEST_INTERNED && text.iter().all(|&byte| crate::lexer::is_name_byte(byte));
        self.finish(if is_name { class::NAME } else { class::STR }, start)
    }

    #[inline(never)]
    pub fn number(&mut self, tag: u8, bits: u64) -> Word {
        let mut bytes = [tag; 9];
        bytes[1..].copy_from_slice(&bits.to_le_bytes());
        self.entries.intern(class::TAGGED, &bytes)
    }

    pub fn int(&mut self, value: i64) -> Word {
        if (-1 << 30..1 << 30).contains(&value) {
            Word::small(value as i32)
        } else {
            self.number(tag::INT, value as u64)
        }
    }

    /// A tuple or a frozen set.
    pub fn collection(&mut self, tag: u8, items: &[u32]) -> Word {
        let start = self.draft.len();
        self.draft.push(tag);
        for &item in items {
            self.draft.push_varint(item);
        }
        self.finish(class::TAGGED, start)
    }
}
