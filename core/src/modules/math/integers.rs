//! The functions of `math` that work on ints.

use anthill_number::euclid;
use anthill_number::signed::Signed;

use super::{MATH, Math};
use crate::features::SPEED_OVER_SIZE;
use crate::object::BinaryOp::{Add, FloorDivide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use crate::prelude::*;
use crate::types::int::{ONE, Work, ZERO, binary, check_room, compute};

fn is_less(a: Handle, b: Handle, vm: &Vm) -> bool {
    a.int_order(b, vm).is_lt()
}

fn combination<'s>(factors: [i64; 2], a: Handle, b: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let combine: &mut Work = &mut |a, b, out| {
        euclid::combine(factors, a.integer().signed().limbs, b.integer().signed().limbs, out);
        Signed::new(false, out)
    };
    compute(a, b, a.integer(vm).signed().limbs.len(), combine, vm)
}

/// The greatest common divisor of two ints that are not negative.
fn common_divisor<'s>(a: Handle, b: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (a, b) = (vm.local(a.get(vm)), vm.local(b.get(vm)));
    while b.follow() != ZERO {
        if SPEED_OVER_SIZE && let (Some(mut a), Some(mut b)) = (a.follow().as_small(), b.follow().as_small()) {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            return Ok(vm.root(Value::wrapping_small(a)));
        }
        vm.scope(|vm| {
            if SPEED_OVER_SIZE
                && let Some([first, second]) =
                    euclid::leap(a.get(vm).integer().signed().limbs, b.get(vm).integer().signed().limbs)
            {
                let next =
                    [combination(first, a.follow(), b.follow(), vm)?, combination(second, a.follow(), b.follow(), vm)?];
                a.set(next[0]);
                b.set(next[1]);
                return vm.poll();
            }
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
    let bits = top.int_bit_length(vm);
    if let Some(top) = top.as_small().filter(|_| SPEED_OVER_SIZE && count < 64 && count * bits < isize::BITS as usize) {
        return vm.new_int((0..count as isize).map(|less| top - less).product::<isize>() as i64);
    }
    // On average the factors are above a quarter of the top one.
    check_room(count, bits.saturating_sub(3), vm)?;
    vm.check_stack("")?;
    vm.poll()?;
    vm.escape(|vm| {
        let middle = binary(Subtract, top, vm.new_int(count as i64 / 2)?, vm)?;
        binary(Multiply, falling_product(top, count / 2, vm)?, falling_product(middle, count - count / 2, vm)?, vm)
    })
}

/// `comb(n, k)`, unless a step overflows.
fn small_combinations(n: i64, k: i64) -> Option<i64> {
    (1..=k).try_fold(1, |ways: i64, taken| Some(ways.checked_mul(n - k + taken)? / taken))
}

/// The root of the top half of the bits is half of the answer, and one step of Newton's method gives the rest.
fn square_root<'s>(n: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if let Some(small) = n.as_small() {
        return Ok(vm.root(Value::wrapping_small(small_root(small))));
    }
    vm.check_stack("")?;
    vm.escape(|vm| {
        let unknown = vm.new_int((n.int_bit_length(vm) as i64 - 1) / 4 - 1)?;
        let top = binary(ShiftRight, binary(ShiftRight, n, unknown, vm)?, unknown, vm)?;
        let guess = binary(ShiftLeft, square_root(top, vm)?, unknown, vm)?;
        let root = binary(ShiftRight, binary(Add, guess, binary(FloorDivide, n, guess, vm)?, vm)?, ONE, vm)?;
        binary(Subtract, root, Handle::bool(is_less(n, binary(Multiply, root, root, vm)?, vm)), vm)
    })
}

fn small_root(n: isize) -> isize {
    if SPEED_OVER_SIZE {
        // The root of the nearest double is at most one too high.
        let root = anthill_number::sqrt(n as f64) as isize;
        return root - isize::from(root * root > n);
    }
    (0..isize::BITS / 2 - 1)
        .rev()
        .fold(0, |root, bit| Some(root | 1 << bit).filter(|next| next * next <= n).unwrap_or(root))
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
            if SPEED_OVER_SIZE && let Some(ways) = n.as_small().and_then(|n| small_combinations(n as i64, count as i64))
            {
                return vm.new_int(ways);
            }
            binary(FloorDivide, falling_product(n, count, vm)?, falling_product(k, count, vm)?, vm)
        }

        fn isqrt<'s>(n: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let n = n.index(vm)?;
            if n.is_negative_int(vm) {
                return raise!(vm, ValueError, "isqrt() argument must be nonnegative");
            }
            square_root(n, vm)
        }
    }
}
