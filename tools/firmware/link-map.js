// Reads the linker's map into the pieces that `order.txt` can move.

/**
 * @typedef {{ address: number, size: number, alignment: number }} Section
 * @typedef {{ name: string, sections: Section[] }} Piece  All that has one name, such as a generic function's copies.
 * @typedef {{ start: number, pieces: Piece[] }} Region
 */

const ROW = /^\s*([0-9a-f]+)\s+[0-9a-f]+\s+([0-9a-f]+)\s+(\d+) ( *)(.*)$/;
const [OUTPUT_INDENT, SECTION_INDENT] = [0, 8];
const MOVABLE = /:\(\.(text|rodata)\./;
const SYMBOL = /^[A-Za-z_][\w.$]*$/;

/**
 * The code, and then the constant data.
 * @param {string} map
 * @returns {Region[]}
 */
export function readRegions(map) {
  /** @type {Map<string, Map<string, Piece>>} */
  const outputs = new Map([
    ['.text', new Map()],
    ['.rodata', new Map()],
  ]);
  /** @type {Map<string, Piece> | undefined} */
  let pieces;
  /** @type {Section | undefined} */
  let unnamed;
  for (const [, address, size, alignment, indent, text] of map.split('\n').map((line) => line.match(ROW) ?? [])) {
    if (indent?.length === OUTPUT_INDENT) {
      [pieces, unnamed] = [outputs.get(text), undefined];
    } else if (indent?.length === SECTION_INDENT) {
      const section = { address: parseInt(address, 16), size: parseInt(size, 16), alignment: Number(alignment) };
      unnamed = MOVABLE.test(text) ? section : undefined;
    } else if (pieces && unnamed && SYMBOL.test(text)) {
      // The hash depends on where the checkout is.
      const name = text.replace(/17h[0-9a-f]{16}E.*/, '');
      pieces.set(name, { name, sections: [...(pieces.get(name)?.sections ?? []), unnamed] });
      unnamed = undefined;
    }
  }
  return [...outputs.values()].map((named) => {
    const pieces = [...named.values()];
    return { start: Math.min(...pieces.map((piece) => piece.sections[0].address)), pieces };
  });
}

/**
 * Where each of a piece's sections goes if it is placed at `address`, and then where it ends.
 * @param {Piece} piece
 * @param {number} address
 */
export function addressesFrom(piece, address) {
  const starts = piece.sections.map(({ size, alignment }) => {
    const start = Math.ceil(address / alignment) * alignment;
    address = start + size;
    return start;
  });
  return [...starts, address];
}
