//! Makes each allocation of each test script fail in turn.
//!
//! The script runs once. At each allocation the process forks: the parent carries on, and in the child the allocation
//! fails, alone or with the next few. The child runs to the end. By then Python must have seen a `MemoryError`, unless
//! the output shows that it did without the memory, and `health.py` must pass.

use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;
use std::{fs, process};

use anthill_core::heap::{Root, Vm};
use anthill_core::prelude::MemoryError;
use anthill_fuzz::process::{fork, interrupt_every, isolated};
use anthill_fuzz::sandbox::Sandbox;
use fastrand::Rng;

use crate::{Plan, Tally, entries, in_repository, test_scripts};

const HEAP: usize = 4 << 20;
/// A loop allocates the same way each time round, so only its first turns are tried.
const MOST_REPEATS: usize = 6;
/// How many allocations fail in a row, by turns.
const REFUSALS: [usize; 4] = [1, 1, 2, 5];
/// With more scripts than this going astray, the sandbox itself is broken.
const MOST_CUT_SHORT: usize = 30;
/// A script that has caught the error may wait for ever for what did not happen.
const PATIENCE: Duration = Duration::from_millis(200);

enum Role {
    /// Lists the allocations that are worth failing.
    Surveyor {
        repeats: HashMap<Site, usize>,
        found: Vec<usize>,
    },
    /// Forks at each of these, which are in falling order.
    Parent {
        chosen: Vec<usize>,
        faults: Vec<usize>,
    },
    Child {
        refusals_left: usize,
        saw_error: bool,
        place: Backtrace,
    },
}

/// Tells apart the places that allocate: the code and its instruction, and the depth of the native stack.
type Site = (Option<(usize, u32)>, usize);

thread_local! {
    static ROLE: RefCell<Option<Role>> = const { RefCell::new(None) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

fn gate(vm: &Vm) -> bool {
    let number = ALLOCATIONS.replace(ALLOCATIONS.get() + 1);
    ROLE.with_borrow_mut(|role| {
        if let Some(Role::Parent { chosen, faults }) = role
            && chosen.pop_if(|next| *next == number).is_some()
        {
            match fork() {
                Some(status) => faults.extend((!status.success()).then_some(number)),
                None => {
                    interrupt_every(PATIENCE);
                    *role = Some(Role::Child {
                        refusals_left: REFUSALS[number % REFUSALS.len()],
                        saw_error: false,
                        place: Backtrace::force_capture(),
                    });
                }
            }
        }
        match role {
            Some(Role::Surveyor { repeats, found }) => {
                let place = vm.current_frame().map(|frame| (std::ptr::from_ref(frame.code()).addr(), frame.offset()));
                let count = repeats.entry((place, (&raw const number).addr())).or_default();
                *count += 1;
                found.extend((*count <= MOST_REPEATS).then_some(number));
            }
            Some(Role::Child { refusals_left, saw_error, .. }) => {
                // An exception is still pending while its object and its traceback are made.
                *saw_error |= vm[Root::Pending].is_set() && vm.pending_is(MemoryError);
                return std::mem::replace(refusals_left, refusals_left.saturating_sub(1)) == 0;
            }
            _ => {}
        }
        true
    })
}

/// An exception goes on its way even if there is no room for its traceback, and its report leaves out what it must.
fn is_dispensable(place: &Backtrace) -> bool {
    let functions = place.to_string();
    functions.contains("vm::unwind") || functions.contains("::report::")
}

fn load_folder(folder: &Path, prefix: &str, sandbox: &mut Sandbox) {
    for path in entries(folder) {
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        match fs::read(&path) {
            Ok(contents) => drop(sandbox.files.insert(name, contents)),
            Err(_) => load_folder(&path, &format!("{name}/"), sandbox),
        }
    }
}

/// Runs a script, and returns the role as it ended and the output. A child never returns.
fn run(script: &Path, role: Role, usual_output: &str) -> (Role, String) {
    let mut sandbox = Sandbox::default();
    load_folder(script.parent().unwrap(), "", &mut sandbox);
    sandbox.files.insert("health.py".into(), include_bytes!("../../python/health.py").into());
    let (transcript, errors) = (sandbox.output.clone(), sandbox.errors.clone());
    let mut python = sandbox.start(HEAP);
    python.add_search_path("").unwrap();
    let mut call = |function, gate| {
        python.with_vm(|vm| {
            let (function, name) = (vm.import_member("health", function)?, script.file_name().unwrap());
            let name = vm.new_str(name.to_str().unwrap())?.any();
            vm.set_allocation_gate(Some(gate));
            function.call(&[name], vm).map(drop)
        })
    };
    ROLE.set(Some(role));
    ALLOCATIONS.set(0);
    let _any_ending_will_do = call("run", gate);
    let (role, output) = (ROLE.take().unwrap(), transcript.take());
    let Role::Child { saw_error, place, .. } = role else { return (role, output) };
    interrupt_every(Duration::ZERO);
    let complaints = errors.take();
    let was_cut_short = complaints.contains("KeyboardInterrupt");
    let problem = if output.contains("DAMAGED") {
        output.lines().find(|line| line.contains("DAMAGED")).unwrap().to_owned()
    } else if !saw_error && !was_cut_short && output != usual_output && !is_dispensable(&place) {
        let differing = output.lines().zip(usual_output.lines()).find(|(got, usual)| got != usual);
        format!("no MemoryError, but other output: {differing:?}\n{complaints}")
    } else if call("check", |_| true).is_err() {
        errors.take()
    } else {
        process::exit(0)
    };
    println!("{problem}\n{place}");
    process::exit(1)
}

pub fn sweep(plan: &Plan) -> Tally {
    let (mut tally, mut cut_short) = (Tally::default(), Vec::new());
    let own_script = in_repository("fuzz/python/mutations.py");
    for script in test_scripts().iter().chain([&own_script]) {
        if !script.to_string_lossy().contains(&plan.filter) {
            continue;
        }
        let survey = Role::Surveyor { repeats: HashMap::new(), found: Vec::new() };
        let (Role::Surveyor { found, .. }, usual_output) = run(script, survey, "") else { unreachable!() };
        if fs::read_to_string(script.with_extension("out")).is_ok_and(|expected| expected != usual_output) {
            cut_short.push(script.file_stem().unwrap().display().to_string());
        }
        let mut chosen =
            Rng::with_seed(plan.seed).choose_multiple(found.iter().copied(), plan.count.unwrap_or(found.len()));
        chosen.sort_unstable_by(|first, second| second.cmp(first));
        tally.cases += chosen.len();
        tally.faults += usize::from(!isolated(|| {
            let (role, _) = run(script, Role::Parent { chosen, faults: Vec::new() }, &usual_output);
            let Role::Parent { faults, .. } = role else { unreachable!() };
            assert!(faults.is_empty(), "{}: at allocations {faults:?}", script.display());
        }));
    }
    println!("these need more than the sandbox has, so only a part was swept: {cut_short:?}");
    tally.faults += usize::from(cut_short.len() > MOST_CUT_SHORT);
    tally
}
