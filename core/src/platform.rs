//! All that the interpreter asks of the world around it.

use core::time::Duration;

/// A failed operation, as its POSIX `errno`. Python sees it as an `OSError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Errno(pub i32);

impl Errno {
    pub const ENOENT: Errno = Errno(2);
    /// The interrupt flag was raised while the operation waited.
    pub const EINTR: Errno = Errno(4);
    pub const EIO: Errno = Errno(5);
}

/// Where console output goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// The console, clock, files and entropy of one machine.
pub trait Platform {
    /// Writes all of `bytes`, unchanged.
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Errno>;

    /// Sends on whatever `write` has buffered.
    fn flush(&mut self) -> Result<(), Errno> {
        Ok(())
    }

    /// Waits for console input and returns how many bytes came, or 0 at its end.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Errno>;

    /// Time since some fixed moment. It never goes back.
    fn monotonic(&mut self) -> Duration;

    /// Time since 1970 began in UTC.
    fn wall_clock(&mut self) -> Duration {
        self.monotonic()
    }

    /// Waits for `duration`, or less if the interrupt flag is raised.
    fn sleep(&mut self, duration: Duration);

    /// Bits that differ from one start to the next.
    fn entropy(&mut self) -> u64;
}
