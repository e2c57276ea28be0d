//! `slice`, and what an index or a slice means for a sequence of some length.

use crate::prelude::*;
use crate::types::int::{MINUS_ONE, ONE, ZERO};
use crate::types::sequence::{self, has_index};

#[object(SLICE)]
pub struct Slice {
    pub start: Field,
    pub stop: Field,
    pub step: Field,
}

pub static SLICE: NativeType = NativeType::new::<Slice>(&SLICE, "slice").methods(&[
    &SLICE_METHODS,
    &sequence::comparisons::SLICE_METHODS,
    #[cfg(feature = "module-support")]
    &crate::types::reduction::SLICE_METHODS,
]);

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

#[methods(SLICE)]
impl Slice {
    fn __new__<'s>(
        _class: Handle<Type>,
        first: Handle,
        stop: Option<Handle>,
        step: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Slice>> {
        let made = vm.allocate::<Slice>()?;
        let slice = made.view(vm);
        slice.start.set(if stop.is_some() { first } else { Handle::NONE });
        slice.stop.set(stop.unwrap_or(first));
        slice.step.set(step.unwrap_or(Handle::NONE));
        Ok(made)
    }

    #[member]
    #[name("start stop step")]
    fn part<'s>(this: Handle<Slice>, #[which] which: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        this.parts(vm)[which]
    }

    fn __repr__<'s>(this: Handle<Slice>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "slice{r}", this.to_triple(vm)?)
    }

    fn __hash__(this: Handle<Slice>, vm: &mut Vm) -> Result<isize> {
        this.to_triple(vm)?.hash(vm)
    }

    fn indices<'s>(this: Handle<Slice>, length: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let length = length.index(vm)?;
        if length.is_negative_int(vm) {
            return raise!(vm, ValueError, "length should not be negative");
        }
        let indices = this.exact_indices(length, vm)?;
        vm.new_tuple(&indices)
    }
}

impl Handle<'_, Slice> {
    fn parts<'s>(self, vm: &Vm<'s>) -> [Handle<'s>; 3] {
        let slice = self.view(vm);
        root_parts(&slice.start, &slice.stop, &slice.step, vm)
    }

    /// `(start, stop, step)`
    pub fn to_triple<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.new_tuple(&self.parts(vm)).map(Handle::any)
    }

    /// What `indices` gives. Unlike `bounds`, it is right for ints of any size.
    pub fn exact_indices<'s>(self, length: Handle<'s>, vm: &mut Vm<'s>) -> Result<[Handle<'s>; 3]> {
        let [start, stop, step] = self.parts(vm);
        let step = if step.is_none() { ONE } else { exact_bound(step, vm)? };
        if step == ZERO {
            return zero_step(vm);
        }
        let is_backward = step.is_negative_int(vm);
        let lowest = if is_backward { MINUS_ONE } else { ZERO };
        let highest = length.binary(BinaryOp::Add, lowest, vm)?;
        let place = |bound: Handle, defaults_to_highest, vm: &mut Vm<'s>| {
            if bound.is_none() {
                return Ok(if defaults_to_highest { highest } else { lowest });
            }
            let bound = exact_bound(bound, vm)?;
            if !bound.is_negative_int(vm) {
                return Ok(if bound.int_order(highest, vm).is_gt() { highest } else { bound });
            }
            let bound = bound.binary(BinaryOp::Add, length, vm)?;
            Ok(if bound.is_negative_int(vm) { lowest } else { bound })
        };
        Ok([place(start, is_backward, vm)?, place(stop, !is_backward, vm)?, step])
    }

    pub fn bounds(self, vm: &mut Vm) -> Result<Bounds> {
        let [start, stop, step] = self.parts(vm);
        let step = bound(step, 1, vm)?.max(-isize::MAX);
        if step == 0 {
            return zero_step(vm);
        }
        let start = bound(start, if step < 0 { isize::MAX } else { 0 }, vm)?;
        let stop = bound(stop, if step < 0 { isize::MIN } else { isize::MAX }, vm)?;
        Ok(Bounds { start, stop, step })
    }
}

#[inline]
fn bound(given: Handle, default: isize, vm: &mut Vm) -> Result<isize> {
    match given.as_small() {
        Some(number) => Ok(number),
        None if given.is_none() => Ok(default),
        None => given.to_slice_bound(vm),
    }
}

impl Slice {
    /// What an everyday slice, which has small bounds and no step, picks from a sequence. It runs no Python.
    #[inline(always)]
    pub fn plain_span(&self, length: usize) -> Option<Span> {
        let (start, stop) = self.plain_bounds(length);
        if start <= stop { Some(Span { start, step: 1, count: stop - start }) } else { None }
    }

    /// Whether it has no step and counts only from the start, so that any length which is not too short serves.
    #[inline(always)]
    pub fn counts_from_start(&self) -> bool {
        let is_forward = |bound: Value| bound.is_none() || bound.as_small().is_some_and(|index| index >= 0);
        self.step.get().is_none() && is_forward(self.start.get()) && is_forward(self.stop.get())
    }

    /// Reversed for any other slice.
    #[inline(never)]
    #[hot]
    fn plain_bounds(&self, length: usize) -> (usize, usize) {
        #[inline(always)]
        fn resolve(bound: &Field, default: usize, length: usize) -> Option<usize> {
            match bound.get().as_small() {
                Some(index @ 0..) => Some(if (index as usize) < length { index as usize } else { length }),
                Some(index) => length.checked_sub(index.unsigned_abs()),
                None if bound.get().is_none() => Some(default),
                None => None,
            }
        }
        if self.step.get().is_none()
            && let Some(start) = resolve(&self.start, 0, length)
            && let Some(stop) = resolve(&self.stop, length, length)
        {
            return (start, stop);
        }
        (1, 0)
    }
}

impl Handle<'_> {
    /// The number that this means as a slice's start or stop.
    pub fn to_slice_bound(self, vm: &mut Vm) -> Result<isize> {
        check_bound(self, vm)?;
        self.to_isize_saturating(vm)
    }
}

/// Handles to the three parts of a slice or a range.
#[inline(never)]
pub fn root_parts<'s>(start: &Field, stop: &Field, step: &Field, vm: &Vm<'s>) -> [Handle<'s>; 3] {
    [vm.load(start), vm.load(stop), vm.load(step)]
}

fn check_bound(bound: Handle, vm: &mut Vm) -> Result<()> {
    if has_index(bound, vm) {
        return Ok(());
    }
    raise!(vm, TypeError, "slice indices must be integers or None or have an __index__ method")
}

fn exact_bound<'s>(bound: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    check_bound(bound, vm).and_then(|()| bound.index(vm))
}

fn zero_step<T>(vm: &mut Vm) -> Result<T> {
    raise!(vm, ValueError, "slice step cannot be zero")
}

impl Bounds {
    /// Whether there is a step other than one.
    pub fn is_extended(self) -> bool {
        self.step != 1
    }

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
