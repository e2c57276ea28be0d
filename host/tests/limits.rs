//! Programs that are large, deep or greedy. `docs/limits.md` states what these check.

mod support;

use support::{anthill, run};

fn output(options: &[&str], source: &str) -> String {
    let outcome = run(anthill().args(options), source);
    assert!(outcome.status.success() && outcome.stderr.is_empty(), "{}\n{}", outcome.status, outcome.stderr);
    outcome.stdout
}

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn a_function_has_1000_locals_and_as_many_parameters_and_cells() {
    let (names, sum) = (repeated(1000, |n| format!("v{n}, ")), repeated(1000, |n| format!("v{n} + ")));
    let locals = repeated(1000, |n| format!(" w{n} = v{n} + 1\n"));
    let last = repeated(1000, |n| format!("w{n} + "));
    let source = format!("def f({names}):\n{locals} return {last}0, (lambda: {sum}0)()\nprint(f(*range(1000)))");
    assert_eq!(output(&[], &source), "(500500, 499500)\n");
}

#[test]
fn a_literal_has_30_000_items() {
    let items = repeated(30_000, |n| format!("x + {n}, "));
    let pairs = repeated(10_000, |n| format!("'k{n}': [{n}.5, x], "));
    let source = format!("x = 1\nprint(sum([{items}]), len({{{items}}}), ({items})[-1], {{{pairs}}}['k9999'])");
    assert_eq!(output(&[], &source), "450015000 30000 30000 [9999.5, 1]\n");
}

#[test]
fn a_chain_has_5000_branches() {
    let branches = repeated(5000, |n| format!(" elif x == {n}: y = 'b{n}'\n"));
    let source =
        format!("def f(x):\n if x < 0: y = 0\n{branches} else: y = 1\n return y\nprint(f(199), f(4999), f(5000))");
    assert_eq!(output(&[], &source), "b199 b4999 1\n");
}

#[test]
fn scopes_nest_1000_deep() {
    let source = "
for depth in 1000, 1001:
    try: print(callable(eval('lambda:' * depth + '0')))
    except RecursionError: print('too deep')";
    assert_eq!(output(&[], source), "True\ntoo deep\n");
}

#[test]
fn a_chain_of_a_million_objects_is_collected_and_too_deep_to_walk() {
    let source = "
import gc
a = b = ()
for _ in range(1_000_000): a, b = (a,), (b,)
gc.collect()
for walk in hash, b.__eq__:
    try: walk(a)
    except RecursionError: print('too deep')
a = b = walk = None
gc.collect()
print(gc.mem_alloc() < 100_000)";
    assert_eq!(output(&[], source), "too deep\ntoo deep\nTrue\n");
}

#[test]
fn memory_stays_flat_in_a_soak() {
    let growth = output(&["--heap", "1m", "-", "5", "600"], include_str!("../../fuzz/python/soak.py"));
    assert!(growth.trim().parse::<isize>().unwrap() < 1800, "1,800 turns kept {growth} bytes");
}

#[test]
fn the_heap_leaves_the_system_half_of_its_memory() {
    let free: u64 = output(&[], "import gc; print(gc.mem_free())").trim().parse().unwrap();
    assert!(free <= sysinfo::System::new_all().unwrap().total_memory() / 2, "{free}");
}

#[test]
fn a_heap_that_fills_slowly_recovers() {
    let source = "
for grow in 'x = [x]', 'x.append(str(len(x)))', 'x = {1: x}', 'x = [type(\"C\", (), {}), x]', 'x = [x, eval(\"lambda: 0\")]':
    x = []
    try: exec('while True: ' + grow)
    except MemoryError: x = None
    print(len(bytes(100_000)))";
    assert_eq!(output(&["--heap", "200k"], source), "100000\n".repeat(5));
}

#[test]
fn a_range_that_cannot_fit_is_refused_before_it_fills_the_heap() {
    let source = "
import collections
for made in set(), collections.deque():
    try:
        (made.update if type(made) is set else made.extend)(range(10**12))
    except MemoryError:
        print(len(made))
for make in set, frozenset, collections.deque, dict.fromkeys:
    try:
        make(range(10**30, 0, -1))
    except MemoryError:
        print('refused')
print(collections.deque(range(10**6), 1))
";
    let expected = "0\n0\nrefused\nrefused\nrefused\nrefused\ndeque([999999], maxlen=1)\n";
    assert_eq!(output(&["--heap", "1m"], source), expected);
}

#[test]
fn a_full_arena_is_blamed_on_the_recursion_only_if_that_filled_it() {
    let source = "
import sys
sys.setrecursionlimit(10**6)
def bare(n): bare(n)
def holding(n): holding([n])
def hoard(depth):
    if depth: return hoard(depth - 1)
    while True: depth = [depth]; (lambda: 0)()
for fill in bare, holding, holding, hoard:
    try: fill(100)
    except Exception as error: print(type(error).__name__)";
    assert_eq!(output(&["--heap", "200k"], source), "RecursionError\n".repeat(3) + "MemoryError\n");
}
