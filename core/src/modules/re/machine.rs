//! The backtracking matcher.
//!
//! Its memory is a run of words: the registers, and above them a stack of pairs. A pair is either a choice to come
//! back to, `instruction, position`, or a register's old value, `UNDO | register, value`. Failing pops pairs until an
//! instruction has something else to try. The registers are each group's start and end, the group that closed last,
//! and two for each loop.
//!
//! The machine knows nothing of the heap. When it runs out of memory or has run for long it stops between two
//! instructions, and can be resumed with everything moved.

use anthill_macros::outlined;

use super::code::*;
use super::input::Input;

const UNDO: u32 = 1 << 31;
/// The most words that one instruction pushes, with those of the choice that it may fall back to.
const HEADROOM: usize = 8;
/// Roughly how many steps are taken between chances for Ctrl-C.
const PATIENCE: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Search,
    Match,
    FullMatch,
}

pub enum Stop {
    Matched,
    Failed,
    OutOfMemory,
    Paused,
}

pub struct Machine {
    goal: Goal,
    /// Where a match may not end, because the one before was empty there.
    forbidden_end: usize,
    start: usize,
    place: Place,
    /// Zero until the registers have been cleared.
    top: usize,
}

/// How far the machine has got in the code and in the text.
#[derive(Clone, Copy, Default)]
struct Place {
    pc: usize,
    at: usize,
}

/// Where a group matched, given the registers.
#[outlined]
pub fn span(registers: &[u32], group: usize) -> Option<core::ops::Range<usize>> {
    let &[start, end] = registers.as_chunks().0.get(group)?;
    (start <= end && end != NONE).then_some(start as usize..end as usize)
}

struct Memory<'a> {
    words: &'a mut [u32],
    top: usize,
}

impl Memory<'_> {
    #[outlined]
    fn push(&mut self, tag: usize, value: usize) {
        if let Some([first, second, ..]) = self.words.get_mut(self.top..) {
            (*first, *second) = (tag as u32, value as u32);
            self.top += 2;
        }
    }

    #[outlined]
    fn pop(&mut self) -> (u32, u32) {
        self.top -= 2;
        (self.words[self.top], self.words[self.top + 1])
    }

    fn set(&mut self, register: usize, value: u32) {
        let old = core::mem::replace(&mut self.words[register], value);
        if old != value {
            self.push(UNDO as usize | register, old as usize);
        }
    }

    /// Starts a turn of the `LOOP` at the start of `code`, unless it has had its last.
    fn take_turn(&mut self, code: &[u32], register: usize, at: usize) -> bool {
        let (count, min, max) = (self.words[register], word(code, 1), word(code, 2));
        if count >= min {
            if count >= max || self.words[register + 1] == at as u32 {
                return false;
            } else if word(code, 3) & MAY_BE_EMPTY != 0 {
                self.set(register + 1, at as u32);
            }
        }
        if count < min || max != NONE {
            self.set(register, count + 1);
        }
        true
    }

    /// Removes the last fence and the choices above it. Returns the fence's position.
    fn cut(&mut self, code: &[u32]) -> usize {
        let end = self.top;
        let position = loop {
            let (tag, position) = self.pop();
            if word(code, tag as usize) as u8 == FENCE {
                break position;
            }
        };
        let mut from = self.top;
        while from < end {
            if self.words[from] & UNDO != 0 {
                self.push(self.words[from] as usize, self.words[from + 1] as usize);
            }
            from += 2;
        }
        position as usize
    }
}

impl Machine {
    pub fn new(goal: Goal, start: usize, must_advance: bool) -> Machine {
        Machine {
            goal,
            forbidden_end: if must_advance { start } else { usize::MAX },
            start,
            place: Place::default(),
            top: 0,
        }
    }

    /// Moves to the next place to try, from `from` on.
    fn begin(&mut self, input: &Input, from: usize) -> Option<usize> {
        self.start = if self.goal == Goal::Search { input.candidate(from)? } else { from };
        (self.start <= input.text.len()).then_some(self.start)
    }

    #[outlined]
    pub fn run(&mut self, input: &Input, words: &mut [u32]) -> Stop {
        let Some(limit) = words.len().checked_sub(HEADROOM).filter(|&limit| limit >= input.registers) else {
            return Stop::OutOfMemory;
        };
        if self.top == 0 {
            let Some(start) = self.begin(input, self.start) else { return Stop::Failed };
            words[..input.registers].fill(NONE);
            (self.place.at, self.top) = (start, input.registers);
        }
        let (mut place, mut steps, memory) = (self.place, 0, &mut Memory { words, top: self.top });
        loop {
            steps += 1;
            if memory.top > limit || steps > PATIENCE {
                (self.place, self.top) = (place, memory.top);
                return if memory.top > limit { Stop::OutOfMemory } else { Stop::Paused };
            }
            let (instruction, at) = (word_inline(input.code, place.pc), place.at);
            if place.advance(instruction, input, memory, &mut steps) {
                continue;
            }
            let may_end = at != self.forbidden_end && (self.goal != Goal::FullMatch || at == input.text.len());
            if instruction as u8 == MATCH && may_end {
                (memory.words[0], memory.words[1]) = (self.start as u32, at as u32);
                return Stop::Matched;
            } else if !place.backtrack(input, memory, &mut steps) {
                let next = input.after(self.start).filter(|_| self.goal == Goal::Search);
                let Some(start) = next.and_then(|(_, size)| self.begin(input, self.start + size)) else {
                    return Stop::Failed;
                };
                place = Place { pc: 0, at: start };
            }
        }
    }
}

// These are parts of the loop above, and are inlined so that the place stays in registers.
impl Place {
    /// Carries out an instruction, and says whether the match goes on. Work beyond one step is added to `steps`.
    #[inline(always)]
    fn advance(&mut self, instruction: u32, input: &Input, memory: &mut Memory, steps: &mut usize) -> bool {
        let (code, Place { pc: here, at }, operand) = (input.code, *self, instruction >> 8);
        let target = here + operand as usize;
        self.pc += 1;
        match instruction as u8 {
            CHAR if operand < 0x80 => {
                self.at += 1;
                return input.text.get(at) == Some(&(operand as u8));
            }
            CHAR | FOLDED | SET => {
                let count;
                ((self.at, count), self.pc) = (input.pass(here, at, 1), here + length(instruction));
                return count == 1;
            }
            RUN => return self.enter_run(here, operand, input, memory, steps),
            FORK | FENCE => memory.push(here, at),
            JUMP => self.pc = target,
            JUMP_BACK => self.pc = here - operand as usize,
            SAVE => {
                memory.set(operand as usize, at as u32);
                if operand & 1 != 0 {
                    memory.set(input.last_group, operand >> 1);
                }
            }
            ENTER => {
                memory.set(input.loop_register(operand), 0);
                memory.set(input.loop_register(operand) + 1, NONE);
            }
            LOOP => {
                let (min, details) = (word(code, here + 1), word(code, here + 3));
                let register = input.loop_register(details >> 2);
                let is_optional = memory.words[register] >= min;
                if is_optional {
                    memory.push(here, at);
                }
                self.pc = if is_optional && details & LAZY != 0 { target } else { here + LOOP_HEAD };
                return self.pc == target || memory.take_turn(&code[here..], register, at);
            }
            CUT => {
                let position = memory.cut(code);
                self.at = if operand == 1 { position } else { at };
            }
            BEHIND => {
                let count = word(code, here + 1) as usize;
                *steps += count.min(at) / 16;
                let Some(start) = input.behind(at, count) else { return false };
                *self = Place { pc: here + 2, at: start };
            }
            SAME_AS => {
                let Some(group) = span(memory.words, (operand >> 2) as usize) else { return false };
                *steps += group.len();
                let Some(end) = input.repetition(group.start, group.end, at, operand) else { return false };
                self.at = end;
            }
            IF_GROUP => {
                self.pc = if span(memory.words, word(code, here + 1) as usize).is_some() { here + 2 } else { target };
            }
            AT => return input.is_at(operand, at),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn enter_run(&mut self, here: usize, greed: u32, input: &Input, memory: &mut Memory, steps: &mut usize) -> bool {
        let (min, max, item) = (word(input.code, here + 1), word(input.code, here + 2), here + RUN_HEAD);
        let (least, count) = if min == 0 { (self.at, 0) } else { input.pass(item, self.at, min) };
        *self = Place { pc: item + length(word(input.code, item)), at: least };
        *steps += count as usize;
        if count == min && max > min {
            if greed != LAZY {
                self.at = input.pass(item, least, max - min).0;
                *steps += self.at - least;
            }
            if greed == GREEDY {
                self.at = input.give_back(self.pc, least, self.at);
            }
            // Under the choice is how far it may go: a count if lazy, and a position if greedy.
            if greed == LAZY || greed == GREEDY && self.at > least {
                memory.push(here, if greed == LAZY { (max - min) as usize } else { least });
                memory.push(here, self.at);
            }
        }
        count == min
    }

    /// Goes back to the latest choice that has something else to try, and says whether there is one.
    #[inline(always)]
    fn backtrack(&mut self, input: &Input, memory: &mut Memory, steps: &mut usize) -> bool {
        while memory.top > input.registers {
            let (tag, value) = memory.pop();
            if tag & UNDO != 0 {
                memory.words[(tag ^ UNDO) as usize] = value;
                continue;
            }
            let (here, instruction) = (tag as usize, word(input.code, tag as usize));
            *self = Place { pc: here + (instruction >> 8) as usize, at: value as usize };
            let has_choice = match instruction as u8 {
                RUN => self.retry_run(here, instruction >> 8, input, memory, steps),
                LOOP if let details = word(input.code, here + 3)
                    && details & LAZY != 0 =>
                {
                    self.pc = here + LOOP_HEAD;
                    memory.take_turn(&input.code[here..], input.loop_register(details >> 2), self.at)
                }
                _ => self.pc != here,
            };
            if has_choice {
                return true;
            }
        }
        false
    }

    /// Makes a lazy run longer or a greedy one shorter, and says whether it could.
    #[inline(always)]
    fn retry_run(&mut self, here: usize, greed: u32, input: &Input, memory: &mut Memory, steps: &mut usize) -> bool {
        let (item, at, mut bound) = (here + RUN_HEAD, self.at, memory.pop().1 as usize);
        self.pc = item + length(word(input.code, item));
        let has_more = if greed == LAZY {
            let (further, left) = input.give_more(item, self.pc, at, bound);
            *steps += further - at;
            let Some(left) = left else { return false };
            (self.at, bound) = (further, left);
            bound > 0
        } else {
            self.at = input.give_back(self.pc, bound, at - input.before(at).map_or(1, |(_, size)| size));
            self.at > bound
        };
        if has_more {
            memory.push(here, bound);
            memory.push(here, self.at);
        }
        true
    }
}
