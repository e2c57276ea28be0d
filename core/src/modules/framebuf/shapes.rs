//! Lines, ellipses and polygons. They cover the same pixels as MicroPython's, and cost no more for being mostly out of
//! sight, except that an ellipse is traced whole.

use super::canvas::{Canvas, clip};
use super::{Picture, coordinate_error};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::scalar::{Scalar, ScalarKind};

pub const LARGEST_RADIUS: i32 = 0xffff;
/// Keeps the sums for a polygon's edge within 64 bits.
const FARTHEST_CORNER: usize = 1 << 28;
/// How many columns of a polygon are filled at a time.
const BAND: usize = 256;

type Point = (i32, i32);

impl Canvas<'_> {
    pub fn outline(&mut self, x: i32, y: i32, width: i32, height: i32) {
        for (column, row) in [(x, y), (last_of(x, width), last_of(y, height))] {
            self.fill(x, row, width, 1);
            self.fill(column, y, 1, height);
        }
    }

    /// Bresenham's line, begun where it comes level with the picture.
    #[inline(never)]
    pub fn line(&mut self, from: Point, to: Point) {
        let is_steep = from.1.abs_diff(to.1) > from.0.abs_diff(to.0);
        let turned = |(x, y): Point| if is_steep { (y, x) } else { (x, y) };
        let ((mut major, mut minor), (major_end, minor_end)) = (turned(from), turned(to));
        let (run, rise) = (major.abs_diff(major_end), minor.abs_diff(minor_end));
        let (forward, sideways) = (if major < major_end { 1 } else { -1 }, if minor < minor_end { 1i32 } else { -1 });
        let limit = turned((self.geometry.width, self.geometry.height)).0 - 1;
        let (first, last) = (major.min(limit).max(0), major_end.min(limit).max(0));
        if major.max(major_end) < 0 || major.min(major_end) > limit {
            return;
        }
        let mut error = run / 2;
        if first != major {
            let total = u64::from(rise) * u64::from(first.abs_diff(major)) + u64::from(error);
            let steps = (total / u64::from(run)) as u32;
            error = (total as u32).wrapping_sub(steps.wrapping_mul(run));
            (major, minor) = (first, minor.wrapping_add(sideways.wrapping_mul(steps as i32)));
        }
        loop {
            let (x, y) = turned((major, minor));
            self.plot(x, y);
            if major == last {
                return;
            }
            if error >= run - rise {
                (error, minor) = (error.wrapping_sub(run), minor + sideways);
            }
            (error, major) = (error.wrapping_add(rise), major + forward);
        }
    }

    /// The four low bits of `quadrants` choose them, anticlockwise from the upper right.
    pub fn ellipse(&mut self, centre: Point, radii: Point, is_filled: bool, quadrants: u32) {
        let mut mirror = |x: i32, y: i32| {
            for quadrant in 0..4 {
                if quadrants >> quadrant & 1 == 0 {
                    continue;
                }
                let column = centre.0.saturating_add(if matches!(quadrant, 1 | 2) { -x } else { x });
                let row = centre.1.saturating_add(if quadrant < 2 { -y } else { y });
                if is_filled { self.fill(column.min(centre.0), row, x + 1, 1) } else { self.plot(column, row) }
            }
        };
        if radii == (0, 0) {
            return mirror(0, 0);
        }
        trace_arc(radii.0, radii.1, &mut |x, y, _| mirror(x, y));
        // Only the widest span of a row need be filled.
        trace_arc(radii.1, radii.0, &mut |y, x, ends_row| {
            if ends_row || !is_filled {
                mirror(x, y);
            }
        });
    }
}

#[inline(never)]
fn last_of(start: i32, length: i32) -> i32 {
    start.saturating_add(length).saturating_sub(1)
}

/// Follows an ellipse from `(a, 0)` for as long as it is steeper than the diagonal. `visit` is also told whether the
/// point is the last with its first coordinate.
#[inline(never)]
fn trace_arc(a: i32, b: i32, visit: &mut dyn FnMut(i32, i32, bool)) {
    let (a_squared, b_squared) = (i64::from(a as u32 * a as u32), i64::from(b as u32 * b as u32));
    // `excess` is b²x² + a²y² - a²b², and the other two are half of its slopes.
    let (mut x, mut y, mut excess, mut by_x, mut by_y) = (a, 0, 0, b_squared * i64::from(a), 0);
    while by_x >= by_y {
        excess += 2 * by_y + a_squared;
        by_y += a_squared;
        let (column, saving) = (x, 2 * by_x - b_squared);
        if 2 * excess > saving {
            (x, excess, by_x) = (x - 1, excess - saving, by_x - b_squared);
        }
        visit(column, y, x != column || by_x < by_y);
        y += 1;
    }
}

/// Where a polygon is drawn, and in what colour.
pub struct Pen<'a> {
    pub picture: &'a Picture<'a>,
    pub origin: Point,
    pub colour: u32,
}

impl Pen<'_> {
    #[inline(never)]
    fn placed(&self, (x, y): Point) -> Point {
        (self.origin.0.saturating_add(x), self.origin.1.saturating_add(y))
    }

    #[inline(always)]
    fn canvas<'v>(&self, vm: &'v mut Vm) -> Canvas<'v> {
        self.picture.canvas(self.colour, vm)
    }
}

/// Corners whose coordinates are the items of a buffer.
pub struct Polygon<'a> {
    items: Buffer<'a>,
    scalar: Scalar,
    count: usize,
}

impl<'a> Polygon<'a> {
    pub fn new(items: Buffer<'a>, vm: &mut Vm) -> Result<Polygon<'a>> {
        let is_int = |scalar: &Scalar| matches!(scalar.kind(), ScalarKind::Signed | ScalarKind::Unsigned);
        match Some(items.object().get(vm).scalar()).filter(is_int) {
            Some(scalar) => Ok(Polygon { items, scalar, count: (items.len(vm) / 2) >> scalar.shift() }),
            None => raise!(vm, TypeError, "the coordinates must be integers"),
        }
    }

    #[inline(never)]
    fn item(&self, index: usize, vm: &mut Vm) -> Result<i32> {
        let number = self.scalar.read_small(self.items.bytes(vm), index * self.scalar.size()).and_then(Value::as_small);
        match number {
            Some(number) if number.unsigned_abs() < FARTHEST_CORNER => Ok(number as i32),
            _ => coordinate_error(vm),
        }
    }

    /// Goes round backwards from the first corner, which matters to how the edges are rounded.
    #[inline(never)]
    fn each_edge(&self, vm: &mut Vm, visit: &mut dyn FnMut(Point, Point, &mut Vm)) -> Result<()> {
        let mut from = (self.item(0, vm)?, self.item(1, vm)?);
        for index in (0..self.count).rev() {
            let to = (self.item(2 * index, vm)?, self.item(2 * index + 1, vm)?);
            visit(from, to, vm);
            from = to;
            vm.poll()?;
        }
        Ok(())
    }

    pub fn draw(&self, pen: &Pen, is_filled: bool, vm: &mut Vm) -> Result<()> {
        let mut rows = (i32::MAX, i32::MIN);
        let rows_seen = &mut rows;
        self.each_edge(vm, &mut move |from, to, vm| {
            *rows_seen = (rows_seen.0.min(to.1), rows_seen.1.max(to.1));
            // Filling leaves out the lower end of each edge.
            let lower = if from.1 > to.1 { from } else { to };
            let (from, to) = if is_filled && from.1 != to.1 { (lower, lower) } else { (from, to) };
            pen.canvas(vm).line(pen.placed(from), pen.placed(to));
        })?;
        if !is_filled || self.count == 0 {
            return Ok(());
        }
        let ((top, bottom), geometry) = (rows, &pen.picture.geometry);
        for y in clip(pen.placed((0, top)).1, bottom - top, geometry.height) {
            let mut left = 0;
            while left < geometry.width {
                self.fill_band(pen, (left, y), vm)?;
                left += BAND as i32;
            }
        }
        Ok(())
    }

    /// Fills the pixels of part of a row where an edge crosses, or an odd number have crossed to the left.
    #[inline(never)]
    fn fill_band(&self, pen: &Pen, (left, y): Point, vm: &mut Vm) -> Result<()> {
        let turns = &mut [0u8; BAND / 8];
        let (row, marks) = (y.wrapping_sub(pen.origin.1), &mut *turns);
        self.each_edge(vm, &mut move |from, to, vm| {
            if (from.1 > row) != (to.1 > row) {
                let x = pen.placed((crossing(from, to, row), 0)).0;
                pen.canvas(vm).plot(x, y);
                let column = (x.max(left) - left) as usize;
                if let Some(byte) = marks.get_mut(column / 8) {
                    *byte ^= 1 << (column % 8);
                }
            }
        })?;
        let (mut canvas, mut inside_from) = (pen.canvas(vm), None);
        for (index, &(mut byte)) in turns.iter().enumerate() {
            let mut x = left + 8 * index as i32;
            while byte != 0 {
                if byte & 1 != 0 {
                    match inside_from.take() {
                        Some(start) => canvas.fill(start, y, x - start, 1),
                        None => inside_from = Some(x),
                    }
                }
                (byte, x) = (byte >> 1, x + 1);
            }
        }
        if let Some(start) = inside_from {
            canvas.fill(start, y, left + BAND as i32 - start, 1);
        }
        Ok(())
    }
}

/// Where an edge meets a row, worked out in 32nds of a pixel and with divisions that round towards zero.
fn crossing(from: Point, to: Point, row: i32) -> i32 {
    let product = 32 * i64::from(to.0 - from.0) * i64::from(row - from.1);
    let offset = match i32::try_from(product) {
        Ok(product) if product != i32::MIN => (product / (to.1 - from.1)).into(),
        _ => product / i64::from(to.1 - from.1),
    };
    ((32 * i64::from(from.0) + offset + 16) / 32) as i32
}
