//! `os`. What is seldom used is loaded from `lib/os` when it is first asked for.

use crate::features::HAS_OS;
use crate::files::{Operation, fspath, normal_path, path_text};
use crate::platform::{Errno, Metadata};
use crate::prelude::*;
use crate::text::{is_among, words};
use crate::types::int::INT;
use crate::types::tuple::TUPLE;

pub static OS: NativeModule = NativeModule::new("os").functions(&[&OS_FUNCTIONS]).constants(&[
    ("__path__", Constant::Made(|vm| vm.new_list(&[]).map(Handle::any))),
    ("_stat_result", Constant::class(&STAT_RESULT)),
    ("error", Constant::class(&crate::error::classes::native::OSError)),
    ("path", Constant::Made(|vm| vm.new_str("os.path").and_then(|name| vm.import(name)))),
    ("sep", Constant::Made(|vm| Ok(vm.root(Str::ascii(b'/')).any()))),
    ("SEEK_SET", Constant::int(0)),
    ("SEEK_CUR", Constant::int(1)),
    ("SEEK_END", Constant::int(2)),
    ("environ", Constant::Borrowed(&"os._rare")),
    ("getenv", Constant::Borrowed(&"os._rare")),
    ("makedirs", Constant::Borrowed(&"os._rare")),
    ("name", Constant::Borrowed(&"os._rare")),
    ("uname", Constant::Borrowed(&"os._rare")),
    ("walk", Constant::Borrowed(&"os._rare")),
]);

/// The other members of `os._rare`, which `dir` leaves out to save flash.
const UNLISTED: &str = "DirEntry PathLike altsep curdir devnull extsep fsdecode fsencode fsync linesep pardir pathsep \
    removedirs scandir stat_result";
/// MicroPython has these in `os` as well as in `vfs`.
const FROM_VFS: &str = "VfsFat VfsLfs2 mount umount";

/// Places in a `stat_result`.
const MODE: usize = 0;
const SIZE: usize = 6;
const FIRST_TIME: usize = 7;

/// It prints as a plain tuple, which is how mpremote and Thonny read it.
static STAT_RESULT: NativeType = NativeType::new::<Tuple>(&STAT_RESULT, "os.stat_result")
    .base(&TUPLE)
    .subclassable()
    .methods(&[&STAT_RESULT_METHODS]);

struct StatResult;

#[methods(STAT_RESULT)]
impl StatResult {
    fn __getattr__<'s>(this: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let field = name.bytes(vm).strip_prefix(b"st_");
        match words("mode ino dev nlink uid gid size atime mtime ctime").position(|known| Some(known) == field) {
            Some(index) => item(this, index, vm),
            None => Err(crate::object::attribute::no_attribute(this, name, vm)),
        }
    }
}

#[inline(never)]
fn item<'s>(sequence: Handle, index: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    sequence.get_item(vm.new_int(index as i64)?, vm)
}

/// On a PC the times are whole numbers as items, and have fractions as attributes.
fn precise_stat<'s>(found: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (found, class) = (found.to_tuple(vm)?, vm.import_member("os._rare", "stat_result")?);
    let result = vm.instantiate::<Tuple>(class.cast().unwrap_or(STAT_RESULT.handle()), found.view(vm).len())?;
    Field::copy(result.view(vm).items(), found.view(vm).items());
    for (index, name) in (FIRST_TIME..).zip(words("st_atime st_mtime st_ctime")) {
        let time = found.item_numbered(index as isize, vm)?;
        let whole = INT.handle().call(&[time], vm)?;
        result.view(vm).items().get(index).inspect(|item| item.set(whole));
        result.set_own_attribute(vm.intern_text(name)?, time, vm)?;
    }
    Ok(result.any())
}

/// The last name in `point`, if that is in `folder`.
fn name_within<'s>(folder: Handle<Str>, point: Handle<Str>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Str>>> {
    let (folder, text) = (folder.bytes(vm), point.bytes(vm));
    let slash = text.iter().rposition(|&byte| byte == b'/').unwrap_or(0);
    let is_within = text.len() > 1 && text.get(..slash.max(1)) == Some(folder);
    if is_within { vm.substring(point, slash + 1..text.len()).map(Some) } else { Ok(None) }
}

/// An entry of a listing is a name, or a tuple that starts with one.
fn name_of<'h, 's: 'h>(entry: Handle<'h>, vm: &mut Vm<'s>) -> Result<Handle<'h>> {
    if entry.is::<Str>() { Ok(entry) } else { item(entry, 0, vm) }
}

/// The tuple that `ilistdir` gives for a name in `folder`.
fn described<'s>(folder: Handle<Str>, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let whole = message!(vm, "{}{}{}", folder, if folder.bytes(vm).is_empty() { "" } else { "/" }, name)?;
    let found = vm.operate(Operation::Stat, whole, None)?;
    let kind = item(found, MODE, vm)?.to_isize(vm)? as u32 & Metadata::TYPE;
    let details = [name.any(), vm.new_int(kind.into())?, vm.new_int(0)?, item(found, SIZE, vm)?];
    Ok(vm.new_tuple(&details)?.any())
}

/// Whoever gives a path as bytes gets names as bytes.
fn spelled_like<'h, 's: 'h>(path: Handle, name: Handle<'h>, vm: &mut Vm<'s>) -> Result<Handle<'h>> {
    if path.is::<Str>() { Ok(name) } else { name.call_named("encode", &[], vm) }
}

struct Os;

#[functions(OS)]
impl Os {
    fn __getattr__<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let module = match name.bytes(vm) {
            name if is_among(name, UNLISTED) => "os._rare",
            name if is_among(name, FROM_VFS) => "vfs",
            _ => return raise!(vm, AttributeError, "module 'os' has no attribute {r}", name),
        };
        let module = vm.new_str(module)?;
        vm.import(module)?.get_attribute(vm.intern(name)?, vm)
    }

    fn fspath<'s>(#[keyword] path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        fspath(path, vm)
    }

    #[name("rmdir remove unlink chdir statvfs")]
    fn rmdir<'s>(#[which] which: usize, #[keyword] path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        use Operation::*;
        let path = path_text(path, vm)?;
        vm.operate([RemoveDirectory, Remove, Remove, ChangeDirectory, Usage][which], path, None)
    }

    fn mkdir(#[keyword] path: Handle, #[keyword] mode: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let (path, mode) = (path_text(path, vm)?, mode.map(|mode| mode.index(vm)).transpose()?);
        vm.operate(Operation::MakeDirectory, path, mode).map(drop)
    }

    #[name("rename replace")]
    fn rename(#[keyword] src: Handle, #[keyword] dst: Handle, vm: &mut Vm) -> Result<()> {
        let (from, to) = (path_text(src, vm)?, path_text(dst, vm)?);
        vm.operate(Operation::Rename, from, Some(to.any())).map(drop)
    }

    fn stat<'s>(#[keyword] path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let path = path_text(path, vm)?;
        let found = vm.operate(Operation::Stat, path, None)?;
        if HAS_OS { precise_stat(found, vm) } else { STAT_RESULT.handle().call(&[found], vm) }
    }

    /// The type of file at a path, or 0. It makes no exception, so `os.path.exists` is quick.
    fn _file_type(path: Handle, vm: &mut Vm) -> Result<usize> {
        let path = path_text(path, vm);
        let Some(path) = vm.catching(ValueError, path)?.filter(|path| !path.bytes(vm).is_empty()) else { return Ok(0) };
        Ok(vm.file_type(path)? as usize)
    }

    /// For `os.path`, which takes no bytes: the text of a path, and `normpath`.
    #[name("_path_text _normpath")]
    fn text_of<'s>(#[which] which: usize, path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match fspath(path, vm)?.cast() {
            Some(text) if which == 0 => Ok(text),
            Some(text) => normal_path(text, vm),
            None => raise!(vm, TypeError, "a path must be a str, not bytes"),
        }
    }

    /// MicroPython's `ilistdir` gives the name, type, inode and size of each entry.
    #[name("listdir ilistdir")]
    fn listdir<'s>(#[which] which: usize, #[keyword] path: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let given = fspath(path.and_then(Handle::unless_none).unwrap_or(vm.root(Str::ascii(b'.')).any()), vm)?;
        let path = path_text(given, vm)?;
        let (entries, points) = (vm.new_list(&[])?, vm.new_list(&[])?);
        let mut index = 0;
        while vm.scope(|vm| {
            let Some((_, point)) = vm.nth_mount(index) else { return Ok(false) };
            let folder = vm.current_directory().and_then(|current| vm.absolute_path(current, path))?;
            name_within(folder, point, vm)?.map_or(Ok(()), |name| points.push(name, vm)).map(|()| true)
        })? {
            index += 1;
        }
        let mut add = |entry: Handle, vm: &mut Vm| {
            let listed = match entry.cast::<Str>() {
                _ if which == 0 => spelled_like(given, name_of(entry, vm)?, vm)?,
                Some(name) => described(path, name, vm)?,
                None => entry,
            };
            entries.push(listed, vm).map(|()| false)
        };
        points.any().any_item(&mut add, vm)?;
        let mut add_unless_covered = |entry: Handle, vm: &mut Vm| {
            if points.any().contains(name_of(entry, vm)?, vm)? { Ok(false) } else { add(entry, vm) }
        };
        vm.operate(Operation::List, path, None)?.any_item(&mut add_unless_covered, vm)?;
        if which == 0 { Ok(entries.any()) } else { entries.any().iter(vm) }
    }

    fn readlink<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let given = fspath(path, vm)?;
        let path = path_text(given, vm)?;
        if !HAS_OS {
            return Err(vm.raise_errno(Errno::EINVAL, &[given]));
        }
        let target = vm.read_link(path)?;
        spelled_like(given, target.any(), vm)
    }

    fn getcwd<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        vm.current_directory()
    }

    fn sync(vm: &mut Vm) {
        vm.sync_files();
    }

    fn _mounts<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        vm.mounts()
    }

    fn _absolute<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (folder, path) = (vm.current_directory()?, path_text(path, vm)?);
        vm.absolute_path(folder, path)
    }

    /// Goes back to the platform's current directory, when the filesystem that had it is gone.
    fn _leave(vm: &mut Vm) {
        vm[Root::MountedDirectory].clear();
    }

    fn _environment<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        let variables = vm.new_dict()?;
        for index in 0..if HAS_OS { usize::MAX } else { 0 } {
            let Some((name, value)) = vm.platform().environment_variable(index) else { break };
            vm.scope(|vm| variables.insert(vm.new_str(name)?.any(), vm.new_str(value)?.any(), vm))?;
        }
        Ok(variables)
    }

    fn strerror<'s>(code: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        Errno(code.try_into().unwrap_or(i32::MAX)).description(vm)
    }

    fn urandom<'s>(size: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let Ok(size) = usize::try_from(size) else { return raise!(vm, ValueError, "negative argument not allowed") };
        let bytes = vm.allocate_with_tail::<Bytes>(size)?;
        let mut done = 0;
        while done < size {
            let random = vm.platform().entropy().to_le_bytes();
            done += crate::text::copy(bytes.bytes_mut(vm).get_mut(done..).unwrap_or_default(), &random);
            vm.poll()?;
        }
        Ok(bytes)
    }
}
