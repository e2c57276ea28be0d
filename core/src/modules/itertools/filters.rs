//! The tools that pass on, drop or transform the items of one iterator.

use super::{nth, positional, pull, tool};
use crate::prelude::*;

#[object(STARMAP)]
pub struct Filter {
    /// Whether `takewhile` has stopped taking, or `dropwhile` dropping.
    has_turned: Raw<bool>,
    source: Field,
    /// A function, or the selectors of `compress`.
    rule: Field,
    /// The total of `accumulate`. It has yet to be given out if `has_turned`.
    total: Field,
}

tool!(ACCUMULATE, "accumulate", Filter, ACCUMULATE_METHODS, ACCUMULATE_METHODS);
tool!(COMPRESS, "compress", Filter, COMPRESS_METHODS, COMPRESS_METHODS);
tool!(DROPWHILE, "dropwhile", Filter, DROPWHILE_METHODS, DROPWHILE_METHODS, by_function::DROPWHILE_METHODS);
tool!(FILTERFALSE, "filterfalse", Filter, FILTERFALSE_METHODS, FILTERFALSE_METHODS, by_function::FILTERFALSE_METHODS);
tool!(STARMAP, "starmap", Filter, STARMAP_METHODS, STARMAP_METHODS, by_function::STARMAP_METHODS);
tool!(TAKEWHILE, "takewhile", Filter, TAKEWHILE_METHODS, TAKEWHILE_METHODS, by_function::TAKEWHILE_METHODS);

fn create<'s>(class: Handle<Type>, source: Handle, rule: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Filter>> {
    let (source, filter) = (source.iter(vm)?, vm.instantiate::<Filter>(class, 0)?);
    filter.view(vm).source.set(source);
    filter.view(vm).rule.set(rule);
    Ok(filter)
}

/// Given an item and the rule, says whether to give the item out. `None` is for the end.
type Verdict = fn(Handle<Filter>, Handle, Handle, &mut Vm) -> Result<Option<bool>>;

impl Handle<'_, Filter> {
    fn pull<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        pull(vm.root_field(&self.view(vm).source), vm)
    }

    fn rule<'s>(self, vm: &Vm<'s>) -> Handle<'s> {
        vm.root(self.view(vm).rule.get())
    }

    fn next_accepted<'s>(self, verdict: Verdict, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let latest = vm.local(Value::NONE);
        loop {
            let outcome = vm.scope(|vm| {
                let Some(item) = self.pull(vm)? else { return Ok(None) };
                latest.set(item);
                verdict(self, item, self.rule(vm), vm)
            })?;
            if outcome != Some(false) {
                return Ok(outcome.map(|_| latest.handle(vm)));
            }
        }
    }
}

mod by_function {
    use super::*;

    #[methods(DROPWHILE, FILTERFALSE, STARMAP, TAKEWHILE)]
    impl Filter {
        fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Filter>> {
            let arguments = positional(class, &args, [2, 2], vm)?;
            create(class, nth(arguments, 1), nth(arguments, 0), vm)
        }
    }
}

struct Accumulate;

#[methods(ACCUMULATE)]
impl Accumulate {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] iterable: Handle,
        #[keyword] func: Option<Handle>,
        #[keyword_only] initial: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Filter>> {
        let (made, initial) =
            (create(class, iterable, func.unwrap_or(Handle::NONE), vm)?, initial.and_then(Handle::unless_none));
        made.view(vm).total.set_or_clear(initial);
        made.view(vm).has_turned.set(initial.is_some());
        Ok(made)
    }

    fn __next__<'s>(this: Handle<Filter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        if this.view(vm).has_turned.get() {
            this.view(vm).has_turned.set(false);
            return Ok(vm.root_field(&this.view(vm).total));
        }
        let Some(item) = this.pull(vm)? else { return Ok(None) };
        let total = match (vm.root_field(&this.view(vm).total), this.rule(vm).unless_none()) {
            (None, _) => item,
            (Some(total), None) => total.calculate(BinaryOp::Add, item, vm)?,
            (Some(total), Some(function)) => function.call(&[total, item], vm)?,
        };
        this.view(vm).total.set(total);
        Ok(Some(total))
    }
}

struct Compress;

#[methods(COMPRESS)]
impl Compress {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] data: Handle,
        #[keyword] selectors: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Filter>> {
        create(class, data, selectors.iter(vm)?, vm)
    }

    fn __next__<'s>(this: Handle<Filter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        this.next_accepted(
            |_, _, selectors, vm| selectors.next(vm)?.map(|selector| selector.is_true(vm)).transpose(),
            vm,
        )
    }
}

struct DropWhile;

#[methods(DROPWHILE)]
impl DropWhile {
    fn __next__<'s>(this: Handle<Filter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let verdict: Verdict = |this, item, predicate, vm| {
            let has_turned = this.view(vm).has_turned.get() || !predicate.call(&[item], vm)?.is_true(vm)?;
            this.view(vm).has_turned.set(has_turned);
            Ok(Some(has_turned))
        };
        this.next_accepted(verdict, vm)
    }
}

struct TakeWhile;

#[methods(TAKEWHILE)]
impl TakeWhile {
    fn __next__<'s>(this: Handle<Filter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let verdict: Verdict = |this, item, predicate, vm| {
            let holds = predicate.call(&[item], vm)?.is_true(vm)?;
            this.view(vm).has_turned.set(!holds);
            Ok(holds.then_some(true))
        };
        if this.view(vm).has_turned.get() { Ok(None) } else { this.next_accepted(verdict, vm) }
    }
}

struct FilterFalse;

#[methods(FILTERFALSE)]
impl FilterFalse {
    fn __next__<'s>(this: Handle<Filter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let verdict: Verdict = |_, item, predicate, vm| {
            let tested = if predicate.is_none() { item } else { predicate.call(&[item], vm)? };
            Ok(Some(!tested.is_true(vm)?))
        };
        this.next_accepted(verdict, vm)
    }
}

struct StarMap;

#[methods(STARMAP)]
impl StarMap {
    fn __next__<'s>(this: Handle<Filter>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let Some(arguments) = this.pull(vm)? else { return Ok(None) };
        let arguments = arguments.to_tuple(vm)?;
        this.rule(vm).call_with(vm.spread(arguments.any(), None)?, vm).map(Some)
    }
}

#[object(ISLICE)]
pub struct Islice {
    /// How many items have been taken, and the position of the next one that is wanted.
    taken: Raw<u64>,
    wanted: Raw<u64>,
    stop: Raw<u64>,
    step: Raw<u64>,
    source: Field,
}

tool!(ISLICE, "islice", Islice, ISLICE_METHODS, ISLICE_METHODS);

/// A bound of `islice`, which is `None` or an int from `least` up.
fn bound(given: Handle, [default, least]: [u64; 2], problem: &str, vm: &mut Vm) -> Result<u64> {
    if given.is_none() {
        return Ok(default);
    }
    let number = given.to_isize(vm);
    match vm.catching(Exception, number)?.and_then(|number| u64::try_from(number).ok()) {
        Some(number) if number >= least => Ok(number),
        _ if least > 0 => raise!(vm, ValueError, "{} for islice() must be a positive integer or None.", problem),
        _ => raise!(vm, ValueError, "{} for islice() must be None or an integer: 0 <= x <= sys.maxsize.", problem),
    }
}

#[methods(ISLICE)]
impl Islice {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Islice>> {
        let arguments = positional(class, &args, [2, 4], vm)?;
        let (start, stop) = if arguments.len() == 2 {
            (Handle::NONE, nth(arguments, 1))
        } else {
            (nth(arguments, 1), nth(arguments, 2))
        };
        let is_negative = stop.as_small().is_some_and(|stop| stop < -1);
        let stop = bound(stop, [u64::MAX, 0], if is_negative { "Indices" } else { "Stop argument" }, vm)?;
        let (start, step) = (bound(start, [0, 0], "Indices", vm)?, bound(nth(arguments, 3), [1, 1], "Step", vm)?);
        let (source, made) = (nth(arguments, 0).iter(vm)?, vm.instantiate::<Islice>(class, 0)?);
        let islice = made.view(vm);
        islice.wanted.set(start);
        islice.stop.set(stop);
        islice.step.set(step);
        islice.source.set(source);
        Ok(made)
    }

    fn __next__<'s>(this: Handle<Islice>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let item = this.skip_and_take(vm);
        if !matches!(item, Ok(Some(_))) {
            this.view(vm).source.clear();
        }
        item
    }
}

impl Handle<'_, Islice> {
    fn skip_and_take<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let source = vm.root_field(&self.view(vm).source);
        while self.view(vm).taken.get() < self.view(vm).wanted.get() {
            if vm.scope(|vm| pull(source, vm).map(|item| item.is_none()))? {
                return Ok(None);
            }
            self.view(vm).taken.set(self.view(vm).taken.get() + 1);
        }
        let islice = self.view(vm);
        if islice.taken.get() >= islice.stop.get() {
            return Ok(None);
        }
        islice.taken.set(islice.taken.get() + 1);
        islice.wanted.set(islice.wanted.get().saturating_add(islice.step.get()).min(islice.stop.get()));
        pull(source, vm)
    }
}
