// The WASI functions that the runtime calls, and the run of a command.
/** @import { Imports, SystemCalls } from "./types.ts" */
import { callsOf, currentStack } from "./engine.js";
import { bytesAt, explain, stackTraces, textAt, wasm } from "./instance.js";

// @piece unfinishedLines()
const unfinishedLines = ["", "", ""];

// @piece printLines(flushLines, unfinishedLines)
/** @type {(stream: number, text: string) => void} */
function printLines(stream, text) {
  const lines = text.split("\n");
  lines[0] = unfinishedLines[stream] + lines[0];
  const rest = lines.pop() ?? "";
  if (rest && !unfinishedLines[stream]) queueMicrotask(flushLines);
  unfinishedLines[stream] = rest;
  for (const line of lines) console[stream === 1 ? "log" : "error"](line);
}

// @piece flushLines(printLines, unfinishedLines)
function flushLines() {
  for (const stream of [1, 2]) if (unfinishedLines[stream]) printLines(stream, "\n");
}

// @piece outputOf(printLines)
/** @type {(imports: Imports) => typeof printLines} */
function outputOf(imports) {
  const host = /** @type {{ write?: typeof printLines } | undefined} */ (imports.xo);
  return host?.write?.bind(host) ?? printLines;
}

// @piece grantedCalls()
/** @type {Partial<SystemCalls> | undefined} */
let grantedCalls;

// @piece grantedCall(grantedCalls, wasm)
/**
 * A call that the host has not granted fails, with WASI's `nosys`.
 * @type {(imports: Imports, name: string) => SystemCalls[string]}
 */
export function grantedCall(imports, name) {
  const host = /** @type {{ system?(memory: WebAssembly.Memory): Partial<SystemCalls> } | undefined} */ (imports.xo);
  return (...words) => (grantedCalls ??= host?.system?.(wasm.memory))?.[name]?.(...words) ?? 52;
}

// @piece serviceCall(wasm)
/**
 * Only a call fails, because a program may reach more than it uses.
 * @type {(imports: Imports, name: string) => (request: bigint) => bigint}
 */
export function serviceCall(imports, name) {
  const host = /** @type {Record<string, (request: bigint, memory: WebAssembly.Memory) => bigint> | undefined} */ (
    imports.xo_system
  );
  return (request) => {
    if (host?.[name]) return host[name](request, wasm.memory);
    throw new Error(`the program needs the system's \`${name}\`, but the host has no import \`xo_system.${name}\``);
  };
}

// @piece readClock(wasm)
/** @type {(clock: number, precision: bigint, result: number) => number} */
export function readClock(clock, _precision, result) {
  const nanoseconds = clock ? BigInt(Math.round(performance.now() * 1e6)) : BigInt(Date.now()) * 1_000_000n;
  new DataView(wasm.memory.buffer).setBigInt64(result >>> 0, nanoseconds, true);
  return 0;
}

// @piece pauser(grantedCall, wasm)
/**
 * The runtime polls only to pause. A page's own thread may not wait, so there the runtime is left to watch the clock.
 * @type {(imports: Imports) => SystemCalls[string]}
 */
export function pauser(imports) {
  /** @type {Int32Array | undefined} */
  let neverWoken;
  return (subscription, ...rest) => {
    const errno = grantedCall(imports, "poll_oneoff")(subscription, ...rest);
    if (errno !== 52) return errno;
    try {
      // This gives shared memory even where a browser hides `SharedArrayBuffer`.
      neverWoken ??= new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
      Atomics.wait(neverWoken, 0, 0, new DataView(wasm.memory.buffer).getUint32(subscription + 24, true) / 1e6);
      return 0;
    } catch {
      return errno;
    }
  };
}

// @piece linkReader(grantedCall, textAt, wasm)
/**
 * Of the requests in access.js, the offset from UTC needs no grant.
 * @type {(imports: Imports) => SystemCalls[string]}
 */
export function linkReader(imports) {
  return (directory, path, size, target, capacity, result) => {
    const errno = grantedCall(imports, "path_readlink")(directory, path, size, target, capacity, result);
    if (directory !== 0x7fff_ffff || (errno !== 8 && errno !== 52) || textAt(path, size) !== "zone") return errno;
    const view = new DataView(wasm.memory.buffer);
    view.setBigInt64(target >>> 0, BigInt(Math.round(new Date().getTimezoneOffset() * -60)), true);
    view.setUint32(result, 8, true);
    return 0;
  };
}

// @piece fileWriter(grantedCall, outputOf, textAt, wasm)
/** @type {(imports: Imports) => (stream: number, parts: number, count: number, result: number) => number} */
export function fileWriter(imports) {
  return (stream, parts, count, result) => {
    if (stream > 2) return grantedCall(imports, "fd_write")(stream, parts, count, result);
    const words = new Uint32Array(wasm.memory.buffer);
    let text = "";
    words[result >>> 2] = 0;
    for (let at = parts >>> 2; count-- > 0; at += 2) {
      text += textAt(words[at], words[at + 1]);
      words[result >>> 2] += words[at + 1];
    }
    outputOf(imports)(stream, text);
    return 0;
  };
}

// @piece fillRandomly(bytesAt)
/** @type {(address: number, size: number) => number} */
export function fillRandomly(address, size) {
  crypto.getRandomValues(/** @type {Uint8Array<ArrayBuffer>} */ (bytesAt(address, size)));
  return 0;
}

// @piece ProgramExit()
export class ProgramExit extends Error {
  /** @param {number} exitStatus */
  constructor(exitStatus) {
    super(`the program exited with status ${exitStatus}`);
    this.exitStatus = exitStatus;
  }
}

// @piece exitProgram(ProgramExit)
/** @param {number} status */
export function exitProgram(status) {
  throw new ProgramExit(status);
}

// @piece stackPrinter(callsOf, currentStack, outputOf, stackTraces)
/** @type {(imports: Imports) => () => void} */
export function stackPrinter(imports) {
  return () => outputOf(imports)(2, callsOf(stackTraces.rewrite(currentStack())));
}

// @piece tracingExit(exitProgram, stackPrinter)
/** @type {(imports: Imports) => (status: number) => void} */
export function tracingExit(imports) {
  return (status) => {
    if (status === 101) stackPrinter(imports)();
    exitProgram(status);
  };
}

// @piece runMain(ProgramExit, explain, flushLines, wasm)
export function runMain() {
  try {
    wasm._start();
    return 0;
  } catch (error) {
    if (error instanceof ProgramExit) return error.exitStatus;
    throw explain(error);
  } finally {
    flushLines();
  }
}
