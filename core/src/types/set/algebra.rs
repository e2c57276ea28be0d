//! Union, intersection, difference and inclusion.
//!
//! Which operand is walked, and whether a result starts as a copy, decide the order of its keys. Those
//! choices are CPython's.

use super::hashed::{any_unsettled, for_each_hashed, table_size};
use super::{FROZENSET, SET, Set};
use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::dict::hash_of;
use crate::types::dict::views::is_set_like_view;
use crate::types::range::refuse_absurd_range;

impl Set {
    /// Exactly a set or a frozenset, with the items of `iterable`.
    pub fn create<'s>(
        class: &'static NativeType,
        iterable: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Set>> {
        let made = vm.instantiate::<Set>(class.handle(), 0)?;
        iterable.map_or(Ok(()), |iterable| made.insert_all(iterable, vm)).map(|()| made)
    }
}

impl Handle<'_, Set> {
    #[inline]
    pub fn insert(self, item: Handle, vm: &mut Vm) -> Result<()> {
        self.insert_hashed(item, hash_of(item, vm)?, vm)
    }

    /// `self.update(iterable)`
    pub fn insert_all(self, iterable: Handle, vm: &mut Vm) -> Result<()> {
        refuse_absurd_range(iterable, vm)?;
        if iterable == self || self.prepare_for(table_size(iterable, vm).unwrap_or(0), as_set(iterable), vm)? {
            return Ok(());
        }
        let settles = |item: Value, hash, vm: &Vm| self.view(vm).try_insert(item, hash, vm);
        let mut insert = |item: Handle, hash, vm: &mut Vm| self.insert_hashed(item, hash, vm).map(|()| false);
        any_unsettled(iterable, settles, &mut insert, vm).map(drop)
    }

    #[inline]
    pub(super) fn has_hashed(self, item: Handle, hash: isize, vm: &mut Vm) -> Result<bool> {
        Ok(self.locate(item, hash, vm)?.0)
    }

    /// False if the item was not there.
    pub(super) fn remove_hashed(self, item: Handle, hash: isize, vm: &mut Vm) -> Result<bool> {
        let (is_there, slot) = self.locate(item, hash, vm)?;
        if is_there {
            self.view(vm).vacate(slot);
        }
        Ok(is_there)
    }

    /// A set or a frozenset, as this is, with the items of `iterable`.
    pub(super) fn sibling<'s>(self, iterable: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
        let is_plain = SPEED_OVER_SIZE && self.is_exactly(&SET);
        let class = if is_plain || self.is_instance_of(SET.handle(), vm) { &SET } else { &FROZENSET };
        Set::create(class, iterable, vm)
    }

    /// `self op other` for `|`, `&`, `-` and `^`, where `other` is any iterable.
    pub fn combine<'s>(self, op: BinaryOp, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Set>> {
        let (this, length) = (self.any(), self.view(vm).len());
        match (op, as_set(other)) {
            (BinaryOp::And, _) if other == self => self.sibling(Some(this), vm),
            (BinaryOp::And, Some(larger)) if larger.view(vm).len() > length => self.select(this, larger, true, vm),
            (BinaryOp::And, _) => self.select(other, self, true, vm),
            (BinaryOp::Subtract, Some(other)) if length / 4 <= other.view(vm).len() => {
                self.select(this, other, false, vm)
            }
            (BinaryOp::Subtract, None) if table_size(other, vm).is_some_and(|size| length / 4 <= size) => {
                let excluded = self.sibling(Some(other), vm)?;
                self.select(this, excluded, false, vm)
            }
            _ => {
                let (first, second) = if op == BinaryOp::Xor { (other, this) } else { (this, other) };
                let result = self.sibling(Some(first), vm)?;
                if op != BinaryOp::Or || other != self {
                    result.apply(op, second, vm)?;
                }
                Ok(result)
            }
        }
    }

    /// A sibling with those items of `walked` that are in `searched`, or those that are not.
    fn select<'s>(
        self,
        walked: Handle,
        searched: Handle<Set>,
        is_there: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Set>> {
        let result = self.sibling(None, vm)?;
        let mut consider = |item: Handle, hash, vm: &mut Vm| {
            if searched.has_hashed(item, hash, vm)? != is_there {
                return Ok(false);
            }
            result.insert_hashed(item, hash, vm)?;
            // An intersection is complete once it has all of one operand.
            Ok(is_there && result.view(vm).len() >= searched.view(vm).len())
        };
        let settles = |item: Value, hash, vm: &Vm| {
            let (result, searched) = (result.view(vm), searched.view(vm));
            let may_be_last = is_there && result.len() + 1 >= searched.len();
            searched
                .try_find(item, hash, vm)
                .is_some_and(|found| found != is_there || !may_be_last && result.try_insert(item, hash, vm))
        };
        any_unsettled(walked, settles, &mut consider, vm).map(|_| result)
    }

    /// `self op= other`, where `other` is any iterable.
    pub fn apply(self, op: BinaryOp, other: Handle, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| match op {
            BinaryOp::Or => self.insert_all(other, vm),
            BinaryOp::And => self.combine(op, other, vm).map(|common| self.view(vm).adopt(common.view(vm))),
            _ if other == self => {
                self.view(vm).clear();
                Ok(())
            }
            BinaryOp::Subtract => {
                let is_vast = as_set(other).is_some_and(|other| other.view(vm).len() / 8 > self.view(vm).len());
                let other = if is_vast { self.combine(BinaryOp::And, other, vm)?.any() } else { other };
                for_each_hashed(other, |item, hash, vm| self.remove_hashed(item, hash, vm).map(drop), vm)?;
                self.tidy(vm)
            }
            _ => {
                let distinct =
                    if table_size(other, vm).is_some() { other } else { self.sibling(Some(other), vm)?.any() };
                let toggle = |item: Handle, hash, vm: &mut Vm| {
                    if self.remove_hashed(item, hash, vm)? { Ok(()) } else { self.insert_hashed(item, hash, vm) }
                };
                for_each_hashed(distinct, toggle, vm)
            }
        })
    }

    /// Whether any item of `iterable` is in this set, or whether any is not.
    pub(super) fn finds_any(self, iterable: Handle, is_there: bool, vm: &mut Vm) -> Result<bool> {
        let settles = |item: Value, hash, vm: &Vm| self.view(vm).try_find(item, hash, vm) == Some(!is_there);
        any_unsettled(iterable, settles, &mut |item, hash, vm| Ok(self.has_hashed(item, hash, vm)? == is_there), vm)
    }
}

/// Compares by inclusion two sets, or a dict's view with a set or another view.
pub fn compare<'s>(left: Handle, op: CompareOp, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if !(as_set(right).is_some() || is_set_like_view(left, vm) && is_set_like_view(right, vm)) {
        return Ok(Handle::NOT_IMPLEMENTED);
    }
    let wanted = op != CompareOp::NotEqual;
    let op = if wanted { op } else { CompareOp::Equal };
    let (inner, outer) =
        if matches!(op, CompareOp::Greater | CompareOp::GreaterEqual) { (right, left) } else { (left, right) };
    let holds = op.holds(size(left, vm)?.cmp(&size(right, vm)?))
        && !match as_set(inner).and(as_set(outer)) {
            Some(outer) => outer.finds_any(inner, false, vm)?,
            None => inner.any_item(&mut |item, vm| Ok(!outer.contains(item, vm)?), vm)?,
        };
    Ok(Handle::bool(holds == wanted))
}

/// The length of a set or a view. A subclass of `set` has no say in it.
#[outlined]
fn size(collection: Handle, vm: &mut Vm) -> Result<usize> {
    table_size(collection, vm).map_or_else(|| collection.len(vm), Ok)
}

/// `cast`, with one copy in flash for its many callers.
#[outlined]
pub(super) fn as_set(object: Handle<'_>) -> Option<Handle<'_, Set>> {
    object.cast()
}
