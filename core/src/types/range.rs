//! `range`

use crate::error::packed;
use crate::features::SPEED_OVER_SIZE;
use crate::heap::WORD;
use crate::prelude::*;
use crate::types::arguments::expect_count;
use crate::types::int::{MINUS_ONE, ONE, ZERO, small_binary};
use crate::types::sequence::has_index;
use crate::types::sequence_iterator::{Cursor, Walk, cursor_type};
use crate::types::slice::{Slice, resolve_index, root_parts};

/// The bounds are exact ints. A `for` loop counts by itself when all three are small.
#[object(RANGE)]
pub struct Range {
    pub start: Field,
    pub stop: Field,
    pub step: Field,
}

pub static RANGE: NativeType = NativeType::new::<Range>(&RANGE, "range").matches_sequence().methods(&[
    &RANGE_METHODS,
    &searching::RANGE_METHODS,
    #[cfg(feature = "module-support")]
    &crate::types::reduction::RANGE_METHODS,
]);

cursor_type!(RANGE_ITERATOR, RANGE_ITERATOR_METHODS, "range_iterator", counting);

/// An iterator has a range of its own, which it eats from the front.
static COUNTING: Walk = Walk::new(&RANGE_ITERATOR, take_first, count_rest).taking(take_small);

#[outlined]
fn from_parts<'s>([start, stop, step]: &[Handle; 3], vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
    let made = vm.allocate::<Range>()?;
    let range = made.view(vm);
    range.start.set(*start);
    range.stop.set(*stop);
    range.step.set(*step);
    Ok(made)
}

/// `range(*bounds)`
#[inline(never)]
fn from_bounds<'s>(bounds: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
    if bounds.len().wrapping_sub(1) > 2 {
        expect_count(b"range", bounds.len(), [1, 3], vm)?;
    }
    let (mut parts, mut position) = ([ZERO, ZERO, ONE], 0);
    let skipped = usize::from(bounds.len() == 1);
    while let (Some(bound), Some(part)) = (bounds.get(position), parts.get_mut(position + skipped)) {
        *part = if bound.as_small().is_some() { bound } else { bound.index(vm)? };
        position += 1;
    }
    if parts[2] == ZERO {
        return raise!(vm, ValueError, "range() arg 3 must not be zero");
    }
    from_parts(&parts, vm)
}

fn take_small<'v>(_: &Cursor, range: Value<'v>) -> Option<Value<'v>> {
    let Range { start, stop, step, .. } = range.view_as()?;
    let following = small_binary(BinaryOp::Add, start.get(), step.get())?;
    let (first, end) = (start.get().as_small()?, stop.get().as_small()?);
    let has_ended = if step.word() as isize > 0 { first >= end } else { first <= end };
    (!has_ended).then(|| start.set(following)).map(|()| Value::wrapping_small(first))
}

fn take_first<'s>(_: Handle<Cursor>, range: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let Some(range) = range.cast::<Range>() else { return Ok(None) };
    if range.length(vm)? == ZERO {
        return Ok(None);
    }
    let (first, following) = (vm.root(range.view(vm).start.get()), range.number_at(ONE, vm)?);
    range.view(vm).start.set(following);
    Ok(Some(first))
}

fn count_rest<'s>(_: Handle<Cursor>, range: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    range.cast::<Range>().map_or(Ok(ZERO), |range| range.length(vm))
}

impl Range {
    /// The length, if the bounds and the distance between them are small ints.
    #[outlined]
    pub fn quick_len(&self) -> Option<usize> {
        let distance = self.stop.get().as_small()? - self.start.get().as_small()?;
        let step = self.step.get().as_small().filter(|_| Value::small(distance.abs()).is_some())?;
        let ahead = if step < 0 { -distance } else { distance }.max(0) as usize;
        Some(if step == 1 { ahead } else { ahead.div_ceil(step.unsigned_abs()) })
    }

    fn quick_item(&self, index: isize) -> Option<Value<'static>> {
        let position = resolve_index(index, self.quick_len()?)? as isize;
        Value::small(self.start.get().as_small()? + position * self.step.get().as_small()?)
    }

    /// Where a small int is in a range that has a `quick_len`. The inner `None` is for one that is not there.
    fn quick_position(&self, item: Value) -> Option<Option<isize>> {
        let (distance, step) = (item.as_small()? - self.start.get().as_small()?, self.step.get().as_small()?);
        let (position, is_whole) = if step == 1 { (distance, true) } else { (distance / step, distance % step == 0) };
        Some((is_whole && (position as usize) < self.quick_len()?).then_some(position))
    }

    /// The numbers of a range that has a `quick_len`.
    #[inline(always)]
    pub fn small_numbers(&self) -> Option<impl ExactSizeIterator<Item = Value<'static>> + use<>> {
        let (length, start, step) = (self.quick_len()?, self.start.get().as_small()?, self.step.get().as_small()?);
        Some((0..length).map(move |position| Value::wrapping_small(start + position as isize * step)))
    }
}

/// Refuses to collect a range that the whole heap could not hold. On a chip, filling the heap finds that out as soon.
#[inline(always)]
pub fn refuse_absurd_range(iterable: Handle, vm: &mut Vm) -> Result<()> {
    let Some(range) = iterable.cast::<Range>().filter(|_| SPEED_OVER_SIZE) else { return Ok(()) };
    let length = vm.scope(|vm| range.length(vm)?.to_isize_saturating(vm))?;
    if length as usize > vm.arena.size() / WORD { vm.out_of_memory() } else { Ok(()) }
}

impl Handle<'_, Range> {
    fn parts<'s>(self, vm: &Vm<'s>) -> [Handle<'s>; 3] {
        let range = self.view(vm);
        root_parts(&range.start, &range.stop, &range.step, vm)
    }

    pub fn copy<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
        from_parts(&self.parts(vm), vm)
    }

    fn length<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(length) = self.view(vm).quick_len() {
            return Ok(vm.root(Value::wrapping_small(length as isize)));
        }
        // Flooring the negated quotient rounds it up.
        let [start, stop, step] = self.parts(vm);
        let negated = start.binary(BinaryOp::Subtract, stop, vm)?.binary(BinaryOp::FloorDivide, step, vm)?;
        if negated.is_negative_int(vm) { ZERO.binary(BinaryOp::Subtract, negated, vm) } else { Ok(ZERO) }
    }

    fn number_at<'s>(self, position: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let [start, _, step] = self.parts(vm);
        position.binary(BinaryOp::Multiply, step, vm)?.binary(BinaryOp::Add, start, vm)
    }

    fn has_position(self, position: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(!position.is_negative_int(vm) && position.int_order(self.length(vm)?, vm).is_lt())
    }

    fn position_of<'s>(self, item: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if SPEED_OVER_SIZE && let Some(position) = self.view(vm).quick_position(item.get(vm)) {
            return Ok(position.map(|position| vm.root(Value::wrapping_small(position))));
        }
        // Anything else may have its own idea of equality.
        if !item.get(vm).is_built_in_int() {
            let mut seen = 0;
            let mut is_wanted = |number: Handle, vm: &mut Vm| {
                seen += 1;
                number.equals(item, vm)
            };
            return if self.any_item(&mut is_wanted, vm)? { vm.new_int(seen - 1).map(Some) } else { Ok(None) };
        }
        let [start, _, step] = self.parts(vm);
        let position = item.binary(BinaryOp::Subtract, start, vm)?.binary(BinaryOp::FloorDivide, step, vm)?;
        Ok((self.has_position(position, vm)? && self.number_at(position, vm)?.equals(item, vm)?).then_some(position))
    }

    /// The range of the numbers at the positions that `start`, `stop` and `step` count out.
    fn select<'s>(self, &[start, stop, step]: &[Handle; 3], vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
        let step = step.binary(BinaryOp::Multiply, self.parts(vm)[2], vm)?;
        from_parts(&[self.number_at(start, vm)?, self.number_at(stop, vm)?, step], vm)
    }

    /// A tuple that is the same for ranges of the same numbers.
    fn essence<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let ([start, _, step], length) = (self.parts(vm), self.length(vm)?);
        let start = if length == ZERO { Handle::NONE } else { start };
        vm.new_tuple(&[length, start, if length == ZERO || length == ONE { Handle::NONE } else { step }])
    }
}

#[methods(RANGE)]
impl Range {
    /// There are no subclasses, so one comparison is all the check that the class needs.
    #[static_method]
    fn __new__<'s>(class: Handle, bounds: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
        if class != RANGE.value() {
            let template = packed!(if class.is::<Type>() {
                "range.__new__({n}): {n} is not a subtype of range"
            } else {
                "range.__new__(X): X is not a type object ({t})"
            });
            return raise!(vm, TypeError, template, class, class);
        }
        if let (Some(stop), 1) = (bounds.get(0), bounds.len())
            && stop.as_small().is_some()
        {
            return from_parts(&[ZERO, stop, ONE], vm);
        }
        from_bounds(bounds, vm)
    }

    #[member]
    #[name("start stop step")]
    fn part<'s>(this: Handle<Range>, #[which] which: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        this.parts(vm)[which]
    }

    fn __repr__<'s>(this: Handle<Range>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let [start, stop, step] = this.parts(vm);
        message!(vm, if step == ONE { "range({}, {})" } else { "range({}, {}, {})" }, start, stop, step)
    }

    fn __len__(this: Handle<Range>, vm: &mut Vm) -> Result<isize> {
        match this.length(vm)?.get(vm).int_as_isize() {
            Some(length) => Ok(length),
            None => raise!(vm, OverflowError, "Python int too large to convert to C ssize_t"),
        }
    }

    fn __bool__(this: Handle<Range>, vm: &mut Vm) -> Result<bool> {
        Ok(this.length(vm)? != ZERO)
    }

    fn __getitem__<'s>(this: Handle<Range>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE && let Some(number) = key.as_small().and_then(|index| this.view(vm).quick_item(index)) {
            return Ok(vm.root(number));
        }
        let length = this.length(vm)?;
        if let Some(slice) = key.cast::<Slice>() {
            return this.select(&slice.exact_indices(length, vm)?, vm).map(Handle::any);
        }
        if !has_index(key, vm) {
            return raise!(vm, TypeError, "range indices must be integers or slices, not {t}", key);
        }
        let index = key.index(vm)?;
        let position = if index.is_negative_int(vm) { index.binary(BinaryOp::Add, length, vm)? } else { index };
        if !this.has_position(position, vm)? {
            return raise!(vm, IndexError, "range object index out of range");
        }
        this.number_at(position, vm)
    }

    fn __iter__<'s>(this: Handle<Range>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        COUNTING.start(this.copy(vm)?.any(), 0, vm)
    }

    fn __reversed__<'s>(this: Handle<Range>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let last = this.length(vm)?.binary(BinaryOp::Add, MINUS_ONE, vm)?;
        COUNTING.start(this.select(&[last, MINUS_ONE, MINUS_ONE], vm)?.any(), 0, vm)
    }

    fn __contains__(this: Handle<Range>, item: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(this.position_of(item, vm)?.is_some())
    }

    fn __eq__<'s>(this: Handle<Range>, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(other) = other.cast::<Range>() else { return Ok(Handle::NOT_IMPLEMENTED) };
        let words = |range: &Range| [range.start.word(), range.stop.word(), range.step.word()];
        if SPEED_OVER_SIZE && words(this.view(vm)) == words(other.view(vm)) {
            return Ok(Handle::TRUE);
        }
        this.essence(vm)?.equals(other.essence(vm)?.any(), vm).map(Handle::bool)
    }

    fn __hash__(this: Handle<Range>, vm: &mut Vm) -> Result<isize> {
        this.essence(vm)?.hash(vm)
    }
}

/// What a range shares with other sequences, and few programs ask of it.
mod searching {
    use super::*;

    #[methods(RANGE)]
    impl Range {
        fn index<'s>(this: Handle<Range>, item: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            match this.position_of(item, vm)? {
                Some(position) => Ok(position),
                None if item.get(vm).is_built_in_int() => raise!(vm, ValueError, "{r} is not in range", item),
                None => raise!(vm, ValueError, "sequence.index(x): x not in sequence"),
            }
        }

        fn count(this: Handle<Range>, item: Handle, vm: &mut Vm) -> Result<usize> {
            if item.get(vm).is_built_in_int() {
                return Range::__contains__(this, item, vm).map(usize::from);
            }
            let mut count = 0;
            this.for_each(|number, vm| number.equals(item, vm).map(|is_equal| count += usize::from(is_equal)), vm)?;
            Ok(count)
        }
    }
}
