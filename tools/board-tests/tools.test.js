// Unmodified mpremote, and the firmware as a UF2 file.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { FIRMWARE } from './setup.js';

/** @param {string} name */
const inTools = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
/** @type {(command: string, ...args: string[]) => Promise<string>} */
const run = async (command, ...args) => (await promisify(execFile)(command, args, { timeout: 120_000 })).stdout;

const folder = fs.mkdtempSync(path.join(tmpdir(), 'anthill-'));
after(() => fs.rmSync(folder, { recursive: true }));
const script = path.join(folder, 'script.py');
fs.writeFileSync(
  script,
  `import sys\n${'# Longer than the raw-paste window.\n'.repeat(40)}print(sys.platform, 6 * 7)\n`,
);

test('mpremote runs a script, reports an exception and interrupts a loop', async (context) => {
  const server = spawn(inTools('vpico/vpico'), ['serve', FIRMWARE], { stdio: ['ignore', 'pipe', 'inherit'] });
  context.after(() => server.kill());
  const address = String(await once(server.stdout, 'data')).trim();
  /** @param {string[]} args */
  const mpremote = (...args) => run(inTools('../target/tools/venv/bin/mpremote'), 'connect', address, ...args);

  assert.equal(await mpremote('run', script), 'rp2 42\r\n');
  await assert.rejects(mpremote('exec', '1 / 0'), { code: 1, stdout: /ZeroDivisionError/ });
  await mpremote('exec', '--no-follow', 'while True: pass');
  assert.equal(await mpremote('eval', '2 ** 70'), '1180591620717411303424\r\n');
});

test('the UF2 file boots', async () => {
  const uf2 = path.join(folder, 'anthill.uf2');
  await run(process.execPath, inTools('firmware/uf2.js'), FIRMWARE, uf2);
  assert.equal(await run(inTools('vpico/vpico'), 'run', uf2, script), 'rp2 42\n');
});
