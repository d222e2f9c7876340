// Gathers the standard output of a program that prints a great deal, so that a line does not cost a system call.
//
// Node handles no signal while a module runs, and a module may compute for long after its last line. So a second thread
// writes whatever has been waiting for a moment. A program that prints less never starts it, and is not buffered.
"use strict";

const CAPACITY = 1 << 16;
// Making this many writes takes about as long as starting a thread.
const BURST = { writes: 2048, milliseconds: 250 };
const LONGEST_WAIT_MILLISECONDS = 10;
// Beyond this, a call copies bytes faster than a loop.
const SHORT = 48;

/** The words that both threads share. Only the holder of `lock` writes to the system, or moves `start`. */
const WORD = { start: 0, end: 1, lock: 2, neverSet: 3 };

/** @typedef {{ words: Int32Array, bytes: Uint8Array, WORD: typeof WORD, wait: number }} Shared */

/**
 * The second thread. It leaves an error for the program to meet at its own next write.
 * @param {Shared} shared
 */
function writeStragglers({ words, bytes, WORD, wait }) {
  const { writeSync } = require("node:fs");
  for (;;) {
    Atomics.wait(words, WORD.neverSet, 0, wait);
    if (Atomics.compareExchange(words, WORD.lock, 0, 1) !== 0) continue;
    try {
      const [start, end] = [words[WORD.start], Atomics.load(words, WORD.end)];
      if (start < end) words[WORD.start] += writeSync(1, bytes, start, end - start);
    } catch {
      // The bytes are still waiting.
    }
    Atomics.store(words, WORD.lock, 0);
    Atomics.notify(words, WORD.lock);
  }
}

/** @returns {Shared | undefined} Nothing if the system has no thread to spare. */
function startThread() {
  const [words, bytes] = [new Int32Array(new SharedArrayBuffer(16)), new Uint8Array(new SharedArrayBuffer(CAPACITY))];
  const workerData = { words, bytes, WORD, wait: LONGEST_WAIT_MILLISECONDS };
  const script = `(${writeStragglers.toString()})(require("node:worker_threads").workerData)`;
  try {
    const { Worker } = require("node:worker_threads");
    new Worker(script, { eval: true, workerData, stdout: true, stderr: true }).unref();
    return workerData;
  } catch {
    return undefined;
  }
}

/**
 * @param {() => WebAssembly.Memory} memory
 * @param {(bytes: Uint8Array) => void} writeAll
 */
function newOutputBuffer(memory, writeAll) {
  /** @type {Shared | undefined} */
  let shared;
  let heap = new Uint8Array(0);
  let view = new DataView(heap.buffer);
  let [end, writes, burstStart] = [0, 0, 0];

  function flush() {
    if (!shared || end === 0) return;
    const { words, bytes } = shared;
    while (Atomics.compareExchange(words, WORD.lock, 0, 1) !== 0) Atomics.wait(words, WORD.lock, 1);
    const waiting = bytes.subarray(words[WORD.start], end);
    // Emptied first, because reporting a failure to write flushes again.
    end = words[WORD.start] = words[WORD.end] = 0;
    writeAll(waiting);
    Atomics.store(words, WORD.lock, 0);
  }

  function countWrite() {
    if (writes++ === 0) burstStart = Date.now();
    if (writes < BURST.writes) return;
    writes = 0;
    if (Date.now() - burstStart < BURST.milliseconds) shared = startThread();
  }

  /**
   * Takes the arguments of WASI's `fd_write`, and says whether it has done the write.
   * @type {(vectors: number, count: number, result: number) => boolean}
   */
  function take(vectors, count, result) {
    if (!shared) countWrite();
    if (!shared) return false;
    // A memory that has grown has a new buffer.
    if (heap.length === 0) view = new DataView((heap = new Uint8Array(memory().buffer)).buffer);
    const last = vectors + 8 * count;
    let total = 0;
    for (let at = vectors; at < last; at += 8) total += view.getUint32(at + 4, true);
    if (end + total > CAPACITY) flush();
    if (total > CAPACITY) return false;
    const { words, bytes } = shared;
    let next = end;
    for (let at = vectors; at < last; at += 8) {
      const start = view.getUint32(at, true);
      const size = view.getUint32(at + 4, true);
      if (size > SHORT) bytes.set(heap.subarray(start, start + size), next);
      else for (let index = 0; index < size; ++index) bytes[next + index] = heap[start + index];
      next += size;
    }
    Atomics.store(words, WORD.end, (end = next));
    view.setUint32(result, total, true);
    return true;
  }

  return { take, flush };
}

module.exports = { newOutputBuffer };
