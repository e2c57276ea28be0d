// Reads a firmware file, ELF or UF2, into what goes in flash and, for ELF, its symbols.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

export const FLASH_BASE = 0x10000000;
export const RP2040_FAMILY = 0xe48bff56;
export const UF2_BLOCK_SIZE = 512;
const BOOT_ROM_END = 0x4000;
const PT_LOAD = 1;
const SHT_SYMTAB = 2;
const STT_FUNC = 2;

/** @typedef {{ offset: number, bytes: Uint8Array }} Chunk */
/** @typedef {{ name: string, address: number, size: number, isFunction: boolean }} ElfSymbol */

export class Image {
  /**
   * @param {Chunk[]} chunks
   * @param {ElfSymbol[]} symbols in order of address
   */
  constructor(chunks, symbols) {
    this.chunks = chunks;
    this.symbols = symbols;
  }

  get flashSize() {
    return Math.max(...this.chunks.map(({ offset, bytes }) => offset + bytes.length));
  }

  /** @param {number} address */
  functionAt(address) {
    if (address < BOOT_ROM_END) return '[boot ROM]';
    return this.symbols.findLast((symbol) => symbol.isFunction && symbol.address <= address)?.name ?? '?';
  }

  /** @param {string} name */
  addressOf(name) {
    const symbol = this.symbols.find((symbol) => symbol.name === name);
    if (!symbol) throw new Error(`the firmware has no symbol ${name}`);
    return symbol.address;
  }
}

/** @param {Buffer} file */
function readElf(file) {
  /** @param {number} at */
  const u16 = (at) => file.readUInt16LE(at);
  /** @param {number} at */
  const u32 = (at) => file.readUInt32LE(at);
  /** @type {(start: number, size: number, count: number) => number[]} */
  const table = (start, size, count) => Array.from({ length: count }, (_, i) => start + i * size);

  const chunks = table(u32(28), u16(42), u16(44))
    .filter((at) => u32(at) === PT_LOAD && u32(at + 16) > 0 && u32(at + 12) >>> 24 === FLASH_BASE >>> 24)
    .map((at) => ({
      offset: u32(at + 12) - FLASH_BASE,
      bytes: file.subarray(u32(at + 4), u32(at + 4) + u32(at + 16)),
    }));

  const sections = table(u32(32), u16(46), u16(48));
  const symtab = sections.find((at) => u32(at + 4) === SHT_SYMTAB);
  if (symtab === undefined) return new Image(chunks, []);
  const names = u32(sections[u32(symtab + 24)] + 16);
  const symbols = table(u32(symtab + 16), 16, u32(symtab + 20) / 16).map((at) => {
    const isFunction = (file[at + 12] & 0xf) === STT_FUNC;
    return {
      name: file.toString('latin1', names + u32(at), file.indexOf(0, names + u32(at))),
      address: isFunction ? (u32(at + 4) & ~1) >>> 0 : u32(at + 4),
      size: u32(at + 8),
      isFunction,
    };
  });
  symbols.sort((a, b) => a.address - b.address);
  return new Image(chunks, symbols);
}

/** @param {Buffer} file */
function readUf2(file) {
  const chunks = [];
  for (let at = 0; at + UF2_BLOCK_SIZE <= file.length; at += UF2_BLOCK_SIZE) {
    if (file.readUInt32LE(at + 28) !== RP2040_FAMILY) throw new Error('a real chip ignores a UF2 of another family');
    chunks.push({
      offset: file.readUInt32LE(at + 12) - FLASH_BASE,
      bytes: file.subarray(at + 32, at + 32 + file.readUInt32LE(at + 16)),
    });
  }
  return new Image(chunks, []);
}

/** @param {string} path */
export function readImage(path) {
  const file = fs.readFileSync(path);
  const read = { '\x7fELF': readElf, 'UF2\n': readUf2 }[file.toString('latin1', 0, 4)];
  if (!read) throw new Error(`${path} is neither an ELF nor a UF2 file`);
  return read(file);
}

/**
 * Spells out the symbol names in each line.
 * @param {string[]} lines
 */
export function demangle(lines) {
  const text = execFileSync('c++filt', { input: lines.join('\n'), encoding: 'utf8', maxBuffer: Infinity });
  return text.replace(/::h[0-9a-f]{16}\b|\[[0-9a-f]{12,16}\]/g, '').split('\n');
}
