//! `enumerate`, `zip`, `map`, `filter` and `reversed`.
//!
//! Like a `for` loop, they step through a built-in sequence by index and make no iterator for it.

use crate::object::protocol::next_by_index;
use crate::prelude::*;
use crate::types::int::small_binary;

/// The tail has a pair for each source: a sequence and an index, or an iterator and nothing.
#[object(ZIP, values)]
pub struct Adapter {
    is_strict: Raw<bool>,
    /// The function of a `map` or a `filter`, or the count of an `enumerate`.
    state: Field,
}

macro_rules! adapters {
    ($($class:ident $name:literal $($table:path),+;)*) => {$(
        pub static $class: NativeType = NativeType::new::<Adapter>(&$class, $name).subclassable().methods(&[$(&$table),+]);
    )*};
}

adapters! {
    ENUMERATE "enumerate" enumerate::ENUMERATE_METHODS, ENUMERATE_METHODS, crate::types::sequence::generic::ENUMERATE_METHODS;
    FILTER "filter" filter::FILTER_METHODS, FILTER_METHODS;
    MAP "map" map::MAP_METHODS, MAP_METHODS;
    ZIP "zip" zip::ZIP_METHODS, ZIP_METHODS;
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
            let is_indexed = next_by_index(source.get(vm), 0).is_some();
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
        match next_by_index(source.get(), at as usize) {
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
}

fn refuse_keywords(class: Handle<Type>, own: &'static NativeType, args: Args, vm: &mut Vm) -> Result<()> {
    let init = |class| vm.class_attribute(class, names::__init__).map(|found| found.value);
    if args.has_keywords() && init(class.get(vm)) == init(own.value()) {
        return raise!(vm, TypeError, "{}() takes no keyword arguments", own.name);
    }
    Ok(())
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
            let zero = vm.root(Value::wrapping_small(0));
            let start = match start {
                Some(start) if start.as_small().is_some() => start,
                Some(start) => zero.binary(BinaryOp::Add, start.index(vm)?, vm)?,
                None => zero,
            };
            create(class, start, iterable.into(), vm)
        }

        #[hot]
        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
            let item = this.pull(0, vm)?;
            let pair = vm.new_unfilled_tuple(2)?;
            let (count, one) = (&this.view(vm).state, Value::wrapping_small(1));
            if let [first, second] = pair.view(vm).items() {
                first.copy_from(count);
                second.set(item);
            }
            match small_binary(BinaryOp::Add, count.get(), one) {
                Some(next) => count.set(next),
                None => {
                    let next = vm.root(count.get()).binary(BinaryOp::Add, vm.root(one), vm)?;
                    this.view(vm).state.set(next);
                }
            }
            Ok(Some(pair))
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
            create(class, Handle::NONE, iterables, vm).inspect(|zip| zip.view(vm).is_strict.set(strict))
        }

        #[hot]
        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
            let count = this.view(vm).sources().len();
            let items = vm.new_unfilled_tuple(count)?;
            for number in 0..count {
                let pulled = vm.scope(|vm| this.pull(number, vm).map(|item| items.view(vm).items()[number].set(item)));
                match pulled {
                    Err(_) if this.view(vm).is_strict.get() => return check_lengths(this, number, vm).map(|()| None),
                    pulled => pulled?,
                }
            }
            Ok((count > 0).then_some(items))
        }
    }

    /// Source number `ended` has raised. Unless that is an error, all of them must end here.
    #[cold]
    fn check_lengths(this: Handle<Adapter>, ended: usize, vm: &mut Vm) -> Result<()> {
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

mod map {
    use super::*;

    struct Map;

    #[methods(MAP)]
    impl Map {
        fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Adapter>> {
            refuse_keywords(class, &MAP, args, vm)?;
            match args.positional().get(0) {
                Some(function) if args.positional().len() > 1 => create(class, function, args.positional().skip(1), vm),
                _ => raise!(vm, TypeError, "map() must have at least two arguments."),
            }
        }

        fn __next__<'s>(this: Handle<Adapter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
            let (function, count) = (vm.root(this.view(vm).state.get()), this.view(vm).sources().len());
            let arguments = vm.root_many(count, |_, _| {})?;
            for number in 0..count {
                vm.scope(|vm| this.pull(number, vm).map(|item| arguments.fields(vm)[number].set(item)))?;
            }
            function.call_with(arguments.into(), vm).map(Some)
        }
    }
}

mod filter {
    use super::*;

    struct Filter;

    #[methods(FILTER)]
    impl Filter {
        fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Adapter>> {
            refuse_keywords(class, &FILTER, args, vm)?;
            match (args.positional().get(0), args.positional().len()) {
                (Some(function), 2) => create(class, function, args.positional().skip(1), vm),
                (_, given) => raise!(vm, TypeError, "filter expected 2 arguments, got {}", given),
            }
        }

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

pub static REVERSED: NativeType =
    NativeType::new::<Reversed>(&REVERSED, "reversed").subclassable().methods(&[&REVERSED_METHODS]);

#[methods(REVERSED)]
impl Reversed {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        refuse_keywords(class, &REVERSED, args, vm)?;
        let (Some(sequence), 1) = (args.positional().get(0), args.positional().len()) else {
            return raise!(vm, TypeError, "reversed expected 1 argument, got {}", args.positional().len());
        };
        match vm.special(sequence.get(vm), names::__reversed__) {
            Some(method) if !method.is_none() => return vm.root(method).call_on(sequence, &[], vm),
            None if vm.special(sequence.get(vm), names::__getitem__).is_some() => {}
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
            let item = match next_by_index(sequence, index) {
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

    fn __length_hint__(this: Handle<Reversed>, vm: &mut Vm) -> Result<usize> {
        let remaining = this.view(vm).remaining.get();
        Ok(if remaining == 0 || vm.root(this.view(vm).sequence.get()).len(vm)? < remaining { 0 } else { remaining })
    }
}
