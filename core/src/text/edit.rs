//! Replacing parts of a text.

use super::{Alphabet, IS_LARGE, Sink, part, search, tail};

/// Writes `text` with the first `limit` occurrences of `old` changed to `new`.
pub fn replace(alphabet: Alphabet, mut text: &[u8], old: &[u8], new: &[u8], limit: usize, out: &mut Sink) {
    if IS_LARGE && let (&[old], &[new], true) = (old, new, limit >= text.len()) {
        let places = out.reserve(text.len()).unwrap_or(&mut []).iter_mut();
        return places.zip(text).for_each(|(place, &byte)| *place = if byte == old { new } else { byte });
    }
    let finder = search::Finder::new(old, text.len());
    for done in 0..limit {
        // The empty text occurs at the start, and then after every character.
        let found = if old.is_empty() && done > 0 {
            (!text.is_empty()).then(|| alphabet.advance(text, 0, 1))
        } else {
            finder.find(text)
        };
        let Some(at) = found else { break };
        out.put(part(text, 0..at));
        out.put(new);
        text = tail(text, at + old.len());
    }
    out.put(text);
}

pub fn expand_tabs(alphabet: Alphabet, mut text: &[u8], tab_size: usize, out: &mut Sink) {
    while let [stop, rest @ ..] = out.put_run(text, |byte| !matches!(byte, b'\t' | b'\n' | b'\r')) {
        if *stop != b'\t' {
            out.push(*stop);
        } else if tab_size > 0 {
            out.repeat(b" ", tab_size - alphabet.count(part(text, 0..text.len() - rest.len() - 1)) % tab_size);
        }
        text = rest;
    }
}

/// Writes each byte of `text` as `table` has it, if that reaches so far, and leaves out those in `deleted`.
pub fn translate(text: &[u8], table: &[u8], deleted: &[u8], out: &mut Sink) {
    const BLOCK: usize = 64;
    let mut is_deleted = [false; 256];
    deleted.iter().for_each(|&byte| is_deleted[usize::from(byte)] = true);
    let changed = |byte: u8| *table.get(usize::from(byte)).unwrap_or(&byte);
    let (blocks, rest) = if IS_LARGE { text.as_chunks::<BLOCK>() } else { (&[][..], text) };
    for block in blocks {
        // Every byte is written, and one that is deleted is then written over.
        out.put_up_to::<BLOCK>(|place| {
            block.iter().fold(0, |len, &byte| {
                place[len % BLOCK] = changed(byte);
                len + usize::from(!is_deleted[usize::from(byte)])
            })
        });
    }
    for &byte in rest.iter().filter(|&&byte| !is_deleted[usize::from(byte)]) {
        out.push(changed(byte));
    }
}
