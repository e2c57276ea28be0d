//! Replacing parts of a text.

use super::{Alphabet, Sink, part, search, tail};

/// Writes `text` with the first `limit` occurrences of `old` changed to `new`.
pub fn replace(alphabet: Alphabet, mut text: &[u8], old: &[u8], new: &[u8], limit: usize, out: &mut Sink) {
    for done in 0..limit {
        // The empty text occurs at the start, and then after every character.
        let found = if old.is_empty() && done > 0 {
            (!text.is_empty()).then(|| alphabet.advance(text, 0, 1))
        } else {
            search::find(text, old)
        };
        let Some(at) = found else { break };
        out.put(part(text, 0..at));
        out.put(new);
        text = tail(text, at + old.len());
    }
    out.put(text);
}

pub fn expand_tabs(alphabet: Alphabet, text: &[u8], tab_size: usize, out: &mut Sink) {
    let mut past_stop = 0;
    for &byte in text {
        if byte == b'\t' {
            out.repeat(b" ", tab_size.saturating_sub(past_stop));
        } else {
            out.push(byte);
        }
        past_stop += usize::from(alphabet != Alphabet::Unicode || super::utf8::starts_char(byte));
        if past_stop == tab_size || matches!(byte, b'\t' | b'\n' | b'\r') {
            past_stop = 0;
        }
    }
}
