//! Number literals.

use anthill_macros::together;
use anthill_packed::packed;

use super::{Digits, Lexer, Span, Token, is_name_byte, run};
use crate::error::detailed;
use crate::known;
use crate::word::{Word, class, tag};

const MAX_DECIMAL_DIGITS: usize = 4300;

#[inline(always)]
fn digit_value(byte: u8) -> u32 {
    match byte {
        b'0'..=b'9' => u32::from(byte - b'0'),
        _ => u32::from((byte | 0x20).wrapping_sub(b'a')) + 10,
    }
}

/// `None` if it might not fit. Such an int is left as text, for whoever loads the image.
#[inline(never)]
fn int_value(digits: &[u8], radix: u32) -> Option<i64> {
    digits.iter().try_fold(0i64, |value, &digit| {
        (value >> 59 == 0).then(|| value * i64::from(radix) + i64::from(digit_value(digit)))
    })
}

impl Lexer<'_> {
    /// Reads a short decimal or hexadecimal int here, and leaves any other number to `general_number`.
    #[together(first_pass)]
    pub(super) fn number(&mut self) {
        self.cursor.token = Token::Number;
        let Some(text) = self.window.ahead(self.cursor.start) else { return self.general_number() };
        let (mut length, radix) = match text {
            [b'0', b'x', digit, ..] if digit_value(*digit) < 16 => (2, 16),
            [b'0', ..] => (1, 0),
            _ => (0, 10),
        };
        let mut value = 0;
        while let Some(&byte) = text.get(length) {
            let digit = digit_value(byte);
            if digit < radix && value < 1 << 26 {
                (length, value) = (length + 1, value * radix + digit);
            } else if is_name_byte(byte) || byte == b'.' {
                break;
            } else {
                (self.cursor.end, self.cursor.word) = (self.cursor.start + length as u32, Word::small(value as i32));
                return;
            }
        }
        self.general_number()
    }

    /// Drafts digits, between which there may be single underscores. Returns where they end.
    #[together(first_pass)]
    fn digits(&mut self, mut at: u32, radix: u32) -> u32 {
        loop {
            let gap = u32::from(self.window.byte(at) == b'_');
            let byte = self.window.byte(at + gap);
            if digit_value(byte) >= radix {
                return at;
            }
            self.pool.draft.push(byte);
            at += gap + 1;
        }
    }

    #[together(first_pass)]
    fn general_number(&mut self) {
        let (start, draft) = (self.cursor.start, self.pool.draft.len());
        let has_leading_zero = self.window.byte(start) == b'0';
        let (radix, mut kind) = match self.window.byte(start + 1) | 0x20 {
            b'x' if has_leading_zero => (16, "hexadecimal"),
            b'o' if has_leading_zero => (8, "octal"),
            b'b' if has_leading_zero => (2, "binary"),
            _ => (10, "decimal"),
        };
        self.pool.draft.extend(&[tag::BIG_INT, radix as u8]);
        let first_digit = self.pool.draft.len();
        let mut at = self.digits(if radix == 10 { start } else { start + 2 }, radix);
        let mut number_tag = tag::INT;
        if radix == 10 {
            if self.window.byte(at) == b'.' {
                self.pool.draft.push(b'.');
                (at, number_tag) = (at + 1, tag::FLOAT);
                if self.window.byte(at) != b'_' {
                    at = self.digits(at, 10);
                }
            }
            if self.window.byte(at) | 0x20 == b'e' {
                let sign = self.window.byte(at + 1);
                let exponent = at + if matches!(sign, b'+' | b'-') { 2 } else { 1 };
                if self.window.byte(exponent).is_ascii_digit() {
                    self.pool.draft.extend(if sign == b'-' { b"e-" } else { b"e" });
                    (at, number_tag) = (self.digits(exponent, 10), tag::FLOAT);
                } else if exponent != at + 1 {
                    self.reject_number(at + 1, kind);
                }
            }
            if self.window.byte(at) | 0x20 == b'j' {
                (at, number_tag, kind) = (at + 1, tag::IMAGINARY, "imaginary");
            }
        }
        self.cursor.end = at;
        self.check_number_end(kind, self.pool.draft.len() == first_digit);
        let digits = self.pool.draft.since(first_digit);
        if number_tag != tag::INT {
            let value = anthill_number::parse_f64(digits).unwrap_or_default();
            self.cursor.word = self.pool.number(number_tag, value.to_bits());
            return self.pool.draft.truncate(draft);
        }
        let count = digits.len();
        let value = int_value(digits, radix);
        if radix == 10 && has_leading_zero && value != Some(0) {
            let message = packed!(
                "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers"
            );
            self.reject(Span { start, end: start + 1 }, message, &[]);
        } else if radix == 10 && value.is_none() && count > MAX_DECIMAL_DIGITS {
            let template = detailed(packed!(
                "Exceeds the limit (4300 digits) for integer string conversion: value has % digits; \
                            consider hexadecimal for huge integer literals"
            ));
            self.reject(self.token_span(), template, &[Digits::decimal(count as u32).text()]);
        }
        self.cursor.word = match value {
            Some(value) => self.pool.int(value),
            None => self.pool.finish(class::TAGGED, draft),
        };
        self.pool.draft.truncate(draft);
    }

    /// Only a keyword may follow a number without a space.
    #[inline(never)]
    fn check_number_end(&mut self, kind: &str, is_empty: bool) {
        let end = self.cursor.end;
        let at = end + u32::from(self.window.byte(end) == b'_');
        let next = self.window.byte(at);
        let word_end = self.window.skip(end, run::NAME);
        if next.is_ascii_digit() && matches!(kind.as_bytes()[0], b'o' | b'b') {
            self.reject(Span::at(at), packed!("invalid digit '%' in % literal"), &[&[next], kind.as_bytes()]);
        } else if is_empty
            || word_end != end && !known::is_listed(self.window.span(end, word_end), "and else for if in is not or")
        {
            self.reject_number(at - 1, kind);
        }
    }

    #[cold]
    #[inline(never)]
    fn reject_number(&mut self, at: u32, kind: &str) {
        self.reject(Span::at(at), packed!("invalid % literal"), &[kind.as_bytes()]);
    }
}
