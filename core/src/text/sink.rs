//! Where the algorithms put their results.

use anthill_macros::{hot, outlined};

use super::{IS_LARGE, copy, part, run_of, utf8};

/// Writes what fits in a buffer and counts everything, so the same code both measures a result and writes it.
pub struct Sink<'a> {
    buffer: &'a mut [u8],
    len: usize,
}

impl<'a> Sink<'a> {
    #[inline(always)]
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    /// How many bytes were given, whether or not they fitted. Saturates.
    #[inline(always)]
    pub fn total(&self) -> usize {
        self.len
    }

    /// Counts `len` more bytes, and returns their place if they fit.
    #[inline(always)]
    pub fn reserve(&mut self, len: usize) -> Option<&mut [u8]> {
        let start = self.len;
        self.len =
            if IS_LARGE { start.saturating_add(len).min(isize::MAX as usize) } else { start.saturating_add(len) };
        self.buffer.get_mut(start..self.len)
    }

    #[outlined]
    pub fn push(&mut self, byte: u8) {
        if let Some(place) = self.buffer.get_mut(self.len) {
            *place = byte;
        }
        // With 64 bits, counting by ones never gets from where `reserve` saturates to the top.
        self.len = if IS_LARGE { self.len + 1 } else { self.len.saturating_add(1) };
    }

    #[outlined]
    #[hot]
    pub fn put(&mut self, bytes: &[u8]) {
        /// Up to here, a chip copies bytes itself sooner than it gets to `memcpy`.
        const SHORT: usize = 8;
        let Some(place) = self.reserve(bytes.len()) else { return };
        if IS_LARGE {
            copy(place, bytes);
            return;
        } else if bytes.len() > SHORT {
            return place.copy_from_slice(bytes);
        }
        let mut at = 0;
        while at < place.len() && at < bytes.len() {
            place[at] = bytes[at];
            at += 1;
        }
    }

    /// Puts the bytes at the start of `text` that are `wanted`, and returns the rest.
    #[inline(always)]
    pub fn put_run<'t>(&mut self, text: &'t [u8], wanted: impl Fn(u8) -> bool) -> &'t [u8] {
        let (run, rest) = text.split_at_checked(run_of(text, wanted)).unwrap_or_default();
        self.put(run);
        rest
    }

    /// Lets `fill` write up to `N` bytes, and keeps as many as it returns. So it can write without testing for room.
    #[inline(always)]
    pub fn put_up_to<const N: usize>(&mut self, fill: impl FnOnce(&mut [u8; N]) -> usize) {
        let mut spare = None;
        let place = match self.buffer.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            Some(place) => place,
            None => spare.insert([0; N]),
        };
        let len = fill(place);
        match &spare {
            Some(spare) => self.put(part(spare, 0..len)),
            None => self.len += len,
        }
    }

    #[outlined]
    pub fn put_char(&mut self, code: u32) {
        match code {
            ..0x80 => self.push(code as u8),
            ..0x800 if IS_LARGE => self.put(&[0xC0 | (code >> 6) as u8, 0x80 | code as u8 & 0x3F]),
            ..0x1_0000 if IS_LARGE => {
                self.put(&[0xE0 | (code >> 12) as u8, 0x80 | (code >> 6) as u8 & 0x3F, 0x80 | code as u8 & 0x3F]);
            }
            _ => self.put(&utf8::encode(code)),
        }
    }

    /// Puts `bytes` `count` times.
    pub fn repeat(&mut self, bytes: &[u8], count: usize) {
        if let [byte] = bytes {
            return self.reserve(count).unwrap_or(&mut []).fill(*byte);
        }
        let Some(place) = self.reserve(bytes.len().saturating_mul(count)) else { return };
        let mut done = copy(place, bytes);
        while let Some((source, rest @ [_, ..])) = place.split_at_mut_checked(done) {
            done += copy(rest, source);
        }
    }
}

/// A closure that writes in a sink. `dyn FnMut` would do, but each closure would then carry a spare entry point.
pub trait Writer<Context> {
    fn write(&mut self, context: &Context, out: &mut Sink);
}

impl<Context, F: FnMut(&Context, &mut Sink)> Writer<Context> for F {
    fn write(&mut self, context: &Context, out: &mut Sink) {
        self(context, out);
    }
}

#[cfg(test)]
#[track_caller]
pub fn assert_writes(expected: &str, write: impl FnOnce(&mut Sink)) {
    let mut buffer = [0; 100];
    let mut sink = Sink::new(&mut buffer);
    write(&mut sink);
    let len = sink.total();
    assert_eq!(str::from_utf8(&buffer[..len]), Ok(expected));
}
