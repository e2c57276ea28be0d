// The files on the flash, checked against littlefs-python. boards/littlefs/tests has more, at a PC's speed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { Board } from '../vpico/board.js';
import { NorFlash, PowerCut } from '../vpico/flash.js';
import { RawRepl } from '../vpico/raw-repl.js';
import {
  assertPromptWorks,
  assertStackIsLeft,
  image,
  inProject,
  interrupt,
  printed,
  PYTHON,
  start,
  type,
} from './setup.js';

const FILES_START = 640 << 10;
const HELPER = inProject('tools/board-tests/littlefs_image.py');
const folder = fs.mkdtempSync(path.join(tmpdir(), 'anthill-'));
after(() => fs.rmSync(folder, { recursive: true }));

/**
 * A flash as MicroPython would have left it.
 * @param {Record<string, string>} files
 */
function flashWith(files) {
  const file = path.join(folder, 'made');
  execFileSync(PYTHON, [HELPER, 'write', file], { input: JSON.stringify(files) });
  return fs.readFileSync(file);
}

/**
 * The files in each flash.
 * @param {Uint8Array[]} flashes
 * @returns {Record<string, string | number>[]}
 */
function filesIn(flashes) {
  const names = flashes.map((_, index) => path.join(folder, `read${index}`));
  names.forEach((name, index) => fs.writeFileSync(name, flashes[index]));
  return JSON.parse(execFileSync(PYTHON, [HELPER, 'read', ...names], { maxBuffer: 1 << 26 }).toString());
}

/** @param {Uint8Array} contents */
function boot(contents) {
  const flash = new NorFlash();
  flash.bytes.set(contents);
  return new RawRepl(new Board(image, flash), 30);
}

test("MicroPython's files run and stay, and littlefs-python reads ours", async () => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`/many/${n}`, 'x'.repeat(20 * n)]));
  const files = {
    ...many,
    '/boot.py': 'import os, driver',
    '/main.py': "print(driver.total, os.stat('main.py')[8], sum(entry[3] for entry in os.ilistdir('many')))",
    '/lib/driver.py': `\ufefftotal = 0\r\n${'total += 2\r\n'.repeat(500)}`,
  };
  const pico = boot(flashWith(files));
  assert.match(await pico.readUntil('>>> '), /^1000 1704067200 8700\nAnthill/);
  assert.equal(pico.board.flash.writes, 0);
  await pico.enter();
  await printed(
    pico,
    `import machine
machine.RTC().datetime((2030, 1, 1, 0, 0, 0, 0, 0))
open('time', 'w').close()
with open('many/25', 'a') as file: file.write('é' * 3000)
os.rename('many/1', 'één')
os.remove('many/2')
left_open = open('last', 'w')
left_open.write('words')`,
  );
  assert.equal(pico.board.chip.ssi.missCycles, 56, 'the flash is back in quad mode');
  const { '/many/1': moved, ...rest } = /** @type {Record<string, string>} */ (files);
  delete rest['/many/2'];
  const changes = { '/time': 1893456000, '/many/25': rest['/many/25'] + 'é'.repeat(3000), '/één': moved };
  assert.deepEqual(filesIn([pico.board.flash.bytes]), [{ ...rest, ...changes, '/last': 'words' }]);
});

test('flash that will not mount is left alone, and the advice formats it', async () => {
  const contents = flashWith({ '/main.py': 'print(1)' }).fill(0x5a, FILES_START, FILES_START + 4096 + 64);
  const pico = boot(contents);
  const advice = (await pico.readUntil('>>> ')).match(/^ +(import .*mkfs.*)$/m);
  await assertPromptWorks(pico);
  assert.equal(pico.board.flash.writes, 0);
  await type(pico, `${advice?.[1]}\r`);
  await type(pico, '\x04');
  assert.match(await type(pico, "open('new', 'w').write('ab')\r"), /\n2\n/);
});

test('a power cut in any write loses no closed file', async () => {
  const steps = [
    "write('new', 'w', 'n' * 600)",
    "write('log', 'a', 'more')",
    "os.rename('new', 'd/kept')",
    "os.remove('log')",
    "write('d/kept', 'a', 'tail')",
  ];
  const prelude = 'import os\ndef write(name, mode, text):\n  with open(name, mode) as file: file.write(text)';
  const before = flashWith({ '/log': 'first', '/d/kept': 'old' });
  const pico = boot(before);
  await pico.enter();
  await printed(pico, prelude);

  // Each write is also made to a copy of the flash that loses power in it, as `--cut-at-write` does.
  const { flash } = pico.board;
  const [cuts, states] = [/** @type {[Uint8Array, number][]} */ ([]), [Uint8Array.from(before)]];
  flash.deselect = () => {
    if (flash.writable) {
      const { command, writable } = flash;
      const copy = Object.assign(new NorFlash(), { command, writable, bytes: flash.bytes.slice(), cutAtWrite: 1 });
      try {
        copy.deselect();
      } catch (error) {
        assert.ok(error instanceof PowerCut);
        cuts.push([copy.bytes, states.length - 1]);
      }
    }
    return NorFlash.prototype.deselect.call(flash);
  };
  for (const step of steps) {
    await printed(pico, step);
    states.push(flash.bytes.slice());
  }
  assert.ok(cuts.length >= 15, `${cuts.length} writes`);

  const recovered = [];
  for (const [contents] of cuts) {
    const again = boot(contents);
    assert.match(await again.readUntil('>>> '), /^Anthill/);
    await type(again, "open('after', 'w').close()\r");
    recovered.push(again.board.flash.bytes);
  }
  /** A file is made empty, and then filled. @param {Record<string, string | number>} files */
  const filled = (files) => JSON.stringify(Object.entries(files).filter(([, text]) => text !== ''));
  const allowed = filesIn(states).map(filled);
  filesIn(recovered).forEach((files, index) => {
    const step = cuts[index][1];
    assert.ok('/after' in files && allowed.slice(step, step + 2).includes(filled(files)), `cut ${index + 1}`);
  });
});

/** @type {Record<string, (n: number) => string>} */
const PIECES = {
  classes: (n) => `class Device${n}:
    def __init__(self, bus: I2C, address: int = ${n}) -> None:
        self.bus = bus
        self.address = address
        self.buffer = bytearray(4)

    def read(self, register: int) -> int:
        self.bus.readfrom_mem_into(self.address, register, self.buffer)
        return self.buffer[0] << 8 | self.buffer[1]

    def scaled(self, gain: float) -> float:
        value = self.read(${n % 7}) * gain
        if value > ${1000 + n}:
            raise ValueError("too large")
        elif value < 0:
            value = -value
        self.buffer[3] = 0
        return value


`,
  statements: (n) => `total = (${n ? 'total' : 0} * 31 + max(${n}, 7)) % 65521\n`,
};

for (const [kind, piece] of Object.entries(PIECES)) {
  test(`a module of 4,000 lines of ${kind} imports`, async () => {
    const count = 4000 / (piece(0).split('\n').length - 1);
    const pico = boot(flashWith({ '/long.py': Array.from({ length: count }, (_, n) => piece(n)).join('') }));
    await pico.enter();
    assert.equal((await pico.exec('import long')).stderr, '');
  });
}

test('after a crash the board runs boot.py but not main.py', async () => {
  const pico = boot(flashWith({ '/boot.py': "print('boot')", '/main.py': "print('main')" }));
  assert.match(await pico.readUntil('>>> '), /^boot\nmain\n/);
  await pico.wait(0.01);
  pico.board.handleFaults = true;
  Object.assign(pico.board.chip.core, { PC: 0x30000000, waiting: false });
  assert.match(
    await pico.readUntil('>>> '),
    /^Anthill restarted after a hard fault.*\nmain.py is not.*\nboot\nAnthill/,
  );
  assert.match(await type(pico, '\x04'), /\nboot\nmain\n/);
});

test('a boot.py that crashes the board does not lock anyone out', async () => {
  const pico = boot(flashWith({ '/boot.py': 'import machine\nmachine.mem32[0x30000000]', '/main.py': 'print(1)' }));
  pico.board.handleFaults = true;
  assert.match(await pico.readUntil('>>> '), /^Anthill restarted after a hard fault.*\nboot.py and main.py.*\nAnthill/);
  await pico.enter();
  assert.equal(await printed(pico, "import os\nos.remove('boot.py')\nprint(os.listdir())"), "['main.py']\n");
});

test('writing at the deepest recursion leaves stack for an interrupt', async () => {
  const pico = boot(flashWith(Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`/${n}`, 'x'.repeat(200)]))));
  await pico.enter();
  const program = `import os
class A:
    def __repr__(self):
        try:
            return repr([self])
        except RecursionError:
            for turn in range(10):
                os.rename('1', 'one')
                os.rename('one', '1')
            with open('2', 'a') as file:
                file.write('y' * 600)
            return ''
repr(A())
print(len(open('2').read()))`;
  assert.equal(await printed(pico, program), '800\n');
  assertStackIsLeft(pico);
});

test('Ctrl-C stops a long write', async () => {
  const pico = boot(flashWith({}));
  await pico.enter();
  await start(pico, "open('long', 'wb').truncate(1_000_000)");
  await interrupt(pico);
  assert.ok(pico.board.flash.writes < 50);
});
