//! Checks the integers against num-bigint and the floats against the standard library.

use anthill_number::digits::{self, Precision};
use anthill_number::signed::{Bitwise, Signed};
use anthill_number::{binary, euclid, limbs, parse_f64, radix};
use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Favours the limbs that make carries and bad quotient guesses.
fn magnitude(max_len: usize) -> impl Strategy<Value = Vec<u32>> {
    let limb = prop_oneof![any::<u32>(), prop::sample::select(&[0, 1, 1 << 31, (1 << 31) - 1, u32::MAX][..])];
    prop::collection::vec(limb, 0..max_len).prop_map(|x| limbs::trimmed(&x).to_vec())
}

fn integer() -> impl Strategy<Value = (bool, Vec<u32>)> {
    (any::<bool>(), prop_oneof![magnitude(7), magnitude(40)])
}

fn finite() -> impl Strategy<Value = f64> {
    prop_oneof![
        (0..f64::INFINITY.to_bits()).prop_map(f64::from_bits),
        (0..1u64 << 53).prop_map(f64::from_bits),
        (0..100_000u32, 0..8).prop_map(|(n, places)| f64::from(n) / 10f64.powi(places)),
        (0..1000u32, -30..30).prop_map(|(n, shift)| f64::from(n) * 2f64.powi(shift)),
    ]
}

fn big(negative: bool, limbs: &[u32]) -> BigInt {
    BigInt::from_slice(if negative { Sign::Minus } else { Sign::Plus }, limbs)
}

fn decimal(x: f64, precision: Precision) -> (String, i32) {
    let mut buffer = [0; digits::MAX_DIGITS];
    let decimal = digits::to_decimal(x, precision, &mut buffer);
    (String::from_utf8(decimal.digits.to_vec()).unwrap(), decimal.point)
}

/// Brings the standard library's output to the form of [`decimal`].
fn normalised(text: &str) -> (String, i32) {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{whole}{fraction}");
    let digits = all.trim_start_matches('0');
    let point = digits.len() as i32 - fraction.len() as i32 + exponent.parse::<i32>().unwrap();
    (digits.trim_end_matches('0').into(), if digits.is_empty() { 1 } else { point })
}

fn check_shortest(x: f64) {
    let (ours, theirs) = (decimal(x, Precision::Shortest), normalised(&format!("{x:e}")));
    assert_eq!(format!("0.{}e{}", ours.0, ours.1).parse(), Ok(x));
    // The standard library breaks a tie upward and Python to even.
    if ours != theirs {
        assert_eq!(ours, normalised(&format!("{x:.*e}", theirs.0.len() - 1)));
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn signed_arithmetic(a in integer(), b in integer(), count in 0..260usize) {
        let (x, y) = (Signed::new(a.0, &a.1), Signed::new(b.0, &b.1));
        let (p, q) = (big(a.0, &a.1), big(b.0, &b.1));
        let out = &mut vec![7; a.1.len().max(b.1.len()) + 1];
        prop_assert_eq!(x.compare(y), p.cmp(&q));
        prop_assert_eq!(big(x.add(y, out), out), &p + &q);
        prop_assert_eq!(big(x.add(y.negated(), out), out), &p - &q);
        prop_assert_eq!(big(x.bitwise(Bitwise::And, y, out), out), &p & &q);
        prop_assert_eq!(big(x.bitwise(Bitwise::Or, y, out), out), &p | &q);
        prop_assert_eq!(big(x.bitwise(Bitwise::Xor, y, out), out), &p ^ &q);

        let out = &mut vec![7; a.1.len().saturating_sub(count / 32) + 1];
        prop_assert_eq!(big(x.shift_right(count, out), out), &p >> count);
        let out = &mut vec![7; a.1.len() + count.div_ceil(32)];
        limbs::assign(out, &a.1);
        limbs::shift_left(out, count);
        prop_assert_eq!(big(a.0, out), &p << count);

        if !q.is_zero() {
            let work = &mut vec![7; Signed::div_mod_len(a.1.len(), b.1.len())];
            let (quotient, rest) = x.div_mod(y, work);
            let ours = (big(quotient.negative, quotient.limbs), big(rest.negative, rest.limbs));
            prop_assert_eq!(ours, p.div_mod_floor(&q));
        }
    }

    #[test]
    fn radix_conversion(x in magnitude(9), base in 2..=36u32) {
        let text = BigUint::from_slice(&x).to_str_radix(base);
        let out = &mut vec![7; radix::parsed_len(text.len(), base)];
        radix::parse(text.as_bytes(), base, out);
        prop_assert_eq!(limbs::trimmed(out), &x[..]);
        for base in [2, 8, 10, 16] {
            let out = &mut vec![0; radix::formatted_len(limbs::bit_length(&x), base)];
            let start = radix::format(&mut x.clone(), base, out);
            prop_assert_eq!(out[start..].to_vec(), BigUint::from_slice(&x).to_str_radix(base).into_bytes());
        }
    }

    #[test]
    fn integers_to_floats(x in magnitude(35)) {
        prop_assert_eq!(Some(binary::to_f64(&x, 0, false)), BigUint::from_slice(&x).to_f64());
    }

    #[test]
    fn true_division(a in 0..1u64 << 53, b in 1..1u64 << 53, common in magnitude(5)) {
        let common = BigUint::from_slice(&common) + 1u32;
        let (x, y) = ((&common * a).to_u32_digits(), (&common * b).to_u32_digits());
        let work = &mut vec![7; binary::divide_len(x.len(), y.len())];
        prop_assert_eq!(binary::divide_to_f64(&x, &y, 0, work), a as f64 / b as f64);
    }

    #[test]
    fn float_digits(x in finite(), count in prop_oneof![9 => 0..20usize, 1 => 0..1100usize]) {
        check_shortest(x);
        let fixed = format!("{x:.count$}");
        prop_assert_eq!(decimal(x, Precision::Places(count as i32)), normalised(&fixed));
        prop_assert_eq!(decimal(x, Precision::Significant(count as i32 + 1)), normalised(&format!("{x:.count$e}")));
        prop_assert_eq!(Ok(digits::round(x, count as i32)), fixed.parse());
    }

    #[test]
    fn float_parsing(whole in any::<u64>(), cut in 0..64, fraction in any::<u32>(), exponent in -360..320) {
        for text in [format!("{}.{fraction}e{exponent}", whole >> cut), format!("{}.{}", whole >> cut, fraction % 999)] {
            prop_assert_eq!(parse_f64(text.as_bytes()), text.parse().ok());
        }
    }

    #[test]
    fn parsing_around_halfway(x in finite()) {
        let (mantissa, exponent) = binary::decompose(x);
        let odd = BigUint::from(2 * mantissa + 1) * BigUint::from(10u32).pow(30);
        let (halfway, scale) = match exponent - 1 {
            twos @ 0.. => (odd << twos, -30),
            twos => (odd * BigUint::from(5u32).pow(-twos as u32), twos - 30),
        };
        for digits in [&halfway - 1u32, &halfway + 1u32, halfway] {
            let text = format!("{digits}e{scale}");
            prop_assert_eq!(parse_f64(text.as_bytes()), text.parse().ok());
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn multiplication(a in magnitude(40), b in magnitude(20)) {
        let out = &mut vec![7; a.len() + b.len()];
        limbs::multiply(out, &a, &b);
        prop_assert_eq!(big(false, out), big(false, &a) * big(false, &b));
    }

    #[test]
    fn a_leap_gives_remainders_that_euclid_reaches(a in magnitude(6), b in magnitude(6)) {
        let Some(factors) = euclid::leap(&a, &b) else { return Ok(()) };
        let reached = factors.map(|factors| {
            let out = &mut vec![7; a.len()];
            euclid::combine(factors, &a, &b, out);
            big(false, out)
        });
        let next = |[x, y]: &[BigInt; 2]| (!y.is_zero()).then(|| [y.clone(), x % y]);
        let mut pairs = std::iter::successors(Some([big(false, &a), big(false, &b)]), next);
        prop_assert!(pairs.by_ref().skip(1).any(|pair| pair == reached));
    }
}

#[test]
fn shortest_digits_at_every_power_of_two() {
    for bits in (1..2047u64).map(|exponent| exponent << 52).chain((0..52).map(|shift| 1 << shift)) {
        (bits - 1..=bits + 1).map(f64::from_bits).for_each(check_shortest);
    }
    assert_eq!(decimal(2f64.powi(-25), Precision::Shortest), ("29802322387695312".into(), -7));
    assert_eq!(decimal(1e23, Precision::Shortest), ("1".into(), 24));
}

#[test]
fn rounding_left_of_the_point() {
    assert_eq!([25.0, 35.0, -25.5, 4.0].map(|x| digits::round(x, -1)), [20.0, 40.0, -30.0, 0.0]);
    assert_eq!(digits::round(f64::MAX, -308), f64::INFINITY);
    assert_eq!(digits::round(f64::MAX, i32::MIN), 0.0);
}

#[test]
fn float_syntax() {
    for (text, value) in [("1_0.2_5e0_1", 102.5), (".5", 0.5), ("5.", 5.0), ("0e99999999999999999999", 0.0)] {
        assert_eq!(parse_f64(text.as_bytes()), Some(value));
    }
    for text in ["", ".", "e1", "1e", "1e+", "_1", "1_", "1__0", "1_.0", "1._0", "1e_1", "-1", "1 ", "1.2.3"] {
        assert_eq!(parse_f64(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn half_floats() {
    for bits in 0..0x7c00 {
        let (x, next) = (binary::from_half(bits), binary::from_half(bits + 1).min(65536.0));
        assert_eq!([x, -x, x.midpoint(next)].map(binary::to_half), [bits, bits | 0x8000, bits + (bits & 1)]);
    }
    assert_eq!(binary::from_half(0x3e00), 1.5);
}
