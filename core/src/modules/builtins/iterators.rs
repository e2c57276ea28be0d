//! `enumerate`, `zip`, `map`, `filter` and `reversed`.
//!
//! Like a `for` loop, they step through a built-in sequence by index and make no iterator for it.

use crate::features::{INTROSPECTION, WHOLE_LANGUAGE, when};
use crate::object::protocol::next_by_index;
use crate::prelude::*;
use crate::types::arguments::{expect_count, refuse_keywords};
use crate::types::int::small_binary;
use crate::types::range::{ONE, ZERO};

/// The tail has a pair for each source: a sequence and an index, or an iterator and nothing.
#[object(ZIP, values)]
pub struct Adapter {
    is_strict: Raw<bool>,
    /// The function of a `map` or a `filter`, or the count of an `enumerate`.
    state: Field,
}

macro_rules! adapters {
    ($($class:ident $name:literal $($table:expr),+;)*) => {$(
        pub static $class: NativeType = NativeType::new::<Adapter>(&$class, $name).subclassable().methods(&[$($table),+]);
    )*};
}

adapters! {
    ENUMERATE "enumerate" &enumerate::ENUMERATE_METHODS, &ENUMERATE_METHODS,
        when(WHOLE_LANGUAGE, &crate::types::sequence::generic::ENUMERATE_METHODS);
    FILTER "filter" &filter::FILTER_METHODS, &applying::FILTER_METHODS, &FILTER_METHODS;
    MAP "map" &map::MAP_METHODS, &applying::MAP_METHODS, &MAP_METHODS;
    ZIP "zip" &zip::ZIP_METHODS, &ZIP_METHODS;
}

#[methods(ZIP, ENUMERATE, FILTER, MAP)]
impl Adapter {
    fn __iter__(this: Handle) -> Handle {
        this
    }
}

fn create<'s>(class: Handle<Type>, state: Handle, sources: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Adapter>> {
    let adapter = vm.instantiate::<Adapter>(class, 2 * sources.len())?;
    adapter.view(vm).state.set(state);
    for (number, source) in sources.iter().enumerate() {
        vm.scope(|vm| {
            let is_indexed = item_by_index(source.get(vm), 0).is_some();
            let source = if is_indexed { source } else { source.iter(vm)? };
            let [own, index] = &adapter.view(vm).sources()[number];
            own.set(source);
            index.set_or_clear(is_indexed.then_some(Value::wrapping_small(0)));
            Ok(())
        })?;
    }
    Ok(adapter)
}

impl Adapter {
    #[inline(always)]
    fn sources(&self) -> &[[Field; 2]] {
        self.items().as_chunks().0
    }
}

impl Handle<'_, Adapter> {
    /// The next item of one source. The end of an iterator leaves its `StopIteration` pending.
    #[inline(never)]
    #[hot]
    fn pull<'s>(self, number: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some([source, index]) = self.view(vm).sources().get(number) else {
            return Err(vm.raise_class(StopIteration));
        };
        let Some(at) = index.get().as_small() else { return vm.root(source.get()).next_or_raise(vm) };
        match item_by_index(source.get(), at as usize) {
            Some(Some(item)) => {
                index.set(Value::wrapping_small(at + 1));
                Ok(vm.root(item))
            }
            _ => {
                source.clear();
                Err(vm.raise_class(StopIteration))
            }
        }
    }

    /// The next item of each source.
    #[inline(never)]
    #[hot]
    fn pull_all<'s>(self, vm: &mut Vm<'s>) -> Result<Handles<'s>> {
        let items = vm.root_many(self.view(vm).sources().len(), |_, _| {})?;
        for number in 0..items.len() {
            match vm.scope(|vm| self.pull(number, vm).map(|item| items.fields(vm)[number].set(item))) {
                Err(_) if INTROSPECTION && self.view(vm).is_strict.get() => {
                    zip::check_lengths(self, number, vm)?;
                    return Err(vm.raise_class(StopIteration));
                }
                pulled => pulled?,
            }
        }
        Ok(items)
    }

    /// What `enumerate` gives next.
    #[inline(never)]
    #[hot]
    pub fn next_numbered<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let item = self.pull(0, vm)?;
        let count = &self.view(vm).state;
        let pair = vm.root_few([count.get(), item.get(vm)]);
        match small_binary(BinaryOp::Add, count.get(), Value::wrapping_small(1)) {
            Some(following) => count.set(following),
            None => {
                let following = vm.root(count.get()).calculate(BinaryOp::Add, ONE, vm)?;
                self.view(vm).state.set(following);
            }
        }
        vm.tuple_of(pair)
    }

    /// What `zip` gives next.
    #[inline(never)]
    #[hot]
    pub fn next_zipped<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let items = self.pull_all(vm)?;
        if items.is_empty() { Err(vm.raise_class(StopIteration)) } else { vm.tuple_of(items) }
    }
}

/// `next_by_index`, once for all that is here.
#[inline(never)]
#[hot]
fn item_by_index(sequence: Value<'_>, index: usize) -> Option<Option<Value<'_>>> {
    next_by_index(sequence, index)
}

mod enumerate {
    use super::*;

    struct Enumerate;

    #[methods(ENUMERATE)]
    impl Enumerate {
        fn __new__<'s>(
            class: Handle<Type>,
            #[keyword] iterable: Handle,
            #[keyword] start: Option<Handle>,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s, Adapter>> {
            let start = start.unwrap_or(ZERO);
            let start = if start.as_small().is_some() { start } else { start.index(vm)?.exact_int(vm)? };
            create(class, start, iterable.into(), vm)
        }

        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
            this.next_numbered(vm).map(Some)
        }
    }
}

mod zip {
    use super::*;

    struct Zip;

    #[methods(ZIP)]
    impl Zip {
        fn __new__<'s>(
            class: Handle<Type>,
            iterables: Handles,
            #[keyword_only]
            #[default(false)]
            strict: bool,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s, Adapter>> {
            if strict && !INTROSPECTION {
                return vm.needs_introspection("zip() with strict");
            }
            create(class, Handle::NONE, iterables, vm).inspect(|zip| zip.view(vm).is_strict.set(strict))
        }

        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
            this.next_zipped(vm).map(Some)
        }
    }

    /// Source number `ended` has raised. Unless that is an error, all of them must end here.
    #[cold]
    #[inline(never)]
    pub(super) fn check_lengths(this: Handle<Adapter>, ended: usize, vm: &mut Vm) -> Result<()> {
        vm.catch(StopIteration)?;
        let (mut odd_one, mut comparison) = (ended, "shorter");
        while odd_one == 0 || comparison == "longer" {
            (odd_one, comparison) = (odd_one + 1, "longer");
            if odd_one == this.view(vm).sources().len() {
                return Ok(());
            }
            let pulled = vm.scope(|vm| this.pull(odd_one, vm).map(drop));
            if vm.catching(StopIteration, pulled)?.is_some() {
                break;
            }
        }
        let others = if odd_one == 1 { " " } else { "s 1-" };
        raise!(vm, ValueError, "zip() argument {} is {} than argument{}{}", odd_one + 1, comparison, others, odd_one)
    }
}

mod applying {
    use super::*;

    struct Applying;

    #[methods(MAP, FILTER)]
    impl Applying {
        fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Adapter>> {
            let (is_map, given) = (class.is_subtype_of(MAP.handle(), vm), args.positional());
            refuse_keywords(class, if is_map { &MAP } else { &FILTER }, names::__init__, &args, vm)?;
            if !is_map {
                expect_count("filter", given.len(), [2, 2], vm)?;
            }
            match given.get(0) {
                Some(function) if given.len() > 1 => create(class, function, given.skip(1), vm),
                _ => raise!(vm, TypeError, "map() must have at least two arguments."),
            }
        }
    }
}

mod map {
    use super::*;

    struct Map;

    #[methods(MAP)]
    impl Map {
        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
            let arguments = this.pull_all(vm)?;
            vm.root(this.view(vm).state.get()).call_with(arguments.into(), vm).map(Some)
        }
    }
}

mod filter {
    use super::*;

    struct Filter;

    #[methods(FILTER)]
    impl Filter {
        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
            let function = vm.root(this.view(vm).state.get()).unless_none();
            loop {
                let passed = vm.escape_option(|vm| {
                    let item = this.pull(0, vm)?;
                    let verdict = function.map_or(Ok(item), |function| function.call(&[item], vm))?;
                    Ok(verdict.is_true(vm)?.then_some(item))
                })?;
                if passed.is_some() {
                    return Ok(passed);
                }
                vm.poll()?;
            }
        }
    }
}

#[object(REVERSED)]
pub struct Reversed {
    remaining: Raw<usize>,
    sequence: Field,
}

pub static REVERSED: NativeType = NativeType::new::<Reversed>(&REVERSED, "reversed")
    .subclassable()
    .methods(&[&REVERSED_METHODS, when(WHOLE_LANGUAGE, &hint::REVERSED_METHODS)]);

#[methods(REVERSED)]
impl Reversed {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        refuse_keywords(class, &REVERSED, names::__init__, &args, vm)?;
        expect_count("reversed", args.positional().len(), [1, 1], vm)?;
        let sequence = args.positional().get(0).unwrap_or(Handle::NONE);
        match vm.special(sequence.get(vm), names::__reversed__) {
            Some(method) if !method.is_none() => return vm.root(method).call_on(sequence, &[], vm),
            None if sequence.has_positions(vm) => {}
            _ => return raise!(vm, TypeError, "'{t}' object is not reversible", sequence),
        }
        let length = sequence.len(vm)?;
        let reversed = vm.instantiate::<Reversed>(class, 0)?;
        reversed.view(vm).remaining.set(length);
        reversed.view(vm).sequence.set(sequence);
        Ok(reversed.any())
    }

    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle<Reversed>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if let Some(index) = this.view(vm).remaining.get().checked_sub(1) {
            this.view(vm).remaining.set(index);
            let sequence = this.view(vm).sequence.get();
            let item = match item_by_index(sequence, index) {
                Some(Some(item)) => Ok(vm.root(item)),
                _ => vm.root(sequence).get_item(vm.new_int(index as i64)?, vm),
            };
            if item.is_ok() {
                return item.map(Some);
            }
            this.view(vm).remaining.set(0);
            vm.catch(IndexError)?;
        }
        this.view(vm).sequence.clear();
        Ok(None)
    }
}

mod hint {
    use super::*;

    #[methods(REVERSED)]
    impl Reversed {
        fn __length_hint__(this: Handle<Reversed>, vm: &mut Vm) -> Result<usize> {
            let remaining = this.view(vm).remaining.get();
            Ok(if remaining == 0 || vm.root(this.view(vm).sequence.get()).len(vm)? < remaining { 0 } else { remaining })
        }
    }
}
