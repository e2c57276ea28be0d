// The command line. README.md describes it.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { demangle, readImage } from '../firmware/image.js';
import { Board } from './board.js';
import { Fault } from './cpu.js';
import { NorFlash, PowerCut } from './flash.js';
import { RawRepl, Timeout } from './raw-repl.js';

const USAGE = `usage: vpico run   FIRMWARE SCRIPT.py... [--json] [--profile] [--max-seconds S]
       vpico serve FIRMWARE [--port N]
       vpico repl  FIRMWARE
  all: [--flash IMAGE] [--cut-at-write N] [--handle-faults]`;
const EXIT = { scriptRaised: 1, usage: 2, fault: 3, powerCut: 4 };
const LEAVE_KEY = 0x1d;
const PROFILE_ROWS = 40;

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      profile: { type: 'boolean' },
      'handle-faults': { type: 'boolean' },
      'max-seconds': { type: 'string', default: '20' },
      port: { type: 'string', default: '0' },
      flash: { type: 'string' },
      'cut-at-write': { type: 'string', default: 'Infinity' },
    },
  });
  for (const name of /** @type {const} */ (['max-seconds', 'port', 'cut-at-write'])) {
    if (!(Number(values[name]) >= 0)) throw new Error(`--${name} takes a number, not ${values[name]}`);
  }
  const [verb, firmware, ...scripts] = positionals;
  return { verb, firmware, scripts, ...values };
}

/** @typedef {(board: Board, options: ReturnType<typeof readArguments>) => Promise<void>} Command */

/**
 * @param {Map<number, number>} profile
 * @param {import('../firmware/image.js').Image} image
 */
function printProfile(profile, image) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [pc, cycles] of profile) {
    const name = `${['ROM  ', 'flash', 'RAM  '][pc >>> 28]} ${image.functionAt(pc)}`;
    totals.set(name, (totals.get(name) ?? 0) + cycles);
  }
  const all = [...totals.values()].reduce((a, b) => a + b);
  const rows = [...totals]
    .sort((a, b) => b[1] - a[1])
    .slice(0, PROFILE_ROWS)
    .map(
      ([name, cycles]) => `${((100 * cycles) / all).toFixed(1).padStart(5)}% ${String(cycles).padStart(10)} ${name}`,
    );
  console.error(demangle(rows).join('\n'));
}

/** @type {Command} */
async function run(board, options) {
  const repl = new RawRepl(board, Number(options['max-seconds']));
  for (const script of options.scripts) {
    const profile = options.profile ? new Map() : null;
    await repl.enter();
    const result = await repl.exec(fs.readFileSync(script), profile);
    if (options.json) {
      console.log(JSON.stringify({ script, ...result }));
    } else {
      process.stdout.write(result.stdout);
      const stalled = Math.round((100 * result.stall_cycles) / result.cycles);
      console.error(`${result.stderr}[${script}: ${result.cycles} cycles, ${stalled}% waiting for flash]`);
    }
    if (profile) printProfile(profile, board.image);
    if (result.stderr) process.exitCode = EXIT.scriptRaised;
  }
}

/**
 * A sleeping chip must not outrun the wall clock, or its timeouts fire before the other end answers.
 * @param {Board} board
 */
async function runInRealTime(board) {
  for (;;) {
    const [simulated, wall] = [board.seconds, performance.now()];
    board.run(20000, 5000);
    const aheadMs = (board.seconds - simulated) * 1000 - (performance.now() - wall);
    await (aheadMs >= 1 && !board.serial.input.length ? setTimeout(aheadMs) : setImmediate());
  }
}

/** @type {Command} */
async function serve(board, options) {
  const { serial } = board;
  /** @type {net.Socket | undefined} */
  let client;
  serial.setOpen(false);
  serial.onOutput = (bytes) => client?.writable && client.write(bytes);
  const server = net.createServer({ noDelay: true }, (socket) => {
    client?.destroy();
    client = socket;
    serial.setOpen(false);
    serial.setOpen(true);
    socket.on('data', (bytes) => serial.send(bytes));
    socket.on('error', () => socket.destroy());
    socket.on('close', () => client === socket && serial.setOpen(false));
  });
  await once(server.listen(Number(options.port), '127.0.0.1'), 'listening');
  console.log(`socket://127.0.0.1:${/** @type {net.AddressInfo} */ (server.address()).port}`);
  await runInRealTime(board);
}

/** @type {Command} */
async function repl(board) {
  if (!process.stdin.isTTY) throw new Error('the REPL needs a terminal; `vpico run` runs scripts');
  console.log('This is a virtual Pico, many times slower than the chip. Press Ctrl-] to leave.');
  board.serial.onOutput = (bytes) => process.stdout.write(bytes);
  process.stdin.setRawMode(true).on('data', (bytes) => {
    if (!bytes.includes(LEAVE_KEY)) return board.serial.send(bytes);
    console.log();
    process.exit();
  });
  await runInRealTime(board);
}

async function main() {
  const options = readArguments();
  const command = new Map(Object.entries({ run, serve, repl })).get(options.verb);
  if (!command || !options.firmware) throw new Error(USAGE);

  const flash = new NorFlash();
  flash.cutAtWrite = Number(options['cut-at-write']);
  const { flash: flashFile } = options;
  if (flashFile) {
    if (fs.existsSync(flashFile)) flash.bytes.set(fs.readFileSync(flashFile));
    process.on('exit', () => fs.writeFileSync(flashFile, flash.bytes));
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
  const board = new Board(readImage(options.firmware), flash);
  board.handleFaults = options['handle-faults'] ?? false;
  await command(board, options);
}

main().then(
  () => process.stdout.write('', () => process.exit()),
  (error) => {
    console.error(`vpico: ${error.message}`);
    const stuck = error instanceof Fault || error instanceof Timeout;
    process.exit(stuck ? EXIT.fault : error instanceof PowerCut ? EXIT.powerCut : EXIT.usage);
  },
);
