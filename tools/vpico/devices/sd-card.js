// An SDHC card in SPI mode, as the SD Physical Layer Simplified Specification describes it.
import { onSpiController } from './spi.js';
import { wire } from './wires.js';

const BLOCK = 512;
const [IDLE, ILLEGAL_COMMAND, ADDRESS_ERROR] = [0x01, 0x04, 0x20];
const [START_BLOCK, START_ONE_OF_MANY, STOP_WRITING, DATA_ACCEPTED] = [0xfe, 0xfc, 0xfd, 0x05];
const [GO_IDLE, SEND_INTERFACE_CONDITION, SEND_CSD, STOP_READING, SET_BLOCK_LENGTH] = [0, 8, 9, 12, 16];
const [READ_ONE, READ_MANY, WRITE_ONE, WRITE_MANY] = [17, 18, 24, 25];
const [START_UP, APPLICATION_COMMAND, READ_OCR, SWITCH_CRC] = [41, 55, 58, 59];
const COMMAND_LENGTH = 6;

/** @param {Iterable<number>} bytes */
function dataPacket(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return [0xff, START_BLOCK, ...bytes, crc >> 8, crc & 0xff];
}

export class SdCard {
  #status = IDLE;
  #attemptsToStart = 0;
  /** @type {number[]} */
  #incoming = [];
  /** @type {number[]} */
  #outgoing = [];
  /**
   * The command whose blocks are moving, if any are.
   * @type {number | null}
   */
  #transfer = null;
  #block = 0;

  /**
   * @param {import('../chip.js').Chip} chip
   * @param {{ unit: number, cs: number }} wiring
   * @param {number} blocks a multiple of 1,024
   */
  constructor(chip, { unit, cs }, blocks = 2048) {
    this.bytes = new Uint8Array(blocks * BLOCK);
    const select = wire(chip, cs);
    onSpiController(chip, unit, (byte) => (select.level ? 0xff : this.#exchange(byte)));
  }

  /** @param {number} byte */
  #exchange(byte) {
    if (this.#transfer === READ_MANY && !this.#outgoing.length) this.#outgoing = this.#nextBlock();
    const answer = this.#outgoing.shift() ?? 0xff;
    if (this.#transfer === WRITE_ONE || this.#transfer === WRITE_MANY) this.#receiveData(byte);
    else if ((this.#incoming.length || (byte & 0xc0) === 0x40) && this.#incoming.push(byte) === COMMAND_LENGTH) {
      const command = Buffer.from(this.#incoming.splice(0));
      this.#outgoing = [0xff, ...this.#execute(command[0] & 0x3f, command.readUInt32BE(1))];
    }
    return answer;
  }

  #nextBlock() {
    return dataPacket(this.bytes.subarray(this.#block * BLOCK, ++this.#block * BLOCK));
  }

  /** @param {number} byte */
  #receiveData(byte) {
    const busy = [0, 0];
    if (!this.#incoming.length && byte !== START_BLOCK && byte !== START_ONE_OF_MANY) {
      if (byte === STOP_WRITING) [this.#transfer, this.#outgoing] = [null, [0xff, ...busy]];
    } else if (this.#incoming.push(byte) === 1 + BLOCK + 2) {
      this.bytes.set(this.#incoming.splice(0).slice(1, 1 + BLOCK), this.#block++ * BLOCK);
      this.#outgoing = [DATA_ACCEPTED, ...busy];
      if (this.#transfer === WRITE_ONE) this.#transfer = null;
    }
  }

  /**
   * @param {number} command
   * @param {number} argument
   */
  #execute(command, argument) {
    if ([READ_ONE, READ_MANY, WRITE_ONE, WRITE_MANY].includes(command)) {
      if (argument * BLOCK >= this.bytes.length) return [ADDRESS_ERROR];
      this.#block = argument;
    }
    this.#transfer = [READ_MANY, WRITE_ONE, WRITE_MANY].includes(command) ? command : null;
    switch (command) {
      case GO_IDLE:
        return [(this.#status = IDLE)];
      case SEND_INTERFACE_CONDITION:
        return [this.#status, 0, 0, (argument >> 8) & 0xf, argument & 0xff];
      case SEND_CSD: {
        const size = this.bytes.length / (1024 * BLOCK) - 1;
        return [
          0,
          ...dataPacket([0x40, 0x0e, 0, 0x32, 0x5b, 0x59, 0, 0, size >> 8, size & 0xff, 0x7f, 0x80, 0x0a, 0x40, 0, 1]),
        ];
      }
      case STOP_READING:
        return [0xff, 0];
      case READ_ONE:
        return [0, ...this.#nextBlock()];
      case START_UP:
        return [(this.#status = ++this.#attemptsToStart < 2 ? IDLE : 0)];
      case READ_OCR:
        return [this.#status, this.#status ? 0 : 0xc0, 0xff, 0x80, 0];
      case SET_BLOCK_LENGTH:
      case READ_MANY:
      case WRITE_ONE:
      case WRITE_MANY:
      case APPLICATION_COMMAND:
      case SWITCH_CRC:
        return [this.#status];
      default:
        return [this.#status | ILLEGAL_COMMAND];
    }
  }
}
