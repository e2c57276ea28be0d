//! A built-in function's name and parameters, as the bytes that `#[methods]` writes.
//!
//! ```text
//!   | required | most | length of name, and flags | name | which, if flagged | keywords, if flagged |
//!
//!   keywords:  | position | length | name | position | length | name | ... | end mark |
//! ```
//!
//! Equal signatures are stored once. An accessor is always given its object, so its counts say something else:
//! `required` is 0 for what CPython calls a member, and `most` is [`READ_ONLY`], [`WRITABLE`] or [`DELETABLE`].

use anthill_macros::outlined;

/// As `most`, for a function that takes `*args`.
pub const ANY_NUMBER: u8 = 255;
pub const READ_ONLY: u8 = 1;
pub const WRITABLE: u8 = 2;
pub const DELETABLE: u8 = 3;

/// The function has several names, and a byte says which this is.
pub const HAS_WHICH: u8 = 0x40;
pub const HAS_KEYWORDS: u8 = 0x80;
pub const LONGEST_NAME: u8 = HAS_WHICH - 1;

/// The position of a parameter that has none.
pub const KEYWORD_ONLY: u8 = 255;
/// The end marks.
pub const ANY_KEYWORDS: u8 = 254;
pub const NO_MORE_KEYWORDS: u8 = 253;

/// How a signature starts.
#[repr(C)]
pub struct Counts {
    pub required: u8,
    pub most: u8,
    length_and_flags: u8,
}

/// The signature of an attribute, for a table whose rows share an adapter. `N` is three more than the name's length.
pub const fn of_accessor<const N: usize>(name: &str, most: u8) -> [u8; N] {
    let mut signature = [0; N];
    let (counts, text) = signature.split_at_mut(size_of::<Counts>());
    counts.copy_from_slice(&[1, most, name.len() as u8]);
    text.copy_from_slice(name.as_bytes());
    signature
}

impl super::Native {
    pub const fn name(&self) -> &'static [u8] {
        self.text(0, (self.counts().length_and_flags & LONGEST_NAME) as usize)
    }

    /// Whether an accessor has a setter.
    pub fn is_writable(&self) -> bool {
        self.counts().most >= WRITABLE
    }

    /// Whether an accessor is what CPython calls a member, which refuses to be set in other words.
    pub fn is_member(&self) -> bool {
        self.counts().required == 0
    }

    /// Whether an accessor's setter takes an `Option`, which is `None` for a deletion.
    pub fn is_deletable(&self) -> bool {
        self.counts().most >= DELETABLE
    }

    /// The position of this row's name among the several that its function has.
    #[doc(hidden)]
    #[outlined]
    pub fn which(&self) -> usize {
        self.text(self.name().len(), 1)[0].into()
    }

    /// The position, or the end mark, that is `entry` bytes into the keywords, and the name that goes with it.
    #[inline(never)]
    pub(super) fn keyword_at(&self, entry: usize) -> (u8, &'static [u8]) {
        let flags = self.counts().length_and_flags;
        let at = self.name().len() + usize::from(flags & HAS_WHICH != 0) + entry;
        match if flags & HAS_KEYWORDS == 0 { NO_MORE_KEYWORDS } else { self.text(at, 1)[0] } {
            mark @ (ANY_KEYWORDS | NO_MORE_KEYWORDS) => (mark, &[]),
            position => (position, self.text(at + 2, self.text(at + 1, 1)[0].into())),
        }
    }

    /// The position and name of the first keyword that passes `test`, or else the end mark and no name.
    #[inline(always)]
    pub(super) fn find_keyword(&self, test: impl Fn(u8, &[u8]) -> bool) -> (u8, &'static [u8]) {
        let mut entry = 0;
        loop {
            let (position, name) = self.keyword_at(entry);
            if name.is_empty() || test(position, name) {
                return (position, name);
            }
            entry += 2 + name.len();
        }
    }

    /// Whether any parameter has a keyword.
    pub(super) fn has_keywords(&self) -> bool {
        !self.keyword_at(0).1.is_empty()
    }
}
