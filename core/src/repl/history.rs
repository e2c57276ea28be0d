//! The lines entered lately, in a fixed ring of bytes.

use heapless::Deque;

const CAPACITY: usize = if cfg!(target_os = "none") { 1024 } else { 32 * 1024 };

/// The newest line comes first, and each ends with LF.
#[derive(Default)]
pub struct History(Deque<u8, CAPACITY>);

impl History {
    /// Adds `line`, unless it is blank, a repeat, or so long that it would push out most others.
    pub fn add(&mut self, line: &[u8]) {
        let is_repeat = self.line(0).is_some_and(|newest| newest.eq(line.iter().copied()));
        if is_repeat || line.trim_ascii().is_empty() || line.len() > CAPACITY / 2 {
            return;
        }
        while CAPACITY - self.0.len() <= line.len() {
            self.0.pop_back();
            while self.0.back().is_some_and(|&byte| byte != b'\n') {
                self.0.pop_back();
            }
        }
        for &byte in b"\n".iter().chain(line.iter().rev()) {
            let _room_was_made = self.0.push_front(byte);
        }
    }

    /// The line that has `age` newer ones.
    pub fn line(&self, age: usize) -> Option<impl Iterator<Item = u8>> {
        let mut bytes = self.0.iter().copied().peekable();
        for _ in 0..age {
            bytes.find(|&byte| byte == b'\n')?;
        }
        bytes.peek()?;
        Some(bytes.take_while(|&byte| byte != b'\n'))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::{format, vec::Vec};

    use super::*;

    #[test]
    fn old_lines_leave_whole() {
        let mut history = History::default();
        let line = |number: usize| format!("line number {number}").into_bytes();
        (0..CAPACITY).for_each(|number| history.add(&line(number)));
        let kept: Vec<Vec<u8>> = (0..).map_while(|age| history.line(age)).map(Iterator::collect).collect();
        assert!(kept.len() > CAPACITY / 20);
        assert_eq!(kept, (0..CAPACITY).rev().take(kept.len()).map(line).collect::<Vec<_>>());
    }
}
