// Unmodified mpremote and Thonny, and the firmware as a UF2 file.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { FIRMWARE, inProject, MPREMOTE, outputOf, PYTHON, serve, VPICO } from './setup.js';

const folder = fs.mkdtempSync(path.join(tmpdir(), 'anthill-'));
after(() => fs.rmSync(folder, { recursive: true }));
/** @param {string[]} words */
const run = (...words) => outputOf(words, folder);

const script = path.join(folder, 'script.py');
fs.writeFileSync(
  script,
  `import sys\n${'# Longer than the raw-paste window.\n'.repeat(40)}print(sys.platform, 6 * 7)\n`,
);

/**
 * Starts a virtual Pico, and returns a function that runs mpremote on it.
 * @param {import('node:test').TestContext} context
 */
async function connect(context) {
  const address = await serve(context);
  /** @type {(...args: string[]) => Promise<string>} */
  return (...args) => run(MPREMOTE, 'connect', address, ...args);
}

/** @param {Record<string, string | Uint8Array>} files */
function writeFiles(files) {
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
}

test('mpremote runs a script, reports an exception and interrupts a loop', async (context) => {
  const mpremote = await connect(context);
  assert.equal(await mpremote('run', script), 'rp2 42\r\n');
  await assert.rejects(mpremote('exec', '1 / 0'), { code: 1, stdout: /ZeroDivisionError/ });
  await mpremote('exec', '--no-follow', 'while True: pass');
  assert.equal(await mpremote('eval', '2 ** 70'), '1180591620717411303424\r\n');
});

test('mpremote copies, lists, reads and removes files, which outlast a reset', async (context) => {
  const mpremote = await connect(context);
  const bytes = Uint8Array.from({ length: 1500 }, (_, index) => index * 7);
  writeFiles({ 'app/all.bin': bytes, 'app/text/note.txt': 'één\n' });
  await mpremote('cp', '-r', 'app', ':', '+', 'mkdir', 'empty', '+', 'reset');
  await setTimeout(1500);
  const commands = 'ls app + tree + cat app/text/note.txt + sha256sum app/all.bin + df + cp :app/all.bin back.bin';
  const output = await mpremote(...commands.split(' '));
  const digest = createHash('sha256').update(bytes).digest('hex');
  for (const expected of [/1500 all\.bin\n +0 text\//, /└── note\.txt/, /één/, digest, /<VfsLfs2> +1441792 /]) {
    assert.match(output, new RegExp(expected));
  }
  assert.deepEqual(fs.readFileSync(path.join(folder, 'back.bin')), Buffer.from(bytes));
  await assert.rejects(mpremote('cat', 'absent'), { stderr: /No such file or directory/ });
  assert.match(await mpremote('rm', '-r', 'app', '+', 'ls'), /ls :\n +0 empty\/\n$/);
});

test('mpremote installs a package, sets the clock and mounts a folder', async (context) => {
  const mpremote = await connect(context);
  writeFiles({
    'package/package.json': JSON.stringify({ urls: [['gadget/core.py', 'core.py']], version: '1' }),
    'package/core.py': 'SIZE = 5\n',
    'shared/tool/__init__.py': 'from gadget.core import SIZE\n',
  });
  const clock = await mpremote('mip', 'install', 'package/package.json', '+', 'rtc', '--set', '+', 'rtc');
  assert.match(clock, new RegExp(`\\(${new Date().getFullYear()}, `));
  const program = `import os, tool
with open('made.txt', 'w') as file: print(tool.SIZE, os.getcwd(), file=file)
print(sorted(os.listdir()), list(open('made.txt')))`;
  assert.match(await mpremote('mount', 'shared', 'exec', program), /\['made.txt', 'tool'\] \['5 \/remote\\n'\]/);
  assert.equal(fs.readFileSync(path.join(folder, 'shared/made.txt'), 'utf8'), '5 /remote\n');
});

test("Thonny's back end connects, runs a program, shows variables and browses files", async (context) => {
  await run(PYTHON, inProject('tools/board-tests/thonny_session.py'), await serve(context));
});

test('the UF2 file boots', async () => {
  const uf2 = path.join(folder, 'anthill.uf2');
  await run(process.execPath, inProject('tools/firmware/uf2.js'), FIRMWARE, uf2);
  assert.equal(await run(VPICO, 'run', uf2, script), 'rp2 42\n');
});
