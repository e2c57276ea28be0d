//! The keywords, and the names that the compiler looks for or makes up. They take no room in an image.

use crate::lexer::Token;
use crate::table::scramble;
use crate::word::Word;

macro_rules! known {
    (names { $($name:ident = $text:literal,)* } keywords { $($token:ident = $keyword:literal,)* }) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name,)* }
        $(pub const $name: Word = Word::known(Index::$name as usize);)*
        const FIRST_KEYWORD: usize = [$($text),*].len();
        const TEXTS: &[&str] = &[$($text,)* $($keyword,)*];
        static JOINED: &[u8] = concat!($($text,)* $($keyword,)*).as_bytes();
        static KEYWORDS: [Token; COUNT - FIRST_KEYWORD] = [$(Token::$token,)*];
    };
}

known! {
    names {
        EMPTY = "",
        SELF = "self",
        SUPER = "super",
        CONST = "const",
        MATCH = "match",
        CASE = "case",
        TYPE = "type",
        WILDCARD = "_",
        PRINT = "print",
        EXEC = "exec",
        FORMAT = "format",
        ANNOTATIONS = "annotations",
        STAR = "*",
        MODULE_CODE = "<module>",
        LAMBDA_CODE = "<lambda>",
        GENERATOR_CODE = "<genexpr>",
        GENERATOR_ARGUMENT = ".0",
        TYPE_PARAMETERS_CELL = ".type_params",
        ANNOTATE = "__annotate__",
        CLASS = "__class__",
        CLASS_CELL = "__classcell__",
        CLASS_DICT = "__classdict__",
        CLASS_DICT_CELL = "__classdictcell__",
        CONDITIONAL_ANNOTATIONS = "__conditional_annotations__",
        DEBUG = "__debug__",
        DOC = "__doc__",
        FIRST_LINE = "__firstlineno__",
        FUTURE = "__future__",
        MODULE = "__module__",
        NAME = "__name__",
        QUALIFIED_NAME = "__qualname__",
        STATIC_ATTRIBUTES = "__static_attributes__",
        TYPE_PARAMETERS = "__type_params__",
    }
    keywords {
        Return = "return", False = "False", None = "None", True = "True", And = "and", As = "as",
        Assert = "assert", Async = "async", Await = "await", Break = "break", Class = "class",
        Continue = "continue", Def = "def", Del = "del", Elif = "elif", Else = "else", Except = "except",
        Finally = "finally", For = "for", From = "from", Global = "global", If = "if", Import = "import",
        In = "in", Is = "is", Lambda = "lambda", Nonlocal = "nonlocal", Not = "not", Or = "or", Pass = "pass",
        Raise = "raise", Try = "try", While = "while", With = "with", Yield = "yield",
    }
}

/// The key of a function's return annotation.
pub const RETURN: Word = Word::known(FIRST_KEYWORD);

pub const COUNT: usize = TEXTS.len();

static STARTS: [u16; COUNT + 1] = {
    let mut starts = [0; COUNT + 1];
    let mut index = 0;
    while index < COUNT {
        starts[index + 1] = starts[index] + TEXTS[index].len() as u16;
        index += 1;
    }
    starts
};

/// Hashes a name, or any other entry of the image.
#[inline(always)]
pub const fn hash(mut bytes: &[u8]) -> u32 {
    let mut hash = 0u32;
    while let [byte, rest @ ..] = bytes {
        hash = (hash << 5).wrapping_sub(hash).wrapping_add(*byte as u32);
        bytes = rest;
    }
    scramble(hash)
}

/// An open-addressed table of indices plus one. The keywords go in first, to be found at once.
static SLOTS: [u8; 256] = {
    let mut slots = [0; 256];
    let mut index = COUNT;
    while index > 0 {
        let mut slot = (hash(TEXTS[index - 1].as_bytes()) >> 24) as u8;
        while slots[slot as usize] != 0 {
            slot = slot.wrapping_add(1);
        }
        slots[slot as usize] = index as u8;
        index -= 1;
    }
    slots
};

#[inline(always)]
pub fn text(index: usize) -> &'static [u8] {
    &JOINED[usize::from(STARTS[index])..usize::from(STARTS[index + 1])]
}

/// Compares short texts without the cost of calling `memcmp`.
#[inline(always)]
pub fn same(left: &[u8], right: &[u8]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let mut index = 0;
    while index < left.len() {
        if left[index] != right[index] {
            return false;
        }
        index += 1;
    }
    true
}

#[inline(always)]
pub fn find(name: &[u8], hash: u32) -> Option<Word> {
    let mut slot = (hash >> 24) as u8;
    loop {
        let index = usize::from(SLOTS[usize::from(slot)]).checked_sub(1)?;
        if same(text(index), name) {
            return Some(Word::known(index));
        }
        slot = slot.wrapping_add(1);
    }
}

/// The token for an identifier.
#[inline(always)]
pub fn token(word: Word) -> Token {
    match KEYWORDS.get(word.known_index().wrapping_sub(FIRST_KEYWORD)) {
        Some(&keyword) => keyword,
        None => Token::Name,
    }
}

/// One of the parts of `list` that `separator` divides it into.
#[inline(never)]
pub fn part(list: &[u8], separator: u8, index: usize) -> Option<&[u8]> {
    list.split(|&byte| byte == separator).nth(index)
}

/// Whether `word` is one of the words, parted by spaces, in `list`.
pub fn is_listed(word: &[u8], list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word)
}
