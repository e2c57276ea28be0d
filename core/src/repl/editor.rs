//! Edits one line, which is the tail of the session's input.

use core::ops::Range;

use super::completion::{Name, Target};
use super::history::History;
use super::keys::{Key, Keyboard, Place, read_character};
use super::screen::{self, INDENT, Screen};
use super::{CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E, Full, Session, is_blank, is_continuation_byte, is_word_byte};
use crate::platform::Console;
use crate::text::part;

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
    pub fn read_line(&mut self, continued: bool, indent: usize, session: &mut impl Session) -> Line {
        read_line(&mut self.keyboard, Some(&mut self.history), continued, indent, session)
    }
}

/// Prompts for a line that is no source, and so has no history.
pub fn read_answer(session: &mut impl Session) -> Line {
    read_line(&mut Keyboard::default(), None, false, 0, session)
}

fn read_line(
    keyboard: &mut Keyboard,
    history: Option<&mut History>,
    continued: bool,
    indent: usize,
    session: &mut impl Session,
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
        if core::mem::take(&mut is_untouched) && key == Key::Character(b' ') {
            line.erase_to(start);
        }
        if let Some(end) = line.ending(key) {
            line.move_to(line.end());
            if end == Line::Entered {
                if let Some(history) = history {
                    history.add(line.between(start, line.end()));
                }
                line.session.write(b"\r\n");
            }
            return end;
        }
        line.edit(key, history.as_deref());
    }
}

fn read_unedited(keyboard: &mut Keyboard, session: &mut impl Session) -> Line {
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
struct Draft<'a, S> {
    session: &'a mut S,
    screen: Screen,
    continued: bool,
    start: usize,
    cursor: usize,
    /// How many steps back in the history the line came from.
    recalled: usize,
    overflowed: bool,
}

impl<S: Session> Draft<'_, S> {
    fn text(&self) -> &[u8] {
        self.session.text()
    }

    #[inline(never)]
    fn between(&self, start: usize, end: usize) -> &[u8] {
        part(self.text(), start..end)
    }

    #[inline(never)]
    fn end(&self) -> usize {
        self.text().len()
    }

    fn ending(&mut self, key: Key) -> Option<Line> {
        let is_blank = is_blank(self.between(self.start, self.end()));
        match key {
            Key::Enter if self.overflowed => Some(Line::TooLong),
            Key::Enter => Some(Line::Entered),
            Key::Control(CTRL_C) => Some(Line::Cancelled),
            Key::Control(CTRL_D) if is_blank => Some(Line::Finished),
            Key::Control(byte) if is_blank && self.session.console() == Console::Serial => Some(Line::Command(byte)),
            _ => None,
        }
    }

    #[inline(never)]
    fn edit(&mut self, key: Key, history: Option<&History>) {
        match key {
            Key::Character(first) => {
                let bytes = &mut [first; 4];
                let character = read_character(bytes, self.session);
                self.insert(character);
            }
            Key::Tab => self.tab(),
            Key::Control(CTRL_B) => self.move_to(self.find(Place::Left)),
            Key::Control(CTRL_A) => self.move_to(self.start),
            Key::Control(CTRL_E) => self.move_to(self.end()),
            Key::Control(CTRL_D) => self.erase_to(self.find(Place::Right)),
            Key::Move(place) => self.move_to(self.find(place)),
            Key::Erase(Place::Left) if self.cursor > self.start && self.is_in_indentation() => {
                self.erase_to(self.cursor - 1 - (self.cursor - 1 - self.start) % INDENT.len());
            }
            Key::Erase(place) => self.erase_to(self.find(place)),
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
        self.between(self.start, self.cursor).iter().all(|&byte| byte == b' ')
    }

    fn find(&self, place: Place) -> usize {
        let is_gap = |byte| !is_word_byte(byte);
        match place {
            Place::Left => self.back_over(self.cursor, is_continuation_byte).saturating_sub(1).max(self.start),
            Place::Right => self.forward_over(self.end().min(self.cursor + 1), is_continuation_byte),
            Place::WordLeft => self.back_over(self.back_over(self.cursor, is_gap), is_word_byte),
            Place::WordRight => self.forward_over(self.forward_over(self.cursor, is_gap), is_word_byte),
            Place::Start => self.start,
            Place::End => self.end(),
        }
    }

    fn back_over(&self, from: usize, skips: fn(u8) -> bool) -> usize {
        self.start + self.between(self.start, from).iter().rposition(|&byte| !skips(byte)).map_or(0, |kept| kept + 1)
    }

    fn forward_over(&self, from: usize, skips: fn(u8) -> bool) -> usize {
        from + self.between(from, self.end()).iter().take_while(|&&byte| skips(byte)).count()
    }

    fn between_cursor_and(&self, other: usize) -> Range<usize> {
        self.cursor.min(other)..self.cursor.max(other)
    }

    fn move_to(&mut self, target: usize) {
        let (from, distance) =
            (self.screen.position, screen::width(part(self.text(), self.between_cursor_and(target))));
        self.screen.move_to(if target < self.cursor { from - distance } else { from + distance }, self.session);
        self.cursor = target;
    }

    /// Shows the line from the cursor on, and leaves the cursor at `target`.
    fn show_rest(&mut self, target: usize) {
        let end = self.end();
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
        if !self.overflowed && !bytes.is_empty() {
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
        self.erase_to(self.end());
        let _stays_empty = self.session.append(line.unwrap_or_default());
        self.show_rest(self.end());
    }

    #[inline(never)]
    fn tab(&mut self) {
        let is_pasted = self.session.peek().is_some_and(|next| next >= b' ' || matches!(next, b'\t' | b'\r' | b'\n'));
        if is_pasted {
            return self.insert(b"\t");
        }
        if self.is_in_indentation() {
            return self.insert(&INDENT[(self.cursor - self.start) % INDENT.len()..]);
        }
        let Some(target) = Target::ending_at(self.cursor, self.text()) else { return };
        let mut ending = Name::new();
        let several = target.common_ending(&mut ending, self.session);
        if !ending.is_empty() {
            self.insert(&ending);
        } else if several {
            let cursor = self.cursor;
            self.move_to(self.end());
            target.list(self.session);
            self.cursor = cursor;
            self.show_afresh();
        }
    }
}
