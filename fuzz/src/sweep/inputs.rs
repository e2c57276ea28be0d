//! Gives the fuzz targets seeded mutations of their first inputs, which needs no special build.

use std::fs;
use std::panic::catch_unwind;

use anthill_fuzz::process::isolated;
use anthill_fuzz::targets;
use fastrand::Rng;

use crate::{Plan, Tally, in_repository, test_scripts};

const DEFAULT_COUNT: usize = 100_000;
const LONGEST_SEED: usize = 1000;
const HUGE_NUMBERS: [&str; 5] = ["255", "65536", "2147483648", "9223372036854775807", "99999999999999999999"];

/// The paragraphs of the test scripts, or the lines of a file in `seeds/`, where pictures stand for control codes.
fn seeds(target: &str) -> Vec<Vec<u8>> {
    if target == "compiler" {
        let scripts = test_scripts().into_iter().map(|path| fs::read(path).unwrap());
        let paragraphs =
            |text| Vec::from_iter(String::from_utf8(text).unwrap_or_default().split("\n\n").map(Vec::from));
        return scripts.flat_map(paragraphs).filter(|paragraph| paragraph.len() < LONGEST_SEED).collect();
    }
    let plain = |picture| match picture {
        '␀'..='␟' => char::from(picture as u8),
        '␡' => '\x7f',
        '⏎' => '\n',
        other => other,
    };
    let lines = fs::read_to_string(in_repository(&format!("fuzz/seeds/{target}.txt"))).unwrap();
    lines.lines().map(|line| String::from_iter(line.chars().map(plain)).into()).collect()
}

fn mutate(seeds: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let mut input = random.choice(seeds).unwrap().clone();
    for _ in 0..random.usize(1..4) {
        let donor = random.choice(seeds).unwrap();
        let piece = &donor[random.usize(..=donor.len())..];
        let piece = &piece[..random.usize(..12).min(piece.len())];
        let replacement = match random.u8(..8) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => random.choice(HUGE_NUMBERS).unwrap().into(),
            3 => piece.repeat(random.usize(..100)),
            _ => piece.into(),
        };
        let start = random.usize(..=input.len());
        input.splice(start..input.len().min(start + random.usize(..4)), replacement);
    }
    input
}

fn chosen(plan: &Plan) -> impl Iterator<Item = &str> {
    targets::NAMES.into_iter().filter(|name| plan.filter.is_empty() || *name == plan.filter)
}

pub fn sweep(plan: &Plan) -> Tally {
    let (mut tally, count) = (Tally::default(), plan.count.unwrap_or(DEFAULT_COUNT));
    for target in chosen(plan) {
        let (seeds, mut random) = (seeds(target), Rng::with_seed(plan.seed));
        let attempt = |input: Vec<u8>| {
            assert!(catch_unwind(|| targets::run(target, &input)).is_ok(), "b\"{}\"", input.escape_ascii());
        };
        tally.cases += count;
        if !isolated(|| (0..count).map(|_| mutate(&seeds, &mut random)).for_each(attempt)) {
            println!("{target}: failed");
            tally.faults += 1;
        }
    }
    tally
}

/// Puts the first inputs where cargo-fuzz looks for them.
pub fn write_corpus(plan: &Plan) -> Tally {
    let mut tally = Tally::default();
    for target in chosen(plan) {
        let folder = in_repository("fuzz/corpus").join(target);
        fs::create_dir_all(&folder).unwrap();
        for (number, seed) in seeds(target).iter().enumerate() {
            fs::write(folder.join(format!("seed{number}")), seed).unwrap();
            tally.cases += 1;
        }
    }
    tally
}
