//! Edits one line, which is the tail of the session's input.

use core::ops::Range;

use super::completion::Target;
use super::history::History;
use super::keys::{Key, Keyboard};
use super::screen::{self, INDENT, Screen};
use super::{CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E, Full, Session, is_continuation_byte, is_word_byte};
use crate::platform::Console;

/// How the editing of a line ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// The line is at the end of the input, without a line break.
    Entered,
    /// Some of the line did not fit in the heap.
    TooLong,
    Cancelled,
    /// Ctrl-D on an empty line.
    Finished,
    /// The console has no more input.
    Closed,
    /// Ctrl-A, Ctrl-B or Ctrl-E on an empty line of a serial console.
    Command(u8),
}

/// What lasts from one line to the next.
#[derive(Default)]
pub struct Editor {
    history: History,
    pub(super) keyboard: Keyboard,
}

impl Editor {
    /// Prompts for a line, which begins with `indent` spaces unless it brings its own.
    pub fn read_line(&mut self, continued: bool, indent: usize, session: &mut dyn Session) -> Line {
        read_line(&mut self.keyboard, Some(&mut self.history), continued, indent, session)
    }
}

/// Prompts for a line that is no source, and so has no history.
pub fn read_answer(session: &mut dyn Session) -> Line {
    read_line(&mut Keyboard::default(), None, false, 0, session)
}

fn read_line(
    keyboard: &mut Keyboard,
    history: Option<&mut History>,
    continued: bool,
    indent: usize,
    session: &mut dyn Session,
) -> Line {
    let prompt_width = session.write_prompt(continued);
    if session.console() == Console::Plain {
        return read_unedited(keyboard, session);
    }
    let start = session.text().len();
    let screen = Screen::after_prompt(prompt_width, session);
    let mut line = Draft { session, screen, continued, start, cursor: start, recalled: 0, overflowed: false };
    (0..indent).for_each(|_| line.insert(b" "));
    let mut is_untouched = true;
    loop {
        let Some(key) = keyboard.read_key(line.session) else { return Line::Closed };
        if core::mem::take(&mut is_untouched) && matches!(key, Key::Character { bytes: [b' ', ..], .. }) {
            line.erase_to(start);
        }
        if let Some(end) = line.ending(key) {
            line.move_to(line.text().len());
            if end == Line::Entered {
                if let Some(history) = history {
                    history.add(&line.text()[start..]);
                }
                line.session.write(b"\r\n");
            }
            return end;
        }
        line.edit(key, history.as_deref());
    }
}

fn read_unedited(keyboard: &mut Keyboard, session: &mut dyn Session) -> Line {
    let mut end = Line::Closed;
    loop {
        match keyboard.read_byte(session) {
            None => return end,
            Some(CTRL_C) => return Line::Cancelled,
            Some(b'\n') => return if end == Line::TooLong { end } else { Line::Entered },
            Some(_) if end == Line::TooLong => {}
            Some(byte) => end = session.append(&[byte]).map_or(Line::TooLong, |()| Line::Entered),
        }
    }
}

/// The line being edited. `start` and `cursor` are offsets in the whole input.
struct Draft<'a> {
    session: &'a mut dyn Session,
    screen: Screen,
    continued: bool,
    start: usize,
    cursor: usize,
    /// How many steps back in the history the line came from.
    recalled: usize,
    overflowed: bool,
}

impl Draft<'_> {
    fn text(&self) -> &[u8] {
        self.session.text()
    }

    fn ending(&mut self, key: Key) -> Option<Line> {
        let is_blank = self.text()[self.start..].trim_ascii().is_empty();
        match key {
            Key::Enter if self.overflowed => Some(Line::TooLong),
            Key::Enter => Some(Line::Entered),
            Key::Control(CTRL_C) => Some(Line::Cancelled),
            Key::Control(CTRL_D) if is_blank => Some(Line::Finished),
            Key::Control(byte) if is_blank && self.session.console() == Console::Serial => Some(Line::Command(byte)),
            _ => None,
        }
    }

    fn edit(&mut self, key: Key, history: Option<&History>) {
        let end = self.text().len();
        match key {
            Key::Character { bytes, length } => self.insert(&bytes[..length.into()]),
            Key::Tab => self.tab(),
            Key::Left | Key::Control(CTRL_B) => self.move_to(self.back_over(1, is_continuation_byte)),
            Key::Right => self.move_to(self.next_character()),
            Key::Home | Key::Control(CTRL_A) => self.move_to(self.start),
            Key::End | Key::Control(CTRL_E) => self.move_to(end),
            Key::WordLeft => self.move_to(self.previous_word()),
            Key::WordRight => self.move_to(self.next_word()),
            Key::Backspace if self.cursor > self.start && self.is_in_indentation() => {
                self.erase_to(self.cursor - 1 - (self.cursor - 1 - self.start) % INDENT.len());
            }
            Key::Backspace => self.erase_to(self.back_over(1, is_continuation_byte)),
            Key::Delete | Key::Control(CTRL_D) => self.erase_to(self.next_character()),
            Key::EraseWordLeft => self.erase_to(self.previous_word()),
            Key::EraseWordRight => self.erase_to(self.next_word()),
            Key::EraseToStart => self.erase_to(self.start),
            Key::EraseToEnd => self.erase_to(end),
            Key::Up => self.recall(self.recalled + 1, history),
            Key::Down if self.recalled > 0 => self.recall(self.recalled - 1, history),
            Key::ClearScreen => {
                self.session.write(b"\x1b[H\x1b[2J");
                self.show_afresh();
            }
            _ => {}
        }
    }

    fn is_in_indentation(&self) -> bool {
        self.text()[self.start..self.cursor].iter().all(|&byte| byte == b' ')
    }

    /// Goes back over the bytes that `skips`, and then `extra` more.
    fn back_over(&self, extra: usize, skips: fn(u8) -> bool) -> usize {
        let skipped = self.text()[self.start..self.cursor].iter().rev().take_while(|&&byte| skips(byte)).count();
        (self.cursor - skipped).saturating_sub(extra).max(self.start)
    }

    fn forward_over(&self, from: usize, skips: fn(u8) -> bool) -> usize {
        from + self.text()[from..].iter().take_while(|&&byte| skips(byte)).count()
    }

    fn next_character(&self) -> usize {
        self.forward_over(self.text().len().min(self.cursor + 1), is_continuation_byte)
    }

    fn previous_word(&self) -> usize {
        let word_end = self.back_over(0, |byte| !is_word_byte(byte));
        word_end - self.text()[self.start..word_end].iter().rev().take_while(|&&byte| is_word_byte(byte)).count()
    }

    fn next_word(&self) -> usize {
        self.forward_over(self.forward_over(self.cursor, |byte| !is_word_byte(byte)), is_word_byte)
    }

    fn between_cursor_and(&self, other: usize) -> Range<usize> {
        self.cursor.min(other)..self.cursor.max(other)
    }

    fn move_to(&mut self, target: usize) {
        let (from, distance) = (self.screen.position, screen::width(&self.text()[self.between_cursor_and(target)]));
        self.screen.move_to(if target < self.cursor { from - distance } else { from + distance }, self.session);
        self.cursor = target;
    }

    /// Shows the line from the cursor on, and leaves the cursor at `target`.
    fn show_rest(&mut self, target: usize) {
        let end = self.text().len();
        self.screen.show(self.cursor..end, self.session);
        self.cursor = end;
        self.move_to(target);
    }

    fn show_afresh(&mut self) {
        self.screen = Screen::after_prompt(self.session.write_prompt(self.continued), self.session);
        let target = core::mem::replace(&mut self.cursor, self.start);
        self.show_rest(target);
    }

    fn insert(&mut self, bytes: &[u8]) {
        if !self.overflowed {
            match self.session.splice(self.cursor..self.cursor, bytes) {
                Ok(()) => self.show_rest(self.cursor + bytes.len()),
                Err(Full) => self.overflowed = true,
            }
        }
    }

    fn erase_to(&mut self, other: usize) {
        let range = self.between_cursor_and(other);
        if !range.is_empty() {
            self.move_to(range.start);
            self.session.remove(range);
            self.screen.erase(self.session);
            self.show_rest(self.cursor);
        }
    }

    fn recall(&mut self, steps_back: usize, history: Option<&History>) {
        let line = steps_back.checked_sub(1).and_then(|age| history?.line(age));
        if line.is_none() && steps_back > 0 {
            return;
        }
        self.recalled = steps_back;
        self.move_to(self.start);
        self.erase_to(self.text().len());
        if line.is_some_and(|mut line| line.any(|byte| self.session.append(&[byte]).is_err())) {
            self.session.truncate(self.start);
        }
        self.show_rest(self.text().len());
    }

    fn tab(&mut self) {
        let is_pasted = self.session.peek().is_some_and(|next| next >= b' ' || matches!(next, b'\t' | b'\r' | b'\n'));
        if is_pasted {
            return self.insert(b"\t");
        }
        if self.is_in_indentation() {
            return self.insert(&INDENT[(self.cursor - self.start) % INDENT.len()..]);
        }
        let Some(target) = Target::ending_at(self.cursor, self.text()) else { return };
        let (ending, several) = target.common_ending(self.session);
        if !ending.is_empty() {
            self.insert(&ending);
        } else if several {
            let cursor = self.cursor;
            self.move_to(self.text().len());
            target.list(self.session);
            self.cursor = cursor;
            self.show_afresh();
        }
    }
}
