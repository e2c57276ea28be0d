//! `FileIO`: an open file of the platform's, or of a filesystem in Rust.

use super::base::{RAW_IO_BASE, read_into};
use super::open::open_raw;
use super::{call_rare, limit_of, unsupported};
use crate::features::HAS_OS;
use crate::files::unmounted::CONSOLE_FILES;
use crate::files::{Driver, Mode, PLATFORM_FILES, Request};
use crate::platform::{Errno, File, Whence};
use crate::prelude::*;
use crate::types::buffer::Buffer;

#[object(FILE_IO)]
pub struct RawFile {
    /// `None` once it is closed.
    driver: Raw<Option<&'static Driver>>,
    number: Raw<u32>,
    mode: Raw<u8>,
    /// Whether closing it leaves the platform's file open.
    is_borrowed: Raw<bool>,
    filesystem: Field,
    pub(crate) name: Field,
    dict: Field<Dict>,
}

pub static FILE_IO: NativeType = NativeType::new::<RawFile>(&FILE_IO, "_io.FileIO")
    .base(&RAW_IO_BASE)
    .with_dict()
    .weakly_referable()
    .subclassable()
    .methods(&[&FILE_IO_METHODS]);

/// How much is read at a time, through the native stack.
pub const CHUNK: usize = if HAS_OS { 16 << 10 } else { 512 };

impl RawFile {
    /// Takes charge of an open file. If that fails, the file is closed.
    pub fn create<'s>(
        driver: &'static Driver,
        filesystem: Handle,
        number: u32,
        mode: Mode,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, RawFile>> {
        let made = vm.allocate::<RawFile>().and_then(|file| vm.finalize_later(file.any()).map(|()| file));
        let Ok(file) = made else {
            let _out_of_memory_anyway = driver.0(filesystem, number, Request::Close, vm);
            return vm.out_of_memory();
        };
        let view = file.view(vm);
        view.driver.set(Some(driver));
        view.filesystem.set(filesystem);
        view.number.set(number);
        view.mode.set(mode.0);
        vm.notes.writing.has_opened |= mode.writes();
        if mode.access().append {
            let moved = file.ask(Request::Seek(0, Whence::End), vm);
            vm.catching(OSError, moved)?;
        }
        Ok(file)
    }

    pub(super) fn mode(&self) -> Mode {
        Mode(self.mode.get())
    }

    pub(super) fn is_closed(&self) -> bool {
        self.driver.get().is_none()
    }

    pub(crate) fn borrow(&self, is_borrowed: bool) {
        self.is_borrowed.set(is_borrowed);
    }

    /// The platform's number for it, if it is one of the platform's.
    pub(crate) fn platform_number(&self) -> Option<u32> {
        self.filesystem.get().is_none().then_some(self.number.get())
    }
}

impl Handle<'_, RawFile> {
    #[inline(never)]
    pub fn ask(self, request: Request, vm: &mut Vm) -> Result<u64> {
        let (driver, number) = (self.driver(vm)?, self.view(vm).number.get());
        vm.scope(|vm| driver.0(vm.load(&self.view(vm).filesystem), number, request, vm))
    }

    fn driver(self, vm: &mut Vm) -> Result<&'static Driver> {
        self.view(vm).driver.get().map_or_else(|| raise!(vm, ValueError, "I/O operation on closed file"), Ok)
    }

    #[inline(never)]
    fn require(self, writing: bool, vm: &mut Vm) -> Result<()> {
        self.driver(vm)?;
        match (writing, self.view(vm).mode()) {
            (true, mode) if !mode.writes() => unsupported(packed!("File not open for writing"), vm),
            (false, mode) if !mode.reads() => unsupported(packed!("File not open for reading"), vm),
            _ => Ok(()),
        }
    }

    /// Reads up to `limit` bytes, and no more than have come. With no limit, it reads to the end.
    #[inline(never)]
    pub fn read<'s>(self, limit: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        self.require(false, vm)?;
        // Knowing the size, it need not grow, so a file may take all of the free memory.
        let expected = if limit > CHUNK { self.remaining(vm)? } else { limit };
        if let Some(number) = self.view(vm).platform_number().filter(|_| HAS_OS && expected > CHUNK) {
            return read_at_once(File(number), expected.min(limit), vm);
        }
        let data = Builder::with_capacity(expected.min(limit), vm)?;
        let mut chunk = [0; CHUNK];
        loop {
            let chunk = &mut chunk[..(limit - data.len()).min(CHUNK)];
            let count = self.ask(Request::Read(chunk), vm)? as usize;
            data.push(crate::text::part(chunk, 0..count), vm)?;
            if count == 0 || data.len() == limit || count < chunk.len() && limit != usize::MAX {
                return data.finish_bytes(vm);
            }
            vm.poll()?;
        }
    }

    /// How many bytes lie ahead, or 0 if that cannot be known.
    fn remaining(self, vm: &mut Vm) -> Result<usize> {
        let here = self.ask(Request::Seek(0, Whence::Current), vm);
        let Some(here) = vm.catching(OSError, here)? else { return Ok(0) };
        let end = self.ask(Request::Seek(0, Whence::End), vm);
        let end = vm.catching(OSError, end)?.unwrap_or(0);
        self.ask(Request::Seek(here as i64, Whence::Start), vm)?;
        Ok(usize::try_from(end.saturating_sub(here)).unwrap_or(usize::MAX))
    }

    pub(super) fn write(self, data: Buffer, length: usize, vm: &mut Vm) -> Result<()> {
        vm.notes.writing.has_written = true;
        self.ask(Request::Write(data, length), vm).map(drop)
    }

    pub fn close(self, vm: &mut Vm) -> Result<()> {
        if self.view(vm).is_closed() {
            return Ok(());
        }
        let result = self.ask(if self.view(vm).is_borrowed.get() { Request::Flush } else { Request::Close }, vm);
        self.view(vm).driver.set(None);
        result.map(drop)
    }
}

/// Has the platform put the bytes straight into the heap.
fn read_at_once<'s>(file: File, size: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    let (mut done, mut outcome) = (0, Ok(0));
    let data = vm.build(&mut |vm, out| {
        let Some(place) = out.reserve(size) else { return };
        while done < size {
            outcome = vm.platform().read_file(file, &mut place[done..]);
            let Ok(count @ 1..) = outcome else { break };
            done += count;
        }
    })?;
    vm.shrink_tail(data, done);
    vm.check_errno(outcome).map(|_| data)
}

pub fn whence_of(whence: isize, vm: &mut Vm) -> Result<Whence> {
    match whence {
        0 => Ok(Whence::Start),
        1 => Ok(Whence::Current),
        2 => Ok(Whence::End),
        _ => raise!(vm, ValueError, "invalid whence ({}, should be 0, 1 or 2)", whence),
    }
}

#[methods(FILE_IO)]
impl RawFile {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, RawFile>> {
        vm.instantiate(class, 0).and_then(|file| vm.finalize_later(file.any()).map(|()| file))
    }

    fn __init__(
        this: Handle<RawFile>,
        #[keyword] file: Handle,
        #[keyword] mode: Option<Handle>,
        #[keyword]
        #[default(true)]
        closefd: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        let mode = mode.map_or(Ok(Mode::READ), |mode| Mode::parse(mode, vm))?;
        this.close(vm)?;
        let opened = open_raw(file, mode, closefd, vm)?;
        let (ours, theirs) = (this.view(vm), opened.view(vm));
        ours.driver.set(theirs.driver.get());
        theirs.driver.set(None);
        ours.number.set(theirs.number.get());
        ours.mode.set(mode.0);
        ours.borrow(!closefd);
        ours.filesystem.copy_from(&theirs.filesystem);
        ours.name.set(file);
        Ok(())
    }

    fn __del__(this: Handle<RawFile>, vm: &mut Vm) -> Result<()> {
        // At exit other finalizers may still write, and the platform flushes what is left open.
        if vm.notes.is_finalizing && this.view(vm).platform_number().is_some() {
            return Ok(());
        }
        // The collector may have cut into one of the filesystem's own operations.
        if vm.notes.is_in_filesystem { vm.finalize_later(this.any()) } else { this.close(vm) }
    }

    #[name("read readall")]
    fn read<'s>(this: Handle<RawFile>, size: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        this.read(limit_of(size, vm)?, vm)
    }

    fn readinto(this: Handle, into: Handle, size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
        read_into(this, "readall", into, size, vm)
    }

    fn write(this: Handle<RawFile>, data: Buffer, size: Option<Handle>, vm: &mut Vm) -> Result<usize> {
        this.require(true, vm)?;
        let length = limit_of(size, vm)?.min(data.len(vm));
        this.write(data, length, vm)?;
        // On flash, a commit for each write would be slow and wear it out.
        if this.view(vm).platform_number().is_some() {
            this.ask(Request::Flush, vm)?;
        }
        Ok(length)
    }

    fn seek(this: Handle<RawFile>, offset: i64, #[default(0)] whence: isize, vm: &mut Vm) -> Result<i64> {
        Ok(this.ask(Request::Seek(offset, whence_of(whence, vm)?), vm)? as i64)
    }

    fn truncate(this: Handle<RawFile>, size: Option<Handle>, vm: &mut Vm) -> Result<i64> {
        this.require(true, vm)?;
        let size = match size.and_then(Handle::unless_none) {
            Some(size) => size.to_i64(vm)?,
            None => RawFile::seek(this, 0, 1, vm)?,
        };
        let unsigned = vm.check_errno(u64::try_from(size).map_err(|_| Errno::EINVAL))?;
        vm.notes.writing.has_written = true;
        this.ask(Request::Truncate(unsigned), vm).map(|_| size)
    }

    #[name("close flush")]
    fn close(this: Handle<RawFile>, #[which] which: usize, vm: &mut Vm) -> Result<()> {
        if which == 0 { this.close(vm) } else { this.ask(Request::Flush, vm).map(drop) }
    }

    #[name("readable writable seekable isatty")]
    fn readable(this: Handle<RawFile>, #[which] which: usize, vm: &mut Vm) -> Result<bool> {
        this.driver(vm)?;
        Ok(match which {
            0 => this.view(vm).mode().reads(),
            1 => this.view(vm).mode().writes(),
            2 => RawFile::seek(this, 0, 1, vm).map(|_| true).or_else(|_| vm.catch(OSError).map(|()| false))?,
            _ => this
                .view(vm)
                .platform_number()
                .is_some_and(|number| number < CONSOLE_FILES && vm.platform().is_terminal(number as usize)),
        })
    }

    fn fileno(this: Handle<RawFile>, vm: &mut Vm) -> Result<usize> {
        this.driver(vm)?;
        this.view(vm).platform_number().map_or_else(|| unsupported(packed!("fileno"), vm), |number| Ok(number as usize))
    }

    #[getter]
    #[name("closed closefd")]
    fn closed(this: Handle<RawFile>, #[which] which: usize, vm: &mut Vm) -> bool {
        if which == 0 { this.view(vm).is_closed() } else { !this.view(vm).is_borrowed.get() }
    }

    #[getter]
    #[name("mode")]
    fn mode_text<'s>(this: Handle<RawFile>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.view(vm).mode().binary_text(vm)
    }

    #[getter]
    fn name<'s>(this: Handle<RawFile>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.load(&this.view(vm).name)
    }

    #[setter]
    fn set_name(this: Handle<RawFile>, name: Handle, vm: &mut Vm) {
        this.view(vm).name.set(name);
    }

    #[name("__repr__ __getstate__")]
    fn __repr__<'s>(this: Handle, #[own_name] name: &[u8], arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        call_rare(name, this, arguments, vm)
    }
}

/// A file that the platform has open already.
pub fn adopt<'s>(number: Handle, mode: Mode, vm: &mut Vm<'s>) -> Result<Handle<'s, RawFile>> {
    let Ok(number) = u32::try_from(number.to_isize(vm)?) else {
        return raise!(vm, ValueError, "negative file descriptor");
    };
    PLATFORM_FILES.0(Handle::NONE, number, Request::Flush, vm)?;
    RawFile::create(&PLATFORM_FILES, Handle::NONE, number, mode, vm)
}
