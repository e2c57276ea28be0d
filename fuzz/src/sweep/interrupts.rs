//! Runs the statements of `endless.py`, each of which only Ctrl-C can end.

use std::time::Duration;

use anthill_fuzz::process::{interrupted_every, isolated};
use anthill_fuzz::script::Script;

use crate::{Plan, Tally};

const HEAP: usize = 64 << 20;
/// Long enough for the statement to have got into its loop.
const PATIENCE: Duration = Duration::from_millis(10);

/// Panics unless the statement was interrupted.
fn interrupt(endless: &mut Script, line: &str) {
    assert!(endless.call("prepare", &[line.as_bytes()]).is_ok(), "{}", endless.errors.take());
    let _its_report_says_how = interrupted_every(PATIENCE, || endless.call("run", &[]));
    let report = endless.errors.take();
    assert!(report.contains("KeyboardInterrupt"), "it ended by itself\n{report}");
}

pub fn sweep(plan: &Plan) -> Tally {
    let mut endless = Script::load(include_bytes!("../../python/endless.py"), HEAP);
    let mut tally = Tally::default();
    for line in endless.output.take().lines().filter(|line| line.contains(&plan.filter)) {
        tally.cases += 1;
        if !isolated(|| interrupt(&mut endless, line)) {
            println!("{line}: failed");
            tally.faults += 1;
        }
    }
    tally
}
