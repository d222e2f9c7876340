// What handles stand for, and the news that `wait` gives of them.
"use strict";

const { EventEmitter } = require("node:events");
const { PassThrough } = require("node:stream");
const { AGAIN, failure, failureOf, refusal } = require("./errors.cjs");

/** @import { Readable, Writable } from "node:stream" */
/** @import { Request } from "./request.cjs" */

/** How long a closed stream waits for its peer to take what was written. */
const LINGER_MILLISECONDS = 120_000;

/** @type {Map<number, Device>} */
const devices = new Map();
let lastHandle = 0;

/**
 * The keys that `wait` has yet to give.
 * @type {Set<bigint>}
 */
const news = new Set();
const newsEvents = new EventEmitter();

/**
 * Those that hold bytes which the system has yet to take.
 * @type {Set<Stream>}
 */
const unflushed = new Set();

class Device {
  /** @type {bigint | undefined} */
  key;

  /** Says that an operation which gave `AGAIN` may now succeed. */
  announce() {
    if (this.key === undefined) return;
    news.add(this.key);
    if (news.size === 1) newsEvents.emit("news");
  }

  /** @type {(request: Request) => number | Promise<number>} */
  read() {
    return failure("ENOTSUP");
  }

  /** @type {(request: Request) => number | Promise<number>} */
  write() {
    return failure("ENOTSUP");
  }

  /** @returns {void | Promise<void>} */
  close() {}
}

/** Node stops reading while the program does not read, and the program cannot write while Node's buffer is full. */
class Stream extends Device {
  /** @type {Readable | null} */
  readable = null;
  /** @type {Writable | null} */
  writable = null;
  /**
   * The first that Node reported.
   * @type {unknown}
   */
  error;
  #announce = () => this.announce();
  #fail = (/** @type {unknown} */ error) => {
    this.error ??= error;
    this.announce();
  };

  /**
   * @param {Readable | null} readable
   * @param {Writable | null} writable The same, for a socket.
   */
  constructor(readable, writable) {
    super();
    this.attach(readable, writable);
  }

  /**
   * Takes other streams. The earlier ones are left open, with their unread bytes.
   * @param {Readable | null} readable
   * @param {Writable | null} writable
   */
  attach(readable, writable) {
    this.readable?.off("readable", this.#announce);
    this.readable = readable?.on("readable", this.#announce).on("end", this.#announce) ?? null;
    this.writable = writable?.on("drain", this.#announce) ?? null;
    for (const end of new Set([readable, writable])) end?.on("error", this.#fail).on("close", this.#announce);
  }

  /** @param {Request} request */
  read(request) {
    const { readable } = this;
    if (!readable) return failure("EBADF");
    const most = request.number > 0 ? Math.min(request.number, request.capacity) : request.capacity;
    /** @type {unknown} */
    const bytes = readable.read(Math.min(most, readable.readableLength) || undefined);
    if (bytes instanceof Buffer) {
      if (bytes.length > most) readable.unshift(bytes.subarray(most));
      request.answer(bytes.subarray(0, most));
      return Math.min(bytes.length, most);
    }
    if (readable.readableEnded) return 0;
    if (readable.errored) return failureOf(readable.errored);
    return readable.destroyed ? 0 : AGAIN;
  }

  /** @param {Request} request */
  write({ input }) {
    const { writable } = this;
    if (!writable) return failure("EBADF");
    if (!writable.writable) return writable.errored ? failureOf(writable.errored) : failure("EPIPE");
    if (writable.writableNeedDrain) return AGAIN;
    unflushed.add(this);
    writable.write(input, (error) => {
      if (error || writable.writableLength === 0) unflushed.delete(this);
    });
    return writable.errored ? failureOf(writable.errored) : input.length;
  }

  /** @returns {void | Promise<void>} */
  close() {
    const { readable, writable } = this;
    if (readable !== /** @type {unknown} */ (writable)) readable?.destroy();
    if (!writable || writable.destroyed || writable.writableLength === 0) return void writable?.destroy();
    const timer = setTimeout(() => writable.destroy(), LINGER_MILLISECONDS);
    writable.once("close", () => clearTimeout(timer)).end(() => writable.destroy());
  }
}

/**
 * Gives a new handle.
 * @param {Device} device
 */
function add(device) {
  devices.set(++lastHandle, device);
  return lastHandle;
}

/**
 * @template {Device} Kind
 * @param {number} handle
 * @param {abstract new (...parts: never[]) => Kind} kind
 * @returns {Kind}
 */
function find(handle, kind) {
  const device = devices.get(handle);
  if (!(device instanceof kind)) throw refusal("EBADF");
  return device;
}

/**
 * The operation `close`, for any service.
 * @param {{ handle: number }} request
 */
function close({ handle }) {
  const device = find(handle, Device);
  devices.delete(handle);
  device.key = undefined;
  return device.close();
}

function closeAll() {
  for (const handle of devices.keys()) void close({ handle });
  news.clear();
}

/**
 * @typedef {object} Job
 * @property {(bytes: Uint8Array | string) => Promise<boolean>} write False once the program has closed the stream.
 * @property {Readable} input What the program writes.
 * @property {AbortSignal} closed
 */

/**
 * Gives the handle of a stream, which ends when `work` does. If that throws, reading gives its error.
 * @param {(job: Job) => Promise<unknown>} work
 */
function startJob(work) {
  const [output, input] = [new PassThrough(), new PassThrough()];
  const closing = new AbortController();
  const handle = add(new Stream(output, input));
  output.on("close", () => closing.abort());
  /** @type {Job["write"]} */
  const write = (bytes) =>
    new Promise((resolve) => {
      const giveUp = () => resolve(false);
      output.once("close", giveUp).write(bytes, (error) => {
        output.off("close", giveUp);
        resolve(!error);
      });
    });
  work({ write, input, closed: closing.signal })
    .then(
      () => output.end(),
      (/** @type {Error} */ error) => output.destroy(error),
    )
    .finally(() => input.destroy());
  return handle;
}

/** Whether the system has all that the program wrote, and so will deliver it after the program's end. */
function isFlushed() {
  return [...unflushed].every(({ writable }) => !writable || writable.destroyed || writable.writableLength === 0);
}

module.exports = { Device, Stream, add, close, closeAll, find, isFlushed, news, newsEvents, startJob };
