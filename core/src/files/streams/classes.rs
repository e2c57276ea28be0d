//! The classes of the buffered, text and in-memory streams, and the methods that they share.

use super::base::{BUFFERED_IO_BASE, TEXT_IO_BASE, next_line};
use super::raw::whence_of;
use super::reading::Until;
use super::stream::{CLOSED, IN_MEMORY, IS_TEXT, READS, Stream, WRITES, abilities};
use super::{call_rare, limit_of, memory, text, unsupported};
use crate::files::RawFile;
use crate::prelude::*;
use crate::types::buffer::Buffer;

const fn stream_type(this: &'static NativeType, name: &'static str, base: &'static NativeType) -> NativeType {
    NativeType::new::<Stream>(this, name).base(base).with_dict().weakly_referable().subclassable()
}

/// The three buffered classes inherit their methods, which so take flash once.
pub(super) static BUFFERED: NativeType = stream_type(&BUFFERED, "_io._Buffered", &BUFFERED_IO_BASE).methods(&[
    &BUFFERED_METHODS,
    &of_bytes::BUFFERED_METHODS,
    &layered::BUFFERED_METHODS,
    &buffered::BUFFERED_METHODS,
]);
pub static BUFFERED_READER: NativeType = stream_type(&BUFFERED_READER, "_io.BufferedReader", &BUFFERED);
pub static BUFFERED_WRITER: NativeType = stream_type(&BUFFERED_WRITER, "_io.BufferedWriter", &BUFFERED);
pub static BUFFERED_RANDOM: NativeType = stream_type(&BUFFERED_RANDOM, "_io.BufferedRandom", &BUFFERED);
pub static TEXT_IO_WRAPPER: NativeType = stream_type(&TEXT_IO_WRAPPER, "_io.TextIOWrapper", &TEXT_IO_BASE).methods(&[
    &TEXT_IO_WRAPPER_METHODS,
    &text::TEXT_IO_WRAPPER_METHODS,
    &layered::TEXT_IO_WRAPPER_METHODS,
    &text::wrapper::TEXT_IO_WRAPPER_METHODS,
]);
pub static BYTES_IO: NativeType = stream_type(&BYTES_IO, "_io.BytesIO", &BUFFERED_IO_BASE).methods(&[
    &BYTES_IO_METHODS,
    &of_bytes::BYTES_IO_METHODS,
    &memory::BYTES_IO_METHODS,
    &memory::of_bytes::BYTES_IO_METHODS,
]);
pub static STRING_IO: NativeType = stream_type(&STRING_IO, "_io.StringIO", &TEXT_IO_BASE).methods(&[
    &STRING_IO_METHODS,
    &text::STRING_IO_METHODS,
    &memory::STRING_IO_METHODS,
    &memory::of_text::STRING_IO_METHODS,
]);

#[methods(BUFFERED, TEXT_IO_WRAPPER, BYTES_IO, STRING_IO)]
impl Stream {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Stream>> {
        let stream = vm.instantiate::<Stream>(class, 0)?;
        if stream.any().is_instance_of(BYTES_IO.handle(), vm) {
            stream.attach(Handle::NONE, READS | WRITES | IN_MEMORY, vm);
        }
        Ok(stream)
    }

    #[name("read readline")]
    fn read<'s>(
        this: Handle<Stream>,
        #[which] which: usize,
        size: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        this.read(limit_of(size, vm)?, if which == 0 { Until::Full } else { Until::LineEnd }, vm)
    }

    fn __next__<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if this.get(vm).class().as_native().is_none() && this.view(vm).has(IS_TEXT) {
            return next_line(this.any(), vm);
        }
        let line = this.read(usize::MAX, Until::LineEnd, vm)?;
        Ok(line.get(vm).contents().is_some_and(|line| !line.is_empty()).then_some(line))
    }

    /// As in MicroPython, `size` limits how much is written.
    fn write(this: Handle<Stream>, data: Handle, size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
        if this.view(vm).has(IS_TEXT) {
            return text::write(this, data, size, vm);
        }
        let data = data.buffer(vm)?;
        let (length, holder) = (limit_of(size, vm)?.min(data.len(vm)), this.ready(WRITES, vm)?);
        holder.put(data, length, vm).map(|()| length)
    }

    fn seek(this: Handle<Stream>, offset: i64, #[default(0)] whence: isize, vm: &mut Vm) -> Result<i64> {
        let holder = this.ready(0, vm)?;
        let whence = whence_of(whence, vm)?;
        if this.view(vm).has(IS_TEXT) {
            text::seek(this, holder, offset, whence, vm)
        } else {
            holder.seek(offset, whence, vm)
        }
    }

    fn tell(this: Handle<Stream>, vm: &mut Vm) -> Result<i64> {
        let holder = this.ready(0, vm)?;
        if holder.view(vm).has(IN_MEMORY) { Ok(memory::tell(holder.view(vm)) as i64) } else { holder.offset(vm) }
    }

    fn truncate<'s>(this: Handle<Stream>, size: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let size = match size.and_then(Handle::unless_none) {
            Some(size) => size.index(vm)?,
            None => Stream::tell(this, vm).and_then(|here| vm.new_int(here))?,
        };
        let holder = this.ready(WRITES, vm)?;
        if holder.view(vm).has(IN_MEMORY) {
            return memory::truncate(holder, size.to_isize(vm)?, vm).map(|()| size);
        }
        holder.give_back(vm)?;
        holder.below(vm)?.call_named("truncate", &[size], vm)
    }

    #[name("readable writable seekable")]
    fn readable<'s>(this: Handle<Stream>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.ready(0, vm)?;
        match vm.root_field(&this.view(vm).below) {
            Some(below) if which == 2 => below.call_named("seekable", &[], vm),
            _ => Ok(Handle::bool(this.view(vm).has([READS, WRITES, IN_MEMORY][which]))),
        }
    }

    fn flush(this: Handle<Stream>, vm: &mut Vm) -> Result<()> {
        this.ready(0, vm)?;
        let below = vm.root_field(&this.view(vm).below).filter(|_| this.view(vm).has(WRITES));
        below.map_or(Ok(()), |below| below.call_named("flush", &[], vm).map(drop))
    }

    fn close(this: Handle<Stream>, vm: &mut Vm) -> Result<()> {
        let below = if this.view(vm).has(IN_MEMORY) { None } else { Some(this.below(vm)?) };
        // Nothing is held back here, but a subclass may hold something.
        let is_subclass = this.get(vm).class().as_native().is_none();
        let must_flush = is_subclass && below.is_some() && !Stream::closed(this, vm)?;
        let failure = (must_flush && this.any().call_named("flush", &[], vm).is_err()).then(|| vm.take_exception());
        this.view(vm).set(CLOSED, true);
        this.view(vm).empty_window();
        below.map(|below| below.call_method(names::close, &[], vm)).transpose()?;
        failure.map_or(Ok(()), |failure| Err(vm.reraise(failure)))
    }

    #[getter]
    fn closed(this: Handle<Stream>, vm: &mut Vm) -> Result<bool> {
        if this.view(vm).has(IN_MEMORY) {
            return Ok(this.view(vm).has(CLOSED));
        }
        let below = this.below(vm)?;
        match this.view(vm).holder.view() {
            Some(holder) if holder.has(IN_MEMORY) || holder.below.get().is_exactly(RawFile::native()) => {
                Ok(holder.is_closed())
            }
            _ => below.find_named("closed", vm)?.map_or(Ok(this.view(vm).has(CLOSED)), |closed| closed.is_true(vm)),
        }
    }
}

mod of_bytes {
    use super::*;

    #[methods(BUFFERED, BYTES_IO)]
    impl Stream {
        #[name("read1 peek")]
        fn read1<'s>(
            this: Handle<Stream>,
            #[which] which: usize,
            size: Option<Handle>,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s>> {
            let limit = limit_of(size, vm)?;
            let data = this.read(if which == 0 { limit } else { usize::MAX }, Until::Any, vm)?;
            if let Some(holder) = this.view(vm).holder.view().filter(|_| which == 1) {
                holder.position.set(holder.position.get().saturating_sub(Buffer(data).len(vm)));
            }
            Ok(data)
        }
    }
}

mod layered {
    use super::*;

    #[methods(BUFFERED, TEXT_IO_WRAPPER)]
    impl Stream {
        #[name("fileno isatty")]
        fn fileno<'s>(this: Handle<Stream>, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.below(vm)?.call_method(vm.intern_text(name)?, &[], vm)
        }

        #[getter]
        fn name<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.below(vm)?.get_attribute(vm.intern_text(b"name")?, vm)
        }

        fn detach<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let below = this.below(vm)?;
            this.any().call_named("flush", &[], vm)?;
            let given_back = this.give_back(vm);
            vm.catching(OSError, given_back)?;
            this.view(vm).below.clear();
            this.view(vm).holder.clear();
            Ok(below)
        }

        #[name("__repr__ __getstate__")]
        fn __repr__<'s>(this: Handle, #[own_name] name: &[u8], arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            call_rare(name, this, arguments, vm)
        }
    }
}

mod buffered {
    use super::*;

    #[methods(BUFFERED)]
    impl Stream {
        fn __init__(
            this: Handle<Stream>,
            #[keyword] raw: Handle,
            #[keyword]
            #[default(1)]
            buffer_size: isize,
            vm: &mut Vm,
        ) -> Result<()> {
            let is = |class: &'static NativeType| this.any().is_instance_of(class.handle(), vm);
            let needed = (READS * u16::from(!is(&BUFFERED_WRITER))) | (WRITES * u16::from(!is(&BUFFERED_READER)));
            match needed & !abilities(raw, vm)? {
                0 if buffer_size > 0 => this.attach(raw, needed, vm),
                0 => return raise!(vm, ValueError, "buffer size must be strictly positive"),
                WRITES => return unsupported(packed!("File or stream is not writable."), vm),
                _ => return unsupported(packed!("File or stream is not readable."), vm),
            }
            Ok(())
        }

        #[getter]
        fn raw<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Handle<'s> {
            vm.load(&this.view(vm).below)
        }

        #[getter]
        fn mode<'s>(this: Handle<Stream>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.below(vm)?.get_attribute(vm.intern_text(b"mode")?, vm)
        }
    }
}
