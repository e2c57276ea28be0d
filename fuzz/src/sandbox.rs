//! A machine that exists only in memory, so that no input can touch the real one and every run is the same.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::io::Read;
use std::rc::Rc;
use std::time::Duration;

use anthill_core::platform::{Access, Console, Errno, File, Metadata, Platform, Stream, Whence};
use anthill_core::{Runtime, Settings};

use crate::process::INTERRUPT;

pub const NATIVE_STACK: usize = 512 << 10;
/// A program that prints more than this is in a loop.
const MOST_OUTPUT: usize = 1 << 20;
/// Lower numbers are the console.
const FIRST_FILE: u32 = 3;
const LARGEST_FILE: u64 = 1 << 20;
/// So many bytes of input come at once, and then as many one by one.
const BURST: usize = 32;

/// What was printed to a stream.
#[derive(Clone, Default)]
pub struct Transcript(Rc<RefCell<Vec<u8>>>);

impl Transcript {
    pub fn take(&self) -> String {
        String::from_utf8_lossy(&self.0.take()).into_owned()
    }
}

#[derive(Default)]
pub struct Sandbox {
    pub console: Console,
    pub input: VecDeque<u8>,
    pub output: Transcript,
    pub errors: Transcript,
    /// The contents of each file, by its path without a leading slash.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The path and the position of each open file.
    open: Vec<Option<(String, usize)>>,
    clock: Duration,
}

pub fn settings() -> Settings {
    let here = 0u8;
    Settings { interrupt: &INTERRUPT, native_stack_limit: (&raw const here).addr() - NATIVE_STACK, stress: false }
}

impl Sandbox {
    /// An interpreter that lasts as long as the process.
    pub fn start(self, heap: usize) -> Runtime<'static> {
        let memory = Box::leak(Box::new_uninit_slice(heap));
        Runtime::new(memory, Box::leak(Box::new(self)), settings()).expect("the heap is large enough")
    }

    fn file(&mut self, file: File) -> Result<(&mut Vec<u8>, &mut usize), Errno> {
        let (path, position) =
            self.open.get_mut(file.0.wrapping_sub(FIRST_FILE) as usize).and_then(Option::as_mut).ok_or(Errno::EBADF)?;
        Ok((self.files.get_mut(path).ok_or(Errno::EIO)?, position))
    }
}

fn within_disk(size: u64) -> Result<usize, Errno> {
    if size <= LARGEST_FILE { Ok(size as usize) } else { Err(Errno::ENOSPC) }
}

fn relative(path: &str) -> &str {
    path.trim_start_matches(['.', '/'])
}

impl Platform for Sandbox {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Errno> {
        let mut transcript = if stream == Stream::Output { &self.output } else { &self.errors }.0.borrow_mut();
        if transcript.len() < MOST_OUTPUT {
            transcript.extend(bytes);
        }
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Errno> {
        self.input.read(buffer).map_err(|_| Errno::EIO)
    }

    /// Input comes in bursts, so that the REPL sees both typing and pasting.
    fn peek(&mut self, _patience: Duration) -> Option<u8> {
        self.input.front().copied().filter(|_| self.input.len() / BURST % 2 == 1)
    }

    fn wait_for_input(&mut self, _patience: Duration) -> bool {
        true
    }

    fn console(&self) -> Console {
        self.console
    }

    fn monotonic(&mut self) -> Duration {
        self.clock = self.clock.saturating_add(Duration::from_micros(1));
        self.clock
    }

    fn sleep(&mut self, duration: Duration) {
        self.clock = self.clock.saturating_add(duration.min(Duration::from_secs(3600)));
    }

    fn entropy(&mut self) -> u64 {
        0x9e37_79b9_7f4a_7c15
    }

    fn open(&mut self, path: &str, access: Access) -> Result<File, Errno> {
        let path = relative(path).to_owned();
        if access.create {
            self.files.entry(path.clone()).or_default();
        }
        let contents = self.files.get_mut(&path).ok_or(Errno::ENOENT)?;
        if access.truncate {
            contents.clear();
        }
        self.open.push(Some((path, if access.append { contents.len() } else { 0 })));
        Ok(File(self.open.len() as u32 - 1 + FIRST_FILE))
    }

    fn read_file(&mut self, file: File, buffer: &mut [u8]) -> Result<usize, Errno> {
        let (contents, position) = self.file(file)?;
        let count = contents.get(*position..).unwrap_or_default().read(buffer).map_err(|_| Errno::EIO)?;
        *position += count;
        Ok(count)
    }

    fn write_file(&mut self, file: File, bytes: &[u8]) -> Result<(), Errno> {
        let (contents, position) = self.file(file)?;
        let end = within_disk(*position as u64 + bytes.len() as u64)?;
        contents.resize(end.max(contents.len()), 0);
        contents[std::mem::replace(position, end)..end].copy_from_slice(bytes);
        Ok(())
    }

    fn flush_file(&mut self, file: File) -> Result<(), Errno> {
        self.file(file).map(drop)
    }

    fn seek(&mut self, file: File, offset: i64, whence: Whence) -> Result<u64, Errno> {
        let (contents, position) = self.file(file)?;
        let origin = match whence {
            Whence::Start => 0,
            Whence::Current => *position,
            Whence::End => contents.len(),
        };
        let target = (origin as u64).checked_add_signed(offset).and_then(|target| i32::try_from(target).ok());
        *position = target.ok_or(Errno::EINVAL)? as usize;
        Ok(*position as u64)
    }

    fn truncate(&mut self, file: File, size: u64) -> Result<(), Errno> {
        self.file(file)?.0.resize(within_disk(size)?, 0);
        Ok(())
    }

    fn close(&mut self, file: File) -> Result<(), Errno> {
        self.open.get_mut(file.0.wrapping_sub(FIRST_FILE) as usize).and_then(Option::take).map(drop).ok_or(Errno::EBADF)
    }

    fn remove_file(&mut self, path: &str) -> Result<(), Errno> {
        self.files.remove(relative(path)).map(drop).ok_or(Errno::ENOENT)
    }

    /// A directory is there only while a file is in it.
    fn make_directory(&mut self, _path: &str, _permissions: u32) -> Result<(), Errno> {
        Ok(())
    }

    fn metadata(&mut self, path: &str) -> Result<Metadata, Errno> {
        let (path, modified) = (relative(path), Duration::ZERO);
        let is_inside = |name: &String| name.strip_prefix(path).is_some_and(|rest| rest.starts_with('/'));
        match self.files.get(path) {
            Some(contents) => Ok(Metadata { mode: Metadata::REGULAR_FILE, size: contents.len() as u64, modified }),
            None if path.is_empty() || self.files.keys().any(is_inside) => {
                Ok(Metadata { mode: Metadata::DIRECTORY, size: 0, modified })
            }
            None => Err(Errno::ENOENT),
        }
    }
}
