//! What a pattern's matches start with, so that a search can pass over the rest of the text without trying it.

use super::code::*;
use crate::text::{Sink, utf8};

/// A pattern that takes more instructions or nested choices than these to look through may start with anything.
const MOST_STEPS: usize = 512;
const MOST_DEPTH: usize = 4;

/// The bytes that every match of `code` starts with, as far as they fit. Returns their number.
pub fn find_prefix(code: &[u32], is_str: bool, prefix: &mut [u8]) -> usize {
    let (room, mut out) = (prefix.len(), Sink::new(prefix));
    for &instruction in code {
        match instruction as u8 {
            SAVE => {}
            CHAR if out.total() >= room => break,
            CHAR if is_str => utf8::encode(instruction >> 8).iter().for_each(|&byte| out.push(byte)),
            CHAR => out.push((instruction >> 8) as u8),
            _ => break,
        }
    }
    out.total().min(room)
}

/// A bitmap with at least the ASCII characters that a match of `code` can start with.
pub fn first_characters(code: &[u32]) -> [u32; 4] {
    let (mut bitmap, mut steps) = ([0; 4], MOST_STEPS);
    gather(code, MOST_DEPTH, &mut steps, &mut bitmap).map_or([u32::MAX; 4], |()| bitmap)
}

/// Adds those for the start of `code`, unless they cannot be told.
fn gather(mut code: &[u32], depth: usize, steps: &mut usize, bitmap: &mut [u32; 4]) -> Option<()> {
    loop {
        *steps = steps.checked_sub(1)?;
        let (instruction, min) = (word(code, 0), word(code, 1));
        let distance = match instruction as u8 {
            SAVE | AT | ENTER => 1,
            LOOP if min > 0 => LOOP_HEAD,
            RUN if min > 0 => RUN_HEAD,
            RUN => {
                gather(code.get(RUN_HEAD..)?, depth, steps, bitmap)?;
                RUN_HEAD + length(word(code, RUN_HEAD))
            }
            FORK => {
                gather(code.get(1..)?, depth.checked_sub(1)?, steps, bitmap)?;
                (instruction >> 8) as usize
            }
            CHAR | FOLDED | SET => {
                let only = instruction >> 8;
                for character in if instruction as u8 == CHAR { only..0x80.min(only + 1) } else { 0..0x80 } {
                    bitmap[(character >> 5) as usize] |= u32::from(admits(code, character)) << (character & 31);
                }
                return Some(());
            }
            _ => return None,
        };
        code = code.get(distance..)?;
    }
}
