//! `BytesIO` and `StringIO`, whose window is a bytearray with all that they hold. For `StringIO` that is UTF-8.

use super::call_rare;
use super::classes::{BYTES_IO, STRING_IO};
use super::framing::Newline;
use super::stream::{IN_MEMORY, IS_TEXT, IS_WIDE, READS, Stream, WRITES};
use super::text;
use crate::platform::Whence;
use crate::prelude::*;
use crate::text::{part, utf8};
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::bytearray::ByteArray;

/// How many characters come before an offset. Beyond the end, each byte stands for one.
/// It counts from the last place that was asked about, so going through a text takes linear time.
fn characters_before(stream: &Stream, offset: usize) -> usize {
    if !stream.has(IS_WIDE) {
        return offset;
    }
    let (text, [anchor, before]) = (stream.contents(), stream.anchor.get());
    let within = offset.min(text.len());
    let count = before + utf8::count(part(text, anchor..within)) - utf8::count(part(text, within..anchor));
    stream.anchor.set([within, count]);
    count + (offset - within)
}

fn offset_of(stream: &Stream, characters: usize) -> usize {
    if !stream.has(IS_WIDE) {
        return characters;
    }
    let (text, [anchor, before]) = (stream.contents(), stream.anchor.get());
    let offset = match characters.checked_sub(before) {
        Some(ahead) => utf8::advance(text, anchor, ahead),
        None => utf8::retreat(text, anchor, before - characters),
    };
    offset.saturating_add(characters - characters_before(stream, offset)).min(isize::MAX as usize)
}

pub fn tell(stream: &Stream) -> usize {
    characters_before(stream, stream.position.get())
}

pub fn seek(stream: Handle<Stream>, offset: i64, whence: Whence, vm: &mut Vm) -> Result<i64> {
    let this = stream.view(vm);
    let origin = match whence {
        Whence::Start if offset < 0 => return raise!(vm, ValueError, "negative seek value {}", vm.new_int(offset)?),
        Whence::Start => 0,
        Whence::Current => tell(this),
        Whence::End => characters_before(this, this.contents().len()),
    };
    let Some(target) = offset.checked_add(origin as i64).and_then(|target| isize::try_from(target.max(0)).ok()) else {
        return raise!(vm, OverflowError, "new position too large");
    };
    this.position.set(offset_of(this, target as usize));
    Ok(target as i64)
}

fn storage<'s>(stream: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s, ByteArray>> {
    let window = vm.load(&stream.view(vm).window);
    if let Some(storage) = window.cast() {
        return Ok(storage);
    }
    // Until it is changed, a `BytesIO` reads the bytes that it was given.
    let copy = Buffer(window).copy(vm)?;
    vm.new_bytearray(copy).inspect(|storage| stream.view(vm).window.set(storage.any()))
}

pub fn truncate(stream: Handle<Stream>, size: isize, vm: &mut Vm) -> Result<()> {
    let this = stream.view(vm);
    if size < 0 {
        return raise!(vm, ValueError, "{}egative size value {}", if this.has(IS_TEXT) { "N" } else { "n" }, size);
    }
    let (here, end) = (tell(this), offset_of(this, size as usize));
    if end < this.contents().len() {
        storage(stream, vm)?.set_length(end, vm)?;
        stream.view(vm).position.set(offset_of(stream.view(vm), here));
    }
    Ok(())
}

/// Puts `length` bytes of `data` in place of `covered` bytes at the position.
pub fn overwrite(stream: Handle<Stream>, covered: usize, data: Buffer, length: usize, vm: &mut Vm) -> Result<()> {
    if length == 0 {
        return Ok(());
    }
    let (storage, start) = (storage(stream, vm)?, stream.view(vm).position.get());
    let old = storage.view(vm).length.get();
    if start >= old {
        storage.set_length(start.saturating_add(length), vm)?;
        if start > old {
            storage.bytes_mut(vm).get_mut(old..start).unwrap_or_default().fill(0);
        }
    } else {
        storage.splice(start..start + covered, length, vm)?;
    }
    BufferMut::from(storage).write(start..start + length, data, 0, vm);
    stream.view(vm).position.set(start + length);
    Ok(())
}

pub fn write_text(stream: Handle<Stream>, text: Handle<Str>, vm: &mut Vm) -> Result<()> {
    let (this, bytes) = (stream.view(vm), text.bytes(vm));
    this.set(IS_WIDE, this.has(IS_WIDE) || !text.view(vm).is_ascii());
    let mut covered = 0;
    if !this.unread().is_empty() {
        // This also brings the anchor to where nothing will change.
        tell(this);
        covered = utf8::advance(this.unread(), 0, utf8::count(bytes));
    }
    overwrite(stream, covered, text.into(), bytes.len(), vm)
}

/// In place of the first contents, MicroPython takes a size to set aside.
fn is_size(given: Handle, vm: &Vm) -> bool {
    given.as_small().is_some() && vm.in_micropython_module()
}

struct Memory;

#[methods(BYTES_IO, STRING_IO)]
impl Memory {
    fn getvalue<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.ready(0, vm)?;
        let copy = Buffer(vm.load(&this.view(vm).window)).copy(vm)?;
        Ok(if this.view(vm).has(IS_TEXT) { copy.into_str(vm).any() } else { copy.any() })
    }

    #[name("__getstate__ __setstate__")]
    fn __getstate__<'s>(this: Handle, #[own_name] name: &[u8], arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_rare(name, this, arguments, vm)
    }
}

pub mod of_bytes {
    use super::*;

    #[methods(BYTES_IO)]
    impl Memory {
        fn __init__(this: Handle<Stream>, #[keyword] initial_bytes: Option<Handle>, vm: &mut Vm) -> Result<()> {
            let given = initial_bytes.and_then(Handle::unless_none).filter(|&given| !is_size(given, vm));
            let contents = given.map(|given| given.buffer(vm)?.to_bytes(vm)).transpose()?;
            this.attach(Handle::NONE, READS | WRITES | IN_MEMORY, vm);
            this.view(vm).window.set_or_clear(contents.map(Handle::any));
            Ok(())
        }

        fn getbuffer<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.ready(0, vm)?;
            crate::types::memoryview::MemoryView::native().handle().any().call(&[storage(this, vm)?.any()], vm)
        }
    }
}

pub mod of_text {
    use super::*;

    struct Characters;

    #[methods(STRING_IO)]
    impl Characters {
        fn __init__(
            this: Handle<Stream>,
            #[keyword] initial_value: Option<Handle>,
            #[keyword] newline: Option<Handle>,
            vm: &mut Vm,
        ) -> Result<()> {
            let newline = match newline {
                None => Newline::FEED,
                Some(given) if given.is_none() || given.is::<Str>() => Newline::parse(given.cast(), true, vm)?,
                Some(given) => return raise!(vm, TypeError, "newline must be str or None, not {t}", given),
            };
            let given = initial_value.and_then(Handle::unless_none).filter(|&given| !is_size(given, vm));
            if let Some(given) = given.filter(|given| !given.is::<Str>() && !vm.in_micropython_module()) {
                return raise!(vm, TypeError, "initial_value must be str or None, not {t}", given);
            }
            this.attach(Handle::NONE, READS | WRITES | IN_MEMORY | IS_TEXT, vm);
            this.view(vm).newline.set(newline.0);
            given.map(|given| text::write(this, given, None, vm)).transpose()?;
            this.view(vm).position.set(0);
            Ok(())
        }

        #[getter]
        fn _newline(this: Handle<Stream>, vm: &mut Vm) -> usize {
            this.view(vm).newline.get().into()
        }

        /// Takes contents whose line ends have been translated already.
        fn _restore(this: Handle<Stream>, contents: Handle<Str>, vm: &mut Vm) -> Result<()> {
            this.ready(WRITES, vm)?;
            write_text(this, contents, vm)
        }
    }
}
