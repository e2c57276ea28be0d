// Corrections to rp2040js's Cortex-M0+, where it departs from the ARMv6-M manual.
import { RP2040 } from 'rp2040js';

const [LSLS, LSRS, ASRS, ADCS, SBCS, RORS] = [0x102, 0x103, 0x104, 0x105, 0x106, 0x107]; // Top ten bits.
const [BLX, BLX_LR, SEV, NOP, BRANCH_TO_NEXT] = [0x4780, 0x47f0, 0xbf40, 0xbf00, 0xe7ff];

const HARD_FAULT = 3;

export class Fault extends Error {}

/** rp2040js does not export this class. */
const CortexM0Core = /** @type {new (chip: RP2040) => RP2040['core']} */ (new RP2040().core.constructor);

export class Core extends CortexM0Core {
  fetching = false;
  enteringHardFault = false;
  /** The interrupt lines that peripherals hold high. */
  lines = 0;

  executeInstruction() {
    this.fetching = true;
    return super.executeInstruction();
  }

  /**
   * Does the work of a faulty instruction as it is fetched, and hands back an idle one of the same cost.
   * @param {number} address
   */
  readUint16(address) {
    const opcode = super.readUint16(address);
    if (!this.fetching) return opcode;
    this.fetching = false;
    const { registers } = this;
    if (opcode >> 6 >= LSLS && opcode >> 6 <= RORS) {
      const result = this.calculate(opcode >> 6, registers[opcode & 7], registers[(opcode >> 3) & 7]) | 0;
      registers[opcode & 7] = result;
      this.N = result < 0;
      this.Z = result === 0;
      return NOP;
    }
    if (opcode === SEV) this.eventRegistered = true;
    if ((opcode & 0xff87) === BLX) this.requireThumb(registers[(opcode >> 3) & 15]);
    if (opcode !== BLX_LR) return opcode;
    [this.PC, this.LR] = [this.LR - 3, address + 3];
    return BRANCH_TO_NEXT;
  }

  /**
   * rp2040js gets V wrong after ADCS and SBCS, and C after shifts by 0 or by more than 32.
   * @param {number} operation
   * @param {number} a
   * @param {number} b
   */
  calculate(operation, a, b) {
    if (operation === ADCS || operation === SBCS) {
      if (operation === SBCS) b = ~b >>> 0;
      const sum = a + b + Number(this.C);
      this.V = (a | 0) + (b | 0) + Number(this.C) !== (sum | 0);
      this.C = sum > 0xffffffff;
      return sum;
    }
    const count = b & 0xff;
    if (count === 0) return a;
    if (operation === RORS) {
      this.C = !!((a >>> (count - 1)) & 1);
      return (a >>> count) | (a << -count);
    }
    if (count > 32 && operation !== ASRS) a = 0;
    const allButOne = Math.min(count, 32) - 1;
    a = operation === LSLS ? a << allButOne : operation === LSRS ? a >>> allButOne : a >> allButOne;
    this.C = operation === LSLS ? a < 0 : !!(a & 1);
    return operation === LSLS ? a << 1 : operation === LSRS ? a >>> 1 : a >> 1;
  }

  /** @param {number} address */
  requireThumb(address) {
    if (!(address & 1)) throw new Fault(`jump to 0x${address.toString(16)} without the Thumb bit`);
  }

  /** @param {number} address */
  BXWritePC(address) {
    this.requireThumb(address);
    super.BXWritePC(address);
  }

  /** Sleeping does not lift PRIMASK or the priority of a running handler. */
  checkForInterrupts() {
    const { waiting } = this;
    this.waiting = false;
    const taken = super.checkForInterrupts();
    this.waiting = waiting;
    return taken;
  }

  /**
   * @param {number} irq
   * @param {boolean} high
   */
  setInterrupt(irq, high) {
    this.lines = high ? this.lines | (1 << irq) : this.lines & ~(1 << irq);
    super.setInterrupt(irq, high);
  }

  /**
   * Enters the HardFault handler for the instruction at `pc`, unless it is already running.
   * @param {number} pc
   */
  takeFault(pc) {
    if (this.IPSR === HARD_FAULT) return false;
    this.PC = pc;
    this.enteringHardFault = true;
    this.exceptionEntry(HARD_FAULT);
    this.enteringHardFault = false;
    return true;
  }

  /**
   * The HardFault handler is entered even if the stack cannot take the registers.
   * @param {number} address
   * @param {number} value
   */
  writeUint32(address, value) {
    try {
      super.writeUint32(address, value);
    } catch (error) {
      if (!(this.enteringHardFault && error instanceof Fault)) throw error;
    }
  }

  /**
   * An interrupt that software made pending runs once.
   * @param {number} number
   */
  exceptionEntry(number) {
    if (number >= 16) this.pendingInterrupts &= this.lines | ~(1 << (number - 16));
    super.exceptionEntry(number);
  }
}
