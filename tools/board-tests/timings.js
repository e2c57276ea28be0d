// What bench/hardware prints. Times are simulated, so they are the same on every run.
import { Board } from '../vpico/board.js';
import { I2cBus, RegisterFile } from '../vpico/devices/i2c.js';
import { onSpiController } from '../vpico/devices/spi.js';
import { wire } from '../vpico/devices/wires.js';
import { RawRepl } from '../vpico/raw-repl.js';
import { pulses, withMachine } from './hardware.js';
import { image, interrupt, start } from './setup.js';

const TURNS = 1000;
const { pico, chip, run } = await withMachine();
const [input, output] = [wire(chip, 2), wire(chip, 3)];
const [edges, answers] = [input.record(), output.record()];

/** @type {(what: string, micros: number, note?: string) => void} */
const show = (what, micros, note = '') => console.log(`${what.padEnd(44)}${micros.toFixed(2).padStart(10)} µs${note}`);

await run('pin = Pin(3, Pin.OUT)');
for (const [what, body] of [
  ['pin.toggle(), a turn of a loop', 'pin.toggle()'],
  ['pin(1), half a turn of pin(1); pin(0)', 'pin(1); pin(0)'],
]) {
  await run(`for i in range(${2 * TURNS}): ${body}`);
  show(what, (answers[answers.length - 1].nanos - answers[answers.length - 1 - TURNS].nanos) / TURNS / 1000);
}

await run('Pin(2, Pin.IN).irq(lambda _: pin.toggle())');
for (const [state, program] of [
  ['busy', 'while True: pass'],
  ['asleep', 'time.sleep(9)'],
]) {
  await start(pico, program);
  edges.length = answers.length = 0;
  input.play(pulses(3, 1000));
  await pico.wait(0.007);
  const delays = edges.map(({ nanos }, index) => (answers[index].nanos - nanos) / 1000);
  show(`an edge to its handler's toggle, ${state}`, delays[5], `, and ${delays[0].toFixed(0)} the first time`);
  await interrupt(pico);
}

new I2cBus().onController(chip, 0).targets.set(0x50, new RegisterFile());
onSpiController(chip, 0, (byte) => byte);
await run('i2c, spi, data = I2C(0, freq=1_000_000), SPI(0, 62_500_000), bytearray(8192)\npart = data[:256]');
for (const [what, call, ideal] of /** @type {[string, string, number][]} */ ([
  ['I2C at 1 MHz, writing 256 bytes', 'i2c.writeto(0x50, part)', 257 * 9],
  ['I2C at 1 MHz, reading 256 bytes', 'i2c.readfrom_into(0x50, part)', 257 * 9],
  ['SPI at 62.5 MHz, writing 8 KB', 'spi.write(data)', (8192 * 8) / 62.5],
  ['SPI at 62.5 MHz, reading 8 KB', 'spi.readinto(data)', (8192 * 8) / 62.5],
])) {
  const micros = Number(await run(`for _ in 1, 2: t = time.ticks_us(); ${call}; t = time.ticks_us() - t\nprint(t)`));
  show(what, micros, `, ${(micros / ideal).toFixed(2)} times the time of its bits`);
}

await run(`
import os
adc, pwm, two, line = ADC(26), PWM(Pin(15), freq=1000), bytearray(2), '1839,2686,2283,9904\\n'
def write(name, mode, piece, count):
    with open(name, mode) as file:
        for _ in range(count): file.write(piece)
def lines(name):
    with open(name) as file:
        for _ in file: pass
def pieces(name):
    with open(name, 'rb') as file:
        while file.readinto(part): pass
# The first change after a format takes an erase that no later one does.
write('log', 'w', line, 1)
`);
for (const [what, call, turns] of /** @type {[string, string, number][]} */ ([
  ['pin.value(1)', 'pin.value(1)', TURNS],
  ['pin.value()', 'pin.value()', TURNS],
  ['pin.on()', 'pin.on()', TURNS],
  ['adc.read_u16()', 'adc.read_u16()', TURNS],
  ['pwm.duty_u16(1000)', 'pwm.duty_u16(1000)', TURNS],
  ['SPI, writing 2 bytes', 'spi.write(two)', TURNS],
  ['SPI, reading 2 new bytes', 'spi.read(2)', TURNS],
  ['I2C, reading a register of 2 bytes', 'i2c.readfrom_mem(0x50, 0, 2)', 100],
  ['I2C, writing a register of 2 bytes', 'i2c.writeto_mem(0x50, 0, two)', 100],
  ['a file, writing 16 KB in 2 pieces', "write('data', 'wb', data, 2)", 1],
  ['a file, reading 16 KB in pieces of 256', "pieces('data')", 2],
  ['a file, writing 400 short lines', "write('log', 'w', line, 400)", 1],
  ['a file, reading 400 short lines', "lines('log')", 2],
  ['a file, opening and closing it', "open('log').close()", 10],
  ['a file, os.stat', "os.stat('log')", 10],
])) {
  const loop = `t = time.ticks_us()\nfor _ in range(${turns}): ${call}\nprint(time.ticks_us() - t)`;
  show(what, Number(await run(loop)) / turns);
}

for (const module of ['json', 're', 'random', 'asyncio']) {
  show(`import ${module}`, Number(await run(`t = time.ticks_us()\nimport ${module}\nprint(time.ticks_us() - t)`)));
}

await run(`write('main.py', 'w', 'import time; started = time.ticks_us()', 1)`);
const restarted = new RawRepl(new Board(image, pico.board.flash), 10);
await restarted.wait(0.5);
restarted.board.serial.send('print(">", started)\r');
await restarted.readUntil('\n> ');
show('from the start of the clock to main.py', Number(await restarted.readUntil('\n')));
