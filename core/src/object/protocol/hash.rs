//! Hashing.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::exact::{self, known_hash};
use crate::types::int::{hash_int, hash_small};

/// Combines the hashes of a tuple's items, with xxHash's round as CPython does, so that sets of tuples keep its order.
pub struct TupleHasher {
    state: usize,
    count: usize,
}

const WIDE: bool = usize::BITS == 64;
const fn by_width(wide: u64, narrow: u64) -> usize {
    (if WIDE { wide } else { narrow }) as usize
}
const PRIME_1: usize = by_width(11_400_714_785_074_694_791, 2_654_435_761);
const PRIME_2: usize = by_width(14_029_467_366_897_019_727, 2_246_822_519);
const PRIME_5: usize = by_width(2_870_177_450_012_600_261, 374_761_393);

impl TupleHasher {
    pub const START: TupleHasher = TupleHasher { state: PRIME_5, count: 0 };

    /// The hash of a tuple, if `hash_item` knows those of all its items.
    #[inline(always)]
    pub fn of(tuple: &Tuple, hash_item: impl Fn(Value) -> Option<isize>) -> Option<isize> {
        let mut hasher = TupleHasher::START;
        for item in tuple.items() {
            hasher.add(hash_item(item.get())?);
        }
        Some(hasher.finish())
    }

    #[inline(always)]
    pub fn add(&mut self, hash: isize) {
        let mixed = self.state.wrapping_add((hash as usize).wrapping_mul(PRIME_2));
        self.state = mixed.rotate_left(if WIDE { 31 } else { 13 }).wrapping_mul(PRIME_1);
        self.count += 1;
    }

    #[inline(always)]
    pub fn finish(self) -> isize {
        match self.state.wrapping_add(self.count ^ PRIME_5 ^ 3_527_539) as isize {
            -1 => -2,
            hash => hash,
        }
    }
}

/// The hash of a small int, a str, or a tuple of those. A PC knows those of more: see `known_hash`.
#[inline(always)]
pub fn quick_hash(value: Value, vm: &Vm) -> Option<isize> {
    scalar_hash(value, vm).or_else(|| if SPEED_OVER_SIZE { known_hash(value, vm) } else { flat_tuple_hash(value, vm) })
}

#[inline(always)]
pub fn scalar_hash(value: Value, vm: &Vm) -> Option<isize> {
    match value.as_small() {
        Some(number) => Some(hash_small(number)),
        None => Some(value.view_exact::<Str>()?.hash(vm) as isize),
    }
}

#[inline(never)]
#[hot]
fn flat_tuple_hash(value: Value, vm: &Vm) -> Option<isize> {
    TupleHasher::of(value.view_exact::<Tuple>()?, |item| scalar_hash(item, vm))
}

impl Handle<'_> {
    /// `hash(self)`
    #[inline(never)]
    pub fn hash(self, vm: &mut Vm) -> Result<isize> {
        if let Some(hash) = quick_hash(self.get(vm), vm) {
            return Ok(hash);
        }
        if let Some(hash) = exact::hash(self, vm)? {
            return Ok(hash);
        }
        vm.scope(|vm| {
            let Some(method) = self.find_special(names::__hash__, vm).filter(|method| !method.is_none()) else {
                return raise!(vm, TypeError, "unhashable type: '{t}'", self);
            };
            let hash = method.call_on(self, &[], vm)?;
            match hash_int(hash.get(vm)) {
                // An int that fits is used as it is, so that `hash(x)` survives being returned from `__hash__`.
                Some(reduced) => Ok(hash.get(vm).int_as_isize().filter(|&whole| whole != -1).unwrap_or(reduced)),
                None => raise!(vm, TypeError, "__hash__ method should return an integer"),
            }
        })
    }
}
