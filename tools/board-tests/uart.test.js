// The UARTs, against a device that sends and receives at the baud rate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UartPeer } from '../vpico/devices/uart.js';
import { assertNear, withMachine } from './hardware.js';
import { finish, interrupt, start } from './setup.js';

/** @param {string} settings */
async function withUart(settings) {
  const machine = await withMachine();
  const peer = new UartPeer(machine.chip, 1);
  await machine.run(`uart = UART(1, ${settings})`);
  return { ...machine, peer };
}

test('a UART has its format and its pins', async () => {
  const { chip, peer, run, errors } = await withUart('9600, 7, 1, 2, tx=Pin(8), rx=Pin(9), invert=UART.INV_TX');
  assert.equal(
    await run('uart.init(timeout=5)\nprint(uart)'),
    'UART(1, baudrate=9600, bits=7, parity=1, stop=2, tx=8, rx=9, txbuf=256, rxbuf=256, timeout=5, timeout_char=2, invert=INV_TX, irq=0)',
  );
  assert.deepEqual([peer.uart.baudRate, peer.uart.readUint32(0x2c)], [9600, 0b101_1010]);
  assert.deepEqual([chip.gpio[8].ctrl & 0x31f, chip.gpio[9].ctrl], [0x102, 2]);
  assert.deepEqual(
    await errors('UART(2)', 'UART(0, tx=4)', 'uart.init(bits=9)', 'uart.deinit(); uart.read()', 'uart.init()'),
    [
      "ValueError: UART(2) doesn't exist",
      'ValueError: bad TX pin: UART(0) cannot have it on GPIO4',
      'ValueError: bits must be from 5 to 8, not 9',
      'OSError: [Errno 9] UART(1) needs init() after deinit()',
      'nothing',
    ],
  );
});

test('reads wait as long as they are told to', async () => {
  const { pico, peer, run } = await withUart('115200');
  assert.equal(
    await run('print(uart.any(), uart.read(), uart.readline(), uart.readinto(bytearray(1)), uart.read(0))'),
    "0 None None None b''",
  );
  peer.send('one\ntwo\nthree\nfour');
  assert.equal(
    await run(
      'print(uart.any(), uart.readline(), uart.read(2), uart.readinto(got := bytearray(3), 2), got, list(uart))',
    ),
    "18 b'one\\n' b'tw' 2 bytearray(b'o\\n\\x00') [b'three\\n', b'four']",
  );
  assertNear(
    Number(await run('uart.init(timeout=30)\nt = time.ticks_ms(); uart.read(1); print(time.ticks_ms() - t)')),
    31,
    1,
  );
  await start(pico, 'uart.init(timeout=10**9)\nprint(uart.readline())\nuart.read(1)');
  peer.send('late\n');
  await pico.wait(0.01);
  assert.equal(await interrupt(pico), "b'late\\n'\n");
});

test('bytes that come during collections are kept, and those without room are counted', async () => {
  const { pico, peer, run } = await withUart('921600, rxbuf=1000');
  const text = Array.from({ length: 3000 }, (_, index) => String.fromCharCode(index % 251)).join('');
  await start(
    pico,
    `
import gc
got = b""
while len(got) < 3000:
    junk = [str(n) for n in range(50)]
    gc.collect()
    got += uart.read(uart.any())
print(got == bytes(n % 251 for n in range(3000)), uart.lost())`,
  );
  peer.send(text);
  assert.deepEqual(await finish(pico), { stdout: 'True 0\n', stderr: '' });
  peer.send(text.slice(0, 1200));
  assert.equal(await run('print(uart.any(), uart.lost())'), '1000 200');
});

test('writes go out whole and in the background, unless CTS stops them', async () => {
  const { pico, peer, run, errors } = await withUart('115200, flow=UART.CTS');
  const printed = await run(`
print(uart.write("é" * 100), uart.txdone(), uart.write(b"x" * 700), uart.write(b"abcdef", 2), uart.write(b"abcdef", 3, 2))
uart.flush()
print(uart.txdone())`);
  assert.equal(printed, '200 False 700 2 2\nTrue');
  assert.equal(Buffer.from(peer.received, 'latin1').toString(), `${'é'.repeat(100)}${'x'.repeat(700)}abde`);
  peer.setReady(false);
  assert.equal(await run('print(uart.write(bytes(500)), uart.write(b"a"))'), '289 None');
  assert.deepEqual(await errors('uart.flush()'), ['TimeoutError: [Errno 110] UART(1) is held up by CTS']);
  peer.received = '';
  peer.setReady(true);
  await run('uart.write(bytes(280))');
  await pico.enter();
  assert.equal(peer.received.length, 289 + 280);
});

test('handlers hear of idle lines, and select of input', async () => {
  const { pico, peer, run } = await withUart('115200');
  await run('irq = uart.irq(lambda port: print(irq.flags(), port.read()), UART.IRQ_RXIDLE | UART.IRQ_TXIDLE)');
  await start(pico, 'uart.write("ping")\ntime.sleep_ms(40)');
  peer.send('a whole message, in one piece');
  assert.equal((await finish(pico)).stdout, "32 None\n64 b'a whole message, in one piece'\n");
  await run('import select\nuart.irq(None)\npoll = select.poll()\npoll.register(uart, select.POLLIN)');
  await start(pico, 'print(poll.poll(0), poll.poll() == [(uart, select.POLLIN)])');
  peer.send('x');
  assert.equal((await finish(pico)).stdout, '[] True\n');
});
