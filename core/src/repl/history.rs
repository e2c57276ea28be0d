//! The lines entered lately, in a fixed buffer.

use heapless::Vec;

use super::is_blank;

const CAPACITY: usize = if cfg!(target_os = "none") { 1024 } else { 32 * 1024 };

/// The oldest line comes first, and each ends with LF.
#[derive(Default)]
pub struct History(Vec<u8, CAPACITY>);

impl History {
    /// Adds `line`, unless it is blank, a repeat, or so long that it would push out most others.
    #[inline(never)]
    pub fn add(&mut self, line: &[u8]) {
        if self.line(0) == Some(line) || is_blank(line) || line.len() > CAPACITY / 2 {
            return;
        }
        while CAPACITY - self.0.len() <= line.len() {
            let oldest = self.0.iter().take_while(|&&byte| byte != b'\n').count() + 1;
            self.0.copy_within(oldest.., 0);
            self.0.truncate(self.0.len() - oldest);
        }
        let _room_was_made = (self.0.extend_from_slice(line), self.0.push(b'\n'));
    }

    /// The line that has `age` newer ones.
    #[inline(never)]
    pub fn line(&self, age: usize) -> Option<&[u8]> {
        self.0.rsplit(|&byte| byte == b'\n').nth(age + 1)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::{format, vec::Vec};

    use super::{CAPACITY, History};

    #[test]
    fn old_lines_leave_whole() {
        let mut history = History::default();
        let line = |number: usize| format!("line number {number}").into_bytes();
        (0..CAPACITY).for_each(|number| history.add(&line(number)));
        let kept: Vec<Vec<u8>> = (0..).map_while(|age| history.line(age)).map(Vec::from).collect();
        assert!(kept.len() > CAPACITY / 20);
        assert_eq!(kept, (0..CAPACITY).rev().take(kept.len()).map(line).collect::<Vec<_>>());
    }
}
