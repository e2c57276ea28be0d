//! Checks for the built-ins that count their own arguments, because CPython words their errors in its own way.

use crate::prelude::*;

/// Raises unless the number `given` is from `least` to `most`.
#[inline(never)]
pub fn expect_count(function: &str, given: usize, [least, most]: [u8; 2], vm: &mut Vm) -> Result<()> {
    let (bound, limit) = match given {
        _ if given < least.into() => ("at least ", least),
        _ if given > most.into() => ("at most ", most),
        _ => return Ok(()),
    };
    let bound = if least == most { "" } else { bound };
    raise!(vm, TypeError, "{} expected {}{} argument{s}, got {}", function, bound, limit, given)
}

/// Whether `class` has the very `method` that `base` has.
#[inline(never)]
pub fn inherits(class: Handle<Type>, base: Handle<Type>, method: Handle<Str>, vm: &Vm) -> bool {
    let find = |class: Handle<Type>| vm.class_attribute(class.get(vm), method).map_or(0, |found| found.value.word());
    find(class) == find(base)
}

/// The constructor of `base` takes no keywords, but leaves them to a subclass that has its own `partner` method.
#[inline(never)]
pub fn refuse_keywords(
    class: Handle<Type>,
    base: &'static NativeType,
    partner: Handle<Str>,
    args: &Args,
    vm: &mut Vm,
) -> Result<()> {
    if args.has_keywords() && inherits(class, base.handle(), partner, vm) {
        return raise!(vm, TypeError, "{}() takes no keyword arguments", base.name);
    }
    Ok(())
}
