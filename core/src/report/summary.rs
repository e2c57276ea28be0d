//! The last lines of a report: the class, the message and the notes, after the place of a syntax error.

use super::{Report, attempt, attribute, suggestion};
use crate::platform::Errno;
use crate::prelude::*;
use crate::text::{part, utf8};
use crate::types::traceback::Traceback;

impl Report<'_> {
    pub fn summary(&mut self, exception: Handle, traceback: Option<Handle<Traceback>>, vm: &mut Vm) -> Result<()> {
        let mut subject = exception;
        if exception.is_instance_of(SyntaxError, vm) && self.place_of_syntax_error(exception, vm)? {
            subject = attribute(exception, "msg", vm).unwrap_or(exception);
        }
        if !self.errno_for_tools(exception, vm)? {
            self.class_name(exception.class(vm), vm)?;
            match attempt(subject.str(vm).map(Some), vm) {
                Some(message) if message.bytes(vm).is_empty() => {}
                Some(message) => self.page.say(": {%}", &[message.into()], vm)?,
                None if exception.is_instance_of(MemoryError, vm) => {}
                None => self.page.say(": <exception str() failed>", &[], vm)?,
            }
        }
        if let Some(hint) = attempt(suggestion::hint(exception, traceback, vm), vm) {
            self.page.say("%", &[hint.into()], vm)?;
        }
        self.page.say("\n", &[], vm)?;
        self.notes(exception, vm)
    }

    fn class_name(&mut self, class: Handle<Type>, vm: &mut Vm) -> Result<()> {
        if let Some(native) = class.get(vm).as_native() {
            return self.page.say("{%}", &[native.name.into()], vm);
        }
        let module = attribute(class.any(), "__module__", vm).and_then(Handle::cast::<Str>);
        if let Some(module) = module.filter(|module| !matches!(module.bytes(vm), b"builtins" | b"__main__")) {
            self.page.say("{%.}", &[module.into()], vm)?;
        }
        let name = attribute(class.any(), "__qualname__", vm);
        self.page.say("{%}", &[name.map_or("<unknown>".into(), Into::into)], vm)
    }

    /// mpremote and Thonny look for MicroPython's wording of an `OSError`.
    fn errno_for_tools(&mut self, exception: Handle, vm: &mut Vm) -> Result<bool> {
        if !vm.notes.is_raw || !exception.is_instance_of(OSError, vm) {
            return Ok(false);
        }
        let number = attribute(exception, "errno", vm).and_then(Handle::as_small);
        let Some((number, (name, _))) = number.zip(number.and_then(|number| Errno(number as i32).texts())) else {
            return Ok(false);
        };
        self.page.say("OSError: [Errno %] %", &[number.into(), name.into()], vm)?;
        if exception.class(vm) != OSError {
            self.page.say(" (", &[], vm)?;
            self.class_name(exception.class(vm), vm)?;
            self.page.say(")", &[], vm)?;
        }
        if let Some(file) = attribute(exception, "filename", vm) {
            self.page.say(": %", &[file.repr(vm)?.into()], vm)?;
        }
        Ok(true)
    }

    /// Returns whether the error has a place.
    fn place_of_syntax_error(&mut self, error: Handle, vm: &mut Vm) -> Result<bool> {
        let [line, column, end_line, end_column] = ["lineno", "offset", "end_lineno", "end_offset"]
            .map(|name| attribute(error, name, vm)?.as_small()?.try_into().ok());
        let Some::<usize>(line) = line else { return Ok(false) };
        let file = attribute(error, "filename", vm).map_or("<string>".into(), Into::into);
        self.page.say("  File {\"%\"}, line {%}\n", &[file, line.into()], vm)?;
        let Some(text) = attribute(error, "text", vm).and_then(Handle::cast::<Str>) else { return Ok(true) };
        let whole = text.bytes(vm);
        let end = whole.iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1);
        let indent = whole.iter().take_while(|byte| b" \n\x0c".contains(byte)).count();
        let after_end = utf8::count(part(whole, 0..end)) + 1;
        self.page.say("    ", &[], vm)?;
        self.page.found(&|vm| part(text.bytes(vm), indent..end), vm)?;
        self.page.say("\n", &[], vm)?;

        let Some(column) = column.map(|column| column.min(after_end)).filter(|&column| column > indent) else {
            return Ok(true);
        };
        let end_column = if end_line.is_some_and(|end_line| end_line > line) { Some(after_end) } else { end_column };
        self.page.say("    ", &[], vm)?;
        let mut at = indent;
        for _ in indent + 1..column {
            // A tab is repeated, so that the carets line up however wide it is shown.
            let blank = if part(text.bytes(vm), at..at + 1) == b"\t" { b"\t" } else { b" " };
            self.page.text(blank, vm)?;
            at = utf8::advance(text.bytes(vm), at, 1);
        }
        self.page.repeat(b'^', end_column.unwrap_or(0).min(after_end).saturating_sub(column).max(1), vm)?;
        self.page.say("\n", &[], vm).map(|()| true)
    }

    fn notes(&mut self, exception: Handle, vm: &mut Vm) -> Result<()> {
        let Some(notes) = attribute(exception, "__notes__", vm) else { return Ok(()) };
        let mut show = |text: Result<Handle<Str>>, vm: &mut Vm| {
            self.page.say("%\n", &[attempt(text.map(Some), vm).map_or("<note str() failed>".into(), Into::into)], vm)
        };
        let Some(count) = notes.get(vm).sequence_items().map(<[_]>::len) else { return show(notes.repr(vm), vm) };
        for index in 0..count {
            vm.scope(|vm| match notes.get(vm).sequence_items().and_then(|notes| notes.get(index)) {
                Some(note) => show(vm.root(note.get()).str(vm), vm),
                None => Ok(()),
            })?;
        }
        Ok(())
    }
}
