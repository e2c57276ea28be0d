// usage: node uf2.js FIRMWARE.elf OUTPUT.uf2
import fs from 'node:fs';
import { FLASH_BASE, readImage, RP2040_FAMILY, UF2_BLOCK_SIZE } from './image.js';

const [MAGIC_START, MAGIC_SECOND, MAGIC_END] = [0x0a324655, 0x9e5d5157, 0x0ab16f30];
const HAS_FAMILY = 0x2000;
/** The boot ROM takes only whole, aligned pages. */
const PAGE_SIZE = 256;

const [input, output] = process.argv.slice(2);
const image = readImage(input);
const count = Math.ceil(image.flashSize / PAGE_SIZE);
const flash = Buffer.alloc(count * PAGE_SIZE, 0xff);
for (const { offset, bytes } of image.chunks) flash.set(bytes, offset);

const blocks = Array.from({ length: count }, (_, page) => {
  const block = Buffer.alloc(UF2_BLOCK_SIZE);
  const offset = page * PAGE_SIZE;
  const header = [MAGIC_START, MAGIC_SECOND, HAS_FAMILY, FLASH_BASE + offset, PAGE_SIZE, page, count, RP2040_FAMILY];
  header.forEach((word, index) => block.writeUInt32LE(word, 4 * index));
  flash.copy(block, 4 * header.length, offset, offset + PAGE_SIZE);
  block.writeUInt32LE(MAGIC_END, UF2_BLOCK_SIZE - 4);
  return block;
});
fs.writeFileSync(output, Buffer.concat(blocks));
console.log(output);
