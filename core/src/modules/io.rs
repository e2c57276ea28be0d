//! `io`, and `open`.

use crate::files::Mode;
use crate::files::fspath;
use crate::files::streams::open::{is_number, open_path};
use crate::files::streams::raw::{self, RawFile, adopt};
use crate::files::streams::stream::Stream;
use crate::files::streams::text::Options;
use crate::files::streams::{base, classes};
use crate::prelude::*;

pub static IO: NativeModule = NativeModule::new("io")
    .functions(&[&IO_FUNCTIONS])
    .types(&[&[
        &base::IO_BASE,
        &base::RAW_IO_BASE,
        &base::BUFFERED_IO_BASE,
        &base::TEXT_IO_BASE,
        &raw::FILE_IO,
        &classes::BUFFERED_READER,
        &classes::BUFFERED_WRITER,
        &classes::BUFFERED_RANDOM,
        &classes::TEXT_IO_WRAPPER,
        &classes::BYTES_IO,
        &classes::STRING_IO,
    ]])
    .constants(&[
        ("BlockingIOError", Constant::class(&crate::error::classes::native::BlockingIOError)),
        ("DEFAULT_BUFFER_SIZE", Constant::int(8192)),
        ("SEEK_SET", Constant::int(0)),
        ("SEEK_CUR", Constant::int(1)),
        ("SEEK_END", Constant::int(2)),
        ("UnsupportedOperation", Constant::Borrowed(&"_streams")),
    ]);

/// The builtin of the same name.
pub fn open<'s>(arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    vm.root(IO_FUNCTIONS[0].value()).any().call_with(arguments, vm)
}

struct Functions;

#[functions(IO)]
impl Functions {
    fn open<'s>(
        #[keyword] file: Handle,
        #[keyword] mode: Option<Handle>,
        #[keyword]
        #[default(-1)]
        buffering: isize,
        #[keyword] encoding: Option<Handle>,
        #[keyword] errors: Option<Handle>,
        #[keyword] newline: Option<Handle>,
        #[keyword]
        #[default(true)]
        closefd: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let file = if is_number(file, vm) { vm.root(file.get(vm)) } else { fspath(file, vm)? };
        let mode = mode.unwrap_or(vm.root(Str::ascii(b'r')).any());
        let bits = Mode::parse(mode, vm)?;
        let given = [encoding, errors, newline].map(|option| option.and_then(Handle::unless_none));
        let first_given = given.iter().position(Option::is_some);
        match (bits.is_binary(), first_given) {
            (true, Some(index)) => {
                let name = ["an encoding", "an errors", "a newline"][index];
                return raise!(vm, ValueError, "binary mode doesn't take {} argument", name);
            }
            (false, _) if buffering == 0 => return raise!(vm, ValueError, "can't have unbuffered text I/O"),
            _ => {}
        }
        // A wrong argument is found before the file is emptied.
        let options = Options::parse("open", given, vm)?;
        let mut opened = match is_number(file, vm) {
            true => adopt(file, bits, vm)?.any(),
            false => open_path(file, mode, closefd, vm)?,
        };
        if let Some(raw) = opened.cast::<RawFile>() {
            opened = raw.layered(file, mode, vm)?;
        }
        if let Some(raw) = Stream::raw_file_under(opened, vm) {
            raw.view(vm).name.set(file);
            raw.view(vm).borrow(!closefd);
            if buffering == 0 {
                return Ok(raw.any());
            }
        }
        if !bits.is_binary() {
            match opened.cast::<Stream>() {
                Some(text) => options.apply(text, buffering == 1, vm),
                None if first_given.is_some() => {
                    let [encoding, errors, newline] = given.map(|option| option.unwrap_or(Handle::NONE));
                    let reopen = vm.import_member("_streams", "reopen_as_text")?;
                    return reopen.call(&[opened, file, mode, encoding, errors, newline], vm);
                }
                None => {}
            }
        }
        Ok(opened)
    }
}
