//! Checks the functions against the `libm` crate, which gives the same results on every machine and is within one in
//! the last place, and their rounding against series in big integers.

use anthill_number::elementary::{self, Base};
use anthill_number::sum::ExactSum;
use anthill_number::{binary, digits, pow, soft, special};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

type Function = fn(f64) -> f64;

const FUNCTIONS: [(&str, Function, Function); 19] = [
    ("sin", elementary::sin, libm::sin),
    ("cos", elementary::cos, libm::cos),
    ("tan", elementary::tan, libm::tan),
    ("asin", elementary::asin, libm::asin),
    ("acos", elementary::acos, libm::acos),
    ("atan2(x, 1)", |x| elementary::atan2(x, 1.0), libm::atan),
    ("atan2(-0, x)", |x| elementary::atan2(-0.0, x), |x| libm::atan2(-0.0, x)),
    ("atan2(x, -x)", |x| elementary::atan2(x, -x), |x| libm::atan2(x, -x)),
    ("hypot(x, 3)", |x| elementary::hypot(x, 3.0), |x| libm::hypot(x, 3.0)),
    ("exp", elementary::exp, libm::exp),
    ("log", |x| elementary::log(x, 0, Base::E), libm::log),
    ("log2", |x| elementary::log(x, 0, Base::Two), libm::log2),
    ("log10", |x| elementary::log(x, 0, Base::Ten), libm::log10),
    ("pow(x, -7)", |x| pow(x, -7.0), |x| libm::pow(x, -7.0)),
    ("pow(x, 0.3)", |x| pow(x, 0.3), |x| libm::pow(x, 0.3)),
    ("pow(x, 301)", |x| pow(x, 301.0), |x| libm::pow(x, 301.0)),
    ("pow(x, -1e8 - 0.5)", |x| pow(x, -1e8 - 0.5), |x| libm::pow(x, -1e8 - 0.5)),
    ("pow(2.7, x)", |x| pow(2.7, x), |x| libm::pow(2.7, x)),
    ("pow(nearly -1, huge)", |x| pow(NEAR_MINUS_ONE, x * 4.5e15), |x| libm::pow(NEAR_MINUS_ONE, x * 4.5e15)),
];
const NEAR_MINUS_ONE: f64 = (-1f64).next_up();

const EDGES: [f64; 12] =
    [0.0, 5e-324, 1.5e-323, f64::MIN_POSITIVE, 0.5, 1.0, 2.0, 3.0, 1e300, f64::MAX, f64::INFINITY, f64::NAN];

/// How many doubles apart two results are.
fn distance(a: f64, b: f64) -> u64 {
    if a.is_nan() && b.is_nan() { 0 } else { a.to_bits().abs_diff(b.to_bits()) }
}

fn edge_pairs() -> impl Iterator<Item = (f64, f64)> {
    let edges = || EDGES.into_iter().flat_map(|x| [x, -x]);
    edges().flat_map(move |x| edges().map(move |y| (x, y)))
}

fn samples() -> Vec<f64> {
    let mut state = 1u64;
    let mut samples = vec![0.0, -0.0, 1.0, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, f64::MAX, 5e-324];
    for _ in 0..4000 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let unit = state as i64 as f64 / i64::MAX as f64;
        samples.extend([f64::from_bits(state), unit, unit * 10.0, unit * 750.0, 1.0 + unit / 1e6]);
    }
    samples
}

#[test]
fn within_the_last_place() {
    let samples = samples();
    for (name, ours, theirs) in FUNCTIONS {
        for &x in &samples {
            let (a, b) = (ours(x), theirs(x));
            assert!(distance(a, b) <= 1, "{name} at {x:e}: {a:e}, not {b:e}");
        }
    }
    for (x, y) in edge_pairs() {
        assert!(distance(pow(x, y), libm::pow(x, y)) <= 1, "{x:e} ** {y:e}");
    }
    for x in (1..50_000).map(|right_angles| f64::from(right_angles) * std::f64::consts::FRAC_PI_2) {
        for x in [x, x + 1e-9, x + 0.79] {
            assert!(distance(elementary::tan(x), libm::tan(x)) <= 1, "tan at {x:e}");
        }
    }
}

/// The exact values below are in units of `2**-PLACES`.
const PLACES: i32 = 256;

fn fixed(x: f64) -> BigInt {
    let (mantissa, exponent) = binary::decompose(x);
    (BigInt::from(mantissa) << (exponent + PLACES)) * x.signum() as i32
}

/// The sum of `x**n / n!`, with each term multiplied by the sign that `signs` has for it, in turn.
fn taylor(x: f64, signs: [i32; 4]) -> BigInt {
    let (mut sum, mut term, mut n) = (BigInt::zero(), fixed(1.0), 0);
    while !term.is_zero() {
        sum += &term * signs[n % 4];
        n += 1;
        term = ((term * fixed(x)) >> PLACES) / n;
    }
    sum
}

#[test]
fn nearly_always_the_nearest_double() {
    type Exact = fn(f64) -> BigInt;
    let functions: [(&str, Function, Exact); 5] = [
        ("sin", elementary::sin, |x| taylor(x, [0, 1, 0, -1])),
        ("cos", elementary::cos, |x| taylor(x, [1, 0, -1, 0])),
        ("tan", elementary::tan, |x| (taylor(x, [0, 1, 0, -1]) << PLACES) / taylor(x, [1, 0, -1, 0])),
        ("exp", elementary::exp, |x| taylor(x, [1; 4])),
        ("pow(x, 1.5)", |x| pow(x.abs(), 1.5), |x| (fixed(x).abs().pow(3) >> PLACES).sqrt()),
    ];
    let samples: Vec<f64> = samples().into_iter().filter(|x| (1e-3..10.0).contains(&x.abs())).step_by(7).collect();
    for (name, ours, exact) in functions {
        let is_misrounded = |&&x: &&f64| {
            let (result, exact) = (ours(x), exact(x));
            let error = |candidate| (fixed(candidate) - &exact).abs();
            error(result) > error(result.next_up()).min(error(result.next_down()))
        };
        assert!(samples.iter().filter(is_misrounded).count() < samples.len() / 100, "{name}");
    }
}

#[test]
fn soft_arithmetic_is_exact() {
    let samples = samples();
    let pairs = samples.iter().copied().zip(samples.iter().copied().skip(5));
    let tiny = pairs.clone().flat_map(|(x, y)| [(x * 1e-308, y * 1e-310), (x * 1e-310, y), (x, -x.next_up())]);
    for (x, y) in edge_pairs().chain(pairs).chain(tiny) {
        for (ours, theirs) in [(soft::add(x, y), x + y), (soft::multiply(x, y), x * y), (soft::divide(x, y), x / y)] {
            assert_eq!(distance(ours, theirs), 0, "{x:e} and {y:e}: {ours:e}, not {theirs:e}");
        }
    }
}

#[test]
fn exact_results_are_exact() {
    assert_eq!(elementary::exp(1.0), std::f64::consts::E);
    assert_eq!(elementary::sin(std::f64::consts::PI), 1.2246467991473532e-16);
    for n in -1074..1024 {
        assert_eq!(elementary::log(1.0, n, Base::Two), f64::from(n));
    }
    for n in -307..=308 {
        assert_eq!(elementary::log(format!("1e{n}").parse().unwrap(), 0, Base::Ten), f64::from(n));
    }
    for n in 1..1000 {
        assert_eq!(pow(f64::from(n * n), 0.5), f64::from(n));
    }
}

#[test]
fn logarithms_find_their_step() {
    for x in (256..512).map(f64::from).flat_map(|x| [x.next_down(), x]) {
        assert!(distance(elementary::log(x, 0, Base::E), libm::log(x)) <= 1, "{x}");
    }
}

#[test]
fn sums_lose_nothing() {
    let mut sum = ExactSum::default();
    for (x, y) in [(f64::MAX, f64::MAX), (5e-324, -5e-324), (-f64::MAX, f64::MAX)] {
        sum.add_product(x, y);
    }
    assert_eq!(sum.to_f64().to_bits(), (-0f64).to_bits());
    (0..10).for_each(|_| sum.add_product(0.1, 1.0));
    assert_eq!(sum.to_f64(), 1.0);
}

#[test]
fn special_functions_agree_with_libm() {
    let functions: [(&str, Function, Function); 14] = [
        ("exp2", special::exp2, libm::exp2),
        ("expm1", special::expm1, libm::expm1),
        ("log1p", special::log1p, libm::log1p),
        ("sinh", special::sinh, libm::sinh),
        ("cosh", special::cosh, libm::cosh),
        ("tanh", special::tanh, libm::tanh),
        ("asinh", special::asinh, libm::asinh),
        ("acosh", special::acosh, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
        ("atanh", special::atanh, libm::atanh),
        ("cbrt", special::cbrt, libm::cbrt),
        ("erf", special::erf, libm::erf),
        ("erfc", special::erfc, libm::erfc),
        ("gamma", special::gamma, libm::tgamma),
        ("lgamma", special::lgamma, libm::lgamma),
    ];
    for (name, ours, theirs) in functions {
        for x in samples().into_iter().step_by(3) {
            let (a, b) = (ours(x), theirs(x));
            let is_pole = b.is_infinite() && x.fract() == 0.0 && x <= 1.0;
            // Next to its roots, `lgamma` is only as exact as the logarithms that cancel there.
            let is_near_root = name == "lgamma" && (a - b).abs() < 1e-15;
            let agrees = if a.is_nan() { b.is_nan() || is_pole } else { a.to_bits().abs_diff(b.to_bits()) <= 8 };
            assert!(agrees || is_near_root || a == 0.0 && b == 0.0, "{name} at {x:e}: {a:e}, not {b:e}");
        }
    }
    let mut factorial = 1.0;
    for n in (1..=23).map(f64::from) {
        assert_eq!((special::gamma(n), special::cbrt(-n * n * n)), (factorial, -n));
        factorial *= n;
    }
}

#[test]
fn rounding_agrees_with_formatting() {
    let near_ties = (0..2000).map(|n| f64::from(n) / 200.0);
    for x in samples().into_iter().step_by(3).filter(|x| x.is_finite()).chain(near_ties) {
        for places in [0, 2, 9] {
            let expected: f64 = format!("{x:.places$}").parse().unwrap();
            assert_eq!(digits::round(x, places as i32).to_bits(), expected.to_bits(), "{x:e} to {places} places");
        }
    }
}

#[test]
fn remainders_are_exact() {
    for pair in samples().windows(2).chain([&[f64::MAX, 5e-324][..], &[3e-320, 7e-323], &[-6.0, 3.0]]) {
        let (ours, theirs) = (binary::modulo(pair[0], pair[1]).0, pair[0] % pair[1]);
        assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{pair:?}");
    }
}
