//! Strings that are statements by themselves.

use anthill_macros::together;

use super::Parser;
use crate::word::Word;
use crate::{Mode, known};

/// Expands the tabs of the text from `start` on and removes its margin, as CPython does to a docstring.
/// Returns where the result starts.
#[inline(never)]
fn clean_docstring(text: &mut crate::memory::Stack<u8>, mut start: usize) -> usize {
    if text[start..].iter().any(|&byte| byte == b'\t') {
        let (end, mut column) = (text.len(), 0usize);
        for at in core::mem::replace(&mut start, end)..end {
            let byte = text[at];
            for _ in 0..if byte == b'\t' { 8 - column % 8 } else { 1 } {
                text.push(if byte == b'\t' { b' ' } else { byte });
                column = if matches!(byte, b'\n' | b'\r') { 0 } else { column + usize::from(byte & 0xc0 != 0x80) };
            }
        }
    }
    // `indent` counts the spaces at the start of a line, until something else comes.
    let (mut margin, mut indent) = (usize::MAX, None);
    for &byte in &text[start..] {
        indent = match (byte, indent) {
            (b'\n', _) => Some(0),
            (b' ', Some(count)) => Some(count + 1),
            (_, Some(count)) => {
                margin = margin.min(count);
                None
            }
            _ => None,
        };
    }
    let margin = match margin.min(indent.filter(|&count| count > 0).unwrap_or(usize::MAX)) {
        usize::MAX => 0,
        margin => margin,
    };
    let (mut end, mut to_skip) = (start, usize::MAX);
    for at in start..text.len() {
        let byte = text[at];
        if byte == b' ' && to_skip > 0 {
            to_skip -= 1;
        } else {
            to_skip = if byte == b'\n' { margin } else { 0 };
            text[end] = byte;
            end += 1;
        }
    }
    text.truncate(end);
    start
}

impl Parser<'_> {
    /// Keeps a string that is a statement by itself out of the image, unless something can see it.
    #[together(first_pass)]
    pub(super) fn lone_string(&mut self, draft: usize) -> Word {
        let (is_kept, pool) = (self.keeps_docstring(), &mut self.lexer.pool);
        let word = if is_kept {
            let cleaned = clean_docstring(&mut pool.draft, draft);
            pool.finish_string(cleaned)
        } else if self.options.mode == Mode::Interactive {
            pool.finish_string(draft)
        } else {
            known::EMPTY
        };
        pool.draft.truncate(draft);
        word
    }
}
