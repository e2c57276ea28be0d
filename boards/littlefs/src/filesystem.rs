//! `vfs.VfsLfs2`

use core::ffi::CStr;

use anthill_core::files::RawFile;
use anthill_core::files::path_text;
use anthill_core::files::{Driver, Mode, Request};
use anthill_core::platform::{Errno, Metadata, Whence};
use anthill_core::prelude::*;
use anthill_core::text::{copy, part};
use anthill_core::types::buffer::Buffer;

use crate::device::{BLOCK_COUNT, BLOCK_SIZE, INITIALISE, InPython, OnFlash, ioctl};
use crate::flash::{FlashDevice, PAGE};
use crate::geometry::Geometry;
use crate::volume::{Device, LONGEST_NAME, Outcome, Volume, state_size, with_volume};

#[object(VFS_LFS2)]
pub struct Filesystem {
    geometry: Raw<Geometry>,
    /// How many slots are needed for what is open, and the first that is free.
    slots_used: Raw<usize>,
    free_slot: Raw<usize>,
    keeps_times: Raw<bool>,
    is_read_only: Raw<bool>,
    is_busy: Raw<bool>,
    device: Field,
    /// See [`crate::volume`]. It is pinned if the device is written in Python, since the heap may then move at any time.
    state: Field<Bytes>,
    directory: Field<Str>,
}

pub static VFS_LFS2: NativeType = NativeType::new::<Filesystem>(&VFS_LFS2, "vfs.VfsLfs2").methods(&[&VFS_LFS2_METHODS]);

type Operation<'a> = &'a mut dyn FnMut(&mut Volume) -> Outcome<u32>;

/// A device in Python may call back into the filesystem, which cannot start a second operation.
fn geometry_if_idle(this: Handle<Filesystem>, vm: &mut Vm) -> Result<Geometry> {
    if this.view(vm).is_busy.get() { Err(vm.raise_errno(Errno::EBUSY, &[])) } else { Ok(this.view(vm).geometry.get()) }
}

/// Makes the state just large enough for what is open and for `spare` more slots.
fn resize(this: Handle<Filesystem>, spare: usize, vm: &mut Vm) -> Result<()> {
    let geometry = geometry_if_idle(this, vm)?;
    let Filesystem { slots_used, free_slot, state, device, .. } = this.view(vm);
    let size = state_size(geometry, slots_used.get().max((free_slot.get() + 1) * spare));
    let (old, must_pin) = (vm.load(state), !device.get().is::<FlashDevice>());
    match old.cast::<Bytes>() {
        // Pinning may take a collection, so such state never shrinks.
        Some(old) if old.bytes(vm).len() >= size && must_pin => {}
        Some(old) if old.bytes(vm).len() >= size => vm.shrink_tail(old, size),
        _ => {
            let new = match old.cast::<Bytes>() {
                Some(old) => Buffer::from(old).resized(size, vm)?,
                None => vm.allocate_with_tail::<Bytes>(size)?,
            };
            let new = if must_pin { vm.pinned_copy(new)? } else { new };
            this.view(vm).state.set(new);
        }
    }
    Ok(())
}

/// Runs one operation on the volume. An exception is the device's, and the inner error is the library's.
#[inline(never)]
#[allow(unsafe_code)]
fn attempt(this: Handle<Filesystem>, operation: Operation, vm: &mut Vm) -> Result<Outcome<u32>> {
    // The library takes 3.5 KB to compact a directory.
    vm.check_stack_for(1536)?;
    let geometry = geometry_if_idle(this, vm)?;
    let Some(state) = vm.root_field(&this.view(vm).state) else { return Ok(Err(Errno::ENODEV)) };
    let (object, state) = (vm.load(&this.view(vm).device), &raw mut *state.bytes_mut(vm));
    let now = this.view(vm).keeps_times.get().then(|| vm.platform().wall_clock());
    let now = now.map(|now| now.as_secs().wrapping_mul(1_000_000_000).wrapping_add(now.subsec_nanos().into()));
    let (mut outcome, mut occupancy) = (Err(Errno::ENODEV), (0, None));
    let mut run = |device: &mut dyn Device| {
        let mut operate = |volume: &mut Volume| (outcome, occupancy) = (operation(volume), volume.occupancy());
        // SAFETY: only this file touches the state, which starts as zeros and is a bytes, whose tail is aligned.
        // Either the device cannot allocate, or the state is pinned and the filesystem is marked as busy.
        unsafe { with_volume(state, geometry, device, now, &mut operate) }
    };
    let mut raised = Ok(());
    if let Some(device) = object.get(vm).view_as::<FlashDevice>() {
        if let Some(flash) = vm.platform().flash() {
            run(&mut OnFlash { flash, first_block: device.first_block.get(), block_size: device.block_size.get() });
        }
    } else {
        this.view(vm).is_busy.set(true);
        vm.within_filesystem(&mut |vm| {
            let mut device = InPython { object, vm, raised: Ok(()) };
            run(&mut device);
            raised = device.raised;
        });
        this.view(vm).is_busy.set(false);
    }
    this.view(vm).slots_used.set(occupancy.0);
    this.view(vm).free_slot.set(occupancy.1.unwrap_or(occupancy.0));
    raised.map(|()| outcome)
}

#[inline(never)]
fn perform(this: Handle<Filesystem>, operation: Operation, vm: &mut Vm) -> Result<u32> {
    let outcome = vm.scope(|vm| attempt(this, operation, vm))?;
    vm.check_errno(outcome)
}

/// A path as the library wants it, where the collector cannot move it.
struct Path([u8; 2 * (LONGEST_NAME + 1)]);

impl Path {
    const EMPTY: Path = Path([0; _]);

    #[inline(never)]
    fn set(&mut self, this: Handle<Filesystem>, path: Handle, vm: &mut Vm) -> Result<&CStr> {
        let path = absolute(this, path, vm)?;
        if path.bytes(vm).len() >= self.0.len() {
            return Err(vm.raise_errno(Errno::ENAMETOOLONG, &[]));
        }
        copy(&mut self.0, path.bytes(vm));
        Ok(CStr::from_bytes_until_nul(&self.0).unwrap_or_default())
    }
}

fn absolute<'s>(this: Handle<Filesystem>, path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let (folder, path) = (vm.root_field(&this.view(vm).directory).unwrap_or(names::EMPTY), path_text(path, vm)?);
    vm.absolute_path(folder, path)
}

/// Runs an operation on a path, with a free slot to use.
#[inline(never)]
fn at_path(
    this: Handle<Filesystem>,
    path: Handle,
    writes: bool,
    operation: &mut dyn FnMut(&mut Volume, usize, &CStr) -> Outcome<u32>,
    vm: &mut Vm,
) -> Result<usize> {
    if writes && this.view(vm).is_read_only.get() {
        return Err(vm.raise_errno(Errno::EROFS, &[]));
    }
    let mut storage = Path::EMPTY;
    let path = storage.set(this, path, vm)?;
    resize(this, 1, vm)?;
    let slot = this.view(vm).free_slot.get();
    let outcome = vm.scope(|vm| attempt(this, &mut |volume| operation(volume, slot, path), vm))?;
    resize(this, 0, vm)?;
    vm.check_errno(outcome).map(|_| slot)
}

fn release(this: Handle<Filesystem>, slot: usize, must_flush: bool, vm: &mut Vm) -> Result<u32> {
    let mut close = |volume: &mut Volume| {
        let outcome = if must_flush { volume.flush(slot) } else { Ok(0) };
        volume.release(slot);
        outcome
    };
    perform(this, &mut close, vm).and_then(|_| resize(this, 0, vm)).map(|()| 0)
}

static FILES: Driver = Driver(|filesystem, number, mut request, vm| {
    let (Some(this), slot) = (filesystem.cast::<Filesystem>(), number as usize) else { return Ok(0) };
    match request {
        Request::Close => release(this, slot, true, vm).map(u64::from),
        Request::Write(data, length) => write(this, slot, data, length, vm).map(|()| 0),
        Request::Truncate(size) => {
            let size = vm.check_errno(i32::try_from(size).map_err(|_| Errno::EINVAL))? as u32;
            let position = perform(this, &mut |volume| volume.seek(slot, 0, Whence::Current), vm)?;
            let gap = perform(this, &mut |volume| Ok(volume.gap(slot, Some(size))), vm)?;
            lengthen(this, slot, gap, vm)?;
            let mut finish = |volume: &mut Volume| {
                volume.truncate(slot, size).and_then(|_| volume.seek(slot, position.into(), Whence::Start))
            };
            perform(this, &mut finish, vm).map(|_| 0)
        }
        Request::Locate(offset) => {
            let Some(device) = this.view(vm).device.get().view_as::<FlashDevice>() else { return Ok(0) };
            let (first, size, mut run) = (device.first_block.get(), device.block_size.get(), None);
            perform(this, &mut |volume| volume.locate(slot, offset).map(|found| run = found).map(|()| 0), vm)?;
            Ok(run.map_or(0, |[block, at, length]| u64::from((first + block) * size + at) << 32 | u64::from(length)))
        }
        _ => {
            let mut operation = |volume: &mut Volume| match &mut request {
                Request::Read(buffer) => volume.read(slot, buffer),
                Request::Seek(offset, whence) => volume.seek(slot, *offset, *whence),
                _ => volume.flush(slot),
            };
            perform(this, &mut operation, vm).map(u64::from)
        }
    }
});

/// Adds zeros at the end. The library would, but byte by byte and deaf to Ctrl-C.
#[inline(never)]
fn lengthen(this: Handle<Filesystem>, slot: usize, mut gap: u32, vm: &mut Vm) -> Result<()> {
    while gap > 0 {
        let zeros = [0; PAGE / 2];
        let zeros = part(&zeros, 0..gap as usize);
        gap -=
            perform(this, &mut |volume| volume.seek(slot, 0, Whence::End).and_then(|_| volume.write(slot, zeros)), vm)?;
        vm.poll()?;
    }
    Ok(())
}

#[inline(never)]
fn write(this: Handle<Filesystem>, slot: usize, data: Buffer, length: usize, vm: &mut Vm) -> Result<()> {
    let (mut piece, mut done) = ([0; PAGE], 0);
    while let count @ 1.. = copy(&mut piece, part(data.bytes(vm), done..length)) {
        let mut write_unless_beyond_end = |volume: &mut Volume| match volume.gap(slot, None) {
            0 => volume.write(slot, part(&piece, 0..count)).map(|_| 0),
            gap => Ok(gap),
        };
        match perform(this, &mut write_unless_beyond_end, vm)? {
            0 => done += count,
            gap => lengthen(this, slot, gap, vm)?,
        }
        if done < length {
            vm.poll()?;
        }
    }
    Ok(())
}

/// A filesystem on a device, which has yet to be formatted or mounted.
fn prepare<'s>(
    device: Handle,
    read_size: isize,
    program_size: isize,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Filesystem>> {
    let mut ask =
        |operation| ioctl(device, operation, 0, vm)?.unless_none().map(|answer| answer.to_isize(vm)).transpose();
    ask(INITIALISE)?;
    let (block_size, block_count) = (ask(BLOCK_SIZE)?.unwrap_or(512), ask(BLOCK_COUNT)?.unwrap_or(0));
    // The board's flash is programmed in whole pages, as MicroPython does at start-up.
    let program_size = if device.is::<FlashDevice>() { PAGE as isize } else { program_size };
    let size = |size: isize| size.try_into().unwrap_or(0);
    let Some(geometry) = Geometry::new(size(block_size), size(block_count), size(read_size), size(program_size)) else {
        return raise!(
            vm,
            ValueError,
            "littlefs needs two blocks or more, and a readsize and a progsize that divide both them and 512"
        );
    };
    let this = vm.allocate::<Filesystem>()?;
    this.view(vm).geometry.set(geometry);
    this.view(vm).device.set(device);
    resize(this, 0, vm).map(|()| this)
}

/// If it `is_quiet`, what is not there has a mode of 0.
fn metadata(this: Handle<Filesystem>, path: Handle, is_quiet: bool, vm: &mut Vm) -> Result<Metadata> {
    let mut found = Metadata { mode: 0, size: 0, modified: Default::default() };
    let mut look = |volume: &mut Volume, slot, path: &CStr| match volume.metadata(slot, path).map(|it| found = it) {
        Err(errno) if !is_quiet => Err(errno),
        _ => Ok(0),
    };
    at_path(this, path, false, &mut look, vm)?;
    Ok(found)
}

#[methods(VFS_LFS2)]
impl Filesystem {
    fn __new__<'s>(
        _class: Handle<Type>,
        #[keyword] bdev: Handle,
        #[keyword]
        #[default(32)]
        readsize: isize,
        #[keyword]
        #[default(32)]
        progsize: isize,
        #[keyword] _lookahead: Option<Handle>,
        #[keyword]
        #[default(true)]
        mtime: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Filesystem>> {
        let this = prepare(bdev, readsize, progsize, vm)?;
        this.view(vm).keeps_times.set(mtime);
        let outcome = attempt(this, &mut Volume::mount, vm)?;
        vm.check_errno(outcome.map_err(|_| Errno::ENODEV)).map(|_| this)
    }

    #[static_method]
    fn mkfs(
        #[keyword] bdev: Handle,
        #[keyword]
        #[default(32)]
        readsize: isize,
        #[keyword]
        #[default(32)]
        progsize: isize,
        #[keyword] _lookahead: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let this = prepare(bdev, readsize, progsize, vm)?;
        perform(this, &mut Volume::format, vm).map(drop)
    }

    fn __repr__(_this: Handle) -> &'static str {
        "<VfsLfs2>"
    }

    fn mount(this: Handle<Filesystem>, readonly: bool, _mkfs: Handle, vm: &mut Vm) {
        this.view(vm).is_read_only.set(readonly);
    }

    #[name("sync umount")]
    fn sync(this: Handle<Filesystem>, vm: &mut Vm) -> Result<()> {
        perform(this, &mut Volume::commit_all, vm).map(drop)
    }

    fn open<'s>(this: Handle<Filesystem>, path: Handle, mode: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let bits = Mode::parse(mode, vm)?;
        let mut open = |volume: &mut Volume, slot, path: &CStr| volume.open(slot, path, bits.access()).map(|()| 0);
        let slot = at_path(this, path, bits.writes(), &mut open, vm)?;
        RawFile::create(&FILES, this.any(), slot as u32, bits, vm)?.layered(path, mode, vm)
    }

    fn stat<'s>(this: Handle<Filesystem>, path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        metadata(this, path, false, vm).and_then(|found| vm.new_stat(found))
    }

    /// For `import`, most of whose guesses are wrong. An exception for each would take longer than the search.
    fn _mode(this: Handle<Filesystem>, path: Handle, vm: &mut Vm) -> Result<usize> {
        Ok(metadata(this, path, true, vm)?.mode as usize)
    }

    fn statvfs<'s>(this: Handle<Filesystem>, _path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let Geometry { block_size: size, block_count: count, .. } = this.view(vm).geometry.get();
        let free = count.saturating_sub(perform(this, &mut Volume::blocks_used, vm)?);
        integers(&[size, size, count, free, free, 0, 0, 0, 0, LONGEST_NAME as u32], vm)
    }

    /// As in MicroPython, either of `remove` and `rmdir` takes a file or an empty directory.
    #[name("mkdir remove rmdir")]
    fn mkdir(this: Handle<Filesystem>, #[which] which: usize, path: Handle, vm: &mut Vm) -> Result<()> {
        let operation = if which == 0 { Volume::make_directory } else { Volume::remove };
        at_path(this, path, true, &mut |volume, _, path| operation(volume, path), vm).map(drop)
    }

    fn rename(this: Handle<Filesystem>, from: Handle, to: Handle, vm: &mut Vm) -> Result<()> {
        let mut storage = Path::EMPTY;
        let to = storage.set(this, to, vm)?;
        at_path(this, from, true, &mut |volume, slot, from| volume.rename(slot, from, to), vm).map(drop)
    }

    fn chdir(this: Handle<Filesystem>, path: Handle, vm: &mut Vm) -> Result<()> {
        if metadata(this, path, false, vm)?.mode != Metadata::DIRECTORY {
            return Err(vm.raise_errno(Errno::ENOTDIR, &[]));
        }
        absolute(this, path, vm).map(|path| this.view(vm).directory.set(path))
    }

    fn getcwd<'s>(this: Handle<Filesystem>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        absolute(this, names::EMPTY.any(), vm)
    }

    /// The name, type, inode and size of each entry.
    fn ilistdir<'s>(this: Handle<Filesystem>, path: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let entries = vm.new_list(&[])?;
        let slot = at_path(this, path.unwrap_or(names::EMPTY.any()), false, &mut Volume::open_directory, vm)?;
        let failure = list(this, slot, entries, vm).is_err().then(|| vm.take_exception());
        release(this, slot, false, vm)?;
        if let Some(failure) = failure { Err(vm.reraise(failure)) } else { entries.any().iter(vm) }
    }
}

fn integers<'s>(numbers: &[u32], vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let list = vm.new_list(&[])?;
    for &number in numbers {
        list.push(vm.new_int(number.into())?, vm)?;
    }
    list.any().to_tuple(vm)
}

fn list(this: Handle<Filesystem>, slot: usize, entries: Handle<List>, vm: &mut Vm) -> Result<()> {
    let add_next = |vm: &mut Vm| {
        let (mut name, mut length, mut found) = ([0; LONGEST_NAME], 0, None);
        let mut read = |volume: &mut Volume| {
            found = volume.read_directory(slot, &mut |text| length = copy(&mut name, text))?;
            Ok(0)
        };
        perform(this, &mut read, vm)?;
        let Some((kind, size)) = found else { return Ok(false) };
        let (name, lenient) =
            (vm.new_bytes(part(&name, 0..length))?, [vm.new_str("utf-8")?.any(), vm.new_str("replace")?.any()]);
        let entry = [
            name.any().call_named("decode", &lenient, vm)?,
            vm.new_int(kind.into())?,
            vm.new_int(0)?,
            vm.new_int(size.into())?,
        ];
        entries.push(vm.new_tuple(&entry)?, vm).map(|()| true)
    };
    while vm.scope(|vm| add_next(vm))? {
        vm.poll()?;
    }
    Ok(())
}
