//! `list`

mod sort;
mod storage;

use crate::error::packed;
use crate::features::{WHOLE_LANGUAGE, when};
pub use crate::heap::List;
use crate::object::Native;
use crate::prelude::*;
use crate::types::sequence::{
    self, clamp_index, count_ahead, count_behind, find, items_of, optional_iterable, position_of, repeat_within,
    repetitions, take_backward, take_forward,
};
use crate::types::sequence_iterator::{Cursor, Walk, cursor_type};
use crate::types::slice::{Slice, Span, resolve_index};

pub static LIST: NativeType =
    NativeType::new::<List>(&LIST, "list").matches_sequence().subclassable().unhashable().sequence_operators().methods(
        &[
            &LIST_METHODS,
            &sequence::LIST_METHODS,
            &sequence::plain::LIST_METHODS,
            &sequence::comparisons::LIST_METHODS,
            when(WHOLE_LANGUAGE, &crate::types::sequence::generic::LIST_METHODS),
        ],
    );

cursor_type!(LIST_ITERATOR, LIST_ITERATOR_METHODS, "list_iterator");
cursor_type!(LIST_REVERSE_ITERATOR, LIST_REVERSE_ITERATOR_METHODS, "list_reverseiterator");

static FORWARD: Walk = Walk::new(&LIST_ITERATOR, sequence::end, count_ahead).taking(take_forward);
static BACKWARD: Walk = Walk::new(&LIST_REVERSE_ITERATOR, sequence::end, count_behind).taking(take_backward);

pub const APPEND: &Native = Native::named(&LIST_METHODS, "append");

#[methods(LIST)]
impl List {
    fn __new__<'s>(class: Handle<Type>, _rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle<List>, args: Args, vm: &mut Vm) -> Result<()> {
        let iterable = optional_iterable(this.class(vm), &LIST, names::__new__, &args, vm)?;
        this.view(vm).clear();
        iterable.map_or(Ok(()), |iterable| this.extend_from(iterable, vm))
    }

    fn __iter__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        FORWARD.start(this, 0, vm)
    }

    fn __reversed__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        BACKWARD.start(this, items_of(this, vm).len(), vm)
    }

    fn __setitem__(this: Handle<List>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(slice) = key.cast::<Slice>() {
            return this.assign_slice(slice, value, vm);
        }
        let position = position_of(this.any(), key, " assignment", vm)?;
        this.view(vm).items()[position].set(value);
        Ok(())
    }

    fn __delitem__(this: Handle<List>, key: Handle, vm: &mut Vm) -> Result<()> {
        let Some(slice) = key.cast::<Slice>() else {
            return this.splice(position_of(this.any(), key, " assignment", vm)?, 1, 0, vm);
        };
        let span = slice.bounds(vm)?.within(this.view(vm).len());
        this.delete_span(span, vm)
    }

    fn __iadd__<'a>(this: Handle<'a, List>, iterable: Handle, vm: &mut Vm) -> Result<Handle<'a, List>> {
        this.extend_from(iterable, vm).map(|()| this)
    }

    fn __imul__<'a>(this: Handle<'a, List>, count: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        let Some(count) = repetitions(count, vm)? else { return Ok(Handle::NOT_IMPLEMENTED) };
        let period = this.view(vm).len();
        if count == 0 {
            this.view(vm).clear();
        } else {
            this.lengthen(period.saturating_mul(count - 1), vm)?;
        }
        repeat_within(this.view(vm).items(), period);
        Ok(this.any())
    }

    #[hot]
    fn append(this: Handle<List>, item: Handle, vm: &mut Vm) -> Result<()> {
        this.push(item, vm)
    }

    fn extend(this: Handle<List>, iterable: Handle, vm: &mut Vm) -> Result<()> {
        this.extend_from(iterable, vm)
    }

    fn insert(this: Handle<List>, index: isize, item: Handle, vm: &mut Vm) -> Result<()> {
        this.insert(index, item, vm)
    }

    fn pop<'s>(this: Handle<List>, #[default(-1)] index: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let items = this.view(vm).items();
        let Some(position) = resolve_index(index, items.len()) else {
            let message = packed!(if items.is_empty() { "pop from empty list" } else { "pop index out of range" });
            return raise!(vm, IndexError, message);
        };
        let item = vm.root(items[position].get());
        if position + 1 == items.len() {
            this.shorten(position, vm);
        } else {
            this.splice(position, 1, 0, vm)?;
        }
        Ok(item)
    }

    fn remove(this: Handle<List>, item: Handle, vm: &mut Vm) -> Result<()> {
        match find(this.any(), item, 0..usize::MAX, RuntimeError, vm)? {
            Some(position) if position < this.view(vm).len() => this.splice(position, 1, 0, vm),
            // The comparison itself has removed it.
            Some(_) => Ok(()),
            None => raise!(vm, ValueError, "list.remove(x): x not in list"),
        }
    }

    #[name("clear")]
    fn remove_all(this: Handle<List>, vm: &mut Vm) {
        this.view(vm).clear();
    }

    fn copy<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        sequence::lengthened(this, items_of(this, vm).len(), vm)
    }

    fn reverse(this: Handle, vm: &mut Vm) {
        sequence::reverse(items_of(this, vm));
    }

    fn sort(
        this: Handle<List>,
        #[keyword_only] key: Option<Handle>,
        #[keyword_only]
        #[default(false)]
        reverse: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        this.sort(key, reverse, vm)
    }
}

impl Handle<'_, List> {
    pub fn insert(self, index: isize, item: Handle, vm: &mut Vm) -> Result<()> {
        let length = self.view(vm).len();
        let position = clamp_index(index, length).min(length);
        self.splice(position, 0, 1, vm)?;
        self.view(vm).items()[position].set(item);
        Ok(())
    }

    fn assign_slice(self, slice: Handle<Slice>, value: Handle, vm: &mut Vm) -> Result<()> {
        let bounds = slice.bounds(vm)?;
        let is_extended = bounds.is_extended();
        if !sequence::is_exact(value, vm) && !value.is_iterable(vm) {
            let message = packed!(if is_extended {
                "must assign iterable to extended slice"
            } else {
                "can only assign an iterable"
            });
            return raise!(vm, TypeError, message);
        }
        let is_ready = value != self && sequence::is_exact(value, vm);
        let source = if is_ready { value } else { value.to_list_by_iterator(vm)?.any() };
        let (span, count) = (bounds.within(self.view(vm).len()), items_of(source, vm).len());
        if !is_extended {
            self.splice(span.start, span.count, count, vm)?;
        } else if count != span.count {
            let template = packed!("attempt to assign sequence of size {} to extended slice of size {}");
            return raise!(vm, ValueError, template, count, span.count);
        }
        let (items, mut position) = (self.view(vm).items(), span.start);
        for item in items_of(source, vm) {
            items[position].copy_from(item);
            position = position.wrapping_add_signed(span.step);
        }
        Ok(())
    }

    fn delete_span(self, span: Span, vm: &mut Vm) -> Result<()> {
        let Some(gaps) = span.count.checked_sub(1) else { return Ok(()) };
        let stride = span.step.unsigned_abs();
        let mut kept = if span.step < 0 { span.start - gaps * stride } else { span.start };
        // The survivors between the doomed close up, which leaves the doomed as one run.
        let items = self.view(vm).items();
        for passed in 1..=gaps {
            Field::copy(&items[kept..kept + stride - 1], &items[kept + passed..]);
            kept += stride - 1;
        }
        self.splice(kept, span.count, 0, vm)
    }
}
