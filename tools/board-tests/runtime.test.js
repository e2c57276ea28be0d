// Calls the firmware's arithmetic and memory routines directly, and checks them against this machine's results.
// ROUNDS sets how many random operands each one gets.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { image, plugIn } from './setup.js';

const ROUNDS = Number(process.env.ROUNDS ?? 20_000);
const [RETURN_ADDRESS, STACK, BUFFER] = [0x20040000, 0x20040000, 0x20030000];
const DIVIDER = { dividend: 0xd0000068, divisor: 0xd000006c, quotient: 0xd0000070, remainder: 0xd0000074 };
const PRESERVED = [4, 5, 6, 7, 8, 9, 10, 11];

const terminal = plugIn();
const { chip } = terminal.board;
const { core } = chip;
const { registers } = core;

before(async () => {
  await terminal.settle();
  core.PM = true;
});

/** A routine of the firmware, which takes and returns r0 to r3. */
class Routine {
  /** @type {number[]} */
  cycles = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.address = image.addressOf(name);
  }

  /** @param {number[]} words */
  call(...words) {
    registers.fill(0xdeadbeef, 0, 4).set(words);
    for (const register of PRESERVED) registers[register] = register;
    Object.assign(core, { SP: STACK, LR: RETURN_ADDRESS | 1, PC: this.address });
    const start = core.cycles;
    let cycles = 0;
    while (core.PC !== RETURN_ADDRESS) {
      cycles += core.executeInstruction();
      if (core.cycles - start > 1e5) assert.fail(`${this.name}(${words}) does not return`);
    }
    if (core.SP !== STACK || PRESERVED.some((n) => registers[n] !== n)) assert.fail(`${this.name} lost a register`);
    this.cycles.push(cycles);
    return [registers[0], registers[1], registers[2], registers[3]];
  }

  get cost() {
    return `${this.name}: median ${this.cycles.sort((a, b) => a - b)[this.cycles.length >> 1]} cycles`;
  }
}

/**
 * @param {string} name
 * @param {(routine: Routine) => void} check
 */
function testRoutine(name, check) {
  test(name, (context) => {
    const routine = new Routine(name);
    check(routine);
    context.diagnostic(routine.cost);
  });
}

let seed = 0x2545f491;
function random() {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return seed >>> 0;
}

/** @type {(words: number[]) => bigint} */
const join = ([low, high]) => (BigInt(high) << 32n) | BigInt(low);
/** @type {(value: bigint) => number[]} */
const split = (value) => [Number(value & 0xffffffffn), Number((value >> 32n) & 0xffffffffn)];
const double = new Float64Array(1);
const doubleWords = new Uint32Array(double.buffer);
/** @type {(value: number) => number[]} */
const toWords = (value) => ((double[0] = value), [doubleWords[0], doubleWords[1]]);
/** @type {(words: number[]) => number} */
const toDouble = ([low, high]) => (doubleWords.set([low, high]), double[0]);

/** Random bits with long runs of zeros or ones, where carries and ties hide. */
function randomBits() {
  const run = () => BigInt.asUintN(64, ((1n << BigInt(random() % 65)) - 1n) << BigInt((random() % 96) - 32));
  const noise = join([random(), random()]);
  return [() => noise, () => noise & run(), () => noise | run(), () => run() ^ run(), () => noise & ~run()][
    random() % 5
  ]();
}

const randomInteger = () => randomBits() >> BigInt(random() % 64);

/** @param {number} exponent */
function randomDouble(exponent) {
  const [low, high] = split(randomBits());
  return toDouble([low, (random() & 0x80000000) | ((exponent & 0x7ff) << 20) | (high & 0xfffff)]);
}

/** Both ends of each range of exponents that some routine treats apart. */
const EDGE_EXPONENTS = [
  0, 1, 2, 0x35, 0x3f, 0x40, 0x207, 0x208, 0x3fe, 0x3ff, 0x5f7, 0x5f8, 0x7f7, 0x7f8, 0x7fe, 0x7ff,
];
const EDGE_DOUBLES = EDGE_EXPONENTS.flatMap((exponent) =>
  [0n, 1n, 1n << 32n, 1n << 51n, (1n << 52n) - 1n].flatMap((fraction) => {
    const value = toDouble(split((BigInt(exponent) << 52n) | fraction));
    return [value, -value];
  }),
);

function* doublePairs() {
  for (const a of EDGE_DOUBLES) for (const b of EDGE_DOUBLES) yield [a, b];
  for (let round = 0; round < ROUNDS; round++) {
    const exponent = 1023 + (random() % 200) - 100;
    const [a, b] = [randomDouble(exponent), randomDouble(exponent + (random() % 5) - 2)];
    yield [a, b];
    yield [a, randomDouble(exponent + (random() % 120) - 60)];
    yield [a, (random() % 200) - 100];
    yield [a * b, b];
    yield [a, toDouble(split(join(toWords(a)) ^ (randomInteger() >> 11n) ^ (BigInt(random() & 1) << 63n)))];
    yield [randomDouble(random()), randomDouble(random())];
  }
}

/** @type {Record<string, (a: number, b: number) => number | boolean>} */
const DOUBLE_OPERATIONS = {
  dadd: (a, b) => a + b,
  dsub: (a, b) => a - b,
  dmul: (a, b) => a * b,
  ddiv: (a, b) => a / b,
  dcmpeq: (a, b) => a === b,
  dcmplt: (a, b) => a < b,
  dcmple: (a, b) => a <= b,
  dcmpgt: (a, b) => a > b,
  dcmpge: (a, b) => a >= b,
  dcmpun: (a, b) => Number.isNaN(a) || Number.isNaN(b),
};
for (const [name, operation] of Object.entries(DOUBLE_OPERATIONS)) {
  testRoutine(`__aeabi_${name}`, (routine) => {
    for (const [a, b] of doublePairs()) {
      const expected = operation(a, b);
      const result = routine.call(...toWords(a), ...toWords(b));
      const actual = typeof expected === 'boolean' ? result[0] : toDouble(result);
      if (!Object.is(actual, Number(expected))) assert.fail(`${name}(${a}, ${b}) is ${expected}, not ${actual}`);
    }
  });
}

/** @typedef {{ bits: number, wrap: (bits: number, value: bigint) => bigint }} IntegerType */
/** @type {Record<string, IntegerType>} */
const TYPES = {
  i: { bits: 32, wrap: BigInt.asIntN },
  ui: { bits: 32, wrap: BigInt.asUintN },
  l: { bits: 64, wrap: BigInt.asIntN },
  ul: { bits: 64, wrap: BigInt.asUintN },
};
/** @type {(type: IntegerType) => bigint} */
const randomOf = ({ bits, wrap }) => wrap(bits, random() & 1 ? randomInteger() : -randomInteger());
/** @type {(type: IntegerType, value: bigint) => number[]} */
const wordsOf = ({ bits }, value) => split(value).slice(0, bits / 32);

for (const [name, type] of Object.entries(TYPES)) {
  testRoutine(`__aeabi_${name}divmod`, (routine) => {
    for (let round = 0; round < 3 * ROUNDS; round++) {
      const [a, b] = [randomOf(type), randomOf(type) || 1n];
      const expected = [...wordsOf(type, a / b), ...wordsOf(type, a % b)];
      const actual = routine.call(...wordsOf(type, a), ...wordsOf(type, b)).slice(0, expected.length);
      assert.deepEqual(actual, expected, `${a} / ${b}`);
    }
  });

  testRoutine(`__aeabi_d2${name}z`, (routine) => {
    for (let round = 0; round < ROUNDS; round++) {
      const value = randomDouble(round % 50 ? 1020 + (random() % 68) : 0);
      const whole = BigInt(Math.trunc(value));
      if (type.wrap(type.bits, whole) !== whole) continue;
      assert.deepEqual(routine.call(...toWords(value)).slice(0, type.bits / 32), wordsOf(type, whole), `${value}`);
    }
  });
}

for (const name of ['i', 'ui', 'l']) {
  testRoutine(`__aeabi_${name}2d`, (routine) => {
    for (let round = 0; round < ROUNDS; round++) {
      const value = randomOf(TYPES[name]);
      assert.equal(toDouble(routine.call(...wordsOf(TYPES[name], value))), Number(value));
    }
  });
}

/** @type {Record<string, (a: bigint, b: bigint) => bigint>} */
const LONG_OPERATIONS = {
  lmul: (a, b) => a * b,
  llsl: (a, b) => a << b,
  llsr: (a, b) => a >> b,
  lasr: (a, b) => BigInt.asIntN(64, a) >> b,
};
for (const [name, operation] of Object.entries(LONG_OPERATIONS)) {
  testRoutine(`__aeabi_${name}`, (routine) => {
    for (let round = 0; round < ROUNDS; round++) {
      const [a, b] = [randomBits(), name === 'lmul' ? randomBits() : BigInt(round % 64)];
      assert.deepEqual(routine.call(...split(a), ...split(b)).slice(0, 2), split(operation(a, b)), `${a}, ${b}`);
    }
  });
}

testRoutine('__clzsi2', (routine) => {
  for (let round = 0; round < ROUNDS; round++) {
    const value = Math.floor(random() / 2 ** (round % 33));
    assert.equal(routine.call(value)[0], Math.clz32(value));
  }
});

test('a division in an interrupt handler leaves the one below it intact', () => {
  /** @type {[string, number[], number[]][]} */
  const cases = [
    ['__aeabi_uidivmod', [100, 7], [14, 2]],
    ['__aeabi_idivmod', [100, 9], [11, 1]],
    ['__aeabi_uldivmod', [5, 6, 3, 0], [1, 2, 2, 0]],
    ['__aeabi_ddiv', [...toWords(1), ...toWords(3)], toWords(1 / 3)],
  ];
  for (const [name, operands, expected] of cases) {
    chip.writeUint32(DIVIDER.dividend, 1234);
    chip.writeUint32(DIVIDER.divisor, 100);
    assert.deepEqual(new Routine(name).call(...operands).slice(0, expected.length), expected);
    const state = [DIVIDER.dividend, DIVIDER.divisor, DIVIDER.remainder, DIVIDER.quotient];
    const values = state.map((address) => chip.readUint32(address) >>> 0);
    assert.deepEqual(values, [1234, 100, 34, 12], name);
  }
});

const memory = chip.sram.subarray(BUFFER - 0x20000000).subarray(0, 192);

/** Every short length, at every pair of alignments and amount of overlap. */
function* layouts(step = 1) {
  for (let length = 0; length <= 70; length++) {
    for (let from = 16; from < 24; from += step) {
      for (const to of [8, 12, 13, 14, 15, 16, 17, 18, 19, 20, 24, 100, 101, 102, 103]) {
        if (to % step) continue;
        memory.forEach((_, index) => (memory[index] = random()));
        yield { to, from, length };
      }
    }
  }
}

for (const [suffix, alignment] of Object.entries({ '': 1, 4: 4 })) {
  for (const name of ['memcpy', 'memmove']) {
    testRoutine(`__aeabi_${name}${suffix}`, (routine) => {
      for (const { to, from, length } of layouts(alignment)) {
        if (name === 'memcpy' && Math.abs(to - from) < length) continue;
        const expected = memory.slice().copyWithin(to, from, from + length);
        routine.call(BUFFER + to, BUFFER + from, length);
        assert.deepEqual(memory, expected, `${length} bytes from ${from} to ${to}`);
      }
    });
  }
  for (const name of ['memset', 'memclr']) {
    testRoutine(`__aeabi_${name}${suffix}`, (routine) => {
      for (const { to, length } of layouts(alignment)) {
        const value = random();
        const expected = memory.slice().fill(name === 'memset' ? value : 0, to, to + length);
        routine.call(BUFFER + to, length, value);
        assert.deepEqual(memory, expected, `${length} bytes at ${to}`);
      }
    });
  }
}

testRoutine('memcmp', (routine) => {
  for (const { to, from, length } of layouts()) {
    memory.copyWithin(to, from, from + (random() % (2 * length + 1)));
    const expected = Buffer.compare(memory.subarray(to, to + length), memory.subarray(from, from + length));
    assert.equal(Math.sign(routine.call(BUFFER + to, BUFFER + from, length)[0] | 0), expected);
  }
});
