//! `batched`, `pairwise` and `zip_longest`.

use super::{nth, positional, pull, tool};
use crate::prelude::*;

#[object(BATCHED)]
pub struct Batched {
    size: Raw<usize>,
    is_strict: Raw<bool>,
    source: Field,
}

tool!(BATCHED, "batched", Batched, BATCHED_METHODS, BATCHED_METHODS);

#[methods(BATCHED)]
impl Batched {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] n: isize,
        #[keyword_only]
        #[default(false)]
        strict: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Batched>> {
        if n < 1 {
            return raise!(vm, ValueError, "n must be at least one");
        }
        let (source, batched) = (iterable.iter(vm)?, vm.instantiate::<Batched>(class, 0)?);
        batched.view(vm).size.set(n as usize);
        batched.view(vm).is_strict.set(strict);
        batched.view(vm).source.set(source);
        Ok(batched)
    }

    fn __next__<'s>(this: Handle<Batched>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let (source, size) = (vm.root_field(&this.view(vm).source), this.view(vm).size.get());
        let batch = vm.new_list(&[])?;
        while batch.view(vm).len() < size
            && vm.scope(|vm| pull(source, vm)?.map(|item| batch.push(item, vm)).transpose())?.is_some()
        {}
        let length = batch.view(vm).len();
        if length == size || length > 0 && !this.view(vm).is_strict.get() {
            return batch.to_tuple(vm).map(Some);
        }
        this.view(vm).source.clear();
        if length == 0 { Ok(None) } else { raise!(vm, ValueError, "batched(): incomplete batch") }
    }
}

#[object(PAIRWISE)]
pub struct Pairwise {
    source: Field,
    previous: Field,
}

tool!(PAIRWISE, "pairwise", Pairwise, PAIRWISE_METHODS, PAIRWISE_METHODS);

impl Handle<'_, Pairwise> {
    /// Takes an item, which becomes the previous one.
    fn step<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let item = pull(vm.root_field(&self.view(vm).source), vm);
        let found = item.as_ref().ok().copied().flatten();
        self.view(vm).previous.set_or_clear(found);
        if found.is_none() {
            self.view(vm).source.clear();
        }
        item
    }
}

#[methods(PAIRWISE)]
impl Pairwise {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Pairwise>> {
        let source = nth(positional(class, &args, [1, 1], vm)?, 0).iter(vm)?;
        vm.instantiate::<Pairwise>(class, 0).inspect(|made| made.view(vm).source.set(source))
    }

    fn __next__<'s>(this: Handle<Pairwise>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let first = match vm.root_field(&this.view(vm).previous) {
            None => this.step(vm)?,
            previous => previous,
        };
        first.zip(this.step(vm)?).map(|(first, second)| vm.new_tuple(&[first, second])).transpose()
    }
}

/// The tail is the iterators, each unset once it has ended.
#[object(ZIP_LONGEST, values)]
pub struct ZipLongest {
    filler: Field,
}

tool!(ZIP_LONGEST, "zip_longest", ZipLongest, ZIP_LONGEST_METHODS, ZIP_LONGEST_METHODS);

#[methods(ZIP_LONGEST)]
impl ZipLongest {
    fn __new__<'s>(
        class: Handle<Type>,
        iterables: Handles,
        #[keyword_only] fillvalue: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, ZipLongest>> {
        let zip = vm.instantiate::<ZipLongest>(class, iterables.len())?;
        zip.view(vm).filler.set_or_clear(fillvalue);
        for (number, iterable) in iterables.iter().enumerate() {
            vm.scope(|vm| iterable.iter(vm).map(|iterator| zip.view(vm).items()[number].set(iterator)))?;
        }
        Ok(zip)
    }

    fn __next__<'s>(this: Handle<ZipLongest>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let (count, mut has_any) = (this.view(vm).items().len(), false);
        let row = vm.new_unfilled_tuple(count)?;
        for number in 0..count {
            vm.scope(|vm| {
                let item = pull(vm.root_field(&this.view(vm).items()[number]), vm);
                let zip = this.view(vm);
                let item = item.inspect_err(|_| zip.items().iter().for_each(Field::clear))?;
                row.view(vm).items()[number].set(item.map_or(zip.filler.get(), |item| item.get(vm)));
                has_any |= item.is_some();
                if item.is_none() {
                    zip.items()[number].clear();
                }
                Ok(())
            })?;
        }
        Ok(has_any.then_some(row))
    }
}
