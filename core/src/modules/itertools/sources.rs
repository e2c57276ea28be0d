//! `count`, `repeat`, `cycle` and `chain`.

use super::{nth, positional, pull, tool};
use crate::prelude::*;
use crate::types::int::INT;
use crate::types::range::{ONE, ZERO};
use crate::types::sequence::item_at;

#[object(COUNT)]
pub struct Count {
    number: Field,
    step: Field,
}

tool!(COUNT, "count", Count, COUNT_METHODS, COUNT_METHODS);

fn short_name<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    object.class(vm).get_attribute(names::__name__, vm)
}

#[methods(COUNT)]
impl Count {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword]
        #[default(ZERO)]
        start: Handle,
        #[keyword]
        #[default(ONE)]
        step: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Count>> {
        let conversions = [names::__index__, names::__int__, names::__float__, names::__complex__];
        let is_number = |object: Handle| conversions.iter().any(|&name| vm.special(object.get(vm), name).is_some());
        if !is_number(start) || !is_number(step) {
            return raise!(vm, TypeError, "a number is required");
        }
        let start = if step == ONE && start.is_instance_of(INT.handle(), vm) { start.index(vm)? } else { start };
        let count = vm.instantiate::<Count>(class, 0)?;
        count.view(vm).number.set(start);
        count.view(vm).step.set(step);
        Ok(count)
    }

    fn __next__<'s>(this: Handle<Count>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let number = vm.root(this.view(vm).number.get());
        let following = number.calculate(BinaryOp::Add, vm.root(this.view(vm).step.get()), vm)?;
        this.view(vm).number.set(following);
        Ok(Some(number))
    }

    fn __repr__<'s>(this: Handle<Count>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (number, step) = (vm.root(this.view(vm).number.get()), vm.root(this.view(vm).step.get()));
        let template = packed!(if step == ONE || step == Value::TRUE { "{}({r})" } else { "{}({r}, {r})" });
        message!(vm, template, short_name(this.any(), vm)?, number, step)
    }
}

#[object(REPEAT)]
pub struct Repeat {
    /// Negative for ever.
    left: Raw<isize>,
    item: Field,
}

tool!(REPEAT, "repeat", Repeat, REPEAT_METHODS, REPEAT_METHODS);

#[methods(REPEAT)]
impl Repeat {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] object: Handle,
        #[keyword] times: Option<isize>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Repeat>> {
        let repeat = vm.instantiate::<Repeat>(class, 0)?;
        repeat.view(vm).left.set(times.map_or(-1, |times| times.max(0)));
        repeat.view(vm).item.set(object);
        Ok(repeat)
    }

    fn __next__<'s>(this: Handle<Repeat>, vm: &mut Vm<'s>) -> Option<Handle<'s>> {
        let (repeat, left) = (this.view(vm), this.view(vm).left.get());
        repeat.left.set(left - isize::from(left > 0));
        (left != 0).then(|| vm.root(repeat.item.get()))
    }

    fn __length_hint__(this: Handle<Repeat>, vm: &mut Vm) -> Result<isize> {
        match this.view(vm).left.get() {
            ..0 => raise!(vm, TypeError, "len() of unsized object"),
            left => Ok(left),
        }
    }

    fn __repr__<'s>(this: Handle<Repeat>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (item, left) = (vm.root(this.view(vm).item.get()), this.view(vm).left.get());
        message!(vm, if left < 0 { "{}({r})" } else { "{}({r}, {})" }, short_name(this.any(), vm)?, item, left)
    }
}

#[object(CYCLE)]
pub struct Cycle {
    position: Raw<usize>,
    /// Unset after the first round.
    source: Field,
    seen: Field<List>,
}

tool!(CYCLE, "cycle", Cycle, CYCLE_METHODS, CYCLE_METHODS);

#[methods(CYCLE)]
impl Cycle {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Cycle>> {
        let source = nth(positional(class, &args, [1, 1], vm)?, 0).iter(vm)?;
        let (seen, cycle) = (vm.new_list(&[])?, vm.instantiate::<Cycle>(class, 0)?);
        cycle.view(vm).source.set(source);
        cycle.view(vm).seen.set(seen);
        Ok(cycle)
    }

    fn __next__<'s>(this: Handle<Cycle>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let Some(seen) = vm.root_field(&this.view(vm).seen) else { return Ok(None) };
        if let Some(item) = pull(vm.root_field(&this.view(vm).source), vm)? {
            return seen.push(item, vm).map(|()| Some(item));
        }
        let (cycle, position) = (this.view(vm), this.view(vm).position.get());
        cycle.source.clear();
        cycle.position.set(if position + 1 < seen.view(vm).len() { position + 1 } else { 0 });
        Ok(item_at(seen.any(), position, vm))
    }
}

#[object(CHAIN)]
pub struct Chain {
    iterables: Field,
    current: Field,
}

tool!(CHAIN, "chain", Chain, CHAIN_METHODS, CHAIN_METHODS);

#[methods(CHAIN)]
impl Chain {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Chain>> {
        let iterables = positional(class, &args, [0, usize::MAX], vm)?;
        Chain::from_iterable(class, vm.tuple_of(iterables)?.any(), vm)
    }

    #[class_method]
    fn from_iterable<'s>(class: Handle<Type>, iterables: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Chain>> {
        let (iterables, chain) = (iterables.iter(vm)?, vm.instantiate::<Chain>(class, 0)?);
        chain.view(vm).iterables.set(iterables);
        Ok(chain)
    }

    fn __next__<'s>(this: Handle<Chain>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        loop {
            if let Some(item) = vm.escape_option(|vm| pull(vm.root_field(&this.view(vm).current), vm))? {
                return Ok(Some(item));
            }
            this.view(vm).current.clear();
            let has_more = vm.scope(|vm| {
                let Some(iterable) = pull(vm.root_field(&this.view(vm).iterables), vm)? else { return Ok(false) };
                let iterator = iterable.iter(vm)?;
                this.view(vm).current.set(iterator);
                Ok(true)
            });
            if !matches!(has_more, Ok(true)) {
                this.view(vm).iterables.clear();
                return has_more.map(|_| None);
            }
        }
    }
}
