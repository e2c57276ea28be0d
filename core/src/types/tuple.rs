//! `tuple`

use crate::features::{WHOLE_LANGUAGE, when};
use crate::heap::RomEmpty;
use crate::object::protocol::TupleHasher;
use crate::object::protocol::Visitor;
use crate::prelude::*;
use crate::types::sequence::{self, count_ahead, items_of, optional_iterable, take_forward};
use crate::types::sequence_iterator::{Cursor, Walk, cursor_type};

#[object(TUPLE, values)]
pub struct Tuple {}

pub static TUPLE: NativeType =
    NativeType::new::<Tuple>(&TUPLE, "tuple").matches_sequence().subclassable().sequence_operators().methods(&[
        &TUPLE_METHODS,
        when(WHOLE_LANGUAGE, &pickling::TUPLE_METHODS),
        &sequence::TUPLE_METHODS,
        &sequence::plain::TUPLE_METHODS,
        &sequence::comparisons::TUPLE_METHODS,
        when(WHOLE_LANGUAGE, &crate::types::sequence::generic::TUPLE_METHODS),
    ]);

cursor_type!(TUPLE_ITERATOR, TUPLE_ITERATOR_METHODS, "tuple_iterator");

static FORWARD: Walk = Walk::new(&TUPLE_ITERATOR, sequence::end, count_ahead).taking(take_forward);

static EMPTY: RomEmpty<Tuple> = RomEmpty::new(&TUPLE);

impl Tuple {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

#[methods(TUPLE)]
impl Tuple {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let exact = match optional_iterable(class, &TUPLE, names::__init__, &args, vm)? {
            Some(iterable) => iterable.to_tuple(vm)?,
            None => vm.new_unfilled_tuple(0)?,
        };
        if class == TUPLE.value() { Ok(exact) } else { exact.as_instance_of(class, vm) }
    }

    fn __iter__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        FORWARD.start(this, 0, vm)
    }

    fn __hash__(this: Handle<Tuple>, vm: &mut Vm) -> Result<isize> {
        this.hash_of_items(vm)
    }
}

/// Given an item of a new tuple, gives what is to take its place.
pub type Replacer<'f> = &'f mut dyn for<'s> FnMut(Handle, &mut Vm<'s>) -> Result<Handle<'s>>;

impl Handle<'_, Tuple> {
    /// A copy whose class is a subclass.
    #[outlined]
    pub fn as_instance_of<'s>(self, class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let made = vm.instantiate::<Tuple>(class, self.view(vm).len())?;
        Field::copy(made.view(vm).items(), self.view(vm).items());
        Ok(made)
    }

    /// Whether `test` holds for any item. Unlike iterating, it makes nothing and heeds no subclass. It lets Ctrl-C in.
    #[inline(always)]
    pub fn any_member(self, test: &mut impl FnMut(Handle, &mut Vm) -> Result<bool>, vm: &mut Vm) -> Result<bool> {
        self.visit_members(test, vm)
    }

    #[inline(never)]
    fn visit_members(self, test: &mut dyn Visitor<bool>, vm: &mut Vm) -> Result<bool> {
        for index in 0..self.view(vm).len() {
            vm.poll()?;
            if vm.scope(|vm| test.visit(vm.root(self.view(vm).items()[index].get()), vm))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Calls `visit` with each item, in the same way.
    #[inline(always)]
    pub fn each_member(self, visit: &mut impl FnMut(Handle, &mut Vm) -> Result<()>, vm: &mut Vm) -> Result<()> {
        self.any_member(&mut |item, vm| visit(item, vm).map(|()| false), vm).map(drop)
    }

    pub fn hash_of_items(self, vm: &mut Vm) -> Result<isize> {
        vm.check_stack(" while hashing")?;
        let (mut hasher, mut position) = (TupleHasher::START, 0);
        while let Some(hash) = vm.scope(|vm| Some(vm.root(self.view(vm).items().get(position)?.get()).hash(vm))) {
            hasher.add(hash?);
            // A tuple may hold the same one twice at each of many levels.
            vm.poll()?;
            position += 1;
        }
        Ok(hasher.finish())
    }

    /// Sets the items of a tuple that Python has not seen yet, each in a scope of its own.
    #[inline(never)]
    pub fn replace_each(self, replacement: Replacer, vm: &mut Vm) -> Result<()> {
        for position in 0..self.view(vm).len() {
            vm.scope(|vm| {
                let made = replacement(vm.load(&self.view(vm).items()[position]), vm)?;
                self.view(vm).items()[position].set(made);
                Ok(())
            })?;
        }
        Ok(())
    }
}

mod pickling {
    use super::*;

    #[methods(TUPLE)]
    impl Tuple {
        fn __getnewargs__<'s>(this: Handle<Tuple>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
            let exact = sequence::lengthened(this.any(), this.view(vm).len(), vm)?;
            vm.new_tuple(&[exact])
        }
    }
}

impl<'s> Vm<'s> {
    /// A tuple whose items the caller sets before Python sees it.
    #[inline]
    pub fn new_unfilled_tuple(&mut self, length: usize) -> Result<Handle<'s, Tuple>> {
        if length == 0 { Ok(self.root(EMPTY.value())) } else { self.allocate_with_tail(length) }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn new_tuple(&mut self, items: &[Handle]) -> Result<Handle<'s, Tuple>> {
        let tuple = self.new_unfilled_tuple(items.len())?;
        tuple.view(self).items().iter().zip(items).for_each(|(slot, &item)| slot.set(item));
        Ok(tuple)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[hot]
    pub fn tuple_of(&mut self, items: Handles) -> Result<Handle<'s, Tuple>> {
        if !items.is_empty()
            && let Some(tuple) = self.try_copy_of(items)
        {
            return Ok(tuple);
        }
        let tuple = self.new_unfilled_tuple(items.len())?;
        Field::copy(tuple.view(self).items(), items.fields(self));
        Ok(tuple)
    }
}

impl<'v> Value<'v> {
    /// The items of a list or a tuple, or of an instance of a subclass.
    #[inline]
    #[hot]
    pub fn sequence_items(self) -> Option<&'v [Field]> {
        match self.view_as::<List>() {
            Some(list) => Some(list.items()),
            None => Some(self.view_as::<Tuple>()?.items()),
        }
    }

    /// The items of exactly a list or a tuple.
    #[inline(always)]
    pub fn exact_sequence_items(self) -> Option<&'v [Field]> {
        match self.view_exact::<List>() {
            Some(list) => Some(list.items()),
            None => Some(self.view_exact::<Tuple>()?.items()),
        }
    }
}

impl Handle<'_> {
    /// `tuple(self)`
    pub fn to_tuple<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        if let Some(tuple) = self.get(vm).view_exact::<Tuple>() {
            return Ok(vm.root(tuple.value()));
        }
        vm.escape(|vm| {
            let list = if self.is_exactly(List::native()) { self } else { self.to_list(vm)?.any() };
            let tuple = vm.new_unfilled_tuple(items_of(list, vm).len())?;
            Field::copy(tuple.view(vm).items(), items_of(list, vm));
            Ok(tuple)
        })
    }
}
