//! `heapq`. `merge`, `nlargest` and `nsmallest` are in Python.

use crate::prelude::*;
use crate::types::order::quick_less;
use crate::types::sequence::item_at;

pub static HEAPQ: NativeModule = NativeModule::new("heapq").functions(&[&HEAPQ_FUNCTIONS]).constants(&[
    ("merge", Constant::Borrowed(&"_heap_tools")),
    ("nlargest", Constant::Borrowed(&"_heap_tools")),
    ("nsmallest", Constant::Borrowed(&"_heap_tools")),
]);

/// Compares two items of the heap, and sees that its length survives that.
fn is_less(heap: Handle<List>, left: usize, right: usize, vm: &mut Vm) -> Result<bool> {
    let (items, length) = (heap.view(vm).items(), heap.view(vm).len());
    if let Some(is_less) = quick_less(items[left].get(), items[right].get()) {
        return Ok(is_less);
    }
    let is_less = vm.scope(|vm| {
        let items = heap.view(vm).items();
        vm.root(items[left].get()).is_less_as_object(vm.root(items[right].get()), vm)
    })?;
    if heap.view(vm).len() == length {
        Ok(is_less)
    } else {
        raise!(vm, RuntimeError, "list changed size during iteration")
    }
}

fn exchange(heap: &List, one: usize, other: usize) {
    heap.items()[one].swap(&heap.items()[other]);
}

/// Lets the item at `position` rise to its place, but not above `top`.
fn rise(heap: Handle<List>, top: usize, mut position: usize, vm: &mut Vm) -> Result<()> {
    while position > top && is_less(heap, position, (position - 1) / 2, vm)? {
        exchange(heap.view(vm), position, (position - 1) / 2);
        position = (position - 1) / 2;
    }
    Ok(())
}

/// Puts the item at `top` in its place. It most likely belongs near the bottom, so it goes there unasked and then rises.
fn sink(heap: Handle<List>, top: usize, vm: &mut Vm) -> Result<()> {
    let (mut position, length) = (top, heap.view(vm).len());
    while position < length / 2 {
        let left = 2 * position + 1;
        let child = left + usize::from(left + 1 < length && !is_less(heap, left, left + 1, vm)?);
        exchange(heap.view(vm), position, child);
        position = child;
    }
    rise(heap, top, position, vm)
}

struct Heap;

#[functions(HEAPQ)]
impl Heap {
    fn heappush(heap: Handle<List>, item: Handle, vm: &mut Vm) -> Result<()> {
        heap.push(item, vm)?;
        rise(heap, 0, heap.view(vm).len() - 1, vm)
    }

    fn heappop<'s>(heap: Handle<List>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let rest = heap.view(vm).len().saturating_sub(1);
        let Some(last) = item_at(heap.any(), rest, vm) else { return raise!(vm, IndexError, "index out of range") };
        heap.shorten(rest, vm);
        if rest == 0 { Ok(last) } else { Heap::heapreplace(heap, last, vm) }
    }

    fn heapreplace<'s>(heap: Handle<List>, item: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(least) = item_at(heap.any(), 0, vm) else { return raise!(vm, IndexError, "index out of range") };
        heap.view(vm).items()[0].set(item);
        sink(heap, 0, vm).map(|()| least)
    }

    fn heappushpop<'s>(heap: Handle<List>, item: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match item_at(heap.any(), 0, vm) {
            Some(least) if least.is_less(item, vm)? => Heap::heapreplace(heap, item, vm),
            _ => Ok(vm.root(item.get(vm))),
        }
    }

    fn heapify(heap: Handle<List>, vm: &mut Vm) -> Result<()> {
        (0..heap.view(vm).len() / 2).rev().try_for_each(|top| sink(heap, top, vm))
    }
}
