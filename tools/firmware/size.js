// usage: node size.js FIRMWARE.elf [--limit KIB] [--functions N]
// Code that was inlined counts towards the function that it was inlined into.
import { parseArgs } from 'node:util';
import { demangle, FLASH_BASE, readImage } from './image.js';

/** Owners of less than this share a row. */
const SMALLEST_ROW = 512;

/**
 * The crate that a symbol belongs to and, in our own crates, its folder or file.
 * @param {string} name
 */
function owner(name) {
  const path = name.match(/\banthill_\w+(::\w+)+/)?.[0].split('::');
  if (!path) return name.match(/(\w+)::/)?.[1] ?? (name.includes('Thunk') ? 'calls between flash and RAM' : 'other');
  const depth = ['types', 'modules'].includes(path[1]) ? 3 : 2;
  return path.slice(0, Math.min(depth, path.length - 1)).join('::');
}

/** @type {(bytes: number, label: string) => void} */
const printRow = (bytes, label) => console.log(`${bytes.toLocaleString('en').padStart(9)}  ${label}`);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { functions: { type: 'string' }, limit: { type: 'string', default: '640' } },
});
const image = readImage(positionals[0]);
/** @type {(start: string, end: string) => number} */
const span = (start, end) => image.addressOf(end) - image.addressOf(start);
const [dataStart, dataEnd] = [image.addressOf('__sdata'), image.addressOf('__edata')];

// Aliases share an address, and must count once.
const sized = [...new Map(image.symbols.filter(({ size }) => size).map((s) => [s.address, s])).values()];
const stored = sized.filter(({ address }) => address >= FLASH_BASE && address < dataEnd);
const names = demangle(stored.map(({ name }) => name));
const symbols = stored.map((symbol, index) => ({ ...symbol, name: names[index] }));

/** @type {Map<string, number>} */
const owners = new Map();
for (const { name, size, isFunction } of symbols) {
  const label = isFunction || name.includes('::') ? owner(name) : 'unnamed';
  owners.set(label, (owners.get(label) ?? 0) + size);
}
owners.delete('unnamed');
const rows = [...owners].filter(([, size]) => size >= SMALLEST_ROW).sort(([a], [b]) => a.localeCompare(b));
const total = (/** @type {Iterable<[string, number]>} */ rows) => [...rows].reduce((sum, [, size]) => sum + size, 0);

console.log('Flash');
for (const [label, size] of rows) printRow(size, label);
printRow(total(owners) - total(rows), 'smaller parts');
printRow(image.flashSize - total(owners), 'constants and assembly');
printRow(image.flashSize, `in all: ${(image.flashSize / 1024).toFixed(1)} of ${values.limit} KiB`);

console.log('RAM');
printRow(span('_stack_end', '_stack_start'), 'native stack');
printRow(dataEnd - dataStart, 'code and initialised data');
printRow(span('__edata', '__sheap'), 'other statics');
printRow(span('__sheap', '_ram_end'), 'left for the interpreter');

if (values.functions) {
  console.log('Largest functions');
  const functions = symbols.filter(({ isFunction }) => isFunction).sort((a, b) => b.size - a.size);
  for (const { name, size, address } of functions.slice(0, Number(values.functions))) {
    printRow(size, `${address >= dataStart ? 'RAM  ' : 'flash'} ${name}`);
  }
}

if (!(image.flashSize < Number(values.limit) * 1024)) {
  console.error(`The firmware is not under ${values.limit} KiB.`);
  process.exitCode = 1;
}
