//! The hash of a str or a bytes.
//!
//! A PC takes input from anybody, so there the text is read as the coefficients of a polynomial, seven bytes each, and
//! evaluated at a secret point modulo the prime 2**61 - 1. Two different texts of `n` coefficients are different
//! polynomials, which agree at no more than `n` points, so no texts can be chosen that collide whatever the secret is.
//! A chip wants its hash cheap, and known in ROM.

use crate::features::HAS_OS;

pub const IS_SEEDED: bool = HAS_OS;

const PRIME: u64 = (1 << 61) - 1;
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
/// How many bytes make a coefficient.
const COEFFICIENT: usize = 7;
/// How many steps a long text takes at once, so that their products do not wait for each other.
const STEPS: usize = 8;

/// Zero for the empty text. The top bits are the best.
#[inline(always)]
pub fn hash(bytes: &[u8], seed: usize) -> usize {
    match bytes {
        [] => 0,
        // These are in ROM, so they are hashed at every use, and they are too few to flood a table.
        &[only] if IS_SEEDED => spread(u64::from(only) ^ (seed as u64).wrapping_mul(SPREAD) ^ PRIME) as usize,
        _ if IS_SEEDED => (with_seed(bytes, seed as u64) >> (u64::BITS - usize::BITS)) as usize,
        _ => without_seed(bytes),
    }
}

/// FNV-1a, folded.
#[inline]
pub const fn without_seed(mut bytes: &[u8]) -> usize {
    let mut hash: u32 = 0x811c_9dc5;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
    }
    (hash ^ hash << 16) as usize
}

/// A number that equals `wide` modulo the prime, and is under 2**61 + 8 if `wide` is under 2**124.
#[inline(always)]
fn reduce(wide: u128) -> u64 {
    let sum = (wide as u64 & PRIME) + (wide >> 61) as u64;
    (sum & PRIME) + (sum >> 61)
}

fn with_seed(mut bytes: &[u8], seed: u64) -> u64 {
    let times = |a: u64, b: u64| u128::from(a) * u128::from(b);
    let coefficient = |word: &[u8; 8]| u64::from_le_bytes(*word) << 8 >> 8;
    let point = (!seed).wrapping_mul(SPREAD) >> 3;
    // The leading coefficient is one, so that zeros at the start count.
    let mut sum = point;
    if bytes.len() > 2 * STEPS * COEFFICIENT {
        let mut powers = [point; STEPS];
        for index in 1..STEPS {
            powers[index] = reduce(times(powers[index / 2], powers[(index - 1) / 2]));
        }
        while let Some(block) = bytes.first_chunk::<{ STEPS * COEFFICIENT + 1 }>() {
            let nth = |index: usize| block[index * COEFFICIENT..].first_chunk().map_or(0, coefficient);
            let others: u128 = (1..STEPS).map(|index| times(nth(index), powers[STEPS - 1 - index])).sum();
            sum = reduce(times(sum + nth(0), powers[STEPS - 1]) + others);
            bytes = &bytes[STEPS * COEFFICIENT..];
        }
    }
    while let Some(word) = bytes.first_chunk() {
        (sum, bytes) = (reduce(times(sum + coefficient(word), point)), &bytes[COEFFICIENT..]);
    }
    // A one before the last bytes tells how many they are.
    let last = bytes.iter().fold(1, |last, &byte| last << 8 | u64::from(byte));
    spread(reduce(times(sum + last, point)))
}

#[inline(always)]
fn spread(sum: u64) -> u64 {
    let mixed = (sum ^ sum >> 32).wrapping_mul(SPREAD);
    mixed ^ mixed >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_and_the_length_and_the_seed_count() {
        for length in 1..180 {
            let mut text = [0; 180];
            let plain = with_seed(&text[..length], 1);
            assert_ne!(plain, with_seed(&text[..=length], 1));
            assert_ne!(plain, with_seed(&text[..length], 2));
            for bit in 0..8 * length {
                text[bit / 8] = 1 << (bit % 8);
                assert_ne!(plain, with_seed(&text[..length], 1));
                text[bit / 8] = 0;
            }
        }
    }
}
