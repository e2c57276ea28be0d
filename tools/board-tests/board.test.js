// What the firmware adds to the interpreter: USB, sleep, memory and restarting after a crash.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertPromptWorks,
  assertStackIsLeft,
  atPrompt,
  finish,
  image,
  inRawMode,
  interrupt,
  printed,
  start,
} from './setup.js';

/** How much unread input the board holds, as docs/pico.md gives it. */
const INPUT_QUEUE = 1024;

/**
 * Asks for a USB descriptor that fits in one packet.
 * @param {import('../vpico/raw-repl.js').RawRepl} pico
 * @param {number} kind
 * @param {number} index
 */
async function descriptor(pico, kind, index) {
  const [TO_HOST, GET_DESCRIPTOR, ENGLISH, LONGEST] = [0x80, 6, [0x09, 0x04], [64, 0]];
  await pico.settle();
  const usb = pico.board.chip.usbCtrl;
  const { onEndpointWrite } = usb;
  let answer = Buffer.alloc(0);
  usb.onEndpointWrite = (_, bytes) => (answer = Buffer.from(bytes));
  usb.sendSetupPacket(Uint8Array.of(TO_HOST, GET_DESCRIPTOR, index, kind, ...(index ? ENGLISH : [0, 0]), ...LONGEST));
  await pico.wait(0.01);
  usb.onEndpointWrite = onEndpointWrite;
  return answer;
}

test('the chip runs at 125 MHz with its flash in quad mode', async () => {
  const { chip } = (await atPrompt()).board;
  assert.deepEqual([chip.clkSys, chip.ssi.missCycles], [125e6, 56]);
});

test('the USB serial number is the unique id of the flash, in lower case as under MicroPython', async () => {
  const [DEVICE, STRING, SERIAL_NUMBER_INDEX] = [1, 3, 16];
  const pico = await inRawMode();
  const id = await printed(pico, 'import machine\nprint(end=machine.unique_id().hex())');
  const device = await descriptor(pico, DEVICE, 0);
  const serialNumber = await descriptor(pico, STRING, device[SERIAL_NUMBER_INDEX]);
  assert.equal(serialNumber.toString('utf16le', 2), id);
});

test('Python has at least 190,000 bytes', async () => {
  const { stdout } = await (await inRawMode()).exec('import gc\ngc.collect()\nprint(gc.mem_free())');
  assert.ok(Number(stdout) >= 190_000, stdout);
});

test('compiling at the deepest recursion leaves stack for an interrupt', async () => {
  const pico = await inRawMode();
  const { stderr } = await pico.exec(`
class A:
    def __repr__(self):
        try: exec("def f(x): return [(1.5e-9, f'{x!r:>4}') for y in x]")
        except RecursionError: pass
        return repr([self])
repr(A())`);
  assert.match(stderr, /RecursionError/);
  assertStackIsLeft(pico);
});

test('the processor sleeps at the prompt and in time.sleep', async () => {
  const pico = await inRawMode();
  await pico.wait(0.01);
  const { board } = pico;
  const idleFrom = board.cycles;
  await pico.wait(1);
  assert.equal(board.cycles, idleFrom);

  await start(pico, 'import time\ntime.sleep(2)');
  const [seconds, cycles] = [board.seconds, board.cycles];
  await finish(pico);
  assert.ok(Math.abs(board.seconds - seconds - 2) < 0.1, `slept ${board.seconds - seconds} s`);
  assert.ok(board.cycles - cycles < 1e6, `awake for ${board.cycles - cycles} cycles`);
});

test('input that comes while a program is busy is all kept', async () => {
  const pico = await inRawMode();
  const text = Array.from({ length: 1500 }, (_, index) => index).join();
  await start(pico, 'import time\ntime.sleep(3)');
  pico.board.serial.send(`print("${text}")\x04`);
  await finish(pico);
  assert.deepEqual(await finish(pico), { stdout: `OK${text}\n`, stderr: '' });
});

test('Ctrl-C gets through when the input queue is full', async () => {
  const pico = await inRawMode();
  await start(pico, 'while True: pass');
  pico.board.serial.send('x'.repeat(INPUT_QUEUE));
  await pico.settle();
  await interrupt(pico);
});

test('a terminal that opens the port gets its Ctrl-C past any backlog', async () => {
  const pico = await inRawMode();
  const { serial } = pico.board;
  await start(pico, 'while True: pass');
  serial.send('x'.repeat(20 * INPUT_QUEUE));
  await pico.wait(0.02);
  serial.setOpen(false);
  serial.setOpen(true);
  serial.send('\x03');
  assert.match((await finish(pico)).stderr, /KeyboardInterrupt/);
});

test('printing with no terminal does not block', async () => {
  const pico = await inRawMode();
  const { serial } = pico.board;
  await start(pico, 'import time\ntime.sleep(0.5)\nfor i in range(100): print("x" * 100)\nend = time.monotonic()');
  serial.setOpen(false);
  await pico.wait(10);
  serial.setOpen(true);
  await pico.settle();
  const { stdout } = await pico.exec('print(i, end < 5)');
  assert.equal(stdout, '99 True\n');
});

test('packets are short enough to end a read, and for erratum RP2040-E15', async () => {
  const pico = await inRawMode();
  const { serial } = pico.board;
  await start(pico, 'import time\ntime.sleep(0.5)\nprint(end="x" * 128)\ntime.sleep(5)');
  /** @type {number[]} */
  const sizes = [];
  serial.onOutput = (packet) => sizes.push(packet.length);
  await pico.wait(1);
  assert.deepEqual(sizes, [50, 50, 28]);
});

test('a terminal that stops reading holds a program up once, for two seconds', async () => {
  const pico = await inRawMode();
  const program = 'for i in range(100): print("x" * 100)\ntook = time.monotonic() - began';
  await start(pico, `import time\ntime.sleep(0.5)\nbegan = time.monotonic()\n${program}`);
  pico.board.serial.setReading(false);
  await pico.wait(4);
  pico.board.serial.setReading(true);
  await pico.settle();
  assert.equal((await pico.exec('print(i, round(took))')).stdout, '99 2\n');
});

/** @type {Record<string, (core: import('../vpico/cpu.js').Core) => void>} */
const CRASHES = {
  'a panic at 0x': (core) => {
    const handler = image.symbols.find(({ name }) => name.includes('rust_begin_unwind'));
    Object.assign(core, { PC: handler?.address, LR: core.PC | 1 });
  },
  'a hard fault at 0x30000000': (core) => (core.PC = 0x30000000),
  'a stack overflow': (core) => (core.SP = image.addressOf('_stack_end')),
};
for (const [cause, crash] of Object.entries(CRASHES)) {
  test(`the board restarts and reports ${cause}`, async () => {
    const pico = await atPrompt();
    await pico.wait(0.01);
    pico.board.handleFaults = true;
    crash(pico.board.chip.core);
    pico.board.chip.core.waiting = false;
    pico.board.serial.send(' ');
    assert.match(await pico.readUntil('>>> '), new RegExp(`^Anthill restarted after ${cause}`));
    pico.board.serial.send('\x03');
    await pico.readUntil('>>> ');
    await assertPromptWorks(pico);
  });
}
