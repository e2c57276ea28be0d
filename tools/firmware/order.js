// usage: order.js FIRMWARE MAP PROGRAM...
// Runs benchmarks on the virtual Pico, and prints the order in which the code and data that they use should lie.
import fs from 'node:fs';
import { Board } from '../vpico/board.js';
import { NorFlash } from '../vpico/flash.js';
import { RawRepl } from '../vpico/raw-repl.js';
import { FLASH_BASE, readImage } from './image.js';
import { addressesFrom, readRegions } from './link-map.js';
import { LINE, arrange } from './placement.js';

/** A line counts as coming back once in each window, which ends when it has seen so many. */
const WINDOW_LINES = 256;
/** The windows of the first phase. Each later one is twice as long, since a program changes most at its start. */
const FIRST_PHASE = 16;
/** A piece whose lines would not take this share of any program's time if they always missed can lie anywhere. */
const NEGLIGIBLE = 1e-4;

const [firmware, map, ...programs] = process.argv.slice(2);
const image = readImage(firmware);
const regions = readRegions(fs.readFileSync(map, 'utf8'));

/**
 * For each phase of a program, the share of the whole time that each line of flash would take if it always missed.
 * @param {string} program
 */
async function phasesOf(program) {
  const board = new Board(image, new NorFlash());
  const repl = new RawRepl(board, 60);
  await repl.enter();
  /** @type {Map<number, number>[]} */
  const phases = [];
  /** @type {Set<number>} */
  const window = new Set();
  let windows = 0;
  const { cache, ssi } = board.chip;
  const hits = cache.hits.bind(cache);
  cache.hits = (offset) => {
    if (window.add(Math.floor((FLASH_BASE + offset) / LINE)).size === WINDOW_LINES) {
      const phase = (phases[Math.floor(Math.log2(1 + windows++ / FIRST_PHASE))] ??= new Map());
      window.forEach((line) => phase.set(line, (phase.get(line) ?? 0) + 1));
      window.clear();
    }
    return hits(offset);
  };
  const source = fs.readFileSync(program, 'utf8').replace('ROUNDS = 1\n', 'ROUNDS = 2\n');
  const { stderr, cycles } = await repl.exec(Buffer.from(source));
  if (stderr) throw new Error(`${program}: ${stderr}`);
  return phases.map((phase) => new Map([...phase].map(([line, count]) => [line, (count * ssi.missCycles) / cycles])));
}

/** @type {Map<number, number>[]} */
const phases = [];
for (const program of programs) phases.push(...(await phasesOf(program)));

/**
 * @param {import('./link-map.js').Piece} piece
 * @returns {import('./placement.js').Use[]}
 */
function usesOf(piece) {
  const offsets = addressesFrom(piece, 0);
  return piece.sections.flatMap(({ address, size }, index) => {
    // A line that two sections share goes to the one that has its middle.
    const [first, end] = [Math.round(address / LINE), Math.round((address + size) / LINE)];
    const shift = Math.floor(offsets[index] / LINE) - first;
    return phases.flatMap((weights, phase) =>
      Array.from({ length: end - first }, (_, line) => first + line)
        .filter((line) => weights.has(line))
        .map((line) => ({ line: line + shift, phase, weight: weights.get(line) ?? 0 })),
    );
  });
}

const used = new Map(
  regions
    .flatMap(({ pieces }) => pieces.map((piece) => /** @type {const} */ ([piece, usesOf(piece)])))
    .filter(([, uses]) => uses.reduce((sum, use) => sum + use.weight, 0) >= NEGLIGIBLE),
);
// The linker puts the jumps to code in RAM after all other code.
const [code, data] = regions;
const codeEnd = Math.max(...code.pieces.flatMap(({ sections }) => sections.map(({ address, size }) => address + size)));
const jumps = usesOf({ name: '', sections: [{ address: codeEnd, size: data.start - codeEnd, alignment: 1 }] });
const fixed = jumps.map((use) => ({ ...use, line: use.line + Math.round(codeEnd / LINE) }));
for (const piece of arrange(regions, used, fixed, phases.length)) console.log(piece.name);
