//! The one layout of the buffered, text and in-memory streams, and how one moves and writes.

use super::base::refuse_closed;
use super::classes::{BUFFERED, TEXT_IO_WRAPPER};
use super::raw::RawFile;
use super::{memory, unsupported};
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
    /// A [`super::text::Newline`].
    pub newline: Raw<u8>,
    /// A [`super::text::Units`].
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

    pub(super) fn is_closed(&self) -> bool {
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
            Some(false) => unsupported(
                packed!(if is_text { ["not readable", "not writable"][index] } else { ["read", "write"][index] }),
                vm,
            ),
            Some(true) if is_text && in_memory => raise!(vm, ValueError, "I/O operation on closed file"),
            Some(true) if is_text || in_memory || needed == 0 => refuse_closed(vm),
            Some(true) => raise!(vm, ValueError, "{} {} closed file", action, ["of", "to"][index]),
        }
    }

    /// What is below it, open or not.
    pub(super) fn below<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.root_field(&self.view(vm).below).map_or_else(|| self.refuse(0, vm).map(Handle::any), Ok)
    }

    /// Moves what is below a holder back to the first unread byte, and forgets the rest.
    #[inline(never)]
    pub(super) fn give_back(self, vm: &mut Vm) -> Result<()> {
        let unread = self.view(vm).unread().len();
        if unread > 0 && !self.view(vm).has(IN_MEMORY) {
            self.seek_below(-(unread as i64), Whence::Current, vm)?;
        }
        Ok(())
    }

    fn seek_below(self, offset: i64, whence: Whence, vm: &mut Vm) -> Result<i64> {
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
    pub(super) fn seek(self, mut offset: i64, mut whence: Whence, vm: &mut Vm) -> Result<i64> {
        if self.view(vm).has(IN_MEMORY) {
            return memory::seek(self, offset, whence, vm);
        }
        if whence != Whence::End && !self.view(vm).unread().is_empty() {
            let (here, this) = (self.offset(vm)?, self.view(vm));
            let origin = if whence == Whence::Current { here } else { 0 };
            (offset, whence) = (offset.saturating_add(origin), Whence::Start);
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

/// [`READS`] and [`WRITES`], as far as a stream says that it can.
pub fn abilities(stream: Handle, vm: &mut Vm) -> Result<u16> {
    let mut can = |name| stream.find_named(name, vm)?.map_or(Ok(true), |ask| ask.call(&[], vm)?.is_true(vm));
    Ok((READS * u16::from(can("readable")?)) | (WRITES * u16::from(can("writable")?)))
}
