// Pins, their interrupts, timers, and how handlers run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GPIOPinState } from 'rp2040js';
import { wire } from '../vpico/devices/wires.js';
import { assertNear, pulses, withMachine } from './hardware.js';
import { assertPromptWorks, atPrompt, interrupt, start, type } from './setup.js';

test('a pin has its modes, pulls, drive and names', async () => {
  const { chip, run, errors } = await withMachine();
  const edges = wire(chip, 25).record();
  await run('led = Pin("LED", Pin.OUT, value=1, drive=Pin.DRIVE_3)\nled.off(); led.toggle(); led(0); led.value("x")');
  assert.deepEqual([edges.map(({ level }) => Number(level)), chip.gpio[25].driveStrength], [[1, 0, 1, 0, 1], 3]);

  const line = wire(chip, 2);
  assert.equal(
    await run('p = Pin(2, Pin.OPEN_DRAIN, Pin.PULL_UP)\nprint(p, p())'),
    'Pin(GPIO2, mode=OPEN_DRAIN, pull=PULL_UP) 1',
  );
  line.drive(false);
  assert.deepEqual([await run('print(p())'), line.pin.value], ['0', GPIOPinState.InputPullUp]);
  await run('p.toggle()');
  assert.equal(line.pin.value, GPIOPinState.Low);

  assert.equal(
    await run(`
class Button(Pin):
    def __init__(self, name, number):
        super().__init__(number, Pin.IN, Pin.PULL_DOWN)
        self.name = name
print(Button("a", 3), Pin(4), Pin(5, Pin.ALT, alt=Pin.ALT_PWM), sep="\\n")
print(Pin("GP5") is Pin(5) is Pin.board.GP5 is Pin.cpu.GPIO5 is Pin(Pin(5)), Pin.board.LED is led)
active = Signal(6, Pin.OUT, invert=True)
active.on()
print(active(), Pin(6)(), Signal(Pin(6), True).value())`),
    'Pin(GPIO3, mode=IN, pull=PULL_DOWN)\nPin(GPIO4, mode=ALT, pull=PULL_DOWN, alt=31)\n' +
      'Pin(GPIO5, mode=ALT, alt=PWM)\nTrue True\n1 0 1',
  );
  assert.deepEqual(
    await errors('Pin(30)', 'Pin("GP05")', 'Pin(1, 7)', 'Pin(1, pul=1)', 'Button.__new__(Button).on()'),
    [
      'ValueError: invalid pin 30: the pins are 0 to 29',
      'ValueError: unknown named pin "GP05"',
      'ValueError: mode must be from 0 to 3, not 7',
      "TypeError: Pin() got an unexpected keyword argument 'pul'",
      'RuntimeError: super().__init__() was not called for this Button',
    ],
  );
});

test('an edge reaches its handler, in a loop and asleep', async () => {
  const { pico, chip, run } = await withMachine();
  const [input, answers] = [wire(chip, 2), wire(chip, 3).record()];
  await run('out = Pin(3, Pin.OUT)\nPin(2, Pin.IN).irq(lambda pin: out.toggle(), hard=True)');
  for (const program of ['while True: pass', 'time.sleep(9)', 'input()']) {
    await start(pico, program);
    answers.length = 0;
    input.play(pulses(3, 1000));
    await pico.wait(0.007);
    assert.equal(answers.length, 6);
    await interrupt(pico);
  }
});

test('events wait while handlers are held, and none is dropped in silence', async () => {
  const { pico, chip, run } = await withMachine();
  const input = wire(chip, 2);
  await run(`
seen = []
irq = Pin(2, Pin.IN).irq(lambda pin: seen.append((pin, irq.flags())))
outer = disable_irq()
enable_irq(disable_irq())`);
  input.play(pulses(150, 20));
  await pico.wait(0.01);
  assert.equal(
    await run(
      'print(len(seen))\nenable_irq(outer)\ntime.sleep_ms(5)\nprint(len(seen), seen[0][0] is Pin(2), [flags for _, flags in seen[:3]])',
    ),
    '0\n300 True [8, 4, 8]',
  );

  await run('Pin(4, Pin.IN).irq(print)\ndisable_irq()');
  input.play(pulses(20, 20));
  await pico.wait(0.002);
  wire(chip, 4).drive(true);
  assert.match(await run('enable_irq(0)'), /handlers fell behind, and at least 1 event got lost/);
});

test('a handler that turns its pin off and on is rid of the bounces', async () => {
  const { pico, chip, run } = await withMachine();
  await run(`
presses = []
def debounce(pin):
    pin.irq(None)
    presses.append(pin)
    time.sleep_ms(2)
    pin.irq(debounce)
Pin(2, Pin.IN).irq(debounce)`);
  wire(chip, 2).play(pulses(40, 10));
  await pico.wait(0.01);
  assert.equal(await run('print(len(presses))'), '1');
});

test('edges that come faster than their handler runs leave the program going', async () => {
  const { pico, run } = await withMachine();
  await run('def count():\n    yield from range(20)\nPin(2, Pin.IN).irq(lambda pin: time.sleep_us(300))');
  wire(pico.board.chip, 2).play(pulses(20_000, 20));
  assert.equal(await run('print(sum((lambda n: n)(n) for n in count()))'), '190');
});

test('a level calls its handler for as long as it lasts', async () => {
  const { chip, run } = await withMachine();
  wire(chip, 2);
  const source = `
calls = 0
def third_time_lucky(pin):
    global calls
    calls += 1
    if calls == 3: pin.init(Pin.IN, Pin.PULL_DOWN)
Pin(2, Pin.IN, Pin.PULL_UP).irq(third_time_lucky, Pin.IRQ_HIGH_LEVEL)
time.sleep_ms(5)
print(calls)`;
  assert.equal(await run(source), '3');
});

test('timers keep their rate, make up for lost time, and stop', async () => {
  const { chip, run, errors } = await withMachine();
  const edges = wire(chip, 2).record();
  const printed = await run(`
import gc
pin, log = Pin(2, Pin.OUT), []
def tick(timer):
    pin.toggle()
    log.append([timer])
timer = Timer(freq=3000, callback=tick)
Timer(-1, mode=Timer.ONE_SHOT, period=10, callback=lambda timer: print(timer))
begin = time.ticks_ms()
gc.collect()
state = disable_irq(); time.sleep_ms(20); enable_irq(state)
time.sleep_ms(50)
timer.deinit()
count, elapsed = len(log), time.ticks_diff(time.ticks_ms(), begin)
time.sleep_ms(5)
print(count == len(log), elapsed >= 70, abs(count - 3 * elapsed) < 8)`);
  assert.equal(printed, 'Timer(mode=ONE_SHOT, period=10000, tick_hz=1000000)\nTrue True True');
  assertNear((edges[190].nanos - edges[130].nanos) / 1000, 20_000, 20);
  const refusals = await errors('Timer(1)', 'Timer(freq=0, callback=print)', 'Timer(period=1, callback=5)');
  assert.ok(
    refusals.every((error) => error.startsWith('ValueError')),
    `${refusals}`,
  );
});

test('an exception in a handler is printed, and the program goes on', async () => {
  const { run } = await withMachine();
  const printed = await run('Timer(mode=0, period=1, callback=lambda _: 1 / 0)\ntime.sleep_ms(9)\nprint("after")');
  assert.match(printed, /Traceback.*ZeroDivisionError: division by zero\nafter$/s);
});

test('Ctrl-C gets through while the exception of a handler is being printed', async () => {
  const { pico, run } = await withMachine();
  await run('class Slow(Exception):\n    def __str__(self): time.sleep(5)\ndef fail(_): raise Slow');
  await start(pico, 'Timer(mode=0, period=1, callback=fail)\nwhile True: pass');
  await interrupt(pico);
});

test('handlers run at the prompt, and cannot lock anyone out', async () => {
  const pico = await atPrompt();
  await type(pico, 'from machine import *; import time\r');
  await type(pico, 't = Timer(mode=0, period=20, callback=lambda _: print("tick"))\r');
  await pico.readUntil('tick\r\n');

  await type(pico, 't.init(mode=0, period=20, callback=lambda _: any(iter(int, 1)))\r');
  await pico.wait(0.03);
  await type(pico, '\x03');
  await assertPromptWorks(pico);

  await type(pico, 't.init(period=1, callback=lambda _: time.sleep_ms(20))\r');
  await pico.readUntil('events got lost');
  await type(pico, 't.deinit()\r');
  await assertPromptWorks(pico);
});

test('a soft reset releases pins, timers and PWM', async () => {
  const { pico, chip, run } = await withMachine();
  await run(`
Pin(2, Pin.OUT, value=1); PWM(Pin(3), freq=1000, duty_u16=9000); Pin(4, Pin.IN).irq(print); SPI(0); disable_irq()
Timer(period=1, callback=print)`);
  await pico.enter();
  assert.ok(chip.gpio.every((pin) => pin.value === GPIOPinState.InputPullDown && !pin.irqEnableMask));
  const { cycles } = pico.board;
  await pico.wait(0.05);
  assert.ok(pico.board.cycles - cycles < 10_000 && chip.pwm.channels[1].csr === 0);
});

test('time_pulse_us measures a pulse, or says which wait ran out', async () => {
  const { chip, run } = await withMachine();
  const echo = wire(chip, 3);
  wire(chip, 2).onChange((level) => {
    if (level) return;
    echo.play([
      [false, 400],
      [true, 1234],
      [false, 0],
    ]);
  });
  const [length, ...timeouts] = (
    await run(`
trigger, echo = Pin(2, Pin.OUT), Pin(3, Pin.IN)
trigger(1); trigger(0)
print(time_pulse_us(echo, 1), time_pulse_us(echo, 1, 500), time_pulse_us(echo, 0, 500))`)
  ).split(' ');
  assertNear(Number(length), 1234, 2);
  assert.deepEqual(timeouts, ['-2', '-1']);
});

test('bitstream keeps its timing from the first bit', async () => {
  const { chip, run } = await withMachine();
  const edges = wire(chip, 2).record();
  await run('bitstream(Pin(2, Pin.OUT), 0, (400, 850, 800, 450), b"\\xa5\\x00\\xff")');
  const bits = [...'101001010000000011111111'];
  assert.equal(edges.length, 2 * bits.length);
  bits.forEach((bit, index) => {
    const [rise, fall, next] = edges.slice(2 * index).map(({ nanos }) => nanos);
    assertNear(fall - rise, bit === '1' ? 800 : 400, 16);
    if (next) assertNear(next - rise, 1250, 90);
  });
});
