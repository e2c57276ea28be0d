// Runs scripts on a board through the raw REPL (Ctrl-A, source, Ctrl-D), counting their cycles.
import { setImmediate } from 'node:timers/promises';

const STEPS_PER_POLL = 2000;
const POLLS_PER_YIELD = 50;

export class Timeout extends Error {}

export class RawRepl {
  received = '';

  /**
   * @param {import('./board.js').Board} board
   * @param {number} maxSeconds simulated time to wait for an answer
   */
  constructor(board, maxSeconds) {
    this.board = board;
    this.maxSeconds = maxSeconds;
    board.serial.onOutput = (bytes) => (this.received += bytes.toString('latin1'));
  }

  /**
   * @param {() => boolean} done
   * @param {string} what
   */
  async runUntil(done, what) {
    const deadline = this.board.seconds + this.maxSeconds;
    for (let polls = 1; !done(); polls++) {
      if (this.board.seconds > deadline) {
        throw new Timeout(
          `no ${what} after ${this.maxSeconds} s; last output ${JSON.stringify(this.received.slice(-200))}`,
        );
      }
      this.board.run(STEPS_PER_POLL);
      if (polls % POLLS_PER_YIELD === 0) await setImmediate(); // PIO runs on timers.
    }
  }

  /** @param {string} marker */
  async readUntil(marker) {
    await this.runUntil(() => this.received.includes(marker), JSON.stringify(marker));
    const end = this.received.indexOf(marker);
    const text = this.received.slice(0, end);
    this.received = this.received.slice(end + marker.length);
    return Buffer.from(text, 'latin1').toString().replaceAll('\r\n', '\n');
  }

  /** @param {number} seconds */
  async wait(seconds) {
    const until = this.board.seconds + seconds;
    await this.runUntil(() => this.board.seconds >= until, 'time');
  }

  async settle() {
    const { serial } = this.board;
    await this.runUntil(() => serial.isReady && !serial.input.length, 'USB serial');
    await this.wait(0.02);
  }

  /** Interrupts whatever runs and soft-resets into a fresh interpreter. */
  async enter() {
    await this.settle();
    this.board.serial.send('\r\x03');
    await this.settle();
    this.board.serial.send('\r\x01');
    await this.readUntil('raw REPL; CTRL-B to exit\r\n>');
    this.board.serial.send('\x04');
    await this.readUntil('soft reboot\r\n');
    await this.readUntil('raw REPL; CTRL-B to exit\r\n>');
  }

  /**
   * Cycles cover compiling and running, not sending the source.
   * @param {string | Uint8Array} source
   * @param {Map<number, number> | null} profile
   */
  async exec(source, profile = null) {
    const { board } = this;
    board.serial.send(source);
    await this.settle();
    const { cycles, stallCycles } = board;
    board.profile = profile;
    board.serial.send('\x04');
    await this.readUntil('OK');
    const stdout = await this.readUntil('\x04');
    const stderr = await this.readUntil('\x04');
    board.profile = null;
    return { stdout, stderr, cycles: board.cycles - cycles, stall_cycles: board.stallCycles - stallCycles };
  }
}
