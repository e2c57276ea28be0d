//! `framebuf`: drawing in a buffer that a display's driver then sends.

mod blit;
mod canvas;
mod font;
mod shapes;

use blit::{Blit, NO_KEY};
use canvas::{Canvas, Format, Geometry, Stored};
use shapes::{LARGEST_RADIUS, Pen, Polygon};

use crate::object::{FromPython, NativeCall};
use crate::prelude::*;
use crate::text::utf8::starts_char;
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::memoryview::MemoryView;

pub static FRAMEBUF: NativeModule =
    NativeModule::new("framebuf").types(&[&[&FRAME_BUFFER]]).functions(&[&FRAMEBUF_FUNCTIONS]).constants(&[
        ("MONO_VLSB", Constant::int(canvas::MONO_VLSB)),
        ("MVLSB", Constant::int(canvas::MONO_VLSB)),
        ("MONO_HLSB", Constant::int(canvas::MONO_HLSB)),
        ("MONO_HMSB", Constant::int(canvas::MONO_HMSB)),
        ("GS2_HMSB", Constant::int(canvas::GS2_HMSB)),
        ("GS4_HMSB", Constant::int(canvas::GS4_HMSB)),
        ("GS8", Constant::int(canvas::GS8)),
        ("RGB565", Constant::int(canvas::RGB565)),
    ]);

pub static FRAME_BUFFER: NativeType = NativeType::new::<FrameBuffer>(&FRAME_BUFFER, "framebuf.FrameBuffer")
    .flag(TypeFlags::LENDS_BUFFER)
    .subclassable()
    .methods(&[&FRAME_BUFFER_METHODS]);

#[object(FRAME_BUFFER)]
pub struct FrameBuffer {
    geometry: Raw<Stored>,
    /// Unset until `__init__` has run. It is never another `FrameBuffer`.
    pub(crate) buffer: Field,
}

/// A buffer that was long enough for its geometry when the method began. Python code can still shorten it, so each
/// access is checked too.
struct Picture<'a> {
    geometry: Geometry,
    buffer: Buffer<'a>,
}

impl<'s> Picture<'s> {
    #[inline(never)]
    fn of(frame: Handle<FrameBuffer>, vm: &mut Vm<'s>) -> Result<Picture<'s>> {
        let frame = frame.view(vm);
        let geometry = Geometry::load(frame.geometry.get());
        match vm.root_field(&frame.buffer) {
            Some(buffer) => Picture { geometry, buffer: Buffer(buffer) }.checked(vm),
            None => raise!(vm, ValueError, "FrameBuffer.__init__() has not been called"),
        }
    }

    /// The same, to draw on.
    #[inline(never)]
    fn target(frame: Handle<FrameBuffer>, vm: &mut Vm<'s>) -> Result<Picture<'s>> {
        let picture = Picture::of(frame, vm)?;
        picture.buffer.object().buffer_mut(vm)?;
        Ok(picture)
    }

    /// From a buffer, a width, a height, a format and perhaps a stride.
    #[inline(never)]
    fn described_by(parts: Handles, error: Handle<Type>, vm: &mut Vm<'s>) -> Result<Picture<'s>> {
        let (Some(buffer), 4..=5) = (parts.get(0), parts.len()) else {
            return raise!(vm, error, "expected a buffer, width, height, format and optional stride");
        };
        let mut numbers = [0; 4];
        for (number, part) in numbers.iter_mut().zip(parts.skip(1).iter()) {
            *number = part.to_isize_saturating(vm)?;
        }
        let [width, height, format, stride] = numbers;
        let Some(format) = Format::numbered(format) else { return raise!(vm, ValueError, "invalid format") };
        let Some(geometry) = Geometry::new(format, width, height, if parts.len() == 5 { stride } else { width }) else {
            return raise!(vm, ValueError, "invalid width, height or stride");
        };
        let buffer = buffer.buffer_or_str(vm)?.object().get(vm);
        Picture { geometry, buffer: Buffer(vm.root(buffer.exported().unwrap_or(buffer))) }.checked(vm)
    }

    /// A source for `blit`, which may be read-only if it is given as a tuple or a list.
    #[inline(never)]
    fn source(given: Handle, vm: &mut Vm<'s>) -> Result<Picture<'s>> {
        if let Some(frame) = given.cast() {
            return Picture::of(frame, vm);
        }
        let Some(count) = given.get(vm).exact_sequence_items().map(<[Field]>::len) else {
            return raise!(vm, TypeError, "expected a FrameBuffer, a tuple or a list, not '{t}'", given);
        };
        let parts = vm.root_many(count.min(6), |parts, vm| {
            Field::copy(parts, given.get(vm).exact_sequence_items().unwrap_or_default());
        })?;
        Picture::described_by(parts, ValueError, vm)
    }

    #[inline(always)]
    fn checked(self, vm: &mut Vm) -> Result<Self> {
        let length = self.buffer.len(vm);
        if length < self.geometry.size { too_small(length, self.geometry.size, vm) } else { Ok(self) }
    }

    #[inline(never)]
    fn pixel(&self, x: i32, y: i32, vm: &Vm) -> Option<u16> {
        let mut found = [0];
        self.geometry.contains(x, y).then(|| {
            self.geometry.read(self.buffer.bytes(vm), self.geometry.position(x, y), &mut found);
            found[0]
        })
    }

    #[inline(always)]
    fn writable(&self) -> BufferMut<'s> {
        BufferMut(self.buffer)
    }

    #[inline(never)]
    fn canvas<'v>(&self, colour: u32, vm: &'v mut Vm) -> Canvas<'v> {
        Canvas::new(self.geometry, self.writable().bytes_mut(vm), colour)
    }
}

#[cold]
fn too_small<T>(length: usize, needed: usize, vm: &mut Vm) -> Result<T> {
    raise!(vm, ValueError, "the buffer has {} bytes, and the picture needs {}", length, needed)
}

#[cold]
fn coordinate_error<T>(vm: &mut Vm) -> Result<T> {
    raise!(vm, OverflowError, "coordinate or size is too large")
}

#[inline(never)]
fn canvas<'v>(frame: Handle<FrameBuffer>, colour: Colour, vm: &'v mut Vm) -> Result<Canvas<'v>> {
    let geometry = Geometry::load(frame.view(vm).geometry.get());
    if frame.view(vm).buffer.get().place().is_none_or(|(_, range)| range.end - range.start < geometry.size) {
        Picture::target(frame, vm)?;
    }
    Ok(Canvas::new(geometry, vm.place_mut(|vm| frame.view(vm).buffer.get().place()), colour.0))
}

/// A coordinate or a size.
#[derive(Clone, Copy)]
struct At(i32);

impl FromPython<'_> for At {
    #[inline(never)]
    fn from_python(given: Handle, _: &NativeCall, vm: &mut Vm) -> Result<At> {
        match i32::try_from(given.to_isize(vm)?) {
            Ok(number) => Ok(At(number)),
            Err(_) => coordinate_error(vm),
        }
    }
}

/// The low bits of an int.
#[derive(Clone, Copy)]
struct Colour(u32);

impl FromPython<'_> for Colour {
    #[inline(never)]
    fn from_python(given: Handle, _: &NativeCall, vm: &mut Vm) -> Result<Colour> {
        Ok(Colour(match given.as_small() {
            Some(number) => number as u32,
            None => given.to_wrapped_u64(vm)? as u32,
        }))
    }
}

#[allow(clippy::too_many_arguments, reason = "the signatures are MicroPython's")]
#[methods(FRAME_BUFFER)]
impl FrameBuffer {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, FrameBuffer>> {
        vm.instantiate::<FrameBuffer>(class, 0)
    }

    fn __init__(this: Handle<FrameBuffer>, parts: Handles, vm: &mut Vm) -> Result<()> {
        let Picture { geometry, buffer } = Picture::described_by(parts, TypeError, vm)?;
        // Programs get a glyph in a bytes past this check with `uctypes.bytearray_at`, to use it as a source.
        if !buffer.object().is::<MemoryView>() {
            buffer.object().buffer_mut(vm)?;
        }
        this.view(vm).geometry.set(geometry.store());
        this.view(vm).buffer.set(buffer.object());
        Ok(())
    }

    fn fill(this: Handle<FrameBuffer>, colour: Colour, vm: &mut Vm) -> Result<()> {
        canvas(this, colour, vm)?.fill(0, 0, i32::MAX, i32::MAX);
        Ok(())
    }

    fn pixel(this: Handle<FrameBuffer>, x: At, y: At, colour: Option<Colour>, vm: &mut Vm) -> Result<Option<usize>> {
        if let Some(colour) = colour {
            canvas(this, colour, vm)?.plot(x.0, y.0);
            return Ok(None);
        }
        Ok(Picture::of(this, vm)?.pixel(x.0, y.0, vm).map(usize::from))
    }

    #[name("hline vline")]
    fn straight_line(
        this: Handle<FrameBuffer>,
        #[which] which: usize,
        x: At,
        y: At,
        length: At,
        colour: Colour,
        vm: &mut Vm,
    ) -> Result<()> {
        let (width, height) = if which == 0 { (length.0, 1) } else { (1, length.0) };
        canvas(this, colour, vm)?.fill(x.0, y.0, width, height);
        Ok(())
    }

    #[name("rect fill_rect")]
    fn rectangle(
        this: Handle<FrameBuffer>,
        #[which] which: usize,
        x: At,
        y: At,
        width: At,
        height: At,
        colour: Colour,
        #[default(false)] is_filled: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        let draw = if is_filled || which == 1 { Canvas::fill } else { Canvas::outline };
        draw(&mut canvas(this, colour, vm)?, x.0, y.0, width.0, height.0);
        Ok(())
    }

    fn line(this: Handle<FrameBuffer>, x1: At, y1: At, x2: At, y2: At, colour: Colour, vm: &mut Vm) -> Result<()> {
        canvas(this, colour, vm)?.line((x1.0, y1.0), (x2.0, y2.0));
        Ok(())
    }

    fn ellipse(
        this: Handle<FrameBuffer>,
        x: At,
        y: At,
        x_radius: At,
        y_radius: At,
        colour: Colour,
        #[default(false)] is_filled: bool,
        #[default(0xf)] quadrants: isize,
        vm: &mut Vm,
    ) -> Result<()> {
        if x_radius.0.max(y_radius.0) > LARGEST_RADIUS {
            return coordinate_error(vm);
        }
        if x_radius.0.min(y_radius.0) >= 0 {
            canvas(this, colour, vm)?.ellipse((x.0, y.0), (x_radius.0, y_radius.0), is_filled, quadrants as u32);
        }
        Ok(())
    }

    fn poly(
        this: Handle<FrameBuffer>,
        x: At,
        y: At,
        corners: Buffer,
        colour: Colour,
        #[default(false)] is_filled: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        let polygon = Polygon::new(corners, vm)?;
        polygon.draw(&Pen { picture: &Picture::target(this, vm)?, origin: (x.0, y.0), colour: colour.0 }, is_filled, vm)
    }

    fn text(
        this: Handle<FrameBuffer>,
        text: Handle,
        x: At,
        y: At,
        #[default(Colour(1))] colour: Colour,
        vm: &mut Vm,
    ) -> Result<()> {
        let (is_str, text, picture) = (text.is_str(), text.buffer_or_str(vm)?, Picture::target(this, vm)?);
        let (mut x, mut index) = (x.0, 0);
        while x < picture.geometry.width
            && let Some(&code) = text.bytes(vm).get(index)
        {
            if !is_str || starts_char(code) {
                picture.canvas(colour.0, vm).stamp(x + 1, y.0, font::glyph(code));
                x += 8;
            }
            index += 1;
        }
        Ok(())
    }

    fn scroll(this: Handle<FrameBuffer>, x: At, y: At, vm: &mut Vm) -> Result<()> {
        let picture = Picture::target(this, vm)?;
        Blit { source: &picture, x: x.0, y: y.0, key: NO_KEY, palette: None }.onto(&picture, vm)
    }

    fn blit(
        this: Handle<FrameBuffer>,
        source: Handle,
        x: At,
        y: At,
        #[default(Colour(NO_KEY))] key: Colour,
        palette: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let source = Picture::source(source, vm)?;
        let palette = match palette.and_then(Handle::unless_none) {
            Some(palette) => Some(Picture::source(palette, vm)?),
            None => None,
        };
        Blit { source: &source, x: x.0, y: y.0, key: key.0, palette: palette.as_ref() }
            .onto(&Picture::target(this, vm)?, vm)
    }
}

struct Framebuf;

#[functions(FRAMEBUF)]
impl Framebuf {
    /// What drivers called before there were other formats than `MONO_VLSB`.
    #[name("FrameBuffer1")]
    fn monochrome<'s>(
        buffer: Handle,
        width: Handle,
        height: Handle,
        stride: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let format = vm.root(Value::wrapping_small(canvas::MONO_VLSB));
        FRAME_BUFFER.handle().call(&[buffer, width, height, format, stride.unwrap_or(width)], vm)
    }
}
