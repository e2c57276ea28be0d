// Sensors on one wire: DS18B20 thermometers and a DHT22. They keep to the limits of their datasheets.
import { GPIOPinState } from 'rp2040js';
import { delayer, wire } from './wires.js';

const [SKIP_ROM, SEARCH_ROM] = [0xcc, 0xf0];
const [CONVERT, WRITE_SCRATCHPAD, READ_SCRATCHPAD] = [0x44, 0x4e, 0xbe];
/** In microseconds. A master writes a 1, or reads, with a short pulse, and writes a 0 with a long one. */
const [RESET, LONGEST_SHORT, SHORTEST_LONG, LONGEST_LONG, RECOVERY] = [480, 15, 60, 120, 1];

/** @param {number[]} bytes */
function withCrc(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? 0x8c : 0);
  }
  return [...bytes, crc];
}

/** @param {number[]} bytes */
const bitsOf = (bytes) => bytes.flatMap((byte) => Array.from({ length: 8 }, (_, bit) => (byte >> bit) & 1));

/**
 * A device's side of a talk. It yields the bit to put on the line, where 1 lets go, and gets the line's level back.
 * @template T
 * @typedef {Generator<number, T, number>} Talk
 */

/** @returns {Talk<number>} */
function* receive() {
  let byte = 0;
  for (let bit = 0; bit < 8; bit++) byte |= (yield 1) << bit;
  return byte;
}

export class Thermometer {
  /** What the last conversion found, in 16ths of a degree, and the three bytes of settings. */
  reading = 85 * 16;
  settings = [75, 70, 0x7f];

  /**
   * @param {number[]} address the family and the serial number
   * @param {number} degrees
   */
  constructor(address, degrees) {
    this.rom = withCrc(address);
    this.degrees = degrees;
  }

  /** @returns {Talk<void>} */
  *talk() {
    const selection = yield* receive();
    for (const bit of selection === SKIP_ROM ? [] : bitsOf(this.rom)) {
      if (selection === SEARCH_ROM) {
        yield bit;
        yield bit ^ 1;
      }
      if ((yield 1) !== bit) return;
    }
    const command = yield* receive();
    if (command === CONVERT) this.reading = this.degrees * 16;
    if (command === WRITE_SCRATCHPAD) this.settings = [yield* receive(), yield* receive(), yield* receive()];
    const scratchpad = withCrc([this.reading & 0xff, (this.reading >> 8) & 0xff, ...this.settings, 0xff, 0x0c, 0x10]);
    for (const bit of command === READ_SCRATCHPAD ? bitsOf(scratchpad) : []) yield bit;
  }
}

/**
 * Calls `listener` whenever the chip starts or stops pulling a pin low, with the microseconds since the last change.
 * @param {import('../chip.js').Chip} chip
 * @param {number} number
 * @param {(isLow: boolean, micros: number) => void} listener
 */
function onPull(chip, number, listener) {
  let [wasLow, since] = [false, 0];
  chip.gpio[number].addListener((state) => {
    if ((state === GPIOPinState.Low) === wasLow) return;
    const micros = (chip.clock.nanos - since) / 1000;
    [wasLow, since] = [!wasLow, chip.clock.nanos];
    listener(wasLow, micros);
  });
}

/**
 * Returns a list that gains each slot whose timing is not allowed.
 * @param {import('../chip.js').Chip} chip
 * @param {number} number
 * @param {Thermometer[]} devices
 */
export function attachThermometers(chip, number, devices) {
  const [line, later] = [wire(chip, number), delayer(chip)];
  /** @type {string[]} */
  const faults = [];
  /** @type {{ talk: Talk<void>, bit: number }[]} */
  let talks = [];
  let shortestGap = 0;
  const offered = () => Number(talks.every(({ bit }) => bit));
  onPull(chip, number, (isLow, micros) => {
    if (isLow) {
      if (micros < shortestGap) faults.push(`high for ${micros}`);
      if (!offered()) line.drive(false);
      return later(LONGEST_SHORT * 1000, () => line.drive(null));
    }
    if (micros >= RESET) {
      shortestGap = RESET;
      talks = devices.map((device) => device.talk()).map((talk) => ({ talk, bit: talk.next().value ?? 1 }));
      return line.play([
        [null, 60],
        [false, 15],
        [null, 0],
      ]);
    }
    const isShort = micros >= 1 && micros <= LONGEST_SHORT;
    if (!isShort && (micros < SHORTEST_LONG || micros > LONGEST_LONG)) faults.push(`low for ${micros}`);
    shortestGap = Math.max(0, SHORTEST_LONG - micros) + RECOVERY;
    const level = isShort ? offered() : 0;
    for (const device of talks) device.bit = device.talk.next(level).value ?? 1;
  });
  return faults;
}

/**
 * @param {import('../chip.js').Chip} chip
 * @param {number} number
 * @param {number[]} bytes what it sends, which may be changed later
 */
export function attachDht(chip, number, bytes) {
  const line = wire(chip, number);
  onPull(chip, number, (isLow, micros) => {
    if (isLow || micros < 18_000 || micros > 20_000) return;
    const highs = bytes.flatMap((byte) => bitsOf([byte]).reverse()).map((bit) => (bit ? 70 : 26));
    /** @type {(high: number) => [boolean | null, number][]} */
    const pulse = (high) => [
      [false, 50],
      [null, high],
    ];
    line.play([[null, 30], [false, 30], ...[80, ...highs, 0].flatMap(pulse)]);
  });
}
