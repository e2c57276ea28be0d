// The friendly and raw REPLs, as a person and a tool meet them on the serial port.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertPromptWorks, atPrompt, finish, inRawMode, plugIn, start, type } from './setup.js';

test('the board starts with a banner and a prompt', async () => {
  const pico = plugIn();
  assert.match(await pico.readUntil('>>> '), /Anthill.*Raspberry Pi Pico/);
  await assertPromptWorks(pico);
});

test('a block ends at a blank line, and _ is the last value', async () => {
  const pico = await atPrompt();
  await type(pico, 'def double(x):\r    return 2 * x\r\r');
  assert.match(await type(pico, 'double(4)\r'), /\n8\n$/);
  assert.match(await type(pico, '_ + 1\r'), /\n9\n$/);
});

test('paste mode runs a script', async () => {
  const pico = await atPrompt();
  assert.match(await type(pico, '\x05for i in range(2):\r\r    print(i)\r\x04'), /=== .*\n0\n1\n$/s);
});

test('a soft reset forgets the globals', async () => {
  const pico = await atPrompt();
  await type(pico, 'kept = 1\r');
  assert.match(await type(pico, '\x04'), /MPY: soft reboot\n.*Anthill/s);
  assert.match(await type(pico, 'kept\r'), /NameError: name 'kept' is not defined/);
});

test('raw mode frames the output and the traceback, and Ctrl-B leaves it', async () => {
  const pico = await inRawMode();
  pico.board.serial.send('print("a")\x04');
  await pico.runUntil(() => pico.received.endsWith('>'), 'prompt');
  assert.equal(pico.received, 'OKa\r\n\x04\x04>');
  pico.received = '';
  const { stdout, stderr } = await pico.exec('print("b")\n1 / 0');
  assert.equal(stdout, 'b\n');
  assert.match(stderr, /^Traceback \(most recent call last\):\n.*line 2.*\nZeroDivisionError: division by zero\n$/s);
  assert.match(await type(pico, '\x02'), /Anthill/);
  await assertPromptWorks(pico);
});

test('Ctrl-C in raw mode empties the buffer silently', async () => {
  const pico = await inRawMode();
  const { stdout, stderr } = await pico.exec('half a line \x03print(1)');
  assert.deepEqual([stdout, stderr], ['1\n', '']);
});

const ENDLESS = {
  'a busy loop': 'while True: pass',
  'a sleep': 'import time; time.sleep(3600)',
  'a loop that prints': 'while True: print("-" * 70)',
  'input()': 'input()',
  'a long native call': 'sum(range(10**9))',
};
for (const [what, source] of Object.entries(ENDLESS)) {
  test(`Ctrl-C ends ${what}`, async () => {
    const pico = await atPrompt();
    pico.board.serial.send(`\x05${source}\x04`);
    await pico.wait(0.05);
    assert.match(await type(pico, '\x03'), /\nKeyboardInterrupt\n$/);
    await assertPromptWorks(pico);
  });
}

test('a program can catch Ctrl-C', async () => {
  const pico = await inRawMode();
  await start(pico, 'try:\n  while True: pass\nexcept KeyboardInterrupt:\n  print("caught")');
  pico.board.serial.send('\x03');
  assert.deepEqual(await finish(pico), { stdout: 'caught\n', stderr: '' });
});

/** @type {Record<string, [string, RegExp]>} */
const FAILURES = {
  'a syntax error': ['1 +* 2', /\nSyntaxError: invalid syntax\n$/],
  'an uncaught exception': ['raise ValueError("no")', /\nValueError: no\n$/],
  'endless recursion': ['def f(): f()\rf()', /\nRecursionError: maximum recursion depth exceeded/],
  'endless recursion through a builtin': [
    'class A:\r  def __repr__(self): return repr([self])\rrepr(A())',
    /\nRecursionError: maximum recursion depth exceeded/,
  ],
  'deeply nested source': [`${'('.repeat(500)}1${')'.repeat(500)}`, /\n(Syntax|Recursion|Memory)Error/],
  'a full heap': ['def f():\r  x = None\r  while True: x = [x]\rf()', /\nMemoryError/],
  'a heap that stays full': ['x = None\rwhile True: x = [x]', /\nMemoryError/],
};
for (const [what, [source, message]] of Object.entries(FAILURES)) {
  test(`${what} gives an error and then a working prompt`, async () => {
    const pico = await atPrompt();
    assert.match(await type(pico, `\x05${source}\x04`), message);
    assert.doesNotMatch(await type(pico, 'x = None\r'), /Error/);
    await assertPromptWorks(pico);
  });
}
