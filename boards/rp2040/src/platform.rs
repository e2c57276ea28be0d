//! The Pico as the interpreter sees it.

use core::time::Duration;

use anthill_core::platform::{Errno, Platform, Stream};
use embassy_rp::pac::ROSC;

use crate::{clock, console, usb};

/// Rounds up, so that no wait ends early.
fn to_micros(duration: Duration) -> u64 {
    // Seconds beyond 32 bits, 136 years, make no difference.
    let seconds = u32::try_from(duration.as_secs()).unwrap_or(u32::MAX);
    u64::from(seconds) * 1_000_000 + u64::from(duration.subsec_nanos().div_ceil(1_000))
}

pub struct Pico;

impl Platform for Pico {
    fn write(&mut self, _: Stream, bytes: &[u8]) -> Result<(), Errno> {
        console::write(bytes)
    }

    fn flush(&mut self) -> Result<(), Errno> {
        usb::serve_now();
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Errno> {
        console::read(buffer)
    }

    fn peek(&mut self, patience: Duration) -> Option<u8> {
        clock::sleep(to_micros(patience), || console::peek().is_some());
        console::peek()
    }

    fn set_interrupt_key(&mut self, key: Option<u8>) {
        console::set_interrupt_key(key);
    }

    fn name(&self) -> &'static str {
        "rp2"
    }

    fn description(&self) -> &'static str {
        "Raspberry Pi Pico with RP2040"
    }

    fn monotonic(&mut self) -> Duration {
        Duration::from_micros(clock::micros())
    }

    fn sleep(&mut self, duration: Duration) {
        clock::sleep(to_micros(duration), console::interrupted);
    }

    /// The ring oscillator's jitter. Its bits are biased and correlated, so many are folded together.
    fn entropy(&mut self) -> u64 {
        (0..256).fold(clock::micros(), |pool, _| {
            (pool.rotate_left(5) ^ u64::from(ROSC.randombit().read().randombit())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}
