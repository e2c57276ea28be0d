//! A board whose flash is memory, and whose console is a script.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anthill_core::platform::{Errno, Flash, Platform, Stream};
use anthill_core::prelude::NativeModule;
use anthill_core::{Settings, serve};

pub const BLOCK: usize = 4096;

#[derive(Default)]
pub struct Board {
    pub flash: Vec<u8>,
    /// If it is set, each write adds what a power cut in its middle would leave, and what had been printed by then.
    pub cuts: Option<Vec<(Vec<u8>, String)>>,
    pub erases: usize,
    pub stress: bool,
    /// Whether littlefs may be misled into writing where it has not erased.
    pub is_damaged: bool,
    input: VecDeque<u8>,
    output: Vec<u8>,
}

impl Board {
    pub fn with_flash(flash: Vec<u8>) -> Board {
        Board { flash, ..Board::default() }
    }

    pub fn blank(blocks: usize) -> Board {
        Board::with_flash(vec![0xff; blocks * BLOCK])
    }

    /// Starts the board and types `keys`. Returns all that it printed.
    pub fn converse(&mut self, keys: &str) -> String {
        static INTERRUPT: AtomicBool = AtomicBool::new(false);
        static MODULES: &[&NativeModule] = &[&anthill_littlefs::LITTLEFS];
        (self.input, self.output) = (keys.bytes().collect(), Vec::new());
        let settings = Settings { interrupt: &INTERRUPT, native_stack_limit: 0, stress: self.stress };
        serve(Vec::with_capacity(400_000).spare_capacity_mut(), self, settings, MODULES, &[]);
        self.printed()
    }

    /// Starts the board and runs a script, which must not fail. Returns what that printed.
    pub fn run(&mut self, script: &str) -> String {
        let printed = self.converse(&format!("\x01{script}\x04"));
        let answer = printed.split_once(">OK").and_then(|(_, answer)| answer.strip_suffix("\x04\x04>"));
        assert!(printed.starts_with("Anthill") && answer.is_some(), "{printed}");
        answer.unwrap().to_owned()
    }

    fn printed(&self) -> String {
        String::from_utf8_lossy(&self.output).replace("\r\n", "\n")
    }

    fn change(&mut self, start: usize, length: usize, apply: impl Fn(usize, &mut u8)) -> Result<(), Errno> {
        for (from, to) in [(0, length / 8), (length / 8, length / 2), (length / 2, length)] {
            (from..to).for_each(|index| apply(index, &mut self.flash[start + index]));
            if let Some(mut cuts) = self.cuts.take() {
                cuts.push((self.flash.clone(), self.printed()));
                self.cuts = Some(cuts);
            }
        }
        Ok(())
    }
}

impl Flash for Board {
    fn blocks(&self) -> (u32, u32) {
        (BLOCK as u32, (self.flash.len() / BLOCK) as u32)
    }

    fn read(&mut self, address: u32, buffer: &mut [u8]) {
        buffer.copy_from_slice(&self.flash[address as usize..][..buffer.len()]);
    }

    fn program(&mut self, address: u32, bytes: &[u8]) -> Result<(), Errno> {
        let is_erased = self.flash[address as usize..][..bytes.len()].iter().all(|&byte| byte == 0xff);
        assert!(is_erased || self.is_damaged, "it is not erased");
        self.change(address as usize, bytes.len(), |index, byte| *byte &= bytes[index])
    }

    fn erase(&mut self, block: u32) -> Result<(), Errno> {
        self.erases += 1;
        self.change(block as usize * BLOCK, BLOCK, |_, byte| *byte = 0xff)
    }
}

impl Platform for Board {
    fn write(&mut self, _: Stream, bytes: &[u8]) -> Result<(), Errno> {
        self.output.extend(bytes);
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Errno> {
        Ok(self.input.pop_front().map(|byte| buffer[0] = byte).map_or(0, |()| 1))
    }

    fn peek(&mut self, _: Duration) -> Option<u8> {
        self.input.front().copied()
    }

    fn monotonic(&mut self) -> Duration {
        Duration::from_secs(1_700_000_000)
    }

    fn sleep(&mut self, _: Duration) {}

    fn entropy(&mut self) -> u64 {
        0
    }

    fn flash(&mut self) -> Option<&mut dyn Flash> {
        Some(self)
    }
}
