//! Annotations that are kept as text.

use super::Parser;
use crate::lexer::{Span, is_name_byte};
use crate::tree::Node;
use crate::word::{Word, class};

impl Parser<'_> {
    /// The source of an annotation as bytes, if it is simple enough to mean the same wherever it is compiled.
    pub fn plain_source(&mut self, annotation: Node) -> Option<Word> {
        let source = self.lexer.window.span(annotation.span.start, annotation.span.end);
        let mut previous = 0;
        for &byte in source {
            let is_plain = matches!(byte, b' ' | b'.' | b',' | b'[' | b']' | b'|' | b'"' | b'\'') || is_name_byte(byte);
            if !is_plain || !byte.is_ascii() || (previous, byte) == (b'_', b'_') {
                return None;
            }
            previous = byte;
        }
        Some(self.lexer.pool.entries.intern(class::BYTES, source))
    }

    /// The text of an annotation under `from __future__ import annotations`: its source on one line.
    pub fn annotation_text(&mut self, annotation: Node) -> Word {
        let Span { start, end } = annotation.span;
        let draft = self.lexer.pool.draft.len();
        let (mut quote, mut in_comment, mut space_is_due) = (0, false, false);
        let has_single_quote = self.lexer.window.span(start, end).iter().any(|&byte| byte == b'\'');
        for at in start..end {
            let mut byte = self.lexer.window.byte(at);
            let text = &mut self.lexer.pool.draft;
            if quote == 0 {
                in_comment = byte == b'#' || in_comment && byte != b'\n';
                if in_comment || byte <= b' ' || byte == b'\\' {
                    space_is_due = true;
                    continue;
                }
                let previous = text.get(draft..).and_then(|text| text.last()).copied().unwrap_or(b'(');
                let is_closer = matches!(byte, b')' | b']');
                if byte == b']' && previous == b',' && space_is_due {
                    text.pop();
                } else if (space_is_due || previous == b',') && !is_closer && !matches!(previous, b'(' | b'[') {
                    text.push(b' ');
                }
                space_is_due = false;
            }
            if matches!(byte, b'"' | b'\'') && (quote == 0 || quote == byte) {
                quote ^= byte;
                byte = if has_single_quote { byte } else { b'\'' };
            }
            text.push(byte);
        }
        self.lexer.pool.finish_string(draft)
    }
}
