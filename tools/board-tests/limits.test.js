// The native stack and the heap at their limits. docs/limits.md states what these check.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { assertStackIsLeft, inProject, inRawMode, printed } from './setup.js';

/** Simulated seconds. */
const PATIENCE = 300;

/**
 * Runs a program of fuzz/python with these arguments, and returns what it prints.
 * @param {import('../vpico/raw-repl.js').RawRepl} pico
 * @param {string} name
 * @param {(number | string)[]} args
 */
async function runProgram(pico, name, ...args) {
  await printed(pico, `import sys\nsys.argv[:] = ['', ${args}]`);
  return printed(pico, fs.readFileSync(inProject('fuzz/python', name)));
}

test('deep nesting leaves stack for an interrupt', async () => {
  const pico = await inRawMode(PATIENCE);
  assert.match(await runProgram(pico, 'nesting.py', 300, process.env.STRIDE ?? 9), /RecursionError.*all survived\n$/s);
  assertStackIsLeft(pico);
});

test('so do files and floats at the deepest recursion', async () => {
  const pico = await inRawMode(PATIENCE);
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
  const pico = await inRawMode(PATIENCE);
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
  const pico = await inRawMode(PATIENCE);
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
  const [pico, turns, smallestObject] = [await inRawMode(PATIENCE), 60, 8];
  const stdout = await runProgram(pico, 'soak.py', 3, turns);
  assert.ok(Number.parseInt(stdout) < turns * smallestObject, `${turns} turns kept ${stdout} bytes`);
});
