//! `slice`, and what an index or a slice means for a sequence of some length.

use crate::prelude::*;

#[object(SLICE)]
pub struct Slice {
    pub start: Field,
    pub stop: Field,
    pub step: Field,
}

pub static SLICE: NativeType = NativeType::new::<Slice>(&SLICE, "slice");

/// The positions that a slice picks: `count` of them, from `start`, `step` apart.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: usize,
    pub step: isize,
    pub count: usize,
}

/// A slice's bounds as numbers. Getting them may run Python, so ask for the length afterwards.
#[derive(Clone, Copy)]
pub struct Bounds {
    start: isize,
    stop: isize,
    step: isize,
}

/// The position that `index` means, if it is in range.
#[inline(always)]
pub fn resolve_index(index: isize, length: usize) -> Option<usize> {
    let position = if index < 0 { length.wrapping_add_signed(index) } else { index as usize };
    if position < length { Some(position) } else { None }
}

impl Handle<'_, Slice> {
    #[hot]
    pub fn bounds(self, vm: &mut Vm) -> Result<Bounds> {
        let step = self.bound(|slice| &slice.step, 1, vm)?.max(-isize::MAX);
        if step == 0 {
            return raise!(vm, ValueError, "slice step cannot be zero");
        }
        let start = self.bound(|slice| &slice.start, if step < 0 { isize::MAX } else { 0 }, vm)?;
        let stop = self.bound(|slice| &slice.stop, if step < 0 { isize::MIN } else { isize::MAX }, vm)?;
        Ok(Bounds { start, stop, step })
    }

    #[inline(always)]
    fn bound(self, field: fn(&Slice) -> &Field, default: isize, vm: &mut Vm) -> Result<isize> {
        let bound = field(self.view(vm)).get();
        match bound.as_small() {
            Some(number) => Ok(number),
            None if bound.is_none() => Ok(default),
            None => vm.root(bound).to_slice_bound(vm),
        }
    }
}

impl Handle<'_> {
    /// The number that this means as a slice's start or stop.
    pub fn to_slice_bound(self, vm: &mut Vm) -> Result<isize> {
        if vm.special(self.get(vm), names::__index__).is_none() {
            return raise!(vm, TypeError, "slice indices must be integers or None or have an __index__ method");
        }
        self.to_isize_saturating(vm)
    }
}

impl Bounds {
    #[hot]
    pub fn within(self, length: usize) -> Span {
        let (length, backward) = (length as isize, isize::from(self.step < 0));
        let clamp =
            |bound: isize| if bound < 0 { (bound + length).max(-backward) } else { bound.min(length - backward) };
        let (start, stop) = (clamp(self.start), clamp(self.stop));
        let distance = if self.step < 0 { start - stop } else { stop - start }.max(0) as usize;
        let count = if self.step == 1 { distance } else { distance.div_ceil(self.step.unsigned_abs()) };
        Span { start: start.max(0) as usize, step: self.step, count }
    }
}

impl Span {
    #[inline]
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |index| self.start.wrapping_add_signed((index as isize).wrapping_mul(self.step)))
    }
}
