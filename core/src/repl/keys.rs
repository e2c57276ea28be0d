//! Turns a terminal's bytes into keys.

use super::{CTRL_A, CTRL_E, Session, control, is_continuation_byte};
use crate::text::{part, utf8};

const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The first byte of a character. `read_character` gets the rest.
    Character(u8),
    /// Ctrl-A to Ctrl-E, whose meaning depends on the state of the REPL.
    Control(u8),
    Enter,
    Tab,
    Move(Place),
    /// Erases from the cursor to there.
    Erase(Place),
    Up,
    Down,
    ClearScreen,
    Unknown,
}

/// A place in the line, as seen from the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

#[derive(Default)]
pub struct Keyboard {
    /// The last byte was a CR, so an LF belongs to it.
    after_return: bool,
}

impl Keyboard {
    /// Waits for a byte, and gives CR, LF and CR LF alike as LF.
    pub fn read_byte(&mut self, session: &mut impl Session) -> Option<u8> {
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

    #[inline(never)]
    pub fn read_key(&mut self, session: &mut impl Session) -> Option<Key> {
        const CONTROLS: [(u8, Key); 10] = [
            (control(b'F'), Key::Move(Place::Right)),
            (control(b'H'), Key::Erase(Place::Left)),
            (b'\t', Key::Tab),
            (b'\n', Key::Enter),
            (control(b'K'), Key::Erase(Place::End)),
            (control(b'L'), Key::ClearScreen),
            (control(b'N'), Key::Down),
            (control(b'P'), Key::Up),
            (control(b'U'), Key::Erase(Place::Start)),
            (control(b'W'), Key::Erase(Place::WordLeft)),
        ];
        Some(match self.read_byte(session)? {
            byte @ CTRL_A..=CTRL_E => Key::Control(byte),
            ESCAPE => read_escape(session)?,
            DELETE => Key::Erase(Place::Left),
            byte @ ..b' ' => CONTROLS.iter().find(|row| row.0 == byte).map_or(Key::Unknown, |row| row.1),
            byte => Key::Character(byte),
        })
    }
}

/// Reads the rest of the character that starts with `bytes[0]`. It is empty if it is broken.
#[inline(never)]
pub fn read_character<'b>(bytes: &'b mut [u8; 4], session: &mut impl Session) -> &'b [u8] {
    let length = utf8::length_from(bytes[0]);
    for byte in bytes.iter_mut().take(length).skip(1) {
        if session.peek().is_some_and(|next| !is_continuation_byte(next)) {
            return &[];
        }
        *byte = session.read().unwrap_or(0);
    }
    Some(part(bytes, 0..length)).filter(|character| utf8::validate(character).is_ok()).unwrap_or_default()
}

fn read_escape(session: &mut impl Session) -> Option<Key> {
    Some(match read_unless_control(session)? {
        b'[' | b'O' => return read_sequence(session),
        b'b' => Key::Move(Place::WordLeft),
        b'f' => Key::Move(Place::WordRight),
        b'd' => Key::Erase(Place::WordRight),
        DELETE => Key::Erase(Place::WordLeft),
        byte @ CTRL_A..=CTRL_E => Key::Control(byte),
        _ => Key::Unknown,
    })
}

/// Reads the rest of `ESC [ number ; modifiers letter`.
fn read_sequence(session: &mut impl Session) -> Option<Key> {
    let (mut number, mut modified) = (0u8, false);
    loop {
        match read_unless_control(session)? {
            digit @ b'0'..=b'9' if !modified => number = number.saturating_mul(10).saturating_add(digit - b'0'),
            b'0'..=b'?' => modified = true,
            last => {
                return Some(match (last, number) {
                    (b'A', _) => Key::Up,
                    (b'B', _) => Key::Down,
                    (b'C', _) if modified => Key::Move(Place::WordRight),
                    (b'D', _) if modified => Key::Move(Place::WordLeft),
                    (b'C', _) => Key::Move(Place::Right),
                    (b'D', _) => Key::Move(Place::Left),
                    (b'H', _) | (b'~', 1 | 7) => Key::Move(Place::Start),
                    (b'F', _) | (b'~', 4 | 8) => Key::Move(Place::End),
                    (b'~', 3) => Key::Erase(Place::Right),
                    (CTRL_A..=CTRL_E, _) => Key::Control(last),
                    _ => Key::Unknown,
                });
            }
        }
    }
}

/// Gives 0 and takes nothing if a control byte is waiting: a stray escape must not swallow Enter.
fn read_unless_control(session: &mut impl Session) -> Option<u8> {
    if session.peek().is_some_and(|next| next < b' ') { Some(0) } else { session.read() }
}
