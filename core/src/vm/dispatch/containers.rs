//! Making the built-in containers, and reaching their items.

use anthill_compiler::isa::Op;

use super::machine::Operand::{A, B, C};
use super::machine::{Machine, Source, Tried};
use crate::heap::words::{cold_path, copy_words};
use crate::object::protocol::{quick_len, scalars_equal};
use crate::prelude::*;
use crate::types::adapter::item_by_index;
use crate::types::array::TypedArray;
use crate::types::bytearray::ByteArray;
use crate::types::float::exact_float;
use crate::types::memoryview::byte_items;
use crate::types::scalar::Scalar;
use crate::types::set::Set;
use crate::types::slice::{Slice, resolve_index};

/// A search that has to give up starts again in the general handler.
const LONGEST_GLANCED_AT: usize = 8;

/// `container[key]` for a key that an exact dict has, an index from the end, or one into an ASCII str or an array.
#[inline(never)]
#[hot]
fn find_item<'v>(container: Value<'v>, key: Value, vm: &'v mut Vm) -> Option<Value<'v>> {
    if let Some(dict) = container.view_exact::<Dict>() {
        return Some(dict.find_quickly(key, vm)??.value.get());
    }
    let index = key.as_small()?;
    if let Some(array) = as_array(container) {
        return array.small_item(index as usize).or_else(|| find_float(array, index as usize, vm));
    }
    item_by_index(container, if index < 0 { quick_len(container)?.wrapping_add_signed(index) } else { index as usize })?
}

/// `container[key] = value` in the same cases, or for a new key that a dict has room for.
#[inline(never)]
#[hot]
fn put_item(container: Value, key: Value, value: Value, vm: &Vm) -> Option<()> {
    if let Some(dict) = container.view_exact::<Dict>() {
        return dict.insert_quickly(key, value, vm);
    }
    let index = key.as_small()?;
    if let Some(array) = as_array(container) {
        return put_number(array, index as usize, value);
    }
    let items = container.view_exact::<List>()?.items();
    items.get(resolve_index(index, items.len())?).map(|place| place.set(value))
}

#[inline(always)]
fn as_array(container: Value<'_>) -> Option<&TypedArray> {
    if cfg!(feature = "array") { container.view_exact() } else { None }
}

#[inline(never)]
fn find_float<'v>(array: &TypedArray, position: usize, vm: &'v mut Vm) -> Option<Value<'v>> {
    vm.try_new_float(array.float_item(position)?)
}

#[inline(never)]
fn put_number(array: &TypedArray, position: usize, value: Value) -> Option<()> {
    let (storage, shift) = (array.storage.view()?, array.shift.get());
    if position >= storage.length.get() >> shift || array.is_text() {
        return None;
    }
    // SAFETY: the storage has that many bytes, and nothing else is looking at them.
    let bytes = unsafe { core::slice::from_raw_parts_mut(storage.address(), storage.length.get()) };
    let scalar = array.scalar();
    match scalar {
        Scalar::SHORT => Scalar::SHORT.store_inline(Scalar::SHORT.encode_small(value)?, bytes, 2 * position),
        Scalar::UNSIGNED_SHORT => {
            Scalar::UNSIGNED_SHORT.store_inline(Scalar::UNSIGNED_SHORT.encode_small(value)?, bytes, 2 * position);
        }
        _ => put_any_number(scalar, bytes.get_mut(position << shift..)?, value)?,
    }
    Some(())
}

#[inline(never)]
fn put_any_number(scalar: Scalar, place: &mut [u8], value: Value) -> Option<()> {
    let bits = scalar.encode_small(value).or_else(|| scalar.encode_float(exact_float(value)?, true))?;
    scalar.store(bits, place, 0);
    Some(())
}

/// `item in container` for a dict or a set, or for a short list or tuple whose items need no method to be compared.
#[inline(never)]
#[hot]
fn has_item(container: Value, item: Value, vm: &Vm) -> Option<bool> {
    if let Some(dict) = container.view_exact::<Dict>() {
        return Some(dict.find_quickly(item, vm)?.is_some());
    } else if let Some(set) = container.view_exact::<Set>() {
        return set.has_quickly(item, vm);
    }
    let items = container.exact_sequence_items()?;
    if items.len() > LONGEST_GLANCED_AT {
        return None;
    }
    for candidate in items {
        if scalars_equal(candidate.get(), item)? {
            return Some(true);
        }
    }
    Some(false)
}

impl Machine<'_> {
    #[inline(always)]
    pub fn get_item(&mut self, key: Source, vm: &mut Vm) -> Tried {
        if let Some(index) = self.read(C, key).as_small() {
            let (container, index) = (self.register(B), index as usize);
            // SAFETY: each index has been tested.
            unsafe {
                if let Some(list) = container.view_exact::<List>() {
                    if index < list.len() {
                        return self.finish_with_word(list.item_unchecked(index).word());
                    }
                } else if let Some(array) = container.view_exact::<ByteArray>() {
                    if index < array.length.get() {
                        return self.finish(Value::wrapping_small((*array.address().add(index)).into()));
                    }
                } else if let Some(tuple) = container.view_exact::<Tuple>() {
                    if index < tuple.len() {
                        return self.finish_with_word(tuple.items().get_unchecked(index).word());
                    }
                } else if let Some(bytes) = byte_items(container)
                    && index < bytes.len()
                {
                    return self.finish(Value::wrapping_small((*bytes.get_unchecked(index)).into()));
                }
            }
        }
        cold_path();
        self.forget_operands();
        self.finish(find_item(self.register(B), self.read(C, key), vm)?)
    }

    #[inline(always)]
    pub fn set_item(&mut self, key: Source, vm: &Vm) -> Tried {
        if let Some(index) = self.read(C, key).as_small() {
            let (container, index, value) = (self.register(B), index as usize, self.register(A));
            // SAFETY: each index has been tested.
            unsafe {
                if let Some(list) = container.view_exact::<List>() {
                    if index < list.len() {
                        list.item_unchecked(index).set(value);
                        return self.next();
                    }
                } else if let Some(array) = container.view_exact::<ByteArray>()
                    && index < array.length.get()
                    && value.word() & !(usize::from(u8::MAX) << 1) == Value::wrapping_small(0).word()
                {
                    *array.address().add(index) = (value.word() >> 1) as u8;
                    return self.next();
                }
            }
        }
        cold_path();
        self.forget_operands();
        put_item(self.register(B), self.read(C, key), self.register(A), vm)?;
        self.next()
    }

    /// `in` or `not in`
    #[inline(always)]
    pub fn test_membership(&mut self, vm: &Vm) -> Tried {
        let is_there = has_item(self.register(C), self.register(B), vm)?;
        self.finish(Value::bool(is_there == (self.op() == Op::In)))
    }

    #[inline(always)]
    pub fn build_tuple(&mut self, vm: &mut Vm) -> Tried {
        if self.run().is_empty() { None } else { self.finish(vm.try_copy_as::<Tuple>(self.run())?) }
    }

    #[inline(always)]
    pub fn build_list(&mut self, vm: &mut Vm) -> Tried {
        self.finish(vm.try_new_list(self.run())?)
    }

    #[inline(always)]
    pub fn build_slice(&mut self, vm: &mut Vm) -> Tried {
        self.finish(vm.try_new_holding::<Slice, 3>([self.register(B), self.register(C), Value::NONE])?)
    }

    #[inline(always)]
    pub fn append(&mut self) -> Tried {
        if self.number(C) == 1 && self.view::<List>(A).try_push(self.register(B)) { self.next() } else { None }
    }

    #[inline(always)]
    pub fn unpack(&mut self) -> Tried {
        let items = self.register(B).exact_sequence_items()?;
        if items.len() != self.number(C) {
            return None;
        }
        // SAFETY: the instruction has that many registers.
        unsafe { copy_words(self.address(A), items.as_ptr().cast(), items.len()) };
        self.next()
    }
}
