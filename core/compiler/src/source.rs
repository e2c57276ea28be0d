//! Where source text comes from.

/// The source could not be read. Its owner knows why.
#[derive(Clone, Copy, Debug)]
pub struct Unreadable;

/// Text that can be read again from any offset, so that a file never has to be in memory whole.
pub trait Source {
    /// Reads from `offset` into `buffer` and returns the count, which is zero only at the end.
    fn read_at(&mut self, offset: usize, buffer: &mut [u8]) -> Result<usize, Unreadable>;
}

impl Source for &[u8] {
    fn read_at(&mut self, offset: usize, buffer: &mut [u8]) -> Result<usize, Unreadable> {
        let rest = self.get(offset..).unwrap_or_default();
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        Ok(count)
    }
}
