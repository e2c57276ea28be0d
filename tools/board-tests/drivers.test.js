// PIO, DMA, the drivers that are built in, and viper on raw addresses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Thermometer, attachDht, attachThermometers } from '../vpico/devices/one-wire.js';
import { UartPeer } from '../vpico/devices/uart.js';
import { wire } from '../vpico/devices/wires.js';
import { assertNear, lastPulse, withMachine } from './hardware.js';
import { finish, interrupt, start } from './setup.js';

async function withRp2() {
  const board = await withMachine();
  await board.run('import rp2\nfrom array import array\nfrom rp2 import *');
  return board;
}

/**
 * The bytes that a WS2812 would see. Each high pulse must be as long as its datasheet says for a 0 or a 1.
 * @param {import('../vpico/devices/wires.js').Edge[]} edges
 */
function lightBytes(edges) {
  const highs = edges.flatMap(({ level, nanos }, index) => (level ? [edges[index + 1].nanos - nanos] : []));
  for (const nanos of highs) assertNear(nanos, nanos > 600 ? 800 : 400, 150);
  const bits = highs.map((nanos) => Number(nanos > 600)).join('');
  return bits.match(/.{8}/g)?.map((byte) => parseInt(byte, 2));
}

const LIGHTS = `
HIGH = const(2)
@asm_pio(sideset_init=PIO.OUT_LOW, autopull=True, pull_thresh=24, fifo_join=PIO.JOIN_TX)
def lights():
    label("next")
    out(y, 1).side(0)[3]
    jmp(not_y, "short").side(1)[HIGH]
    jmp("next").side(1)[HIGH]
    label("short")
    nop().side(0)[2]
sm = StateMachine(5, lights, freq=8_000_000, sideset_base=Pin(22))
sm.active(1)`;

const ECHO = `
@asm_pio()
def echo():
    pull()
    mov(isr, invert(osr))
    push()
sm = StateMachine(0, echo)
sm.active(True)`;

test('the assembler encodes every instruction, and says what is wrong', async () => {
  const { run, errors } = await withRp2();
  const encodings = {
    'jmp(x_not_y, 9)[31]': '1fa9',
    'wait(1, gpio, 3)': '2083',
    'wait(0, pin, 2)': '2022',
    'wait(1, irq, rel(4))': '20d4',
    'in_(osr, 32)': '40e0',
    'out(exec, 16)': '60f0',
    'out(pc, 5)': '60a5',
    'push(iffull, noblock)': '8040',
    'push()': '8020',
    'pull(ifempty)': '80e0',
    'pull(noblock)': '8080',
    'mov(exec, reverse(status))': 'a095',
    'irq(block, rel(1))': 'c031',
    'irq(clear, 7)': 'c047',
    'irq(2)': 'c002',
    'set(pindirs, 31)': 'e09f',
    'nop()': 'a042',
  };
  const encoded = await run(
    `for text in ${JSON.stringify(Object.keys(encodings))}: print(f"{asm_pio_encode(text, 0):04x}")`,
  );
  assert.deepEqual(encoded.split('\n'), Object.values(encodings));
  assert.equal(await run('print(hex(asm_pio_encode("nop().side(2).delay(3)", 3, True)))'), '0xbb42');
  assert.deepEqual(
    await errors(
      'asm_pio_encode("nop()[16]", 1)',
      'asm_pio_encode("nop().side(1)", 0)',
      'asm_pio_encode("set(x, 32)", 0)',
      'asm_pio()(lambda: jmp("away"))',
      'StateMachine(0, asm_pio()(lambda: None))',
      'StateMachine(8)',
      'StateMachine(0, asm_pio()(lambda: nop()), freq=1000)',
      'StateMachine(0, asm_pio()(lambda: nop()), in_base=30)',
      'long = lambda: asm_pio()(lambda: [nop() for _ in range(20)]); PIO(1).add_program(long()); PIO(1).add_program(long())',
      'PIO(1).remove_program(); PIO(1).add_program(long())',
    ),
    [
      'PIOASMError: delay too large',
      'PIOASMError: no sideset',
      'PIOASMError: operand out of range',
      'PIOASMError: unknown label away',
      'nothing',
      'ValueError: invalid StateMachine',
      'ValueError: freq out of range',
      'ValueError: invalid pin 30: the pins are 0 to 29',
      "OSError: [Errno 12] no room for the program in the PIO's 32 instructions",
      'nothing',
    ],
  );
});

test('a state machine drives its pins at its frequency, until a soft reset', async () => {
  const { pico, chip, run } = await withRp2();
  const [edges, other] = [wire(chip, 4).record(), wire(chip, 5)];
  await run(`
@asm_pio(set_init=(PIO.OUT_LOW, PIO.OUT_HIGH))
def square():
    set(x, 0)
    wrap_target()
    set(pins, 3)[2]
    set(pins, 2)[6]
    wrap()
    set(pins, 0)
sm = PIO(1).state_machine(2, square, 100_000, set_base=Pin(4))`);
  assert.deepEqual([edges.length, other.level], [0, true]);
  assert.equal(
    await run('print(sm.active(1), sm, sm is StateMachine(6), Pin(4)); time.sleep_ms(1)'),
    'True StateMachine(6) True Pin(GPIO4, mode=ALT, pull=PULL_DOWN, alt=PIO1)',
  );
  assertNear(lastPulse(edges).high, 30, 0.01);
  assertNear(lastPulse(edges).period, 100, 0.01);
  await run('sm.active(0); sm.exec("set(pins, 1)")');
  assert.deepEqual([edges.at(-1)?.level, other.level], [true, false]);
  await run('sm.restart(); sm.active(1)');
  pico.board.serial.send('\x04');
  await pico.readUntil('raw REPL; CTRL-B to exit\r\n>');
  assert.ok(!chip.pio[1].machines[2].enabled);
});

test('put and get take words and buffers, and Ctrl-C ends their waits', async () => {
  const { pico, chip, run, errors } = await withRp2();
  const edges = wire(chip, 22).record();
  await run(`${LIGHTS}\nsm.put(array("I", range(0x010203, 0x01020F)), 8); time.sleep_ms(1)`);
  assert.deepEqual(lightBytes(edges), Array.from({ length: 12 }, (_, index) => [1, 2, 3 + index]).flat());
  assert.equal(
    await run(`${ECHO}
sm.put(1); sm.put(0xFFFFFFF0); sm.put(b"\\1\\2", 8)
print(sm.rx_fifo(), sm.tx_fifo(), hex(sm.get()), sm.get(None, 1), sm.get(array("H", [0, 0]), 4))`),
    "4 0 0xfffffffe 7 array('H', [65519, 65503])",
  );
  assert.deepEqual(await errors('sm.put(array("f", [1]))'), ['ValueError: unsupported buffer type']);
  for (const program of ['sm.get()', 'sm.put(bytes(99))']) {
    await start(pico, program);
    await interrupt(pico);
  }
});

test('flags reach their handlers, and a flood of them locks nobody out', async () => {
  const { pico, chip, run } = await withRp2();
  await run(`
@asm_pio()
def watch():
    wait(1, pin, 0)
    irq(block, rel(0))
    wait(0, pin, 0)
seen = []
for id in 1, 2:
    StateMachine(id, watch, in_base=Pin(id, Pin.IN)).active(1)
StateMachine(1).irq(seen.append)
PIO(0).irq(lambda pio: seen.append((pio, pio.irq().flags())), PIO.IRQ_SM2)`);
  for (const pin of [1, 2, 1]) {
    wire(chip, pin).play([
      [true, 100],
      [false, 100],
    ]);
    await run('time.sleep_ms(1)');
  }
  assert.equal(await run('print(seen)'), '[StateMachine(1), (PIO(0), 1024), StateMachine(1)]');
  await start(
    pico,
    'flood = StateMachine(4, asm_pio()(lambda: irq(0)), 1_000_000); flood.irq(repr); flood.active(1)\nwhile True: pass',
  );
  await interrupt(pico);
});

test('DMA copies between buffers that a collection leaves in place, and feeds a state machine', async () => {
  const { chip, run, errors } = await withRp2();
  const edges = wire(chip, 22).record();
  assert.equal(
    await run(`
import gc
junk = bytearray(999)
dma, target = DMA(), bytearray(8)
dma.irq(print)
dma.config(b"abcdefgh", target, 6, dma.pack_ctrl(size=0, irq_quiet=False))
del junk; gc.collect()
dma.active(1); time.sleep_ms(1)
print(target, dma.active(), dma.count, dma.registers[0] == dma.read, DMA.unpack_ctrl(dma.ctrl)["treq_sel"])`),
    "DMA(0)\nbytearray(b'abcdef\\x00\\x00') False 0 True 63",
  );
  await run(`${LIGHTS}
dma.config(array("I", [0x11223300] * 20), sm, 20, dma.pack_ctrl(inc_write=False, treq_sel=9), trigger=True)
time.sleep_ms(1)`);
  assert.deepEqual(lightBytes(edges), Array(20).fill([0x11, 0x22, 0x33]).flat());
  assert.deepEqual(await errors('dma.write = b"x"', 'dma.close(); dma.count', '[DMA() for _ in range(13)]'), [
    'TypeError: the buffer is read-only',
    'ValueError: channel closed',
    'OSError: [Errno 16] all 12 DMA channels are in use',
  ]);
});

test('neopixel sends green, red and blue', async () => {
  const { chip, run } = await withMachine();
  const edges = wire(chip, 7).record();
  const source = 'from neopixel import *\nstrip = NeoPixel(Pin(7), 3)\nstrip.fill((1, 2, 3)); strip[-1] = 255, 256, 7';
  assert.equal(await run(`${source}\nstrip.write(); print(list(strip))`), '[(1, 2, 3), (1, 2, 3), (255, 0, 7)]');
  assert.deepEqual(lightBytes(edges), [2, 1, 3, 2, 1, 3, 0, 255, 7]);
});

test('thermometers are found and read, with slots as long as their datasheet asks', async () => {
  const { chip, run, errors } = await withMachine();
  const devices = [
    [0x28, 1, 21.5],
    [0x28, 2, -10.125],
    [0x22, 3, 0],
    [0x01, 4, 0],
  ].map(([family, serial, degrees]) => new Thermometer([family, serial, 0, 0, 0, 0, 9], degrees));
  const faults = attachThermometers(chip, 2, devices);
  const found = await run(`
import onewire, ds18x20
sensors = ds18x20.DS18X20(onewire.OneWire(Pin(2)))
roms = sensors.scan()
sensors.convert_temp()
sensors.write_scratch(roms[0], b"abc")
print(len(sensors.ow.scan()), [(rom[1], sensors.read_temp(rom)) for rom in roms])`);
  assert.deepEqual([found, devices[2].settings, faults], ['4 [(3, 0.0), (1, 21.5), (2, -10.125)]', [97, 98, 99], []]);
  wire(chip, 3);
  assert.deepEqual(await errors('sensors.read_temp(bytes(8))', 'onewire.OneWire(Pin(3)).reset(True)'), [
    'Exception: CRC error',
    'OneWireError: no device answers on Pin(GPIO3, mode=OPEN_DRAIN, pull=PULL_UP)',
  ]);
});

test('a DHT22 is read', async () => {
  const { chip, run, errors } = await withMachine();
  const bytes = [0x02, 0x8c, 0x80, 0x65, 0x73];
  attachDht(chip, 2, bytes);
  const source = 'import dht\nsensor = dht.DHT22(Pin(2))\nsensor.measure()';
  assert.equal(await run(`${source}\nprint(sensor.humidity(), sensor.temperature())`), '65.2 -10.1');
  bytes[4] = 0;
  assert.deepEqual(await errors('sensor.measure()', 'dht.DHT11(Pin(3)).measure()'), [
    'Exception: checksum error',
    'TimeoutError: [Errno 110] Connection timed out',
  ]);
});

test('viper and uctypes reach registers, and Ctrl-C ends a loop of machine code', async () => {
  const { pico, chip, run } = await withMachine();
  const edges = wire(chip, 2).record();
  const shown = await run(`
import uctypes
Pin(2, Pin.OUT)
@micropython.viper
def toggle(count: int):
    sio = ptr32(0xD0000000)
    while count != 0:
        sio[7] = 4
        count -= 1
toggle(9)
sio = uctypes.struct(0xD0000000, {"pin2": uctypes.BFUINT32 | 16 | 2 << uctypes.BF_POS | 1 << uctypes.BF_LEN})
print(sio.pin2, uctypes.bytes_at(16, 2))
sio.pin2 = 0`);
  assert.deepEqual([shown, edges.length], ["1 b'Mu'", 10]);
  assert.ok(edges[8].nanos - edges[7].nanos < 500);
  await start(pico, 'toggle(-1)');
  await interrupt(pico);
});

test('asyncio sleeps until a UART or a handler has news', async () => {
  const { pico, chip, run } = await withMachine();
  const [peer, input, answers] = [new UartPeer(chip, 0), wire(chip, 2), wire(chip, 3).record()];
  await run(`
import asyncio
flag, out, stream = asyncio.ThreadSafeFlag(), Pin(3, Pin.OUT), asyncio.StreamReader(UART(0, 115200))
Pin(2, Pin.IN).irq(lambda pin: flag.set())
async def follow():
    while True:
        await flag.wait()
        out.toggle()
async def shout():
    while (line := await stream.readline()) != b"end\\n":
        await stream.awrite(line.upper() * 100)
asyncio.create_task(follow())`);
  await start(pico, 'asyncio.run(shout())');
  await pico.wait(0.2);
  peer.send('hello\n');
  input.play(Array.from({ length: 4 }, (_, index) => [index % 2 === 0, 100_000]));
  await pico.wait(0.4);
  assert.deepEqual([peer.received, answers.length], ['HELLO\n'.repeat(100), 4]);
  const { cycles } = pico.board;
  await pico.wait(0.2);
  assert.ok(pico.board.cycles - cycles < 25_000, `${pico.board.cycles - cycles} cycles awake`);
  peer.send('end\n');
  assert.deepEqual(await finish(pico), { stdout: '', stderr: '' });
});
