//! `itertools`. `groupby` and `tee` are in Python.

mod combinatoric;
mod filters;
mod grouping;
mod sources;

use combinatoric::{COMBINATIONS, COMBINATIONS_WITH_REPLACEMENT, PERMUTATIONS, PRODUCT};
use filters::{ACCUMULATE, COMPRESS, DROPWHILE, FILTERFALSE, ISLICE, STARMAP, TAKEWHILE};
use grouping::{BATCHED, PAIRWISE, ZIP_LONGEST};
use sources::{CHAIN, COUNT, CYCLE, REPEAT};

use crate::prelude::*;

macro_rules! tools {
    ($($class:ident)*) => {
        pub static ITERTOOLS: NativeModule = NativeModule::new("itertools").types(&[&[$(&$class),*]]).constants(&[
            ("groupby", Constant::Made(|vm| vm.import_member("_itertools", "groupby"))),
            ("tee", Constant::Made(|vm| vm.import_member("_itertools", "tee"))),
        ]);

        struct Tool;

        #[methods($($class),*)]
        impl Tool {
            fn __iter__(this: Handle) -> Handle {
                this
            }
        }
    };
}

tools! {
    ACCUMULATE BATCHED CHAIN COMBINATIONS COMBINATIONS_WITH_REPLACEMENT COMPRESS COUNT CYCLE DROPWHILE FILTERFALSE
    ISLICE PAIRWISE PERMUTATIONS PRODUCT REPEAT STARMAP TAKEWHILE ZIP_LONGEST
}

/// Declares one of the types above, given its layout, its table for `__iter__`, and its other tables.
macro_rules! tool {
    ($class:ident, $name:literal, $layout:ty, $shared:ident, $($own:path),*) => {
        pub static $class: NativeType = NativeType::new::<$layout>(&$class, concat!("itertools.", $name))
            .subclassable()
            .methods(&[$(&$own,)* &super::$shared]);
    };
}
use tool;

/// The arguments of a tool that takes from `least` to `most`, and no keywords unless a subclass's `__init__` does.
fn positional<'a>(class: Handle<Type>, args: &Args<'a>, [least, most]: [usize; 2], vm: &mut Vm) -> Result<Handles<'a>> {
    let tool = class.get(vm).mro().find_map(Value::as_native).unwrap_or(&CHAIN);
    let (name, given) = (tool.short_name(), args.positional().len());
    let init = |class| vm.class_attribute(class, names::__init__).map(|found| found.value);
    if args.has_keywords() && init(class.get(vm)) == init(tool.value()) {
        return raise!(vm, TypeError, "{}() takes no keyword arguments", name);
    }
    if given < least || given > most {
        let bound = if least == most {
            ""
        } else if given < least {
            "at least "
        } else {
            "at most "
        };
        return raise!(
            vm,
            TypeError,
            "{} expected {}{} argument{s}, got {}",
            name,
            bound,
            given.clamp(least, most),
            given
        );
    }
    Ok(args.positional())
}

fn nth(arguments: Handles<'_>, position: usize) -> Handle<'_> {
    arguments.get(position).unwrap_or(Handle::NONE)
}

/// The next item of an iterator, or `None` for one that has ended or is not there.
#[inline(never)]
fn pull<'s>(iterator: Option<Handle>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    iterator.map_or(Ok(None), |iterator| iterator.next(vm))
}
