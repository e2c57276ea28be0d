//! The numbers that most of an image is made of.

/// A run of unsigned numbers of seven bits a byte, low bits first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Varints<'a>(pub &'a [u8]);

impl Varints<'_> {
    /// How many are left.
    #[inline(never)]
    pub fn len(self) -> usize {
        self.0.iter().filter(|&&byte| byte < 0x80).count()
    }

    #[inline(always)]
    pub fn skip_inline(&mut self) -> Option<()> {
        while *self.0.split_off_first()? >= 0x80 {}
        Some(())
    }

    #[inline(always)]
    pub fn next_inline(&mut self) -> Option<u32> {
        let (&first, mut rest) = self.0.split_first()?;
        let mut value = u32::from(first);
        let mut more = 0x80u32;
        while value & more != 0 {
            // The mark is replaced by the lowest bit of the next byte.
            value = value ^ more | u32::from(*rest.split_off_first()?).wrapping_mul(more);
            more <<= 7;
        }
        self.0 = rest;
        Some(value)
    }
}

impl Iterator for Varints<'_> {
    type Item = u32;

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn next(&mut self) -> Option<u32> {
        self.next_inline()
    }
}
