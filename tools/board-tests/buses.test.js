// I2C and SPI, in hardware and in software, against simulated devices.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { I2cBus, RegisterFile } from '../vpico/devices/i2c.js';
import { SdCard } from '../vpico/devices/sd-card.js';
import { onSpiController, shiftRegisterOnPins } from '../vpico/devices/spi.js';
import { wire } from '../vpico/devices/wires.js';
import { withMachine } from './hardware.js';
import { interrupt, start } from './setup.js';

const I2C_KINDS = [
  { make: 'I2C(1, scl=Pin(7), sda=Pin(6))', shown: 'I2C(1, freq=399361, scl=7, sda=6, timeout=50000)', errno: 5 },
  { make: 'SoftI2C(Pin(7), Pin(6))', shown: 'SoftI2C(scl=7, sda=6, freq=400000)', errno: 19 },
];

for (const { make, shown, errno } of I2C_KINDS) {
  test(`${make} talks to devices`, async () => {
    const { chip, run, errors } = await withMachine();
    const bus = new I2cBus().onController(chip, 1).onPins(chip, { scl: 7, sda: 6 });
    const [sensor, eeprom] = [new RegisterFile(), new RegisterFile(4096)];
    const writeOnly = {
      start: (/** @type {boolean} */ isRead) => !isRead,
      write: (/** @type {number} */ byte) => byte !== 3,
      read: () => 0,
    };
    bus.targets.set(0x76, sensor).set(0x50, eeprom).set(0x3c, writeOnly);
    sensor.registers.set([0x60, 0x61], 0xd0);
    assert.equal(await run(`i2c = ${make}\nprint(i2c, i2c.scan())`), `${shown} [60, 80, 118]`);

    for (const [call, result, traffic] of [
      ['readfrom_mem(0x76, 0xd0, 2)', "b'`a'", 'W76 d0 R76 60 61 stop'],
      ['writeto_mem(0x50, 0x123, "hi", addrsize=16)', 'None', 'W50 01 23 68 69 stop'],
      ['writevto(0x76, (b"\\1", b"", memoryview(b"abc")[1:]))', '3', 'W76 01 62 63 stop'],
      ['writeto(0x76, b"\\1", False), i2c.readfrom(0x76, 1)', "1 b'b'", 'W76 01 R76 62 stop'],
      ['writeto(0x3c, bytes(range(1, 9)))', '2', 'W3c 01 02 03! stop'],
      ['writeto(0x3c, b"")', '0', 'W3c stop'],
    ]) {
      bus.log.length = 0;
      assert.deepEqual([await run(`print(i2c.${call})`), bus.log.join(' ')], [result, traffic]);
    }
    const missing = `OSError: [Errno ${errno}] no I2C device answers at address 0x20`;
    assert.deepEqual(
      await errors(
        'i2c.writeto(32, bytes(40))',
        'i2c.readfrom_mem(32, 0, 1)',
        'i2c.writeto(32, b"")',
        'i2c.readfrom(200, 1)',
      ),
      [missing, missing, missing, 'ValueError: an I2C address must be from 0 to 127, not 200'],
    );
    const roundTrip =
      'i2c.writeto_mem(118, 0, sent := bytes(range(40)))\ni2c.readfrom_mem_into(118, 0, got := bytearray(40))';
    assert.equal(await run(`${roundTrip}\nprint(got == sent)`), 'True');
  });
}

test('I2C counts the bytes that a device accepts, at any rate', async () => {
  const { chip, run } = await withMachine();
  new I2cBus().onController(chip, 0).targets.set(0x3c, { start: () => true, write: (byte) => byte < 3, read: () => 0 });
  const counts = '{I2C(0, freq=rate).writeto(0x3c, bytes(range(9))) for rate in range(400_000, 1_000_000, 15_000)}';
  assert.equal(await run(`print(${counts})`), '{3}');
});

test('I2C lets go of the bus before it turns to another address', async () => {
  const { chip, run } = await withMachine();
  const bus = new I2cBus().onController(chip, 0);
  bus.targets.set(0x50, new RegisterFile()).set(0x51, new RegisterFile());
  await run('i2c = I2C(0)\ni2c.writeto(0x50, b"\\1", False)\ni2c.readfrom(0x51, 1)');
  assert.equal(bus.log.join(' '), 'W50 01 stop R51 00 stop');
});

test('I2C also works with a device that answers in no time, on pins that show nothing', async () => {
  const { chip, run, errors } = await withMachine();
  new I2cBus().onController(chip, 0, false).targets.set(0x50, new RegisterFile());
  const source =
    'i2c = I2C(0)\ni2c.writeto_mem(80, 1, bytes(range(65, 91)))\nprint(i2c.scan(), i2c.readfrom_mem(80, 2, 20))';
  assert.equal(await run(source), "[80] b'BCDEFGHIJKLMNOPQRSTU'");
  assert.deepEqual(await errors('i2c.writeto(81, b"abc")'), [
    'OSError: [Errno 5] no I2C device answers at address 0x51',
  ]);
});

test('I2C says what is wrong with its pins and its lines', async () => {
  const { chip, run, errors } = await withMachine();
  wire(chip, 2).drive(false);
  chip.i2c[0].onStart = () => {};
  const stuck = 'TimeoutError: [Errno 110] the I2C bus is held low: check its wires and pull-ups';
  assert.deepEqual(
    await errors(
      'I2C(2)',
      'I2C(0, scl=3, sda=0)',
      'SoftI2C(sda=1)',
      'SoftI2C(2, 3, timeout=900).readfrom(9, 1)',
      'I2C(0, timeout=900).readfrom(9, 1)',
    ),
    [
      "ValueError: I2C(2) doesn't exist",
      'ValueError: bad SCL pin: I2C(0) cannot have it on GPIO3',
      "TypeError: SoftI2C() needs the pin 'scl'",
      stuck,
      stuck,
    ],
  );
  assert.equal(await run('print(SoftI2C(2, 3, timeout=900).scan())'), '[]');
});

test('SPI exchanges bytes, and keeps its settings', async () => {
  const { chip, run, errors } = await withMachine();
  /** @type {number[]} */
  const sent = [];
  onSpiController(chip, 1, (byte) => (sent.push(byte), byte ^ 0xff));
  const shown = await run(`
spi = SPI(1, 8_000_000, polarity=1, sck=Pin(14), mosi=Pin(15))
spi.write(bytes(20))
both = bytearray(range(11))
spi.write_readinto(both, both)
print(spi.read(2, 0x9e), list(both)[::5])
Pin(8, Pin.OUT)
spi.init(baudrate=1_000_000)
print(SPI(1), Pin(8))`);
  assert.equal(
    shown,
    "b'aa' [255, 250, 245]\nSPI(1, baudrate=992063, polarity=1, phase=0, bits=8, sck=14, mosi=15, miso=8) Pin(GPIO8, mode=OUT)",
  );
  assert.deepEqual([sent.length, sent.slice(-4), chip.gpio[14].functionSelect], [33, [9, 10, 0x9e, 0x9e], 1]);
  assert.deepEqual(await errors('SPI(0, sck=3)', 'spi.write_readinto(b"a", both)', 'spi.write(5)'), [
    'ValueError: bad SCK pin: SPI(0) cannot have it on GPIO3',
    'ValueError: buffers must be the same length',
    "TypeError: a bytes-like object is required, not 'int'",
  ]);
});

test('SoftSPI has all four modes', async () => {
  const { chip, run } = await withMachine();
  for (let mode = 0; mode < 4; mode++) {
    const [sck, mosi, miso, polarity, phase] = [3 * mode, 3 * mode + 1, 3 * mode + 2, mode >> 1, mode & 1];
    await run(`spi = SoftSPI(polarity=${polarity}, phase=${phase}, sck=${sck}, mosi=${mosi}, miso=${miso})`);
    const received = shiftRegisterOnPins(chip, { sck, mosi, miso, polarity, phase });
    const shown = await run(
      'spi.write_readinto(b"abc", got := bytearray(3))\nspi.init(firstbit=SPI.LSB); spi.write(b"\\1")\nprint(got)',
    );
    assert.deepEqual([shown, received], ["bytearray(b'\\x00ab')", [97, 98, 99, 0x80]]);
  }
});

test('an SD card starts, and gives a block', async () => {
  const { chip, run } = await withMachine();
  new SdCard(chip, { unit: 0, cs: 17 }).bytes.set(Buffer.from('third'), 2 * 512);
  const shown = await run(`
spi, cs = SPI(0, 25_000_000), Pin(17, Pin.OUT, value=0)
def command(index, argument=0):
    spi.write(bytes([0x40 | index]) + argument.to_bytes(4) + b"\\x95")
    return spi.read(2, 0xff)[1]
command(0)
while command(55) and command(41, 1 << 30): pass
command(17, 2)
while spi.read(1, 0xff) != b"\\xfe": pass
print(spi.read(512, 0xff).rstrip(b"\\0"))`);
  assert.equal(shown, "b'third'");
});

test('Ctrl-C ends a long transfer', async () => {
  const { pico, chip, run } = await withMachine();
  new I2cBus().onController(chip, 0).onPins(chip, { scl: 2, sda: 3 }).targets.set(0x50, new RegisterFile());
  onSpiController(chip, 0, (byte) => byte);
  await run('data = bytearray(50_000)');
  for (const call of [
    'I2C(0, freq=10_000).writeto(0x50, data)',
    'SoftI2C(2, 3, freq=1).readfrom_into(0x50, data)',
    'SPI(0, 5000).write(data)',
    'SoftSPI(1, sck=6, mosi=7, miso=8).readinto(data)',
    'time_pulse_us(Pin(9, Pin.IN), 1, 10**9)',
  ]) {
    await start(pico, call);
    const { seconds } = pico.board;
    await interrupt(pico);
    assert.ok(pico.board.seconds - seconds < 0.1, call);
  }
  assert.equal(await run('print(I2C(0, freq=400_000).writeto(0x50, b"ab"))'), '2');
});
