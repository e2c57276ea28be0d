//! The byte-order mark, the coding line, and characters outside ASCII.

use anthill_packed::packed;
use anthill_unicode::{is_identifier_continue, is_identifier_start};

use super::{Digits, Lexer, Span, Token, is_name_byte, run, unicode};
use crate::WHOLE_LANGUAGE;
use crate::known;
use crate::word::class;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, for want of a coding line.
    Undeclared,
    Utf8,
    Latin1,
    Ascii,
}

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The first characters that take two, three and four bytes.
const LEAST_OF_LENGTH: [u32; 3] = [0x80, 0x800, 0x1_0000];

impl Lexer<'_> {
    pub(super) fn byte_order_mark(&mut self) -> u32 {
        if self.window.byte(0) == BYTE_ORDER_MARK[0] && self.window.span(0, 3) == BYTE_ORDER_MARK { 3 } else { 0 }
    }

    pub(super) fn is_latin1(&self) -> bool {
        WHOLE_LANGUAGE && self.encoding == Encoding::Latin1
    }

    /// Learns the encoding and reads the first token.
    #[inline(never)]
    pub fn start(&mut self, is_decoded: bool) {
        self.cursor.end = self.byte_order_mark();
        let mut at = self.cursor.end;
        for _ in 0..if is_decoded { 0 } else { 2 } {
            while matches!(self.window.byte(at), b' ' | b'\t' | b'\x0c') {
                at += 1;
            }
            if self.window.byte(at) == b'#' {
                while !matches!(self.window.byte(at), b'\n' | b'\r' | 0) {
                    if self.window.byte(at) == b'g' && self.encoding == Encoding::Undeclared {
                        self.coding_line(at + 1);
                    }
                    at += 1;
                }
            }
            at += u32::from(self.window.byte(at) == b'\r');
            at += u32::from(self.window.byte(at) == b'\n');
        }
        self.advance();
    }

    /// Reads `coding: name`, if that word ends at `at`.
    #[inline(never)]
    fn coding_line(&mut self, mut at: u32) {
        if !matches!(self.window.byte(at), b':' | b'=')
            || !known::is_listed(self.window.span(at.saturating_sub(6), at), "coding")
        {
            return;
        }
        at += 1;
        while matches!(self.window.byte(at), b' ' | b'\t') {
            at += 1;
        }
        let (start, draft) = (at, self.pool.draft.len());
        loop {
            match self.window.byte(at) {
                b'-' | b'_' | b'.' => {}
                byte if is_name_byte(byte) => _ = self.pool.draft.push(byte | 0x20),
                _ => break,
            }
            at += 1;
        }
        if at == start {
            return;
        }
        let name = self.pool.draft.since(draft);
        if name.starts_with(b"utf8") {
            self.encoding = Encoding::Utf8;
        } else if !WHOLE_LANGUAGE {
            // The encodings that Python source can have all agree on ASCII.
            self.encoding = Encoding::Ascii;
        } else if known::is_listed(name, "latin1 iso88591 isolatin1 latin l1") {
            self.encoding = Encoding::Latin1;
        } else if known::is_listed(name, "ascii usascii") {
            self.encoding = Encoding::Ascii;
        }
        self.pool.draft.truncate(draft);
        let template = packed!(match self.encoding {
            _ if !WHOLE_LANGUAGE => return,
            Encoding::Utf8 => return,

            Encoding::Undeclared => "unknown encoding: %",
            _ if self.cursor.end != 0 => "encoding problem: % with BOM",
            _ => return,
        });
        let name = self.pool.entries.append(class::STR, self.window.span(start, at));
        self.fail_naming(Span { start, end: at }, template, name);
    }

    /// Decodes the character at an offset, and returns it with the offset of the next.
    #[inline(never)]
    pub(super) fn character(&mut self, at: u32) -> (char, u32) {
        let first = self.window.byte(at);
        if first < 128 || self.is_latin1() {
            return (first.into(), at + 1);
        }
        let length = 2 + u32::from(first >= 0xe0) + u32::from(first >= 0xf0);
        let mut is_valid = (0xc0..0xf8).contains(&first) && self.encoding != Encoding::Ascii;
        let mut code = u32::from(first) & 0x7f >> length;
        for index in 1..length {
            let byte = self.window.byte(at + index);
            is_valid &= byte & 0xc0 == 0x80;
            code = code << 6 | u32::from(byte & 0x3f);
        }
        match char::from_u32(code) {
            Some(character) if is_valid && code >= LEAST_OF_LENGTH[length as usize - 2] => (character, at + length),
            _ => {
                let template = packed!(match self.encoding {
                    Encoding::Ascii if !WHOLE_LANGUAGE => {
                        "source that is not UTF-8 needs a build with the feature whole-language"
                    }
                    Encoding::Ascii => "(unicode error) 'ascii' codec can't decode byte 0x%",
                    Encoding::Utf8 => "(unicode error) 'utf-8' codec can't decode byte 0x%",
                    _ => {
                        "Non-UTF-8 code starting with '\\x%' on line %, but no encoding declared; \
                          see https://peps.python.org/pep-0263/ for details"
                    }
                });
                let (byte, line) = (Digits::in_radix(first.into(), 16, 2, b'a'), Digits::decimal(self.cursor.end_line));
                self.reject(Span::at(at), template, &[byte.text(), line.text()]);
                ('?', at + 1)
            }
        }
    }

    /// Adds a code point to the draft, even if it is a surrogate.
    #[inline(never)]
    pub(super) fn draft_code_point(&mut self, code: u32) {
        let (mut following, lead) = match code {
            ..0x80 => (0, 0),
            0x80..0x800 => (1, 0xc0),
            0x800..0x1_0000 => (2, 0xe0),
            _ => (3, 0xf0),
        };
        self.pool.draft.push(lead | (code >> (6 * following)) as u8);
        while following > 0 {
            following -= 1;
            self.pool.draft.push(0x80 | (code >> (6 * following)) as u8 & 0x3f);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn unicode_name(&mut self) {
        let (start, draft) = (self.cursor.start, self.pool.draft.len());
        let mut at = start;
        self.cursor.token = Token::Name;
        while self.window.byte(at) >= 128 || self.window.skip(at, run::NAME) != at {
            let (character, next) = self.character(at);
            let is_allowed = if at == start { is_identifier_start } else { is_identifier_continue };
            if !is_allowed(character.into()) {
                self.reject_character(at);
            }
            self.draft_code_point(character.into());
            at = next;
        }
        unicode::normalize(&mut self.pool.draft, draft);
        self.cursor.is_private = self.pool.draft[draft..].starts_with(b"__");
        (self.cursor.word, self.cursor.end) = (self.pool.finish(class::NAME, draft), at);
    }
}
