//! The functions of `math` that work on ints.

use super::{MATH, Math};
use crate::object::BinaryOp::{Add, FloorDivide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use crate::prelude::*;
use crate::types::int::{ONE, ZERO, binary, check_room};

fn is_less(a: Handle, b: Handle, vm: &Vm) -> bool {
    a.int_order(b, vm).is_lt()
}

/// The greatest common divisor of two ints that are not negative.
fn common_divisor<'s>(a: Handle, b: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (a, b) = (vm.local(a.get(vm)), vm.local(b.get(vm)));
    while b.follow() != ZERO {
        vm.scope(|vm| {
            let rest = binary(Remainder, a.follow(), b.follow(), vm)?;
            a.set(b.follow());
            b.set(rest);
            vm.poll()
        })?;
    }
    Ok(a.follow())
}

/// `top * (top - 1) * ...` with `count` factors. Halving the run keeps the operands of each product alike in size.
fn falling_product<'s>(top: Handle, count: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if count <= 1 {
        return Ok(if count == 0 { ONE } else { vm.root(top.get(vm)) });
    }
    // On average the factors are above a quarter of the top one.
    check_room(count, top.int_bit_length(vm).saturating_sub(3), vm)?;
    vm.poll()?;
    vm.escape(|vm| {
        let middle = binary(Subtract, top, vm.new_int(count as i64 / 2)?, vm)?;
        binary(Multiply, falling_product(top, count / 2, vm)?, falling_product(middle, count - count / 2, vm)?, vm)
    })
}

/// The number of factors that `count` asks for. `name` is what the error calls it.
fn factor_count(count: Handle, name: &str, vm: &mut Vm) -> Result<usize> {
    match count.get(vm).int_as_isize() {
        Some(count) => Ok(count as usize),
        None => raise!(vm, OverflowError, "{} not exceed {}", name, isize::MAX),
    }
}

/// The arguments of `perm` and `comb`, as ints.
fn choice<'s>(n: Handle, k: Handle, vm: &mut Vm<'s>) -> Result<[Handle<'s>; 2]> {
    let pair = [n.index(vm)?, k.index(vm)?];
    match pair.iter().position(|number| number.is_negative_int(vm)) {
        Some(which) => raise!(vm, ValueError, "{} must be a non-negative integer", if which == 0 { "n" } else { "k" }),
        None => Ok(pair),
    }
}

#[functions(MATH)]
impl Math {
    fn factorial<'s>(n: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let n = n.index(vm)?;
        if n.is_negative_int(vm) {
            return raise!(vm, ValueError, "factorial() not defined for negative values");
        }
        falling_product(n, factor_count(n, "factorial() argument should", vm)?, vm)
    }
}

/// Those that everyday programs do without.
pub(super) mod rare {
    use super::*;

    #[functions(MATH)]
    impl Math {
        #[name("gcd lcm")]
        fn fold_common<'s>(#[which] which: usize, numbers: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let multiple = which == 1;
            let result = vm.local(Value::wrapping_small(multiple.into()));
            for number in numbers.iter() {
                vm.scope(|vm| {
                    let number = number.index(vm)?.int_abs(vm)?;
                    let mut next = common_divisor(result.follow(), number, vm)?;
                    if multiple && next != ZERO {
                        next = binary(Multiply, binary(FloorDivide, result.follow(), next, vm)?, number, vm)?;
                    }
                    result.set(next);
                    Ok(())
                })?;
            }
            Ok(result.follow())
        }

        fn perm<'s>(n: Handle, k: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let Some(k) = k.and_then(Handle::unless_none) else { return Math::factorial(n, vm) };
            let [n, k] = choice(n, k, vm)?;
            if is_less(n, k, vm) { Ok(ZERO) } else { falling_product(n, factor_count(k, "k must", vm)?, vm) }
        }

        fn comb<'s>(n: Handle, k: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let [n, k] = choice(n, k, vm)?;
            if is_less(n, k, vm) {
                return Ok(ZERO);
            }
            let others = binary(Subtract, n, k, vm)?;
            let k = if is_less(others, k, vm) { others } else { k };
            let count = factor_count(k, "min(n - k, k) must", vm)?;
            binary(FloorDivide, falling_product(n, count, vm)?, falling_product(k, count, vm)?, vm)
        }

        fn isqrt<'s>(n: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let n = n.index(vm)?;
            if n.is_negative_int(vm) {
                return raise!(vm, ValueError, "isqrt() argument must be nonnegative");
            }
            // From above the root, Newton's method falls until it gets there.
            let half_length = vm.new_int(n.int_bit_length(vm).div_ceil(2) as i64)?;
            let start = binary(ShiftLeft, ONE, half_length, vm)?;
            let root = vm.local(start.get(vm));
            while root.follow() != ZERO
                && vm.scope(|vm| {
                    let sum = binary(Add, root.follow(), binary(FloorDivide, n, root.follow(), vm)?, vm)?;
                    let next = binary(ShiftRight, sum, ONE, vm)?;
                    let falls = is_less(next, root.follow(), vm);
                    if falls {
                        root.set(next);
                    }
                    vm.poll().map(|()| falls)
                })?
            {}
            Ok(root.follow())
        }
    }
}
