// A Raspberry Pi Pico: the chip, its flash and its USB cable, which outlast the chip's resets.
import { Chip, hex } from './chip.js';
import { Fault } from './cpu.js';
import { NorFlash } from './flash.js';
import { Serial } from './serial.js';

const RAM_BASE = 0x20000000;
const BOOT2_IN_RAM = 0x20041f00;
const IDLE_NANOS = 1e6;

/**
 * CRC-32/MPEG-2, which the boot ROM demands of the second stage.
 * @param {Uint8Array} bytes
 */
function boot2Checksum(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}

export class Board {
  /** Cycles spent awake, flash wait states included, and those wait states alone. */
  cycles = 0;
  stallCycles = 0;
  /**
   * Set it to collect cycles per program counter.
   * @type {Map<number, number> | null}
   */
  profile = null;
  /** Whether a fault enters the firmware's HardFault handler instead of stopping the run. */
  handleFaults = false;
  #secondsBeforeReset = 0;

  /** @param {import('../firmware/image.js').Image} image */
  constructor(image, flash = new NorFlash()) {
    for (const { offset, bytes } of image.chunks) flash.bytes.set(bytes, offset);
    this.flash = flash;
    this.image = image;
    this.chip = new Chip(flash);
    this.serial = new Serial(this.chip);
    this.#boot();
  }

  #boot() {
    const boot2 = Buffer.from(this.flash.bytes.subarray(0, 256));
    if (boot2Checksum(boot2.subarray(0, 252)) !== boot2.readUInt32LE(252)) {
      throw new Fault('the second stage has a wrong checksum: a real chip would stay in BOOTSEL mode');
    }
    this.chip.sram.set(boot2, BOOT2_IN_RAM - RAM_BASE);
    Object.assign(this.chip.core, { PC: BOOT2_IN_RAM, SP: BOOT2_IN_RAM, LR: 0 });
  }

  /** RAM and the watchdog's notes survive a reset. */
  #reset() {
    const before = this.chip;
    this.chip = new Chip(this.flash);
    this.chip.sram.set(before.sram);
    this.chip.watchdog.scratchData = before.watchdog.scratchData;
    this.chip.watchdog.reason = before.resetReason ?? before.watchdog.reason;
    this.#secondsBeforeReset += before.clock.nanos / 1e9;
    this.serial.reconnect(this.chip);
    this.#boot();
  }

  get seconds() {
    return this.#secondsBeforeReset + this.chip.clock.nanos / 1e9;
  }

  /**
   * Runs up to `steps` instructions. A sleep of up to a millisecond counts as `stepsPerSleep`.
   * @param {number} steps
   */
  run(steps, stepsPerSleep = 100) {
    if (this.chip.resetRequested) this.#reset();
    this.serial.poll();
    const { chip, profile } = this;
    const { core, simulationClock: clock } = chip;
    let pc = core.PC;
    try {
      for (let step = 0; step < steps && !chip.resetRequested; step++) {
        // A pending interrupt ends WFI even while interrupts are masked.
        core.waiting &&= !(core.pendingInterrupts & core.enabledInterrupts || core.pendingSystick);
        if (core.waiting) {
          clock.tick(Math.min(clock.nanosToNextAlarm || IDLE_NANOS, IDLE_NANOS));
          step += stepsPerSleep;
          continue;
        }
        pc = core.PC;
        chip.stallCycles = 0;
        const cycles = core.executeInstruction() + chip.stallCycles;
        this.cycles += cycles;
        this.stallCycles += chip.stallCycles;
        profile?.set(pc, (profile.get(pc) ?? 0) + cycles);
        clock.tick((cycles * 1e9) / chip.clkSys);
      }
    } catch (error) {
      if (error instanceof Fault) {
        if (this.handleFaults && core.takeFault(pc)) return;
        error.message += ` at ${hex(pc)} in ${this.image.functionAt(pc)}, lr in ${this.image.functionAt(core.LR)}`;
      }
      throw error;
    }
  }
}
