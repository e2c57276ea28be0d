//! Cursors that draw on other iterables, such as `zip` and most of `itertools`.
//!
//! Their tails start with two values for each input. Like a `for` loop, they step through a built-in sequence by
//! index and make no iterator for it, so the two are a sequence and an index, or else an iterator and nothing.

use crate::object::protocol::next_by_index;
use crate::prelude::*;
use crate::types::arguments::{expect_count, refuse_keywords};
use crate::types::sequence_iterator::{Cursor, Item, Walk};

/// Declares a type that can be called and subclassed, and the walk of its instances. After `=>` comes its shortcut.
macro_rules! adapter_type {
    ($class:ident, $name:literal, $walk:ident, $next:expr $(=> $way:ident($shortcut:ident))? $(, $tables:expr)*) => {
        pub static $class: NativeType = NativeType::new::<$crate::types::sequence_iterator::Cursor>(&$class, $name)
            .subclassable()
            .methods(&[$($tables,)* $crate::types::sequence_iterator::ITERATING]);
        static $walk: Walk = Walk::without_hint(&$class, $next)$(.$way($shortcut))?;
    };
}
pub(crate) use adapter_type;

/// Given the cursor, its rule and an item, says whether to give the item out. `None` is for the end.
type Test = fn(Handle<Cursor>, Handle, Handle, &mut Vm) -> Result<Option<bool>>;

impl Walk {
    /// Which of some `walks` a class is for.
    #[inline(never)]
    pub fn of_class(class: Handle<Type>, walks: &[&'static Walk], vm: &Vm) -> &'static Walk {
        walks.iter().find(|walk| class.is_subtype_of(walk.class.handle(), vm)).unwrap_or(&walks[0])
    }

    /// The arguments of a constructor that takes so many, and no keywords unless a subclass's `__init__` does.
    #[inline(never)]
    pub fn arguments<'a>(
        &self,
        class: Handle<Type>,
        args: &Args<'a>,
        counts: [u8; 2],
        vm: &mut Vm,
    ) -> Result<Handles<'a>> {
        refuse_keywords(class, self.class, names::__init__, args, vm)?;
        expect_count(self.class.short_name(), args.positional().len(), counts, vm).map(|()| args.positional())
    }

    /// A cursor that draws on `inputs`. Its `source` is the `rule` that it follows, if it needs one.
    #[inline(never)]
    pub fn adapt<'s>(
        &'static self,
        class: Handle<Type>,
        rule: Handle,
        inputs: Handles,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        let made = self.create(class, rule, 2 * inputs.len(), vm)?;
        let mut number = 0;
        while let Some(input) = inputs.get(number) {
            made.connect(number, input, vm)?;
            number += 1;
        }
        Ok(made)
    }
}

impl Cursor {
    #[inline(always)]
    pub fn inputs(&self) -> &[[Field; 2]] {
        self.items().as_chunks().0
    }
}

/// The next item of an input that is a sequence. It stays there until `pass` is called.
#[inline(always)]
pub fn peek([input, index]: &[Field; 2]) -> Option<Value<'_>> {
    item_by_index(input.find()?, index.get().as_small()? as usize)?
}

#[inline(always)]
pub fn pass([_, index]: &[Field; 2]) {
    index.set(Value::wrapping_small((index.word() as isize >> 1) + 1));
}

impl Handle<'_, Cursor> {
    /// Has an input draw on `iterable`.
    #[inline(never)]
    pub fn connect(self, number: usize, iterable: Handle, vm: &mut Vm) -> Result<()> {
        vm.scope(|vm| {
            let is_indexed = item_by_index(iterable.get(vm), 0).is_some();
            let drawn_on = if is_indexed { iterable } else { iterable.iter(vm)? };
            if let Some([input, index]) = self.view(vm).inputs().get(number) {
                input.set(drawn_on);
                index.set_or_clear(is_indexed.then_some(Value::wrapping_small(0)));
            }
            Ok(())
        })
    }

    /// The next item of an input.
    #[outlined]
    #[hot]
    pub fn pull<'s>(self, number: usize, vm: &mut Vm<'s>) -> Item<'s> {
        let Some(place @ [input, index]) = self.view(vm).inputs().get(number) else { return Ok(None) };
        if !index.is_set() {
            let Some(iterator) = input.find() else { return Ok(None) };
            return step_nested(vm.root_inline(iterator), vm);
        }
        let Some(item) = peek(place) else {
            input.clear();
            return Ok(None);
        };
        pass(place);
        Ok(Some(vm.root_inline(item)))
    }

    /// The same for a caller that must see every end as `None`. It lets Ctrl-C in.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn take<'s>(self, number: usize, vm: &mut Vm<'s>) -> Item<'s> {
        vm.poll()?;
        self.pull(number, vm).or_else(|_| vm.catch(StopIteration).map(|()| None))
    }

    /// The same, where an error is the end of this cursor too.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn take_or_close<'s>(self, number: usize, vm: &mut Vm<'s>) -> Item<'s> {
        self.take(number, vm).inspect_err(|_| self.view(vm).source.clear())
    }

    /// The next item of each input. If one has none, its number is in `position`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn pull_all<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handles<'s>>> {
        let count = self.view(vm).inputs().len();
        if count > 2 {
            return self.pull_many(count, vm);
        }
        self.view(vm).position.set(0);
        let Some(first) = self.pull(0, vm)? else { return Ok(None) };
        if count == 1 {
            return Ok(Some(first.into()));
        }
        self.view(vm).position.set(1);
        Ok(self.pull(1, vm)?.map(|second| vm.root_few([first.get(vm), second.get(vm)])))
    }

    #[inline(never)]
    fn pull_many<'s>(self, count: usize, vm: &mut Vm<'s>) -> Result<Option<Handles<'s>>> {
        let items = vm.root_many(count, |_, _| {})?;
        for number in 0..count {
            self.view(vm).position.set(number);
            if vm.scope(|vm| Ok(self.pull(number, vm)?.map(|item| items.fields(vm)[number].set(item))))?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(items))
    }

    /// The first item of the first input that passes `test`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn first_passing<'s>(self, rule: Handle, test: Test, vm: &mut Vm<'s>) -> Item<'s> {
        let latest = vm.local(Value::NONE);
        loop {
            let verdict = vm.scope(|vm| {
                let Some(item) = self.pull(0, vm)? else { return Ok(None) };
                latest.set(item);
                test(self, rule, item, vm)
            })?;
            if verdict != Some(false) {
                return Ok(verdict.map(|_| latest.follow()));
            }
            vm.poll()?;
        }
    }
}

/// Adapters can be stacked to any depth, and each may take twice from the one below.
#[outlined]
fn step_nested<'s>(iterator: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    vm.check_stack("")?;
    vm.poll()?;
    vm.escape_option(|vm| iterator.step(vm))
}

/// `next_by_index`, with one copy on a small machine.
#[outlined]
#[hot]
pub fn item_by_index(sequence: Value<'_>, index: usize) -> Option<Option<Value<'_>>> {
    next_by_index(sequence, index)
}
