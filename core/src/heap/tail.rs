//! Reading and writing an object's tail of bytes.

use anthill_macros::outlined;

use super::layout::{tail_length, tail_of};
use super::{Handle, Value, Vm, WithBytes};

impl<T: WithBytes> Handle<'_, T> {
    #[outlined]
    pub fn bytes<'v>(self, vm: &'v Vm) -> &'v [u8] {
        self.view(vm).bytes()
    }

    /// The tail, to write in. It is empty for an object in ROM, and for a prefix.
    #[inline]
    pub fn bytes_mut<'v>(self, vm: &'v mut Vm) -> &'v mut [u8] {
        let object = self.view(vm);
        if !vm.arena.contains(object.value().word()) || super::prefix::holder_of(object) != object.value().word() {
            return &mut [];
        }
        // SAFETY: the tail is in the arena, and `&mut Vm` rules out any other view of it.
        unsafe { core::slice::from_raw_parts_mut(tail_of(object) as *mut u8, tail_length(object.value().word())) }
    }

    #[inline]
    pub fn limbs_mut<'v>(self, vm: &'v mut Vm) -> &'v mut [u32] {
        // SAFETY: any four bytes are a `u32`.
        unsafe { self.bytes_mut(vm).align_to_mut().1 }
    }

    /// The limbs to write in, with values to read. A source that is this object reads as `None`.
    #[inline]
    pub(crate) fn limbs_mut_with<'v, const N: usize>(
        self,
        sources: [Handle; N],
        vm: &'v mut Vm,
    ) -> (&'v mut [u32], [Value<'v>; N]) {
        let words = sources.map(|source| if source == self { Value::NONE } else { source.peek() }.word());
        // SAFETY: nothing moves while the VM is borrowed. Callers pass a new object, which no source can lead to.
        (self.limbs_mut(vm), words.map(|word| unsafe { Value::from_word(word) }))
    }

    /// The tail to write in, as `count` limbs and the bytes after them.
    #[inline]
    pub fn split_limbs_mut<'v>(self, count: usize, vm: &'v mut Vm) -> (&'v mut [u32], &'v mut [u8]) {
        let (limbs, bytes) = self.bytes_mut(vm).split_at_mut(count * 4);
        // SAFETY: any four bytes are a `u32`.
        (unsafe { limbs.align_to_mut().1 }, bytes)
    }

    /// The tail to write in, with the tails of `sources` to read. A source that is this object reads as empty.
    #[inline]
    pub fn bytes_mut_with<'v, U: WithBytes, const N: usize>(
        self,
        sources: [Handle<'_, U>; N],
        vm: &'v mut Vm,
    ) -> (&'v mut [u8], [&'v [u8]; N]) {
        let sources =
            sources.map(|source| if source == self { &raw const *b"" as *const [u8] } else { source.bytes(vm) });
        // SAFETY: the sources are other objects, and nothing moves while the VM is borrowed.
        (self.bytes_mut(vm), sources.map(|source| unsafe { &*source }))
    }
}
