//! `range`

use crate::heap::Static;
use crate::prelude::*;
use crate::types::int::{BoxedInt, small_binary};
use crate::types::sequence::has_index;
use crate::types::sequence_iterator::{Cursor, Walk, cursor_type};
use crate::types::slice::{Slice, part_named};

/// The bounds are exact ints. A `for` loop counts by itself when all three are small.
#[object(RANGE)]
pub struct Range {
    pub start: Field,
    pub stop: Field,
    pub step: Field,
}

pub static RANGE: NativeType = NativeType::new::<Range>(&RANGE, "range").matches_sequence().methods(&[&RANGE_METHODS]);

cursor_type!(RANGE_ITERATOR, RANGE_ITERATOR_METHODS, "range_iterator", counting);

/// An iterator has a range of its own, which it eats from the front.
static COUNTING: Walk = Walk { class: &RANGE_ITERATOR, next: take_first, remaining: count_rest };

pub const ZERO: Handle = Static::small(0).handle();
pub const ONE: Handle = Static::small(1).handle();
pub const MINUS_ONE: Handle = Static::small(-1).handle();

impl Handle<'_> {
    /// `self op other`, where both are likely to be small ints.
    #[inline(never)]
    pub fn calculate<'s>(self, op: BinaryOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match small_binary(op, self.get(vm), other.get(vm)) {
            Some(result) => Ok(vm.root(result)),
            None => vm.escape(|vm| self.binary(op, other, vm)),
        }
    }
}

#[inline(always)]
fn create<'s>(start: Handle, stop: Handle, step: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
    let made = vm.allocate::<Range>()?;
    let range = made.view(vm);
    range.start.set(start);
    range.stop.set(stop);
    range.step.set(step);
    Ok(made)
}

#[inline(never)]
fn from_parts<'s>(parts: &[Handle; 3], vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
    create(parts[0], parts[1], parts[2], vm)
}

fn take_first<'s>(_: Handle<Cursor>, range: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let Some(range) = range.cast::<Range>() else { return Ok(None) };
    let [start, stop, step] = range.parts(vm);
    let (low, high) = if step.is_less(ZERO, vm)? { (stop, start) } else { (start, stop) };
    if !low.is_less(high, vm)? {
        return Ok(None);
    }
    match small_binary(BinaryOp::Add, start.get(vm), step.get(vm)) {
        Some(following) => range.view(vm).start.set(following),
        None => start.calculate(BinaryOp::Add, step, vm).map(|following| range.view(vm).start.set(following))?,
    }
    Ok(Some(start))
}

fn count_rest<'s>(_: Handle<Cursor>, range: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    range.cast::<Range>().map_or(Ok(ZERO), |range| range.length(vm))
}

/// Whether arithmetic can tell if this is in a range. Anything else may have its own idea of equality.
fn is_plain_int(item: Handle, vm: &Vm) -> bool {
    item.as_small().is_some() || item.get(vm).view_exact::<BoxedInt>().is_some() || item.get(vm).as_bool().is_some()
}

impl Handle<'_, Range> {
    #[inline(never)]
    fn parts<'s>(self, vm: &Vm<'s>) -> [Handle<'s>; 3] {
        let range = self.view(vm);
        [vm.root(range.start.get()), vm.root(range.stop.get()), vm.root(range.step.get())]
    }

    pub fn copy<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
        from_parts(&self.parts(vm), vm)
    }

    fn length<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        // Flooring the negated quotient rounds it up.
        let [start, stop, step] = self.parts(vm);
        let negated = start.calculate(BinaryOp::Subtract, stop, vm)?.calculate(BinaryOp::FloorDivide, step, vm)?;
        if negated.is_less(ZERO, vm)? { ZERO.calculate(BinaryOp::Subtract, negated, vm) } else { Ok(ZERO) }
    }

    fn number_at<'s>(self, position: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let [start, _, step] = self.parts(vm);
        position.calculate(BinaryOp::Multiply, step, vm)?.calculate(BinaryOp::Add, start, vm)
    }

    fn has_position(self, position: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(!position.is_less(ZERO, vm)? && position.is_less(self.length(vm)?, vm)?)
    }

    fn position_of<'s>(self, item: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if !is_plain_int(item, vm) {
            let mut seen = 0;
            let mut is_wanted = |number: Handle, vm: &mut Vm| {
                seen += 1;
                number.equals(item, vm)
            };
            return if self.any_item(&mut is_wanted, vm)? { vm.new_int(seen - 1).map(Some) } else { Ok(None) };
        }
        let [start, _, step] = self.parts(vm);
        let position = item.calculate(BinaryOp::Subtract, start, vm)?.calculate(BinaryOp::FloorDivide, step, vm)?;
        Ok((self.has_position(position, vm)? && self.number_at(position, vm)?.equals(item, vm)?).then_some(position))
    }

    /// The range of the numbers at the positions that `start`, `stop` and `step` count out.
    fn select<'s>(self, &[start, stop, step]: &[Handle; 3], vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
        let step = step.calculate(BinaryOp::Multiply, self.parts(vm)[2], vm)?;
        from_parts(&[self.number_at(start, vm)?, self.number_at(stop, vm)?, step], vm)
    }

    /// A tuple that is the same for ranges of the same numbers.
    fn essence<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let ([start, _, step], length) = (self.parts(vm), self.length(vm)?);
        vm.new_tuple(&match length.as_small() {
            Some(0) => [length, Handle::NONE, Handle::NONE],
            Some(1) => [length, start, Handle::NONE],
            _ => [length, start, step],
        })
    }
}

#[methods(RANGE)]
impl Range {
    #[hot]
    fn __new__<'s>(_class: Handle<Type>, bounds: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Range>> {
        let mut parts = [ZERO, ZERO, ONE];
        let Some(given) = parts
            .get_mut(usize::from(bounds.len() == 1)..)
            .and_then(|rest| rest.get_mut(..bounds.len()))
            .filter(|given| !given.is_empty())
        else {
            let limit = if bounds.is_empty() { "least 1 argument" } else { "most 3 arguments" };
            return raise!(vm, TypeError, "range expected at {}, got {}", limit, bounds.len());
        };
        for (position, part) in given.iter_mut().enumerate() {
            let bound = bounds.get(position).unwrap_or(ZERO);
            *part = if bound.as_small().is_some() { bound } else { bound.index(vm)? };
        }
        if parts[2] == ZERO {
            return raise!(vm, ValueError, "range() arg 3 must not be zero");
        }
        create(parts[0], parts[1], parts[2], vm)
    }

    #[member]
    #[name("start stop step")]
    fn part<'s>(this: Handle<Range>, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Handle<'s> {
        this.parts(vm)[part_named(name)]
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
        let length = this.length(vm)?;
        if let Some(slice) = key.cast::<Slice>() {
            return this.select(&slice.exact_indices(length, vm)?, vm).map(Handle::any);
        }
        if !has_index(key, vm) {
            return raise!(vm, TypeError, "range indices must be integers or slices, not {t}", key);
        }
        let index = key.index(vm)?;
        let position = if index.is_less(ZERO, vm)? { index.calculate(BinaryOp::Add, length, vm)? } else { index };
        if !this.has_position(position, vm)? {
            return raise!(vm, IndexError, "range object index out of range");
        }
        this.number_at(position, vm)
    }

    fn __iter__<'s>(this: Handle<Range>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        COUNTING.start(this.copy(vm)?.any(), 0, vm)
    }

    fn __reversed__<'s>(this: Handle<Range>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let last = this.length(vm)?.calculate(BinaryOp::Add, MINUS_ONE, vm)?;
        COUNTING.start(this.select(&[last, MINUS_ONE, MINUS_ONE], vm)?.any(), 0, vm)
    }

    fn __contains__(this: Handle<Range>, item: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(this.position_of(item, vm)?.is_some())
    }

    fn index<'s>(this: Handle<Range>, item: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match this.position_of(item, vm)? {
            Some(position) => Ok(position),
            None if is_plain_int(item, vm) => raise!(vm, ValueError, "{r} is not in range", item),
            None => raise!(vm, ValueError, "sequence.index(x): x not in sequence"),
        }
    }

    fn count(this: Handle<Range>, item: Handle, vm: &mut Vm) -> Result<usize> {
        if is_plain_int(item, vm) {
            return Range::__contains__(this, item, vm).map(usize::from);
        }
        let mut count = 0;
        this.for_each(|number, vm| number.equals(item, vm).map(|is_equal| count += usize::from(is_equal)), vm)?;
        Ok(count)
    }

    fn __eq__<'s>(this: Handle<Range>, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(other) = other.cast::<Range>() else { return Ok(Handle::NOT_IMPLEMENTED) };
        this.essence(vm)?.equals(other.essence(vm)?.any(), vm).map(Handle::bool)
    }

    fn __hash__(this: Handle<Range>, vm: &mut Vm) -> Result<isize> {
        this.essence(vm)?.hash(vm)
    }

    fn __reduce__<'s>(this: Handle<Range>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let arguments = vm.new_tuple(&this.parts(vm))?;
        vm.new_tuple(&[RANGE.handle().any(), arguments.any()])
    }
}
