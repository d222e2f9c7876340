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
