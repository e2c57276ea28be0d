//! Turns a terminal's bytes into keys.

use super::{Session, control, is_continuation_byte};

const ESCAPE: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The first `length` bytes are one character.
    Character {
        bytes: [u8; 4],
        length: u8,
    },
    /// Ctrl-A to Ctrl-E, whose meaning depends on the state of the REPL.
    Control(u8),
    Enter,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    WordLeft,
    WordRight,
    EraseWordLeft,
    EraseWordRight,
    EraseToStart,
    EraseToEnd,
    ClearScreen,
    Unknown,
}

#[derive(Default)]
pub struct Keyboard {
    /// The last byte was a CR, so an LF belongs to it.
    after_return: bool,
}

impl Keyboard {
    /// Waits for a byte, and gives CR, LF and CR LF alike as LF.
    pub fn read_byte(&mut self, session: &mut dyn Session) -> Option<u8> {
        let mut byte = session.read()?;
        if core::mem::take(&mut self.after_return) && byte == b'\n' {
            byte = session.read()?;
        }
        if byte != b'\r' {
            return Some(byte);
        }
        // Left unread, the LF would pass for pasted text, or reach the program as an empty line.
        if session.peek() == Some(b'\n') {
            session.read();
        } else {
            self.after_return = true;
        }
        Some(b'\n')
    }

    pub fn read_key(&mut self, session: &mut dyn Session) -> Option<Key> {
        const CONTROLS: [(u8, Key); 10] = [
            (control(b'F'), Key::Right),
            (control(b'H'), Key::Backspace),
            (b'\t', Key::Tab),
            (b'\n', Key::Enter),
            (control(b'K'), Key::EraseToEnd),
            (control(b'L'), Key::ClearScreen),
            (control(b'N'), Key::Down),
            (control(b'P'), Key::Up),
            (control(b'U'), Key::EraseToStart),
            (control(b'W'), Key::EraseWordLeft),
        ];
        Some(match self.read_byte(session)? {
            byte @ 1..=5 => Key::Control(byte),
            ESCAPE => read_escape(session)?,
            0x7f => Key::Backspace,
            byte @ ..b' ' => CONTROLS.iter().find(|row| row.0 == byte).map_or(Key::Unknown, |row| row.1),
            byte => read_character(byte, session)?,
        })
    }
}

fn read_character(first: u8, session: &mut dyn Session) -> Option<Key> {
    let mut bytes = [first, 0, 0, 0];
    let length = first.leading_ones().clamp(1, 4) as usize;
    if is_continuation_byte(first) {
        return Some(Key::Unknown);
    }
    for byte in &mut bytes[1..length] {
        if session.peek().is_some_and(|next| !is_continuation_byte(next)) {
            return Some(Key::Unknown);
        }
        *byte = session.read()?;
    }
    let is_valid = str::from_utf8(&bytes[..length]).is_ok();
    Some(if is_valid { Key::Character { bytes, length: length as u8 } } else { Key::Unknown })
}

fn read_escape(session: &mut dyn Session) -> Option<Key> {
    Some(match read_unless_control(session)? {
        b'[' | b'O' => return read_sequence(session),
        b'b' => Key::WordLeft,
        b'f' => Key::WordRight,
        b'd' => Key::EraseWordRight,
        0x7f => Key::EraseWordLeft,
        byte @ 1..=5 => Key::Control(byte),
        _ => Key::Unknown,
    })
}

/// Reads the rest of `ESC [ number ; modifiers letter`.
fn read_sequence(session: &mut dyn Session) -> Option<Key> {
    let (mut number, mut modified) = (0u8, false);
    loop {
        match read_unless_control(session)? {
            digit @ b'0'..=b'9' if !modified => number = number.saturating_mul(10).saturating_add(digit - b'0'),
            b'0'..=b'?' => modified = true,
            last => {
                return Some(match (last, number) {
                    (b'A', _) => Key::Up,
                    (b'B', _) => Key::Down,
                    (b'C', _) if modified => Key::WordRight,
                    (b'D', _) if modified => Key::WordLeft,
                    (b'C', _) => Key::Right,
                    (b'D', _) => Key::Left,
                    (b'H', _) | (b'~', 1 | 7) => Key::Home,
                    (b'F', _) | (b'~', 4 | 8) => Key::End,
                    (b'~', 3) => Key::Delete,
                    (1..=5, _) => Key::Control(last),
                    _ => Key::Unknown,
                });
            }
        }
    }
}

/// Gives 0 and takes nothing if a control byte is waiting: a stray escape must not swallow Enter.
fn read_unless_control(session: &mut dyn Session) -> Option<u8> {
    if session.peek().is_some_and(|next| next < b' ') { Some(0) } else { session.read() }
}
