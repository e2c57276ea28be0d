// What the tests of the hardware have in common.
import assert from 'node:assert/strict';
import { inRawMode, printed } from './setup.js';

/** A Pico in raw mode that has imported all of `machine`, and `time`. */
export async function withMachine() {
  const pico = await inRawMode();
  /**
   * Returns what `source` prints, which must not fail.
   * @param {string} source
   */
  const run = async (source) => (await printed(pico, source)).trimEnd();
  /**
   * Returns the exception that each line raises, with its message.
   * @param {string[]} lines
   */
  const errors = async (...lines) => {
    const attempt = (/** @type {string} */ line) =>
      `try: ${line}\nexcept Exception as error: print(f'{type(error).__name__}: {error}')\nelse: print('nothing')\n`;
    return (await run(lines.map(attempt).join(''))).split('\n');
  };
  await run('import machine, time\nfrom machine import *');
  return { pico, chip: pico.board.chip, run, errors };
}

/**
 * @param {number} actual
 * @param {number} expected
 * @param {number} tolerance
 */
export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/**
 * The length and the period of the last whole pulse, in microseconds.
 * @param {import('../vpico/devices/wires.js').Edge[]} edges
 */
export function lastPulse(edges) {
  const end = edges.findLastIndex(({ level }) => level);
  const [rise, fall, next] = edges.slice(end - 2).map(({ nanos }) => nanos / 1000);
  return { high: fall - rise, period: next - rise };
}

/**
 * A waveform to play: so many pulses, with each level lasting so long.
 * @type {(count: number, micros: number) => [boolean, number][]}
 */
export const pulses = (count, micros) => Array.from({ length: 2 * count }, (_, index) => [index % 2 === 0, micros]);
