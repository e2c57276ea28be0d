//! The keys, values and items of a dict: their views and their iterators.

use super::proxy::MappingProxy;
use crate::heap::Entry;
use crate::prelude::*;
use crate::types::operators::nth_operation;
use crate::types::sequence_iterator::{Cursor, Item, Walk, cursor_type};
use crate::types::set::{SET, Set, comparisons};

#[object(DICT_KEYS)]
pub struct View {
    aspect: Raw<Option<&'static Aspect>>,
    dict: Field<Dict>,
}

pub static DICT_KEYS: NativeType = NativeType::new::<View>(&DICT_KEYS, "dict_keys").unhashable().methods(&[
    &DICT_KEYS_METHODS,
    &set_like::DICT_KEYS_METHODS,
    &comparisons::DICT_KEYS_METHODS,
    &algebra::DICT_KEYS_METHODS,
    &rare::DICT_KEYS_METHODS,
]);
pub static DICT_ITEMS: NativeType = NativeType::new::<View>(&DICT_ITEMS, "dict_items").unhashable().methods(&[
    &DICT_ITEMS_METHODS,
    &set_like::DICT_ITEMS_METHODS,
    &comparisons::DICT_ITEMS_METHODS,
    &algebra::DICT_ITEMS_METHODS,
    &rare::DICT_ITEMS_METHODS,
]);
pub static DICT_VALUES: NativeType =
    NativeType::new::<View>(&DICT_VALUES, "dict_values").methods(&[&DICT_VALUES_METHODS, &rare::DICT_VALUES_METHODS]);

cursor_type!(KEY_ITERATOR, KEY_ITERATOR_METHODS, "dict_keyiterator");
cursor_type!(VALUE_ITERATOR, VALUE_ITERATOR_METHODS, "dict_valueiterator");
cursor_type!(ITEM_ITERATOR, ITEM_ITERATOR_METHODS, "dict_itemiterator");
cursor_type!(REVERSE_KEY_ITERATOR, REVERSE_KEY_ITERATOR_METHODS, "dict_reversekeyiterator");
cursor_type!(REVERSE_VALUE_ITERATOR, REVERSE_VALUE_ITERATOR_METHODS, "dict_reversevalueiterator");
cursor_type!(REVERSE_ITEM_ITERATOR, REVERSE_ITEM_ITERATOR_METHODS, "dict_reverseitemiterator");

/// The keys, the values or the items.
pub struct Aspect {
    pub view: &'static NativeType,
    forward: &'static Walk,
    backward: &'static Walk,
}

macro_rules! aspect {
    ($view:ident, $forward:ident, $backward:ident, $part:expr, $($shortcut:tt)*) => {{
        static FORWARD: Walk = Walk::new(&$forward, |cursor, dict, vm| next(cursor, dict, $part, vm), remaining).$($shortcut)*;
        static BACKWARD: Walk = Walk::new(&$backward, |cursor, dict, vm| previous(cursor, dict, $part, vm), remaining);
        Aspect { view: &$view, forward: &FORWARD, backward: &BACKWARD }
    }};
}

pub static ASPECTS: [Aspect; 3] = [
    aspect!(DICT_KEYS, KEY_ITERATOR, REVERSE_KEY_ITERATOR, Part::Key, taking(take_key)),
    aspect!(DICT_VALUES, VALUE_ITERATOR, REVERSE_VALUE_ITERATOR, Part::Value, taking(take_value)),
    aspect!(DICT_ITEMS, ITEM_ITERATOR, REVERSE_ITEM_ITERATOR, Part::Both, with_pairs(take_pair)),
];
pub const KEYS: &Aspect = &ASPECTS[Part::Key as usize];
const VALUES: &Aspect = &ASPECTS[Part::Value as usize];
const ITEMS: &Aspect = &ASPECTS[Part::Both as usize];

#[derive(Clone, Copy)]
enum Part {
    Key,
    Value,
    Both,
}

impl Aspect {
    #[inline(never)]
    pub fn view_of_class<'s>(
        &'static self,
        class: &'static NativeType,
        dict: Handle<Dict>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, View>> {
        let made = vm.instantiate::<View>(class.handle(), 0)?;
        made.view(vm).aspect.set(Some(self));
        made.view(vm).dict.set(dict);
        Ok(made)
    }

    #[inline(never)]
    pub fn iterate<'s>(
        &'static self,
        dict: Handle<Dict>,
        backward: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        let (walk, start) = if backward { (self.backward, dict.view(vm).trim()) } else { (self.forward, 0) };
        let cursor = walk.start(dict.any(), start, vm)?;
        cursor.view(vm).expect_size(dict.view(vm).len());
        Ok(cursor)
    }
}

/// Leaves a hole, a change and the end to `next`.
#[outlined]
#[hot]
fn take_entry<'v>(cursor: &Cursor, dict: Value<'v>) -> Option<&'v Entry> {
    let dict = dict.view_as::<Dict>().filter(|dict| dict.len() == cursor.expected.get())?;
    let entry = dict.entries().get(cursor.position.get()).filter(|entry| entry.key.is_set())?;
    cursor.left.set(cursor.left.get().checked_sub(1)?);
    cursor.position.set(cursor.position.get() + 1);
    Some(entry)
}

#[hot]
fn take_key<'v>(cursor: &Cursor, dict: Value<'v>) -> Option<Value<'v>> {
    take_entry(cursor, dict)?.key.find()
}

#[hot]
fn take_value<'v>(cursor: &Cursor, dict: Value<'v>) -> Option<Value<'v>> {
    take_entry(cursor, dict)?.value.find()
}

#[hot]
fn take_pair(cursor: &Cursor, [key, value]: &[Field; 2]) -> Option<()> {
    let entry = take_entry(cursor, cursor.source.find()?)?;
    key.copy_from(&entry.key);
    value.copy_from(&entry.value);
    Some(())
}

#[outlined]
fn next<'s>(cursor: Handle<Cursor>, dict: Handle, part: Part, vm: &mut Vm<'s>) -> Item<'s> {
    let (at, Some(table)) = (&cursor.view(vm).position, dict.get(vm).view_as::<Dict>()) else { return Ok(None) };
    let position = table.next_position(at.get()).inspect(|position| at.set(position + 1));
    deliver(cursor, dict, position.unwrap_or(usize::MAX), part, vm)
}

#[inline(never)]
fn previous<'s>(cursor: Handle<Cursor>, dict: Handle, part: Part, vm: &mut Vm<'s>) -> Item<'s> {
    let (at, entries) = (&cursor.view(vm).position, dict.get(vm).view_as().map_or(&[][..], Dict::entries));
    let position = entries.iter().take(at.get()).rposition(|entry| entry.key.is_set()).inspect(|&found| at.set(found));
    deliver(cursor, dict, position.unwrap_or(usize::MAX), part, vm)
}

/// Part of the entry at `position`, which is past them all at the end, unless the dict has changed.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn deliver<'s>(cursor: Handle<Cursor>, dict: Handle, position: usize, part: Part, vm: &mut Vm<'s>) -> Item<'s> {
    let (cursor, Some(dict)) = (cursor.view(vm), dict.get(vm).view_as::<Dict>()) else { return Ok(None) };
    if !cursor.size_holds(dict.len()) {
        return raise!(vm, RuntimeError, "dictionary changed size during iteration");
    }
    let Some(entry) = dict.entries().get(position) else { return Ok(None) };
    let Some(left) = cursor.left.get().checked_sub(1) else {
        cursor.source.clear();
        return raise!(vm, RuntimeError, "dictionary keys changed during iteration");
    };
    cursor.left.set(left);
    Ok(Some(match part {
        Part::Key => vm.root_inline(entry.key.get()),
        Part::Value => vm.root_inline(entry.value.get()),
        Part::Both => vm.tuple_of(vm.root_few([entry.key.get(), entry.value.get()]))?.any(),
    }))
}

/// The dict whose keys iterating over a built-in object would give, or else its values.
pub fn keys_or_values(object: Value<'_>) -> Option<(&Dict, bool)> {
    let Some(view) = object.view_as::<View>() else { return Some((object.view_as()?, false)) };
    let aspect = view.aspect.get().filter(|&aspect| !core::ptr::eq(aspect, ITEMS))?;
    Some((view.dict.view()?, core::ptr::eq(aspect, VALUES)))
}

fn remaining<'s>(cursor: Handle<Cursor>, dict: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    cursor.left_if_size_is(dict.get(vm).view_as::<Dict>().map_or(0, Dict::len), vm)
}

impl Handle<'_, View> {
    fn dict<'s>(self, vm: &Vm<'s>) -> Handle<'s, Dict> {
        vm.root_field(&self.view(vm).dict).expect("a view has a dict")
    }

    /// `item in self`, for the keys or the items.
    pub fn has(self, item: Handle, vm: &mut Vm) -> Result<bool> {
        let dict = self.dict(vm);
        if shows(self.any(), KEYS, vm) {
            return Ok(dict.find(item, vm)?.is_some());
        }
        let Some([key, value]) = item.get(vm).view_as::<Tuple>().map(Tuple::items) else { return Ok(false) };
        let (key, value) = (vm.root(key.get()), vm.root(value.get()));
        dict.find(key, vm)?.map_or(Ok(false), |found| found.equals(value, vm))
    }

    pub fn iterate<'s>(self, backward: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        self.view(vm).aspect.get().unwrap_or(KEYS).iterate(self.dict(vm), backward, vm)
    }
}

#[outlined]
fn shows(object: Handle, aspect: &Aspect, vm: &Vm) -> bool {
    object.get(vm).view_as::<View>().and_then(|view| view.aspect.get()).is_some_and(|own| core::ptr::eq(own, aspect))
}

pub fn is_set_like_view(object: Handle, vm: &Vm) -> bool {
    object.is::<View>() && !shows(object, VALUES, vm)
}

#[methods(DICT_KEYS, DICT_VALUES, DICT_ITEMS)]
impl View {
    fn __len__(this: Handle<View>, vm: &mut Vm) -> usize {
        this.dict(vm).view(vm).len()
    }

    fn __iter__<'s>(this: Handle<View>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        this.iterate(false, vm)
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.guarded_repr(
            packed!("..."),
            &mut |out, vm| out.push_message("{t}({r})", &[this.into(), this.to_list(vm)?.into()], vm),
            vm,
        )
    }
}

mod set_like {
    use super::*;

    #[methods(DICT_KEYS, DICT_ITEMS)]
    impl View {
        fn __contains__(this: Handle<View>, item: Handle, vm: &mut Vm) -> Result<bool> {
            this.has(item, vm)
        }
    }
}

/// What few programs ask of a view.
mod rare {
    use super::*;

    #[methods(DICT_KEYS, DICT_VALUES, DICT_ITEMS)]
    impl View {
        fn __reversed__<'s>(this: Handle<View>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
            this.iterate(true, vm)
        }

        #[getter]
        fn mapping<'s>(this: Handle<View>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            MappingProxy::create(this.dict(vm).any(), vm)
        }
    }
}

/// The operators that keys and items share with sets.
mod algebra {
    use super::*;

    /// `left op right`, where one is a view and the other is any iterable.
    fn combine<'s>(left: Handle, op: BinaryOp, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
        let result = Set::create(&SET, None, vm)?;
        // The keys of a dict come with their hashes.
        let keys = left.cast::<View>().filter(|_| shows(left, KEYS, vm)).map(|view| view.dict(vm).any());
        if op == BinaryOp::Xor && shows(left, ITEMS, vm) && shows(right, ITEMS, vm) {
            // Items that both have need not be hashable.
            add_where(result, right, left, false, vm)?;
            add_where(result, left, right, false, vm)?;
        } else if op == BinaryOp::And {
            let (searched, walked) = choose_sides(left, right, vm)?;
            add_where(result, walked, searched, true, vm)?;
        } else {
            result.insert_all(keys.filter(|dict| dict.is_exactly(Dict::native())).unwrap_or(left), vm)?;
            result.apply(op, right, vm)?;
        }
        Ok(result)
    }

    /// Which operand to search and which to walk, to find what they have in common.
    fn choose_sides<'a>(left: Handle<'a>, right: Handle<'a>, vm: &mut Vm) -> Result<(Handle<'a>, Handle<'a>)> {
        let (view, other) = if is_set_like_view(left, vm) { (left, right) } else { (right, left) };
        let is_set = other.is_exactly(&SET);
        let is_larger =
            (is_set || is_set_like_view(other, vm)) && other.len(vm)? + usize::from(is_set) > view.len(vm)?;
        Ok(if is_larger { (other, view) } else { (view, other) })
    }

    fn add_where(result: Handle<Set>, walked: Handle, searched: Handle, is_there: bool, vm: &mut Vm) -> Result<()> {
        walked.for_each(
            |item, vm| if searched.contains(item, vm)? == is_there { result.insert(item, vm) } else { Ok(()) },
            vm,
        )
    }

    #[methods(DICT_KEYS, DICT_ITEMS)]
    impl View {
        fn isdisjoint(this: Handle, other: Handle, vm: &mut Vm) -> Result<bool> {
            let (searched, walked) = choose_sides(this, other, vm)?;
            Ok(!walked.any_item(&mut |item, vm| searched.contains(item, vm), vm)?)
        }

        #[name("__or__ __ror__ __and__ __rand__ __sub__ __rsub__ __xor__ __rxor__")]
        fn operate<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
            let (left, op, right) = nth_operation(which, this, other);
            combine(left, op, right, vm)
        }
    }
}
