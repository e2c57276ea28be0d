//! The buffered, text and in-memory streams: their one layout, and the methods that they share.

use super::base::{BUFFERED_IO_BASE, TEXT_IO_BASE, next_line, refuse_closed};
use super::raw::{RawFile, whence_of};
use super::reading::Until;
use super::{call_rare, limit_of, memory, text, unsupported};
use crate::files::{Mode, Request};
use crate::platform::Whence;
use crate::prelude::*;
use crate::text::tail;
use crate::types::buffer::Buffer;

#[object(BUFFERED)]
pub struct Stream {
    /// The next byte of the window. In memory it may be beyond the end.
    pub position: Raw<usize>,
    /// In a `StringIO`, an offset and the number of characters before it.
    pub anchor: Raw<[usize; 2]>,
    pub flags: Raw<u16>,
    /// A [`text::Newline`].
    pub newline: Raw<u8>,
    /// A [`text::Units`].
    pub units: Raw<u8>,
    /// A bytes or a bytearray.
    pub window: Field,
    /// What it reads and writes. Unset in memory, and once it is detached.
    pub below: Field,
    /// The stream whose window it reads: itself, or one of the built-in streams below.
    pub holder: Field<Stream>,
    pub encoding: Field<Str>,
    pub errors: Field<Str>,
    dict: Field<Dict>,
}

pub const READS: u16 = 1;
pub const WRITES: u16 = 1 << 1;
pub const CLOSED: u16 = 1 << 2;
pub const IS_TEXT: u16 = 1 << 3;
pub const IN_MEMORY: u16 = 1 << 4;
pub const LINE_BUFFERED: u16 = 1 << 5;
/// A byte-order mark may be next.
pub const BEFORE_MARK: u16 = 1 << 6;
/// A `StringIO` has more bytes than characters.
pub const IS_WIDE: u16 = 1 << 7;
/// The line ends that have been read.
pub const SAW_RETURN: u16 = 1 << 8;
pub const SAW_FEED: u16 = 1 << 9;
pub const SAW_BOTH: u16 = 1 << 10;

const fn stream_type(this: &'static NativeType, name: &'static str, base: &'static NativeType) -> NativeType {
    NativeType::new::<Stream>(this, name).base(base).with_dict().weakly_referable().subclassable()
}

/// The three buffered classes inherit their methods, which so take flash once.
static BUFFERED: NativeType = stream_type(&BUFFERED, "_io._Buffered", &BUFFERED_IO_BASE).methods(&[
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

impl Stream {
    /// A new stream of a built-in class, on top of `below`.
    pub fn over<'s>(
        class: &'static NativeType,
        below: Handle,
        mode: Mode,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Stream>> {
        let stream = vm.instantiate::<Stream>(class.handle(), 0)?;
        let kind = if class.handle() == TEXT_IO_WRAPPER.handle() { IS_TEXT } else { 0 };
        stream.attach(below, kind | (READS * u16::from(mode.reads())) | (WRITES * u16::from(mode.writes())), vm);
        Ok(stream)
    }

    /// The `FileIO` that an object is, or has at its bottom.
    pub fn raw_file_under<'s>(object: Handle, vm: &Vm<'s>) -> Option<Handle<'s, RawFile>> {
        let object = object.get(vm);
        let bottom = object.view_as::<Stream>().map_or(Some(object), |top| top.holder.view()?.below.find())?;
        bottom.cast().map(|raw| vm.root(raw))
    }

    #[inline(always)]
    pub fn has(&self, flags: u16) -> bool {
        self.flags.get() & flags != 0
    }

    #[inline(always)]
    pub fn set(&self, flags: u16, on: bool) {
        self.flags.set(if on { self.flags.get() | flags } else { self.flags.get() & !flags });
    }

    pub fn contents(&self) -> &[u8] {
        self.window.find().and_then(Value::contents).unwrap_or_default()
    }

    pub fn unread(&self) -> &[u8] {
        tail(self.contents(), self.position.get())
    }

    pub fn empty_window(&self) {
        self.window.clear();
        self.position.set(0);
    }

    fn is_closed(&self) -> bool {
        self.has(CLOSED) || self.below.get().view_exact::<RawFile>().is_some_and(RawFile::is_closed)
    }
}

impl Handle<'_, Stream> {
    /// Starts the stream afresh. A subclass below may have its own methods, so only a built-in class shares its window.
    pub(super) fn attach(self, below: Handle, flags: u16, vm: &Vm) {
        let (this, is_built_in) = (self.view(vm), below.get(vm).class().as_native().is_some());
        let shared = below.get(vm).view_as::<Stream>().filter(|below| is_built_in && !below.has(IS_TEXT));
        this.holder.set(shared.and_then(|below| below.holder.find()).unwrap_or(self.get(vm)));
        this.below.set_or_clear(below.unless_none());
        this.flags.set(flags);
        this.anchor.set([0; 2]);
        this.empty_window();
    }

    /// The stream that holds its window, if it is open and can do what is `needed`.
    #[inline(never)]
    pub(super) fn ready<'s>(self, needed: u16, vm: &mut Vm<'s>) -> Result<Handle<'s, Stream>> {
        let this = self.view(vm);
        match this.holder.view() {
            Some(holder) if this.flags.get() & (needed | CLOSED) == needed && !holder.is_closed() => {
                Ok(vm.root(holder.value()))
            }
            _ => self.refuse(needed, vm),
        }
    }

    #[cold]
    fn refuse<'s>(self, needed: u16, vm: &mut Vm<'s>) -> Result<Handle<'s, Stream>> {
        let (this, index) = (self.view(vm), usize::from(needed == WRITES));
        let (is_text, in_memory, action) = (this.has(IS_TEXT), this.has(IN_MEMORY), ["read", "write"][index]);
        match this.holder.view().map(|holder| holder.is_closed() || this.has(CLOSED)) {
            None if this.flags.get() == 0 => raise!(vm, ValueError, "I/O operation on uninitialized object"),
            None if is_text => raise!(vm, ValueError, "underlying buffer has been detached"),
            None => raise!(vm, ValueError, "raw stream has been detached"),
            Some(false) => {
                unsupported(if is_text { ["not readable", "not writable"][index] } else { action }.as_bytes(), vm)
            }
            Some(true) if is_text && in_memory => raise!(vm, ValueError, "I/O operation on closed file"),
            Some(true) if is_text || in_memory || needed == 0 => refuse_closed(vm),
            Some(true) => raise!(vm, ValueError, "{} {} closed file", action, ["of", "to"][index]),
        }
    }

    /// What is below it, open or not.
    fn below<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.root_field(&self.view(vm).below).map_or_else(|| self.refuse(0, vm).map(Handle::any), Ok)
    }

    /// Moves what is below a holder back to the first unread byte, and forgets the rest.
    #[inline(never)]
    fn give_back(self, vm: &mut Vm) -> Result<()> {
        let unread = self.view(vm).unread().len();
        if unread > 0 && !self.view(vm).has(IN_MEMORY) {
            self.seek_below(-(unread as i64), 1, vm)?;
        }
        Ok(())
    }

    fn seek_below(self, offset: i64, whence: isize, vm: &mut Vm) -> Result<i64> {
        let below = self.below(vm)?;
        let reached = below.call_named("seek", &[vm.new_int(offset)?, vm.new_int(whence as i64)?], vm)?.to_i64(vm)?;
        self.view(vm).empty_window();
        Ok(reached)
    }

    /// The position of a holder.
    pub(super) fn offset(self, vm: &mut Vm) -> Result<i64> {
        if self.view(vm).has(IN_MEMORY) {
            return Ok(self.view(vm).position.get() as i64);
        }
        let below = self.below(vm)?;
        let ahead = match below.get(vm).view_exact::<RawFile>().and(below.cast::<RawFile>()) {
            Some(raw) => raw.ask(Request::Seek(0, Whence::Current), vm)? as i64,
            None => below.call_named("tell", &[], vm)?.to_i64(vm)?,
        };
        Ok(ahead.saturating_sub(self.view(vm).unread().len() as i64))
    }

    /// Moves a holder.
    pub(super) fn seek(self, mut offset: i64, mut whence: isize, vm: &mut Vm) -> Result<i64> {
        if self.view(vm).has(IN_MEMORY) {
            return memory::seek(self, offset, whence, vm);
        }
        if whence != 2 && !self.view(vm).unread().is_empty() {
            let (here, this) = (self.offset(vm)?, self.view(vm));
            (offset, whence) = (offset.saturating_add(here * whence as i64), 0);
            let within = usize::try_from(offset.saturating_sub(here).saturating_add(this.position.get() as i64));
            if let Some(within) = within.ok().filter(|&within| within < this.contents().len()) {
                this.position.set(within);
                return Ok(offset);
            }
        }
        self.seek_below(offset, whence, vm)
    }

    /// Writes so many bytes through a holder.
    pub(super) fn put(self, data: Buffer, length: usize, vm: &mut Vm) -> Result<()> {
        if self.view(vm).has(IN_MEMORY) {
            return memory::overwrite(self, length, data, length, vm);
        }
        if self.view(vm).window.is_set() {
            self.give_back(vm)?;
            self.view(vm).empty_window();
        }
        let below = self.below(vm)?;
        if let Some(raw) = below.cast::<RawFile>().filter(|_| below.is_exactly(RawFile::native())) {
            return raw.write(data, length, vm);
        }
        let mut done = 0;
        while done < length {
            done += vm.scope(|vm| {
                let count = below.call_method(names::write, &[data.copy_part(done..length, vm)?.any()], vm)?;
                // Only a raw stream may take less than it is given.
                let count = count.as_small().filter(|_| !self.view(vm).has(IS_TEXT));
                vm.poll().map(|()| count.map_or(length, |count| (count as usize).min(length)))
            })?;
        }
        Ok(())
    }
}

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
        whence_of(whence, vm)?;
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
            return memory::truncate(holder, size.to_index(vm)?, vm).map(|()| size);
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

/// [`READS`] and [`WRITES`], as far as a stream says that it can.
pub fn abilities(stream: Handle, vm: &mut Vm) -> Result<u16> {
    let mut can = |name| stream.find_named(name, vm)?.map_or(Ok(true), |ask| ask.call(&[], vm)?.is_true(vm));
    Ok((READS * u16::from(can("readable")?)) | (WRITES * u16::from(can("writable")?)))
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
                WRITES => return unsupported(b"File or stream is not writable.", vm),
                _ => return unsupported(b"File or stream is not readable.", vm),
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
