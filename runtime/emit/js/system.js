// Output, and the start and end of a command. It imports nothing of Node's, so that a page can load it.
import { describe, failureOf, fatalKindOf } from "./failures.js";

export const node = /** @type {NodeJS.Process | undefined} */ (globalThis.process);
export const fs = node?.getBuiltinModule?.("node:fs");

const STATUS = { failure: 101, closedPipe: 141 };
const unfinishedLines = ["", "", ""];

/** @type {(error: unknown) => string} */
export const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code ?? "";

/** @type {(milliseconds: number) => void} */
export const sleep = (milliseconds) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** @type {(files: typeof import("node:fs"), descriptor: number, bytes: Uint8Array) => void} */
function writeAll(files, descriptor, bytes) {
  for (let written = 0; written < bytes.length;) {
    try {
      written += files.writeSync(descriptor, bytes, written);
    } catch (error) {
      if (codeOf(error) === "EPIPE") exit(STATUS.closedPipe);
      if (codeOf(error) === "EAGAIN") sleep(1);
      else if (descriptor !== 1 || codeOf(error) === "EBADF") return;
      else end("error: cannot write to standard output");
    }
  }
}

/** A console takes only whole lines. @type {(descriptor: number, text: string, endsLine: boolean) => void} */
export function print(descriptor, text, endsLine) {
  if (fs) return writeAll(fs, descriptor, Buffer.from(endsLine ? `${text}\n` : text));
  const all = unfinishedLines[descriptor] + text;
  const cut = endsLine ? all.length : all.lastIndexOf("\n");
  unfinishedLines[descriptor] = all.slice(cut + 1);
  if (cut >= 0) console[descriptor === 1 ? "log" : "error"]("%s", all.slice(0, cut));
}

/** @type {(status: number) => never} */
export function exit(status) {
  node?.exit?.(status & 255);
  throw Object.assign(new Error(`the program exited with status ${status}`), { exitStatus: status });
}

/** @type {(message: string) => never} */
function end(message) {
  print(2, message, true);
  exit(STATUS.failure);
}

/** @type {(thrown: unknown) => never} */
const report = (thrown) => end(fatalKindOf(thrown) ?? describe(failureOf(thrown)));

/** Runs the module again, on a thread whose stack is as deep as the other engines'. Says whether it must. @type {(entry: string) => boolean} */
function movesToDeepStack(entry) {
  const threads = node?.getBuiltinModule?.("node:worker_threads");
  if (!node || !threads?.isMainThread || node.execArgv.some((flag) => flag.startsWith("--stack-size"))) return false;
  const resourceLimits = { stackSizeMb: 1024, maxYoungGenerationSizeMb: 192 };
  // The program writes to the descriptors, and streams would make those non-blocking.
  new threads.Worker(new URL(entry), { argv: node.argv.slice(2), resourceLimits, stdout: true, stderr: true })
    .on("error", (error) => end(codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "out of memory" : String(error)))
    .on("exit", exit);
  return true;
}

/**
 * Under Node a failure is reported as on the other engines. A page gets the exception. A sealed program, which needs
 * nothing of the main thread, gives its `entry`.
 * @type {(start: () => void, entry?: string) => void}
 */
export function run(start, entry) {
  if (entry && movesToDeepStack(entry)) return;
  if (fs) node?.removeAllListeners("uncaughtException").on("uncaughtException", report);
  try {
    start();
  } catch (thrown) {
    if (fs) report(thrown);
    if (fatalKindOf(thrown) !== "") throw thrown;
  } finally {
    for (const descriptor of [1, 2]) if (unfinishedLines[descriptor]) print(descriptor, "", true);
  }
}
