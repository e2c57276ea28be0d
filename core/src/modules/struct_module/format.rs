//! The format strings of `struct`. One is short, so it is read again at each use and nothing is cached.

use crate::types::scalar::Scalar;

/// One letter of a format with its count.
#[derive(Clone, Copy)]
pub struct Run {
    pub code: u8,
    /// `None` for padding and strings, whose count is their size.
    pub scalar: Option<Scalar>,
    pub count: usize,
    pub offset: usize,
}

/// A place in a format. It holds no borrow, since the text moves with the collector.
pub struct Reader {
    at: usize,
    order: u8,
    /// The size of the runs so far.
    pub size: usize,
    /// Why the reader stopped early.
    pub problem: Option<&'static str>,
}

const NATIVE: u8 = b'@';
const TOO_LONG: &str = "total struct size too long";

impl Reader {
    #[inline(always)]
    pub fn new(text: &[u8]) -> Reader {
        let (at, order) = match text {
            [b'!', ..] => (1, b'>'),
            [b'=', ..] => (1, if cfg!(target_endian = "big") { b'>' } else { b'<' }),
            [order @ (b'<' | b'>' | NATIVE), ..] => (1, *order),
            _ => (0, NATIVE),
        };
        Reader { at, order, size: 0, problem: None }
    }

    #[inline(never)]
    #[anthill_macros::hot]
    pub fn next(&mut self, text: &[u8]) -> Option<Run> {
        let (mut count, mut is_counted) = (1, false);
        let code = loop {
            if self.at >= text.len() {
                return if is_counted { self.fail("repeat count given without format specifier") } else { None };
            }
            let byte = text[self.at];
            self.at += 1;
            match byte {
                b'0'..=b'9' if count > isize::MAX as usize / 10 => return self.fail(TOO_LONG),
                b'0'..=b'9' => count = if is_counted { count * 10 } else { 0 } + usize::from(byte - b'0'),
                b' ' | b'\t'..=b'\r' if !is_counted => continue,
                _ => break byte,
            }
            is_counted = true;
        };
        let scalar =
            if self.order == NATIVE { Scalar::native(code) } else { Scalar::standard(code, self.order == b'>') };
        let size = match scalar {
            Some(scalar) => scalar.size(),
            None if matches!(code, b'x' | b's' | b'p') => 1,
            None => return self.fail("bad char in struct format"),
        };
        let padding = match size {
            _ if self.order != NATIVE => 0,
            8 => align_of::<u64>() - 1,
            _ => size - 1,
        };
        let offset = (self.size + padding) & !padding;
        let length = if count < 1 << 16 { count * size } else { count.saturating_mul(size) };
        self.size = offset.saturating_add(length);
        if self.size > isize::MAX as usize { self.fail(TOO_LONG) } else { Some(Run { code, scalar, count, offset }) }
    }

    #[inline(always)]
    pub fn is_native(&self) -> bool {
        self.order == NATIVE
    }

    #[inline(always)]
    fn fail(&mut self, problem: &'static str) -> Option<Run> {
        self.problem = Some(problem);
        None
    }
}

impl Run {
    /// How many Python values it stands for.
    #[inline(always)]
    pub fn values(self) -> usize {
        if self.scalar.is_some() { self.count } else { usize::from(self.code != b'x') }
    }
}
