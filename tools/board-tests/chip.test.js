// PWM, the ADC, the clocks, raw memory, sleep and resets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wire } from '../vpico/devices/wires.js';
import { assertNear, lastPulse, withMachine } from './hardware.js';
import { atPrompt, finish, start, type } from './setup.js';

test('PWM keeps its duty when the frequency changes, and ends low', async () => {
  const { pico, chip, run, errors } = await withMachine();
  const [first, second] = [wire(chip, 14).record(), wire(chip, 15).record()];
  await run('a = PWM(Pin(14), freq=50, duty_ns=150_000)\nb = PWM(15)\nb.duty_u16(16384)\nb.freq(1000)');
  await pico.wait(0.03);
  assertNear(lastPulse(first).high, 150, 0.1);
  assertNear(lastPulse(second).high, 250, 0.1);
  assertNear(lastPulse(second).period, 1000, 0.1);
  assert.equal(
    await run('print(b, a.freq(), a.duty_ns(), b.duty_u16())'),
    '<PWM slice=7 channel=1 invert=0> 1000 149994 16384',
  );

  await run('a.duty_u16(70_000)\ntime.sleep_ms(3)\nb.init(invert=True)');
  first.length = 0;
  await pico.wait(0.005);
  assert.deepEqual([first, wire(chip, 14).level], [[], true]);
  await run('a.deinit()\nPWM(14)');
  await pico.wait(0.005);
  assert.equal(wire(chip, 14).level, false);
  assertNear(lastPulse(second).high, 750, 0.1);
  assert.deepEqual(await errors('a.freq(7)', 'a.freq(10**8)', 'a.freq(8)'), [
    'ValueError: freq too small',
    'ValueError: freq too large',
    'nothing',
  ]);
});

test('PWM starts again with a whole pulse', async () => {
  const { pico, chip, run } = await withMachine();
  await run('servo = PWM(14, freq=50, duty_ns=9_000_000)\ntime.sleep_ms(24)\nservo.deinit()');
  const edges = wire(chip, 14).record();
  await run('servo.init()');
  await pico.wait(0.03);
  assertNear((edges[1].nanos - edges[0].nanos) / 1000, 9000, 20);
});

test('the digital inputs of the analogue pins are off until they are asked for', async () => {
  const pico = await atPrompt();
  const enabled = () => [25, 26, 27, 28, 29].filter((pin) => pico.board.chip.gpio[pin].inputEnable);
  assert.deepEqual(enabled(), [25]);
  await type(pico, 'import machine; machine.Pin(27, machine.Pin.IN)\r');
  assert.deepEqual(enabled(), [25, 27]);
  await pico.enter();
  assert.deepEqual(enabled(), [25]);
});

test('the ADC repeats a conversion that failed', async () => {
  const { chip, run } = await withMachine();
  let conversions = 0;
  chip.adc.onADCRead = () => chip.adc.completeADCRead(++conversions === 1 ? 7 : 0xfff, conversions === 1);
  assert.deepEqual([await run('print(ADC(0).read_u16())'), conversions], ['65535', 2]);
});

test('the ADC reads its pins and the temperature', async () => {
  const { chip, run, errors } = await withMachine();
  Object.assign(chip.adc.channelValues, [0, 0x800, 0xfff, 0x123, 876]);
  assert.equal(
    await run(
      'print(ADC(27), [ADC(source).read_u16() for source in (0, 27, Pin(28, Pin.IN, Pin.PULL_UP), "GP29", ADC.CORE_TEMP)])',
    ),
    '<ADC channel=1> [0, 32776, 65535, 4657, 14019]',
  );
  assert.ok(!chip.gpio[28].inputEnable && !chip.gpio[28].pullupEnabled && chip.adc.temperatueEnable);
  assert.deepEqual(await errors('ADC(Pin(4))'), ["ValueError: Pin doesn't have ADC capabilities: GPIO4"]);
});

test('a new frequency leaves time, PWM and the buses as they were', async () => {
  const { pico, chip, run, errors } = await withMachine();
  const edges = wire(chip, 14).record();
  await run('PWM(14, freq=2000, duty_u16=32768); UART(0, 9600); SPI(0, 2_000_000); I2C(1, freq=100_000)');
  for (const megahertz of [200, 48, 133]) {
    assert.equal(await run(`freq(${megahertz}_000_000)\nprint(freq())`), `${megahertz}000000`);
    await pico.wait(0.002);
    assert.equal(chip.clkSys, megahertz * 1e6);
    assertNear(lastPulse(edges).period, 500, 0.5);
    assertNear(chip.uart[0].baudRate, 9600, 2);
    assertNear(chip.spi[0].clockFrequency, 2e6, 5e4);
    assertNear(chip.clkSys / (chip.i2c[1].sclLowPeriod + chip.i2c[1].sclHighPeriod), 1e5, 100);
  }
  assert.deepEqual(await errors('freq(123_456_789)', 'freq(300_000_000)'), [
    'ValueError: cannot change frequency to 123456789 Hz',
    'ValueError: cannot change frequency to 300000000 Hz',
  ]);
});

test('time follows the RTC, through a soft reset too', async () => {
  const { pico, run, errors } = await withMachine();
  assert.equal(await run('print(RTC().datetime()[:6])'), '(2021, 1, 1, 4, 0, 0)');
  assert.deepEqual(await errors('RTC().datetime((2024, 13, 1, 0, 0, 0, 0, 0))'), [
    'ValueError: month must be from 1 to 12, not 13',
  ]);
  await run('RTC().datetime((2024, 2, 28, 0, 23, 59, 59, 0))');
  await pico.enter();
  assert.equal(
    await run('import machine, time\ntime.sleep(1)\nprint(machine.RTC().datetime(), time.localtime(), time.time())'),
    '(2024, 2, 29, 3, 0, 0, 0, 0) (2024, 2, 29, 0, 0, 0, 3, 60) 1709164800',
  );
});

test('mem8, mem16 and mem32 reach registers and memory', async () => {
  const { chip, run, errors } = await withMachine();
  const printed = await run(`
Pin(3, Pin.OUT)
mem32[0xd0000014] = 1 << 3
SCRATCH = 0x4005800c
mem32[SCRATCH] = 0xfedc_ba98
print(hex(mem32[SCRATCH] & 0xffff_ffff), hex(mem16[SCRATCH + 2]), hex(mem8[SCRATCH + 1]))`);
  assert.deepEqual([printed, wire(chip, 3).level], ['0xfedcba98 0xfedc 0xba', true]);
  assert.deepEqual(await errors('mem32[0x20000002]'), ['ValueError: address 20000002 is not aligned to 4 bytes']);
});

test('lightsleep ends on time or at an event, and idle at an interrupt', async () => {
  const { pico, chip, run } = await withMachine();
  await run('Timer(period=7, callback=id)');
  const timed = (/** @type {string} */ call) =>
    `t = time.ticks_us(); ${call}; print(round((time.ticks_us() - t) / 1000))`;
  assert.match(await run(`${timed('lightsleep(30)')}\n${timed('idle()')}`), /^30\n[01]$/);
  await pico.enter();
  await start(
    pico,
    'from machine import *\nPin(2, Pin.IN).irq(lambda pin: print("edge"))\nlightsleep()\nprint("awake")',
  );
  const { cycles } = pico.board;
  await pico.wait(1);
  assert.ok(pico.board.cycles - cycles < 1000);
  wire(chip, 2).drive(true);
  assert.equal((await finish(pico)).stdout, 'edge\nawake\n');
});

for (const [program, seconds] of /** @type {[string, number][]} */ ([
  ['reset()', 0.02],
  ['deepsleep(300)', 0.32],
  ['dog = WDT(timeout=100)\nfor _ in range(4): time.sleep_ms(80); dog.feed()', 0.42],
])) {
  test(`${program.split('\n')[0]} restarts the chip`, async () => {
    const { pico, chip, run } = await withMachine();
    assert.equal(await run('print(reset_cause() == PWRON_RESET)'), 'True');
    // Timed as the output comes, since a sleeping chip passes many milliseconds in one poll.
    const { serial } = pico.board;
    const keep = serial.onOutput;
    let begin = 0;
    serial.onOutput = (bytes) => {
      begin = pico.board.seconds;
      keep(bytes);
    };
    serial.send(`print("last words")\n${program}\x04`);
    await pico.readUntil('last words');
    serial.onOutput = keep;
    await pico.runUntil(() => pico.board.chip !== chip, 'reset');
    assertNear(pico.board.seconds - begin, seconds, 0.015);
    await pico.enter();
    assert.equal(await run('import machine\nprint(machine.reset_cause() == machine.WDT_RESET)'), 'True');
  });
}

test('unique_id is the serial number of the flash', async () => {
  assert.equal(await (await withMachine()).run('print(unique_id().hex())'), 'e5e6e7e8e9eaebec');
});

test('a reset keeps what an open file has been given', async () => {
  const { pico, chip, run } = await withMachine();
  pico.board.serial.send('log = open("log", "w")\nlog.write("kept")\nreset()\x04');
  await pico.runUntil(() => pico.board.chip !== chip, 'reset');
  await pico.enter();
  assert.equal(await run('print(open("log").read())'), 'kept');
});

test('soft_reset works from a program, from a handler at the prompt, and from main.py', async () => {
  const { pico, run } = await withMachine();
  const main = 'import machine, os\\nos.remove("main.py")\\nprint("main")\\nmachine.soft_reset()';
  await run(`with open("main.py", "w") as file: file.write('${main}')`);
  await run('soft_reset()\nprint("not reached")');
  await pico.readUntil('soft reboot\r\nraw REPL; CTRL-B to exit\r\n>');
  await run('import machine\nmachine.Timer(period=50, callback=lambda _: machine.soft_reset())');
  pico.board.serial.send('\x02');
  await pico.readUntil('>>> ');
  assert.match(await pico.readUntil('>>> '), /^\s*MPY: soft reboot\nmain\nMPY: soft reboot\nAnthill/);
});
