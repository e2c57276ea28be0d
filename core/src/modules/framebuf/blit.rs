//! Copying one picture onto another, or onto itself.

use core::ops::Range;

use super::Picture;
use super::canvas::clip;
use crate::prelude::*;

/// How many pixels are converted at a time.
const RUN: usize = 64;
/// How many of a palette's entries are remembered.
const KNOWN: usize = 16;
/// No pixel has this colour.
pub const NO_KEY: u32 = u32::MAX;

pub struct Blit<'a> {
    pub source: &'a Picture<'a>,
    pub x: i32,
    pub y: i32,
    pub key: u32,
    pub palette: Option<&'a Picture<'a>>,
}

/// The pieces of `range`, last first if a picture is moving that way over itself.
#[inline(always)]
fn pieces(range: &Range<i32>, size: i32, is_backwards: bool) -> impl Iterator<Item = Range<i32>> {
    let Range { mut start, mut end } = *range;
    core::iter::from_fn(move || {
        let length = size.min(end - start);
        if is_backwards {
            end -= length
        } else {
            start += length
        }
        (length > 0).then(|| if is_backwards { end..end + length } else { start - length..start })
    })
}

impl Blit<'_> {
    #[inline(never)]
    pub fn onto(&self, target: &Picture, vm: &mut Vm) -> Result<()> {
        let (from, to) = (&self.source.geometry, &target.geometry);
        let (xs, ys) = (clip(self.x, from.width, to.width), clip(self.y, from.height, to.height));
        if xs.is_empty() || ys.is_empty() {
            return Ok(());
        }
        let in_source = |x: i32, y: i32| from.position(x - self.x, y - self.y);
        let corners = in_source(xs.start, ys.start) | to.position(xs.start, ys.start) | to.position(xs.end, ys.end);
        let is_alike = from.format == to.format && self.palette.is_none();
        let is_bytewise = is_alike && self.key == NO_KEY && corners % 8 == 0;
        // Between pictures that are alike, the rows that share a byte of the target are copied together.
        let together = if is_alike { to.rows_in_byte() } else { 1 };
        let bands = ys.start & -together..(ys.end + together - 1) & -together;
        // Each starts as the entry for a colour that belongs elsewhere.
        let (mut known, mut colours) = ([0; KNOWN], [0; RUN]);
        known[0] = u32::MAX;
        for Range { start: y, .. } in pieces(&bands, together, self.y > 0) {
            if is_bytewise {
                let bytes = to.position(xs.start, y) / 8..to.position(xs.end, y) / 8;
                target.writable().write(bytes, self.source.buffer, in_source(xs.start, y) / 8, vm);
                continue;
            }
            for run in pieces(&xs, RUN as i32, self.x > 0) {
                let (colours, position) = (&mut colours[..run.len().min(RUN)], to.position(run.start, y));
                let source = self.source.buffer.bytes(vm);
                if together > 1 {
                    from.read_columns(source, run.start - self.x, y - self.y, colours);
                    let rows = clip(ys.start - y, ys.end - ys.start, 8);
                    let rows = ((1 << rows.end) - (1 << rows.start)) as u8;
                    target.canvas(0, vm).write_columns(position, colours, rows, self.key);
                    continue;
                }
                from.read(source, in_source(run.start, y), colours);
                if let Some(palette) = self.palette {
                    recolour(colours, palette, &mut known, vm);
                }
                target.canvas(0, vm).write(position, colours, self.key);
            }
            vm.poll()?;
        }
        Ok(())
    }
}

/// Looks each colour up in the palette's first row. One that is beyond its end becomes zero.
#[inline(never)]
fn recolour(colours: &mut [u16], palette: &Picture, known: &mut [u32; KNOWN], vm: &Vm) {
    for colour in colours {
        let entry = &mut known[usize::from(*colour) % KNOWN];
        if *entry >> 16 != u32::from(*colour) {
            *entry = u32::from(*colour) << 16 | u32::from(palette.pixel((*colour).into(), 0, vm).unwrap_or(0));
        }
        *colour = *entry as u16;
    }
}
