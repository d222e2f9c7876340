// The program's end of the services: it sends each request to server.cjs, on another thread, and waits for the reply.
"use strict";

const { MessageChannel, receiveMessageOnPort } = require("node:worker_threads");

/** @import { Question, Reply } from "./request.cjs" */
/** @typedef {{ port: import("node:worker_threads").MessagePort, cells: Int32Array }} Line */

const CELL = { hasReply: 0, hasNews: 1 };
/** The places of a request's words, as docs/services.md gives them. */
const WORD = { name: 0, nameSize: 1, handle: 2, number: 3, input: 4, inputSize: 5, output: 6, room: 7, answered: 8 };

/** Nothing can wait for both standard input and another thread, so the first is looked at this often. */
const INPUT_PAUSE_MILLISECONDS = 8;

/** Node sees no input unless it may wait for a millisecond, so a busy program looks only this often. */
const BUSY_PAUSE_MILLISECONDS = 40;
let lastLookAtInput = 0;

const NO_BYTES = new Uint8Array();

/** @returns {[Line, Line]} */
function newLine() {
  const { port1, port2 } = new MessageChannel();
  const cells = new Int32Array(new SharedArrayBuffer(8));
  return [
    { port: port1, cells },
    { port: port2, cells },
  ];
}

/** @type {(line: Line, question: Question) => Reply} */
function ask({ port, cells }, question) {
  Atomics.store(cells, CELL.hasReply, 0);
  port.postMessage(question, [/** @type {ArrayBuffer} */ (question.input.buffer)]);
  // The notice of the last reply may come late.
  while (Atomics.load(cells, CELL.hasReply) === 0) Atomics.wait(cells, CELL.hasReply, 0);
  return /** @type {{ message: Reply }} */ (receiveMessageOnPort(port)).message;
}

/** @param {boolean} isBusy */
function findsInput(isBusy) {
  if (isBusy && performance.now() - lastLookAtInput < BUSY_PAUSE_MILLISECONDS) return false;
  lastLookAtInput = performance.now();
  return hasInputWithin(1e6);
}

/** @type {(line: Line, question: Question) => Reply} */
function wait(line, question) {
  const wantsInput = question.handle !== 0;
  const asked = question.number < 0 ? Infinity : Number(question.number) / 1e6;
  const start = performance.now();
  const isReady = wantsInput && findsInput(asked < 1 || Atomics.load(line.cells, CELL.hasNews) !== 0);
  const milliseconds = wantsInput ? Math.min(asked - (performance.now() - start), INPUT_PAUSE_MILLISECONDS) : asked;
  if (!isReady) Atomics.wait(line.cells, CELL.hasNews, 0, milliseconds);
  const bytes = Atomics.load(line.cells, CELL.hasNews) ? ask(line, question).bytes : NO_BYTES;
  return { result: BigInt(isReady), bytes };
}

/**
 * @param {Line} line
 * @param {number} longestWait In nanoseconds.
 * @returns {(service: string, memory: ArrayBufferLike, address: number) => bigint}
 */
function newCaller(line, longestWait = Infinity) {
  let rest = NO_BYTES;
  /** @param {Question} question */
  const replyTo = (question) => {
    if (question.operation === "rest") return { result: 0n, bytes: rest };
    if (question.service !== "streams" || question.operation !== "wait") return ask(line, question);
    const isLong = longestWait < (question.number < 0 ? Infinity : question.number);
    return wait(line, isLong ? { ...question, number: BigInt(longestWait) } : question);
  };
  return (service, memory, address) => {
    const record = new DataView(memory, address);
    const word = (/** @type {number} */ place) => record.getBigInt64(8 * place, true);
    /** @type {(start: number, size: number) => Buffer} */
    const span = (start, size) => Buffer.from(memory, Number(word(start)), Number(word(size)));
    const output = span(WORD.output, WORD.room);
    const { result, bytes } = replyTo({
      service,
      operation: span(WORD.name, WORD.nameSize).toString("latin1"),
      handle: Number(word(WORD.handle)),
      number: word(WORD.number),
      input: new Uint8Array(span(WORD.input, WORD.inputSize)),
      capacity: output.length,
    });
    output.set(bytes.subarray(0, output.length));
    rest = bytes.length > output.length ? bytes.subarray(output.length) : NO_BYTES;
    record.setBigInt64(8 * WORD.answered, BigInt(bytes.length), true);
    return result;
  };
}

/** @type {{ poll: (...addresses: number[]) => number, words: BigUint64Array } | undefined} */
let poller;

/**
 * Only through its WASI does Node have a synchronous `poll`.
 * @param {number} nanoseconds
 */
function hasInputWithin(nanoseconds) {
  if (!poller) {
    // The warning that it is experimental is not for xo's users.
    process.removeAllListeners("warning");
    const wasi = new (require("node:wasi").WASI)({ version: "preview1" });
    const memory = new WebAssembly.Memory({ initial: 1 });
    wasi.initialize({ exports: { memory } });
    const { poll_oneoff: poll } = /** @type {Record<string, () => number>} */ (wasi.wasiImport);
    poller = { poll, words: new BigUint64Array(memory.buffer) };
  }
  const reading = [0n, 1n, 0n, 0n, 0n, 0n];
  const clock = [1n, 0n, 0n, BigInt(nanoseconds), 0n, 0n];
  const [events, count] = [12, 20];
  poller.words.fill(0n, 0, count + 1).set([...reading, ...clock]);
  poller.poll(0, events * 8, 2, count * 8);
  // Anything but the clock's event alone, for a file cannot be polled and is always ready.
  return poller.words[count] !== 1n || poller.words[events] !== 1n;
}

module.exports = { CELL, hasInputWithin, newCaller, newLine };
