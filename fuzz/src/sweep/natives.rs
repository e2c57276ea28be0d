//! Calls every built-in function and method with awkward arguments. `awkward.py` chooses them.

use std::ops::Range;
use std::time::Duration;

use anthill_core::Stop;
use anthill_fuzz::process::{interrupted_every, isolated};
use anthill_fuzz::script::Script;

use crate::{Plan, Tally};

/// Small enough that filling it is quick.
const HEAP: usize = 2 << 20;
const PATIENCE: Duration = Duration::from_millis(20);
const DEFAULT_COUNT: usize = 2000;

/// Panics at a fault. With `is_loud`, it prints each call before making it.
fn try_cases(awkward: &mut Script, function: &str, cases: Range<usize>, is_loud: bool) {
    for case in cases.map(|case| case.to_string()) {
        let arguments = [function.as_bytes(), case.as_bytes()];
        if is_loud && awkward.call("describe", &arguments).is_ok() {
            eprint!("{}", awkward.output.take());
        }
        let ending = interrupted_every(PATIENCE, || awkward.call("attempt", &arguments));
        let (_printed, complaint) = (awkward.output.take(), awkward.errors.take());
        assert!(ending != Err(Stop::Failed) || complaint.contains("MemoryError"), "{complaint}");
    }
}

pub fn sweep(plan: &Plan) -> Tally {
    let mut awkward = Script::load(include_bytes!("../../python/awkward.py"), HEAP);
    let (mut tally, count) = (Tally::default(), plan.count.unwrap_or(DEFAULT_COUNT));
    let first = plan.seed as usize * count;
    for function in awkward.output.take().lines().filter(|function| function.contains(&plan.filter)) {
        tally.cases += count;
        if !isolated(|| try_cases(&mut awkward, function, first..first + count, plan.filter == function)) {
            println!("{function}: failed; give that name as the filter to see each call");
            tally.faults += 1;
        }
    }
    tally
}
