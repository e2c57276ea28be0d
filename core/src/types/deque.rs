//! `collections.deque`
//!
//! The items are one run in the middle of an array, with room at both ends, so all that searches or
//! compares a list serves a deque too. When an end is reached the run slides back. There is always
//! room in proportion to the length, so that costs a constant for each item added, and a queue of
//! steady length allocates nothing.

use crate::features::{SPEED_OVER_SIZE, WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::range::refuse_absurd_range;
use crate::types::sequence::{
    self, clamp_index, count_ahead, count_behind, find, items_of, position_of, push_items, repetitions, take_backward,
    take_forward,
};
use crate::types::sequence_iterator::{Cursor, Item, Walk, cursor_type};

#[object(DEQUE)]
pub struct Deque {
    start: Raw<usize>,
    length: Raw<usize>,
    /// One more than `maxlen`, or zero for none.
    bound: Raw<usize>,
    changes: Raw<usize>,
    /// MicroPython's third argument: adding to a full deque raises, and drops nothing.
    refuses_overflow: Raw<bool>,
    storage: Field<Array>,
}

pub static DEQUE: NativeType = NativeType::new::<Deque>(&DEQUE, "collections.deque")
    .matches_sequence()
    .subclassable()
    .weakly_referable()
    .unhashable()
    .sequence_operators()
    .methods(&[
        &DEQUE_METHODS,
        &rare::DEQUE_METHODS,
        &sequence::DEQUE_METHODS,
        &sequence::comparisons::DEQUE_METHODS,
        when(WHOLE_LANGUAGE, &crate::types::sequence::generic::DEQUE_METHODS),
        #[cfg(feature = "module-support")]
        &crate::types::reduction::DEQUE_METHODS,
    ]);

cursor_type!(DEQUE_ITERATOR, DEQUE_ITERATOR_METHODS, "collections._deque_iterator");
cursor_type!(DEQUE_REVERSE_ITERATOR, DEQUE_REVERSE_ITERATOR_METHODS, "collections._deque_reverse_iterator");

static FORWARD: Walk = Walk::new(&DEQUE_ITERATOR, end_or_refuse, count_ahead)
    .taking(|cursor, deque| take_forward(cursor, unchanged(cursor, deque)?));
static BACKWARD: Walk = Walk::new(&DEQUE_REVERSE_ITERATOR, end_or_refuse, count_behind)
    .taking(|cursor, deque| take_backward(cursor, unchanged(cursor, deque)?));

#[inline(always)]
fn unchanged<'v>(cursor: &Cursor, deque: Value<'v>) -> Option<Value<'v>> {
    (deque.view_as::<Deque>()?.version() == cursor.expected.get()).then_some(deque)
}

fn end_or_refuse<'s>(cursor: Handle<Cursor>, deque: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    // The cursor is put past either end, so that nothing is said to remain.
    cursor.view(vm).position.set(isize::MAX as usize);
    sequence::check_version(deque, cursor.view(vm).expected.get(), RuntimeError, vm).map(|()| None)
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Left,
    Right,
}

impl End {
    /// The end that one of a pair of methods such as `pop` and `popleft` works at.
    #[inline(always)]
    fn of_method(name: &[u8]) -> End {
        if matches!(name, [.., b't']) { End::Left } else { End::Right }
    }

    fn opposite(self) -> End {
        if self == End::Left { End::Right } else { End::Left }
    }
}

impl Deque {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Differs from an earlier result if an item has come, gone or moved since.
    pub fn version(&self) -> usize {
        self.changes.get()
    }

    pub fn items(&self) -> &[Field] {
        &self.storage.slots()[self.start.get()..][..self.len()]
    }

    fn limit(&self) -> Option<usize> {
        self.bound.get().checked_sub(1)
    }

    #[inline(always)]
    fn resize(&self, start: usize, length: usize) {
        self.start.set(start);
        self.length.set(length);
        self.changes.set(self.changes.get().wrapping_add(1));
    }

    /// Takes all the values of `storage` as the items.
    fn adopt(&self, storage: &Array) {
        self.storage.set(storage.value());
        self.resize(0, storage.items().len());
    }

    fn take(&self, end: End) -> Option<Value<'_>> {
        let (start, length) = (self.start.get(), self.len().checked_sub(1)?);
        let slot = self.storage.slots().get(if end == End::Left { start } else { start + length })?;
        let item = slot.get();
        slot.clear();
        self.resize(start + usize::from(end == End::Left), length);
        Some(item)
    }

    /// Closes up from the nearer end.
    fn delete(&self, position: usize) {
        let items = self.items();
        if position < items.len() / 2 {
            Field::copy(&items[1..], &items[..position]);
            self.take(End::Left);
        } else {
            Field::copy(&items[position..], &items[position + 1..]);
            self.take(End::Right);
        }
    }

    /// Moves up to `most` items from the other end to this one, as far as there is room, and says how many.
    fn carry_over(&self, end: End, most: usize) -> usize {
        let (slots, start, length) = (self.storage.slots(), self.start.get(), self.len());
        let count = most.min(if end == End::Left { start } else { slots.len() - start - length });
        let (from, to, start) = match end {
            End::Left => (start + length - count, start - count, start - count),
            End::Right => (start, start + length, start + count),
        };
        slots[from..].iter().zip(&slots[to..]).take(count).for_each(|(item, vacant)| item.swap(vacant));
        self.resize(start, length);
        count
    }

    fn remove_all(&self) {
        self.resize(0, 0);
        self.storage.clear();
    }
}

impl Handle<'_, Deque> {
    /// Adds an item, whatever `maxlen` is.
    fn put(self, end: End, item: Handle, vm: &mut Vm) -> Result<()> {
        loop {
            let deque = self.view(vm);
            let (start, length) = (deque.start.get(), deque.len());
            let position = if end == End::Left { start.wrapping_sub(1) } else { start + length };
            if let Some(slot) = deque.storage.slots().get(position) {
                slot.set(item);
                deque.resize(start.min(position), length + 1);
                return Ok(());
            }
            self.make_room(end, vm)?;
        }
    }

    #[inline(never)]
    fn make_room(self, end: End, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let length = self.view(vm).len();
            // The storage stays unless it has too little room for sliding to pay, or far too much.
            let is_fitting =
                (length / 4 + 4..length * 2 + 32).contains(&(self.view(vm).storage.slots().len() - length));
            let storage = match vm.root_field(&self.view(vm).storage) {
                Some(storage) if is_fitting => storage,
                _ => vm.allocate_with_tail::<Array>(length + length / 2 + 12)?,
            };
            let (deque, slots) = (self.view(vm), storage.view(vm).items());
            let spare = slots.len() - length;
            // Most of the room goes to the end that has run out.
            let start = if end == End::Left { spare - spare / 4 } else { spare / 4 };
            Field::copy(&slots[start..], deque.items());
            slots[..start].iter().for_each(Field::clear);
            slots[start + length..].iter().for_each(Field::clear);
            deque.storage.set(storage);
            deque.start.set(start);
            Ok(())
        })
    }

    /// Adds an item. One falls off the other end if the deque is full.
    fn push(self, end: End, item: Handle, vm: &mut Vm) -> Result<()> {
        let is_full = self.view(vm).len() + 1 == self.view(vm).bound.get();
        if is_full && self.view(vm).refuses_overflow.get() {
            return raise!(vm, IndexError, "full");
        }
        self.put(end, item, vm)?;
        if is_full {
            self.view(vm).take(end.opposite());
        }
        Ok(())
    }

    fn push_all(self, end: End, iterable: Handle, vm: &mut Vm) -> Result<()> {
        if self.view(vm).bound.get() == 0 {
            refuse_absurd_range(iterable, vm)?;
        }
        let is_stored = sequence::is_exact(iterable, vm) || iterable.is_exactly(&DEQUE);
        if SPEED_OVER_SIZE
            && is_stored
            && end == End::Right
            && self.view(vm).is_empty()
            && self.view(vm).limit().is_none()
        {
            let storage = vm.allocate_with_tail::<Array>(items_of(iterable, vm).len())?;
            Field::copy(storage.view(vm).items(), items_of(iterable, vm));
            self.view(vm).adopt(storage.view(vm));
            return Ok(());
        }
        let iterable = if iterable == self { self.to_list(vm)?.any() } else { iterable };
        iterable.for_each(|item, vm| self.push(end, item, vm), vm)
    }

    fn walk<'s>(self, walk: &'static Walk, position: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let cursor = walk.start(self.any(), position, vm)?;
        cursor.view(vm).expected.set(self.view(vm).version());
        Ok(cursor)
    }
}

#[methods(DEQUE)]
impl Deque {
    fn __new__<'s>(class: Handle<Type>, _rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Deque>> {
        vm.instantiate(class, 0)
    }

    fn __init__(
        this: Handle<Deque>,
        #[keyword] iterable: Option<Handle>,
        #[keyword] maxlen: Option<Handle>,
        flags: Option<isize>,
        vm: &mut Vm,
    ) -> Result<()> {
        if flags.is_some() && !vm.in_micropython_module() {
            return raise!(vm, TypeError, "deque() takes at most 2 arguments (3 given)");
        }
        let bound = match maxlen.and_then(Handle::unless_none) {
            None => 0,
            Some(limit) if !limit.get(vm).is_int() => {
                return raise!(vm, TypeError, "an integer is required");
            }
            Some(limit) => match usize::try_from(limit.to_isize(vm)?) {
                Ok(limit) => limit + 1,
                Err(_) => return raise!(vm, ValueError, "maxlen must be non-negative"),
            },
        };
        let deque = this.view(vm);
        deque.bound.set(bound);
        deque.refuses_overflow.set(flags.unwrap_or(0) & 1 != 0);
        deque.remove_all();
        iterable.map_or(Ok(()), |iterable| this.push_all(End::Right, iterable, vm))
    }

    #[getter]
    fn maxlen(this: Handle<Deque>, vm: &mut Vm) -> Option<usize> {
        this.view(vm).limit()
    }

    fn __repr__<'s>(this: Handle<Deque>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let mut write = |out: &Builder, vm: &mut Vm| {
            out.push_text(this.class(vm).get_attribute(names::__name__, vm)?.str(vm)?, vm)?;
            out.push(b"([", vm)?;
            push_items(out, this.to_list(vm)?.any(), vm)?;
            let limit = this.view(vm).limit();
            out.push_message(if limit.is_some() { "], maxlen={})" } else { "])" }, &[limit.unwrap_or(0).into()], vm)
        };
        this.guarded_repr(packed!("[...]"), &mut write, vm)
    }

    fn __iter__<'s>(this: Handle<Deque>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        this.walk(&FORWARD, 0, vm)
    }

    fn __setitem__(this: Handle<Deque>, index: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        position_of(this.any(), index, "", vm).map(|position| this.view(vm).items()[position].set(value))
    }

    #[name("append appendleft")]
    fn append(this: Handle<Deque>, #[own_name] name: &[u8], item: Handle, vm: &mut Vm) -> Result<()> {
        this.push(End::of_method(name), item, vm)
    }

    #[name("extend extendleft")]
    fn extend(this: Handle<Deque>, #[own_name] name: &[u8], iterable: Handle, vm: &mut Vm) -> Result<()> {
        this.push_all(End::of_method(name), iterable, vm)
    }

    #[name("pop popleft")]
    fn pop<'s>(this: Handle<Deque>, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match this.view(vm).take(End::of_method(name)) {
            Some(item) => Ok(vm.root(item)),
            None => raise!(vm, IndexError, "pop from an empty deque"),
        }
    }

    fn clear(this: Handle<Deque>, vm: &mut Vm) {
        this.view(vm).remove_all();
    }
}

/// What makes a deque a whole sequence, and not only a queue.
mod rare {
    use super::*;

    #[methods(DEQUE)]
    impl Deque {
        fn __reversed__<'s>(this: Handle<Deque>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
            this.walk(&BACKWARD, this.view(vm).len(), vm)
        }

        fn __delitem__(this: Handle<Deque>, index: Handle, vm: &mut Vm) -> Result<()> {
            position_of(this.any(), index, "", vm).map(|position| this.view(vm).delete(position))
        }

        fn insert(this: Handle<Deque>, index: isize, item: Handle, vm: &mut Vm) -> Result<()> {
            let length = this.view(vm).len();
            if this.view(vm).limit() == Some(length) {
                return raise!(vm, IndexError, "deque already at its maximum size");
            }
            let position = clamp_index(index, length).min(length);
            let end = if position < length / 2 { End::Left } else { End::Right };
            this.put(end, item, vm)?;
            let items = this.view(vm).items();
            match end {
                End::Left => Field::copy(&items[..position], &items[1..]),
                End::Right => Field::copy(&items[position + 1..], &items[position..]),
            }
            items[position].set(item);
            Ok(())
        }

        fn remove(this: Handle<Deque>, item: Handle, vm: &mut Vm) -> Result<()> {
            let Some(position) = find(this.any(), item, 0..usize::MAX, IndexError, vm)? else {
                return raise!(vm, ValueError, "{r} is not in deque", item);
            };
            this.view(vm).delete(position);
            Ok(())
        }

        fn rotate(this: Handle<Deque>, #[default(1)] steps: isize, vm: &mut Vm) -> Result<()> {
            let length = this.view(vm).len();
            if length < 2 {
                return Ok(());
            }
            let (mut end, mut steps) = (if steps < 0 { End::Right } else { End::Left }, steps.unsigned_abs() % length);
            if steps > length / 2 {
                (end, steps) = (end.opposite(), length - steps);
            }
            while steps > 0 {
                match this.view(vm).carry_over(end, steps) {
                    0 => this.make_room(end, vm)?,
                    carried => steps -= carried,
                }
            }
            Ok(())
        }

        fn reverse(this: Handle<Deque>, vm: &mut Vm) {
            let deque = this.view(vm);
            sequence::reverse(deque.items());
            deque.resize(deque.start.get(), deque.len());
        }

        #[name("copy __copy__")]
        fn copy<'s>(this: Handle<Deque>, vm: &mut Vm<'s>) -> Result<Handle<'s, Deque>> {
            let limit = this.view(vm).limit();
            let arguments = [this.any(), vm.new_int(limit.unwrap_or(0) as i64)?];
            let copy = this.class(vm).call(&arguments[..1 + usize::from(limit.is_some())], vm)?;
            copy.cast().map_or_else(|| raise!(vm, TypeError, "{t}() must return a deque, not {t}", this, copy), Ok)
        }

        fn __add__<'s>(this: Handle<Deque>, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if other.is::<Deque>() {
                Deque::__iadd__(Deque::copy(this, vm)?, other, vm)
            } else {
                Ok(Handle::NOT_IMPLEMENTED)
            }
        }

        fn __iadd__<'a>(this: Handle<'a, Deque>, iterable: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
            this.push_all(End::Right, iterable, vm).map(|()| this.any())
        }

        #[name("__mul__ __rmul__")]
        fn repeat<'s>(this: Handle<Deque>, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            Deque::__imul__(Deque::copy(this, vm)?, count, vm)
        }

        fn __imul__<'a>(this: Handle<'a, Deque>, count: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
            let Some(count) = repetitions(count, vm)? else { return Ok(Handle::NOT_IMPLEMENTED) };
            let length = this.view(vm).len().saturating_mul(count).min(this.view(vm).limit().unwrap_or(usize::MAX));
            let storage = vm.allocate_with_tail::<Array>(length)?;
            // A bounded deque keeps the end of the repetition.
            let deque = this.view(vm);
            let (slots, items) = (storage.view(vm).items(), deque.items());
            for run in slots.rchunks(items.len().max(1)) {
                Field::copy(run, &items[items.len() - run.len()..]);
            }
            deque.adopt(storage.view(vm));
            Ok(this.any())
        }
    }
}
