//! Pixels in a slice of bytes.
//!
//! Every format is described by a few numbers, so one routine serves them all. A pixel's *position* is its offset in
//! bits, and the pixel to its right is always `1 << step` bits further on. `flip` then turns a position within a byte
//! into a shift, for the formats that start at the most significant end.

use core::ops::Range;

use crate::text::part;

pub const MONO_VLSB: isize = 0;
pub const RGB565: isize = 1;
pub const GS4_HMSB: isize = 2;
pub const MONO_HLSB: isize = 3;
pub const MONO_HMSB: isize = 4;
pub const GS2_HMSB: isize = 5;
pub const GS8: isize = 6;

const LONGEST_SIDE: isize = 0xffff;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Format {
    /// A pixel has `1 << depth` bits.
    depth: u8,
    step: u8,
    flip: u8,
    /// Each byte is a column of `1 << rows` pixels.
    rows: u8,
}

static FORMATS: [Format; 7] = [
    Format { depth: 0, step: 3, flip: 0, rows: 3 },
    Format { depth: 4, step: 4, flip: 0, rows: 0 },
    Format { depth: 2, step: 2, flip: 4, rows: 0 },
    Format { depth: 0, step: 0, flip: 7, rows: 0 },
    Format { depth: 0, step: 0, flip: 0, rows: 0 },
    Format { depth: 1, step: 1, flip: 0, rows: 0 },
    Format { depth: 3, step: 3, flip: 0, rows: 0 },
];

#[derive(Clone, Copy)]
pub struct Geometry {
    pub format: Format,
    pub width: i32,
    pub height: i32,
    /// The bytes from one row to the next, and those that the whole picture needs.
    pitch: usize,
    pub size: usize,
    /// A pixel's bits, at the low end.
    mask: u32,
}

/// A geometry as plain words, to keep in an object.
pub type Stored = [usize; 6];

impl Format {
    /// Whether each byte is a column of eight pixels.
    #[inline(always)]
    pub fn has_columns(self) -> bool {
        self.rows != 0
    }

    pub fn numbered(number: isize) -> Option<Format> {
        FORMATS.get(number as usize).copied()
    }
}

impl Geometry {
    pub fn new(format: Format, width: isize, height: isize, stride: isize) -> Option<Geometry> {
        if !(0 < width && width <= stride && stride <= LONGEST_SIDE && 0 < height && height <= LONGEST_SIDE) {
            return None;
        }
        let bytes = |pixels: isize| ((pixels as usize) << format.step).div_ceil(8);
        let pitch = bytes(stride);
        let size = ((height as usize - 1) >> format.rows).saturating_mul(pitch).saturating_add(bytes(width));
        let mask = (1 << (1 << format.depth)) - 1;
        Some(Geometry { format, width: width as i32, height: height as i32, pitch, size, mask })
    }

    pub fn store(self) -> Stored {
        let Format { depth, step, flip, rows } = self.format;
        let format = u32::from_le_bytes([depth, step, flip, rows]);
        [format as usize, self.width as usize, self.height as usize, self.pitch, self.size, self.mask as usize]
    }

    #[inline(always)]
    pub fn load([format, width, height, pitch, size, mask]: Stored) -> Geometry {
        let [depth, step, flip, rows] = (format as u32).to_le_bytes();
        let format = Format { depth, step, flip, rows };
        Geometry { format, width: width as i32, height: height as i32, pitch, size, mask: mask as u32 }
    }

    #[inline(always)]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    /// The position of a pixel that is in the picture, or just past its edge.
    #[inline(never)]
    pub fn position(&self, x: i32, y: i32) -> usize {
        self.position_inline(x, y)
    }

    #[inline(always)]
    fn position_inline(&self, x: i32, y: i32) -> usize {
        let (x, y, Format { step, rows, .. }) = (x as usize, y as usize, self.format);
        let row = y >> rows;
        row * self.pitch * 8 + (x << step) + (y - (row << rows))
    }

    /// How many rows share a byte.
    pub fn rows_in_byte(&self) -> i32 {
        1 << self.format.rows
    }

    /// Replaces each of `colours` with that of a pixel, going right from `position`.
    #[inline(never)]
    pub fn read(&self, bytes: &[u8], mut position: usize, colours: &mut [u16]) {
        let (step, flip, mask) = (1 << self.format.step, usize::from(self.format.flip), self.mask);
        for colour in colours {
            let at = position >> 3;
            let mut bits = if at < bytes.len() { u32::from(bytes[at]) } else { 0 };
            if step == 16 && at + 1 < bytes.len() {
                bits |= u32::from(bytes[at + 1]) << 8;
            }
            *colour = (bits >> (position & 7 ^ flip) & mask) as u16;
            position += step;
        }
    }

    /// In a format that has columns, reads eight pixels down from each, going right from `x`. Those that lie above or
    /// below the picture are of no meaning.
    #[inline(never)]
    pub fn read_columns(&self, bytes: &[u8], x: i32, y: i32, columns: &mut [u16]) {
        let byte = |at: usize| if at < bytes.len() { u16::from(bytes[at]) } else { 0 };
        let mut at = ((y >> 3) as usize).wrapping_mul(self.pitch).wrapping_add(x as usize);
        for column in columns {
            *column = (byte(at) | byte(at.wrapping_add(self.pitch)) << 8) >> (y & 7);
            at = at.wrapping_add(1);
        }
    }
}

/// The part of `start..start + length` that is in `0..limit`.
#[inline(never)]
pub fn clip(start: i32, length: i32, limit: i32) -> Range<i32> {
    start.max(0)..start.saturating_add(length).min(limit)
}

pub struct Canvas<'a> {
    pub geometry: Geometry,
    pub bytes: &'a mut [u8],
    /// What drawing stores, as `ink` gives it.
    pub ink: u32,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub fn new(geometry: Geometry, bytes: &'a mut [u8], colour: u32) -> Self {
        Canvas { geometry, bytes, ink: ink(colour, geometry.mask) }
    }

    #[inline(never)]
    pub fn plot(&mut self, x: i32, y: i32) {
        if self.geometry.contains(x, y) {
            let Geometry { mask, format, .. } = self.geometry;
            put(self.bytes, self.geometry.position_inline(x, y), self.ink, mask, format.flip.into());
        }
    }

    /// Stores the colours other than `key`, going right from `position`.
    #[inline(never)]
    pub fn write(&mut self, mut position: usize, colours: &[u16], key: u32) {
        let Geometry { mask, format, .. } = self.geometry;
        let (bytes, step, flip) = (&mut *self.bytes, 1 << format.step, format.flip.into());
        for &colour in colours {
            if u32::from(colour) != key {
                put(bytes, position, ink(colour.into(), mask), mask, flip);
            }
            position += step;
        }
    }

    /// Draws columns of eight pixels, each with its top one in the lowest bit.
    #[inline(never)]
    pub fn stamp(&mut self, left: i32, top: i32, columns: &[u8]) {
        let Geometry { mask, format, width, height, pitch, .. } = self.geometry;
        let (xs, ys) = (clip(left, columns.len() as i32, width), clip(top, 8, height));
        if xs.is_empty() || ys.is_empty() {
            return;
        }
        let (mut start, visible) = (self.geometry.position(xs.start, ys.start), !(!0 << (ys.end - top)));
        for &column in part(columns, (xs.start - left) as usize..(xs.end - left) as usize) {
            let mut bits = (u32::from(column) & visible) >> (ys.start - top);
            if format.has_columns() {
                let (mut at, mut bits) = (start / 8, bits << (start % 8));
                while bits != 0 && at < self.bytes.len() {
                    self.bytes[at] = blend(self.bytes[at], self.ink.wrapping_neg() as u8, bits as u8);
                    (at, bits) = (at + pitch, bits >> 8);
                }
            } else {
                let mut position = start;
                while bits != 0 {
                    if bits & 1 != 0 {
                        put(self.bytes, position, self.ink, mask, format.flip.into());
                    }
                    (bits, position) = (bits >> 1, position + 8 * pitch);
                }
            }
            start += 1 << format.step;
        }
    }

    /// In a format that has columns, stores these `rows` of whole bytes, but for the pixels whose colour is `key`.
    #[inline(never)]
    pub fn write_columns(&mut self, position: usize, columns: &[u16], rows: u8, key: u32) {
        for (at, &column) in (position / 8..self.bytes.len()).zip(columns) {
            let opaque = if key < 2 { column as u8 ^ key.wrapping_neg() as u8 } else { 0xff };
            self.bytes[at] = blend(self.bytes[at], column as u8, rows & opaque);
        }
    }

    #[inline(never)]
    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32) {
        let Geometry { format, pitch, .. } = self.geometry;
        let (xs, ys) = (clip(x, width, self.geometry.width), clip(y, height, self.geometry.height));
        if xs.is_empty() || ys.is_empty() {
            return;
        }
        let mut pattern = self.ink;
        for doubling in format.depth..4 {
            pattern |= pattern << (1 << doubling);
        }
        // The area is a grid of bytes whose first and last row, or column, may be only partly covered.
        let (left, right) = ((xs.start as usize) << format.step, (xs.end as usize) << format.step);
        let (top, bottom) = (ys.start as usize >> format.rows, (ys.end as usize - 1) >> format.rows);
        let (from, to) = if format.has_columns() { (ys.start as usize, ys.end as usize) } else { (left, right) };
        let (from, spare) = (from & 7, to.wrapping_neg() & 7);
        let (first_mask, last_mask) =
            if format.flip == 0 { (0xff << from, 0xff >> spare) } else { (0xff >> from, 0xff << spare) };
        let (mut start, length) = (top * pitch + left / 8, right.div_ceil(8) - left / 8);
        for row in top..bottom + 1 {
            let Some(run) = self.bytes.get_mut(start..start + length) else { return };
            if format.has_columns() {
                let rows = if row == top { first_mask } else { 0xff } & if row == bottom { last_mask } else { 0xff };
                if rows == 0xff {
                    run.fill(pattern as u8);
                } else {
                    run.iter_mut().for_each(|byte| *byte = *byte & !rows | pattern as u8 & rows);
                }
            } else {
                let (first, last) = (run[0], run[length - 1]);
                repeat(run, pattern as u16);
                run[0] = blend(first, run[0], first_mask);
                run[length - 1] = blend(last, run[length - 1], last_mask);
            }
            start += pitch;
        }
    }
}

/// `old`, with the bits of `new` that are in `mask`.
#[inline(always)]
fn blend(old: u8, new: u8, mask: u8) -> u8 {
    old ^ (old ^ new) & mask
}

/// The bits that are stored for a colour. In black and white, any colour but zero is white.
#[inline(always)]
fn ink(colour: u32, mask: u32) -> u32 {
    if mask == 1 { (colour != 0).into() } else { colour & mask }
}

#[inline(always)]
fn put(bytes: &mut [u8], position: usize, ink: u32, mask: u32, flip: usize) {
    let at = position >> 3;
    if mask >> 8 != 0 {
        if at + 1 < bytes.len() {
            [bytes[at], bytes[at + 1]] = (ink as u16).to_le_bytes();
        }
    } else if at < bytes.len() {
        let shift = position & 7 ^ flip;
        bytes[at] = (u32::from(bytes[at]) & !(mask << shift) | ink << shift) as u8;
    }
}

/// Fills `run` with two bytes in turn.
#[inline(always)]
fn repeat(run: &mut [u8], pattern: u16) {
    /// Below this, calling `memset` or `memcpy` costs more than it saves.
    const SHORT: usize = 16;
    let [even, odd] = pattern.to_le_bytes();
    if even == odd && run.len() > SHORT {
        return run.fill(even);
    }
    let (mut done, mut pattern) = (0, u32::from(pattern) * 0x1_0001);
    while done < run.len() && done < SHORT {
        run[done] = pattern as u8;
        (done, pattern) = (done + 1, pattern.rotate_right(8));
    }
    while done < run.len() {
        let count = done.min(run.len() - done);
        run.copy_within(..count, done);
        done += count;
    }
}
