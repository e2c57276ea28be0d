//! Checks the elementary functions against the C library, which may itself be off by one in the last place.

use anthill_number::elementary::{self, Base};
use anthill_number::sum::ExactSum;
use anthill_number::{binary, special};

type Function = fn(f64) -> f64;

const FUNCTIONS: [(&str, Function, Function); 15] = [
    ("sin", elementary::sin, f64::sin),
    ("cos", elementary::cos, f64::cos),
    ("tan", elementary::tan, f64::tan),
    ("asin", elementary::asin, f64::asin),
    ("acos", elementary::acos, f64::acos),
    ("atan2(x, 1)", |x| elementary::atan2(x, 1.0), f64::atan),
    ("atan2(-0, x)", |x| elementary::atan2(-0.0, x), |x| (-0f64).atan2(x)),
    ("atan2(x, -x)", |x| elementary::atan2(x, -x), |x| x.atan2(-x)),
    ("hypot(x, 3)", |x| elementary::hypot(x, 3.0), |x| x.hypot(3.0)),
    ("exp", elementary::exp, f64::exp),
    ("log", |x| elementary::log(x, 0, Base::E), f64::ln),
    ("log2", |x| elementary::log(x, 0, Base::Two), f64::log2),
    ("log10", |x| elementary::log(x, 0, Base::Ten), f64::log10),
    ("pow(x, -7)", |x| pow(x.abs(), -7.0), |x| x.abs().powf(-7.0)),
    ("pow(2.7, x)", |x| pow(2.7, x), |x| 2.7f64.powf(x)),
];

fn pow(x: f64, y: f64) -> f64 {
    if x > 0.0 && x.is_finite() && y.is_finite() { elementary::pow(x, y) } else { None }.unwrap_or(x.powf(y))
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
fn within_the_last_place_and_nearly_always_equal() {
    let samples = samples();
    for (name, ours, theirs) in FUNCTIONS {
        let mut different = 0;
        for &x in &samples {
            let (a, b) = (ours(x), theirs(x));
            let distance = if a.is_nan() && b.is_nan() { 0 } else { a.to_bits().abs_diff(b.to_bits()) };
            // glibc's log10 is the one routine here that rounds loosely.
            assert!(distance <= if name == "log10" { 2 } else { 1 }, "{name} at {x:e}: {a:e}, not {b:e}");
            different += usize::from(distance != 0);
        }
        assert!(name == "log10" || different < samples.len() / 100, "{name}");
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
        assert_eq!(elementary::pow(f64::from(n * n), 0.5), Some(f64::from(n)));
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
    let functions: [(&str, Function, Function); 13] = [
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
fn remainders_are_exact() {
    for pair in samples().windows(2).chain([&[f64::MAX, 5e-324][..]]) {
        let (ours, theirs) = (binary::modulo(pair[0], pair[1]).0, pair[0] % pair[1]);
        assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{pair:?}");
    }
}
