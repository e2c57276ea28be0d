//! What a text stream adds: an encoding, and the translation of line ends.

use core::ops::Range;

use super::classes::{STRING_IO, TEXT_IO_WRAPPER};
use super::framing::{Newline, Units};
use super::stream::{
    BEFORE_MARK, IN_MEMORY, IS_TEXT, LINE_BUFFERED, SAW_BOTH, SAW_FEED, SAW_RETURN, Stream, WRITES, abilities,
};
use super::{call_rare, limit_of, memory, unsupported};
use crate::features::WHOLE_LANGUAGE;
use crate::platform::Whence;
use crate::prelude::*;
use crate::text::codec::Codec;
use crate::text::search::find_byte;
use crate::text::{part, utf8};
use crate::types::buffer::Buffer;
use crate::types::text::encoding::Encoding;

/// The one byte-order mark that says nothing about an order, and that a text may lack.
const UTF8_MARK_LENGTH: usize = 3;

/// The arguments `encoding`, `errors` and `newline`, checked.
pub struct Options<'h> {
    encoding: Encoding<'h>,
    newline: Newline,
    units: Units,
}

impl<'h> Options<'h> {
    pub fn parse(caller: &str, given: [Option<Handle<'h>>; 3], vm: &mut Vm) -> Result<Options<'h>> {
        let mut texts = [None; 3];
        for ((text, given), name) in texts.iter_mut().zip(given).zip(["encoding", "errors", "newline"]) {
            let Some(given) = given.and_then(Handle::unless_none) else { continue };
            *text = given.cast::<Str>();
            if text.is_none() {
                return raise!(vm, TypeError, "{}() argument '{}' must be str or None, not {t}", caller, name, given);
            }
        }
        let [name, errors, newline] = texts;
        let (name, mut units) = (name.filter(|name| name.bytes(vm) != b"locale"), Units::UTF8);
        // What a codec makes of a few texts tells all that matters here.
        if name.is_some_and(|name| Codec::named(name.bytes(vm)) != Some(Codec::UTF8)) {
            let probe = Encoding { name, errors: Some(vm.new_str("ignore")?) };
            let mark = probe.encode(names::EMPTY, vm)?.bytes(vm).len();
            let sample = probe.encode(vm.new_str("\n\u{80}")?, vm)?;
            units = Units(
                match part(sample.bytes(vm), mark..usize::MAX) {
                    [b'\n', 0xc2, 0x80] => 0,
                    sample @ [0, ..] => (sample.len() / 2) as u8 | Units::BIG_ENDIAN,
                    sample @ [_, 0, ..] => (sample.len() / 2) as u8,
                    _ => 1,
                } | if mark > 0 { Units::MARKED } else { 0 },
            );
        }
        Ok(Options { encoding: Encoding { name, errors }, newline: Newline::parse(newline, false, vm)?, units })
    }

    pub fn apply(&self, stream: Handle<Stream>, is_line_buffered: bool, vm: &Vm) {
        let stream = stream.view(vm);
        stream.encoding.set_or_clear(self.encoding.name);
        stream.errors.set_or_clear(self.encoding.errors);
        stream.newline.set(self.newline.0);
        stream.units.set(self.units.0);
        stream.set(LINE_BUFFERED, is_line_buffered);
        stream.set(BEFORE_MARK, self.units.0 & Units::MARKED != 0);
    }
}

/// The stream's encoding for a piece from its middle, which has no byte-order mark.
fn encoding_of<'s>(stream: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Encoding<'s>> {
    let (units, errors) = (Units(stream.view(vm).units.get()), vm.root_field(&stream.view(vm).errors));
    let name = match units.size() {
        _ if units.is_utf8() => None,
        size @ (2 | 4) if WHOLE_LANGUAGE => {
            Some(message!(vm, "utf-{}-{}e", 8 * size, if units.0 & Units::BIG_ENDIAN != 0 { "b" } else { "l" })?)
        }
        _ => vm.root_field(&stream.view(vm).encoding),
    };
    Ok(Encoding { name, errors })
}

/// At the start of a stream, writes the byte-order mark, or reads it and heeds it.
#[cold]
pub fn pass_mark(stream: Handle<Stream>, holder: Handle<Stream>, is_writing: bool, vm: &mut Vm) -> Result<()> {
    stream.view(vm).set(BEFORE_MARK, false);
    let offset = holder.offset(vm);
    if !WHOLE_LANGUAGE || vm.catching(OSError, offset)?.unwrap_or(0) != 0 {
        return Ok(());
    }
    let mark = Encoding { name: vm.root_field(&stream.view(vm).encoding), errors: None }.encode(names::EMPTY, vm)?;
    let (length, units) = (mark.bytes(vm).len(), stream.view(vm).units.get() & !Units::BIG_ENDIAN);
    if is_writing {
        stream.view(vm).units.set(units);
        return holder.put(mark.into(), length, vm);
    }
    while holder.view(vm).unread().len() < length && holder.fill(0, vm)? {}
    let (holder, mark) = (holder.view(vm), mark.bytes(vm));
    let first = part(holder.unread(), 0..length);
    if first == mark || length != UTF8_MARK_LENGTH && first.iter().rev().eq(mark) {
        stream.view(vm).units.set(if first == mark { units } else { units | Units::BIG_ENDIAN });
        holder.position.set(holder.position.get() + length);
    } else if length != UTF8_MARK_LENGTH && first.len() == length {
        // Guessing the order of the bytes could give the wrong text.
        stream.view(vm).set(BEFORE_MARK, true);
        let mut found = [0; 4];
        found[..length].copy_from_slice(first);
        let (encoding, end) =
            (vm.root_field(&stream.view(vm).encoding).unwrap_or(names::EMPTY).any(), vm.new_int(length as i64)?);
        let reason = vm.new_str_from_utf8(b"Stream does not start with BOM")?.any();
        let start = vm.new_int(0)?;
        let object = vm.new_bytes(&found[..length])?.any();
        return vm.raise_new(UnicodeDecodeError, &[encoding, object, start, end, reason]);
    }
    Ok(())
}

/// The text for a part of the window.
pub fn decode<'s>(
    stream: Handle<Stream>,
    window: Buffer,
    range: Range<usize>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Str>> {
    let (this, bytes) = (stream.view(vm), part(window.bytes(vm), range.clone()));
    let (units, in_memory) = (Units(this.units.get()), this.has(IN_MEMORY));
    let is_ascii = units.size() == 1 && bytes.is_ascii();
    if is_ascii || in_memory || units.is_utf8() && utf8::validate(bytes).is_ok() {
        vm.build_str(is_ascii, &mut |vm, out| out.put(part(window.bytes(vm), range.clone())))
    } else {
        let bytes = window.copy_part(range, vm)?;
        encoding_of(stream, vm)?.decode(bytes.into(), vm)
    }
}

/// With universal newlines, notes which line ends a text has, and perhaps turns them into LF.
pub fn take_line_ends<'h, 's: 'h>(
    stream: Handle<Stream>,
    text: Handle<'h, Str>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'h, Str>> {
    let (this, bytes) = (stream.view(vm), text.bytes(vm));
    let newline = Newline(this.newline.get());
    if !newline.is_universal() {
        return Ok(text);
    }
    if find_byte(bytes, b'\r').is_none() {
        if !this.has(SAW_FEED) {
            this.set(SAW_FEED, find_byte(bytes, b'\n').is_some());
        }
        return Ok(text);
    }
    let translated = vm.build::<Bytes>(&mut |vm, out| {
        let mut rest = text.bytes(vm);
        loop {
            let plain = rest.iter().take_while(|&&byte| byte != b'\r' && byte != b'\n').count();
            out.put(part(rest, 0..plain));
            let seen;
            (seen, rest) = match part(rest, plain..usize::MAX) {
                [] => break,
                [b'\r', b'\n', rest @ ..] => (SAW_BOTH, rest),
                [end, rest @ ..] => (if *end == b'\r' { SAW_RETURN } else { SAW_FEED }, rest),
            };
            stream.view(vm).set(seen, true);
            out.push(b'\n');
        }
    })?;
    Ok(if newline == Newline::ANY { text } else { translated.into_str(vm) })
}

pub fn write(stream: Handle<Stream>, data: Handle, size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
    let in_memory = stream.view(vm).has(IN_MEMORY);
    let text = match data.cast::<Str>() {
        Some(text) if size.is_none() => text,
        // MicroPython's text streams take bytes too, and so does a board's REPL for the sake of its tools.
        _ if size.is_some()
            || (vm.in_micropython_module() || vm.notes.is_raw && !in_memory) && data.get(vm).contents().is_some() =>
        {
            let data = data.buffer_or_str(vm)?;
            let bytes = data.copy_part(0..limit_of(size, vm)?, vm)?;
            let length = bytes.bytes(vm).len();
            return match in_memory {
                true => write(stream, Encoding::default().decode(bytes.into(), vm)?.any(), None, vm),
                false => stream.ready(WRITES, vm)?.put(bytes.into(), length, vm).map(|()| length),
            };
        }
        _ if in_memory => return raise!(vm, TypeError, "string argument expected, got '{t}'", data),
        _ => return raise!(vm, TypeError, "write() argument must be str, not {t}", data),
    };
    let holder = stream.ready(WRITES, vm)?;
    let (this, view) = (stream.view(vm), text.view(vm));
    let count = if view.is_ascii() { view.bytes().len() } else { utf8::count(view.bytes()) };
    let must_flush = this.has(LINE_BUFFERED) && view.bytes().iter().any(|byte| b"\n\r".contains(byte));
    let text = match Newline(this.newline.get()) {
        newline @ (Newline::RETURN | Newline::BOTH) => {
            let end = vm.new_str(if newline == Newline::BOTH { "\r\n" } else { "\r" })?;
            let arguments = [text.any(), vm.root(Str::ascii(b'\n')).any(), end.any()];
            Str::native().handle().any().call_named("replace", &arguments, vm)?.str(vm)?
        }
        _ if in_memory => take_line_ends(stream, text, vm)?,
        _ => text,
    };
    if in_memory {
        return memory::write_text(stream, text, vm).map(|()| count);
    }
    if stream.view(vm).has(BEFORE_MARK) {
        pass_mark(stream, holder, true, vm)?;
    }
    let is_same = text.view(vm).is_ascii() && Units(stream.view(vm).units.get()).size() == 1;
    let bytes: Buffer = if is_same { text.into() } else { encoding_of(stream, vm)?.encode(text, vm)?.into() };
    holder.put(bytes, bytes.len(vm), vm)?;
    if must_flush {
        stream.any().call_named("flush", &[], vm)?;
    }
    Ok(count)
}

pub fn seek(stream: Handle<Stream>, holder: Handle<Stream>, offset: i64, whence: Whence, vm: &mut Vm) -> Result<i64> {
    let in_memory = stream.view(vm).has(IN_MEMORY);
    match whence {
        Whence::Start if offset < 0 => {
            return raise!(
                vm,
                ValueError,
                "{}egative seek position {}",
                if in_memory { "N" } else { "n" },
                vm.new_int(offset)?
            );
        }
        // MicroPython's text files are files of bytes, and programs seek back from their ends.
        _ if whence == Whence::Start || offset == 0 || !in_memory && vm.in_micropython_module() => {}
        _ if in_memory => return raise!(vm, OSError, "Can't do nonzero cur-relative seeks"),
        Whence::Current => return unsupported(packed!("can't do nonzero cur-relative seeks"), vm),
        _ => return unsupported(packed!("can't do nonzero end-relative seeks"), vm),
    }
    stream.view(vm).set(BEFORE_MARK, stream.view(vm).units.get() & Units::MARKED != 0);
    holder.seek(offset, whence, vm)
}

struct Text;

#[methods(TEXT_IO_WRAPPER, STRING_IO)]
impl Text {
    #[getter]
    fn line_buffering(this: Handle<Stream>, vm: &mut Vm) -> bool {
        this.view(vm).has(LINE_BUFFERED)
    }

    #[getter]
    fn newlines<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let seen = vm.new_int((this.view(vm).flags.get() / SAW_RETURN).into())?;
        vm.import_member("_streams", "line_ends")?.call(&[seen], vm)
    }
}

pub mod wrapper {
    use super::*;

    #[methods(TEXT_IO_WRAPPER)]
    impl Text {
        fn __init__(
            this: Handle<Stream>,
            #[keyword] buffer: Handle,
            #[keyword] encoding: Option<Handle>,
            #[keyword] errors: Option<Handle>,
            #[keyword] newline: Option<Handle>,
            #[keyword]
            #[default(false)]
            line_buffering: bool,
            #[keyword] _write_through: Option<Handle>,
            vm: &mut Vm,
        ) -> Result<()> {
            let options = Options::parse("TextIOWrapper", [encoding, errors, newline], vm)?;
            this.attach(buffer, IS_TEXT | abilities(buffer, vm)?, vm);
            options.apply(this, line_buffering, vm);
            Ok(())
        }

        #[getter]
        #[name("buffer encoding errors _newline write_through")]
        fn buffer<'s>(this: Handle<Stream>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let this = this.view(vm);
            let (field, default) = match which {
                0 => return Ok(vm.load(&this.below)),
                1 => (&this.encoding, "utf-8"),
                2 => (&this.errors, "strict"),
                3 => return vm.new_int(this.newline.get().into()),
                _ => return Ok(Handle::TRUE),
            };
            vm.root_field(field).map_or_else(|| vm.new_str(default), Ok).map(Handle::any)
        }

        fn reconfigure<'s>(this: Handle, arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            call_rare(b"reconfigure", this, arguments, vm)
        }
    }
}
