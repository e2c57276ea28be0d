//! Gives the line editor its console, its buffer in the heap, and the names to complete.

use core::ops::Range;
use core::time::Duration;

use crate::features::FILES;
use crate::heap::WORD;
use crate::platform::{Console, Errno, Stream};
use crate::prelude::*;
use crate::repl::{self, CTRL_C, Full, Line, Session};
use crate::text::{part, utf8, words};

/// So much input can be typed however full the heap is.
const SPARE_INPUT: usize = 128;
/// Pasted bytes follow each other sooner than this, and typed ones do not.
const KEYSTROKE: Duration = Duration::from_millis(5);
/// After this long at the prompt, what open files hold back is written.
const PAUSE: Duration = Duration::from_millis(250);
const KEYWORDS: &str = "False None True and assert async await break class continue def del elif else except finally \
    for from global import lambda nonlocal not pass raise return try while with yield";

pub struct Prompt<'v, 's> {
    pub vm: &'v mut Vm<'s>,
    pub spare: Handle<'s, Bytes>,
    pub storage: Local<'s, Bytes>,
    pub length: usize,
    /// The prompt of `input`, in place of `sys.ps1`.
    question: Option<Handle<'v, Str>>,
    /// Whether nothing of the next entry has been read yet.
    pub is_expecting: bool,
}

impl<'v, 's> Prompt<'v, 's> {
    pub fn new(question: Option<Handle<'v, Str>>, vm: &'v mut Vm<'s>) -> Result<Self> {
        let spare = vm.allocate_with_tail::<Bytes>(SPARE_INPUT)?;
        Ok(Prompt { spare, storage: vm.local(spare.get(vm)), length: 0, question, is_expecting: false, vm })
    }

    /// While the user types, Ctrl-C is a key like any other.
    pub fn set_editing(&mut self, on: bool) {
        let mut platform = self.vm.platform();
        let _reported_by_the_next_write = platform.flush();
        platform.set_interrupt_key((!on).then_some(CTRL_C));
        if self.vm.console() == Console::Terminal {
            platform.set_editing(on);
        }
    }

    /// A handler may never end, so Ctrl-C interrupts while they run.
    fn run_handlers(&mut self) -> Result<()> {
        self.vm.platform().set_interrupt_key(Some(CTRL_C));
        let result = self.vm.poll();
        self.vm.platform().set_interrupt_key(None);
        result
    }

    /// Without a terminal, prompts stay out of the program's output.
    fn stream(&self) -> Stream {
        if self.console() == Console::Plain { Stream::Error } else { Stream::Output }
    }

    /// The names to complete, in a list.
    #[inline(never)]
    fn candidates<'i>(source: Handle<Bytes>, owner: Range<usize>, vm: &mut Vm<'i>) -> Result<Handle<'i>> {
        let (main, builtins) = (vm.load(&vm[Root::Main]), vm.load(&vm[Root::Builtins]));
        let dir = vm.import_member("builtins", "dir")?;
        if owner.is_empty() {
            return dir.call(&[main], vm);
        }
        let (object, mut start) = (vm.local(main.get(vm)), owner.start);
        while start < owner.end {
            let length = part(source.bytes(vm), start..owner.end).iter().take_while(|&&byte| byte != b'.').count();
            vm.scope(|vm| {
                let name = text_in(source, start..start + length, vm)?;
                object.set(match object.handle(vm).find_attribute(name, vm)? {
                    Some(found) => found,
                    None if start == owner.start => builtins.get_attribute(name, vm)?,
                    None => return Err(vm.raise_class(AttributeError)),
                });
                Ok(())
            })?;
            start += length + 1;
        }
        dir.call(&[object.handle(vm)], vm)
    }
}

#[inline(never)]
fn text_in<'s>(source: Handle<Bytes>, range: Range<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let text = Builder::with_capacity(range.len(), vm)?;
    text.push_part(source, range, vm)?;
    text.finish_str(vm)
}

impl Session for Prompt<'_, '_> {
    fn console(&self) -> Console {
        self.vm.console()
    }

    fn columns(&mut self) -> Option<usize> {
        self.vm.platform().columns()
    }

    fn read(&mut self) -> Option<u8> {
        let is_unsynced = core::mem::take(&mut self.is_expecting) && self.vm.notes.writing.has_written;
        if FILES && is_unsynced && self.vm.nth_mount(0).is_some() && !self.vm.platform().wait_for_input(PAUSE) {
            self.vm.sync_files();
        }
        // Input comes first, so that busy handlers cannot keep it from being read.
        let mut must_attend = self.vm.needs_attention() && self.vm.platform().peek(Duration::ZERO).is_none();
        while !must_attend || self.run_handlers().is_ok() {
            match self.vm.read_console() {
                Err(Errno::EINTR) => must_attend = true,
                byte => return byte.ok()?,
            }
        }
        self.vm.clear_pending();
        (!self.vm.notes.events.wants_soft_reset).then_some(CTRL_C)
    }

    fn peek(&mut self) -> Option<u8> {
        self.vm.platform().peek(KEYSTROKE)
    }

    fn write(&mut self, bytes: &[u8]) {
        let bytes = if self.console() == Console::Plain { bytes.strip_prefix(b"\r").unwrap_or(bytes) } else { bytes };
        let _nobody_listens = self.vm.platform().write(self.stream(), bytes);
    }

    fn write_banner(&mut self) {
        let machine = self.vm.platform().description();
        for piece in &[concat!("Anthill ", env!("CARGO_PKG_VERSION"), " (Python 3.13) on "), machine, "\n"] {
            let _nobody_listens = self.vm.write_text(self.stream(), piece.as_bytes());
        }
    }

    fn write_prompt(&mut self, continued: bool) -> usize {
        let (stream, question) = (self.stream(), self.question);
        let (name, default) = if continued { ("ps2", b"... ") } else { ("ps1", b">>> ") };
        self.vm.scope(|vm| {
            let chosen =
                vm.sys().find_named(name, vm).and_then(|prompt| prompt.map(|prompt| prompt.str(vm)).transpose());
            vm.clear_pending();
            let text = question.or(chosen.unwrap_or(None)).map_or(&default[..], |prompt| prompt.bytes(vm));
            let _nobody_listens = vm.write_text(stream, text);
            repl::width(text.rsplit(|&byte| byte == b'\n').next().unwrap_or(text))
        })
    }

    fn text(&self) -> &[u8] {
        self.storage.get(self.vm).view().filled(self.length)
    }

    fn splice(&mut self, range: Range<usize>, bytes: &[u8]) -> core::result::Result<(), Full> {
        let (storage, old) = (self.storage, self.length);
        let new = old - range.len() + bytes.len();
        if new > storage.follow().bytes(self.vm).len() {
            let capacity = new + new / 4;
            let grown = self.vm.try_make_room(capacity + 8 * WORD, 0)
                && self.vm.scope(|vm| {
                    let larger = vm.allocate_with_tail::<Bytes>(capacity).ok()?;
                    let (to, [from]) = larger.bytes_mut_with([storage.follow()], vm);
                    to[..old].copy_from_slice(&from[..old]);
                    storage.set(larger);
                    Some(())
                }) == Some(());
            if !grown {
                return Err(Full);
            }
        }
        let text = storage.follow().bytes_mut(self.vm);
        text.copy_within(range.end..old, range.start + bytes.len());
        text[range.start..][..bytes.len()].copy_from_slice(bytes);
        self.length = new;
        Ok(())
    }

    fn names(&mut self, owner: Range<usize>, visit: &mut dyn FnMut(&[u8], &[u8])) {
        let (source, is_global) = (self.storage.follow(), owner.is_empty());
        if self.question.is_some() {
            return;
        }
        let _nothing_to_offer = self.vm.scope(|vm| {
            let names = Prompt::candidates(source, owner, vm)?;
            let mut offer = |name: &[u8]| visit(source.bytes(vm), name);
            let names = names.get(vm).sequence_items().unwrap_or(&[]);
            names.iter().filter_map(|name| name.get().view_as::<Str>()).for_each(|name| offer(name.bytes()));
            if !is_global {
                return Ok(());
            }
            words(KEYWORDS).for_each(&mut offer);
            vm.outer.builtins.each_name(&mut |name| {
                offer(name);
                Ok(())
            })
        });
        self.vm.clear_pending();
    }
}

/// `input`, on a console that does not edit lines by itself.
pub fn edit_line<'s>(question: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let mut prompt = Prompt::new(Some(question), vm)?;
    let end = loop {
        match repl::read_answer(&mut prompt) {
            Line::Command(_) => prompt.write(b"\r\n"),
            end => break end,
        }
    };
    let (source, length) = (prompt.storage.follow(), prompt.length);
    match end {
        Line::Cancelled => Err(vm.raise_class(KeyboardInterrupt)),
        Line::TooLong => vm.out_of_memory(),
        Line::Entered if utf8::validate(source.view(vm).filled(length)).is_ok() => text_in(source, 0..length, vm),
        _ => raise!(vm, EOFError, "EOF when reading a line"),
    }
}
