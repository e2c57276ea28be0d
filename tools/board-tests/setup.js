// What the board tests have in common.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { readImage } from '../firmware/image.js';
import { Board } from '../vpico/board.js';
import { RawRepl } from '../vpico/raw-repl.js';

if (!process.env.FIRMWARE) throw new Error('FIRMWARE must name an ELF file; tools/test-pico sets it');
export const FIRMWARE = path.resolve(process.env.FIRMWARE);
export const image = readImage(FIRMWARE);

/** An interrupt takes a little less. */
const LEAST_STACK_LEFT = 512;
const COMMAND_TIMEOUT_MILLIS = 300_000;

/** @param {string[]} parts */
export const inProject = (...parts) => path.join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);
export const [PYTHON, MPREMOTE] = ['python', 'mpremote'].map((name) => inProject('target/tools/venv/bin', name));
export const VPICO = inProject('tools/vpico/vpico');

/**
 * Returns what a command prints, which must not fail.
 * @param {string[]} words
 * @param {string} [cwd]
 */
export async function outputOf([command, ...args], cwd) {
  return (await promisify(execFile)(command, args, { cwd, timeout: COMMAND_TIMEOUT_MILLIS })).stdout;
}

/**
 * Starts a virtual Pico with blank flash for as long as a test lasts, and returns its address.
 * @param {import('node:test').TestContext} context
 */
export async function serve(context) {
  const server = spawn(VPICO, ['serve', FIRMWARE], { stdio: ['ignore', 'pipe', 'inherit'] });
  context.after(() => server.kill());
  return String(await once(server.stdout, 'data')).trim();
}

/**
 * A Pico that has just been plugged in, with a terminal open on it.
 * @param {number} patience simulated seconds to wait for an answer
 */
export function plugIn(patience = 10) {
  return new RawRepl(new Board(image), patience);
}

/** A Pico that has shown its first prompt. */
export async function atPrompt() {
  const pico = plugIn();
  await pico.readUntil('>>> ');
  return pico;
}

/**
 * A Pico in raw mode.
 * @param {number} [patience]
 */
export async function inRawMode(patience) {
  const pico = plugIn(patience);
  await pico.enter();
  return pico;
}

/**
 * Sends `keys`, and returns what comes back before the next prompt.
 * @param {RawRepl} pico
 * @param {string} keys
 */
export function type(pico, keys) {
  pico.board.serial.send(keys);
  return pico.readUntil('>>> ');
}

/**
 * Returns what `source` prints in raw mode. It must not fail.
 * @param {RawRepl} pico
 * @param {string | Uint8Array} source
 */
export async function printed(pico, source) {
  const { stdout, stderr } = await pico.exec(source);
  assert.equal(stderr, '');
  return stdout;
}

/**
 * Starts `source` in raw mode, and lets it run for a moment.
 * @param {RawRepl} pico
 * @param {string} source
 */
export async function start(pico, source) {
  pico.board.serial.send(`${source}\x04`);
  await pico.readUntil('OK');
  await pico.wait(0.02);
}

/**
 * Waits for the end of what `start` began.
 * @param {RawRepl} pico
 */
export async function finish(pico) {
  return { stdout: await pico.readUntil('\x04'), stderr: await pico.readUntil('\x04>') };
}

/**
 * Ends what `start` began with Ctrl-C, and returns what it had printed.
 * @param {RawRepl} pico
 */
export async function interrupt(pico) {
  pico.board.serial.send('\x03');
  const { stdout, stderr } = await finish(pico);
  assert.match(stderr, /KeyboardInterrupt/);
  return stdout;
}

/**
 * The stack grows down to the start of RAM, which is uniform until it is used.
 * @param {RawRepl} pico
 */
export function assertStackIsLeft(pico) {
  const { sram } = pico.board.chip;
  const untouched = sram.findIndex((byte) => byte !== sram[0]);
  assert.ok(untouched >= LEAST_STACK_LEFT, `only ${untouched} bytes were left`);
}

/** @param {RawRepl} pico */
export async function assertPromptWorks(pico) {
  assert.match(await type(pico, '[6 * 7]\r'), /\n\[42\]\n$/);
}
