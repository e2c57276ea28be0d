//! The syntax of `str.format`: literal text and `{name.attribute[key]!conversion:spec}` fields.
//!
//! Parts are ranges rather than slices, because the template may move whenever a field is formatted.
//! An error is the message of a `ValueError`.

use core::ops::Range;

use super::{part, search, utf8};

/// Literal text, and the field that follows it, if any.
pub struct Piece {
    pub literal: Range<usize>,
    pub field: Option<Field>,
}

pub struct Field {
    pub name: Range<usize>,
    pub conversion: Option<u32>,
    pub spec: Range<usize>,
    /// Whether the spec has fields of its own.
    pub nested: bool,
}

/// What is left of a template, or of a field's name.
struct Cursor<'a> {
    text: &'a [u8],
    rest: &'a mut Range<usize>,
}

impl Cursor<'_> {
    fn peek(&self) -> Option<u8> {
        part(self.text, self.rest.clone()).first().copied()
    }

    fn next(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.rest.start += 1)
    }

    /// Takes everything before the first of `stops`, or before the end.
    fn until(&mut self, stops: &[u8]) -> Range<usize> {
        let start = self.rest.start;
        while self.peek().is_some_and(|byte| search::find_byte(stops, byte).is_none()) {
            self.rest.start += 1;
        }
        start..self.rest.start
    }

    fn field(&mut self) -> Result<Field, &'static str> {
        let start = self.rest.start;
        let (end, mut stop) = loop {
            let end = self.until(b"[{}:!").end;
            match self.next().ok_or("expected '}' before end of string")? {
                b'[' => drop(self.until(b"]")),
                b'{' => return Err("unexpected '{' in field name"),
                stop => break (end, stop),
            }
        };
        let mut field = Field { name: start..end, conversion: None, spec: 0..0, nested: false };
        if stop == b'!' {
            let (code, len) = utf8::first(part(self.text, self.rest.clone()))
                .ok_or("end of string while looking for conversion specifier")?;
            self.rest.start += len;
            field.conversion = Some(code);
            stop = self.next().unwrap_or(b':');
            if !matches!(stop, b'}' | b':') {
                return Err("expected ':' after conversion specifier");
            }
        }
        field.spec = self.rest.start..self.rest.start;
        let mut depth = usize::from(stop == b':');
        while depth > 0 {
            field.spec.end = self.until(b"{}").end;
            if self.next().ok_or("unmatched '{' in format spec")? == b'{' {
                field.nested = true;
                depth += 1;
            } else {
                depth -= 1;
            }
        }
        Ok(field)
    }
}

/// Takes the next piece from `text[rest]`.
pub fn next_piece(text: &[u8], rest: &mut Range<usize>) -> Result<Piece, &'static str> {
    let mut cursor = Cursor { text, rest };
    let mut literal = cursor.until(b"{}");
    let field = match (cursor.next(), cursor.peek()) {
        (None, _) => None,
        (brace, next) if brace == next => {
            cursor.rest.start += 1;
            literal.end += 1;
            None
        }
        (Some(b'}'), _) => return Err("Single '}' encountered in format string"),
        (_, None) => return Err("Single '{' encountered in format string"),
        _ => Some(cursor.field()?),
    };
    Ok(Piece { literal, field })
}

/// Takes the part of a field's name that chooses the argument.
pub fn argument_name(text: &[u8], rest: &mut Range<usize>) -> Range<usize> {
    Cursor { text, rest }.until(b".[")
}

/// A step from an argument to the value to format.
pub struct Access {
    pub is_attribute: bool,
    pub name: Range<usize>,
}

/// Takes the next `.attribute` or `[key]` from a field's name.
pub fn next_access(text: &[u8], rest: &mut Range<usize>) -> Result<Access, &'static str> {
    let mut cursor = Cursor { text, rest };
    let is_attribute = match cursor.next() {
        Some(b'.') => true,
        Some(b'[') => false,
        _ => return Err("Only '.' or '[' may follow ']' in format field specifier"),
    };
    let name = cursor.until(if is_attribute { b".[" } else { b"]" });
    if !is_attribute {
        cursor.next().ok_or("Missing ']' in format string")?;
    }
    if name.is_empty() { Err("Empty attribute in format string") } else { Ok(Access { is_attribute, name }) }
}
