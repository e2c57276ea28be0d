//! The format specification, `[[fill]align][sign][z][#][0][width][grouping][.precision][type]`.
//!
//! A type turns its value into bare text or a [`Number`]; the padding, sign and digit grouping are done here.
//! Each layout comes as a pair, `..._len` and `write_...`, so that the result is allocated once at its exact size.
//! A length saturates rather than overflows, and the allocation then refuses it.

use super::{Alphabet, Sink, part, utf8};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Centre,
    /// `=`: the padding goes between the sign and the digits.
    AfterSign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    pub fill: u32,
    pub align: Align,
    /// `+`, `-` or a space, if given.
    pub sign: Option<u8>,
    /// `z`: a result that rounds to zero loses its minus sign.
    pub no_negative_zero: bool,
    /// `#`
    pub alternate: bool,
    pub width: usize,
    /// `,` or `_`, if given.
    pub grouping: Option<u8>,
    pub precision: Option<usize>,
    /// The presentation type, or the default that was passed to [`Spec::parse`].
    pub kind: char,
}

/// Each is a `ValueError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecError {
    /// "Too many decimal digits in format string"
    TooManyDigits,
    /// "Format specifier missing precision"
    MissingPrecision,
    /// "Invalid format specifier '...' for object of type '...'"
    Invalid,
    /// "Cannot specify both ',' and '_'."
    BothSeparators,
    /// "Cannot specify ',' with 's'."
    Grouping { separator: u8, kind: char },
}

/// A number as ASCII text, taken apart.
#[derive(Clone, Copy, Default)]
pub struct Number<'a> {
    pub negative: bool,
    /// Such as `0x`.
    pub prefix: &'a [u8],
    /// The digits to group: those before the point. Empty for `inf` and `nan`.
    pub digits: &'a [u8],
    /// Zeros are put before the digits to make this many, as `%.5d` asks.
    pub min_digits: usize,
    /// Whatever follows them: the point, the fraction, the exponent, `%`.
    pub rest: &'a [u8],
}

impl<'a> Number<'a> {
    /// Takes apart decimal text such as `-12.5e+20` or `inf`.
    pub fn from_decimal(text: &'a [u8]) -> Self {
        let (negative, text) = match text {
            [b'-', text @ ..] => (true, text),
            _ => (false, text),
        };
        let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        Self { negative, digits, rest, ..Self::default() }
    }
}

/// Reads the decimal digits, of any script, at the start of `text`. `None` if there are none.
pub fn take_integer(text: &mut &[u8]) -> Result<Option<usize>, SpecError> {
    let mut value = None;
    while let Some((code, len)) = Alphabet::Unicode.first(text)
        && let Some(digit) = anthill_unicode::decimal(code)
    {
        let so_far: usize = value.unwrap_or(0);
        if so_far > isize::MAX as usize / 10 || so_far * 10 + usize::from(digit) > isize::MAX as usize {
            return Err(SpecError::TooManyDigits);
        }
        value = Some(so_far * 10 + usize::from(digit));
        *text = text.get(len..).unwrap_or(&[]);
    }
    Ok(value)
}

#[inline(always)]
fn take(text: &mut &[u8], wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
    let (&byte, rest) = text.split_first()?;
    wanted(byte).then(|| {
        *text = rest;
        byte
    })
}

fn alignment(byte: Option<&u8>) -> Option<Align> {
    match byte? {
        b'<' => Some(Align::Left),
        b'>' => Some(Align::Right),
        b'^' => Some(Align::Centre),
        b'=' => Some(Align::AfterSign),
        _ => None,
    }
}

impl Spec {
    /// What the empty specification means. Text has the kind `s` and goes left; numbers go right.
    pub const fn new(kind: char) -> Self {
        Self {
            fill: b' ' as u32,
            align: if kind == 's' { Align::Left } else { Align::Right },
            sign: None,
            no_negative_zero: false,
            alternate: false,
            width: 0,
            grouping: None,
            precision: None,
            kind,
        }
    }

    /// Parses `text`. The default kind is `s` for a str, `d` for an int and `\0` for a float or complex.
    pub fn parse(mut text: &[u8], default_kind: char) -> Result<Self, SpecError> {
        let mut spec = Self::new(default_kind);
        let Some((first, first_len)) = Alphabet::Unicode.first(text) else { return Ok(spec) };
        let after_fill = alignment(text.get(first_len));
        let align = after_fill.or_else(|| alignment(text.first()));
        if let Some(align) = align {
            spec.align = align;
            if after_fill.is_some() {
                spec.fill = first;
            }
            text = text.get(if after_fill.is_some() { first_len + 1 } else { 1 }..).unwrap_or(&[]);
        }
        let text = &mut text;
        spec.sign = take(text, |byte| matches!(byte, b'+' | b'-' | b' '));
        spec.no_negative_zero = take(text, |byte| byte == b'z').is_some();
        spec.alternate = take(text, |byte| byte == b'#').is_some();
        if after_fill.is_none() && take(text, |byte| byte == b'0').is_some() {
            spec.fill = b'0'.into();
            if align.is_none() && spec.align == Align::Right {
                spec.align = Align::AfterSign;
            }
        }
        spec.width = take_integer(text)?.unwrap_or(0);
        spec.grouping = take(text, |byte| matches!(byte, b',' | b'_'));
        if let (Some(b','), [b'_', ..]) | (Some(b'_'), [b',', ..]) = (spec.grouping, *text) {
            return Err(SpecError::BothSeparators);
        }
        if take(text, |byte| byte == b'.').is_some() {
            spec.precision = Some(take_integer(text)?.ok_or(SpecError::MissingPrecision)?);
        }
        match Alphabet::Unicode.first(text) {
            None => {}
            Some((code, len)) if len == text.len() => spec.kind = char::from_u32(code).ok_or(SpecError::Invalid)?,
            Some(_) => return Err(SpecError::Invalid),
        }
        match (spec.grouping, spec.kind) {
            (None, _) | (_, 'd' | 'e'..='g' | 'E'..='G' | '%' | '\0') | (Some(b'_'), 'b' | 'o' | 'x' | 'X') => Ok(spec),
            (Some(separator), kind) => Err(SpecError::Grouping { separator, kind }),
        }
    }

    /// The size in bytes of `len` bytes that make `chars` characters, once padded.
    pub fn padded_len(&self, len: usize, chars: usize) -> usize {
        let padding = self.width.saturating_sub(chars);
        let bytes = if self.fill < 0x80 { padding } else { padding.saturating_mul(utf8::encoded_len(self.fill)) };
        bytes.saturating_add(len)
    }

    /// Writes `text`, which has `chars` characters, with its padding. `out` has [`Self::padded_len`] bytes.
    pub fn write_padded(&self, text: &[u8], chars: usize, out: &mut [u8]) {
        let mut out = Backwards(out);
        let (before, after) = self.padding(chars);
        out.fill(self.fill, after);
        out.put(text);
        out.fill(self.fill, before);
    }

    /// Writes `text`, cut to the precision and padded.
    pub fn put_text(&self, alphabet: Alphabet, mut text: &[u8], out: &mut Sink) {
        if let Some(precision) = self.precision {
            text = part(text, 0..alphabet.advance(text, 0, precision));
        }
        let chars = alphabet.count(text);
        if let Some(place) = out.reserve(self.padded_len(text.len(), chars)) {
            self.write_padded(text, chars, place);
        }
    }

    /// The size in bytes of `number` with its sign, grouping and padding.
    pub fn number_len(&self, number: &Number) -> usize {
        let len = self.measure(number).1;
        self.padded_len(len, len)
    }

    /// Writes `number` into `out`, which has [`Self::number_len`] bytes.
    pub fn write_number(&self, number: &Number, out: &mut [u8]) {
        let mut out = Backwards(out);
        let (digit_count, len) = self.measure(number);
        let (mut before, after) = self.padding(len);
        out.fill(self.fill, after);
        out.put(number.rest);
        let mut digits = number.digits.iter();
        let mut in_group = 0;
        for _ in 0..digit_count {
            if let Some(separator) = self.grouping
                && in_group == self.group_size()
            {
                out.push(separator);
                in_group = 0;
            }
            out.push(*digits.next_back().unwrap_or(&b'0'));
            in_group += 1;
        }
        if self.align == Align::AfterSign {
            out.fill(self.fill, core::mem::take(&mut before));
        }
        out.put(number.prefix);
        if let Some(sign) = self.sign_of(number) {
            out.push(sign);
        }
        out.fill(self.fill, before);
    }

    /// How many fill characters go before and after `chars` characters.
    fn padding(&self, chars: usize) -> (usize, usize) {
        let padding = self.width.saturating_sub(chars);
        let before = match self.align {
            Align::Left => 0,
            Align::Centre => padding / 2,
            Align::Right | Align::AfterSign => padding,
        };
        (before, padding - before)
    }

    fn sign_of(&self, number: &Number) -> Option<u8> {
        if number.negative { Some(b'-') } else { self.sign.filter(|&sign| sign != b'-') }
    }

    fn group_size(&self) -> usize {
        if matches!(self.kind, 'b' | 'o' | 'x' | 'X') { 4 } else { 3 }
    }

    /// How many digits are written, leading zeros included, and the length of the number before padding.
    fn measure(&self, number: &Number) -> (usize, usize) {
        let others = usize::from(self.sign_of(number).is_some()) + number.prefix.len() + number.rest.len();
        let mut digits = number.digits.len().max(number.min_digits);
        let mut separators = 0;
        if self.grouping.is_some() && digits > 0 {
            // Zeros that pad a number are grouped like its digits.
            if self.fill == b'0'.into() && self.align == Align::AfterSign && self.width > others {
                let room = self.width - others;
                digits = digits.max(room - (room - 1) / (self.group_size() + 1));
            }
            separators = (digits - 1) / self.group_size();
        }
        (digits, digits.saturating_add(others + separators))
    }
}

/// Fills a buffer from its end, which is where digit groups are counted from.
struct Backwards<'a>(&'a mut [u8]);

impl Backwards<'_> {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        if let [rest @ .., last] = core::mem::take(&mut self.0) {
            *last = byte;
            self.0 = rest;
        }
    }

    fn put(&mut self, mut bytes: &[u8]) {
        while let [rest @ .., last] = bytes {
            self.push(*last);
            bytes = rest;
        }
    }

    fn fill(&mut self, fill: u32, count: usize) {
        for _ in 0..count {
            if fill < 0x80 { self.push(fill as u8) } else { self.put(&utf8::encode(fill)) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_laid_out() {
        for (spec, number, expected) in [
            ("", "-12", "-12"),
            ("+05", "12", "+0012"),
            ("<05", "12", "12000"),
            ("€^7", "-1.5", "€-1.5€€"),
            ("*= 6", "12", " ***12"),
            (",", "1234567.1234", "1,234,567.1234"),
            ("04,", "1", "0,001"),
            ("09_", "-1234", "-0_001_234"),
            ("010_x", "12345", "0_0001_2345"),
            ("08,", "inf", "00000inf"),
        ] {
            let spec = Spec::parse(spec.as_bytes(), 'd').unwrap();
            let number = Number::from_decimal(number.as_bytes());
            let out = &mut [0; 20][..spec.number_len(&number)];
            spec.write_number(&number, out);
            assert_eq!(str::from_utf8(out), Ok(expected));
        }
    }

    #[test]
    fn bad_specifications_are_refused() {
        for (spec, error) in [
            ("99999999999999999999", SpecError::TooManyDigits),
            (".f", SpecError::MissingPrecision),
            ("dd", SpecError::Invalid),
            (",_", SpecError::BothSeparators),
            (",x", SpecError::Grouping { separator: b',', kind: 'x' }),
        ] {
            assert_eq!(Spec::parse(spec.as_bytes(), 'd'), Err(error));
        }
    }
}
