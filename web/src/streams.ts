// Reads and writes that wait, as the C library's do.
import fs from "node:fs";

const STATUS_OF_CLOSED_PIPE = 141;
const LONGEST_PAUSE_MILLISECONDS = 16;

export const cells = () => new Int32Array(new SharedArrayBuffer(8));

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** Another process may have made a shared pipe non-blocking, and Node has no synchronous way to wait for one. */
function patiently(move: () => number): number {
  for (let attempts = 1; ; attempts++) {
    try {
      return move();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN" && codeOf(error) !== "EINTR") throw error;
      Atomics.wait(cells(), 0, 0, Math.min(attempts, LONGEST_PAUSE_MILLISECONDS));
    }
  }
}

export const readSome = (descriptor: number, bytes: Uint8Array) => patiently(() => fs.readSync(descriptor, bytes));
export const writeSome = (descriptor: number, bytes: Uint8Array) => patiently(() => fs.writeSync(descriptor, bytes));

/** For a standard stream. The command ends if its reader has gone. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  try {
    for (let written = 0; written < bytes.length;) written += writeSome(descriptor, bytes.subarray(written));
  } catch (error) {
    // A socket whose reader left data unread is reset, not closed.
    if (codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET") process.exit(STATUS_OF_CLOSED_PIPE);
    throw error;
  }
}

/** A longer wait would keep a Ctrl-C waiting. */
const LONGEST_POLL_NANOSECONDS = 100e6;

let poller: { poll: (...addresses: number[]) => number; words: BigUint64Array } | undefined;

/** It may give up sooner. Only through its WASI does Node have a synchronous `poll`. */
export function hasInputWithin(nanoseconds: number): boolean {
  if (!poller) {
    // The warning that it is experimental is not for xo's users.
    process.removeAllListeners("warning");
    const wasi = new (process.getBuiltinModule("node:wasi").WASI)({ version: "preview1" });
    const memory = new WebAssembly.Memory({ initial: 1 });
    wasi.initialize({ exports: { memory } });
    poller = { poll: wasi.wasiImport.poll_oneoff as () => number, words: new BigUint64Array(memory.buffer) };
  }
  const wait = BigInt(nanoseconds < 0 ? LONGEST_POLL_NANOSECONDS : Math.min(nanoseconds, LONGEST_POLL_NANOSECONDS));
  const [reading, clock] = [
    [0n, 1n, 0n, 0n, 0n, 0n],
    [1n, 0n, 0n, wait, 0n, 0n],
  ];
  const [events, count] = [12, 20];
  poller.words.fill(0n, 0, count + 1).set([...reading, ...clock]);
  poller.poll(0, events * 8, 2, count * 8);
  // Anything but the clock's event alone, for a file cannot be polled and is always ready.
  return poller.words[count] !== 1n || poller.words[events] !== 1n;
}
