// Chooses an order in flash in which the pieces that run together do not evict each other from the cache.
//
// The cache has 1,024 sets of two lines, and a line's address decides its set. A third line in a set makes all three
// miss, as often as the least used of them comes back. So each piece first gets the set at which it costs least,
// busiest first. Then the flash is filled from its start, each time with the piece that loses least by lying there.
import { addressesFrom } from './link-map.js';

export const LINE = 8;
const SETS = 1024;
/** A second line in a set costs nothing yet, but leaves no room for a program that was not profiled. */
const CROWDING = 0.2;
/** A busy piece takes a place that gives up no more than this share of what the best one would gain. */
const TOLERANCE = 0.1;
/** Nor is padding worth a line of `order.txt` to save less than this share of a program's time. */
const TRIFLE = 1e-4;
const REFINEMENTS = 2;

/**
 * @typedef {import('./link-map.js').Piece} Piece
 * @typedef {{ line: number, phase: number, weight: number }} Use  The line is counted from the start of its piece.
 */

/** For each set in each phase of a program, the weights of its lines, largest first. */
class Occupancy {
  /** @param {number} phases */
  constructor(phases) {
    /** @type {number[][]} */
    this.weights = Array.from({ length: phases * SETS }, () => []);
    this.largest = new Float32Array(2 * phases * SETS);
  }

  /**
   * @param {Use[]} uses
   * @param {number} set
   * @param {boolean} isAdded
   */
  change(uses, set, isAdded) {
    for (const { line, phase, weight } of uses) {
      const cell = phase * SETS + ((set + line) % SETS);
      const weights = this.weights[cell];
      if (isAdded) weights.push(weight);
      else weights.splice(weights.indexOf(weight), 1);
      weights.sort((a, b) => b - a);
      this.largest.set([weights[0] ?? 0, weights[1] ?? 0], 2 * cell);
    }
  }

  /**
   * What it would cost to add a piece at each set.
   * @param {Use[]} uses
   */
  costs(uses) {
    const [costs, largest] = [new Float64Array(SETS), this.largest];
    for (const { line, phase, weight } of uses) {
      for (let set = 0; set < SETS; set++) {
        const cell = 2 * (phase * SETS + ((set + line) % SETS));
        costs[set] += Math.min(weight, largest[cell + 1]) + CROWDING * Math.min(weight, largest[cell]);
      }
    }
    return costs;
  }
}

/** @param {Float64Array} costs */
const cheapest = (costs) => costs.indexOf(Math.min(...costs));
/** @param {number} address */
const setOf = (address) => Math.floor(address / LINE) % SETS;
/** @param {Use[]} uses */
const heat = (uses) => uses.reduce((sum, use) => sum + use.weight, 0);

/**
 * The pieces that are used, in the order in which they should lie, with some others between them as padding.
 * @param {import('./link-map.js').Region[]} regions
 * @param {Map<Piece, Use[]>} used
 * @param {Use[]} fixed  of lines that stay where they are, counted from address zero
 * @param {number} phases
 */
export function arrange(regions, used, fixed, phases) {
  const occupancy = new Occupancy(phases);
  occupancy.change(fixed, 0, true);
  const plans = [...used].map(([piece, uses]) => ({ piece, uses, set: -1, losses: new Float64Array() }));
  plans.sort((a, b) => heat(b.uses) - heat(a.uses));

  /**
   * @param {(typeof plans)[number]} plan
   * @param {number} [set] the cheapest, if none is given
   */
  function move(plan, set) {
    if (plan.set >= 0) occupancy.change(plan.uses, plan.set, false);
    if (set === undefined) {
      const costs = occupancy.costs(plan.uses);
      set = cheapest(costs);
      const [least, mean] = [costs[set], costs.reduce((sum, cost) => sum + cost) / SETS];
      plan.losses = costs.map((cost) => cost - least - TOLERANCE * (mean - least) - TRIFLE);
    }
    occupancy.change(plan.uses, (plan.set = set), true);
  }
  for (let round = 0; round <= REFINEMENTS; round++) plans.forEach((plan) => move(plan));

  /** @type {Piece[]} */
  const order = [];
  for (const { start, pieces } of regions) {
    const waiting = new Set(plans.filter((plan) => pieces.includes(plan.piece)));
    const size = (/** @type {Piece} */ piece) => addressesFrom(piece, 0).at(-1) ?? 0;
    const padding = pieces.filter((piece) => !used.has(piece)).sort((a, b) => size(a) - size(b));
    let [address, lap] = [start, start];
    while (waiting.size) {
      // What has been placed since changes the costs of the rest.
      if (address >= lap + SETS * LINE) {
        lap = address;
        waiting.forEach((plan) => move(plan));
      }
      const set = setOf(address);
      const best = [...waiting].reduce((a, b) => (b.losses[set] < a.losses[set] ? b : a));
      let piece = best.piece;
      if (best.losses[set] > 0 && padding.length) {
        let gap = 1;
        const suits = (/** @type {(typeof plans)[number]} */ plan) => plan.losses[(set + gap) % SETS] <= 0;
        while (![...waiting].some(suits)) gap++;
        const fitting = padding.findLastIndex((piece) => size(piece) <= gap * LINE);
        [piece] = padding.splice(Math.max(fitting, 0), 1);
      } else {
        waiting.delete(best);
        move(best, set);
      }
      order.push(piece);
      address = addressesFrom(piece, address).at(-1) ?? address;
    }
  }
  return order;
}
