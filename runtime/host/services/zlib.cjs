// The service `zlib`. Node's streams do their work later, on other threads, so this drives the engine inside one.
"use strict";

const zlib = require("node:zlib");
const { Device, add, close, find } = require("./devices.cjs");
const { refusal } = require("./errors.cjs");

/**
 * @typedef {object} Engine
 * @property {(flush: number, ...spans: (Uint8Array | number)[]) => void} writeSync
 * @property {(level: number, strategy: number) => void} params
 * @property {() => void} close
 * @property {(message: string, status: number) => void} onerror
 */

/** @typedef {{ _handle: Engine, _writeState: Uint32Array }} Inside */

const { Z_OK, Z_STREAM_END, Z_NEED_DICT, Z_DATA_ERROR, Z_MEM_ERROR, Z_FINISH } = zlib.constants;

const NO_BYTES = Buffer.alloc(0);

/** Two bytes, and the checksum of the dictionary. */
const HEADER_SIZE = 6;

const output = Buffer.alloc(16384);

/** By the multiple of 16 in the window's bits. */
const DEFLATERS = [zlib.createDeflate, zlib.createGzip];
const INFLATERS = [zlib.createInflate, zlib.createGunzip, zlib.createUnzip];

/** @param {number} status */
function faultOf(status) {
  return refusal(status === Z_DATA_ERROR ? "EILSEQ" : status === Z_MEM_ERROR ? "ENOMEM" : "EINVAL");
}

class Codec extends Device {
  /** @type {Inside | undefined} */
  #inside;
  #status = Z_OK;
  /** @type {Buffer | undefined} */
  #dictionary;
  /** The first bytes of the input. */
  #header = NO_BYTES;
  #needsDictionary = false;

  /**
   * @param {boolean} compresses
   * @param {number} bits
   * @param {zlib.ZlibOptions} settings
   */
  constructor(compresses, bits, settings) {
    super();
    this.compresses = compresses;
    this.bits = bits;
    this.settings = settings;
  }

  /** Node takes a dictionary only as it makes an engine, so that is left until the first step. */
  #start() {
    const raw = this.compresses ? zlib.createDeflateRaw : zlib.createInflateRaw;
    const create = this.bits < 0 ? raw : (this.compresses ? DEFLATERS : INFLATERS)[this.bits >> 4];
    const windowBits = Math.abs(this.bits) % 16;
    const options = { ...this.settings, windowBits, dictionary: this.#dictionary, rejectGarbageAfterEnd: true };
    const inside = /** @type {Inside} */ (/** @type {unknown} */ (create(options)));
    inside._handle.onerror = (_, status) => void (this.#status = status);
    return inside;
  }

  /** @type {(flush: number, input: Buffer) => { status: number, taken: number, made: number }} */
  #run(flush, input) {
    const { _handle: engine, _writeState: left } = (this.#inside ??= this.#start());
    this.#status = Z_OK;
    engine.writeSync(flush, input, 0, input.length, output, 0, output.length);
    return { status: this.#status, taken: input.length - left[1], made: output.length - left[0] };
  }

  /** @type {(flush: number, input: Buffer) => { status: number, taken: number, made: number, checksum?: number }} */
  step(flush, input) {
    const seen = this.#header.length;
    if (seen < HEADER_SIZE) this.#header = Buffer.concat([this.#header, input.subarray(0, HEADER_SIZE - seen)]);
    const { status, taken, made } = this.#run(flush, input);
    this.#needsDictionary = status === Z_NEED_DICT;
    if (this.#needsDictionary) {
      return { status, taken: HEADER_SIZE - seen, made: 0, checksum: this.#header.readUInt32BE(2) };
    }
    if (status !== Z_OK) throw faultOf(status);
    return { status: made < output.length && this.#hasEnded(flush) ? Z_STREAM_END : Z_OK, taken, made };
  }

  /**
   * Node tells of an inflater's end only by refusing to finish before it.
   * @param {number} flush
   */
  #hasEnded(flush) {
    return this.compresses ? flush === Z_FINISH : this.#run(Z_FINISH, NO_BYTES).status === Z_OK;
  }

  /** @param {Buffer} dictionary */
  setDictionary(dictionary) {
    const isRaw = this.bits < 0;
    if (isRaw && this.#inside) throw refusal("ENOTSUP");
    const isDue = isRaw || (this.compresses ? this.bits < 16 && !this.#inside : this.#needsDictionary);
    if (!isDue) throw refusal("EINVAL");
    this.close();
    this.#dictionary = dictionary;
    if (!this.#needsDictionary) return;
    if (this.#run(Z_OK, this.#header).status !== Z_OK) throw faultOf(Z_DATA_ERROR);
    this.#needsDictionary = false;
  }

  /** @type {(level: number, strategy: number) => void} */
  tune(level, strategy) {
    this.settings = { ...this.settings, level, strategy };
    this.#inside?._handle.params(level, strategy);
  }

  reset() {
    this.close();
    this.#dictionary = undefined;
    this.#header = NO_BYTES;
    this.#needsDictionary = false;
  }

  close() {
    this.#inside?._handle.close();
    this.#inside = undefined;
  }
}

/** @type {import("./request.cjs").Service} */
module.exports = {
  open_deflater(request) {
    const settings = { level: request.nextNumber(), strategy: request.nextNumber(), memLevel: request.nextNumber() };
    return add(new Codec(true, request.number, settings));
  },
  open_inflater: ({ number }) => add(new Codec(false, number, {})),
  step(request) {
    const { status, taken, made, checksum = 0 } = find(request.handle, Codec).step(request.number, request.input);
    request.answer(new Uint8Array(Uint32Array.of(taken, checksum).buffer));
    request.answer(Buffer.from(output.subarray(0, made)));
    return status;
  },
  tune: (request) => find(request.handle, Codec).tune(request.nextNumber(), request.nextNumber()),
  set_dictionary: ({ handle, input }) => find(handle, Codec).setDictionary(input),
  get_dictionary() {
    throw refusal("ENOTSUP");
  },
  reset: ({ handle }) => find(handle, Codec).reset(),
  close,
};
