// The Pico's 2 MB serial NOR flash, the SSI that talks to it, and the XIP cache in front of it.
import { BasePeripheral } from 'rp2040js';

export const FLASH_SIZE = 2 << 20;
const [CTRLR0, CTRLR1, SSIENR, BAUDR, TXFLR, RXFLR, SR, DR0, SPI_CTRLR0] = [
  0, 4, 8, 0x14, 0x20, 0x24, 0x28, 0x60, 0xf4,
];
const [PAGE_PROGRAM, READ, READ_STATUS_2, WRITE_ENABLE, UNIQUE_ID, JEDEC_ID] = [2, 3, 0x35, 6, 0x4b, 0x9f];
/**
 * Erase commands: bytes erased and typical milliseconds (W25Q16JV).
 * @type {Record<number, [number, number]>}
 */
const ERASES = { 0x20: [4096, 45], 0x52: [32768, 120], 0xd8: [65536, 150] };
const PAGE_PROGRAM_MS = 0.4;

export class PowerCut extends Error {}

/** Stores only by clearing bits, erases by sector, and can lose power half-way through either. */
export class NorFlash {
  bytes = new Uint8Array(FLASH_SIZE).fill(0xff);
  /**
   * The bytes received since the chip was selected.
   * @type {number[] | null}
   */
  command = null;
  writable = false;
  writes = 0;
  cutAtWrite = Infinity;

  select() {
    this.command ??= [];
  }

  get address() {
    const [, high, middle, low] = this.command ?? [];
    return ((high << 16) | (middle << 8) | low) % FLASH_SIZE;
  }

  /** @param {number} byte */
  exchange(byte) {
    if (!this.command) return 0x02; // The second stage polls status: idle, quad mode enabled.
    const index = this.command.push(byte) - 1;
    switch (this.command[0]) {
      case READ:
        return index < 4 ? 0 : this.bytes[(this.address + index - 4) % FLASH_SIZE];
      case READ_STATUS_2:
        return 0x02;
      case JEDEC_ID:
        return [0, 0xef, 0x40, 0x15][index] ?? 0;
      case UNIQUE_ID:
        return (0xe0 + index) & 0xff;
      default:
        return 0;
    }
  }

  /** Ends the command and returns how many milliseconds it keeps the flash busy. */
  deselect() {
    if (!this.command) return 0;
    const [opcode] = this.command;
    const { address } = this;
    const data = this.command.slice(4);
    this.command = null;
    if (opcode === WRITE_ENABLE) this.writable = true;
    if (!this.writable || !(opcode === PAGE_PROGRAM || opcode in ERASES)) return 0;

    this.writable = false;
    const share = ++this.writes === this.cutAtWrite ? 0.5 : 1;
    const [size, busyMs] = ERASES[opcode] ?? [256, PAGE_PROGRAM_MS];
    const start = address & -size;
    if (opcode === PAGE_PROGRAM) {
      data.slice(0, data.length * share).forEach((byte, i) => (this.bytes[start + ((address + i) & 0xff)] &= byte));
    } else {
      this.bytes.fill(0xff, start, start + size * share);
    }
    if (share < 1) throw new PowerCut(`power cut during flash write ${this.writes}`);
    return busyMs;
  }
}

/** A peripheral whose registers hold what was written to them. */
export class Registers extends BasePeripheral {
  /** @type {Map<number, number>} */
  values = new Map();
  /** @type {(offset: number, value: number) => void} */
  onWrite = () => {};

  /** @param {number} offset */
  readUint32(offset) {
    return this.values.get(offset) ?? 0;
  }

  /**
   * @param {number} offset
   * @param {number} value
   */
  writeUint32(offset, value) {
    this.values.set(offset, value);
    this.onWrite(offset, value);
  }
}

export class Ssi extends Registers {
  /** @type {number[]} */
  sent = [];
  /** @type {number[]} */
  received = [];
  /** System cycles to fetch one 8-byte cache line; 0 while the SSI is not in XIP mode. */
  missCycles = 0;

  /**
   * @param {import('rp2040js').RP2040} chip
   * @param {NorFlash} flash
   */
  constructor(chip, flash) {
    super(chip, 'SSI');
    /** @type {(offset: number, value: number) => void} */
    this.onWrite = (offset, value) => {
      if (offset === DR0 && this.missCycles) this.commandThenRead(flash, value & 0xff);
      else if (offset === DR0) this.received.push(flash.exchange(value & 0xff));
      if (offset === SSIENR) this.reconfigure(value & 1);
    };
  }

  /**
   * In the mode that XIP uses, the SSI follows a command with CTRLR1 + 1 reads of its own.
   * @param {NorFlash} flash
   * @param {number} byte
   */
  commandThenRead(flash, byte) {
    this.sent.push(byte);
    flash.command = [...this.sent];
    this.received = Array.from({ length: this.readUint32(CTRLR1) + 1 }, () => flash.exchange(0));
    flash.command = null;
  }

  /** @param {number} enabled */
  reconfigure(enabled) {
    const control = this.readUint32(CTRLR0);
    const format = this.readUint32(SPI_CTRLR0);
    const lanes = 1 << ((control >> 21) & 3);
    const commandBits = [0, 4, 8, 16][(format >> 8) & 3];
    const addressClocks = (((format >> 2) & 15) * 4) / (format & 3 ? lanes : 1);
    const clocks = commandBits + addressClocks + ((format >> 11) & 31) + 64 / lanes;
    const inXipMode = enabled && ((control >> 8) & 3) === 3;
    this.missCycles = inXipMode ? clocks * this.readUint32(BAUDR) : 0;
    this.sent.length = this.received.length = 0;
  }

  /** @param {number} offset */
  readUint32(offset) {
    switch (offset) {
      case TXFLR:
        return 0;
      case RXFLR:
        return this.received.length;
      case SR:
        return 0b0110 | (this.received.length ? 0b1000 : 0);
      case DR0:
        return this.received.shift() ?? 0;
      default:
        return super.readUint32(offset);
    }
  }
}

/** 16 KB, two ways, 8-byte lines; the less recently used way is replaced. */
export class XipCache {
  lines = new Int32Array(2048).fill(-1);

  /** @param {number} offset */
  hits(offset) {
    const { lines } = this;
    const line = offset >> 3;
    const set = (line & 1023) << 1;
    if (lines[set] === line) return true;
    const hit = lines[set + 1] === line;
    lines[set + 1] = lines[set];
    lines[set] = line;
    return hit;
  }

  flush() {
    this.lines.fill(-1);
  }
}
