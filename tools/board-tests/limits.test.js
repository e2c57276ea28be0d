// The native stack and the heap at their limits. docs/limits.md states what these check.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { plugIn } from './setup.js';

/** An interrupt takes a little less. */
const LEAST_STACK_LEFT = 512;

/** @param {import('../vpico/raw-repl.js').RawRepl} pico */
function assertStackIsLeft(pico) {
  const { sram } = pico.board.chip;
  const untouched = sram.findIndex((byte) => byte !== sram[0]);
  assert.ok(untouched >= LEAST_STACK_LEFT, `only ${untouched} bytes were left`);
}

/** A Pico in raw mode that waits long for an answer. */
async function patientPico() {
  const pico = plugIn(300);
  await pico.enter();
  return pico;
}

test('deep nesting leaves stack for an interrupt', async () => {
  const pico = await patientPico();
  await pico.exec(`import sys\nsys.argv[:] = ['', 300, ${process.env.STRIDE ?? 9}]`);
  const { stdout, stderr } = await pico.exec(fs.readFileSync(new URL('../../fuzz/python/nesting.py', import.meta.url)));
  assert.equal(stderr, '');
  assert.match(stdout, /RecursionError.*all survived\n$/s);
  assertStackIsLeft(pico);
});

test('so do files and floats at the deepest recursion', async () => {
  const pico = await patientPico();
  const { stdout, stderr } = await pico.exec(`
import os
def files():
    for _ in range(8):
        with open('a', 'w') as file: file.write('x' * 20)
        os.rename('a', 'b')
def floats(): '%.300f' % 1e-300
def deepest(work):
    try: return sum(map(deepest, [work]))
    except RecursionError: return work() or 1
print(deepest(files), deepest(floats))`);
  assert.deepEqual([stdout, stderr], ['1 1\n', '']);
  assertStackIsLeft(pico);
});

test('a module of 4,000 lines in functions imports', async () => {
  const pico = await patientPico();
  await pico.exec(`
with open('large.py', 'w') as file:
    for n in range(500):
        file.write(f"""def function_{n}(a, b):
    total = 0
    for k in range(a):
        if k % 7 == 0:
            total += k * b
    return total + {n}


""")`);
  const { stdout } = await pico.exec('import large\nprint(large.function_499(8, 2))');
  assert.equal(stdout, '513\n');
});

test('a module of 800 short functions imports, and they are whole', async () => {
  const pico = await patientPico();
  await pico.exec(`
with open('short.py', 'w') as file:
    for n in range(800):
        file.write(f"def f{n}(a, b):\\n    c = a * {n} + b\\n    if c > 100:\\n        return c - b\\n    return c\\n")
    file.write("class A:\\n    def m(self): 'Doc.'; return super().__eq__(self)\\n    def n(self): pass\\n")
    file.write("made = []\\nfor n in 1, 2:\\n    def g(): pass\\n    made.append(g)\\n")`);
  const { stdout, stderr } = await pico.exec(`
import short as s
s.f1.__code__ = s.f2.__code__
print(s.f799(1, b=2), s.f1(1, 0), s.f1.__name__, s.f3.__builtins__['len'] is len, s.f4.__code__.co_firstlineno)
print(s.A().m(), s.A.m.__doc__, s.A.n.__qualname__, s.made[0].__code__ is s.made[1].__code__)`);
  assert.deepEqual([stdout, stderr], ['799 2 f1 True 21\nTrue Doc. A.n True\n', '']);
});

test('memory stays flat in a soak', async () => {
  const [pico, turns, smallestObject] = [await patientPico(), 60, 8];
  await pico.exec(`import sys\nsys.argv[:] = ['', 3, ${turns}]`);
  const { stdout, stderr } = await pico.exec(fs.readFileSync(new URL('../../fuzz/python/soak.py', import.meta.url)));
  assert.equal(stderr, '');
  assert.ok(Number.parseInt(stdout) < turns * smallestObject, `${turns} turns kept ${stdout} bytes`);
});
