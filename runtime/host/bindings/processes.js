// Runs a library's processes on the host's event loop, and turns their waits into promises and back.
/** @import { HostFunction } from "./types.ts" */
import { explain, wasm } from "./instance.js";

// @piece processTimer()
/** @type {ReturnType<typeof setTimeout> | undefined} */
let processTimer;

// @piece runProcesses(explain, processTimer, wasm)
function runProcesses() {
  clearTimeout(processTimer);
  try {
    const delay = wasm.xoRun();
    if (delay >= 0) processTimer = setTimeout(runProcesses, delay);
  } catch (error) {
    throw explain(error);
  }
}

// @piece runSoon(runProcesses)
export const runSoon = () => queueMicrotask(runProcesses);

// @piece whenSettled()
/**
 * A value of the wrong type counts as a rejection.
 * @typedef {HostFunction & { release(): void }} Settler
 * @type {(promise: unknown, resolve: Settler, reject: Settler) => void}
 */
export function whenSettled(promise, resolve, reject) {
  void Promise.resolve(promise)
    .then(resolve)
    .catch((error) => reject(String(error).toWellFormed()))
    .catch(() => reject("a value that has no text"))
    .finally(() => [resolve, reject].forEach((settler) => settler.release()));
}

// @piece promising()
/**
 * The export takes two more functions after its own `count` parameters, and calls one of them when it is done.
 * @type {(call: HostFunction, count: number) => HostFunction}
 */
export function promising(call, count) {
  return (...values) =>
    new Promise((resolve, reject) => {
      /** @type {(message: string, file: string, line: number) => void} */
      const fail = (message, file, line) => reject(Object.assign(new Error(message), line && { file, line }));
      values.length = count;
      call(...values, resolve, fail);
    });
}
