//! `_os`: the platform's files as plain functions, on which `os` and `io` are written.

use crate::files::path_text;
use crate::platform::{Access, Errno, File, Whence};
use crate::prelude::*;

pub static OS: NativeModule = NativeModule::new("_os").functions(&[&OS_FUNCTIONS]);

fn text_of<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let path = Os::fspath(path, vm)?;
    let text = if path.is::<Str>() { path } else { path.call_named("decode", &[], vm)? }.str(vm)?;
    if text.bytes(vm).contains(&0) { raise!(vm, ValueError, "embedded null byte") } else { Ok(text) }
}

fn file(number: isize) -> File {
    File(u32::try_from(number).unwrap_or(u32::MAX))
}

struct Os;

#[functions(OS)]
impl Os {
    fn fspath<'s>(#[keyword] path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let is_path = |object: Handle| object.is::<Str>() || object.is::<Bytes>();
        if is_path(path) {
            return Ok(vm.root(path.get(vm)));
        }
        let Some(method) = path.class(vm).find_named("__fspath__", vm)? else {
            return raise!(vm, TypeError, "expected str, bytes or os.PathLike object, not {t}", path);
        };
        match method.call(&[path], vm)? {
            result if is_path(result) => Ok(result),
            result => raise!(vm, TypeError, "expected {t}.__fspath__() to return str or bytes, not {t}", path, result),
        }
    }

    fn open(path: Handle, mode: Handle<Str>, vm: &mut Vm) -> Result<usize> {
        let has = |letter| mode.bytes(vm).contains(&letter);
        let (read, write) = (has(b'r') || has(b'+'), !has(b'r') || has(b'+'));
        let access =
            Access { read, write, append: has(b'a'), truncate: has(b'w'), create: !has(b'r'), exclusive: has(b'x') };
        let path = text_of(path, vm)?;
        Ok(vm.at_path(path, |platform, path| platform.open(path, access))?.0 as usize)
    }

    fn read<'s>(number: isize, limit: isize, one_line: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        vm.read_file(file(number), limit.try_into().unwrap_or(usize::MAX), one_line)
    }

    fn write(number: isize, data: Handle<Bytes>, vm: &mut Vm) -> Result<usize> {
        let result = vm.platform().write_file(file(number), data.bytes(vm));
        vm.check_errno(result).map(|()| data.bytes(vm).len())
    }

    fn flush(number: isize, vm: &mut Vm) -> Result<()> {
        let result = vm.platform().flush_file(file(number));
        vm.check_errno(result)
    }

    fn seek(number: isize, offset: i64, whence: isize, vm: &mut Vm) -> Result<i64> {
        let Some(&whence) = [Whence::Start, Whence::Current, Whence::End].get(whence as usize) else {
            return raise!(vm, ValueError, "whence value {} unsupported", whence);
        };
        let result = vm.platform().seek(file(number), offset, whence);
        Ok(vm.check_errno(result)? as i64)
    }

    fn truncate(number: isize, size: i64, vm: &mut Vm) -> Result<()> {
        let result =
            size.try_into().map_err(|_| Errno::EINVAL).and_then(|size| vm.platform().truncate(file(number), size));
        vm.check_errno(result)
    }

    fn close(number: isize, vm: &mut Vm) -> Result<()> {
        let result = vm.platform().close(file(number));
        vm.check_errno(result)
    }

    /// The mode, the size and the time of the last change.
    fn stat<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let path = text_of(path, vm)?;
        let found = vm.at_path(path, |platform, path| platform.metadata(path))?;
        let items = [
            vm.new_int(found.mode.into())?,
            vm.new_int(found.size as i64)?,
            vm.new_float(found.modified.as_secs_f64())?,
        ];
        vm.new_tuple(&items)
    }

    fn listdir<'s>(#[keyword] path: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let path = text_of(path.and_then(Handle::unless_none).unwrap_or(vm.root(Str::ascii(b'.')).any()), vm)?;
        let names = vm.new_list(&[])?;
        let directory = vm.at_path(path, |platform, path| platform.open_directory(path))?;
        let add_next = |vm: &mut Vm| match vm.borrow_name(&|platform| platform.read_directory(directory))? {
            Some(name) => names.push(name, vm).map(|()| true),
            None => Ok(false),
        };
        let end = core::iter::repeat_with(|| vm.scope(|vm| add_next(vm))).find(|added| !matches!(added, Ok(true)));
        let _nothing_was_written = vm.platform().close(directory);
        end.transpose().map(|_| names)
    }

    fn readlink<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Str>>> {
        let path = text_of(path, vm)?;
        let path = path_text(path, vm)
            .and_then(|text| heapless::String::<4096>::try_from(text).map_err(|_| Errno::ENAMETOOLONG));
        let path = vm.check_errno(path)?;
        vm.borrow_name(&|platform| platform.read_link(&path).map(Some))
    }

    fn mkdir(
        #[keyword] path: Handle,
        #[keyword]
        #[default(0o777)]
        mode: isize,
        vm: &mut Vm,
    ) -> Result<()> {
        let path = text_of(path, vm)?;
        vm.at_path(path, |platform, path| platform.make_directory(path, mode as u32))
    }

    fn rmdir(#[keyword] path: Handle, vm: &mut Vm) -> Result<()> {
        let path = text_of(path, vm)?;
        vm.at_path(path, |platform, path| platform.remove_directory(path))
    }

    fn remove(#[keyword] path: Handle, vm: &mut Vm) -> Result<()> {
        let path = text_of(path, vm)?;
        vm.at_path(path, |platform, path| platform.remove_file(path))
    }

    fn rename(#[keyword] src: Handle, #[keyword] dst: Handle, vm: &mut Vm) -> Result<()> {
        let (from, to) = (text_of(src, vm)?, text_of(dst, vm)?);
        let result = path_text(from, vm).and_then(|from| vm.platform().rename(from, path_text(to, vm)?));
        result.map_err(|errno| vm.raise_errno(errno, &[from.any(), to.any()]))
    }

    fn chdir(#[keyword] path: Handle, vm: &mut Vm) -> Result<()> {
        let path = text_of(path, vm)?;
        vm.at_path(path, |platform, path| platform.change_directory(path))
    }

    fn getcwd<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        vm.current_directory()
    }

    fn environment<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        let variables = vm.new_dict()?;
        for index in 0.. {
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
        for start in (0..size).step_by(size_of::<u64>()) {
            let random = vm.platform().entropy().to_le_bytes();
            bytes.bytes_mut(vm)[start..].iter_mut().zip(random).for_each(|(byte, random)| *byte = random);
        }
        Ok(bytes)
    }
}
