//! The collector in small and full heaps.

mod support;

use support::{anthill, run};

fn output(heap: &str, source: &str) -> String {
    let outcome = run(anthill().args(["--heap", heap, "-c", source]), "");
    assert!(outcome.status.success(), "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn a_class_and_the_prompt_fit_in_16k() {
    let source = "
class Sensor:
    def __init__(self, name):
        self.name, self.values = name, []
    def add(self, value):
        self.values.append(value)
    @property
    def mean(self):
        return sum(self.values) / len(self.values)
    def __repr__(self):
        return f'Sensor({self.name!r}, {self.mean:.2f})'

class Squares(Sensor):
    def __init__(self, count):
        super().__init__('squares')
        for n in range(count):
            self.add(n * n)

print(Squares(20), {n: Squares(n).mean for n in (1, 2)})
";
    let expected = "Sensor('squares', 123.50) {1: 0.0, 2: 0.5}\n";
    assert_eq!(output("16k", source), expected);
    assert_eq!(run(anthill().args(["--heap", "16k", "-i"]), source).stdout, expected);
}

/// A full heap leaves room for far fewer entries on the mark stack than this list has items.
#[test]
fn marking_survives_a_full_mark_stack() {
    let source = "
import gc, struct
slots, count = [None] * (gc.mem_free() // (6 * struct.calcsize('P'))), 0
try:
    while True:
        slots[count] = ((count,),)
        count += 1
except MemoryError:
    pass
gc.collect()
wrong = 0
for i in range(count):
    wrong += slots[i][0][0] != i
slots = None
print(count > 5000, wrong)";
    assert_eq!(output("400k", source), "True 0\n");
}

#[test]
fn free_memory_stays_in_one_piece() {
    let source = "
import gc
blocks = [bytes(80) for _ in range(1500)]
del blocks[::2]
gc.collect()
print(len(bytearray(gc.mem_free() * 99 // 100)) > 90_000)";
    assert_eq!(output("200k", source), "True\n");
}

#[test]
fn names_classes_and_identities_are_collected() {
    let source = "
import gc
def churn(start):
    for n in range(start, start + 2000):
        thing = type(f'Class{n}', (), {})()
        setattr(thing, f'name{n}', id(thing))
        exec(f'def function{n}(): return {n}', {})
    gc.collect()
    return gc.mem_alloc()
first = churn(0)
print(churn(2000) - first < 8000)";
    assert_eq!(output("200k", source), "True\n");
}

#[test]
fn identities_survive_a_move() {
    let source = "
import gc
junk, things = [[n] for n in range(500)], [object() for _ in range(500)]
ids, table = [id(thing) for thing in things], set(things)
del junk
gc.collect()
print(ids == [id(thing) for thing in things], len(set(ids)), all(thing in table for thing in things))";
    assert_eq!(output("200k", source), "True 500 True\n");
}
