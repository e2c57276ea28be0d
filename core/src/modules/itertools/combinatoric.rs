//! `product`, `permutations` and the two kinds of combinations.
//!
//! Each keeps a row of positions in its pools, and gives the rows in lexicographic order. They differ only in
//! how one row leads to the next.

use super::tool;
use crate::prelude::*;
use crate::types::int::INT;
use crate::types::sequence::reverse;

/// The tail is the positions. A permutation has all those of its pool there, with the unused ones last, in order.
#[object(PRODUCT, values)]
pub struct Choice {
    width: Raw<usize>,
    has_begun: Raw<bool>,
    /// A tuple of tuples, which the columns take in turn. Unset at the end.
    pools: Field<Tuple>,
}

tool!(PRODUCT, "product", Choice, PRODUCT_METHODS, PRODUCT_METHODS);
tool!(PERMUTATIONS, "permutations", Choice, PERMUTATIONS_METHODS, PERMUTATIONS_METHODS);
tool!(COMBINATIONS, "combinations", Choice, COMBINATIONS_METHODS, COMBINATIONS_METHODS);
tool!(
    COMBINATIONS_WITH_REPLACEMENT,
    "combinations_with_replacement",
    Choice,
    COMBINATIONS_WITH_REPLACEMENT_METHODS,
    COMBINATIONS_WITH_REPLACEMENT_METHODS
);

impl Choice {
    fn pool(&self, column: usize) -> &[Field] {
        let pools = self.pools.view().map_or(&[][..], Tuple::items);
        let pool =
            if column < pools.len() { pools.get(column) } else { column.checked_rem(pools.len()).map(|at| &pools[at]) };
        pool.and_then(|pool| pool.get().sequence_items()).unwrap_or(&[])
    }

    fn position(&self, column: usize) -> usize {
        self.items()[column].get().as_small().unwrap_or(0) as usize
    }

    /// Sets the positions from `column` on to `first`, and then each to `rise` more.
    fn set_from(&self, column: usize, first: usize, rise: usize) {
        for (offset, slot) in self.items()[column..].iter().enumerate() {
            slot.set(Value::wrapping_small((first + offset * rise) as isize));
        }
    }

    fn next_product(&self) -> Option<()> {
        let column = (0..self.width.get()).rfind(|&column| self.position(column) + 1 < self.pool(column).len())?;
        self.set_from(column, self.position(column) + 1, 0);
        self.set_from(column + 1, 0, 0);
        Some(())
    }

    /// `rise` is 1, or 0 if an item may be chosen again.
    fn next_combination(&self, rise: usize) -> Option<()> {
        let (width, size) = (self.width.get(), self.pool(0).len());
        let column = (0..width).rfind(|&column| self.position(column) + 1 + (width - 1 - column) * rise < size)?;
        self.set_from(column, self.position(column) + 1, rise);
        Some(())
    }

    fn next_permutation(&self) -> Option<()> {
        // With the unused positions in falling order, this is the last full permutation that begins with this row.
        let positions = self.items();
        reverse(&positions[self.width.get()..]);
        let column = (1..positions.len()).rfind(|&next| self.position(next - 1) < self.position(next))? - 1;
        let successor = (column..positions.len()).rfind(|&other| self.position(other) > self.position(column))?;
        positions[column].swap(&positions[successor]);
        reverse(&positions[column + 1..]);
        Some(())
    }
}

/// No pools make an iterator that has ended.
fn create<'s>(
    class: Handle<Type>,
    pools: Option<Handle<Tuple>>,
    [width, positions, rise]: [usize; 3],
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Choice>> {
    let made = vm.instantiate::<Choice>(class, if pools.is_some() { positions } else { 0 })?;
    let choice = made.view(vm);
    choice.width.set(width);
    choice.pools.set_or_clear(pools);
    choice.set_from(0, 0, rise);
    Ok(made)
}

fn from_one_pool<'s>(
    class: Handle<Type>,
    pool: Handle<Tuple>,
    width: isize,
    [positions, rise]: [usize; 2],
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Choice>> {
    let Ok(width) = usize::try_from(width) else { return raise!(vm, ValueError, "r must be non-negative") };
    let needed = if rise == 0 { width.min(1) } else { width };
    let pools = Some(vm.new_tuple(&[pool.any()])?).filter(|_| needed <= pool.view(vm).len());
    create(class, pools, [width, positions, rise], vm)
}

fn next_row<'s>(
    this: Handle<Choice>,
    advance: fn(&Choice) -> Option<()>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s, Tuple>>> {
    let choice = this.view(vm);
    if !choice.pools.is_set() || choice.has_begun.get() && advance(choice).is_none() {
        choice.pools.clear();
        return Ok(None);
    }
    choice.has_begun.set(true);
    let row = vm.new_unfilled_tuple(choice.width.get())?;
    let choice = this.view(vm);
    for (column, slot) in row.view(vm).items().iter().enumerate() {
        slot.copy_from(&choice.pool(column)[choice.position(column)]);
    }
    Ok(Some(row))
}

struct Product;

#[methods(PRODUCT)]
impl Product {
    fn __new__<'s>(
        class: Handle<Type>,
        iterables: Handles,
        #[keyword_only]
        #[default(1)]
        repeat: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Choice>> {
        let Ok(repeat) = usize::try_from(repeat) else {
            return raise!(vm, ValueError, "repeat argument cannot be negative");
        };
        let iterables = if repeat == 0 { Handles::EMPTY } else { iterables };
        let width = iterables.len().saturating_mul(repeat);
        if width > isize::MAX as usize / size_of::<usize>() {
            return raise!(vm, OverflowError, "repeat argument too large");
        }
        let (pools, mut has_empty) = (vm.new_unfilled_tuple(iterables.len())?, false);
        for (number, iterable) in iterables.iter().enumerate() {
            vm.scope(|vm| {
                let pool = iterable.to_tuple(vm)?;
                has_empty |= pool.view(vm).is_empty();
                pools.view(vm).items()[number].set(pool);
                Ok(())
            })?;
        }
        create(class, (!has_empty).then_some(pools), [width, width, 0], vm)
    }

    fn __next__<'s>(this: Handle<Choice>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        next_row(this, Choice::next_product, vm)
    }
}

struct Permutations;

#[methods(PERMUTATIONS)]
impl Permutations {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] r: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Choice>> {
        let pool = iterable.to_tuple(vm)?;
        let size = pool.view(vm).len();
        let width = match r.and_then(Handle::unless_none) {
            None => size as isize,
            Some(width) if width.is_instance_of(INT.handle(), vm) => width.to_isize(vm)?,
            Some(_) => return raise!(vm, TypeError, "Expected int as r"),
        };
        from_one_pool(class, pool, width, [size, 1], vm)
    }

    fn __next__<'s>(this: Handle<Choice>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        next_row(this, Choice::next_permutation, vm)
    }
}

struct Combinations;

#[methods(COMBINATIONS)]
impl Combinations {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] r: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Choice>> {
        from_one_pool(class, iterable.to_tuple(vm)?, r, [r as usize, 1], vm)
    }

    fn __next__<'s>(this: Handle<Choice>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        next_row(this, |choice| choice.next_combination(1), vm)
    }
}

struct WithReplacement;

#[methods(COMBINATIONS_WITH_REPLACEMENT)]
impl WithReplacement {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] r: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Choice>> {
        from_one_pool(class, iterable.to_tuple(vm)?, r, [r as usize, 0], vm)
    }

    fn __next__<'s>(this: Handle<Choice>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        next_row(this, |choice| choice.next_combination(0), vm)
    }
}
