//! The functions of `math` that combine many numbers.

use anthill_number::binary::is_finite;
use anthill_number::elementary;
use anthill_number::sum::ExactSum;

use super::{MATH, Math};
use crate::features::SPEED_OVER_SIZE;
use crate::object::BinaryOp::{Add, Multiply};
use crate::prelude::*;
use crate::types::float::exact_float;
use crate::types::int::{INT, ONE, ZERO};

/// The length of the vector with `count` coordinates, each of which `coordinate` is asked for once.
fn norm(count: usize, coordinate: &dyn Fn(usize, &mut Vm) -> Result<f64>, vm: &mut Vm) -> Result<f64> {
    let mut norm = elementary::Norm::default();
    for index in 0..count {
        norm.add(vm.scope(|vm| coordinate(index, vm))?);
    }
    Ok(norm.length())
}

fn is_exact_int(value: Handle) -> bool {
    value.as_small().is_some() || value.is_exactly(&INT)
}

/// The factors of a finite product of a float with a float, an int or a bool.
fn float_factors(a: Handle, b: Handle, vm: &mut Vm) -> Result<Option<(f64, f64)>> {
    let is_float = |factor: Handle| exact_float(factor.get(vm)).is_some();
    let (float, other) = if is_float(a) { (a, b) } else { (b, a) };
    if !is_float(float) || !(is_float(other) || other.get(vm).is_built_in_int()) {
        return Ok(None);
    }
    let (a, b) = (a.to_f64(vm)?, b.to_f64(vm)?);
    Ok(is_finite(a * b).then_some((a, b)))
}

/// `sumprod` of two lists or tuples of everyday floats, no product of which overflows.
fn dot_product(p: Value, q: Value) -> Option<f64> {
    let (p, q, mut sum) = (p.exact_sequence_items()?, q.exact_sequence_items()?, ExactSum::default());
    if p.is_empty() || p.len() != q.len() {
        return None;
    }
    for (a, b) in p.iter().zip(q) {
        sum.add_product(a.get().as_immediate_float()?, b.get().as_immediate_float()?);
    }
    Some(sum.to_f64())
}

/// How far `sumprod` has got: a run of floats is summed exactly if only ints came before it.
#[derive(PartialEq)]
enum Stage {
    Ints,
    Floats,
    Anything,
}

#[functions(MATH)]
impl Math {
    fn fsum(numbers: Handle, vm: &mut Vm) -> Result<f64> {
        let (mut sum, mut special, mut infinities) = (ExactSum::default(), 0.0, 0.0);
        let add = |number: Handle, vm: &mut Vm| {
            let number = number.to_f64(vm)?;
            if is_finite(number) {
                sum.add_product(number, 1.0);
            } else {
                special += number;
                infinities += if number.is_nan() { 0.0 } else { number };
            }
            // Only a number this large can carry a sum past the largest float.
            if number.abs().to_bits() > 1e290f64.to_bits() && !is_finite(sum.to_f64()) {
                return raise!(vm, OverflowError, "intermediate overflow in fsum");
            }
            Ok(())
        };
        numbers.for_each(add, vm)?;
        match sum.to_f64() {
            _ if f64::is_nan(infinities) => raise!(vm, ValueError, "-inf + inf in fsum"),
            _ if !is_finite(special) => Ok(special),
            total if is_finite(total) => Ok(total),
            _ => raise!(vm, OverflowError, "intermediate overflow in fsum"),
        }
    }

    fn prod<'s>(
        numbers: Handle,
        #[keyword_only]
        #[default(ONE)]
        start: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let product = vm.local(start.get(vm));
        let multiply = |factor: Handle, vm: &mut Vm| {
            product.set(match (exact_float(product.get(vm)), exact_float(factor.get(vm))) {
                (Some(a), Some(b)) if SPEED_OVER_SIZE => vm.new_float(a * b)?,
                _ => product.handle(vm).binary(Multiply, factor, vm)?,
            });
            Ok(())
        };
        numbers.for_each(multiply, vm)?;
        Ok(product.follow())
    }

    fn sumprod<'s>(p: Handle, q: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if SPEED_OVER_SIZE && let Some(total) = dot_product(p.get(vm), q.get(vm)) {
            return vm.new_float(total);
        }
        let (p, q, total) = (p.iter(vm)?, q.iter(vm)?, vm.local(ZERO.get(vm)));
        let add = |term: Handle, vm: &mut Vm| total.handle(vm).binary(Add, term, vm).map(|sum| total.set(sum));
        let (mut stage, mut floats) = (Stage::Ints, ExactSum::default());
        while vm.scope(|vm| {
            let pair = match (p.next(vm)?, q.next(vm)?) {
                (Some(a), Some(b)) => Some((a, b)),
                (None, None) => None,
                _ => return raise!(vm, ValueError, "Inputs are not the same length"),
            };
            if let Some((a, b)) = pair.filter(|_| stage != Stage::Anything)
                && let Some((a, b)) = float_factors(a, b, vm)?
            {
                floats.add_product(a, b);
                stage = Stage::Floats;
                return Ok(true);
            }
            if stage == Stage::Floats {
                add(vm.new_float(floats.to_f64())?, vm)?;
            }
            let Some((a, b)) = pair else { return Ok(false) };
            if stage == Stage::Floats || !is_exact_int(a) || !is_exact_int(b) {
                stage = Stage::Anything;
            }
            add(a.binary(Multiply, b, vm)?, vm).map(|()| true)
        })? {}
        Ok(total.follow())
    }

    fn hypot(coordinates: Handles, vm: &mut Vm) -> Result<f64> {
        norm(coordinates.len(), &|index, vm| coordinates.get(index).unwrap_or(ZERO).to_f64(vm), vm)
    }

    fn dist(p: Handle, q: Handle, vm: &mut Vm) -> Result<f64> {
        let (p, q) = (p.to_tuple(vm)?, q.to_tuple(vm)?);
        if p.view(vm).len() != q.view(vm).len() {
            return raise!(vm, ValueError, "both points must have the same number of dimensions");
        }
        let at =
            |point: Handle<Tuple>, index: usize, vm: &mut Vm| vm.root(point.view(vm).items()[index].get()).to_f64(vm);
        norm(p.view(vm).len(), &|index, vm| Ok(at(p, index, vm)? - at(q, index, vm)?), vm)
    }
}
