//! `set` and `frozenset`

mod algebra;
mod hashed;
mod table;

use algebra::as_set;
pub use algebra::compare;
pub use hashed::for_each_hashed;
pub use table::Set;

use crate::features::{SPEED_OVER_SIZE, WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::dict::hash_of;
use crate::types::dict::views::{DICT_ITEMS, DICT_KEYS};
use crate::types::operators::{SET_OPERATIONS, nth_comparison, nth_operation};
use crate::types::sequence::{optional_iterable, push_items};
use crate::types::sequence_iterator::{Cursor, Walk, cursor_type};

pub static SET: NativeType =
    NativeType::new::<Set>(&SET, "set").subclassable().weakly_referable().unhashable().methods(&[
        &mutable::SET_METHODS,
        &SET_METHODS,
        &comparisons::SET_METHODS,
        when(WHOLE_LANGUAGE, &crate::types::sequence::generic::SET_METHODS),
        #[cfg(feature = "module-support")]
        &crate::types::reduction::SET_METHODS,
    ]);
pub static FROZENSET: NativeType =
    NativeType::new::<Set>(&FROZENSET, "frozenset").subclassable().weakly_referable().methods(&[
        &frozen::FROZENSET_METHODS,
        &FROZENSET_METHODS,
        &comparisons::FROZENSET_METHODS,
        when(WHOLE_LANGUAGE, &crate::types::sequence::generic::FROZENSET_METHODS),
        #[cfg(feature = "module-support")]
        &crate::types::reduction::FROZENSET_METHODS,
    ]);

cursor_type!(SET_ITERATOR, SET_ITERATOR_METHODS, "set_iterator");

static BY_SLOT: Walk = Walk::new(&SET_ITERATOR, end_or_refuse, remaining).taking(take_key);

pub mod comparisons {
    use super::*;

    #[methods(SET, FROZENSET, DICT_KEYS, DICT_ITEMS)]
    impl Set {
        #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
        fn compare<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            algebra::compare(this, nth_comparison(which), other, vm)
        }
    }
}

fn take_key<'v>(cursor: &Cursor, set: Value<'v>) -> Option<Value<'v>> {
    let set = set.view_as::<Set>().filter(|set| set.len() == cursor.expected.get())?;
    let (slot, key) = set.first_key_from(cursor.position.get())?;
    cursor.position.set(slot + 1);
    cursor.left.set(cursor.left.get().saturating_sub(1));
    Some(key)
}

fn end_or_refuse<'s>(cursor: Handle<Cursor>, set: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let holds = cursor.view(vm).size_holds(set.get(vm).view_as::<Set>().map_or(0, Set::len));
    if holds { Ok(None) } else { raise!(vm, RuntimeError, "Set changed size during iteration") }
}

fn remaining<'s>(cursor: Handle<Cursor>, set: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    cursor.left_if_size_is(set.get(vm).view_as::<Set>().map_or(0, Set::len), vm)
}

/// A hash of the keys that does not depend on their order. It has CPython's value, as tuples' hashes have.
fn hash_of_keys(set: &Set, vm: &Vm) -> isize {
    let (mut state, mut next) = ((set.len() + 1).wrapping_mul(1_927_868_237), 0);
    while let Some((_, hash)) = set.next_key(&mut next, vm) {
        state ^= (hash as usize ^ 89_869_747 ^ (hash as usize) << 16).wrapping_mul(3_644_798_167);
    }
    match (state ^ state >> 11 ^ state >> 25).wrapping_mul(69_069).wrapping_add(907_133_923) as isize {
        -1 => 590_923_713,
        hash => hash,
    }
}

/// The hash by which to look an item up. A set is looked up as the frozenset that equals it.
#[inline]
fn lookup_hash(item: Handle, vm: &mut Vm) -> Result<isize> {
    match (hash_of(item, vm), item.cast::<Set>()) {
        (Err(_), Some(set)) => vm.catch(TypeError).map(|()| hash_of_keys(set.view(vm), vm)),
        (hash, _) => hash,
    }
}

impl Handle<'_, Set> {
    /// `item in self`
    pub fn has(self, item: Handle, vm: &mut Vm) -> Result<bool> {
        self.has_hashed(item, lookup_hash(item, vm)?, vm)
    }

    fn combine_all<'s>(self, op: BinaryOp, others: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
        let Some(first) = others.get(0) else { return self.sibling(Some(self.any()), vm) };
        let result = self.combine(op, first, vm)?;
        result.apply_all(op, others.skip(1), vm).map(|()| result)
    }

    fn apply_all(self, op: BinaryOp, others: Handles, vm: &mut Vm) -> Result<()> {
        others.iter().try_for_each(|other| self.apply(op, other, vm))
    }
}

#[methods(SET, FROZENSET)]
impl Set {
    fn __repr__<'s>(this: Handle<Set>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if this.view(vm).is_empty() {
            return message!(vm, "{t}()", this);
        }
        let is_plain = this.is_exactly(&SET);
        let mut write = |out: &Builder, vm: &mut Vm| {
            out.push_message(if is_plain { "{" } else { "{t}({" }, &[this.into()], vm)?;
            push_items(out, this.to_list(vm)?.any(), vm)?;
            out.push(if is_plain { b"}" } else { b"})" }, vm)
        };
        this.guarded_repr(packed!("{t}(...)"), &mut write, vm)
    }

    fn __len__(this: Handle<Set>, vm: &mut Vm) -> usize {
        this.view(vm).len()
    }

    fn __contains__(this: Handle<Set>, item: Handle, vm: &mut Vm) -> Result<bool> {
        this.has(item, vm)
    }

    fn __iter__<'s>(this: Handle<Set>, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let cursor = BY_SLOT.start(this.any(), 0, vm)?;
        cursor.view(vm).expect_size(this.view(vm).len());
        Ok(cursor)
    }

    fn copy<'s>(this: Handle<Set>, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
        if this.is_exactly(&FROZENSET) { Ok(vm.root(this.get(vm))) } else { this.sibling(Some(this.any()), vm) }
    }

    fn isdisjoint(this: Handle<Set>, other: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(!match as_set(other).filter(|other| other.view(vm).len() > this.view(vm).len()) {
            Some(larger) => larger.finds_any(this.any(), true, vm)?,
            None => this.finds_any(other, true, vm)?,
        })
    }

    fn issubset(this: Handle<Set>, other: Handle, vm: &mut Vm) -> Result<bool> {
        if SPEED_OVER_SIZE && let Some(outer) = as_set(other) {
            let may_fit = this.view(vm).len() <= outer.view(vm).len();
            return Ok(outer == this || may_fit && !outer.finds_any(this.any(), false, vm)?);
        }
        Ok(this.combine(BinaryOp::And, other, vm)?.view(vm).len() == this.view(vm).len())
    }

    fn issuperset(this: Handle<Set>, other: Handle, vm: &mut Vm) -> Result<bool> {
        Ok(!this.finds_any(other, false, vm)?)
    }

    fn symmetric_difference<'s>(this: Handle<Set>, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
        this.combine(BinaryOp::Xor, other, vm)
    }

    #[name("union intersection difference")]
    fn combine<'s>(
        this: Handle<Set>,
        #[which] which: usize,
        others: Handles,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Set>> {
        this.combine_all(SET_OPERATIONS[which % 4], others, vm)
    }

    #[name("__or__ __ror__ __and__ __rand__ __sub__ __rsub__ __xor__ __rxor__")]
    fn operate<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (left, op, right) = nth_operation(which, this, other);
        match as_set(left) {
            Some(left) if as_set(right).is_some() => left.combine(op, right, vm).map(Handle::any),
            _ => Ok(Handle::NOT_IMPLEMENTED),
        }
    }
}

mod frozen {
    use super::*;

    struct Frozen;

    #[methods(FROZENSET)]
    impl Frozen {
        fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let iterable = optional_iterable(class, &FROZENSET, names::__init__, &args, vm)?;
            if let Some(same) = iterable.filter(|given| given.is_exactly(&FROZENSET) && class == FROZENSET.value()) {
                return Ok(vm.root(same.get(vm)));
            }
            let made = vm.instantiate::<Set>(class, 0)?;
            iterable.map_or(Ok(()), |iterable| made.insert_all(iterable, vm)).map(|()| made.any())
        }

        fn __hash__(this: Handle<Set>, vm: &mut Vm) -> isize {
            let set = this.view(vm);
            if set.memo.get() == 0 {
                set.memo.set(hash_of_keys(set, vm) as usize);
            }
            set.memo.get() as isize
        }
    }
}

mod mutable {
    use super::*;

    struct Mutable;

    #[methods(SET)]
    impl Mutable {
        fn __new__<'s>(class: Handle<Type>, _rest: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
            vm.instantiate(class, 0)
        }

        fn __init__(this: Handle<Set>, iterable: Option<Handle>, vm: &mut Vm) -> Result<()> {
            this.view(vm).clear();
            iterable.map_or(Ok(()), |iterable| this.insert_all(iterable, vm))
        }

        fn add(this: Handle<Set>, item: Handle, vm: &mut Vm) -> Result<()> {
            this.insert(item, vm)
        }

        #[name("discard remove")]
        fn remove(this: Handle<Set>, #[which] which: usize, item: Handle, vm: &mut Vm) -> Result<()> {
            let may_be_absent = which == 0;
            if this.remove_hashed(item, lookup_hash(item, vm)?, vm)? || may_be_absent {
                Ok(())
            } else {
                Err(vm.raise_with(KeyError, item))
            }
        }

        fn pop<'s>(this: Handle<Set>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let set = this.view(vm);
            if set.is_empty() {
                return raise!(vm, KeyError, "pop from an empty set");
            }
            let mut next = set.memo.get() & set.mask();
            loop {
                if let Some((key, _)) = set.next_key(&mut next, vm) {
                    set.vacate(next - 1);
                    set.memo.set(next);
                    return Ok(vm.root(key));
                }
                next = 0;
            }
        }

        fn clear(this: Handle<Set>, vm: &mut Vm) {
            this.view(vm).clear();
        }

        #[name("update intersection_update difference_update")]
        fn update(this: Handle<Set>, #[which] which: usize, others: Handles, vm: &mut Vm) -> Result<()> {
            this.apply_all(SET_OPERATIONS[which % 4], others, vm)
        }

        #[name("__ior__ __iand__ __isub__ __ixor__")]
        fn operate<'a>(this: Handle<'a, Set>, #[which] which: usize, other: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
            if as_set(other).is_some() {
                this.apply(SET_OPERATIONS[which % 4], other, vm).map(|()| this.any())
            } else {
                Ok(Handle::NOT_IMPLEMENTED)
            }
        }

        fn symmetric_difference_update(this: Handle<Set>, other: Handle, vm: &mut Vm) -> Result<()> {
            this.apply(BinaryOp::Xor, other, vm)
        }
    }
}
