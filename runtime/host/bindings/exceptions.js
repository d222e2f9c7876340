// Lets an exception in an import unwind the module's own frames. The other side is xo/internal/failure/host.xo.
/** @import { Raw } from "./types.ts" */
import { currentStack } from "./engine.js";
import { unwinding, wasm } from "./instance.js";
import { ProgramExit } from "./system.js";

// @piece unwindFor(ProgramExit, unwinding, wasm)
/**
 * Marks the record of a failure. Its result converts to any one or two numbers, as the import's own would.
 * @param {unknown} error
 */
export function unwindFor(error) {
  if (error instanceof ProgramExit) throw error;
  unwinding.thrown = error;
  new Uint32Array(wasm.memory.buffer)[0] = !(error instanceof Error) ? 2 : error === unwinding.failure ? 3 : 1;
  return "00";
}

// @piece guarded(unwindFor)
/** @type {(raw: Raw) => (...words: Parameters<Raw>) => unknown} */
export function guarded(raw) {
  return (...words) => {
    try {
      return raw(...words);
    } catch (error) {
      return unwindFor(error);
    }
  };
}

// @piece thrownValue(unwinding)
export const thrownValue = () => unwinding.thrown;

// @piece thrownText(unwinding)
export function thrownText() {
  try {
    return String(unwinding.thrown).toWellFormed();
  } catch {
    return "a value that has no text";
  }
}

// @piece keepStack(currentStack, unwinding)
export function keepStack() {
  unwinding.stack = currentStack();
}
